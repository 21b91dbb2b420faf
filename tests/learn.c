/* Training, above all by coordinate descent. */
#include "learn/trainer.h"
#include "support/training.h"

#include <math.h>

static void every_loss_reaches_its_optimum(spg_context *context)
{
    const int types = has_natural_width(context) && main_type(context) == SPG_F64 ? 2 : 1;
    for (int i = 0; i < (int)sized(8, 4) * types; i++) {
        const spg_loss loss = (spg_loss)(i / types % 4);
        const spg_type type = i % types ? SPG_F32 : main_type(context);
        const problem p =
            planted(sized(700, 24), sized(90, 30), 12, loss == SPG_LOSS_SQUARED ? 0 : 2);
        spg_train_options options = options_for(loss);
        options.bias = (i / types + i / types / 4) % 2 ? 1.5 : -1;
        options.solver = SPG_TRAIN_DUAL;
        options.epsilon = loss == SPG_LOSS_SQUARED && i / types < 4 ? 0.5 : 0;
        options.cost = i / types < 4 ? 0.25 : 2;
        options.tolerance = sized(1, 0) ? (type == SPG_F64 ? 1e-6 : 1e-4) : 0.1;
        train_well(context, &p, type, &options);
    }
}

static void long_rows_train(spg_context *context)
{
    const problem p = planted(sized(300, 3), 3000, sized(2500, 600), 2);
    spg_train_options options = options_for(SPG_LOSS_HINGE);
    options.tolerance = sized(1, 0) ? 1e-3 : 0.1;
    options.solver = SPG_TRAIN_DUAL;
    train_well(context, &p, main_type(context), &options);
}

/* Each class is one row over and over, and the two rows overlap as far as `shared` says. */
static problem copies(int64_t each, int shared)
{
    double *const table = allocate(2 * each * 8, sizeof(double));
    number *const labels = allocate(2 * each, sizeof(number));
    for (int64_t i = 0; i < 2 * each; i++) {
        labels[i] = i < each ? 1 : -1;
        for (int j = 0; j < 8; j++)
            table[8 * i + j] = j < shared || j % 2 == (i < each);
    }
    return (problem){from_table(2 * each, 8, table), labels};
}

static void identical_rows_converge(spg_context *context)
{
    need_full_size();
    for (int shared = 0; shared <= 8; shared += 4)
        for (spg_loss loss = SPG_LOSS_HINGE; loss <= SPG_LOSS_ABSOLUTE; loss++) {
            const problem p = copies(1000, shared);
            spg_train_options options = options_for(loss);
            options.bias = shared == 4 ? 1 : -1;
            for (options.solver = SPG_TRAIN_AUTO; options.solver <= SPG_TRAIN_NEWTON;
                 options.solver++)
                train_well(context, &p, main_type(context), &options);
        }
}

static void badly_scaled_features_converge(spg_context *context)
{
    const problem p = planted(sized(200, 8), sized(12, 3), 12, 2);
    for (int64_t k = 0; k < p.X.nnz; k++)
        p.X.values[k] *= p.X.indices[k] % 3 ? 1 : (double)sized(64, 8);
    for (spg_loss loss = SPG_LOSS_HINGE; loss <= sized(SPG_LOSS_SQUARED, SPG_LOSS_HINGE); loss++) {
        spg_train_options options = options_for(loss);
        options.solver = SPG_TRAIN_DUAL;
        train_well(context, &p, main_type(context), &options);
    }
}

static void degenerate_samples_train(spg_context *context)
{
    need_full_size();
    const double none[4] = {0};
    for (spg_loss loss = SPG_LOSS_HINGE; loss <= SPG_LOSS_ABSOLUTE; loss++)
        for (int64_t cols = 0; cols < 2; cols++) {
            spg_train_options options = options_for(loss);
            const problem empty = {from_table(4, cols, none), (number[]){0, 1, 1, 1}};
            const problem single = {from_table(1, 1, (double[]){3}), (number[]){cols ? 0 : 7}};
            train_well(context, &empty, main_type(context), &options);
            train_well(context, &single, main_type(context), &options);
            options.bias = 1;
            train_well(context, &empty, main_type(context), &options);
        }
}

