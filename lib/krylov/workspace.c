/* The vectors and scalars that a Krylov method works in. */
#include "krylov/method.h"

enum { VECTOR_ALIGNMENT = 64, CPU_SHARE = 16384 };

static void dispose_krylov(void *self)
{
    const spgi_krylov *const krylov = self;
    spgi_drop(krylov->scalars);
    spgi_drop(krylov->partials);
    spgi_drop(krylov->memory);
    for (int64_t i = 0; i < krylov->vector_count; i++)
        spgi_drop(krylov->vectors[i]);
}

static spg_status make_vectors(spgi_krylov *krylov, const spg_operator *A, spgi_krylov_needs needs)
{
    const int64_t wide_stride = spgi_round_up(A->cols, VECTOR_ALIGNMENT);
    krylov->stride = spgi_round_up(A->rows, VECTOR_ALIGNMENT);
    if (spgi_max(wide_stride, krylov->stride) > INT64_MAX / needs.vectors)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "the work vectors are too large for any device");
    const int64_t count =
        needs.wide_vectors * wide_stride + (needs.vectors - needs.wide_vectors) * krylov->stride;
    SPGI_TRY(spgi_buffer_new(A->object.context, A->value_type, count, &krylov->memory));
    spgi_keep(krylov->memory);
    for (int64_t i = 0, at = 0; i < needs.vectors; i++) {
        const bool wide = i < needs.wide_vectors;
        const spg_buffer part = spgi_buffer_part(krylov->memory, at, wide ? A->cols : A->rows);
        const spg_vector view = spgi_vector_over(&part);
        spg_vector *vector;
        SPGI_TRY(spgi_dense_share(&view, &vector));
        krylov->vectors[krylov->vector_count++] = spgi_keep(vector);
        at += wide ? wide_stride : krylov->stride;
    }
    return SPG_OK;
}

spg_status spgi_krylov_new(const spgi_krylov_method *method, const spgi_krylov_system *system,
                           spgi_krylov **result)
{
    const spg_operator *const A = system->A;
    spg_context *const context = A->object.context;
    spgi_krylov_needs needs;
    SPGI_TRY(method->plan(system, &needs));
    spgi_krylov *const krylov =
        spgi_object_new(context, sizeof *krylov + (size_t)needs.vectors * sizeof(void *),
                        SPGI_NO_KIND, dispose_krylov);
    if (!krylov)
        return SPG_ERROR_OUT_OF_MEMORY;
    krylov->method = method;
    krylov->system = *system;
    krylov->row_lanes = needs.row_lanes;
    krylov->groups =
        spgi_filling_groups(context, spgi_max(A->rows * spgi_max(1, needs.row_lanes), A->cols),
                            spgi_wants_cpu_shape(context) ? CPU_SHARE : context->group_size);
    if (needs.most_groups)
        krylov->groups = spgi_min(krylov->groups, needs.most_groups);
    SPGI_TRY(spgi_buffer_new(context, A->value_type, needs.scalars, &krylov->scalars));
    spgi_keep(krylov->scalars);
    SPGI_TRY(
        spgi_buffer_new(context, A->value_type, needs.sums * krylov->groups, &krylov->partials));
    spgi_keep(krylov->partials);
    SPGI_TRY(make_vectors(krylov, A, needs));
    *result = krylov;
    return SPG_OK;
}
