/* sparsegpu multiply */
#include "command.h"

#include <inttypes.h>

typedef struct product {
    spg_context *context;
    spg_type type;
    spg_op op;
    const spg_matrix *A;
    int64_t rows, cols;
} product;

/* These two write the result, and return its Frobenius norm. */
static double multiply_dense(product of, spg_market *file)
{
    const spg_scalar one = spg_scalar_real(1);
    const spg_scalar zero = spg_scalar_real(0);
    spg_dense *const B = read_dense(file, of.context, of.type);
    spg_dense *C;
    check(spg_dense_create(of.context, of.type, of.rows, of.cols, SPG_COLUMN_MAJOR, NULL, &C));
    check((of.cols == 1 ? spg_spmv : spg_spmm)(of.op, one, of.A, B, zero, C));
    check(spg_dense_save(C, option_text("-o")));

    spg_buffer *buffer;
    spg_vector *elements;
    double norm;
    check(spg_dense_get_buffer(C, &buffer));
    check(spg_vector_from_buffer(buffer, 0, of.rows * of.cols, &elements));
    check(spg_nrm2(elements, &norm));
    spg_vector_destroy(elements);
    spg_buffer_destroy(buffer);
    spg_dense_destroy(C);
    spg_dense_destroy(B);
    return norm;
}

static spg_status multiply_wide(product of, const spg_matrix *B, spg_matrix **C)
{
    spg_matrix *factors[2];
    check(spg_matrix_convert(of.A, SPG_CSR, SPG_AUTO, SPG_I64, &factors[0]));
    check(spg_matrix_convert(B, SPG_CSR, SPG_AUTO, SPG_I64, &factors[1]));
    const spg_status status =
        spg_spgemm(of.op, SPG_OP_NONE, spg_scalar_real(1), factors[0], factors[1], C);
    spg_matrix_destroy(factors[0]);
    spg_matrix_destroy(factors[1]);
    return status;
}

static double multiply_sparse(product of, spg_market *file, int64_t *nnz)
{
    spg_matrix_info left;
    spg_matrix_info right;
    spg_matrix_info result;
    spg_matrix *const B = read_matrix(file, of.context, of.type, &right);
    spg_matrix *C;
    check(spg_matrix_get_info(of.A, &left, sizeof left));
    /* The files got the narrowest indices that fit them, which may not do for the product. */
    const spg_status status = left.index_type == right.index_type
                                  ? spg_spgemm(of.op, SPG_OP_NONE, spg_scalar_real(1), of.A, B, &C)
                                  : SPG_ERROR_OVERFLOW;
    check(status == SPG_ERROR_OVERFLOW ? multiply_wide(of, B, &C) : status);
    check(spg_matrix_save(C, option_text("-o")));

    double norm;
    check(spg_matrix_norm(SPG_NORM_FROBENIUS, C, &norm));
    check(spg_matrix_get_info(C, &result, sizeof result));
    *nnz = result.nnz;
    spg_matrix_destroy(C);
    spg_matrix_destroy(B);
    return norm;
}

static void run(void)
{
    spg_market_info left;
    spg_market_info right;
    spg_market *const left_file = open_market(operand(0), &left);
    spg_market *const right_file = open_market(operand(1), &right);
    const spg_op op = option_text("--transpose") ? SPG_OP_TRANSPOSE : SPG_OP_NONE;
    const int64_t inner = op == SPG_OP_NONE ? left.cols : left.rows;
    if (right.rows != inner)
        fail("%s is %" PRId64 " x %" PRId64 ", where %" PRId64 " rows are needed", operand(1),
             right.rows, right.cols, inner);

    const spg_type type =
        value_type(left.field == SPG_FIELD_COMPLEX || right.field == SPG_FIELD_COMPLEX);
    spg_context *const context = open_context();
    spg_matrix_info info;
    spg_matrix *const A = read_matrix(left_file, context, type, &info);
    const product of = {context,   type, op, A, op == SPG_OP_NONE ? left.rows : left.cols,
                        right.cols};
    int64_t nnz = 0;
    const double norm =
        right.is_array ? multiply_dense(of, right_file) : multiply_sparse(of, right_file, &nnz);

    report_device(context);
    report_integer("rows", of.rows);
    report_integer("cols", of.cols);
    if (!right.is_array)
        report_integer("nonzeros", nnz);
    report_text("type", spg_type_name(type));
    report_real("norm", norm);
    report_end();
    spg_matrix_destroy(A);
    spg_context_destroy(context);
}

static const option options[] = {{"--transpose", NULL, "multiply by the transpose of A"}, {0}};

const subcommand multiply_command = {.name = "multiply",
                                     .operands = "A.mtx B.mtx",
                                     .summary =
                                         "Multiply a sparse matrix by a dense or a sparse one",
                                     .least_operands = 2,
                                     .most_operands = 2,
                                     .writes_output = true,
                                     .options = options,
                                     .run = run};
