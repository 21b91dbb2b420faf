/* Linear operators inside the library. Each kind is a struct that starts with spg_operator. */
#ifndef SPGI_OPERATOR_H
#define SPGI_OPERATOR_H

#include "matrix/matrix.h"

struct spg_operator {
    spgi_object object;
    spg_type value_type;
    int64_t rows;
    int64_t cols;
    /* y = op(self)·x on checked operands. They are real handles: a callback may keep them. */
    spg_status (*apply)(const spg_operator *self, spg_op op, const spg_vector *x, spg_vector *y);
    const spg_matrix *matrix;   /* if the operator is this matrix */
    const spg_vector *diagonal; /* if it is this diagonal, which a solver may fuse into a kernel */
};

#endif
