/* A batch is factored a block of columns at a time, all its fronts together. After block k, counted
 * from 1, the last s blocks update the next s, where s is the largest power of two that divides k.
 * That is the recursive factorisation of Gustavson (1997): one product a step, as deep as can be.
 */
#include "analysis/steps.h"

/* A front of up to this size is extended by small groups, in wide strips. */
enum { SMALL_FRONT = 160, WIDE_STRIP = 32, NARROW_STRIP = 8 };

/* A task serves few enough groups that at most about one in this many is idle. */
enum { TASKS_PER_FRONT = 16 };

typedef struct planner {
    spgi_arena *arena;
    const spgi_front_tree *tree;
    spgi_front_shape shape;
    spgi_front_plan *plan;
    int32_t *active, active_count; /* the fronts that the next step is for */
} planner;

void *spgi_list_extend(spgi_arena *arena, spgi_list *list, int64_t count, size_t size)
{
    if (list->count + count > list->room || !list->items) {
        const int64_t room = 2 * (list->count + count);
        void *const items = spgi_arena_take(arena, room, size);
        if (!items)
            return NULL;
        if (list->items)
            memcpy(items, list->items, (size_t)list->count * size);
        spgi_arena_give(arena, list->items);
        list->items = items;
        list->room = room;
    }
    list->count += count;
    return (uint8_t *)list->items + (size_t)(list->count - count) * size;
}

spg_status spgi_add_step(spgi_arena *arena, spgi_front_plan *plan, spgi_front_step step)
{
    step.task_count = plan->tasks.count - step.first_task;
    step.flops_before = plan->flops;
    if (step.task_count == 0)
        return SPG_OK;
    spgi_front_step *const added = spgi_list_extend(arena, &plan->steps, 1, sizeof *added);
    if (!added)
        return SPG_ERROR_OUT_OF_MEMORY;
    *added = step;
    return SPG_OK;
}

/* Calls on each piece twice: to count a strip's pieces, and then to list them. */
static void visit_pieces(const spgi_front_tree *tree, int32_t f, int32_t shift, spgi_strip *strips,
                         spgi_front_task *pieces)
{
    for (int32_t c = tree->child_starts[f + 1] - 1; c >= tree->child_starts[f]; c--) {
        const spgi_front *const child = &tree->fronts[c];
        const int32_t *const places = tree->border_places + child->border_at;
        for (int32_t j = 0, previous = -1; j < child->size - child->width;
             previous = places[j++] >> shift) {
            if (places[j] >> shift == previous)
                continue;
            if (pieces)
                pieces[--strips[places[j] >> shift].first_piece] = (spgi_front_task){c, j};
            else
                strips[places[j] >> shift].first_piece++;
        }
    }
}

static spg_status add_strips(const planner *p, int32_t f, int32_t width)
{
    spgi_front_plan *const plan = p->plan;
    const int32_t size = p->tree->fronts[f].size;
    const int32_t count = (int32_t)spgi_ceil_div(size, width);
    spgi_strip *const strips = spgi_list_extend(p->arena, &plan->strips, count, sizeof *strips);
    spgi_front_task *const tasks = spgi_list_extend(p->arena, &plan->tasks, count, sizeof *tasks);
    if (!strips || !tasks)
        return SPG_ERROR_OUT_OF_MEMORY;
    visit_pieces(p->tree, f, spgi_bits_below(width), strips, NULL);
    int64_t end = plan->pieces.count;
    for (int32_t s = 0; s < count; s++) {
        end += strips[s].first_piece;
        strips[s] =
            (spgi_strip){s * width, (int32_t)spgi_min(size, (s + 1LL) * width), (int32_t)end};
        tasks[s] = (spgi_front_task){f, (int32_t)(plan->strips.count - count + s)};
    }
    if (!spgi_list_extend(p->arena, &plan->pieces, end - plan->pieces.count,
                          sizeof(spgi_front_task)))
        return SPG_ERROR_OUT_OF_MEMORY;
    visit_pieces(p->tree, f, spgi_bits_below(width), strips, plan->pieces.items);
    return SPG_OK;
}

static spg_status plan_extend_add(const planner *p, spgi_batch batch, bool large)
{
    const spgi_front_step step = {SPGI_EXTEND_ADD, large, .first_task = p->plan->tasks.count};
    for (int32_t f = batch.begin; f < batch.end; f++)
        if (p->tree->fronts[f].child_count > 0 && (p->tree->fronts[f].size > SMALL_FRONT) == large)
            SPGI_TRY(add_strips(p, f, large ? NARROW_STRIP : WIDE_STRIP));
    return spgi_add_step(p->arena, p->plan, step);
}

/* The kernels number a front's tiles in the same way: down the whole rectangle, then across. */
static int64_t parts_of(const planner *p, const spgi_front *front, const spgi_front_step *step)
{
    const int64_t block = p->shape.block;
    const int64_t rows = p->shape.tile_rows[step->large];
    const int64_t left = front->width - step->column;
    const int64_t border = front->size - front->width;
    switch (step->job) {
    case SPGI_TRSM:
        return spgi_ceil_div(left - spgi_min(left, block) + border, rows);
    case SPGI_UPDATE_PANEL:
        return spgi_ceil_div(left + border, rows) *
               spgi_ceil_div(spgi_min(left, step->span), block);
    default:
        return spgi_ceil_div(border, rows) * spgi_ceil_div(border, block);
    }
}

