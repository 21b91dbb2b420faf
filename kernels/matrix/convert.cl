/* Changing the types of arrays, and going between sparse and dense matrices. */
#include "matrix/entries.h"
#include "matrix/formats_shared.h"

#ifdef FROM_BITS

#if FROM_BITS == 64
typedef spg_i64 source_index;
#else
typedef spg_i32 source_index;
#endif

SPG_FUNCTION void convert_indices(SPG_GLOBAL const source_index *from, spg_i64 count, spg_i32 shift,
                                  SPG_GLOBAL spg_index *to)
{
    if (spg_global_id() < count)
        to[spg_global_id()] = (spg_index)(from[spg_global_id()] + shift);
}

#endif

#ifdef PART_BITS

#define INTEGER_OF(sign, bits) sign##bits
#define INTEGER(sign, bits) INTEGER_OF(sign, bits)

#if IS_INTEGER && IS_SIGNED
typedef INTEGER(spg_i, PART_BITS) source_part;
#elif IS_INTEGER
typedef INTEGER(spg_u, PART_BITS) source_part;
#elif PART_BITS == 64
typedef double source_part;
#else
typedef float source_part;
#endif

/* Each source value has one or two `parts`. */
SPG_FUNCTION void convert_values(SPG_GLOBAL const source_part *from, spg_i32 parts, spg_i64 count,
                                 SPG_GLOBAL spg_value *to)
{
    const spg_i64 i = spg_global_id();
    if (i < count)
        to[i] = spg_make((spg_real)from[i * parts], parts == 2 ? (spg_real)from[2 * i + 1] : 0);
}

#endif

SPG_FUNCTION void scatter_entries(spg_csr_in A, spg_dense_inout dense)
{
    FOR_MY_ENTRIES (A, at)
        SPG_AT2(dense, at.row, spg_col(A, at.k)) = spg_entry(A, at.k);
}

/* A work-item takes a stretch of STRETCH elements of one row, and neighbours take the same stretch
 * of the next rows. With null `starts` it counts into `places`, which is scanned before the second
 * call. */
SPG_FUNCTION void gather_elements(spg_dense_in dense, spg_i64 stretches,
                                  SPG_GLOBAL spg_index *places, SPG_GLOBAL spg_index *starts,
                                  SPG_GLOBAL spg_index *indices, SPG_GLOBAL spg_value *values)
{
    const spg_i64 row = spg_global_id() % spg_rows(dense);
    const spg_i64 stretch = spg_global_id() / spg_rows(dense);
    if (stretch >= stretches)
        return;
    SPG_GLOBAL spg_index *const mine = places + row * stretches + stretch;
    const spg_i64 end = min((stretch + 1) * STRETCH, (spg_i64)spg_cols(dense));
    spg_index place = starts ? *mine : 0;
    for (spg_i64 col = stretch * STRETCH; col < end; col++) {
        const spg_value element = SPG_AT2(dense, row, col);
        if (starts && !spg_is_zero(element)) {
            indices[place] = (spg_index)col;
            values[place] = element;
        }
        place += !spg_is_zero(element);
    }
    if (!starts)
        *mine = place;
    else if (stretch == stretches - 1)
        starts[row + 1] = place;
}
