#include "ops/sparse_pair.h"

static spg_status check_alike(const spg_matrix *A, const spg_matrix *other, const char *name)
{
    SPGI_TRY(spgi_check_member(A->object.context, other, name));
    if (spgi_value_type(other) != spgi_value_type(A) ||
        spgi_index_type(other) != spgi_index_type(A))
        return SPGI_INVALID("%s holds %s with %s indices, and A holds %s with %s", name,
                            spg_type_name(spgi_value_type(other)),
                            spg_type_name(spgi_index_type(other)),
                            spg_type_name(spgi_value_type(A)), spg_type_name(spgi_index_type(A)));
    return SPG_OK;
}

static spg_status check_factors(spgi_operand a, spgi_operand b, const spg_dense *output)
{
    const spg_context *const context = a.matrix->object.context;
    SPGI_TRY(spgi_check_scalar(context, a.factor, "alpha", spgi_value_type(a.matrix), output));
    return spgi_check_scalar(context, b.factor, "beta", spgi_value_type(a.matrix), output);
}

spg_status spgi_check_pair(spgi_operand a, spgi_operand b)
{
    SPGI_TRY(spgi_check_op(a.op));
    SPGI_TRY(spgi_check_op(b.op));
    SPGI_TRY(check_alike(a.matrix, b.matrix, "B"));
    return check_factors(a, b, NULL);
}

spg_status spgi_check_result(spgi_operand a, spgi_operand b, const spg_matrix *C, int64_t rows,
                             int64_t cols)
{
    SPGI_TRY(check_alike(a.matrix, C, "C"));
    if (spgi_rows(C, SPG_OP_NONE) != rows || spgi_cols(C, SPG_OP_NONE) != cols)
        return SPGI_INVALID("C is %" PRId64 " x %" PRId64 ", where %" PRId64 " x %" PRId64
                            " is needed",
                            spgi_rows(C, SPG_OP_NONE), spgi_cols(C, SPG_OP_NONE), rows, cols);
    if (spgi_buffers_overlap(spgi_values_of(a.matrix), spgi_values_of(C)) ||
        spgi_buffers_overlap(spgi_values_of(b.matrix), spgi_values_of(C)))
        return SPGI_INVALID("the values of C overlap those of A or B");
    const spg_vector values = spgi_vector_over(spgi_values_of(C));
    return check_factors(a, b, &values);
}

spg_status spgi_fail_shapes(spgi_operand a, spgi_operand b, const char *verb)
{
    return SPGI_INVALID("cannot %s a %" PRId64 " x %" PRId64 " and a %" PRId64 " x %" PRId64
                        " matrix",
                        verb, spgi_rows(a.matrix, a.op), spgi_cols(a.matrix, a.op),
                        spgi_rows(b.matrix, b.op), spgi_cols(b.matrix, b.op));
}

bool spgi_pair_is_by_columns(spgi_operand a, spgi_operand b)
{
    return spgi_is_against_storage(a.matrix, a.op) && spgi_is_against_storage(b.matrix, b.op);
}

spg_status spgi_operand_as_csr(spgi_operand operand, bool by_columns, spgi_csr_operand *stored)
{
    stored->conjugate = operand.op == SPG_OP_ADJOINT;
    return spgi_as_csr(operand.matrix, by_columns ? spgi_flipped(operand.op) : operand.op,
                       &stored->csr);
}
