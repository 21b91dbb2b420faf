/* Noting the first row that has each kind of fault, and reading the entries of a matrix. */
#ifndef SPGI_KERNELS_FAULTS_H
#define SPGI_KERNELS_FAULTS_H

#include "common.h"

/* As in the library's faults.h. */
enum { NOT_FINITE, NOT_HERMITIAN, NOT_POSITIVE, ZERO_PIVOT, WEAK_PIVOT };

/* A pivot below this share of the terms that made it is rounding noise. */
#define PIVOT_NOISE (4 * SPG_EPSILON)

/* How far, relative to their size, the entries of a Hermitian matrix may be from it. */
#define ASYMMETRY (1024 * SPG_EPSILON)

SPG_FUNCTION void note_fault(SPG_GLOBAL spg_index *notes, spg_i32 fault, spg_index row)
{
    spg_fetch_min_index(notes + fault, row);
}

/* `source` is as in the library's spgi_graph. */
SPG_FUNCTION spg_value value_of_source(SPG_GLOBAL const spg_value *values, spg_i64 source)
{
    return source == 0  ? spg_zero()
           : source > 0 ? values[source - 1]
                        : spg_conj(values[-source - 1]);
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
