/* Cutting functions into pieces, and choosing the shapes to compile. */
#include "functions/plan.h"

#include <stdlib.h>

enum { MOST_COMPILED_SHAPES = 250, SPLIT = -1 };

static void dispose_plan(void *self)
{
    spgi_interner_free(&((spgi_plan *)self)->lists);
    spgi_text_free(&((spgi_plan *)self)->code);
}

static int32_t term_count(const spgi_plan *plan, int64_t function)
{
    return spgi_sum_start(plan->sums, function + 1) - spgi_sum_start(plan->sums, function);
}

static spg_status list_of_terms(spgi_plan *plan, int32_t first, int32_t count, int32_t *list)
{
    int32_t shapes[SPGI_MOST_FUSED_TERMS];
    for (int32_t i = 0; i < count; i++)
        shapes[i] = spgi_terms_of(plan->sums)[first + i].shape;
    return spgi_intern(&plan->lists, (spgi_words){shapes, count}, list);
}

static int64_t cost_of(const spgi_plan *plan, int32_t list)
{
    const spgi_words shapes = spgi_interned(&plan->lists, list);
    int64_t cost = 1;
    for (int64_t i = 0; i < shapes.count; i++)
        cost += spgi_interned(&plan->store->shapes, shapes.at[i]).count + 1;
    return cost;
}

typedef struct candidate {
    int32_t list;
    int32_t uses;
} candidate;

static int most_used_first(const void *left, const void *right)
{
    const candidate *const a = left;
    const candidate *const b = right;
    return a->uses != b->uses ? (a->uses < b->uses) - (a->uses > b->uses) : a->list - b->list;
}

/* Counts each list's uses, and numbers from 1 in `ranks` those that the budget allows to compile.
 */
static spg_status rank_lists(const spgi_plan *plan, const int32_t *lists, int64_t count,
                             int32_t *uses, int32_t *ranks)
{
    for (int64_t i = 0; i < count; i++)
        if (lists[i] != SPLIT)
            uses[lists[i]]++;
    candidate *const candidates = spgi_scratch(plan->lists.count, sizeof *candidates);
    if (!candidates)
        return SPG_ERROR_OUT_OF_MEMORY;
    size_t found = 0;
    for (int32_t list = 0; list < plan->lists.count; list++)
        if (uses[list] >= plan->store->compile_threshold)
            candidates[found++] = (candidate){list, uses[list]};
    qsort(candidates, found, sizeof *candidates, most_used_first);
    int64_t budget = plan->store->compile_budget;
    int32_t chosen = 0;
    for (size_t i = 0; i < found && chosen < MOST_COMPILED_SHAPES; i++)
        if (cost_of(plan, candidates[i].list) <= budget) {
            budget -= cost_of(plan, candidates[i].list);
            ranks[candidates[i].list] = ++chosen;
        }
    return SPG_OK;
}

static bool has_common_terms(const spgi_plan *plan, int32_t list, const int32_t *shape_uses)
{
    const spgi_words shapes = spgi_interned(&plan->lists, list);
    int64_t common = 0;
    for (int64_t i = 0; i < shapes.count; i++)
        common += shape_uses[shapes.at[i]] >= plan->store->compile_threshold;
    return shapes.count > 1 && 2 * common > shapes.count;
}

/* Splitting costs further passes over the result, so a few odd functions are left whole. */
static spg_status split_rare_functions(const spgi_plan *plan, int32_t *lists)
{
    const int64_t count = spgi_sum_count(plan->sums);
    int32_t *const uses = spgi_scratch(plan->lists.count, sizeof *uses);
    int32_t *const ranks = spgi_scratch(plan->lists.count, sizeof *ranks);
    int32_t *const shape_uses = spgi_scratch(plan->store->shapes.count, sizeof *shape_uses);
    if (!uses || !ranks || !shape_uses)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(rank_lists(plan, lists, count, uses, ranks));
    for (int32_t t = 0; t < spgi_sum_start(plan->sums, count); t++)
        shape_uses[spgi_terms_of(plan->sums)[t].shape]++;
    int64_t would_split = 0;
    for (int32_t list = 0; list < plan->lists.count; list++) {
        if (ranks[list] || !has_common_terms(plan, list, shape_uses))
            uses[list] = 0;
        would_split += uses[list];
    }
    for (int64_t f = 0; f < count && would_split > count / 100; f++)
        if (lists[f] != SPLIT && uses[lists[f]] > 0)
            lists[f] = SPLIT;
    return SPG_OK;
}

