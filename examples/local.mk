# Each example checks its own result, and tests/examples.sh runs it on every device.
EXTRA_DIST += examples/example.h

example_programs += examples/solve_then_kernel
examples_solve_then_kernel_LDADD = libsparsegpu.la
