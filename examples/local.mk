# Each example checks its own result, and tests/examples.sh runs it on every device.
EXTRA_DIST += examples/example.h
EXTRA_DIST += examples/CMakeLists.txt

example_programs += examples/scatter
examples_scatter_LDADD = libsparsegpu.la

example_programs += examples/solve_then_kernel
examples_solve_then_kernel_LDADD = libsparsegpu.la

example_programs += examples/stokes
examples_stokes_LDADD = libsparsegpu.la

example_programs += examples/nonzeros
examples_nonzeros_LDADD = libsparsegpu.la

example_programs += examples/assemble
examples_assemble_LDADD = libsparsegpu.la

example_programs += examples/constants
examples_constants_LDADD = libsparsegpu.la

example_programs += examples/stages
examples_stages_LDADD = libsparsegpu.la

if HAVE_CUDA_LIBRARIES
example_programs += examples/cusparse_solve
examples_cusparse_solve_LDADD = libsparsegpu.la $(CUDA_LDFLAGS) -lcusparse -lcudart
endif
example_programs += examples/newton
examples_newton_LDADD = libsparsegpu.la
example_programs += examples/rosenbrock
examples_rosenbrock_LDADD = libsparsegpu.la

example_programs += examples/interior_point
examples_interior_point_LDADD = libsparsegpu.la

example_programs += examples/solve_in_kernel
examples_solve_in_kernel_LDADD = libsparsegpu.la

if HAVE_MPI
mpi_programs += examples/distributed
endif
examples_distributed_CPPFLAGS = $(mpi_cppflags)
examples_distributed_LDADD = $(mpi_ldadd)

.PHONY: example-programs
example-programs: $(example_programs)


example_programs += examples/coordinate_descent
examples_coordinate_descent_LDADD = libsparsegpu.la
