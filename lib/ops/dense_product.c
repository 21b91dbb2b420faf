/* gemv and gemm: through the vendor's BLAS where it can take them, and our own kernel otherwise. */
#include "ops/dense_product.h"

#include "jit/launch.h"
#include "primitives/primitives.h"

/* An operand with its transposition applied to the view. */
typedef struct factor {
    spg_dense view;
    bool conjugate;
} factor;

static factor apply_op(const spg_dense *dense, spg_op op)
{
    return (factor){op == SPG_OP_NONE ? spgi_dense_part(dense, 0, 0, dense->rows, dense->cols)
                                      : spgi_dense_transposed(dense),
                    op == SPG_OP_ADJOINT && spgi_is_complex(dense->data.type)};
}

static factor transposed(const factor *operand)
{
    return (factor){spgi_dense_transposed(&operand->view), operand->conjugate};
}

/* Where memory is a handle and an offset, the vendor's int indexes from the start of the handle. */
static bool suits_vendor(const spg_dense *dense)
{
    const int64_t first = dense->object.context->backend->flat_addresses
                              ? 0
                              : dense->data.offset / spg_type_size(dense->data.type);
    return dense->data.count > 0 && dense->data.count <= INT32_MAX - first &&
           dense->ld <= INT32_MAX &&
           spgi_buffer_is_aligned(&dense->data, spg_type_size(dense->data.type));
}

/* A BLAS conjugates only what it also transposes, so the other case takes a conjugated copy. */
static spg_status describe(const factor *operand, spgi_blas_operand *described)
{
    const spg_dense *view = &operand->view;
    spg_op op = operand->conjugate ? SPG_OP_ADJOINT : SPG_OP_TRANSPOSE;
    if (view->order == SPG_COLUMN_MAJOR)
        op = SPG_OP_NONE;
    if (view->order == SPG_COLUMN_MAJOR && operand->conjugate) {
        spg_dense *copy;
        SPGI_TRY(spgi_dense_new(view->object.context, view->data.type, view->rows, view->cols,
                                SPG_COLUMN_MAJOR, &copy));
        SPGI_TRY(spgi_update(SPGI_CONJUGATE, spg_scalar_real(1), view, copy));
        view = copy;
    }
    *described = (spgi_blas_operand){spgi_buffer_address(&view->data), view->ld, op};
    return SPG_OK;
}

/* C is column-major. */
static spg_status use_vendor(spg_scalar alpha, const factor *a, const factor *b, spg_scalar beta,
                             spg_dense *C)
{
    const spg_context *const context = C->object.context;
    spgi_blas_product product = {C->data.type,
                                 C->rows,
                                 C->cols,
                                 a->view.cols,
                                 {alpha.real, alpha.imag},
                                 {beta.real, beta.imag},
                                 .c = {spgi_buffer_address(&C->data), C->ld, SPG_OP_NONE}};
    SPGI_TRY(describe(a, &product.a));
    SPGI_TRY(describe(b, &product.b));
    if (context->backend->blas_reads_output && beta.real == 0 && beta.imag == 0)
        SPGI_TRY(spgi_update(SPGI_FILL, beta, NULL, C));
    SPGI_TRY(spgi_buffer_will_write(&C->data));
    const bool by_vector = C->cols == 1 && product.b.op == SPG_OP_NONE;
    return (by_vector ? context->backend->gemv : context->backend->gemm)(context->device, &product);
}

static spg_status multiply(spg_scalar alpha, const factor *a, const factor *b, spg_scalar beta,
                           spg_dense *C)
{
    spg_context *const context = C->object.context;
    if (context->backend->gemm && !alpha.on_device && !beta.on_device && suits_vendor(&a->view) &&
        suits_vendor(&b->view) && suits_vendor(C)) {
        const spg_status status = use_vendor(alpha, a, b, beta, C);
        if (status != SPG_ERROR_UNSUPPORTED)
            return status;
    }
    const spgi_kernel kernel = {"ops/dense_product.cl", "dense_product",
                                .value_type = C->data.type};
    return SPGI_LAUNCH(context, &kernel, C->rows * C->cols, spg_arg_team(), spg_arg_value(alpha),
                       spg_in_dense(&a->view), spg_arg_i32(a->conjugate), spg_in_dense(&b->view),
                       spg_arg_i32(b->conjugate), spg_arg_value(beta), spg_inout_dense(C));
}

spg_status spgi_gemm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                     const spg_dense *B, spg_scalar beta, spg_dense *C)
{
    const factor a = apply_op(A, op_a);
    const factor b = apply_op(B, op_b);
    if (C->order == SPG_COLUMN_MAJOR)
        return multiply(alpha, &a, &b, beta, C);
    /* Cᵀ = Bᵀ·Aᵀ is column-major. */
    const factor left = transposed(&b);
    const factor right = transposed(&a);
    spg_dense result = spgi_dense_transposed(C);
    return multiply(alpha, &left, &right, beta, &result);
}

static spg_status checked_gemm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                               const spg_dense *B, spg_scalar beta, spg_dense *C)
{
    const spg_context *const context = A->object.context;
    const spg_type type = A->data.type;
    SPGI_TRY(spgi_check_op(op_a));
    SPGI_TRY(spgi_check_op(op_b));
    const factor a = apply_op(A, op_a);
    SPGI_TRY(spgi_check_dense(context, B, "B", type, op_b == SPG_OP_NONE ? a.view.cols : -1,
                              op_b == SPG_OP_NONE ? -1 : a.view.cols));
    SPGI_TRY(spgi_check_dense(context, C, "C", type, a.view.rows, apply_op(B, op_b).view.cols));
    SPGI_TRY(spgi_check_scalars(context, alpha, beta, C));
    SPGI_TRY(spgi_check_apart(A, "A", C, "the result"));
    SPGI_TRY(spgi_check_apart(B, "the second factor", C, "the result"));
    return spgi_gemm(op_a, op_b, alpha, A, B, beta, C);
}

spg_status spg_gemm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                    const spg_dense *B, spg_scalar beta, spg_dense *C)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, checked_gemm(op_a, op_b, alpha, A, B, beta, C));
}

static spg_status gemv(spg_op op, spg_scalar alpha, const spg_dense *A, const spg_vector *x,
                       spg_scalar beta, spg_vector *y)
{
    const factor a = apply_op(A, op);
    SPGI_TRY(spgi_check_vector(A->object.context, x, "x", A->data.type, a.view.cols));
    SPGI_TRY(spgi_check_vector(A->object.context, y, "y", A->data.type, a.view.rows));
    const spg_vector column = spgi_vector_over(&x->data);
    spg_vector result = spgi_vector_over(&y->data);
    return checked_gemm(op, SPG_OP_NONE, alpha, A, &column, beta, &result);
}

spg_status spg_gemv(spg_op op, spg_scalar alpha, const spg_dense *A, const spg_vector *x,
                    spg_scalar beta, spg_vector *y)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, gemv(op, alpha, A, x, beta, y));
}
