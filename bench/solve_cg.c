/* Time per iteration of conjugate gradients without a preconditioner: a whole solve of a fixed
 * number of iterations, divided by that number. */
#include "solve.h"

#include <math.h>
#include <stdlib.h>

enum { REPEATS = 3 };

static int64_t iterations;

/* The quickest of a few, after one that compiles; each call ends by waiting. */
static double per_iteration(void (*solve)(void *user), void *user)
{
    double best = INFINITY;
    solve(user);
    for (int32_t i = 0; i < REPEATS; i++) {
        const double start = seconds_now();
        solve(user);
        best = fmin(best, seconds_now() - start);
    }
    return 1e6 * best / (double)iterations;
}

typedef struct our_cg {
    spg_solver *solver;
    spg_vector *b, *x;
    spg_solve_report report;
} our_cg;

static void solve_ours(void *user)
{
    our_cg *const cg = user;
    spg_solver_solve(cg->solver, cg->b, cg->x, &cg->report, sizeof cg->report);
    if (cg->report.iterations != iterations)
        fail("CG stopped early: %s", spg_last_error());
}

static double time_ours(spg_matrix *matrix, our_cg *cg)
{
    spg_operator *system;
    spg_solve_options options;
    CHECK(spg_solve_options_init(&options, sizeof options));
    options.method = SPG_METHOD_CG;
    options.tolerance = 0;
    options.max_iterations = iterations;
    CHECK(spg_matrix_tune(matrix, NULL));
    CHECK(spg_operator_from_matrix(matrix, &system));
    CHECK(spg_solver_create(system, NULL, &options, &cg->solver));
    const double time = per_iteration(solve_ours, cg);
    spg_solver_destroy(cg->solver);
    spg_operator_destroy(system);
    return time;
}

#if HAVE_CUDA_LIBRARIES

#include "support/cuda.h"

#include <cublas_v2.h>

/* With its scalars on the device the peer never waits, but needs this kernel for the quotients. */
static const char *const quotient_source =
    "SPG_FUNCTION void quotient(SPG_GLOBAL double *s, spg_i32 to, spg_i32 top, spg_i32 bottom)\n"
    "{ if (spg_global_id() == 0) s[to + 1] = -(s[to] = s[top] / s[bottom]); }\n";

enum { ONE, QUOTIENT, MINUS_QUOTIENT, CURVATURE, RHO, SCALARS = RHO + 2 };

typedef struct peer_cg {
    cublasHandle_t blas;
    cusparseSpMatDescr_t A;
    cusparseDnVecDescr_t p_view, q_view;
    cusparseSpMVAlg_t algorithm;
    void *room;
    int32_t n;
    double *b, *x, *r, *p, *q;
    double *scalars;      /* on the host, or in `on_device` */
    spg_program *program; /* NULL for the host */
    spg_buffer *on_device;
} peer_cg;

static cudaStream_t stream_of_peers(void)
{
    cudaStream_t stream;
    CHECK_CUDA(cusparseGetStream(cusparse_handle(), &stream));
    return stream;
}

static void divide(const peer_cg *cg, int32_t top, int32_t bottom)
{
    const spg_arg args[] = {spg_inout_buffer(cg->on_device), spg_arg_i32(QUOTIENT),
                            spg_arg_i32(top), spg_arg_i32(bottom)};
    if (cg->program)
        CHECK(spg_launch(cg->program, "quotient", 1, args, COUNT(args), NULL));
    else
        cg->scalars[MINUS_QUOTIENT] =
            -(cg->scalars[QUOTIENT] = cg->scalars[top] / cg->scalars[bottom]);
}

