/* The losses, for one sample. With the margin m = sign·w·x, the primal is ½‖w‖² + Σ loss(m), and
 * the dual to be minimised is ½‖Σ α·sign·x‖² + Σ φ(α). */
#ifndef SPGI_KERNELS_LOSSES_H
#define SPGI_KERNELS_LOSSES_H

#include "learn/learn_shared.h"

/* But for the logistic loss, φ(α) = softness·α²/2 − goal·α + epsilon·|α| between the bounds. */
typedef struct sample {
    spg_i32 loss;
    spg_real sign, goal, cost, epsilon, softness, lowest, highest;
} sample;

/* A target is ±1, or the label for regression. */
#define SAMPLE_PARAMETERS spg_i32 loss, spg_real epsilon, spg_vector_in targets, spg_vector_in costs
#define SAMPLE_AT(i) make_sample(loss, epsilon, SPG_AT(targets, i), SPG_AT(costs, i))

SPG_FUNCTION sample make_sample(spg_i32 loss, spg_real epsilon, spg_real target, spg_real cost)
{
    sample s;
    s.loss = cost > 0 ? loss : HINGE; /* which holds α at 0 without dividing by the cost */
    s.sign = IS_REGRESSION(loss) ? 1 : target;
    s.goal = IS_REGRESSION(loss) ? target : 1;
    s.cost = cost;
    s.epsilon = IS_REGRESSION(s.loss) ? epsilon : 0;
    const bool bounded = HAS_KINK(s.loss) || s.loss == LOGISTIC;
    s.softness = bounded ? 0 : 1 / (2 * cost);
    s.highest = bounded ? cost : SPG_INFINITY;
    s.lowest = IS_REGRESSION(s.loss) ? -s.highest : 0;
    return s;
}

SPG_FUNCTION spg_real within_bounds(sample s, spg_real alpha)
{
    return fmin(fmax(alpha, s.lowest), s.highest);
}

/* Kahan's sum: many equal losses would otherwise all round the same way. */
SPG_FUNCTION void add_exactly(spg_real term, spg_real *sum, spg_real *lost)
{
    const spg_real before = *sum;
    *sum += term + *lost;
    *lost = term + *lost - (*sum - before);
}

SPG_FUNCTION spg_real clipped(spg_real x, spg_real limit) { return fmin(fmax(x, -limit), limit); }

/* Soft thresholding. */
SPG_FUNCTION spg_real shrunk(spg_real x, spg_real by) { return x - clipped(x, by); }

SPG_FUNCTION spg_real shortfall_at(sample s, spg_real margin)
{
    return IS_REGRESSION(s.loss) || !(margin > 1) ? shrunk(s.goal - margin, s.epsilon) : 0;
}

SPG_FUNCTION spg_real loss_at(sample s, spg_real margin)
{
    if (s.loss == LOGISTIC)
        return s.cost * (fmax(-margin, (spg_real)0) + log1p(exp(-fabs(margin))));
    const spg_real shortfall = shortfall_at(s, margin);
    return s.cost * fabs(shortfall) * (HAS_KINK(s.loss) ? 1 : fabs(shortfall));
}

/* φ for the logistic loss. */
SPG_FUNCTION spg_real entropy(sample s, spg_real alpha)
{
    const spg_real share = alpha / s.cost;
    return share > 0 && share < 1 ? alpha * log(share) + (s.cost - alpha) * log1p(-share) : 0;
}

/* This sample's part of the duality gap: loss(m) + φ(α) + α·m, which is never negative. Summing
 * these is far more exact than subtracting the two objectives. */
SPG_FUNCTION spg_real gap_at(sample s, spg_real margin, spg_real alpha)
{
    if (s.loss == LOGISTIC)
        return fabs(loss_at(s, margin) + entropy(s, alpha) + alpha * margin);
    const spg_real shortfall = s.goal - margin;
    if (shortfall < 0 && !IS_REGRESSION(s.loss))
        return alpha * (s.softness * alpha / 2 - shortfall);
    const spg_real excess = shrunk(shortfall, s.epsilon), slope = excess - s.softness * alpha;
    const spg_real in_tube = s.epsilon * fabs(alpha) - clipped(shortfall, s.epsilon) * alpha;
    if (HAS_KINK(s.loss))
        return ((excess < 0 ? -s.cost : s.cost) - alpha) * excess + in_tube;
    return s.cost * slope * slope + in_tube;
}

