/* Maps and reductions of an expression over dense arrays. */
#include "ops/expression.h"
#include "ops/reduce.h"

/* A group takes at least this many elements. */
enum { LEAST_SHARE = 2048 };

typedef struct request {
    const char *text;
    const spg_dense *A;
    const spg_map_operand *operands;
    int32_t operand_count;
} request;

static spg_status compose(const request *given, spgi_expression **f)
{
    const spg_dense *const A = given->A;
    const spgi_domain domain = {A->object.context, A->data.type, SPG_I64, A->rows, A->cols};
    SPGI_TRY(spgi_check_value_type(domain.context, domain.value_type));
    SPGI_TRY(spgi_expression_new(SPGI_UNARY, given->text, &domain, given->operands,
                                 given->operand_count, f));
    (*f)->kernel.file = "ops/dense_map.cl";
    return SPG_OK;
}

static spg_status map(const request *given, spg_dense *C)
{
    const spg_dense *const A = given->A;
    spgi_expression *f;
    SPGI_TRY(compose(given, &f));
    SPGI_TRY(spgi_check_dense(A->object.context, C, "C", A->data.type, A->rows, A->cols));
    SPGI_TRY(spgi_check_same_or_apart(A, "A", C));
    SPGI_TRY(spgi_check_operands_apart(given->operands, given->operand_count, C));
    spgi_expression_call(
        f, "map_elements",
        SPGI_ARGS(spg_in_dense(A), spg_arg_i32(C->order == SPG_ROW_MAJOR), spg_inout_dense(C)));
    return spgi_launch(A->object.context, &f->kernel, SPGI_TEAMS, A->rows * A->cols, f->args,
                       f->arg_count);
}

spg_status spg_dense_map(const char *expression, const spg_dense *A,
                         const spg_map_operand *operands, int32_t operand_count, spg_dense *C)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context,
                       map(&(request){expression, A, operands, operand_count}, C));
}

/* Each team reduces a share, and one more reduces what they give. */
static spg_status reduce(spg_reduction reduction, const request *given, spg_buffer *result)
{
    const spg_dense *const A = given->A;
    spg_context *const context = A->object.context;
    spgi_segments recipe;
    spgi_expression *f;
    SPGI_TRY(spgi_describe_reduction(reduction, A->data.type, 0, &recipe));
    SPGI_TRY(compose(given, &f));
    f->kernel.group_size = spgi_cooperative_size(context);
    f->kernel.constants[0] = (spgi_constant){"SPG_LARGEST_", recipe.largest};
    const int64_t groups = spgi_filling_groups(context, A->rows * A->cols, LEAST_SHARE);
    spg_buffer *shares;
    SPGI_TRY(spgi_buffer_new(context, A->data.type,
                             groups * (f->kernel.group_size / context->team_width), &shares));
    spgi_expression_call(f, "reduce_elements",
                         SPGI_ARGS(spg_arg_team(), spg_in_dense(A),
                                   spg_arg_i32(A->order == SPG_ROW_MAJOR),
                                   spg_arg_i32((int32_t)recipe.term), spg_inout_buffer(shares)));
    SPGI_TRY(spgi_launch(context, &f->kernel, SPGI_GROUPS, groups, f->args, f->arg_count));
    const spgi_kernel total = {"primitives/segments.cl", "reduce_shares", A->data.type,
                               .constants = {{"CHUNK", 1}, {"SPG_LARGEST_", recipe.largest}}};
    return SPGI_LAUNCH(context, &total, 1, spg_arg_team(), spg_in_buffer(shares),
                       spg_arg_i64(shares->count), spg_arg_i32((int32_t)recipe.term),
                       spg_arg_i32(recipe.padded_to > 0), spg_inout_buffer(result));
}

static spg_status reduce_to_host(spg_reduction reduction, const request *given, spg_scalar *result)
{
    SPGI_REQUIRE(result);
    spg_buffer *reduced;
    SPGI_TRY(spgi_buffer_new(given->A->object.context, given->A->data.type, 1, &reduced));
    SPGI_TRY(reduce(reduction, given, reduced));
    return spgi_fetch_scalar(reduced, result);
}

spg_status spg_dense_reduce(spg_reduction reduction, const char *expression, const spg_dense *A,
                            const spg_map_operand *operands, int32_t operand_count,
                            spg_scalar *result)
{
    SPGI_REQUIRE(A);
    const request given = {expression, A, operands, operand_count};
    return SPGI_SCOPED(A->object.context, reduce_to_host(reduction, &given, result));
}

static spg_status reduce_to_device(spg_reduction reduction, const request *given,
                                   spg_buffer *result, int64_t index)
{
    SPGI_TRY(spgi_check_scalar(given->A->object.context, spg_scalar_device(result, index), "result",
                               given->A->data.type, NULL));
    spg_buffer element = spgi_buffer_part(result, index, 1);
    return reduce(reduction, given, &element);
}

spg_status spg_dense_reduce_to_device(spg_reduction reduction, const char *expression,
                                      const spg_dense *A, const spg_map_operand *operands,
                                      int32_t operand_count, spg_buffer *result, int64_t index)
{
    SPGI_REQUIRE(A);
    const request given = {expression, A, operands, operand_count};
    return SPGI_SCOPED(A->object.context, reduce_to_device(reduction, &given, result, index));
}
