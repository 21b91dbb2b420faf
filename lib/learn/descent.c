#include "learn/descent.h"

#include "jit/launch.h"
#include "learn/pace.h"
#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

#include <float.h>
#include <math.h>

#define DESCEND "learn/descend.cl"
#define ROUNDS "learn/rounds.cl"

enum {
    SUMS = 4,
    MOST_SUMMING_GROUPS = 1024,
    ITEMS_PER_UNIT = 768, /* work-items and groups that one compute unit runs at once */
    GROUPS_PER_UNIT = 16,
    LEAST_UPDATES = 16384, /* in a round of a long run, so that fixed costs do not show */
    MOST_STEPS = 256,      /* of a team in a round, unless one pass takes more */
    PROBE_STEPS = 32,
    SETTLING_STEPS = 64,
    SETTLING_RATIO = 4,
    ROUNDS_PER_SUM = 32, /* after which w is summed anew, so that its rounding cannot build up */
    LEAST_PATIENCE = 30
};

/* A pinned sample is left out of a round if its slope is over this part of the steepest. */
static const double firmly = 0.1;

struct spgi_descent {
    spg_context *context;
    const spg_train_options *options;
    const spg_matrix *X;
    const spg_vector *labels;
    int64_t samples;
    int64_t most_batch;
    int32_t team_width;
    double bias; /* 0 if there is none */
    double mean_norm;
    spg_vector *norms, *targets, *costs, *margins, *old_alphas;
    spg_vector *w, *old_w, *anchor;
    spg_vector *promises; /* for each team, and then as many that nobody reads */
    spg_dense *sums;
    spg_buffer *places, *chosen;
};

/* One classifier's way to its optimum. */
typedef struct run {
    const spgi_descent *on;
    spgi_classifier *classifier;
    spgi_pace pace;
    uint64_t launches;
    double updates;
    double primal, gap, steepest;
    int64_t count; /* of the working set */
    int64_t rounds;
    /* The smallest gap so far, its round, and the gain promised since. */
    double best_gap;
    int64_t best_round;
    double promised;
} run;

#define SAMPLE_ARGS(d) \
    spg_arg_i32((d)->options->loss), spg_in_vector((d)->targets), spg_in_vector((d)->costs)

static spgi_kernel kernel_of(const spgi_descent *d, const char *function)
{
    return (spgi_kernel){ROUNDS, function, spgi_value_type(d->X),
                         .index_type = spgi_index_type(d->X)};
}

static spgi_kernel summing_kernel(const spgi_descent *d, const char *function)
{
    spgi_kernel kernel = kernel_of(d, function);
    kernel.group_size = spgi_cooperative_size(d->context);
    return kernel;
}

static spgi_kernel team_kernel(const spgi_descent *d, const char *function)
{
    spgi_kernel kernel = kernel_of(d, function);
    kernel.file = DESCEND;
    kernel.group_size = kernel.team_width = d->team_width;
    return kernel;
}

static spg_status measure_samples(spgi_descent *d)
{
    const spgi_kernel kernel = kernel_of(d, "square_norms");
    void *norms;
    SPGI_TRY(SPGI_LAUNCH(d->context, &kernel, d->samples, spg_arg_team(), spg_in_matrix(d->X),
                         spg_inout_vector(d->norms)));
    SPGI_TRY(spgi_dense_fetch(d->norms, &norms));
    for (int64_t i = 0; i < d->samples; i++) {
        const double norm = spgi_get_value(norms, kernel.value_type, i).real;
        if (!isfinite(norm))
            return SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                             "sample %" PRId64 " has a feature whose square is not finite in %s", i,
                             spg_type_name(kernel.value_type));
        d->mean_norm += norm / (double)d->samples;
    }
    return SPG_OK;
}

/* A team is wide enough to hold most rows in its registers. Without atomics, or on a CPU, where
 * they cost more than a second core gains, there is one team. */
static void choose_shape(spgi_descent *d)
{
    const spg_context *const context = d->context;
    const int64_t mean_length = spgi_pattern_of(d->X)->nnz / d->samples;
    d->team_width = context->team_width;
    while (d->team_width < spgi_min(mean_length / 2, spgi_cooperative_size(context)))
        d->team_width *= 2;
    const bool alone = spgi_wants_cpu_shape(context) ||
                       (spgi_is_double(spgi_value_type(d->X)) && !context->info.has_atomics64);
    const int64_t per_unit =
        spgi_min(GROUPS_PER_UNIT, spgi_ceil_div(ITEMS_PER_UNIT, d->team_width));
    d->most_batch = alone ? 1 : per_unit * context->info.compute_units;
}

