/* Lowering the energy of an interpolation for one constant: Mandel, Brezina and Vaněk (1999).
 *
 * A step is P −= ω·W·A·P with the whole of A, but keeps the pattern and the sum of each row. One
 * saves a sixth of the iterations, and costs the cycle nothing.
 *
 * Where anisotropy crosses the mesh, no P on that pattern has a low energy, and the iterations grow
 * with the mesh. There the pattern is widened, by the places that a step would raise the most, and
 * more steps follow. */
#include "ops/spgemm/spgemm.h"
#include "precond/amg/hierarchy.h"
#include "primitives/primitives.h"

#define SOURCE "precond/amg/energy.cl"

/* The rise from which a place joins the pattern. */
#define TO_WIDEN 0.015

enum { WIDENING_STEP = 1, STEPS_IF_WIDENED = 5 };

enum { SEARCH_COST = 4 }; /* of an entry of A·P, in entries of a plain product */

int32_t spgi_energy_steps(const spgi_amg_stage *stage, spgi_smoothing smoothing)
{
    if (stage->near_null || smoothing == SPGI_UNSMOOTHED)
        return 0;
    return smoothing == SPGI_WIDENED ? STEPS_IF_WIDENED : 1;
}

static spg_status descend(const spg_matrix *A, const spg_matrix *stacked, const spg_buffer *skewed,
                          spg_matrix **P)
{
    spg_context *const context = A->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(*P);
    spgi_kernel kernel = {SOURCE, "lower_energy", spgi_value_type(A),
                          .index_type = pattern->index_type};
    const spgi_row_shape shape =
        spgi_shape_rows(context, pattern->major, SEARCH_COST * pattern->nnz, &kernel);
    spg_buffer *values;
    SPGI_TRY(spgi_buffer_new(context, kernel.value_type, pattern->nnz, &values));
    SPGI_TRY(SPGI_LAUNCH_ROWS(context, &kernel, shape, spg_in_matrix(A), spg_in_matrix(stacked),
                              spg_in_buffer(skewed), spg_arg_real(SPGI_DAMPING),
                              spg_inout_buffer(values)));
    return spgi_matrix_new(pattern, values, false, P);
}

/* `wide` is P in the set-up's type. The new entries are zeros. */
static spg_status add_places(const spgi_amg_stage *stage, const spg_matrix *wide,
                             const spg_matrix *AP, const spg_buffer *unsmoothed, spg_matrix **P)
{
    spg_context *const context = stage->object.context;
    const spg_type index_type = spgi_index_type(AP);
    const int64_t rows = spgi_level_rows(AP);
    const spgi_kernel kernel =
        spgi_amg_kernel(stage->hierarchy, AP, "precond/amg/widening.cl", "widen_rows");
    spg_buffer *starts;
    spg_buffer *cols = NULL;
    spg_buffer *values = NULL;
    spgi_pattern *pattern;
    int64_t nnz;
#define WIDEN_ROWS \
    SPGI_LAUNCH(context, &kernel, rows, spg_in_matrix(AP), spg_in_matrix(wide), \
                spg_in_buffer(stage->weights), spg_in_buffer(unsmoothed), \
                spg_arg_real(TO_WIDEN / SPGI_DAMPING), spg_inout_buffer(starts), \
                spgi_inout_optional(cols, index_type), \
                spgi_inout_optional(values, stage->hierarchy->value_type))
    SPGI_TRY(spgi_buffer_new(context, index_type, rows + 1, &starts));
    SPGI_TRY(WIDEN_ROWS);
    SPGI_TRY(spgi_scan(starts, &nnz));
    SPGI_TRY(spgi_buffer_new(context, index_type, nnz, &cols));
    SPGI_TRY(spgi_buffer_new(context, stage->hierarchy->value_type, nnz, &values));
    if (nnz > 0)
        SPGI_TRY(WIDEN_ROWS);
#undef WIDEN_ROWS
    SPGI_TRY(spgi_pattern_new(spgi_pattern_of(AP)->minor, 0, starts, cols, &pattern));
    return spgi_matrix_new(pattern, values, false, P);
}

/* `*P` is left alone if A·P would be too large. The product is in the set-up's type, whose
 * kernels the Galerkin product needs anyway. */
static spg_status widen_pattern(const spgi_amg_stage *stage, const spg_matrix *stacked,
                                const spg_buffer *unsmoothed, spg_matrix **P)
{
    spg_matrix *wide;
    spg_matrix *AP = NULL;
    SPGI_TRY(spgi_widen(stage->hierarchy, stacked, false, &wide));
    SPGI_TRY(spgi_sparse_product(stage->A, wide, NULL,
                                 SPGI_WIDER_AP * spgi_pattern_of(stage->A)->nnz, &AP));
    return AP ? add_places(stage, wide, AP, unsmoothed, P) : SPG_OK;
}

spg_status spgi_lower_energy(const spgi_amg_stage *stage, int32_t step, const spg_matrix *A,
                             const spg_matrix *stacked, const spg_buffer *unsmoothed,
                             spg_matrix **P)
{
    return step == WIDENING_STEP ? widen_pattern(stage, stacked, unsmoothed, P)
                                 : descend(A, stacked, stage->skewed, P);
}
