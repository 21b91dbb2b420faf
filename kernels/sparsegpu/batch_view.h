/* The view of a batch, and the product with one of its matrices. Part of <sparsegpu/batch.h>. */
#ifndef SPARSEGPU_BATCH_VIEW_H
#define SPARSEGPU_BATCH_VIEW_H

/* As in spg_status. */
enum {
    SPG_OK = 0,
    SPG_ERROR_INVALID_ARGUMENT = 1,
    SPG_ERROR_NOT_CONVERGED = 12,
    SPG_ERROR_SINGULAR = 13,
    SPG_ERROR_NOT_POSITIVE_DEFINITE = 14,
    SPG_ERROR_NOT_FINITE = 15
};

typedef SPG_VALUES_MEMORY const spg_value *spg_values_in_;
typedef SPG_WORK_MEMORY const spg_value *spg_work_in_;
typedef SPG_WORK_MEMORY spg_value *spg_work_inout_;
typedef SPG_GLOBAL const spg_i32 *spg_list_;

/* lib/batch/batch.h says what the arrays hold. */
typedef struct spg_batch_in {
    SPG_GLOBAL const spg_u64 *spg_operations_;
    spg_list_ spg_steps_, spg_starts_, spg_columns_, spg_sources_, spg_diagonal_;
    spg_list_ spg_places_, spg_pivot_cols_;
    spg_i32 spg_rows_, spg_nnz_, spg_factor_entries_, spg_jacobi_, spg_zero_;
    spg_i32 spg_words_; /* a constant */
} spg_batch_in;

SPG_FUNCTION spg_batch_in spg_make_batch_in_(SPG_GLOBAL const spg_u64 *operations, spg_list_ steps,
                                             spg_list_ starts, spg_list_ columns, spg_list_ sources,
                                             spg_list_ diagonal, spg_list_ places,
                                             spg_list_ pivot_cols, spg_i32 rows, spg_i32 nnz,
                                             spg_i32 factor_entries, spg_i32 jacobi, spg_i32 zero,
                                             spg_i32 words)
{
    const spg_batch_in view = {operations, steps, starts, columns,        sources, diagonal, places,
                               pivot_cols, rows,  nnz,    factor_entries, jacobi,  zero,     words};
    return view;
}

/* Declares i and runs it over this work-item's share of 0 to count − 1. The share of one i is
 * always the same work-item's, so loops that touch element i alone need no barrier between them. */
#define SPG_GROUP_FOR(i, count) for (spg_i32 i = spg_local_id(); i < (count); i += SPG_GROUP_SIZE)

SPG_FUNCTION spg_value spg_diagonal_of_(spg_batch_in S, spg_values_in_ values, spg_i32 i)
{
    return S.spg_diagonal_[i] < 0 ? spg_zero() : values[S.spg_diagonal_[i]];
}

/* y = A·x */
SPG_FUNCTION void spg_group_multiply(spg_team team, spg_batch_in S, spg_values_in_ values,
                                     spg_work_in_ x, spg_work_inout_ y)
{
    spg_barrier();
    SPG_GROUP_FOR (i, spg_rows(S)) {
        spg_value sum = spg_zero();
        for (spg_i32 k = S.spg_starts_[i], end = S.spg_starts_[i + 1]; k < end; k++)
            sum = spg_mul_add(values[S.spg_sources_[k]], x[S.spg_columns_[k]], sum);
        y[i] = sum;
    }
    spg_barrier();
}

#endif
