/* The sum of two sparse matrices. */
#include "support/algebra.h"

/* On the union of the patterns, or on that of `mask` if it is given. */
static reference reference_sum(number alpha, const reference *A, number beta, const reference *B,
                               const reference *mask)
{
    const reference *const first = mask ? mask : A;
    const reference *const second = mask ? mask : B;
    reference C = with_room(A->rows, A->cols, first->nnz + second->nnz);
    for (int64_t i = 0, a = 0, b = 0; i < A->rows; C.starts[++i] = C.nnz)
        while (a < first->starts[i + 1] || b < second->starts[i + 1]) {
            const int64_t in_a = a < first->starts[i + 1] ? first->indices[a] : INT64_MAX;
            const int64_t in_b = b < second->starts[i + 1] ? second->indices[b] : INT64_MAX;
            const int64_t j = in_a < in_b ? in_a : in_b;
            a += in_a == j;
            b += in_b == j;
            C.indices[C.nnz] = j;
            C.values[C.nnz++] = alpha * value_at(A, i, j, NULL) + beta * value_at(B, i, j, NULL);
        }
    return C;
}

static void check_sum(spg_context *context, type_pair types, const reference *A, const reference *B,
                      int mix)
{
    const spg_op op_a = (spg_op)(mix % 3);
    const spg_op op_b = (spg_op)(mix / 3 % 3);
    const spg_matrix *const left =
        to_device_under(context, A, op_a, types, mix / 9 % 2 ? SPG_CSC : SPG_CSR, mix == 18);
    const spg_matrix *const right =
        to_device_under(context, B, op_b, types, mix / 18 ? SPG_CSC : SPG_CSR, 0);
    spg_matrix *C;
    OK(spg_matrix_add(op_a, op_b, scalar_of(2), left, scalar_of(-1), right, &C));
    reference expected = reference_sum(2, A, -1, B, NULL);
    CHECK_MATRIX(own(C), &expected, 0);

    OK(spg_matrix_add_symbolic(op_a, op_b, left, right, &C));
    expected = reference_sum(0, A, 0, B, NULL);
    CHECK_MATRIX(own(C), &expected, 0);
    OK(spg_matrix_add_numeric(op_a, op_b, scalar_of(-4), left, scalar_of(1), right, C));
    expected = reference_sum(-4, A, 1, B, NULL);
    CHECK_MATRIX(C, &expected, 0);
}

static void structured_matrices(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    for (int which = 0; which < STRUCTURE_COUNT; which++) {
        note("structure %d", which);
        const reference A = structured_matrix(types.value, which);
        const reference B = random_matrix(types.value, A.rows, A.cols, 12LL * (which % 3));
        check_sum(context, types, &A, &B, 0);
        check_sum(context, types, &B, &A, 0);
    }
    const reference nothing = random_matrix(types.value, 0, 0, 0);
    check_sum(context, types, &nothing, &nothing, 0);
}

static void any_mix_of_storage(spg_context *context)
{
    const type_pair types = {usable(context, SPG_C64), SPG_I64};
    const reference A = random_matrix(types.value, 37, 51, 19);
    const reference B = random_matrix(types.value, 37, 51, 26);
    for (int mix = 0; mix < 36; mix += (int)sized(1, 7)) {
        note("mix %d", mix);
        check_sum(context, types, &A, &B, mix);
    }
}

static void the_numeric_phase_takes_any_pattern(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference A = random_matrix(types.value, 30, 20, 9);
    const reference B = random_matrix(types.value, 30, 20, 9);
    const reference mask = random_matrix(types.value, 30, 20, 9);
    spg_matrix *const C = to_device(context, &mask, types, SPG_CSC, 0);
    OK(spg_matrix_add_numeric(SPG_OP_NONE, SPG_OP_NONE, scalar_of(1),
                              to_device(context, &A, types, SPG_CSR, 0), scalar_of(2),
                              to_device(context, &B, types, SPG_CSC, 0), C));
    const reference expected = reference_sum(1, &A, 2, &B, &mask);
    CHECK_MATRIX(C, &expected, 0);
}

static void check_symmetric_part(spg_context *context, spg_matrix *A)
{
    (void)context;
    const reference host = from_device(A);
    const spg_op op = host.rows == host.cols ? SPG_OP_ADJOINT : SPG_OP_NONE;
    const reference other = applied(&host, op);
    const reference expected = reference_sum(1, &host, 1, &other, NULL);
    spg_matrix *C;
    OK(spg_matrix_add(SPG_OP_NONE, op, scalar_of(1), A, scalar_of(1), A, &C));
    CHECK_MATRIX(own(C), &expected, 0);
}

static void real_matrices(spg_context *context)
{
    for_real_matrices(context, check_symmetric_part);
}

static void bad_operands_are_refused(spg_context *context)
{
    const reference host = random_matrix(SPG_F32, 3, 5, 4);
    spg_matrix *const A = to_device(context, &host, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
    const spg_scalar one = scalar_of(1);
    spg_matrix *C = NULL;
    REFUSED(spg_matrix_add(SPG_OP_NONE, SPG_OP_TRANSPOSE, one, A, one, A, &C),
            SPG_ERROR_INVALID_ARGUMENT, "add a 3 x 5 and a 5 x 3");
    REFUSED(spg_matrix_add_numeric(SPG_OP_NONE, SPG_OP_NONE, one, A, one, A, A),
            SPG_ERROR_INVALID_ARGUMENT, "overlap");
    CHECK(!C);
    CHECK_MATRIX(A, &host, 0);
}

const test_case test_cases[] = {
    CASE(structured_matrices, BOTH_SHAPES),
    CASE(any_mix_of_storage, 0),
    CASE(the_numeric_phase_takes_any_pattern, 0),
    CASE(real_matrices, 0),
    CASE(bad_operands_are_refused, 0),
    {0},
};
