#include "solve/krylov.h"

#include <math.h>

#define SOURCE "solve/krylov.cl"

/* As in the kernels' krylov.h. */
enum { VERDICT, HALTED, ITERATIONS, RESIDUAL_SQUARED, NORM_OF_A, WATCHED_SCALARS };
enum { RUNNING, CONVERGED, NOT_POSITIVE, NOT_FINITE, STALLED };
enum { COUNTER_PERIOD = 65536 };

enum { FIRST_BATCH = 4, LARGEST_BATCH = 64, VECTOR_ALIGNMENT = 64, CPU_SHARE = 16384 };

static void dispose_krylov(void *self)
{
    const spgi_krylov *const krylov = self;
    spgi_drop(krylov->scalars);
    spgi_drop(krylov->partials);
    spgi_drop(krylov->memory);
    for (int64_t i = 0; i < krylov->vector_count; i++)
        spgi_drop(krylov->vectors[i]);
}

static spg_status make_vectors(spgi_krylov *krylov, const spg_operator *A, spgi_krylov_needs needs)
{
    const int64_t wide_stride = spgi_round_up(A->cols, VECTOR_ALIGNMENT);
    krylov->stride = spgi_round_up(A->rows, VECTOR_ALIGNMENT);
    if (spgi_max(wide_stride, krylov->stride) > INT64_MAX / needs.vectors)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "the work vectors are too large for any device");
    const int64_t count =
        needs.wide_vectors * wide_stride + (needs.vectors - needs.wide_vectors) * krylov->stride;
    SPGI_TRY(spgi_keep_buffer(A->object.context, A->value_type, count, &krylov->memory));
    for (int64_t i = 0, at = 0; i < needs.vectors; i++) {
        const bool wide = i < needs.wide_vectors;
        const spg_buffer part = spgi_buffer_part(krylov->memory, at, wide ? A->cols : A->rows);
        const spg_vector view = spgi_vector_over(&part);
        spg_vector *vector;
        SPGI_TRY(spgi_dense_share(&view, &vector));
        krylov->vectors[krylov->vector_count++] = spgi_keep(vector);
        at += wide ? wide_stride : krylov->stride;
    }
    return SPG_OK;
}

spg_status spgi_krylov_prepare(spg_solver *solver)
{
    static const spgi_krylov_method *const methods[] = {[SPG_METHOD_CG] = &spgi_cg,
                                                        [SPG_METHOD_BICGSTAB] = &spgi_bicgstab,
                                                        [SPG_METHOD_GMRES] = &spgi_gmres,
                                                        [SPG_METHOD_MINRES] = &spgi_minres,
                                                        [SPG_METHOD_LSQR] = &spgi_lsqr};
    spg_context *const context = solver->object.context;
    const spg_operator *const A = solver->A;
    if (solver->options.method == SPG_METHOD_CG)
        SPGI_TRY(spgi_cg_choose_row_lanes(solver));
    const spgi_krylov_needs needs = methods[solver->options.method]->needs(solver);
    spgi_krylov *const krylov = spgi_object_new(
        context, sizeof *krylov + (size_t)needs.vectors * sizeof(void *), dispose_krylov);
    if (!krylov)
        return SPG_ERROR_OUT_OF_MEMORY;
    solver->krylov = spgi_keep(krylov);
    krylov->method = methods[solver->options.method];
    krylov->groups =
        spgi_filling_groups(context, spgi_max(A->rows * spgi_max(1, solver->row_lanes), A->cols),
                            spgi_wants_cpu_shape(context) ? CPU_SHARE : context->group_size);
    if (solver->row_lanes)
        krylov->groups = spgi_min(krylov->groups, (int64_t)SPGI_FUSED_GROUPS_PER_UNIT *
                                                      context->info.compute_units);
    SPGI_TRY(spgi_keep_buffer(context, A->value_type, needs.scalars, &krylov->scalars));
    SPGI_TRY(
        spgi_keep_buffer(context, A->value_type, needs.sums * krylov->groups, &krylov->partials));
    return make_vectors(krylov, A, needs);
}

spgi_kernel spgi_krylov_kernel(const spg_solver *solver, const char *file, const char *function)
{
    return (spgi_kernel){file, function, solver->A->value_type,
                         .group_size = spgi_cooperative_size(solver->object.context)};
}

spg_status spgi_inner_products(const spg_solver *solver, const spg_vector *w, const spg_vector *y,
                               spg_buffer *partials)
{
    const spgi_kernel kernel = spgi_krylov_kernel(solver, SOURCE, "inner_products");
    return SPGI_LAUNCH_GROUPS(solver->object.context, &kernel, solver->krylov->groups,
                              spg_arg_team(), spg_in_vector(w), spg_in_vector(y),
                              spg_inout_buffer(partials));
}

