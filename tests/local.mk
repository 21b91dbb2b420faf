# The longest starts first.
if !MACOS
# Apple's linker cannot wrap malloc.
test_programs += tests/calls/calls
endif
test_scripts += tests/command.sh
test_scripts += tests/mpi.sh
test_scripts += tests/petsc.sh
test_scripts += tests/examples.sh
test_scripts += tests/install.sh
test_scripts += tests/python.sh
test_scripts += tests/julia.sh
test_scripts += tests/manual.sh
test_programs += tests/context
test_programs += tests/dense
test_programs += tests/formats
test_programs += tests/market
test_programs += tests/collections
test_programs += tests/huge
if !WINDOWS
test_programs += tests/signals
test_programs += tests/forks
endif
test_programs += tests/files
test_scripts += tests/streams.sh
test_programs += tests/foreign_files
test_scripts += tests/outputs.sh
test_scripts += tests/nvcc.sh
test_programs += tests/functions
test_programs += tests/random_functions
test_programs += tests/hard_functions
test_programs += tests/extreme_functions
test_programs += tests/long_sums
test_scripts += tests/sympy.sh
EXTRA_DIST += tests/sympy_printing.py
test_programs += tests/primitives
test_programs += tests/programs
test_programs += tests/views
test_programs += tests/faults
test_programs += tests/map
test_programs += tests/dense_map
test_programs += tests/blocks
test_programs += tests/teams
test_programs += tests/paths
test_programs += tests/disk_cache
test_programs += tests/backlog
test_programs += tests/assemble
test_programs += tests/spmv
test_programs += tests/transform
test_programs += tests/convert
test_programs += tests/spmm
test_programs += tests/spgemm
test_programs += tests/add
test_programs += tests/sparse_vector
test_programs += tests/patterns
test_programs += tests/layouts
test_programs += tests/layout_values
test_programs += tests/factors
test_programs += tests/direct
test_programs += tests/multifrontal
test_programs += tests/analysis
test_programs += tests/krylov
test_programs += tests/preconditioners
test_programs += tests/null_spaces
test_programs += tests/multigrid
test_programs += tests/choice
test_programs += tests/solve
test_programs += tests/judging
test_programs += tests/least_squares
test_programs += tests/scaled_systems
test_programs += tests/seams
if !MACOS
# It has no pthread_barrier_t.
test_programs += tests/ranks
endif
tests_ranks_LDADD = $(LDADD) $(cuda_runtime)
test_programs += tests/released/device
EXTRA_DIST += tests/released/device.cl
test_programs += tests/batch
test_programs += tests/released/batch
EXTRA_DIST += tests/released/batch.cl
test_programs += tests/learn
test_programs += tests/newton
test_programs += tests/models
test_scripts += tests/liblinear.sh

if HAVE_OPENCL
if !MACOS
test_programs += tests/default_device
endif
test_programs += tests/interop_opencl
endif
if HAVE_CUDA
test_programs += tests/mock_cuda
endif
tests_mock_cuda_LDFLAGS = -Wl,--wrap=spgi_library_open,--wrap=spgi_library_bind
if HAVE_CUDA_LIBRARIES
test_programs += tests/interop_cuda
cuda_runtime = $(CUDA_LDFLAGS) -lcudart
endif
tests_interop_cuda_LDADD = $(LDADD) $(cuda_runtime)
EXTRA_DIST += tests/nvcc_views.cu
EXTRA_DIST += tests/support/needs.sh
EXTRA_DIST += tests/support/headers.sh

check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/harness.c tests/support/harness.h
tests_libsupport_la_SOURCES += tests/support/algebra.c tests/support/algebra.h
tests_libsupport_la_SOURCES += tests/support/dense_algebra.c tests/support/dense_algebra.h
tests_libsupport_la_SOURCES += tests/support/diffusion.c tests/support/diffusion.h
tests_libsupport_la_SOURCES += tests/support/products.c tests/support/products.h
tests_libsupport_la_SOURCES += tests/support/children.h tests/support/programs.h
tests_libsupport_la_SOURCES += tests/support/reference.c tests/support/reference.h
tests_libsupport_la_SOURCES += tests/support/solving.c tests/support/solving.h
tests_libsupport_la_SOURCES += tests/support/systems.c tests/support/systems.h
tests_libsupport_la_SOURCES += tests/support/training.c tests/support/training.h
tests_libsupport_la_SOURCES += tests/support/transfer.c
tests_libsupport_la_SOURCES += tests/support/batches.h tests/support/tables.h
tests_libsupport_la_SOURCES += tests/support/system.h
if WINDOWS
tests_libsupport_la_SOURCES += tests/support/windows.c
else
tests_libsupport_la_SOURCES += tests/support/posix.c
endif

# What a program links to unless it says otherwise, as tools, examples and benchmarks do.
LDADD = tests/libsupport.la libinternal.la

TESTS = $(test_programs) $(test_scripts)
EXTRA_DIST += $(test_scripts) tests/no_nvrtc.sh tests/support/tap.sh
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh --comments
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = $(SHELL)

