/* The steps of a multifrontal Cholesky factorisation, each for all the fronts of a level. Every
 * entry is written by one group, in a fixed order. */
#include "factor/multifrontal/panels.h"

SPG_FUNCTION void scatter_entries(SPG_GLOBAL const spg_value *given,
                                  SPG_GLOBAL const spg_i64 *sources,
                                  SPG_GLOBAL const spg_i64 *places, spg_i64 count,
                                  SPG_GLOBAL spg_value *panels)
{
    if (spg_global_id() < count)
        panels[places[spg_global_id()]] = value_of_source(given, sources[spg_global_id()]);
}

SPG_FUNCTION void copy_diagonal(SPG_GLOBAL const spg_i64 *fronts, spg_index count,
                                SPG_GLOBAL const spg_value *panels, SPG_GLOBAL spg_real *diagonal,
                                SPG_GLOBAL spg_index *notes)
{
    if (spg_global_id() >= count)
        return;
    const front f = front_at(fronts, spg_global_id());
    for (spg_i32 j = 0; j < f.width; j++) {
        const spg_value entry = panels[in_panel(f, j, j)];
        diagonal[f.first + j] = spg_re(entry);
        if (fabs(spg_im(entry)) > ASYMMETRY * spg_abs(entry))
            note_defect(notes, SPGI_NOT_HERMITIAN, f.first + j);
    }
}

#ifdef SIDE

#define STEP_PARAMETERS \
    SPG_GLOBAL const spg_i64 *fronts, SPG_GLOBAL const spg_i64 *group_starts, \
        spg_index first_front, spg_index front_count, SPG_GLOBAL spg_value *panels

/* The group's front, and which of that front's groups it is. */
SPG_FUNCTION front find_front(SPG_GLOBAL const spg_i64 *fronts,
                              SPG_GLOBAL const spg_i64 *group_starts, spg_index first_front,
                              spg_index front_count, spg_i32 *task)
{
    const spg_index low = last_at_most_i64(group_starts, 0, front_count, spg_group_id());
    *task = (spg_i32)(spg_group_id() - group_starts[low]);
    return front_at(fronts, first_front + low);
}

/* Adds to a strip of the front's columns what each child's update has for them. */
SPG_FUNCTION void extend_add(STEP_PARAMETERS, SPG_GLOBAL const spg_index *children,
                             SPG_GLOBAL const spg_index *rows,
                             SPG_GLOBAL const spg_value *child_updates,
                             SPG_GLOBAL spg_value *updates)
{
    spg_i32 strip;
    const front f = find_front(fronts, group_starts, first_front, front_count, &strip);
    for (spg_i32 c = f.first_child; c < f.end_child; c++) {
        const front child = front_at(fronts, children[c]);
        SPG_GLOBAL const spg_index *const places = rows + child.rows_at;
        for (spg_i32 j = lower_bound(places, child.width, child.size, strip * SPGI_STRIP);
             j < child.size && places[j] < (strip + 1) * SPGI_STRIP; j++) {
            const spg_i32 col = places[j];
            SPG_GLOBAL spg_value *const target =
                col < f.width ? panels + in_panel(f, col, col) : updates + in_update(f, col, col);
            FOR_IN_GROUP (i, j, child.size)
                target[places[i] - col] =
                    spg_add(target[places[i] - col], child_updates[in_update(child, i, j)]);
        }
        spg_barrier();
    }
}

/* Columns are scaled only on the way out, which leaves one barrier for each. */
SPG_FUNCTION void potrf(STEP_PARAMETERS, spg_index column, SPG_LOCAL spg_value *block,
                        SPG_GLOBAL const spg_real *diagonal, SPG_GLOBAL spg_index *notes)
{
    const front f = front_at(fronts, first_front + spg_group_id());
    const spg_i32 size = load_block(f, column, panels, block);
    for (spg_i32 k = 0; k < size; k++) {
        spg_barrier();
        const spg_real inverse = 1 / spg_re(block[IN_BLOCK(k, k)]);
        FOR_IN_GROUP (at, (k + 1) * BLOCK, size * BLOCK) {
            const spg_i32 i = at % BLOCK;
            const spg_i32 j = at / BLOCK;
            if (i >= j && i < size)
                block[IN_BLOCK(i, j)] = spg_sub(block[IN_BLOCK(i, j)],
                                                spg_mul(spg_scale(inverse, block[IN_BLOCK(i, k)]),
                                                        spg_conj(block[IN_BLOCK(j, k)])));
        }
    }
    spg_barrier();
    FOR_IN_GROUP (at, 0, size * BLOCK) {
        const spg_i32 i = at % BLOCK;
        const spg_i32 j = at / BLOCK;
        const spg_real pivot = spg_re(block[IN_BLOCK(j, j)]);
        if (i == j && !(pivot > PIVOT_NOISE * fabs(diagonal[f.first + column + j])))
            note_defect(notes, SPGI_NOT_POSITIVE, f.first + column + j);
        if (i >= j && i < size)
            panels[in_panel(f, column + i, column + j)] =
                i == j ? spg_from_real(sqrt(pivot))
                       : spg_scale(1 / sqrt(pivot), block[IN_BLOCK(i, j)]);
    }
}

