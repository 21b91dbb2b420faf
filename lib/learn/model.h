/* A linear model, on the device and as its file gives it. */
#ifndef SPGI_MODEL_H
#define SPGI_MODEL_H

#include "learn/classes.h"

struct spg_model {
    spgi_object object;
    spg_model_info info;
    double *labels;
    spg_vector *labels_on_device;
    spg_dense *weights;
    spg_dense *duals;   /* NULL in a model from a file */
    const char *solver; /* LIBLINEAR's name for it */
};

typedef struct spgi_host_model {
    spg_model_info info;
    const char *solver;
    const double *labels;
    const double *weights; /* row-major */
} spgi_host_model;

static inline int64_t spgi_weight_rows(const spg_model_info *info)
{
    return info->features + (info->bias >= 0);
}

/* The weights are uninitialised, and there are no duals. The scope owns the result. */
spg_status spgi_model_new(spg_context *context, const spg_model_info *info, const double *labels,
                          spg_model **model);

/* model_file.c: into scratch memory, with no device. The type is left SPG_AUTO. */
spg_status spgi_model_parse(const char *path, spgi_host_model *model);

#endif
