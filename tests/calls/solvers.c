/* Operators, factors and solvers. */
#include "calls/areas.h"
#include "core/types.h"

#include <math.h>

#define THE_MATRIX operand(a_matrix, ALONE)
#define SYSTEM operand(a_vector, MATCHED), operand(a_vector, MATCHED | WRITTEN)

static void *an_operator(form wanted)
{
    spg_matrix *const A = a_matrix(wanted);
    spg_operator *made;
    OK(spg_operator_from_matrix(A, &made));
    OK(spg_matrix_destroy(A));
    return made;
}

static spg_status identity(void *user, spg_op op, const spg_vector *x, spg_vector *y)
{
    (void)user, (void)op;
    return spg_copy(x, y);
}

static void release_nothing(void *user) { (void)user; }

/* Single precision would be right too, so the wrong type is a complex one. */
static void *a_preconditioner(form wanted)
{
    if (wanted.type != right_form().type)
        wanted.type = SPG_C32;
    spg_operator *made;
    OK(spg_operator_from_callback(wanted.context, wanted.type, wanted.order, wanted.order, identity,
                                  NULL, NULL, &made));
    return made;
}

static spg_chebyshev_options *chebyshev_options(void)
{
    static spg_chebyshev_options chosen;
    spg_chebyshev_options_init(&chosen, sizeof chosen);
    chosen.degree = count32(2);
    chosen.reserved = spoils("the reserved field is set");
    chosen.upper = spoils("the upper bound is NaN") ? NAN : 0;
    return options(&chosen);
}

void operators(spg_context *context)
{
    TRY(spg_operator_from_matrix(THE_MATRIX, NEW));
    TRY(spg_operator_from_callback(THE_CONTEXT, value_type(), count(ORDER), count(ORDER),
                                   spoils("the callback is NULL") ? NULL : identity,
                                   release_nothing, NULL, NEW));
    TRY(spg_operator_jacobi(THE_MATRIX, NEW));
    TRY(spg_operator_block_jacobi(THE_MATRIX, count32(4), NEW));
    TRY(spg_chebyshev_options_init(INTO(spg_chebyshev_options)));
    TRY(spg_operator_chebyshev(operand(an_operator, ALONE), operand(a_preconditioner, OPTIONAL),
                               chebyshev_options(), NEW));
    TRY(spg_operator_apply(operand(an_operator, MATCHED), OP, SYSTEM));
    TRY(spg_operator_retain(operand(an_operator, ALONE | RETAINED)));
    TRY(spg_operator_destroy(operand(an_operator, KIND | DESTROYED)));
}

static void *a_multigrid(form wanted)
{
    spg_matrix *const A = a_matrix(wanted);
    spg_operator *made;
    OK(spg_operator_amg(A, NULL, &made));
    OK(spg_matrix_destroy(A));
    return made;
}

static spg_amg_options *amg_options(void)
{
    static spg_amg_options chosen;
    spg_amg_options_init(&chosen, sizeof chosen);
    chosen.block_size = count32(2);
    chosen.value_type = choice(SPG_AUTO);
    chosen.near_null_space = operand(a_vector, OPTIONAL);
    return options(&chosen);
}

/* The other operands are too small to be coarsened. */
static spg_status set_up_two_levels(spg_context *context, int32_t block_size)
{
    enum { LONG = 140 };
    int32_t starts[LONG + 1] = {0};
    int32_t cols[3 * LONG];
    double values[2 * 3 * LONG];
    int32_t nnz = 0;
    for (int32_t i = 0; i < LONG; starts[++i] = nnz)
        for (int32_t j = i - (i > 0); j <= i + (i < LONG - 1); cols[nnz++] = j++)
            spgi_set_value(values, right_form().type, nnz, (spgi_complex){i == j ? 2 : -1, 0});
    const spg_amg_options chosen = {sizeof chosen, .block_size = block_size};
    spg_matrix *A = NULL;
    spg_operator *amg = NULL;
    spg_status status = spg_matrix_from_csr(context, right_form().type, SPG_I32, 0, LONG, LONG, nnz,
                                            starts, cols, values, &A);
    if (status == SPG_OK)
        status = spg_operator_amg(A, &chosen, &amg);
    if (status == SPG_OK && block_size == 1)
        status = spg_amg_refresh(amg, A);
    spg_operator_destroy(amg);
    spg_matrix_destroy(A);
    return status;
}

void multigrid(spg_context *context)
{
    TRY(spg_amg_options_init(INTO(spg_amg_options)));
    TRY(spg_operator_amg(THE_MATRIX, amg_options(), NEW));
    TRY(spg_amg_refresh(operand(a_multigrid, ALONE), operand(a_matrix, MATCHED | INDEX)));
    TRY(spg_amg_get_info(operand(a_multigrid, ALONE), INTO(spg_amg_info)));
    TRY(spg_amg_get_level(operand(a_multigrid, ALONE), count32(0), INTO(spg_amg_level)));
    for (int32_t block_size = 1; block_size <= 2; block_size++)
        TRY(set_up_two_levels(THE_CONTEXT, block_size));
}

