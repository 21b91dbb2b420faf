#include "learn/trainer.h"

#include "jit/launch.h"
#include "learn/learn_shared.h"
#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

#include <float.h>
#include <math.h>

#define DESCEND "learn/descend.cl"
#define ROUNDS "learn/rounds.cl"

_Static_assert(HINGE == (int)SPG_LOSS_HINGE && SQUARED_HINGE == (int)SPG_LOSS_SQUARED_HINGE &&
                   LOGISTIC == (int)SPG_LOSS_LOGISTIC && SQUARED == (int)SPG_LOSS_SQUARED &&
                   ABSOLUTE == (int)SPG_LOSS_ABSOLUTE,
               "kernels are passed an spg_loss");

enum {
    MOST_SUMMING_GROUPS = 1024,
    ITEMS_PER_UNIT = 768, /* work-items and groups that one compute unit runs at once */
    GROUPS_PER_UNIT = 16
};

#define SAMPLE_ARGS(t) \
    spg_arg_i32((int32_t)(t)->options->loss), spg_arg_real((t)->options->epsilon), \
        spg_in_vector((t)->targets), spg_in_vector((t)->costs)

static spgi_kernel kernel_of(const spgi_trainer *t, const char *function)
{
    return (spgi_kernel){ROUNDS, function, spgi_value_type(t->X),
                         .index_type = spgi_index_type(t->X)};
}

static spgi_kernel summing_kernel(const spgi_trainer *t, const char *function)
{
    spgi_kernel kernel = kernel_of(t, function);
    kernel.group_size = spgi_cooperative_size(t->context);
    return kernel;
}

static spgi_kernel team_kernel(const spgi_trainer *t, const char *function)
{
    spgi_kernel kernel = kernel_of(t, function);
    kernel.file = DESCEND;
    kernel.group_size = kernel.team_width = t->team_width;
    return kernel;
}

/* A team is wide enough to hold most rows in its registers. Without atomics, or on a CPU, where
 * they cost more than a second core gains, there is one team. */
static void choose_shape(spgi_trainer *t)
{
    const spg_context *const context = t->context;
    const int64_t mean_length = spgi_pattern_of(t->X)->nnz / t->samples;
    t->team_width = context->team_width;
    while (t->team_width < spgi_min(mean_length / 2, spgi_cooperative_size(context)))
        t->team_width *= 2;
    const bool alone = spgi_wants_cpu_shape(context) ||
                       (spgi_is_double(spgi_value_type(t->X)) && !context->info.has_atomics64);
    const int64_t per_unit =
        spgi_min(GROUPS_PER_UNIT, spgi_ceil_div(ITEMS_PER_UNIT, t->team_width));
    t->most_batch = alone ? 1 : per_unit * context->info.compute_units;
}

spg_status spgi_trainer_allocate_state(spgi_trainer *t)
{
    const spg_type type = spgi_value_type(t->X);
    const int64_t n = t->samples, weights = t->w->rows;
    spg_vector **const for_samples[] = {&t->margins, &t->old_alphas, &t->earlier_alphas};
    for (int32_t i = 0; i < SPGI_COUNT(for_samples); i++)
        SPGI_TRY(spgi_vector_new(t->context, type, n, for_samples[i]));
    SPGI_TRY(spgi_vector_new(t->context, type, weights, &t->old_w));
    const int64_t groups = spgi_min(MOST_SUMMING_GROUPS, spgi_ceil_div(spgi_max(n, weights), 2048));
    SPGI_TRY(spgi_dense_new(t->context, type, groups, SUMS, SPG_COLUMN_MAJOR, &t->sums));
    return spgi_buffer_new(t->context, spgi_index_type(t->X), n + 1, &t->places);
}

