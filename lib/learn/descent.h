/* Dual coordinate descent: minimise ½‖w‖² + Σ φ(α), with w = Σ α·sign·x, one α at a time. Hsieh et
 * al. (2008); for the logistic loss, Yu, Huang and Lin (2011).
 *
 * A round updates many samples at once with atomics, as in Hsieh, Yu and Dhillon (2015). It is then
 * judged as a whole, and cut short if it overshot. */
#ifndef SPGI_DESCENT_H
#define SPGI_DESCENT_H

#include "learn/trainer.h"

/* One classifier's way to its optimum. */
typedef struct spgi_run {
    spgi_trainer *on;
    int64_t number;
    spgi_pace pace;
    spgi_objective now;
    uint64_t launches;
    double updates;
    int64_t rounds;
    int64_t streak;      /* rounds since the momentum was last dropped */
    double earlier_dual; /* at the end of the round before */
    /* The smallest gap so far, its round, and the gain promised since. */
    double best_gap;
    int64_t best_round;
    double promised;
    double reviewed_gap, reviewed_epochs; /* the best gap at the last review, and when that was */
    spg_status stop;
    bool gave_up;
} spgi_run;

/* Fills the classifier's α, weights and report. Stopping short is no failure here, but the status
 * of the report. */
spg_status spgi_descend(spgi_trainer *trainer, spgi_classifier *classifier, spgi_patience patience);

/* The stages of that, for running several classifiers in step. A round is: add momentum, and if
 * that moved α sum w anew; choose; update; judge. */
spg_status spgi_run_start(spgi_run *r, spgi_trainer *trainer, const spgi_classifier *classifier);
bool spgi_run_goes_on(spgi_run *r, spgi_patience patience);
spg_status spgi_run_add_momentum(spgi_run *r, bool *moved);
spg_status spgi_run_choose(spgi_run *r);
spgi_updates spgi_run_lone_updates(spgi_run *r); /* which count as done */
spg_status spgi_run_judge(spgi_run *r, int64_t batch);
spg_status spgi_run_finish(const spgi_run *r, spgi_classifier *classifier);

#endif