static spg_factor_kind factor_kind;

static spg_factor_options *factor_options(bool may_spoil)
{
    static spg_factor_options chosen;
    spg_factor_options_init(&chosen, sizeof chosen);
#if !HAVE_SUITESPARSE
    chosen.ordering = factor_kind == SPG_FACTOR_CHOLESKY ? SPG_ORDERING_NATURAL : SPG_ORDERING_AUTO;
#endif
    if (!may_spoil)
        return &chosen;
    chosen.ordering = choice(chosen.ordering);
    chosen.shift = spoils("the shift is NaN") ? NAN : 0;
    return options(&chosen);
}

/* Of other values than a_matrix has, so that refactoring shows. */
static void *a_factor(form wanted)
{
    spg_matrix *const A = a_matrix(wanted);
    spg_buffer *values;
    spg_factor *factor;
    OK(spg_matrix_get_buffers(A, NULL, NULL, &values));
    OK(spg_buffer_upload(values, ENTRIES - 1, 1, host()->values));
    OK(spg_factor_create(A, factor_kind, factor_options(false), &factor));
    OK(spg_buffer_destroy(values));
    OK(spg_matrix_destroy(A));
    return factor;
}

static void *a_factor_with_a_complement(form wanted)
{
    static int64_t all_rows[ORDER];
    for (int64_t i = 0; i < ORDER; i++)
        all_rows[i] = i;
    const spg_factor_options chosen = {sizeof chosen, .schur_rows = all_rows, .schur_size = ORDER};
    spg_matrix *const A = a_matrix(wanted);
    spg_factor *factor;
    OK(spg_factor_create(A, SPG_FACTOR_CHOLESKY, &chosen, &factor));
    OK(spg_matrix_destroy(A));
    return factor;
}

#define THE_FACTOR operand(a_factor, ALONE)

void factors(spg_context *context)
{
    for (int kind = SPG_FACTOR_UPPER; kind <= SPG_FACTOR_LDLT; kind++) {
        factor_kind = (spg_factor_kind)kind;
        TRY(spg_factor_create(THE_MATRIX, choice(kind), factor_options(true), NEW));
        TRY(spg_factor_refactor(THE_FACTOR, operand(a_matrix, MATCHED)));
        const int refined = kind == SPG_FACTOR_LU ? CLOBBERED : 0;
        TRY(spg_factor_solve(THE_FACTOR, choice(SPG_OP_TRANSPOSE), operand(a_vector, MATCHED),
                             operand(a_vector, MATCHED | WRITTEN | refined)));
        TRY(spg_factor_export(THE_FACTOR, new_handle(0), new_handle(0), room(0), room(0)));
    }
    TRY(spg_factor_analyse(THE_MATRIX, choice(SPG_FACTOR_LDLT), factor_options(true), NEW));
    TRY(spg_factor_get_log_determinant(THE_FACTOR, room(MISSING), room(0)));
    TRY(spg_factor_get_schur(operand(a_factor_with_a_complement, ALONE),
                             operand(a_square, MATCHED | WRITTEN)));
    factor_kind = SPG_FACTOR_LOWER;
    TRY(spg_factor_options_init(INTO(spg_factor_options)));
    TRY(spg_operator_from_factor(THE_FACTOR, NEW));
    TRY(spg_factor_get_info(THE_FACTOR, INTO(spg_factor_info)));
    TRY(spg_factor_retain(operand(a_factor, ALONE | RETAINED)));
    TRY(spg_factor_destroy(operand(a_factor, KIND | DESTROYED)));
}

static spg_method method;

static spg_solve_options *solve_options(bool may_spoil)
{
    static spg_solve_options chosen;
    spg_solve_options_init(&chosen, sizeof chosen);
    chosen.method = method;
    chosen.tolerance = 1e-5;
    chosen.restart = ORDER;
    if (!may_spoil)
        return &chosen;
    chosen.method = choice(method);
    chosen.precond = choice(SPG_PRECOND_AUTO);
    chosen.restart = count32(chosen.restart);
    chosen.precond_type = choice(SPG_AUTO);
    chosen.block_size = count32(0);
    if (spoils("the tolerance is NaN"))
        chosen.tolerance = NAN;
    return options(&chosen);
}

static void *a_solver(form wanted)
{
    spg_operator *const A = an_operator(wanted);
    spg_solver *solver;
    OK(spg_solver_create(A, NULL, solve_options(false), &solver));
    OK(spg_operator_destroy(A));
    return solver;
}

