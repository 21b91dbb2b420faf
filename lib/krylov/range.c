/* Keeps a run within the range of its type. The methods square what A and M make of a vector of
 * norm 1, so where that is extreme they work on multiples of A and M, by powers of two. */
#include "krylov/method.h"
#include "operator/scaled.h"

#include <math.h>

/* The binary exponents that are safe in single precision. Double precision has eight times these.
 * What M makes is only multiplied by a residual, and not squared. */
enum { LEAST_PRODUCT = -30, GREATEST_PRODUCT = 44, WIDEST_PRECONDITIONED = 60 };

/* ‖M·r‖ and ‖A·M·r‖ */
static spg_status probe(const spgi_krylov *krylov, double norms[2])
{
    const spg_vector *z;
    SPGI_TRY(spgi_precondition(krylov, krylov->system.residual, krylov->vectors[0], &z));
    SPGI_TRY(spgi_krylov_multiply(krylov, z, krylov->vectors[1]));
    const spg_vector made[2] = {*z, *krylov->vectors[1]};
    return spgi_reduce_norms(krylov->system.A, made, 2, norms);
}

spg_status spgi_bring_into_range(spgi_run *run)
{
    spgi_krylov_system *const system = &run->krylov->system;
    double norms[2];
    SPGI_TRY(probe(run->krylov, norms));
    if (!(norms[0] > 0 && norms[1] > 0 && isfinite(norms[0]) && isfinite(norms[1])))
        return SPG_OK;
    const int32_t width = spgi_is_double(system->A->value_type) ? 8 : 1;
    const int32_t of_m = ilogb(norms[0]);
    const int32_t of_product = ilogb(norms[1]);
    if (of_product >= width * LEAST_PRODUCT && of_product <= width * GREATEST_PRODUCT &&
        of_m >= -width * WIDEST_PRECONDITIONED && of_m <= width * WIDEST_PRECONDITIONED)
        return SPG_OK;
    const int32_t exponent = (of_m - of_product) / 2;
    run->krylov->row_lanes = 0; /* those kernels read the matrix itself */
    run->scale = ldexp(run->scale, 2 * exponent);
    SPGI_TRY(spgi_operator_scaled(system->A, exponent, &system->A));
    return system->M ? spgi_operator_scaled(system->M, -of_m / 2, &system->M) : SPG_OK;
}
