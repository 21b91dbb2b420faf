/* One weight vector to be trained, and what both methods do with it. */
#ifndef SPGI_CLASSIFIER_H
#define SPGI_CLASSIFIER_H

#include "matrix/matrix.h"

#include <float.h>

/* Any of the vectors may be empty, but coordinate descent needs `alphas`. */
typedef struct spgi_classifier {
    int64_t number;
    double positive; /* the label with y = 1 */
    double positive_cost;
    double other_cost;
    spg_vector start; /* the first samples' α */
    spg_vector alphas;
    spg_vector weights;       /* with or without a place for the bias */
    spg_vector start_weights; /* likewise; for Newton's method */
    const spg_buffer *folds;  /* each sample's, in i32; NULL to train on all */
    int32_t fold;             /* the one that is left out */
    spg_train_report report;  /* a second method goes on counting its epochs */
    bool gave_up;             /* it stopped short because the method was too slow */
} spgi_classifier;

typedef enum spgi_patience { SPGI_NOT_AT_ALL, SPGI_WHILE_FAST, SPGI_TO_THE_END } spgi_patience;

/* Of the samples' squared norms. */
typedef struct spgi_sample_sizes {
    double mean, largest;
} spgi_sample_sizes;

static inline double spgi_rounding_of(spg_type type)
{
    return spgi_is_double(type) ? DBL_EPSILON : FLT_EPSILON;
}

static inline bool spgi_has_kink(spg_loss loss)
{
    return loss == SPG_LOSS_HINGE || loss == SPG_LOSS_ABSOLUTE;
}

/* With fewer samples than features most end near the loss's kink, and Newton's method takes some
 * ten times its usual passes to find which. */
static inline bool spgi_burdens_newton(const spg_matrix *X, spg_loss loss)
{
    return spgi_rows(X, SPG_OP_NONE) < spgi_cols(X, SPG_OP_NONE) &&
           (spgi_has_kink(loss) || loss == SPG_LOSS_SQUARED_HINGE);
}

/* X is CSR. Refuses a sample that is not finite. */
spg_status spgi_measure_samples(const spg_matrix *X, spg_vector *norms, spgi_sample_sizes *sizes);

/* Fills a column each with the samples' targets, costs and first α. */
spg_status spgi_pose(const spg_train_options *options, const spg_vector *labels,
                     const spgi_classifier *classifier, spg_dense *targets, spg_dense *costs,
                     spg_dense *alphas);

/* Asks the user's callback, if there is one. */
bool spgi_is_cancelled(const spg_train_options *options, int64_t number, int64_t epochs,
                       double gap);
spg_status spgi_fail_overflow(spg_type type);

#endif
