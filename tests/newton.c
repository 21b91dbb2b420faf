/* Training by Newton's method, the choice of a method, and cross-validation. */
#include "support/training.h"

#include <math.h>

static spg_train_options newton_for(spg_loss loss)
{
    spg_train_options options = options_for(loss);
    options.solver = SPG_TRAIN_NEWTON;
    options.tolerance = sized(1, 0) ? 1e-4 : 0.1;
    return options;
}

static spg_vector *some_weights(spg_context *context, int64_t count)
{
    number *const weights = allocate(count, sizeof *weights);
    for (int64_t i = 0; i < count; i++)
        weights[i] = (double)((i + 1) % 4) / 2;
    return make_vector(context, main_type(context), count, weights);
}

static void every_objective_reaches_its_optimum(spg_context *context)
{
    for (int i = 0; i < (int)sized(24, 3); i++) {
        const spg_loss loss = (spg_loss)(i % 4);
        const problem p =
            planted(sized(300, 12), sized(40, 5), 8, loss == SPG_LOSS_SQUARED ? 0 : 2);
        spg_train_options options = newton_for(loss);
        options.l1_ratio = (double)(i % 3) / 2;
        options.free_bias = i % 2 != i / 12;
        options.bias = options.free_bias || i % 5 == 0 ? 1.5 : -1;
        options.epsilon = i % 8 == 3 ? 0.5 : 0;
        options.sample_weights = i % 5 < 2 ? some_weights(context, p.X.rows) : NULL;
        CHECK(train_well(context, &p, main_type(context), &options).report.solver ==
              SPG_TRAIN_NEWTON);
    }
}

/* Under the L1 penalty the optimum grows with the labels, so their unit must not matter. */
static void the_absolute_loss_reaches_its_optimum(spg_context *context)
{
    const problem p = planted(sized(200, 10), sized(30, 4), 8, 0);
    spg_train_options options;
    for (int i = 0; i < (int)sized(8, 2); i++) {
        options = newton_for(SPG_LOSS_ABSOLUTE);
        options.solver = i % 4 == 0 ? SPG_TRAIN_DUAL : SPG_TRAIN_NEWTON;
        options.l1_ratio = i % 4 < 2 ? 0 : (double)(i % 4 - 1) / 2;
        options.epsilon = i < 4 ? 0.25 : 0;
        options.free_bias = i == 2 || i == 5;
        options.bias = options.free_bias || i == 4 ? 1.5 : -1;
        options.sample_weights = i % 3 == 0 ? some_weights(context, p.X.rows) : NULL;
        train_well(context, &p, main_type(context), &options);
    }
    if (!sized(1, 0))
        return;
    const int64_t steps = train_well(context, &p, main_type(context), &options).report.epochs;
    for (int64_t i = 0; i < p.X.rows; i++)
        p.labels[i] *= 0x1p20;
    CHECK(train_well(context, &p, main_type(context), &options).report.epochs == steps);
}

/* The optimum is then a free bias of infinity. */
static void a_class_may_have_no_weight(spg_context *context)
{
    need_full_size();
    const spg_type type = main_type(context);
    for (int classes = 2; classes <= 3; classes++) {
        const problem p = planted(60, 8, 4, classes);
        spg_train_options options = newton_for(SPG_LOSS_LOGISTIC);
        number *const weights = allocate(p.X.rows, sizeof *weights);
        for (int64_t i = 0; i < p.X.rows; i++)
            weights[i] = p.labels[i] != p.labels[0];
        options.sample_weights = make_vector(context, type, p.X.rows, weights);
        options.bias = options.free_bias = 1;
        options.max_epochs = 100;
        const trained t = train_as(context, &p, type, &options);
        OK(t.status);
        const number *const w = array_of(t.model, spg_model_get_weights);
        CHECK_EQUAL(w, repeated(0, p.X.cols), p.X.cols);
        CHECK(exp(creal(w[p.X.cols])) == 0 && (t.report.primal > 0) == (classes == 3));
    }
}

static void classes_train_side_by_side(spg_context *context)
{
    const problem p = planted(sized(400, 12), sized(30, 4), 8, 3);
    spg_train_options options = newton_for(sized(1, 0) ? SPG_LOSS_HINGE : SPG_LOSS_LOGISTIC);
    options.bias = 1;
    options.weight_count = 1;
    options.weighted_labels = (double[]){4};
    options.class_weights = (double[]){3};
    const trained first = train_well(context, &p, main_type(context), &options);
    if (sized(1, 0))
        CHECK_EQUAL(array_of(train_well(context, &p, main_type(context), &options).model,
                             spg_model_get_weights),
                    array_of(first.model, spg_model_get_weights), 3 * (p.X.cols + 1));
}