/* Multiplies TILE rows below the block by the inverse of its adjoint. */
SPG_FUNCTION void trsm(STEP_PARAMETERS, spg_index column, SPG_LOCAL spg_value *block)
{
    spg_i32 tile;
    const front f = find_front(fronts, group_starts, first_front, front_count, &tile);
    const spg_i32 size = load_block(f, column, panels, block);
    spg_barrier();
    FOR_IN_GROUP (j, 0, size)
        block[IN_BLOCK(j, j)] = spg_from_real(1 / spg_re(block[IN_BLOCK(j, j)]));
    spg_barrier();
    const spg_i32 first = column + size + tile * TILE;
#if SIDE == 1
    const spg_i32 count = min(TILE, f.size - first);
    for (spg_i32 j = 0; j < size; j++) {
        SPG_GLOBAL spg_value *const target = panels + in_panel(f, first, column + j);
        for (spg_i32 k = 0; k < j; k++) {
            SPG_GLOBAL const spg_value *const source = panels + in_panel(f, first, column + k);
            const spg_value factor = spg_neg(spg_conj(block[IN_BLOCK(j, k)]));
            for (spg_i32 i = 0; i < count; i++)
                target[i] = spg_mul_add(source[i], factor, target[i]);
        }
        for (spg_i32 i = 0; i < count; i++)
            target[i] = spg_scale(spg_re(block[IN_BLOCK(j, j)]), target[i]);
    }
#else
    /* Unrolling keeps the row in registers. Its part beyond `size` is never stored. */
    const spg_i32 row = first + spg_local_id();
    spg_value x[BLOCK];
    SPG_UNROLL
    for (spg_i32 j = 0; j < BLOCK; j++)
        x[j] = j < size && row < f.size ? panels[in_panel(f, row, column + j)] : spg_zero();
    SPG_UNROLL
    for (spg_i32 j = 0; j < BLOCK; j++)
        if (j < size && row < f.size) {
            x[j] = spg_scale(spg_re(block[IN_BLOCK(j, j)]), x[j]);
            panels[in_panel(f, row, column + j)] = x[j];
            SPG_UNROLL
            for (spg_i32 k = j + 1; k < BLOCK; k++)
                x[k] = spg_mul_add(spg_neg(x[j]), spg_conj(block[IN_BLOCK(k, j)]), x[k]);
        }
#endif
}

#define DEPTH SPGI_TILE_DEPTH

/* A tile of the front, less the product of the panel's columns [first, end) with their adjoint. */
typedef struct tile_job {
    spg_i32 row, col, end_col, first, end;
    spg_i64 stride;
    SPG_GLOBAL spg_value *corner;
} tile_job;

#if SIDE == 1

/* Four columns at a time, so that each loaded entry is used four times. */
SPG_FUNCTION void subtract_product(front f, tile_job job, SPG_GLOBAL const spg_value *panels,
                                   SPG_LOCAL spg_value *sums)
{
    const spg_i32 rows = min(TILE, f.size - job.row);
    const spg_i32 cols = job.end > job.first ? min(TILE, job.end_col - job.col) : 0;
    for (spg_i32 j = 0; j < cols; j += 4) {
        for (spg_i32 i = 0; i < 4 * TILE; i++)
            sums[i] = spg_zero();
        for (spg_i32 k = job.first; k < job.end; k++) {
            SPG_GLOBAL const spg_value *const left = panels + in_panel(f, job.row, k);
            spg_value right[4];
            for (spg_i32 c = 0; c < 4; c++)
                right[c] = spg_conj(panels[in_panel(f, job.col + min(j + c, cols - 1), k)]);
            for (spg_i32 i = 0; i < rows; i++) {
                const spg_value entry = left[i];
                SPG_UNROLL
                for (spg_i32 c = 0; c < 4; c++)
                    sums[c * TILE + i] = spg_mul_add(entry, right[c], sums[c * TILE + i]);
            }
        }
        for (spg_i32 c = 0; c < min(4, cols - j); c++) {
            SPG_GLOBAL spg_value *const target = job.corner + (j + c) * job.stride;
            for (spg_i32 i = 0; i < rows; i++)
                target[i] = spg_sub(target[i], sums[c * TILE + i]);
        }
    }
}

