/* The partial derivatives of terms. */
#ifndef SPGI_PARTIALS_H
#define SPGI_PARTIALS_H

#include "functions/terms.h"

/* A term of a derivative, and the variable that it was taken by. */
typedef struct spgi_derived_term {
    int32_t variable;
    spgi_term term;
} spgi_derived_term;

/* Differentiates the shapes of a list of terms, unless they have been. */
spg_status spgi_differentiate_shapes(spgi_store *store, const spgi_text *terms);

/* After that, replaces `derived` by the partials of a run of them, by the variables up to `last`.
 */
spg_status spgi_derive_terms(const spgi_store *store, const spgi_term *terms, spgi_run run,
                             int64_t last, spgi_text *derived);
void spgi_sort_by_variable(spgi_text *derived);

#endif
