/* Finding whether a matrix consists of dense square blocks. */
#include "ops/spmv/values.h"

SPG_FUNCTION bool fits_blocks(spg_csr_in A, spg_index row, spg_i32 size)
{
    const spg_index begin = spg_row_begin(A, row);
    const spg_index leading = spg_row_begin(A, row - row % size);
    const spg_i32 length = (spg_i32)(spg_row_end(A, row) - begin);
    if (length % size != 0 || length != spg_row_end(A, row - row % size) - leading)
        return false;
    bool fits = true;
    for (spg_i32 j = spg_team_lane(); j < length && fits; j += SPG_TEAM_WIDTH) {
        const spg_index first = spg_col(A, leading + j - j % size);
        fits = first % size == 0 && spg_col(A, begin + j) == first + j % size;
    }
    return fits;
}

/* A team looks at every `stride`-th row, for each size in the mask `sizes`. */
SPG_FUNCTION void refute_blocks(spg_csr_in A, spg_index stride, spg_i32 sizes,
                                SPG_GLOBAL spg_i32 *refuted)
{
    const spg_i64 row = spg_team_id() * stride;
    SPG_UNROLL
    for (spg_i32 size = 2; size <= SPGI_LARGEST_BLOCK; size++)
        if (row < spg_rows(A) && (sizes >> size & 1) && !fits_blocks(A, (spg_index)row, size))
            raise_flag(refuted + size);
}
