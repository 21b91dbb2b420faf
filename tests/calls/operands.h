/* The arguments that calls of every area take. Each is right, or spoiled in its turn. */
#ifndef TESTS_CALLS_OPERANDS_H
#define TESTS_CALLS_OPERANDS_H

#include "calls/trial.h"

/* The matrix is tridiagonal and positive definite, and the buffers are its arrays. */
maker a_matrix, a_csc_matrix, some_starts, some_rows, some_columns, some_values;

/* The buffers have a vector's length; the list is a permutation. */
maker a_vector, a_sparse_vector, a_square, a_buffer, a_list;
maker a_context, a_timer;

/* The same arrays on the host, in the right form. */
typedef struct host_arrays {
    int32_t starts[ORDER + 2], rows[ENTRIES + 3], columns[ENTRIES + 3];
    double values[2 * (ORDER + 1) * (ORDER + 1)]; /* of the form's type; enough for a square */
} host_arrays;

const host_arrays *host(void);

const void *given(const void *pointer); /* or NULL */
int64_t count(int64_t right);           /* or negative, or huge */
int32_t count32(int32_t right);         /* or negative */
int choice(int enumerator);             /* or none of its enum */
int32_t base(void);                     /* 0, or neither 0 nor 1 */
size_t size(size_t of_struct);          /* or what a negative one becomes */
spg_scalar scalar(double value);        /* or complex, or a bad element of a bad buffer */
spg_type value_type(void);              /* or no value type */
spg_type index_type(void);

/* The struct, or one whose size was never set. */
void *options(void *initialised);

#define THE_CONTEXT operand(a_context, ALONE)
#define OP ((spg_op)choice(SPG_OP_NONE))
#define FORMAT ((spg_format)choice(SPG_CSR))
#define NEW new_handle(MISSING)
#define INTO(type) room(MISSING), size(sizeof(type))

#endif
