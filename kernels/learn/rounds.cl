/* What comes before and after a round of descent. Kernels that sum leave one row of `sums` for each
 * group, which the host adds up. */
#include "common.h"
#include "learn/losses.h"

SPG_FUNCTION void leave_sum(spg_team team, spg_real mine, spg_dense_inout sums, spg_i32 which)
{
    const spg_real sum = spg_group_sum(team, mine);
    if (spg_local_id() == 0)
        SPG_AT2(sums, spg_group_id(), which) = sum;
}

SPG_FUNCTION void square_norms(spg_team team, spg_csr_in X, spg_vector_inout norms)
{
    const spg_i64 i = spg_team_id();
    spg_real sum = 0;
    SPG_TEAM_FOR_LINE (spg_row_line_if(X, i, i < spg_rows(X)), k)
        sum += spg_entry(X, k) * spg_entry(X, k);
    sum = spg_team_sum(team, sum);
    if (i < spg_rows(X) && spg_team_lane() == 0)
        SPG_AT(norms, i) = sum;
}

/* Sets up one classifier, as a column of each of the last three arrays. `start` holds the α of as
 * many samples as have one. `weights` and `folds` may be null; the samples of `fold` cost nothing.
 */
SPG_FUNCTION void pose(spg_i32 loss, spg_vector_in labels, SPG_GLOBAL const spg_real *weights,
                       SPG_GLOBAL const spg_i32 *folds, spg_i32 fold, spg_real positive,
                       spg_real positive_cost, spg_real other_cost, spg_vector_in start,
                       spg_dense_inout targets, spg_dense_inout costs, spg_dense_inout alphas)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_length(labels))
        return;
    const bool is_positive = SPG_AT(labels, i) == positive;
    const spg_real target = IS_REGRESSION(loss) ? SPG_AT(labels, i) : is_positive ? 1 : -1;
    const spg_real weight = folds && folds[i] == fold ? 0 : weights ? weights[i] : 1;
    const spg_real cost = weight * (is_positive ? positive_cost : other_cost);
    SPG_AT2(targets, i, 0) = target;
    SPG_AT2(costs, i, 0) = cost;
    SPG_AT2(alphas, i, 0) = within_bounds(make_sample(loss, 0, target, cost),
                                          i < spg_length(start) ? SPG_AT(start, i) : 0);
}

/* Turns X·w into the margins, and saves the state. Leaves the primal, the gap, the steepest
 * slope that an α is free to follow, and Σ |α|. */
SPG_FUNCTION void survey(spg_team team, SAMPLE_PARAMETERS, spg_real bias, spg_vector_in alphas,
                         spg_vector_in w, spg_vector_inout margins, spg_vector_inout old_alphas,
                         spg_vector_inout old_w, spg_dense_inout sums)
{
    spg_real primal = 0;
    spg_real lost = 0;
    spg_real gap = 0;
    spg_real steepest = 0;
    spg_real size = 0;
    FOR_MY_ELEMENTS (i, spg_length(alphas)) {
        const sample s = SAMPLE_AT(i);
        const spg_real alpha = SPG_AT(alphas, i);
        const spg_real margin = s.sign * (SPG_AT(margins, i) + bias * SPG_AT(w, spg_length(w) - 1));
        SPG_AT(margins, i) = margin;
        SPG_AT(old_alphas, i) = alpha;
        add_exactly(loss_at(s, margin), &primal, &lost);
        gap += gap_at(s, margin, alpha);
        size += fabs(alpha);
        if (!is_pinned(s, margin, alpha, 0))
            steepest = fmax(steepest, fabs(whole_slope_at(s, margin, alpha)));
    }
    FOR_MY_ELEMENTS (j, spg_length(w)) {
        SPG_AT(old_w, j) = SPG_AT(w, j);
        add_exactly(SPG_AT(w, j) * SPG_AT(w, j) / 2, &primal, &lost);
    }
    leave_sum(team, primal, sums, 0);
    leave_sum(team, gap, sums, 1);
    leave_sum(team, size, sums, 3);
    steepest = spg_group_max_real(team, steepest);
    if (spg_local_id() == 0)
        SPG_AT2(sums, spg_group_id(), 2) = steepest;
}

