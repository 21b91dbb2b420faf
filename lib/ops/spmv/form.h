/* A matrix as tuning has laid it out for one direction of the product. */
#ifndef SPGI_FORM_H
#define SPGI_FORM_H

#include "ops/spmv/layout.h"

enum { SPGI_MAX_PARTS = 2 };

typedef struct spgi_form {
    spgi_object object;
    spgi_part *parts[SPGI_MAX_PARTS]; /* none for a matrix without entries */
    int32_t part_count;
    spgi_dictionary *dictionary; /* NULL if the parts hold no codes */
    spgi_pattern *pattern;       /* for its starts, when loading values */
    spg_buffer *sources;         /* against the storage: the stored entry behind each of ours */
    uint64_t loaded_at;          /* the values' count of writes */
    int64_t bytes;
} spgi_form;

/* Lays the source out, in the layout `forced` as far as that can hold it, or by the model if NULL.
 */
spg_status spgi_form_new(const spgi_value_source *source, const spgi_layout *forced,
                         int64_t products, spgi_form **form);

/* timing.c: the fastest of the model's choice and each of `layouts`, for the caller to drop. */
spg_status spgi_fastest_form(const spgi_value_source *source, const spgi_layout *const *layouts,
                             int32_t count, int64_t products, spgi_form **form);

spg_status spgi_form_refresh(spgi_form *form, spg_buffer *values);
spg_status spgi_form_multiply(const spgi_form *form, const spgi_product *product);

#endif