spg_status spgi_descent_new(const spg_matrix *X, const spg_vector *labels,
                            const spg_train_options *options, spgi_descent **descent)
{
    spg_context *const context = X->object.context;
    const spg_type type = spgi_value_type(X);
    const int64_t n = spgi_rows(X, SPG_OP_NONE);
    const int64_t weights = spgi_cols(X, SPG_OP_NONE) + 1;
    SPGI_SCRATCH(spgi_descent, d, 1);
    *d = (spgi_descent){context, options, X, labels, n, .bias = fmax(options->bias, 0)};
    choose_shape(d);
    spg_vector **const for_samples[] = {&d->norms, &d->targets, &d->costs, &d->margins,
                                        &d->old_alphas};
    for (int32_t i = 0; i < SPGI_COUNT(for_samples); i++)
        SPGI_TRY(spgi_vector_new(context, type, n, for_samples[i]));
    SPGI_TRY(spgi_vector_new(context, type, weights, &d->w));
    SPGI_TRY(spgi_vector_new(context, type, weights, &d->old_w));
    SPGI_TRY(spgi_vector_new(context, type, 1, &d->anchor));
    SPGI_TRY(spgi_vector_new(context, type, 2 * d->most_batch, &d->promises));
    const int64_t groups = spgi_min(MOST_SUMMING_GROUPS, spgi_ceil_div(spgi_max(n, weights), 2048));
    SPGI_TRY(spgi_dense_new(context, type, groups, SUMS, SPG_COLUMN_MAJOR, &d->sums));
    SPGI_TRY(spgi_buffer_new(context, spgi_index_type(X), n + 1, &d->places));
    SPGI_TRY(spgi_buffer_new(context, spgi_index_type(X), n, &d->chosen));
    *descent = d;
    return SPGI_SCOPED(context, measure_samples(d));
}

