/* Tables of real functions, made from expression text and called by index on the device, and their
 * derivatives. Part of <sparsegpu.h>; docs/functions.md has the syntax. */
#ifndef SPARSEGPU_API_FUNCTIONS_H
#define SPARSEGPU_API_FUNCTIONS_H

#include "base.h"
#include "program.h"

typedef struct spg_functions spg_functions;

/* Whose meaning holds where languages differ, as in log(a, b), sinc, round and %. */
typedef enum spg_syntax { SPG_SYNTAX_SYMPY = 0, SPG_SYNTAX_JULIA = 1 } spg_syntax;

typedef struct spg_functions_options {
    size_t size;
    int64_t variable_count; /* the length of x; default -1: up to the last variable that is used */
    int32_t base;           /* the number in the first variable's name, x0 or x1; default 0 */
    int32_t reserved;
    /* variable_count names, which then replace x0, x_0 and x[0]; default NULL. A name may end in
     * subscripts, as v[1,2] does. */
    const char *const *variable_names;
    /* Numbers that can change later. They start as 0. */
    const char *const *parameter_names;
    int64_t parameter_count;
    /* A shape that at least `compile_threshold` functions have (default 64) is compiled, the most
     * common first, up to `compile_budget` operations in all (default 4000). Others are
     * interpreted. */
    int64_t compile_threshold;
    int64_t compile_budget;
    spg_syntax syntax; /* default SPG_SYNTAX_SYMPY, which covers SymEngine and C */
    int32_t reserved2;
} spg_functions_options;

typedef struct spg_functions_info {
    spg_type type;
    int32_t reserved;
    int64_t count;
    int64_t variable_count;
    int64_t parameter_count;
    int64_t shapes;
    int64_t compiled_shapes;
} spg_functions_info;

SPG_API spg_status spg_functions_options_init(spg_functions_options *options, size_t size);

/* One function from each string, or from each line of a file (plain or gzip'd, "-" for standard
 * input), where a line continues while a bracket is open. `type` is SPG_F32 or SPG_F64. */
SPG_API spg_status spg_functions_from_strings(spg_context *context, spg_type type,
                                              const char *const *texts, int64_t count,
                                              const spg_functions_options *options,
                                              spg_functions **functions);
SPG_API spg_status spg_functions_load(spg_context *context, const char *path, spg_type type,
                                      const spg_functions_options *options,
                                      spg_functions **functions);
SPG_API spg_status spg_functions_get_info(const spg_functions *functions, spg_functions_info *info,
                                          size_t size);
SPG_API spg_status spg_functions_retain(spg_functions *functions);
SPG_API spg_status spg_functions_destroy(spg_functions *functions);

/* A table shares its parameters with its derivatives. The second call gives a new handle on their
 * values, in the order of their names, for setting many at once or from a kernel. */
SPG_API spg_status spg_functions_set_parameter(spg_functions *functions, const char *name,
                                               double value);
SPG_API spg_status spg_functions_get_parameters(const spg_functions *functions,
                                                spg_vector **values);

/* y[i] = function i at x. x has at least variable_count elements. */
SPG_API spg_status spg_functions_eval(const spg_functions *functions, const spg_vector *x,
                                      spg_vector *y);

/* y[k] = function indices[k] at x, for a buffer of i32 or i64. A bad index gives NaN, and is
 * reported later, as a kernel's errors are (see program.h). */
SPG_API spg_status spg_functions_eval_list(const spg_functions *functions,
                                           const spg_buffer *indices, const spg_vector *x,
                                           spg_vector *y);

/* Lets the sources added from now on call  spg_real name(spg_functions_in table, index, x),
 * where `table` is spg_in_functions of this table, and x is a vector view. A bad index or too
 * short an x is reported as above, and another table likewise but as SPG_ERROR_INVALID_ARGUMENT. */
SPG_API spg_status spg_program_add_functions(spg_program *program, const char *name,
                                             const spg_functions *functions);
SPG_API spg_arg spg_in_functions(const spg_functions *functions); /* spg_functions_in */

/* A table whose function i is weights[i] times function i, or 0 where the weight is 0. Its gradient
 * is Jᵀ·weights, and its Hessian that of a Lagrangian. It and its derivatives share the parameters,
 * retain `weights`, and read them anew at each use. */
SPG_API spg_status spg_functions_weighted(const spg_functions *functions, const spg_vector *weights,
                                          spg_functions **weighted);

/* The gradient of the functions' sum: a table with one function for each variable. */
SPG_API spg_status spg_functions_gradient(const spg_functions *functions, spg_functions **gradient);

/* A sparse matrix of derivatives, whose pattern is fixed and whose values follow x. */
typedef struct spg_derivative spg_derivative;

/* A row for each function, and a column for each variable. */
SPG_API spg_status spg_functions_jacobian(const spg_functions *functions,
                                          spg_derivative **jacobian);

/* Of the functions' sum. Both triangles are stored, and are exactly equal. */
SPG_API spg_status spg_functions_hessian(const spg_functions *functions, spg_derivative **hessian);

/* A new handle on the matrix: CSR with i32 indices, and zeros until the first update. */
SPG_API spg_status spg_derivative_get_matrix(const spg_derivative *derivative, spg_matrix **matrix);

/* Refills the matrix with its values at x, on the device, and refreshes its tuned layouts. */
SPG_API spg_status spg_derivative_update(spg_derivative *derivative, const spg_vector *x);
SPG_API spg_status spg_derivative_destroy(spg_derivative *derivative);

#endif
