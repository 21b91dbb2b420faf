/* The launches of a solve: up the tree with one side of the panels, and down with the other. */
#include "factor/multifrontal/multifrontal.h"

#include "primitives/primitives.h"

/* Right-hand sides that share each load of the factor, where there are more than a few. */
enum { FEW_COLUMNS = 2, COLUMNS_TOGETHER = 4 };

typedef struct solve_job {
    const spgi_multifrontal *state;
    const spgi_numeric *numeric;
    spgi_solve_form form;
    const spg_dense *B;
    spg_dense *X;
    bool waits;
    int64_t together, chunks;
    spg_buffer work, tickets;
} solve_job;

static spg_status launch(const solve_job *job, const spgi_front_step *level, int32_t step)
{
    const spgi_multifrontal *const state = job->state;
    spg_context *const context = state->object.context;
    spg_buffer *const *const arrays = state->arrays;
    const bool backward = level->job == SPGI_BACKWARD;
    const bool second = backward != job->form.transposed;
    const int64_t block = level->large || state->shape.serial ? state->shape.block : SPGI_NARROW;
    const int32_t group_size =
        (int32_t)spgi_min(spgi_cooperative_size(context), block * block / 16);
    const spgi_kernel kernel = {
        "factor/multifrontal/solve.cl",
        "solve_fronts",
        state->value_type,
        SPG_I32,
        group_size,
        .constants = {
            {"BLOCK", block},
            {"RHS", job->together},
            {"BACKWARD", backward},
            {"WHOLE", !level->large},
            {"WAITS", job->waits},
            {"SUBSTITUTES", job->numeric->substitutes},
            {"SPG_RESIDENT_GROUPS", spgi_resident_groups(state->value_type, group_size, 512)},
            {"NARROWED", state->panel_type != state->value_type}}};
    const spg_buffer tasks =
        spgi_buffer_part(arrays[SPGI_TASKS], 2 * level->first_task, 2 * level->task_count);
    const spg_buffer panels = spgi_buffer_part(job->numeric->panels, second * state->side_stride,
                                               state->panel_count - state->side_stride);
    const spg_buffer order = spgi_side_of(state, arrays[SPGI_ORDERS], second);
    const spg_buffer exponents = spgi_side_of(state, job->numeric->exponents, second);
    spg_buffer work = job->work;
    spg_buffer ticket = spgi_buffer_part(&job->tickets, 2 * backward + level->large, 1);
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, level->task_count * job->chunks, spg_in_buffer(arrays[SPGI_FRONTS]),
        spg_in_buffer(&tasks), spg_arg_i32(step), spg_arg_i32(state->interior),
        spg_arg_i32(job->form.conjugated), spg_arg_i32(state->hermitian), spg_in_buffer(&panels),
        spgi_in_optional(job->numeric->signs, state->panel_type), spg_in_buffer(&order),
        spgi_in_optional(job->form.scaled ? NULL : &exponents, SPG_I32),
        spg_in_buffer(arrays[SPGI_BORDER_ROWS]), spg_in_buffer(arrays[SPGI_FIRST_TERMS]),
        spg_in_buffer(arrays[SPGI_NEXT_TERMS]), spg_in_dense(job->B), spg_inout_dense(job->X),
        spg_inout_buffer(&work), spg_arg_i64(arrays[SPGI_FIRST_TERMS]->count),
        spg_inout_buffer(&ticket), spg_arg_local(SPG_I32, 1),
        spg_arg_local(state->value_type,
                      (2 * block + spgi_max(block, group_size)) * job->together));
}

static spg_status run_levels(const solve_job *job)
{
    const spgi_front_step *const end = job->state->steps + job->state->step_count;
    for (const spgi_front_step *next = job->state->steps + job->state->factor_steps; next < end;) {
        spgi_front_step level = *next++;
        for (; job->waits && next < end && next->job == level.job && next->large == level.large;
             next++)
            level.task_count += next->task_count;
        const int32_t steps =
            job->waits || !level.large ? 1 : level.span + (level.job == SPGI_FORWARD);
        for (int32_t step = 0; step < steps; step++)
            SPGI_TRY(launch(job, &level, step));
    }
    return SPG_OK;
}

spg_status spgi_solve_fronts(const spgi_multifrontal *state, const spgi_numeric *numeric,
                             spgi_solve_form form, const spg_dense *B, spg_dense *X)
{
    enum { TICKETS = 4 };
    spg_context *const context = state->object.context;
    /* The transpose of a Hermitian matrix is its conjugate. */
    form.conjugated ^= state->hermitian && form.transposed;
    solve_job job = {state,
                     numeric,
                     form,
                     B,
                     X,
                     spgi_groups_may_wait(context),
                     .together = B->cols > FEW_COLUMNS ? COLUMNS_TOGETHER : 1};
    job.chunks = spgi_ceil_div(B->cols, job.together);
    const int64_t count =
        (state->arrays[SPGI_FIRST_TERMS]->count + state->n) * job.chunks * job.together;
    spg_buffer *memory;
    SPGI_TRY(spgi_buffer_new(context, state->value_type, count + TICKETS, &memory));
    SPGI_TRY(job.waits ? spgi_buffer_fill(memory, 0xFF) : SPG_OK);
    job.work = spgi_buffer_part(memory, 0, count);
    job.tickets = spgi_buffer_part(memory, count, TICKETS);
    job.tickets.type = SPG_I32;
    if (state->interior < state->n)
        SPGI_TRY(spgi_update(SPGI_FILL, spg_scalar_real(0), NULL, X));
    return run_levels(&job);
}

spg_status spgi_multifrontal_solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    const spgi_multifrontal *const state = factor->state;
    const spgi_solve_form form = {(op != SPG_OP_NONE) != state->by_columns, op == SPG_OP_ADJOINT,
                                  false};
    return spgi_solve_fronts(state, state->numeric, form, B, X);
}
