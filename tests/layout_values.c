/* Layouts that store less than every value: as codes, or as one triangle. */
#include "support/products.h"

#include <math.h>
#include <string.h>

enum { BLOCK_STENCIL = 1, MIXED = 5, MOST_CODED = 255 };

static void need_codes(spg_context *context)
{
    if (strstr(device_of(context).name, "llvmpipe"))
        skip("Mesa cannot index bytes, so it gets no codes");
}

static void give_values(reference *A, int64_t distinct, bool complex_parts)
{
    for (int64_t k = 0; k < A->nnz; k++) {
        const int64_t which = k < distinct ? k : random_below(distinct);
        A->values[k] = complex_parts ? 1.5 + I * (double)which / 64 : 1.5 + (double)which / 64;
    }
}

static void refresh_and_check(spg_context *context, spg_matrix *matrix, const reference *A,
                              spg_op op)
{
    spg_tune_info info;
    overwrite_values(matrix, A);
    OK(spg_matrix_refresh(matrix));
    OK(spg_matrix_get_tune_info(matrix, op, &info, sizeof info));
    CHECK(info.tuned && !info.stale);
    check_products(context, matrix, A, op);
}

static void check_codes(spg_context *context, type_pair types, int structure, const char *layout,
                        spg_op op)
{
    need_codes(context);
    const int64_t later[] = {1, MOST_CODED + 1, MOST_CODED, 1000, 2};
    reference A = structured_matrix(types.value, structure);
    give_values(&A, 7, is_complex(types.value));
    spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, 0);
    CHECK(tune(matrix, layout, op).distinct_values == 7);
    check_products(context, matrix, &A, op);
    for (int i = 0; i < sized(COUNT(later), 2); i++) {
        note("%s with %d values", layout, (int)later[i]);
        give_values(&A, later[i], is_complex(types.value));
        refresh_and_check(context, matrix, &A, op);
    }
}

static void codes_follow_the_values_through_refreshes(spg_context *context)
{
    check_codes(context, main_types(context), BLOCK_STENCIL, "stencil", SPG_OP_NONE);
    check_codes(context, main_types(context), BLOCK_STENCIL, "blocked", SPG_OP_NONE);
    if (sized(false, true))
        return;
    check_codes(context, main_types(context), MIXED, "cached", SPG_OP_NONE);
    check_codes(context, main_types(context), MIXED, "stencil", SPG_OP_TRANSPOSE);
}

static void complex_values_have_codes(spg_context *context)
{
    const type_pair types = {usable(context, SPG_C64), SPG_I64};
    check_codes(context, types, BLOCK_STENCIL, "stencil", SPG_OP_ADJOINT);
}

static void constant_coefficients_may_come_to_vary(spg_context *context)
{
    reference A = laplacian(sized(70, 12));
    for (int64_t k = 0; k < A.nnz; k++)
        A.values[k] *= k > 0 && A.indices[k] == A.indices[k - 1] + 1 ? 3 : 1;
    spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
    const int64_t changed[] = {0, A.nnz / 2, A.nnz - 3};
    for (spg_op op = SPG_OP_NONE; op <= SPG_OP_TRANSPOSE; op++) {
        tune(matrix, "stencil", op);
        check_products(context, matrix, &A, op);
        for (int i = 0; i < 2 * COUNT(changed); i++) {
            note("entry %d, op %d", (int)changed[i / 2], (int)op);
            A.values[changed[i / 2]] += i % 2 ? -5 : 5;
            refresh_and_check(context, matrix, &A, op);
        }
    }
}

static void the_dictionary_has_a_limit(spg_context *context)
{
    need_codes(context);
    reference A = structured_matrix(SPG_F32, BLOCK_STENCIL);
    for (int64_t distinct = MOST_CODED; distinct <= MOST_CODED + 1; distinct++) {
        give_values(&A, distinct - 1, false);
        A.values[A.nnz - 2] = -9;
        spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
        CHECK(tune(matrix, "sliced", SPG_OP_NONE).distinct_values ==
              (distinct == MOST_CODED ? distinct : 0));
        check_products(context, matrix, &A, SPG_OP_NONE);
    }
}

static void codes_keep_zeros_and_nans_apart(spg_context *context)
{
    need_codes(context);
    const double values[] = {0.0, -0.0, NAN, INFINITY, -INFINITY, 2};
    reference A = with_room(60, 60, 60);
    for (; A.nnz < A.rows; A.nnz++) {
        A.starts[A.nnz + 1] = A.nnz + 1;
        A.indices[A.nnz] = A.nnz;
        A.values[A.nnz] = values[A.nnz % COUNT(values)];
    }
    spg_matrix *const matrix = to_device(context, &A, main_types(context), SPG_CSR, 0);
    CHECK(tune(matrix, "sliced", SPG_OP_NONE).distinct_values == COUNT(values));
    const number *const y = product_of(context, matrix, SPG_OP_NONE, repeated(1, A.cols));
    for (int64_t i = 0; i < A.rows; i++)
        CHECK(isnan(creal(A.values[i])) ? isnan(creal(y[i])) : creal(y[i]) == creal(A.values[i]));
}

static void make_symmetric(reference *A)
{
    const reference T = transposed(A);
    for (int64_t row = 0; row < A->rows; row++)
        for (int64_t k = A->starts[row]; A->indices[k] < row; k++)
            A->values[k] = T.values[k];
}

static void check_triangle(spg_context *context, type_pair types, spg_op op)
{
    reference A = structured_matrix(types.value, BLOCK_STENCIL);
    for (int64_t k = 0; k < A.nnz; k++)
        A.values[k] += (double)random_below(1024) / 1024;
    spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, 0);
    CHECK(!tune(matrix, "stencil", op).one_triangle);
    make_symmetric(&A);
    overwrite_values(matrix, &A);
    CHECK(tune(matrix, "stencil", op).one_triangle);
    check_products(context, matrix, &A, op);

    note("an entry of each triangle differs from its twin");
    A.values[A.starts[A.rows / 2]] += 1;
    A.values[A.starts[A.rows / 3] - 1] += 1;
    refresh_and_check(context, matrix, &A, op);
    note("all do");
    A.values = random_numbers(types.value, A.nnz);
    refresh_and_check(context, matrix, &A, op);
    note("none does");
    make_symmetric(&A);
    refresh_and_check(context, matrix, &A, op);
}

static void one_triangle_serves_while_values_are_symmetric(spg_context *context)
{
    check_triangle(context, main_types(context), SPG_OP_NONE);
}

static void complex_triangles_are_not_conjugated(spg_context *context)
{
    check_triangle(context, (type_pair){usable(context, SPG_C64), SPG_I64}, SPG_OP_ADJOINT);
}

const test_case test_cases[] = {
    CASE(codes_follow_the_values_through_refreshes, 0),
    CASE(complex_values_have_codes, 0),
    CASE(constant_coefficients_may_come_to_vary, 0),
    CASE(the_dictionary_has_a_limit, 0),
    CASE(codes_keep_zeros_and_nans_apart, 0),
    CASE(one_triangle_serves_while_values_are_symmetric, 0),
    CASE(complex_triangles_are_not_conjugated, 0),
    {0},
};
