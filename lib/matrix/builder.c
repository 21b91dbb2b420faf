/* Lists of triplets that kernels append to. */
#include "jit/binding.h"
#include "jit/launch.h"
#include "matrix/assemble.h"

struct spg_builder {
    spgi_object object;
    int64_t rows;
    int64_t cols;
    spg_buffer *row_indices;
    spg_buffer *col_indices;
    spg_buffer *values;
    spg_buffer *count;
};

static void drop_lists(const spg_builder *builder)
{
    spgi_drop(builder->row_indices);
    spgi_drop(builder->col_indices);
    spgi_drop(builder->values);
}

static void dispose_builder(void *self)
{
    drop_lists(self);
    spgi_drop(((spg_builder *)self)->count);
}

static spg_status replace_lists(spg_builder *builder, spg_type value_type, spg_type index_type,
                                int64_t capacity)
{
    spg_context *const context = builder->object.context;
    SPGI_TRY(spgi_check_sizes(index_type, 0, builder->rows, builder->cols, capacity));
    if (capacity > UINT32_MAX && !context->info.has_atomics64)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "%s has no 64-bit atomics to count so many triplets", context->info.name);
    spg_buffer *row_indices;
    spg_buffer *col_indices;
    spg_buffer *values;
    SPGI_TRY(spgi_buffer_new(context, index_type, capacity, &row_indices));
    SPGI_TRY(spgi_buffer_new(context, index_type, capacity, &col_indices));
    SPGI_TRY(spgi_buffer_new(context, value_type, capacity, &values));
    drop_lists(builder);
    builder->row_indices = spgi_keep(row_indices);
    builder->col_indices = spgi_keep(col_indices);
    builder->values = spgi_keep(values);
    return SPG_OK;
}

static spg_status create(spg_context *context, spg_type value_type, spg_type index_type,
                         int64_t rows, int64_t cols, int64_t capacity, spg_builder **builder)
{
    SPGI_REQUIRE(builder);
    SPGI_TRY(spgi_check_value_type(context, value_type));
    spg_builder *const created = SPGI_NEW(spg_builder, context, dispose_builder);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->rows = rows;
    created->cols = cols;
    SPGI_TRY(replace_lists(created, value_type, index_type, capacity));
    spg_buffer *count;
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I64, 1, &count));
    created->count = spgi_keep(count);
    *builder = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_builder_create(spg_context *context, spg_type value_type, spg_type index_type,
                              int64_t rows, int64_t cols, int64_t capacity, spg_builder **builder)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context,
                       create(context, value_type, index_type, rows, cols, capacity, builder));
}

spg_status spg_builder_retain(spg_builder *builder) { return spgi_retain(builder); }

spg_status spg_builder_destroy(spg_builder *builder) { return spgi_destroy(builder); }

static spg_status bind_builder(spgi_binding *binding, const spg_arg *arg)
{
    const spg_builder *const builder = arg->object;
    SPGI_TRY(spgi_check_member(binding->context, builder, "the builder"));
    SPGI_TRY(spgi_bind_check_types(binding, "the builder", builder->values->type,
                                   builder->row_indices->type));
    spgi_bind_view_begin(binding, "spg_make_builder_inout");
    SPGI_TRY(spgi_bind_buffer(binding, builder->row_indices, true));
    SPGI_TRY(spgi_bind_buffer(binding, builder->col_indices, true));
    SPGI_TRY(spgi_bind_buffer(binding, builder->values, true));
    SPGI_TRY(spgi_bind_buffer(binding, builder->count, true));
    SPGI_TRY(spgi_bind_index(binding, builder->rows));
    SPGI_TRY(spgi_bind_index(binding, builder->cols));
    SPGI_TRY(spgi_bind_index(binding, builder->values->count));
    spgi_bind_view_end(binding);
    spgi_bind_watch(binding, SPGI_TRUSTED);
    return SPG_OK;
}

static const spgi_arg_kind builder_kind = {bind_builder};

spg_arg spg_inout_builder(spg_builder *builder)
{
    return (spg_arg){.tag = &builder_kind, .object = builder, .writable = 1};
}

