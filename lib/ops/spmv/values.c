#include "ops/spmv/values.h"

#include "jit/binding.h"
#include "ops/spmv/spmv_shared.h"

/* Enough to fill the dictionary if the values are many. */
enum { SAMPLE = 1024, LEAST_PER_GROUP = 4096 };

static void dispose_dictionary(void *self)
{
    spgi_drop(((spgi_dictionary *)self)->table);
    spgi_drop(((spgi_dictionary *)self)->owners);
}

static spg_status collect(spgi_dictionary *dictionary, const spg_buffer *values, int64_t count)
{
    spg_context *const context = values->object.context;
    const spgi_kernel kernel = {"ops/spmv/dictionary.cl", "collect_values", values->type,
                                .group_size = spgi_cooperative_size(context)};
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, spgi_filling_groups(context, count, LEAST_PER_GROUP),
        spg_arg_local(values->type, SPGI_VALUE_CODES), spg_arg_local(SPG_I32, SPGI_VALUE_CODES + 1),
        spg_in_buffer(values), spg_arg_i64(count), spg_arg_i64(values->count / count),
        spg_inout_buffer(dictionary->table), spg_inout_buffer(dictionary->owners));
}

spg_status spgi_dictionary_refill(spgi_dictionary *dictionary, const spg_buffer *values)
{
    SPGI_TRY(spgi_buffer_fill(dictionary->owners, 0));
    SPGI_TRY(collect(dictionary, values, spgi_min(SAMPLE, values->count)));
    return collect(dictionary, values, values->count);
}

spg_status spgi_dictionary_new(const spg_buffer *values, spgi_dictionary **dictionary)
{
    spg_context *const context = values->object.context;
    *dictionary = NULL;
    /* An owner is an entry's number, in 32 bits. */
    if (values->count >= INT32_MAX || context->capabilities.confuses_bytes)
        return SPG_OK;
    spgi_dictionary *const made = SPGI_NEW(spgi_dictionary, context, dispose_dictionary);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t count;
    SPGI_TRY(spgi_buffer_new(context, values->type, SPGI_VALUE_CODES + 1, &made->table));
    spgi_keep(made->table);
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, SPGI_VALUE_CODES + 1, &made->owners));
    spgi_keep(made->owners);
    SPGI_TRY(spgi_dictionary_refill(made, values));
    SPGI_TRY(spgi_buffer_read_index(made->owners, SPGI_VALUE_CODES, &count));
    made->first_count = (int32_t)count;
    *dictionary = count < SPGI_VALUE_CODES ? made : NULL;
    return SPG_OK;
}

spg_status spgi_value_store_init(spgi_value_store *store, const spg_buffer *like,
                                 spgi_dictionary *dictionary, int64_t cells, int64_t bytes)
{
    spg_buffer *values;
    spg_buffer *codes = NULL;
    SPGI_TRY(spgi_buffer_new(like->object.context, like->type, cells, &values));
    if (dictionary)
        SPGI_TRY(spgi_buffer_new(like->object.context, SPG_U8, bytes, &codes));
    *store = (spgi_value_store){spgi_keep(values), spgi_keep(codes), spgi_keep(dictionary)};
    return SPG_OK;
}

void spgi_value_store_drop(const spgi_value_store *store)
{
    spgi_drop(store->values);
    spgi_drop(store->codes);
    spgi_drop(store->dictionary);
}

static spg_status bind_store(spgi_binding *binding, const spg_arg *arg)
{
    const spgi_value_store *const store = arg->object;
    spgi_bind_view_begin(binding, "make_value_store");
    SPGI_TRY(spgi_bind_buffer(binding, store->values, false));
    if (store->codes) {
        SPGI_TRY(spgi_bind_buffer(binding, store->codes, false));
        SPGI_TRY(spgi_bind_buffer(binding, store->dictionary->table, false));
        SPGI_TRY(spgi_bind_buffer(binding, store->dictionary->owners, false));
    } else {
        for (int32_t i = 0; i < 3; i++)
            spgi_bind_literal(binding, 0);
    }
    spgi_bind_view_end(binding);
    return SPG_OK;
}

spg_arg spgi_in_store(const spgi_value_store *store)
{
    static const spgi_arg_kind kind = {bind_store};
    return (spg_arg){.tag = &kind, .object = store};
}
