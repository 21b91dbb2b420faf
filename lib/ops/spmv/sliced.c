/* The layout "sliced": slices, one to a team, with x left to the device's own caches. This is
 * SELL-C-σ: Kreutzer et al. (2014). */
#include "ops/spmv/slices.h"

/* A pass costs a read and a write of y, which this many entries of each row repay. */
enum { LEAST_WIDTH_PER_PASS = 6 };

typedef struct sliced_part {
    spgi_sliced_part sliced;
    int32_t passes;
} sliced_part;

static void dispose_part(void *self) { spgi_drop(((spgi_sliced_part *)self)->slices); }

/* If reads scatter over an x that the cache cannot hold, go over the matrix several times, taking a
 * share of each row. Columns are sorted, so each pass keeps mostly to one panel of x. */
static int32_t passes_for(const spgi_tuning *tuning, const spgi_slices *slices)
{
    const int64_t affordable = slices->columns / (LEAST_WIDTH_PER_PASS * slices->count);
    const int64_t panels = spgi_panels_of_x(tuning);
    /* Where some columns are hot, the cache keeps most of what is read of two panels. */
    if (slices->scattered_share < 0.5 || (panels <= 2 && slices->hot_share > 0.1))
        return 1;
    return (int32_t)spgi_max(1, spgi_min(panels, affordable));
}

spg_status spgi_sliced_part_new(spgi_tuning *tuning, spgi_slices *slices, const spgi_layout *layout,
                                spgi_part **part)
{
    if (!slices)
        return SPG_OK;
    sliced_part *const built = SPGI_NEW(sliced_part, slices->object.context, dispose_part);
    if (!built)
        return SPG_ERROR_OUT_OF_MEMORY;
    built->sliced.slices = spgi_keep(slices);
    built->passes = passes_for(tuning, slices);
    spgi_take_the_rest(tuning, &built->sliced.base, layout);
    *part = &built->sliced.base;
    return SPG_OK;
}

spg_status spgi_sliced_part_multiply(const spgi_part *part, const spgi_product *product)
{
    const sliced_part *const own = (const sliced_part *)part;
    return spgi_slices_multiply(own->sliced.slices, own->passes, product);
}

static spg_status build(spgi_tuning *tuning, spgi_part **part)
{
    spgi_slices *slices;
    SPGI_TRY(spgi_slices_get(tuning, &slices));
    return spgi_sliced_part_new(tuning, slices, &spgi_sliced_layout, part);
}

const spgi_layout spgi_sliced_layout = {"sliced", build, spgi_slices_load,
                                        spgi_sliced_part_multiply};
