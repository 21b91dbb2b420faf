/* cuSPARSE at its best: each of its algorithms is tried and the fastest timed, and its work space
 * and results are allocated by an earlier, untimed call. */
#include "algebra_parts/algebra.h"
#include "support/cuda.h"

#include <math.h>

enum { STARTS, INDICES, VALUES, WORK, MORE_WORK, ESTIMATE_WORK, SLOTS };

typedef struct peer_call {
    cusparseHandle_t handle;
    const spg_matrix *matrix; /* A */
    device_csr a, b;
    cusparseSpMatDescr_t A, B;
    cusparseDnMatDescr_t from, to;
    int32_t algorithm;
    bool failed;
    int64_t nnz; /* of the result */
    double work_bytes;
    spg_buffer *slots[SLOTS];
    size_t sizes[SLOTS];
} peer_call;

/* Memory that is kept from call to call. NULL, and the call failed, if there is too little. */
static void *room(peer_call *call, int32_t slot, size_t bytes)
{
    const spg_type type = slot <= INDICES ? SPG_I32 : SPG_F64;
    if (!call->slots[slot] || call->sizes[slot] < bytes) {
        spg_buffer_destroy(call->slots[slot]);
        call->slots[slot] = NULL;
        call->sizes[slot] = bytes;
        call->failed |=
            spg_buffer_create(bench.contexts[0], type, (int64_t)bytes / spg_type_size(type) + 1,
                              NULL, &call->slots[slot]) != SPG_OK;
    }
    return call->slots[slot] ? buffer_pointer(call->slots[slot]) : NULL;
}

static void free_slots(peer_call *call, int32_t first)
{
    for (int32_t slot = first; slot < SLOTS; slot++) {
        spg_buffer_destroy(call->slots[slot]);
        call->slots[slot] = NULL;
    }
    CHECK(spg_context_trim(bench.contexts[0]));
}

#define ATTEMPT(call, step) ((call)->failed = (call)->failed || (step) != CUSPARSE_STATUS_SUCCESS)

/* `prepare` may be NULL. */
static bool warm_up(peer_call *call, int32_t algorithm, void (*prepare)(peer_call *call),
                    void (*run)(void *call))
{
    call->algorithm = algorithm;
    call->failed = false;
    if (prepare)
        prepare(call);
    run(call);
    CHECK(spg_context_finish(bench.contexts[0]));
    return !call->failed;
}

static double time_best(peer_call *call, const int32_t *algorithms, int32_t count,
                        void (*prepare)(peer_call *call), void (*run)(void *call))
{
    int32_t best = -1;
    double least = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        if (!warm_up(call, algorithms[i], prepare, run))
            continue;
        const double start = seconds_now();
        warm_up(call, algorithms[i], NULL, run);
        const double seconds = seconds_now() - start;
        best = seconds < least ? i : best;
        least = fmin(least, seconds);
    }
    if (best < 0 || !warm_up(call, algorithms[best], prepare, run))
        return NAN;
    return time_on_device(bench.contexts[0], run, call);
}

static peer_call begin(const spg_matrix *A, const spg_matrix *B)
{
    return (peer_call){cusparse_handle(),   A, csr_pointers(A), csr_pointers(B), describe_csr(A),
                       .B = describe_csr(B)};
}

/* Checks the result, if there is one and `with` is given. */
static double end(peer_call *call, double seconds, const probe *with)
{
    if (with && !isnan(seconds)) {
        spg_buffer *arrays[3];
        spg_matrix *result;
        for (int32_t i = 0; i < COUNT(arrays); i++)
            CHECK(spg_buffer_slice(call->slots[i], 0, i == STARTS ? with->rows + 1 : call->nnz,
                                   &arrays[i]));
        CHECK(spg_matrix_borrow(SPG_CSR, 0, with->rows, with->cols, arrays[0], arrays[1], arrays[2],
                                SPG_BORROW_CHECKED, &result));
        check_probe("cuSPARSE's result", bench.contexts[0], result, *with);
        spg_matrix_destroy(result);
        for (int32_t i = 0; i < COUNT(arrays); i++)
            spg_buffer_destroy(arrays[i]);
    }
    free_slots(call, STARTS);
    cusparseDestroySpMat(call->A);
    cusparseDestroySpMat(call->B);
    return seconds;
}

