/* C(i, j) = α·A(i, :)·B(:, j) + β·C(i, j), for dense A and B, at the entries of a sparse C. */
#include "jit/launch.h"
#include "matrix/matrix.h"
#include "primitives/primitives.h"

/* A factor with one row for each row, or each column, of C. */
typedef struct dense_factor {
    spg_dense rows;
    bool conjugate;
} dense_factor;

static spg_status make_factor(const spg_dense *dense, const char *name, spg_op op, bool transpose,
                              const spg_vector *output, int64_t rows, int64_t depth,
                              dense_factor *factor)
{
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(spgi_check_dense(output->object.context, dense, name, output->data.type,
                              transpose ? depth : rows, transpose ? rows : depth));
    factor->rows = transpose ? spgi_dense_transposed(dense)
                             : spgi_dense_part(dense, 0, 0, dense->rows, dense->cols);
    factor->conjugate = op == SPG_OP_ADJOINT;
    return spgi_check_apart(dense, name, output, "C");
}

static spg_status make_row_major(spg_dense *dense)
{
    if (spgi_col_stride(dense) == 1 || dense->cols <= 1)
        return SPG_OK;
    spg_dense *packed;
    SPGI_TRY(spgi_dense_new(dense->object.context, dense->data.type, dense->rows, dense->cols,
                            SPG_ROW_MAJOR, &packed));
    SPGI_TRY(spgi_update(SPGI_COPY, spg_scalar_real(1), dense, packed));
    *dense = spgi_dense_part(packed, 0, 0, packed->rows, packed->cols);
    return SPG_OK;
}

static spg_status sample(spg_scalar alpha, dense_factor *left, dense_factor *right, spg_scalar beta,
                         spg_matrix *C)
{
    spg_context *const context = C->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(C);
    const int64_t depth = left->rows.cols;
    spg_buffer *rows;
    SPGI_TRY(make_row_major(&left->rows));
    SPGI_TRY(make_row_major(&right->rows));
    SPGI_TRY(spgi_expand_starts(pattern, &rows));
    const int64_t width = depth >= 256 ? 32 : depth >= 32 ? 8 : depth >= 8 ? 4 : 1;
    const spgi_kernel kernel = {"ops/sddmm.cl", "sample_product", spgi_value_type(C),
                                pattern->index_type,
                                .team_width = (int32_t)spgi_min(width, context->team_width)};
    return SPGI_LAUNCH(context, &kernel, pattern->nnz, spg_arg_team(), spg_arg_value(alpha),
                       spg_arg_i32(left->conjugate), spg_in_buffer(&left->rows.data),
                       spg_arg_i64(spgi_row_stride(&left->rows)), spg_arg_i32(right->conjugate),
                       spg_in_buffer(&right->rows.data), spg_arg_i64(spgi_row_stride(&right->rows)),
                       spg_arg_i64(depth), spg_arg_value(beta), spgi_in_pattern(pattern),
                       spg_in_buffer(rows), spg_inout_buffer(spgi_values_of(C)));
}

static spg_status sddmm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                        const spg_dense *B, spg_scalar beta, spg_matrix *C)
{
    const spg_vector values = spgi_vector_over(spgi_values_of(C));
    dense_factor a;
    dense_factor b;
    SPGI_TRY(
        make_factor(A, "A", op_a, op_a != SPG_OP_NONE, &values, spgi_rows(C, SPG_OP_NONE), -1, &a));
    SPGI_TRY(make_factor(B, "B", op_b, op_b == SPG_OP_NONE, &values, spgi_cols(C, SPG_OP_NONE),
                         a.rows.cols, &b));
    SPGI_TRY(spgi_check_scalars(C->object.context, alpha, beta, &values));
    return C->by_columns ? sample(alpha, &b, &a, beta, C) : sample(alpha, &a, &b, beta, C);
}

spg_status spg_sddmm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                     const spg_dense *B, spg_scalar beta, spg_matrix *C)
{
    SPGI_REQUIRE(C);
    return SPGI_SCOPED(C->object.context, sddmm(op_a, op_b, alpha, A, B, beta, C));
}
