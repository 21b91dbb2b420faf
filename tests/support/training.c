#include "support/training.h"

#include <math.h>

spg_train_options options_for(spg_loss loss)
{
    spg_train_options options;
    OK(spg_train_options_init(&options, sizeof options));
    options.loss = loss;
    return options;
}

problem planted(int64_t rows, int64_t cols, int64_t longest, int classes)
{
    const problem p = {random_matrix(SPG_F32, rows, cols, longest), allocate(rows, sizeof(number))};
    for (int64_t k = 0; k < p.X.nnz; k++)
        p.X.values[k] /= longest > 64 ? 16 : 2;
    const number *const scores =
        reference_multiply(&p.X, SPG_OP_NONE, random_numbers(SPG_F32, cols), NULL);
    for (int64_t i = 0; i < rows; i++) {
        const double score = creal(scores[i]);
        const int64_t class = random_below(10) ? (score > 0) + (score > 1) * (classes - 2)
                                               : random_below(classes + !classes);
        p.labels[i] = classes ? 2.0 * (double)class + 2 : (float)score + random_number(SPG_F32);
    }
    return p;
}

trained train_as(spg_context *context, const problem *p, spg_type type,
                 const spg_train_options *options)
{
    const spg_matrix *const X = to_device(context, &p->X, (type_pair){type, SPG_I32}, SPG_CSR, 0);
    trained t;
    t.status = spg_train(SPG_OP_NONE, X, make_vector(context, type, p->X.rows, p->labels), options,
                         &t.model, &t.report, sizeof t.report);
    CHECK(t.report.status == t.status);
    if (t.model)
        own(t.model);
    return t;
}

number *array_of(const spg_model *model, spg_status (*get)(const spg_model *, spg_dense **))
{
    spg_dense *array;
    OK(get(model, &array));
    return download(own(array));
}

static double cost_of(const spg_train_options *options, double label, bool weighted)
{
    for (int64_t k = 0; weighted && k < options->weight_count; k++)
        if (options->weighted_labels[k] == label)
            return options->cost * options->class_weights[k];
    return options->cost;
}

static double x_log_x(double x) { return x > 0 ? x * log(x) : 0; }

/* Adds one sample's terms of the two objectives. */
static void add_terms(const spg_train_options *options, double cost, double goal, double margin,
                      double alpha, long double *primal, long double *dual)
{
    const spg_loss loss = options->loss;
    const bool is_squared = loss == SPG_LOSS_SQUARED || loss == SPG_LOSS_SQUARED_HINGE;
    const double shortfall =
        fmax(0, loss >= SPG_LOSS_SQUARED ? fabs(goal - margin) - options->epsilon : 1 - margin);
    CHECK(alpha >= 0 || loss >= SPG_LOSS_SQUARED);
    CHECK(fabs(alpha) <= cost || (cost > 0 && is_squared));
    if (loss == SPG_LOSS_LOGISTIC) {
        *primal += cost * log1p(exp(-margin));
        *dual += x_log_x(cost) - x_log_x(alpha) - x_log_x(cost - alpha);
    } else if (cost > 0) {
        *primal += cost * (is_squared ? shortfall * shortfall : shortfall);
        *dual += goal * alpha - options->epsilon * fabs(alpha) -
                 (is_squared ? alpha * alpha / (4 * cost) : 0);
    }
}

/* Adds one weight's terms, where v = Σ α·y·x. Under a pure L1 penalty |v| must be at most 1. */
static void add_penalty(double l1, double w, double v, double rounding, long double *primal,
                        long double *dual)
{
    *primal += l1 * fabs(w) + (1 - l1) * w * w / 2;
    if (l1 < 1)
        *dual -= pow(fmax(fabs(v) - l1, 0), 2) / (2 * (1 - l1));
    else
        CHECK(fabs(v) <= 1 + rounding);
}

/* Checks that α is feasible and, if `summed`, that w = Σ α·y·x. Gives the two objectives of
 * classifier k. */