static void descent_takes_sample_weights(spg_context *context)
{
    need_full_size();
    for (spg_loss loss = SPG_LOSS_HINGE; loss <= SPG_LOSS_ABSOLUTE; loss++) {
        const problem p = planted(200, 30, 8, loss >= SPG_LOSS_SQUARED ? 0 : 2);
        spg_train_options options = options_for(loss);
        options.solver = SPG_TRAIN_DUAL;
        options.sample_weights = some_weights(context, p.X.rows);
        train_well(context, &p, main_type(context), &options);
    }
}

/* At the optimum, a weight must be 0 wherever the dual's constraint is slack. */
static void an_l1_penalty_makes_exact_zeros(spg_context *context)
{
    need_full_size();
    need_f64(context);
    const problem p = planted(60, 200, 20, 0);
    spg_train_options options = newton_for(SPG_LOSS_SQUARED);
    options.l1_ratio = 1;
    options.tolerance = 1e-9;
    const trained t = train_well(context, &p, main_type(context), &options);
    const number *const w = array_of(t.model, spg_model_get_weights);
    const number *const sum =
        reference_multiply(&p.X, SPG_OP_TRANSPOSE, array_of(t.model, spg_model_get_duals), NULL);
    int64_t zeros = 0;
    for (int64_t j = 0; j < p.X.cols; j++) {
        CHECK(w[j] == 0 || cabs(sum[j]) > 0.99);
        zeros += w[j] == 0;
    }
    CHECK(zeros >= 100 && zeros < p.X.cols);
}

/* A CPU steps on a working set of these, which may be empty, and must answer for them all. */
static void many_features_train_under_l1(spg_context *context)
{
    need_full_size();
    const spg_type type = main_type(context);
    const problem p = planted(60, 2000, 60, 3);
    for (int i = 0; i < 6; i++) {
        spg_train_options options = newton_for((spg_loss)(i % 5));
        options.l1_ratio = i % 2 ? 1 : 0.5;
        options.free_bias = i % 3 == 2;
        options.bias = i % 3 ? 1 : -1;
        options.cost = i < 5 ? 2 : 1e-3;
        options.warm_start = train_well(context, &p, type, &options).model;
        options.cost *= 2;
        train_well(context, &p, type, &options);
    }
    spg_train_options options = newton_for(SPG_LOSS_SQUARED_HINGE);
    options.l1_ratio = 1;
    options.max_epochs = 7;
    const trained t = train_as(context, &p, type, &options);
    REFUSED(t.status, SPG_ERROR_NOT_CONVERGED, "after 7 epochs");
    check_model(&p, &options, &t, 1);
}

static void degenerate_samples_train(spg_context *context)
{
    need_full_size();
    const double none[4] = {0};
    for (int i = 0; i < 16; i++) {
        spg_train_options options = newton_for((spg_loss)(i % 4));
        const problem empty = {from_table(4, i / 4 % 2, none), (number[]){0, 1, 1, 1}};
        const problem single = {from_table(1, 1, (double[]){3}), (number[]){i / 4 % 2 ? 0 : 7}};
        options.l1_ratio = i >= 8;
        train_well(context, &empty, main_type(context), &options);
        train_well(context, &single, main_type(context), &options);
        options.bias = options.free_bias = 1;
        train_well(context, &empty, main_type(context), &options);
    }
}

/* Ages and incomes. */
static problem unscaled(int64_t rows)
{
    double *const table = allocate(2 * rows, sizeof *table);
    number *const labels = allocate(rows, sizeof *labels);
    for (int64_t i = 0; i < rows; i++) {
        table[2 * i] = (double)(18 + random_below(60));
        table[2 * i + 1] = (double)(10000 + random_below(90000));
        labels[i] = table[2 * i + 1] + (double)random_below(40000) > 70000 ? 1 : -1;
    }
    return (problem){from_table(rows, 2, table), labels};
}

/* The sums of such features round too coarsely for check_model, so two runs must
 * bound each other instead. */
