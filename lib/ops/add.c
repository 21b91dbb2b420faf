/* The sum of two sparse matrices. */
#include "matrix/entries.h"
#include "matrix/merge.h"
#include "ops/sparse_pair.h"

#define SOURCE "ops/add.cl"

static spg_status check_terms(spgi_operand a, spgi_operand b)
{
    SPGI_TRY(spgi_check_pair(a, b));
    if (spgi_rows(a.matrix, a.op) != spgi_rows(b.matrix, b.op) ||
        spgi_cols(a.matrix, a.op) != spgi_cols(b.matrix, b.op))
        return spgi_fail_shapes(a, b, "add");
    return SPG_OK;
}

static spg_status make_sum(spgi_operand a, spgi_operand b, bool with_values, spg_matrix **C)
{
    SPGI_REQUIRE(C);
    SPGI_TRY(check_terms(a, b));
    spg_context *const context = a.matrix->object.context;
    const bool by_columns = spgi_pair_is_by_columns(a, b);
    spgi_csr_operand left;
    spgi_csr_operand right;
    spgi_merged merged;
    spg_buffer *values;
    SPGI_TRY(spgi_operand_as_csr(a, by_columns, &left));
    SPGI_TRY(spgi_operand_as_csr(b, by_columns, &right));
    SPGI_TRY(spgi_pattern_merge(SPGI_UNION, spgi_pattern_of(&left.csr), spgi_pattern_of(&right.csr),
                                &merged));
    SPGI_TRY(spgi_buffer_new(context, spgi_value_type(a.matrix), merged.pattern->nnz, &values));
    const spgi_kernel kernel = {SOURCE, "add_mapped", values->type,
                                .index_type = merged.pattern->index_type};
    if (with_values)
        SPGI_TRY(SPGI_LAUNCH(
            context, &kernel, values->count, spg_arg_value(a.factor), spg_arg_i32(left.conjugate),
            spg_in_buffer(spgi_values_of(&left.csr)), spg_in_buffer(merged.from_a),
            spg_arg_value(b.factor), spg_arg_i32(right.conjugate),
            spg_in_buffer(spgi_values_of(&right.csr)), spg_in_buffer(merged.from_b),
            spg_arg_index(values->count), spg_inout_buffer(values)));
    else
        SPGI_TRY(spgi_buffer_fill(values, 0));
    return spgi_matrix_publish(merged.pattern, values, by_columns, C);
}

static spg_status update_sum(spgi_operand a, spgi_operand b, spg_matrix *C)
{
    SPGI_TRY(check_terms(a, b));
    SPGI_TRY(spgi_check_result(a, b, C, spgi_rows(a.matrix, a.op), spgi_cols(a.matrix, a.op)));
    spgi_csr_operand left;
    spgi_csr_operand right;
    SPGI_TRY(spgi_operand_as_csr(a, C->by_columns, &left));
    SPGI_TRY(spgi_operand_as_csr(b, C->by_columns, &right));
    const spgi_kernel kernel = {SOURCE, "add_located", .value_type = spgi_value_type(C)};
    return SPGI_LAUNCH_ENTRIES(spgi_pattern_of(C), kernel, spg_arg_value(a.factor),
                               spg_arg_i32(left.conjugate), spg_in_matrix(&left.csr),
                               spg_arg_value(b.factor), spg_arg_i32(right.conjugate),
                               spg_in_matrix(&right.csr), spgi_in_pattern(spgi_pattern_of(C)),
                               spg_inout_buffer(spgi_values_of(C)));
}

spg_status spg_matrix_add(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_matrix *A,
                          spg_scalar beta, const spg_matrix *B, spg_matrix **C)
{
    SPGI_REQUIRE(A);
    const spgi_operand terms[] = {{A, op_a, alpha}, {B, op_b, beta}};
    return SPGI_SCOPED(A->object.context, make_sum(terms[0], terms[1], true, C));
}

spg_status spg_matrix_add_symbolic(spg_op op_a, spg_op op_b, const spg_matrix *A,
                                   const spg_matrix *B, spg_matrix **C)
{
    SPGI_REQUIRE(A);
    const spgi_operand terms[] = {{A, .op = op_a}, {B, .op = op_b}};
    return SPGI_SCOPED(A->object.context, make_sum(terms[0], terms[1], false, C));
}

spg_status spg_matrix_add_numeric(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_matrix *A,
                                  spg_scalar beta, const spg_matrix *B, spg_matrix *C)
{
    SPGI_REQUIRE(A);
    const spgi_operand terms[] = {{A, op_a, alpha}, {B, op_b, beta}};
    return SPGI_SCOPED(A->object.context, update_sum(terms[0], terms[1], C));
}
