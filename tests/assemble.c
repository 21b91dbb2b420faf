/* Making matrices from triplets on the device, against the host's import of the same triplets. */
#include "support/programs.h"

#include "core/context.h"

typedef struct triplets {
    int64_t rows, cols, count;
    int64_t *i, *j;
    number *values;
} triplets;

/* The values are small whole numbers, so that sums are exact in any order. */
static triplets random_triplets(spg_type type, int64_t rows, int64_t cols, int64_t count)
{
    const triplets list = {rows,
                           cols,
                           count,
                           allocate(count, sizeof(int64_t)),
                           allocate(count, sizeof(int64_t)),
                           allocate(count, sizeof(number))};
    for (int64_t t = 0; t < count; t++) {
        list.i[t] = random_below(rows);
        list.j[t] = random_below(cols);
        list.values[t] =
            (double)(1 + random_below(7)) + I * (double)(is_complex(type) ? random_below(5) : 0);
    }
    return list;
}

static reference summed_on_host(spg_context *context, type_pair types, const triplets *list)
{
    spg_matrix *A;
    OK(spg_matrix_from_coo(context, types.value, SPG_I64, 0, list->rows, list->cols, list->count,
                           list->i, list->j, pack_values(types.value, list->count, list->values),
                           &A));
    return from_device(own(A));
}

static spg_buffer *index_buffer(spg_context *context, spg_type type, int64_t count,
                                const int64_t *indices, int base)
{
    return make_buffer(context, type, count, pack_indices(type, count, indices, base));
}

static spg_buffer *value_buffer(spg_context *context, spg_type type, const triplets *list)
{
    return make_buffer(context, type, list->count, pack_values(type, list->count, list->values));
}

static void check_assembly(spg_context *context, type_pair types, spg_format format, int base,
                           const triplets *list)
{
    note("%d triplets in %d rows", (int)list->count, (int)list->rows);
    spg_matrix *A;
    spg_assembly *assembly;
    OK(spg_matrix_assemble(format, base, list->rows, list->cols,
                           index_buffer(context, types.index, list->count, list->i, base),
                           index_buffer(context, types.index, list->count, list->j, base),
                           value_buffer(context, types.value, list), &A, &assembly));
    own(assembly);
    reference expected = summed_on_host(context, types, list);
    CHECK_MATRIX(own(A), &expected, 0);
    for (int64_t t = 0; t < list->count; t++)
        list->values[t] += (double)(t % 3);
    const int64_t downloaded = info_of(context).bytes_downloaded;
    OK(spg_matrix_reassemble(assembly, value_buffer(context, types.value, list), A));
    CHECK(info_of(context).bytes_downloaded == downloaded);
    expected = summed_on_host(context, types, list);
    CHECK_MATRIX(A, &expected, 0);
}

static void check_sizes(spg_context *context, type_pair types, spg_format format, int base)
{
    const int64_t sizes[][3] = {{0, 0, 0},
                                {3, 5, 0},
                                {1, 1, 1},
                                {sized(70000, 700), 9, 300},
                                {300, 256, sized(30000, 2100)},
                                {4, 1, sized(20000, 600)}};
    for (int which = 0; which < COUNT(sizes); which++) {
        const triplets list =
            random_triplets(types.value, sizes[which][0], sizes[which][1], sizes[which][2]);
        check_assembly(context, types, format, base, &list);
    }
}

static void triplets_are_sorted_and_summed(spg_context *context)
{
    check_sizes(context, usable_pair(context, 0), SPG_CSR, 0);
    if (has_natural_width(context))
        check_sizes(context, usable_pair(context, 3), SPG_CSC, 1);
}

static void duplicates_make_one_entry(spg_context *context)
{
    const triplets list = {4, 3, 2, (int64_t[]){3, 3}, (int64_t[]){2, 2}, (number[]){3, 10}};
    const reference expected = summed_on_host(context, small_types, &list);
    CHECK(expected.nnz == 1 && expected.values[0] == 13);
    check_assembly(context, usable_pair(context, 0), SPG_CSR, 0, &list);
}

static void indices_too_wide_for_one_key(spg_context *context)
{
    const type_pair types = {usable_pair(context, 3).value, SPG_I64};
    triplets list = random_triplets(types.value, 40, 16, sized(900, 200));
    list.cols = 1LL << 62;
    for (int64_t t = 0; t < list.count; t++)
        list.j[t] = list.cols - 1 - (list.j[t] << 58);
    check_assembly(context, types, SPG_CSR, 1, &list);
}

static void bad_triplets_are_refused(spg_context *context)
{
    const spg_buffer *const rows = make_buffer(context, SPG_I32, 2, (int32_t[]){0, 2});
    const spg_buffer *const cols = make_buffer(context, SPG_I32, 2, (int32_t[]){1, 99});
    const spg_buffer *const values = make_buffer(context, SPG_F32, 2, NULL);
    const spg_buffer *const three = make_buffer(context, SPG_F32, 3, NULL);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    spg_matrix *A = NULL;
    spg_assembly *assembly;
    REFUSED(spg_matrix_assemble(SPG_CSR, 0, 3, 5, rows, cols, values, &A, NULL),
            SPG_ERROR_OUT_OF_RANGE, "column 99");
    REFUSED(spg_matrix_assemble(SPG_CSC, 1, 3, 99, rows, cols, values, &A, NULL),
            SPG_ERROR_OUT_OF_RANGE, "row 0");
    REFUSED(spg_matrix_assemble(SPG_COO, 0, 3, 100, rows, cols, values, &A, NULL), invalid, "CSR");
    REFUSED(spg_matrix_assemble(SPG_CSR, 0, 3, 100, rows, cols, three, &A, NULL), invalid,
            "3 values");
    CHECK(!A);
    OK(spg_matrix_assemble(SPG_CSR, 0, 3, 100, rows, cols, values, &A, &assembly));
    REFUSED(spg_matrix_reassemble(own(assembly), three, own(A)), invalid, "where 2 of f32");
    spg_buffer *stored;
    OK(spg_matrix_get_buffers(A, NULL, NULL, &stored));
    REFUSED(spg_matrix_reassemble(assembly, own(stored), A), invalid, "overlaps");
    OK(spg_matrix_assemble(SPG_CSR, 0, 3, 100, rows, cols, values, &A, NULL));
    REFUSED(spg_matrix_reassemble(assembly, values, own(A)), invalid, "pattern");
}

