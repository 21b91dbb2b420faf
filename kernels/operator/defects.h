/* Noting the first row that has each kind of defect, and reading the entries of a matrix. */
#ifndef SPGI_KERNELS_DEFECTS_H
#define SPGI_KERNELS_DEFECTS_H

#include "common.h"
#include "operator/defects_shared.h"

/* A pivot below this share of the terms that made it is rounding noise. */
#define PIVOT_NOISE (4 * SPG_EPSILON)

/* How far, relative to their size, the entries of a Hermitian matrix may be from it. */
#define ASYMMETRY (1024 * SPG_EPSILON)

/* Without 64-bit atomics the words are lowered apart, which is exact for rows below 2^30. */
SPG_FUNCTION void note_row(SPG_GLOBAL spg_index *lowest, spg_index row)
{
#if SPG_INDEX_BITS == 32 || SPG_HAS_ATOMICS64
    spg_fetch_min_index(lowest, row);
#else
    SPG_GLOBAL spg_i32(*const words)[2] = (SPG_GLOBAL spg_i32(*)[2])lowest;
    spg_fetch_min_i32(&(*words)[0], (spg_i32)min(row, (spg_index)1 << 30));
    spg_fetch_min_i32(&(*words)[1], 0);
#endif
}

SPG_FUNCTION void note_defect(SPG_GLOBAL spg_index *notes, spg_i32 defect, spg_index row)
{
    note_row(notes + defect, row);
}

/* `source` is as in the library's spgi_graph. Mesa 22 would get `source < 0` wrong. */
SPG_FUNCTION spg_value value_of_source(SPG_GLOBAL const spg_value *values, spg_i64 source)
{
    const spg_i64 size = max(source, -source);
    return source == 0 ? spg_zero() : conjugate_if(size != source, values[size - 1]);
}

SPG_FUNCTION spg_value entry_or_zero(spg_csr_in A, spg_index row, spg_index col)
{
    if (row >= spg_rows(A))
        return spg_zero();
    const spg_index end = spg_row_end(A, row);
    const spg_index k = lower_bound_col(A, spg_row_begin(A, row), end, col);
    return k < end && spg_col(A, k) == col ? spg_entry(A, k) : spg_zero();
}

#endif
