/* The Cholesky factor of the 7-point Poisson matrix of a cube, 64³ at full scale. */
#include "solve.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct problem {
    host_csr A;
    double *b;
    int32_t *order; /* the best that anyone found, for cuSOLVER, which has no ordering of its own */
} problem;

static host_csr poisson(int32_t side)
{
    const int32_t n = side * side * side;
    const int32_t strides[] = {side * side, side, 1};
    host_csr A = {n,
                  n,
                  0,
                  allocate(n + 1, sizeof(int32_t)),
                  allocate(7L * n, sizeof(int32_t)),
                  allocate(7L * n, sizeof(double))};
    A.starts[0] = 0;
    for (int32_t i = 0; i < n; A.starts[++i] = A.nnz)
        for (int32_t k = -3; k <= 3; k++) {
            const int32_t stride = k == 0 ? 0 : strides[3 - abs(k)];
            if (k != 0 && i / stride % side == (k < 0 ? 0 : side - 1))
                continue;
            A.indices[A.nnz] = k < 0 ? i - stride : i + stride;
            A.values[A.nnz++] = k == 0 ? 6 : -1;
        }
    return A;
}

static void add_row(const char *name, double entries, double analysis, double numeric, double solve)
{
    table_text(name);
    table_number(entries / 1e6);
    table_number(1e3 * analysis);
    table_number(1e3 * numeric);
    table_number(1e3 * solve);
}

static void check_residual(const char *name, double residual)
{
    if (!(residual < 1e-11))
        fail("%s: the relative residual is %g", name, residual);
}

typedef struct our_factor {
    spg_matrix *A;
    spg_factor *factor;
    spg_vector *b, *x;
} our_factor;

static void refactor(void *user)
{
    CHECK(spg_factor_refactor(((our_factor *)user)->factor, ((our_factor *)user)->A));
}

static void solve(void *user)
{
    const our_factor *const ours = user;
    CHECK(spg_factor_solve(ours->factor, SPG_OP_NONE, ours->b, ours->x));
}

static void time_ours(spg_context *context, const problem *p, spg_ordering ordering)
{
    const int32_t n = p->A.rows;
    our_factor ours = {upload_csr(context, &p->A, SPG_F64), NULL,
                       upload_vector(context, p->b, n, SPG_F64),
                       upload_vector(context, p->b, n, SPG_F64)};
    spg_factor_options options;
    CHECK(spg_factor_options_init(&options, sizeof options));
    options.ordering = ordering;
    const double start = seconds_now();
    const spg_status status =
        spg_factor_create(ours.A, SPG_FACTOR_CHOLESKY, &options, &ours.factor);
    const double first = seconds_now() - start;
    if (status != SPG_ERROR_UNSUPPORTED) {
        CHECK(status);
        char name[64];
        spg_factor_info info;
        snprintf(name, sizeof name, "%s, %s", column_of(context) ? "OpenCL" : "CUDA",
                 ordering == SPG_ORDERING_AMD ? "AMD" : "METIS");
        CHECK(spg_factor_get_info(ours.factor, &info, sizeof info));
        const double numeric = time_on_device(context, refactor, &ours);
        add_row(name, (double)info.nnz, first - numeric, numeric,
                time_on_device(context, solve, &ours));
        check_residual(name, residual_of(&p->A, p->b, ours.x));
    }
    spg_factor_destroy(ours.factor);
    spg_vector_destroy(ours.b);
    spg_vector_destroy(ours.x);
    spg_matrix_destroy(ours.A);
}

#if HAVE_CHOLMOD

#include <suitesparse/cholmod.h>

/* CHOLMOD tries AMD and METIS and keeps the better. Its threads are those of its BLAS. */
static void time_cholmod(problem *p, bool factors)
{
    const size_t n = (size_t)p->A.rows;
    cholmod_common common;
    cholmod_start(&common);
    cholmod_sparse A = {.nrow = n,
                        .ncol = n,
                        .nzmax = (size_t)p->A.nnz,
                        .p = p->A.starts,
                        .i = p->A.indices,
                        .x = p->A.values,
                        .stype = -1,
                        .itype = CHOLMOD_INT,
                        .xtype = CHOLMOD_REAL,
                        .sorted = 1,
                        .packed = 1};
    cholmod_dense b = {.nrow = n, .ncol = 1, .nzmax = n, .d = n, .x = p->b, .xtype = CHOLMOD_REAL};
    double start = seconds_now();
    cholmod_factor *L = cholmod_analyze(&A, &common);
    const double analysis = seconds_now() - start;
    if (!L)
        fail("CHOLMOD's analysis failed");
    p->order = allocate(p->A.rows, sizeof *p->order);
    for (size_t i = 0; i < n; i++)
        p->order[i] = ((const int32_t *)L->Perm)[i];
    double numeric = INFINITY;
    for (int32_t i = 0; factors && i < 2; i++) {
        start = seconds_now();
        cholmod_factorize(&A, L, &common);
        numeric = fmin(numeric, seconds_now() - start);
    }
    if (factors) {
        start = seconds_now();
        cholmod_dense *x = cholmod_solve(CHOLMOD_A, L, &b, &common);
        add_row("CHOLMOD", common.lnz, analysis, numeric, seconds_now() - start);
        if (!x)
            fail("CHOLMOD's solve failed");
        spg_vector *const solution = upload_vector(bench.contexts[0], x->x, p->A.rows, SPG_F64);
        check_residual("CHOLMOD", residual_of(&p->A, p->b, solution));
        spg_vector_destroy(solution);
        cholmod_free_dense(&x, &common);
    }
    cholmod_free_factor(&L, &common);
    cholmod_finish(&common);
}

