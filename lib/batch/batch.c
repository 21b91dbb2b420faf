/* Making a batch, and passing it to a kernel. */
#include "batch/batch.h"

#include "jit/binding.h"
#include "operator/operator.h"

#include <math.h>

spg_status spg_batch_options_init(spg_batch_options *options, size_t size)
{
    return spgi_options_init(options, size, &(spg_batch_options){0}, sizeof *options);
}

static spg_status check_options(const spg_batch_options *options)
{
    const bool iterates =
        options->method == SPG_METHOD_CG || options->method == SPG_METHOD_BICGSTAB;
    if (!iterates && options->method != SPG_METHOD_AUTO && options->method != SPG_METHOD_LU)
        return SPGI_INVALID("the method of a batch is LU, CG or BiCGStab");
    if ((uint32_t)options->ordering > SPG_ORDERING_DISSECTION)
        return SPGI_INVALID("%d is not an spg_ordering", (int)options->ordering);
    if ((uint32_t)options->precond > SPG_PRECOND_JACOBI)
        return SPGI_INVALID("the preconditioner of a batch is Jacobi or none");
    if (!isfinite(options->tolerance) || options->tolerance < 0 || options->max_iterations < 0)
        return SPGI_INVALID("the tolerance and max_iterations must be finite, and not negative");
    if (iterates && (options->ordering || options->diagonal_pivots))
        return SPGI_INVALID("only LU takes an ordering or diagonal_pivots");
    if (!iterates && (options->precond || options->max_iterations || options->use_guess))
        return SPGI_INVALID("LU takes no preconditioner, max_iterations or use_guess");
    return SPG_OK;
}

static void fill_defaults(spg_batch *batch)
{
    spg_batch_options *const options = &batch->options;
    if (options->method == SPG_METHOD_AUTO)
        options->method = SPG_METHOD_LU;
    if (options->tolerance == 0)
        options->tolerance = spgi_is_double(batch->value_type) ? 1e-8 : 1e-4;
    if (options->max_iterations == 0)
        options->max_iterations =
            (int32_t)fmin(INT32_MAX, fmax(1000, 10 * (double)batch->info.rows));
    batch->info.method = options->method;
}

static void dispose_batch(void *self)
{
    const spg_batch *const batch = self;
    for (int32_t i = 0; i < SPGI_BATCH_ARRAYS; i++)
        spgi_drop(batch->arrays[i]);
}

static spg_status create(const spg_matrix *A, const spg_batch_options *options, spg_batch **batch)
{
    SPGI_REQUIRE(batch);
    SPGI_TRY(spgi_check_square(A, "a batch"));
    spg_batch *const made = SPGI_NEW(spg_batch, A->object.context, dispose_batch);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_options_read(options, &made->options, sizeof made->options));
    SPGI_TRY(check_options(&made->options));
    made->value_type = spgi_value_type(A);
    made->info.rows = spgi_pattern_of(A)->major;
    made->info.nnz = spgi_pattern_of(A)->nnz;
    fill_defaults(made);
    SPGI_TRY(spgi_batch_analyse(made, A));
    made->info.group_size = spgi_batch_group_size(made);
    *batch = spgi_keep(made);
    return SPG_OK;
}

spg_status spg_batch_create(const spg_matrix *A, const spg_batch_options *options,
                            spg_batch **batch)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, create(A, options, batch));
}

static spg_status bind_batch(spgi_binding *binding, const spg_arg *arg)
{
    const spg_batch *const batch = arg->object;
    SPGI_TRY(spgi_check_member(binding->context, batch, "the batch"));
    /* The last is the zero of sparsegpu/compensated.h. */
    const int64_t numbers[] = {batch->info.rows, batch->info.nnz, batch->info.factor_entries,
                               batch->options.precond != SPG_PRECOND_NONE, 0};
    spgi_bind_view_begin(binding, "spg_make_batch_in_");
    for (int32_t i = 0; i < SPGI_BATCH_ARRAYS; i++)
        SPGI_TRY(spgi_bind_buffer(binding, batch->arrays[i], false));
    for (int32_t i = 0; i < SPGI_COUNT(numbers); i++)
        spgi_bind_integer(binding, SPG_I32, numbers[i]);
    spgi_bind_literal(binding, batch->words);
    spgi_bind_view_end(binding);
    return SPG_OK;
}

spg_arg spg_in_batch(const spg_batch *batch)
{
    static const spgi_arg_kind kind = {bind_batch};
    return (spg_arg){.tag = &kind, .object = batch};
}

spg_status spg_batch_get_info(const spg_batch *batch, spg_batch_info *info, size_t size)
{
    SPGI_REQUIRE(batch);
    return spgi_write_struct(info, size, &batch->info, sizeof batch->info);
}

spg_status spg_batch_retain(spg_batch *batch) { return spgi_retain(batch); }

spg_status spg_batch_destroy(spg_batch *batch) { return spgi_destroy(batch); }
