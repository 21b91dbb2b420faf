/* The layout "rows", for matrices so small that a product's time is its launch and the latency of
 * a few loads. Along the storage it reads the stored arrays, and keeps only a list of long rows. */
#include "jit/launch.h"
#include "ops/spmv/layout.h"

#define SOURCE "ops/spmv/rows.cl"

/* One group would take longer over a longer row than a second launch costs. */
enum { LONGEST_ROW = 16384, MOST_PER_LANE = 16, LEAST_LONG_ROW = 32 };

typedef struct rows_part {
    spgi_csr_part csr;
    spg_buffer *long_rows;
    int32_t long_count;
    int32_t team_width;
} rows_part;

static void dispose_part(void *self)
{
    spgi_drop(((rows_part *)self)->csr.matrix);
    spgi_drop(((rows_part *)self)->long_rows);
}

static int64_t longest_short(int64_t team_width)
{
    return spgi_max(LEAST_LONG_ROW, MOST_PER_LANE * team_width);
}

/* Four entries or so to a lane: what it loads at once. */
static int32_t width_for(const spgi_pattern *pattern)
{
    int32_t width = 2;
    while (width < SPGI_SLICE_ROWS && 3 * pattern->major * width < pattern->nnz)
        width *= 2;
    return width;
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    const spgi_pattern *const pattern = tuning->pattern;
    spg_context *const context = pattern->object.context;
    const spgi_kernel kernel = {SOURCE, "list_long_rows", .index_type = pattern->index_type};
    rows_part *const built = SPGI_NEW(rows_part, context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    built->team_width = width_for(pattern);
    const int64_t limit = longest_short(built->team_width);
    spg_buffer *counters;
    int32_t found[2];
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, spgi_min(pattern->major, pattern->nnz / limit),
                             &built->long_rows));
    spgi_keep(built->long_rows);
    SPGI_TRY(spgi_buffer_zeros(context, SPG_I32, 2, &counters));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, pattern->major, spgi_in_pattern(pattern),
                         spg_arg_index(limit), spg_arg_index(LONGEST_ROW + 1),
                         spg_inout_buffer(built->long_rows), spg_inout_buffer(counters)));
    SPGI_TRY(spgi_buffer_read(counters, found));
    if (found[1] > LONGEST_ROW && !tuning->forced)
        return SPG_OK;
    built->long_count = found[0];
    SPGI_TRY(spgi_csr_part_fill(tuning, &built->csr));
    spgi_take_the_rest(tuning, &built->csr.base, &spgi_rows_layout);
    *part = &built->csr.base;
    return SPG_OK;
}

static spg_status multiply(const spgi_part *self, const spgi_product *product)
{
    const rows_part *const part = (const rows_part *)self;
    const spg_matrix *const A = part->csr.matrix;
    spg_context *const context = self->object.context;
    const spgi_kernel kernel = {SOURCE,
                                "multiply_rows",
                                spgi_value_type(A),
                                spgi_index_type(A),
                                .team_width = part->team_width,
                                .constants = {{"CONJUGATE", product->conjugate},
                                              {"LONGEST_SHORT", longest_short(part->team_width)}}};
    const int64_t groups =
        spgi_ceil_div(spgi_pattern_of(A)->major, context->group_size / part->team_width);
    return SPGI_LAUNCH_GROUPS(context, &kernel, part->long_count + groups, spg_arg_team(),
                              spg_in_matrix(A), spg_in_buffer(part->long_rows),
                              spg_arg_i32(part->long_count), spg_arg_value(product->alpha),
                              spg_in_vector(product->x), spg_arg_value(product->beta),
                              spg_inout_vector(product->y));
}

const spgi_layout spgi_rows_layout = {"rows", build, spgi_csr_part_load, multiply};
