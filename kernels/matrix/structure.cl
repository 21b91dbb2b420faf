/* Going between the starts of rows and the row of each entry. */
#include "common.h"

#define ITEMS 8

/* The group's entries lie in a few rows, which keeps each search short. */
SPG_FUNCTION void expand_starts(spg_csr_in A, SPG_GLOBAL spg_index *rows)
{
    const spg_i64 begin = spg_group_id() * SPG_GROUP_SIZE * ITEMS;
    const spg_i64 end = min(begin + SPG_GROUP_SIZE * ITEMS, (spg_i64)spg_nnz(A));
    spg_index row = row_of_entry(A, (spg_index)begin, 0, spg_rows(A) - 1);
    const spg_index last = row_of_entry(A, (spg_index)(end - 1), row, spg_rows(A) - 1);
    for (spg_i64 k = begin + spg_local_id(); k < end; k += SPG_GROUP_SIZE) {
        row = row_of_entry(A, (spg_index)k, row, last);
        rows[k] = row;
    }
}

SPG_FUNCTION void compress_rows(SPG_GLOBAL const spg_index *sorted_rows, spg_index nnz,
                                spg_index base, spg_index major, SPG_GLOBAL spg_index *starts)
{
    const spg_i64 row = spg_global_id();
    if (row <= major)
        starts[row] = lower_bound(sorted_rows, 0, nnz, row + base);
}
