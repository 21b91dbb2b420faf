/* Training one classifier by dual coordinate descent, in rounds. A round updates many samples at
 * once with atomics; it is then judged as a whole, and cut short if it overshot. */
#ifndef SPGI_DESCENT_H
#define SPGI_DESCENT_H

#include "matrix/matrix.h"

/* The samples, and the arrays that every classifier uses in turn. The scope owns it all. */
typedef struct spgi_descent spgi_descent;

typedef struct spgi_classifier {
    int64_t number;
    double positive; /* the label with y = 1 */
    double positive_cost;
    double other_cost;
    spg_vector start; /* the first samples' α; may be empty */
    spg_vector alphas;
    spg_vector weights; /* with or without a place for the bias */
} spgi_classifier;

/* X is CSR. It, the labels and the options must outlive the result. Refuses a sample that is not
 * finite. */
spg_status spgi_descent_new(const spg_matrix *X, const spg_vector *labels,
                            const spg_train_options *options, spgi_descent **descent);

/* Fills the classifier's α and weights. Stopping short is no failure here, but the status of the
 * report; an `idle` classifier stays at its start. */
spg_status spgi_descend(const spgi_descent *descent, spgi_classifier *classifier, bool idle,
                        spg_train_report *report);

#endif
