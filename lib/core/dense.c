/* Dense arrays: shapes, views and handles. */
#include "core/dense.h"

static int64_t span_of(int64_t rows, int64_t cols, spg_order order, int64_t ld)
{
    if (rows == 0 || cols == 0)
        return 0;
    return order == SPG_ROW_MAJOR ? (rows - 1) * ld + cols : (cols - 1) * ld + rows;
}

spg_dense spgi_dense_over(const spg_buffer *buffer, int64_t rows, int64_t cols, spg_order order,
                          int64_t ld)
{
    return (spg_dense){.object.context = buffer->object.context,
                       .data = spgi_buffer_part(buffer, 0, span_of(rows, cols, order, ld)),
                       .rows = rows,
                       .cols = cols,
                       .ld = spgi_max(ld, 1),
                       .order = order};
}

spg_vector spgi_vector_over(const spg_buffer *buffer)
{
    return spgi_dense_over(buffer, buffer->count, 1, SPG_COLUMN_MAJOR, buffer->count);
}

spg_dense spgi_dense_part(const spg_dense *dense, int64_t row, int64_t col, int64_t rows,
                          int64_t cols)
{
    const bool empty = rows == 0 || cols == 0;
    const int64_t first = empty ? 0 : row * spgi_row_stride(dense) + col * spgi_col_stride(dense);
    const spg_buffer rest = spgi_buffer_part(&dense->data, first, dense->data.count - first);
    return spgi_dense_over(&rest, rows, cols, dense->order, dense->ld);
}

spg_dense spgi_dense_transposed(const spg_dense *dense)
{
    const spg_order other = dense->order == SPG_ROW_MAJOR ? SPG_COLUMN_MAJOR : SPG_ROW_MAJOR;
    return spgi_dense_over(&dense->data, dense->cols, dense->rows, other, dense->ld);
}

static void dispose_dense(void *self) { spgi_drop(((spg_dense *)self)->data.storage); }

spg_status spgi_dense_share(const spg_dense *view, spg_dense **dense)
{
    spg_dense *const shared = SPGI_NEW(spg_dense, view->object.context, dispose_dense);
    if (!shared)
        return SPG_ERROR_OUT_OF_MEMORY;
    shared->data = spgi_buffer_part(&view->data, 0, view->data.count);
    spgi_keep(shared->data.storage);
    shared->rows = view->rows;
    shared->cols = view->cols;
    shared->ld = view->ld;
    shared->order = view->order;
    *dense = shared;
    return SPG_OK;
}

static spg_status check_shape(int64_t rows, int64_t cols, spg_order order, int64_t ld)
{
    if (order != SPG_COLUMN_MAJOR && order != SPG_ROW_MAJOR)
        return SPGI_INVALID("%d is not an spg_order", (int)order);
    if (rows < 0 || cols < 0)
        return SPGI_INVALID("the size %" PRId64 " x %" PRId64 " is negative", rows, cols);
    const int64_t inner = order == SPG_ROW_MAJOR ? cols : rows;
    const int64_t outer = order == SPG_ROW_MAJOR ? rows : cols;
    if (ld < inner)
        return SPGI_INVALID("the leading dimension %" PRId64 " is less than %" PRId64, ld, inner);
    if (ld > 0 && outer > INT64_MAX / 32 / ld)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY,
                         "no device holds %" PRId64 " x %" PRId64 " elements", outer, ld);
    return SPG_OK;
}

spg_status spgi_dense_new(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                          spg_order order, spg_dense **dense)
{
    const int64_t ld = order == SPG_ROW_MAJOR ? cols : rows;
    SPGI_TRY(spgi_check_value_type(context, type));
    SPGI_TRY(check_shape(rows, cols, order, ld));
    spg_buffer *buffer;
    SPGI_TRY(spgi_buffer_new(context, type, rows * cols, &buffer));
    const spg_dense view = spgi_dense_over(buffer, rows, cols, order, ld);
    SPGI_TRY(spgi_dense_share(&view, dense));
    spgi_discard(buffer);
    return SPG_OK;
}

spg_status spgi_vector_new(spg_context *context, spg_type type, int64_t length, spg_vector **vector)
{
    return spgi_dense_new(context, type, length, 1, SPG_COLUMN_MAJOR, vector);
}

