/* The table of factors. */
#include "factor/factor.h"

static const spgi_factor_class *const classes[] = {
    [SPG_FACTOR_LOWER] = &spgi_lower_triangle,
    [SPG_FACTOR_UPPER] = &spgi_upper_triangle,
    [SPG_FACTOR_ILU0] = &spgi_ilu0,
    [SPG_FACTOR_IC0] = &spgi_ic0,
    [SPG_FACTOR_CHOLESKY] = &spgi_cholesky,
    [SPG_FACTOR_LU] = &spgi_lu,
    [SPG_FACTOR_LDLT] = &spgi_ldlt,
    [SPG_FACTOR_LDLH] = &spgi_ldlh,
};

const spgi_factor_class *spgi_factor_class_of(spg_factor_kind kind)
{
    return (uint32_t)kind < (uint32_t)SPGI_COUNT(classes) ? classes[kind] : NULL;
}

spg_factor_kind spgi_direct_kind(spg_method method)
{
    for (int32_t kind = 0; method != SPG_METHOD_AUTO && kind < SPGI_COUNT(classes); kind++)
        if (classes[kind] && classes[kind]->method == method)
            return (spg_factor_kind)kind;
    return 0;
}
