/* A user's expression and its operands, as the source and the last arguments of a kernel. */
#ifndef SPGI_EXPRESSION_H
#define SPGI_EXPRESSION_H

#include "jit/launch.h"
#include "matrix/matrix.h"

typedef enum spgi_expression_kind { SPGI_UNARY, SPGI_BINARY, SPGI_PREDICATE } spgi_expression_kind;

enum { SPGI_MAX_OPERANDS = 16, SPGI_MAX_OWN_ARGS = 10 };

typedef struct spgi_expression {
    spgi_kernel kernel; /* of ops/map.cl, but for its function */
    bool varies_by_row;
    bool varies_by_col;
    int32_t operand_count;
    int32_t arg_count;
    spg_arg operands[SPGI_MAX_OPERANDS];
    spg_arg args[SPGI_MAX_OWN_ARGS + SPGI_MAX_OPERANDS];
} spgi_expression;

/* Checks the operands against A. The scope owns the result. */
spg_status spgi_expression_new(spgi_expression_kind kind, const char *text, const spg_matrix *A,
                               const spg_map_operand *operands, int32_t operand_count,
                               spgi_expression **expression);

/* Sets the kernel's function, and `args` to `own` followed by the operands. */
void spgi_expression_call(spgi_expression *expression, const char *function, const spg_arg *own,
                          int32_t own_count);

#endif
