#include "learn/classes.h"

#include "primitives/primitives.h"

#include <math.h>

#define ADVICE ": for regression use the squared loss"

int64_t spgi_class_of(spgi_classes classes, double label)
{
    for (int64_t k = 0; k < classes.count; k++)
        if (classes.labels[k] == label)
            return k;
    return -1;
}

static spg_status check_whole(spgi_classes classes)
{
    for (int64_t k = 0; k < classes.count; k++)
        if (classes.labels[k] != trunc(classes.labels[k]))
            return SPGI_INVALID("there are many labels, and %g is not a whole number" ADVICE,
                                classes.labels[k]);
    return SPG_OK;
}

spg_status spgi_find_classes(const spg_vector *labels, spg_loss loss, spgi_classes *classes)
{
    const int64_t samples = labels->data.count;
    /* Each class needs a dual variable for every sample. */
    const int64_t room = labels->object.context->info.max_allocation_bytes;
    const int64_t most = spgi_max(2, spgi_min(samples, room / spgi_buffer_bytes(&labels->data)));
    void *host;
    SPGI_TRY(spgi_dense_fetch(labels, &host));
    double *const found = spgi_scratch(most, sizeof *found);
    if (!found)
        return SPG_ERROR_OUT_OF_MEMORY;
    *classes = (spgi_classes){0, found};
    for (int64_t i = 0; i < samples; i++) {
        const double label = spgi_get_value(host, labels->data.type, i).real;
        if (!isfinite(label))
            return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "the label of sample %" PRId64 " is %g", i,
                             label);
        if (spgi_is_regression(loss) || spgi_class_of(*classes, label) >= 0)
            continue;
        if (classes->count == most)
            return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY,
                             "over %" PRId64 " classes do not fit the device" ADVICE, most);
        found[classes->count++] = label + 0.0; /* never −0 */
        if (classes->count > 2)
            SPGI_TRY(check_whole(*classes));
    }
    if (classes->count == 2 && found[0] == -1 && found[1] == 1) {
        found[0] = 1;
        found[1] = -1;
    }
    return SPG_OK;
}
