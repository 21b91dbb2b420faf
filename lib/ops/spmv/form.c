/* The model that chooses layouts. It reads the structure and never the clock, so that a matrix gets
 * the same order of sums in every run. */
#include "ops/spmv/form.h"

/* In the order that they are offered the rows. */
static const spgi_layout *const candidates[] = {&spgi_stencil_layout, &spgi_blocked_layout,
                                                &spgi_regrouped_layout, &spgi_cached_layout,
                                                &spgi_sliced_layout};

enum { SMALL_ENTRIES_PER_UNIT = 2048 };

static void drop_parts(spgi_form *form)
{
    while (form->part_count > 0)
        spgi_drop(form->parts[--form->part_count]);
    spgi_drop(form->dictionary);
    form->dictionary = NULL;
}

static void dispose_form(void *self)
{
    spgi_form *const form = self;
    drop_parts(form);
    spgi_drop(form->pattern);
    spgi_drop(form->sources);
}

static spg_status build_part(const spgi_layout *layout, spgi_tuning *tuning, spgi_form *form)
{
    spgi_part *part = NULL;
    SPGI_TRY(layout->build(tuning, &part));
    if (part)
        form->parts[form->part_count++] = spgi_keep(part);
    return SPG_OK;
}

static spg_status offer(const spgi_layout *layout, bool forced, spgi_tuning *tuning,
                        spgi_form *form)
{
    tuning->forced = forced;
    return SPGI_SCOPED(form->object.context, build_part(layout, tuning, form));
}

/* A CPU's caches do what the layouts would, and a small product is over before bytes matter. */
static const spgi_layout *first_to_ask(const spgi_pattern *pattern, const spgi_layout *forced)
{
    const spg_context *const context = pattern->object.context;
    /* The other layouts number rows and columns in 32 bits, with room to spare for marks. */
    if (spgi_max(pattern->major, pattern->minor) >= 0x7F000000)
        return &spgi_plain_layout;
    if (forced)
        return forced;
    const bool small = pattern->major + pattern->nnz <
                       (int64_t)SMALL_ENTRIES_PER_UNIT * context->info.compute_units;
    return small || spgi_wants_cpu_shape(context) ? &spgi_plain_layout : candidates[0];
}

static spg_status offer_in_turn(spgi_tuning *tuning, const spgi_layout *forced, spgi_form *form)
{
    const spgi_layout *const first = first_to_ask(tuning->source.pattern, forced);
    int32_t next = 0;
    while (next < SPGI_COUNT(candidates) && candidates[next] != first)
        next++;
    if (next == SPGI_COUNT(candidates))
        return offer(first, first == forced, tuning, form);
    SPGI_TRY(spgi_dictionary_new(tuning->source.values, &tuning->dictionary));
    form->dictionary = spgi_keep(tuning->dictionary);
    for (; next < SPGI_COUNT(candidates) && tuning->rows_left > 0; next++) {
        /* Once some rows are taken, the others must find a place. */
        const bool must = candidates[next] == &spgi_sliced_layout && form->part_count > 0;
        SPGI_TRY(
            offer(candidates[next], (forced && candidates[next] == forced) || must, tuning, form));
    }
    return SPG_OK;
}

static spg_status choose_parts(const spgi_tuning *whole, const spgi_layout *forced, spgi_form *form)
{
    spgi_tuning tuning = *whole;
    const spg_status status = offer_in_turn(&tuning, forced, form);
    spgi_drop(tuning.shared);
    if (status != SPG_OK || tuning.rows_left == 0)
        return status;
    drop_parts(form);
    tuning = *whole;
    return offer(&spgi_plain_layout, true, &tuning, form);
}

/* Loading needs the starts alone, so a transpose's indices can go unless a part holds them. */
static spg_status keep_starts(const spgi_pattern *pattern, spgi_form *form)
{
    spg_buffer *none;
    spgi_pattern *starts_only;
    SPGI_TRY(spgi_buffer_new(form->object.context, pattern->index_type, 0, &none));
    SPGI_TRY(spgi_pattern_new(pattern->minor, pattern->base, pattern->starts, none, &starts_only));
    form->pattern = spgi_keep(starts_only);
    return SPG_OK;
}

static spg_status load_parts(spgi_form *form, spg_buffer *values)
{
    const spgi_value_source source = {form->pattern, values, form->sources};
    for (int32_t i = 0; i < form->part_count; i++)
        SPGI_TRY(form->parts[i]->layout->load(form->parts[i], &source));
    form->loaded_at = values->storage->writes;
    return SPG_OK;
}

spg_status spgi_form_new(const spgi_value_source *source, const spgi_layout *forced,
                         int64_t products, spgi_form **form)
{
    const spgi_pattern *const pattern = source->pattern;
    *form = SPGI_NEW(spgi_form, pattern->object.context, dispose_form);
    if (!*form)
        return SPG_ERROR_OUT_OF_MEMORY;
    if (pattern->nnz == 0)
        return SPG_OK;
    const spgi_tuning whole = {*source, .products = products, .rows_left = pattern->major,
                               .entries_left = pattern->nnz};
    (*form)->sources = spgi_keep(source->sources);
    SPGI_TRY(choose_parts(&whole, forced, *form));
    SPGI_TRY(keep_starts(pattern, *form));
    return load_parts(*form, source->values);
}

spg_status spgi_form_refresh(spgi_form *form, spg_buffer *values)
{
    if (form->dictionary)
        SPGI_TRY(spgi_dictionary_refill(form->dictionary, values));
    return load_parts(form, values);
}

spg_status spgi_form_multiply(const spgi_form *form, const spgi_product *product)
{
    for (int32_t i = 0; i < form->part_count; i++)
        SPGI_TRY(form->parts[i]->layout->multiply(form->parts[i], product));
    return SPG_OK;
}
