/* Checking a training problem, and splitting it into classifiers. */
#ifndef SPGI_PROBLEM_H
#define SPGI_PROBLEM_H

#include "learn/classes.h"
#include "learn/classifier.h"

/* The scope owns what it points to. */
typedef struct spgi_problem {
    spg_context *context;
    spg_train_options options;
    spg_type type;
    spg_matrix X; /* CSR */
    const spg_vector *labels;
    int64_t samples, features;
    spgi_classes classes;
    int64_t classifiers;
    double lightest, heaviest; /* of the samples' weights, zeros aside */
    double unit; /* of w·x, for smoothing kinks: 1, or under the absolute loss the labels' size */
} spgi_problem;

spg_status spgi_problem_read(spg_op op, const spg_matrix *X, const spg_vector *labels,
                             const spg_train_options *options, spgi_problem *problem);

/* Sets up the problem's classifiers for that cost, with all their vectors empty. */
spg_status spgi_problem_split(const spgi_problem *problem, double cost,
                              spgi_classifier *classifiers);

/* What coordinate descent cannot do among the options; NULL if nothing. */
const char *spgi_beyond_descent(const spg_train_options *options);

#endif
