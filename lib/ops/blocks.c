/* Matrices of blocks. The pattern is assembled from the blocks' places. The values are then added
 * block by block, each entry finding its place by bisection, so a refill needs no stored plan. */
#include "matrix/assemble.h"
#include "matrix/entries.h"

enum { MATRIX = 1, DIAGONAL, IDENTITY };

spg_block spg_block_matrix(int64_t row, int64_t col, spg_op op, spg_scalar alpha,
                           const spg_matrix *A)
{
    return (spg_block){MATRIX, (int32_t)op, row, col, .object = A, .alpha = alpha};
}

spg_block spg_block_diagonal(int64_t row, int64_t col, spg_scalar alpha, const spg_vector *d)
{
    return (spg_block){DIAGONAL, .row = row, .col = col, .object = d, .alpha = alpha};
}

spg_block spg_block_identity(int64_t row, int64_t col, spg_scalar alpha, int64_t order)
{
    return (spg_block){IDENTITY, .row = row, .col = col, .length = order, .alpha = alpha};
}

/* The matrix that blocks go into. */
typedef struct target {
    spg_context *context;
    spg_type value_type, index_type;
    int64_t rows, cols;
    const spg_buffer *values; /* NULL until it exists */
} target;

/* NULL for an identity. */
static const spg_buffer *values_of(const spg_block *block)
{
    return block->kind == MATRIX     ? spgi_values_of(block->object)
           : block->kind == DIAGONAL ? &((const spg_vector *)block->object)->data
                                     : NULL;
}

static int64_t entry_count(const spg_block *block)
{
    return block->kind == MATRIX     ? spgi_pattern_of(block->object)->nnz
           : block->kind == DIAGONAL ? values_of(block)->count
                                     : block->length;
}

static spg_status check_matrix(const target *C, const spg_matrix *A, spg_op op)
{
    SPGI_TRY(spgi_check_member(C->context, A, "A"));
    SPGI_TRY(spgi_check_op(op));
    if (spgi_value_type(A) != C->value_type || spgi_index_type(A) != C->index_type)
        return SPGI_INVALID("A and C differ in their value or index type");
    return SPG_OK;
}

static spg_status check_place(const target *C, const spg_block *block)
{
    const bool is_matrix = block->kind == MATRIX;
    const int64_t rows =
        is_matrix ? spgi_rows(block->object, (spg_op)block->op) : entry_count(block);
    const int64_t cols = is_matrix ? spgi_cols(block->object, (spg_op)block->op) : rows;
    if (rows < 0 || block->row < 0 || block->col < 0 || block->row > C->rows - rows ||
        block->col > C->cols - cols)
        return SPGI_INVALID("%" PRId64 " x %" PRId64 " at (%" PRId64 ", %" PRId64
                            ") does not lie within %" PRId64 " x %" PRId64,
                            rows, cols, block->row, block->col, C->rows, C->cols);
    return SPG_OK;
}

static spg_status check_block(const target *C, const spg_block *block)
{
    if (block->kind < MATRIX || block->kind > IDENTITY)
        return SPGI_INVALID("it was not made by an spg_block_ function");
    if (block->kind == MATRIX)
        SPGI_TRY(check_matrix(C, block->object, (spg_op)block->op));
    if (block->kind == DIAGONAL)
        SPGI_TRY(spgi_check_vector(C->context, block->object, "d", C->value_type, -1));
    const spg_vector output = C->values ? spgi_vector_over(C->values) : (spg_vector){0};
    SPGI_TRY(spgi_check_scalar(C->context, block->alpha, "alpha", C->value_type,
                               C->values ? &output : NULL));
    if (C->values && block->kind != IDENTITY && spgi_buffers_overlap(values_of(block), C->values))
        return SPGI_INVALID("its values overlap those of C");
    return check_place(C, block);
}

static spg_status check_blocks(const target *C, const spg_block *blocks, int32_t count)
{
    if (count < 0 || (count > 0 && !blocks))
        return SPGI_INVALID("block_count is negative, or blocks is NULL");
    for (int32_t k = 0; k < count; k++) {
        const spg_status status = check_block(C, &blocks[k]);
        if (status != SPG_OK)
            return SPGI_FAIL(status, "block %d: %s", k + 1, spg_last_error());
    }
    return SPG_OK;
}

static spgi_kernel kernel_for(const target *C, const char *function)
{
    return (spgi_kernel){"ops/blocks.cl", function, C->value_type, .index_type = C->index_type};
}

