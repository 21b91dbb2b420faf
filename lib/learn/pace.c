#include "learn/pace.h"

#include <math.h>

/* Parts of the promised gain: a round that keeps the first succeeds, and one that keeps the second
 * has room for a larger batch. */
static const double enough = 0.6;
static const double ample = 0.85;

enum { LEAST_SAMPLES_PER_TEAM = 4 };

spgi_pace spgi_pace_start(int64_t most)
{
    return (spgi_pace){(double)most, (double)most, (double)most, 0, most > 1};
}

int64_t spgi_pace_batch(spgi_pace *pace, int64_t count)
{
    pace->batch = fmax(1, fmin(pace->batch, (double)spgi_ceil_div(count, LEAST_SAMPLES_PER_TEAM)));
    return (int64_t)pace->batch;
}

double spgi_pace_judge(spgi_pace *pace, spgi_outcome outcome)
{
    const double gain = -outcome.slope - outcome.curvature / 2;
    const double at_best = gain + outcome.rounding;
    if (pace->batch < 2 || (isfinite(at_best) && at_best >= enough * fabs(outcome.promise))) {
        pace->probing = false;
        pace->successes++;
        pace->ceiling = fmin(pace->most, pace->ceiling * (1 + 0.01 * (double)pace->successes));
        if (at_best >= ample * outcome.promise)
            pace->batch = fmax(pace->batch, fmin(2 * pace->batch, pace->ceiling));
        return 1;
    }
    pace->probing &= !(gain > 0);
    pace->successes = 0;
    pace->ceiling = fmax(1, 0.7 * pace->batch);
    pace->batch = fmax(1, gain > 0 ? 0.6 * pace->batch : pace->batch / 3);
    const double part = -outcome.slope / outcome.curvature;
    return isfinite(gain) && part > 0 ? fmin(part, 1) : 0;
}
