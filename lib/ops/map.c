/* Element-wise maps and selections. */
#include "matrix/entries.h"
#include "matrix/filter.h"
#include "matrix/merge.h"
#include "matrix/orient.h"
#include "ops/expression.h"

enum { EXHAUSTIVE_PROBES = 1 << 22 };

typedef struct map_request {
    const char *text;
    const spg_matrix *A;
    const spg_matrix *B; /* A again in a map of one matrix */
    spgi_expression_kind kind;
    spgi_merge_kind merge;
    const spg_map_operand *operands;
    int32_t operand_count;
    spg_zeros zeros;
} map_request;

static spg_status check_zeros(spgi_expression *f, const map_request *request)
{
    spg_context *const context = request->A->object.context;
    const int64_t rows =
        spgi_min(spgi_rows(request->A, SPG_OP_NONE), f->varies_by_row ? INT64_MAX : 1);
    const int64_t cols =
        spgi_min(spgi_cols(request->A, SPG_OP_NONE), f->varies_by_col ? INT64_MAX : 1);
    if (rows == 0 || cols == 0)
        return SPG_OK;
    const int64_t most = spgi_max(EXHAUSTIVE_PROBES, spgi_max(rows, cols));
    if (most > INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "the matrix is too large to check that \"%s\" keeps zeros: pass "
                         "SPG_ZEROS_SKIP",
                         request->text);
    const bool everywhere = rows <= most / cols;
    const int64_t count = everywhere ? rows * cols : most;
    spg_buffer *record;
    int64_t found[3];
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I64, SPGI_COUNT(found), &record));
    spgi_expression_call(f, "probe_zeros",
                         SPGI_ARGS(spg_arg_i64(count), spg_arg_i64(rows), spg_arg_i64(cols),
                                   spg_arg_i32(everywhere), spg_inout_buffer(record)));
    SPGI_TRY(spgi_launch(context, &f->kernel, SPGI_TEAMS, count, f->args, f->arg_count));
    SPGI_TRY(spgi_buffer_read(record, found));
    if (found[0])
        return SPGI_INVALID("\"%s\" does not keep zeros, as at (%" PRId64 ", %" PRId64
                            "): pass SPG_ZEROS_SKIP or SPG_ZEROS_FILL",
                            request->text, found[1], found[2]);
    return SPG_OK;
}

/* In what follows B is stored the way that A is. */
static spg_status map_stored(spgi_expression *f, spgi_merge_kind merge, const spg_matrix *A,
                             const spg_matrix *B, spg_matrix **C)
{
    spgi_merged merged = {.pattern = spgi_pattern_of(A)};
    if (spgi_pattern_of(B) != merged.pattern)
        SPGI_TRY(spgi_pattern_merge(merge, spgi_pattern_of(A), spgi_pattern_of(B), &merged));
    const spg_type index_type = spgi_index_type(A);
    spg_buffer *values;
    SPGI_TRY(spgi_buffer_new(A->object.context, spgi_value_type(A), merged.pattern->nnz, &values));
    spgi_expression_call(
        f, "map_entries",
        SPGI_ARGS(spgi_in_pattern(merged.pattern), spg_arg_i32(A->by_columns),
                  spg_in_buffer(spgi_values_of(A)), spgi_in_optional(merged.from_a, index_type),
                  spg_in_buffer(spgi_values_of(B)), spgi_in_optional(merged.from_b, index_type),
                  spg_inout_buffer(values)));
    SPGI_TRY(spgi_launch_entries(merged.pattern, f->kernel, f->args, f->arg_count));
    return spgi_matrix_publish(merged.pattern, values, A->by_columns, C);
}

static spg_status map_every_place(spgi_expression *f, const spg_matrix *A, const spg_matrix *B,
                                  spg_matrix **C)
{
    spg_context *const context = A->object.context;
    const spgi_pattern *const shape = spgi_pattern_of(A);
    if (shape->minor > 0 && shape->major > (spgi_index_limit(shape->index_type) - 1) / shape->minor)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                         "a full matrix of this size is too large for %s indices",
                         spg_type_name(shape->index_type));
    const int64_t count = shape->major * shape->minor;
    spg_buffer *starts;
    spg_buffer *indices;
    spg_buffer *values;
    SPGI_TRY(spgi_buffer_new(context, shape->index_type, shape->major + 1, &starts));
    SPGI_TRY(spgi_buffer_new(context, shape->index_type, count, &indices));
    SPGI_TRY(spgi_buffer_new(context, spgi_value_type(A), count, &values));
    const spg_matrix stored[] = {spgi_stored(A), spgi_stored(B)};
    spgi_expression_call(f, "map_every_place",
                         SPGI_ARGS(spg_in_matrix(&stored[0]), spg_in_matrix(&stored[1]),
                                   spg_arg_i32(A->by_columns), spg_inout_buffer(starts),
                                   spg_inout_buffer(indices), spg_inout_buffer(values)));
    SPGI_TRY(spgi_launch(context, &f->kernel, SPGI_TEAMS, spgi_max(count, starts->count), f->args,
                         f->arg_count));
    spgi_pattern *full;
    SPGI_TRY(spgi_pattern_new(shape->minor, 0, starts, indices, &full));
    return spgi_matrix_publish(full, values, A->by_columns, C);
}