#else

#define LOADS (DEPTH * TILE / SPG_GROUP_SIZE)

/* This work-item's share of DEPTH columns from `k` on, in the TILE rows from `row` on. */
SPG_FUNCTION void fetch_slab(front f, spg_i32 row, spg_i32 k, spg_i32 end,
                             SPG_GLOBAL const spg_value *panels, spg_value *share)
{
    SPG_UNROLL
    for (spg_i32 i = 0; i < LOADS; i++) {
        const spg_i32 at = i * SPG_GROUP_SIZE + spg_local_id();
        share[i] = row + at % TILE < f.size && k + at / TILE < end
                       ? panels[in_panel(f, row + at % TILE, k + at / TILE)]
                       : spg_zero();
    }
}

/* Each work-item sums 4 × 4 entries, while the next slabs are on their way to its registers. */
SPG_FUNCTION void subtract_product(front f, tile_job job, SPG_GLOBAL const spg_value *panels,
                                   SPG_LOCAL spg_value *slabs)
{
    const spg_i32 my_row = spg_local_id() % SIDE;
    const spg_i32 my_col = spg_local_id() / SIDE * 4;
    spg_value sums[16];
    spg_value left[LOADS];
    spg_value right[LOADS];
    SPG_UNROLL
    for (spg_i32 i = 0; i < 16; i++)
        sums[i] = spg_zero();
    fetch_slab(f, job.row, job.first, job.end, panels, left);
    fetch_slab(f, job.col, job.first, job.end, panels, right);
    for (spg_i32 first = job.first; first < job.end; first += DEPTH) {
        spg_barrier();
        SPG_UNROLL
        for (spg_i32 i = 0; i < LOADS; i++) {
            slabs[i * SPG_GROUP_SIZE + spg_local_id()] = left[i];
            slabs[DEPTH * TILE + i * SPG_GROUP_SIZE + spg_local_id()] = spg_conj(right[i]);
        }
        spg_barrier();
        fetch_slab(f, job.row, first + DEPTH, job.end, panels, left);
        fetch_slab(f, job.col, first + DEPTH, job.end, panels, right);
        for (spg_i32 k = 0; k < DEPTH; k++) {
            SPG_UNROLL
            for (spg_i32 i = 0; i < 16; i++)
                sums[i] = spg_mul_add(slabs[k * TILE + my_row + i % 4 * SIDE],
                                      slabs[(DEPTH + k) * TILE + my_col + i / 4], sums[i]);
        }
    }
    /* All loads come before the stores, which would otherwise hold them up one by one. */
    const spg_i32 rows = job.end > job.first ? f.size - job.row - my_row : 0;
    const spg_i32 cols = job.end_col - job.col - my_col;
    SPG_GLOBAL spg_value *const mine = job.corner + my_col * job.stride + my_row;
    SPG_UNROLL
    for (spg_i32 i = 0; i < 16; i++)
        if (i % 4 * SIDE < rows && i / 4 < cols)
            sums[i] = spg_sub(mine[i / 4 * job.stride + i % 4 * SIDE], sums[i]);
    SPG_UNROLL
    for (spg_i32 i = 0; i < 16; i++)
        if (i % 4 * SIDE < rows && i / 4 < cols)
            mine[i / 4 * job.stride + i % 4 * SIDE] = sums[i];
}

#endif

/* Updates the panel's later columns from the block at `column`, or for -1 the remainder from the
 * whole panel. A tile above the diagonal gets nothing to do. */
SPG_FUNCTION void update_tile(STEP_PARAMETERS, spg_index column, SPG_LOCAL spg_value *room,
                              SPG_GLOBAL spg_value *updates)
{
    spg_i32 tile;
    const front f = find_front(fronts, group_starts, first_front, front_count, &tile);
    const bool inside = column >= 0;
    const spg_i32 start = inside ? column + BLOCK : f.width;
    const spg_i32 tiles_down = (f.size - start + TILE - 1) / TILE;
    tile_job job;
    job.row = start + tile % tiles_down * TILE;
    job.col = start + tile / tiles_down * TILE;
    job.end_col = inside ? f.width : f.size;
    job.first = inside ? column : 0;
    job.end = job.row >= job.col ? start : job.first;
    job.stride = inside ? f.size : f.size - f.width;
    job.corner =
        inside ? panels + in_panel(f, job.row, job.col) : updates + in_update(f, job.row, job.col);
    subtract_product(f, job, panels, room);
}

#endif
