/* Sparse vectors inside the library. */
#ifndef SPGI_SPARSE_VECTOR_H
#define SPGI_SPARSE_VECTOR_H

#include "core/buffer.h"

struct spg_sparse_vector {
    spgi_object object;
    int64_t length;
    int32_t base;
    spg_buffer *indices; /* read-only, sorted and unique; its count is the number of entries */
    spg_buffer *values;
};

#endif