static void solve_peer(void *user)
{
    const peer_cg *const cg = user;
    double *const s = cg->scalars;
    const int32_t n = cg->n;
    CHECK_CUDA(cublasDcopy(cg->blas, n, cg->b, 1, cg->r, 1));
    CHECK_CUDA(cublasDcopy(cg->blas, n, cg->b, 1, cg->p, 1));
    CHECK_CUDA(cudaMemsetAsync(cg->x, 0, (size_t)n * sizeof(double), stream_of_peers()));
    CHECK_CUDA(cublasDdot(cg->blas, n, cg->r, 1, cg->r, 1, s + RHO));
    for (int32_t i = 0; i < iterations; i++) {
        const int32_t rho = RHO + i % 2;
        const int32_t next_rho = RHO + 1 - i % 2;
        CHECK_CUDA(cusparseSpMV(cusparse_handle(), CUSPARSE_OPERATION_NON_TRANSPOSE,
                                cuda_one(SPG_F64), cg->A, cg->p_view, cuda_zero(), cg->q_view,
                                CUDA_R_64F, cg->algorithm, cg->room));
        CHECK_CUDA(cublasDdot(cg->blas, n, cg->p, 1, cg->q, 1, s + CURVATURE));
        divide(cg, rho, CURVATURE);
        CHECK_CUDA(cublasDaxpy(cg->blas, n, s + QUOTIENT, cg->p, 1, cg->x, 1));
        CHECK_CUDA(cublasDaxpy(cg->blas, n, s + MINUS_QUOTIENT, cg->q, 1, cg->r, 1));
        CHECK_CUDA(cublasDdot(cg->blas, n, cg->r, 1, cg->r, 1, s + next_rho));
        divide(cg, next_rho, rho);
        CHECK_CUDA(cublasDscal(cg->blas, n, s + QUOTIENT, cg->p, 1));
        CHECK_CUDA(cublasDaxpy(cg->blas, n, s + ONE, cg->r, 1, cg->p, 1));
    }
    CHECK(spg_context_finish(bench.contexts[0]));
}

/* With scalars on the host and on the device, in that order. */
static void time_algorithm(peer_cg *cg, const spg_matrix *matrix, double times[2])
{
    double on_host[SCALARS] = {[ONE] = 1};
    size_t bytes;
    cg->A = describe_csr(matrix);
#define SPMV_OPERANDS \
    cusparse_handle(), CUSPARSE_OPERATION_NON_TRANSPOSE, cuda_one(SPG_F64), cg->A, cg->p_view, \
        cuda_zero(), cg->q_view, CUDA_R_64F, cg->algorithm
    CHECK_CUDA(cusparseSpMV_bufferSize(SPMV_OPERANDS, &bytes));
    CHECK_CUDA(cudaMalloc(&cg->room, bytes + 1));
    CHECK_CUDA(cusparseSpMV_preprocess(SPMV_OPERANDS, cg->room));
    CHECK(spg_buffer_create(bench.contexts[0], SPG_F64, SCALARS, on_host, &cg->on_device));
    cg->program = NULL;
    cg->scalars = on_host;
    CHECK_CUDA(cublasSetPointerMode(cg->blas, CUBLAS_POINTER_MODE_HOST));
    times[0] = fmin(times[0], per_iteration(solve_peer, cg));

    CHECK(spg_program_create(bench.contexts[0], SPG_F64, SPG_I32, &cg->program));
    CHECK(spg_program_add_source(cg->program, "quotient.cl", quotient_source));
    cg->scalars = buffer_pointer(cg->on_device);
    CHECK_CUDA(cublasSetPointerMode(cg->blas, CUBLAS_POINTER_MODE_DEVICE));
    times[1] = fmin(times[1], per_iteration(solve_peer, cg));
    spg_program_destroy(cg->program);
    spg_buffer_destroy(cg->on_device);
    cudaFree(cg->room);
    cusparseDestroySpMat(cg->A);
}

