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

/* Returns the array that holds the labels and the weights. */
static double *read_weights(const char *list, spg_train_options *options)
{
    int64_t count = 1;
    for (const char *at = list; *at; at++)
        count += *at == ',';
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
    options.cost = option_real("--cost", options.cost, 0);
    if (options.cost == 0)
        fail_usage("--cost takes a number above 0");
    options.bias = option_real("--bias", options.bias, -1);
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

static void run(void)
{
    spg_train_options options = read_options();
    const char *const list = option_text("--weights");
    double *const weights = list ? read_weights(list, &options) : NULL;
    spg_context *const context = open_context();
    const samples data = read_samples(operand(0), context, NULL);
    if (data.info.rows == 0)
        fail("%s has no samples", operand(0));
    options.file_base = data.file.base;

    show_progress("preparing");
    const double start = seconds_now();
    spg_model *model = NULL;
    spg_model_info info;
    spg_train_report report;
    const spg_status status =
        spg_train(SPG_OP_NONE, data.X, data.labels, &options, &model, &report, sizeof report);
    const double seconds = seconds_now() - start;
    char *const message = counted_from_one(spg_last_error());
    if (!model)
        report_outcome(status, message);
    show_progress("writing");
    check(spg_model_save(model, option_text("-o")));
    check(spg_model_get_info(model, &info, sizeof info));
    warn_of_labels(model, info.classes);

    report_device(context);
    report_matrix(&data.info);
    report_text("loss", spg_loss_name(info.loss));
    report_integer("classes", info.classes);
    report_real("primal", report.primal);
    report_real("dual", report.dual);
    report_real("gap", report.gap);
    report_integer("epochs", report.epochs);
    report_integer("batch", report.batch);
    report_real("seconds", seconds);
    report_outcome(status, message);
    free(message);
    free(weights);
    spg_model_destroy(model);
    spg_vector_destroy(data.labels);
    spg_matrix_destroy(data.X);
    spg_context_destroy(context);
}

/* Choices are in the order of their enumerators. */
static const option options[] = {
    {"--loss", "hinge|squared-hinge|logistic|squared",
     "the loss (default squared-hinge); squared is regression"},
    {"--cost", "NUMBER", "the weight of the losses against that of w (default 1)"},
    {"--bias", "NUMBER", "add a feature of this value to every sample (default -1: none)"},
    {"--weights", "LABEL:WEIGHT,...", "multiply the cost of these classes"},
    {"--tol", "NUMBER", "the relative duality gap to reach (default 1e-3)"},
    {"--max-epochs", "N", "give up after this many (default a million)"},
    {"--seed", "N", "of the order of the samples (default 1)"},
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