/* Diffusion with a drift along a path, whose null space is the constants. */
static void *a_singular_matrix(form wanted)
{
    double values[2 * ENTRIES] = {0};
    spg_matrix *A;
    const host_arrays *const arrays = host();
    for (int32_t k = 0; k < ENTRIES; k++) {
        const int32_t row = arrays->rows[k];
        const int32_t col = arrays->columns[k];
        const double value = col == row ? 2 * (row > 0) + (row < ORDER - 1) : col < row ? -2 : -1;
        spgi_set_value(values, wanted.type, k, (spgi_complex){value, 0});
    }
    OK(spg_matrix_from_csr(wanted.context, wanted.type, SPG_I32, 0, ORDER, ORDER, ENTRIES,
                           arrays->starts, arrays->columns, values, &A));
    return A;
}

static void *some_ones(form wanted)
{
    spg_vector *const ones = a_vector(wanted);
    OK(spg_fill(spg_scalar_real(1), ones));
    return ones;
}

/* The first column of the singular matrix. */
static void *a_vector_in_range(form wanted)
{
    double values[2 * ORDER] = {0};
    spg_vector *b;
    spgi_set_value(values, wanted.type, 0, (spgi_complex){1, 0});
    spgi_set_value(values, wanted.type, 1, (spgi_complex){-2, 0});
    OK(spg_vector_create(wanted.context, wanted.type, ORDER, values, &b));
    return b;
}

static spg_solve_options *singular_options(void)
{
    spg_solve_options *const chosen = solve_options(false);
    chosen->null_space = operand(some_ones, OPTIONAL);
    return chosen;
}

#define REPORT room(VARYING), size(sizeof(spg_solve_report))

void solvers(spg_context *context)
{
    TRY(spg_solve_options_init(INTO(spg_solve_options)));
    for (method = SPG_METHOD_CG; method <= SPG_METHOD_LSQR; method++) {
        TRY(spg_solver_create(operand(an_operator, ALONE), NULL, solve_options(true), NEW));
        TRY(spg_solver_solve(operand(a_solver, ALONE), operand(a_vector, MATCHED),
                             operand(a_vector, MATCHED | WRITTEN | CLOBBERED), REPORT));
    }
    method = SPG_METHOD_AUTO;
    TRY(spg_solver_create(operand(an_operator, ALONE), operand(a_preconditioner, OPTIONAL),
                          solve_options(true), NEW));
    TRY(spg_solver_destroy(operand(a_solver, KIND | DESTROYED)));
    TRY(spg_solve(operand(a_matrix, MATCHED), SYSTEM, solve_options(true), REPORT));
    method = SPG_METHOD_LU;
    TRY(spg_solve(operand(a_singular_matrix, ALONE), operand(a_vector_in_range, ALONE),
                  operand(a_vector, MATCHED | WRITTEN), singular_options(), REPORT));
}

static spg_batch_options *batch_options(void)
{
    static spg_batch_options chosen;
    spg_batch_options_init(&chosen, sizeof chosen);
    chosen.method = choice(SPG_METHOD_LU);
    chosen.ordering = choice(SPG_ORDERING_AUTO);
    chosen.precond = choice(SPG_PRECOND_AUTO);
    chosen.max_iterations = count32(0);
    chosen.tolerance = spoils("the tolerance is NaN") ? NAN : 0;
    return options(&chosen);
}

static void *a_batch(form wanted)
{
    spg_matrix *const A = a_matrix(wanted);
    spg_batch *batch;
    OK(spg_batch_create(A, NULL, &batch));
    OK(spg_matrix_destroy(A));
    return batch;
}

static void *the_values_of_a_system(form wanted)
{
    spg_buffer *const values = some_values(wanted);
    spg_vector *column;
    OK(spg_vector_from_buffer(values, 0, 3 * wanted.order - 2, &column));
    OK(spg_buffer_destroy(values));
    return column;
}

void batches(spg_context *context)
{
    spg_program *program = NULL;
    if (context) {
        OK(spg_program_create(context, SPG_F32, SPG_I32, &program));
        OK(spg_program_add_source(own(program), "take.cl",
                                  "#include <sparsegpu/batch.h>\n"
                                  "SPG_FUNCTION void take(spg_batch_in S) {}"));
    }
    TRY(spg_launch(program, "take", 1, (spg_arg[]){spg_in_batch(operand(a_batch, ALONE | CONTEXT))},
                   1, NULL));
    TRY(spg_batch_options_init(INTO(spg_batch_options)));
    TRY(spg_batch_create(THE_MATRIX, batch_options(), NEW));
    TRY(spg_batch_solve(operand(a_batch, MATCHED), operand(the_values_of_a_system, MATCHED),
                        operand(a_vector, MATCHED),
                        operand(a_vector, MATCHED | WRITTEN | CLOBBERED), room(0),
                        size(sizeof(spg_batch_report))));
    TRY(spg_batch_get_info(operand(a_batch, ALONE), INTO(spg_batch_info)));
    TRY(spg_batch_retain(operand(a_batch, ALONE | RETAINED)));
    TRY(spg_batch_destroy(operand(a_batch, KIND | DESTROYED)));
}
