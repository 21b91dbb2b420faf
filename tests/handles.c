/* What the plainest calls do when they succeed: retaining, flushing, and passing numbers and dense
 * arrays to a kernel. */
#include "support/programs.h"

#include "core/context.h"

/* Retained and destroyed once, the handle still holds the memory; the second time frees it. */
#define CHECK_RETAINED(kind, handle) \
    do { \
        const int64_t held = info_of(context).bytes_in_use; \
        OK(spg_##kind##_retain(handle)); \
        OK(spg_##kind##_destroy(handle)); \
        CHECK(info_of(context).bytes_in_use == held); \
        OK(spg_##kind##_destroy(handle)); \
        CHECK(info_of(context).bytes_in_use < held); \
    } while (0)

static void a_retained_handle_is_destroyed_twice(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const void *const ones = pack_values(type, 2, repeated(1, 2));
    const int32_t diagonal[] = {0, 1};
    spg_buffer *const indices = make_buffer(context, SPG_I32, 2, diagonal);
    spg_buffer *values;
    spg_matrix *A;
    spg_assembly *assembly;
    spg_factor *factor;
    spg_operator *jacobi;
    spg_dense *dense;
    spg_sparse_vector *sparse;
    spg_builder *builder;
    spg_functions *table;
    OK(spg_buffer_create(context, type, 2, ones, &values));
    OK(spg_matrix_assemble(SPG_CSR, 0, 2, 2, indices, indices, values, &A, &assembly));
    OK(spg_factor_create(A, SPG_FACTOR_LOWER, NULL, &factor));
    OK(spg_operator_jacobi(A, &jacobi));
    OK(spg_vector_create(context, type, 2, ones, &dense));
    OK(spg_sparse_vector_create(context, type, SPG_I32, 0, 2, 2, diagonal, ones, &sparse));
    OK(spg_builder_create(context, type, SPG_I32, 2, 2, 2, &builder));
    OK(spg_functions_from_strings(context, type, (const char *[]){"x0"}, 1, NULL, &table));
    spg_model *model;
    const char *const text = "solver_type L2R_L2LOSS_SVR nr_feature 1 w 1";
    OK(spg_model_load(context, scratch_file("model", text), type, &model));
    CHECK_RETAINED(model, model);
    CHECK_RETAINED(functions, table);
    CHECK_RETAINED(builder, builder);
    CHECK_RETAINED(sparse_vector, sparse);
    CHECK_RETAINED(dense, dense);
    CHECK_RETAINED(operator, jacobi);
    CHECK_RETAINED(factor, factor);
    CHECK_RETAINED(assembly, assembly);
    CHECK_RETAINED(matrix, A);
    CHECK_RETAINED(buffer, values);
}

static const char source[] =
    "SPG_FUNCTION void keep(SPG_GLOBAL spg_u64 *to, spg_u32 narrow, spg_u64 wide)\n"
    "{ if (spg_global_id() == 0) { to[0] = narrow; to[1] = wide; } }\n"
    "SPG_FUNCTION void list(spg_dense_in from, spg_vector_inout to)\n"
    "{\n"
    "    const spg_i64 k = spg_global_id();\n"
    "    if (k < spg_rows(from) * spg_cols(from))\n"
    "        SPG_AT(to, k) = SPG_AT2(from, k % spg_rows(from), k / spg_rows(from));\n"
    "}\n";

static void unsigned_numbers_arrive_whole(spg_context *context)
{
    spg_program *const program = make_program(context, small_types, source);
    spg_buffer *const kept = make_buffer(context, SPG_U64, 2, NULL);
    OK(LAUNCH(program, "keep", 1, spg_inout_buffer(kept), spg_arg_u32(UINT32_MAX - 1),
              spg_arg_u64(UINT64_MAX - 2)));
    const uint64_t *const numbers = download_buffer(kept);
    CHECK(numbers[0] == UINT32_MAX - 1 && numbers[1] == UINT64_MAX - 2);
}

static void a_double_arrives_whole_in_a_program_of_floats(spg_context *context)
{
    need_f64(context);
    spg_program *const program =
        make_program(context, small_types,
                     "SPG_FUNCTION void keep(SPG_GLOBAL double *to, double value)\n"
                     "{ if (spg_global_id() == 0) *to = value; }");
    spg_buffer *const kept = make_buffer(context, SPG_F64, 1, NULL);
    OK(LAUNCH(program, "keep", 1, spg_inout_buffer(kept), spg_arg_f64(1e300 / 3)));
    CHECK(*(const double *)download_buffer(kept) == 1e300 / 3);
}

static void a_dense_array_is_read_in_either_order(spg_context *context)
{
    const number values[] = {1, 2, 3, 4, 5, 6};
    spg_program *const program = make_program(context, small_types, source);
    for (int order = SPG_COLUMN_MAJOR; order <= SPG_ROW_MAJOR; order++) {
        const spg_dense *const from =
            make_dense(context, SPG_F32, 2, 3, (spg_order)order, 1, values);
        spg_vector *const to = make_vector(context, SPG_F32, 6, NULL);
        OK(LAUNCH(program, "list", 6, spg_in_dense(from), spg_inout_vector(to)));
        CHECK_EQUAL(download(to), values, 6);
    }
}

static void a_retained_program_and_context_outlive_a_destroy(spg_context *like)
{
    spg_context *const context = another_context(like, NULL);
    spg_program *const program = make_program(context, small_types, source);
    spg_buffer *const kept = make_buffer(context, SPG_U64, 2, NULL);
    const int references = context->references;
    OK(spg_context_retain(context));
    CHECK(context->references == references + 1);
    OK(spg_context_destroy(context));
    OK(spg_program_retain(program));
    OK(spg_program_destroy(program));
    CHECK(context->references == references);
    OK(LAUNCH(program, "keep", 1, spg_inout_buffer(kept), spg_arg_u32(1), spg_arg_u64(2)));
    CHECK(((const uint64_t *)download_buffer(kept))[1] == 2);
}

static const spgi_backend *real;
static int flushes;

static spg_status count_flush(spgi_device *device)
{
    flushes++;
    return real->flush(device);
}

static void flushing_reaches_the_queue_and_loses_nothing(spg_context *like)
{
    static spgi_backend counting;
    spg_context *const context = another_context(like, NULL);
    spg_buffer *const buffer = make_buffer(context, SPG_I32, 2, (int32_t[]){7, 7});
    counting = *(real = context->backend);
    counting.flush = count_flush;
    context->backend = &counting;
    flushes = 0;
    OK(spg_buffer_zero(buffer));
    OK(spg_context_flush(context));
    CHECK(flushes == 1 && ((const int32_t *)download_buffer(buffer))[1] == 0);
}

const test_case test_cases[] = {
    CASE(a_retained_handle_is_destroyed_twice, 0),
    CASE(a_retained_program_and_context_outlive_a_destroy, 0),
    CASE(unsigned_numbers_arrive_whole, 0),
    CASE(a_double_arrives_whole_in_a_program_of_floats, 0),
    CASE(a_dense_array_is_read_in_either_order, 0),
    CASE(flushing_reaches_the_queue_and_loses_nothing, 0),
    {0},
};
