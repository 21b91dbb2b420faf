/* cuDSS, with its default settings and its threading layer. */
#include "direct.h"

#include <math.h>

#if HAVE_CUDSS

#include "support/cuda.h"

#include <cudss.h>

typedef struct peer {
    cudssHandle_t handle;
    cudssConfig_t config;
    cudssData_t data;
    cudssMatrix_t A, b, x;
    int32_t phase;
} peer;

static void execute(void *user)
{
    const peer *const p = user;
    CHECK_CUDA(cudssExecute(p->handle, p->phase, p->config, p->data, p->A, p->x, p->b));
}

static double first_solution(peer *p)
{
    static const int32_t phases[] = {CUDSS_PHASE_ANALYSIS, CUDSS_PHASE_FACTORIZATION,
                                     CUDSS_PHASE_SOLVE};
    if (p->data)
        CHECK_CUDA(cudssDataDestroy(p->handle, p->data));
    CHECK_CUDA(cudssDataCreate(p->handle, &p->data));
    const double start = seconds_now();
    for (int32_t i = 0; i < COUNT(phases); i++) {
        p->phase = phases[i];
        execute(p);
    }
    CHECK_CUDA(cudaDeviceSynchronize());
    return seconds_now() - start;
}

static void describe(peer *p, spg_factor_kind kind, device_csr csr, const spg_dense *b,
                     const spg_dense *x)
{
    const int64_t n = csr.info.rows;
    const cudssMatrixType_t type = kind == SPG_FACTOR_CHOLESKY ? CUDSS_MTYPE_SPD
                                   : kind == SPG_FACTOR_LU     ? CUDSS_MTYPE_GENERAL
                                                               : CUDSS_MTYPE_SYMMETRIC;
    CHECK_CUDA(cudssMatrixCreateCsr(&p->A, n, n, csr.info.nnz, csr.starts, NULL, csr.indices,
                                    csr.values, CUDA_R_32I, CUDA_R_32I, CUDA_R_64F, type,
                                    kind == SPG_FACTOR_LU ? CUDSS_MVIEW_FULL : CUDSS_MVIEW_LOWER,
                                    CUDSS_BASE_ZERO));
    CHECK_CUDA(
        cudssMatrixCreateDn(&p->b, n, 1, n, dense_pointer(b), CUDA_R_64F, CUDSS_LAYOUT_COL_MAJOR));
    CHECK_CUDA(
        cudssMatrixCreateDn(&p->x, n, 1, n, dense_pointer(x), CUDA_R_64F, CUDSS_LAYOUT_COL_MAJOR));
}

static peer open_peer(void)
{
    cudaStream_t stream;
    peer p = {0};
    CHECK_CUDA(cusparseGetStream(cusparse_handle(), &stream));
    CHECK_CUDA(cudssCreate(&p.handle));
    CHECK_CUDA(cudssSetStream(p.handle, stream));
    CHECK_CUDA(cudssSetThreadingLayer(p.handle, "libcudss_mtlayer_gomp.so.1"));
    CHECK_CUDA(cudssConfigCreate(&p.config));
    return p;
}

static void close_peer(const peer *p)
{
    cudssMatrixDestroy(p->A);
    cudssMatrixDestroy(p->b);
    cudssMatrixDestroy(p->x);
    cudssDataDestroy(p->handle, p->data);
    cudssConfigDestroy(p->config);
    cudssDestroy(p->handle);
}

direct_times time_peer(spg_factor_kind kind, const spg_matrix *A, const spg_vector *b,
                       spg_vector *x)
{
    spg_context *const context = bench.contexts[0];
    direct_times times = {NAN, NAN, NAN, NAN};
    if (!cusparse_handle())
        return times;
    peer p = open_peer();
    describe(&p, kind, csr_pointers(A), b, x);
    times.first = first_solution(&p);
    times.first = fmin(times.first, first_solution(&p));
    p.phase = CUDSS_PHASE_REFACTORIZATION;
    times.refactor = time_on_device(context, execute, &p);
    p.phase = CUDSS_PHASE_SOLVE;
    times.solve = time_on_device(context, execute, &p);
    int64_t entries;
    size_t written;
    CHECK_CUDA(
        cudssDataGet(p.handle, p.data, CUDSS_DATA_LU_NNZ, &entries, sizeof entries, &written));
    times.entries = (double)entries;
    close_peer(&p);
    return times;
}

static void refactor_and_solve(void *user)
{
    peer *const p = user;
    p->phase = CUDSS_PHASE_REFACTORIZATION;
    execute(p);
    p->phase = CUDSS_PHASE_SOLVE;
    execute(p);
}

/* The better of its default ordering and AMD. */
double time_batch_peer(const spg_matrix *A, const spg_dense *values, const spg_dense *B,
                       spg_dense *X)
{
    static const cudssReorderingAlg_t orderings[] = {CUDSS_REORDERING_ALG_DEFAULT,
                                                     CUDSS_REORDERING_ALG_AMD};
    double seconds = NAN;
    spg_dense_info info;
    CHECK(spg_dense_get_info(B, &info, sizeof info));
    const int count = (int)info.cols;
    for (int32_t i = 0; i < COUNT(orderings) && cusparse_handle(); i++) {
        peer p = open_peer();
        device_csr csr = csr_pointers(A);
        csr.values = dense_pointer(values);
        CHECK_CUDA(cudssConfigSet(p.config, CUDSS_CONFIG_UBATCH_SIZE, &count, sizeof count));
        CHECK_CUDA(cudssConfigSet(p.config, CUDSS_CONFIG_REORDERING_ALG, &orderings[i],
                                  sizeof orderings[i]));
        describe(&p, SPG_FACTOR_LU, csr, B, X);
        first_solution(&p);
        seconds = fmin(seconds, time_on_device(bench.contexts[0], refactor_and_solve, &p));
        close_peer(&p);
    }
    return seconds;
}

#else

direct_times time_peer(spg_factor_kind kind, const spg_matrix *A, const spg_vector *b,
                       spg_vector *x)
{
    (void)kind, (void)A, (void)b, (void)x;
    return (direct_times){NAN, NAN, NAN, NAN};
}

double time_batch_peer(const spg_matrix *A, const spg_dense *values, const spg_dense *B,
                       spg_dense *X)
{
    (void)A, (void)values, (void)B, (void)X;
    return NAN;
}

#endif
