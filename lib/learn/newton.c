#include "learn/newton.h"

#include "core/backlog.h"
#include "learn/course.h"
#include "learn/shortlist.h"

#include <math.h>

enum {
    /* The most iterations for the first direction; each later one may take one more. Under an L1
     * penalty a step is cut short by the kinks, however exact it is. */
    L2_ITERATIONS = 200,
    L1_ITERATIONS = 50,
    NARROW_STEPS = 5,           /* between two surveys of all features */
    UNWATCHED_ITERATIONS = 4,   /* that a GPU is given between two reads, */
    UNWATCHED_ENTRIES = 1 << 24 /* unless they multiply more entries than this */
};

/* Conjugate gradients stop at this part of the first residual. */
static const double forcing = 0.1;

typedef struct run {
    const spgi_problem *problem;
    spgi_panel *panel;
    spgi_classifier *classifiers;
    spgi_course courses[WIDEST_PANEL];
    bool running[WIDEST_PANEL];
    int64_t steps;
    bool cancelled;
} run;

static void set_controls(run *r)
{
    for (int32_t k = 0; k < r->panel->width; k++) {
        const spgi_course *const c = &r->courses[k];
        r->panel->controls[STEP][k] = c->step;
        r->panel->controls[SHARPNESS][k] = c->sharpness;
        r->panel->controls[OLD_SHARPNESS][k] = c->old_sharpness;
        r->panel->controls[DAMPING][k] = c->damping;
    }
}

static double relative_gap(const spgi_course *c)
{
    const double gap = c->now.gap / fmax(c->now.primal, DBL_MIN);
    return isfinite(gap) && isfinite(c->now.primal) ? fmax(gap, 0) : INFINITY;
}

static spg_status survey(run *r)
{
    const spgi_panel *const p = r->panel;
    set_controls(r);
    SPGI_TRY(spgi_panel_survey(r->panel));
    for (int32_t k = 0; k < p->width; k++) {
        const spgi_standing standing = {p->totals[PRIMAL][k], p->totals[GAP][k],
                                        p->totals[ITERATE_PRIMAL][k], p->totals[FIRST_RESIDUAL][k]};
        if (!isfinite(standing.iterate_primal) || !isfinite(standing.residual))
            return spgi_fail_overflow(r->problem->type);
        r->courses[k].now = standing;
        if (p->problem == r->problem) /* a narrow panel's gap is no sign of progress */
            spgi_course_note(&r->courses[k]);
        spgi_course_rest(&r->courses[k]);
    }
    return SPG_OK;
}

static int64_t epochs_of(const run *r, int32_t k)
{
    return r->classifiers[k].report.epochs + r->courses[k].steps;
}

static bool goes_on(run *r, int32_t k)
{
    const spg_train_options *const options = &r->problem->options;
    const spgi_course *const c = &r->courses[k];
    if (relative_gap(c) <= options->tolerance || r->cancelled)
        return false;
    r->cancelled = spgi_is_cancelled(options, r->classifiers[k].number, epochs_of(r, k),
                                     fmin(relative_gap(c), 1));
    return epochs_of(r, k) < options->max_epochs && !spgi_course_is_at_rounding(c) &&
           !spgi_course_is_crawling(c);
}

static bool any_goes_on(run *r)
{
    bool any = false;
    for (int32_t k = 0; k < r->panel->width; k++) {
        r->running[k] = r->running[k] && goes_on(r, k);
        any |= r->running[k];
    }
    return any && !r->cancelled;
}

static bool has_directions(const run *r, double goal)
{
    for (int32_t k = 0; k < r->panel->width; k++)
        if (r->running[k] && r->panel->totals[EVEN_RESIDUAL][k] > goal * r->courses[k].now.residual)
            return false;
    return true;
}

static spg_status find_directions(run *r)
{
    const int64_t entries = (spgi_pattern_of(&r->problem->X)->nnz + 1) * r->panel->width;
    const int64_t batch =
        spgi_wants_cpu_shape(r->problem->context)
            ? 1
            : spgi_min(UNWATCHED_ITERATIONS, spgi_ceil_div(UNWATCHED_ENTRIES, entries));
    const int64_t most =
        r->steps++ + (r->problem->options.l1_ratio > 0 ? L1_ITERATIONS : L2_ITERATIONS);
    for (int64_t done = 0; done < most; done += batch) {
        SPGI_TRY(spgi_panel_iterate(r->panel, done, batch, forcing * forcing));
        if (has_directions(r, forcing * forcing))
            break;
    }
    return spgi_panel_aim(r->panel);
}

static spg_status search_lines(run *r)
{
    const spgi_panel *const p = r->panel;
    bool searching[WIDEST_PANEL];
    for (int32_t k = 0; k < p->width; k++) {
        searching[k] = r->running[k];
        if (searching[k])
            spgi_course_start_line(&r->courses[k]);
    }
    for (bool any = true; any;) {
        set_controls(r);
        SPGI_TRY(spgi_panel_probe(r->panel));
        any = false;
        for (int32_t k = 0; k < p->width; k++) {
            const spgi_probe probe = {p->totals[FIRST_SLOPE][k], p->totals[SLOPE_CHANGE][k],
                                      p->totals[BEND][k], p->totals[CENTRE_SHIFT][k],
                                      p->totals[SMOOTHING_ERROR][k]};
            searching[k] = searching[k] && !spgi_course_judge(&r->courses[k], probe);
            any |= searching[k];
        }
    }
    return SPG_OK;
}