static void time_peer(const spg_matrix *matrix, const our_cg *ours, int32_t n, double times[2])
{
    peer_cg cg = {.n = n, .b = dense_pointer(ours->b), .x = dense_pointer(ours->x)};
    CHECK_CUDA(cublasCreate(&cg.blas));
    CHECK_CUDA(cublasSetStream(cg.blas, stream_of_peers()));
    double **const vectors[] = {&cg.r, &cg.p, &cg.q};
    for (int32_t i = 0; i < COUNT(vectors); i++)
        CHECK_CUDA(cudaMalloc((void **)vectors[i], (size_t)n * sizeof(double)));
    CHECK_CUDA(cusparseCreateDnVec(&cg.p_view, n, cg.p, CUDA_R_64F));
    CHECK_CUDA(cusparseCreateDnVec(&cg.q_view, n, cg.q, CUDA_R_64F));
    for (int32_t i = 0; i < 2; i++) {
        cg.algorithm = i == 0 ? CUSPARSE_SPMV_CSR_ALG1 : CUSPARSE_SPMV_CSR_ALG2;
        time_algorithm(&cg, matrix, times);
    }
    cusparseDestroyDnVec(cg.p_view);
    cusparseDestroyDnVec(cg.q_view);
    for (int32_t i = 0; i < COUNT(vectors); i++)
        cudaFree(*vectors[i]);
    cublasDestroy(cg.blas);
}

#endif

/* CG lowers xᵀ·A·x/2 − bᵀ·x, which at each iterate is −bᵀ·x/2. Unlike the residual, that does not
 * swing with rounding on an ill-conditioned matrix, so it can tell whether two runs agree. */
static double energy_of(const our_cg *cg)
{
    spg_scalar energy;
    CHECK(spg_dot(SPG_OP_NONE, cg->b, cg->x, &energy));
    return energy.real;
}

static void run(const char *name, const host_csr *A)
{
    double *const exact = random_values(A->rows, 1);
    double *const b = allocate(A->rows, sizeof *b);
    host_multiply(A, exact, b);
    double ours[BACKENDS] = {NAN, NAN};
    double peer[2] = {NAN, NAN};
    for (int32_t c = 0; c < bench.context_count; c++) {
        spg_context *const context = bench.contexts[c];
        spg_matrix *const matrix = upload_csr(context, A, SPG_F64);
        our_cg cg = {.b = upload_vector(context, b, A->rows, SPG_F64),
                     .x = upload_vector(context, b, A->rows, SPG_F64)};
        ours[column_of(context)] = time_ours(matrix, &cg);
        const double residual = residual_of(A, b, cg.x);
        if (!(residual < 0.1 && fabs(residual - cg.report.residual) <= 1e-3 * residual + 1e-14))
            fail("%s: the residual is %g, and %g was reported", name, residual, cg.report.residual);
        const double energy = energy_of(&cg);
#if HAVE_CUDA_LIBRARIES
        if (c == 0 && cusparse_handle())
            time_peer(matrix, &cg, A->rows, peer);
#endif
        if (!(fabs(energy_of(&cg) / energy - 1) < 1e-3))
            fail("%s: the peer's iterate differs from ours", name);
        spg_vector_destroy(cg.b);
        spg_vector_destroy(cg.x);
        spg_matrix_destroy(matrix);
    }
    table_text(name);
    const double cells[] = {peer[0], peer[1],           ours[0],
                            ours[1], peer[0] / ours[0], fmin(peer[0], peer[1]) / ours[0]};
    for (int32_t i = 0; i < COUNT(cells); i++)
        table_number(cells[i]);
    free(exact);
    free(b);
}

void bench_cg(void)
{
    static const char *const columns[] = {
        "Matrix", "Peer, host scalars", "Peer, device scalars", "CUDA", "OpenCL", "× host scalars",
        "× best"};
    if (wants_part("cg")) {
        iterations = 100;
        table_begin("CG on the grids, µs per iteration", columns, COUNT(columns));
        each_grid(bench.scale, run);
        table_end();
    }
    if (wants_part("cg-real")) {
        iterations = 300;
        table_begin("CG on real matrices, µs per iteration", columns, COUNT(columns));
        each_real_system(run);
        table_end();
    }
}
