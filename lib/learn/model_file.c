/* LIBLINEAR's model files: keywords with their values, then "w" and a row of weights for each
 * feature. If the samples' file counted from 0, a last line says so; LIBLINEAR never reads it. */
#include "io/input.h"
#include "io/libsvm.h"
#include "io/numbers.h"
#include "io/output.h"
#include "learn/model.h"
#include "primitives/primitives.h"

#include <math.h>
#include <string.h>

#define FROM_ZERO "indices_from_0"

typedef struct solver {
    const char *name;
    spg_loss loss; /* or the nearest that we have */
} solver;

/* The first five are those that we write for the L2 penalty, by spg_loss. */
enum { CRAMMER_SINGER = 5, ONE_CLASS, L1_SQUARED_HINGE = 8, L1_LOGISTIC = 10 };
static const solver solvers[] = {
    {"L2R_L1LOSS_SVC_DUAL", SPG_LOSS_HINGE},
    {"L2R_L2LOSS_SVC_DUAL", SPG_LOSS_SQUARED_HINGE},
    {"L2R_LR_DUAL", SPG_LOSS_LOGISTIC},
    {"L2R_L2LOSS_SVR_DUAL", SPG_LOSS_SQUARED},
    {"L2R_L1LOSS_SVR_DUAL", SPG_LOSS_ABSOLUTE},
    {"MCSVM_CS", SPG_LOSS_HINGE},
    {"ONECLASS_SVM", SPG_LOSS_HINGE},
    {"L2R_L2LOSS_SVC", SPG_LOSS_SQUARED_HINGE},
    {"L1R_L2LOSS_SVC", SPG_LOSS_SQUARED_HINGE},
    {"L2R_LR", SPG_LOSS_LOGISTIC},
    {"L1R_LR", SPG_LOSS_LOGISTIC},
    {"L2R_L2LOSS_SVR", SPG_LOSS_SQUARED},
};

const char *spgi_solver_name(spg_loss loss, bool l1)
{
    if (l1 && (loss == SPG_LOSS_SQUARED_HINGE || loss == SPG_LOSS_LOGISTIC))
        return solvers[loss == SPG_LOSS_LOGISTIC ? L1_LOGISTIC : L1_SQUARED_HINGE].name;
    return solvers[loss].name;
}

typedef struct reader {
    spgi_input *input;
    const char *word; /* the next one; empty at the end of the file */
    const solver *solver;
    spgi_text *labels, *weights; /* growing arrays of doubles */
    int64_t classes, features;
    double bias, rho;
} reader;

static spg_status advance(reader *r, const char *from)
{
    r->word = spgi_skip_blanks(from);
    while (*r->word == '\0') {
        char *line;
        SPGI_TRY(spgi_input_line(r->input, &line));
        r->word = line ? spgi_skip_blanks(line) : "";
        if (!line)
            break;
    }
    return SPG_OK;
}

static bool is_at(const reader *r, const char *word)
{
    return spgi_word_length(r->word) == (int32_t)strlen(word) &&
           spgi_starts_with_any_case(r->word, word);
}

static spg_status skip_word(reader *r) { return advance(r, r->word + spgi_word_length(r->word)); }

static spg_status fail_word(const reader *r, const char *what)
{
    if (*r->word == '\0')
        return SPGI_FAIL_AT(r->input, SPG_ERROR_PARSE, "the file ends where %s should be", what);
    return spgi_fail_word(r->input, r->word, what);
}

static spg_status read_real(reader *r, const char *what, double *value)
{
    const char *const end = spgi_parse_real(r->word, value);
    if (!end || (*end && !spgi_is_blank(*end)) || !isfinite(*value))
        return fail_word(r, what);
    return advance(r, end);
}

static spg_status read_count(reader *r, const char *what, int64_t *count)
{
    const char *const end = spgi_parse_integer(r->word, count);
    if (!end || (*end && !spgi_is_blank(*end)) || *count < 0 || *count >= INT64_MAX / 16)
        return fail_word(r, what);
    return advance(r, end);
}