static spg_arg optional_vector(const spg_vector *vector, spg_type type)
{
    return spgi_in_optional(vector ? &vector->data : NULL, type);
}

spg_status spgi_combine(const spg_solver *solver, int32_t which, spg_vector *y, const spg_vector *u,
                        const spg_vector *v, const spg_vector *w)
{
    const spgi_krylov *const krylov = solver->krylov;
    const spgi_kernel kernel = spgi_krylov_kernel(solver, SOURCE, "combine");
    const spg_type type = y->data.type;
    return SPGI_LAUNCH_GROUPS(solver->object.context, &kernel, krylov->groups, spg_arg_team(),
                              spg_in_buffer(krylov->scalars), spg_arg_i32(which),
                              spg_inout_vector(y), optional_vector(u, type),
                              optional_vector(v, type), optional_vector(w, type),
                              spg_inout_buffer(krylov->partials));
}

spg_status spgi_precondition(const spg_solver *solver, const spg_vector *x, spg_vector *room,
                             const spg_vector **result)
{
    const spg_operator *const M = solver->preconditioner;
    *result = M ? room : x;
    return M ? M->apply(M, SPG_OP_NONE, x, room) : SPG_OK;
}

/* What the host knows of a run. */
typedef struct watch {
    int64_t queued;
    int64_t counter;
    int32_t verdict;
    double residual;
    double milestone; /* the residual when it last fell tenfold, and the iteration then */
    int64_t milestone_at;
} watch;

static spg_status run_batch(spgi_run *run, int64_t iterations, watch *seen)
{
    const spgi_krylov *const krylov = run->solver->krylov;
    for (int64_t i = 0; i < iterations; i++)
        SPGI_TRY(SPGI_SCOPED(krylov->object.context, krylov->method->iterate(run, seen->queued++)));
    const spg_buffer state = spgi_buffer_part(krylov->scalars, krylov->state_at, WATCHED_SCALARS);
    spgi_complex fetched[WATCHED_SCALARS];
    SPGI_TRY(spgi_buffer_read(&state, fetched));
    const int64_t counter = (int64_t)spgi_get_value(fetched, state.type, ITERATIONS).real;
    run->iterations += (counter - seen->counter + COUNTER_PERIOD) % COUNTER_PERIOD;
    seen->counter = counter;
    seen->verdict = (int32_t)spgi_get_value(fetched, state.type, VERDICT).real;
    seen->residual = sqrt(spgi_get_value(fetched, state.type, RESIDUAL_SQUARED).real);
    run->norm_of_a = fmax(run->norm_of_a, spgi_get_value(fetched, state.type, NORM_OF_A).real);
    return SPG_OK;
}

static spg_status run_batches(spgi_run *run, watch *seen)
{
    const spg_solver *const solver = run->solver;
    while (seen->verdict == RUNNING && run->iterations < solver->options.max_iterations &&
           !run->gave_up) {
        /* Batches grow with the count, so that few iterations are queued past the end. */
        const int64_t batch = spgi_min(spgi_min(FIRST_BATCH + run->iterations / 8, LARGEST_BATCH),
                                       solver->options.max_iterations - run->iterations);
        SPGI_TRY(run_batch(run, batch, seen));
        SPGI_TRY(spgi_report_progress(run, seen->residual));
        if (seen->residual <= 0.1 * seen->milestone) {
            seen->milestone = seen->residual;
            seen->milestone_at = seen->queued;
        }
        run->gave_up = seen->verdict == RUNNING && solver->patience > 0 &&
                       seen->queued - seen->milestone_at > solver->patience;
    }
    return SPG_OK;
}

spg_status spgi_krylov_run(spgi_run *run)
{
    const spg_solver *const solver = run->solver;
    spgi_krylov *const krylov = solver->krylov;
    watch seen = {.milestone = 1};
    krylov->state_at = 0;
    SPGI_TRY(spgi_buffer_fill(krylov->scalars, 0));
    SPGI_TRY(spgi_buffer_fill(krylov->partials, 0));
    SPGI_TRY(krylov->method->start(run));
    const spg_status status = run_batches(run, &seen);
    if (krylov->method->finish && (status == SPG_OK || status == SPG_ERROR_CANCELLED))
        SPGI_TRY(krylov->method->finish(run));
    SPGI_TRY(status);
    if (seen.verdict == NOT_POSITIVE)
        return SPGI_FAIL(SPG_ERROR_NOT_POSITIVE_DEFINITE,
                         "iteration %" PRId64 ": %sthe preconditioner is not positive definite",
                         run->iterations + 1, krylov->method == &spgi_cg ? "the matrix or " : "");
    if (seen.verdict == NOT_FINITE)
        return SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                         "iteration %" PRId64 ": a NaN or an infinity appeared",
                         run->iterations + 1);
    return SPG_OK;
}
