/* Iterative solvers inside the library: a driver that judges true residuals, and the methods. */
#ifndef SPGI_SOLVER_H
#define SPGI_SOLVER_H

#include "solve/operator.h"

/* One run of a method: it adds to x what reduces the residual, and leaves judging to the driver. */
typedef struct spgi_run {
    const spg_solver *solver;
    spg_vector *x;
    double scale; /* the solver's residual vector has norm 1; the true one, this */
    double b_norm;
    double goal;        /* for the norm of the solver's residual vector */
    int64_t iterations; /* over all runs of this solve */
} spgi_run;

struct spg_solver {
    spgi_object object;
    const spg_operator *A;
    const spg_operator *preconditioner; /* may be NULL */
    spg_solve_options options;
    spg_vector *residual;
    void *work; /* an object: the method's own vectors and scalars */
};

/* Calls the progress callback with the norm of the solver's residual vector. */
spg_status spgi_report_progress(const spgi_run *run, double residual_norm);

/* cg.c */
spg_status spgi_cg_prepare(spg_solver *solver);
spg_status spgi_cg_run(spgi_run *run);

#endif
