/* Checks borrowed index arrays, reading only inside them however wrong they are. */
#include "common.h"

SPG_FUNCTION bool start_is_valid(spg_csr_in A, spg_index row)
{
    const spg_index start = spg_row_begin(A, row);
    return (row > 0 ? start >= spg_row_begin(A, row - 1) : start == 0) &&
           (row < spg_rows(A) || start == spg_nnz(A));
}

/* Columns may step back only where a row begins. */
SPG_FUNCTION bool entry_is_valid(spg_csr_in A, spg_index k)
{
    const spg_index col = spg_col(A, k);
    if (col < 0 || col >= spg_cols(A))
        return false;
    return k == 0 || col > spg_col(A, k - 1) ||
           spg_row_begin(A, row_of_entry(A, k, 0, spg_rows(A) - 1)) == k;
}

SPG_FUNCTION void validate(spg_csr_in A, SPG_GLOBAL spg_i32 *faulty)
{
    const spg_i64 i = spg_global_id();
    if ((i <= spg_rows(A) && !start_is_valid(A, (spg_index)i)) ||
        (i < spg_nnz(A) && !entry_is_valid(A, (spg_index)i)))
        spg_fetch_max_i32(faulty, 1);
}
