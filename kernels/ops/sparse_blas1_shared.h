/* The moves between a sparse and a dense vector, for host and kernel. */
#ifndef SPGI_KERNELS_OPS_SPARSE_BLAS1_SHARED_H
#define SPGI_KERNELS_OPS_SPARSE_BLAS1_SHARED_H

typedef enum exchange_kind { GATHER, SCATTER, ADD_SCALED } exchange_kind;

#endif
