/* Training against LIBLINEAR's dual solvers at their default tolerance: the time that ours takes to
 * reach an objective as low. Neither side's time includes reading or converting the samples.
 * --parts: text, overlap (the same with a bias, and with no negative value), real. */
#include "support/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { REPEATS = 3 };

typedef struct task {
    const char *name;
    host_csr X;
    double *labels; /* ±1 */
    double bias;
    spg_loss loss;
} task;

/* `w` is for the label 1, and has the bias's weight last if there is one. */
static double objective(const task *t, const double *w)
{
    double *const scores = allocate(t->X.rows, sizeof *scores);
    double sum = 0;
    host_multiply(&t->X, w, scores);
    for (int32_t j = 0; j < t->X.cols + (t->bias >= 0); j++)
        sum += w[j] * w[j] / 2;
    for (int32_t i = 0; i < t->X.rows; i++) {
        const double margin =
            t->labels[i] * (scores[i] + (t->bias >= 0 ? t->bias * w[t->X.cols] : 0));
        const double shortfall = fmax(0, 1 - margin);
        sum += t->loss == SPG_LOSS_LOGISTIC ? log1p(exp(-margin))
               : t->loss == SPG_LOSS_HINGE  ? shortfall
                                            : shortfall * shortfall;
    }
    free(scores);
    return sum;
}

typedef struct result {
    double seconds, objective, epochs, batch;
} result;

#if HAVE_LIBLINEAR

#include <linear.h>

static void ignore(const char *text) { (void)text; }

static result time_peer(const task *t)
{
    static const int32_t solvers[] = {L2R_L1LOSS_SVC_DUAL, L2R_L2LOSS_SVC_DUAL, L2R_LR_DUAL};
    const host_csr *const X = &t->X;
    struct feature_node *const nodes = allocate(X->nnz + 2L * X->rows, sizeof *nodes);
    struct feature_node **const rows = allocate(X->rows, sizeof(struct feature_node *));
#pragma omp parallel for
    for (int32_t i = 0; i < X->rows; i++) {
        struct feature_node *next = rows[i] = nodes + X->starts[i] + 2L * i;
        for (int32_t k = X->starts[i]; k < X->starts[i + 1]; k++)
            *next++ = (struct feature_node){X->indices[k] + 1, X->values[k]};
        if (t->bias >= 0)
            *next++ = (struct feature_node){X->cols + 1, t->bias};
        next->index = -1;
    }
    const struct problem problem = {X->rows, X->cols + (t->bias >= 0), t->labels, rows, t->bias};
    struct parameter parameter = {.solver_type = solvers[t->loss], .eps = 0.1, .C = 1};
#if LIBLINEAR_VERSION >= 240
    parameter.regularize_bias = 1;
#endif
    set_print_string_function(ignore);
    const double start = seconds_now();
    struct model *model = train(&problem, &parameter);
    const result found = {seconds_now() - start, objective(t, model->w), NAN, NAN};
    free_and_destroy_model(&model);
    free(rows);
    free(nodes);
    return found;
}

#else

static result time_peer(const task *t)
{
    (void)t;
    return (result){NAN, NAN, NAN, NAN};
}

#endif

static result train_once(const task *t, const spg_matrix *X, const spg_vector *labels,
                         double tolerance)
{
    spg_train_options options;
    spg_train_report report;
    spg_model *model;
    spg_dense *weights;
    CHECK(spg_train_options_init(&options, sizeof options));
    options.loss = t->loss;
    options.bias = t->bias;
    options.tolerance = tolerance;
    const double start = seconds_now();
    CHECK(spg_train(SPG_OP_NONE, X, labels, &options, &model, &report, sizeof report));
    const double seconds = seconds_now() - start;
    CHECK(spg_model_get_weights(model, &weights));
    double *const w = download_values(weights);
    const double checked = objective(t, w);
    check_result("the objective", &report.primal, &checked, 1, SPG_F64);
    free(w);
    spg_dense_destroy(weights);
    spg_model_destroy(model);
    return (result){seconds, checked, (double)report.epochs, (double)report.batch};
}

/* The slowest of a few runs, at the first tolerance at which all of them reach the goal. The first
 * run of all compiles the kernels, and is not counted. */
