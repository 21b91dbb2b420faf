/* The plan of a multifrontal Cholesky factorisation.
 *
 * Each supernode has a front: a dense matrix whose first columns are its panel of L, and whose
 * remainder is the update that it hands to its parent. Fronts at one depth of the tree form a level
 * and are worked on together. Updates live for two levels, in two halves of a work space. */
#ifndef SPGI_FRONTS_H
#define SPGI_FRONTS_H

#include "solve/supernodes.h"

/* As in the kernels' fronts.h. Fronts are numbered level by level, the widest first. */
typedef struct spgi_front {
    int64_t first, width, size, rows_at; /* as in spgi_supernode */
    int64_t panel_at, update_at;
    int64_t parent_rows_at;
    int64_t first_child, end_child; /* in `children` */
} spgi_front;

enum {
    SPGI_BLOCK = 32, /* columns that are factored in one step */
    SPGI_STRIP = 8   /* columns of a front that one group assembles */
};

typedef enum spgi_front_job {
    SPGI_ASSEMBLE,     /* add the children's updates */
    SPGI_FACTOR_BLOCK, /* the diagonal block at `column` */
    SPGI_DIVIDE_BLOCK, /* the rows below it */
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
    spgi_object object;
    int32_t side; /* a square group of side² work-items updates a tile; 1 in CPU shape */
    int64_t tile; /* rows and columns of a tile */
    int64_t nnz, panel_count, row_count;
    int64_t update_counts[2]; /* the most of any even and any odd level */
    int64_t level_count;      /* the roots are level 0 */
    spgi_front_level *levels;
    spgi_front_step *steps;
    spg_buffer *fronts;
    spg_buffer *children;
    spg_buffer *group_starts;
    spg_buffer *rows;    /* for each row of each front: its row of A if it is one of its own, and
                          * otherwise its place in the parent's front */
    spg_buffer *sources; /* for each entry of the lower triangle, as in spgi_graph */
    spg_buffer *places;  /* and where in the panels it goes */
} spgi_front_plan;

/* The arguments are those of spgi_find_supernodes, after it. The caller drops the plan. */
spg_status spgi_front_plan_keep_new(spg_context *context, const spgi_graph *graph,
                                    const int64_t *order, const spgi_supernodes *supernodes,
                                    spgi_front_plan **kept);

#endif