static spg_status create(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                         spg_order order, const void *host, spg_dense **dense)
{
    SPGI_REQUIRE(dense);
    spg_dense *created;
    SPGI_TRY(spgi_dense_new(context, type, rows, cols, order, &created));
    SPGI_TRY(host ? spgi_buffer_write(&created->data, host) : spgi_buffer_fill(&created->data, 0));
    *dense = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_dense_create(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                            spg_order order, const void *host, spg_dense **dense)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, create(context, type, rows, cols, order, host, dense));
}

static spg_status allocate(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                           spg_order order, spg_dense **dense)
{
    SPGI_REQUIRE(dense);
    spg_dense *created;
    SPGI_TRY(spgi_dense_new(context, type, rows, cols, order, &created));
    *dense = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_dense_allocate(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                              spg_order order, spg_dense **dense)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, allocate(context, type, rows, cols, order, dense));
}

spg_status spg_vector_create(spg_context *context, spg_type type, int64_t length, const void *host,
                             spg_vector **vector)
{
    return spg_dense_create(context, type, length, 1, SPG_COLUMN_MAJOR, host, vector);
}

static spg_status publish(const spg_dense *view, spg_dense **dense)
{
    SPGI_REQUIRE(dense);
    SPGI_TRY(spgi_dense_share(view, dense));
    spgi_keep(*dense);
    return SPG_OK;
}

static spg_status lay_over(const spg_buffer *buffer, int64_t offset, int64_t rows, int64_t cols,
                           spg_order order, int64_t ld, spg_dense **dense)
{
    SPGI_TRY(spgi_check_value_type(buffer->object.context, buffer->type));
    SPGI_TRY(check_shape(rows, cols, order, ld));
    SPGI_TRY(spgi_buffer_check_range(buffer, offset, span_of(rows, cols, order, ld)));
    const spg_buffer rest = spgi_buffer_part(buffer, offset, buffer->count - offset);
    const spg_dense view = spgi_dense_over(&rest, rows, cols, order, ld);
    return publish(&view, dense);
}

spg_status spg_dense_from_buffer(const spg_buffer *buffer, int64_t offset, int64_t rows,
                                 int64_t cols, spg_order order, int64_t ld, spg_dense **dense)
{
    SPGI_REQUIRE(buffer);
    return SPGI_SCOPED(buffer->object.context,
                       lay_over(buffer, offset, rows, cols, order, ld, dense));
}

spg_status spg_vector_from_buffer(const spg_buffer *buffer, int64_t offset, int64_t length,
                                  spg_vector **vector)
{
    return spg_dense_from_buffer(buffer, offset, length, 1, SPG_COLUMN_MAJOR, length, vector);
}

static spg_status cut_block(const spg_dense *dense, int64_t row, int64_t col, int64_t rows,
                            int64_t cols, spg_dense **block)
{
    if (row < 0 || col < 0 || rows < 0 || cols < 0 || rows > dense->rows - row ||
        cols > dense->cols - col)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_RANGE,
                         "a %" PRId64 " x %" PRId64 " block at (%" PRId64 ", %" PRId64
                         ") does not lie in a %" PRId64 " x %" PRId64 " array",
                         rows, cols, row, col, dense->rows, dense->cols);
    const spg_dense view = spgi_dense_part(dense, row, col, rows, cols);
    return publish(&view, block);
}

spg_status spg_dense_block(const spg_dense *dense, int64_t row, int64_t col, int64_t rows,
                           int64_t cols, spg_dense **block)
{
    SPGI_REQUIRE(dense);
    return SPGI_SCOPED(dense->object.context, cut_block(dense, row, col, rows, cols, block));
}

spg_status spg_dense_retain(spg_dense *dense) { return spgi_retain(dense); }

spg_status spg_dense_destroy(spg_dense *dense) { return spgi_destroy(dense); }

spg_status spg_vector_destroy(spg_vector *vector) { return spgi_destroy(vector); }

spg_status spg_dense_get_info(const spg_dense *dense, spg_dense_info *info, size_t size)
{
    SPGI_REQUIRE(dense);
    const spg_dense_info facts = {dense->data.type, dense->order, dense->rows, dense->cols,
                                  dense->ld};
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

spg_status spg_dense_get_buffer(const spg_dense *dense, spg_buffer **buffer)
{
    SPGI_REQUIRE(dense);
    return spg_buffer_slice(&dense->data, 0, dense->data.count, buffer);
}
