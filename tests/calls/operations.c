/* Products, sums, maps and reductions. */
#include "calls/areas.h"

#define IN(maker) operand(maker, MATCHED)
#define OUT(maker) operand(maker, MATCHED | WRITTEN)
#define SPARSE(maker) operand(maker, MATCHED | INDEX)

static const char *layout;

static spg_tune_options *tune_options(spg_op op)
{
    static spg_tune_options chosen;
    spg_tune_options_init(&chosen, sizeof chosen);
    chosen.layout = spoils("no layout has the name") ? "best" : layout;
    chosen.op = choice(op);
    chosen.reserved = spoils("a reserved field is set");
    return options(&chosen);
}

static void *a_stale_matrix(form wanted)
{
    spg_matrix *const A = a_matrix(wanted);
    spg_buffer *values;
    const spg_tune_options sliced = {sizeof sliced, .layout = "sliced"};
    OK(spg_matrix_tune(A, &sliced));
    OK(spg_matrix_get_buffers(A, NULL, NULL, &values));
    OK(spg_buffer_upload(values, 0, 1, host()->values + 3));
    OK(spg_buffer_destroy(values));
    return A;
}

void products_and_tuning(spg_context *context)
{
    TRY(spg_spmv(OP, scalar(2), IN(a_matrix), IN(a_vector), scalar(3), OUT(a_vector)));
    if (!context || device_of(context).has_atomics64 || !device_of(context).has_f64)
        TRY(spg_spmv(OP, scalar(2), IN(a_csc_matrix), IN(a_vector), scalar(3), OUT(a_vector)));
    TRY(spg_tune_options_init(INTO(spg_tune_options)));
    for (int32_t i = -1; (layout = spg_layout_name(i)) || i < 0; i++)
        TRY(spg_matrix_tune(operand(a_matrix, ALONE), tune_options(SPG_OP_NONE)));
    TRY(spg_matrix_tune(operand(a_stale_matrix, ALONE), tune_options(SPG_OP_TRANSPOSE)));
    TRY(spg_matrix_refresh(operand(a_stale_matrix, ALONE)));
    TRY(spg_matrix_untune(operand(a_stale_matrix, ALONE)));
    TRY(spg_matrix_get_tune_info(operand(a_matrix, ALONE), OP, INTO(spg_tune_info)));
}

void sparse_algebra(spg_context *context)
{
    const int result = MATCHED | INDEX | WRITTEN;
    TRY(spg_spmm(OP, scalar(2), IN(a_matrix), IN(a_square), scalar(3), OUT(a_square)));
    TRY(spg_spmm(OP, scalar(2), IN(a_csc_matrix), IN(a_square), scalar(3), OUT(a_square)));
    TRY(spg_sddmm(OP, OP, scalar(2), IN(a_square), IN(a_square), scalar(3), OUT(a_matrix)));
    TRY(spg_spgemm(OP, OP, scalar(2), SPARSE(a_matrix), SPARSE(a_csc_matrix), NEW));
    TRY(spg_spgemm_symbolic(OP, OP, SPARSE(a_matrix), SPARSE(a_matrix), NEW));
    TRY(spg_spgemm_numeric(OP, OP, scalar(2), SPARSE(a_matrix), SPARSE(a_matrix),
                           operand(a_matrix, result)));
    TRY(spg_matrix_add(OP, OP, scalar(2), SPARSE(a_matrix), scalar(3), SPARSE(a_csc_matrix), NEW));
    TRY(spg_matrix_add_symbolic(OP, OP, SPARSE(a_matrix), SPARSE(a_matrix), NEW));
    TRY(spg_matrix_add_numeric(OP, OP, scalar(2), SPARSE(a_matrix), scalar(3), SPARSE(a_matrix),
                               operand(a_matrix, result)));
}

#define OPERANDS(...) \
    given((spg_map_operand[]){__VA_ARGS__}), count32(COUNT(((spg_map_operand[]){__VA_ARGS__})))

