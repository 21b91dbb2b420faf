/* Visiting every entry of a matrix together with its row, at one cost however long the rows are.
 * Kernels that do are launched with SPGI_LAUNCH_ENTRIES. */
#ifndef SPGI_KERNELS_ENTRIES_H
#define SPGI_KERNELS_ENTRIES_H

#include "common.h"
#include "matrix/entries_shared.h"

typedef struct entry_walk {
    spg_index k, row;
    spg_index end, last_row; /* of the group's share, which keeps each search short */
} entry_walk;

SPG_FUNCTION entry_walk first_entry(spg_csr_in A)
{
    const spg_i64 share = (spg_i64)SPG_GROUP_SIZE *
                          (SPG_GROUP_SIZE == 1 ? SPGI_ENTRIES_PER_THREAD : SPGI_ENTRIES_PER_ITEM);
    const spg_i64 begin = spg_group_id() * share;
    entry_walk at;
    at.end = (spg_index)min(begin + share, (spg_i64)spg_nnz(A));
    at.k = (spg_index)min(begin + spg_local_id(), (spg_i64)at.end);
    /* The two searches go step by step together, so that their loads overlap. */
    at.row = at.last_row = 0;
    for (spg_index left = spg_rows(A); left > 1; left -= left / 2) {
        at.row += spg_row_begin(A, at.row + left / 2) <= begin ? left / 2 : 0;
        at.last_row += spg_row_begin(A, at.last_row + left / 2) < at.end ? left / 2 : 0;
    }
    at.row = row_of_entry(A, at.k, at.row, at.last_row);
    return at;
}

SPG_FUNCTION entry_walk next_entry(spg_csr_in A, entry_walk at)
{
    at.k += min((spg_index)SPG_GROUP_SIZE, at.end - at.k);
    if (SPG_GROUP_SIZE == 1)
        while (at.k < at.end && spg_row_end(A, at.row) <= at.k)
            at.row++;
    else if (at.k < at.end && spg_row_end(A, at.row) <= at.k)
        at.row = row_of_entry(A, at.k, at.row + 1, at.last_row);
    return at;
}

/* Declares `at`, whose k and row run over the work-item's entries. */
#define FOR_MY_ENTRIES(A, at) \
    for (entry_walk at = first_entry(A); at.k < at.end; at = next_entry(A, at))

/* The entry at (row, col), or -1. `place` receives the entry that it is or would come before. */
SPG_FUNCTION spg_index locate_entry(spg_csr_in A, spg_index row, spg_index col, spg_index *place)
{
    const spg_index end = spg_row_end(A, row);
    *place = lower_bound_col(A, spg_row_begin(A, row), end, col);
    return *place < end && spg_col(A, *place) == col ? *place : -1;
}

SPG_FUNCTION spg_value value_at(spg_csr_in A, spg_index row, spg_index col)
{
    spg_index place;
    return locate_entry(A, row, col, &place) < 0 ? spg_zero() : spg_entry(A, place);
}

#endif
