/* What the solvers' parts promise one another: operators take blocks of vectors. */
#include "operator/operator.h"
#include "support/systems.h"

static spg_operator *matrix_operator(spg_context *context, const reference *A, spg_type type)
{
    spg_operator *result;
    OK(spg_operator_from_matrix(to_device(context, A, (type_pair){type, SPG_I32}, SPG_CSR, 0),
                                &result));
    return own(result);
}

static spg_status forward(void *user, spg_op op, const spg_vector *x, spg_vector *y)
{
    return spg_operator_apply(user, op, x, y);
}

static void operators_apply_to_blocks(spg_context *context)
{
    enum { N = 49, COLS = 3, ALL = N * COLS };
    const reference host = dominant_matrix(SPG_F32, N, 5);
    spg_operator *operators[5] = {matrix_operator(context, &host, SPG_F32)};
    const spg_matrix *const A = operators[0]->matrix;
    OK(spg_operator_jacobi(A, &operators[1]));
    OK(spg_operator_block_jacobi(A, 4, &operators[2]));
    OK(spg_operator_from_callback(context, SPG_F32, N, N, forward, NULL, operators[0],
                                  &operators[3]));
    own(operators[1]), own(operators[2]), own(operators[3]);
    operators[4] = operator_of(make_factor(A, SPG_FACTOR_ILU0, NULL));
    const number *const values = random_numbers(SPG_F32, ALL);
    const spg_dense *const X = make_dense(context, SPG_F32, N, COLS, SPG_COLUMN_MAJOR, 2, values);
    for (int i = 0; i < COUNT(operators); i++) {
        note("operator %d", i);
        spg_dense *const Y = make_dense(context, SPG_F32, N, COLS, SPG_COLUMN_MAJOR, 1, values);
        OK(SPGI_SCOPED(context, operators[i]->apply(operators[i], SPG_OP_NONE, X, Y)));
        for (int64_t col = 0; col < COLS; col++) {
            spg_vector *const y = make_vector(context, SPG_F32, N, values);
            OK(spg_operator_apply(operators[i], SPG_OP_NONE,
                                  make_vector(context, SPG_F32, N, values + col * N), y));
            CHECK_EQUAL(download(Y) + col * N, download(y), N);
        }
    }
}

const test_case test_cases[] = {CASE(operators_apply_to_blocks, 0), {0}};
