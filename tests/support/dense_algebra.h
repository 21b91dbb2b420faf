/* Dense references for the tests of factors. Both overwrite their table. */
#ifndef TESTS_DENSE_ALGEBRA_H
#define TESTS_DENSE_ALGEBRA_H

#include "support/reference.h"

/* Gaussian elimination with row pivoting on the first `count` columns of a column-major table,
 * whose last rows are never pivots. Returns the logarithm of the pivots' product. */
number eliminate_densely(number *given, int64_t n, int64_t count);

/* Cyclic Jacobi rotations on a real symmetric table. */
int64_t negative_eigenvalues(number *table, int64_t n);

#endif
