/* cuSPARSE does a triangular solve on our arrays and our kernel takes up its result, on one stream
 * and with no copy. Exits with 77 if the device is not on CUDA.
 *   cc cusparse_solve.c $(pkg-config --cflags --libs sparsegpu) -lm \
 *       -I$CUDA/include -L$CUDA/lib64 -lcusparse -lcudart */
#include "example.h"

#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <sparsegpu_cuda.h>
#include <string.h>

#define CHECK_CUDA(call) check_cuda((int)(call), #call)

static void check_cuda(int code, const char *call)
{
    if (code == 0)
        return;
    fprintf(stderr, "%s failed with code %d\n", call, code);
    exit(EXIT_FAILURE);
}

/* b −= L·x, where L is the lower triangle of A. */
static const char *const source =
    "SPG_FUNCTION void residual(spg_csr_in A, spg_vector_in x, spg_vector_inout b)\n"
    "{\n"
    "    SPG_FOR_NONZEROS(A, i, j, k)\n"
    "        if (j <= i)\n"
    "            spg_atomic_add(&SPG_AT(b, i), -spg_entry(A, k) * SPG_AT(x, j));\n"
    "}\n";

/* The memory outlives this handle on it, since its matrix or vector holds it too. */
static void *address_of(spg_buffer *handle)
{
    void *address;
    CHECK(spg_cuda_get_pointer(handle, &address));
    spg_buffer_destroy(handle);
    return address;
}

static cusparseDnVecDescr_t describe_vector(const spg_vector *vector, int64_t length)
{
    spg_buffer *buffer;
    cusparseDnVecDescr_t described;
    CHECK(spg_dense_get_buffer(vector, &buffer));
    CHECK(spg_buffer_mark_written(buffer));
    CHECK_CUDA(cusparseCreateDnVec(&described, length, address_of(buffer), CUDA_R_64F));
    return described;
}

/* Queues L·x = b. */
static void solve_lower(cusparseHandle_t handle, cudaStream_t stream, const spg_matrix *A,
                        spg_matrix_info info, const spg_vector *b, spg_vector *x)
{
    spg_buffer *starts, *indices, *values;
    cusparseSpMatDescr_t L;
    cusparseFillMode_t lower = CUSPARSE_FILL_MODE_LOWER;
    CHECK(spg_matrix_get_buffers(A, &starts, &indices, &values));
    CHECK_CUDA(cusparseCreateCsr(&L, info.rows, info.cols, info.nnz, address_of(starts),
                                 address_of(indices), address_of(values), CUSPARSE_INDEX_32I,
                                 CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    CHECK_CUDA(cusparseSpMatSetAttribute(L, CUSPARSE_SPMAT_FILL_MODE, &lower, sizeof lower));
    cusparseDnVecDescr_t from = describe_vector(b, info.rows), to = describe_vector(x, info.rows);

    const double one = 1;
    cusparseSpSVDescr_t plan;
    size_t bytes;
    void *work;
#define PROBLEM \
    handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, L, from, to, CUDA_R_64F, \
        CUSPARSE_SPSV_ALG_DEFAULT, plan
    CHECK_CUDA(cusparseSpSV_createDescr(&plan));
    CHECK_CUDA(cusparseSpSV_bufferSize(PROBLEM, &bytes));
    CHECK_CUDA(cudaMallocAsync(&work, bytes, stream));
    CHECK_CUDA(cusparseSpSV_analysis(PROBLEM, work));
    CHECK_CUDA(cusparseSpSV_solve(PROBLEM));
    CHECK_CUDA(cudaFreeAsync(work, stream));
    cusparseSpSV_destroyDescr(plan), cusparseDestroySpMat(L);
    cusparseDestroyDnVec(from), cusparseDestroyDnVec(to);
}

int main(void)
{
    spg_context *context;
    CHECK(spg_context_create(NULL, NULL, &context));
    const spg_device_info device = device_of(context);
    if (device.backend != SPG_BACKEND_CUDA) {
        printf("%s is not on CUDA\n", device.id);
        spg_context_destroy(context);
        return 77;
    }
    cudaStream_t stream;
    cusparseHandle_t handle;
    CHECK_CUDA(cudaSetDevice((int)strtol(strchr(device.id, ':') + 1, NULL, 10)));
    CHECK_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK_CUDA(cusparseCreate(&handle));
    CHECK_CUDA(cusparseSetStream(handle, stream));
    CHECK(spg_cuda_set_stream(context, stream));

    spg_matrix *A;
    spg_matrix_info info;
    spg_vector *b, *x;
    spg_program *program;
    CHECK(heat_flow(context, SPG_F64, &A));
    CHECK(spg_matrix_get_info(A, &info, sizeof info));
    CHECK(spg_vector_create(context, SPG_F64, info.rows, NULL, &b));
    CHECK(spg_vector_create(context, SPG_F64, info.rows, NULL, &x));
    CHECK(spg_program_create(context, SPG_F64, SPG_I32, &program));
    CHECK(spg_program_add_source(program, "residual.cl", source));

    double norm;
    const spg_arg args[] = {spg_in_matrix(A), spg_in_vector(x), spg_inout_vector(b)};
    CHECK(spg_fill(spg_scalar_real(1), b));
    solve_lower(handle, stream, A, info, b, x);
    CHECK(spg_launch(program, "residual", info.nnz, args, 3, NULL));
    CHECK(spg_nrm2(b, &norm));
    const double residual = norm / sqrt((double)info.rows);
    print_device(context);
    printf("residual  %.1e\n", residual);

    spg_program_destroy(program), spg_matrix_destroy(A), spg_vector_destroy(b);
    spg_vector_destroy(x), spg_context_destroy(context);
    cusparseDestroy(handle), cudaStreamDestroy(stream);
    return residual < 1e-13 ? 0 : 1;
}
