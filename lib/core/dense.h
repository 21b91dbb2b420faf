/* Dense arrays and scalars, and the checks that operations make on them. */
#ifndef SPGI_DENSE_H
#define SPGI_DENSE_H

#include "core/buffer.h"

struct spg_dense {
    spgi_object object;
    spg_buffer data; /* from the first element to the last; a handle holds its storage */
    int64_t rows;
    int64_t cols;
    int64_t ld;
    spg_order order;
};

static inline int64_t spgi_row_stride(const spg_dense *dense)
{
    return dense->order == SPG_ROW_MAJOR ? dense->ld : 1;
}

static inline int64_t spgi_col_stride(const spg_dense *dense)
{
    return dense->order == SPG_ROW_MAJOR ? 1 : dense->ld;
}

static inline bool spgi_is_packed(const spg_dense *dense)
{
    return dense->data.count == dense->rows * dense->cols;
}

/* Views by value, for passing to launches and operations. They must not be kept. */
spg_dense spgi_dense_over(const spg_buffer *buffer, int64_t rows, int64_t cols, spg_order order,
                          int64_t ld);
spg_vector spgi_vector_over(const spg_buffer *buffer);
spg_dense spgi_dense_part(const spg_dense *dense, int64_t row, int64_t col, int64_t rows,
                          int64_t cols);
spg_dense spgi_dense_transposed(const spg_dense *dense);

/* A handle that can be kept, on what `view` describes. */
spg_status spgi_dense_share(const spg_dense *view, spg_dense **dense);

/* Packed and uninitialised. */
spg_status spgi_dense_new(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                          spg_order order, spg_dense **dense);
spg_status spgi_vector_new(spg_context *context, spg_type type, int64_t length,
                           spg_vector **vector);

/* Each fails, using `name`, unless the operand is there with that context, type and shape. A size
 * of -1 stands for any. */
spg_status spgi_check_dense(const spg_context *context, const spg_dense *dense, const char *name,
                            spg_type type, int64_t rows, int64_t cols);
spg_status spgi_check_vector(const spg_context *context, const spg_vector *vector, const char *name,
                             spg_type type, int64_t length);

/* Also fails if a device scalar lies in `output`, which may be NULL. */
spg_status spgi_check_scalar(const spg_context *context, spg_scalar scalar, const char *name,
                             spg_type type, const spg_dense *output);

/* The alpha and beta of a product, against its output. */
spg_status spgi_check_scalars(const spg_context *context, spg_scalar alpha, spg_scalar beta,
                              const spg_dense *output);

/* Fails if the two share an element. Blocks of one array that only interleave are fine. */
spg_status spgi_check_apart(const spg_dense *input, const char *input_name, const spg_dense *output,
                            const char *output_name);

#endif
