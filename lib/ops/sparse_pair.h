/* The two sparse operands of a product or a sum: checking them, and storing them alike. */
#ifndef SPGI_SPARSE_PAIR_H
#define SPGI_SPARSE_PAIR_H

#include "matrix/orient.h"

typedef struct spgi_operand {
    const spg_matrix *matrix;
    spg_op op;
    spg_scalar factor;
} spgi_operand;

/* An operand as kernels take it. */
typedef struct spgi_csr_operand {
    spg_matrix csr;
    bool conjugate;
} spgi_csr_operand;

/* Everything but the shapes. The first operand's matrix is not NULL. */
spg_status spgi_check_pair(spgi_operand a, spgi_operand b);

/* Fails unless C is a rows × cols matrix that the checked pair's result can be written to. */
spg_status spgi_check_result(spgi_operand a, spgi_operand b, const spg_matrix *C, int64_t rows,
                             int64_t cols);

/* Fails with both shapes, and `verb` for what could not be done with them. */
spg_status spgi_fail_shapes(spgi_operand a, spgi_operand b, const char *verb);

/* Whether a new result is CSC, which it is if that saves transposing both. */
bool spgi_pair_is_by_columns(spgi_operand a, spgi_operand b);

/* The operand's rows, or its columns as rows. */
spg_status spgi_operand_as_csr(spgi_operand operand, bool by_columns, spgi_csr_operand *stored);

#endif
