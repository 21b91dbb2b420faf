/* The plain-C reference: matrices and vectors of double complex numbers on the host, and the way
 * between them and the device. Everything returned lives until the case ends. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "support/harness.h"

#include <complex.h>

typedef double complex number;

/* CSR from 0, sorted and unique. */
typedef struct reference {
    int64_t rows, cols, nnz;
    int64_t *starts;
    int64_t *indices;
    number *values;
} reference;

typedef struct type_pair {
    spg_type value, index;
} type_pair;

/* Each value type once, and each index type with real and complex, single and double. */
extern const type_pair type_pairs[4];

bool is_complex(spg_type type);
double epsilon_of(spg_type type);

void seed_random(uint64_t seed);
int64_t random_below(int64_t limit);

/* Nonzero, under 2 in each part, and exact in every value type; real unless `type` is complex. */
number random_number(spg_type type);
number *random_numbers(spg_type type, int64_t count);
number *repeated(number value, int64_t count);

/* `fill_row` writes up to `longest` columns in any order and returns how many. Those that repeat
 * or lie outside the matrix are dropped, and the values are random. */
typedef int64_t (*row_filler)(int64_t row, int64_t cols, int64_t *columns);
reference generate(spg_type type, int64_t rows, int64_t cols, int64_t longest, row_filler fill_row);

/* Rows of 0 to `longest` random columns. */
reference random_matrix(spg_type type, int64_t rows, int64_t cols, int64_t longest);

/* The 5-point Laplacian of a square grid, which is positive definite. */
reference laplacian(int64_t side);

/* No entries yet, and room for `nnz`. */
reference with_room(int64_t rows, int64_t cols, int64_t nnz);

/* From a row-major table, leaving out its zeros. */
reference from_table(int64_t rows, int64_t cols, const double *table);
reference transposed(const reference *A);

/* op(A)·x. `bound`, if given, receives the sums of the terms' sizes, times the root of their count.
 */
number *reference_multiply(const reference *A, spg_op op, const number *x, double **bound);

void *pack_values(spg_type type, int64_t count, const number *values);
number *unpack_values(spg_type type, int64_t count, const void *packed);
void *pack_indices(spg_type type, int64_t count, const int64_t *indices, int base);
int64_t *unpack_indices(spg_type type, int64_t count, const void *packed, int base);

/* Stored as CSR or CSC. Base 1 is borrowed, so that it stays base 1 on the device. */
spg_matrix *to_device(spg_context *context, const reference *A, type_pair types, spg_format format,
                      int base);
reference from_device(const spg_matrix *A);
spg_buffer *make_buffer(spg_context *context, spg_type type, int64_t count, const void *host);
void *download_buffer(const spg_buffer *buffer);
spg_vector *make_vector(spg_context *context, spg_type type, int64_t length, const number *values);

/* `values` is column-major whatever the order. The leading dimension has `gap` elements to spare.
 */
spg_dense *make_dense(spg_context *context, spg_type type, int64_t rows, int64_t cols,
                      spg_order order, int64_t gap, const number *values);

/* Column-major. */
number *download(const spg_dense *dense);

/* Each element within tolerance·bound[i], or within `tolerance` if there is no bound. */
#define CHECK_CLOSE(actual, expected, count, bound, tolerance) \
    check_close(__FILE__, __LINE__, actual, expected, count, bound, tolerance)
#define CHECK_EQUAL(actual, expected, count) CHECK_CLOSE(actual, expected, count, NULL, 0)
void check_close(const char *file, int line, const number *actual, const number *expected,
                 int64_t count, const double *bound, double tolerance);

/* The same size and pattern, and values within `tolerance`. */
#define CHECK_MATRIX(actual, expected, tolerance) \
    check_matrix(__FILE__, __LINE__, actual, expected, tolerance)
void check_matrix(const char *file, int line, const spg_matrix *actual, const reference *expected,
                  double tolerance);

#endif