static void classes_keep_their_labels_and_weights(spg_context *context)
{
    need_full_size();
    const spg_type type = main_type(context);
    for (int classes = 2; classes <= 4; classes++) {
        const problem p = planted(300, 40, 8, classes);
        spg_train_options options = options_for((spg_loss)(classes - 2));
        options.weight_count = 2;
        options.weighted_labels = (double[]){2, 4};
        options.class_weights = (double[]){3, classes == 2 ? 0.5 : 0};
        const trained t = train_well(context, &p, type, &options);
        spg_model_info info;
        double labels[4];
        OK(spg_model_get_info(t.model, &info, sizeof info));
        CHECK(info.classes == classes && info.classifiers == (classes == 2 ? 1 : classes));
        OK(spg_model_get_labels(t.model, labels));
        CHECK(labels[0] == p.labels[0]);
    }
}

/* On a GPU they are one problem, whose single gap must not hide a classifier that lags. */
static void classes_descend_together(spg_context *context)
{
    const problem p = planted(sized(150, 9), sized(200, 6), 6, 3);
    for (int biased = (int)sized(0, 1); biased < 2; biased++) {
        spg_train_options options = options_for(biased ? SPG_LOSS_SQUARED_HINGE : SPG_LOSS_HINGE);
        options.solver = SPG_TRAIN_DUAL;
        options.bias = biased ? 0.5 : -1;
        options.tolerance = sized(1, 0) ? 1e-4 : 0.5;
        options.weight_count = 1;
        options.weighted_labels = (double[]){creal(p.labels[0])};
        options.class_weights = (double[]){sized(1, 0) ? 20 : 2};
        train_well(context, &p, main_type(context), &options);
    }
}

/* On a CPU they take a core each, and there may be more of them than cores. */
static void a_class_comes_out_as_it_would_alone(spg_context *context)
{
    if (info_of(context).team_width > 1)
        skip("teams that add with atomics do not repeat");
    const problem p = planted(sized(150, 9), sized(40, 3), 6, (int)sized(5, 3));
    for (int i = 0; i < 3; i++)
        p.labels[i] = 2 * i + 2;
    spg_train_options options = options_for(SPG_LOSS_HINGE);
    options.solver = SPG_TRAIN_DUAL;
    options.bias = 1;
    options.cost = 8; /* for rounds enough to gain momentum */
    options.tolerance = 0;
    options.max_epochs = sized(400, 300);
    const trained all = train_as(context, &p, main_type(context), &options);
    check_model(&p, &options, &all, 1);
    spg_model_info info;
    double classes[5];
    OK(spg_model_get_info(all.model, &info, sizeof info));
    OK(spg_model_get_labels(all.model, classes));
    for (int64_t k = sized(0, info.classes - 1); k < info.classes; k++) {
        const problem one = {p.X, allocate(p.X.rows, sizeof(number))};
        for (int64_t i = 0; i < p.X.rows; i++)
            one.labels[i] = p.labels[i] == classes[k] ? 1 : -1;
        const trained alone = train_as(context, &one, main_type(context), &options);
        CHECK_EQUAL(array_of(all.model, spg_model_get_duals) + k * p.X.rows,
                    array_of(alone.model, spg_model_get_duals), p.X.rows);
    }
}

