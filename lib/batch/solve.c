/* Solving a batch in one launch, with a group to each system. */
#include "batch/batch.h"

#include "jit/launch.h"
#include "sparsegpu/batch_shared.h"

enum {
    TEAM_SCRATCH_PER_ITEM = 16, /* bytes */
    LOCAL_BYTES_PER_ITEM = 400, /* a GPU's local memory over the work-items that keep it busy */
    ROWS_PER_ITEM = 2,
    RESIDENT_ITEMS = 1024,
    MOST_GROUPS = 1 << 24,
    MOST_SCRATCH_BYTES = 1 << 28
};

/* The factor, b, x and the method's work. */
static int64_t values_per_system(const spg_batch *batch)
{
    const int64_t work = batch->info.method == SPG_METHOD_CG         ? SPG_CG_WORK
                         : batch->info.method == SPG_METHOD_BICGSTAB ? SPG_BICGSTAB_WORK
                                                                     : SPG_REFINE_WORK;
    return spgi_max(1, (2 + work) * batch->info.rows + batch->info.factor_entries);
}

/* Each size of a local array is one compile, so sizes are rounded up, by a sixteenth at most. */
static int64_t local_values(const spg_batch *batch)
{
    const int64_t count = values_per_system(batch);
    return spgi_round_up(count, (int64_t)1 << spgi_max(8, spgi_bits_below(count) - 5));
}

/* A CPU gains nothing by it. */
static bool fits_local_memory(const spg_batch *batch, int64_t group_size)
{
    const spg_context *const context = batch->object.context;
    const int64_t bytes = local_values(batch) * spg_type_size(batch->value_type);
    return !spgi_wants_cpu_shape(context) &&
           bytes + TEAM_SCRATCH_PER_ITEM * group_size <= context->info.local_memory_bytes;
}

/* In global memory the groups on a unit share its cache, so they should be few, and thus large,
 * unless that leaves half of each idle in most steps. */
static int32_t largest_global_group(const spg_batch *batch)
{
    const int32_t size = spgi_cooperative_size(batch->object.context);
    return batch->info.method == SPG_METHOD_LU && batch->mean_step <= size / 2 ? size / 2 : size;
}

/* Small groups leave the fewest work-items idle in short steps. But local memory limits how many
 * groups share a compute unit, so those that take much of it must be large to keep that busy. */
int32_t spgi_batch_group_size(const spg_batch *batch)
{
    const spg_context *const context = batch->object.context;
    const int64_t bytes = values_per_system(batch) * spg_type_size(batch->value_type);
    const int64_t wanted = batch->info.method == SPG_METHOD_LU ? bytes / LOCAL_BYTES_PER_ITEM
                                                               : batch->info.rows / ROWS_PER_ITEM;
    int64_t most = spgi_min(2LL * context->group_size, context->info.max_group_size);
    if (!fits_local_memory(batch, most))
        most = largest_global_group(batch);
    int32_t size = context->team_width;
    while (size < wanted && 2LL * size <= most)
        size *= 2;
    return size;
}

/* Left alone, CUDA's compiler takes so many registers that they limit the groups on a unit. */
static int64_t resident_groups(const spg_batch *batch)
{
    const int64_t items = batch->value_type == SPG_C64 ? RESIDENT_ITEMS / 2 : RESIDENT_ITEMS;
    return spgi_max(1, items / spgi_max(32, batch->info.group_size));
}

typedef struct systems {
    const spg_dense *values, *B;
    spg_dense *X;
    spg_buffer *results, *residuals;
} systems;

static spg_status launch(const spg_batch *batch, const systems *s)
{
    spg_context *const context = batch->object.context;
    const spg_type type = batch->value_type;
    const bool is_local = fits_local_memory(batch, batch->info.group_size);
    const int64_t stride = spgi_round_up(values_per_system(batch), 32);
    int64_t groups = spgi_min(s->B->cols, MOST_GROUPS);
    spg_buffer *scratch = NULL;
    if (!is_local) {
        groups = spgi_min(spgi_filling_groups(context, groups, 1),
                          spgi_ceil_div(MOST_SCRATCH_BYTES, stride * spg_type_size(type)));
        SPGI_TRY(spgi_buffer_new(context, type, groups * stride, &scratch));
    }
    const spgi_kernel kernel = {"batch/solve.cl", "solve_batch", type,
                                .group_size = batch->info.group_size,
                                .constants = {{"METHOD", batch->info.method},
                                              {"CG", SPG_METHOD_CG},
                                              {"BICGSTAB", SPG_METHOD_BICGSTAB},
                                              {"SPG_RESIDENT_GROUPS", resident_groups(batch)},
                                              {"IS_LOCAL", is_local}}};
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, groups, spg_arg_team(), spg_in_batch(batch),
        spg_in_buffer(&s->values->data), spg_arg_i64(spgi_col_stride(s->values)),
        spg_in_dense(s->B), spg_inout_dense(s->X),
        is_local ? spg_arg_local(type, local_values(batch)) : spg_inout_buffer(scratch),
        spg_arg_i64(stride), spg_arg_real(batch->options.tolerance),
        spg_arg_i32(batch->options.max_iterations), spg_arg_i32(batch->options.use_guess),
        spg_inout_buffer(s->results), spg_inout_buffer(s->residuals));
}

