/* C = α·A·B + β·C for a sparse A, a panel of columns at a time. Its only set-up is a list of
 * pieces for a matrix with long rows, made at the first product and kept with the pattern. */
#include "core/backlog.h"
#include "jit/launch.h"
#include "matrix/orient.h"
#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

#define SOURCE "ops/spmm.cl"

enum { LONGEST_PIECE = 256, LOAD_BYTES = 16 };

typedef struct piece_list {
    spgi_object object;
    spg_buffer *pieces;       /* both are NULL if no row is cut */
    spg_buffer *partial_rows; /* the row of each partial sum */
    int64_t count;
} piece_list;

static void dispose_pieces(void *self)
{
    spgi_drop(((piece_list *)self)->pieces);
    spgi_drop(((piece_list *)self)->partial_rows);
}

static spg_status list_pieces(const spgi_pattern *pattern, const spg_buffer *firsts,
                              const spg_buffer *cut, int64_t partials, piece_list *list)
{
    spg_context *const context = pattern->object.context;
    const spg_type type = pattern->index_type;
    spgi_kernel kernel = {SOURCE, "list_pieces", .index_type = type};
    spg_buffer *begins;
    spg_buffer *targets;
    spg_buffer *keys;
    spg_buffer *partial_rows;
    spg_buffer *pieces;
    spgi_sorted sorted;
    SPGI_TRY(spgi_buffer_new(context, type, list->count + 1, &begins));
    SPGI_TRY(spgi_buffer_new(context, type, list->count, &targets));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, list->count, &keys));
    SPGI_TRY(spgi_buffer_new(context, type, partials, &partial_rows));
    SPGI_TRY(spgi_buffer_new(context, type, 3 * list->count, &pieces));
    list->pieces = spgi_keep(pieces);
    list->partial_rows = spgi_keep(partial_rows);
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, pattern->major, spgi_in_pattern(pattern),
                         spg_arg_index(LONGEST_PIECE), spg_in_buffer(firsts), spg_in_buffer(cut),
                         spg_inout_buffer(begins), spg_inout_buffer(targets),
                         spg_inout_buffer(keys), spg_inout_buffer(partial_rows)));
    SPGI_TRY(spgi_sort(keys, 8, NULL, type, &sorted));
    kernel.function = "order_pieces";
    return SPGI_LAUNCH(context, &kernel, list->count, spg_in_buffer(sorted.payload),
                       spg_arg_index(list->count), spg_in_buffer(begins), spg_in_buffer(targets),
                       spg_inout_buffer(pieces));
}

static spg_status cut_rows(spgi_pattern *pattern, const piece_list **made)
{
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {SOURCE, "count_pieces", .index_type = pattern->index_type};
    piece_list *const list = SPGI_NEW(piece_list, context, dispose_pieces);
    if (!list)
        return SPG_ERROR_OUT_OF_MEMORY;
    spg_buffer *firsts;
    spg_buffer *cut;
    int64_t partials;
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, pattern->major + 1, &firsts));
    SPGI_TRY(spgi_buffer_new(context, pattern->index_type, pattern->major + 1, &cut));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, pattern->major, spgi_in_pattern(pattern),
                         spg_arg_index(LONGEST_PIECE), spg_inout_buffer(firsts),
                         spg_inout_buffer(cut)));
    SPGI_TRY(spgi_scan(cut, &partials));
    list->count = pattern->major;
    if (partials > 0) {
        int64_t count;
        SPGI_TRY(spgi_scan(firsts, &count));
        /* Whole rows will do if there are more pieces than an index can count. */
        if (count < spgi_index_limit(pattern->index_type)) {
            list->count = count;
            SPGI_TRY(list_pieces(pattern, firsts, cut, partials, list));
        }
    }
    if (!spgi_is_rehearsing(context)) /* or no kernel has filled the list */
        pattern->pieces = spgi_keep(list);
    *made = list;
    return SPG_OK;
}

