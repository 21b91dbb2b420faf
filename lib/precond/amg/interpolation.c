/* P = (I − ω·W·A)·T: one Jacobi step lowers the energy of the tentative interpolation T. Vaněk,
 * Mandel and Brezina (1996). For one constant, A is filtered first: its weak entries are added to
 * the diagonal, so that P stays narrow across a jump or an anisotropy. energy.c then improves it.
 *
 * R is Pᴴ, but with the rows of T where A is far from Hermitian. Smoothing both sides there would
 * turn an upwind difference into a central one, which no Jacobi step can smooth. */
#include "matrix/orient.h"
#include "precond/amg/hierarchy.h"
#include "primitives/primitives.h"

#define SOURCE "precond/amg/interpolation.cl"

spg_status spgi_smooth_interpolation(const spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                                     spg_buffer *unsmoothed, spg_matrix **P)
{
    spg_context *const context = stage->object.context;
    const spg_dense *const Q = stage->near_null;
    const spg_type index_type = spgi_index_type(stage->A);
    const int64_t rows = spgi_level_rows(stage->A);
    const int64_t width = Q ? Q->cols : 1;
    spgi_kernel kernel = spgi_amg_kernel(stage->hierarchy, stage->A, SOURCE, "count_weights");
#define LAUNCH(items, ...) \
    SPGI_LAUNCH(context, &kernel, items, spg_in_matrix(stage->A), \
                spg_in_buffer(coarsening->strengths), spg_in_buffer(coarsening->aggregates), \
                spg_arg_i32((int32_t)coarsening->count), \
                spgi_in_optional(Q ? &Q->data : NULL, kernel.value_type), \
                spg_arg_i32((int32_t)width), __VA_ARGS__)
    spg_buffer *starts;
    int64_t nnz;
    SPGI_TRY(spgi_buffer_new(context, index_type, rows + 1, &starts));
    SPGI_TRY(LAUNCH(rows, spg_inout_buffer(unsmoothed), spg_inout_buffer(starts)));
    SPGI_TRY(spgi_scan(starts, &nnz));
    SPGI_TRY(spgi_check_sizes(index_type, 0, rows, coarsening->count * width, nnz));

    spg_buffer *cols;
    spg_buffer *values;
    spgi_pattern *pattern;
    SPGI_TRY(spgi_buffer_new(context, index_type, nnz, &cols));
    SPGI_TRY(spgi_buffer_new(context, stage->hierarchy->value_type, nnz, &values));
    kernel.function = "fill_weights";
    SPGI_TRY(LAUNCH(rows * width, spg_in_buffer(unsmoothed), spg_in_buffer(stage->phases),
                    spg_in_buffer(stage->inverse_roots), spg_in_buffer(stage->scales),
                    spg_arg_real(SPGI_DAMPING), spg_in_buffer(starts), spg_inout_buffer(cols),
                    spg_inout_buffer(values)));
#undef LAUNCH
    SPGI_TRY(spgi_pattern_new(coarsening->count * width, 0, starts, cols, &pattern));
    return spgi_matrix_new(pattern, values, false, P);
}

static spg_status interpolate(const spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                              spgi_smoothing smoothing, spgi_level *level)
{
    spg_buffer *unsmoothed;
    spg_matrix *P;
    spg_matrix *R;
    SPGI_TRY(spgi_buffer_new(stage->object.context, SPG_U8, stage->skewed->count, &unsmoothed));
    SPGI_TRY(spgi_buffer_fill(unsmoothed, smoothing == SPGI_UNSMOOTHED));
    SPGI_TRY(spgi_smooth_interpolation(stage, coarsening, unsmoothed, &P));
    for (int32_t step = 0; step < spgi_energy_steps(stage, smoothing); step++)
        SPGI_TRY(spgi_lower_energy(stage, step, level->A.matrix, P, unsmoothed, &P));
    spg_matrix *tests = P;
    if (smoothing != SPGI_UNSMOOTHED && !stage->hierarchy->hermitian)
        SPGI_TRY(spgi_smooth_interpolation(stage, coarsening, stage->skewed, &tests));
    SPGI_TRY(spgi_matrix_reorient(tests, &R));
    spgi_drop(level->P);
    spgi_drop(level->conjugate_R);
    level->P = spgi_keep(P);
    level->conjugate_R = spgi_keep(R);
    return SPG_OK;
}

spg_status spgi_interpolate(const spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                            spgi_smoothing smoothing, spgi_level *level)
{
    return SPGI_SCOPED(stage->object.context, interpolate(stage, coarsening, smoothing, level));
}
