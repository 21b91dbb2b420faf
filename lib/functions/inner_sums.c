#include "functions/inner_sums.h"

/* One work-item adds this many terms. */
enum { LONGEST_RUN = 64 };

static int32_t inner_term_count(const spgi_store *store)
{
    return (int32_t)SPGI_ITEM_COUNT(spgi_term, store->inner_terms);
}

static spg_status record(spgi_store *store, spgi_inner_sum sum, int32_t *variable)
{
    *variable = spgi_inner(spgi_inner_count(store));
    spgi_text_append(&store->inner_sums, &sum, sizeof sum);
    return SPGI_CHECK_TEXTS(&store->inner_sums, &store->inner_terms);
}

/* Makes a sum of each run of the terms, and appends a term that stands for it. */
static spg_status add_level(spgi_store *store, spgi_run terms)
{
    for (int32_t at = terms.begin; at < terms.end; at += LONGEST_RUN) {
        const spgi_run run = {at, (int32_t)spgi_min(at + LONGEST_RUN, terms.end)};
        int32_t variable;
        SPGI_TRY(record(store, (spgi_inner_sum){.evaluated = run}, &variable));
        spgi_term load;
        SPGI_TRY(spgi_term_of_variable(store, variable, &load));
        spgi_text_append(&store->inner_terms, &load, sizeof load);
    }
    return SPG_OK;
}

spg_status spgi_add_inner_sum(spgi_store *store, const spgi_term *terms, int64_t count,
                              int32_t *variable)
{
    if (inner_term_count(store) + count >= INT32_MAX / 2)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a table holds at most 2^30 functions and terms");
    const spgi_run whole = {inner_term_count(store), inner_term_count(store) + (int32_t)count};
    spgi_text_append(&store->inner_terms, terms, (size_t)count * sizeof *terms);
    spgi_run top = whole;
    for (; top.end - top.begin > LONGEST_RUN; top = (spgi_run){top.end, inner_term_count(store)})
        SPGI_TRY(add_level(store, top));
    return record(store, (spgi_inner_sum){top, whole}, variable);
}

/* Gives the inner sums that the terms use a level of at least 1, and returns the highest. */
static int32_t visit(const spgi_store *store, const spgi_term *terms, spgi_run run, int32_t *levels)
{
    int32_t highest = 0;
    for (int32_t t = run.begin; t < run.end; t++) {
        const spgi_words code = spgi_interned(&store->shapes, terms[t].shape);
        for (int64_t i = 0; i < code.count; i++) {
            const int32_t variable = spgi_variable_loaded(store, terms[t], code.at[i]);
            if (variable >= 0)
                continue;
            int32_t *const level = &levels[spgi_inner(variable)];
            *level = (int32_t)spgi_max(*level, 1);
            highest = (int32_t)spgi_max(highest, *level);
        }
    }
    return highest;
}

/* Leaves 0 for the sums that are not needed, and returns the highest level. */
static int32_t find_levels(const spgi_store *store, const spgi_sums *sums, int32_t *levels)
{
    const spgi_term *const terms = spgi_inner_terms(store);
    int32_t highest = visit(store, spgi_terms_of(sums), spgi_all_terms(sums), levels);
    for (int32_t k = spgi_inner_count(store) - 1; k >= 0; k--)
        if (levels[k])
            visit(store, terms, spgi_inner_sum_at(store, k).evaluated, levels);
    for (int32_t k = 0; k < spgi_inner_count(store); k++)
        if (levels[k]) {
            levels[k] = 1 + visit(store, terms, spgi_inner_sum_at(store, k).evaluated, levels);
            highest = (int32_t)spgi_max(highest, levels[k]);
        }
    return highest;
}

/* A counting sort, which turns each level in `positions` into a position. */
static spg_status sort_by_level(const spgi_store *store, spgi_schedule *schedule, int32_t **order)
{
    const int32_t count = spgi_inner_count(store);
    int32_t *const ends = spgi_scratch(schedule->level_count + 2LL, sizeof *ends);
    *order = spgi_scratch(count, sizeof **order);
    if (!ends || !*order)
        return SPG_ERROR_OUT_OF_MEMORY;
    int32_t *const positions = schedule->positions;
    for (int32_t k = 0; k < count; k++)
        ends[positions[k] + 1] += positions[k] > 0;
    for (int32_t level = 1; level <= schedule->level_count; level++)
        ends[level + 1] += ends[level];
    for (int32_t k = 0; k < count; k++)
        if (positions[k] > 0) {
            positions[k] = ends[positions[k]]++;
            (*order)[positions[k]] = k;
        }
    schedule->level_ends = ends;
    return SPG_OK;
}

spg_status spgi_schedule_inner_sums(const spgi_store *store, const spgi_sums *sums,
                                    spgi_schedule *schedule)
{
    *schedule = (spgi_schedule){0};
    if (spgi_inner_count(store) == 0)
        return SPG_OK;
    schedule->positions = spgi_scratch(spgi_inner_count(store), sizeof(int32_t));
    if (!schedule->positions)
        return SPG_ERROR_OUT_OF_MEMORY;
    schedule->level_count = find_levels(store, sums, schedule->positions);
    if (schedule->level_count == 0)
        return SPG_OK;
    int32_t *order;
    SPGI_TRY(sort_by_level(store, schedule, &order));
    const int32_t needed = schedule->level_ends[schedule->level_count];
    if (store->variable_count + needed >= INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "variables and inner sums are numbered in 32 bits");
    SPGI_TRY(spgi_sums_new(&schedule->sums));
    schedule->sums->order = sums->order;
    schedule->sums->are_inner = true;
    for (int32_t i = 0; i < needed; i++) {
        const spgi_run run = spgi_inner_sum_at(store, order[i]).evaluated;
        spgi_text_append(&schedule->sums->terms, spgi_inner_terms(store) + run.begin,
                         (size_t)(run.end - run.begin) * sizeof(spgi_term));
        SPGI_TRY(spgi_sums_close(schedule->sums));
    }
    return SPG_OK;
}
