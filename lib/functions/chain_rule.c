/* Reverse accumulation, done on terms: Griewank and Walther, Evaluating Derivatives (2008).
 *
 * For f(x, s) with inner sums s_k(x, s_0 … s_k-1), going from the last sum to the first,
 *
 *     a_k = ∂f/∂s_k + Σ_{l > k} a_l ∂s_l/∂s_k,        df/dx_j = ∂f/∂x_j + Σ_k a_k ∂s_k/∂x_j.
 *
 * Each adjoint a_k becomes an inner sum itself. So every term of the result is short, and the
 * result can be differentiated in the same way. */
#include "functions/chain_rule.h"

#include "functions/inner_sums.h"

#include <stdlib.h>

/* A slope of more terms gets an inner sum, so that the rows which use it do not each repeat it. */
enum { MOST_REPEATED_TERMS = 4 };

typedef struct sum_state {
    spgi_run slopes; /* ∂s_k by the inner sums that vary, and then by the variables */
    int32_t visit;   /* the last search that reached it */
    int32_t adjoint; /* the last of its terms in `links`, plus one */
} sum_state;

typedef struct adjoint_link {
    spgi_term term;
    int32_t earlier;
} adjoint_link;

struct spgi_chain_rule {
    spgi_store *store;
    const spgi_sums *sums;
    sum_state *states;
    int32_t visit;
    spgi_text *slopes;  /* spgi_derived_term */
    spgi_text *own;     /* likewise: the partials of the terms at hand */
    spgi_text *reached; /* numbers of inner sums */
    spgi_text *links, *terms, *code;
};

static const spgi_derived_term *slopes_of(const spgi_chain_rule *rule)
{
    return SPGI_ITEMS(const spgi_derived_term, *rule->slopes);
}

static bool varies(const spgi_chain_rule *rule, int32_t variable)
{
    if (variable >= 0)
        return true;
    const spgi_run slopes = rule->states[spgi_inner(variable)].slopes;
    return slopes.begin < slopes.end;
}

static spg_status sum_gathered_terms(const spgi_chain_rule *rule, int32_t *variable)
{
    SPGI_TRY(spgi_text_check(rule->terms));
    return spgi_add_inner_sum(rule->store, SPGI_ITEMS(spgi_term, *rule->terms),
                              SPGI_ITEM_COUNT(spgi_term, *rule->terms), variable);
}

/* The terms are by one variable. */
static spg_status add_slope(const spgi_chain_rule *rule, const spgi_derived_term *terms,
                            int64_t count)
{
    if (count <= MOST_REPEATED_TERMS) {
        spgi_text_append(rule->slopes, terms, (size_t)count * sizeof *terms);
        return SPG_OK;
    }
    rule->terms->length = 0;
    for (int64_t i = 0; i < count; i++)
        spgi_text_append(rule->terms, &terms[i].term, sizeof terms[i].term);
    int32_t sum;
    spgi_derived_term slope = {.variable = terms->variable};
    SPGI_TRY(sum_gathered_terms(rule, &sum));
    SPGI_TRY(spgi_term_of_variable(rule->store, sum, &slope.term));
    spgi_text_append(rule->slopes, &slope, sizeof slope);
    return SPG_OK;
}

static spg_status list_slopes(const spgi_chain_rule *rule, int32_t number)
{
    const spgi_run whole = spgi_inner_sum_at(rule->store, number).whole;
    SPGI_TRY(
        spgi_derive_terms(rule->store, spgi_inner_terms(rule->store), whole, INT32_MAX, rule->own));
    spgi_sort_by_variable(rule->own);
    const spgi_derived_term *const own = SPGI_ITEMS(spgi_derived_term, *rule->own);
    const int64_t count = SPGI_ITEM_COUNT(spgi_derived_term, *rule->own);
    const int64_t first = SPGI_ITEM_COUNT(spgi_derived_term, *rule->slopes);
    if (first + count >= INT32_MAX / 2)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "the derivatives would take over 2^30 terms");
    for (int64_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && own[end].variable == own[begin].variable)
            end++;
        if (varies(rule, own[begin].variable))
            SPGI_TRY(add_slope(rule, own + begin, end - begin));
    }
    rule->states[number].slopes =
        (spgi_run){(int32_t)first, (int32_t)SPGI_ITEM_COUNT(spgi_derived_term, *rule->slopes)};
    return spgi_text_check(rule->slopes);
}

spg_status spgi_chain_rule_new(spgi_store *store, const spgi_sums *sums, spgi_chain_rule **rule)
{
    const int32_t count = spgi_inner_count(store);
    spgi_chain_rule *const made = spgi_scratch(1, sizeof *made);
    sum_state *const states = spgi_scratch(count, sizeof *states);
    if (!made || !states)
        return SPG_ERROR_OUT_OF_MEMORY;
    *made = (spgi_chain_rule){.store = store, .sums = sums, .states = states};
    spgi_text **const texts[] = {&made->slopes, &made->own,   &made->reached,
                                 &made->links,  &made->terms, &made->code};
    for (int32_t i = 0; i < SPGI_COUNT(texts); i++) {
        *texts[i] = spgi_scratch_text();
        if (!*texts[i])
            return SPG_ERROR_OUT_OF_MEMORY;
    }
    SPGI_TRY(spgi_differentiate_shapes(store, &sums->terms));
    SPGI_TRY(spgi_differentiate_shapes(store, &store->inner_terms));
    for (int32_t k = 0; k < count; k++)
        SPGI_TRY(list_slopes(made, k));
    *rule = made;
    return SPG_OK;
}

