/* Finding the classes among the labels. */
#ifndef SPGI_CLASSES_H
#define SPGI_CLASSES_H

#include "core/dense.h"

static inline bool spgi_is_regression(spg_loss loss)
{
    return loss == SPG_LOSS_SQUARED || loss == SPG_LOSS_ABSOLUTE;
}

typedef struct spgi_classes {
    int64_t count;
    double *labels;
} spgi_classes;

/* In scratch memory and in LIBLINEAR's order: as they first occur, but 1 before −1 if there are no
 * others. Regression has none. Refuses a label that is not finite. */
spg_status spgi_find_classes(const spg_vector *labels, spg_loss loss, spgi_classes *classes);

/* -1 if it is not among them. */
int64_t spgi_class_of(spgi_classes classes, double label);

#endif
