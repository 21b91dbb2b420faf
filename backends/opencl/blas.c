/* Dense products through CLBlast. */
#include "opencl/device.h"
#include "os/os.h"

#include <clblast_c.h>

/* CLBlast builds its programs on first use, into a cache that threads must not fill at once. */
static spgi_mutex blas_lock = SPGI_MUTEX_INIT;

void spgi_opencl_forget_blas(void)
{
    spgi_mutex_lock(&blas_lock);
    CLBlastClearCache();
    spgi_mutex_unlock(&blas_lock);
}

typedef struct clblast_operand {
    CLBlastTranspose op;
    cl_mem memory;
    size_t offset;
    size_t ld;
} clblast_operand;

/* A product in the terms of CLBlast, with the scalars in every type. */
typedef struct clblast_call {
    spg_type type;
    size_t m, n, k;
    clblast_operand a, b, c;
    cl_float2 alpha32, beta32;
    cl_double2 alpha64, beta64;
} clblast_call;

static clblast_operand translate_operand(const spgi_blas_operand *operand, spg_type type)
{
    static const CLBlastTranspose ops[] = {CLBlastTransposeNo, CLBlastTransposeYes,
                                           CLBlastTransposeConjugate};
    return (clblast_operand){ops[operand->op], operand->address.handle,
                             (size_t)(operand->address.offset / spg_type_size(type)),
                             (size_t)operand->ld};
}

static clblast_call translate(const spgi_blas_product *p)
{
    return (clblast_call){
        .type = p->type,
        .m = (size_t)p->m,
        .n = (size_t)p->n,
        .k = (size_t)p->k,
        .a = translate_operand(&p->a, p->type),
        .b = translate_operand(&p->b, p->type),
        .c = translate_operand(&p->c, p->type),
        .alpha32.s = {(float)p->alpha.real, (float)p->alpha.imag},
        .beta32.s = {(float)p->beta.real, (float)p->beta.imag},
        .alpha64.s = {p->alpha.real, p->alpha.imag},
        .beta64.s = {p->beta.real, p->beta.imag},
    };
}

#define BY_TYPE(CALL, routine) \
    (c->type == SPG_F32   ? CALL(CLBlastS##routine, c->alpha32.s[0], c->beta32.s[0]) \
     : c->type == SPG_F64 ? CALL(CLBlastD##routine, c->alpha64.s[0], c->beta64.s[0]) \
     : c->type == SPG_C32 ? CALL(CLBlastC##routine, c->alpha32, c->beta32) \
                          : CALL(CLBlastZ##routine, c->alpha64, c->beta64))

#define GEMV(function, alpha, beta) \
    function(CLBlastLayoutColMajor, c->a.op, rows, cols, alpha, c->a.memory, c->a.offset, c->a.ld, \
             c->b.memory, c->b.offset, 1, beta, c->c.memory, c->c.offset, 1, queue, NULL)

#define GEMM(function, alpha, beta) \
    function(CLBlastLayoutColMajor, c->a.op, c->b.op, c->m, c->n, c->k, alpha, c->a.memory, \
             c->a.offset, c->a.ld, c->b.memory, c->b.offset, c->b.ld, beta, c->c.memory, \
             c->c.offset, c->c.ld, queue, NULL)

static CLBlastStatusCode call_gemv(const clblast_call *c, cl_command_queue *queue)
{
    const size_t rows = c->a.op == CLBlastTransposeNo ? c->m : c->k;
    const size_t cols = c->a.op == CLBlastTransposeNo ? c->k : c->m;
    return BY_TYPE(GEMV, gemv);
}

static CLBlastStatusCode call_gemm(const clblast_call *c, cl_command_queue *queue)
{
    return BY_TYPE(GEMM, gemm);
}

static spg_status run(spgi_opencl_device *device, const spgi_blas_product *product,
                      CLBlastStatusCode (*routine)(const clblast_call *, cl_command_queue *))
{
    const clblast_call call = translate(product);
    device->used_blas = true;
    spgi_mutex_lock(&blas_lock);
    const CLBlastStatusCode code = routine(&call, &device->queue);
    spgi_mutex_unlock(&blas_lock);
    /* Its tuned kernels can ask for more than a small device has. */
    if (code == CLBlastInvalidLocalMemUsage || code == CLBlastInvalidLocalThreadsDim ||
        code == CLBlastOpenCLBuildProgramFailure)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "CLBlast cannot run on this device");
    return spgi_opencl_check(code, "CLBlast");
}

spg_status spgi_opencl_gemv(spgi_device *device, const spgi_blas_product *product)
{
    return run(device, product, call_gemv);
}

spg_status spgi_opencl_gemm(spgi_device *device, const spgi_blas_product *product)
{
    return run(device, product, call_gemm);
}