void maps(spg_context *context)
{
    TRY(spg_matrix_map(given("a * s * r * c"), operand(a_matrix, ALONE),
                       OPERANDS(spg_map_scalar(given("s"), scalar(2)),
                                spg_map_per_row(given("r"), IN(a_vector)),
                                spg_map_per_col(given("c"), IN(a_vector))),
                       choice(SPG_ZEROS_CHECK), NEW));
    TRY(spg_matrix_map_union(given("a + b"), SPARSE(a_matrix), SPARSE(a_csc_matrix), NULL,
                             count32(0), choice(SPG_ZEROS_FILL), NEW));
    TRY(spg_matrix_map_intersection(given("a + b"), SPARSE(a_matrix), SPARSE(a_matrix), NULL,
                                    count32(0), NEW));
    TRY(spg_matrix_select(given("i >= j"), operand(a_matrix, ALONE), NULL, count32(0), NEW));
    TRY(spg_matrix_reduce_rows(choice(SPG_REDUCE_MIN), IN(a_matrix), OUT(a_vector)));
    TRY(spg_matrix_reduce_cols(choice(SPG_REDUCE_SUM), IN(a_matrix), OUT(a_vector)));
    TRY(spg_matrix_reduce(choice(SPG_REDUCE_SUM), operand(a_matrix, ALONE), room(MISSING)));
    TRY(spg_dense_map(given("a * e"), IN(a_square),
                      OPERANDS(spg_map_per_element(given("e"), IN(a_square))), OUT(a_square)));
    TRY(spg_dense_reduce(choice(SPG_REDUCE_MAX), given("a"), operand(a_square, ALONE), NULL,
                         count32(0), room(MISSING)));
    TRY(spg_dense_reduce_to_device(choice(SPG_REDUCE_MAX), given("a"),
                                   operand(a_square, MATCHED & ~SIZE), NULL, count32(0),
                                   operand(a_buffer, (MATCHED & ~SIZE) | WRITTEN), count(1)));
}

void blocks(spg_context *context)
{
    TRY(spg_matrix_from_blocks(
        THE_CONTEXT, value_type(), index_type(), FORMAT, count(ORDER), count(ORDER),
        given((spg_block[]){spg_block_matrix(count(0), count(0), OP, scalar(2), SPARSE(a_matrix)),
                            spg_block_diagonal(0, 0, scalar(1), IN(a_vector)),
                            spg_block_identity(0, 2, scalar(1), count(3))}),
        count32(3), NEW));
    TRY(spg_matrix_from_blocks_numeric(
        given((spg_block[]){spg_block_identity(0, 0, scalar(1), ORDER)}), count32(1),
        operand(a_matrix, ALONE | WRITTEN)));
}

static void *two_indices(form wanted)
{
    spg_buffer *made;
    OK(spg_buffer_create(wanted.context, SPG_I32, 2, (int32_t[]){1, 4}, &made));
    return made;
}

static void *two_values(form wanted)
{
    spg_buffer *made;
    OK(spg_buffer_create(wanted.context, wanted.type, 2 + wanted.order - ORDER, NULL, &made));
    return made;
}

void sparse_vectors(spg_context *context)
{
    TRY(spg_sparse_vector_create(THE_CONTEXT, value_type(), index_type(), base(), count(ORDER),
                                 count(2), given((int32_t[]){4, 1}), given(host()->values), NEW));
    TRY(spg_sparse_vector_borrow(base(), count(ORDER), operand(two_indices, ALONE | CONTEXT),
                                 operand(two_values, MATCHED & ~TYPE),
                                 (uint32_t)choice(SPG_BORROW_CHECKED), NEW));
    TRY(spg_sparse_vector_get_buffers(operand(a_sparse_vector, ALONE), new_handle(0),
                                      new_handle(0)));
    TRY(spg_sparse_vector_get_info(operand(a_sparse_vector, ALONE), INTO(spg_sparse_vector_info)));
    TRY(spg_sparse_vector_retain(operand(a_sparse_vector, ALONE | RETAINED)));
    TRY(spg_sparse_vector_destroy(operand(a_sparse_vector, KIND | DESTROYED)));
    TRY(spg_sparse_vector_gather(IN(a_vector), OUT(a_sparse_vector)));
    TRY(spg_sparse_vector_scatter(IN(a_sparse_vector), OUT(a_vector)));
    TRY(spg_sparse_vector_axpy(scalar(2), IN(a_sparse_vector), OUT(a_vector)));
    TRY(spg_sparse_vector_dot(OP, IN(a_sparse_vector), IN(a_vector), room(MISSING)));
    TRY(spg_sparse_vector_dot_to_device(OP, IN(a_sparse_vector), IN(a_vector),
                                        operand(a_buffer, (MATCHED & ~SIZE) | WRITTEN), count(1)));
}
