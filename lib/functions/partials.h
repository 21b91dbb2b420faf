/* The partial derivatives of terms. */
#ifndef SPGI_PARTIALS_H
#define SPGI_PARTIALS_H

#include "functions/terms.h"

/* A term of a derivative, and the variable that it was taken by. */
typedef struct spgi_derived_term {
    int32_t variable;
    spgi_term term;
} spgi_derived_term;

/* Differentiates those of the terms' shapes that have not been yet. */
spg_status spgi_differentiate_shapes(spgi_store *store, const spgi_sums *sums);

/* After that, appends the partials of terms [begin, end) by the variables up to `last`. */
spg_status spgi_derive_terms(const spgi_store *store, const spgi_sums *sums, int32_t begin,
                             int32_t end, int64_t last, spgi_text *derived);

/* Fills `gradient` with a function for each variable. */
spg_status spgi_gradient_terms(spgi_store *store, const spgi_sums *sums, spgi_sums *gradient);

#endif