#define NO_OPS CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_NON_TRANSPOSE
#define SPMM_ARGS(call) \
    (call)->handle, NO_OPS, cuda_one((call)->a.info.value_type), (call)->A, (call)->from, \
        cuda_zero(), (call)->to, cuda_type((call)->a.info.value_type), \
        (cusparseSpMMAlg_t)(call)->algorithm

static void prepare_spmm(peer_call *call)
{
    size_t bytes = 0;
    /* Preprocessing stays with a descriptor, so each algorithm gets a new one. */
    cusparseDestroySpMat(call->A);
    call->A = describe_csr(call->matrix);
    ATTEMPT(call, cusparseSpMM_bufferSize(SPMM_ARGS(call), &bytes));
    ATTEMPT(call, cusparseSpMM_preprocess(SPMM_ARGS(call), room(call, WORK, bytes)));
}

static void run_spmm(void *user)
{
    peer_call *const call = user;
    ATTEMPT(call, cusparseSpMM(SPMM_ARGS(call), room(call, WORK, 0)));
}

static cusparseDnMatDescr_t describe_dense(const spg_dense *dense)
{
    spg_dense_info info;
    cusparseDnMatDescr_t described;
    CHECK(spg_dense_get_info(dense, &info, sizeof info));
    CHECK_CUDA(cusparseCreateDnMat(&described, info.rows, info.cols, info.ld, dense_pointer(dense),
                                   cuda_type(info.type), CUSPARSE_ORDER_ROW));
    return described;
}

double peer_spmm(dense_operands operands)
{
    static const int32_t algorithms[] = {CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2,
                                         CUSPARSE_SPMM_CSR_ALG3};
    if (!cusparse_handle())
        return NAN;
    peer_call call = begin(operands.A, operands.A);
    call.from = describe_dense(operands.B);
    call.to = describe_dense(operands.C);
    const double seconds = time_best(&call, algorithms, COUNT(algorithms), prepare_spmm, run_spmm);
    cusparseDestroyDnMat(call.from);
    cusparseDestroyDnMat(call.to);
    return end(&call, seconds, NULL);
}

static void drop_work(peer_call *call) { free_slots(call, WORK); }

