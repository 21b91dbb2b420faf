#include "learn/shortlist.h"

#include "matrix/orient.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_NEWCOMERS = 100, /* that each classifier may add at once */
    GROWTH_DIVISOR = 2     /* and beyond those, this part of its share of the list */
};

/* The arrays that pass between the panels. A survey makes the rest anew. */
static const int32_t carried[] = {ITERATE, MULTIPLIERS, SCALES};

typedef struct candidate {
    double urge;
    int64_t feature;
} candidate;

bool spgi_shortlist_pays(const spgi_problem *p)
{
    return p->options.l1_ratio > 0 && p->features > p->samples && spgi_wants_cpu_shape(p->context);
}

spg_status spgi_shortlist_new(spgi_panel *whole, spgi_shortlist *list)
{
    const int64_t rows = whole->problem->features + 1;
    *list = (spgi_shortlist){whole, spgi_scratch(rows, sizeof *list->is_listed),
                             .features = spgi_scratch(rows, sizeof *list->features)};
    return list->is_listed && list->features ? SPG_OK : SPG_ERROR_OUT_OF_MEMORY;
}

static spg_buffer array_of(const spgi_panel *p, int32_t array)
{
    return spgi_buffer_part(p->by_feature, array * p->feature_plane,
                            (p->problem->features + 1) * p->width);
}

static spg_status fetch(const spgi_panel *p, int32_t array, void **host)
{
    const spg_buffer part = array_of(p, array);
    return spgi_buffer_fetch(&part, host);
}

static double value_at(const spgi_panel *p, const void *host, int64_t j, int32_t k)
{
    return spgi_get_value(host, p->problem->type, j * p->width + k).real;
}

static int by_falling_urge(const void *first, const void *second)
{
    const candidate *const a = first, *const b = second;
    if (a->urge != b->urge)
        return a->urge > b->urge ? -1 : 1;
    return a->feature < b->feature ? -1 : a->feature > b->feature;
}

/* A feature's urge is how far α is from meeting its constraint in the dual. */
static void enlist_for(spgi_shortlist *list, int32_t k, const void *pulled, const void *scales,
                       candidate *candidates)
{
    const spgi_panel *const p = list->whole;
    int64_t found = 0;
    for (int64_t j = 0; j < p->problem->features; j++) {
        const double excess = fabs(value_at(p, pulled, j, k)) - p->problem->options.l1_ratio;
        if (excess > 0 && !list->is_listed[j])
            candidates[found++] = (candidate){excess / sqrt(value_at(p, scales, j, k)), j};
    }
    qsort(candidates, (size_t)found, sizeof *candidates, by_falling_urge);
    const int64_t most = LEAST_NEWCOMERS + list->count / p->width / GROWTH_DIVISOR;
    for (int64_t i = 0; i < spgi_min(found, most); i++)
        list->is_listed[candidates[i].feature] = true;
}

static spg_status grow(spgi_shortlist *list)
{
    const spgi_panel *const p = list->whole;
    const int64_t features = p->problem->features;
    candidate *const candidates = spgi_scratch(features, sizeof *candidates);
    void *weights, *pulled, *scales;
    if (!candidates)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(fetch(p, ITERATE, &weights));
    SPGI_TRY(fetch(p, p->problem->options.free_bias ? BALANCED_PULLED : PULLED, &pulled));
    SPGI_TRY(fetch(p, SCALES, &scales));
    for (int64_t j = 0; j < features; j++)
        for (int32_t k = 0; k < p->width; k++)
            list->is_listed[j] |= value_at(p, weights, j, k) != 0;
    for (int32_t k = 0; k < p->width; k++)
        enlist_for(list, k, pulled, scales, candidates);
    list->count = 0;
    for (int64_t j = 0; j < features; j++)
        if (list->is_listed[j])
            list->features[list->count++] = j;
    list->features[list->count] = features;
    return SPG_OK;
}

/* Copies the listed rows of an array between the two panels. */
static spg_status carry(const spgi_shortlist *list, const spgi_panel *from, const spgi_panel *to,
                        int32_t array)
{
    const bool narrows = from == list->whole;
    void *source, *target;
    SPGI_TRY(fetch(from, array, &source));
    SPGI_TRY(fetch(to, array, &target));
    for (int64_t i = 0; i <= list->count; i++) {
        const int64_t j = list->features[i];
        for (int32_t k = 0; k < to->width; k++)
            spgi_set_value(target, to->problem->type, (narrows ? i : j) * to->width + k,
                           (spgi_complex){value_at(from, source, narrows ? j : i, k), 0});
    }
    spg_buffer part = array_of(to, array);
    return spgi_buffer_write(&part, target);
}

static spg_status carry_all(const spgi_shortlist *list, const spgi_panel *from,
                            const spgi_panel *to)
{
    for (int32_t i = 0; i < SPGI_COUNT(carried); i++)
        SPGI_TRY(SPGI_SCOPED(to->problem->context, carry(list, from, to, carried[i])));
    return SPG_OK;
}

static spg_status narrow_problem(const spgi_shortlist *list, spgi_problem *narrow)
{
    spg_buffer *listed;
    spg_matrix *columns;
    *narrow = *list->whole->problem;
    SPGI_TRY(spgi_buffer_from_indices(narrow->context, spgi_index_type(&narrow->X), list->count,
                                      list->features, &listed));
    SPGI_TRY(spg_matrix_submatrix(&list->whole->transposes->plain, 0, listed, NULL, &columns));
    const spg_status status = spgi_as_csr(columns, SPG_OP_TRANSPOSE, &narrow->X);
    spgi_drop(columns);
    narrow->features = list->count;
    return status;
}

spg_status spgi_shortlist_narrow(spgi_shortlist *list, spgi_panel **narrow)
{
    const spgi_problem *const whole = list->whole->problem;
    *narrow = NULL;
    if (list->count <= whole->features / 2)
        SPGI_TRY(SPGI_SCOPED(whole->context, grow(list)));
    if (list->count > whole->features / 2)
        return SPG_OK;
    spgi_problem *const problem = spgi_scratch(1, sizeof *problem);
    spgi_transposes *const transposes = spgi_scratch(1, sizeof *transposes);
    if (!problem || !transposes)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(narrow_problem(list, problem));
    SPGI_TRY(spgi_transposes_new(problem, transposes));
    SPGI_TRY(spgi_panel_narrow(list->whole, problem, transposes, narrow));
    return carry_all(list, list->whole, *narrow);
}

spg_status spgi_shortlist_widen(const spgi_shortlist *list, const spgi_panel *narrow)
{
    return carry_all(list, narrow, list->whole);
}
