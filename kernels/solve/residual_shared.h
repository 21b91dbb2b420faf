/* What the kernel of the compensated residual can be asked for, and what it leaves. */
#ifndef SPGI_KERNELS_SOLVE_RESIDUAL_SHARED_H
#define SPGI_KERNELS_SOLVE_RESIDUAL_SHARED_H

typedef enum spgi_line_job {
    SPGI_RESIDUAL,             /* b − A·x, with all the sizes */
    SPGI_RESIDUAL_ABOVE_NOISE, /* the same, but 0 in a row that is at rounding level */
    SPGI_NORMAL_RESIDUAL,      /* W·Aᴴx, with the sizes W·|A|ᵀ|y| */
    SPGI_LINE_NORMS            /* the 2-norm of each line, with no sizes */
} spgi_line_job;

/* The columns of sizes: s = |A|·|x| + |b|; s, r and b over the largest entry of their row; r / s.
 */
enum {
    SPGI_TERMS,
    SPGI_EVEN_TERMS,
    SPGI_EVEN_RESIDUAL,
    SPGI_EVEN_RHS,
    SPGI_COMPONENTWISE,
    SPGI_SIZE_COLUMNS
};

/* A longer line takes a whole group. */
enum { SPGI_LONG_LINE = 256 };

#endif
