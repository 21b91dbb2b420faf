/* The coarse matrix R·A·P, and the cycle's scaled copies. The product is formed from P and R as the
 * cycle has them, already rounded, so that it is exactly the Galerkin operator of that cycle. */
#include "ops/spgemm/spgemm.h"
#include "precond/amg/hierarchy.h"

#define SOURCE "precond/amg/galerkin.cl"

/* On a graph that is no mesh, a smoothed P fills the coarse matrix, and the tentative one must
 * serve. A small level may grow. */
int64_t spgi_most_coarse_entries(int64_t first, int64_t above)
{
    return spgi_max(spgi_min(above, first / 5 * 4), first / 8);
}

spg_status spgi_widen(const spgi_hierarchy *hierarchy, const spg_matrix *A, bool conjugate,
                      spg_matrix **wide)
{
    const spgi_kernel kernel = spgi_amg_kernel(hierarchy, A, SOURCE, "widen_values");
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    spg_buffer *values;
    SPGI_TRY(spgi_buffer_new(A->object.context, hierarchy->wide_type, pattern->nnz, &values));
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, pattern->nnz, spg_arg_i64(pattern->nnz),
                         spg_in_buffer(spgi_values_of(A)), spg_arg_i32(conjugate),
                         spg_inout_buffer(values)));
    return spgi_matrix_new(pattern, values, false, wide);
}

spg_status spgi_restrict_magnitudes(const spgi_hierarchy *hierarchy, const spg_buffer *fine,
                                    spgi_galerkin *result)
{
    spg_context *const context = hierarchy->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(result->R);
    spgi_kernel kernel = spgi_amg_kernel(hierarchy, result->R, SOURCE, "restrict_magnitudes");
    const spgi_row_shape shape = spgi_shape_rows(context, pattern->major, pattern->nnz, &kernel);
    SPGI_TRY(spgi_buffer_new(context, fine->type, pattern->major, &result->magnitudes));
    return SPGI_LAUNCH_ROWS(context, &kernel, shape, spg_in_matrix(result->R), spg_in_buffer(fine),
                            spg_inout_buffer(result->magnitudes));
}

spg_status spgi_galerkin_product(const spgi_amg_stage *stage, const spgi_level *level,
                                 const spgi_pattern *pattern, int64_t most, spgi_galerkin *result)
{
    spg_matrix *P;
    spg_matrix *AP = NULL;
    *result = (spgi_galerkin){0};
    SPGI_TRY(spgi_widen(stage->hierarchy, level->P, false, &P));
    SPGI_TRY(spgi_widen(stage->hierarchy, level->conjugate_R, true, &result->R));
    SPGI_TRY(spgi_restrict_magnitudes(stage->hierarchy, stage->magnitudes, result));
    SPGI_TRY(spgi_sparse_product(
        stage->A, P, NULL, most > INT64_MAX / SPGI_WIDER_AP ? most : SPGI_WIDER_AP * most, &AP));
    return AP ? spgi_sparse_product(result->R, AP, pattern, most, &result->A) : SPG_OK;
}

spg_status spgi_scale_for_cycle(const spgi_hierarchy *hierarchy, const spg_matrix *A,
                                const spg_buffer *left, const spg_buffer *right,
                                spg_buffer *has_long_row, spg_matrix **result)
{
    spg_context *const context = A->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    spgi_kernel kernel = spgi_amg_kernel(hierarchy, A, SOURCE, "scale_entries");
    const spgi_row_shape shape = spgi_shape_rows(context, pattern->major, pattern->nnz, &kernel);
    spg_buffer *values;
    SPGI_TRY(spgi_buffer_new(context, hierarchy->value_type, pattern->nnz, &values));
    SPGI_TRY(SPGI_LAUNCH_ROWS(context, &kernel, shape, spg_in_matrix(A), spg_in_buffer(left),
                              spgi_in_optional(right, left->type), spg_inout_buffer(values),
                              spg_inout_buffer(has_long_row)));
    SPGI_TRY(spgi_matrix_new(pattern, values, false, result));
    spgi_keep(*result);
    return SPG_OK;
}
