/* Products and sums with sparse matrices. Part of <sparsegpu.h>.
 *
 * The operands share one context and one value type, and the sparse ones one index type. They may
 * be any mix of CSR and CSC, and of bases; one that is stored the other way than it is needed is
 * transposed for the call, so convert it first if it is used often. An output overlaps no input.
 * Results repeat bit for bit. */
#ifndef SPARSEGPU_API_ALGEBRA_H
#define SPARSEGPU_API_ALGEBRA_H

#include "base.h"

/* C = alpha·op(A)·B + beta·C, for dense B and C of any order; row-major is fastest. Where beta is
 * 0, C is not read. The first product with a pattern waits for the device. */
SPG_API spg_status spg_spmm(spg_op op, spg_scalar alpha, const spg_matrix *A, const spg_dense *B,
                            spg_scalar beta, spg_dense *C);

/* C = alpha·op_a(A)·op_b(B) + beta·C at the stored entries of C alone, for dense A and B. */
SPG_API spg_status spg_sddmm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_dense *A,
                             const spg_dense *B, spg_scalar beta, spg_matrix *C);

/* The product and the sum of two sparse matrices each come in three forms:
 * - The plain one makes C, which is CSC if the columns of both op_a(A) and op_b(B) are what is
 *   stored, and otherwise CSR. Entries that cancel stay, as zeros. A result with too many entries
 *   for the index type is SPG_ERROR_OVERFLOW.
 * - _symbolic makes the same C with zeros for values.
 * - _numeric overwrites the values of an existing C, as often as those of A and B change. C may
 *   have any pattern: what falls outside it is left out, and entries that get nothing become 0. */

/* C = alpha·op_a(A)·op_b(B) */
SPG_API spg_status spg_spgemm(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_matrix *A,
                              const spg_matrix *B, spg_matrix **C);
SPG_API spg_status spg_spgemm_symbolic(spg_op op_a, spg_op op_b, const spg_matrix *A,
                                       const spg_matrix *B, spg_matrix **C);
SPG_API spg_status spg_spgemm_numeric(spg_op op_a, spg_op op_b, spg_scalar alpha,
                                      const spg_matrix *A, const spg_matrix *B, spg_matrix *C);

/* C = alpha·op_a(A) + beta·op_b(B) */
SPG_API spg_status spg_matrix_add(spg_op op_a, spg_op op_b, spg_scalar alpha, const spg_matrix *A,
                                  spg_scalar beta, const spg_matrix *B, spg_matrix **C);
SPG_API spg_status spg_matrix_add_symbolic(spg_op op_a, spg_op op_b, const spg_matrix *A,
                                           const spg_matrix *B, spg_matrix **C);
SPG_API spg_status spg_matrix_add_numeric(spg_op op_a, spg_op op_b, spg_scalar alpha,
                                          const spg_matrix *A, spg_scalar beta, const spg_matrix *B,
                                          spg_matrix *C);

#endif
