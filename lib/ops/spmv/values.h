/* The values of a layout, and the dictionary of a matrix that has few. kernels/ops/spmv/values.h
 * describes both. */
#ifndef SPGI_SPMV_STORE_H
#define SPGI_SPMV_STORE_H

#include "jit/launch.h"
#include "matrix/matrix.h"

typedef struct spgi_dictionary {
    spgi_object object;
    spg_buffer *table, *owners;
    int32_t first_count; /* of the values that it was made from */
} spgi_dictionary;

/* NULL if the values are too many. Waits. */
spg_status spgi_dictionary_new(const spg_buffer *values, spgi_dictionary **dictionary);

/* Collects the values anew, without waiting. */
spg_status spgi_dictionary_refill(spgi_dictionary *dictionary, const spg_buffer *values);

/* Where values come from: entry k is values[sources[k]], or values[k] if `sources` is NULL. */
typedef struct spgi_value_source {
    const spgi_pattern *pattern; /* after tuning, only its starts and sizes are to be read */
    spg_buffer *values;
    const spg_buffer *sources;
} spgi_value_source;

typedef struct spgi_value_store {
    spg_buffer *values;
    spg_buffer *codes; /* NULL without a dictionary */
    spgi_dictionary *dictionary;
} spgi_value_store;

/* Room for values in `cells`, and their codes in `bytes`. `store` keeps what it is given until
 * spgi_value_store_drop. */
spg_status spgi_value_store_init(spgi_value_store *store, const spg_buffer *like,
                                 spgi_dictionary *dictionary, int64_t cells, int64_t bytes);
void spgi_value_store_drop(const spgi_value_store *store);

/* A value_store. */
spg_arg spgi_in_store(const spgi_value_store *store);

/* The first seven arguments of a kernel that loads a store. */
#define SPGI_LOADING_ARGS(source, store) \
    spgi_in_pattern((source)->pattern), spg_in_buffer((source)->values), \
        spgi_in_optional((source)->sources, (source)->pattern->index_type), \
        spgi_in_optional((store)->codes ? (store)->dictionary->table : NULL, \
                         (store)->values->type), \
        spgi_in_optional((store)->codes ? (store)->dictionary->owners : NULL, SPG_I32), \
        spg_inout_buffer((store)->values), spgi_inout_optional((store)->codes, SPG_U8)

#endif
