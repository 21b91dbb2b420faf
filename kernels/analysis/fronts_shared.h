/* A front of a multifrontal factor, as the analysis lays it out and the kernels read it. */
#ifndef SPGI_KERNELS_FRONTS_SHARED_H
#define SPGI_KERNELS_FRONTS_SHARED_H

/* Fronts are numbered level by level, the widest first. */
typedef struct spgi_front {
    spg_i64 rows_at; /* in the plan's `rows` */
    spg_i64 panel_at, update_at;
    spg_i64 parent_rows_at;
    spg_i32 first, width, size;     /* as in spgi_supernode */
    spg_i32 first_child, end_child; /* in the plan's `children` */
    spg_i32 padding;
} spgi_front;

enum {
    SPGI_BLOCK = 32,     /* columns that are factored in one step */
    SPGI_STRIP = 8,      /* columns of a front that one group extends and adds */
    SPGI_TILE_DEPTH = 16 /* columns of a panel that an update holds in local memory */
};

#endif
