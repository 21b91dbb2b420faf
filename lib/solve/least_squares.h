/* Least squares for columns of any scale, with the solution of least norm. */
#ifndef SPGI_LEAST_SQUARES_H
#define SPGI_LEAST_SQUARES_H

#include "krylov/krylov.h"
#include "solve/residual.h"

enum { SPGI_MOST_NULL_VECTORS = 32 };

/* Orthonormal vectors, which the scope owns. */
typedef struct spgi_basis {
    spg_vector *vectors[SPGI_MOST_NULL_VECTORS + 1];
    int32_t count;
} spgi_basis;

/* The method works on A·W, and what it finds, times W and less its part in the null space of A, is
 * added to x. */
typedef struct spgi_column_scaling {
    spg_buffer *inverse_norms; /* of the columns, as powers of two; 0 for an empty column */
    spg_buffer *weights;       /* W, or NULL for the identity */
    double least_norm;         /* of a column of A·W */
    spgi_basis null_space;
} spgi_column_scaling;

/* What a search for the null space works with. */
typedef struct spgi_least_squares {
    const spg_operator *A;
    const spgi_lines *lines;
    spgi_krylov *krylov;
    spg_vector *residual; /* the method's */
    const spg_solve_options *options;
} spgi_least_squares;

/* least_squares.c */
spg_status spgi_scale_columns(const spgi_least_squares *problem, spgi_column_scaling *scaling);

/* Turns what the method found into a correction of x. */
spg_status spgi_unscale(const spgi_column_scaling *scaling, spg_vector *correction);

/* null_space.c: the null space of A, less its empty columns, for weights that even the columns out
 * and their copy on the host. `complete` is false if it has over `most` vectors, or is not found.
 */
spg_status spgi_find_null_space(const spgi_least_squares *problem, const spg_buffer *weights,
                                const double *host_weights, int32_t most, spgi_basis *basis,
                                bool *complete);

/* x −= Q·Qᴴx */
spg_status spgi_project_out(const spgi_basis *basis, spg_vector *x);

#endif
