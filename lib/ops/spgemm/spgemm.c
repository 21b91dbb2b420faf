/* Checks the operands of a sparse product, and runs its phases. */
#include "ops/spgemm/spgemm.h"

/* Inside the library, small products come beside large ones, so memory counts less than launches.
 */
enum { LEAST_BATCH = 1 << 16, LEAST_INNER_BATCH = 1 << 22 };

static spg_status check_factors(spgi_operand a, spgi_operand b)
{
    SPGI_TRY(spgi_check_pair(a, b));
    if (spgi_cols(a.matrix, a.op) != spgi_rows(b.matrix, b.op))
        return spgi_fail_shapes(a, b, "multiply");
    return SPG_OK;
}

/* The columns of A·B are the rows of Bᵀ·Aᵀ. */
static spg_status prepare(spgi_operand a, spgi_operand b, bool by_columns, spgi_spgemm *product)
{
    *product = (spgi_spgemm){.context = a.matrix->object.context,
                             .alpha = a.factor,
                             .least_batch = LEAST_BATCH,
                             .most_entries = INT64_MAX};
    SPGI_TRY(spgi_operand_as_csr(by_columns ? b : a, by_columns, &product->left));
    SPGI_TRY(spgi_operand_as_csr(by_columns ? a : b, by_columns, &product->right));
    product->a = spgi_pattern_of(&product->left.csr);
    product->b = spgi_pattern_of(&product->right.csr);
    return SPG_OK;
}

/* The tiers that a product needs are known only after a read, but most products have small rows. */
static spg_status rehearse(spgi_spgemm product, bool with_values)
{
    spg_buffer *values;
    spg_matrix *result;
    SPGI_TRY(spgi_buffer_new(product.context, product.a->index_type, 0, &product.starts));
    spg_buffer none[SPGI_TIERS];
    for (int32_t tier = 0; tier < SPGI_TIERS; tier++)
        none[tier] = spgi_buffer_part(product.starts, 0, 0);
    SPGI_TRY(spgi_spgemm_small_columns(&product, SPGI_COUNTING, none));
    if (!with_values)
        return SPG_OK;
    SPGI_TRY(spgi_buffer_new(product.context, spgi_value_type(&product.left.csr), 0, &values));
    SPGI_TRY(spgi_matrix_new(product.a, values, false, &result));
    product.result = spgi_stored(result);
    return spgi_spgemm_small_values(&product, none);
}

static spg_status fill(spgi_spgemm *product, const spgi_pattern *pattern, bool by_columns,
                       bool with_values, spg_matrix **C)
{
    spg_buffer *values;
    spg_matrix *result;
    SPGI_TRY(spgi_buffer_new(product->context, spgi_value_type(&product->left.csr), pattern->nnz,
                             &values));
    SPGI_TRY(spgi_matrix_new(pattern, values, by_columns, &result));
    product->starts = pattern->starts;
    product->indices = pattern->indices;
    product->result = spgi_stored(result);
    SPGI_TRY(with_values ? spgi_spgemm_values(product) : spgi_buffer_fill(values, 0));
    *C = result;
    return SPG_OK;
}

/* In the caller's rehearsal, a result of the right shape lets that go on. */
static spg_status stand_in(spgi_spgemm *product, spg_matrix **C)
{
    spg_buffer tiers[SPGI_TIERS];
    spgi_pattern *pattern;
    SPGI_TRY(spgi_buffer_new(product->context, product->a->index_type, product->a->major + 1,
                             &product->starts));
    SPGI_TRY(spgi_buffer_new(product->context, product->a->index_type, 1, &product->indices));
    SPGI_TRY(spgi_spgemm_measure(product));
    SPGI_TRY(rehearse(*product, true));
    SPGI_TRY(spgi_spgemm_light_columns(product));
    spgi_spgemm_sort_rows(product, SPGI_COUNTING, tiers); /* ends at its read */
    SPGI_TRY(spgi_pattern_new(product->b->minor, 0, product->starts, product->indices, &pattern));
    return fill(product, pattern, false, false, C);
}

