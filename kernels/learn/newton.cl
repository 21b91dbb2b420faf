/* A step of Newton's method, and the survey of where it led, in the order of their launches. */
#include "learn/smoothing.h"

SPG_FUNCTION void square_entries(spg_vector_in entries, spg_vector_inout squares)
{
    const spg_i64 k = spg_global_id();
    if (k < spg_length(entries))
        SPG_AT(squares, k) = SPG_AT(entries, k) * SPG_AT(entries, k);
}

/* The objective's first two derivatives at STEP along the direction, whose image is in IMAGES. The
 * slope is summed as a change from the first, which keeps its digits near the optimum. Also leaves
 * how far the centres would move, in the objective's units, and the gap that smoothing causes. */
SPG_FUNCTION void probe_line(PANEL_PARAMETERS)
{
    OPEN_PANEL;
    const spg_real step = CONTROL(STEP), sharpness = CONTROL(SHARPNESS);
    spg_real first = 0, change = 0, bend = 0, shift = 0, error = 0;
    FOR_MY_ROWS (i, samples) {
        const sample s = SAMPLE_OF_PANEL(i);
        const spg_real image = IMAGE_OF(DIRECTION, i), centre = OF_SAMPLE(CENTRES, i);
        const spg_real margin = s.sign * (OF_SAMPLE(SCORES, i) + step * image);
        const response r = loss_response(s, margin, centre, sharpness);
        change -= (s.sign * r.slope - OF_SAMPLE(PULLS, i)) * image;
        bend += r.curvature * image * image;
        if (HAS_KINK(loss) && s.cost > 0) {
            shift += (r.slope - centre) / s.cost * (r.slope - centre) / (2 * sharpness);
            error += gap_at(s, margin, r.slope);
        }
    }
    FOR_MY_ROWS (j, features + 1) {
        const penalty r = penalty_of(p, j);
        const spg_real d = OF_FEATURE(DIRECTION, j);
        first += OF_FEATURE(GRADIENT, j) * d;
        change += r.l2 * step * d * d;
        bend += r.l2 * d * d;
        if (r.l1 > 0) {
            const spg_real w = OF_FEATURE(ITERATE, j), multiplier = OF_FEATURE(MULTIPLIERS, j);
            const spg_real rate = rate_of(p, j, sharpness);
            const response kink = kink_response(r, w + step * d, multiplier, rate);
            change += (kink.slope - kink_response(r, w, multiplier, rate).slope) * d;
            bend += kink.curvature * d * d;
            shift += (kink.slope - multiplier) * (kink.slope - multiplier) / (2 * rate);
            error += r.l1 * fabs(w + step * d) - kink.slope * (w + step * d);
        }
    }
    leave_part(p, FIRST_SLOPE, first);
    leave_part(p, SLOPE_CHANGE, change);
    leave_part(p, BEND, bend);
    leave_part(p, CENTRE_SHIFT, shift);
    leave_part(p, SMOOTHING_ERROR, error);
}

/* Takes the step in the scores, moves the centres if it is time, and differentiates the losses. */
SPG_FUNCTION void step_samples(PANEL_PARAMETERS)
{
    OPEN_PANEL;
    const spg_real step = CONTROL(STEP), old_sharpness = CONTROL(OLD_SHARPNESS);
    spg_real rising = 0, falling = 0, curvature = 0, cost = 0;
    FOR_MY_ROWS (i, samples) {
        const sample s = SAMPLE_OF_PANEL(i);
        const spg_real score =
            OF_SAMPLE(SCORES, i) + (step > 0 ? step * IMAGE_OF(DIRECTION, i) : 0);
        spg_real centre = OF_SAMPLE(CENTRES, i);
        if (old_sharpness > 0)
            centre = loss_response(s, s.sign * score, centre, old_sharpness).slope;
        const response r = loss_response(s, s.sign * score, centre, CONTROL(SHARPNESS));
        OF_SAMPLE(SCORES, i) = score;
        OF_SAMPLE(CENTRES, i) = centre;
        OF_SAMPLE(PULLS, i) = s.sign * r.slope;
        OF_SAMPLE(CURVATURES, i) = r.curvature + CONTROL(DAMPING) * r.nearby;
        rising += fmax(s.sign * r.slope, (spg_real)0);
        falling += fmax(-s.sign * r.slope, (spg_real)0);
        curvature += OF_SAMPLE(CURVATURES, i);
        cost += s.cost;
    }
    leave_part(p, RISING_PULL, rising);
    leave_part(p, FALLING_PULL, falling);
    leave_part(p, TOTAL_CURVATURE, curvature);
    leave_part(p, TOTAL_COST, cost);
}

/* The dual of a free bias asks that Σ α·sign = 0. Scaling down the heavier side keeps α in bounds.
 */
SPG_FUNCTION void balance_pulls(PANEL_PARAMETERS)
{
    OPEN_PANEL;
    const spg_real rising = sum_of(p, RISING_PULL);
    const spg_real falling = sum_of(p, FALLING_PULL);
    FOR_MY_ROWS (i, samples) {
        const spg_real pull = OF_SAMPLE(PULLS, i);
        const spg_real side = pull > 0 ? rising : falling;
        OF_SAMPLE(BALANCED, i) = pull != 0 ? pull * (fmin(rising, falling) / side) : 0;
    }
}

#define FEASIBLE_PULLED(j) OF_FEATURE(p.free_bias ? BALANCED_PULLED : PULLED, j)

