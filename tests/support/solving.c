#include "support/solving.h"

#include <math.h>

spg_solve_options default_options(void)
{
    spg_solve_options options;
    OK(spg_solve_options_init(&options, sizeof options));
    return options;
}

outcome solve(spg_context *context, const spg_matrix *matrix, const number *b,
              const spg_solve_options *options)
{
    spg_matrix_info info;
    OK(spg_matrix_get_info(matrix, &info, sizeof info));
    const reference A = from_device(matrix);
    if (!b)
        b = reference_multiply(&A, SPG_OP_NONE, repeated(1, A.cols), NULL);
    spg_vector *const x = make_vector(context, info.value_type, A.cols, repeated(NAN, A.cols));
    outcome result;
    const spg_status status = spg_solve(matrix, make_vector(context, info.value_type, A.rows, b), x,
                                        options, &result.report, sizeof result.report);
    CHECK(status == result.report.status);
    result.x = download(x);
    result.residual = relative_residual(&A, SPG_OP_NONE, b, result.x);
    return result;
}

spg_solve_options lenient_options(spg_method method, spg_precond precond)
{
    spg_solve_options options = default_options();
    options.method = method;
    options.precond = precond;
    options.accept_precision_limit = 1;
    return options;
}

spg_matrix *upload_as(spg_context *context, reference A, spg_type type)
{
    return to_device(context, &A, (type_pair){usable(context, type), SPG_I32}, SPG_CSR, 0);
}

spg_matrix *upload(spg_context *context, reference A) { return upload_as(context, A, SPG_F64); }

static spg_status multiply(void *A, spg_op op, const spg_vector *x, spg_vector *y)
{
    return spg_spmv(op, spg_scalar_real(1), A, x, spg_scalar_real(0), y);
}

spg_operator *matrix_free(spg_context *context, spg_matrix *A)
{
    spg_matrix_info info;
    spg_operator *result;
    OK(spg_matrix_get_info(A, &info, sizeof info));
    OK(spg_operator_from_callback(context, info.value_type, info.rows, info.cols, multiply, NULL, A,
                                  &result));
    return own(result);
}

void scale_matrix(const reference *A, const double *rows, const double *cols)
{
    for (int64_t i = 0; i < A->rows; i++)
        for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            A->values[k] *= (rows ? rows[i] : 1) * (cols ? cols[A->indices[k]] : 1);
}

double relative_error(const number *x, const number *expected, int64_t count)
{
    double error = 0;
    for (int64_t i = 0; i < count; i++)
        error = hypot(error, cabs(x[i] - expected[i]));
    return error / norm_of(expected, count);
}
