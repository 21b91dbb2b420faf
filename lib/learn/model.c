#include "learn/model.h"

#include <stdlib.h>
#include <string.h>

const char *spg_loss_name(spg_loss loss)
{
    static const char *const names[] = {"hinge", "squared-hinge", "logistic", "squared",
                                        "absolute"};
    return (uint32_t)loss <= SPG_LOSS_ABSOLUTE ? names[loss] : NULL;
}

static void dispose_model(void *self)
{
    spg_model *const model = self;
    free(model->labels);
    spgi_drop(model->labels_on_device);
    spgi_drop(model->weights);
    spgi_drop(model->duals);
}

spg_status spgi_model_new(spg_context *context, const spg_model_info *info, const double *labels,
                          spg_model **model)
{
    spg_model *const made = SPGI_NEW(spg_model, context, dispose_model);
    double *const narrowed = spgi_scratch(info->classes, sizeof *narrowed);
    if (!made || !narrowed)
        return SPG_ERROR_OUT_OF_MEMORY;
    made->info = *info;
    made->labels = calloc((size_t)info->classes + 1, sizeof *made->labels);
    if (!made->labels)
        return SPGI_NO_HOST_MEMORY();
    for (int64_t k = 0; k < info->classes; k++) {
        made->labels[k] = labels[k];
        spgi_set_value(narrowed, info->value_type, k, (spgi_complex){labels[k], 0});
    }
    spg_dense *array;
    SPGI_TRY(spgi_vector_new(context, info->value_type, info->classes, &array));
    made->labels_on_device = spgi_keep(array);
    SPGI_TRY(spgi_buffer_write(&array->data, narrowed));
    SPGI_TRY(spgi_dense_new(context, info->value_type, spgi_weight_rows(info), info->classifiers,
                            SPG_COLUMN_MAJOR, &array));
    made->weights = spgi_keep(array);
    *model = made;
    return SPG_OK;
}

spg_status spg_model_get_info(const spg_model *model, spg_model_info *info, size_t size)
{
    SPGI_REQUIRE(model);
    return spgi_write_struct(info, size, &model->info, sizeof model->info);
}

spg_status spg_model_get_labels(const spg_model *model, double *labels)
{
    SPGI_REQUIRE(model);
    if (model->info.classes == 0)
        return SPG_OK;
    SPGI_REQUIRE(labels);
    memcpy(labels, model->labels, (size_t)model->info.classes * sizeof *labels);
    return SPG_OK;
}

static spg_status share(const spg_dense *array, spg_dense **handle)
{
    *handle = spgi_keep(array);
    return SPG_OK;
}

spg_status spg_model_get_weights(const spg_model *model, spg_dense **weights)
{
    SPGI_REQUIRE(model);
    SPGI_REQUIRE(weights);
    return SPGI_SCOPED(model->object.context, share(model->weights, weights));
}

spg_status spg_model_get_duals(const spg_model *model, spg_dense **duals)
{
    SPGI_REQUIRE(model);
    SPGI_REQUIRE(duals);
    if (!model->duals)
        return SPGI_INVALID("a model from a file has no dual variables");
    return SPGI_SCOPED(model->object.context, share(model->duals, duals));
}

spg_status spg_model_retain(spg_model *model) { return spgi_retain(model); }

spg_status spg_model_destroy(spg_model *model) { return spgi_destroy(model); }
