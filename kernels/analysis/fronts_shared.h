/* The fronts of a multifrontal factor and the work on them, as the analysis lays them out and the
 * kernels read them. */
#ifndef SPGI_KERNELS_FRONTS_SHARED_H
#define SPGI_KERNELS_FRONTS_SHARED_H

/* A front has `width` rows and columns of its own, and a border of rows that its ancestors own. Its
 * panel is its own columns, column-major. Its update is the lower triangle of the rest, packed by
 * columns. An LU factor has a second side of each, which holds the transposed upper part. */
typedef struct spgi_front {
    spg_i64 panel_at, update_at;
    spg_i32 border_at; /* in the arrays of border rows */
    spg_i32 first, width, size;
    spg_i32 parent; /* -1 for a root */
    spg_i32 child_count;
} spgi_front;

typedef enum spgi_front_job {
    SPGI_EXTEND_ADD,   /* the children's updates */
    SPGI_PIVOT,        /* factor and invert the diagonal block at `column` */
    SPGI_TRSM,         /* the rows below it */
    SPGI_UPDATE_PANEL, /* `span` columns from `column` on, from the `span` before them */
    SPGI_UPDATE_REST,  /* the update, from the whole panel */
    SPGI_FORWARD,      /* the solve with a level; `span` is the most blocks in a front */
    SPGI_BACKWARD
} spgi_front_job;

/* What a group, or a run of groups, works on: one of a front's strips, or its tiles from one on. */
typedef struct spgi_front_task {
    spg_i32 front, part;
} spgi_front_task;

/* Columns of a front to extend and add to, from the pieces up to the next strip's. A piece is a
 * task too: a child, and the first column of its update that falls in the strip. */
typedef struct spgi_strip {
    spg_i32 begin, end, first_piece;
} spgi_strip;

#endif
