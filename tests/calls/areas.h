/* The calls, by area. With a NULL context each only lists its own. */
#ifndef TESTS_CALLS_AREAS_H
#define TESTS_CALLS_AREAS_H

#include "calls/operands.h"

typedef void area(spg_context *context);

area names, contexts, buffers, native_handles, dense_arrays, dense_blas; /* core.c */
area imports_and_exports, market_files, assembly, conversions, parts;    /* matrices.c */
area products_and_tuning, sparse_algebra, maps, blocks, sparse_vectors;  /* operations.c */
area programs, launches, function_tables, derivatives;                   /* programs.c */
area operators, multigrid, factors, solvers, batches;                    /* solvers.c */
area comms, distributed_matrices;                                        /* ranks.c */
area training, models;                                                   /* learning.c */

#endif
