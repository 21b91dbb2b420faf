/* The near-null vectors B, on which the smoother is slow and which the coarse levels must therefore
 * represent. On each aggregate B = Q·R: the Q's are the tentative interpolation T, and the R's the
 * vectors of the next level, so that T·B₊ = B. Vaněk, Mandel and Brezina (1996). */
#include "core/backlog.h"
#include "matrix/convert.h"
#include "precond/amg/hierarchy.h"
#include "primitives/primitives.h"

#include <math.h>

#define SOURCE "precond/amg/near_null.cl"

static spg_status rigid_modes(const spg_matrix *A, int32_t block, const spg_dense *coordinates,
                              const spg_dense *origin, spg_dense **vectors)
{
    spg_context *const context = A->object.context;
    const spg_type type = spgi_value_type(A);
    const bool turns = coordinates && coordinates->cols == block;
    const int32_t rotations = turns ? block * (block - 1) / 2 : 0;
    const spgi_kernel kernel = {SOURCE, "rigid_modes", type, .index_type = spgi_index_type(A)};
    SPGI_TRY(spgi_dense_new(context, type, spgi_level_rows(A), block + rotations, SPG_ROW_MAJOR,
                            vectors));
    return SPGI_LAUNCH(context, &kernel, spgi_level_rows(A), spg_arg_i32(block),
                       spgi_in_optional(turns ? &coordinates->data : NULL, spgi_real_type(type)),
                       spg_arg_i64(turns ? spgi_row_stride(coordinates) : 0),
                       spg_arg_i64(turns ? spgi_col_stride(coordinates) : 0),
                       spgi_in_optional(turns ? &origin->data : NULL, spgi_real_type(type)),
                       spg_arg_i64(turns ? spgi_col_stride(origin) : 0), spg_inout_dense(*vectors));
}

spg_status spgi_near_null_space(const spg_matrix *A, const spg_amg_options *options,
                                const spg_dense *origin, spg_dense **vectors)
{
    const spg_dense *const given = options->near_null_space;
    if (!given && options->block_size == 1)
        return SPG_OK;
    if (given) {
        SPGI_TRY(spgi_dense_new(A->object.context, given->data.type, given->rows, given->cols,
                                SPG_ROW_MAJOR, vectors));
        SPGI_TRY(spgi_update(SPGI_COPY, spg_scalar_real(1), given, *vectors));
    } else {
        SPGI_TRY(rigid_modes(A, options->block_size, options->coordinates, origin, vectors));
    }
    const spg_vector all = spgi_vector_over(&(*vectors)->data);
    double norm = 0;
    if (!spgi_is_rehearsing(A->object.context))
        SPGI_TRY(spgi_nrm2_to_host(&all, &norm));
    return isfinite(norm) ? SPG_OK
                          : SPGI_FAIL(SPG_ERROR_NOT_FINITE, "the %s hold a NaN or an infinity",
                                      given ? "near-null vectors" : "coordinates");
}

static spg_status orthonormalise(spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                                 spg_dense *coarse)
{
    spg_context *const context = stage->object.context;
    const spg_type index_type = spgi_index_type(stage->A);
    spg_buffer *keys;
    spgi_sorted members;
    spg_buffer *starts;
    SPGI_TRY(spgi_convert_indices(coarsening->aggregates, index_type, 0, &keys));
    SPGI_TRY(spgi_sort(keys, spgi_bits_below(coarsening->count + 1), NULL, index_type, &members));
    SPGI_TRY(spgi_compress_rows(members.keys, 0, coarsening->count + 1, &starts));
    spgi_kernel kernel = spgi_amg_kernel(stage->hierarchy, stage->A, SOURCE, "orthonormalise");
    const spgi_row_shape shape =
        spgi_shape_rows(context, coarsening->count, stage->near_null->data.count, &kernel);
    return SPGI_LAUNCH_ROWS(context, &kernel, shape, spg_arg_i32((int32_t)coarsening->count),
                            spg_in_buffer(starts), spg_in_buffer(members.payload),
                            spg_in_buffer(stage->largest), spg_inout_dense(stage->near_null),
                            spg_inout_dense(coarse));
}

spg_status spgi_split_near_null(spgi_amg_stage *stage, const spgi_coarsening *coarsening,
                                spg_dense **coarse)
{
    const spg_dense *const fine = stage->near_null;
    SPGI_TRY(spgi_dense_new(stage->object.context, fine->data.type, coarsening->count * fine->cols,
                            fine->cols, SPG_ROW_MAJOR, coarse));
    return SPGI_SCOPED(stage->object.context, orthonormalise(stage, coarsening, *coarse));
}