static spg_status add_block(const target *into, const spg_block *block, spg_matrix *C)
{
    const spg_arg major = spg_arg_index(C->by_columns ? block->col : block->row);
    const spg_arg minor = spg_arg_index(C->by_columns ? block->row : block->col);
    const spg_arg pattern = spgi_in_pattern(spgi_pattern_of(C));
    const spg_arg sums = spg_inout_buffer(spgi_values_of(C));
    if (block->kind != MATRIX) {
        const spgi_kernel kernel = kernel_for(into, "add_diagonal");
        return SPGI_LAUNCH(into->context, &kernel, entry_count(block),
                           spgi_in_optional(values_of(block), into->value_type),
                           spg_arg_index(entry_count(block)), spg_arg_value(block->alpha), major,
                           minor, pattern, sums);
    }
    const spg_matrix stored = spgi_stored(block->object);
    return SPGI_LAUNCH_ENTRIES(
        spgi_pattern_of(&stored), kernel_for(into, "add_matrix"), spg_in_matrix(&stored),
        spg_arg_i32(spgi_is_against_storage(block->object, (spg_op)block->op) != C->by_columns),
        spg_arg_i32(block->op == SPG_OP_ADJOINT), spg_arg_value(block->alpha), major, minor,
        pattern, sums);
}

static spg_status fill(const spg_block *blocks, int32_t count, spg_matrix *C)
{
    const target into = {C->object.context,         spgi_value_type(C),        spgi_index_type(C),
                         spgi_rows(C, SPG_OP_NONE), spgi_cols(C, SPG_OP_NONE), spgi_values_of(C)};
    SPGI_TRY(check_blocks(&into, blocks, count));
    SPGI_TRY(spgi_buffer_fill(spgi_values_of(C), 0));
    for (int32_t k = 0; k < count && spgi_pattern_of(C)->nnz > 0; k++)
        SPGI_TRY(add_block(&into, &blocks[k], C));
    return SPG_OK;
}

spg_status spg_matrix_from_blocks_numeric(const spg_block *blocks, int32_t block_count,
                                          spg_matrix *C)
{
    SPGI_REQUIRE(C);
    return SPGI_SCOPED(C->object.context, fill(blocks, block_count, C));
}

static spg_status list_places(const target *C, const spg_block *block, spg_buffer rows,
                              spg_buffer cols)
{
    const spg_arg row = spg_arg_index(block->row);
    const spg_arg col = spg_arg_index(block->col);
    if (block->kind != MATRIX) {
        const spgi_kernel kernel = kernel_for(C, "list_diagonal");
        return SPGI_LAUNCH(C->context, &kernel, rows.count, spg_arg_index(rows.count), row, col,
                           spg_inout_buffer(&rows), spg_inout_buffer(&cols));
    }
    const spgi_pattern *const pattern = spgi_pattern_of(block->object);
    return SPGI_LAUNCH_ENTRIES(
        pattern, kernel_for(C, "list_matrix"), spgi_in_pattern(pattern),
        spg_arg_i32(spgi_is_against_storage(block->object, (spg_op)block->op)), row, col,
        spg_inout_buffer(&rows), spg_inout_buffer(&cols));
}

static spg_status assemble_pattern(const target *C, spg_format format, const spg_block *blocks,
                                   int32_t count, spg_matrix **made)
{
    int64_t total = 0;
    for (int32_t k = 0; k < count; k++)
        if (__builtin_add_overflow(total, entry_count(&blocks[k]), &total))
            return SPGI_FAIL(SPG_ERROR_OVERFLOW, "the blocks have over 2^63 entries");
    SPGI_TRY(spgi_check_sizes(C->index_type, 0, C->rows, C->cols, total));
    spg_buffer *rows;
    spg_buffer *cols;
    spg_buffer *zeros;
    SPGI_TRY(spgi_buffer_new(C->context, C->index_type, total, &rows));
    SPGI_TRY(spgi_buffer_new(C->context, C->index_type, total, &cols));
    SPGI_TRY(spgi_buffer_zeros(C->context, C->value_type, total, &zeros));
    for (int64_t k = 0, at = 0; k < count; at += entry_count(&blocks[k++]))
        SPGI_TRY(list_places(C, &blocks[k], spgi_buffer_part(rows, at, entry_count(&blocks[k])),
                             spgi_buffer_part(cols, at, entry_count(&blocks[k]))));
    return spgi_assemble(&(spgi_triplets){0, C->rows, C->cols, rows, cols, zeros}, format, made,
                         NULL);
}

static spg_status create(const target *wanted, spg_format format, const spg_block *blocks,
                         int32_t count, spg_matrix **C)
{
    SPGI_REQUIRE(C);
    SPGI_TRY(spgi_check_value_type(wanted->context, wanted->value_type));
    SPGI_TRY(spgi_check_sizes(wanted->index_type, 0, wanted->rows, wanted->cols, 0));
    SPGI_TRY(check_blocks(wanted, blocks, count));
    spg_matrix *made;
    SPGI_TRY(assemble_pattern(wanted, format, blocks, count, &made));
    SPGI_TRY(fill(blocks, count, made));
    *C = spgi_keep(made);
    return SPG_OK;
}

spg_status spg_matrix_from_blocks(spg_context *context, spg_type value_type, spg_type index_type,
                                  spg_format format, int64_t rows, int64_t cols,
                                  const spg_block *blocks, int32_t block_count, spg_matrix **C)
{
    SPGI_REQUIRE(context);
    const target wanted = {context, value_type, index_type, rows, cols, NULL};
    return SPGI_SCOPED(context, create(&wanted, format, blocks, block_count, C));
}
