#include "operator/reduction.h"

#include "primitives/primitives.h"

#include <math.h>

static spg_status exchange(const spg_operator *A, spg_buffer *partials, int64_t sums,
                           int64_t groups)
{
    spg_buffer part = spgi_buffer_part(partials, 0, sums * groups);
    double *const totals = spgi_scratch(2 * sums, sizeof *totals);
    if (!totals)
        return SPG_ERROR_OUT_OF_MEMORY;
    void *terms;
    SPGI_TRY(spgi_buffer_fetch(&part, &terms));
    for (int64_t i = 0; i < part.count; i++)
        spgi_add_value(totals, SPG_C64, i / groups, spgi_get_value(terms, part.type, i));
    SPGI_TRY(spgi_allreduce(spgi_comm_for(A), SPGI_ALL_SUM, totals, 2 * sums));
    memset(terms, 0, (size_t)spgi_buffer_bytes(&part));
    for (int64_t sum = 0; sum < sums; sum++)
        spgi_set_value(terms, part.type, sum * groups, spgi_get_value(totals, SPG_C64, sum));
    return spgi_buffer_write(&part, terms);
}

spg_status spgi_reduce_partials(const spg_operator *A, spg_buffer *partials, int64_t sums,
                                int64_t groups)
{
    if (!A->spread || sums == 0)
        return SPG_OK;
    return SPGI_SCOPED(A->object.context, exchange(A, partials, sums, groups));
}

static spg_status exchange_maxima(const spg_operator *A, spg_buffer *maxima)
{
    void *fetched;
    double largest = 0;
    SPGI_TRY(spgi_buffer_fetch(maxima, &fetched));
    for (int64_t i = 0; i < maxima->count; i++)
        largest = fmax(largest, spgi_get_value(fetched, maxima->type, i).real);
    SPGI_TRY(spgi_allreduce(spgi_comm_for(A), SPGI_ALL_MAX, &largest, 1));
    spgi_set_value(fetched, maxima->type, 0, (spgi_complex){largest, 0});
    return spgi_buffer_write(maxima, fetched);
}

spg_status spgi_reduce_maxima(const spg_operator *A, spg_buffer *maxima)
{
    return A->spread ? SPGI_SCOPED(A->object.context, exchange_maxima(A, maxima)) : SPG_OK;
}

static spg_status find_norms(const spg_operator *A, const spg_vector *vectors, int32_t count,
                             double *norms)
{
    spg_buffer *results;
    SPGI_TRY(spgi_buffer_new(A->object.context, A->value_type, count, &results));
    for (int32_t i = 0; i < count; i++) {
        spg_buffer result = spgi_buffer_part(results, i, 1);
        SPGI_TRY(spgi_nrm2(&vectors[i], &result));
    }
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(results, &fetched));
    for (int32_t i = 0; i < count; i++)
        norms[i] = spgi_get_value(fetched, A->value_type, i).real;
    return spgi_combine_norms(spgi_comm_for(A), norms, count);
}

spg_status spgi_reduce_norms(const spg_operator *A, const spg_vector *vectors, int32_t count,
                             double *norms)
{
    return SPGI_SCOPED(A->object.context, find_norms(A, vectors, count, norms));
}

spg_status spgi_reduce_norm(const spg_operator *A, const spg_vector *x, double *norm)
{
    return spgi_reduce_norms(A, x, 1, norm);
}
