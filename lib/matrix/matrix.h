/* Sparse matrices inside the library. Every function runs in a scope, which owns what it makes.
 *
 * Storage is always described as CSR: `major` rows of `minor` columns. A CSC matrix is the same
 * storage with `by_columns` set, so algorithms are written once, for CSR. */
#ifndef SPGI_MATRIX_H
#define SPGI_MATRIX_H

#include "core/dense.h"

typedef struct spgi_pattern {
    spgi_object object;
    int64_t major;
    int64_t minor;
    int64_t nnz;
    int32_t base;
    spg_type index_type;
    spg_buffer *starts; /* read-only handles */
    spg_buffer *indices;
    void *tiles;  /* an object: how the untuned product splits its work */
    void *pieces; /* an object: how the product with a dense matrix does */
} spgi_pattern;

/* What a matrix and its transpose views share. */
typedef struct spgi_entries {
    spgi_object object;
    spgi_pattern *pattern;
    spg_buffer *values;
    void *tuned[2]; /* objects: the layouts for products along and against the storage */
} spgi_entries;

struct spg_matrix {
    spgi_object object;
    spgi_entries *entries;
    bool by_columns;
};

static inline spgi_pattern *spgi_pattern_of(const spg_matrix *A) { return A->entries->pattern; }

static inline spg_buffer *spgi_values_of(const spg_matrix *A) { return A->entries->values; }

static inline spg_type spgi_value_type(const spg_matrix *A) { return spgi_values_of(A)->type; }

static inline spg_type spgi_index_type(const spg_matrix *A)
{
    return spgi_pattern_of(A)->index_type;
}

/* True if the rows of op(A) are not the stored ones. */
static inline bool spgi_is_against_storage(const spg_matrix *A, spg_op op)
{
    return A->by_columns == (op == SPG_OP_NONE);
}

/* The size of op(A). */
static inline int64_t spgi_rows(const spg_matrix *A, spg_op op)
{
    return spgi_is_against_storage(A, op) ? spgi_pattern_of(A)->minor : spgi_pattern_of(A)->major;
}

static inline int64_t spgi_cols(const spg_matrix *A, spg_op op)
{
    return spgi_is_against_storage(A, op) ? spgi_pattern_of(A)->major : spgi_pattern_of(A)->minor;
}

/* The storage as a CSR matrix, by value, for passing to a launch. It must not be kept. */
static inline spg_matrix spgi_stored(const spg_matrix *A)
{
    return (spg_matrix){.object.context = A->object.context, .entries = A->entries};
}

/* Fails unless the sizes are valid and fit the index type. */
spg_status spgi_check_sizes(spg_type index_type, int32_t base, int64_t rows, int64_t cols,
                            int64_t nnz);

/* These trust their arguments, and take handles of their own on the buffers. */
spg_status spgi_pattern_new(int64_t minor, int32_t base, const spg_buffer *starts,
                            const spg_buffer *indices, spgi_pattern **pattern);
spg_status spgi_matrix_new(const spgi_pattern *pattern, const spg_buffer *values, bool by_columns,
                           spg_matrix **matrix);

/* An spg_csr_in with no values, for kernels on the structure alone. */
spg_arg spgi_in_pattern(const spgi_pattern *pattern);

/* structure.c */

/* The stored row of each entry, from 0. */
spg_status spgi_expand_starts(const spgi_pattern *pattern, spg_buffer **rows);

/* The `major` + 1 starts, from 0, of entries whose sorted rows count from `base`. */
spg_status spgi_compress_rows(const spg_buffer *sorted_rows, int32_t base, int64_t major,
                              spg_buffer **starts);

/* transpose.c */

/* The transposed pattern, in new arrays from 0. Its entry k is entry sources[k] of the original. */
spg_status spgi_pattern_transpose(const spgi_pattern *pattern, spgi_pattern **transposed,
                                  spg_buffer **sources);

/* Its first try on a large pattern, which waits for the device and needs no sort. `transposed` is
 * NULL unless the pattern is symmetric. */
spg_status spgi_pattern_mirror(const spgi_pattern *pattern, spgi_pattern **transposed,
                               spg_buffer **sources);

#endif
