/* Linear operators inside the library. Each kind is a struct that starts with spg_operator. */
#ifndef SPGI_OPERATOR_H
#define SPGI_OPERATOR_H

#include "matrix/matrix.h"

/* y = op(self)·x on checked operands. They are real handles: a callback may keep them. */
typedef spg_status spgi_apply(const spg_operator *self, spg_op op, const spg_vector *x,
                              spg_vector *y);

struct spg_operator {
    spgi_object object;
    spg_type value_type;
    int64_t rows;
    int64_t cols;
    spgi_apply *apply;
    const spg_matrix *matrix;   /* if the operator is this matrix */
    const spg_vector *diagonal; /* if it is this diagonal, which a solver may fuse into a kernel */
    void *state;                /* an object, for the kinds that spgi_operator_keep_new makes */
};

/* A square operator that holds `state`, an object. The caller drops it. */
spg_status spgi_operator_keep_new(const void *state, spg_type value_type, int64_t rows,
                                  spgi_apply *apply, spg_operator **kept);

/* Fails, saying that `user` needs it, unless A is square. */
spg_status spgi_check_square(const spg_matrix *A, const char *user);

/* Readies a matrix that the library owns for products with op(A) that use no atomics. */
spg_status spgi_make_repeatable(spg_matrix *A, spg_op op);

#endif
