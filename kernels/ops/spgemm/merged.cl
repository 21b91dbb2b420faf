/* Rows of a product that draw on a few short rows of B. A work-item merges those, with its place in
 * each held in registers. */
#include "common.h"
#include "ops/spgemm/spgemm_shared.h"

#define EXHAUSTED SPG_INDEX_MAX

typedef struct cursor {
    spg_index k, end;
    spg_index col; /* of entry k */
} cursor;

SPG_FUNCTION cursor moved_to(spg_csr_in B, spg_index k, spg_index end)
{
    const cursor moved = {k, end, k < end ? spg_col(B, k) : EXHAUSTED};
    return moved;
}

SPG_FUNCTION void open_cursors(spg_csr_in A, spg_csr_in B, spg_index row, cursor *cursors)
{
    const spg_index begin = spg_row_begin(A, row);
    SPG_UNROLL
    for (spg_i32 i = 0; i < SPGI_MERGED_ROWS; i++) {
        const bool present = i < spg_row_end(A, row) - begin;
        const spg_index partner = present ? spg_col(A, begin + i) : 0;
        cursors[i] = moved_to(B, present ? spg_row_begin(B, partner) : 0,
                              present ? spg_row_end(B, partner) : 0);
    }
}

SPG_FUNCTION spg_index next_column(const cursor *cursors)
{
    spg_index col = cursors[0].col;
    SPG_UNROLL
    for (spg_i32 i = 1; i < SPGI_MERGED_ROWS; i++)
        col = min(col, cursors[i].col);
    return col;
}

/* Counts into starts[row] if `indices` is null. */
SPG_FUNCTION void merge_columns(spg_csr_in A, spg_csr_in B, SPG_GLOBAL const spg_index *rows,
                                spg_index row_count, SPG_GLOBAL spg_index *starts,
                                SPG_GLOBAL spg_index *indices)
{
    if (spg_global_id() >= row_count)
        return;
    const spg_index row = rows[spg_global_id()];
    cursor cursors[SPGI_MERGED_ROWS];
    open_cursors(A, B, row, cursors);
    spg_index place = indices ? starts[row] : 0;
    for (spg_index col; (col = next_column(cursors)) != EXHAUSTED; place++) {
        SPG_UNROLL
        for (spg_i32 i = 0; i < SPGI_MERGED_ROWS; i++)
            if (cursors[i].col == col)
                cursors[i] = moved_to(B, cursors[i].k + 1, cursors[i].end);
        if (indices)
            indices[place] = col;
    }
    if (!indices)
        starts[row] = place;
}

SPG_FUNCTION void merge_values(spg_value alpha, spg_i32 conjugate_a, spg_csr_in A,
                               spg_i32 conjugate_b, spg_csr_in B, SPG_GLOBAL const spg_index *rows,
                               spg_index row_count, spg_csr_in C, SPG_GLOBAL spg_value *values)
{
    if (spg_global_id() >= row_count)
        return;
    const spg_index row = rows[spg_global_id()];
    cursor cursors[SPGI_MERGED_ROWS];
    spg_value factors[SPGI_MERGED_ROWS];
    open_cursors(A, B, row, cursors);
    SPG_UNROLL
    for (spg_i32 i = 0; i < SPGI_MERGED_ROWS; i++)
        factors[i] = cursors[i].col == EXHAUSTED
                         ? spg_zero()
                         : conjugate_if(conjugate_a, spg_entry(A, spg_row_begin(A, row) + i));
    for (spg_index k = spg_row_begin(C, row), end = spg_row_end(C, row); k < end;) {
        /* Either of the product and C may have a column that the other lacks. */
        const spg_index wanted = spg_col(C, k);
        const spg_index col = min(wanted, next_column(cursors));
        spg_value terms[SPGI_MERGED_ROWS];
        SPG_UNROLL
        for (spg_i32 i = 0; i < SPGI_MERGED_ROWS; i++)
            terms[i] = cursors[i].col == col ? spg_entry(B, cursors[i].k) : spg_zero();
        spg_value sum = spg_zero();
        SPG_UNROLL
        for (spg_i32 i = 0; i < SPGI_MERGED_ROWS; i++)
            if (cursors[i].col == col) {
                cursors[i] = moved_to(B, cursors[i].k + 1, cursors[i].end);
                sum = spg_mul_add(factors[i], conjugate_if(conjugate_b, terms[i]), sum);
            }
        if (col == wanted)
            values[k++] = spg_mul(alpha, sum);
    }
}