spg_status spgi_sparse_product(const spg_matrix *A, const spg_matrix *B,
                               const spgi_pattern *pattern, int64_t most, spg_matrix **C)
{
    spgi_spgemm product;
    spgi_pattern *made = NULL;
    SPGI_TRY(prepare((spgi_operand){A, .factor = spg_scalar_real(1)}, (spgi_operand){.matrix = B},
                     false, &product));
    product.most_entries = most;
    product.least_batch = LEAST_INNER_BATCH;
    if (spgi_is_rehearsing(product.context))
        return stand_in(&product, C);
    product.is_light = spgi_max(product.a->major, product.b->minor) <= SPGI_LIGHT_SIDE &&
                       spgi_max(product.a->nnz, product.b->nnz) <= SPGI_LIGHT_ENTRIES;
    if (!product.is_light) {
        SPGI_TRY(spgi_spgemm_measure(&product));
        SPGI_PREPARE(product.context, rehearse(product, true));
    }
    if (!pattern)
        SPGI_TRY(spgi_spgemm_pattern(&product, &made));
    return pattern || made ? fill(&product, pattern ? pattern : made, false, true, C) : SPG_OK;
}

static spg_status multiply(spgi_operand a, spgi_operand b, bool with_values, spg_matrix **result)
{
    const bool by_columns = spgi_pair_is_by_columns(a, b);
    spgi_spgemm product;
    spgi_pattern *pattern;
    SPGI_TRY(prepare(a, b, by_columns, &product));
    SPGI_TRY(spgi_spgemm_measure(&product));
    SPGI_PREPARE(product.context, rehearse(product, with_values));
    SPGI_TRY(spgi_spgemm_pattern(&product, &pattern));
    return fill(&product, pattern, by_columns, with_values, result);
}

static spg_status make_product(spgi_operand a, spgi_operand b, bool with_values, spg_matrix **C)
{
    SPGI_REQUIRE(C);
    SPGI_TRY(check_factors(a, b));
    spg_matrix *result = NULL;
    SPGI_TRY(SPGI_DEFERRED(a.matrix->object.context, multiply(a, b, with_values, &result)));
    *C = spgi_keep(result);
    return SPG_OK;
}

static spg_status update_product(spgi_operand a, spgi_operand b, spg_matrix *C)
{
    SPGI_TRY(check_factors(a, b));
    SPGI_TRY(spgi_check_result(a, b, C, spgi_rows(a.matrix, a.op), spgi_cols(b.matrix, b.op)));
    spgi_spgemm product;
    SPGI_TRY(prepare(a, b, C->by_columns, &product));
    SPGI_TRY(spgi_spgemm_measure(&product));
    product.starts = spgi_pattern_of(C)->starts;
    product.indices = spgi_pattern_of(C)->indices;
    product.result = spgi_stored(C);
    return spgi_spgemm_values(&product);
}

spg_status spg_spgemm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_matrix *A,
                      const spg_matrix *B, spg_matrix **C)
{
    SPGI_REQUIRE(A);
    const spgi_operand factors[] = {{A, op_a, alpha}, {B, .op = op_b}};
    return SPGI_SCOPED(A->object.context, make_product(factors[0], factors[1], true, C));
}

spg_status spg_spgemm_symbolic(spg_op op_a, spg_op op_b, const spg_matrix *A, const spg_matrix *B,
                               spg_matrix **C)
{
    SPGI_REQUIRE(A);
    const spgi_operand factors[] = {{A, .op = op_a}, {B, .op = op_b}};
    return SPGI_SCOPED(A->object.context, make_product(factors[0], factors[1], false, C));
}

spg_status spg_spgemm_numeric(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_matrix *A,
                              const spg_matrix *B, spg_matrix *C)
{
    SPGI_REQUIRE(A);
    const spgi_operand factors[] = {{A, op_a, alpha}, {B, .op = op_b}};
    spg_context *const context = A->object.context;
    return SPGI_SCOPED(context, SPGI_DEFERRED(context, update_product(factors[0], factors[1], C)));
}
