#include "solve/fronts.h"

#include <stdlib.h>

enum { FRONT_WORDS = sizeof(spgi_front) / sizeof(int64_t), SERIAL_TILE = 64 };

static void dispose_plan(void *self)
{
    const spgi_front_plan *const plan = self;
    free(plan->levels);
    free(plan->steps);
    spgi_drop(plan->fronts);
    spgi_drop(plan->children);
    spgi_drop(plan->group_starts);
    spgi_drop(plan->rows);
    spgi_drop(plan->sources);
    spgi_drop(plan->places);
}

/* The supernodes by depth, and within a depth by falling width. */
static spg_status sort_nodes(const spgi_supernodes *supernodes, int64_t n, spgi_buckets *levels,
                             int64_t *level_count)
{
    const int64_t count = supernodes->count;
    SPGI_SCRATCH(int64_t, depths, count + 1);
    SPGI_SCRATCH(int64_t, keys, count);
    depths[count] = -1;
    for (int64_t s = count - 1; s >= 0; s--) {
        depths[s] = depths[supernodes->nodes[s].parent] + 1;
        keys[s] = n - supernodes->nodes[s].width;
        *level_count = spgi_max(*level_count, depths[s] + 1);
    }
    spgi_buckets by_width;
    SPGI_TRY(spgi_bucket_sort(keys, count, n, &by_width));
    for (int64_t i = 0; i < count; i++)
        keys[i] = depths[by_width.order[i]];
    SPGI_TRY(spgi_bucket_sort(keys, count, *level_count, levels));
    for (int64_t i = 0; i < count; i++)
        levels->order[i] = by_width.order[levels->order[i]];
    return SPG_OK;
}

