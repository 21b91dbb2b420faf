#include "support/cuda.h"

#include <stdio.h>

void check_cuda(int32_t code, const char *call)
{
    if (code != 0)
        fail("%s failed with code %d", call, code);
}

cusparseHandle_t cusparse_handle(void)
{
    static cusparseHandle_t handle;
    cudaStream_t stream;
    if (handle || spg_cuda_get_stream(bench.contexts[0], &stream) != SPG_OK)
        return handle;
    int version = 0;
    CHECK_CUDA(cusparseCreate(&handle));
    CHECK_CUDA(cusparseSetStream(handle, stream));
    CHECK_CUDA(cusparseGetVersion(handle, &version));
    fprintf(stderr, "cuSPARSE %d.%d.%d\n", version / 1000, version % 1000 / 100, version % 100);
    return handle;
}

cudaDataType cuda_type(spg_type type) { return type == SPG_F32 ? CUDA_R_32F : CUDA_R_64F; }

void *buffer_pointer(const spg_buffer *buffer)
{
    void *pointer;
    CHECK(spg_cuda_get_pointer(buffer, &pointer));
    return pointer;
}

/* The memory outlives the handle, since its owner holds it too. */
static void *pointer_and_destroy(spg_buffer *buffer)
{
    void *const pointer = buffer_pointer(buffer);
    spg_buffer_destroy(buffer);
    return pointer;
}

void *dense_pointer(const spg_dense *dense)
{
    spg_buffer *buffer;
    CHECK(spg_dense_get_buffer(dense, &buffer));
    return pointer_and_destroy(buffer);
}

device_csr csr_pointers(const spg_matrix *A)
{
    spg_matrix_info info;
    spg_buffer *arrays[3];
    CHECK(spg_matrix_get_info(A, &info, sizeof info));
    CHECK(spg_matrix_get_buffers(A, &arrays[0], &arrays[1], &arrays[2]));
    return (device_csr){info, pointer_and_destroy(arrays[0]), pointer_and_destroy(arrays[1]),
                        pointer_and_destroy(arrays[2])};
}

cusparseSpMatDescr_t describe_csr(const spg_matrix *A)
{
    const device_csr csr = csr_pointers(A);
    cusparseSpMatDescr_t described;
    CHECK_CUDA(cusparseCreateCsr(&described, csr.info.rows, csr.info.cols, csr.info.nnz, csr.starts,
                                 csr.indices, csr.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                 CUSPARSE_INDEX_BASE_ZERO, cuda_type(csr.info.value_type)));
    return described;
}

const void *cuda_one(spg_type type)
{
    static const float narrow = 1;
    static const double wide = 1;
    return type == SPG_F32 ? (const void *)&narrow : &wide;
}

const void *cuda_zero(void)
{
    static const double zero = 0;
    return &zero;
}
