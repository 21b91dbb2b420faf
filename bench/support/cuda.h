/* For peers on CUDA: they use our buffers in place and run on our stream, so the same timer and the
 * same checks serve both sides. */
#ifndef BENCH_CUDA_H
#define BENCH_CUDA_H

#include "sparsegpu_cuda.h"
#include "support/bench.h"

#include <cusparse.h>

/* For the CUDA runtime and its libraries, whose success is 0. */
#define CHECK_CUDA(call) check_cuda((int32_t)(call), #call)
void check_cuda(int32_t code, const char *call);

/* One handle, on the stream of the first context; NULL if that is not on CUDA. */
cusparseHandle_t cusparse_handle(void);
cudaDataType cuda_type(spg_type type);
void *buffer_pointer(const spg_buffer *buffer);
void *dense_pointer(const spg_dense *dense);

typedef struct device_csr {
    spg_matrix_info info;
    int32_t *starts;
    int32_t *indices;
    void *values;
} device_csr;

device_csr csr_pointers(const spg_matrix *A);
cusparseSpMatDescr_t describe_csr(const spg_matrix *A);

/* 1 and 0 in host memory, as `type`. */
const void *cuda_one(spg_type type);
const void *cuda_zero(void);

#endif
