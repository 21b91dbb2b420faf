/* Element-wise maps, selections and reductions. Part of <sparsegpu.h>.
 *
 * An expression is device source, such as "exp(a) * scale" or "i >= j". It sees the entry of A as
 * `a` and that of B as `b`, both spg_value, the row and column as `i` and `j`, and each operand
 * under its name. It is compiled on first use. Results are stored as A is, CSR or CSC. */
#ifndef SPARSEGPU_API_MAP_H
#define SPARSEGPU_API_MAP_H

#include "base.h"

/* A named spg_value. Make it with the functions below: its fields are private. */
typedef struct spg_map_operand {
    const char *name;
    int64_t kind;
    const spg_vector *vector;
    spg_scalar scalar;
} spg_map_operand;

SPG_API spg_map_operand spg_map_scalar(const char *name, spg_scalar value);
SPG_API spg_map_operand spg_map_per_row(const char *name, const spg_vector *values);    /* [i] */
SPG_API spg_map_operand spg_map_per_col(const char *name, const spg_vector *values);    /* [j] */
SPG_API spg_map_operand spg_map_per_element(const char *name, const spg_dense *values); /* [i, j] */

/* What becomes of the places where nothing is stored. */
typedef enum spg_zeros {
    /* They stay empty, and the call fails unless the expression gives 0 where a and b are 0. One
     * that depends on both the row and the column is tried everywhere in a matrix of up to 2^22
     * places, and in a larger one at least once in every row and column. The call waits. */
    SPG_ZEROS_CHECK = 0,
    SPG_ZEROS_SKIP = 1, /* they stay empty, whatever the expression would give */
    SPG_ZEROS_FILL = 2  /* the expression is applied there too: the result stores every place */
} spg_zeros;

/* Unless it is filled, C shares the pattern of A. */
SPG_API spg_status spg_matrix_map(const char *expression, const spg_matrix *A,
                                  const spg_map_operand *operands, int32_t operand_count,
                                  spg_zeros zeros, spg_matrix **C);

/* Over the places that either matrix stores, with 0 for the other's entry; and over those that both
 * do. A and B have one size, value type and index type. */
SPG_API spg_status spg_matrix_map_union(const char *expression, const spg_matrix *A,
                                        const spg_matrix *B, const spg_map_operand *operands,
                                        int32_t operand_count, spg_zeros zeros, spg_matrix **C);
SPG_API spg_status spg_matrix_map_intersection(const char *expression, const spg_matrix *A,
                                               const spg_matrix *B, const spg_map_operand *operands,
                                               int32_t operand_count, spg_matrix **C);

/* The stored entries of A for which the predicate, an expression, is true. */
SPG_API spg_status spg_matrix_select(const char *predicate, const spg_matrix *A,
                                     const spg_map_operand *operands, int32_t operand_count,
                                     spg_matrix **C);

/* A NaN among the entries gives a NaN. The last four are for real matrices, and over nothing at all
 * give the infinity that any number would beat. */
typedef enum spg_reduction {
    SPG_REDUCE_SUM = 0,
    SPG_REDUCE_SUM_ABS = 1,
    SPG_REDUCE_SUM_ABS2 = 2,
    SPG_REDUCE_MAX_ABS = 3,
    SPG_REDUCE_MIN = 4, /* the places where nothing is stored count as zeros */
    SPG_REDUCE_MAX = 5,
    SPG_REDUCE_MIN_STORED = 6,
    SPG_REDUCE_MAX_STORED = 7
} spg_reduction;

/* One result for each row; for each column; and for the whole. They are the same from run to run,
 * and have the value type of A. */
SPG_API spg_status spg_matrix_reduce_rows(spg_reduction reduction, const spg_matrix *A,
                                          spg_vector *results);
SPG_API spg_status spg_matrix_reduce_cols(spg_reduction reduction, const spg_matrix *A,
                                          spg_vector *results);
SPG_API spg_status spg_matrix_reduce(spg_reduction reduction, const spg_matrix *A,
                                     spg_scalar *result);

/* The expression at each element of a dense array, which it sees as `a`. C has the shape of A, in
 * any order. It may be A or a per-element operand, and overlaps nothing else. */
SPG_API spg_status spg_dense_map(const char *expression, const spg_dense *A,
                                 const spg_map_operand *operands, int32_t operand_count,
                                 spg_dense *C);

/* Reduces those values to one, without storing them; "a" reduces A itself. The second call does not
 * wait: the result goes to result[index], which has the type of A. */
SPG_API spg_status spg_dense_reduce(spg_reduction reduction, const char *expression,
                                    const spg_dense *A, const spg_map_operand *operands,
                                    int32_t operand_count, spg_scalar *result);
SPG_API spg_status spg_dense_reduce_to_device(spg_reduction reduction, const char *expression,
                                              const spg_dense *A, const spg_map_operand *operands,
                                              int32_t operand_count, spg_buffer *result,
                                              int64_t index);

#endif
