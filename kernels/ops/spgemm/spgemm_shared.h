/* The passes and tiers of a sparse product, for host and kernels. */
#ifndef SPGI_KERNELS_OPS_SPGEMM_SPGEMM_SHARED_H
#define SPGI_KERNELS_OPS_SPGEMM_SPGEMM_SHARED_H

typedef enum spgi_pass { SPGI_COUNTING, SPGI_LISTING, SPGI_SUMMING } spgi_pass;

typedef enum spgi_tier {
    SPGI_MERGED, /* a work-item merges a few short rows of B */
    SPGI_TINY,   /* a row of these four fits local memory whole */
    SPGI_SMALL,
    SPGI_MEDIUM,
    SPGI_LARGE,
    SPGI_NARROW, /* columns are marked in one small bitmap */
    SPGI_WIDE,   /* or in a large one, a window at a time; values are summed in segments */
    SPGI_SORTED, /* the whole device expands and sorts the products */
    SPGI_TIERS
} spgi_tier;

enum { SPGI_NARROW_WORDS = 4096 };

enum {
    SPGI_MERGED_ROWS = 8,   /* the most that a work-item merges */
    SPGI_SORTED_PIECE = 256 /* a run of equal keys is summed in pieces that end at its multiples */
};

#endif