typedef struct dense_product {
    spg_matrix A;
    bool conjugate;
    spg_scalar alpha, beta;
    const piece_list *list;
    int64_t span; /* columns for each work-item */
} dense_product;

static bool has_aligned_spans(const spg_dense *dense, int64_t span)
{
    return dense->order == SPG_ROW_MAJOR && dense->cols % span == 0 && dense->ld % span == 0 &&
           spgi_buffer_is_aligned(&dense->data, LOAD_BYTES);
}

/* Where a row has few lanes, a team makes its loads of A wide enough. */
static int32_t team_width_for(const spg_context *context, const piece_list *list, int64_t nnz,
                              int64_t lanes)
{
    int32_t width = 1;
    if (!spgi_wants_cpu_shape(context))
        while (width * lanes < 4 && list->count * 8 * width <= nnz)
            width *= 2;
    return width;
}

static spgi_kernel kernel_for(const dense_product *product, const spg_dense *B, int32_t *lane_bits)
{
    const spg_context *const context = B->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(&product->A);
    const bool cpu = spgi_wants_cpu_shape(context);
    const bool aligned = !cpu && has_aligned_spans(B, product->span);
    const int64_t spans = spgi_ceil_div(B->cols, product->span);
    int64_t parts = 1;
    while (aligned && spgi_is_power_of_two(spans) && parts < 2 && spans / parts > 4)
        parts *= 2;
    *lane_bits = spgi_bits_below(spans / parts);
    return (spgi_kernel){SOURCE,
                         "multiply",
                         B->data.type,
                         pattern->index_type,
                         .group_size = cpu ? 0 : (int32_t)spgi_min(context->group_size, 128),
                         .team_width = team_width_for(context, product->list, pattern->nnz,
                                                      INT64_C(1) << *lane_bits),
                         .constants = {{"SPAN", product->span},
                                       {"PARTS", parts},
                                       {"ALIGNED", aligned},
                                       {"DEPTH", cpu ? 1 : 4},
                                       {"SPG_RESIDENT_GROUPS", 8}}};
}

static spg_status multiply_panel(const dense_product *product, const spg_dense *B, spg_dense *C)
{
    spg_context *const context = C->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(&product->A);
    const piece_list *const list = product->list;
    const spg_type type = C->data.type;
    spg_dense *packed = NULL;
    spg_buffer *partials = NULL;
    if ((spgi_col_stride(B) != 1 && B->cols > 1) || spgi_row_stride(B) > INT32_MAX) {
        SPGI_TRY(spgi_dense_new(context, type, B->rows, B->cols, SPG_ROW_MAJOR, &packed));
        SPGI_TRY(spgi_update(SPGI_COPY, spg_scalar_real(1), B, packed));
        B = packed;
    }
    if (list->pieces)
        SPGI_TRY(spgi_buffer_new(context, type, list->partial_rows->count * C->cols, &partials));

    int32_t lane_bits;
    spgi_kernel kernel = kernel_for(product, B, &lane_bits);
    SPGI_TRY(SPGI_LAUNCH(
        context, &kernel, list->count << lane_bits, spg_arg_team(), spg_in_matrix(&product->A),
        spg_arg_i32(product->conjugate), spgi_in_optional(list->pieces, pattern->index_type),
        spg_arg_index(list->count), spg_arg_i32(lane_bits), spg_arg_value(product->alpha),
        spg_in_buffer(&B->data), spg_arg_index(spgi_row_stride(B)), spg_arg_value(product->beta),
        spg_inout_dense(C), spg_arg_i32(has_aligned_spans(C, product->span)),
        spgi_inout_optional(partials, type)));
    if (!partials)
        return SPG_OK;
    kernel = (spgi_kernel){SOURCE, "add_pieces", type, .index_type = pattern->index_type};
    return SPGI_LAUNCH(context, &kernel, partials->count, spg_in_buffer(list->partial_rows),
                       spg_arg_index(list->partial_rows->count), spg_in_buffer(partials),
                       spg_arg_value(product->alpha), spg_arg_value(product->beta),
                       spg_inout_dense(C));
}

