/* The arrays of dual coordinate descent, and its steps on the device. descent.c decides which step
 * comes when. */
#ifndef SPGI_TRAINER_H
#define SPGI_TRAINER_H

#include "learn/classifier.h"
#include "learn/pace.h"

/* Every classifier uses it in turn. The scope owns it all. */
typedef struct spgi_trainer {
    spg_context *context;
    const spg_train_options *options;
    const spg_matrix *X;
    const spg_vector *labels;
    int64_t samples;
    int64_t most_batch;
    int32_t team_width;
    double bias; /* 0 if there is none */
    spgi_sample_sizes sizes;
    spg_vector alphas; /* the present classifier's */
    spg_vector *norms, *targets, *costs, *margins;
    spg_vector *old_alphas;     /* at the start of the round */
    spg_vector *earlier_alphas; /* at the end of the round before */
    spg_vector *w, *old_w, *anchor;
    spg_vector *promises; /* for each team, and then as many that nobody reads */
    spg_dense *sums;
    spg_buffer *places, *chosen;
    int64_t count; /* of the working set */
} spgi_trainer;

typedef struct spgi_objective {
    double primal;
    double gap;      /* relative */
    double steepest; /* of the slopes that an α is free to follow */
    double size;     /* Σ |α| */
} spgi_objective;

typedef struct spgi_updates {
    int64_t batch, steps;
    double exposure; /* the part of the bias's change that the samples see */
    uint64_t seed;
    bool settling; /* their promise does not count */
} spgi_updates;

/* X is CSR. It, the labels and the options must outlive the result. Refuses a sample that is not
 * finite. */
spg_status spgi_trainer_new(const spg_matrix *X, const spg_vector *labels,
                            const spg_train_options *options, spgi_trainer **trainer);

/* Gives a copy of a trainer its own arrays, but for those that updates use. */
spg_status spgi_trainer_allocate_state(spgi_trainer *t);
spg_status spgi_trainer_pose(spgi_trainer *t, const spgi_classifier *classifier);

/* w = Σ α·y·x */
spg_status spgi_trainer_sum_samples(const spgi_trainer *t);

/* Sums w anew from α, to its last place whatever the order of the atomics. `size` is Σ |α|. */
spg_status spgi_trainer_sum_exactly(const spgi_trainer *t, double size);

/* A survey also saves the state, which comparing and shortening refer to. */
spg_status spgi_trainer_survey(const spgi_trainer *t, spgi_objective *survey);

/* Leaves out of the working set the samples that a slope above `firmly` holds at a bound. */
spg_status spgi_trainer_choose(spgi_trainer *t, double firmly);
spg_status spgi_trainer_update(spgi_trainer *t, spgi_updates updates);

/* Sets the anchor to the bias's weight as the samples saw it with that exposure. */
spg_status spgi_trainer_move_anchor(const spgi_trainer *t, double exposure);
spg_status spgi_trainer_compare(const spgi_trainer *t, int64_t batch, spgi_outcome *outcome);
spg_status spgi_trainer_shorten(spgi_trainer *t, double part);

/* Moves α on by `factor` times its change since the last call, but not w. -1 takes it back. */
spg_status spgi_trainer_extrapolate(spgi_trainer *t, double factor);

#endif
