/* LIBSVM samples and LIBLINEAR models. A model that is read is saved, and reads back the same. */
#include "fuzz/targets.h"
#include "learn/model.h"

static spg_status load_samples(spg_context *context, const char *path,
                               const spg_libsvm_options *options)
{
    spg_matrix *X = NULL;
    spg_vector *labels = NULL;
    const spg_status status =
        judge(spg_libsvm_load(context, path, options, &X, &labels, NULL, 0), path);
    REQUIRE((status == SPG_OK) == (X && labels));
    if (status == SPG_OK) {
        require_canonical(X);
        spg_matrix_info info;
        REQUIRE(spg_matrix_get_info(X, &info, sizeof info) == SPG_OK && info.rows == labels->rows);
        REQUIRE(options->features < 0 || info.cols == options->features);
        REQUIRE(spg_labels_save(labels, temporary_file(1)) == SPG_OK);
    }
    spg_matrix_destroy(X);
    spg_vector_destroy(labels);
    return status;
}

spg_status fuzz_libsvm(const char *path)
{
    spg_context *const context = open_host_context();
    spg_libsvm_options options;
    spg_libsvm_options_init(&options, sizeof options);
    const spg_status status = load_samples(context, path, &options);
    /* As for a model of few features. */
    options.value_type = SPG_F32;
    options.index_type = SPG_I32;
    options.base = 1;
    options.features = 3;
    if (status == SPG_OK)
        load_samples(context, path, &options);
    close_host_context(context);
    return status;
}

static void require_round_trip(spg_context *context, const spg_model *model)
{
    spg_model *copy;
    REQUIRE(spg_model_save(model, temporary_file(1)) == SPG_OK);
    REQUIRE(spg_model_load(context, temporary_file(1), model->info.value_type, &copy) == SPG_OK);
    const spg_model_info *const a = &model->info;
    const spg_model_info *const b = &copy->info;
    REQUIRE(a->loss == b->loss && a->features == b->features && a->classes == b->classes &&
            a->classifiers == b->classifiers && a->bias == b->bias && a->file_base == b->file_base);
    require_equal(&model->weights->data, &copy->weights->data);
    require_equal(&model->labels_on_device->data, &copy->labels_on_device->data);
    spg_model_destroy(copy);
}

static spg_status load_model(spg_context *context, const char *path, spg_type type)
{
    spg_model *model = NULL;
    const spg_status status = judge(spg_model_load(context, path, type, &model), path);
    REQUIRE((status == SPG_OK) == (model != NULL));
    if (model)
        require_round_trip(context, model);
    spg_model_destroy(model);
    return status;
}

spg_status fuzz_model(const char *path)
{
    spg_context *const context = open_host_context();
    const spg_status status = load_model(context, path, SPG_F64);
    if (status == SPG_OK)
        load_model(context, path, SPG_F32);
    close_host_context(context);
    return status;
}
