/* Submatrices and permutations. All copy one run of entries for each row of the result; a list of
 * columns is a list of the transpose's rows, and transposing back sorts the result. */
#include "matrix/entries.h"
#include "matrix/orient.h"
#include "primitives/primitives.h"

#define SOURCE "matrix/parts.cl"

typedef struct row_runs {
    spg_buffer *begins;
    spg_buffer *lengths; /* with one to spare */
    int64_t first_col, cols;
} row_runs;

static spg_status new_runs(const spg_matrix *A, int64_t rows, row_runs *runs)
{
    SPGI_TRY(spgi_buffer_new(A->object.context, spgi_index_type(A), rows, &runs->begins));
    return spgi_buffer_new(A->object.context, spgi_index_type(A), rows + 1, &runs->lengths);
}

static spg_status take_runs(const spg_matrix *A, const row_runs *runs, spg_matrix **taken)
{
    spg_context *const context = A->object.context;
    int64_t nnz;
    spg_buffer *indices;
    spg_buffer *values;
    spgi_pattern *pattern;
    SPGI_TRY(spgi_scan(runs->lengths, &nnz));
    SPGI_TRY(spgi_check_sizes(spgi_index_type(A), 0, runs->begins->count, runs->cols, nnz));
    SPGI_TRY(spgi_buffer_new(context, spgi_index_type(A), nnz, &indices));
    SPGI_TRY(spgi_buffer_new(context, spgi_value_type(A), nnz, &values));
    SPGI_TRY(spgi_pattern_new(runs->cols, 0, runs->lengths, indices, &pattern));
    const spg_matrix stored = spgi_stored(A);
    const spgi_kernel kernel = {SOURCE, "take_runs", .value_type = values->type};
    SPGI_TRY(SPGI_LAUNCH_ENTRIES(pattern, kernel, spg_in_matrix(&stored),
                                 spg_in_buffer(runs->begins), spg_arg_index(runs->first_col),
                                 spgi_in_pattern(pattern), spg_inout_buffer(indices),
                                 spg_inout_buffer(values)));
    return spgi_matrix_new(pattern, values, A->by_columns, taken);
}

typedef struct index_list {
    const spg_buffer *indices;
    const char *name;
    int32_t base;
    bool is_permutation;
} index_list;

/* Once the device has found a fault, the host puts it into words. */
static spg_status explain_fault(index_list list, int64_t limit)
{
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(list.indices, &fetched));
    bool *const seen = spgi_scratch(limit, sizeof *seen);
    if (!seen)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < list.indices->count; i++) {
        const int64_t index = spgi_get_index(fetched, list.indices->type, i);
        if (index < list.base || index - list.base >= limit)
            return SPGI_FAIL(SPG_ERROR_OUT_OF_RANGE,
                             "%s[%" PRId64 "] is %" PRId64 ", outside %d..%" PRId64, list.name, i,
                             index, list.base, limit - 1 + list.base);
        if (list.is_permutation && seen[index - list.base])
            return SPGI_INVALID("%s names %" PRId64 " twice, so it is not a permutation", list.name,
                                index);
        seen[index - list.base] = true;
    }
    return SPGI_INVALID("%s changed while it was being checked", list.name);
}

static spg_status take_stored_rows(const spg_matrix *A, index_list list, spg_matrix **taken)
{
    spg_context *const context = A->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const spgi_kernel kernel = {SOURCE, "measure_rows", .index_type = pattern->index_type};
    row_runs runs = {.cols = pattern->minor};
    spg_buffer *seen = NULL;
    spg_buffer *faulty;
    int64_t found;
    SPGI_TRY(new_runs(A, list.indices->count, &runs));
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, 1, &faulty));
    if (list.is_permutation)
        SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, pattern->major, &seen));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, list.indices->count, spgi_in_pattern(pattern),
                         spg_in_buffer(list.indices), spg_arg_index(list.indices->count),
                         spg_arg_index(list.base), spgi_inout_optional(seen, SPG_I32),
                         spg_inout_buffer(runs.begins), spg_inout_buffer(runs.lengths),
                         spg_inout_buffer(faulty)));
    SPGI_TRY(spgi_buffer_read_index(faulty, 0, &found));
    if (found)
        return explain_fault(list, pattern->major);
    return take_runs(A, &runs, taken);
}

