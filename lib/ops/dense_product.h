#ifndef SPGI_DENSE_PRODUCT_H
#define SPGI_DENSE_PRODUCT_H

#include "core/dense.h"

/* spg_gemm without the checks, in a scope of the caller's. */
spg_status spgi_gemm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                     const spg_dense *B, spg_scalar beta, spg_dense *C);

#endif