static void append(spg_context *context, type_pair types, spg_builder *builder,
                   const triplets *list)
{
    spg_program *const program = make_program(
        context, types,
        "SPG_FUNCTION void emit(spg_builder_inout B, SPG_GLOBAL const spg_i64 *i,\n"
        "    SPG_GLOBAL const spg_i64 *j, spg_vector_in values) {\n"
        "    const spg_i64 t = spg_global_id();\n"
        "    if (t < spg_length(values)) spg_append(B, i[t], j[t], SPG_AT(values, t)); }");
    OK(LAUNCH(program, "emit", list->count, spg_inout_builder(builder),
              spg_in_buffer(make_buffer(context, SPG_I64, list->count, list->i)),
              spg_in_buffer(make_buffer(context, SPG_I64, list->count, list->j)),
              spg_in_vector(make_vector(context, types.value, list->count, list->values))));
}

static void check_builder(spg_context *context, type_pair types, spg_format format)
{
    const triplets list = random_triplets(types.value, 50, 70, sized(4000, 400));
    spg_builder *builder;
    spg_builder_info info;
    spg_matrix *A;
    OK(spg_builder_create(context, types.value, types.index, 50, 70, 0, &builder));
    append(context, types, own(builder), &list);
    REFUSED(spg_builder_finish(builder, format, &A), SPG_ERROR_OVERFLOW,
            format_text("capacity of %d", (int)list.count));
    OK(spg_builder_get_info(builder, &info, sizeof info));
    CHECK(info.capacity == 0 && info.count == list.count);
    OK(spg_builder_reset(builder, info.count));
    append(context, types, builder, &list);
    OK(spg_builder_finish(builder, format, &A));
    reference expected = summed_on_host(context, types, &list);
    CHECK_MATRIX(own(A), &expected, 0);

    /* Half of the triplets, in two launches: the other entries stay, as zeros. */
    triplets part = list;
    part.count = list.count / 4;
    OK(spg_builder_reset(builder, 0));
    append(context, types, builder, &part);
    append(context, types, builder, &part);
    OK(spg_builder_finish_into(builder, A));
    for (int64_t t = 0; t < list.count; t++)
        list.values[t] *= t < part.count ? 2 : 0;
    expected = summed_on_host(context, types, &list);
    CHECK_MATRIX(A, &expected, 0);
}

static void kernels_append_to_a_builder(spg_context *context)
{
    check_builder(context, usable_pair(context, 0), SPG_CSR);
    check_builder(context, usable_pair(context, 3), SPG_CSC);
}

static void a_builder_needs_no_64_bit_atomics(spg_context *context)
{
    spg_context *const weak = another_context(context, NULL);
    weak->info.has_atomics64 = false;
    check_builder(weak, small_types, SPG_CSR);
}

static void stray_triplets_are_reported(spg_context *context)
{
    const type_pair types = usable_pair(context, 0);
    const reference host = from_table(2, 2, (double[]){1, 0, 0, 2});
    spg_matrix *const A = to_device(context, &host, types, SPG_CSC, 0);
    spg_matrix *made = NULL;
    spg_builder *builder;
    OK(spg_builder_create(context, types.value, types.index, 2, 2, 9, &builder));
    const triplets list = {2, 2, 2, (int64_t[]){0, 0}, (int64_t[]){0, 1LL << 32}, (number[]){5, 6}};
    append(context, types, own(builder), &list);
    REFUSED(spg_builder_finish(builder, SPG_CSR, &made), SPG_ERROR_OUT_OF_RANGE,
            "emit: column 4294967296 is outside 0..1");
    list.j[1] = 1;
    append(context, types, builder, &list);
    REFUSED(spg_builder_finish_into(builder, A), SPG_ERROR_OUT_OF_RANGE, "no entry at (0, 1)");
    CHECK_MATRIX(A, &host, 0);
    const reference wider = random_matrix(types.value, 2, 3, 2);
    REFUSED(spg_builder_finish_into(builder, to_device(context, &wider, types, SPG_CSR, 0)),
            SPG_ERROR_INVALID_ARGUMENT, "2 x 2");
    REFUSED(spg_builder_reset(builder, -1), SPG_ERROR_INVALID_ARGUMENT, "negative");
}

const test_case test_cases[] = {
    CASE(triplets_are_sorted_and_summed, BOTH_SHAPES),
    CASE(duplicates_make_one_entry, 0),
    CASE(indices_too_wide_for_one_key, 0),
    CASE(bad_triplets_are_refused, 0),
    CASE(kernels_append_to_a_builder, 0),
    CASE(a_builder_needs_no_64_bit_atomics, 0),
    CASE(stray_triplets_are_reported, 0),
    {0},
};
