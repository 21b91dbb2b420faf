#include "learn/problem.h"

#include "learn/model.h"
#include "matrix/orient.h"
#include "primitives/primitives.h"

#include <math.h>

enum { DEFAULT_EPOCHS = 1000000 };

static const spg_train_options defaults = {.loss = SPG_LOSS_SQUARED_HINGE,
                                           .file_base = 1,
                                           .cost = 1,
                                           .bias = -1,
                                           .tolerance = 1e-3,
                                           .max_epochs = -1,
                                           .seed = 1};

spg_status spg_train_options_init(spg_train_options *options, size_t size)
{
    return spgi_options_init(options, size, &defaults, sizeof defaults);
}

/* True if the number and its reciprocal are ordinary ones of the type. */
static bool is_usable_cost(double cost, spg_type type)
{
    const double least = spgi_is_double(type) ? DBL_MIN : FLT_MIN;
    return cost >= least && cost <= 1 / least;
}

static spg_status check_cost(double cost, spg_type type)
{
    if (is_usable_cost(cost, type))
        return SPG_OK;
    return SPGI_INVALID("the cost must be a positive number in %s, not %g", spg_type_name(type),
                        cost);
}

static spg_status read_options(const spg_train_options *given, spg_type type,
                               spg_train_options *options)
{
    *options = defaults;
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    /* A caller that knows no other solver counts descent's epochs, and may stop it at any. */
    if (given && given->size <= offsetof(spg_train_options, solver) &&
        (options->max_epochs >= 0 || options->progress))
        options->solver = SPG_TRAIN_DUAL;
    if (!spg_loss_name(options->loss))
        return SPGI_INVALID("%d is not a loss", (int)options->loss);
    if (options->file_base != 0 && options->file_base != 1)
        return SPGI_INVALID("file_base is 0 or 1, not %d", (int)options->file_base);
    SPGI_TRY(check_cost(options->cost, type));
    if (!(fabs(options->bias) <= sqrt(spgi_is_double(type) ? DBL_MAX : FLT_MAX)))
        return SPGI_INVALID("the square of the bias %g is not finite", options->bias);
    if (!(options->tolerance >= 0))
        return SPGI_INVALID("the tolerance must be 0 or more, not %g", options->tolerance);
    if (options->max_epochs < -1 || options->weight_count < 0)
        return SPGI_INVALID("max_epochs or weight_count is negative");
    if (options->weight_count > 0 && (!options->weighted_labels || !options->class_weights))
        return SPGI_INVALID("weighted_labels or class_weights is NULL");
    if (options->max_epochs == -1)
        options->max_epochs = DEFAULT_EPOCHS;
    return SPG_OK;
}

const char *spgi_beyond_descent(const spg_train_options *options)
{
    if (options->warm_start && !options->warm_start->duals)
        return "a warm start from a file, which has no dual variables";
    return options->l1_ratio > 0 ? "an L1 penalty" : options->free_bias ? "a free bias" : NULL;
}

static spg_status check_objective(const spg_train_options *options, spg_type type)
{
    if (!(options->l1_ratio >= 0 && options->l1_ratio <= 1))
        return SPGI_INVALID("l1_ratio must be from 0 to 1, not %g", options->l1_ratio);
    if (!(options->epsilon >= 0 && options->epsilon <= (spgi_is_double(type) ? DBL_MAX : FLT_MAX)))
        return SPGI_INVALID("epsilon must be finite and 0 or more, not %g", options->epsilon);
    if (options->epsilon > 0 && !spgi_is_regression(options->loss))
        return SPGI_INVALID("epsilon is for regression, with the squared or the absolute loss");
    if (options->free_bias && !(options->bias > 0))
        return SPGI_INVALID("free_bias needs a bias above 0");
    if ((uint32_t)options->solver > SPG_TRAIN_NEWTON)
        return SPGI_INVALID("%d is not a solver", (int)options->solver);
    if (options->solver == SPG_TRAIN_DUAL && spgi_beyond_descent(options))
        return SPGI_INVALID("the dual solver cannot take %s", spgi_beyond_descent(options));
    return SPG_OK;
}

