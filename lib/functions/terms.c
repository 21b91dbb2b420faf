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
    spgi_drop(store->weights);
    if (!store->origin)
        spgi_interner_free(&store->names.interner);
    spgi_drop(store->origin);
    spgi_interner_free(&store->shapes);
    spgi_text_free(&store->constants);
    spgi_text_free(&store->indices);
    spgi_text_free(&store->partials);
    spgi_text_free(&store->first_partials);
    spgi_text_free(&store->inner_sums);
    spgi_text_free(&store->inner_terms);
}

spg_status spgi_store_new(spg_context *context, spg_type type, const spg_functions_options *options,
                          spgi_store **store)
{
    spg_functions_options chosen = default_options;
    SPGI_TRY(spgi_options_read(options, &chosen, sizeof chosen));
    SPGI_TRY(spgi_check_reserved(chosen.reserved | chosen.reserved2));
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

spg_status spgi_store_like(const spgi_store *model, spgi_store **store)
{
    spgi_store *const created = SPGI_NEW(spgi_store, model->object.context, dispose_store);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->origin = spgi_keep(model->origin ? model->origin : model);
    created->type = model->type;
    created->names = model->names;
    created->variable_count = model->variable_count;
    created->compile_threshold = model->compile_threshold;
    created->compile_budget = model->compile_budget;
    created->parameters = spgi_keep(model->parameters);
    created->weights = spgi_keep(model->weights);
    *store = created;
    return SPG_OK;
}

spg_status spgi_store_copy(const spgi_store *model, spgi_store **store)
{
    spgi_store *copy;
    SPGI_TRY(spgi_store_like(model, &copy));
    for (int32_t shape = 0; shape < model->shapes.count; shape++)
        SPGI_TRY(spgi_intern(&copy->shapes, spgi_interned(&model->shapes, shape), &(int32_t){0}));
    spgi_text_append(&copy->constants, model->constants.data, model->constants.length);
    spgi_text_append(&copy->indices, model->indices.data, model->indices.length);
    spgi_text_append(&copy->inner_sums, model->inner_sums.data, model->inner_sums.length);
    spgi_text_append(&copy->inner_terms, model->inner_terms.data, model->inner_terms.length);
    *store = copy;
    return SPGI_CHECK_TEXTS(&copy->constants, &copy->indices, &copy->inner_sums,
                            &copy->inner_terms);
}

spgi_term spgi_next_term(const spgi_store *store)
{
    return (spgi_term){.constants = (int32_t)SPGI_ITEM_COUNT(double, store->constants),
                       .indices = (int32_t)SPGI_ITEM_COUNT(int32_t, store->indices)};
}

spg_status spgi_finish_term(spgi_store *store, const spgi_text *code, spgi_term *term)
{
    SPGI_TRY(SPGI_CHECK_TEXTS(code, &store->constants, &store->indices));
    const int64_t constants = SPGI_ITEM_COUNT(double, store->constants);
    const int64_t indices = SPGI_ITEM_COUNT(int32_t, store->indices);
    if (spgi_max(constants - term->constants, indices - term->indices) >= SPGI_MAX_SLOTS ||
        spgi_max(constants, indices) >= INT32_MAX / 2)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                         "a term holds under 2^23 numbers, and a table under 2^30");
    return spgi_intern(&store->shapes, spgi_words_of(code), &term->shape);
}

spg_status spgi_term_of_variable(spgi_store *store, int32_t variable, spgi_term *term)
{
    int32_t load = SPG_OP_VARIABLE_;
    *term = spgi_next_term(store);
    spgi_push_word(&store->indices, variable);
    return spgi_finish_term(store, &(spgi_text){.data = (char *)&load, .length = sizeof load},
                            term);
}

/* The product keeps the term's constants, and gets a copy of its indices with one more. */
spg_status spgi_multiply_term(spgi_store *store, int32_t load, int32_t index, spgi_text *code,
                              spgi_term *term)
{
    const spgi_words own = spgi_interned(&store->shapes, term->shape);
    int32_t slots = 0;
    for (int64_t i = 0; i < own.count; i++)
        if (spgi_operation_of(own.at[i]) == SPG_OP_VARIABLE_ ||
            spgi_operation_of(own.at[i]) == SPG_OP_PARAMETER_)
            slots = (int32_t)spgi_max(slots, spgi_number_of(own.at[i]) + 1);
    spgi_term product = spgi_next_term(store);
    for (int32_t slot = 0; slot < slots; slot++)
        spgi_push_word(&store->indices, SPGI_ITEMS(int32_t, store->indices)[term->indices + slot]);
    spgi_push_word(&store->indices, index);
    code->length = 0;
    spgi_text_append(code, own.at, (size_t)own.count * sizeof *own.at);
    spgi_push_word(code, spgi_instruction(load, slots));
    spgi_push_word(code, SPG_OP_CHAIN_);
    SPGI_TRY(spgi_finish_term(store, code, &product));
    *term = (spgi_term){product.shape, term->constants, product.indices};
    return SPG_OK;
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
