/* Linear operators and iterative solvers. Part of <sparsegpu.h>. */
#ifndef SPARSEGPU_API_SOLVE_H
#define SPARSEGPU_API_SOLVE_H

#include "base.h"

/* Anything that maps a vector to a vector: a system's matrix, or a preconditioner. */
typedef struct spg_operator spg_operator;

/* Queues y = op(operator)·x on the context; it may call the library. Any status but SPG_OK ends
 * the solve with that status. */
typedef spg_status (*spg_apply_callback)(void *user, spg_op op, const spg_vector *x, spg_vector *y);

/* Multiplies by the matrix as it is at the time, through its tuned layout if it has one. */
SPG_API spg_status spg_operator_from_matrix(const spg_matrix *A, spg_operator **result);

/* `release` may be NULL; it is not called if this call fails. */
SPG_API spg_status spg_operator_from_callback(spg_context *context, spg_type value_type,
                                              int64_t rows, int64_t cols, spg_apply_callback apply,
                                              spg_release_callback release, void *user,
                                              spg_operator **result);

/* Divides by a snapshot of A's diagonal. A zero there is SPG_ERROR_SINGULAR, naming the row. */
SPG_API spg_status spg_operator_jacobi(const spg_matrix *A, spg_operator **result);

/* y = op(A)·x */
SPG_API spg_status spg_operator_apply(const spg_operator *A, spg_op op, const spg_vector *x,
                                      spg_vector *y);
SPG_API spg_status spg_operator_retain(spg_operator *A);
SPG_API spg_status spg_operator_destroy(spg_operator *A);

typedef enum spg_method {
    SPG_METHOD_AUTO = 0,
    SPG_METHOD_CG = 1 /* conjugate gradients, for Hermitian positive definite systems */
} spg_method;

/* Called now and then with the estimated relative residual. Return nonzero to cancel. */
typedef int32_t (*spg_progress_callback)(void *user, int64_t iteration, double residual);

typedef struct spg_solve_options {
    size_t size;
    spg_method method;
    int32_t use_guess;      /* start from x as it is; default 0: start from zero */
    double tolerance;       /* on ‖b − A·x‖ / ‖b‖; default 1e-8 */
    int64_t max_iterations; /* default -1: ten times the rows, and at least 1000 */
    spg_progress_callback progress;
    void *progress_user;
} spg_solve_options;

typedef struct spg_solve_report {
    spg_status status; /* why it stopped: what the call returned */
    spg_method method;
    int64_t iterations;
    double residual; /* ‖b − A·x‖ / ‖b‖, computed anew from the x returned */
} spg_solve_report;

/* Holds the work vectors, so that solving again allocates nothing. One thread at a time. */
typedef struct spg_solver spg_solver;

SPG_API spg_status spg_solve_options_init(spg_solve_options *options, size_t size);

/* `preconditioner` applies an approximate inverse of A, and may be NULL. */
SPG_API spg_status spg_solver_create(const spg_operator *A, const spg_operator *preconditioner,
                                     const spg_solve_options *options, spg_solver **solver);

/* Solves A·x = b, leaving x on the device. SPG_OK means that the true residual meets the
 * tolerance. Otherwise x is the last iterate and the report, which may be NULL, describes it. */
SPG_API spg_status spg_solver_solve(spg_solver *solver, const spg_vector *b, spg_vector *x,
                                    spg_solve_report *report, size_t size);
SPG_API spg_status spg_solver_destroy(spg_solver *solver);

#endif
