/* What the Krylov methods share. Their scalars stay on the device: iterations are queued in
 * batches, and the host looks at the state only between batches. Once the state holds a verdict,
 * the rest of the batch changes nothing. */
#ifndef SPGI_KRYLOV_H
#define SPGI_KRYLOV_H

#include "jit/launch.h"
#include "solve/solver.h"

/* Room for the scalars of the kernels' krylov.h, and for those of any method. */
enum { SPGI_STATE_SIZE = 32 };

typedef struct spgi_krylov_needs {
    int64_t vectors;      /* each as long as the rows of A, but for the first `wide_vectors` */
    int64_t wide_vectors; /* as long as its columns */
    int64_t scalars;
    int64_t sums; /* that are pending at once */
} spgi_krylov_needs;

typedef struct spgi_krylov_method {
    spgi_krylov_needs (*needs)(const spg_solver *solver);
    /* These queue work. The state starts as zeros, and `finish` may be NULL. */
    spg_status (*start)(const spgi_run *run);
    spg_status (*iterate)(const spgi_run *run, int64_t iteration);
    spg_status (*finish)(const spgi_run *run);
} spgi_krylov_method;

extern const spgi_krylov_method spgi_cg, spgi_bicgstab, spgi_gmres, spgi_minres, spgi_lsqr;

struct spgi_krylov {
    spgi_object object;
    const spgi_krylov_method *method;
    int64_t groups; /* of every kernel over vectors */
    spg_buffer *scalars;
    int64_t state_at; /* in `scalars` */
    spg_buffer *partials;
    spg_buffer *memory; /* holds the vectors, `stride` elements apart if they are of one length */
    int64_t stride;
    int64_t vector_count;
    spg_vector *vectors[];
};

/* Sets the solver's `krylov`. */
spg_status spgi_krylov_prepare(spg_solver *solver);
spg_status spgi_krylov_run(spgi_run *run);

/* A kernel whose groups work together. */
spgi_kernel spgi_krylov_kernel(const spg_solver *solver, const char *file, const char *function);

/* The arguments that STEP_PARAMETERS declares; a step is one group. */
#define SPGI_STEP_ARGUMENTS(run, phase) \
    spg_arg_team(), spg_inout_buffer((run)->solver->krylov->scalars), \
        spg_in_buffer((run)->solver->krylov->partials), \
        spg_arg_i64((run)->solver->krylov->groups), spg_arg_i32(phase), spg_arg_real((run)->goal), \
        spg_arg_real((run)->scale)

/* Leaves the sums yᴴy and wᴴy in `partials`. */
spg_status spgi_inner_products(const spg_solver *solver, const spg_vector *w, const spg_vector *y,
                               spg_buffer *partials);

/* y = a·y + b·u + c·v with the state's coefficients number `which`, and the same sums, which go to
 * the solver's partials. `u`, `v` and `w` may be NULL. */
spg_status spgi_combine(const spg_solver *solver, int32_t which, spg_vector *y, const spg_vector *u,
                        const spg_vector *v, const spg_vector *w);

/* `*result` becomes M·x, in `room`, or x itself if there is no preconditioner. */
spg_status spgi_precondition(const spg_solver *solver, const spg_vector *x, spg_vector *room,
                             const spg_vector **result);

/* Every group of the fused CG adds up all the groups' sums, so there are few. */
enum { SPGI_FUSED_GROUPS_PER_UNIT = 4 };

/* cg.c: sets the solver's `row_lanes` if the matrix is small and has no long row. */
spg_status spgi_cg_choose_row_lanes(spg_solver *solver);

/* lsqr.c: ‖Aᴴr‖ / ‖A‖ for the solver's residual vector r. */
spg_status spgi_normal_residual(spgi_run *run, double *normal_residual);

#endif