static result time_ours(spg_context *context, const task *t, double goal, double *tolerance)
{
    spg_matrix *const X = upload_csr(context, &t->X, SPG_F64);
    spg_vector *const labels = upload_vector(context, t->labels, t->X.rows, SPG_F64);
    result slowest = {0};
    *tolerance = 1e-3;
    train_once(t, X, labels, *tolerance);
    for (int32_t reached = 0; reached < REPEATS;) {
        const result run = train_once(t, X, labels, *tolerance);
        if (run.objective > goal) {
            *tolerance /= 3;
            reached = 0;
        } else if (reached++ == 0 || run.seconds > slowest.seconds) {
            slowest = run;
        }
    }
    spg_vector_destroy(labels);
    spg_matrix_destroy(X);
    return slowest;
}

static void add_rows(task *t, spg_loss first, spg_loss last)
{
    for (t->loss = first; t->loss <= last; t->loss++) {
        const result peer = time_peer(t);
        for (int32_t c = 0; c < bench.context_count; c++) {
            double tolerance;
            const result ours = time_ours(bench.contexts[c], t, peer.objective, &tolerance);
            const double cells[] = {peer.objective,     ours.objective,
                                    tolerance,          ours.epochs,
                                    ours.batch,         1e3 * peer.seconds,
                                    1e3 * ours.seconds, peer.seconds / ours.seconds};
            table_text(t->name);
            table_text(spg_loss_name(t->loss));
            table_text(device_of(bench.contexts[c]).id);
            for (int32_t i = 0; i < COUNT(cells); i++)
                table_number(cells[i]);
        }
    }
}

/* Rows of norm 1, labelled by a random model, with one label in twenty flipped. */
static task planted_text(const char *name, bool positive, double bias)
{
    const host_csr text = suite_matrix("text", bench.scale);
    const host_csr *const X = &text;
#pragma omp parallel for
    for (int32_t i = 0; i < X->rows; i++) {
        double squares = 0;
        for (int32_t k = X->starts[i]; k < X->starts[i + 1]; k++)
            squares += X->values[k] * X->values[k];
        for (int32_t k = X->starts[i]; k < X->starts[i + 1]; k++)
            X->values[k] = (positive ? fabs(X->values[k]) : X->values[k]) / sqrt(squares);
    }
    double *const planted = random_values(X->cols, 11);
    double *const chance = random_values(X->rows, 12);
    double *const labels = allocate(X->rows, sizeof *labels);
    host_multiply(X, planted, labels);
    for (int32_t i = 0; i < X->rows; i++)
        labels[i] = (labels[i] > 0) != (fabs(chance[i]) < 0.05) ? 1 : -1;
    free(planted);
    free(chance);
    return (task){name, text, labels, .bias = bias};
}

static void run(task t, spg_loss first, spg_loss last)
{
    add_rows(&t, first, last);
    free_csr(&t.X);
    free(t.labels);
}

static void run_file(const char *name)
{
    char path[4096];
    spg_matrix *X;
    spg_vector *labels;
    snprintf(path, sizeof path, "%s/../libsvm/%s.gz", bench.data ? bench.data : "", name);
    if (!bench.data || access(path, R_OK) != 0) {
        fprintf(stderr, "%s is left out: there is no libsvm/%s.gz beside --data\n", name, name);
        return;
    }
    CHECK(spg_libsvm_load(bench.contexts[0], path, NULL, &X, &labels, NULL, 0));
    run((task){name, download_csr(X), download_values(labels), .bias = -1}, SPG_LOSS_HINGE,
        SPG_LOSS_LOGISTIC);
    spg_matrix_destroy(X);
    spg_vector_destroy(labels);
}

int main(int argc, char **argv)
{
    static const char *const columns[] = {
        "data",   "loss",  "device",        "its objective", "our objective", "at tolerance",
        "epochs", "batch", "LIBLINEAR, ms", "ours, ms",      "times as fast"};
    static const char *const files[] = {"a9a", "w8a"};
    const spg_loss usual = SPG_LOSS_SQUARED_HINGE;
    bench_start(argc, argv);
    table_begin("Training to LIBLINEAR's objective, f64", columns, COUNT(columns));
    if (wants_part("text"))
        run(planted_text("text", false, -1), SPG_LOSS_HINGE, SPG_LOSS_LOGISTIC);
    if (wants_part("overlap")) {
        run(planted_text("text, bias", false, 1), usual, usual);
        run(planted_text("text, positive", true, -1), usual, usual);
        run(planted_text("text, both", true, 1), usual, usual);
    }
    for (int32_t i = 0; wants_part("real") && i < COUNT(files); i++)
        if (wants_case(files[i]))
            run_file(files[i]);
    table_end();
    bench_end();
    return EXIT_SUCCESS;
}
