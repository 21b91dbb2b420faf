/* The table of preconditioners. */
#include "precond/precond.h"

static const struct {
    const char *name;
    spgi_make_precond *make;
} kinds[] = {
    [SPG_PRECOND_AUTO] = {"auto", NULL},
    [SPG_PRECOND_NONE] = {"none", NULL},
    [SPG_PRECOND_JACOBI] = {"jacobi", spgi_jacobi},
    [SPG_PRECOND_IC0] = {"ic0", spgi_ic0_precond},
    [SPG_PRECOND_ILU0] = {"ilu0", spgi_ilu0_precond},
    [SPG_PRECOND_GIVEN] = {"given", NULL},
};

const char *spg_precond_name(spg_precond precond)
{
    return (uint32_t)precond < (uint32_t)SPGI_COUNT(kinds) ? kinds[precond].name : NULL;
}

spg_status spgi_precond_new(spg_precond precond, const spg_matrix *A, spg_operator **result)
{
    return kinds[precond].make ? kinds[precond].make(A, result) : SPG_OK;
}
