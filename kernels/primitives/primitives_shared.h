/* The kinds and sizes of the primitives, for host and kernels. */
#ifndef SPGI_KERNELS_PRIMITIVES_PRIMITIVES_SHARED_H
#define SPGI_KERNELS_PRIMITIVES_PRIMITIVES_SHARED_H

typedef enum spgi_update_kind {
    SPGI_FILL,           /* y = alpha */
    SPGI_COPY,           /* y = x */
    SPGI_CONJUGATE,      /* y = conj(x) */
    SPGI_SCALE,          /* y = alpha·y */
    SPGI_SCALE_OR_CLEAR, /* the same, but 0 for an alpha of 0 whatever y held */
    SPGI_ADD_SCALED      /* y += alpha·x */
} spgi_update_kind;

/* What a reduction of segments makes of each value first. */
typedef enum spgi_segment_term { SPGI_AS_IS, SPGI_ABS, SPGI_ABS2, SPGI_NEGATED } spgi_segment_term;

enum {
    SPGI_UPDATED_ITEMS = 4, /* elements to a work-item */
    SPGI_DIGIT_BITS = 8     /* that one pass of the sort takes */
};

#endif
