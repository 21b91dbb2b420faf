/* sparsegpu predict */
#include "command.h"

#include <stdlib.h>

static double element(const void *array, spg_type type, int64_t i)
{
    return type == SPG_F32 ? ((const float *)array)[i] : ((const double *)array)[i];
}

/* How the predictions compare with the file's own labels. */
static void report_quality(const samples *data, const spg_vector *predicted, bool is_regression)
{
    const int64_t count = data->info.rows;
    const spg_type type = data->info.value_type;
    void *const given = allocate(count, sizeof(double));
    void *const ours = allocate(count, sizeof(double));
    check(spg_dense_download(data->labels, given));
    check(spg_dense_download(predicted, ours));
    int64_t correct = 0;
    double squares = 0;
    for (int64_t i = 0; i < count; i++) {
        const double error = element(ours, type, i) - element(given, type, i);
        correct += error == 0;
        squares += error * error;
    }
    if (is_regression) {
        report_real("mean_squared_error", squares / (double)count);
    } else {
        report_integer("correct", correct);
        report_real("accuracy", (double)correct / (double)count);
    }
    free(given);
    free(ours);
}

static void run(void)
{
    spg_context *const context = open_context();
    spg_model *model;
    spg_model_info info;
    spg_vector *predicted;
    check(spg_model_load(context, operand(1), value_type(false), &model));
    check(spg_model_get_info(model, &info, sizeof info));
    const samples data = read_samples(operand(0), context, &info);
    check(spg_vector_create(context, info.value_type, data.info.rows, NULL, &predicted));
    check(spg_predict(model, SPG_OP_NONE, data.X, predicted, NULL));
    check(spg_labels_save(predicted, option_text("-o")));

    report_device(context);
    report_matrix(&data.info);
    report_integer("unknown_entries", data.file.dropped);
    report_quality(&data, predicted, info.classes == 0);
    report_end();
    spg_vector_destroy(predicted);
    spg_vector_destroy(data.labels);
    spg_matrix_destroy(data.X);
    spg_model_destroy(model);
    spg_context_destroy(context);
}

const subcommand predict_command = {.name = "predict",
                                    .operands = "DATA MODEL",
                                    .summary = "Label the samples of a LIBSVM file with a model",
                                    .least_operands = 2,
                                    .most_operands = 2,
                                    .writes_output = true,
                                    .run = run};
