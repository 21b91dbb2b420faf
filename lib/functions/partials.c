/* A shape is differentiated once, however many terms have it. */
#include "functions/partials.h"

#include <stdlib.h>

/* Each partial repeats up to the whole shape, so the work grows with the square of a term's size.
 */
#define MOST_WORK_PER_SHAPE ((int64_t)1 << 28)

/* The store's `partials` list, for each shape that has been differentiated, its nonzero ones and
 * then a slot of -1. `first_partials` says where each shape's begin, plus one. */
typedef struct partial {
    int32_t slot;
    int32_t shape;
} partial;

typedef struct workspace {
    spgi_store *store;
    spgi_text *stack, *code, *seen;
} workspace;

static spg_status list_variable_slots(spgi_words code, spgi_text *seen)
{
    seen->length = 0;
    for (int64_t i = 0; i < code.count; i++) {
        if (spgi_operation_of(code.at[i]) != SPG_OP_VARIABLE_)
            continue;
        const size_t slot = (size_t)spgi_number_of(code.at[i]);
        while (seen->length <= slot && !seen->failed)
            spgi_text_add(seen, "0");
        SPGI_TRY(spgi_text_check(seen));
        seen->data[slot] = '1';
    }
    if ((int64_t)seen->length * code.count > MOST_WORK_PER_SHAPE)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "one term has %zu variables and %" PRId64 " operations, too many to "
                         "differentiate",
                         seen->length, code.count);
    return SPG_OK;
}

static spg_status differentiate_shape(const workspace *work, int32_t shape)
{
    spgi_store *const store = work->store;
    const int64_t first = SPGI_ITEM_COUNT(partial, store->partials);
    SPGI_TRY(list_variable_slots(spgi_interned(&store->shapes, shape), work->seen));
    for (size_t slot = 0; slot < work->seen->length; slot++) {
        if (work->seen->data[slot] == '0')
            continue;
        partial found = {(int32_t)slot, 0};
        SPGI_TRY(
            spgi_derive(spgi_interned(&store->shapes, shape), found.slot, work->stack, work->code));
        if (work->code->length == 0)
            continue;
        SPGI_TRY(spgi_intern(&store->shapes, spgi_words_of(work->code), &found.shape));
        if (SPGI_ITEM_COUNT(int32_t, store->shapes.words) >= INT32_MAX / 2)
            return SPGI_FAIL(SPG_ERROR_OVERFLOW, "the derivatives would take over 2^30 operations");
        spgi_text_append(&store->partials, &found, sizeof found);
        SPGI_TRY(spgi_text_recover(&store->partials));
    }
    spgi_text_append(&store->partials, &(partial){-1, -1}, sizeof(partial));
    SPGI_TRY(spgi_text_recover(&store->partials));
    SPGI_ITEMS(int64_t, store->first_partials)[shape] = first + 1;
    return SPG_OK;
}

spg_status spgi_differentiate_shapes(spgi_store *store, const spgi_text *terms)
{
    const workspace work = {store, spgi_scratch_text(), spgi_scratch_text(), spgi_scratch_text()};
    if (!work.stack || !work.code || !work.seen)
        return SPG_ERROR_OUT_OF_MEMORY;
    while (SPGI_ITEM_COUNT(int64_t, store->first_partials) < store->shapes.count) {
        spgi_text_append(&store->first_partials, &(int64_t){0}, sizeof(int64_t));
        SPGI_TRY(spgi_text_recover(&store->first_partials));
    }
    for (int64_t t = 0; t < SPGI_ITEM_COUNT(spgi_term, *terms); t++) {
        const int32_t shape = SPGI_ITEMS(const spgi_term, *terms)[t].shape;
        if (SPGI_ITEMS(int64_t, store->first_partials)[shape] == 0)
            SPGI_TRY(differentiate_shape(&work, shape));
    }
    return SPG_OK;
}

spg_status spgi_derive_terms(const spgi_store *store, const spgi_term *terms, spgi_run run,
                             int64_t last, spgi_text *derived)
{
    derived->length = 0;
    for (int32_t t = run.begin; t < run.end; t++) {
        const spgi_term term = terms[t];
        const partial *next = SPGI_ITEMS(partial, store->partials) +
                              SPGI_ITEMS(int64_t, store->first_partials)[term.shape] - 1;
        for (; next->slot >= 0; next++) {
            const spgi_derived_term one = {
                SPGI_ITEMS(int32_t, store->indices)[term.indices + next->slot],
                {next->shape, term.constants, term.indices}};
            if (one.variable <= last)
                spgi_push_item(derived, &one, sizeof one);
        }
    }
    return spgi_text_check(derived);
}

/* The order is total, so that results do not depend on the sort. */
static int by_variable_then_origin(const void *left, const void *right)
{
    const spgi_derived_term *const a = left;
    const spgi_derived_term *const b = right;
    if (a->variable != b->variable)
        return a->variable < b->variable ? -1 : 1;
    return a->term.indices != b->term.indices ? a->term.indices - b->term.indices
                                              : a->term.shape - b->term.shape;
}

void spgi_sort_by_variable(spgi_text *derived)
{
    const int64_t count = SPGI_ITEM_COUNT(spgi_derived_term, *derived);
    if (count > 1)
        qsort(derived->data, (size_t)count, sizeof(spgi_derived_term), by_variable_then_origin);
}