static void samples_may_be_columns_and_borrowed(spg_context *context)
{
    const problem p = planted(sized(200, 12), 50, 9, 2);
    const reference columns = transposed(&p.X);
    const type_pair types = {main_type(context), SPG_I64};
    const spg_vector *const labels = make_vector(context, types.value, p.X.rows, p.labels);
    spg_train_options options = options_for(SPG_LOSS_SQUARED_HINGE);
    options.tolerance = sized(1, 0) ? 1e-3 : 0.1;
    for (int in_place = 0; in_place < 2; in_place++) {
        const spg_matrix *const X =
            in_place ? to_device(context, &columns, types, SPG_CSC, 1)
                     : to_device(context, &columns, (type_pair){types.value, SPG_I32}, SPG_CSR, 0);
        trained t;
        OK(spg_train(SPG_OP_TRANSPOSE, X, labels, &options, &t.model, &t.report, sizeof t.report));
        own(t.model);
        check_model(&p, &options, &t, options.tolerance);
    }
}

static void a_warm_start_resumes(spg_context *context)
{
    const spg_type type = main_type(context);
    problem p = planted(sized(600, 20), 60, 10, (int)sized(3, 2));
    spg_train_options options = options_for(SPG_LOSS_HINGE);
    options.bias = 1;
    options.tolerance = sized(1, 0) ? 1e-4 : 0.05;
    const trained cold = train_well(context, &p, type, &options);
    options.warm_start = cold.model;
    options.tolerance *= 2;
    CHECK(cold.report.epochs > 0 && train_well(context, &p, type, &options).report.epochs == 0);

    /* Fewer samples and a lower cost, and from there more samples again. */
    problem fewer = p;
    fewer.X.rows = p.X.rows * 3 / 4;
    fewer.X.nnz = p.X.starts[fewer.X.rows];
    options.cost = 0.5;
    options.warm_start = train_well(context, &fewer, type, &options).model;
    train_well(context, &p, type, &options);
    p.labels[0] = 99;
    REFUSED(train_as(context, &p, type, &options).status, SPG_ERROR_INVALID_ARGUMENT,
            "other classes");
}

static int32_t cancel_third(void *user, int64_t classifier, int64_t epochs, double gap)
{
    CHECK(classifier >= 0 && classifier < 3 && epochs >= 0 && gap > 0 && gap < INFINITY);
    return ++*(int *)user == 3;
}

static void stopping_short_gives_a_true_model(spg_context *context)
{
    need_full_size();
    const problem p = planted(500, 30, 10, 3);
    spg_train_options options = options_for(SPG_LOSS_SQUARED_HINGE);
    options.tolerance = 1e-5;
    options.max_epochs = 2;
    trained t = train_as(context, &p, main_type(context), &options);
    REFUSED(t.status, SPG_ERROR_NOT_CONVERGED, "after 2 epochs");
    CHECK(t.report.epochs == 2 && t.report.gap > options.tolerance);
    check_model(&p, &options, &t, 1);

    int calls = 0;
    options.max_epochs = -1;
    options.progress = cancel_third;
    options.progress_user = &calls;
    t = train_as(context, &p, main_type(context), &options);
    REFUSED(t.status, SPG_ERROR_CANCELLED, "cancelled");
    CHECK(calls == 3);
    check_model(&p, &options, &t, 1);
}

static void a_tolerance_below_rounding_ends(spg_context *context)
{
    need_full_size();
    const problem p = planted(400, 30, 10, 2);
    for (spg_loss loss = SPG_LOSS_HINGE; loss <= SPG_LOSS_LOGISTIC; loss++) {
        spg_train_options options = options_for(loss);
        options.tolerance = 1e-30;
        const trained t = train_as(context, &p, SPG_F32, &options);
        REFUSED(t.status, SPG_ERROR_NOT_CONVERGED, "rounding in f32");
        check_model(&p, &options, &t, 1e-5);
    }
}

static void the_seed_decides_the_order(spg_context *context)
{
    need_full_size();
    if (info_of(context).team_width > 1)
        skip("teams that add with atomics do not repeat");
    const problem p = planted(300, 30, 10, 2);
    spg_train_options options = options_for(SPG_LOSS_LOGISTIC);
    const number *w[3];
    for (int i = 0; i < 3; i++) {
        options.seed = 5 + (uint64_t)i / 2;
        w[i] = array_of(train_well(context, &p, main_type(context), &options).model,
                        spg_model_get_weights);
    }
    CHECK_EQUAL(w[0], w[1], p.X.cols);
    CHECK(w[0][0] != w[2][0]);
}