static spg_status take_steps(run *r)
{
    SPGI_TRY(find_directions(r));
    SPGI_TRY(search_lines(r));
    return survey(r);
}

static bool all_may_step(const run *r)
{
    bool any_is_short = false;
    for (int32_t k = 0; k < r->panel->width; k++) {
        if (r->running[k] && epochs_of(r, k) >= r->problem->options.max_epochs)
            return false;
        any_is_short |=
            r->running[k] && relative_gap(&r->courses[k]) > r->problem->options.tolerance;
    }
    return any_is_short;
}

/* Other features may be left out of the steps, but never out of the gap that is reported. */
static spg_status take_narrow_steps(run *r, spgi_shortlist *list)
{
    spgi_panel *narrow;
    SPGI_TRY(spgi_shortlist_narrow(list, &narrow));
    if (!narrow)
        return take_steps(r);
    r->panel = narrow;
    SPGI_TRY(survey(r));
    for (int32_t step = 0; step == 0 || (step < NARROW_STEPS && all_may_step(r)); step++)
        SPGI_TRY(SPGI_SCOPED(r->problem->context, take_steps(r)));
    r->panel = list->whole;
    SPGI_TRY(spgi_shortlist_widen(list, narrow));
    return survey(r);
}

static spg_status step_to_the_end(run *r)
{
    const bool narrows = spgi_shortlist_pays(r->problem);
    spgi_shortlist list;
    if (narrows)
        SPGI_TRY(spgi_shortlist_new(r->panel, &list));
    while (any_goes_on(r))
        SPGI_TRY(SPGI_SCOPED(r->problem->context,
                             narrows ? take_narrow_steps(r, &list) : take_steps(r)));
    return SPG_OK;
}

/* Σ α·sign·x magnifies what is left of the gradient, so short of the end the iterate is the better
 * model. Its own gap may even meet the tolerance. */
static spg_status keep_unfinished_iterates(run *r)
{
    bool any = false;
    for (int32_t k = 0; k < r->panel->width; k++) {
        const bool unfinished = relative_gap(&r->courses[k]) > r->problem->options.tolerance;
        r->panel->controls[KEEPS_ITERATE][k] = unfinished;
        r->classifiers[k].gave_up = unfinished && !spgi_course_is_at_rounding(&r->courses[k]);
        any |= unfinished;
    }
    return any ? survey(r) : SPG_OK;
}

static spg_status write_report(const run *r, int32_t k)
{
    const spgi_course *const c = &r->courses[k];
    const double gap = relative_gap(c);
    const spg_status short_of_it = r->cancelled ? SPG_ERROR_CANCELLED : SPG_ERROR_NOT_CONVERGED;
    const spg_status status = gap <= r->problem->options.tolerance ? SPG_OK : short_of_it;
    if (isinf(gap))
        return spgi_fail_overflow(r->problem->type);
    r->classifiers[k].report =
        (spg_train_report){status,          .primal = c->now.primal, c->now.primal * (1 - gap), gap,
                           epochs_of(r, k), r->problem->samples,     SPG_TRAIN_NEWTON};
    return SPG_OK;
}

static spg_status train_panel(run *r, const spgi_transposes *transposes, int32_t width)
{
    const spgi_problem *const p = r->problem;
    SPGI_TRY(spgi_panel_new(p, transposes, r->classifiers, width, &r->panel));
    for (int32_t k = 0; k < width; k++) {
        r->courses[k] = spgi_course_start(p->options.tolerance, spgi_rounding_of(p->type), p->unit,
                                          p->options.l1_ratio > 0);
        r->running[k] = true;
    }
    r->steps = 0;
    SPGI_PREPARE(p->context, spgi_panel_iterate(r->panel, 0, 1, 0));
    SPGI_PREPARE(p->context, spgi_panel_probe(r->panel));
    SPGI_TRY(SPGI_SCOPED(p->context, survey(r)));
    SPGI_TRY(step_to_the_end(r));
    SPGI_TRY(keep_unfinished_iterates(r));
    for (int32_t k = 0; k < width; k++)
        SPGI_TRY(write_report(r, k));
    return spgi_panel_deliver(r->panel, r->classifiers);
}

static spg_status train_and_score(run *r, const spgi_transposes *transposes, int64_t first,
                                  int32_t width, const spgi_score_reader *reader)
{
    double *scores;
    SPGI_TRY(train_panel(r, transposes, width));
    if (!reader)
        return SPG_OK;
    SPGI_TRY(spgi_panel_fetch_scores(r->panel, &scores));
    reader->read(reader->self, first, width, scores);
    return SPG_OK;
}

/* A panel's shortlist is the union of its classifiers', so it has no more of them than cores. */
static int64_t widest_panel(const spgi_problem *p)
{
    const int64_t room = spgi_panel_room(p);
    return spgi_shortlist_pays(p) ? spgi_min(room, p->context->info.compute_units) : room;
}

spg_status spgi_newton(const spgi_problem *problem, spgi_classifier *classifiers, int64_t count,
                       const spgi_score_reader *reader)
{
    const int64_t width = spgi_ceil_div(count, spgi_ceil_div(count, widest_panel(problem)));
    spgi_transposes transposes;
    run r = {.problem = problem};
    SPGI_TRY(spgi_transposes_new(problem, &transposes));
    for (int64_t first = 0; first < count; first += width) {
        r.classifiers = classifiers + first;
        SPGI_TRY(SPGI_SCOPED(problem->context,
                             train_and_score(&r, &transposes, first,
                                             (int32_t)spgi_min(width, count - first), reader)));
    }
    return SPG_OK;
}
