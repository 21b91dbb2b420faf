/* What the entries of a matrix say about the methods that suit it. */
#include "operator/defects.h"

/* An entry may be what cancellation left, so it is also measured against the diagonal. */
SPG_FUNCTION bool is_mirrored(spg_csr_in A, spg_index row, spg_index col, spg_value entry,
                              bool conjugate)
{
    const spg_real gap =
        spg_abs(spg_sub(entry, conjugate_if(conjugate, entry_or_zero(A, col, row))));
    return gap <= ASYMMETRY * spg_abs(entry) ||
           gap <= ASYMMETRY * sqrt(spg_abs(entry_or_zero(A, row, row))) *
                      sqrt(spg_abs(entry_or_zero(A, col, col)));
}

/* A work-item looks at one entry and one diagonal place. */
SPG_FUNCTION void find_properties(spg_csr_in A, spg_i32 by_columns, SPG_GLOBAL spg_index *notes)
{
    if (spg_global_id() < spg_nnz(A)) {
        const spg_index k = (spg_index)spg_global_id();
        const spg_index row = row_of_entry(A, k, 0, spg_rows(A) - 1);
        const spg_index col = spg_col(A, k);
        const spg_value entry = spg_entry(A, k);
        const bool hermitian = is_mirrored(A, row, col, entry, true);
        if (!spg_is_finite(entry)) {
            note_defect(notes, SPGI_NOT_FINITE, by_columns ? col : row);
        } else {
            if (!hermitian)
                note_defect(notes, SPGI_NOT_HERMITIAN, min(row, col));
            if (!hermitian && row == col)
                note_defect(notes, SPGI_NOT_REAL, row);
            if (!(SPG_COMPLEX ? is_mirrored(A, row, col, entry, false) : hermitian))
                note_defect(notes, SPGI_NOT_SYMMETRIC, min(row, col));
        }
    }
    if (spg_global_id() < spg_rows(A)) {
        const spg_index row = (spg_index)spg_global_id();
        const spg_value diagonal = entry_or_zero(A, row, row);
        if (spg_re(diagonal) <= 0)
            note_defect(notes, SPGI_NOT_POSITIVE, row);
        if (spg_is_zero(diagonal))
            note_defect(notes, SPGI_ZERO_PIVOT, row);
    }
}