/* The array grows as numbers come, since a header can claim anything. */
static spg_status read_reals(reader *r, const char *what, int64_t count, spgi_text *array)
{
    for (int64_t i = 0; i < count; i++) {
        double value;
        SPGI_TRY(read_real(r, what, &value));
        spgi_text_append(array, &value, sizeof value);
    }
    return spgi_text_check(array);
}

static spg_status read_solver(reader *r)
{
    for (int32_t i = 0; i < SPGI_COUNT(solvers); i++)
        if (is_at(r, solvers[i].name)) {
            r->solver = &solvers[i];
            return skip_word(r);
        }
    return fail_word(r, "one of LIBLINEAR's solvers");
}

static spg_status read_keyword(reader *r)
{
    enum { SOLVER, CLASSES, LABELS, FEATURES, BIAS, RHO };
    static const char *const keywords[] = {"solver_type", "nr_class", "label",
                                           "nr_feature",  "bias",     "rho"};
    int32_t found = 0;
    while (found < SPGI_COUNT(keywords) && !is_at(r, keywords[found]))
        found++;
    if (found == SPGI_COUNT(keywords))
        return fail_word(r, "a keyword of a LIBLINEAR model");
    SPGI_TRY(skip_word(r));
    switch (found) {
    case SOLVER:
        return read_solver(r);
    case CLASSES:
        return read_count(r, "a number of classes", &r->classes);
    case LABELS:
        return read_reals(r, "a label", r->classes, r->labels);
    case FEATURES:
        return read_count(r, "a number of features", &r->features);
    default:
        return read_real(r, "a finite number", found == BIAS ? &r->bias : &r->rho);
    }
}

static spg_status read_header(reader *r, spg_model_info *info)
{
    SPGI_TRY(advance(r, ""));
    while (!is_at(r, "w"))
        SPGI_TRY(read_keyword(r));
    if (!r->solver || r->features < 0)
        return SPGI_FAIL_AT(r->input, SPG_ERROR_PARSE, "%s is missing before the weights",
                            r->solver ? "nr_feature" : "solver_type");
    *info = (spg_model_info){
        r->solver->loss, SPG_AUTO, r->features, 0, 1, r->bias >= 0 ? r->bias : -1, .file_base = 1};
    if (spgi_is_regression(info->loss) || r->solver == &solvers[ONE_CLASS])
        return SPG_OK;
    if (r->classes < 1 || r->labels->length != (size_t)r->classes * sizeof(double))
        return SPGI_FAIL_AT(
            r->input, SPG_ERROR_PARSE,
            "nr_class, and then a label for each class, must come before the weights");
    info->classes = r->classes;
    if (r->classes != 2 || r->solver == &solvers[CRAMMER_SINGER])
        info->classifiers = r->classes;
    return SPG_OK;
}

/* The sign of w·x − rho is what two classes with a bias give. */
static spg_status recast_one_class(reader *r, spg_model_info *info)
{
    static const double labels[] = {1, -1};
    const double weight = -r->rho;
    if (info->bias >= 0)
        return SPGI_FAIL_AT(r->input, SPG_ERROR_PARSE, "a one-class model has no bias");
    info->classes = SPGI_COUNT(labels);
    info->bias = 1;
    r->solver = &solvers[SPG_LOSS_HINGE];
    r->labels->length = 0;
    spgi_text_append(r->labels, labels, sizeof labels);
    spgi_text_append(r->weights, &weight, sizeof weight);
    SPGI_TRY(spgi_text_check(r->labels));
    return spgi_text_check(r->weights);
}

spg_status spgi_model_parse(const char *path, spgi_host_model *model)
{
    reader r = {
        .labels = spgi_scratch_text(), .weights = spgi_scratch_text(), .features = -1, .bias = -1};
    spg_model_info *const info = &model->info;
    if (!r.labels || !r.weights)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_input_open(path, &r.input));
    SPGI_TRY(read_header(&r, info));
    SPGI_TRY(skip_word(&r));
    for (int64_t row = 0; row < spgi_weight_rows(info); row++)
        SPGI_TRY(read_reals(&r, "a weight", info->classifiers, r.weights));
    if (is_at(&r, FROM_ZERO)) {
        info->file_base = 0;
        SPGI_TRY(skip_word(&r));
    }
    if (*r.word)
        return fail_word(&r, "expected after the last weight");
    if (r.solver == &solvers[ONE_CLASS])
        SPGI_TRY(recast_one_class(&r, info));
    model->solver = r.solver->name;
    model->labels = (const double *)(const void *)r.labels->data;
    model->weights = (const double *)(const void *)r.weights->data;
    return SPG_OK;
}