spg_status spgi_trainer_new(const spg_matrix *X, const spg_vector *labels,
                            const spg_train_options *options, spgi_trainer **trainer)
{
    spg_context *const context = X->object.context;
    const spg_type type = spgi_value_type(X);
    const int64_t n = spgi_rows(X, SPG_OP_NONE);
    spgi_trainer *const t = spgi_scratch(1, sizeof *t);
    if (!t)
        return SPG_ERROR_OUT_OF_MEMORY;
    *t = (spgi_trainer){context, options, X, labels, n, .bias = fmax(options->bias, 0)};
    choose_shape(t);
    spg_vector **const for_samples[] = {&t->norms, &t->targets, &t->costs};
    for (int32_t i = 0; i < SPGI_COUNT(for_samples); i++)
        SPGI_TRY(spgi_vector_new(context, type, n, for_samples[i]));
    SPGI_TRY(spgi_vector_new(context, type, spgi_cols(X, SPG_OP_NONE) + 1, &t->w));
    SPGI_TRY(spgi_vector_new(context, type, 1, &t->anchor));
    SPGI_TRY(spgi_vector_new(context, type, 2 * t->most_batch, &t->promises));
    SPGI_TRY(spgi_buffer_new(context, spgi_index_type(X), n, &t->chosen));
    SPGI_TRY(spgi_trainer_allocate_state(t));
    *trainer = t;
    return SPGI_SCOPED(context, spgi_measure_samples(X, t->norms, &t->sizes));
}

/* Adds up the first `count` columns of the sums, but takes the largest of column `largest`. */
static spg_status read_sums(const spgi_trainer *t, int32_t count, int32_t largest, double *totals)
{
    const int64_t groups = t->sums->rows;
    const spg_buffer used = spgi_buffer_part(&t->sums->data, 0, count * groups);
    void *host;
    SPGI_TRY(spgi_buffer_fetch(&used, &host));
    for (int32_t which = 0; which < count; which++) {
        totals[which] = 0;
        for (int64_t group = 0; group < groups; group++) {
            const double part = spgi_get_value(host, used.type, which * groups + group).real;
            totals[which] = which == largest ? fmax(totals[which], part) : totals[which] + part;
        }
    }
    return SPG_OK;
}

spg_status spgi_trainer_sum_samples(const spgi_trainer *t)
{
    const spgi_kernel kernel = team_kernel(t, "sum_samples");
    SPGI_TRY(spgi_buffer_fill(&t->w->data, 0));
    return SPGI_LAUNCH_GROUPS(t->context, &kernel, t->most_batch, SAMPLE_ARGS(t),
                              spg_in_matrix(t->X), spg_arg_real(t->bias), spg_in_vector(&t->alphas),
                              spg_inout_vector(t->w));
}

spg_status spgi_trainer_pose(spgi_trainer *t, const spgi_classifier *c)
{
    t->alphas = c->alphas;
    SPGI_TRY(spgi_pose(t->options, t->labels, c, t->targets, t->costs, &t->alphas));
    return c->start.data.count > 0 ? spgi_trainer_sum_samples(t) : spgi_buffer_fill(&t->w->data, 0);
}

spg_status spgi_trainer_sum_exactly(const spgi_trainer *t, double size)
{
    const spgi_kernel kernel = team_kernel(t, "sum_exactly");
    /* No partial sum passes the bound, and the splitter is 3 times a power of two above it. */
    const double bound = size * fmax(sqrt(t->sizes.largest), t->bias);
    const double most = (spgi_is_double(kernel.value_type) ? DBL_MAX : FLT_MAX) / 16;
    const double splitter = bound > 0 && bound < most ? ldexp(3, ilogb(bound) + 1) : 0;
    SPGI_TRY(spgi_buffer_fill(&t->w->data, 0));
    SPGI_TRY(spgi_buffer_fill(&t->old_w->data, 0));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(t->context, &kernel, t->most_batch, SAMPLE_ARGS(t),
                                spg_in_matrix(t->X), spg_arg_real(t->bias),
                                spg_in_vector(&t->alphas), spg_arg_real(splitter),
                                spg_inout_vector(t->w), spg_inout_vector(t->old_w)));
    return spgi_update(SPGI_ADD_SCALED, spg_scalar_real(1), t->old_w, t->w);
}

spg_status spgi_trainer_survey(const spgi_trainer *t, spgi_objective *survey)
{
    const spg_vector features = spgi_dense_part(t->w, 0, 0, t->w->rows - 1, 1);
    const spgi_kernel kernel = summing_kernel(t, "survey");
    double sums[SUMS];
    SPGI_TRY(spgi_spmv(SPG_OP_NONE, spg_scalar_real(1), t->X, &features, spg_scalar_real(0),
                       t->margins));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(
        t->context, &kernel, t->sums->rows, spg_arg_team(), SAMPLE_ARGS(t), spg_arg_real(t->bias),
        spg_in_vector(&t->alphas), spg_in_vector(t->w), spg_inout_vector(t->margins),
        spg_inout_vector(t->old_alphas), spg_inout_vector(t->old_w), spg_inout_dense(t->sums)));
    SPGI_TRY(read_sums(t, SPGI_COUNT(sums), 2, sums));
    if (!isfinite(sums[0]) || !isfinite(sums[1]))
        return spgi_fail_overflow(kernel.value_type);
    *survey = (spgi_objective){sums[0], sums[1] / fmax(sums[0], DBL_MIN), sums[2], sums[3]};
    return SPG_OK;
}

