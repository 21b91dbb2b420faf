/* Sparse vectors. */
#include "support/reference.h"

#include <math.h>

static void check_operations(spg_context *context, type_pair types, int base)
{
    const spg_type type = usable(context, types.value);
    const reference host = random_matrix(type, 1, sized(5000, 500), sized(3000, 300));
    spg_sparse_vector *x;
    spg_buffer *const values =
        make_buffer(context, type, host.nnz, pack_values(type, host.nnz, host.values));
    OK(spg_sparse_vector_borrow(
        base, host.cols,
        make_buffer(context, types.index, host.nnz,
                    pack_indices(types.index, host.nnz, host.indices, base)),
        values, SPG_BORROW_CHECKED, &x));
    own(x);
    number *const dense = random_numbers(type, host.cols);
    spg_vector *const y = make_vector(context, type, host.cols, dense);

    double *bound;
    spg_scalar dot;
    const number *const expected = reference_multiply(&host, SPG_OP_NONE, dense, &bound);
    OK(spg_sparse_vector_dot(SPG_OP_NONE, x, y, &dot));
    CHECK_CLOSE((number[]){dot.real + I * dot.imag}, expected, 1, bound, epsilon_of(type));

    OK(spg_sparse_vector_axpy(spg_scalar_real(2), x, y));
    for (int64_t k = 0; k < host.nnz; k++)
        dense[host.indices[k]] += 2 * host.values[k];
    CHECK_EQUAL(download(y), dense, host.cols);

    spg_vector *const other = make_vector(context, type, host.cols, repeated(7, host.cols));
    number *const moved = repeated(7, host.cols);
    OK(spg_sparse_vector_gather(y, x));
    OK(spg_sparse_vector_scatter(x, other));
    for (int64_t k = 0; k < host.nnz; k++)
        moved[host.indices[k]] = dense[host.indices[k]];
    CHECK_EQUAL(download(other), moved, host.cols);
}

static void operations_match_the_reference(spg_context *context)
{
    check_operations(context, type_pairs[0], 0);
    check_operations(context, type_pairs[3], 1);
}

static void host_entries_are_sorted_and_summed(spg_context *context)
{
    const spg_type type = usable(context, SPG_C64);
    spg_sparse_vector *x;
    OK(spg_sparse_vector_create(context, type, SPG_I64, 1, 4, 3, (int64_t[]){4, 1, 4},
                                pack_values(type, 3, (number[]){1, 2, I}), &x));
    spg_sparse_vector_info info;
    spg_buffer *indices;
    OK(spg_sparse_vector_get_info(own(x), &info, sizeof info));
    OK(spg_sparse_vector_get_buffers(x, &indices, NULL));
    const int64_t *const sorted = download_buffer(own(indices));
    CHECK(info.nnz == 2 && info.length == 4 && info.base == 0 && sorted[0] == 0 && sorted[1] == 3);

    spg_buffer *const result = make_buffer(context, type, 2, NULL);
    const spg_vector *const y = make_vector(context, type, 4, (number[]){1, NAN, NAN, 3});
    OK(spg_sparse_vector_dot_to_device(SPG_OP_ADJOINT, x, y, result, 1));
    CHECK_EQUAL(unpack_values(type, 2, download_buffer(result)), ((number[]){0, 5 - 3 * I}), 2);
}

static void bad_input_is_refused(spg_context *context)
{
    spg_sparse_vector *x;
    const float values[] = {1, 2};
    CHECK(spg_sparse_vector_create(context, SPG_F32, SPG_I32, 0, 4, 2, (int32_t[]){0, 4}, values,
                                   &x) != SPG_OK);
    REFUSED(spg_sparse_vector_borrow(0, 4, make_buffer(context, SPG_I32, 2, (int32_t[]){2, 1}),
                                     make_buffer(context, SPG_F32, 2, values), 0, &x),
            SPG_ERROR_INVALID_ARGUMENT, "sorted and unique");
    OK(spg_sparse_vector_create(context, SPG_F32, SPG_I32, 0, 4, 0, NULL, NULL, &x));
    REFUSED(spg_sparse_vector_scatter(own(x), make_vector(context, SPG_F32, 3, NULL)),
            SPG_ERROR_INVALID_ARGUMENT, "y has 3 elements, where 4");
}

const test_case test_cases[] = {
    CASE(operations_match_the_reference, 0),
    CASE(host_entries_are_sorted_and_summed, 0),
    CASE(bad_input_is_refused, 0),
    {0},
};
