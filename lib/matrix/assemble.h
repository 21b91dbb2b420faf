/* Sorting and summing triplets on the device. */
#ifndef SPGI_ASSEMBLE_H
#define SPGI_ASSEMBLE_H

#include "matrix/matrix.h"

typedef struct spgi_triplets {
    int32_t base;
    int64_t rows;
    int64_t cols;
    const spg_buffer *row_indices;
    const spg_buffer *col_indices;
    const spg_buffer *values;
} spgi_triplets;

/* Checks everything, the indices included. The scope owns the results; `assembly` may be NULL. */
spg_status spgi_assemble(const spgi_triplets *triplets, spg_format format, spg_matrix **matrix,
                         spg_assembly **assembly);

#endif