/* The working set leaves out the samples that are firmly pinned. */
SPG_FUNCTION void mark_chosen(SAMPLE_PARAMETERS, spg_vector_in margins, spg_vector_in alphas,
                              spg_real firmly, SPG_GLOBAL spg_index *marks)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_length(alphas))
        marks[i] = !is_pinned(SAMPLE_AT(i), SPG_AT(margins, i), SPG_AT(alphas, i), firmly);
}

SPG_FUNCTION void list_chosen(spg_i64 count, SPG_GLOBAL const spg_index *places,
                              SPG_GLOBAL spg_index *chosen)
{
    const spg_i64 i = spg_global_id();
    if (i < count && places[i + 1] > places[i])
        chosen[places[i]] = (spg_index)i;
}

/* The part t of the round changes the dual by at most t·slope + t²·curvature/2, and by just that at
 * t = 1. Leaves those two, a bound on the slope's rounding, and the sum of the promises. */
SPG_FUNCTION void compare(spg_team team, SAMPLE_PARAMETERS, spg_vector_in margins,
                          spg_vector_in old_alphas, spg_vector_in alphas, spg_vector_in old_w,
                          spg_vector_in w, spg_vector_in promises, spg_dense_inout sums)
{
    spg_real slope = 0;
    spg_real size = 0;
    FOR_MY_ELEMENTS (i, spg_length(alphas)) {
        const spg_real old = SPG_AT(old_alphas, i);
        const spg_real alpha = SPG_AT(alphas, i);
        if (alpha == old)
            continue;
        const sample s = SAMPLE_AT(i);
        slope += change_in_dual(s, SPG_AT(margins, i), old, alpha);
        size += s.loss == LOGISTIC ? s.cost
                                   : fabs(alpha - old) * (fabs(SPG_AT(margins, i)) + fabs(s.goal));
    }
    spg_real curvature = 0;
    FOR_MY_ELEMENTS (j, spg_length(w))
        curvature += (SPG_AT(w, j) - SPG_AT(old_w, j)) * (SPG_AT(w, j) - SPG_AT(old_w, j));
    spg_real promise = 0;
    FOR_MY_ELEMENTS (k, spg_length(promises))
        promise += SPG_AT(promises, k);
    leave_sum(team, slope, sums, 0);
    leave_sum(team, curvature, sums, 1);
    leave_sum(team, size * SPG_EPSILON, sums, 2);
    leave_sum(team, promise, sums, 3);
}

/* What a round that diverged left may be no number at all. */
SPG_FUNCTION spg_real part_way(spg_real from, spg_real to, spg_real part)
{
    return part > 0 ? from + part * (to - from) : from;
}

SPG_FUNCTION void shorten(SAMPLE_PARAMETERS, spg_real part, spg_vector_in old_alphas,
                          spg_vector_in old_w, spg_vector_inout alphas, spg_vector_inout w)
{
    FOR_MY_ELEMENTS (i, spg_length(alphas))
        SPG_AT(alphas, i) =
            within_bounds(SAMPLE_AT(i), part_way(SPG_AT(old_alphas, i), SPG_AT(alphas, i), part));
    FOR_MY_ELEMENTS (j, spg_length(w))
        SPG_AT(w, j) = part_way(SPG_AT(old_w, j), SPG_AT(w, j), part);
}

/* `earlier` holds nothing yet where the factor is 0, and a factor of -1 goes back to it exactly. */
SPG_FUNCTION void extrapolate(SAMPLE_PARAMETERS, spg_real factor, spg_vector_inout earlier,
                              spg_vector_inout alphas)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_length(alphas))
        return;
    const spg_real alpha = factor < 0 ? SPG_AT(earlier, i) : SPG_AT(alphas, i);
    const spg_real push = factor > 0 ? factor * (alpha - SPG_AT(earlier, i)) : 0;
    SPG_AT(earlier, i) = alpha;
    SPG_AT(alphas, i) = within_bounds(SAMPLE_AT(i), alpha + push);
}