static const char *reason_for(spg_status status, spg_method method)
{
    if (status == SPG_ERROR_SINGULAR)
        return "a pivot is 0, so the matrix is singular or does not suit the batch's pivots";
    if (status == SPG_ERROR_NOT_POSITIVE_DEFINITE)
        return "the matrix is not positive definite";
    if (status == SPG_ERROR_NOT_FINITE)
        return "its matrix, right-hand side or residual is not finite";
    return method == SPG_METHOD_LU ? "the residual misses the tolerance, so the matrix is nearly "
                                     "singular or does not suit the batch's pivots"
                                   : "the residual misses the tolerance";
}

static spg_status judge(const spg_batch *batch, const int32_t *statuses, int64_t count)
{
    int64_t first = 0;
    int64_t failed = 0;
    for (int64_t s = 0; s < count; s++)
        if (statuses[s] != SPG_OK && failed++ == 0)
            first = s;
    if (failed == 0)
        return SPG_OK;
    return SPGI_FAIL(statuses[first], "system %" PRId64 ": %s (%" PRId64 " of %" PRId64 " failed)",
                     first, reason_for((spg_status)statuses[first], batch->info.method), failed,
                     count);
}

static spg_status write_reports(const int32_t *results, const spg_buffer *residuals, char *reports,
                                size_t size)
{
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(residuals, &fetched));
    for (int64_t s = 0; s < residuals->count; s++) {
        const spg_batch_report report = {(spg_status)results[s], results[residuals->count + s],
                                         spgi_get_value(fetched, residuals->type, s).real};
        SPGI_TRY(spgi_write_struct(reports + (size_t)s * size, size, &report, sizeof report));
    }
    return SPG_OK;
}

static spg_status check_systems(const spg_batch *batch, const systems *s)
{
    const spg_context *const context = batch->object.context;
    const spg_type type = batch->value_type;
    SPGI_TRY(spgi_check_dense(context, s->values, "values", type, batch->info.nnz, -1));
    SPGI_TRY(spgi_check_dense(context, s->B, "B", type, batch->info.rows, s->values->cols));
    SPGI_TRY(spgi_check_dense(context, s->X, "X", type, batch->info.rows, s->values->cols));
    SPGI_TRY(spgi_check_apart(s->values, "values", s->X, "X"));
    return spgi_check_apart(s->B, "B", s->X, "X");
}

/* A group reads its system's values as one run. */
static spg_status make_columns_contiguous(const spg_dense **values)
{
    const spg_dense *const given = *values;
    if (spgi_row_stride(given) == 1)
        return SPG_OK;
    spg_dense *copy;
    SPGI_TRY(spgi_dense_new(given->data.object.context, given->data.type, given->rows, given->cols,
                            SPG_COLUMN_MAJOR, &copy));
    *values = copy;
    return spg_copy(given, copy);
}

static spg_status solve(const spg_batch *batch, systems s, spg_batch_report *reports, size_t size)
{
    spg_context *const context = batch->object.context;
    SPGI_TRY(check_systems(batch, &s));
    SPGI_TRY(reports ? spgi_check_struct_size(size) : SPG_OK);
    const int64_t count = s.B->cols;
    if (count == 0)
        return SPG_OK;
    void *results;
    SPGI_TRY(make_columns_contiguous(&s.values));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, 2 * count, &s.results));
    SPGI_TRY(spgi_buffer_new(context, spgi_real_type(batch->value_type), count, &s.residuals));
    SPGI_TRY(launch(batch, &s));
    const spg_buffer wanted = spgi_buffer_part(s.results, 0, reports ? 2 * count : count);
    SPGI_TRY(spgi_buffer_fetch(&wanted, &results));
    SPGI_TRY(reports ? write_reports(results, s.residuals, (char *)reports, size) : SPG_OK);
    return judge(batch, results, count);
}

spg_status spg_batch_solve(const spg_batch *batch, const spg_dense *values, const spg_dense *B,
                           spg_dense *X, spg_batch_report *reports, size_t size)
{
    SPGI_REQUIRE(batch);
    return SPGI_SCOPED(batch->object.context,
                       solve(batch, (systems){values, B, .X = X}, reports, size));
}
