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

/* The matrix that an expression goes over, sparse or dense. */
typedef struct spgi_domain {
    spg_context *context;
    spg_type value_type, index_type;
    int64_t rows, cols;
} spgi_domain;

/* Checks the operands against the domain. The scope owns the result. */
spg_status spgi_expression_new(spgi_expression_kind kind, const char *text,
                               const spgi_domain *domain, const spg_map_operand *operands,
                               int32_t operand_count, spgi_expression **expression);

/* Sets the kernel's function, and `args` to `own` followed by the operands. */
void spgi_expression_call(spgi_expression *expression, const char *function, const spg_arg *own,
                          int32_t own_count);

/* For a map that writes C: an array may be C itself, and nothing else may overlap it. */
spg_status spgi_check_same_or_apart(const spg_dense *array, const char *name, const spg_dense *C);
spg_status spgi_check_operands_apart(const spg_map_operand *operands, int32_t count,
                                     const spg_dense *C);

#endif