static int64_t count_parts(const planner *p, const spgi_front_step *step)
{
    int64_t parts = 0;
    for (int32_t i = 0; i < p->active_count; i++)
        parts += parts_of(p, &p->tree->fronts[p->active[i]], step);
    return parts;
}

/* Large tiles need fewer loads, but pay only where they are full and still fill the device. */
static spg_status plan_product(const planner *p, spgi_front_job job, int32_t column, int32_t span)
{
    spgi_front_step step = {job, true, column, span, .first_task = p->plan->tasks.count};
    int64_t parts = count_parts(p, &step);
    step.large =
        job != SPGI_TRSM && parts >= 8LL * p->shape.units && parts >= 32LL * p->active_count;
    parts = step.large ? parts : count_parts(p, &step);
    while (parts >> step.shift > 2LL * TASKS_PER_FRONT * p->active_count)
        step.shift++;
    for (int32_t i = 0; i < p->active_count && parts > 0; i++) {
        const int64_t count = spgi_ceil_div(parts_of(p, &p->tree->fronts[p->active[i]], &step),
                                            INT64_C(1) << step.shift);
        spgi_front_task *const tasks =
            spgi_list_extend(p->arena, &p->plan->tasks, count, sizeof *tasks);
        if (!tasks)
            return SPG_ERROR_OUT_OF_MEMORY;
        for (int32_t t = 0; t < count; t++)
            tasks[t] = (spgi_front_task){p->active[i], t << step.shift};
    }
    return spgi_add_step(p->arena, p->plan, step);
}

/* Narrow blocks get a launch of their own only if they are many. */
static spg_status plan_pivots(const planner *p, int32_t column)
{
    int64_t narrow = 0;
    for (int32_t i = 0; i < p->active_count; i++)
        narrow += p->tree->fronts[p->active[i]].width - column <= SPGI_NARROW;
    const bool apart = narrow == p->active_count || narrow > 4LL * p->shape.units;
    for (int32_t large = 0; large < 2; large++) {
        const spgi_front_step step = {SPGI_PIVOT, large, column,
                                      .first_task = p->plan->tasks.count};
        for (int32_t i = 0; i < p->active_count; i++) {
            if ((apart && p->tree->fronts[p->active[i]].width - column <= SPGI_NARROW) == large)
                continue;
            spgi_front_task *const task =
                spgi_list_extend(p->arena, &p->plan->tasks, 1, sizeof *task);
            if (!task)
                return SPG_ERROR_OUT_OF_MEMORY;
            task->front = p->active[i];
        }
        SPGI_TRY(spgi_add_step(p->arena, p->plan, step));
    }
    return SPG_OK;
}

static void activate(planner *p, spgi_batch batch, int32_t unfactored)
{
    p->active_count = 0;
    for (int32_t f = batch.begin; f < batch.end; f++)
        if (f != unfactored)
            p->active[p->active_count++] = f;
}

/* Drops the fronts that end before `next`, and counts the work of the block before that. */
static void pass_block(planner *p, int32_t next)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < p->active_count; i++) {
        const spgi_front *const front = &p->tree->fronts[p->active[i]];
        const double before = front->size - (next - p->shape.block);
        const double after = (double)(front->size - spgi_min(next, front->width));
        p->plan->flops += (before * before * before - after * after * after) / 3;
        if (front->width > next)
            p->active[kept++] = p->active[i];
    }
    p->active_count = kept;
}

static spg_status plan_batch(planner *p, spgi_batch batch, int32_t unfactored)
{
    const int32_t block = p->shape.block;
    SPGI_TRY(plan_extend_add(p, batch, false));
    SPGI_TRY(plan_extend_add(p, batch, true));
    activate(p, batch, unfactored);
    for (int32_t k = 1; p->active_count > 0; k++) {
        SPGI_TRY(plan_pivots(p, (k - 1) * block));
        SPGI_TRY(plan_product(p, SPGI_TRSM, (k - 1) * block, block));
        pass_block(p, k * block);
        SPGI_TRY(plan_product(p, SPGI_UPDATE_PANEL, k * block, (k & -k) * block));
    }
    activate(p, batch, unfactored);
    return plan_product(p, SPGI_UPDATE_REST, 0, 0);
}

spg_status spgi_plan_factorisation(const spgi_job *job, const spgi_front_tree *tree,
                                   const spgi_batches *batches, spgi_front_shape shape,
                                   int32_t unfactored, spgi_front_plan *plan)
{
    *plan = (spgi_front_plan){0};
    planner p = {job->arena, tree, shape, plan, .active = spgi_job_ints(job, tree->count)};
    if (!p.active)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < batches->count; i++)
        SPGI_TRY(plan_batch(&p, batches->batches[i], unfactored));
    plan->factor_steps = plan->steps.count;
    spgi_strip *const end = spgi_list_extend(job->arena, &plan->strips, 1, sizeof *end);
    if (!end)
        return SPG_ERROR_OUT_OF_MEMORY;
    end->first_piece = (int32_t)plan->pieces.count;
    return SPG_OK;
}
