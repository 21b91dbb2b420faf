/* LIBSVM files on the host. */
#ifndef SPGI_LIBSVM_H
#define SPGI_LIBSVM_H

#include "matrix/host.h"

typedef struct spgi_samples {
    spgi_host_entries entries; /* compressed, from 0 */
    const void *labels;        /* of the entries' value type */
    spg_libsvm_info info;
} spgi_samples;

/* Into scratch memory, with no device. The options' value type is f32 or f64. */
spg_status spgi_libsvm_parse(const char *path, const spg_libsvm_options *options,
                             spgi_samples *samples);

/* A whole number is written with no exponent, as LIBLINEAR needs it. */
void spgi_add_label(spgi_text *text, spg_type type, double label);

/* False for a whole number that `type` would turn into another, and so merge two classes. */
static inline bool spgi_label_fits(double label, spg_type type)
{
    const bool whole = label > INT32_MIN && label <= INT32_MAX && label == (double)(int32_t)label;
    return spgi_is_double(type) || !whole || (double)(float)label == label;
}

#endif