static void reach(const spgi_chain_rule *rule, int32_t variable)
{
    if (variable >= 0 || !varies(rule, variable) ||
        rule->states[spgi_inner(variable)].visit == rule->visit)
        return;
    rule->states[spgi_inner(variable)].visit = rule->visit;
    spgi_push_word(rule->reached, spgi_inner(variable));
}

/* Lists the run's own partials, and the inner sums that they lead to, whose slopes it counts. */
static spg_status search(spgi_chain_rule *rule, spgi_run run, int64_t last, int64_t *slope_count)
{
    SPGI_TRY(spgi_derive_terms(rule->store, spgi_terms_of(rule->sums), run, last, rule->own));
    rule->visit++;
    rule->reached->length = 0;
    for (int64_t i = 0; i < SPGI_ITEM_COUNT(spgi_derived_term, *rule->own); i++)
        reach(rule, SPGI_ITEMS(spgi_derived_term, *rule->own)[i].variable);
    for (int64_t i = 0; i < SPGI_ITEM_COUNT(int32_t, *rule->reached); i++) {
        const spgi_run slopes = rule->states[SPGI_ITEMS(int32_t, *rule->reached)[i]].slopes;
        *slope_count += slopes.end - slopes.begin;
        for (int32_t k = slopes.begin; k < slopes.end && slopes_of(rule)[k].variable < 0; k++)
            reach(rule, slopes_of(rule)[k].variable);
    }
    return spgi_text_check(rule->reached);
}

spg_status spgi_check_jacobian_size(spgi_chain_rule *rule, int64_t most)
{
    const int64_t rows = spgi_inner_count(rule->store) > 0 ? spgi_sum_count(rule->sums) : 0;
    int64_t count = 0;
    for (int64_t row = 0; row < rows && count <= most; row++)
        SPGI_TRY(search(rule, spgi_terms_of_function(rule->sums, row), INT32_MAX, &count));
    if (count > most)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                         "a long sum under a function makes this matrix dense, with over 2^28 "
                         "terms: give the sum a variable of its own");
    return SPG_OK;
}

/* A term goes to the result, or to the adjoint of the inner sum that it was taken by. */
static void deliver(const spgi_chain_rule *rule, spgi_derived_term one, spgi_text *derived)
{
    if (one.variable >= 0) {
        spgi_text_append(derived, &one, sizeof one);
    } else if (varies(rule, one.variable)) {
        int32_t *const last = &rule->states[spgi_inner(one.variable)].adjoint;
        spgi_text_append(rule->links, &(adjoint_link){one.term, *last}, sizeof(adjoint_link));
        *last = (int32_t)SPGI_ITEM_COUNT(adjoint_link, *rule->links);
    }
}

static spg_status pass_through(const spgi_chain_rule *rule, sum_state *sum, int64_t last,
                               spgi_text *derived)
{
    SPGI_TRY(spgi_text_check(rule->links));
    rule->terms->length = 0;
    while (sum->adjoint > 0) {
        const adjoint_link link = SPGI_ITEMS(adjoint_link, *rule->links)[sum->adjoint - 1];
        spgi_text_append(rule->terms, &link.term, sizeof link.term);
        sum->adjoint = link.earlier;
    }
    int32_t adjoint;
    SPGI_TRY(sum_gathered_terms(rule, &adjoint));
    for (int32_t k = sum->slopes.begin; k < sum->slopes.end; k++) {
        spgi_derived_term one = slopes_of(rule)[k];
        if (one.variable > last)
            break;
        SPGI_TRY(spgi_multiply_term(rule->store, SPG_OP_VARIABLE_, adjoint, rule->code, &one.term));
        deliver(rule, one, derived);
    }
    return SPG_OK;
}

static int descending(const void *left, const void *right)
{
    return *(const int32_t *)right - *(const int32_t *)left;
}

spg_status spgi_apply_chain_rule(spgi_chain_rule *rule, spgi_run run, int64_t last,
                                 spgi_text *derived)
{
    if (spgi_inner_count(rule->store) == 0)
        return spgi_derive_terms(rule->store, spgi_terms_of(rule->sums), run, last, derived);
    SPGI_TRY(search(rule, run, last, &(int64_t){0}));
    derived->length = rule->links->length = 0;
    for (int64_t i = 0; i < SPGI_ITEM_COUNT(spgi_derived_term, *rule->own); i++)
        deliver(rule, SPGI_ITEMS(spgi_derived_term, *rule->own)[i], derived);
    int32_t *const reached = SPGI_ITEMS(int32_t, *rule->reached);
    const int64_t count = SPGI_ITEM_COUNT(int32_t, *rule->reached);
    if (count > 1)
        qsort(reached, (size_t)count, sizeof *reached, descending);
    for (int64_t i = 0; i < count; i++)
        SPGI_TRY(pass_through(rule, &rule->states[reached[i]], last, derived));
    return spgi_text_check(derived);
}
