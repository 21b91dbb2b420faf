#include "analysis/fronts.h"

/* The supernodes by depth, and within a depth by falling width. */
static spg_status sort_nodes(spgi_arena *arena, const spgi_supernodes *supernodes, int64_t n,
                             spgi_buckets *levels, int64_t *level_count)
{
    const int64_t count = supernodes->count;
    int64_t *const depths = spgi_arena_indices(arena, count + 1);
    int64_t *const keys = spgi_arena_indices(arena, count);
    if (!depths || !keys)
        return SPG_ERROR_OUT_OF_MEMORY;
    depths[count] = -1;
    for (int64_t s = count - 1; s >= 0; s--) {
        depths[s] = depths[supernodes->nodes[s].parent] + 1;
        keys[s] = n - supernodes->nodes[s].width;
        *level_count = spgi_max(*level_count, depths[s] + 1);
    }
    spgi_buckets by_width;
    SPGI_TRY(spgi_bucket_sort(arena, keys, count, n, &by_width));
    for (int64_t i = 0; i < count; i++)
        keys[i] = depths[by_width.order[i]];
    SPGI_TRY(spgi_bucket_sort(arena, keys, count, *level_count, levels));
    for (int64_t i = 0; i < count; i++)
        levels->order[i] = by_width.order[levels->order[i]];
    return SPG_OK;
}

static void lay_out_fronts(spgi_front_plan *plan, const spgi_supernodes *supernodes,
                           const spgi_buckets *levels, int64_t *front_of)
{
    for (int64_t depth = 0; depth < plan->level_count; depth++) {
        spgi_front_level *const level = &plan->levels[depth];
        level->first_front = levels->starts[depth];
        level->fronts = levels->starts[depth + 1] - level->first_front;
        for (int64_t f = level->first_front; f < levels->starts[depth + 1]; f++) {
            const int64_t s = levels->order[f];
            const spgi_supernode node = supernodes->nodes[s];
            front_of[s] = f;
            plan->fronts[f] = (spgi_front){
                .rows_at = node.rows_at,
                .panel_at = plan->panel_count,
                .update_at = level->update_count,
                .parent_rows_at = depth > 0 ? supernodes->nodes[node.parent].rows_at : 0,
                .first = (int32_t)node.first,
                .width = (int32_t)node.width,
                .size = (int32_t)node.size,
                .first_child = (int32_t)supernodes->children.starts[s],
                .end_child = (int32_t)supernodes->children.starts[s + 1]};
            plan->nnz += node.nnz;
            plan->panel_count += node.size * node.width;
            level->update_count += (node.size - node.width) * (node.size - node.width);
            level->largest = spgi_max(level->largest, node.size);
        }
        plan->update_counts[depth % 2] =
            spgi_max(plan->update_counts[depth % 2], level->update_count);
    }
}

static int64_t groups_for(const spgi_front_plan *plan, spgi_front_job job, const spgi_front *front,
                          int64_t column)
{
    const int64_t next = spgi_min(column + SPGI_BLOCK, front->width);
    const int64_t remainder = spgi_ceil_div(front->size - front->width, plan->tile);
    switch (job) {
    case SPGI_EXTEND_ADD:
        return front->end_child > front->first_child ? spgi_ceil_div(front->size, SPGI_STRIP) : 0;
    case SPGI_POTRF:
        return 1;
    case SPGI_TRSM:
        return spgi_ceil_div(front->size - next, plan->tile);
    case SPGI_UPDATE_PANEL:
        return spgi_ceil_div(front->size - next, plan->tile) *
               spgi_ceil_div(front->width - next, plan->tile);
    default:
        return remainder * remainder;
    }
}

static void add_step(spgi_front_plan *plan, const spgi_front_level *level, spgi_front_job job,
                     int64_t column)
{
    const spgi_front *const fronts = plan->fronts + level->first_front;
    spgi_front_step step = {job, column, level->first_front,
                            .group_starts_at = plan->group_start_count};
    for (; step.fronts < level->fronts && fronts[step.fronts].width > column; step.fronts++) {
        plan->group_starts[plan->group_start_count++] = step.groups;
        step.groups += groups_for(plan, job, &fronts[step.fronts], column);
    }
    if (step.groups > 0)
        plan->steps[plan->step_count++] = step;
}

