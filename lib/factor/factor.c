/* What all kinds of factor share: checks, refinement, and the public functions. */
#include "factor/factor.h"

#include "operator/properties.h"
#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

#include <math.h>
#include <string.h>

/* Wider right-hand sides are solved in slices, which bounds the work space. */
enum { COLUMNS_AT_ONCE = 32 };

static const spg_factor_options default_options = {.refinement_steps = -1};

spg_status spg_factor_options_init(spg_factor_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

static spg_status read_options(const spg_factor_options *given, spg_factor_kind kind,
                               spg_factor_options *options)
{
    *options = default_options;
    SPGI_TRY(spgi_options_read(given, options, sizeof *options));
    SPGI_TRY(spgi_check_reserved(options->reserved));
    const spgi_factor_class *const class = spgi_factor_class_of(kind);
    if (!class)
        return SPGI_INVALID("%d is not an spg_factor_kind", (int)kind);
    if ((uint32_t)options->ordering > SPG_ORDERING_METIS)
        return SPGI_INVALID("%d is not an spg_ordering", (int)options->ordering);
    if (!isfinite(options->shift) || !isfinite(options->relative_shift))
        return SPGI_INVALID("a shift must be finite");
    if (options->unit_diagonal && !(class->takes & SPGI_TAKES_UNIT_DIAGONAL))
        return SPGI_INVALID("only a triangle takes unit_diagonal");
    if (options->ordering != SPG_ORDERING_AUTO && !(class->takes & SPGI_TAKES_ORDERING))
        return SPGI_INVALID("only a Cholesky factor takes an ordering");
    if ((options->shift != 0 || options->relative_shift != 0) && !(class->takes & SPGI_TAKES_SHIFT))
        return SPGI_INVALID("only an incomplete factor takes a shift");
    if (options->refinement_steps > 0 && !(class->takes & SPGI_TAKES_REFINEMENT))
        return SPGI_INVALID("only an LU factor takes refinement_steps");
    if (options->refinement_steps < 0)
        options->refinement_steps = class->refinement_steps;
    return SPG_OK;
}

static void dispose_factor(void *self)
{
    const spg_factor *const factor = self;
    spgi_drop(factor->pattern);
    spgi_drop(factor->snapshot);
    spgi_drop(factor->state);
}

/* Reordering would blur which row held a NaN, and a lopsided matrix must not pass for Hermitian. */
static spg_status check_entries(const spg_factor *factor, const spg_matrix *A)
{
    const bool hermitian = factor->class->hermitian;
    if (!hermitian && !factor->class->method)
        return SPG_OK;
    spgi_properties properties;
    SPGI_TRY(spgi_find_properties(A, &properties));
    SPGI_TRY(spgi_rule_out(&properties, SPGI_NOT_FINITE));
    return hermitian && factor->stores_upper ? spgi_rule_out(&properties, SPGI_NOT_HERMITIAN)
                                             : SPG_OK;
}

static spg_status compute(spg_factor *factor, const spg_matrix *A)
{
    SPGI_TRY(factor->class->compute(factor, A));
    return factor->snapshot ? spgi_buffer_copy(spgi_values_of(A), spgi_values_of(factor->snapshot))
                            : SPG_OK;
}

static spg_status analyse(spg_factor *factor, const spg_matrix *A)
{
    spgi_graph graph;
    SPGI_TRY(spgi_graph_fetch(factor->pattern, A->by_columns, &graph));
    for (int64_t row = 0; row < graph.rows; row++) {
        const int64_t end = graph.starts[row + 1];
        factor->stores_upper |= end > graph.starts[row] && graph.cols[end - 1] > row;
        factor->row_order[row] = factor->col_order[row] = row;
    }
    SPGI_TRY(check_entries(factor, A));
    if (factor->options.refinement_steps > 0)
        SPGI_TRY(spg_matrix_with_values(A, NULL, &factor->snapshot));
    return factor->class->analyse(factor, A, &graph);
}

spg_status spgi_factor_new(const spg_matrix *A, spg_factor_kind kind,
                           const spg_factor_options *options, double flop_limit,
                           spg_factor **factor)
{
    spg_context *const context = A->object.context;
    const int64_t rows = spgi_rows(A, SPG_OP_NONE);
    SPGI_TRY(spgi_check_square(A, "a factor"));
    spg_factor *const created =
        spgi_object_new(context, sizeof *created + 2 * (size_t)rows * sizeof *created->orders,
                        SPGI_KIND_factor, dispose_factor);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(read_options(options, kind, &created->options));
    created->class = spgi_factor_class_of(kind);
    created->info = (spg_factor_info){kind, spgi_value_type(A), .rows = rows};
    created->pattern = spgi_keep(spgi_pattern_of(A));
    created->flop_limit = flop_limit;
    created->by_columns = A->by_columns;
    created->row_order = created->orders;
    created->col_order = created->orders + rows;
    if (rows > 0) {
        SPGI_TRY(SPGI_SCOPED(context, analyse(created, A)));
        SPGI_TRY(SPGI_SCOPED(context, compute(created, A)));
    }
    *factor = created;
    return SPG_OK;
}

static spg_status create(const spg_matrix *A, spg_factor_kind kind,
                         const spg_factor_options *options, spg_factor **factor)
{
    SPGI_REQUIRE(factor);
    SPGI_TRY(spgi_factor_new(A, kind, options, 0, factor));
    spgi_keep(*factor);
    return SPG_OK;
}

spg_status spg_factor_create(const spg_matrix *A, spg_factor_kind kind,
                             const spg_factor_options *options, spg_factor **factor)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, create(A, kind, options, factor));
}

