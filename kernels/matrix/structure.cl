/* Going between the starts of rows and the row of each entry. */
#include "matrix/entries.h"

#if SPG_GROUP_SIZE == 1

SPG_FUNCTION void expand_starts(SPG_LOCAL spg_index *staged, spg_csr_in A,
                                SPG_GLOBAL spg_index *rows)
{
    FOR_MY_ENTRIES (A, at)
        rows[at.k] = at.row;
}

#else

/* A work-item takes its entries in a run, which saves most searches. `staged` has a spare place for
 * each, and lets neighbours write together. */
SPG_FUNCTION void expand_starts(SPG_LOCAL spg_index *staged, spg_csr_in A,
                                SPG_GLOBAL spg_index *rows)
{
    const entry_walk share = first_entry(A);
    const spg_index begin = (spg_index)(spg_group_id() * SPG_GROUP_SIZE * SPGI_ENTRIES_PER_ITEM);
    const spg_i32 size = (spg_i32)(share.end - begin);
    spg_index row = share.row, end = 0;
    for (spg_i32 i = SPGI_ENTRIES_PER_ITEM * spg_local_id();
         i < min(SPGI_ENTRIES_PER_ITEM * spg_local_id() + SPGI_ENTRIES_PER_ITEM, size); i++) {
        if (begin + i >= end) {
            row += end > 0;
            if (spg_row_end(A, row) <= begin + i)
                row = row_of_entry(A, begin + i, row + 1, share.last_row);
            end = spg_row_end(A, row);
        }
        staged[i + spg_local_id()] = row;
    }
    spg_barrier();
    for (spg_i32 i = spg_local_id(); i < size; i += SPG_GROUP_SIZE)
        rows[begin + i] = staged[i + i / SPGI_ENTRIES_PER_ITEM];
}

#endif

SPG_FUNCTION void compress_rows(SPG_GLOBAL const spg_index *sorted_rows, spg_index nnz,
                                spg_index base, spg_index major, SPG_GLOBAL spg_index *starts)
{
    const spg_i64 row = spg_global_id();
    if (row <= major)
        starts[row] = lower_bound(sorted_rows, 0, nnz, row + base);
}
