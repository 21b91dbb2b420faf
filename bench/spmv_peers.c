#define CUSPARSE_ENABLE_EXPERIMENTAL_API

#include "spmv_peers.h"

#include <math.h>

#ifndef HAVE_CUDA_LIBRARIES

bool has_cusparse(void) { return false; }

peer_times time_cusparse(const product *p, bool all_formats)
{
    (void)p, (void)all_formats;
    return (peer_times){NAN, NAN, ""};
}

#else

#include "support/cuda.h"

#include <stdlib.h>

bool has_cusparse(void) { return cusparse_handle() != NULL; }

typedef struct peer_call {
    cusparseOperation_t op;
    cusparseSpMatDescr_t A;
    cusparseDnVecDescr_t x, y;
    spg_type type;
    cusparseSpMVAlg_t algorithm;
    void *work;
    void *plan; /* of cusparseSpMVOp */
} peer_call;

#define OPERANDS(c) \
    cusparse_handle(), (c)->op, cuda_one((c)->type), (c)->A, (c)->x, cuda_zero(), (c)->y, \
        cuda_type((c)->type), (c)->algorithm

static void call_peer(void *user)
{
    const peer_call *const call = user;
    CHECK_CUDA(cusparseSpMV(OPERANDS(call), call->work));
}

static peer_call begin_call(const product *p, cusparseSpMatDescr_t A)
{
    const bool plain = p->op == SPG_OP_NONE;
    peer_call call = {plain ? CUSPARSE_OPERATION_NON_TRANSPOSE : CUSPARSE_OPERATION_TRANSPOSE, A,
                      .type = p->type};
    CHECK_CUDA(cusparseCreateDnVec(&call.x, plain ? p->host->cols : p->host->rows,
                                   dense_pointer(p->x), cuda_type(p->type)));
    CHECK_CUDA(cusparseCreateDnVec(&call.y, plain ? p->host->rows : p->host->cols,
                                   dense_pointer(p->y), cuda_type(p->type)));
    return call;
}

static spg_buffer *give_work(const product *p, size_t bytes, peer_call *call)
{
    spg_buffer *work;
    CHECK(spg_buffer_create(p->context, SPG_U8, (int64_t)bytes + 1, NULL, &work));
    call->work = buffer_pointer(work);
    return work;
}

static void end_call(const peer_call *call)
{
    cusparseDestroyDnVec(call->x);
    cusparseDestroyDnVec(call->y);
    cusparseDestroySpMat(call->A);
}

/* Infinity if cuSPARSE does not offer the algorithm for this product. */
static double time_algorithm(const product *p, cusparseSpMatDescr_t A, cusparseSpMVAlg_t algorithm)
{
    peer_call call = begin_call(p, A);
    size_t bytes = 0;
    double seconds = INFINITY;
    call.algorithm = algorithm;
    if (cusparseSpMV_bufferSize(OPERANDS(&call), &bytes) == CUSPARSE_STATUS_SUCCESS) {
        spg_buffer *const work = give_work(p, bytes, &call);
        /* Not every format has anything to prepare. */
        (void)cusparseSpMV_preprocess(OPERANDS(&call), call.work);
        if (cusparseSpMV(OPERANDS(&call), call.work) == CUSPARSE_STATUS_SUCCESS)
            seconds = check_and_time(p, "cuSPARSE's product", call_peer, &call);
        spg_buffer_destroy(work);
    }
    end_call(&call);
    return seconds;
}

#if CUSPARSE_VERSION >= 12908

#define PLANNED_OPERANDS(c) (c)->op, (c)->A, (c)->x, (c)->y, (c)->y, cuda_type((c)->type)

static void call_planned(void *user)
{
    const peer_call *const c = user;
    CHECK_CUDA(cusparseSpMVOp(cusparse_handle(), c->plan, cuda_one(c->type), cuda_zero(), c->x,
                              c->y, c->y));
}

