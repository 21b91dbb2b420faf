/* The matrices of the product's benchmark, table by table. */
#ifndef BENCH_SPMV_CASES_H
#define BENCH_SPMV_CASES_H

#include "support/bench.h"

typedef enum case_group {
    LARGE,      /* generated, with random values */
    OWN_VALUES, /* large, with few or symmetric values */
    MIDDLE,     /* generated, of 0.5 to 10 M entries, and the A.mtx in each folder under --data */
    REAL,       /* the files in --data of at least 0.5 M entries */
    SMALL       /* the other files */
} case_group;

/* Calls `visit` on each matrix of the group that --only allows, and frees it afterwards. */
void for_each_case(case_group group, void (*visit)(const char *name, const host_csr *A, void *user),
                   void *user);

#endif
