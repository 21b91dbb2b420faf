/* The levels of smoothed aggregation: Vaněk, Mandel and Brezina (1996).
 *
 * The set-up works in the system's type, since a coarse entry may be all that is left of a great
 * cancellation. The cycle works on copies that may be narrower, with each row divided by its weight
 * in the smoother. Those entries are at most 1, whatever the scale of A. */
#ifndef SPGI_HIERARCHY_H
#define SPGI_HIERARCHY_H

#include "jit/launch.h"
#include "operator/operator.h"

enum { SPGI_MOST_LEVELS = 32, SPGI_MOST_DENSE_ROWS = 128 };

/* Coarsening ends where it keeps more than this share of the rows. */
#define SPGI_STALLED 0.85

/* The ω of the steps that make P: above the usual 4/3, since an ℓ1 norm overstates the spectrum. */
#define SPGI_DAMPING 1.5

/* How many times as many entries A·P may have as R·A·P. */
enum { SPGI_WIDER_AP = 4 };

/* How far P is from the tentative interpolation. Each serves where the next would fill R·A·P. */
typedef enum spgi_smoothing { SPGI_UNSMOOTHED, SPGI_SMOOTHED, SPGI_WIDENED } spgi_smoothing;

/* A matrix that the cycle multiplies by. */
typedef struct spgi_cycle_matrix {
    spg_matrix *matrix;
    bool has_long_row;
    const spg_distributed *spread; /* if `matrix` is only the local block of this */
} spgi_cycle_matrix;

/* With W the inverse weights of a level, its matrix is W·A, and its right-hand side W·b. */
typedef struct spgi_level {
    spgi_cycle_matrix A;
    spg_matrix *P;                 /* from the next level; NULL on the last */
    spg_matrix *conjugate_R;       /* as its storage; once set up, NULL if that is Pᵀ */
    spgi_cycle_matrix restriction; /* W₊·R·W⁻¹ */
    spg_vector *b, *x;             /* NULL on the first level */
    spg_vector *work;
    const spg_distributed *spread_P; /* if `P` is only the local block of this */
} spgi_level;

typedef struct spgi_hierarchy {
    spgi_object object;
    spg_type wide_type, value_type; /* of the set-up, and of the cycle */
    bool hermitian;
    bool stretched;           /* such rows are heeded; see strength.c */
    spgi_smoothing smoothing; /* what each level tries first */
    int32_t count;
    spg_vector *weights; /* W of the first level */
    spg_buffer *inverse; /* of the last level; NULL if that is large, and is only smoothed */
    spgi_level levels[SPGI_MOST_LEVELS];
} spgi_hierarchy;

/* A level during the set-up, in the system's type. The buffers have an element for each row. */
typedef struct spgi_amg_stage {
    spgi_object object;
    spgi_hierarchy *hierarchy;
    spg_matrix *A;                      /* CSR */
    int32_t block;                      /* rows to a node */
    spg_dense *near_null;               /* row-major; NULL stands for one constant */
    spg_buffer *phases, *inverse_roots; /* the diagonal is phase / inverse_root² */
    spg_buffer *scales, *weights;       /* W⁻¹ and W; both 0 in a row that is rounding noise */
    spg_buffer *magnitudes;             /* of the terms that made the row */
    spg_buffer *largest;                /* coupling */
    spg_buffer *skewed;                 /* u8: the row is far from Hermitian */
    spg_buffer *stretched;              /* u8: it has a large coupling of the wrong sign */
} spgi_amg_stage;

/* How a level is coarsened. The scope owns the buffers. */
typedef struct spgi_coarsening {
    spg_buffer *strengths;  /* u8 for each entry */
    spg_buffer *aggregates; /* i32 for each row; `count` where it is in none */
    int64_t count;
} spgi_coarsening;

static inline int64_t spgi_level_rows(const spg_matrix *A) { return spgi_pattern_of(A)->major; }

/* Over all the ranks. */
static inline spg_amg_level spgi_level_size(const spgi_level *level)
{
    const spg_distributed *const spread = level->A.spread;
    const spgi_pattern *const pattern = spgi_pattern_of(level->A.matrix);
    return spread ? (spg_amg_level){spread->rows->total, spread->nnz}
                  : (spg_amg_level){pattern->major, pattern->nnz};
}

/* launch.c */

/* A kernel of the set-up, which knows the cycle's type too. */
spgi_kernel spgi_amg_kernel(const spgi_hierarchy *hierarchy, const spg_matrix *A, const char *file,
                            const char *function);

/* How the rows of a launch are shared out; see kernels/precond/amg/rows.h. */
typedef struct spgi_row_shape {
    int32_t shift;
    int64_t groups;
} spgi_row_shape;

/* Also gives the kernel its shape. */
spgi_row_shape spgi_shape_rows(const spg_context *context, int64_t rows, int64_t entries,
                               spgi_kernel *kernel);

/* The size of the group, in a launch of one. */
int32_t spgi_lone_group(const spg_context *context);

#define SPGI_LAUNCH_ROWS(context, kernel, shape, ...) \
    SPGI_LAUNCH_GROUPS(context, kernel, (shape).groups, spg_arg_team(), \
                       spg_arg_i32((shape).shift), __VA_ARGS__)

/* strength.c */