static void slow_descent_changes_over(spg_context *context)
{
    need_full_size();
    need_f64(context);
    const problem p = unscaled(200);
    spg_train_options rounded = newton_for(SPG_LOSS_SQUARED_HINGE);
    rounded.tolerance = 1e-3;
    rounded.bias = 1;
    OK(train_as(context, &p, SPG_F32, &rounded).status);
    for (spg_loss loss = SPG_LOSS_HINGE; loss <= SPG_LOSS_ABSOLUTE; loss++) {
        spg_train_options options = options_for(loss);
        options.bias = 1;
        const trained automatic = train_as(context, &p, SPG_F64, &options);
        OK(automatic.status);
        CHECK(automatic.report.solver == SPG_TRAIN_NEWTON && automatic.report.epochs < 200);
        options.solver = SPG_TRAIN_NEWTON;
        const trained direct = train_as(context, &p, SPG_F64, &options);
        OK(direct.status);
        CHECK(automatic.report.dual <= direct.report.primal &&
              direct.report.dual <= automatic.report.primal);
    }
}

static void slow_classes_change_over(spg_context *context)
{
    need_full_size();
    const problem p = planted(200, 12, 12, 4);
    for (int64_t k = 0; k < p.X.nnz; k++)
        p.X.values[k] *= p.X.indices[k] % 3 ? 1 : 64;
    const spg_train_options options = options_for(SPG_LOSS_SQUARED_HINGE);
    CHECK(train_well(context, &p, main_type(context), &options).report.solver == SPG_TRAIN_NEWTON);
}

static int32_t cancel_second(void *user, int64_t classifier, int64_t epochs, double gap)
{
    CHECK(classifier == 0 && epochs == *(int *)user && gap > 0 && gap <= 1);
    return ++*(int *)user == 2;
}

static void stopping_short_gives_a_true_model(spg_context *context)
{
    need_full_size();
    const spg_type type = main_type(context);
    const problem p = planted(300, 30, 10, 2);
    spg_train_options options = newton_for(SPG_LOSS_LOGISTIC);
    options.tolerance = 1e-30;
    trained t = train_as(context, &p, type, &options);
    if (t.report.gap > options.tolerance)
        REFUSED(t.status, SPG_ERROR_NOT_CONVERGED, "rounding in");
    check_model(&p, &options, &t, 64 * epsilon_of(type));

    options.max_epochs = 2;
    t = train_as(context, &p, type, &options);
    REFUSED(t.status, SPG_ERROR_NOT_CONVERGED, "after 2 epochs");
    check_model(&p, &options, &t, 1);

    int calls = 0;
    options.progress = cancel_second;
    options.progress_user = &calls;
    t = train_as(context, &p, type, &options);
    REFUSED(t.status, SPG_ERROR_CANCELLED, "cancelled");
    check_model(&p, &options, &t, INFINITY);
}

static void a_model_file_is_a_warm_start(spg_context *context)
{
    need_full_size();
    const spg_type type = main_type(context);
    const problem p = planted(300, 30, 10, 2);
    spg_train_options options = newton_for(SPG_LOSS_LOGISTIC);
    spg_model *loaded;
    options.bias = 2;
    const trained cold = train_well(context, &p, type, &options);

    /* The same model with its classes the other way round, and another bias. */
    const number *const w = array_of(cold.model, spg_model_get_weights);
    char *text =
        format_text("solver_type L2R_LR\nnr_class 2\nlabel %g %g\nnr_feature 30\nbias 1\nw",
                    6 - creal(p.labels[0]), creal(p.labels[0]));
    for (int j = 0; j <= 30; j++)
        text = format_text("%s\n%.17g", text, creal(w[j]) * (j < 30 ? -1 : -2));
    OK(spg_model_load(context, scratch_file("model", text), type, &loaded));
    options.warm_start = own(loaded);
    options.solver = SPG_TRAIN_AUTO;
    CHECK(cold.report.epochs > 2 && train_well(context, &p, type, &options).report.epochs <= 1);
    options.solver = SPG_TRAIN_DUAL;
    REFUSED(train_as(context, &p, type, &options).status, SPG_ERROR_INVALID_ARGUMENT,
            "from a file");
}

/* The prediction for sample i of a model that is trained with no weight on it. */
static number left_out(spg_context *context, const problem *p, spg_train_options options, int64_t i)
{
    const spg_type type = main_type(context);
    number *const weights = repeated(1, p->X.rows);
    weights[i] = 0;
    options.sample_weights = make_vector(context, type, p->X.rows, weights);
    spg_vector *const predicted = make_vector(context, type, p->X.rows, NULL);
    OK(spg_predict(train_well(context, p, type, &options).model, SPG_OP_NONE,
                   to_device(context, &p->X, (type_pair){type, SPG_I32}, SPG_CSR, 0), predicted,
                   NULL));
    return download(predicted)[i];
}

