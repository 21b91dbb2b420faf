/* Iterative solvers inside the library: a driver that judges true residuals, and the methods. */
#ifndef SPGI_SOLVER_H
#define SPGI_SOLVER_H

#include "solve/faults.h"
#include "solve/operator.h"

typedef struct spgi_krylov spgi_krylov;

struct spg_solver {
    spgi_object object;
    const spg_operator *A;
    const spg_operator *preconditioner; /* may be NULL; for a direct method, the factor */
    spg_solve_options options;
    int64_t patience;  /* if set, the iterations in which the residual must fall tenfold */
    int32_t row_lanes; /* if set, CG multiplies by itself, with this many work-items to a row */
    spg_vector *residual;
    spgi_krylov *krylov; /* NULL for a direct method */
};

/* One run of a method: it adds to x what reduces the residual, and leaves judging to the driver. */
typedef struct spgi_run {
    const spg_solver *solver;
    spg_vector *x;
    double scale; /* the solver's residual vector has norm 1; the true one, this */
    double b_norm;
    double goal;        /* for the norm of the solver's residual vector */
    double normal_goal; /* LSQR: for the normal residual */
    double norm_of_a;   /* LSQR: a lower bound, or 0 */
    int64_t iterations; /* over all runs of this solve */
    bool gave_up;       /* for lack of patience */
} spgi_run;

/* The caller's options over the defaults, checked. */
spg_status spgi_read_solve_options(const spg_solve_options *given, spg_solve_options *options);

static inline bool spgi_is_direct(spg_method method)
{
    return method == SPG_METHOD_CHOLESKY || method == SPG_METHOD_LU;
}

/* The Krylov method for a square matrix with these faults. */
spg_method spgi_method_for(const spgi_faults *faults, bool preconditioned);

/* `options` name a method. The scope owns the solver. */
spg_status spgi_solver_new(const spg_operator *A, const spg_operator *preconditioner,
                           const spg_solve_options *options, spg_solver **solver);

/* Checks b and x against A's context, type and size, and that b is finite. */
spg_status spgi_check_system(const spg_operator *A, const spg_vector *b, const spg_vector *x,
                             double *b_norm);

/* Solves a checked system, and fills the iterations and residuals of the report. */
spg_status spgi_solver_run(const spg_solver *solver, const spg_vector *b, double b_norm,
                           spg_vector *x, spg_solve_report *report);

/* Calls the progress callback with the norm of the solver's residual vector. */
spg_status spgi_report_progress(const spgi_run *run, double residual_norm);

#endif