static double time_plan(const product *p, cusparseSpMVOpAlg_t algorithm)
{
    peer_call call = begin_call(p, describe_csr(p->A));
    size_t bytes = 0;
    double seconds = INFINITY;
    if (cusparseSpMVOp_bufferSize(cusparse_handle(), PLANNED_OPERANDS(&call), algorithm, &bytes) ==
        CUSPARSE_STATUS_SUCCESS) {
        spg_buffer *const work = give_work(p, bytes, &call);
        cusparseSpMVOpDescr_t described;
        cusparseSpMVOpPlan_t plan;
        CHECK_CUDA(cusparseSpMVOp_createDescr(cusparse_handle(), &described,
                                              PLANNED_OPERANDS(&call), algorithm, call.work));
        CHECK_CUDA(cusparseSpMVOp_createPlan(cusparse_handle(), described, &plan, NULL, 0));
        call.plan = plan;
        seconds = check_and_time(p, "cusparseSpMVOp", call_planned, &call);
        cusparseSpMVOp_destroyPlan(plan);
        cusparseSpMVOp_destroyDescr(described);
        spg_buffer_destroy(work);
    }
    end_call(&call);
    return seconds;
}

static double time_plans(const product *p)
{
    if (p->op != SPG_OP_NONE)
        return INFINITY;
    return fmin(time_plan(p, CUSPARSE_SPMVOP_ALG1), time_plan(p, CUSPARSE_SPMVOP_ALG2));
}

#else

static double time_plans(const product *p)
{
    (void)p;
    return INFINITY;
}

#endif

/* Uploads the array, and frees it. */
static spg_buffer *move_indices(const product *p, int32_t *host, int64_t count)
{
    spg_buffer *buffer;
    CHECK(spg_buffer_create(p->context, SPG_I32, count, host, &buffer));
    free(host);
    return buffer;
}

static double time_coo(const product *p)
{
    const device_csr csr = csr_pointers(p->A);
    spg_buffer *rows;
    CHECK(spg_buffer_create(p->context, SPG_I32, p->host->nnz, NULL, &rows));
    CHECK_CUDA(cusparseXcsr2coo(cusparse_handle(), csr.starts, p->host->nnz, p->host->rows,
                                buffer_pointer(rows), CUSPARSE_INDEX_BASE_ZERO));
    double best = INFINITY;
    for (int32_t i = 0; i < 2; i++) {
        cusparseSpMatDescr_t A;
        CHECK_CUDA(cusparseCreateCoo(
            &A, csr.info.rows, csr.info.cols, csr.info.nnz, buffer_pointer(rows), csr.indices,
            csr.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, cuda_type(p->type)));
        best =
            fmin(best, time_algorithm(p, A, i ? CUSPARSE_SPMV_COO_ALG2 : CUSPARSE_SPMV_COO_ALG1));
    }
    spg_buffer_destroy(rows);
    return best;
}

/* The arrays of a padded format, first on the host and then on the device. */
typedef struct padded {
    int32_t *starts, *indices;
    double *values;
    int64_t start_count, index_count, value_count;
    spg_buffer *device_starts, *device_indices;
    spg_vector *device_values;
} padded;

static void upload_padded(const product *p, padded *arrays)
{
    arrays->device_starts = move_indices(p, arrays->starts, arrays->start_count);
    arrays->device_indices = move_indices(p, arrays->indices, arrays->index_count);
    arrays->device_values = upload_vector(p->context, arrays->values, arrays->value_count, p->type);
    free(arrays->values);
}

static double time_padded(const product *p, const padded *arrays, cusparseSpMatDescr_t A)
{
    const double seconds = time_algorithm(p, A, CUSPARSE_SPMV_ALG_DEFAULT);
    spg_buffer_destroy(arrays->device_starts);
    spg_buffer_destroy(arrays->device_indices);
    spg_vector_destroy(arrays->device_values);
    return seconds;
}

enum { SLICE = 32 };

static int32_t row_length(const host_csr *A, int64_t row)
{
    return row < A->rows ? A->starts[row + 1] - A->starts[row] : 0;
}

