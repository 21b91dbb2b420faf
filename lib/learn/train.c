/* Checking a training problem, and splitting it into classifiers. */
#include "learn/descent.h"
#include "learn/model.h"
#include "matrix/orient.h"

#include <float.h>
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

static spg_status read_options(const spg_train_options *given, spg_type type,
                               spg_train_options *options)
{
    *options = defaults;
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    if (!spg_loss_name(options->loss))
        return SPGI_INVALID("%d is not a loss", (int)options->loss);
    if (options->file_base != 0 && options->file_base != 1)
        return SPGI_INVALID("file_base is 0 or 1, not %d", (int)options->file_base);
    if (!is_usable_cost(options->cost, type))
        return SPGI_INVALID("the cost must be a positive number in %s, not %g", spg_type_name(type),
                            options->cost);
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

/* The cost of each class. */
static spg_status weigh_classes(const spg_train_options *options, spg_type type,
                                spgi_classes classes, double *costs)
{
    for (int64_t k = 0; k < spgi_max(classes.count, 2); k++)
        costs[k] = options->cost;
    for (int64_t i = 0; i < options->weight_count; i++) {
        const double label = options->weighted_labels[i];
        const int64_t k = spgi_class_of(classes, spgi_is_double(type) ? label : (float)label);
        if (k < 0)
            return SPGI_INVALID("the label %g has a weight, but is not a class of the samples",
                                label);
        costs[k] *= options->class_weights[i];
        if (costs[k] != 0 && !is_usable_cost(costs[k], type))
            return SPGI_INVALID("the weight %g of the label %g is negative or out of range",
                                options->class_weights[i], label);
    }
    return SPG_OK;
}

static spg_status check_warm_start(const spg_model *start, const spg_model *model)
{
    SPGI_TRY(spgi_check_member(model->object.context, start, "warm_start"));
    if (!start->duals)
        return SPGI_INVALID("warm_start came from a file, so it has no dual variables");
    SPGI_TRY(spgi_check_dense(model->object.context, start->duals, "warm_start",
                              model->info.value_type, -1, -1));
    bool same = start->info.classes == model->info.classes;
    for (int64_t k = 0; same && k < model->info.classes; k++)
        same = spgi_class_of((spgi_classes){start->info.classes, start->labels},
                             model->labels[k]) >= 0;
    return same ? SPG_OK : SPGI_INVALID("warm_start has other classes than the samples");
}

static spg_vector column_of(const spg_dense *array, int64_t rows, int64_t k)
{
    const spg_buffer part = spgi_buffer_part(&array->data, k * array->rows, rows);
    return spgi_vector_over(&part);
}

/* With two classes α is the same whichever has y = 1. */
static spg_vector start_of(const spg_model *start, const spg_model *model, int64_t k)
{
    if (!start)
        return column_of(model->duals, 0, 0);
    const spgi_classes classes = {start->info.classes, start->labels};
    return column_of(start->duals, spgi_min(start->duals->rows, model->duals->rows),
                     classes.count > 2 ? spgi_class_of(classes, model->labels[k]) : 0);
}

static void add_to_report(const spg_train_report *one, spg_train_report *all)
{
    all->status =
        all->status == SPG_ERROR_CANCELLED || one->status == SPG_OK ? all->status : one->status;
    all->primal += one->primal;
    all->dual += one->dual;
    all->gap = fmax(all->gap, one->gap);
    all->epochs = spgi_max(all->epochs, one->epochs);
    all->batch = one->batch;
}

static spg_status train_classifiers(spgi_trainer *trainer, const spg_train_options *options,
                                    const double *costs, spg_model *model, spg_train_report *report)
{
    spgi_text *const why = spgi_scratch_text();
    if (!why)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t k = 0; k < model->info.classifiers; k++) {
        spgi_classifier classifier = {k,
                                      model->labels[k],
                                      costs[k],
                                      model->info.classes == 2 ? costs[1] : options->cost,
                                      start_of(options->warm_start, model, k),
                                      column_of(model->duals, model->duals->rows, k),
                                      column_of(model->weights, model->weights->rows, k)};
        spg_train_report one;
        SPGI_TRY(spgi_descend(trainer, &classifier, report->status == SPG_ERROR_CANCELLED, &one));
        add_to_report(&one, report);
        /* A callback may fail in calls of its own before the message is wanted. */
        if (one.status != SPG_OK) {
            why->length = 0;
            spgi_text_add(why, spg_last_error());
        }
    }
    if (report->status != SPG_OK)
        spgi_set_message("%s", spgi_text_string(why));
    return SPG_OK;
}

static spg_status new_model(const spg_matrix *X, const spg_train_options *options,
                            spgi_classes classes, spg_model **model)
{
    spg_context *const context = X->object.context;
    const spg_model_info info = {options->loss,
                                 spgi_value_type(X),
                                 spgi_cols(X, SPG_OP_NONE),
                                 classes.count,
                                 classes.count > 2 ? classes.count : 1,
                                 options->bias >= 0 ? options->bias : -1,
                                 .file_base = options->file_base};
    spg_dense *duals;
    SPGI_TRY(spgi_model_new(context, &info, classes.labels, model));
    SPGI_TRY(spgi_dense_new(context, info.value_type, spgi_rows(X, SPG_OP_NONE), info.classifiers,
                            SPG_COLUMN_MAJOR, &duals));
    (*model)->duals = spgi_keep(duals);
    return options->warm_start ? check_warm_start(options->warm_start, *model) : SPG_OK;
}

static spg_status train(spg_op op, const spg_matrix *X, const spg_vector *labels,
                        const spg_train_options *given, spg_model **result,
                        spg_train_report *report)
{
    const spg_type type = spgi_value_type(X);
    spg_train_options options;
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(spgi_check_real_type(X->object.context, type));
    SPGI_TRY(spgi_check_vector(X->object.context, labels, "labels", type, spgi_rows(X, op)));
    SPGI_TRY(read_options(given, type, &options));
    if (spgi_rows(X, op) == 0)
        return SPGI_INVALID("there are no samples to train on");

    spgi_classes classes;
    spg_matrix samples;
    spg_model *model;
    spgi_trainer *trainer;
    SPGI_TRY(spgi_find_classes(labels, options.loss, &classes));
    double *const costs = spgi_scratch(classes.count + 2, sizeof *costs);
    if (!costs)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(weigh_classes(&options, type, classes, costs));
    SPGI_TRY(spgi_as_csr(X, op, &samples));
    SPGI_TRY(new_model(&samples, &options, classes, &model));
    SPGI_TRY(spgi_trainer_new(&samples, labels, &options, &trainer));
    SPGI_TRY(train_classifiers(trainer, &options, costs, model, report));
    *result = spgi_keep(model);
    return report->status;
}

spg_status spg_train(spg_op op, const spg_matrix *X, const spg_vector *labels,
                     const spg_train_options *options, spg_model **model, spg_train_report *report,
                     size_t size)
{
    SPGI_REQUIRE(model);
    *model = NULL;
    SPGI_REQUIRE(X);
    spg_train_report facts = {0};
    if (report)
        SPGI_TRY(spgi_write_struct(report, size, &facts, sizeof facts));
    facts.status = SPGI_SCOPED(X->object.context, train(op, X, labels, options, model, &facts));
    if (report)
        SPGI_TRY(spgi_write_struct(report, size, &facts, sizeof facts));
    return facts.status;
}
