/* Solvers inside the library: a method, and the judging of what it gives. */
#ifndef SPGI_SOLVER_H
#define SPGI_SOLVER_H

#include "factor/factor.h"
#include "krylov/krylov.h"
#include "operator/properties.h"

struct spg_solver {
    spgi_object object;
    const spg_operator *A;
    const spg_operator *preconditioner; /* may be NULL; for a direct method, the factor */
    spg_solve_options options;
    int64_t patience; /* if set, the iterations in which the residual must fall tenfold */
    spg_vector *residual;
    spgi_krylov *krylov; /* NULL for a direct method */
};

/* The caller's options over the defaults, checked. */
spg_status spgi_read_solve_options(const spg_solve_options *given, spg_solve_options *options);

static inline bool spgi_is_direct(spg_method method) { return spgi_direct_kind(method) != 0; }

static inline bool spgi_is_least_squares(spg_method method)
{
    const spgi_krylov_method *const krylov = spgi_krylov_method_of(method);
    return krylov && krylov->normal_residual;
}

/* The Krylov method for a square matrix with these properties. */
spg_method spgi_method_for(const spgi_properties *properties, bool preconditioned);

/* `options` name a method. The scope owns the solver. */
spg_status spgi_solver_new(const spg_operator *A, const spg_operator *preconditioner,
                           const spg_solve_options *options, spg_solver **solver);

/* Checks b and x against A's context, type and size, and that b is finite. */
spg_status spgi_check_system(const spg_operator *A, const spg_vector *b, const spg_vector *x,
                             double *b_norm);

/* Solves a checked system, and fills the iterations and residuals of the report. */
spg_status spgi_solver_run(const spg_solver *solver, const spg_vector *b, double b_norm,
                           spg_vector *x, spg_solve_report *report);

#endif