static spg_status list_steps(spgi_arena *arena, spgi_front_plan *plan)
{
    const spgi_front *const fronts = plan->fronts;
    int64_t most_starts = 0;
    int64_t most_steps = 1;
    for (int64_t f = 0; f < plan->front_count; f++)
        most_starts += 2 + 3 * spgi_ceil_div(fronts[f].width, SPGI_BLOCK);
    for (int64_t depth = 0; depth < plan->level_count; depth++)
        most_steps +=
            2 + 3 * spgi_ceil_div(fronts[plan->levels[depth].first_front].width, SPGI_BLOCK);
    plan->group_starts = spgi_arena_indices(arena, most_starts);
    plan->steps = spgi_arena_take(arena, most_steps, sizeof *plan->steps);
    if (!plan->group_starts || !plan->steps)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t depth = 0; depth < plan->level_count; depth++) {
        spgi_front_level *const level = &plan->levels[depth];
        level->first_step = plan->step_count;
        add_step(plan, level, SPGI_EXTEND_ADD, 0);
        for (int64_t column = 0; column < fronts[level->first_front].width; column += SPGI_BLOCK)
            for (spgi_front_job job = SPGI_POTRF; job <= SPGI_UPDATE_PANEL; job++)
                add_step(plan, level, job, column);
        add_step(plan, level, SPGI_UPDATE_REMAINDER, 0);
        level->end_step = plan->step_count;
    }
    return SPG_OK;
}

/* Finds where the entries of A, and the rows of each front's children, lie in the front. */
static spg_status map_rows(spgi_front_plan *plan, const spgi_graph *graph, const int64_t *order,
                           const spgi_supernodes *supernodes)
{
    spgi_arena *const arena = graph->arena;
    const spgi_front *const fronts = plan->fronts;
    int64_t *const place_of = spgi_arena_indices(arena, graph->rows);
    int64_t *const rows = spgi_arena_indices(arena, plan->row_count);
    int64_t *const sources = spgi_arena_indices(arena, spgi_graph_nnz(graph));
    int64_t *const places = spgi_arena_indices(arena, spgi_graph_nnz(graph));
    if (!place_of || !rows || !sources || !places)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t count = 0;
    for (const spgi_front *front = fronts; front < fronts + supernodes->count; front++) {
        for (int64_t i = 0; i < front->size; i++)
            place_of[supernodes->rows[front->rows_at + i]] = i;
        for (int64_t c = front->first_child; c < front->end_child; c++) {
            const spgi_supernode child = supernodes->nodes[supernodes->children.order[c]];
            for (int64_t at = child.rows_at + child.width; at < child.rows_at + child.size; at++)
                rows[at] = place_of[supernodes->rows[at]];
        }
        for (int64_t j = 0, col = front->first; j < front->width; j++, col++) {
            rows[front->rows_at + j] = order[col];
            /* The graph's row is the conjugate of the column. */
            for (int64_t k = graph->starts[col]; k < graph->starts[col + 1]; k++)
                if (graph->cols[k] >= col && graph->sources[k] != 0) {
                    sources[count] = -graph->sources[k];
                    places[count++] = front->panel_at + j * front->size + place_of[graph->cols[k]];
                }
        }
    }
    plan->rows = rows;
    plan->entry_count = count;
    plan->sources = sources;
    plan->places = places;
    return SPG_OK;
}

spg_status spgi_plan_fronts(const spgi_graph *graph, const int64_t *order,
                            const spgi_supernodes *supernodes, int64_t tile, spgi_front_plan *plan)
{
    spgi_arena *const arena = graph->arena;
    const int64_t count = supernodes->count;
    *plan = (spgi_front_plan){tile, .level_count = 1, .front_count = count,
                              .row_count = supernodes->row_count};
    spgi_buckets levels;
    SPGI_TRY(sort_nodes(arena, supernodes, graph->rows, &levels, &plan->level_count));
    int64_t *const front_of = spgi_arena_indices(arena, count);
    plan->levels = spgi_arena_take(arena, plan->level_count, sizeof *plan->levels);
    plan->fronts = spgi_arena_take(arena, count, sizeof *plan->fronts);
    plan->children = spgi_arena_indices(arena, count);
    if (!front_of || !plan->levels || !plan->fronts || !plan->children)
        return SPG_ERROR_OUT_OF_MEMORY;
    lay_out_fronts(plan, supernodes, &levels, front_of);
    for (int64_t c = 0; c < count; c++)
        plan->children[c] = front_of[supernodes->children.order[c]];
    SPGI_TRY(list_steps(arena, plan));
    return map_rows(plan, graph, order, supernodes);
}