static void bad_problems_are_refused(spg_context *context)
{
    const spg_type type = main_type(context);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    const problem p = {from_table(3, 1, (double[]){1, 2, 3}), (number[]){1, 2, 1}};
    const spg_train_options good = options_for(SPG_LOSS_HINGE);
    spg_train_options bad[] = {good, good, good, good, good, good};
    bad[0].cost = 0;
    bad[1].loss = (spg_loss)5;
    bad[2].tolerance = NAN;
    bad[3].bias = INFINITY;
    bad[4].weight_count = bad[5].weight_count = 1;
    bad[4].weighted_labels = bad[5].class_weights = (double[]){-3};
    bad[4].class_weights = bad[5].weighted_labels = (double[]){1};
    const char *const words[] = {"cost", "not a loss",  "tolerance",
                                 "bias", "not a class", "negative"};
    for (int i = 0; i < COUNT(bad); i++)
        REFUSED(train_as(context, &p, type, &bad[i]).status, invalid, words[i]);
    REFUSED(train_as(context, &p, SPG_C32, NULL).status, invalid, "f32 or f64");
    REFUSED(train_as(context, &(problem){from_table(0, 1, NULL), NULL}, type, NULL).status, invalid,
            "no samples");
    REFUSED(train_as(context, &(problem){p.X, (number[]){0.5, 1, 2}}, type, NULL).status, invalid,
            "squared loss");
    REFUSED(train_as(context, &(problem){p.X, (number[]){1, 2, NAN}}, type, NULL).status,
            SPG_ERROR_NOT_FINITE, "sample 2");
    p.X.values[1] = INFINITY;
    const trained t = train_as(context, &p, type, NULL);
    REFUSED(t.status, SPG_ERROR_NOT_FINITE, "sample 1");
    CHECK(!t.model);
}

/* A CPU runs too few teams at once to overshoot, so the rule is also tested on its own. */
static void overshooting_shrinks_the_batch(spg_context *context)
{
    (void)context;
    spgi_pace pace = spgi_pace_start(1000);
    CHECK(spgi_pace_batch(&pace, 1000000) == 1000 && spgi_pace_batch(&pace, 2000) == 500);
    CHECK(spgi_pace_judge(&pace, (spgi_outcome){-10, 40, 0, 5}) == 0.25);
    CHECK(spgi_pace_batch(&pace, 2000) < 250);
    for (int round = 0; round < 5; round++)
        CHECK(spgi_pace_judge(&pace, (spgi_outcome){NAN, INFINITY, NAN, NAN}) == 0);
    CHECK(spgi_pace_batch(&pace, 2000) == 1);
    for (int round = 0; round < 50; round++)
        CHECK(spgi_pace_judge(&pace, (spgi_outcome){-10, 10, 0, 5}) == 1);
    CHECK(spgi_pace_batch(&pace, 1000000) == 1000);
}

/* A few updates by one team from α = 0, of which `part` is kept. */
static spg_status take_part_of_a_round(const spg_matrix *X, const spg_vector *labels,
                                       const spgi_classifier *classifier, double part)
{
    const spg_train_options options = options_for(SPG_LOSS_SQUARED_HINGE);
    spgi_trainer *trainer;
    spgi_objective survey;
    SPGI_TRY(spgi_trainer_new(X, labels, &options, &trainer));
    SPGI_TRY(spgi_trainer_pose(trainer, classifier));
    SPGI_TRY(spgi_trainer_survey(trainer, &survey));
    SPGI_TRY(spgi_trainer_choose(trainer, survey.steepest));
    SPGI_TRY(spgi_trainer_update(trainer, (spgi_updates){1, 4, .exposure = 1}));
    SPGI_TRY(spgi_trainer_shorten(trainer, part));
    /* Momentum of 0 must leave α where it is. */
    return spgi_trainer_extrapolate(trainer, 0);
}