/* Only a pattern that is not the analysed one itself has to be fetched. */
static spg_status check_pattern(const spgi_pattern *analysed, const spgi_pattern *given)
{
    if (given == analysed)
        return SPG_OK;
    bool same = given->major == analysed->major && given->minor == analysed->minor &&
                given->nnz == analysed->nnz;
    if (same) {
        spgi_graph a;
        spgi_graph b;
        SPGI_TRY(spgi_graph_fetch(analysed, false, &a));
        SPGI_TRY(spgi_graph_fetch(given, false, &b));
        same = memcmp(a.starts, b.starts, (size_t)(a.rows + 1) * sizeof *a.starts) == 0 &&
               memcmp(a.cols, b.cols, (size_t)given->nnz * sizeof *a.cols) == 0;
    }
    return same ? SPG_OK : SPGI_INVALID("the pattern of A is not the one that was analysed");
}

static spg_status refactor(spg_factor *factor, const spg_matrix *A)
{
    SPGI_TRY(spgi_check_member(factor->object.context, A, "A"));
    if (spgi_value_type(A) != factor->info.value_type || A->by_columns != factor->by_columns)
        return SPGI_INVALID("A differs in value type or format from the matrix that was analysed");
    SPGI_TRY(check_pattern(factor->pattern, spgi_pattern_of(A)));
    if (factor->info.rows == 0)
        return SPG_OK;
    SPGI_TRY(check_entries(factor, A));
    return compute(factor, A);
}

spg_status spg_factor_refactor(spg_factor *factor, const spg_matrix *A)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, refactor(factor, A));
}

/* X += op(F)⁻¹·(B − op(A)·X), on packed copies, since products take contiguous vectors. */
static spg_status refine(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    spg_context *const context = factor->object.context;
    const spg_scalar one = spg_scalar_real(1);
    spg_dense *residual;
    spg_dense *step;
    SPGI_TRY(spgi_dense_new(context, B->data.type, B->rows, B->cols, SPG_COLUMN_MAJOR, &residual));
    SPGI_TRY(spgi_dense_new(context, B->data.type, B->rows, B->cols, SPG_COLUMN_MAJOR, &step));
    SPGI_TRY(spgi_update(SPGI_COPY, one, B, residual));
    SPGI_TRY(spgi_update(SPGI_COPY, one, X, step));
    SPGI_TRY(spgi_make_repeatable(factor->snapshot, op));
    for (int64_t col = 0; col < B->cols; col++) {
        const spg_vector x = spgi_dense_part(step, 0, col, B->rows, 1);
        spg_vector r = spgi_dense_part(residual, 0, col, B->rows, 1);
        SPGI_TRY(spgi_spmv(op, spg_scalar_real(-1), factor->snapshot, &x, one, &r));
    }
    SPGI_TRY(factor->class->solve(factor, op, residual, step));
    return spgi_update(SPGI_ADD_SCALED, one, step, X);
}

