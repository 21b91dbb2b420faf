/* What the solvers' parts promise one another: blocks of vectors, and the reduction hook. */
#include "operator/reduction.h"
#include "support/systems.h"

#include <math.h>
#include <pthread.h>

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

/* Two threads stand for two devices, each with one block of a block-diagonal system. */
typedef struct rank {
    spgi_reduction reduction;
    pthread_barrier_t *barrier;
    struct rank *other;
    double sent[128];
    spg_solver *solver;
    spg_vector *b, *x;
    spg_solve_report report;
} rank;

static spg_status allreduce(void *user, spgi_reduction_op op, double *numbers, int64_t count)
{
    rank *const me = user;
    memcpy(me->sent, numbers, (size_t)count * sizeof *numbers);
    pthread_barrier_wait(me->barrier);
    for (int64_t i = 0; i < count; i++) {
        const double theirs = me->other->sent[i];
        numbers[i] = op == SPGI_ALL_SUM    ? numbers[i] + theirs
                     : theirs > numbers[i] ? theirs
                                           : numbers[i];
    }
    pthread_barrier_wait(me->barrier);
    return SPG_OK;
}

static void *solve_on(void *user)
{
    rank *const me = user;
    spg_solver_solve(me->solver, me->b, me->x, &me->report, sizeof me->report);
    return NULL;
}

static void pose(spg_context *context, const reference *A, const number *b, spg_method method,
                 rank *me)
{
    const spg_type type = usable(context, SPG_C64);
    const spg_solve_options options = {sizeof options, method, .max_iterations = 7, .restart = 4};
    spg_operator *const op = matrix_operator(context, A, type);
    spg_operator *jacobi = NULL;
    if (method != SPG_METHOD_LSQR) {
        OK(spg_operator_jacobi(op->matrix, &jacobi));
        own(jacobi);
    }
    op->reduction = me->other ? &me->reduction : NULL;
    OK(spg_solver_create(op, jacobi, &options, &me->solver));
    own(me->solver);
    me->b = make_vector(context, type, A->rows, b);
    me->x = make_vector(context, type, A->rows, b);
}

static reference block_diagonal(const reference *A, const reference *B)
{
    reference both = with_room(A->rows + B->rows, A->rows + B->rows, A->nnz + B->nnz);
    both.nnz = A->nnz + B->nnz;
    for (int64_t i = 1; i <= both.rows; i++)
        both.starts[i] = i <= A->rows ? A->starts[i] : A->nnz + B->starts[i - A->rows];
    for (int64_t k = 0; k < both.nnz; k++) {
        both.indices[k] = k < A->nnz ? A->indices[k] : A->rows + B->indices[k - A->nnz];
        both.values[k] = k < A->nnz ? A->values[k] : B->values[k - A->nnz];
    }
    return both;
}

static void threads_share_a_solve_through_the_hook(spg_context *context)
{
    const spg_type type = usable(context, SPG_C64);
    const reference blocks[2] = {scaled_laplacian(type, 9), scaled_laplacian(type, 6)};
    const reference both = block_diagonal(&blocks[0], &blocks[1]);
    const number *const b = random_numbers(type, both.rows);
    pthread_barrier_t barrier;
    CHECK(pthread_barrier_init(&barrier, NULL, 2) == 0);
    for (spg_method method = SPG_METHOD_CG; method <= SPG_METHOD_LSQR; method++) {
        note("%s", spg_method_name(method));
        rank whole = {0};
        rank ranks[2];
        pose(context, &both, b, method, &whole);
        for (int i = 0; i < 2; i++) {
            ranks[i] = (rank){{allreduce, &ranks[i]}, &barrier, .other = &ranks[1 - i]};
            pose(context, &blocks[i], b + i * blocks[0].rows, method, &ranks[i]);
        }
        pthread_t thread;
        solve_on(&whole);
        CHECK(pthread_create(&thread, NULL, solve_on, &ranks[1]) == 0);
        solve_on(&ranks[0]);
        CHECK(pthread_join(thread, NULL) == 0);
        const number *const x = download(whole.x);
        const double tolerance = 1e3 * epsilon_of(type) * norm_of(x, both.rows);
        for (int i = 0; i < 2; i++) {
            CHECK(ranks[i].report.iterations == 7 && whole.report.iterations == 7);
            CHECK(fabs(ranks[i].report.residual / whole.report.residual - 1) < 1e-3);
            CHECK_CLOSE(download(ranks[i].x), x + i * blocks[0].rows, blocks[i].rows, NULL,
                        tolerance);
        }
    }
    pthread_barrier_destroy(&barrier);
}

const test_case test_cases[] = {CASE(operators_apply_to_blocks, 0),
                                CASE(threads_share_a_solve_through_the_hook, BOTH_SHAPES),
                                {0}};