static spg_status read_sample_weights(spgi_problem *p)
{
    const spg_vector *const weights = p->options.sample_weights;
    void *host;
    SPGI_TRY(spgi_check_vector(p->context, weights, "sample_weights", p->type, p->samples));
    SPGI_TRY(spgi_dense_fetch(weights, &host));
    p->lightest = INFINITY;
    p->heaviest = 0;
    for (int64_t i = 0; i < p->samples; i++) {
        const double weight = spgi_get_value(host, p->type, i).real;
        if (!(weight >= 0 && isfinite(weight)))
            return SPGI_INVALID(
                "the weight of sample %" PRId64 " must be finite and 0 or more, not %g", i, weight);
        p->lightest = weight > 0 ? fmin(p->lightest, weight) : p->lightest;
        p->heaviest = fmax(p->heaviest, weight);
    }
    return p->heaviest > 0 ? SPG_OK : SPGI_INVALID("every sample's weight is 0");
}

static spg_status measure_labels(spgi_problem *p)
{
    void *host;
    double mean = 0;
    SPGI_TRY(spgi_dense_fetch(p->labels, &host));
    for (int64_t i = 0; i < p->samples; i++)
        mean += fabs(spgi_get_value(host, p->type, i).real) / (double)p->samples;
    p->unit = is_usable_cost(mean * mean, p->type) ? mean : 1;
    return SPG_OK;
}

spg_status spgi_problem_read(spg_op op, const spg_matrix *X, const spg_vector *labels,
                             const spg_train_options *options, spgi_problem *p)
{
    SPGI_TRY(spgi_check_op(op));
    *p = (spgi_problem){X->object.context,
                        .type = spgi_value_type(X),
                        .labels = labels,
                        spgi_rows(X, op),
                        spgi_cols(X, op),
                        .lightest = 1,
                        1,
                        .unit = 1};
    SPGI_TRY(spgi_check_real_type(p->context, p->type));
    SPGI_TRY(spgi_check_vector(p->context, labels, "labels", p->type, p->samples));
    SPGI_TRY(read_options(options, p->type, &p->options));
    if (p->options.warm_start)
        SPGI_TRY(spgi_check_member(p->context, p->options.warm_start, "warm_start"));
    SPGI_TRY(check_objective(&p->options, p->type));
    if (p->samples == 0)
        return SPGI_INVALID("there are no samples to train on");
    if (p->options.sample_weights)
        SPGI_TRY(read_sample_weights(p));
    SPGI_TRY(spgi_find_classes(labels, p->options.loss, &p->classes));
    if (p->options.loss == SPG_LOSS_ABSOLUTE)
        SPGI_TRY(measure_labels(p));
    p->classifiers = p->classes.count > 2 ? p->classes.count : 1;
    return spgi_as_csr(X, op, &p->X);
}

/* Multiplies the costs by the classes' weights. */
static spg_status weigh_classes(const spgi_problem *p, spgi_classifier *classifiers)
{
    const spg_train_options *const options = &p->options;
    for (int64_t i = 0; i < options->weight_count; i++) {
        const double label = options->weighted_labels[i];
        const int64_t k = spgi_class_of(p->classes, spgi_is_double(p->type) ? label : (float)label);
        if (k < 0)
            return SPGI_INVALID("the label %g has a weight, but is not a class of the samples",
                                label);
        double *const cost =
            k < p->classifiers ? &classifiers[k].positive_cost : &classifiers[0].other_cost;
        *cost *= options->class_weights[i];
        if (*cost != 0 && !is_usable_cost(*cost, p->type))
            return SPGI_INVALID("the weight %g of the label %g is negative or out of range",
                                options->class_weights[i], label);
    }
    return SPG_OK;
}

static spg_status check_weighted_cost(const spgi_problem *p, double cost)
{
    if (cost == 0 || (is_usable_cost(cost * p->lightest, p->type) &&
                      is_usable_cost(cost * p->heaviest, p->type)))
        return SPG_OK;
    return SPGI_INVALID("the cost %g times sample weights from %g to %g is out of range in %s",
                        cost, p->lightest, p->heaviest, spg_type_name(p->type));
}

spg_status spgi_problem_split(const spgi_problem *p, double cost, spgi_classifier *classifiers)
{
    const spg_vector none = spgi_column_of(p->labels, 0, 0);
    SPGI_TRY(check_cost(cost, p->type));
    for (int64_t k = 0; k < p->classifiers; k++)
        classifiers[k] = (spgi_classifier){k,    p->classes.count > 0 ? p->classes.labels[k] : 0,
                                           cost, cost,
                                           none, none,
                                           none, .start_weights = none};
    SPGI_TRY(weigh_classes(p, classifiers));
    for (int64_t k = 0; k < p->classifiers; k++) {
        SPGI_TRY(check_weighted_cost(p, classifiers[k].positive_cost));
        SPGI_TRY(check_weighted_cost(p, classifiers[k].other_cost));
    }
    return SPG_OK;
}
