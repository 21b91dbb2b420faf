/* The order in which fronts are factored, and where their updates lie meanwhile. */
#ifndef SPGI_BATCHES_H
#define SPGI_BATCHES_H

#include "analysis/fronts.h"

/* A run of fronts of one level, whose children are all in earlier batches. */
typedef struct spgi_batch {
    int32_t begin, end;
} spgi_batch;

typedef struct spgi_batches {
    int32_t count;
    spgi_batch *batches;
    int64_t update_count; /* the room that the updates need */
} spgi_batches;

/* Sets each front's `update_at`, keeping the room within `budget` values if the tree allows. */
spg_status spgi_make_batches(const spgi_job *job, const spgi_front_tree *tree, int32_t sides,
                             int64_t budget, spgi_batches *result);

#endif
