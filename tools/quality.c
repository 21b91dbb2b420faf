/* Scoring predictions against the samples' own labels. */
#include "command.h"

#include <stdlib.h>

static double element(const void *array, spg_type type, int64_t i)
{
    return type == SPG_F32 ? ((const float *)array)[i] : ((const double *)array)[i];
}

bool is_regression(spg_loss loss) { return loss == SPG_LOSS_SQUARED || loss == SPG_LOSS_ABSOLUTE; }

quality quality_of(const samples *data, const spg_dense *predictions, int64_t column)
{
    const int64_t count = data->info.rows;
    const spg_type type = data->info.value_type;
    void *const given = allocate(count, sizeof(double));
    void *const ours = allocate(count, sizeof(double));
    spg_dense *part;
    check(spg_dense_block(predictions, 0, column, count, 1, &part));
    check(spg_dense_download(data->labels, given));
    check(spg_dense_download(part, ours));
    int64_t correct = 0;
    double squares = 0;
    for (int64_t i = 0; i < count; i++) {
        const double error = element(ours, type, i) - element(given, type, i);
        correct += error == 0;
        squares += error * error;
    }
    spg_dense_destroy(part);
    free(given);
    free(ours);
    return (quality){correct, (double)correct / (double)count, squares / (double)count};
}

void report_quality(quality found, bool by_error)
{
    if (by_error) {
        report_real("mean_squared_error", found.mean_squared_error);
    } else {
        report_integer("correct", found.correct);
        report_real("accuracy", found.accuracy);
    }
}
