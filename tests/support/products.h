/* Matrices of many structures, and checking products with them against the reference. */
#ifndef TESTS_PRODUCTS_H
#define TESTS_PRODUCTS_H

#include "support/reference.h"

enum { STRUCTURE_COUNT = 9 };

/* Stencils, bands, skewed and hot columns, very long rows, empty rows, and mixtures of them. */
reference structured_matrix(spg_type type, int which);

/* Checks alpha·op(A)·x + beta·y for random operands, and with beta = 0 over a y of NaNs. */
void check_products(spg_context *context, const spg_matrix *matrix, const reference *A, spg_op op);

/* op(A)·x, over a y of NaNs. */
number *product_of(spg_context *context, const spg_matrix *matrix, spg_op op, const number *x);

/* `options` need no size. */
spg_tune_info tune_with(spg_matrix *A, spg_tune_options options);
spg_tune_info tune(spg_matrix *A, const char *layout, spg_op op);

/* Double precision, where the device has it. */
type_pair main_types(spg_context *context);

/* Gives a CSR matrix the values of A, which has its pattern. */
void overwrite_values(spg_matrix *matrix, const reference *A);

#endif
