/* sparsegpu train */
#include "command.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static int32_t show_epoch(void *user, int64_t classifier, int64_t epochs, double gap)
{
    (void)user;
    show_progress("classifier %" PRId64 ", epoch %" PRId64 ", gap %.2e", classifier + 1, epochs,
                  gap);
    return 0;
}

static int64_t length_of(const char *list)
{
    int64_t count = 1;
    for (const char *at = list; *at; at++)
        count += *at == ',';
    return count;
}

static double *read_costs(int64_t *count)
{
    const char *const list = option_text("--cost") ? option_text("--cost") : "1";
    *count = length_of(list);
    if (*count > 1 && !option_text("--folds"))
        fail_usage("--cost takes one number, or with --folds a list, not \"%s\"", list);
    double *const costs = allocate(*count, sizeof *costs);
    const char *at = list;
    for (int64_t i = 0; i < *count; i++) {
        char *end;
        costs[i] = strtod(at, &end);
        if (*end != (i + 1 < *count ? ',' : '\0') || !isfinite(costs[i]) || costs[i] <= 0)
            fail_usage("--cost takes a number above 0, not \"%s\"", list);
        at = end + 1;
    }
    return costs;
}

static double read_l1_ratio(void)
{
    enum { L2, L1, ELASTIC_NET };
    const int32_t penalty = option_choice("--penalty");
    const double ratio = option_real("--l1-ratio", 0.5, 0);
    if (option_text("--l1-ratio") && penalty != ELASTIC_NET)
        fail_usage("--l1-ratio needs --penalty elastic-net");
    if (ratio > 1)
        fail_usage("--l1-ratio takes a number from 0 to 1");
    return penalty == ELASTIC_NET ? ratio : penalty == L1;
}

/* Returns the array that holds the labels and the weights. */
static double *read_weights(const char *list, spg_train_options *options)
{
    const int64_t count = length_of(list);
    double *const numbers = allocate(2 * count, sizeof *numbers);
    const char *at = list;
    for (int64_t i = 0; i < 2 * count; i++) {
        char *end;
        numbers[i % 2 * count + i / 2] = strtod(at, &end);
        if (end == at || *end != (i % 2 == 0 ? ':' : i + 1 < 2 * count ? ',' : '\0'))
            fail_usage("--weights takes pairs such as 1:5,-1:0.5, not \"%s\"", list);
        at = end + 1;
    }
    options->weight_count = count;
    options->weighted_labels = numbers;
    options->class_weights = numbers + count;
    return numbers;
}

static spg_train_options read_options(void)
{
    spg_train_options options;
    check(spg_train_options_init(&options, sizeof options));
    if (option_text("--loss"))
        options.loss = (spg_loss)option_choice("--loss");
    options.solver = (spg_train_solver)option_choice("--solver");
    options.l1_ratio = read_l1_ratio();
    options.epsilon = option_real("--epsilon", 0, 0);
    if (options.epsilon > 0 && !is_regression(options.loss))
        fail_usage("--epsilon is for regression, with --loss squared or absolute");
    options.free_bias = option_text("--intercept") != NULL;
    options.bias = option_real("--bias", options.free_bias ? 1 : options.bias, -1);
    if (options.free_bias && options.bias <= 0)
        fail_usage("--intercept needs a --bias above 0, or none");
    options.tolerance = option_real("--tol", options.tolerance, 0);
    options.max_epochs = option_integer("--max-epochs", options.max_epochs, 0);
    options.seed = (uint64_t)option_integer("--seed", (int64_t)options.seed, 0);
    options.progress = show_epoch;
    return options;
}

/* LIBLINEAR reads a model's labels as C ints. */
static void warn_of_labels(const spg_model *model, int64_t classes)
{
    double *const labels = allocate(classes, sizeof *labels);
    if (classes > 0)
        check(spg_model_get_labels(model, labels));
    for (int64_t i = 0; i < classes; i++)
        if (labels[i] != trunc(labels[i]) || labels[i] < INT32_MIN || labels[i] > INT32_MAX) {
            print_note("%s: warning: the label %.15g is not a 32-bit integer, so LIBLINEAR cannot "
                       "read this model",
                       program_name, labels[i]);
            break;
        }
    free(labels);
}

static void report_problem(const spg_context *context, const samples *data,
                           const spg_train_options *options)
{
    report_device(context);
    report_matrix(&data->info);
    report_text("loss", spg_loss_name(options->loss));
}

