#include "solve/attempts.h"

#include "solve/solver.h"

/* Up to this many entries a direct factor is cheap whatever the fill, and so comes first. */
enum { SMALL_NNZ = 50000 };

spg_method spgi_method_for(const spgi_properties *properties, bool preconditioned)
{
    if (spgi_has_defect(properties, SPGI_NOT_HERMITIAN))
        return SPG_METHOD_GMRES;
    if (!spgi_has_defect(properties, SPGI_NOT_POSITIVE))
        return SPG_METHOD_CG;
    return preconditioned ? SPG_METHOD_GMRES : SPG_METHOD_MINRES;
}

static void add(spgi_attempts *attempts, spg_method method, spg_precond precond, const char *reason)
{
    attempts->list[attempts->count++] = (spgi_attempt){method, precond, reason};
}

static void list_freely(const spg_matrix *A, const spgi_properties *properties, spgi_attempts *to)
{
    const spg_method krylov = spgi_method_for(properties, false);
    const bool whole_diagonal = !spgi_has_defect(properties, SPGI_ZERO_PIVOT);
    const bool large = spgi_pattern_of(A)->nnz > SMALL_NNZ;
    if (large && krylov == SPG_METHOD_CG)
        add(to, krylov, SPG_PRECOND_JACOBI, "A is large and Hermitian, with a positive diagonal");
    else if (large && krylov == SPG_METHOD_MINRES)
        add(to, krylov, SPG_PRECOND_NONE, "A is large and Hermitian");
    else if (large && whole_diagonal)
        add(to, SPG_METHOD_BICGSTAB, SPG_PRECOND_ILU0, "A is large, with no zero on its diagonal");
    if (krylov == SPG_METHOD_CG)
        add(to, SPG_METHOD_CHOLESKY, SPG_PRECOND_NONE, "A is Hermitian, with a positive diagonal");
    if (krylov != SPG_METHOD_GMRES || !spgi_has_defect(properties, SPGI_NOT_SYMMETRIC))
        add(to, SPG_METHOD_LDLT, SPG_PRECOND_NONE, "A is symmetric or Hermitian");
    add(to, SPG_METHOD_LU, SPG_PRECOND_NONE, "A is square");

    /* The rest serve where no factor can be had, and for singular systems that have solutions. */
    if (krylov == SPG_METHOD_CG)
        add(to, krylov, SPG_PRECOND_IC0, "no direct factor served");
    else
        add(to, SPG_METHOD_GMRES, SPG_PRECOND_ILU0, "no direct factor served");
    add(to, krylov == SPG_METHOD_GMRES ? krylov : SPG_METHOD_MINRES, SPG_PRECOND_NONE,
        "the preconditioner may be at fault");
    add(to, SPG_METHOD_LSQR, SPG_PRECOND_NONE, "A may be singular, and b in its range");
}

static spg_status check_named(const spg_matrix *A, spg_method method,
                              const spgi_properties *properties)
{
    const spgi_krylov_method *const krylov = spgi_krylov_method_of(method);
    const spgi_factor_class *const direct = spgi_factor_class_of(spgi_direct_kind(method));
    if (method != SPG_METHOD_AUTO && !spgi_is_least_squares(method))
        SPGI_TRY(spgi_check_square(A, spg_method_name(method)));
    if ((krylov && krylov->hermitian) || (direct && direct->hermitian))
        SPGI_TRY(spgi_rule_out(properties, SPGI_NOT_HERMITIAN));
    if (direct && direct->symmetric && spgi_has_defect(properties, SPGI_NOT_HERMITIAN))
        SPGI_TRY(spgi_rule_out(properties, SPGI_NOT_SYMMETRIC));
    return krylov && krylov->definite ? spgi_rule_out(properties, SPGI_NOT_POSITIVE) : SPG_OK;
}

spg_status spgi_list_attempts(const spg_matrix *A, const spg_solve_options *options,
                              spgi_attempts *attempts)
{
    static const char named[] = "it was asked for";
    const spg_method method = options->method;
    const spg_precond precond = options->precond;
    const bool square = spgi_rows(A, SPG_OP_NONE) == spgi_cols(A, SPG_OP_NONE);
    spgi_properties properties;
    SPGI_TRY(spgi_find_properties(A, &properties));
    SPGI_TRY(spgi_rule_out(&properties, SPGI_NOT_FINITE));
    SPGI_TRY(check_named(A, method, &properties));
    *attempts = (spgi_attempts){.hermitian = !spgi_has_defect(&properties, SPGI_NOT_HERMITIAN)};

    if (!square || spgi_is_least_squares(method) || spgi_is_direct(method)) {
        const spg_method only = square ? method : SPG_METHOD_LSQR;
        add(attempts, only, SPG_PRECOND_NONE, only == method ? named : "A is not square");
        if (precond > SPG_PRECOND_NONE)
            return SPGI_INVALID("%s takes no preconditioner", spg_method_name(only));
    } else if (method == SPG_METHOD_AUTO && precond == SPG_PRECOND_AUTO) {
        list_freely(A, &properties, attempts);
    } else if (method == SPG_METHOD_AUTO) {
        const spg_method first = spgi_method_for(&properties, precond != SPG_PRECOND_NONE);
        add(attempts, first, precond, "it suits A and the preconditioner");
        add(attempts, first == SPG_METHOD_GMRES ? SPG_METHOD_BICGSTAB : SPG_METHOD_GMRES, precond,
            "it takes any square system");
    } else if (precond != SPG_PRECOND_AUTO) {
        add(attempts, method, precond, named);
    } else if (spgi_krylov_method_of(method)->hermitian) {
        const bool positive = !spgi_has_defect(&properties, SPGI_NOT_POSITIVE);
        add(attempts, method, positive ? SPG_PRECOND_JACOBI : SPG_PRECOND_NONE, named);
    } else {
        add(attempts, method, SPG_PRECOND_ILU0, named);
        add(attempts, method, SPG_PRECOND_NONE, "the preconditioner may be at fault");
    }
    return SPG_OK;
}
