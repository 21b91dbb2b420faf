/* The internal merging and filtering of patterns. */
#include "matrix/filter.h"
#include "matrix/merge.h"
#include "support/products.h"

static int64_t *indices_of(const spg_buffer *buffer)
{
    return unpack_indices(buffer->type, buffer->count, download_buffer(buffer), 0);
}

static spg_status merge(spgi_merge_kind kind, const spg_matrix *A, const spg_matrix *B,
                        spgi_merged *merged)
{
    SPGI_TRY(spgi_pattern_merge(kind, spgi_pattern_of(A), spgi_pattern_of(B), merged));
    own(spgi_keep(merged->pattern));
    own(spgi_keep(merged->from_a));
    own(spgi_keep(merged->from_b));
    return SPG_OK;
}

static void check_merged(spgi_merge_kind kind, const reference *A, const reference *B,
                         const spgi_merged *merged)
{
    CHECK(merged->pattern);
    const int64_t *const starts = indices_of(merged->pattern->starts);
    const int64_t *const indices = indices_of(merged->pattern->indices);
    const int64_t *const from_a = indices_of(merged->from_a);
    const int64_t *const from_b = indices_of(merged->from_b);
    int64_t k = 0;
    for (int64_t row = 0, a = 0, b = 0; row < A->rows; row++) {
        CHECK(starts[row] == k);
        while (a < A->starts[row + 1] || b < B->starts[row + 1]) {
            const int64_t col_a = a < A->starts[row + 1] ? A->indices[a] : INT64_MAX;
            const int64_t col_b = b < B->starts[row + 1] ? B->indices[b] : INT64_MAX;
            const int64_t in_a = col_a <= col_b ? a++ : -1;
            const int64_t in_b = col_b <= col_a ? b++ : -1;
            if (kind == SPGI_INTERSECTION && col_a != col_b)
                continue;
            CHECK(k < merged->pattern->nnz && indices[k] == spgi_min(col_a, col_b));
            CHECK(from_a[k] == in_a && from_b[k] == in_b);
            k++;
        }
    }
    CHECK(starts[A->rows] == k && merged->pattern->nnz == k);
}

static void merges_map_to_their_operands(spg_context *context)
{
    const type_pair types = {SPG_F32, SPG_I32};
    for (int which = 0; which < STRUCTURE_COUNT; which++) {
        note("structure %d", which);
        const reference A = structured_matrix(SPG_F32, which);
        const reference B = random_matrix(SPG_F32, A.rows, A.cols, which == 1 ? 0 : sized(30, 5));
        const spg_matrix *const on_a = to_device(context, &A, types, SPG_CSR, 1);
        const spg_matrix *const on_b = to_device(context, &B, types, SPG_CSR, 0);
        for (spgi_merge_kind kind = SPGI_UNION; kind <= SPGI_INTERSECTION; kind++) {
            spgi_merged merged = {0};
            OK(SPGI_SCOPED(context, merge(kind, on_a, on_b, &merged)));
            check_merged(kind, &A, &B, &merged);
        }
    }
}

static spg_status filter(const spg_matrix *A, const int32_t *flags, spg_matrix **kept)
{
    spg_buffer *on_device;
    SPGI_TRY(spgi_filter_flags(A, &on_device));
    SPGI_TRY(spgi_buffer_write(on_device, flags));
    SPGI_TRY(spgi_matrix_filter(A, on_device, kept));
    own(spgi_keep(*kept));
    return SPG_OK;
}

static void a_filter_keeps_the_flagged_entries(spg_context *context)
{
    const reference A = from_table(2, 3, (double[]){1, 0, 2, 3, 4, 5});
    const reference expected = from_table(2, 3, (double[]){0, 0, 2, 3, 0, 5});
    const spg_matrix *const stored =
        to_device(context, &A, (type_pair){SPG_F32, SPG_I32}, SPG_CSC, 1);
    spg_matrix *kept = NULL;
    OK(SPGI_SCOPED(context, filter(stored, (int32_t[]){0, 1, 0, 1, 1, 9}, &kept)));
    CHECK_MATRIX(kept, &expected, 0);
}

const test_case test_cases[] = {
    CASE(merges_map_to_their_operands, BOTH_SHAPES),
    CASE(a_filter_keeps_the_flagged_entries, 0),
    {0},
};
