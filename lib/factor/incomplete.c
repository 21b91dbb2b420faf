/* ILU(0): L and U have the pattern of A, and (L·U)(i, j) = A(i, j) on it. IC(0) is ILU(0) of a
 * Hermitian matrix, whose U is D·Lᴴ. Meijerink and van der Vorst (1977). */
#include "factor/csr_factors.h"

static spg_status analyse(spg_factor *factor, const spg_matrix *A)
{
    spgi_graph graph;
    SPGI_TRY(spgi_graph_fetch(factor->pattern, A->by_columns, &graph));
    if (factor->class->hermitian)
        spgi_graph_keep_triangle(&graph, true);
    SPGI_TRY(factor->class->hermitian ? spgi_graph_add_adjoint(&graph)
                                      : spgi_graph_add_diagonal(&graph));
    return spgi_csr_factors_lay_out(factor, &graph, (spgi_csr_form){true, true, NULL});
}

const spgi_factor_class spgi_ilu0 = {"ilu0", .takes = SPGI_TAKES_SHIFT, .analyse = analyse,
                                     SPGI_CSR_FACTOR_FUNCTIONS};
const spgi_factor_class spgi_ic0 = {"ic0",
                                    .takes = SPGI_TAKES_SHIFT,
                                    .symmetric = true,
                                    .hermitian = true,
                                    .definite = true,
                                    .analyse = analyse,
                                    SPGI_CSR_FACTOR_FUNCTIONS};
