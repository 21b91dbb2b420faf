/* Merging by ranks, an entry to a work-item. A union takes all of A and the entries of B that A
 * lacks; an intersection takes the entries of B that A has. An entry's place in the result is the
 * number of taken entries before it. */
#include "matrix/entries.h"

SPG_FUNCTION void match_b(spg_csr_in A, spg_csr_in B, spg_i32 is_union,
                          SPG_GLOBAL spg_index *places_in_a, SPG_GLOBAL spg_index *taken)
{
    FOR_MY_ENTRIES (B, at) {
        spg_index place;
        const bool shared = locate_entry(A, at.row, spg_col(B, at.k), &place) >= 0;
        places_in_a[at.k] = place;
        taken[at.k] = is_union ? !shared : shared;
    }
}

/* From here on `taken` is scanned. */
SPG_FUNCTION void place_b(spg_csr_in A, spg_csr_in B, spg_i32 is_union,
                          SPG_GLOBAL const spg_index *places_in_a,
                          SPG_GLOBAL const spg_index *taken, SPG_GLOBAL spg_index *starts,
                          SPG_GLOBAL spg_index *indices, SPG_GLOBAL spg_index *from_a,
                          SPG_GLOBAL spg_index *from_b)
{
    const spg_i64 i = spg_global_id();
    if (i <= spg_rows(B))
        starts[i] = taken[spg_row_begin(B, i)] + (is_union ? spg_row_begin(A, i) : 0);
    if (i >= spg_nnz(B) || taken[i + 1] == taken[i])
        return;
    const spg_index place = taken[i] + (is_union ? places_in_a[i] : 0);
    indices[place] = spg_col(B, i);
    from_a[place] = is_union ? -1 : places_in_a[i];
    from_b[place] = (spg_index)i;
}

SPG_FUNCTION void place_a(spg_csr_in A, spg_csr_in B, SPG_GLOBAL const spg_index *taken,
                          SPG_GLOBAL spg_index *indices, SPG_GLOBAL spg_index *from_a,
                          SPG_GLOBAL spg_index *from_b)
{
    FOR_MY_ENTRIES (A, at) {
        spg_index place_in_b;
        const spg_index match = locate_entry(B, at.row, spg_col(A, at.k), &place_in_b);
        const spg_index place = at.k + taken[place_in_b];
        indices[place] = spg_col(A, at.k);
        from_a[place] = at.k;
        from_b[place] = match;
    }
}