/* Leaves each piece's list in `piece_shapes`. */
static spg_status cut_functions(spgi_plan *plan, int32_t *lists)
{
    const int64_t count = spgi_sum_count(plan->sums);
    for (int64_t f = 0; f < count; f++) {
        lists[f] = SPLIT;
        if (term_count(plan, f) <= SPGI_MOST_FUSED_TERMS)
            SPGI_TRY(
                list_of_terms(plan, spgi_sum_start(plan->sums, f), term_count(plan, f), &lists[f]));
    }
    SPGI_TRY(SPGI_SCOPED(NULL, split_rare_functions(plan, lists)));
    for (int64_t f = 0; f < count; f++)
        plan->starts[f + 1] = plan->starts[f] + (lists[f] == SPLIT ? term_count(plan, f) : 1);
    plan->piece_count = plan->starts[count];
    int32_t *const pieces = spgi_scratch(plan->piece_count, sizeof *pieces);
    if (!pieces)
        return SPG_ERROR_OUT_OF_MEMORY;
    plan->piece_shapes = pieces;
    for (int64_t f = 0; f < count; f++) {
        pieces[plan->starts[f]] = lists[f];
        for (int32_t t = 0; lists[f] == SPLIT && t < term_count(plan, f); t++)
            SPGI_TRY(list_of_terms(plan, spgi_sum_start(plan->sums, f) + t, 1,
                                   &pieces[plan->starts[f] + t]));
    }
    return SPG_OK;
}

static spg_status number_shapes(spgi_plan *plan)
{
    int32_t *const uses = spgi_scratch(plan->lists.count, sizeof *uses);
    int32_t *const ranks = spgi_scratch(plan->lists.count, sizeof *ranks);
    if (!uses || !ranks)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(rank_lists(plan, plan->piece_shapes, plan->piece_count, uses, ranks));
    for (int32_t list = 0; list < plan->lists.count; list++)
        plan->compiled_count += ranks[list] > 0;
    plan->shape_count = plan->compiled_count;
    for (int32_t list = 0; list < plan->lists.count; list++)
        if (uses[list] > 0 && !ranks[list])
            ranks[list] = ++plan->shape_count;
    plan->records = spgi_scratch(plan->shape_count, sizeof *plan->records);
    plan->shape_lists = spgi_scratch(plan->shape_count, sizeof *plan->shape_lists);
    if (!plan->records || !plan->shape_lists)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t list = 0; list < plan->lists.count; list++)
        if (ranks[list]) {
            plan->records[ranks[list] - 1].count = uses[list];
            plan->shape_lists[ranks[list] - 1] = list;
        }
    for (int32_t piece = 0; piece < plan->piece_count; piece++)
        plan->piece_shapes[piece] = ranks[plan->piece_shapes[piece]] - 1;
    return SPG_OK;
}

spg_status spgi_plan_pieces(const spgi_store *store, const spgi_sums *sums, spgi_plan **plan)
{
    spgi_plan *const made = SPGI_NEW(spgi_plan, NULL, dispose_plan);
    int32_t *const starts = spgi_scratch(spgi_sum_count(sums) + 1, sizeof *starts);
    int32_t *const lists = spgi_scratch(spgi_sum_count(sums), sizeof *lists);
    if (!made || !starts || !lists)
        return SPG_ERROR_OUT_OF_MEMORY;
    made->store = store;
    made->sums = sums;
    made->starts = starts;
    *plan = made;
    SPGI_TRY(cut_functions(made, lists));
    return number_shapes(made);
}
