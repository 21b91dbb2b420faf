/* A triangle of A as a factor of its own. */
#include "factor/csr_factors.h"

static spg_status analyse(spg_factor *factor, const spg_matrix *A)
{
    spgi_graph graph;
    SPGI_TRY(spgi_graph_fetch(factor->pattern, A->by_columns, &graph));
    const bool lower = factor->class == &spgi_lower_triangle;
    spgi_graph_keep_triangle(&graph, lower);
    SPGI_TRY(spgi_graph_add_diagonal(&graph));
    return spgi_csr_factors_lay_out(factor, &graph, (spgi_csr_form){lower, !lower, NULL});
}

const spgi_factor_class spgi_lower_triangle = {"lower", .takes = SPGI_TAKES_UNIT_DIAGONAL,
                                               .analyse = analyse, SPGI_CSR_FACTOR_FUNCTIONS};
const spgi_factor_class spgi_upper_triangle = {"upper", .takes = SPGI_TAKES_UNIT_DIAGONAL,
                                               .analyse = analyse, SPGI_CSR_FACTOR_FUNCTIONS};