/* Likewise the step that follows an overshoot. */
static void shortening_goes_part_of_the_way(spg_context *context)
{
    const spg_type type = main_type(context);
    const problem p = copies(2, 4);
    const spg_matrix *const X = to_device(context, &p.X, (type_pair){type, SPG_I32}, SPG_CSR, 0);
    const spg_vector *const labels = make_vector(context, type, 4, p.labels);
    number *alphas[2];
    for (int halved = 0; halved < 2; halved++) {
        const spg_vector *const kept = make_vector(context, type, 4, NULL);
        const spgi_classifier classifier = {0,
                                            1,
                                            1,
                                            1,
                                            *make_vector(context, type, 0, NULL),
                                            *kept,
                                            .weights = *make_vector(context, type, 8, NULL)};
        OK(SPGI_SCOPED(context, take_part_of_a_round(X, labels, &classifier, halved ? 0.5 : 1)));
        alphas[halved] = download(kept);
    }
    CHECK(creal(alphas[0][0] + alphas[0][1]) > 0);
    for (int i = 0; i < 4; i++)
        CHECK(2 * alphas[1][i] == alphas[0][i]);
}

static void public_sets_reach_their_objectives(spg_context *context)
{
    static const struct {
        const char *name;
        double objectives[3];
    } sets[] = {{"heart_scale", {96.498278, 121.1347244, 98.22679951}},
                {"a9a.gz", {11433.8077, 13742.3973, 10529.56258}},
                {"w8a.gz", {6604.88662, 7816.169719, 6277.362973}},
                {"agaricus.train.gz", {6.6246773, 6.368690588, 98.51364476}}};
    need_full_size();
    for (int i = 0; i < COUNT(sets); i++)
        for (spg_loss loss = SPG_LOSS_HINGE; loss <= SPG_LOSS_LOGISTIC; loss++) {
            spg_train_options options = options_for(loss);
            options.tolerance = i == 0 && main_type(context) == SPG_F64 ? 1e-7 : 1e-3;
            const double primal = train_file(context, sets[i].name, &options).report.primal;
            if (!(fabs(primal - sets[i].objectives[loss]) <= options.tolerance * primal))
                FAIL("%s: %.10g, not %.10g", sets[i].name, primal, sets[i].objectives[loss]);
        }
    spg_train_options options = options_for(SPG_LOSS_SQUARED_HINGE);
    train_file(context, "rcv1_first100.gz", &options);
    CHECK(train_file(context, "news20-multiclass.gz", &options).report.solver == SPG_TRAIN_DUAL);
    options.loss = SPG_LOSS_SQUARED;
    options.bias = 1;
    train_file(context, "housing_scale", &options);
}

const test_case test_cases[] = {
    CASE(every_loss_reaches_its_optimum, BOTH_SHAPES),
    CASE(long_rows_train, BOTH_SHAPES),
    CASE(identical_rows_converge, BOTH_SHAPES),
    CASE(badly_scaled_features_converge, 0),
    CASE(degenerate_samples_train, BOTH_SHAPES),
    CASE(classes_keep_their_labels_and_weights, 0),
    CASE(classes_descend_together, BOTH_SHAPES),
    CASE(a_class_comes_out_as_it_would_alone, 0),
    CASE(samples_may_be_columns_and_borrowed, 0),
    CASE(a_warm_start_resumes, BOTH_SHAPES),
    CASE(stopping_short_gives_a_true_model, 0),
    CASE(a_tolerance_below_rounding_ends, 0),
    CASE(the_seed_decides_the_order, 0),
    CASE(bad_problems_are_refused, 0),
    CASE(overshooting_shrinks_the_batch, NO_DEVICE),
    CASE(shortening_goes_part_of_the_way, 0),
    CASE(public_sets_reach_their_objectives, 0),
    {0},
};
