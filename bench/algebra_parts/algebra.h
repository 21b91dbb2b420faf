/* What the tables of the sparse algebra benchmark share. */
#ifndef BENCH_ALGEBRA_H
#define BENCH_ALGEBRA_H

#include "support/bench.h"

/* dense.c and sparse.c: a table each. */
void time_spmm(void);
void time_spgemm(void);
void time_transposes_and_sums(void);

/* The suite's matrix at the benchmark's scale, generated once. */
const host_csr *suite_case(int32_t index);

/* A result is checked through its product with a random vector. */
typedef struct probe {
    double *x;
    double *expected;
    int64_t rows, cols;
} probe;

void check_probe(const char *what, spg_context *context, const spg_matrix *result, probe with);

typedef struct dense_operands {
    const spg_matrix *A;
    const spg_dense *B;
    spg_dense *C;
} dense_operands;

/* peer.c: the seconds that cuSPARSE's best algorithm takes, or NaN if it is not there or cannot.
 * The operands are on the first context. peer_spmm leaves its result in C. */
double peer_spmm(dense_operands operands);
double peer_spgemm(const spg_matrix *A, const spg_matrix *B, probe with, double *work_bytes);
double peer_transpose(const spg_matrix *A, probe with);
double peer_add(const spg_matrix *A, const spg_matrix *B, probe with);

#endif
