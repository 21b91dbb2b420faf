/* sparsegpu multiply */
#include "command.h"

#include <inttypes.h>

static void run(void)
{
    spg_market_info left;
    spg_market_info right;
    spg_market *const left_file = open_market(operand(0), &left);
    spg_market *const right_file = open_market(operand(1), &right);
    const spg_op op = option_text("--transpose") ? SPG_OP_TRANSPOSE : SPG_OP_NONE;
    const int64_t rows = op == SPG_OP_NONE ? left.rows : left.cols;
    const int64_t inner = op == SPG_OP_NONE ? left.cols : left.rows;
    if (right.rows != inner || right.cols != 1)
        fail("%s is %" PRId64 " x %" PRId64 ", where %" PRId64 " x 1 is needed", operand(1),
             right.rows, right.cols, inner);

    const spg_type type =
        value_type(left.field == SPG_FIELD_COMPLEX || right.field == SPG_FIELD_COMPLEX);
    spg_context *const context = open_context();
    spg_matrix_info info;
    spg_matrix *const A = read_matrix(left_file, context, type, &info);
    spg_vector *const x = read_dense(right_file, context, type);
    spg_vector *y;
    check(spg_vector_create(context, type, rows, NULL, &y));
    check(spg_spmv(op, spg_scalar_real(1), A, x, spg_scalar_real(0), y));
    check(spg_dense_save(y, option_text("-o")));

    double norm;
    check(spg_nrm2(y, &norm));
    report_device(context);
    report_integer("rows", rows);
    report_integer("cols", 1);
    report_text("type", spg_type_name(type));
    report_real("norm", norm);
    report_end();
    spg_vector_destroy(y);
    spg_vector_destroy(x);
    spg_matrix_destroy(A);
    spg_context_destroy(context);
}

static const option options[] = {{"--transpose", NULL, "multiply by the transpose of A"}, {0}};

const subcommand multiply_command = {.name = "multiply",
                                     .operands = "A.mtx B.mtx",
                                     .summary = "Multiply a sparse matrix by a vector",
                                     .least_operands = 2,
                                     .most_operands = 2,
                                     .writes_output = true,
                                     .options = options,
                                     .run = run};
