/* Going between the starts of rows and the row of each entry. */
#include "matrix/entries.h"

SPG_FUNCTION void expand_starts(spg_csr_in A, SPG_GLOBAL spg_index *rows)
{
    FOR_MY_ENTRIES(A, at)
        rows[at.k] = at.row;
}

SPG_FUNCTION void compress_rows(SPG_GLOBAL const spg_index *sorted_rows, spg_index nnz,
                                spg_index base, spg_index major, SPG_GLOBAL spg_index *starts)
{
    const spg_i64 row = spg_global_id();
    if (row <= major)
        starts[row] = lower_bound(sorted_rows, 0, nnz, row + base);
}