/* Not tried where padding would double the matrix. */
static double time_sliced_ell(const product *p)
{
    const host_csr *const A = p->host;
    const int32_t slices = (A->rows + SLICE - 1) / SLICE;
    padded ell = {allocate(slices + 1, sizeof(int32_t)), .start_count = slices + 1};
    for (int32_t s = 0; s < slices; s++) {
        int32_t width = 0;
        for (int64_t row = (int64_t)s * SLICE; row < (s + 1L) * SLICE; row++)
            width = row_length(A, row) > width ? row_length(A, row) : width;
        ell.index_count = ell.value_count += (int64_t)width * SLICE;
        ell.starts[s + 1] = (int32_t)ell.value_count;
    }
    if (ell.value_count > 2L * A->nnz || ell.value_count > INT32_MAX) {
        free(ell.starts);
        return INFINITY;
    }
    ell.indices = allocate(ell.index_count, sizeof *ell.indices);
    ell.values = allocate(ell.value_count, sizeof *ell.values);
#pragma omp parallel for
    for (int32_t s = 0; s < slices; s++)
        for (int32_t at = ell.starts[s]; at < ell.starts[s + 1]; at++) {
            const int32_t row = s * SLICE + at % SLICE;
            const int32_t j = (at - ell.starts[s]) / SLICE;
            ell.indices[at] = j < row_length(A, row) ? A->indices[A->starts[row] + j] : -1;
            ell.values[at] = j < row_length(A, row) ? A->values[A->starts[row] + j] : 0;
        }
    upload_padded(p, &ell);
    cusparseSpMatDescr_t described;
    CHECK_CUDA(cusparseCreateSlicedEll(
        &described, A->rows, A->cols, A->nnz, ell.value_count, SLICE,
        buffer_pointer(ell.device_starts), buffer_pointer(ell.device_indices),
        dense_pointer(ell.device_values), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
        CUSPARSE_INDEX_BASE_ZERO, cuda_type(p->type)));
    return time_padded(p, &ell, described);
}

static bool has_full_blocks(const host_csr *A, int32_t size)
{
    if (A->rows % size != 0 || A->cols % size != 0)
        return false;
    for (int32_t row = 0; row < A->rows; row++) {
        const int32_t *const leading = A->indices + A->starts[row - row % size];
        if (row_length(A, row) != row_length(A, row - row % size) || row_length(A, row) % size != 0)
            return false;
        for (int32_t j = 0; j < row_length(A, row); j++)
            if (A->indices[A->starts[row] + j] != leading[j - j % size] / size * size + j % size)
                return false;
    }
    return true;
}

/* Tried where the matrix consists of full blocks. */
static double time_bsr(const product *p, int32_t size, cusparseOrder_t order)
{
    const host_csr *const A = p->host;
    const int32_t area = size * size;
    padded bsr = {allocate(A->rows / size + 1, sizeof(int32_t)),
                  allocate(A->nnz / area, sizeof(int32_t)),
                  allocate(A->nnz, sizeof(double)),
                  .start_count = A->rows / size + 1,
                  .index_count = A->nnz / area,
                  .value_count = A->nnz};
#pragma omp parallel for
    for (int32_t row = 0; row < A->rows; row++) {
        const int32_t i = row % size;
        const int32_t first = A->starts[row - i] / area;
        for (int32_t j = 0; j < row_length(A, row); j++) {
            const int32_t inside =
                order == CUSPARSE_ORDER_ROW ? i * size + j % size : j % size * size + i;
            bsr.values[(first + j / size) * area + inside] = A->values[A->starts[row] + j];
            if (i == 0)
                bsr.indices[first + j / size] = A->indices[A->starts[row] + j] / size;
        }
        if (i == 0)
            bsr.starts[row / size + 1] = first + row_length(A, row) / size;
    }
    upload_padded(p, &bsr);
    cusparseSpMatDescr_t described;
    CHECK_CUDA(
        cusparseCreateBsr(&described, A->rows / size, A->cols / size, bsr.index_count, size, size,
                          buffer_pointer(bsr.device_starts), buffer_pointer(bsr.device_indices),
                          dense_pointer(bsr.device_values), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                          CUSPARSE_INDEX_BASE_ZERO, cuda_type(p->type), order));
    return time_padded(p, &bsr, described);
}

static void consider(peer_times *times, const char *format, double seconds)
{
    if (seconds < times->best) {
        times->best = seconds;
        times->best_format = format;
    }
}

peer_times time_cusparse(const product *p, bool all_formats)
{
    if (!has_cusparse())
        return (peer_times){NAN, NAN, ""};
    const double csr = fmin(time_algorithm(p, describe_csr(p->A), CUSPARSE_SPMV_CSR_ALG1),
                            time_algorithm(p, describe_csr(p->A), CUSPARSE_SPMV_CSR_ALG2));
    peer_times times = {csr, csr, "CSR"};
    consider(&times, "SpMVOp", time_plans(p));
    times.csr = times.best;
    if (!all_formats)
        return times;
    consider(&times, "COO", time_coo(p));
    consider(&times, "SELL", time_sliced_ell(p));
    for (int32_t size = 2; size <= 8; size++)
        if (has_full_blocks(p->host, size))
            consider(
                &times, "BSR",
                fmin(time_bsr(p, size, CUSPARSE_ORDER_ROW), time_bsr(p, size, CUSPARSE_ORDER_COL)));
    return times;
}

#endif
