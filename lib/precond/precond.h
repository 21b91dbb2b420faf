/* The preconditioners that spg_solve can make. The scope owns what these functions make. */
#ifndef SPGI_PRECOND_H
#define SPGI_PRECOND_H

#include "operator/operator.h"

typedef spg_status spgi_make_precond(const spg_matrix *A, spg_operator **result);

spgi_make_precond spgi_jacobi, spgi_ic0_precond, spgi_ilu0_precond;

/* `result` is left alone for SPG_PRECOND_NONE. */
spg_status spgi_precond_new(spg_precond precond, const spg_matrix *A, spg_operator **result);

#endif