static spg_status check_alike(const spg_matrix *A, const spg_matrix *B)
{
    SPGI_TRY(spgi_check_member(A->object.context, B, "B"));
    if (spgi_value_type(A) != spgi_value_type(B) || spgi_index_type(A) != spgi_index_type(B))
        return SPGI_INVALID("A and B differ in their value or index type");
    if (spgi_rows(A, SPG_OP_NONE) != spgi_rows(B, SPG_OP_NONE) ||
        spgi_cols(A, SPG_OP_NONE) != spgi_cols(B, SPG_OP_NONE))
        return SPGI_INVALID("A is %" PRId64 " x %" PRId64 " and B is %" PRId64 " x %" PRId64,
                            spgi_rows(A, SPG_OP_NONE), spgi_cols(A, SPG_OP_NONE),
                            spgi_rows(B, SPG_OP_NONE), spgi_cols(B, SPG_OP_NONE));
    return SPG_OK;
}

static spg_status select_entries(spgi_expression *f, const spg_matrix *A, spg_matrix **C)
{
    const spg_matrix stored = spgi_stored(A);
    spg_buffer *flags;
    SPGI_TRY(spgi_filter_flags(A, &flags));
    spgi_expression_call(
        f, "select_entries",
        SPGI_ARGS(spg_in_matrix(&stored), spg_arg_i32(A->by_columns), spg_inout_buffer(flags)));
    SPGI_TRY(spgi_launch_entries(spgi_pattern_of(A), f->kernel, f->args, f->arg_count));
    spg_matrix *kept;
    SPGI_TRY(spgi_matrix_filter(A, flags, &kept));
    *C = spgi_keep(kept);
    return SPG_OK;
}

static spg_status apply(const map_request *request, spg_matrix **C)
{
    SPGI_REQUIRE(C);
    const spg_matrix *const A = request->A;
    if ((uint32_t)request->zeros > SPG_ZEROS_FILL)
        return SPGI_INVALID("%d is not an spg_zeros", (int)request->zeros);
    SPGI_TRY(check_alike(A, request->B));
    const spgi_domain domain = {A->object.context, spgi_value_type(A), spgi_index_type(A),
                                spgi_rows(A, SPG_OP_NONE), spgi_cols(A, SPG_OP_NONE)};
    spgi_expression *f;
    SPGI_TRY(spgi_expression_new(request->kind, request->text, &domain, request->operands,
                                 request->operand_count, &f));
    if (request->kind == SPGI_PREDICATE)
        return select_entries(f, A, C);
    if (request->zeros == SPG_ZEROS_CHECK)
        SPGI_TRY(check_zeros(f, request));
    spg_matrix *turned = NULL;
    if (request->B->by_columns != A->by_columns)
        SPGI_TRY(spgi_matrix_reorient(request->B, &turned));
    const spg_matrix *const B = turned ? turned : request->B;
    return request->zeros == SPG_ZEROS_FILL ? map_every_place(f, A, B, C)
                                            : map_stored(f, request->merge, A, B, C);
}

static spg_status run(map_request request, spg_matrix **C)
{
    const spg_matrix *const A = request.A;
    SPGI_REQUIRE(A);
    return SPGI_SCOPED(A->object.context, apply(&request, C));
}

spg_status spg_matrix_map(const char *expression, const spg_matrix *A,
                          const spg_map_operand *operands, int32_t operand_count, spg_zeros zeros,
                          spg_matrix **C)
{
    return run(
        (map_request){expression, A, A, SPGI_UNARY, SPGI_UNION, operands, operand_count, zeros}, C);
}

spg_status spg_matrix_map_union(const char *expression, const spg_matrix *A, const spg_matrix *B,
                                const spg_map_operand *operands, int32_t operand_count,
                                spg_zeros zeros, spg_matrix **C)
{
    return run(
        (map_request){expression, A, B, SPGI_BINARY, SPGI_UNION, operands, operand_count, zeros},
        C);
}

spg_status spg_matrix_map_intersection(const char *expression, const spg_matrix *A,
                                       const spg_matrix *B, const spg_map_operand *operands,
                                       int32_t operand_count, spg_matrix **C)
{
    return run((map_request){expression, A, B, SPGI_BINARY, SPGI_INTERSECTION, operands,
                             operand_count, SPG_ZEROS_SKIP},
               C);
}

spg_status spg_matrix_select(const char *predicate, const spg_matrix *A,
                             const spg_map_operand *operands, int32_t operand_count, spg_matrix **C)
{
    return run((map_request){predicate, A, A, SPGI_PREDICATE, SPGI_UNION, operands, operand_count,
                             SPG_ZEROS_SKIP},
               C);
}
