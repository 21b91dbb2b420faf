/* Cholesky, LDLᵀ and LU by the multifrontal method: Duff and Reid (1983), and Liu (1992). A front F
 * is its entries of A, extended and added to by its children's updates. For each block of its
 * columns, F₁₁⁻¹ = M′ᵀ·S·M,   P = F₂₁·M′ᵀ,   P′ = F₁₂ᵀ·Mᵀ,   F₂₂ −= P·S·P′ᵀ, and the panel keeps M
 * and P. M′ and P′ are the conjugates of M and P for a Hermitian matrix, the same for a symmetric
 * one, and a second side for LU. The diagonal S has entries of size 1.
 *
 * What is factored is the matrix as it is stored, so Aᵀ for CSC, scaled by powers of two. */
#ifndef SPGI_MULTIFRONTAL_H
#define SPGI_MULTIFRONTAL_H

#include "analysis/steps.h"
#include "factor/factor.h"
#include "factor/multifrontal/sizes_shared.h"
#include "jit/launch.h"

/* The result of one factorisation. */
typedef struct spgi_numeric {
    spgi_object object;
    spg_buffer *exponents; /* of the rows' scaling, and at `cols_at` of the columns' */
    spg_buffer *panels;
    spg_buffer *pivots;
    spg_buffer *signs, *pivot_rows; /* NULL without pivoting */
    bool substitutes; /* a Cholesky factor's diagonal blocks hold L, not its inverse */
    bool rough;       /* it is not near enough to the matrix to tell its determinant */
    int32_t tallies[SPGI_TALLIES];
} spgi_numeric;

/* What the analysis leaves on the device; spgi_front_tree and spgi_front_plan describe most. */
typedef enum spgi_front_array {
    SPGI_FRONTS,
    SPGI_TASKS,
    SPGI_STRIPS,
    SPGI_PIECES,
    SPGI_FRONT_OF,
    SPGI_BORDER_ROWS,
    SPGI_BORDER_PLACES,
    SPGI_FIRST_TERMS,
    SPGI_NEXT_TERMS,
    SPGI_ORDERS,    /* the stored row at each turn, and at `cols_at` the stored column */
    SPGI_TURNS,     /* the reverse */
    SPGI_EXPONENTS, /* from the matching; empty without one */
    SPGI_FRONT_ARRAYS
} spgi_front_array;

typedef struct spgi_multifrontal {
    spgi_object object;
    spgi_pivoting pivoting;
    bool hermitian, by_columns;
    spg_type value_type, panel_type;
    spgi_front_shape shape;
    int32_t n, interior; /* the rows that are factored come first */
    int32_t cols_at;     /* n for LU, and otherwise 0 */
    int64_t panel_count, side_stride, update_count;
    int64_t schur_at; /* the panel of the rows that are not factored */
    double symmetry;  /* of the pattern, after the matching */
    double flops;     /* of the steps */
    spgi_front_step *steps;
    int64_t factor_steps, step_count;
    spg_buffer *arrays[SPGI_FRONT_ARRAYS];
    spgi_numeric *numeric; /* NULL until values are factored */
    bool ever_factored;
    bool needs_care; /* the last Cholesky factorisation did */
    bool unstable;   /* the last factorisation failed for its pivots, not for a singular matrix */
} spgi_multifrontal;

spg_status spgi_multifrontal_analyse(spg_factor *factor, const spg_matrix *A);
spg_status spgi_multifrontal_compute(spg_factor *factor, const spg_matrix *A);
spg_status spgi_multifrontal_solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X);
spg_status spgi_multifrontal_fetch(const spg_factor *factor, bool lower, spgi_host_csr *triangle);
spg_status spgi_multifrontal_fetch_pivots(const spg_factor *factor, spgi_complex *pivots,
                                          int64_t *exponent);
spg_status spgi_multifrontal_reorder(const spg_factor *factor, int64_t *row_order,
                                     int64_t *col_order);

#define SPGI_MULTIFRONTAL_RESULTS \
    spgi_multifrontal_solve, spgi_multifrontal_fetch, spgi_multifrontal_fetch_pivots, \
        spgi_multifrontal_reorder

/* numeric.c: factors `stored` into `numeric`. */
typedef enum spgi_manner {
    SPGI_OLD_PIVOTS, /* LU: those of the last factorisation */
    SPGI_USUAL,
    SPGI_CAREFUL /* Cholesky substitutes; the others perturb more */
} spgi_manner;
spg_status spgi_numeric_new(const spgi_multifrontal *state, spgi_numeric **numeric);
spg_status spgi_factor_fronts(const spg_factor *factor, const spg_matrix *stored,
                              spgi_manner manner, spgi_numeric *numeric);

/* solve.c: with the stored matrix, or with its scaled form. */
typedef struct spgi_solve_form {
    bool transposed, conjugated, scaled;
} spgi_solve_form;
spg_status spgi_solve_fronts(const spgi_multifrontal *state, const spgi_numeric *numeric,
                             spgi_solve_form form, const spg_dense *B, spg_dense *X);

/* probe.c */
typedef struct spgi_verdict {
    bool singular, unstable;
    int64_t row; /* where the failure shows most */
    int32_t refinement_steps;
    double first_error; /* the backward error before any */
} spgi_verdict;
spg_status spgi_probe(const spgi_multifrontal *state, const spgi_numeric *numeric,
                      const spg_matrix *stored, spgi_verdict *verdict);

/* The rows' part, or the columns', of an array that has both. */
static inline spg_buffer spgi_side_of(const spgi_multifrontal *state, const spg_buffer *both,
                                      bool cols)
{
    return spgi_buffer_part(both, cols ? state->cols_at : 0, state->n);
}

/* For a kernel whose registers are to leave room for `items` work-items on a multiprocessor. */
static inline int64_t spgi_resident_groups(spg_type type, int32_t group_size, int32_t items)
{
    return spgi_max(1, spgi_min(16, (type == SPG_C64 ? items / 2 : items) / group_size));
}

static inline double spgi_epsilon(spg_type type)
{
    return spgi_is_double(type) ? 0x1p-52 : 0x1p-23;
}

#endif