static spg_status solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    spg_context *const context = factor->object.context;
    for (int64_t col = 0; col < B->cols && B->rows > 0; col += COLUMNS_AT_ONCE) {
        const int64_t cols = spgi_min(COLUMNS_AT_ONCE, B->cols - col);
        const spg_dense from = spgi_dense_part(B, 0, col, B->rows, cols);
        spg_dense to = spgi_dense_part(X, 0, col, B->rows, cols);
        SPGI_TRY(SPGI_SCOPED(context, factor->class->solve(factor, op, &from, &to)));
        for (int32_t step = 0; step < factor->options.refinement_steps; step++)
            SPGI_TRY(SPGI_SCOPED(context, refine(factor, op, &from, &to)));
    }
    return SPG_OK;
}

static spg_status checked_solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    const spg_context *const context = factor->object.context;
    SPGI_TRY(spgi_check_op(op));
    SPGI_TRY(spgi_check_dense(context, B, "B", factor->info.value_type, factor->info.rows, -1));
    SPGI_TRY(spgi_check_dense(context, X, "X", factor->info.value_type, B->rows, B->cols));
    SPGI_TRY(spgi_check_apart(B, "B", X, "X"));
    return solve(factor, op, B, X);
}

spg_status spg_factor_solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, checked_solve(factor, op, B, X));
}

static spg_status apply_factor(const spg_operator *self, spg_op op, const spg_dense *X,
                               spg_dense *Y)
{
    if (!spgi_takes_vectors(self, op, X, Y))
        return solve(self->state, op, X, Y);
    const spg_vector from = spgi_vector_over(&X->data);
    spg_vector to = spgi_vector_over(&Y->data);
    return solve(self->state, op, &from, &to);
}

spg_status spgi_operator_from_factor(spg_factor *factor, spg_operator **result)
{
    return spgi_operator_on_blocks(factor, factor->info.value_type, factor->info.rows, apply_factor,
                                   result);
}

static spg_status make_operator(spg_factor *factor, spg_operator **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_operator_from_factor(factor, result));
    spgi_keep(*result);
    return SPG_OK;
}

spg_status spg_operator_from_factor(spg_factor *factor, spg_operator **result)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, make_operator(factor, result));
}

static spg_status export_triangle(const spg_factor *factor, bool lower, spg_matrix **matrix)
{
    const bool adjoint = !lower && factor->class->hermitian;
    const spg_type type = factor->info.value_type;
    int64_t no_entries = 0;
    spgi_host_csr csr = {type, SPG_I64, .starts = &no_entries};
    if (factor->info.rows > 0)
        SPGI_TRY(factor->class->fetch(factor, lower || adjoint, &csr));
    for (int64_t k = 0; adjoint && k < csr.nnz; k++) {
        const spgi_complex entry = spgi_get_value(csr.values, type, k);
        spgi_set_value(csr.values, type, k, (spgi_complex){entry.real, -entry.imag});
    }
    const spgi_host_entries entries = {type,      SPG_I64, 0,          true,        csr.major,
                                       csr.minor, csr.nnz, csr.starts, csr.indices, csr.values};
    return spgi_matrix_import(factor->object.context, &entries, adjoint, matrix);
}

static spg_status export_all(const spg_factor *factor, spg_matrix **L, spg_matrix **U,
                             int64_t *row_order, int64_t *col_order)
{
    spg_matrix *lower = NULL;
    spg_matrix *upper = NULL;
    SPGI_TRY(L ? export_triangle(factor, true, &lower) : SPG_OK);
    SPGI_TRY(U ? export_triangle(factor, false, &upper) : SPG_OK);
    const size_t bytes = (size_t)factor->info.rows * sizeof *row_order;
    if (L)
        *L = spgi_keep(lower);
    if (U)
        *U = spgi_keep(upper);
    if (row_order)
        memcpy(row_order, factor->row_order, bytes);
    if (col_order)
        memcpy(col_order, factor->col_order, bytes);
    return SPG_OK;
}

spg_status spg_factor_export(const spg_factor *factor, spg_matrix **L, spg_matrix **U,
                             int64_t *row_order, int64_t *col_order)
{
    SPGI_REQUIRE(factor);
    return SPGI_SCOPED(factor->object.context, export_all(factor, L, U, row_order, col_order));
}

spg_status spg_factor_get_info(const spg_factor *factor, spg_factor_info *info, size_t size)
{
    SPGI_REQUIRE(factor);
    return spgi_write_struct(info, size, &factor->info, sizeof factor->info);
}

spg_status spg_factor_retain(spg_factor *factor) { return spgi_retain(factor); }

spg_status spg_factor_destroy(spg_factor *factor) { return spgi_destroy(factor); }
