/* How many samples to update at once. Too many overshoot together along what they share, which
 * shows when a round gains less than its updates promised one by one. */
#ifndef SPGI_PACE_H
#define SPGI_PACE_H

#include "core/types.h"

typedef struct spgi_pace {
    double batch;
    double ceiling; /* just under the last batch that failed; it rises as rounds succeed */
    double most;
    int64_t successes; /* since the last failure */
    bool probing;      /* no round has gained yet, so rounds are kept short */
} spgi_pace;

/* The sums of the kernel `compare`, in its order. */
typedef struct spgi_outcome {
    double slope, curvature, rounding, promise;
} spgi_outcome;

spgi_pace spgi_pace_start(int64_t most);

/* The batch for a round over `count` samples. */
int64_t spgi_pace_batch(spgi_pace *pace, int64_t count);

/* Adapts the batch, and returns the part of the round to keep, from 0 to 1. What is kept never
 * worsens the dual, and failures lead to a batch of 1, which is plain coordinate descent. */
double spgi_pace_judge(spgi_pace *pace, spgi_outcome outcome);

#endif
