/* Functions on the host, as sums of terms. A term is a shape, which is postfix code, and the
 * constants and indices that fill its slots. A term's derivative has another shape over the same
 * slots, so a table and all its derivatives share one store. */
#ifndef SPGI_TERMS_H
#define SPGI_TERMS_H

#include "core/dense.h"
#include "functions/parser.h"

typedef struct spgi_store {
    spgi_object object;
    spg_type type;
    spgi_names names;
    int64_t variable_count;
    int64_t compile_threshold;
    int64_t compile_budget;
    spg_vector *parameters;
    spgi_interner shapes;
    spgi_text constants; /* double */
    spgi_text indices;   /* int32_t */
    spgi_text partials;  /* see partials.c */
    spgi_text first_partials;
} spgi_store;

typedef struct spgi_term {
    int32_t shape;
    int32_t constants; /* where its slots start in the store */
    int32_t indices;
} spgi_term;

typedef struct spgi_sums {
    spgi_object object;
    spgi_text terms;
    spgi_text ends; /* int32_t: after each function's last term */
    int32_t order;  /* how often the user's functions were differentiated to give these */
} spgi_sums;

static inline int64_t spgi_sum_count(const spgi_sums *sums)
{
    return SPGI_ITEM_COUNT(int32_t, sums->ends);
}

static inline int32_t spgi_sum_start(const spgi_sums *sums, int64_t function)
{
    return function > 0 ? SPGI_ITEMS(const int32_t, sums->ends)[function - 1] : 0;
}

static inline spgi_term *spgi_terms_of(const spgi_sums *sums)
{
    return SPGI_ITEMS(spgi_term, sums->terms);
}

/* A function of more terms is always evaluated term by term. */
enum { SPGI_MOST_FUSED_TERMS = 32 };

/* The scope owns what these make. */
spg_status spgi_store_new(spg_context *context, spg_type type, const spg_functions_options *options,
                          spgi_store **store);
spg_status spgi_sums_new(spgi_sums **sums);

/* Makes a function of the terms added since the last. */
spg_status spgi_sums_close(spgi_sums *sums);

/* reader.c: turns text into terms. */
spg_status spgi_read_strings(const char *const *texts, int64_t count, spgi_store *store,
                             spgi_sums *sums);
spg_status spgi_read_file(const char *path, spgi_store *store, spgi_sums *sums);

#endif
