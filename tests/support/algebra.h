/* Reference operations on sparse matrices, and what the tests of them share. */
#ifndef TESTS_ALGEBRA_H
#define TESTS_ALGEBRA_H

#include "support/products.h"

spg_scalar scalar_of(number value);
spg_matrix_info matrix_info(const spg_matrix *A);

/* op(A), with values of its own. */
reference applied(const reference *A, spg_op op);

/* A matrix whose op() is A. */
spg_matrix *to_device_under(spg_context *context, const reference *A, spg_op op, type_pair types,
                            spg_format format, int base);

/* The value at (row, col), or 0; `stored`, if given, says which. */
number value_at(const reference *A, int64_t row, int64_t col, bool *stored);

/* Gives A small whole values, whose sums of products are exact in any order and precision. */
reference with_whole_values(reference A, spg_type type);

/* Calls `check` with each real matrix; skips the case if there are none. */
void for_real_matrices(spg_context *context, void (*check)(spg_context *context, spg_matrix *A));

#endif
