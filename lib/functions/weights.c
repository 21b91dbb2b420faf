/* Tables whose functions are multiplied by the elements of a vector. To a term a weight is one more
 * parameter, so derivatives need to know nothing of it. */
#include "functions/table.h"

struct spgi_weights {
    spgi_object object;
    spgi_weights *earlier; /* of the table that these were put on */
    spg_vector *values;
    spg_buffer *joined; /* copies of the parameters, of the earlier weights, and of these */
};

static void dispose_weights(void *self)
{
    const spgi_weights *const weights = self;
    spgi_drop(weights->earlier);
    spgi_drop(weights->values);
    spgi_drop(weights->joined);
}

const spg_buffer *spgi_parameters_of(const spgi_store *store)
{
    return store->weights ? store->weights->joined : &store->parameters->data;
}

static spg_status copy_into(const spgi_store *store, const spg_vector *values, int64_t end)
{
    const int64_t count = values->data.count;
    spg_buffer part = spgi_buffer_part(store->weights->joined, end - count, count);
    return spgi_buffer_copy(&values->data, &part);
}

spg_status spgi_read_weights(const spgi_store *store)
{
    for (const spgi_weights *weights = store->weights; weights; weights = weights->earlier)
        SPGI_TRY(copy_into(store, weights->values, weights->joined->count));
    return store->weights ? copy_into(store, store->parameters, store->names.parameter_count)
                          : SPG_OK;
}

static spg_status attach(spgi_store *store, const spg_vector *values)
{
    const int64_t count = spgi_parameters_of(store)->count + values->data.count;
    if (count >= INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "parameters and weights are numbered in 32 bits");
    spgi_weights *const weights = SPGI_NEW(spgi_weights, store->object.context, dispose_weights);
    if (!weights)
        return SPG_ERROR_OUT_OF_MEMORY;
    spg_buffer *joined;
    SPGI_TRY(spgi_buffer_new(store->object.context, store->type, count, &joined));
    weights->joined = spgi_keep(joined);
    weights->values = spgi_keep(values);
    weights->earlier = store->weights;
    store->weights = spgi_keep(weights);
    return SPG_OK;
}

static spg_status weigh_terms(spgi_store *store, const spgi_sums *sums, int64_t first_weight,
                              spgi_sums *weighted)
{
    spgi_text *const code = spgi_scratch_text();
    if (!code)
        return SPG_ERROR_OUT_OF_MEMORY;
    weighted->order = sums->order;
    for (int64_t f = 0; f < spgi_sum_count(sums); f++) {
        for (int32_t t = spgi_sum_start(sums, f); t < spgi_sum_start(sums, f + 1); t++) {
            spgi_term term = spgi_terms_of(sums)[t];
            SPGI_TRY(spgi_multiply_term(store, SPG_OP_PARAMETER_, (int32_t)(first_weight + f), code,
                                        &term));
            spgi_text_append(&weighted->terms, &term, sizeof term);
        }
        SPGI_TRY(spgi_sums_close(weighted));
    }
    return SPG_OK;
}

static spg_status make_weighted(const spg_functions *functions, const spg_vector *weights,
                                spg_functions **weighted)
{
    SPGI_REQUIRE(weighted);
    SPGI_TRY(spgi_check_vector(functions->object.context, weights, "weights",
                               functions->store->type, spgi_sum_count(functions->sums)));
    spgi_store *store;
    spgi_sums *sums;
    SPGI_TRY(spgi_store_copy(functions->store, &store));
    SPGI_TRY(attach(store, weights));
    SPGI_TRY(spgi_sums_new(&sums));
    SPGI_TRY(
        weigh_terms(store, functions->sums, spgi_parameters_of(functions->store)->count, sums));
    SPGI_TRY(spgi_functions_new(store, sums, weighted));
    spgi_keep(*weighted);
    return SPG_OK;
}

spg_status spg_functions_weighted(const spg_functions *functions, const spg_vector *weights,
                                  spg_functions **weighted)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, make_weighted(functions, weights, weighted));
}