# Caches stay in the build tree. Every variant that the tests compile lands in tests/variants.
AM_TESTS_ENVIRONMENT = \
	export srcdir='$(abs_srcdir)' EXAMPLES='$(example_programs)'; \
	export CUDA_ROOT='$(CUDA_ROOT)'; \
	export CC='$(CC) $(CFLAGS) $(LDFLAGS)' libdir='$(libdir)' bindir='$(bindir)'; \
	export includedir='$(includedir)' MAKE='$(MAKE_COMMAND)'; \
	export mandir='$(mandir)' MPIEXEC='$(MPIEXEC)' MPI_PROGRAMS='$(mpi_programs)'; \
	export XDG_CACHE_HOME='$(abs_builddir)/tests/cache'; \
	export LOCALAPPDATA="$$XDG_CACHE_HOME"; \
	export SPARSEGPU_DUMP_DIR='$(abs_builddir)/tests/variants'; \
	mkdir -p "$$SPARSEGPU_DUMP_DIR";

if HAVE_CUDA_LIBRARIES
check_PROGRAMS += tests/nvrtc
TESTS += tests/nvrtc
tests_nvrtc_LDADD = $(LDADD) $(CUDA_LDFLAGS) -lnvrtc
else
TESTS += tests/no_nvrtc.sh
endif

# NVRTC's test comes last. The variable keeps Automake from taking this for the log's own rule.
nvrtc_log = tests/nvrtc.log
$(nvrtc_log): $(test_programs:=.log) $(test_scripts:.sh=.log)

clean-local:
	rm -rf tests/cache tests/variants

# The fuzz targets: replayed by `make check`, and linked to libFuzzer by tests/fuzz/run.
fuzz_targets = tests/fuzz/targets.c tests/fuzz/targets.h tests/fuzz/host_context.c
fuzz_targets += tests/fuzz/market.c tests/fuzz/expression.c
fuzz_targets += tests/fuzz/learning.c
test_programs += tests/fuzz/replay
tests_fuzz_replay_SOURCES = tests/fuzz/replay.c $(fuzz_targets)
EXTRA_PROGRAMS += tests/fuzz/fuzzer
CLEANFILES += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(fuzz_targets)
tests_fuzz_fuzzer_LDADD = libinternal.la
tests_fuzz_fuzzer_LDFLAGS = -Wc,-fsanitize=fuzzer
EXTRA_DIST += tests/fuzz/run tests/fuzz/inputs tests/fuzz/words
test_programs += tests/saved_files
# The tests of kernels under NVIDIA's memory and race checkers.
EXTRA_DIST += tests/compute_sanitizer.sh
unsanitized_programs = tests/default_device tests/interop_opencl tests/huge tests/collections
unsanitized_programs += tests/fuzz/replay
.PHONY: check-compute-sanitizer
check-compute-sanitizer: $(test_programs)
	XDG_CACHE_HOME='$(abs_builddir)/tests/cache' $(srcdir)/tests/compute_sanitizer.sh \
		$$(printf '%s\n' $(test_programs) | grep -vxF "$$(printf '%s\n' $(unsanitized_programs))")

tests_calls_calls_SOURCES = tests/calls/main.c tests/calls/areas.h
tests_calls_calls_SOURCES += tests/calls/trial.c tests/calls/trial.h
tests_calls_calls_SOURCES += tests/calls/shortage.c tests/calls/shortage.h
tests_calls_calls_SOURCES += tests/calls/snapshot.c tests/calls/snapshot.h
tests_calls_calls_SOURCES += tests/calls/operands.c tests/calls/operands.h
tests_calls_calls_SOURCES += tests/calls/core.c tests/calls/matrices.c tests/calls/operations.c
tests_calls_calls_SOURCES += tests/calls/programs.c tests/calls/solvers.c
tests_calls_calls_SOURCES += tests/calls/learning.c
tests_calls_calls_SOURCES += tests/calls/ranks.c
tests_calls_calls_LDFLAGS = $(wrapped_allocators)
if WINDOWS
# libgcc allocates the thread-local variables, which the wrappers read; in a DLL it is not wrapped.
tests_calls_calls_LDFLAGS += -Wc,-shared-libgcc
endif
wrapped_allocators = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=strdup,--wrap=realpath

# tests/mpi.sh and tests/petsc.sh start these. The second is a PETSc program that knows nothing of us.
if HAVE_MPI
mpi_programs += tests/mpi/ranks
endif
tests_mpi_ranks_SOURCES = tests/mpi/ranks.c tests/mpi/ranks.h tests/mpi/failures.c \
	tests/mpi/products.c tests/mpi/solvers.c tests/calls/shortage.c mpi/transport.c
tests_mpi_ranks_CPPFLAGS = $(mpi_cppflags)
tests_mpi_ranks_LDADD = $(LDADD) $(MPI_LIBS)
tests_mpi_ranks_LDFLAGS = $(wrapped_allocators)
if HAVE_PETSC
mpi_programs += tests/petsc/solve
endif
tests_petsc_solve_CPPFLAGS = $(petsc_cppflags)
tests_petsc_solve_LDADD = $(PETSC_LIBS) $(MPI_LIBS)
EXTRA_DIST += tests/petsc/solve.py tests/support/mpi.sh
test_programs += tests/handles
test_programs += tests/threads

# What `.ci/run quick` runs: one program for each part of the library, within its time from a cold cache.
quick_programs = tests/context tests/formats tests/market tests/saved_files tests/primitives \
	tests/programs tests/released/device tests/assemble tests/spmv tests/add tests/factors \
	tests/direct tests/solve tests/functions tests/models
