/* For a build without cuSPARSE: its columns stay blank. */
#include "algebra_parts/algebra.h"

#include <math.h>

double peer_spmm(dense_operands operands)
{
    (void)operands;
    return NAN;
}

double peer_spgemm(const spg_matrix *A, const spg_matrix *B, probe with, double *work_bytes)
{
    return *work_bytes = peer_add(A, B, with);
}

double peer_transpose(const spg_matrix *A, probe with) { return peer_add(A, A, with); }

double peer_add(const spg_matrix *A, const spg_matrix *B, probe with)
{
    (void)A, (void)B, (void)with;
    return NAN;
}
