#include "learn/descent.h"

#include <math.h>

enum {
    LEAST_UPDATES = 16384, /* in a round of a long run, so that fixed costs do not show */
    MOST_STEPS = 256,      /* of a team in a round, unless one pass takes more */
    PROBE_STEPS = 32,
    SETTLING_STEPS = 64,
    SETTLING_RATIO = 4,
    PLAIN_ROUNDS = 12, /* before momentum, which costs a pass that an easy problem can spare */
    MOMENTUM_DELAY = 8,
    LEAST_PATIENCE = 30,
    FIRST_REVIEW = 16,  /* epochs; each later review comes after twice as many */
    LONGEST_WAIT = 200, /* the epochs still to go for which Newton's method is the faster */
    NARROW_BATCH = 128, /* which leaves most of a GPU idle */
    LONG_EPOCH = 1024   /* steps of a team */
};

/* A pinned sample is left out of a round if its slope is over this part of the steepest. */
static const double firmly = 0.1;

static double dual_of(const spgi_run *r) { return r->now.primal * (1 - r->now.gap); }

static double rounding_of_primal(const spgi_run *r)
{
    return r->now.primal * spgi_rounding_of(spgi_value_type(r->on->X));
}

/* Nesterov's momentum over whole rounds. If it made the dual worse, the round is undone. Summing w
 * anew also keeps its rounding from building up. */
spg_status spgi_run_add_momentum(spgi_run *r, bool *moved)
{
    *moved = r->rounds++ >= PLAIN_ROUNDS;
    if (!*moved)
        return SPG_OK;
    const bool lost = r->streak > 1 && dual_of(r) < r->earlier_dual - 4 * rounding_of_primal(r);
    const double factor = lost ? -1 : (double)r->streak / (double)(r->streak + MOMENTUM_DELAY);
    r->streak = lost ? 1 : r->streak + 1;
    r->earlier_dual = dual_of(r);
    return spgi_trainer_extrapolate(r->on, factor);
}

spg_status spgi_run_choose(spgi_run *r)
{
    if (r->rounds > PLAIN_ROUNDS)
        SPGI_TRY(spgi_trainer_survey(r->on, &r->now));
    return spgi_trainer_choose(r->on, firmly * r->now.steepest);
}

/* Whole passes over the working set, about an epoch of them. Where several teams run, a survey
 * costs little beside their updates, so rounds are kept short. */
static int64_t steps_of_round(const spgi_run *r, int64_t batch)
{
    const spgi_trainer *const t = r->on;
    const int64_t share = spgi_ceil_div(t->count, batch);
    int64_t updates = spgi_max(t->samples, (int64_t)fmin(r->updates / 2, LEAST_UPDATES));
    if (t->most_batch > 1)
        updates = spgi_min(updates, batch * MOST_STEPS);
    const int64_t steps = r->pace.probing ? spgi_min(share, PROBE_STEPS)
                                          : share * spgi_max(1, updates / spgi_max(t->count, 1));
    const double left = (double)t->options->max_epochs * (double)t->samples - r->updates;
    return (int64_t)fmin((double)steps, ceil(left / (double)batch));
}

/* Little enough of the bias that a batch shares about as much in it as a sample has of its own.
 * Any less overshoots where the features' mean can stand in for the bias, as positive ones' can. */
static double exposure_of_bias(const spgi_trainer *t, int64_t batch)
{
    const double shared = 0.5 * (double)(batch - 1) * t->bias * t->bias;
    return t->sizes.mean > 0 ? t->sizes.mean / (t->sizes.mean + shared) : 1;
}

static spgi_updates booked(spgi_run *r, spgi_updates updates)
{
    updates.seed = r->on->options->seed * UINT64_C(0x100000001B3) + r->launches++;
    r->updates += (double)updates.steps * (double)updates.batch;
    return updates;
}

static spg_status launch_teams(spgi_run *r, spgi_updates updates)
{
    return spgi_trainer_update(r->on, booked(r, updates));
}

spgi_updates spgi_run_lone_updates(spgi_run *r)
{
    return booked(r, (spgi_updates){1, steps_of_round(r, 1), .exposure = 1});
}

/* If the samples saw only part of the bias's change, ever smaller batches then see ever more of it,
 * which settles it in few updates. */
static spg_status update(spgi_run *r, int64_t batch)
{
    double exposure = exposure_of_bias(r->on, batch);
    if (exposure < 1)
        SPGI_TRY(spgi_trainer_move_anchor(r->on, 1));
    SPGI_TRY(
        launch_teams(r, (spgi_updates){batch, steps_of_round(r, batch), .exposure = exposure}));
    while (exposure < 1) {
        SPGI_TRY(spgi_trainer_move_anchor(r->on, exposure));
        batch = spgi_max(1, batch / SETTLING_RATIO);
        exposure = exposure_of_bias(r->on, batch);
        SPGI_TRY(
            launch_teams(r, (spgi_updates){batch, SETTLING_STEPS, exposure, .settling = true}));
    }
    return SPG_OK;
}

spg_status spgi_run_judge(spgi_run *r, int64_t batch)
{
    spgi_outcome outcome;
    SPGI_TRY(spgi_trainer_compare(r->on, batch, &outcome));
    const double part = spgi_pace_judge(&r->pace, outcome);
    if (part > 0)
        r->promised += part * outcome.promise - outcome.rounding;
    if (part < 1)
        SPGI_TRY(spgi_trainer_shorten(r->on, part));
    return spgi_trainer_survey(r->on, &r->now);
}

