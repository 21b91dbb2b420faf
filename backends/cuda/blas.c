/* Dense products through cuBLAS. */
#include "cuda/device.h"

static spg_status check_blas(cublasStatus_t result)
{
    if (result == CUBLAS_STATUS_SUCCESS)
        return SPG_OK;
    return SPGI_FAIL(result == CUBLAS_STATUS_ALLOC_FAILED ? SPG_ERROR_OUT_OF_MEMORY
                                                          : SPG_ERROR_BACKEND,
                     "cuBLAS: %s", spgi_cuda.cublasGetStatusString(result));
}

static spg_status prepare(spgi_cuda_device *cuda)
{
    if (!spgi_cublas_start())
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "libcublas, of the CUDA toolkit, was not found");
    if (!cuda->blas)
        SPGI_TRY(check_blas(spgi_cuda.cublasCreate(&cuda->blas)));
    return check_blas(spgi_cuda.cublasSetStream(cuda->blas, cuda->stream));
}

/* A product in the terms of cuBLAS, with the scalars in every type. */
typedef struct cublas_call {
    cublasOperation_t op_a, op_b;
    int m, n, k, lda, ldb, ldc;
    void *a, *b, *c;
    cuComplex alpha32, beta32;
    cuDoubleComplex alpha64, beta64;
} cublas_call;

static cublas_call translate(const spgi_blas_product *p)
{
    static const cublasOperation_t ops[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
    return (cublas_call){
        .op_a = ops[p->a.op],
        .op_b = ops[p->b.op],
        .m = (int)p->m,
        .n = (int)p->n,
        .k = (int)p->k,
        .lda = (int)p->a.ld,
        .ldb = (int)p->b.ld,
        .ldc = (int)p->c.ld,
        .a = (char *)p->a.address.handle + p->a.address.offset,
        .b = (char *)p->b.address.handle + p->b.address.offset,
        .c = (char *)p->c.address.handle + p->c.address.offset,
        .alpha32 = {(float)p->alpha.real, (float)p->alpha.imag},
        .beta32 = {(float)p->beta.real, (float)p->beta.imag},
        .alpha64 = {p->alpha.real, p->alpha.imag},
        .beta64 = {p->beta.real, p->beta.imag},
    };
}

/* A real scalar is the first member of the complex one. */
#define BY_TYPE(CALL, routine) \
    (product->type == SPG_F32   ? CALL(cublasS##routine, &c.alpha32.x, &c.beta32.x) \
     : product->type == SPG_F64 ? CALL(cublasD##routine, &c.alpha64.x, &c.beta64.x) \
     : product->type == SPG_C32 ? CALL(cublasC##routine, &c.alpha32, &c.beta32) \
                                : CALL(cublasZ##routine, &c.alpha64, &c.beta64))

#define GEMV(function, alpha, beta) \
    spgi_cuda.function(cuda->blas, c.op_a, rows, cols, alpha, c.a, c.lda, c.b, 1, beta, c.c, 1)

#define GEMM(function, alpha, beta) \
    spgi_cuda.function(cuda->blas, c.op_a, c.op_b, c.m, c.n, c.k, alpha, c.a, c.lda, c.b, c.ldb, \
                       beta, c.c, c.ldc)

spg_status spgi_cuda_gemv(spgi_device *device, const spgi_blas_product *product)
{
    spgi_cuda_device *const cuda = device;
    SPGI_TRY(prepare(cuda));
    const cublas_call c = translate(product);
    const int rows = c.op_a == CUBLAS_OP_N ? c.m : c.k;
    const int cols = c.op_a == CUBLAS_OP_N ? c.k : c.m;
    return check_blas(BY_TYPE(GEMV, gemv));
}

spg_status spgi_cuda_gemm(spgi_device *device, const spgi_blas_product *product)
{
    spgi_cuda_device *const cuda = device;
    SPGI_TRY(prepare(cuda));
    const cublas_call c = translate(product);
    return check_blas(BY_TYPE(GEMM, gemm));
}
