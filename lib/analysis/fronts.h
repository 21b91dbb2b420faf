/* The plan of a multifrontal Cholesky factorisation.
 *
 * Each supernode has a front: a dense matrix whose first columns are its panel of L, and whose
 * remainder is the update that it hands to its parent. Fronts at one depth of the tree form a level
 * and are worked on together. Updates live for two levels, in two halves of a work space. */
#ifndef SPGI_FRONTS_H
#define SPGI_FRONTS_H

#include "analysis/supernodes.h"
#include "core/types.h"

#include "analysis/fronts_shared.h"

typedef enum spgi_front_job {
    SPGI_EXTEND_ADD,   /* add the children's updates */
    SPGI_POTRF,        /* the diagonal block at `column` */
    SPGI_TRSM,         /* the rows below it */
    SPGI_UPDATE_PANEL, /* the panel's later columns */
    SPGI_UPDATE_REMAINDER
} spgi_front_job;

/* One launch. Group g works on the front whose range in `group_starts` holds g. */
typedef struct spgi_front_step {
    spgi_front_job job;
    int64_t column;
    int64_t first_front, fronts;
    int64_t group_starts_at, groups;
} spgi_front_step;

typedef struct spgi_front_level {
    int64_t first_front, fronts;
    int64_t first_step, end_step;
    int64_t update_count; /* values in its updates */
    int64_t largest;      /* size of a front */
} spgi_front_level;

typedef struct spgi_front_plan {
    int64_t tile; /* rows and columns that one group updates */
    int64_t nnz, panel_count;
    int64_t update_counts[2]; /* the most of any even and any odd level */
    int64_t level_count;      /* the roots are level 0 */
    spgi_front_level *levels;
    int64_t step_count;
    spgi_front_step *steps;
    int64_t front_count;
    spgi_front *fronts;
    int64_t *children;
    int64_t group_start_count;
    int64_t *group_starts;
    int64_t row_count;
    int64_t *rows; /* for each row of each front: its row of A if it is one of its own, and
                    * otherwise its place in the parent's front */
    int64_t entry_count;
    int64_t *sources; /* for each entry of the lower triangle, as in spgi_graph */
    int64_t *places;  /* and where in the panels it goes */
} spgi_front_plan;

/* The first three are those of spgi_find_supernodes, after it. */
spg_status spgi_plan_fronts(const spgi_graph *graph, const int64_t *order,
                            const spgi_supernodes *supernodes, int64_t tile, spgi_front_plan *plan);

#endif