static spg_status check_operands(spg_op op, spg_scalar alpha, const spg_matrix *A,
                                 const spg_dense *B, spg_scalar beta, const spg_dense *C)
{
    const spg_context *const context = A->object.context;
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(spgi_check_dense(context, B, "B", spgi_value_type(A), spgi_cols(A, op), -1));
    SPGI_TRY(spgi_check_dense(context, C, "C", spgi_value_type(A), spgi_rows(A, op), B->cols));
    SPGI_TRY(spgi_check_scalars(context, alpha, beta, C));
    if (spgi_buffers_overlap(spgi_values_of(A), &C->data))
        return SPGI_INVALID("C overlaps the values of A");
    return spgi_check_apart(B, "B", C, "C");
}

/* The kernels here share each load of A among the columns, which from three on gains more than a
 * layout does. The untuned vector product serves only where it needs no atomics. */
static bool is_faster_by_columns(spg_op op, const spg_matrix *A, const spg_dense *B,
                                 const spg_dense *C)
{
    const bool against = spgi_is_against_storage(A, op);
    if (spgi_row_stride(B) > 1 || spgi_row_stride(C) > 1)
        return false;
    return (C->cols == 1 && !against) || (C->cols <= 2 && spgi_has_tuned_copy(A, against));
}

static spg_status multiply_columns(spg_op op, spg_scalar alpha, const spg_matrix *A,
                                   const spg_dense *B, spg_scalar beta, const spg_dense *C)
{
    for (int64_t col = 0; col < C->cols; col++) {
        const spg_dense from = spgi_dense_part(B, 0, col, B->rows, 1);
        const spg_dense to = spgi_dense_part(C, 0, col, C->rows, 1);
        const spg_vector x = spgi_vector_over(&from.data);
        spg_vector y = spgi_vector_over(&to.data);
        SPGI_TRY(spgi_spmv(op, alpha, A, &x, beta, &y));
    }
    return SPG_OK;
}

static spg_status spmm(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_dense *B,
                       spg_scalar beta, spg_dense *C)
{
    spg_context *const context = A->object.context;
    SPGI_TRY(check_operands(op, alpha, A, B, beta, C));
    if (spgi_pattern_of(A)->nnz == 0 || C->cols == 0)
        return spgi_update(SPGI_SCALE_OR_CLEAR, beta, NULL, C);
    if (is_faster_by_columns(op, A, B, C))
        return multiply_columns(op, alpha, A, B, beta, C);
    /* A CPU's work-item takes a cache line. */
    const int64_t bytes = spgi_wants_cpu_shape(context) ? 64 : LOAD_BYTES;
    dense_product product = {.conjugate = op == SPG_OP_ADJOINT,
                             .alpha = alpha,
                             .beta = beta,
                             .span = bytes / spg_type_size(C->data.type)};
    SPGI_TRY(spgi_as_csr(A, op, &product.A));
    spgi_pattern *const pattern = spgi_pattern_of(&product.A);
    product.list = pattern->pieces;
    if (!product.list)
        SPGI_TRY(cut_rows(pattern, &product.list));
    const int64_t panel = 32 * product.span;
    for (int64_t first = 0; first < C->cols; first += panel) {
        const int64_t cols = spgi_min(panel, C->cols - first);
        const spg_dense from = spgi_dense_part(B, 0, first, B->rows, cols);
        spg_dense to = spgi_dense_part(C, 0, first, C->rows, cols);
        SPGI_TRY(SPGI_SCOPED(context, multiply_panel(&product, &from, &to)));
    }
    return SPG_OK;
}

spg_status spg_spmm(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_dense *B,
                    spg_scalar beta, spg_dense *C)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, spmm(op, alpha, A, B, beta, C));
}
