# `make bench` runs every benchmark; BENCH_FLAGS goes to each, as in BENCH_FLAGS='--scale 0.1 --json'.
# A program sets NAME_CFLAGS = $(bench_cflags) and NAME_LDADD = $(bench_ldadd).
bench_cflags = $(AM_CFLAGS) -I$(srcdir)/bench $(OPENMP_CFLAGS)
bench_ldadd = bench/libsupport.la libsparsegpu.la

EXTRA_LTLIBRARIES = bench/libsupport.la
CLEANFILES += bench/libsupport.la
bench_libsupport_la_CFLAGS = $(bench_cflags)
bench_libsupport_la_SOURCES = bench/support/bench.h bench/support/matrices.c \
	bench/support/options.c bench/support/suite.c bench/support/systems.c bench/support/table.c \
	bench/support/timing.c bench/support/cloud.c bench/support/recipe.c bench/support/recipe.h \
	$(program_support)
if HAVE_CUDA_LIBRARIES
bench_libsupport_la_SOURCES += bench/support/cuda.c bench/support/cuda.h
bench_ldadd += $(CUDA_LDFLAGS) -lcusparse -lcudart
endif

bench_programs += bench/spmv
bench_spmv_SOURCES = bench/spmv.c bench/spmv_cases.c bench/spmv_cases.h bench/spmv_peers.c \
	bench/spmv_peers.h
bench_spmv_CFLAGS = $(bench_cflags)
bench_spmv_LDADD = $(bench_ldadd)

bench_programs += bench/kernels
bench_kernels_SOURCES = bench/kernels.c bench/kernels.h bench/kernels_assembly.c bench/kernels_raw.c
bench_kernels_CFLAGS = $(bench_cflags)
bench_kernels_LDADD = $(bench_ldadd)

bench_programs += bench/functions
bench_functions_CFLAGS = $(bench_cflags)
bench_functions_LDADD = $(bench_ldadd)

EXTRA_DIST += bench/chart.py bench/bindings.py
EXTRA_DIST += bench/objectives/__main__.py bench/objectives/cases.py bench/objectives/compare.py \
	bench/objectives/reference.py bench/objectives/scipy_optima.py

.PHONY: bench bench-programs
bench-programs: $(bench_programs)
bench: bench-programs
	@for program in $(bench_programs); do ./$$program $(BENCH_FLAGS) || exit; done

bench_programs += bench/solve
bench_solve_SOURCES = bench/solve.c bench/solve.h bench/solve_cg.c bench/solve_triangular.c
bench_solve_CFLAGS = $(bench_cflags)
bench_solve_LDADD = $(bench_ldadd) $(SOLVER_PEER_LIBS)

bench_programs += bench/direct
bench_direct_SOURCES = bench/direct.c bench/direct.h bench/direct_peer.c
bench_direct_CFLAGS = $(bench_cflags)
bench_direct_LDADD = $(bench_ldadd) $(CUDSS_LIBS)

bench_programs += bench/batch
bench_batch_SOURCES = bench/batch.c bench/direct.h bench/direct_peer.c
bench_batch_CFLAGS = $(bench_cflags)
bench_batch_LDADD = $(bench_ldadd) $(CUDSS_LIBS)

bench_programs += bench/multigrid
bench_multigrid_CFLAGS = $(bench_cflags)
bench_multigrid_LDADD = $(bench_ldadd)

bench_programs += bench/algebra
bench_algebra_CFLAGS = $(bench_cflags)
bench_algebra_LDADD = $(bench_ldadd)
bench_algebra_SOURCES = bench/algebra.c bench/algebra_parts/algebra.h \
	bench/algebra_parts/dense.c bench/algebra_parts/sparse.c $(algebra_peer)
if HAVE_CUDA_LIBRARIES
algebra_peer = bench/algebra_parts/peer.c
else
algebra_peer = bench/algebra_parts/no_peer.c
endif # cuSPARSE as the peer

bench_programs += bench/read
bench_read_CFLAGS = $(bench_cflags)
bench_read_LDADD = $(bench_ldadd)

bench_programs += bench/learn
bench_learn_CFLAGS = $(bench_cflags)
bench_learn_LDADD = $(bench_ldadd) $(LIBLINEAR_LIBS)

# Under `make bench` it runs on one rank. Start it with mpiexec for more.
if HAVE_MPI
bench_programs += bench/distributed
endif
bench_distributed_CPPFLAGS = $(mpi_cppflags)
bench_distributed_CFLAGS = $(bench_cflags)
bench_distributed_LDADD = $(bench_ldadd) $(mpi_ldadd)
