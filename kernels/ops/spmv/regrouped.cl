/* Cells of a matrix's graph, grown from random seeds, and a measure of how well it is numbered. */
#include "common.h"

#define NO_CELL 2147483647

/* Of a long row, only so many entries are looked at. */
#define MOST_NEIGHBOURS 64

/* A column with none of the next row's this close shares no cache line with its neighbours'. */
#define FAR 1024

SPG_FUNCTION spg_index neighbours_end(spg_csr_in A, spg_i32 row)
{
    return spg_row_begin(A, row) +
           min(spg_row_end(A, row) - spg_row_begin(A, row), (spg_index)MOST_NEIGHBOURS);
}

/* One row in 2^bits is a seed, and its own cell. Rarer seeds are among the commoner ones. */
SPG_FUNCTION void sow_cells(spg_i32 rows, spg_i32 bits, SPG_GLOBAL spg_i32 *cells)
{
    spg_u32 hash = ((spg_u32)spg_global_id() + 1) * 0x9E3779B1u;
    hash = (hash ^ hash >> 15) * 0x85EBCA6Bu;
    if (spg_global_id() < rows)
        cells[spg_global_id()] = hash >> (32 - bits) == 0 ? (spg_i32)spg_global_id() : NO_CELL;
}

/* A row without a cell joins the least of its neighbours'. In the end, it is a cell by itself. */
SPG_FUNCTION void grow_cells(spg_csr_in A, SPG_GLOBAL const spg_i32 *cells, spg_i32 is_last,
                             SPG_GLOBAL spg_i32 *grown, SPG_GLOBAL spg_i32 *changed)
{
    if (spg_global_id() >= spg_rows(A))
        return;
    const spg_i32 row = (spg_i32)spg_global_id();
    spg_i32 cell = cells[row];
    if (cell == NO_CELL) {
        for (spg_index k = spg_row_begin(A, row), end = neighbours_end(A, row); k < end; k++)
            cell = min(cell, cells[spg_col(A, k)]);
        if (cell != NO_CELL)
            raise_flag(changed);
    }
    grown[row] = is_last && cell == NO_CELL ? row : cell;
}

SPG_FUNCTION void invert_order(SPG_GLOBAL const spg_i32 *order, spg_i32 rows,
                               SPG_GLOBAL spg_i32 *numbers)
{
    if (spg_global_id() < rows)
        numbers[order[spg_global_id()]] = (spg_i32)spg_global_id();
}

SPG_FUNCTION spg_i32 through(SPG_GLOBAL const spg_i32 *map, spg_i64 i)
{
    return map ? map[i] : (spg_i32)i;
}

/* Each work-item samples an entry. `counts` gains the samples, and those that lie far from every
 * entry of the next row. `order` and its inverse `numbers` are null for the matrix as it is. */
SPG_FUNCTION void count_far_entries(spg_team team, spg_csr_in A, SPG_GLOBAL const spg_i32 *order,
                                    SPG_GLOBAL const spg_i32 *numbers, SPG_GLOBAL spg_i32 *counts)
{
    const spg_i64 place = spg_global_id() * (spg_rows(A) - 1) / spg_global_size();
    const spg_i32 row = through(order, place);
    const spg_i32 next = through(order, min(place + 1, (spg_i64)spg_rows(A) - 1));
    const spg_index length = spg_row_end(A, row) - spg_row_begin(A, row);
    bool far = length > 0;
    if (far) {
        const spg_i32 col =
            through(numbers, spg_col(A, spg_row_begin(A, row) + spg_global_id() % length));
        for (spg_index k = spg_row_begin(A, next); k < neighbours_end(A, next); k++) {
            const spg_i32 other = through(numbers, spg_col(A, k));
            far &= SPG_MAX(col, other) - SPG_MIN(col, other) > FAR;
        }
    }
    const spg_i32 both = spg_group_sum_i32(team, (length > 0) << 16 | far);
    if (spg_local_id() == 0) {
        spg_fetch_add_i32(counts, both >> 16);
        spg_fetch_add_i32(counts + 1, both & 0xFFFF);
    }
}