spg_status spgi_trainer_choose(spgi_trainer *t, double firmly)
{
    t->count = t->samples;
    if (t->options->loss == SPG_LOSS_LOGISTIC || t->options->loss == SPG_LOSS_SQUARED)
        return SPG_OK;
    spgi_kernel kernel = kernel_of(t, "mark_chosen");
    SPGI_TRY(SPGI_LAUNCH(t->context, &kernel, t->samples, SAMPLE_ARGS(t), spg_in_vector(t->margins),
                         spg_in_vector(&t->alphas), spg_arg_real(firmly),
                         spg_inout_buffer(t->places)));
    SPGI_TRY(spgi_scan(t->places, &t->count));
    kernel.function = "list_chosen";
    return SPGI_LAUNCH(t->context, &kernel, t->samples, spg_arg_i64(t->samples),
                       spg_in_buffer(t->places), spg_inout_buffer(t->chosen));
}

spg_status spgi_trainer_update(spgi_trainer *t, spgi_updates updates)
{
    const spgi_kernel kernel = team_kernel(t, "descend");
    spg_vector promises =
        spgi_dense_part(t->promises, updates.settling ? t->most_batch : 0, 0, updates.batch, 1);
    return SPGI_LAUNCH_GROUPS(
        t->context, &kernel, updates.batch, spg_arg_team(), SAMPLE_ARGS(t), spg_in_matrix(t->X),
        spg_in_vector(t->norms), spg_arg_real(t->bias), spg_in_vector(t->anchor),
        spg_arg_real(updates.exposure),
        spgi_in_optional(t->count < t->samples ? t->chosen : NULL, kernel.index_type),
        spg_arg_i64(t->count), spg_arg_i64(updates.steps), spg_arg_u64(updates.seed),
        spg_inout_vector(&t->alphas), spg_inout_vector(t->w), spg_inout_vector(&promises));
}

spg_status spgi_trainer_move_anchor(const spgi_trainer *t, double exposure)
{
    const spgi_kernel kernel = team_kernel(t, "move_anchor");
    return SPGI_LAUNCH_GROUPS(t->context, &kernel, 1, spg_in_vector(t->w), spg_arg_real(exposure),
                              spg_inout_vector(t->anchor));
}

spg_status spgi_trainer_compare(const spgi_trainer *t, int64_t batch, spgi_outcome *outcome)
{
    const spg_vector promises = spgi_dense_part(t->promises, 0, 0, batch, 1);
    const spgi_kernel kernel = summing_kernel(t, "compare");
    double sums[SUMS];
    SPGI_TRY(SPGI_LAUNCH_GROUPS(t->context, &kernel, t->sums->rows, spg_arg_team(), SAMPLE_ARGS(t),
                                spg_in_vector(t->margins), spg_in_vector(t->old_alphas),
                                spg_in_vector(&t->alphas), spg_in_vector(t->old_w),
                                spg_in_vector(t->w), spg_in_vector(&promises),
                                spg_inout_dense(t->sums)));
    SPGI_TRY(read_sums(t, SUMS, -1, sums));
    *outcome = (spgi_outcome){sums[0], sums[1], sums[2], sums[3]};
    return SPG_OK;
}

spg_status spgi_trainer_shorten(spgi_trainer *t, double part)
{
    const spgi_kernel kernel = summing_kernel(t, "shorten");
    return SPGI_LAUNCH_GROUPS(t->context, &kernel, t->sums->rows, SAMPLE_ARGS(t),
                              spg_arg_real(part), spg_in_vector(t->old_alphas),
                              spg_in_vector(t->old_w), spg_inout_vector(&t->alphas),
                              spg_inout_vector(t->w));
}

spg_status spgi_trainer_extrapolate(spgi_trainer *t, double factor)
{
    const spgi_kernel kernel = kernel_of(t, "extrapolate");
    return SPGI_LAUNCH(t->context, &kernel, t->samples, SAMPLE_ARGS(t), spg_arg_real(factor),
                       spg_inout_vector(t->earlier_alphas), spg_inout_vector(&t->alphas));
}
