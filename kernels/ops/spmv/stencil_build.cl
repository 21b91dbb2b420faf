/* Finding the rows whose columns, counted from the row's own number, are those of many other rows.
 * Such a list of offsets is a shape. Rows are hashed to slots, each slot elects an owner, and a row
 * has the slot's shape if it really equals the owner. Slot 0 is for rows with no shape. */
#include "ops/spmv/stencil.h"

#define PERIOD 8 /* the most unknowns to a node for which rows are seen to repeat */

SPG_FUNCTION spg_index length_of(spg_csr_in A, spg_i64 row)
{
    return spg_row_end(A, row) - spg_row_begin(A, row);
}

SPG_FUNCTION void hash_rows(spg_csr_in A, spg_index longest, SPG_GLOBAL spg_u16 *slots)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A))
        return;
    const bool fits = length_of(A, row) <= longest;
    spg_u32 hash = 1;
    if (fits)
        SPG_FOR_ROW (A, row, k) {
            hash = (hash ^ (spg_u32)(spg_col(A, k) - row)) * 0x9E3779B1u;
            hash ^= hash >> 15;
        }
    slots[row] = fits ? (spg_u16)(1 + hash % (SPGI_SHAPE_SLOTS - 1)) : 0;
}

/* Only the first row of a run stands, which keeps the atomics few. A row that repeats goes to the
 * first half of `owners` and beats one that does not, so noise cannot push a common shape out. */
SPG_FUNCTION void elect_owners(SPG_GLOBAL const spg_u16 *slots, spg_i32 rows,
                               SPG_GLOBAL spg_i32 *owners)
{
    const spg_i64 row = spg_global_id();
    if (row >= rows || slots[row] == 0)
        return;
    spg_i32 earlier = 0;
    spg_i32 later = 0;
    for (spg_i32 step = 1; step <= PERIOD; step++)
        earlier += row >= step && slots[row - step] == slots[row];
    for (spg_i32 step = 1; step <= 2 * PERIOD && earlier == 0; step++)
        later += row + step < rows && slots[row + step] == slots[row];
    if (earlier == 0)
        spg_fetch_min_i32(owners + (later > 1 ? 0 : SPGI_SHAPE_SLOTS) + slots[row], (spg_i32)row);
}

SPG_FUNCTION spg_i32 owner_of(SPG_GLOBAL const spg_i32 *owners, spg_i32 slot)
{
    return owners[slot] != SPGI_NO_OWNER ? owners[slot] : owners[SPGI_SHAPE_SLOTS + slot];
}

SPG_FUNCTION bool have_one_shape(spg_csr_in A, spg_i64 row, spg_i64 other)
{
    if (length_of(A, row) != length_of(A, other))
        return false;
    const spg_index shift = spg_row_begin(A, other) - spg_row_begin(A, row);
    bool same = true;
    SPG_FOR_ROW (A, row, k)
        same &= spg_col(A, k) - row == spg_col(A, k + shift) - other;
    return same;
}

/* A slice is taken if rows of common shapes fill half of it. Rare shapes, such as those at a
 * boundary, come along if they are no longer. So does a slice of rows that all have shapes of at
 * most twice the mean length, which spares a grid's corners a part of their own.
 * `slots` ends as 0 for the rows that are left. */
SPG_FUNCTION void take_slices(spg_team team, spg_csr_in A, SPG_GLOBAL const spg_i32 *owners,
                              SPG_GLOBAL spg_u16 *slots, SPG_GLOBAL spg_i32 *used,
                              SPG_GLOBAL spg_i32 *widths, SPG_GLOBAL spg_i32 *entries,
                              SPG_GLOBAL spg_i32 *totals)
{
    const spg_i64 row = spg_global_id();
    const spg_i32 slot = row < spg_rows(A) ? slots[row] : 0;
    const bool shaped = slot != 0 && have_one_shape(A, row, owner_of(owners, slot));
    const spg_i32 length = shaped ? (spg_i32)length_of(A, row) : 0;
    const bool common = shaped && owners[slot] != SPGI_NO_OWNER;
    const bool odd = row < spg_rows(A) && (!shaped || length > 2 * (spg_nnz(A) / spg_rows(A)) + 1);
    const bool whole = spg_team_max_i32(team, odd) == 0;
    const spg_i32 width = spg_team_max_i32(team, common || whole ? length : 0);
    const spg_i32 present = (spg_i32)min(spg_rows(A) - spg_team_id() * SLICE, (spg_i64)SLICE);
    const spg_i32 filled = spg_team_sum_i32(team, common ? length : 0);
    const bool worthy = (whole || 2 * filled >= width * present) && width > 0;
    const bool taken = worthy && shaped && length <= width;
    const spg_i32 count = spg_team_sum_i32(team, taken ? length : 0);
    const spg_i32 group_width = spg_group_max_i32(team, worthy ? width : 0);
    const spg_i32 group_counts =
        spg_group_sum_i32(team, (worthy && spg_team_lane() == 0 ? width << 12 : 0) | taken);
    if (spg_local_id() == 0 && group_width > 0) {
        spg_fetch_max_i32(totals + SPGI_STENCIL_WIDEST, group_width);
        spg_fetch_add_i32(totals + SPGI_STENCIL_ROWS, group_counts & 0xFFF);
        spg_fetch_add_i32(totals + SPGI_STENCIL_COLUMNS, group_counts >> 12);
    }
    if (row >= spg_rows(A))
        return;
    if (taken)
        raise_flag(used + slot);
    else
        slots[row] = 0;
    if (spg_team_lane() == 0) {
        widths[spg_team_id()] = worthy ? width : 0;
        entries[spg_team_id()] = count;
    }
}

/* `numbers` is the scan of the used slots; shapes count from 1. Work-item i lists the offsets of
 * slot i, and turns the slot of row i into its shape. */
SPG_FUNCTION void list_shapes(spg_csr_in A, SPG_GLOBAL const spg_i32 *owners,
                              SPG_GLOBAL const spg_i32 *numbers, spg_i32 stride,
                              SPG_GLOBAL spg_i32 *offsets, SPG_GLOBAL spg_i32 *shape_owners,
                              SPG_GLOBAL spg_u16 *slots)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_rows(A) && slots[i] != 0)
        slots[i] = (spg_u16)(1 + numbers[slots[i]]);
    if (i >= SPGI_SHAPE_SLOTS || (i > 0 && numbers[i + 1] == numbers[i]))
        return;
    const spg_i32 row = i > 0 ? owner_of(owners, (spg_i32)i) : 0;
    const spg_index length = i > 0 ? length_of(A, row) : 0;
    const spg_i32 shape = i > 0 ? 1 + numbers[i] : 0;
    SPG_GLOBAL spg_i32 *const list = offsets + shape * stride;
    shape_owners[shape] = row;
    for (spg_i32 j = 0; j < stride; j++)
        list[j] = j < length ? (spg_i32)(spg_col(A, spg_row_begin(A, row) + j) - row) : NO_OFFSET;
}
