/* Block CSR and sliced ELL. Both store units, which are block rows or slices, of `size` rows. */
#include "matrix/entries.h"
#include "matrix/formats_shared.h"

SPG_FUNCTION void find_blocks(spg_csr_in A, spg_i32 size, SPG_GLOBAL spg_index *block_rows,
                              SPG_GLOBAL spg_index *block_cols)
{
    FOR_MY_ENTRIES (A, at) {
        block_rows[at.k] = at.row / size;
        block_cols[at.k] = spg_col(A, at.k) / size;
    }
}

SPG_FUNCTION void fill_blocks(spg_csr_in A, spg_i32 size, spg_i32 row_major, spg_csr_in blocks,
                              SPG_GLOBAL spg_value *values)
{
    FOR_MY_ENTRIES (A, at) {
        const spg_index col = spg_col(A, at.k);
        const spg_i64 i = at.row % size, j = col % size;
        spg_index block;
        locate_entry(blocks, at.row / size, col / size, &block);
        values[(spg_i64)block * size * size + (row_major ? i * size + j : j * size + i)] =
            spg_entry(A, at.k);
    }
}

SPG_FUNCTION void measure_slices(spg_csr_in A, spg_i32 size, SPG_GLOBAL spg_i64 *slots)
{
    const spg_i64 first = spg_global_id() * size;
    spg_i64 longest = 0;
    for (spg_i64 row = first; row < min(first + size, (spg_i64)spg_rows(A)); row++)
        longest = max(longest, (spg_i64)(spg_row_end(A, row) - spg_row_begin(A, row)));
    if (first < spg_rows(A))
        slots[spg_global_id()] = longest * size;
}

SPG_FUNCTION void fill_slices(spg_csr_in A, spg_i32 size, spg_i32 base,
                              SPG_GLOBAL const spg_i64 *starts, SPG_GLOBAL spg_index *indices,
                              SPG_GLOBAL spg_value *values)
{
    FOR_MY_ENTRIES (A, at) {
        const spg_i64 slot = starts[at.row / size] +
                             (spg_i64)(at.k - spg_row_begin(A, at.row)) * size + at.row % size;
        indices[slot] = spg_col(A, at.k) + base;
        values[slot] = spg_entry(A, at.k);
    }
}

/* `units` has the arrays as they were given. Starts must be a multiple of `step` apart, and indices
 * name a column, or are −1 in slices. A fault leaves 1 for the starts or 2 for the indices. */
SPG_FUNCTION void check_units(spg_csr_in units, spg_i32 step, spg_i32 sliced,
                              SPG_GLOBAL spg_u32 *faults)
{
    const spg_i64 i = spg_global_id();
    if (i <= spg_rows(units)) {
        const spg_index start = spg_row_begin(units, i);
        if ((i > 0 ? start < spg_row_begin(units, i - 1) : start != 0) || start % step != 0 ||
            (i == spg_rows(units) && start != spg_nnz(units)))
            spg_fetch_or_u32(faults, BAD_STARTS);
    }
    if (i < spg_nnz(units) && !(sliced && units.spg_col_indices_[i] == -1) &&
        (spg_col(units, i) < 0 || spg_col(units, i) >= spg_cols(units)))
        spg_fetch_or_u32(faults, BAD_INDICES);
}

/* A work-item takes one value. With null `row_indices` it flags in `places` whether that is more
 * than padding, and `places` is scanned before the second call. */
SPG_FUNCTION void list_triplets(spg_csr_in units, spg_i32 layout, spg_i32 size, spg_index rows,
                                spg_index cols, SPG_GLOBAL const spg_value *from, spg_i64 count,
                                SPG_GLOBAL spg_index *places, SPG_GLOBAL spg_index *row_indices,
                                SPG_GLOBAL spg_index *col_indices, SPG_GLOBAL spg_value *values)
{
    const spg_i64 i = spg_global_id();
    if (i >= count)
        return;
    const spg_index k = (spg_index)(layout == SLICES ? i : i / size / size);
    const spg_i64 fast = i % size, slow = i / size % size;
    const spg_i64 row = (spg_i64)row_of_entry(units, k, 0, spg_rows(units) - 1) * size +
                        (layout == ROW_MAJOR_BLOCKS ? slow : fast);
    const spg_i64 col = layout == SLICES ? spg_col(units, k)
                                         : (spg_i64)spg_col(units, k) * size +
                                               (layout == ROW_MAJOR_BLOCKS ? fast : slow);
    const bool inside = row < rows && col >= 0 && col < cols;
    if (!row_indices) {
        places[i] = inside;
    } else if (inside) {
        row_indices[places[i]] = (spg_index)row;
        col_indices[places[i]] = (spg_index)col;
        values[places[i]] = from[i];
    }
}