/* Below this share of the terms that made it, a number is rounding noise. */
double spgi_amg_noise(const spgi_hierarchy *hierarchy);

/* `inherited` is NULL on the first level, where a zero on the diagonal goes to `notes`. The scope
 * owns the stage. */
spg_status spgi_amg_stage_new(spgi_hierarchy *hierarchy, const spg_matrix *A, int32_t block,
                              const spg_dense *near_null, const spg_buffer *inherited,
                              spg_buffer *notes, spgi_amg_stage **stage);

/* `states` gets the priority of each node. On the first level this is collective, and sets the
 * hierarchy's `stretched` and `smoothing`. */
spg_status spgi_mark_couplings(const spgi_amg_stage *stage, spg_buffer *strengths,
                               spg_buffer *states);

/* aggregation.c: columns beyond the rows are ghosts, and join no aggregate. */
spg_status spgi_aggregate(const spgi_amg_stage *stage, spgi_coarsening *coarsening);

/* near_null.c: `vectors` is left alone where one constant will do. Rotations are about the first
 * row of `origin`, which may be NULL if there are no coordinates. */
spg_status spgi_near_null_space(const spg_matrix *A, const spg_amg_options *options,
                                const spg_dense *origin, spg_dense **vectors);

/* Turns the stage's vectors into the rows of the tentative interpolation, and gives the next's. */
spg_status spgi_split_near_null(spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                                spg_dense **coarse);

/* interpolation.c */

/* `unsmoothed` marks the rows that stay those of the tentative P, and may gain some. */
spg_status spgi_smooth_interpolation(const spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                                     spg_buffer *unsmoothed, spg_matrix **P);

/* Sets the level's P and R, which it holds. */
spg_status spgi_interpolate(const spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                            spgi_smoothing smoothing, spgi_level *level);

/* energy.c */

int32_t spgi_energy_steps(const spgi_amg_stage *stage, spgi_smoothing smoothing);

/* Replaces `*P`. `A` is the cycle's, and `stacked` is P with a row for each column of A. */
spg_status spgi_lower_energy(const spgi_amg_stage *stage, int32_t step, const spg_matrix *A,
                             const spg_matrix *stacked, const spg_buffer *unsmoothed,
                             spg_matrix **P);

/* galerkin.c */

/* R·A·P, and what the next stage needs besides. The scope owns them. */
typedef struct spgi_galerkin {
    spg_matrix *A; /* NULL if it would be too large */
    spg_matrix *R;
    spg_buffer *magnitudes;
} spgi_galerkin;

/* `pattern` is that of the result, if it is known. It is given up past `most` entries, or a few
 * times as many in A·P. */
spg_status spgi_galerkin_product(const spgi_amg_stage *stage, const spgi_level *level,
                                 const spgi_pattern *pattern, int64_t most, spgi_galerkin *result);

/* A copy of a matrix of the cycle's type in the set-up's. */
spg_status spgi_widen(const spgi_hierarchy *hierarchy, const spg_matrix *A, bool conjugate,
                      spg_matrix **wide);

/* Sets the result's magnitudes, from its R and those of R's columns. */
spg_status spgi_restrict_magnitudes(const spgi_hierarchy *hierarchy, const spg_buffer *fine,
                                    spgi_galerkin *result);

/* The entries that a coarse matrix may have, from those of the first level and the one above. */
int64_t spgi_most_coarse_entries(int64_t first, int64_t above);

/* diag(left)·A·diag(right) for the cycle, which the caller holds. `right` may be NULL. */
spg_status spgi_scale_for_cycle(const spgi_hierarchy *hierarchy, const spg_matrix *A,
                                const spg_buffer *left, const spg_buffer *right,
                                spg_buffer *has_long_row, spg_matrix **result);

/* coarsest.c */
spg_status spgi_invert_coarsest(const spgi_amg_stage *stage, spg_buffer **inverse);
spg_status spgi_solve_coarsest(const spgi_hierarchy *hierarchy, const spg_vector *b, spg_vector *x);

/* hierarchy.c: the scope owns what these make. */

/* With no level yet. */
spg_status spgi_hierarchy_begin(const spg_matrix *A, bool hermitian, spg_type value_type,
                                spgi_hierarchy **result);

/* Appends a level that has only its vectors. */
spg_status spgi_append_level(spgi_hierarchy *hierarchy, int64_t rows, spgi_level **level);

/* Appends all the levels from a coarse matrix down, and gives the weights of that one. */
spg_status spgi_hierarchy_continue(spgi_hierarchy *hierarchy, const spgi_galerkin *coarse,
                                   const spg_dense *near_null, spg_buffer **weights);

/* With `old`, its interpolation is kept, and of the options
 * only the type counts. */
spg_status spgi_hierarchy_new(const spg_matrix *A, bool hermitian, const spg_amg_options *options,
                              const spgi_hierarchy *old, spgi_hierarchy **result);

/* spread.c: collective. `options` are complete, and `near_null` is NULL for one constant. */
spg_status spgi_spread_hierarchy_new(const spg_distributed *A, const spg_amg_options *options,
                                     const spg_dense *near_null, spgi_hierarchy **result);

/* cycle.c: y ≈ A⁻¹·x in the system's type. The scope owns the operator, which holds the hierarchy.
 */
spg_status spgi_cycle_operator(const spgi_hierarchy *hierarchy, spg_operator **result);

#endif
