/* Linear systems for the tests of factors and solvers. */
#ifndef TESTS_SYSTEMS_H
#define TESTS_SYSTEMS_H

#include "support/reference.h"

/* D·L·Dᴴ for the Laplacian L of a grid and a diagonal D of uneven sizes, and of uneven phases if
 * the type is complex. */
reference scaled_laplacian(spg_type type, int64_t side);

/* Random rows of up to `longest` entries and a few long ones, with a diagonal that dominates. */
reference dominant_matrix(spg_type type, int64_t rows, int64_t longest);

/* The entries of A whose column less their row is from `low` to `high`. */
reference band_of(const reference *A, int64_t low, int64_t high);

/* A table as a real CSR matrix. */
spg_matrix *table_matrix(spg_context *context, int64_t rows, int64_t cols, const double *table);

double norm_of(const number *x, int64_t count);

/* ‖b − op(A)·x‖ / ‖b‖ */
double relative_residual(const reference *A, spg_op op, const number *b, const number *x);

/* The defaults, and a factor that the case owns; `options` may be NULL. */
spg_factor_options factor_options(void);
spg_factor *make_factor(const spg_matrix *A, spg_factor_kind kind,
                        const spg_factor_options *options);
spg_operator *operator_of(spg_factor *factor);

/* Solves with `cols` random columns, and checks each equation of op(A) to within rounding. */
void check_factor_solves(spg_context *context, spg_factor *factor, const reference *A, spg_op op,
                         int64_t cols);

/* The exported triangles and orders, applied to a vector, do what A does. */
void check_export(spg_factor *factor, const reference *A, spg_type type);
spg_factor_info factor_info(const spg_factor *factor);

/* The rows in reverse, which leaves a dominant matrix no use for its diagonal. */
reference reversed_rows(const reference *A);

/* A square matrix, with duplicates summed. It sorts the triplets. */
typedef struct triplet {
    int64_t row, col;
    number value;
} triplet;
reference from_triplets(int64_t rows, triplet *triplets, int64_t count);

/* Skips the case in a build without it. */
void need_suitesparse(void);

#endif