static void lay_out_fronts(spgi_front_plan *plan, const spgi_supernodes *supernodes,
                           const spgi_buckets *levels, spgi_front *fronts, int64_t *front_of)
{
    for (int64_t depth = 0; depth < plan->level_count; depth++) {
        spgi_front_level *const level = &plan->levels[depth];
        level->first_front = levels->starts[depth];
        level->fronts = levels->starts[depth + 1] - level->first_front;
        for (int64_t f = level->first_front; f < levels->starts[depth + 1]; f++) {
            const int64_t s = levels->order[f];
            const spgi_supernode node = supernodes->nodes[s];
            front_of[s] = f;
            fronts[f] = (spgi_front){node.first,
                                     node.width,
                                     node.size,
                                     node.rows_at,
                                     plan->panel_count,
                                     level->update_count,
                                     depth > 0 ? supernodes->nodes[node.parent].rows_at : 0,
                                     supernodes->children.starts[s],
                                     supernodes->children.starts[s + 1]};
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
    case SPGI_ASSEMBLE:
        return front->end_child > front->first_child ? spgi_ceil_div(front->size, SPGI_STRIP) : 0;
    case SPGI_FACTOR_BLOCK:
        return 1;
    case SPGI_DIVIDE_BLOCK:
        return spgi_ceil_div(front->size - next, plan->tile);
    case SPGI_UPDATE_PANEL:
        return spgi_ceil_div(front->size - next, plan->tile) *
               spgi_ceil_div(front->width - next, plan->tile);
    default:
        return remainder * remainder;
    }
}

typedef struct step_list {
    spgi_front_plan *plan;
    const spgi_front *fronts;
    int64_t count;
    int64_t *group_starts;
    int64_t start_count;
} step_list;

static void add_step(step_list *list, const spgi_front_level *level, spgi_front_job job,
                     int64_t column)
{
    const spgi_front *const fronts = list->fronts + level->first_front;
    spgi_front_step step = {job, column, level->first_front, .group_starts_at = list->start_count};
    for (; step.fronts < level->fronts && fronts[step.fronts].width > column; step.fronts++) {
        list->group_starts[list->start_count++] = step.groups;
        step.groups += groups_for(list->plan, job, &fronts[step.fronts], column);
    }
    if (step.groups > 0)
        list->plan->steps[list->count++] = step;
}

static spg_status list_steps(spgi_front_plan *plan, const spgi_front *fronts, int64_t front_count)
{
    int64_t most_starts = 0;
    int64_t most_steps = 1;
    for (int64_t f = 0; f < front_count; f++)
        most_starts += 2 + 3 * spgi_ceil_div(fronts[f].width, SPGI_BLOCK);
    for (int64_t depth = 0; depth < plan->level_count; depth++)
        most_steps +=
            2 + 3 * spgi_ceil_div(fronts[plan->levels[depth].first_front].width, SPGI_BLOCK);
    SPGI_SCRATCH(int64_t, group_starts, most_starts);
    plan->steps = calloc((size_t)most_steps, sizeof *plan->steps);
    if (!plan->steps)
        return SPGI_NO_HOST_MEMORY();
    step_list list = {plan, fronts, .group_starts = group_starts};
    for (int64_t depth = 0; depth < plan->level_count; depth++) {
        spgi_front_level *const level = &plan->levels[depth];
        level->first_step = list.count;
        add_step(&list, level, SPGI_ASSEMBLE, 0);
        for (int64_t column = 0; column < fronts[level->first_front].width; column += SPGI_BLOCK)
            for (spgi_front_job job = SPGI_FACTOR_BLOCK; job <= SPGI_UPDATE_PANEL; job++)
                add_step(&list, level, job, column);
        add_step(&list, level, SPGI_UPDATE_REMAINDER, 0);
        level->end_step = list.count;
    }
    return spgi_keep_indices(plan->object.context, SPG_I64, list.start_count, group_starts,
                             &plan->group_starts);
}

/* Finds where the entries of A, and the rows of each front's children, lie in the front. */
static spg_status map_rows(spgi_front_plan *plan, const spgi_graph *graph, const int64_t *order,
                           const spgi_supernodes *supernodes, const spgi_front *fronts)
{
    spg_context *const context = plan->object.context;
    SPGI_SCRATCH(int64_t, place_of, graph->rows);
    SPGI_SCRATCH(int64_t, rows, plan->row_count);
    SPGI_SCRATCH(int64_t, sources, spgi_graph_nnz(graph));
    SPGI_SCRATCH(int64_t, places, spgi_graph_nnz(graph));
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
    SPGI_TRY(spgi_keep_indices(context, SPG_I32, plan->row_count, rows, &plan->rows));
    SPGI_TRY(spgi_keep_indices(context, SPG_I64, count, sources, &plan->sources));
    return spgi_keep_indices(context, SPG_I64, count, places, &plan->places);
}

spg_status spgi_front_plan_keep_new(spg_context *context, const spgi_graph *graph,
                                    const int64_t *order, const spgi_supernodes *supernodes,
                                    spgi_front_plan **kept)
{
    const int64_t count = supernodes->count;
    SPGI_NEW(spgi_front_plan, plan, context, dispose_plan);
    SPGI_SCRATCH(spgi_front, fronts, count);
    SPGI_SCRATCH(int64_t, front_of, count);
    SPGI_SCRATCH(int64_t, children, count);
    plan->side = 1;
    while (4 * plan->side * plan->side <= spgi_cooperative_size(context))
        plan->side *= 2;
    plan->tile = plan->side == 1 ? SERIAL_TILE : 4 * plan->side;
    plan->row_count = supernodes->row_count;
    plan->level_count = 1;

    spgi_buckets levels;
    SPGI_TRY(sort_nodes(supernodes, graph->rows, &levels, &plan->level_count));
    plan->levels = calloc((size_t)plan->level_count, sizeof *plan->levels);
    if (!plan->levels)
        return SPGI_NO_HOST_MEMORY();
    lay_out_fronts(plan, supernodes, &levels, fronts, front_of);
    for (int64_t c = 0; c < count; c++)
        children[c] = front_of[supernodes->children.order[c]];
    SPGI_TRY(spgi_keep_indices(context, SPG_I64, count * FRONT_WORDS, (const int64_t *)fronts,
                               &plan->fronts));
    SPGI_TRY(spgi_keep_indices(context, SPG_I32, count, children, &plan->children));
    SPGI_TRY(list_steps(plan, fronts, count));
    SPGI_TRY(map_rows(plan, graph, order, supernodes, fronts));
    *kept = spgi_keep(plan);
    return SPG_OK;
}
