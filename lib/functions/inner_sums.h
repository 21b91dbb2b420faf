/* Inner sums: the wide parts of terms, which are evaluated once, ahead of the terms that use them.
 *
 * To a term, inner sum k is the variable -1 - k, and it uses only those before it. On the device
 * their values follow a copy of x. */
#ifndef SPGI_INNER_SUMS_H
#define SPGI_INNER_SUMS_H

#include "functions/terms.h"

/* Runs of the store's inner terms. A long sum is evaluated as a tree of short ones, and is
 * differentiated whole; the lower nodes of that tree have no `whole`. */
typedef struct spgi_inner_sum {
    spgi_run evaluated, whole;
} spgi_inner_sum;

/* From a sum's number to its variable, and back. */
static inline int32_t spgi_inner(int32_t number) { return -1 - number; }

static inline int32_t spgi_inner_count(const spgi_store *store)
{
    return (int32_t)SPGI_ITEM_COUNT(spgi_inner_sum, store->inner_sums);
}

static inline spgi_inner_sum spgi_inner_sum_at(const spgi_store *store, int32_t number)
{
    return SPGI_ITEMS(const spgi_inner_sum, store->inner_sums)[number];
}

static inline const spgi_term *spgi_inner_terms(const spgi_store *store)
{
    return SPGI_ITEMS(const spgi_term, store->inner_terms);
}

/* `terms` lie outside the store. */
spg_status spgi_add_inner_sum(spgi_store *store, const spgi_term *terms, int64_t count,
                              int32_t *variable);

/* The inner sums that some functions need, in levels that each use only those before. */
typedef struct spgi_schedule {
    spgi_sums *sums;     /* NULL if they need none */
    int32_t *positions;  /* of each of the store's among them */
    int32_t *level_ends; /* with a 0 before the first */
    int32_t level_count;
} spgi_schedule;

/* The scope owns what these make. */
spg_status spgi_schedule_inner_sums(const spgi_store *store, const spgi_sums *sums,
                                    spgi_schedule *schedule);

/* inlining.c: the same functions with their inner sums written out, in a store of their own. */
spg_status spgi_inline_inner_sums(const spgi_store *store, const spgi_sums *sums,
                                  spgi_store **inlined_store, spgi_sums **inlined);

#endif
