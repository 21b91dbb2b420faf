/* cuSPARSE's product, in each format and with each algorithm that it has. */
#ifndef BENCH_SPMV_PEERS_H
#define BENCH_SPMV_PEERS_H

#include "support/bench.h"

/* One product on one device, and what it must give. */
typedef struct product {
    spg_context *context;
    const host_csr *host;
    const double *expected;
    spg_type type;
    spg_op op;
    spg_matrix *A;
    spg_vector *x;
    spg_vector *y;
} product;

/* Runs `call` over a y of NaNs, checks the result, and then times it. */
double check_and_time(const product *p, const char *name, void (*call)(void *user), void *user);

typedef struct peer_times {
    double csr;  /* the best algorithm on CSR, with cusparseSpMVOp where it exists */
    double best; /* of any format */
    const char *best_format;
} peer_times;

bool has_cusparse(void);

/* Formats other than CSR are tried if `all_formats`. NaNs without cuSPARSE. */
peer_times time_cusparse(const product *p, bool all_formats);

#endif