static spg_status check_list(const spg_matrix *A, index_list list, int64_t size)
{
    if (!list.indices)
        return SPG_OK;
    SPGI_TRY(spgi_check_member(A->object.context, list.indices, list.name));
    if (list.indices->type != spgi_index_type(A))
        return SPGI_INVALID("%s holds %s, where %s is needed", list.name,
                            spg_type_name(list.indices->type), spg_type_name(spgi_index_type(A)));
    if (list.is_permutation && list.indices->count != size)
        return SPGI_INVALID("%s has %" PRId64 " elements, where %" PRId64 " are needed", list.name,
                            list.indices->count, size);
    return spgi_check_sizes(list.indices->type, list.base, list.indices->count, 0, 0);
}

static spg_status take_listed(const spg_matrix *A, index_list rows, index_list cols,
                              spg_matrix **result)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(check_list(A, rows, spgi_rows(A, SPG_OP_NONE)));
    SPGI_TRY(check_list(A, cols, spgi_cols(A, SPG_OP_NONE)));
    const index_list major = A->by_columns ? cols : rows;
    const index_list minor = A->by_columns ? rows : cols;
    if (!major.indices && !minor.indices)
        return spg_matrix_transpose(SPG_OP_NONE, A, result);
    spg_matrix *taken = NULL;
    if (major.indices)
        SPGI_TRY(take_stored_rows(A, major, &taken));
    if (minor.indices) {
        SPGI_TRY(spgi_matrix_reorient(taken ? taken : A, &taken));
        SPGI_TRY(take_stored_rows(taken, minor, &taken));
        SPGI_TRY(spgi_matrix_reorient(taken, &taken));
    }
    *result = spgi_keep(taken);
    return SPG_OK;
}

static spg_status locked_take(const spg_matrix *A, int32_t base, const spg_buffer *rows,
                              const spg_buffer *cols, bool is_permutation, spg_matrix **result)
{
    SPGI_REQUIRE(A);
    const index_list lists[] = {{rows, "rows", base, is_permutation},
                                {cols, "cols", base, is_permutation}};
    return SPGI_SCOPED(A->object.context, take_listed(A, lists[0], lists[1], result));
}

spg_status spg_matrix_submatrix(const spg_matrix *A, int32_t base, const spg_buffer *rows,
                                const spg_buffer *cols, spg_matrix **result)
{
    return locked_take(A, base, rows, cols, false, result);
}

spg_status spg_matrix_permute(const spg_matrix *A, int32_t base, const spg_buffer *rows,
                              const spg_buffer *cols, spg_matrix **result)
{
    return locked_take(A, base, rows, cols, true, result);
}

/* The block is given in terms of the storage. */
static spg_status take_block(const spg_matrix *A, int64_t row, int64_t col, int64_t rows,
                             int64_t cols, spg_matrix **result)
{
    const spgi_kernel kernel = {SOURCE, "measure_block", .index_type = spgi_index_type(A)};
    row_runs runs = {.first_col = col, .cols = cols};
    SPGI_TRY(new_runs(A, rows, &runs));
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, rows, spgi_in_pattern(spgi_pattern_of(A)),
                         spg_arg_index(row), spg_arg_index(rows), spg_arg_index(col),
                         spg_arg_index(cols), spg_inout_buffer(runs.begins),
                         spg_inout_buffer(runs.lengths)));
    SPGI_TRY(take_runs(A, &runs, result));
    spgi_keep(*result);
    return SPG_OK;
}

static spg_status checked_block(const spg_matrix *A, int64_t row, int64_t col, int64_t rows,
                                int64_t cols, spg_matrix **result)
{
    SPGI_REQUIRE(result);
    const int64_t height = spgi_rows(A, SPG_OP_NONE);
    const int64_t width = spgi_cols(A, SPG_OP_NONE);
    if (spgi_min(spgi_min(row, rows), spgi_min(col, cols)) < 0 || rows > height - row ||
        cols > width - col)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_RANGE,
                         "a %" PRId64 " x %" PRId64 " block at (%" PRId64 ", %" PRId64
                         ") does not lie in a %" PRId64 " x %" PRId64 " matrix",
                         rows, cols, row, col, height, width);
    return A->by_columns ? take_block(A, col, row, cols, rows, result)
                         : take_block(A, row, col, rows, cols, result);
}

spg_status spg_matrix_block(const spg_matrix *A, int64_t row, int64_t col, int64_t rows,
                            int64_t cols, spg_matrix **result)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, checked_block(A, row, col, rows, cols, result));
}
