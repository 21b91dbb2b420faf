/* Linear operators, iterative solvers, and solving in one call. Part of <sparsegpu.h>. */
#ifndef SPARSEGPU_API_SOLVE_H
#define SPARSEGPU_API_SOLVE_H

#include "base.h"

/* Anything that maps a vector to a vector: a system's matrix, or a preconditioner. */
typedef struct spg_operator spg_operator;

/* Queues y = op(operator)·x on the context; it may call the library. Any status but SPG_OK ends
 * the solve with that status. x and y are lent for the call: do not retain or destroy them. */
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

/* Solves with a snapshot of A's diagonal blocks, of `block_size` rows each, from 1 to 64; the last
 * may be smaller. A singular block is SPG_ERROR_SINGULAR, naming a row of it. */
SPG_API spg_status spg_operator_block_jacobi(const spg_matrix *A, int32_t block_size,
                                             spg_operator **result);

typedef struct spg_chebyshev_options {
    size_t size;
    int32_t degree; /* of p, and the products with A in one application, up to 1000; default 4 */
    int32_t reserved;
    /* The eigenvalues of M·A that p is made for. The default, 0, leaves either to the library; to
     * estimate `upper` it needs A and M Hermitian, M positive definite and A at least semidefinite.
     */
    double lower, upper;
} spg_chebyshev_options;

SPG_API spg_status spg_chebyshev_options_init(spg_chebyshev_options *options, size_t size);

/* A fixed polynomial that approximates the inverse of A: y = p(M·A)·M·x, where M is `inner`, a
 * preconditioner as for spg_solver_create, or NULL. It holds both, and applies them as they are at
 * the time. It has work vectors, so it serves one thread at a time. */
SPG_API spg_status spg_operator_chebyshev(const spg_operator *A, const spg_operator *inner,
                                          const spg_chebyshev_options *options,
                                          spg_operator **result);

/* y = op(A)·x */
SPG_API spg_status spg_operator_apply(const spg_operator *A, spg_op op, const spg_vector *x,
                                      spg_vector *y);
SPG_API spg_status spg_operator_retain(spg_operator *A);
SPG_API spg_status spg_operator_destroy(spg_operator *A);

typedef enum spg_method {
    SPG_METHOD_AUTO = 0,
    SPG_METHOD_CG = 1,       /* conjugate gradients, for Hermitian positive definite systems */
    SPG_METHOD_BICGSTAB = 2, /* for any square system */
    SPG_METHOD_GMRES = 3,    /* likewise; restarted */
    SPG_METHOD_MINRES = 4,   /* for Hermitian systems, with a positive definite preconditioner */
    SPG_METHOD_LSQR = 5,     /* least squares, for any shape, with no preconditioner */
    SPG_METHOD_CHOLESKY = 6, /* a direct factor and refinement; not for spg_solver_create */
    SPG_METHOD_LU = 7,       /* likewise */
    SPG_METHOD_LDLT = 8,     /* likewise, for a Hermitian or a complex symmetric system */
    SPG_METHOD_FGMRES = 9    /* flexible GMRES, whose preconditioner may differ from call to call */
} spg_method;

/* The preconditioners that spg_solve can make. */
typedef enum spg_precond {
    SPG_PRECOND_AUTO = 0,
    SPG_PRECOND_NONE = 1,
    SPG_PRECOND_JACOBI = 2,
    SPG_PRECOND_IC0 = 3, /* shifted as far as it takes to exist */
    SPG_PRECOND_ILU0 = 4,
    SPG_PRECOND_GIVEN = 5, /* in reports only: the operator given to spg_solver_create */
    SPG_PRECOND_BLOCK_JACOBI = 6,
    SPG_PRECOND_AMG = 7,      /* algebraic multigrid; see amg.h */
    SPG_PRECOND_CHEBYSHEV = 8 /* over Jacobi, for a Hermitian positive definite system */
} spg_precond;

/* How a direct factor orders its rows, to keep its fill low. */
typedef enum spg_ordering {
    SPG_ORDERING_AUTO = 0,      /* whichever of dissection and AMD predicts less work */
    SPG_ORDERING_NATURAL = 1,   /* the rows as they come */
    SPG_ORDERING_AMD = 2,       /* needs a build with SuiteSparse */
    SPG_ORDERING_METIS = 3,     /* needs a build with METIS */
    SPG_ORDERING_DISSECTION = 4 /* our own nested dissection */
} spg_ordering;

/* "cg", "ilu0" and so on; NULL for a number that is not one of the enumerators. */
SPG_API const char *spg_method_name(spg_method method);
SPG_API const char *spg_precond_name(spg_precond precond);

/* Called now and then with the estimated relative residual. Return nonzero to cancel. */
typedef int32_t (*spg_progress_callback)(void *user, int64_t iteration, double residual);

/* Later releases may add phases: ignore one that you do not know. */
typedef enum spg_solve_phase {
    SPG_PHASE_BEGIN = 1,        /* spg_solve starts an attempt; `text` says why this one */
    SPG_PHASE_PRECONDITION = 2, /* the preconditioner, or LSQR's scaling, is about to be made */
    SPG_PHASE_FACTOR = 3,       /* a direct factor is being made; `text` names the part */
    SPG_PHASE_ITERATE = 4,      /* the method starts on `column`, or on a block from there */
    SPG_PHASE_JUDGE = 5,        /* the true `residual` of `column` is known */
    SPG_PHASE_END = 6           /* spg_solve ends an attempt with `status`; `text` says why */
} spg_solve_phase;

