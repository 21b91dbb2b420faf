/* Linear operators inside the library. The scope owns what these functions make. */
#ifndef SPGI_OPERATOR_H
#define SPGI_OPERATOR_H

#include "distributed/distributed.h"

/* Y = op(self)·X on checked operands: two vectors, or two column-major blocks of vectors. Vectors
 * are real handles, since a callback may hand them back to the library. */
typedef spg_status spgi_apply(const spg_operator *self, spg_op op, const spg_dense *X,
                              spg_dense *Y);

struct spg_operator {
    spgi_object object;
    spg_type value_type;
    int64_t rows;
    int64_t cols;
    spgi_apply *apply;
    spgi_apply *apply_vector;   /* if `apply` goes column by column: what it calls for each */
    const spg_matrix *matrix;   /* if the operator is this matrix */
    const spg_vector *diagonal; /* if it is this diagonal, which a solver may fuse into a kernel */
    void *state;                /* an object that the operator holds */
    /* These are NULL on one rank. Otherwise `rows` and `cols` are this rank's. */
    const spg_distributed *spread;      /* its vectors are split among the ranks as this one's */
    const spg_distributed *distributed; /* if the operator is this matrix */
};

static inline spg_comm *spgi_comm_for(const spg_operator *A) { return spgi_comm_of(A->spread); }

/* Over all the ranks. */
static inline int64_t spgi_all_rows(const spg_operator *A)
{
    return A->spread ? A->spread->rows->total : A->rows;
}

static inline int64_t spgi_all_cols(const spg_operator *A)
{
    return A->spread ? A->spread->halo->partition->total : A->cols;
}

static inline bool spgi_is_square(const spg_operator *A)
{
    return A->spread ? spgi_has_square_blocks(A->spread) : A->rows == A->cols;
}

static inline bool spgi_has_entries(const spg_operator *A) { return A->matrix || A->distributed; }

/* A square operator that holds `state`, and whose function takes blocks, or only vectors. */
spg_status spgi_operator_on_blocks(const void *state, spg_type value_type, int64_t rows,
                                   spgi_apply *apply, spg_operator **result);
spg_status spgi_operator_on_vectors(const void *state, spg_type value_type, int64_t rows,
                                    spgi_apply *apply, spg_operator **result);

spg_status spgi_operator_from_matrix(const spg_matrix *A, spg_operator **result);

/* Fails if an operand that is to be written lies in the values of A. */
spg_status spgi_check_apart_from_entries(const spg_operator *A, const spg_dense *X,
                                         const char *name);

/* True if the operands of an spgi_apply are vectors, which may lie as rows. */
bool spgi_takes_vectors(const spg_operator *A, spg_op op, const spg_dense *X, const spg_dense *Y);

/* Fails, saying that `user` needs it, unless A is square. */
spg_status spgi_check_square(const spg_matrix *A, const char *user);
spg_status spgi_check_square_operator(const spg_operator *A, const char *user);

/* Readies a matrix that the library owns for products with op(A) that use no atomics. */
spg_status spgi_make_repeatable(spg_matrix *A, spg_op op);

#endif
