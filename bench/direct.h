/* The parts of the direct solvers' benchmarks. */
#ifndef BENCH_DIRECT_H
#define BENCH_DIRECT_H

#include "support/bench.h"

/* Seconds; NaN where there is no figure. */
typedef struct direct_times {
    double first; /* analysis, factorisation and one solve, with the kernels compiled */
    double refactor, solve;
    double entries;
} direct_times;

/* direct_peer.c: cuDSS on the operands of the first context. It leaves its solution in x. */
direct_times time_peer(spg_factor_kind kind, const spg_matrix *A, const spg_vector *b,
                       spg_vector *x);

/* Seconds for its uniform batch to refactor and solve, with a column of each array to a system. */
double time_batch_peer(const spg_matrix *A, const spg_dense *values, const spg_dense *B,
                       spg_dense *X);

#endif