static spg_status get_info(const spg_builder *builder, spg_builder_info *info, size_t size)
{
    spg_builder_info facts = {.capacity = builder->values->count};
    SPGI_TRY(spgi_buffer_read(builder->count, &facts.count));
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

spg_status spg_builder_get_info(const spg_builder *builder, spg_builder_info *info, size_t size)
{
    SPGI_REQUIRE(builder);
    return SPGI_SCOPED(builder->object.context, get_info(builder, info, size));
}

static spg_status reset(spg_builder *builder, int64_t capacity)
{
    if (capacity < 0 || capacity > builder->values->count)
        SPGI_TRY(
            replace_lists(builder, builder->values->type, builder->row_indices->type, capacity));
    return spgi_buffer_fill(builder->count, 0);
}

spg_status spg_builder_reset(spg_builder *builder, int64_t capacity)
{
    SPGI_REQUIRE(builder);
    return SPGI_SCOPED(builder->object.context, reset(builder, capacity));
}

static spg_status count_triplets(const spg_builder *builder, int64_t *count)
{
    /* A graph's replay may have reported without the host's knowing of a launch. */
    SPGI_TRY(spgi_report_collect(builder->object.context));
    SPGI_TRY(spgi_buffer_read(builder->count, count));
    if (*count > builder->values->count)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                         "the builder has room for %" PRId64
                         " triplets, and needs a capacity of %" PRId64,
                         builder->values->count, *count);
    return SPG_OK;
}

static spg_status finish(const spg_builder *builder, spg_format format, spg_matrix **matrix)
{
    SPGI_REQUIRE(matrix);
    int64_t count;
    SPGI_TRY(count_triplets(builder, &count));
    const spg_buffer rows = spgi_buffer_part(builder->row_indices, 0, count);
    const spg_buffer cols = spgi_buffer_part(builder->col_indices, 0, count);
    const spg_buffer values = spgi_buffer_part(builder->values, 0, count);
    const spgi_triplets triplets = {0, builder->rows, builder->cols, &rows, &cols, &values};
    SPGI_TRY(spgi_assemble(&triplets, format, matrix, NULL));
    spgi_keep(*matrix);
    return SPG_OK;
}

spg_status spg_builder_finish(const spg_builder *builder, spg_format format, spg_matrix **matrix)
{
    SPGI_REQUIRE(builder);
    return SPGI_SCOPED(builder->object.context, finish(builder, format, matrix));
}

static spg_status check_fit(const spg_builder *builder, const spg_matrix *matrix)
{
    const spg_context *const context = builder->object.context;
    SPGI_TRY(spgi_check_member(context, matrix, "matrix"));
    if (spgi_rows(matrix, SPG_OP_NONE) != builder->rows ||
        spgi_cols(matrix, SPG_OP_NONE) != builder->cols ||
        spgi_value_type(matrix) != builder->values->type ||
        spgi_index_type(matrix) != builder->row_indices->type)
        return SPGI_INVALID("the builder is for a %" PRId64 " x %" PRId64
                            " matrix of %s with %s indices",
                            builder->rows, builder->cols, spg_type_name(builder->values->type),
                            spg_type_name(builder->row_indices->type));
    if (spgi_is_double(builder->values->type) && !context->info.has_atomics64)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "%s has no 64-bit atomics: use spg_builder_finish",
                         context->info.name);
    return SPG_OK;
}

/* The sums are made aside, so that a triplet with no entry leaves the matrix as it was. */
static spg_status finish_into(const spg_builder *builder, spg_matrix *matrix)
{
    spg_context *const context = builder->object.context;
    int64_t count;
    SPGI_TRY(check_fit(builder, matrix));
    SPGI_TRY(count_triplets(builder, &count));
    const spgi_pattern *const pattern = spgi_pattern_of(matrix);
    const spgi_kernel kernel = {"matrix/builder.cl", "spg_builder_finish_into",
                                spgi_value_type(matrix), .index_type = pattern->index_type};
    spg_buffer *sums;
    SPGI_TRY(spgi_buffer_zeros(context, kernel.value_type, pattern->nnz, &sums));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, count, spg_arg_report(), spgi_in_pattern(pattern),
                         spg_arg_i32(matrix->by_columns), spg_in_buffer(builder->row_indices),
                         spg_in_buffer(builder->col_indices), spg_in_buffer(builder->values),
                         spg_arg_i64(count), spg_inout_buffer(sums)));
    SPGI_TRY(spgi_report_collect(context));
    return spgi_buffer_copy(sums, spgi_values_of(matrix));
}

spg_status spg_builder_finish_into(const spg_builder *builder, spg_matrix *matrix)
{
    SPGI_REQUIRE(builder);
    return SPGI_SCOPED(builder->object.context, finish_into(builder, matrix));
}
