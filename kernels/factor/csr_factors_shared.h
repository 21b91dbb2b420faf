/* What the pivots of factors stored as CSR must be. */
#ifndef SPGI_KERNELS_CSR_FACTORS_SHARED_H
#define SPGI_KERNELS_CSR_FACTORS_SHARED_H

typedef enum pivot_rule { ANY_PIVOT, NONZERO_PIVOT, POSITIVE_PIVOT } pivot_rule;

#endif
