/* Making matrices from triplets that are on the device. Part of <sparsegpu.h>. */
#ifndef SPARSEGPU_API_ASSEMBLE_H
#define SPARSEGPU_API_ASSEMBLE_H

#include "matrix.h"
#include "program.h"

/* Where each triplet of one assembly went. */
typedef struct spg_assembly spg_assembly;

/* Sorts COO arrays, whose indices count from `base`, and sums duplicates, giving a CSR or CSC
 * matrix with arrays of its own. The result is the same from run to run. `assembly` may be NULL. */
SPG_API spg_status spg_matrix_assemble(spg_format format, int32_t base, int64_t rows, int64_t cols,
                                       const spg_buffer *row_indices, const spg_buffer *col_indices,
                                       const spg_buffer *values, spg_matrix **matrix,
                                       spg_assembly **assembly);

/* Replaces the matrix's values by the sums of new values for the same triplets, in one pass and
 * without waiting. The matrix is the one assembled, or shares its pattern. */
SPG_API spg_status spg_matrix_reassemble(const spg_assembly *assembly, const spg_buffer *values,
                                         spg_matrix *matrix);
SPG_API spg_status spg_assembly_retain(spg_assembly *assembly);
SPG_API spg_status spg_assembly_destroy(spg_assembly *assembly);

/* A list of triplets that kernels add to with spg_append. Their order differs from run to run, and
 * with it the rounding of a sum of three or more duplicates. */
typedef struct spg_builder spg_builder;

typedef struct spg_builder_info {
    int64_t capacity;
    int64_t count; /* appended, whether or not they fitted: the capacity that is needed */
} spg_builder_info;

SPG_API spg_status spg_builder_create(spg_context *context, spg_type value_type,
                                      spg_type index_type, int64_t rows, int64_t cols,
                                      int64_t capacity, spg_builder **builder);
SPG_API spg_status spg_builder_retain(spg_builder *builder);
SPG_API spg_status spg_builder_destroy(spg_builder *builder);
SPG_API spg_arg spg_inout_builder(spg_builder *builder); /* spg_builder_inout */

/* Waits for the kernels that append. */
SPG_API spg_status spg_builder_get_info(const spg_builder *builder, spg_builder_info *info,
                                        size_t size);

/* Empties the builder, and makes room for at least `capacity` triplets. */
SPG_API spg_status spg_builder_reset(spg_builder *builder, int64_t capacity);

/* Makes a CSR or CSC matrix of the triplets, which stay in the builder. If they did not fit, fails
 * with SPG_ERROR_OVERFLOW and says what capacity is needed. */
SPG_API spg_status spg_builder_finish(const spg_builder *builder, spg_format format,
                                      spg_matrix **matrix);

/* The same into the pattern of `matrix`, in one pass of atomic adds and with no sort. Entries that
 * get no triplet become 0; a triplet that has no entry is SPG_ERROR_OUT_OF_RANGE. */
SPG_API spg_status spg_builder_finish_into(const spg_builder *builder, spg_matrix *matrix);

#endif