#endif

#if HAVE_CUSOLVER && HAVE_CHOLMOD

#define DISABLE_CUSOLVER_DEPRECATED
#include "support/cuda.h"

#include <cusolverSp.h>
#include <cusolverSp_LOWLEVEL_PREVIEW.h>

static spg_matrix *upload_in_order(const problem *p)
{
    const host_csr *const A = &p->A;
    int32_t *const places = allocate(A->rows + 2L * A->nnz, sizeof *places);
    int32_t *const rows = places + A->rows;
    int32_t *const cols = rows + A->nnz;
    for (int32_t i = 0; i < A->rows; i++)
        places[p->order[i]] = i;
    for (int32_t i = 0; i < A->rows; i++)
        for (int32_t k = A->starts[i]; k < A->starts[i + 1]; k++) {
            rows[k] = places[i];
            cols[k] = places[A->indices[k]];
        }
    spg_matrix *matrix;
    CHECK(spg_matrix_from_coo(bench.contexts[0], SPG_F64, SPG_I32, 0, A->rows, A->rows, A->nnz,
                              rows, cols, A->values, &matrix));
    free(places);
    return matrix;
}

/* Each phase takes long enough to be run once. */
static void time_cusolver(const problem *p)
{
    const int32_t n = p->A.rows;
    spg_matrix *const matrix = upload_in_order(p);
    spg_vector *const b = upload_vector(bench.contexts[0], p->b, n, SPG_F64);
    spg_vector *const x = upload_vector(bench.contexts[0], p->b, n, SPG_F64);
    const device_csr A = csr_pointers(matrix);
    cusolverSpHandle_t handle;
    cusparseMatDescr_t form;
    csrcholInfo_t info;
    size_t bytes[2];
    void *room;
    double marks[4];
    CHECK_CUDA(cusolverSpCreate(&handle));
    CHECK_CUDA(cusparseCreateMatDescr(&form));
    CHECK_CUDA(cusolverSpCreateCsrcholInfo(&info));
    marks[0] = seconds_now();
    CHECK_CUDA(cusolverSpXcsrcholAnalysis(handle, n, p->A.nnz, form, A.starts, A.indices, info));
    CHECK_CUDA(cusolverSpDcsrcholBufferInfo(handle, n, p->A.nnz, form, A.values, A.starts,
                                            A.indices, info, &bytes[0], &bytes[1]));
    CHECK_CUDA(cudaMalloc(&room, bytes[1]));
    CHECK_CUDA(cudaDeviceSynchronize());
    marks[1] = seconds_now();
    CHECK_CUDA(cusolverSpDcsrcholFactor(handle, n, p->A.nnz, form, A.values, A.starts, A.indices,
                                        info, room));
    CHECK_CUDA(cudaDeviceSynchronize());
    marks[2] = seconds_now();
    CHECK_CUDA(cusolverSpDcsrcholSolve(handle, n, dense_pointer(b), dense_pointer(x), info, room));
    CHECK_CUDA(cudaDeviceSynchronize());
    marks[3] = seconds_now();
    add_row("cuSOLVER", NAN, marks[1] - marks[0], marks[2] - marks[1], marks[3] - marks[2]);
    host_csr permuted = download_csr(matrix);
    check_residual("cuSOLVER", residual_of(&permuted, p->b, x));
    free_csr(&permuted);
    cudaFree(room);
    cusolverSpDestroyCsrcholInfo(info);
    cusparseDestroyMatDescr(form);
    cusolverSpDestroy(handle);
    spg_vector_destroy(b);
    spg_vector_destroy(x);
    spg_matrix_destroy(matrix);
}

#endif

void bench_cholesky(void)
{
    static const char *const columns[] = {"Solver", "Entries of L, millions", "Analysis", "Numeric",
                                          "Solve"};
    if (!wants_part("cholesky") && !wants_part("cholmod") && !wants_part("cusolver"))
        return;
    char title[64];
    const int32_t side = (int32_t)fmax(2, round(64 * cbrt(bench.scale)));
    problem p = {poisson(side), random_values((int64_t)side * side * side, 1), NULL};
    snprintf(title, sizeof title, "Cholesky of a %d³ Poisson matrix, ms", (int)side);
    table_begin(title, columns, COUNT(columns));
    for (int32_t c = 0; wants_part("cholesky") && c < bench.context_count; c++) {
        time_ours(bench.contexts[c], &p, SPG_ORDERING_AMD);
        time_ours(bench.contexts[c], &p, SPG_ORDERING_METIS);
    }
#if HAVE_CHOLMOD
    if (wants_part("cholmod") || wants_part("cusolver"))
        time_cholmod(&p, wants_part("cholmod"));
#endif
#if HAVE_CUSOLVER && HAVE_CHOLMOD
    if (p.order && wants_part("cusolver") && cusparse_handle())
        time_cusolver(&p);
#endif
    table_end();
    free_csr(&p.A);
    free(p.b);
    free(p.order);
}
