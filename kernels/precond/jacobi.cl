/* The Jacobi and block Jacobi preconditioners. */
#include "operator/defects.h"

/* `first_bad` ends as the lowest row whose diagonal entry has no finite, nonzero inverse. */
SPG_FUNCTION void invert_diagonal(spg_csr_in A, spg_vector_inout inverse,
                                  SPG_GLOBAL spg_index *first_bad)
{
    if (spg_global_id() >= spg_rows(A))
        return;
    const spg_index row = (spg_index)spg_global_id();
    const spg_value diagonal = entry_or_zero(A, row, row);
    const spg_value inverted = spg_div(spg_one(), diagonal);
    const bool good = spg_is_finite(diagonal) && spg_is_finite(inverted);
    SPG_AT(inverse, row) = good ? inverted : diagonal;
    if (!good)
        note_row(first_bad, row);
}

SPG_FUNCTION void apply_diagonal(spg_vector_in diagonal, spg_i32 conjugate, spg_vector_in x,
                                 spg_vector_inout y)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_length(y))
        SPG_AT(y, i) = spg_mul(conjugate_if(conjugate, SPG_AT(diagonal, i)), SPG_AT(x, i));
}

/* In one column: divides the pivot's row, and takes its multiples from the block's other rows. */
SPG_FUNCTION void reduce_column(spg_dense_inout M, spg_index col, spg_index first, spg_index size,
                                spg_index pivot, spg_value divisor, spg_dense_inout multiples)
{
    const spg_value lead = spg_div(SPG_AT2(M, pivot, col), divisor);
    for (spg_index i = first; i < first + size; i++)
        SPG_AT2(M, i, col) =
            i == pivot
                ? lead
                : spg_sub(SPG_AT2(M, i, col), spg_mul(SPG_AT2(multiples, i, pivot - first), lead));
}

SPG_FUNCTION void swap_rows(spg_dense_inout M, spg_index a, spg_index b)
{
    for (spg_index j = 0; j < spg_cols(M); j++) {
        const spg_value held = SPG_AT2(M, a, j);
        SPG_AT2(M, a, j) = SPG_AT2(M, b, j);
        SPG_AT2(M, b, j) = held;
    }
}

/* Gauss-Jordan elimination with partial pivoting, one block to a work-item. */
SPG_FUNCTION void invert_blocks(spg_csr_in A, spg_i32 by_columns, spg_dense_inout blocks,
                                spg_dense_inout inverses, SPG_GLOBAL spg_index *notes)
{
    if (spg_global_id() * spg_cols(blocks) >= spg_rows(A))
        return;
    const spg_index first = (spg_index)spg_global_id() * spg_cols(blocks);
    const spg_index size = min(spg_cols(blocks), spg_rows(A) - first);
    for (spg_index i = first; i < first + size; i++)
        for (spg_index j = 0; j < size; j++) {
            SPG_AT2(blocks, i, j) =
                by_columns ? entry_or_zero(A, first + j, i) : entry_or_zero(A, i, first + j);
            SPG_AT2(inverses, i, j) = i == first + j ? spg_one() : spg_zero();
            if (!spg_is_finite(SPG_AT2(blocks, i, j))) {
                note_defect(notes, SPGI_NOT_FINITE, i);
                return;
            }
        }
    for (spg_index k = 0, pivot = first; k < size; k++, pivot++) {
        spg_index best = pivot;
        for (spg_index i = pivot + 1; i < first + size; i++)
            if (spg_abs(SPG_AT2(blocks, i, k)) > spg_abs(SPG_AT2(blocks, best, k)))
                best = i;
        swap_rows(blocks, pivot, best);
        swap_rows(inverses, pivot, best);
        /* Finished columns keep their multiples, which tell how large the pivot's terms were. */
        const spg_value divisor = SPG_AT2(blocks, pivot, k);
        spg_real terms = 0;
        for (spg_index j = 0; j < k; j++)
            terms += spg_abs(spg_mul(SPG_AT2(blocks, pivot, j), SPG_AT2(blocks, first + j, k)));
        if (spg_abs(divisor) <= PIVOT_NOISE * terms ||
            !spg_is_finite(spg_div(spg_one(), divisor))) {
            note_defect(notes, SPGI_ZERO_PIVOT, pivot);
            return;
        }
        for (spg_index j = 0; j < size; j++) {
            reduce_column(inverses, j, first, size, pivot, divisor, blocks);
            if (j > k)
                reduce_column(blocks, j, first, size, pivot, divisor, blocks);
        }
    }
}

SPG_FUNCTION void apply_blocks(spg_dense_in inverses, spg_i32 transpose, spg_i32 conjugate,
                               spg_vector_in x, spg_vector_inout y)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_length(y))
        return;
    const spg_i64 first = i - i % spg_cols(inverses);
    spg_value sum = spg_zero();
    for (spg_i64 j = first; j < min(first + spg_cols(inverses), (spg_i64)spg_length(y)); j++) {
        const spg_value entry =
            transpose ? SPG_AT2(inverses, j, i - first) : SPG_AT2(inverses, i, j - first);
        sum = spg_mul_add(conjugate_if(conjugate, entry), SPG_AT(x, j), sum);
    }
    SPG_AT(y, i) = sum;
}