typedef struct spg_solve_event {
    size_t size; /* later releases may add fields */
    spg_solve_phase phase;
    int32_t attempt; /* from 1 */
    spg_method method;
    spg_precond precond;
    spg_status status;
    int32_t reserved;
    int64_t column;
    int64_t iteration;
    double residual;  /* NaN where it is not known */
    const char *text; /* for people; never NULL */
    double fraction;  /* of the part of SPG_PHASE_FACTOR that is done */
} spg_solve_event;

/* Called as a solve enters a phase. The event is lent for the call. Return nonzero to cancel. */
typedef int32_t (*spg_solve_monitor)(void *user, const spg_solve_event *event);

typedef struct spg_solve_options {
    size_t size;
    spg_method method;
    int32_t use_guess; /* start from x as it is; default 0: start from zero */
    double tolerance;  /* on ‖b − A·x‖ / ‖b‖; default 1e-8, too fine for f32 and c32 */
    int64_t max_iterations; /* default -1: ten times the longer side, and at least 1000 */
    spg_progress_callback progress;
    void *progress_user;
    spg_precond precond; /* for spg_solve only */
    int32_t restart;     /* iterations in a cycle of GMRES, up to 1000; default 50 */
    spg_solve_monitor monitor;
    void *monitor_user;
    int32_t accept_precision_limit; /* SPG_OK also where the report has `at_precision_limit` */
    spg_ordering ordering;          /* of a direct factor; for spg_solve only */
    /* Columns that span the null space of a singular A, which need not be orthogonal or
     * independent; default NULL. x is then orthogonal to them. A solver keeps its own copy. */
    const spg_dense *null_space;
    /* The rest describe the preconditioner, for spg_solve only. 0 or NULL leaves it to the library.
     */
    spg_type precond_type; /* the system's type, or its single precision */
    int32_t block_size;    /* of block Jacobi, up to 64; otherwise as in spg_amg_options */
    const spg_dense *near_null_space, *coordinates; /* likewise */
    /* Nonzero waits for each iteration, and calls `progress` after it. Under spg_solver_solve, x
     * then holds the iterate; for GMRES that of the last restart, and for LSQR none. */
    int32_t every_iteration;
    int32_t reserved;
} spg_solve_options;

/* With several columns, each figure is the worst of any. */
typedef struct spg_solve_report {
    spg_status status; /* why it stopped: what the call returned */
    spg_method method;
    int64_t iterations;
    double residual; /* ‖b − A·x‖ / ‖b‖, computed anew from the x returned */
    /* LSQR: ‖Aᴴ·r‖ / ‖r‖ for that residual r, with each column of A scaled to a norm from 1 to 2.
     * It is 0 at a least-squares solution. NaN for the other methods, and where r passed. */
    double normal_residual;
    spg_precond precond;
    int32_t attempts; /* methods tried; the other fields describe the one that gave x */
    /* ‖r‖ / ‖|A|·|x| + |b|‖, or the same with the rows equilibrated if that is larger; for least
     * squares, that of the normal equations if it is smaller. NaN if A is a callback. */
    double backward_error;
    int32_t at_precision_limit; /* x misses the tolerance, but is as good as its type allows */
    int32_t reserved;
    /* After a direct method, as in spg_factor_info; otherwise 0. */
    int64_t factor_entries, positive, negative;
    /* After multigrid in spg_solve, as in spg_amg_info; otherwise 0. */
    int32_t levels, reserved2;
    double operator_complexity;
} spg_solve_report;

/* Holds the work vectors, so that solving again allocates nothing. One thread at a time. */
typedef struct spg_solver spg_solver;

SPG_API spg_status spg_solve_options_init(spg_solve_options *options, size_t size);

/* `preconditioner` applies an approximate inverse of A, and may be NULL. It is of A's type, or of
 * its single precision. SPG_METHOD_AUTO is LSQR if A is not square. It is CG for a Hermitian matrix
 * with a positive diagonal, MINRES for another Hermitian one with no preconditioner, and otherwise,
 * as for any callback, GMRES. */
SPG_API spg_status spg_solver_create(const spg_operator *A, const spg_operator *preconditioner,
                                     const spg_solve_options *options, spg_solver **solver);

/* Solves A·x = b, leaving x on the device. b and x are vectors, or arrays of as many columns, in
 * any order. SPG_OK means that for each column the true residual meets the tolerance, or for LSQR
 * that the normal residual does. Where the library chose the method, the rows must also pass when
 * equilibrated. Otherwise x is the last iterate and the report, which may be NULL, describes it. */
SPG_API spg_status spg_solver_solve(spg_solver *solver, const spg_vector *b, spg_vector *x,
                                    spg_solve_report *report, size_t size);
SPG_API spg_status spg_solver_destroy(spg_solver *solver);

/* The same in one call. What the options leave automatic is chosen from the matrix, and if that
 * fails or stalls the next choice is tried, each with the whole of max_iterations. If all fail, x
 * is the best that any gave. */
SPG_API spg_status spg_solve(const spg_matrix *A, const spg_vector *b, spg_vector *x,
                             const spg_solve_options *options, spg_solve_report *report,
                             size_t size);

#endif
