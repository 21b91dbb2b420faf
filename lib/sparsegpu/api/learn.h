/* Training linear models, and their files. Part of <sparsegpu.h>.
 *
 * The samples are the rows of op(X), in f32 or f64. CSR rows (SPG_OP_NONE) and CSC columns
 * (SPG_OP_TRANSPOSE) are used in place; the other two ways are transposed for the call. */
#ifndef SPARSEGPU_API_LEARN_H
#define SPARSEGPU_API_LEARN_H

#include "base.h"

typedef struct spg_model spg_model;

/* The objective is penalty + Σ costᵢ·lossᵢ. For the first three, m is yᵢ·w·xᵢ with yᵢ = ±1. */
typedef enum spg_loss {
    SPG_LOSS_HINGE = 0,         /* max(0, 1 − m) */
    SPG_LOSS_SQUARED_HINGE = 1, /* max(0, 1 − m)² */
    SPG_LOSS_LOGISTIC = 2,      /* log(1 + exp(−m)) */
    SPG_LOSS_SQUARED = 3,       /* max(0, |labelᵢ − w·xᵢ| − epsilon)²: regression */
    SPG_LOSS_ABSOLUTE = 4       /* max(0, |labelᵢ − w·xᵢ| − epsilon): regression */
} spg_loss;

/* "hinge", "squared-hinge", "logistic", "squared" or "absolute"; NULL for any other number. */
SPG_API const char *spg_loss_name(spg_loss loss);

typedef enum spg_train_solver {
    SPG_TRAIN_AUTO = 0,  /* chooses from the data, and changes over if its choice stalls */
    SPG_TRAIN_DUAL = 1,  /* coordinate descent: no l1_ratio, free_bias or start from a file */
    SPG_TRAIN_NEWTON = 2 /* each of its steps counts as an epoch */
} spg_train_solver;

/* Called about once an epoch, for each classifier in training. Return nonzero to cancel. */
typedef int32_t (*spg_train_callback)(void *user, int64_t classifier, int64_t epochs, double gap);

typedef struct spg_train_options {
    size_t size;
    spg_loss loss;      /* default SPG_LOSS_SQUARED_HINGE */
    int32_t file_base;  /* from spg_libsvm_info, for the model to remember; default 1 */
    double cost;        /* default 1 */
    double bias;        /* a last feature of this value in every sample; default -1: none */
    double tolerance;   /* on (primal − dual) / primal, for each classifier; default 1e-3 */
    int64_t max_epochs; /* for each classifier; default -1: a million */
    uint64_t seed;      /* of the order of the samples; default 1 */

    /* The cost of the class weighted_labels[k] is multiplied by class_weights[k]. Among three or
     * more classes a weight counts in its own class's classifier alone, as in LIBLINEAR. */
    int64_t weight_count;
    const double *weighted_labels;
    const double *class_weights;

    /* A model of this context with the same classes, trained or loaded, to start from. The cost may
     * differ, and samples may have been added at the end. */
    const spg_model *warm_start;
    spg_train_callback progress;
    void *progress_user;

    spg_train_solver solver; /* default SPG_TRAIN_AUTO */
    int32_t free_bias;       /* nonzero: the bias, which must be above 0, is not penalised */

    /* The penalty is l1_ratio·‖w‖₁ + (1 − l1_ratio)·½‖w‖². */
    double l1_ratio;                  /* default 0 */
    double epsilon;                   /* of regression; default 0 */
    const spg_vector *sample_weights; /* multiply the costs; of the type of X; default NULL: ones */
} spg_train_options;

typedef struct spg_train_report {
    spg_status status; /* why it stopped: what the call returned */
    int32_t reserved;
    double primal; /* the objective, and the lower bound on it; sums over the classifiers */
    double dual;
    double gap;              /* the largest relative gap of a classifier */
    int64_t epochs;          /* the most of any classifier: Newton's steps, and descent's passes */
    int64_t batch;           /* the samples that descent was updating at once, in the end */
    spg_train_solver solver; /* the one that ran last */
    int32_t reserved2;
} spg_train_report;

SPG_API spg_status spg_train_options_init(spg_train_options *options, size_t size);

/* Trains one classifier for two classes or for regression, and otherwise one for each class
 * against the rest. `labels` has the type of X. SPG_OK means that the tolerance is met. With
 * SPG_ERROR_NOT_CONVERGED and SPG_ERROR_CANCELLED there is a model too, as far as it got, and
 * after any other error *model is NULL. `report` may be NULL.
 *
 * Coordinate descent on a GPU adds with atomics, so its runs differ within the tolerance. All else
 * repeats bit for bit. */
