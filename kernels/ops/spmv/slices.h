/* Slices: the storage of the layouts "sliced" and "cached". A slice is 32 lanes wide and holds
 *   - 32 short rows of about one length, one to a lane; or
 *   - a run of one long row, dealt across the lanes. A row longer than RUN has several runs.
 * Slices have ids in that order (short rows, whole rows, runs of split rows), and are stored in an
 * order that keeps neighbours in x together. Each entry has a code for its column: 16 bits from the
 * slice's base where its columns allow, and otherwise 32. */
#ifndef SPGI_SPMV_SLICES_H
#define SPGI_SPMV_SLICES_H

#include "ops/spmv/values.h"

#define RUN 2048
#define NARROW_PADDING 0xFFFF
#define PADDING (-2147483647 - 1)

typedef struct slice_plan {
    SPG_GLOBAL const spg_i32 *rows;       /* short rows, then whole, then split */
    SPG_GLOBAL const spg_i32 *run_starts; /* of each split row */
    SPG_GLOBAL const spg_i32 *ids;        /* by place; null if they are in order */
    spg_i32 short_rows, whole_rows, split_rows, count;
} slice_plan;

SPG_FUNCTION slice_plan make_slice_plan(SPG_GLOBAL const spg_i32 *rows,
                                        SPG_GLOBAL const spg_i32 *run_starts,
                                        SPG_GLOBAL const spg_i32 *ids, spg_i32 short_rows,
                                        spg_i32 whole_rows, spg_i32 split_rows, spg_i32 count)
{
    const slice_plan plan = {rows, run_starts, ids, short_rows, whole_rows, split_rows, count};
    return plan;
}

/* By place. Starts count rows of 32 values, or of 32 narrow codes. */
typedef struct slice_table {
    SPG_GLOBAL const spg_i32 *value_starts;
    SPG_GLOBAL const spg_i32 *code_starts;
    SPG_GLOBAL const spg_i32 *bases;
} slice_table;

SPG_FUNCTION slice_table make_slice_table(SPG_GLOBAL const spg_i32 *value_starts,
                                          SPG_GLOBAL const spg_i32 *code_starts,
                                          SPG_GLOBAL const spg_i32 *bases)
{
    const slice_table table = {value_starts, code_starts, bases};
    return table;
}

typedef struct slice {
    spg_i32 value_start, width, code_start;
    spg_i32 base; /* -1 if the codes are wide */
} slice;

SPG_FUNCTION slice slice_at(slice_table table, spg_i64 place)
{
    const slice found = {table.value_starts[place],
                         table.value_starts[place + 1] - table.value_starts[place],
                         table.code_starts[place], table.bases[place]};
    return found;
}

SPG_FUNCTION spg_i32 id_at(slice_plan plan, spg_i64 place)
{
    return plan.ids ? plan.ids[place] : (spg_i32)place;
}

SPG_FUNCTION spg_i32 first_whole_id(slice_plan plan)
{
    return (spg_i32)(((spg_u32)plan.short_rows + SLICE - 1) / SLICE);
}

SPG_FUNCTION spg_i32 first_split_id(slice_plan plan)
{
    return first_whole_id(plan) + plan.whole_rows;
}

/* The entries of the matrix that one lane holds: `count` of them from `first`, `stride` apart. */
typedef struct lane_entries {
    spg_i64 first;
    spg_i32 stride, count;
} lane_entries;

SPG_FUNCTION lane_entries entries_of(spg_csr_in A, slice_plan plan, spg_i32 id, spg_i32 lane)
{
    lane_entries found = {0, 1, 0};
    if (id < first_whole_id(plan)) {
        if ((spg_i64)id * SLICE + lane < plan.short_rows) {
            const spg_i32 row = plan.rows[id * SLICE + lane];
            found.first = spg_row_begin(A, row);
            found.count = (spg_i32)(spg_row_end(A, row) - found.first);
        }
        return found;
    }
    spg_i32 long_row = id - first_whole_id(plan);
    spg_i64 run = 0;
    if (id >= first_split_id(plan)) {
        const spg_i32 split =
            last_at_most_i32(plan.run_starts, 0, plan.split_rows, id - first_split_id(plan));
        run = id - first_split_id(plan) - plan.run_starts[split];
        long_row = plan.whole_rows + split;
    }
    const spg_i32 row = plan.rows[plan.short_rows + long_row];
    const spg_i64 begin = spg_row_begin(A, row) + run * RUN;
    found.first = begin + lane;
    found.stride = SLICE;
    found.count =
        ((spg_i32)min(spg_row_end(A, row) - begin, (spg_i64)RUN) - lane + SLICE - 1) / SLICE;
    return found;
}

/* The column of a lane's j-th entry, or PADDING. */
SPG_FUNCTION spg_i32 column_at(SPG_GLOBAL const spg_u16 *codes, slice here, spg_i32 j, spg_i32 lane)
{
    SPG_GLOBAL const spg_u16 *const own = codes + (spg_i64)here.code_start * SLICE;
    if (here.base < 0)
        return ((SPG_GLOBAL const spg_i32 *)own)[j * SLICE + lane];
    return own[j * SLICE + lane] == NARROW_PADDING ? PADDING : here.base + own[j * SLICE + lane];
}

#endif
