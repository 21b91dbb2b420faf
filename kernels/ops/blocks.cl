/* Listing the places of a block, and adding its values to a matrix. A block comes as stored, and
 * `turned` if its rows are the other's columns. It has each place once, so no add is atomic. */
#include "matrix/entries.h"

SPG_FUNCTION void list_matrix(spg_csr_in A, spg_i32 turned, spg_index row, spg_index col,
                              SPG_GLOBAL spg_index *rows, SPG_GLOBAL spg_index *cols)
{
    FOR_MY_ENTRIES (A, at) {
        rows[at.k] = row + (turned ? spg_col(A, at.k) : at.row);
        cols[at.k] = col + (turned ? at.row : spg_col(A, at.k));
    }
}

SPG_FUNCTION void list_diagonal(spg_index length, spg_index row, spg_index col,
                                SPG_GLOBAL spg_index *rows, SPG_GLOBAL spg_index *cols)
{
    const spg_i64 k = spg_global_id();
    if (k >= length)
        return;
    rows[k] = row + (spg_index)k;
    cols[k] = col + (spg_index)k;
}

SPG_FUNCTION void add_at(spg_csr_in C, spg_index row, spg_index col, spg_value term,
                         SPG_GLOBAL spg_value *sums)
{
    spg_index place;
    if (locate_entry(C, row, col, &place) >= 0)
        sums[place] = spg_add(sums[place], term);
}

SPG_FUNCTION void add_matrix(spg_csr_in A, spg_i32 turned, spg_i32 conjugate, spg_value alpha,
                             spg_index row, spg_index col, spg_csr_in C, SPG_GLOBAL spg_value *sums)
{
    FOR_MY_ENTRIES (A, at)
        add_at(C, row + (turned ? spg_col(A, at.k) : at.row),
               col + (turned ? at.row : spg_col(A, at.k)),
               scaled_by(alpha, conjugate_if(conjugate, spg_entry(A, at.k))), sums);
}

/* A null diagonal holds ones. */
SPG_FUNCTION void add_diagonal(SPG_GLOBAL const spg_value *diagonal, spg_index length,
                               spg_value alpha, spg_index row, spg_index col, spg_csr_in C,
                               SPG_GLOBAL spg_value *sums)
{
    const spg_i64 k = spg_global_id();
    if (k < length)
        add_at(C, row + (spg_index)k, col + (spg_index)k,
               diagonal ? scaled_by(alpha, diagonal[k]) : alpha, sums);
}