/* Steps feature j, whose PULLED and PRECONDITIONER hold the losses' part of the derivatives. */
SPG_FUNCTION void step_feature(panel p, spg_i64 j, spg_real diagonal_share)
{
    const penalty r = penalty_of(p, j);
    const spg_real step = CONTROL(STEP);
    const spg_real w = OF_FEATURE(ITERATE, j) + (step > 0 ? step * OF_FEATURE(DIRECTION, j) : 0);
    spg_real gradient = r.l2 * w - OF_FEATURE(PULLED, j);
    spg_real stiffness = r.l2;
    spg_real candidate = r.l2 == 0 || CONTROL(KEEPS_ITERATE) != 0 ? w : FEASIBLE_PULLED(j);
    if (r.l1 == 0 && r.l2 == 0) {
        /* A free bias has no curvature but the losses', which may be 0. */
        stiffness = CONTROL(DAMPING) * OF_FEATURE(SCALES, j) / 1024 + SPG_EPSILON;
        diagonal_share = 1;
    }
    if (r.l1 > 0) {
        const spg_real old_rate = rate_of(p, j, CONTROL(OLD_SHARPNESS));
        const spg_real rate = rate_of(p, j, CONTROL(SHARPNESS));
        const spg_real multiplier = kink_response(r, w, OF_FEATURE(MULTIPLIERS, j), old_rate).slope;
        const response kink = kink_response(r, w, multiplier, rate);
        OF_FEATURE(MULTIPLIERS, j) = multiplier;
        gradient += kink.slope;
        stiffness += kink.curvature + CONTROL(DAMPING) * kink.nearby;
        candidate = kink.curvature > 0 ? 0 : w + (multiplier - kink.slope) / rate;
    }
    OF_FEATURE(PRECONDITIONER, j) = stiffness + diagonal_share * OF_FEATURE(PRECONDITIONER, j);
    OF_FEATURE(ITERATE, j) = w;
    OF_FEATURE(CANDIDATE, j) = candidate;
    OF_FEATURE(GRADIENT, j) = gradient;
    OF_FEATURE(STIFFNESS, j) = stiffness;
}

/* Takes the step in the weights, and starts the conjugate gradients for the next. */
SPG_FUNCTION void step_features(PANEL_PARAMETERS, spg_real diagonal_share)
{
    OPEN_PANEL;
    const spg_real pull = sum_of(p, RISING_PULL) - sum_of(p, FALLING_PULL);
    const spg_real curvature = sum_of(p, TOTAL_CURVATURE);
    const spg_real cost = sum_of(p, TOTAL_COST);
    spg_real residual = 0, energy = 0, largest = 0;
    FOR_MY_ROWS (j, features + 1) {
        if (j == features) {
            OF_FEATURE(PULLED, j) = bias * pull;
            OF_FEATURE(PRECONDITIONER, j) = bias * bias * curvature;
            OF_FEATURE(SCALES, j) = bias * bias * cost;
        }
        step_feature(p, j, diagonal_share);
        const spg_real gradient = OF_FEATURE(GRADIENT, j);
        const spg_real search = -gradient / OF_FEATURE(PRECONDITIONER, j);
        energy += OF_FEATURE(STIFFNESS, j) * search * search;
        largest = fmax(largest, fabs(FEASIBLE_PULLED(j)));
        residual -= gradient * search;
        OF_FEATURE(DIRECTION, j) = 0;
        OF_FEATURE(RESIDUAL, j) = -gradient;
        OF_FEATURE(SEARCH, j) = search;
    }
    leave_part(p, FIRST_RESIDUAL, residual);
    leave_part(p, EVEN_RESIDUAL, residual);
    leave_part(p, PENALTY_ENERGY, energy);
    leave_part(p, LARGEST_PULLED, largest);
}

/* The primal and the gap of the candidate, whose image is in IMAGES, with no smoothing. Under a
 * pure L1 penalty α is scaled into the dual's constraint ‖Σ α·sign·x‖∞ ≤ 1. */
SPG_FUNCTION void measure_gap(PANEL_PARAMETERS)
{
    OPEN_PANEL;
    const spg_real largest = sum_of(p, LARGEST_PULLED);
    const spg_real scale = l1_ratio == 1 && largest > 1 ? 1 / largest : 1;
    spg_real primal = 0, lost = 0, gap = 0, of_iterate = 0;
    FOR_MY_ROWS (i, samples) {
        const sample s = SAMPLE_OF_PANEL(i);
        const spg_real pull = OF_SAMPLE(free_bias ? BALANCED : PULLS, i);
        const spg_real alpha = within_bounds(s, scale * s.sign * pull);
        const spg_real margin = s.sign * IMAGE_OF(CANDIDATE, i);
        add_exactly(loss_at(s, margin), &primal, &lost);
        gap += gap_at(s, margin, alpha);
        of_iterate += loss_at(s, s.sign * OF_SAMPLE(SCORES, i));
        OF_SAMPLE(DUALS, i) = alpha;
    }
    FOR_MY_ROWS (j, features + 1) {
        const penalty r = penalty_of(p, j);
        add_exactly(penalty_at(r, OF_FEATURE(CANDIDATE, j)), &primal, &lost);
        gap += penalty_gap(r, OF_FEATURE(CANDIDATE, j), scale * FEASIBLE_PULLED(j));
        of_iterate += penalty_at(r, OF_FEATURE(ITERATE, j));
    }
    leave_part(p, PRIMAL, primal);
    leave_part(p, GAP, gap);
    leave_part(p, ITERATE_PRIMAL, of_iterate);
}

/* Adds up sums for the host, from `first` on: one in place of each share. */
SPG_FUNCTION void total_sums(PANEL_PARAMETERS, spg_i32 first)
{
    OPEN_PANEL;
    const spg_real sum = sum_of(p, first + p.share);
    if (leads_column(p))
        TOTAL(first + p.share) = sum;
}