/* With a fold for each sample, how they are dealt cannot matter. They fill several panels. */
static void cross_validation_leaves_each_fold_out(spg_context *context)
{
    need_full_size();
    need_f64(context);
    enum { SAMPLES = 20 };
    const double costs[] = {0.25, 4};
    for (int classes = 0; classes <= 3; classes += 1 + !classes) {
        const problem p = planted(SAMPLES, 6, 6, classes);
        spg_train_options options = newton_for(classes ? SPG_LOSS_LOGISTIC : SPG_LOSS_SQUARED);
        spg_dense *const found = make_dense(context, SPG_F64, SAMPLES, 2, SPG_ROW_MAJOR, 1,
                                            repeated(NAN, 2LL * SAMPLES));
        options.bias = 1;
        options.tolerance = 1e-12;
        OK(spg_cross_validate(SPG_OP_NONE,
                              to_device(context, &p.X, (type_pair){SPG_F64, SPG_I32}, SPG_CSR, 0),
                              make_vector(context, SPG_F64, SAMPLES, p.labels), &options, SAMPLES,
                              costs, found, NULL, 0));
        for (int i = 0; i < 2 * SAMPLES; i += 3) {
            options.cost = costs[i / SAMPLES];
            const number expected = left_out(context, &p, options, i % SAMPLES);
            CHECK_CLOSE(download(found) + i, &expected, 1, NULL, 1e-4);
        }
    }
}

static void bad_objectives_are_refused(spg_context *context)
{
    const spg_type type = main_type(context);
    const problem p = {from_table(3, 1, (double[]){1, 2, 3}), (number[]){1, 2, 1}};
    const spg_train_options good = newton_for(SPG_LOSS_HINGE);
    spg_train_options bad[] = {good, good, good, good, good, good, good, good};
    bad[0].l1_ratio = NAN;
    bad[1].epsilon = 1;
    bad[2].free_bias = 1;
    bad[3].solver = (spg_train_solver)3;
    bad[4].solver = SPG_TRAIN_DUAL;
    bad[4].l1_ratio = 1;
    bad[5].sample_weights = make_vector(context, type, 3, (number[]){1, -1, 1});
    bad[6].sample_weights = make_vector(context, type, 3, repeated(0, 3));
    bad[7].sample_weights = make_vector(context, type, 2, repeated(1, 2));
    const char *const words[] = {"l1_ratio", "regression", "bias above 0", "not a solver",
                                 "L1",       "sample 1",   "weight is 0",  "sample_weights"};
    for (int i = 0; i < COUNT(bad); i++)
        REFUSED(train_as(context, &p, type, &bad[i]).status, SPG_ERROR_INVALID_ARGUMENT, words[i]);
    p.X.values[1] = INFINITY;
    REFUSED(train_as(context, &p, type, &good).status, SPG_ERROR_NOT_FINITE, "sample 1");
}

static void callers_of_the_first_release_can_stop_descent(spg_context *context)
{
    const problem p = planted(sized(12000, 30), 20, 20, 2);
    spg_train_options options = options_for(SPG_LOSS_SQUARED_HINGE);
    options.max_epochs = 1;
    const spg_train_report chosen = train_as(context, &p, main_type(context), &options).report;
    CHECK(chosen.solver == sized(SPG_TRAIN_NEWTON, SPG_TRAIN_DUAL));
    options.size = offsetof(spg_train_options, solver);
    CHECK(train_as(context, &p, main_type(context), &options).report.solver == SPG_TRAIN_DUAL);
}

const test_case test_cases[] = {
    CASE(callers_of_the_first_release_can_stop_descent, 0),
    CASE(every_objective_reaches_its_optimum, BOTH_SHAPES),
    CASE(the_absolute_loss_reaches_its_optimum, BOTH_SHAPES),
    CASE(a_class_may_have_no_weight, BOTH_SHAPES),
    CASE(classes_train_side_by_side, BOTH_SHAPES),
    CASE(descent_takes_sample_weights, 0),
    CASE(an_l1_penalty_makes_exact_zeros, 0),
    CASE(many_features_train_under_l1, 0),
    CASE(degenerate_samples_train, 0),
    CASE(slow_descent_changes_over, 0),
    CASE(slow_classes_change_over, 0),
    CASE(stopping_short_gives_a_true_model, 0),
    CASE(a_model_file_is_a_warm_start, 0),
    CASE(cross_validation_leaves_each_fold_out, 0),
    CASE(bad_objectives_are_refused, 0),
    {0},
};
