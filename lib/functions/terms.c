#include "functions/terms.h"

static const spg_functions_options default_options = {
    .variable_count = -1, .compile_threshold = 64, .compile_budget = 4000};

spg_status spg_functions_options_init(spg_functions_options *options, size_t size)
{
    return spgi_options_init(options, size, &default_options, sizeof default_options);
}

static void dispose_store(void *self)
{
    spgi_store *const store = self;
    spgi_drop(store->parameters);
    spgi_interner_free(&store->names.interner);
    spgi_interner_free(&store->shapes);
    spgi_text_free(&store->constants);
    spgi_text_free(&store->indices);
    spgi_text_free(&store->partials);
    spgi_text_free(&store->first_partials);
}

spg_status spgi_store_new(spg_context *context, spg_type type, const spg_functions_options *options,
                          spgi_store **store)
{
    spg_functions_options chosen = default_options;
    SPGI_TRY(spgi_options_read(options, &chosen, sizeof chosen));
    SPGI_TRY(spgi_check_reserved(chosen.reserved));
    SPGI_TRY(spgi_check_value_type(context, type));
    if (spgi_is_complex(type))
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "functions are real: f32 or f64, not %s",
                         spg_type_name(type));
    spgi_store *const created = SPGI_NEW(spgi_store, context, dispose_store);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->type = type;
    created->variable_count = spgi_max(0, chosen.variable_count);
    created->compile_threshold = spgi_max(1, chosen.compile_threshold);
    created->compile_budget = chosen.compile_budget;
    SPGI_TRY(spgi_names_fill(&created->names, &chosen));
    *store = created;
    return spg_vector_create(context, type, chosen.parameter_count, NULL, &created->parameters);
}

static void dispose_sums(void *self)
{
    spgi_text_free(&((spgi_sums *)self)->terms);
    spgi_text_free(&((spgi_sums *)self)->ends);
}

spg_status spgi_sums_new(spgi_sums **sums)
{
    spgi_sums *const created = SPGI_NEW(spgi_sums, NULL, dispose_sums);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    *sums = created;
    return SPG_OK;
}

/* Functions with the same shapes then list them in one order. */
static void sort_by_shape(spgi_term *terms, int64_t count)
{
    for (int64_t i = 1; i < count; i++) {
        const spgi_term moving = terms[i];
        int64_t j = i;
        for (; j > 0 && terms[j - 1].shape > moving.shape; j--)
            terms[j] = terms[j - 1];
        terms[j] = moving;
    }
}

spg_status spgi_sums_close(spgi_sums *sums)
{
    const int64_t begin = spgi_sum_start(sums, spgi_sum_count(sums));
    const int64_t end = SPGI_ITEM_COUNT(spgi_term, sums->terms);
    if (end + spgi_sum_count(sums) >= INT32_MAX / 2)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a table holds at most 2^30 functions and terms");
    if (end > begin && end - begin <= SPGI_MOST_FUSED_TERMS)
        sort_by_shape(spgi_terms_of(sums) + begin, end - begin);
    spgi_push_word(&sums->ends, (int32_t)end);
    return SPGI_CHECK_TEXTS(&sums->terms, &sums->ends);
}
