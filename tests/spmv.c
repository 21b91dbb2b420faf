/* The product on the stored arrays. */
#include "support/products.h"

static void check_structures(spg_context *context, type_pair types, spg_format format, int base,
                             spg_op op)
{
    types.value = usable(context, types.value);
    for (int which = 0; which < STRUCTURE_COUNT; which++) {
        note("structure %d, %s, %s", which, spg_type_name(types.value), spg_type_name(types.index));
        const reference A = structured_matrix(types.value, which);
        check_products(context, to_device(context, &A, types, format, base), &A, op);
    }
}

static void along_the_storage(spg_context *context)
{
    check_structures(context, type_pairs[0], SPG_CSR, 0, SPG_OP_NONE);
    if (info_of(context).team_width != 64)
        check_structures(context, type_pairs[3], SPG_CSC, 1, SPG_OP_ADJOINT);
    if (has_natural_width(context)) {
        check_structures(context, type_pairs[1], SPG_CSR, 0, SPG_OP_NONE);
        check_structures(context, type_pairs[2], SPG_CSC, 0, SPG_OP_TRANSPOSE);
    }
}

static void against_the_storage(spg_context *context)
{
    check_structures(context, type_pairs[0], SPG_CSR, 0, SPG_OP_TRANSPOSE);
    if (has_natural_width(context)) {
        check_structures(context, type_pairs[1], SPG_CSR, 0, SPG_OP_ADJOINT);
        check_structures(context, type_pairs[3], SPG_CSC, 1, SPG_OP_NONE);
    }
}

/* A large matrix gets larger tiles. */
static void many_tiles(spg_context *context)
{
    const type_pair types = {usable(context, SPG_F64), SPG_I32};
    const reference A =
        random_matrix(types.value, sized(500, 100) * device_of(context).compute_units, 9000, 60);
    check_products(context, to_device(context, &A, types, SPG_CSR, 0), &A, SPG_OP_NONE);
}

static void scalars_may_live_on_the_device(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const reference A = from_table(2, 2, (double[]){1, 2, 0, 3});
    const spg_buffer *const scalars =
        make_buffer(context, type, 2, pack_values(type, 2, (number[]){2, -1}));
    spg_vector *const y = make_vector(context, type, 2, (number[]){10, 20});
    OK(spg_spmv(SPG_OP_NONE, spg_scalar_device(scalars, 0),
                to_device(context, &A, (type_pair){type, SPG_I32}, SPG_CSR, 0),
                make_vector(context, type, 2, (number[]){1, 1}), spg_scalar_device(scalars, 1), y));
    CHECK_EQUAL(download(y), ((number[]){-4, -14}), 2);
}

static void bad_operands_are_refused(spg_context *context)
{
    const reference host = random_matrix(SPG_F32, 3, 5, 4);
    const spg_matrix *const A =
        to_device(context, &host, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
    const spg_scalar one = spg_scalar_real(1);
    spg_vector *const x = make_vector(context, SPG_F32, 5, NULL);
    spg_vector *const y = make_vector(context, SPG_F32, 3, repeated(7, 3));
    spg_vector *part;
    OK(spg_dense_block(x, 2, 0, 3, 1, &part));
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    REFUSED(spg_spmv(SPG_OP_NONE, one, A, x, one, own(part)), invalid, "y overlaps x");
    REFUSED(spg_spmv(SPG_OP_TRANSPOSE, one, A, x, one, y), invalid, "x has 5 elements, where 3");
    REFUSED(spg_spmv(SPG_OP_NONE, one, A, make_vector(context, SPG_C32, 5, NULL), one, y), invalid,
            "x holds c32");
    REFUSED(spg_spmv(SPG_OP_NONE, spg_scalar_complex(1, 1), A, x, one, y), invalid,
            "alpha is complex");
    REFUSED(spg_spmv(SPG_OP_NONE, one, A, NULL, one, y), invalid, "x is NULL");
    REFUSED(spg_spmv((spg_op)9, one, A, x, one, y), invalid, "spg_op");
    REFUSED(spg_spmv(SPG_OP_NONE, one, A,
                     make_vector(another_context(context, NULL), SPG_F32, 5, NULL), one, y),
            invalid, "another context");
    CHECK_EQUAL(download(y), repeated(7, 3), 3);
}

const test_case test_cases[] = {
    CASE(along_the_storage, EVERY_WIDTH), CASE(against_the_storage, BOTH_SHAPES),
    CASE(many_tiles, BOTH_SHAPES),        CASE(scalars_may_live_on_the_device, 0),
    CASE(bad_operands_are_refused, 0),    {0},
};
