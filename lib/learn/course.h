/* The host's decisions for one classifier under Newton's method: how far to step, when to move the
 * centres of the smoothing and sharpen it, and when nothing more is to be gained. */
#ifndef SPGI_COURSE_H
#define SPGI_COURSE_H

#include "core/types.h"

/* The sums of the kernels `measure_gap` and `step_features`. The gap is absolute. */
typedef struct spgi_standing {
    double primal, gap, iterate_primal, residual;
} spgi_standing;

/* The sums of the kernel `probe_line`. */
typedef struct spgi_probe {
    double first_slope, slope_change, bend, centre_shift, smoothing_error;
} spgi_probe;

typedef struct spgi_course {
    double tolerance, rounding, most_sharpness;
    bool has_l1;
    double step, sharpness, old_sharpness, damping; /* for the kernels */
    spgi_standing now;

    /* The line's minimum lies between these steps, at which it has these slopes. */
    double low, high, low_slope, high_slope;
    int32_t probes;

    double last_error; /* of the smoothing, when the centres last moved */
    int64_t last_move; /* the step at which they did */
    double best_gap, best_residual;
    int64_t steps, best_step; /* and the one that last halved the gap */
    int32_t idle_steps;       /* in a row, that rounding alone could explain */
} spgi_course;

spgi_course spgi_course_start(double tolerance, double rounding, double unit, bool has_l1);

/* Counts `now` as progress if it is. */
void spgi_course_note(spgi_course *course);

/* Sets the first step to be probed. Judging a probe then sets the next, or returns true if this one
 * is to be taken, and sets the smoothing to go with it. */
void spgi_course_start_line(spgi_course *course);
bool spgi_course_judge(spgi_course *course, spgi_probe probe);

/* Keeps the classifier where it is. */
void spgi_course_rest(spgi_course *course);
bool spgi_course_is_at_rounding(const spgi_course *course);
bool spgi_course_is_crawling(const spgi_course *course);

#endif
