/* Sparse matrices in host memory, on their way to or from the device. */
#ifndef SPGI_HOST_H
#define SPGI_HOST_H

#include "matrix/matrix.h"

/* Entries as someone gave them: in any order, perhaps with duplicates. */
typedef struct spgi_host_entries {
    spg_type value_type;
    spg_type index_type;
    int32_t base;
    bool compressed; /* `majors` holds starts rather than an index for each entry */
    int64_t major, minor, nnz;
    const void *majors;
    const void *minors;
    const void *values;
} spgi_host_entries;

/* CSR from 0, sorted and unique, in scratch memory. */
typedef struct spgi_host_csr {
    spg_type value_type;
    spg_type index_type;
    int64_t major, minor, nnz;
    void *starts;
    void *indices;
    void *values;
} spgi_host_csr;

/* Checks every index; messages call the stored rows columns if `by_columns`. `canonical` says
 * whether the entries are compressed, sorted and unique. Values are not looked at. */
spg_status spgi_host_check(const spgi_host_entries *entries, bool by_columns, bool *canonical);

/* Sorts checked entries, and sums duplicates in the order given. */
spg_status spgi_host_compress(const spgi_host_entries *entries, spgi_host_csr *csr);
spg_status spgi_host_transpose(const spgi_host_csr *csr, spgi_host_csr *transposed);

spg_status spgi_matrix_upload(spg_context *context, const spgi_host_csr *csr, bool by_columns,
                              spg_matrix **matrix);

/* Checks, sorts and uploads. */
spg_status spgi_matrix_import(spg_context *context, const spgi_host_entries *entries,
                              bool by_columns, spg_matrix **matrix);

/* The rows of op(A) on the host; nothing is conjugated. */
spg_status spgi_matrix_fetch(const spg_matrix *A, spg_op op, spgi_host_csr *csr);

#endif
