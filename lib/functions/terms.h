/* Functions on the host, as sums of terms. A term is a shape, which is postfix code, and the
 * constants and indices that fill its slots. A term's derivative has another shape over the same
 * slots, so a table and its derivatives share one store. Weights and derivatives through inner sums
 * need further slots, and get a copy of it. */
#ifndef SPGI_TERMS_H
#define SPGI_TERMS_H

#include "core/dense.h"
#include "functions/parser.h"

typedef struct spgi_weights spgi_weights;

typedef struct spgi_store {
    spgi_object object;
    struct spgi_store *origin; /* that holds the names, if this does not */
    spg_type type;
    spgi_names names;
    int64_t variable_count;
    int64_t compile_threshold;
    int64_t compile_budget;
    spg_vector *parameters;
    spgi_weights *weights;
    spgi_interner shapes;
    spgi_text constants; /* double */
    spgi_text indices;   /* int32_t */
    spgi_text partials;  /* see partials.c */
    spgi_text first_partials;
    spgi_text inner_sums; /* see inner_sums.h */
    spgi_text inner_terms;
} spgi_store;

typedef struct spgi_term {
    int32_t shape;
    int32_t constants; /* where its slots start in the store */
    int32_t indices;
} spgi_term;

typedef struct spgi_run {
    int32_t begin, end;
} spgi_run;

typedef struct spgi_sums {
    spgi_object object;
    spgi_text terms;
    spgi_text ends; /* int32_t: after each function's last term */
    int32_t order;  /* how often the user's functions were differentiated to give these */
    bool are_inner; /* other terms use their values */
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

static inline spgi_run spgi_terms_of_function(const spgi_sums *sums, int64_t function)
{
    return (spgi_run){spgi_sum_start(sums, function), spgi_sum_start(sums, function + 1)};
}

static inline spgi_run spgi_all_terms(const spgi_sums *sums)
{
    return (spgi_run){0, spgi_sum_start(sums, spgi_sum_count(sums))};
}

/* The variable that an instruction of the term loads; INT32_MAX if it loads none. */
static inline int32_t spgi_variable_loaded(const spgi_store *store, spgi_term term,
                                           int32_t instruction)
{
    if (spgi_operation_of(instruction) != SPG_OP_VARIABLE_)
        return INT32_MAX;
    return SPGI_ITEMS(const int32_t, store->indices)[term.indices + spgi_number_of(instruction)];
}

/* A function of more terms is always evaluated term by term. */
enum { SPGI_MOST_FUSED_TERMS = 32 };

/* The scope owns what these make. */
spg_status spgi_store_new(spg_context *context, spg_type type, const spg_functions_options *options,
                          spgi_store **store);
spg_status spgi_sums_new(spgi_sums **sums);

/* A store with the names, parameters and weights of another: empty, and with its contents. */
spg_status spgi_store_like(const spgi_store *model, spgi_store **store);
spg_status spgi_store_copy(const spgi_store *model, spgi_store **store);

/* A term is begun, its slots are appended to the store, and its code then gives it a shape. */
spgi_term spgi_next_term(const spgi_store *store);
spg_status spgi_finish_term(spgi_store *store, const spgi_text *code, spgi_term *term);
spg_status spgi_term_of_variable(spgi_store *store, int32_t variable, spgi_term *term);

/* Multiplies by a variable or a parameter, as the chain rule does. `code` is workspace. */
spg_status spgi_multiply_term(spgi_store *store, int32_t load, int32_t index, spgi_text *code,
                              spgi_term *term);

/* Makes a function of the terms added since the last. */
spg_status spgi_sums_close(spgi_sums *sums);

/* sources.c: turns text into terms. */
spg_status spgi_read_strings(const char *const *texts, int64_t count, spgi_store *store,
                             spgi_sums *sums);
spg_status spgi_read_file(const char *path, spgi_store *store, spgi_sums *sums);

#endif