/* Adds up the first `count` columns of the sums, but takes the largest of column `largest`. */
static spg_status read_sums(const spgi_descent *d, int32_t count, int32_t largest, double *totals)
{
    const int64_t groups = d->sums->rows;
    const spg_buffer used = spgi_buffer_part(&d->sums->data, 0, count * groups);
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

/* w = Σ α·y·x */
static spg_status sum_samples(const run *r)
{
    const spgi_descent *const d = r->on;
    const spgi_kernel kernel = team_kernel(d, "sum_samples");
    SPGI_TRY(spgi_buffer_fill(&d->w->data, 0));
    return SPGI_LAUNCH_GROUPS(d->context, &kernel, d->most_batch, SAMPLE_ARGS(d),
                              spg_in_matrix(d->X), spg_arg_real(d->bias),
                              spg_in_vector(&r->classifier->alphas), spg_inout_vector(d->w));
}

static spg_status pose(const run *r)
{
    const spgi_descent *const d = r->on;
    spgi_classifier *const c = r->classifier;
    const spgi_kernel kernel = kernel_of(d, "pose");
    SPGI_TRY(SPGI_LAUNCH(d->context, &kernel, d->samples, spg_arg_i32(d->options->loss),
                         spg_in_vector(d->labels), spg_arg_real(c->positive),
                         spg_arg_real(c->positive_cost), spg_arg_real(c->other_cost),
                         spg_in_vector(&c->start), spg_inout_vector(d->targets),
                         spg_inout_vector(d->costs), spg_inout_vector(&c->alphas)));
    return c->start.data.count > 0 ? sum_samples(r) : spgi_buffer_fill(&d->w->data, 0);
}

static spg_status survey(run *r)
{
    const spgi_descent *const d = r->on;
    const spg_vector features = spgi_dense_part(d->w, 0, 0, d->w->rows - 1, 1);
    const spgi_kernel kernel = summing_kernel(d, "survey");
    double sums[3];
    SPGI_TRY(spgi_spmv(SPG_OP_NONE, spg_scalar_real(1), d->X, &features, spg_scalar_real(0),
                       d->margins));
    SPGI_TRY(SPGI_LAUNCH_GROUPS(
        d->context, &kernel, d->sums->rows, spg_arg_team(), SAMPLE_ARGS(d), spg_arg_real(d->bias),
        spg_in_vector(&r->classifier->alphas), spg_in_vector(d->w), spg_inout_vector(d->margins),
        spg_inout_vector(d->old_alphas), spg_inout_vector(d->old_w), spg_inout_dense(d->sums)));
    SPGI_TRY(read_sums(d, SPGI_COUNT(sums), 2, sums));
    if (!isfinite(sums[0]) || !isfinite(sums[1]))
        return SPGI_FAIL(SPG_ERROR_NOT_FINITE,
                         "the objective overflows %s: scale the data, or lower the cost",
                         spg_type_name(kernel.value_type));
    r->primal = sums[0];
    r->gap = sums[1] > 0 ? sums[1] / fmax(sums[0], DBL_MIN) : 0;
    r->steepest = sums[2];
    return SPG_OK;
}

static spg_status choose_working_set(run *r)
{
    const spgi_descent *const d = r->on;
    r->count = d->samples;
    if (d->options->loss == SPG_LOSS_LOGISTIC || d->options->loss == SPG_LOSS_SQUARED)
        return SPG_OK;
    spgi_kernel kernel = kernel_of(d, "mark_chosen");
    SPGI_TRY(SPGI_LAUNCH(d->context, &kernel, d->samples, SAMPLE_ARGS(d), spg_in_vector(d->margins),
                         spg_in_vector(&r->classifier->alphas), spg_arg_real(firmly * r->steepest),
                         spg_inout_buffer(d->places)));
    SPGI_TRY(spgi_scan(d->places, &r->count));
    kernel.function = "list_chosen";
    return SPGI_LAUNCH(d->context, &kernel, d->samples, spg_arg_i64(d->samples),
                       spg_in_buffer(d->places), spg_inout_buffer(d->chosen));
}

/* Whole passes over the working set, about an epoch of them. Where several teams run, a survey
 * costs little beside their updates, so rounds are kept short. */
static int64_t steps_of_round(const run *r, int64_t batch)
{
    const spgi_descent *const d = r->on;
    const int64_t share = spgi_ceil_div(r->count, batch);
    int64_t updates = spgi_max(d->samples, (int64_t)fmin(r->updates / 2, LEAST_UPDATES));
    if (d->most_batch > 1)
        updates = spgi_min(updates, batch * MOST_STEPS);
    const int64_t steps = r->pace.probing ? spgi_min(share, PROBE_STEPS)
                                          : share * spgi_max(1, updates / spgi_max(r->count, 1));
    const double left = (double)d->options->max_epochs * (double)d->samples - r->updates;
    return (int64_t)fmin((double)steps, ceil(left / (double)batch));
}

/* Little enough of the bias that a batch shares no more in it than a sample has of its own. */
static double exposure_of_bias(const spgi_descent *d, int64_t batch)
{
    const double shared = 0.5 * (double)(batch - 1) * d->bias * d->bias;
    return d->mean_norm > 0 ? d->mean_norm / (d->mean_norm + shared) : 1;
}

static spg_status launch_teams(run *r, int64_t batch, int64_t steps, double exposure,
                               int64_t first_promise)
{
    const spgi_descent *const d = r->on;
    const spgi_kernel kernel = team_kernel(d, "descend");
    spg_vector promises = spgi_dense_part(d->promises, first_promise, 0, batch, 1);
    r->updates += (double)steps * (double)batch;
    return SPGI_LAUNCH_GROUPS(
        d->context, &kernel, batch, spg_arg_team(), SAMPLE_ARGS(d), spg_in_matrix(d->X),
        spg_in_vector(d->norms), spg_arg_real(d->bias), spg_in_vector(d->anchor),
        spg_arg_real(exposure),
        spgi_in_optional(r->count < d->samples ? d->chosen : NULL, kernel.index_type),
        spg_arg_i64(r->count), spg_arg_i64(steps),
        spg_arg_u64(d->options->seed * UINT64_C(0x100000001B3) + r->launches++),
        spg_inout_vector(&r->classifier->alphas), spg_inout_vector(d->w),
        spg_inout_vector(&promises));
}

static spg_status move_anchor(const spgi_descent *d, double exposure)
{
    const spgi_kernel kernel = team_kernel(d, "move_anchor");
    return SPGI_LAUNCH_GROUPS(d->context, &kernel, 1, spg_in_vector(d->w), spg_arg_real(exposure),
                              spg_inout_vector(d->anchor));
}

/* If the samples saw only part of the bias's change, ever smaller batches then see ever more of it,
 * which settles it in few updates. */
static spg_status update(run *r, int64_t batch)
{
    const spgi_descent *const d = r->on;
    const int64_t steps = steps_of_round(r, batch);
    double exposure = exposure_of_bias(d, batch);
    if (exposure < 1)
        SPGI_TRY(move_anchor(d, 1));
    SPGI_TRY(launch_teams(r, batch, steps, exposure, 0));
    while (exposure < 1) {
        SPGI_TRY(move_anchor(d, exposure));
        batch = spgi_max(1, batch / SETTLING_RATIO);
        exposure = exposure_of_bias(d, batch);
        SPGI_TRY(launch_teams(r, batch, SETTLING_STEPS, exposure, d->most_batch));
    }
    return SPG_OK;
}

static spg_status judge(run *r, int64_t batch)
{
    const spgi_descent *const d = r->on;
    spg_vector *const alphas = &r->classifier->alphas;
    const spg_vector promises = spgi_dense_part(d->promises, 0, 0, batch, 1);
    spgi_kernel kernel = summing_kernel(d, "compare");
    double sums[SUMS];
    SPGI_TRY(SPGI_LAUNCH_GROUPS(d->context, &kernel, d->sums->rows, spg_arg_team(), SAMPLE_ARGS(d),
                                spg_in_vector(d->margins), spg_in_vector(d->old_alphas),
                                spg_in_vector(alphas), spg_in_vector(d->old_w), spg_in_vector(d->w),
                                spg_in_vector(&promises), spg_inout_dense(d->sums)));
    SPGI_TRY(read_sums(d, SUMS, -1, sums));
    const spgi_outcome outcome = {sums[0], sums[1], sums[2], sums[3]};
    const double part = spgi_pace_judge(&r->pace, outcome);
    if (part > 0)
        r->promised += part * outcome.promise - outcome.rounding;
    kernel.function = "shorten";
    return SPGI_LAUNCH_GROUPS(d->context, &kernel, part < 1 ? d->sums->rows : 0, SAMPLE_ARGS(d),
                              spg_arg_real(part), spg_in_vector(d->old_alphas),
                              spg_in_vector(d->old_w), spg_inout_vector(alphas),
                              spg_inout_vector(d->w));
}

static spg_status run_round(run *r)
{
    SPGI_TRY(choose_working_set(r));
    const int64_t batch = spgi_pace_batch(&r->pace, r->count);
    SPGI_TRY(update(r, batch));
    SPGI_TRY(judge(r, batch));
    if (++r->rounds % ROUNDS_PER_SUM == 0)
        SPGI_TRY(sum_samples(r));
    return survey(r);
}

static int64_t epochs_of(const run *r)
{
    return (int64_t)fmin(ceil(r->updates / (double)r->on->samples),
                         (double)r->on->options->max_epochs);
}

/* True if for a third of all rounds the gap has not fallen, and the dual by rounding alone. */
static bool has_stalled(run *r)
{
    if (r->gap < r->best_gap) {
        r->best_gap = r->gap;
        r->best_round = r->rounds;
        r->promised = 0;
    }
    const double epsilon = spgi_is_double(spgi_value_type(r->on->X)) ? DBL_EPSILON : FLT_EPSILON;
    return r->rounds - r->best_round > spgi_max(LEAST_PATIENCE, r->best_round / 2) &&
           r->promised <= epsilon * r->primal;
}

static bool is_cancelled(const run *r)
{
    const spg_train_options *const options = r->on->options;
    if (!options->progress)
        return false;
    spgi_scope *const scope = spgi_suspend();
    const int32_t cancel =
        options->progress(options->progress_user, r->classifier->number, epochs_of(r), r->gap);
    spgi_resume(scope);
    return cancel != 0;
}

/* SPG_OK unless it must stop short of the tolerance. */
static spg_status reason_to_stop(run *r)
{
    const spg_train_options *const options = r->on->options;
    if (is_cancelled(r))
        return SPGI_FAIL(SPG_ERROR_CANCELLED, "cancelled after %" PRId64 " epochs", epochs_of(r));
    if (r->updates >= (double)options->max_epochs * (double)r->on->samples)
        return SPGI_FAIL(SPG_ERROR_NOT_CONVERGED,
                         "the gap is still %.3g after %" PRId64
                         " epochs: scaling the features or a lower cost makes it fall faster",
                         r->gap, epochs_of(r));
    if (has_stalled(r))
        return SPGI_FAIL(SPG_ERROR_NOT_CONVERGED,
                         "rounding in %s keeps the gap at %.3g, above %.3g",
                         spg_type_name(spgi_value_type(r->on->X)), r->gap, options->tolerance);
    return SPG_OK;
}

spg_status spgi_descend(const spgi_descent *d, spgi_classifier *classifier, bool idle,
                        spg_train_report *report)
{
    run r = {d, classifier, spgi_pace_start(d->most_batch), .best_gap = INFINITY};
    spg_status stop = SPG_OK;
    SPGI_TRY(pose(&r));
    SPGI_TRY(SPGI_SCOPED(d->context, survey(&r)));
    while (!idle && r.gap > d->options->tolerance && (stop = reason_to_stop(&r)) == SPG_OK)
        SPGI_TRY(SPGI_SCOPED(d->context, run_round(&r)));
    *report = (spg_train_report){stop,  .primal = r.primal, r.primal * (1 - r.gap),
                                 r.gap, epochs_of(&r),      (int64_t)r.pace.batch};
    const spg_buffer kept = spgi_buffer_part(&d->w->data, 0, classifier->weights.data.count);
    return spgi_buffer_copy(&kept, &classifier->weights.data);
}
