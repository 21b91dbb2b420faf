/* Taking parts of a matrix. */
#include "matrix/entries.h"

/* `seen`, if it is not null, marks the rows so that none is named twice. */
SPG_FUNCTION void measure_rows(spg_csr_in A, SPG_GLOBAL const spg_index *list, spg_index count,
                               spg_index base, SPG_GLOBAL spg_i32 *seen,
                               SPG_GLOBAL spg_index *begins, SPG_GLOBAL spg_index *lengths,
                               SPG_GLOBAL spg_i32 *faulty)
{
    const spg_i64 i = spg_global_id();
    if (i >= count)
        return;
    const bool inside = list[i] >= base && list[i] - base < spg_rows(A);
    const spg_index row = inside ? list[i] - base : 0;
    begins[i] = spg_row_begin(A, row);
    lengths[i] = inside ? spg_row_end(A, row) - spg_row_begin(A, row) : 0;
    if (!inside || (seen && spg_fetch_max_i32(seen + row, 1) == 1))
        spg_fetch_max_i32(faulty, 1);
}

SPG_FUNCTION void measure_block(spg_csr_in A, spg_index first_row, spg_index rows,
                                spg_index first_col, spg_index cols, SPG_GLOBAL spg_index *begins,
                                SPG_GLOBAL spg_index *lengths)
{
    const spg_i64 i = spg_global_id();
    if (i >= rows)
        return;
    const spg_index end = spg_row_end(A, first_row + i);
    const spg_index begin = lower_bound_col(A, spg_row_begin(A, first_row + i), end, first_col);
    begins[i] = begin;
    lengths[i] = lower_bound_col(A, begin, end, first_col + cols) - begin;
}

/* Row i of `taken`, of which only the starts are there yet, is the entries of A from begins[i]. */
SPG_FUNCTION void take_runs(spg_csr_in A, SPG_GLOBAL const spg_index *begins, spg_index first_col,
                            spg_csr_in taken, SPG_GLOBAL spg_index *indices,
                            SPG_GLOBAL spg_value *values)
{
    FOR_MY_ENTRIES (taken, at) {
        const spg_index source = begins[at.row] + (at.k - spg_row_begin(taken, at.row));
        indices[at.k] = spg_col(A, source) - first_col;
        values[at.k] = spg_entry(A, source);
    }
}

SPG_FUNCTION void flag_band(spg_csr_in A, spg_i64 lowest, spg_i64 highest,
                            SPG_GLOBAL spg_index *flags)
{
    FOR_MY_ENTRIES (A, at) {
        const spg_i64 diagonal = spg_col(A, at.k) - at.row;
        flags[at.k] = diagonal >= lowest && diagonal <= highest;
    }
}

SPG_FUNCTION void flag_large(SPG_GLOBAL const spg_value *values, spg_index count,
                             spg_real tolerance, SPG_GLOBAL spg_index *flags)
{
    if (spg_global_id() < count)
        flags[spg_global_id()] = !(spg_abs(values[spg_global_id()]) <= tolerance);
}

SPG_FUNCTION void read_diagonal(spg_csr_in A, spg_index first_row, spg_index first_col,
                                spg_vector_inout diagonal)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_length(diagonal))
        SPG_AT(diagonal, i) = value_at(A, first_row + (spg_index)i, first_col + (spg_index)i);
}
