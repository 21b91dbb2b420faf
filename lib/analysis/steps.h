/* The launches that factor the fronts and solve with them, and the tasks of each. */
#ifndef SPGI_STEPS_H
#define SPGI_STEPS_H

#include "analysis/batches.h"

/* The sizes that the kernels were made for. Each job has a small and a large form. */
typedef struct spgi_front_shape {
    int32_t block;        /* columns that are factored at a time */
    int32_t tile_rows[2]; /* of a product; it has `block` columns */
    int32_t units;        /* of the device */
    bool serial;          /* one work-item solves with each front */
} spgi_front_shape;

/* The most columns of a block, or a front, for which the small forms serve. */
enum { SPGI_NARROW = 32 };

/* One launch. Each task serves 2^shift groups. */
typedef struct spgi_front_step {
    spgi_front_job job;
    bool large;
    int32_t column, span, shift;
    int64_t first_task, task_count;
    double flops_before;
} spgi_front_step;

typedef struct spgi_list {
    void *items;
    int64_t count, room;
} spgi_list;

typedef struct spgi_front_plan {
    spgi_list steps; /* those of the factorisation, then those of the solve */
    int64_t factor_steps;
    double flops;
    spgi_list tasks, strips, pieces;
} spgi_front_plan;

/* The front `unfactored`, or -1, is assembled and no more. */
spg_status spgi_plan_factorisation(const spgi_job *job, const spgi_front_tree *tree,
                                   const spgi_batches *batches, spgi_front_shape shape,
                                   int32_t unfactored, spgi_front_plan *plan);
spg_status spgi_plan_solve(const spgi_job *job, const spgi_front_tree *tree, spgi_front_shape shape,
                           int32_t unfactored, spgi_front_plan *plan);

/* Room for `count` more items, zeroed; NULL, with the message set, if memory ran out. */
void *spgi_list_extend(spgi_arena *arena, spgi_list *list, int64_t count, size_t size);

/* Adds the step, whose tasks are those from its `first_task` on, unless there are none. */
spg_status spgi_add_step(spgi_arena *arena, spgi_front_plan *plan, spgi_front_step step);

#endif
