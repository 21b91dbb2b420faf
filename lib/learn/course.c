#include "learn/course.h"

#include <math.h>

enum { MOST_PROBES = 40, MOST_IDLE_STEPS = 10, LEAST_PATIENCE = 300, EASY_STEPS = 2 };

/* A step is taken where the slope is down to this part of the first. */
static const double flat = 0.1;

/* The centres move once a full step promises less than this part of what moving them would. */
static const double settled = 0.5;

/* The smoothing is sharpened by this factor unless its error has fallen by the next. */
static const double sharpening = 2;
static const double fast_fall = 0.25;

/* The part of the tolerance that the smoothing may use up. */
static const double smoothing_share = 0.7;

/* A step that is shorter than the first ran into kinks; one over the second met hardly any. */
static const double short_step = 0.5;
static const double full_step = 0.9;

spgi_course spgi_course_start(double tolerance, double rounding, double unit, bool has_l1)
{
    return (spgi_course){tolerance,
                         rounding,
                         1 / (unit * sqrt(rounding)),
                         has_l1,
                         .step = 1,
                         .sharpness = (has_l1 ? 0.05 : 0.2) / unit,
                         .damping = 1e-4,
                         .last_error = INFINITY,
                         .best_gap = INFINITY,
                         .best_residual = INFINITY};
}

void spgi_course_note(spgi_course *c)
{
    if (c->now.gap < c->best_gap / 2) {
        c->best_gap = c->now.gap;
        c->best_step = c->steps;
        c->idle_steps = 0;
    }
    if (c->now.residual < c->best_residual / 2) {
        c->best_residual = c->now.residual;
        c->idle_steps = 0;
    }
}

void spgi_course_start_line(spgi_course *c)
{
    c->step = 1;
    c->low = 0;
    c->high = INFINITY;
    c->probes = 0;
    c->old_sharpness = 0;
    c->steps++;
}

/* Newton's step for the root of the slope if that stays within the bracket, and otherwise the
 * secant's, kept from the ends. */
static double next_step(const spgi_course *c, double slope, double bend)
{
    const double newton = c->step - slope / bend;
    if (isinf(c->high))
        return fmin(newton, 16 * c->step);
    if (newton > c->low && newton < c->high && c->probes % 4 != 0)
        return newton;
    const double part = isfinite(c->high_slope) ? c->low_slope / (c->low_slope - c->high_slope) : 0;
    return c->low + fmin(fmax(part, c->low > 0 ? 0.25 : 1e-3), 0.75) * (c->high - c->low);
}

/* The multipliers' update of the augmented Lagrangian method. Once the smoothing is within the
 * tolerance, only the gradient is left to be brought down. */
static void consider_recentring(spgi_course *c, spgi_probe probe)
{
    const double primal = c->now.iterate_primal;
    const double error = probe.smoothing_error + (c->has_l1 ? fmax(c->now.primal - primal, 0) : 0);
    if (-fmax(c->step, 1) * probe.first_slope / 2 > settled * probe.centre_shift ||
        error <= smoothing_share * c->tolerance * primal)
        return;
    c->old_sharpness = c->sharpness;
    /* Sharper kinks shorten the steps, so they are for when Newton's method has had it easy. */
    const bool easy = c->steps - c->last_move <= EASY_STEPS && c->step >= short_step;
    if (easy && error > fast_fall * c->last_error)
        c->sharpness = fmin(sharpening * c->sharpness, c->most_sharpness);
    c->last_error = error;
    c->last_move = c->steps;
    if (error > 16 * c->rounding * primal &&
        probe.centre_shift > c->rounding * c->rounding * primal)
        c->idle_steps = 0;
}

static bool take_step(spgi_course *c, spgi_probe probe)
{
    const double gain = c->step > 0 ? -c->step * probe.first_slope / 2 : 0;
    c->idle_steps = gain > c->rounding * c->now.iterate_primal ? 0 : c->idle_steps + 1;
    /* As in the Levenberg-Marquardt method, a short step asks for more damping. */
    const double factor = c->step < short_step ? 4 : c->step > full_step ? 0.25 : 1;
    c->damping = fmin(fmax(factor * c->damping, c->rounding), 1);
    consider_recentring(c, probe);
    return true;
}

bool spgi_course_judge(spgi_course *c, spgi_probe probe)
{
    const double slope = probe.first_slope + probe.slope_change;
    if (c->probes++ == 0)
        c->low_slope = probe.first_slope;
    if (!(probe.first_slope < 0) || c->probes == MOST_PROBES) {
        c->step = c->low;
        return take_step(c, probe);
    }
    if (fabs(slope) <= -flat * probe.first_slope)
        return take_step(c, probe);
    if (slope < 0) {
        c->low = c->step;
        c->low_slope = slope;
    } else {
        c->high = c->step;
        c->high_slope = slope;
    }
    c->step = next_step(c, slope, probe.bend);
    return false;
}

void spgi_course_rest(spgi_course *c) { c->step = c->old_sharpness = 0; }

bool spgi_course_is_at_rounding(const spgi_course *c) { return c->idle_steps >= MOST_IDLE_STEPS; }

bool spgi_course_is_crawling(const spgi_course *c)
{
    return c->steps - c->best_step > spgi_max(LEAST_PATIENCE, c->best_step);
}
