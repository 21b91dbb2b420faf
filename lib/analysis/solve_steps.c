/* The tasks of a solve, each after all that it needs. Subtrees of small fronts go a front to a
 * task. Above them a task is a tile of a front's rows on the way up, and a block of its columns on
 * the way down. */
#include "analysis/steps.h"

enum { SMALL_SIZE = 192 };

typedef struct planner {
    spgi_arena *arena;
    const spgi_front_tree *tree;
    int32_t block, unfactored;
    const bool *large;
    spgi_front_plan *plan;
} planner;

static spg_status plan_level(const planner *p, int32_t level, spgi_front_job job, bool large)
{
    spgi_front_step step = {job, large, .first_task = p->plan->tasks.count};
    for (int32_t f = p->tree->level_starts[level]; f < p->tree->level_starts[level + 1]; f++) {
        const spgi_front *const front = &p->tree->fronts[f];
        if (p->large[f] != large || f == p->unfactored)
            continue;
        const int32_t blocks = (int32_t)spgi_ceil_div(front->width, p->block);
        const int64_t below =
            job == SPGI_FORWARD ? spgi_ceil_div(front->size - front->width, p->block) : 0;
        const int64_t count = large ? blocks + below : 1;
        spgi_front_task *const tasks =
            spgi_list_extend(p->arena, &p->plan->tasks, count, sizeof *tasks);
        if (!tasks)
            return SPG_ERROR_OUT_OF_MEMORY;
        for (int32_t t = 0; t < count; t++)
            tasks[t] = (spgi_front_task){f, job == SPGI_FORWARD ? t : blocks - 1 - t};
        step.span = (int32_t)spgi_max(step.span, blocks);
    }
    return spgi_add_step(p->arena, p->plan, step);
}

spg_status spgi_plan_solve(const spgi_job *job, const spgi_front_tree *tree, spgi_front_shape shape,
                           int32_t unfactored, spgi_front_plan *plan)
{
    bool *const large = spgi_arena_take(job->arena, tree->count, sizeof *large);
    if (!large)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t f = tree->count - 1; f >= 0 && !shape.serial; f--) {
        const spgi_front *const front = &tree->fronts[f];
        large[f] |= front->width > SPGI_NARROW || front->size > SMALL_SIZE;
        if (front->parent >= 0)
            large[front->parent] |= large[f];
    }
    const planner p = {job->arena, tree, shape.block, unfactored, large, plan};
    for (int32_t part = 0; part < 2; part++)
        for (int32_t level = tree->levels - 1; level >= 0; level--)
            SPGI_TRY(plan_level(&p, level, SPGI_FORWARD, part));
    for (int32_t part = 1; part >= 0; part--)
        for (int32_t level = 0; level < tree->levels; level++)
            SPGI_TRY(plan_level(&p, level, SPGI_BACKWARD, part));
    return SPG_OK;
}
