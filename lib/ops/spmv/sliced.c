/* The layout "sliced": slices, one to a team, with x left to the device's own caches. This is
 * SELL-C-σ: Kreutzer et al. (2014). */
#include "ops/spmv/slices.h"

enum {
    CHUNK = 4,
    /* Small groups, since each waits for its widest slice. */
    GROUP_SIZE = 128,
    /* A pass costs a read and a write of y, which this many entries of each row repay. */
    LEAST_WIDTH_PER_PASS = 6,
    /* Some runtimes report their first-level cache as the size of the last. */
    LEAST_PANEL_BYTES = 20 << 20
};

typedef struct sliced_part {
    spgi_sliced_part sliced;
    int32_t passes;
} sliced_part;

static void dispose_part(void *self) { spgi_drop(((spgi_sliced_part *)self)->slices); }

/* If reads scatter over an x that the cache cannot hold, go over the matrix several times, taking a
 * share of each row. Columns are sorted, so each pass keeps mostly to one panel of x. */
static int32_t passes_for(const spgi_tuning *tuning, const spgi_slices *slices)
{
    const int64_t panel = spgi_max(LEAST_PANEL_BYTES, slices->object.context->info.cache_bytes / 3);
    const int64_t panels =
        spgi_ceil_div(tuning->pattern->minor * spg_type_size(tuning->value_type), panel);
    const int64_t affordable = slices->columns / (LEAST_WIDTH_PER_PASS * slices->count);
    return slices->scattered_share < 0.5 ? 1 : (int32_t)spgi_max(1, spgi_min(panels, affordable));
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    spgi_slices *slices;
    SPGI_TRY(spgi_slices_get(tuning, &slices));
    if (!slices)
        return SPG_OK;
    sliced_part *const built = SPGI_NEW(sliced_part, slices->object.context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    built->sliced.slices = spgi_keep(slices);
    built->passes = passes_for(tuning, slices);
    spgi_take_the_rest(tuning, &built->sliced.base, &spgi_sliced_layout);
    *part = &built->sliced.base;
    return SPG_OK;
}

static spg_status multiply(const spgi_part *self, const spgi_product *product)
{
    const sliced_part *const part = (const sliced_part *)self;
    const spgi_slices *const slices = part->sliced.slices;
    const int32_t group_size = (int32_t)spgi_min(GROUP_SIZE, self->object.context->group_size);
    const spgi_kernel kernel = {
        .function = "multiply_slices", .group_size = group_size, .constants = {{"CHUNK", CHUNK}}};
    const int64_t groups = spgi_ceil_div(slices->count, group_size / SPGI_SLICE_ROWS);
    spgi_product next = *product;
    for (int32_t pass = 0; pass < part->passes; pass++) {
        SPGI_TRY(spgi_slices_multiply(slices, kernel, groups, &next,
                                      SPGI_ARGS(spg_arg_i32(pass), spg_arg_i32(part->passes))));
        next.beta = spg_scalar_real(1);
    }
    return spgi_slices_finish(slices, product);
}

const spgi_layout spgi_sliced_layout = {"sliced", build, spgi_slices_load, multiply};