static spg_status load(spg_context *context, const char *path, spg_type type, spg_model **result)
{
    spgi_host_model host;
    SPGI_TRY(spgi_check_real_type(context, type));
    SPGI_TRY(spgi_model_parse(path, &host));
    host.info.value_type = type;
    for (int64_t k = 0; k < host.info.classes; k++)
        if (!spgi_label_fits(host.labels[k], type))
            return SPGI_FAIL(SPG_ERROR_OVERFLOW, "%s: the label %.0f is not exact in f32: use f64",
                             path, host.labels[k]);
    const int64_t rows = spgi_weight_rows(&host.info);
    const int64_t cols = host.info.classifiers;
    double *const weights = spgi_scratch(rows * cols, sizeof *weights);
    if (!weights)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < rows * cols; i++) {
        if (!spgi_is_double(type) && isinf((float)host.weights[i]))
            return SPGI_FAIL(SPG_ERROR_OVERFLOW, "%s: the weight %g is too large for f32", path,
                             host.weights[i]);
        spgi_set_value(weights, type, i % cols * rows + i / cols,
                       (spgi_complex){host.weights[i], 0});
    }
    spg_model *model;
    SPGI_TRY(spgi_model_new(context, &host.info, host.labels, &model));
    SPGI_TRY(spgi_buffer_write(&model->weights->data, weights));
    model->solver = host.solver;
    *result = spgi_keep(model);
    return SPG_OK;
}

spg_status spg_model_load(spg_context *context, const char *path, spg_type value_type,
                          spg_model **model)
{
    SPGI_REQUIRE(context);
    SPGI_REQUIRE(model);
    return SPGI_SCOPED(context,
                       load(context, path, value_type == SPG_AUTO ? SPG_F64 : value_type, model));
}

static void write_header(const spg_model *model, spgi_text *text)
{
    const spg_model_info *const info = &model->info;
    spgi_text_format(text, "solver_type %s\nnr_class %" PRId64 "\n", model->solver,
                     info->classes > 0 ? info->classes : 2);
    for (int64_t k = 0; k < info->classes; k++) {
        spgi_text_add(text, k == 0 ? "label " : "");
        spgi_add_label(text, info->value_type, model->labels[k]);
        spgi_text_add(text, k + 1 < info->classes ? " " : "\n");
    }
    spgi_text_format(text, "nr_feature %" PRId64 "\nbias ", info->features);
    spgi_text_add_real(text, SPG_F64, info->bias);
    spgi_text_add(text, "\nw\n");
}

static spg_status save(const spg_model *model, const char *path)
{
    const spg_dense *const weights = model->weights;
    const spg_type type = model->info.value_type;
    void *host;
    spgi_output *output;
    SPGI_TRY(spgi_dense_fetch(weights, &host));
    SPGI_TRY(spgi_output_open(path, &output));
    spgi_text *const text = spgi_output_text(output);
    write_header(model, text);
    for (int64_t row = 0; row < weights->rows; row++) {
        for (int64_t k = 0; k < weights->cols; k++) {
            spgi_text_add_real(text, type,
                               spgi_get_value(host, type, k * weights->rows + row).real);
            spgi_text_add(text, k + 1 < weights->cols ? " " : "\n");
        }
        SPGI_TRY(spgi_output_pass(output));
    }
    if (model->info.file_base == 0)
        spgi_text_add(text, FROM_ZERO "\n");
    return spgi_output_commit(output);
}

spg_status spg_model_save(const spg_model *model, const char *path)
{
    SPGI_REQUIRE(model);
    return SPGI_SCOPED(model->object.context, save(model, path));
}
