#include "learn/methods.h"

#include "learn/crew.h"
#include "learn/descent.h"
#include "learn/newton.h"
#include "learn/stack.h"

#include <math.h>

enum {
    FEW_ENTRIES = 1 << 15, /* over which an epoch costs less than Newton's method's set-up */
    MANY_CORES = 8,
    VALUES_PER_ENTRY = 10, /* of memory, for X, its transposes and the sort that makes them */
    VALUES_PER_LINE = 32   /* for each sample and feature */
};

/* The part of X that is stored, from which samples share too much to be updated side by side. */
static const double crowded = 0.01;

/* Coordinate descent works in place, so it is left to finish what only it has the room for. */
static bool may_use_newton(const spgi_problem *p)
{
    const double values = VALUES_PER_ENTRY * (double)spgi_pattern_of(&p->X)->nnz +
                          VALUES_PER_LINE * ((double)p->samples + (double)p->features);
    return p->options.solver != SPG_TRAIN_DUAL &&
           values * (double)spg_type_size(p->type) <= (double)p->context->info.memory_bytes;
}

/* Coordinate descent needs the fewest passes over X, and Newton's method makes the fastest ones: on
 * every core, and for all classifiers at once. */
static bool prefers_newton(const spgi_problem *p, int64_t count)
{
    const int64_t entries = spgi_pattern_of(&p->X)->nnz;
    const bool is_crowded = (double)entries >= crowded * (double)p->samples * (double)p->features;
    if (entries < FEW_ENTRIES || (!is_crowded && spgi_burdens_newton(&p->X, p->options.loss)))
        return false;
    if (!spgi_wants_cpu_shape(p->context))
        return is_crowded || count > 1;
    return p->context->info.compute_units >= MANY_CORES ||
           (is_crowded && !spgi_has_kink(p->options.loss));
}

static bool starts_with_newton(const spgi_problem *p, int64_t count)
{
    if (p->options.solver != SPG_TRAIN_AUTO)
        return p->options.solver == SPG_TRAIN_NEWTON;
    return spgi_beyond_descent(&p->options) || (may_use_newton(p) && prefers_newton(p, count));
}

/* Counts in `done` how many it saw to their end. The next, if any, starts where it was left. */
static spg_status descend_in_turn(const spgi_problem *p, spgi_classifier *classifiers,
                                  int64_t count, int64_t *done)
{
    spgi_patience patience = may_use_newton(p) ? SPGI_WHILE_FAST : SPGI_TO_THE_END;
    spgi_trainer *trainer;
    SPGI_TRY(spgi_trainer_new(&p->X, p->labels, &p->options, &trainer));
    if (spgi_stacking_pays(p, count)) {
        SPGI_TRY(SPGI_SCOPED(p->context, spgi_descend_stacked(p, classifiers, count, patience)));
        if (classifiers[0].gave_up)
            return SPG_OK;
        if (classifiers[0].report.status == SPG_ERROR_CANCELLED)
            patience = SPGI_NOT_AT_ALL;
    }
    if (spgi_wants_cpu_shape(p->context) && count > 1)
        SPGI_TRY(SPGI_SCOPED(p->context,
                             spgi_descend_in_crew(trainer, classifiers, count, &patience, done)));
    while (*done < count && !classifiers[*done].gave_up) {
        spgi_classifier *const c = &classifiers[*done];
        SPGI_TRY(spgi_descend(trainer, c, patience));
        if (c->report.status == SPG_ERROR_CANCELLED)
            patience = SPGI_NOT_AT_ALL;
        *done += !c->gave_up;
    }
    if (*done < count) {
        classifiers[*done].start = classifiers[*done].alphas;
        classifiers[*done].start_weights = classifiers[*done].weights;
    }
    return SPG_OK;
}

/* Goes on from Newton's α, and keeps the result with the smaller gap. */
static spg_status descend_further(const spgi_problem *p, spgi_classifier *c)
{
    spgi_trainer *trainer;
    spg_vector *alphas, *weights;
    SPGI_TRY(spgi_trainer_new(&p->X, p->labels, &p->options, &trainer));
    SPGI_TRY(spgi_vector_new(p->context, p->type, p->samples, &alphas));
    SPGI_TRY(spgi_vector_new(p->context, p->type, c->weights.data.count, &weights));
    spgi_classifier again = *c;
    again.start = c->alphas;
    again.alphas = *alphas;
    again.weights = *weights;
    SPGI_TRY(spgi_descend(trainer, &again, SPGI_WHILE_FAST));
    if (again.report.status == SPG_ERROR_CANCELLED)
        c->report.status = SPG_ERROR_CANCELLED;
    if (!(again.report.gap < c->report.gap))
        return SPG_OK;
    c->report = again.report;
    c->gave_up = again.gave_up;
    SPGI_TRY(spgi_buffer_copy(&alphas->data, &c->alphas.data));
    return spgi_buffer_copy(&weights->data, &c->weights.data);
}

static bool any_is_cancelled(const spgi_classifier *classifiers, int64_t count)
{
    for (int64_t k = 0; k < count; k++)
        if (classifiers[k].report.status == SPG_ERROR_CANCELLED)
            return true;
    return false;
}

spg_status spgi_fit(const spgi_problem *p, spgi_classifier *classifiers, int64_t count)
{
    int64_t done = 0;
    if (!starts_with_newton(p, count))
        SPGI_TRY(SPGI_SCOPED(p->context, descend_in_turn(p, classifiers, count, &done)));
    if (done < count)
        SPGI_TRY(SPGI_SCOPED(p->context, spgi_newton(p, classifiers + done, count - done, NULL)));
    if (p->options.solver != SPG_TRAIN_AUTO || spgi_beyond_descent(&p->options))
        return SPG_OK;
    for (int64_t k = done; k < count; k++) {
        const spg_train_report *const report = &classifiers[k].report;
        if (report->status == SPG_ERROR_NOT_CONVERGED && report->epochs < p->options.max_epochs &&
            !any_is_cancelled(classifiers, count))
            SPGI_TRY(SPGI_SCOPED(p->context, descend_further(p, &classifiers[k])));
    }
    return SPG_OK;
}

static spg_status explain(const spgi_problem *p, const spgi_classifier *c)
{
    const spg_train_report *const r = &c->report;
    if (r->status == SPG_ERROR_CANCELLED)
        return SPGI_FAIL(r->status, "cancelled after %" PRId64 " epochs", r->epochs);
    if (c->gave_up || r->epochs >= p->options.max_epochs)
        return SPGI_FAIL(r->status,
                         "the gap is still %.3g after %" PRId64
                         " epochs: scaling the features or a lower cost makes it fall faster",
                         r->gap, r->epochs);
    return SPGI_FAIL(r->status, "rounding in %s keeps the gap at %.3g, above %.3g",
                     spg_type_name(p->type), r->gap, p->options.tolerance);
}

spg_status spgi_sum_reports(const spgi_problem *p, const spgi_classifier *classifiers,
                            int64_t count, spg_train_report *all)
{
    *all = (spg_train_report){0};
    for (int64_t k = 0; k < count; k++) {
        const spg_train_report *const one = &classifiers[k].report;
        if (one->status != SPG_OK && all->status != SPG_ERROR_CANCELLED)
            all->status = explain(p, &classifiers[k]);
        all->primal += one->primal;
        all->dual += one->dual;
        all->gap = fmax(all->gap, one->gap);
        all->epochs = spgi_max(all->epochs, one->epochs);
        all->batch = one->batch;
        all->solver = one->solver;
    }
    return all->status;
}
