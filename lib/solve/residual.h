/* Residuals that are not rounding noise, and the sizes to hold them against. They repeat bit for
 * bit. A callback's operator gives only plain products, and no sizes; a distributed matrix
 * gives no sizes for its columns. */
#ifndef SPGI_RESIDUAL_H
#define SPGI_RESIDUAL_H

#include "operator/operator.h"
#include "solve/residual_shared.h"

/* An operator, and the way to the rows and the columns of its matrix, with the values as they are
 * at the time. */
typedef struct spgi_lines spgi_lines;

spg_status spgi_lines_new(const spg_operator *A, bool with_columns, spgi_lines **lines);

/* r = b − A·x, and SPGI_SIZE_COLUMNS columns of sizes, or NULL, which the scope owns. */
spg_status spgi_residual(const spgi_lines *lines, spgi_line_job job, const spg_vector *b,
                         const spg_vector *x, spg_vector *r, spg_dense **sizes);

/* Makes W·Aᴴr, and W·|A|ᵀs if A is a matrix on one rank, the two columns of `result`. */
spg_status spgi_normal_residual(const spgi_lines *lines, const spg_buffer *weights,
                                const spg_vector *r, const spg_dense *sizes, spg_dense **result);

/* The 2-norms of the columns, in scratch memory. Unless A is a matrix on one rank they are
 * estimates. */
spg_status spgi_column_norms(const spgi_lines *lines, double **norms);

/* Ranks with the same numbers could cancel one another. */
static inline uint64_t spgi_seed_on_rank(const spg_operator *A, uint64_t seed)
{
    return seed + ((uint64_t)spgi_rank(spgi_comm_for(A)) << 8);
}

/* Numbers from −1 to 1 that the seed decides, and 0 where `mask`, if given, is. */
spg_status spgi_fill_at_random(uint64_t seed, const double *mask, spg_vector *x);

#endif