/* The dual's derivative in α, but for the logistic loss and the term in epsilon. */
SPG_FUNCTION spg_real slope_at(sample s, spg_real margin, spg_real alpha)
{
    return margin - s.goal + s.softness * alpha;
}

/* The same with that term, which holds α at 0 against any slope that is within epsilon. */
SPG_FUNCTION spg_real whole_slope_at(sample s, spg_real margin, spg_real alpha)
{
    const spg_real slope = slope_at(s, margin, alpha);
    return alpha == 0 ? shrunk(slope, s.epsilon) : slope + (alpha > 0 ? s.epsilon : -s.epsilon);
}

/* True if a slope of more than `least` presses α against a bound, or holds it in the tube. */
SPG_FUNCTION bool is_pinned(sample s, spg_real margin, spg_real alpha, spg_real least)
{
    const spg_real slope = whole_slope_at(s, margin, alpha);
    if (alpha == 0 && fabs(slope_at(s, margin, alpha)) + least < s.epsilon)
        return true;
    return s.loss != LOGISTIC &&
           ((alpha == s.lowest && slope > least) || (alpha == s.highest && slope < -least));
}

/* What moving α does to the dual, but for the term ½‖Δw‖². */
SPG_FUNCTION spg_real change_in_dual(sample s, spg_real margin, spg_real from, spg_real to)
{
    if (s.loss == LOGISTIC)
        return (to - from) * margin + (entropy(s, to) - entropy(s, from));
    return (to - from) * slope_at(s, margin, (from + to) / 2) + s.epsilon * (fabs(to) - fabs(from));
}

/* With α = cost·σ(z), solves z + offset + steepness·σ(z) = 0. Mirrored so that its root is
 * negative, the left side is convex, and Newton's method needs no other guard. */
SPG_FUNCTION spg_real best_logistic_alpha(sample s, spg_real margin, spg_real alpha, spg_real norm)
{
    const spg_real steepness = norm * s.cost;
    const bool mirrored = margin - norm * alpha + steepness / 2 < 0;
    const spg_real start = mirrored ? s.cost - alpha : alpha;
    const spg_real offset = (mirrored ? -margin : margin) - norm * start;
    const spg_real top = fmin(-offset, (spg_real)0);
    spg_real z = start > 0 ? fmin(log(start / (s.cost - start)), top) : top;
    spg_real share = 0;
    for (spg_i32 i = 0; i < 100; i++) {
        const spg_real odds = exp(z);
        share = odds / (1 + odds);
        const spg_real spread = share * (1 - share);
        const spg_real step = (z + offset + steepness * share) / (1 + steepness * spread);
        if (!(fabs(step) > (spg_real)0.03125f)) {
            share -= spread * step;
            break;
        }
        z = fmin(z - step, top);
    }
    return s.cost * (mirrored ? 1 - share : share);
}

/* The α that minimises the dual, given the margin at the present one and the squared norm of x. */
SPG_FUNCTION spg_real best_alpha(sample s, spg_real margin, spg_real alpha, spg_real norm)
{
    if (s.loss == LOGISTIC)
        return within_bounds(s, best_logistic_alpha(s, margin, alpha, norm));
    const spg_real slope = slope_at(s, margin, alpha), bend = norm + s.softness;
    if (s.epsilon == 0)
        return within_bounds(s, slope != 0 ? alpha - slope / bend : alpha);
    const spg_real pull = shrunk(bend * alpha - slope, s.epsilon);
    return pull != 0 ? within_bounds(s, pull / bend) : 0; /* an empty sample may have no bend */
}

#endif
