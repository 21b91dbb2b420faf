/* The losses and the penalty as Newton's method sees them. The kinks of a loss and of |w| are
 * rounded as in the augmented Lagrangian method: the slope runs through the kink at the rate σ,
 * and at the kink itself it is the last estimate of the multiplier. */
#ifndef SPGI_KERNELS_SMOOTHING_H
#define SPGI_KERNELS_SMOOTHING_H

#include "learn/panel.h"

/* A derivative, and the size of the next. */
typedef struct response {
    spg_real slope, curvature;
    spg_real nearby; /* where it is flat: the curvature further on, fading with the distance */
} response;

SPG_FUNCTION spg_real fading(spg_real distance)
{
    const spg_real part = 1 / (1 + 8 * fabs(distance));
    return part * part;
}

/* It has a kink on each side of the tube, and is flat within and beyond them. */
SPG_FUNCTION response absolute_response(sample s, spg_real score, spg_real centre, spg_real rate)
{
    const spg_real pull = centre + rate * (s.goal - score);
    const spg_real unbounded = fabs(pull) - rate * s.epsilon;
    const spg_real size = fmin(fmax(unbounded, (spg_real)0), s.cost);
    const response r = {pull < 0 ? -size : size, size == unbounded ? rate : 0,
                        size == unbounded ? 0 : rate * fading((unbounded - size) / s.cost)};
    return r;
}

/* The slope is α. */
SPG_FUNCTION response loss_response(sample s, spg_real margin, spg_real centre, spg_real sharpness)
{
    response r = {0, 0, 0};
    if (s.loss == HINGE) {
        const spg_real unbounded = centre + sharpness * s.cost * (1 - margin);
        r.slope = within_bounds(s, unbounded);
        r.curvature = r.slope == unbounded ? sharpness * s.cost : 0;
        if (r.slope != unbounded)
            r.nearby = sharpness * s.cost * fading((unbounded - r.slope) / s.cost);
    } else if (s.loss == ABSOLUTE) {
        r = absolute_response(s, margin, centre, sharpness * s.cost);
    } else if (s.loss == LOGISTIC) {
        const spg_real odds = exp(-fabs(margin));
        const spg_real larger = 1 / (1 + odds);
        r.slope = s.cost * (margin > 0 ? odds * larger : larger);
        r.curvature = s.cost * odds * larger * larger;
    } else {
        r.slope = 2 * s.cost * shortfall_at(s, margin);
        r.curvature = r.slope != 0 || (s.loss == SQUARED && s.epsilon == 0) ? 2 * s.cost : 0;
        if (r.curvature == 0 && s.loss == SQUARED_HINGE)
            r.nearby = 2 * s.cost * fading(margin - 1);
    }
    return r;
}

/* l1·|w| + l2·w²/2 */
typedef struct penalty {
    spg_real l1, l2;
} penalty;

SPG_FUNCTION penalty penalty_of(panel p, spg_i64 j)
{
    const bool exempt = p.free_bias && j == p.features;
    const penalty r = {exempt ? 0 : p.l1_ratio, exempt ? 0 : 1 - p.l1_ratio};
    return r;
}

SPG_FUNCTION spg_real penalty_at(penalty r, spg_real w)
{
    return r.l1 * fabs(w) + r.l2 * w * w / 2;
}

/* The penalty's part of the duality gap, where v is Σ α·sign·x. Without l2, |v| is at most l1. */
SPG_FUNCTION spg_real penalty_gap(penalty r, spg_real w, spg_real v)
{
    const spg_real miss = r.l2 * w - shrunk(v, r.l1);
    return r.l1 * fabs(w) - clipped(v, r.l1) * w + (r.l2 > 0 ? miss * miss / (2 * r.l2) : 0);
}

/* A feature's own σ grows with its scale, as the losses' curvature does. */
SPG_FUNCTION spg_real rate_of(panel p, spg_i64 j, spg_real sharpness)
{
    return sharpness * (1 + OF_FEATURE(SCALES, j) / 16);
}

/* Of l1·|w| alone. */
SPG_FUNCTION response kink_response(penalty r, spg_real w, spg_real multiplier, spg_real rate)
{
    const spg_real unbounded = multiplier + rate * w;
    const response found = {clipped(unbounded, r.l1), fabs(unbounded) < r.l1 ? rate : 0,
                            fabs(unbounded) < r.l1 ? 0 : rate * fading(fabs(unbounded) / r.l1 - 1)};
    return found;
}

#endif
