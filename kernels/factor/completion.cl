/* Making a whole symmetric matrix from one triangle, or with a term on its diagonal. */
#include "operator/defects.h"

/* Raises flag 0 if an entry lies below the stored diagonal, and flag 1 if one lies above it. */
SPG_FUNCTION void find_triangles(spg_csr_in A, SPG_GLOBAL spg_i32 *flags)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A) || spg_row_begin(A, row) == spg_row_end(A, row))
        return;
    if (spg_col(A, spg_row_begin(A, row)) < row)
        raise_flag(flags);
    if (spg_col(A, spg_row_end(A, row) - 1) > row)
        raise_flag(flags + 1);
}

/* `diagonal` may be null. */
SPG_FUNCTION void complete(spg_csr_inout whole, SPG_GLOBAL const spg_index *sources,
                           SPG_GLOBAL const spg_value *given, spg_i32 hermitian,
                           SPG_GLOBAL const spg_value *diagonal)
{
    const spg_i64 k = spg_global_id();
    if (k >= spg_nnz(whole))
        return;
    const spg_i64 source = sources[k];
    const spg_index col = spg_col(whole, k);
    const spg_value entry = value_of_source(given, hermitian ? source : max(source, -source));
    const bool on_diagonal = k >= spg_row_begin(whole, col) && k < spg_row_end(whole, col);
    spg_entry(whole, k) = diagonal && on_diagonal ? spg_add(entry, diagonal[col]) : entry;
}
