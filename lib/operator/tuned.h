/* The operator of a matrix that the library iterates with. */
#ifndef SPGI_TUNED_H
#define SPGI_TUNED_H

#include "operator/operator.h"

/* A itself if its products are fine as they are, and otherwise a twin, which leaves the caller's
 * layouts alone. The twin is tuned at its first product. The scope owns the result. */
spg_status spgi_operator_for_iterating(const spg_matrix *A, bool with_adjoint,
                                       spg_operator **result);

/* Puts the tuning off until that many more products have been made, since it repays only a long
 * run; and has a very long one tune again. */
void spgi_tune_after(const spg_operator *A, int64_t products);

#endif