static spg_status run_round(spgi_run *r)
{
    bool moved;
    SPGI_TRY(spgi_run_add_momentum(r, &moved));
    if (moved)
        SPGI_TRY(spgi_trainer_sum_samples(r->on));
    SPGI_TRY(spgi_run_choose(r));
    const int64_t batch = spgi_pace_batch(&r->pace, r->on->count);
    SPGI_TRY(update(r, batch));
    return spgi_run_judge(r, batch);
}

static int64_t epochs_of(const spgi_run *r)
{
    return (int64_t)fmin(ceil(r->updates / (double)r->on->samples),
                         (double)r->on->options->max_epochs);
}

/* True if for a third of all rounds the gap has not fallen, and the dual by rounding alone. */
static bool has_stalled(spgi_run *r)
{
    if (r->now.gap < r->best_gap) {
        r->best_gap = r->now.gap;
        r->best_round = r->rounds;
        r->promised = 0;
    }
    return r->rounds - r->best_round > spgi_max(LEAST_PATIENCE, r->best_round / 2) &&
           r->promised <= rounding_of_primal(r);
}

/* SPG_OK unless it must stop short of the tolerance. */
static spg_status reason_to_stop(spgi_run *r)
{
    const spg_train_options *const options = r->on->options;
    if (spgi_is_cancelled(options, r->number, epochs_of(r), r->now.gap))
        return SPG_ERROR_CANCELLED;
    const bool spent = r->updates >= (double)options->max_epochs * (double)r->on->samples;
    return spent || has_stalled(r) ? SPG_ERROR_NOT_CONVERGED : SPG_OK;
}

/* True if a GPU's teams have had to be few, so that a pass on all of it would do far more. */
static bool is_narrow(const spgi_run *r)
{
    return r->on->most_batch > NARROW_BATCH && r->pace.batch < NARROW_BATCH &&
           (double)r->on->count > LONG_EPOCH * r->pace.batch;
}

/* True if at its recent rate the gap needs too long. Rounding would stop any other method too. */
static bool is_slow(spgi_run *r)
{
    const double epochs = r->updates / (double)r->on->samples;
    const double dearness = spgi_burdens_newton(r->on->X, r->on->options->loss) ? 16 : 1;
    if (epochs < fmax(dearness * FIRST_REVIEW / 2, 2 * r->reviewed_epochs))
        return false;
    const double goal =
        fmax(r->on->options->tolerance, 1000 * spgi_rounding_of(spgi_value_type(r->on->X)));
    const double rate = log(r->reviewed_gap / r->best_gap) / (epochs - r->reviewed_epochs);
    r->reviewed_gap = r->best_gap;
    r->reviewed_epochs = epochs;
    return log(r->best_gap / goal) > dearness * LONGEST_WAIT * rate;
}

/* Atomic updates of w round in any order, and those of a round that overshot can be far larger than
 * w. So the w that is judged last, and kept, is summed from α. */
static spg_status settle(spgi_run *r)
{
    if (r->on->most_batch == 1)
        return SPG_OK;
    SPGI_TRY(spgi_trainer_sum_exactly(r->on, r->now.size));
    return spgi_trainer_survey(r->on, &r->now);
}

bool spgi_run_goes_on(spgi_run *r, spgi_patience patience)
{
    if (r->now.gap <= r->on->options->tolerance)
        return false;
    r->stop = patience == SPGI_NOT_AT_ALL ? SPG_ERROR_CANCELLED : reason_to_stop(r);
    r->gave_up = r->stop == SPG_OK && patience == SPGI_WHILE_FAST && (is_narrow(r) || is_slow(r));
    if (r->gave_up)
        r->stop = SPG_ERROR_NOT_CONVERGED;
    return r->stop == SPG_OK;
}

static spg_status run_rounds(spgi_run *r, spgi_patience patience)
{
    spg_context *const context = r->on->context;
    const double tolerance = r->on->options->tolerance;
    if (r->now.gap <= tolerance)
        SPGI_TRY(SPGI_SCOPED(context, settle(r)));
    while (spgi_run_goes_on(r, patience)) {
        SPGI_TRY(SPGI_SCOPED(context, run_round(r)));
        if (r->now.gap <= tolerance)
            SPGI_TRY(SPGI_SCOPED(context, settle(r)));
    }
    return r->stop == SPG_OK || r->gave_up ? SPG_OK : SPGI_SCOPED(context, settle(r));
}

spg_status spgi_run_start(spgi_run *r, spgi_trainer *t, const spgi_classifier *classifier)
{
    *r = (spgi_run){t,
                    classifier->number,
                    spgi_pace_start(t->most_batch),
                    .best_gap = INFINITY,
                    .updates = (double)classifier->report.epochs * (double)t->samples,
                    .reviewed_gap = INFINITY};
    SPGI_TRY(spgi_trainer_pose(t, classifier));
    return SPGI_SCOPED(t->context, spgi_trainer_survey(t, &r->now));
}

spg_status spgi_run_finish(const spgi_run *r, spgi_classifier *classifier)
{
    classifier->report =
        (spg_train_report){r->stop,      .primal = r->now.primal, dual_of(r),    r->now.gap,
                           epochs_of(r), (int64_t)r->pace.batch,  SPG_TRAIN_DUAL};
    classifier->gave_up = r->gave_up;
    const spg_buffer kept = spgi_buffer_part(&r->on->w->data, 0, classifier->weights.data.count);
    return spgi_buffer_copy(&kept, &classifier->weights.data);
}

spg_status spgi_descend(spgi_trainer *t, spgi_classifier *classifier, spgi_patience patience)
{
    spgi_run r;
    SPGI_TRY(spgi_run_start(&r, t, classifier));
    if (patience == SPGI_NOT_AT_ALL)
        r.stop = SPG_ERROR_CANCELLED;
    else
        SPGI_TRY(run_rounds(&r, patience));
    return spgi_run_finish(&r, classifier);
}