static void train_and_save(const spg_context *context, const samples *data,
                           const spg_train_options *options)
{
    const double start = seconds_now();
    spg_model *model = NULL;
    spg_model_info info;
    spg_train_report report;
    const spg_status status =
        spg_train(SPG_OP_NONE, data->X, data->labels, options, &model, &report, sizeof report);
    const double seconds = seconds_now() - start;
    char *const message = counted_from_one(spg_last_error());
    if (!model)
        report_outcome(status, message);
    show_progress("writing");
    check(spg_model_save(model, option_text("-o")));
    check(spg_model_get_info(model, &info, sizeof info));
    warn_of_labels(model, info.classes);

    report_problem(context, data, options);
    report_integer("classes", info.classes);
    report_real("primal", report.primal);
    report_real("dual", report.dual);
    report_real("gap", report.gap);
    report_integer("epochs", report.epochs);
    report_integer("batch", report.batch);
    report_text("solver", report.solver == SPG_TRAIN_NEWTON ? "newton" : "dual");
    report_real("seconds", seconds);
    report_outcome(status, message);
    free(message);
    spg_model_destroy(model);
}

static void run(void)
{
    spg_train_options options = read_options();
    int64_t cost_count;
    double *const costs = read_costs(&cost_count);
    const char *const list = option_text("--weights");
    double *const weights = list ? read_weights(list, &options) : NULL;
    spg_context *const context = open_context();
    const samples data = read_samples(operand(0), context, NULL);
    if (data.info.rows == 0)
        fail("%s has no samples", operand(0));
    spg_vector *sample_weights = NULL;
    spg_model *start = NULL;
    if (option_text("--sample-weights"))
        sample_weights = read_sample_weights(option_text("--sample-weights"), context, &data);
    if (option_text("--warm-start"))
        check(spg_model_load(context, option_text("--warm-start"), data.info.value_type, &start));
    options.file_base = data.file.base;
    options.sample_weights = sample_weights;
    options.warm_start = start;

    show_progress("preparing");
    options.cost = costs[0];
    if (option_text("--folds"))
        options.cost = cross_validate(context, &data, &options, costs, cost_count);
    if (option_text("-o")) {
        train_and_save(context, &data, &options);
    } else {
        report_problem(context, &data, &options);
        report_end();
    }
    free(costs);
    free(weights);
    spg_model_destroy(start);
    spg_vector_destroy(sample_weights);
    spg_vector_destroy(data.labels);
    spg_matrix_destroy(data.X);
    spg_context_destroy(context);
}

/* Choices are in the order of their enumerators. */
static const option options[] = {
    {"--loss", "hinge|squared-hinge|logistic|squared|absolute",
     "the loss (default squared-hinge); the last two are regression"},
    {"--epsilon", "NUMBER", "the error of regression that costs nothing (default 0)"},
    {"--penalty", "l2|l1|elastic-net", "the penalty on w (default l2)"},
    {"--l1-ratio", "NUMBER", "the part of the elastic net that is l1 (default 0.5)"},
    {"--cost", "NUMBER,...", "the weight of the losses against the penalty (default 1)"},
    {"--bias", "NUMBER", "add a feature of this value to every sample (default -1: none)"},
    {"--intercept", NULL, "a bias, by default of 1, whose weight is not penalised"},
    {"--weights", "LABEL:WEIGHT,...", "multiply the cost of these classes"},
    {"--sample-weights", "FILE", "multiply each sample's cost by its line of this file"},
    {"--folds", "N", "cross-validate each cost; -o is optional, and gets the best one's model"},
    {"--warm-start", "MODEL", "start from this model's weights"},
    {"--solver", "auto|dual|newton", "the method (default auto: chosen from the data)"},
    {"--tol", "NUMBER", "the relative duality gap to reach (default 1e-3)"},
    {"--max-epochs", "N", "give up after this many (default a million)"},
    {"--seed", "N", "of the order of the samples, and of the folds (default 1)"},
    {0},
};

const subcommand train_command = {.name = "train",
                                  .operands = "DATA",
                                  .summary = "Train a linear model on a LIBSVM file",
                                  .least_operands = 1,
                                  .most_operands = 1,
                                  .writes_output = true,
                                  .options = options,
                                  .run = run};