SPG_API spg_status spg_train(spg_op op, const spg_matrix *X, const spg_vector *labels,
                             const spg_train_options *options, spg_model **model,
                             spg_train_report *report, size_t size);

/* Deals the samples into `folds` folds by the seed, and predicts each by a model trained on the
 * others. `costs` has one for each column of `predictions`; NULL stands for the options' cost in a
 * single column. Every fold, cost and class is trained together by Newton's method, with no warm
 * start, and the report covers them all. SPG_ERROR_NOT_CONVERGED and SPG_ERROR_CANCELLED leave
 * predictions. */
SPG_API spg_status spg_cross_validate(spg_op op, const spg_matrix *X, const spg_vector *labels,
                                      const spg_train_options *options, int64_t folds,
                                      const double *costs, spg_dense *predictions,
                                      spg_train_report *report, size_t size);

/* Writes each sample's label, and its value w·x under each classifier to the samples × classifiers
 * array `scores`. Either may be NULL. Features that the model does not have are ignored. */
SPG_API spg_status spg_predict(const spg_model *model, spg_op op, const spg_matrix *X,
                               spg_vector *labels, spg_dense *scores);

/* For a logistic model: fills a samples × classes array, in the order of spg_model_get_labels. */
SPG_API spg_status spg_predict_probabilities(const spg_model *model, spg_op op, const spg_matrix *X,
                                             spg_dense *probabilities);

typedef struct spg_model_info {
    spg_loss loss;
    spg_type value_type;
    int64_t features; /* without the bias */
    int64_t classes;  /* 0 for regression */
    int64_t classifiers;
    double bias; /* negative if there is none */
    int32_t file_base;
    int32_t reserved;
} spg_model_info;

SPG_API spg_status spg_model_get_info(const spg_model *model, spg_model_info *info, size_t size);

/* Copies the `classes` labels to the host. Classifier k has y = 1 for label k. */
SPG_API spg_status spg_model_get_labels(const spg_model *model, double *labels);

/* New handles on the model's own column-major arrays, with a column for each classifier. The
 * weights have a row for each feature and then one for the bias, if any. The dual variables have
 * a row for each sample, and prove the report's bound; a model from a file has none. With an
 * l1_ratio of 0, w = Σ αᵢ·yᵢ·xᵢ but for a free bias, unless rounding, max_epochs or the callback
 * ended Newton's method. */
SPG_API spg_status spg_model_get_weights(const spg_model *model, spg_dense **weights);
SPG_API spg_status spg_model_get_duals(const spg_model *model, spg_dense **duals);

/* LIBLINEAR's format. SPG_AUTO is SPG_F64, and paths work as for Matrix Market. */
SPG_API spg_status spg_model_load(spg_context *context, const char *path, spg_type value_type,
                                  spg_model **model);
SPG_API spg_status spg_model_save(const spg_model *model, const char *path);
SPG_API spg_status spg_model_retain(spg_model *model);
SPG_API spg_status spg_model_destroy(spg_model *model);

typedef struct spg_libsvm_options {
    size_t size;
    spg_type value_type; /* default SPG_AUTO: SPG_F64 */
    spg_type index_type; /* default SPG_AUTO: the narrowest that fits */
    int32_t base;        /* the index of column 0; default -1: 0 if the file uses it, or else 1 */
    int32_t reserved;
    int64_t features; /* columns, outside which entries are dropped; default -1: all */
} spg_libsvm_options;

typedef struct spg_libsvm_info {
    int32_t base;
    int32_t reserved;
    int64_t dropped; /* entries */
} spg_libsvm_info;

SPG_API spg_status spg_libsvm_options_init(spg_libsvm_options *options, size_t size);

/* Reads a LIBSVM file into a CSR matrix with a row for each sample. `info` may be NULL. To read
 * samples for a model, give the options its `file_base` and `features`. */
SPG_API spg_status spg_libsvm_load(spg_context *context, const char *path,
                                   const spg_libsvm_options *options, spg_matrix **X,
                                   spg_vector **labels, spg_libsvm_info *info, size_t size);

/* Writes one label to a line, with digits enough to read back exactly. */
SPG_API spg_status spg_labels_save(const spg_vector *labels, const char *path);

/* Writes the model's classes, and then a line for each sample with its label and its probabilities,
 * as `liblinear-predict -b 1` does. */
SPG_API spg_status spg_probabilities_save(const spg_model *model, const spg_vector *labels,
                                          const spg_dense *probabilities, const char *path);

#endif
