/* The last level is solved by its inverse, from Gauss-Jordan elimination, and in the set-up's type:
 * rounded, the inverse's great modes would drown its small ones.
 *
 * The k-th pivot is vᴴ·A·v for a vector v that the elimination leaves above it. Where that is
 * rounding noise beside the terms that made it, v is a null vector. Unknown k is then held at 0,
 * which gives a generalised inverse that is as Hermitian and semidefinite as A. */
#include "precond/amg/hierarchy.h"

#define SOURCE "precond/amg/coarsest.cl"

spg_status spgi_invert_coarsest(const spgi_amg_stage *stage, spg_buffer **inverse)
{
    spg_context *const context = stage->object.context;
    const int64_t rows = spgi_level_rows(stage->A);
    spgi_kernel kernel = spgi_amg_kernel(stage->hierarchy, stage->A, SOURCE, "invert_coarsest");
    kernel.group_size = spgi_lone_group(context);
    const spg_arg line = spg_arg_local(kernel.value_type, SPGI_MOST_DENSE_ROWS);
    SPGI_TRY(spgi_buffer_zeros(context, kernel.value_type, rows * rows, inverse));
    return SPGI_LAUNCH_GROUPS(
        context, &kernel, 1, spg_arg_team(), line, line, spg_in_matrix(stage->A),
        spg_in_buffer(stage->weights), spg_in_buffer(stage->magnitudes),
        spg_arg_real(spgi_amg_noise(stage->hierarchy)), spg_inout_buffer(*inverse));
}

spg_status spgi_solve_coarsest(const spgi_hierarchy *hierarchy, const spg_vector *b, spg_vector *x)
{
    spg_context *const context = hierarchy->object.context;
    const spg_matrix *const A = hierarchy->levels[hierarchy->count - 1].A.matrix;
    const int64_t rows = spgi_level_rows(A);
    spgi_kernel kernel = spgi_amg_kernel(hierarchy, A, SOURCE, "solve_coarsest");
    const spgi_row_shape shape = spgi_shape_rows(context, rows, rows * rows, &kernel);
    return SPGI_LAUNCH_ROWS(context, &kernel, shape, spg_arg_i32((int32_t)rows),
                            spg_in_buffer(hierarchy->inverse), spg_in_buffer(&b->data),
                            spg_inout_buffer(&x->data));
}
