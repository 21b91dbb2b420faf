/* The Jacobi preconditioner. */
#include "common.h"

/* `first_bad` ends as the lowest row whose diagonal entry has no finite, nonzero inverse. */
SPG_FUNCTION void invert_diagonal(spg_csr_in A, spg_vector_inout inverse,
                                  SPG_GLOBAL spg_index *first_bad)
{
    if (spg_global_id() >= spg_rows(A))
        return;
    const spg_index row = (spg_index)spg_global_id();
    spg_value diagonal = spg_zero();
    const spg_index end = spg_row_end(A, row);
    const spg_index k = lower_bound_col(A, spg_row_begin(A, row), end, row);
    if (k < end && spg_col(A, k) == row)
        diagonal = spg_entry(A, k);
    const spg_value inverted = spg_div(spg_one(), diagonal);
    const bool good = spg_is_finite(diagonal) && spg_is_finite(inverted);
    SPG_AT(inverse, row) = good ? inverted : diagonal;
    if (!good)
        spg_fetch_min_index(first_bad, row);
}

SPG_FUNCTION void apply_diagonal(spg_vector_in diagonal, spg_i32 conjugate, spg_vector_in x,
                                 spg_vector_inout y)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_length(y))
        SPG_AT(y, i) = spg_mul(conjugate_if(conjugate, SPG_AT(diagonal, i)), SPG_AT(x, i));
}
