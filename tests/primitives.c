/* Scan, sort, gather, and the pattern operations built on them. */
#include "primitives/primitives.h"
#include "matrix/matrix.h"
#include "support/reference.h"

#include <string.h>

static const int64_t sizes[] = {0, 1, 255, 4097, 50001};

static int size_count(void) { return (int)sized(COUNT(sizes), COUNT(sizes) - 1); }

static spg_type index_type_for(spg_context *context, int i)
{
    return has_natural_width(context) && i % 2 ? SPG_I64 : SPG_I32;
}

static void scan_gives_starts(spg_context *context)
{
    for (int s = 0; s < size_count(); s++) {
        const spg_type type = index_type_for(context, s);
        int64_t *const counts = allocate(sizes[s] + 1, sizeof *counts);
        for (int64_t i = 0; i <= sizes[s]; i++)
            counts[i] = random_below(100);
        spg_buffer *const buffer =
            make_buffer(context, type, sizes[s] + 1, pack_indices(type, sizes[s] + 1, counts, 0));
        int64_t total = -1;
        OK(spgi_scan(buffer, &total));
        const int64_t *const starts =
            unpack_indices(type, sizes[s] + 1, download_buffer(buffer), 0);
        CHECK(starts[0] == 0 && starts[sizes[s]] == total);
        for (int64_t i = 0; i < sizes[s]; i++)
            CHECK(starts[i + 1] - starts[i] == counts[i]);
    }
}

static void scan_total_survives_overflow(spg_context *context)
{
    const int32_t counts[] = {INT32_MAX, INT32_MAX, 5, 0};
    int64_t total = 0;
    OK(spgi_scan(make_buffer(context, SPG_I32, 4, counts), &total));
    CHECK(total == 2 * (int64_t)INT32_MAX + 5);
}

static spg_status sort_and_keep(const spg_buffer *keys, int32_t bits, spgi_sorted *sorted)
{
    SPGI_TRY(spgi_sort(keys, bits, NULL, SPG_I32, sorted));
    spgi_keep(sorted->keys);
    spgi_keep(sorted->payload);
    return SPG_OK;
}

static void check_sort(spg_context *context, spg_type type, int64_t count, int32_t bits)
{
    note("%lld %s keys of %d bits", (long long)count, spg_type_name(type), bits);
    int64_t *const keys = allocate(count, sizeof *keys);
    for (int64_t i = 0; i < count; i++)
        keys[i] = i % 5 == 0 ? ((int64_t)1 << bits) - 1 : random_below((int64_t)1 << bits);
    const spg_buffer *const buffer =
        make_buffer(context, type, count, pack_indices(type, count, keys, 0));
    spgi_sorted sorted = {0};
    OK(SPGI_SCOPED(context, sort_and_keep(buffer, bits, &sorted)));
    const int64_t *const ordered =
        unpack_indices(type, count, download_buffer(own(sorted.keys)), 0);
    const int32_t *const from = download_buffer(own(sorted.payload));
    for (int64_t i = 0; i < count; i++) {
        CHECK(from[i] >= 0 && from[i] < count && ordered[i] == keys[from[i]]);
        CHECK(i == 0 || ordered[i - 1] < ordered[i] ||
              (ordered[i - 1] == ordered[i] && from[i - 1] < from[i]));
    }
}

static void sort_is_stable(spg_context *context)
{
    for (int s = 0; s < size_count(); s++) {
        check_sort(context, SPG_I32, sizes[s], 3);
        check_sort(context, SPG_I32, sizes[s], 16 + 3 * s);
        if (has_natural_width(context))
            check_sort(context, SPG_I64, sizes[s], 41);
    }
}

static spg_status transpose_and_keep(const spg_matrix *A, spg_matrix **T)
{
    spgi_pattern *pattern;
    spg_buffer *sources;
    spg_buffer *values;
    SPGI_TRY(spgi_pattern_transpose(spgi_pattern_of(A), &pattern, &sources));
    SPGI_TRY(spgi_buffer_new(A->object.context, spgi_value_type(A), pattern->nnz, &values));
    SPGI_TRY(spgi_gather(spgi_values_of(A), sources, values));
    SPGI_TRY(spgi_matrix_new(pattern, values, false, T));
    spgi_keep(*T);
    return SPG_OK;
}

static void patterns_transpose(spg_context *context)
{
    for (int base = 0; base < 2; base++) {
        const type_pair types = {usable(context, base ? SPG_C64 : SPG_F64), SPG_I32};
        const reference A = random_matrix(types.value, sized(3000, 300), 256, 9);
        const reference expected = transposed(&A);
        const spg_matrix *const matrix = to_device(context, &A, types, SPG_CSR, base);
        spg_matrix *T = NULL;
        OK(SPGI_SCOPED(context, transpose_and_keep(matrix, &T)));
        CHECK_MATRIX(own(T), &expected, 0);
    }
}

const test_case test_cases[] = {
    CASE(scan_gives_starts, EVERY_WIDTH),
    CASE(scan_total_survives_overflow, 0),
    CASE(sort_is_stable, BOTH_SHAPES),
    CASE(patterns_transpose, 0),
    {0},
};
