/* sparsegpu train --folds */
#include "command.h"

#include <stdlib.h>

static bool is_better(quality a, quality b, bool by_error)
{
    return by_error ? a.mean_squared_error < b.mean_squared_error : a.correct > b.correct;
}

/* Returns the first of the best costs. */
static double report_costs(const samples *data, const spg_dense *predictions, const double *costs,
                           int64_t count, bool by_error)
{
    int64_t best = 0;
    quality best_found = {0};
    report_list_begin("cross_validation");
    for (int64_t k = 0; k < count; k++) {
        const quality found = quality_of(data, predictions, k);
        report_record();
        report_real("cost", costs[k]);
        report_quality(found, by_error);
        if (k == 0 || is_better(found, best_found, by_error)) {
            best = k;
            best_found = found;
        }
    }
    report_list_end();
    report_real("best_cost", costs[best]);
    return costs[best];
}

double cross_validate(spg_context *context, const samples *data, const spg_train_options *options,
                      const double *costs, int64_t count)
{
    const int64_t folds = option_integer("--folds", 0, 2);
    spg_dense *predictions;
    check(spg_dense_create(context, data->info.value_type, data->info.rows, count, SPG_COLUMN_MAJOR,
                           NULL, &predictions));
    const spg_status status = spg_cross_validate(SPG_OP_NONE, data->X, data->labels, options, folds,
                                                 costs, predictions, NULL, 0);
    if (status != SPG_OK)
        report_outcome(status, counted_from_one(spg_last_error()));
    report_integer("folds", folds);
    const double best = report_costs(data, predictions, costs, count, is_regression(options->loss));
    spg_dense_destroy(predictions);
    return best;
}
