/* Transposing a symmetric pattern, which takes no sort: each entry only finds its mirror image. */
#include "matrix/entries.h"

#define NEAR_STEPS 4

/* The entry at (col, row) for entry k at (row, col), or -1. In a grid it lies about as far from the
 * end of its row as k from the start of its own. */
SPG_FUNCTION spg_index mirror_of(spg_csr_in A, spg_index k, spg_index row, spg_index col)
{
    const spg_index begin = spg_row_begin(A, col);
    const spg_index end = spg_row_end(A, col);
    if (begin == end)
        return -1;
    spg_index at = max(begin, end - 1 - (k - spg_row_begin(A, row)));
    for (spg_i32 step = 0; step <= NEAR_STEPS && at >= begin && at < end; step++) {
        const spg_index found = spg_col(A, at);
        if (found == row)
            return at;
        at += found < row ? 1 : -1;
    }
    at = lower_bound_col(A, begin, end, row);
    return at < end && spg_col(A, at) == row ? at : -1;
}

/* Copies the pattern, from 0, and gives each entry's mirror image in `sources`. An entry without
 * one raises `failed`, and later groups then skip their work. A group reads and raises that flag
 * only once, through the two words of `seen`. */
SPG_FUNCTION void mirror(SPG_LOCAL spg_i32 *seen, SPG_GLOBAL spg_i32 *failed, spg_csr_in A,
                         SPG_GLOBAL spg_index *starts, SPG_GLOBAL spg_index *indices,
                         SPG_GLOBAL spg_index *sources)
{
    if (spg_local_id() == 0) {
        seen[0] = spg_fetch_max_i32(failed, 0);
        seen[1] = 0;
    }
    spg_barrier();
    if (seen[0])
        return;
    for (spg_i64 row = spg_global_id(); row <= spg_rows(A); row += spg_global_size())
        starts[row] = spg_row_begin(A, row);
    FOR_MY_ENTRIES (A, at) {
        const spg_index col = spg_col(A, at.k);
        const spg_index source = mirror_of(A, at.k, at.row, col);
        if (source < 0) {
            if (spg_local_fetch_max_i32(seen + 1, 1) == 0)
                spg_fetch_max_i32(failed, 1);
            break;
        }
        indices[at.k] = col;
        sources[at.k] = source;
    }
}
