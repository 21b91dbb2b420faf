/* Columns of one norm are nearly the best scaling there is: van der Sluis (1969). But on A·W the
 * method finds the x of least ‖W⁻¹x‖, which is the x of least norm only if A has no null space. So
 * a null space is looked for and projected out, and if it is too large the columns stay uneven. */
#include "solve/least_squares.h"

#include "operator/reduction.h"
#include "operator/scaled.h"

#include <math.h>

/* Ratios of the columns' norms: up to the first, scaling would not repay the search; up to the
 * second, it would not repay finding a null space. */
enum { EVEN_SPREAD = 16, MILD_SPREAD = 256 };

/* Norms within 2 to this power of 1 can be raised to the fourth, in single precision. */
enum { SAFE_EXPONENT = 24 };

typedef struct spread {
    double least, greatest; /* of the weights that are not 0 */
    double excess;          /* of the columns that are not empty over the rows */
} spread;

/* Replaces each norm by a power of two near its inverse, which scales without rounding. */
static spg_status invert_norms(const spg_operator *A, double *norms, spread *found)
{
    const int32_t widest = spgi_is_double(A->value_type) ? 1020 : 124;
    double extremes[2] = {-INFINITY, 0};
    found->excess = -(double)A->rows;
    for (int64_t j = 0; j < A->cols; j++) {
        if (norms[j] == 0)
            continue;
        const int64_t exponent = isnan(norms[j]) ? 0 : ilogb(norms[j]);
        norms[j] = ldexp(1, (int32_t)-spgi_max(-widest, spgi_min(exponent, widest)));
        extremes[0] = fmax(extremes[0], -norms[j]);
        extremes[1] = fmax(extremes[1], norms[j]);
        found->excess++;
    }
    SPGI_TRY(spgi_allreduce(spgi_comm_for(A), SPGI_ALL_MAX, extremes, 2));
    found->least = extremes[1] > 0 ? -extremes[0] : 1;
    found->greatest = extremes[1] > 0 ? extremes[1] : 1;
    return spgi_allreduce(spgi_comm_for(A), SPGI_ALL_SUM, &found->excess, 1);
}

static spg_status upload(const spg_operator *A, const double *weights, spg_buffer **buffer)
{
    const spg_type type = spgi_real_type(A->value_type);
    void *const packed = spgi_scratch(A->cols, (size_t)spg_type_size(type));
    if (!packed)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t j = 0; j < A->cols; j++)
        spgi_set_value(packed, type, j, (spgi_complex){weights[j], 0});
    return spgi_buffer_from_host(A->object.context, type, A->cols, packed, buffer);
}

/* One weight for all the columns, which is 1 unless their squares would leave the range. */
static spg_status scale_alike(const spg_operator *A, spread found, double *weights,
                              spgi_column_scaling *scaling)
{
    const double safe = ldexp(1, SAFE_EXPONENT * (spgi_is_double(A->value_type) ? 8 : 1));
    scaling->null_space.count = 0;
    scaling->weights = NULL;
    scaling->least_norm = 1 / found.greatest;
    if (found.least < safe && found.least > 1 / safe)
        return SPG_OK;
    for (int64_t j = 0; j < A->cols; j++)
        weights[j] = found.least;
    scaling->least_norm = found.least / found.greatest;
    return upload(A, weights, &scaling->weights);
}

spg_status spgi_scale_columns(const spgi_least_squares *problem, spgi_column_scaling *scaling)
{
    const spg_operator *const A = problem->A;
    double *weights;
    spread found;
    SPGI_TRY(spgi_column_norms(problem->lines, &weights));
    SPGI_TRY(invert_norms(A, weights, &found));
    SPGI_TRY(upload(A, weights, &scaling->inverse_norms));
    scaling->weights = scaling->inverse_norms;
    scaling->least_norm = 1;
    /* The null space is reduced on the host, which sees only one rank's part of it. */
    const int32_t most =
        found.greatest <= MILD_SPREAD * found.least || A->spread ? 0 : SPGI_MOST_NULL_VECTORS;
    bool complete = false;
    if (found.greatest > EVEN_SPREAD * found.least && found.excess <= most)
        SPGI_TRY(spgi_find_null_space(problem, scaling->weights, weights, most,
                                      &scaling->null_space, &complete));
    return complete ? SPG_OK : scale_alike(A, found, weights, scaling);
}

spg_status spgi_unscale(const spgi_column_scaling *scaling, spg_vector *correction)
{
    if (scaling->weights)
        SPGI_TRY(spgi_weigh(1, scaling->weights, correction, correction));
    return spgi_project_out(&scaling->null_space, correction);
}
