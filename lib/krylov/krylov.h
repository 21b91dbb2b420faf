/* Krylov methods, as a solver sees them. Their scalars stay on the device: iterations are queued in
 * batches, and the host looks at the state only between batches. Once the state holds a verdict,
 * the rest of the batch changes nothing. */
#ifndef SPGI_KRYLOV_H
#define SPGI_KRYLOV_H

#include "operator/subspace.h"

typedef struct spgi_krylov spgi_krylov;

/* Up to this many entries, an iteration of CG with a diagonal preconditioner is two launches. */
enum { SPGI_MOST_FUSED_NNZ = 1 << 20 };

/* What a method works on. Whoever makes the workspace holds these for as long. */
typedef struct spgi_krylov_system {
    const spg_operator *A;
    const spg_operator *M; /* the preconditioner; may be NULL */
    spg_vector *residual;  /* of norm 1 when a run starts, and the method's to overwrite */
    int32_t restart;
    spgi_null_spaces null_spaces;
} spgi_krylov_system;

/* One run of a method: it adds to x what reduces the residual, and leaves judging to the solver. */
typedef struct spgi_run {
    spgi_krylov *krylov;
    const spg_solve_options *options;
    spg_vector *x;
    const spg_buffer *weights; /* least squares: if set, the method works on A·W */
    double scale;              /* the system's residual vector has norm 1; the true one, this */
    double relative;           /* and this, over ‖b‖ */
    double goal;               /* for the norm of the system's residual vector */
    double normal_goal;        /* least squares: for ‖Aᴴr‖ / ‖r‖ */
    int64_t patience;          /* if set, the iterations in which the residual must fall tenfold */
    double budget;   /* if set, it gives up once it is expected to need more iterations still */
    double forecast; /* those, if it did */
    const spg_vector *start; /* if set, `iterate` is this plus x whenever progress is reported */
    spg_vector *iterate;
    int64_t iterations; /* over all runs of this solve */
    double reached;     /* the norm of the system's residual vector in the end */
    bool gave_up;       /* for lack of patience */
    bool converged;     /* by its own measure */
} spgi_run;

typedef struct spgi_krylov_needs {
    int64_t vectors;      /* each as long as the rows of A, but for the first `wide_vectors` */
    int64_t wide_vectors; /* as long as its columns */
    int64_t scalars;
    int64_t sums;        /* that are pending at once */
    int32_t row_lanes;   /* if set, the method's kernels give this many work-items to a row */
    int64_t most_groups; /* if set */
} spgi_krylov_needs;

typedef struct spgi_krylov_method {
    const char *name;
    bool hermitian;     /* A must be, and M positive definite */
    bool definite;      /* A must be positive definite too */
    bool least_squares; /* A may have any shape, and there is no M */
    spg_status (*plan)(const spgi_krylov_system *system, spgi_krylov_needs *needs);
    /* These queue work. The state starts as zeros, and `finish` may be NULL. */
    spg_status (*start)(const spgi_run *run);
    spg_status (*iterate)(const spgi_run *run, int64_t iteration);
    spg_status (*finish)(const spgi_run *run);
} spgi_krylov_method;

/* methods.c: NULL unless `method` is a Krylov method. */
const spgi_krylov_method *spgi_krylov_method_of(spg_method method);

/* A workspace, which the scope owns. */
spg_status spgi_krylov_new(const spgi_krylov_method *method, const spgi_krylov_system *system,
                           spgi_krylov **result);
spg_status spgi_krylov_run(spgi_run *run);

/* Calls the progress callback with the norm of the system's residual vector. */
spg_status spgi_report_progress(const spgi_run *run, double residual_norm);

#endif