static void judge_classifier(const problem *p, const spg_train_options *options,
                             const spg_model *model, int64_t k, bool summed, long double *primal,
                             long double *dual)
{
    spg_model_info info;
    OK(spg_model_get_info(model, &info, sizeof info));
    double *const classes = allocate(info.classes + 1, sizeof(double));
    OK(spg_model_get_labels(model, classes));
    const int64_t n = p->X.rows, d = p->X.cols;
    const double bias = fmax(options->bias, 0);
    const number *const w = array_of(model, spg_model_get_weights) + k * (d + (options->bias >= 0));
    const number *const alphas = array_of(model, spg_model_get_duals) + k * n;
    const number *const scores = reference_multiply(&p->X, SPG_OP_NONE, w, NULL);
    const double bias_weight = options->bias >= 0 ? creal(w[d]) : 0;
    number *const signed_alphas = allocate(n, sizeof(number));
    const number *const weights =
        options->sample_weights ? download(options->sample_weights) : NULL;
    double bias_sum = 0, size = 0;
    *primal = *dual = 0;
    for (int64_t i = 0; i < n; i++) {
        const double label = creal(p->labels[i]);
        const double sign = info.classes == 0 || label == classes[k] ? 1 : -1;
        add_terms(options,
                  (weights ? creal(weights[i]) : 1) *
                      cost_of(options, label, info.classes == 2 || sign > 0),
                  info.classes ? 1 : label, sign * (creal(scores[i]) + bias * bias_weight),
                  creal(alphas[i]), primal, dual);
        signed_alphas[i] = sign * alphas[i];
        bias_sum += bias * creal(signed_alphas[i]);
        size += fabs(creal(alphas[i]));
    }
    const number *const sum = reference_multiply(&p->X, SPG_OP_TRANSPOSE, signed_alphas, NULL);
    const double rounding = 64 * epsilon_of(info.value_type) * (1 + size);
    /* A sum of n terms of one sign, as identical rows give, may also be off by n roundings. */
    const double of_sum = (double)n * epsilon_of(info.value_type) / 2;
    for (int64_t j = 0; summed && j < d; j++)
        CHECK_CLOSE(w + j, sum + j, 1, NULL, rounding + of_sum * cabs(sum[j]));
    if (summed || options->free_bias)
        CHECK(fabs((options->free_bias ? 0 : bias_weight) - bias_sum) <=
              rounding * bias + of_sum * fabs(bias_sum));
    for (int64_t j = 0; j < d + !options->free_bias; j++)
        add_penalty(options->l1_ratio, j < d ? creal(w[j]) : bias_weight,
                    j < d ? creal(sum[j]) : bias_sum, rounding, primal, dual);
}

void check_model(const problem *p, const spg_train_options *options, const trained *t, double gap)
{
    spg_model_info info;
    OK(spg_model_get_info(t->model, &info, sizeof info));
    const double rounding = 256 * epsilon_of(info.value_type);
    const bool summed =
        options->l1_ratio == 0 && (t->status == SPG_OK || t->report.solver == SPG_TRAIN_DUAL);
    double primals = 0, duals = 0;
    /* Each sample's margin and α are known to a rounding or so, however much the objective's terms
     * cancel. */
    const double of_samples =
        2 * epsilon_of(info.value_type) * options->cost * (double)(p->X.rows * info.classifiers);
    for (int64_t k = 0; k < info.classifiers; k++) {
        long double primal, dual;
        judge_classifier(p, options, t->model, k, summed, &primal, &dual);
        if (!(primal - dual <= (gap + rounding) * primal))
            FAIL("classifier %d: primal %.12Lg, dual %.12Lg", (int)k, primal, dual);
        primals += (double)primal;
        duals += (double)dual;
    }
    if (!(fabs(t->report.primal - primals) <= rounding * primals + of_samples &&
          fabs(t->report.dual - duals) <= rounding * primals + of_samples && t->report.gap <= gap))
        FAIL("the report has %.17g and %.17g, not %.17g and %.17g", t->report.primal,
             t->report.dual, primals, duals);
}

trained train_well(spg_context *context, const problem *p, spg_type type,
                   const spg_train_options *options)
{
    note("%s loss in %s, bias %g", spg_loss_name(options->loss), spg_type_name(type),
         options->bias);
    const trained t = train_as(context, p, type, options);
    OK(t.status);
    check_model(p, options, &t, options->tolerance);
    return t;
}

spg_type main_type(spg_context *context) { return usable(context, SPG_F64); }

trained train_file(spg_context *context, const char *name, const spg_train_options *options)
{
    spg_libsvm_options reading;
    spg_matrix *X;
    spg_vector *labels;
    OK(spg_libsvm_options_init(&reading, sizeof reading));
    reading.value_type = main_type(context);
    OK(spg_libsvm_load(context, data_path(format_text("libsvm/%s", name)), &reading, &X, &labels,
                       NULL, 0));
    const problem p = {from_device(own(X)), download(own(labels))};
    return train_well(context, &p, reading.value_type, options);
}