static void run_spgemm(void *user)
{
    peer_call *const call = user;
    cusparseSpGEMMDescr_t plan;
    cusparseSpMatDescr_t C;
    int64_t rows = call->a.info.rows;
    int64_t cols = call->b.info.cols;
    void *const starts = room(call, STARTS, 4 * (size_t)(rows + 1));
    size_t first = 0;
    size_t second = 0;
    size_t estimate = 0;
    CHECK_CUDA(cusparseSpGEMM_createDescr(&plan));
    CHECK_CUDA(cusparseCreateCsr(&C, rows, cols, 0, starts, NULL, NULL, CUSPARSE_INDEX_32I,
                                 CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
#define ARGS \
    call->handle, NO_OPS, cuda_one(SPG_F64), call->A, call->B, cuda_zero(), C, CUDA_R_64F, \
        (cusparseSpGEMMAlg_t)call->algorithm, plan
    ATTEMPT(call, cusparseSpGEMM_workEstimation(ARGS, &first, NULL));
    void *work = room(call, WORK, first);
    ATTEMPT(call, cusparseSpGEMM_workEstimation(ARGS, &first, work));
    if (call->algorithm == CUSPARSE_SPGEMM_ALG1) {
        ATTEMPT(call, cusparseSpGEMM_compute(ARGS, &second, NULL));
    } else {
        ATTEMPT(call, cusparseSpGEMM_estimateMemory(ARGS, 0.2F, &estimate, NULL, NULL));
        work = room(call, ESTIMATE_WORK, estimate);
        ATTEMPT(call, cusparseSpGEMM_estimateMemory(ARGS, 0.2F, &estimate, work, &second));
    }
    work = room(call, MORE_WORK, second);
    ATTEMPT(call, cusparseSpGEMM_compute(ARGS, &second, work));
    ATTEMPT(call, cusparseSpMatGetSize(C, &rows, &cols, &call->nnz));
    ATTEMPT(call, cusparseCsrSetPointers(C, starts, room(call, INDICES, 4 * (size_t)call->nnz),
                                         room(call, VALUES, 8 * (size_t)call->nnz)));
    ATTEMPT(call, cusparseSpGEMM_copy(ARGS));
#undef ARGS
    call->work_bytes = (double)first + fmax((double)second, (double)estimate);
    cusparseDestroySpMat(C);
    cusparseSpGEMM_destroyDescr(plan);
}

double peer_spgemm(const spg_matrix *A, const spg_matrix *B, probe with, double *work_bytes)
{
    static const int32_t algorithms[] = {CUSPARSE_SPGEMM_ALG1, CUSPARSE_SPGEMM_ALG2,
                                         CUSPARSE_SPGEMM_ALG3};
    *work_bytes = NAN;
    if (!cusparse_handle())
        return NAN;
    peer_call call = begin(A, B);
    const double seconds = time_best(&call, algorithms, COUNT(algorithms), drop_work, run_spgemm);
    *work_bytes = isnan(seconds) ? NAN : call.work_bytes;
    return end(&call, seconds, &with);
}

static void run_transpose(void *user)
{
    peer_call *const call = user;
    const spg_matrix_info *const info = &call->a.info;
    size_t bytes = 0;
    call->nnz = info->nnz;
    void *const starts = room(call, STARTS, 4 * (size_t)(info->cols + 1));
    void *const indices = room(call, INDICES, 4 * (size_t)info->nnz);
    void *const values = room(call, VALUES, 8 * (size_t)info->nnz);
#define ARGS \
    call->handle, (int)info->rows, (int)info->cols, (int)info->nnz, call->a.values, \
        call->a.starts, call->a.indices, values, starts, indices, CUDA_R_64F, \
        CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ZERO, (cusparseCsr2CscAlg_t)call->algorithm
    if (!call->slots[WORK])
        ATTEMPT(call, cusparseCsr2cscEx2_bufferSize(ARGS, &bytes));
    ATTEMPT(call, cusparseCsr2cscEx2(ARGS, room(call, WORK, bytes)));
#undef ARGS
}

double peer_transpose(const spg_matrix *A, probe with)
{
    if (!cusparse_handle())
        return NAN;
    peer_call call = begin(A, A);
    return end(&call, time_best(&call, (int32_t[]){CUSPARSE_CSR2CSC_ALG1}, 1, NULL, run_transpose),
               &with);
}

static void run_add(void *user)
{
    peer_call *const call = user;
    const device_csr a = call->a;
    const device_csr b = call->b;
    const int rows = (int)a.info.rows;
    const int cols = (int)a.info.cols;
    const double one = 1;
    cusparseMatDescr_t general;
    size_t bytes = 0;
    int nnz = 0;
    int32_t *const starts = room(call, STARTS, 4 * (size_t)(rows + 1));
    CHECK_CUDA(cusparseCreateMatDescr(&general));
#define ARGS \
    call->handle, rows, cols, &one, general, (int)a.info.nnz, a.values, a.starts, a.indices, &one, \
        general, (int)b.info.nnz, b.values, b.starts, b.indices, general
    if (!call->slots[WORK])
        ATTEMPT(call, cusparseDcsrgeam2_bufferSizeExt(ARGS, NULL, starts, NULL, &bytes));
    void *const work = room(call, WORK, bytes);
    ATTEMPT(call, cusparseXcsrgeam2Nnz(call->handle, rows, cols, general, (int)a.info.nnz, a.starts,
                                       a.indices, general, (int)b.info.nnz, b.starts, b.indices,
                                       general, starts, &nnz, work));
    call->nnz = nnz;
    ATTEMPT(call, cusparseDcsrgeam2(ARGS, room(call, VALUES, 8 * (size_t)nnz), starts,
                                    room(call, INDICES, 4 * (size_t)nnz), work));
#undef ARGS
    cusparseDestroyMatDescr(general);
}

double peer_add(const spg_matrix *A, const spg_matrix *B, probe with)
{
    if (!cusparse_handle())
        return NAN;
    peer_call call = begin(A, B);
    return end(&call, time_best(&call, (int32_t[]){0}, 1, NULL, run_add), &with);
}
