/* Choosing pivots before the ordering, from the sizes of the entries. */
#ifndef SPGI_MATCHING_H
#define SPGI_MATCHING_H

#include "analysis/rows.h"

/* Scaled by 2^(row_logs[i] + col_logs[j]), no entry is above 1 and the matched ones are 1. */
typedef struct spgi_matching {
    int32_t *col_of_row, *row_of_col;
    double *row_logs, *col_logs;
    int32_t unmatched_row; /* -1 unless the matrix is singular by its pattern */
} spgi_matching;

/* `logs` holds log₂ of each entry's size, −∞ for a zero. Rows and columns that `left_out`, which
 * may be NULL, marks are matched to themselves. */
spg_status spgi_match(spgi_job *job, const spgi_host_rows *rows, const float *logs,
                      const bool *left_out, spgi_matching *matching);

/* True if |A| is symmetric, to about 1%. */
bool spgi_sizes_are_symmetric(const spgi_host_rows *rows, const float *logs);

/* For such a matrix: makes the two scalings one, and gives each row the partner of its 2 × 2
 * pivot, or itself. */
spg_status spgi_pair_rows(spgi_job *job, const spgi_host_rows *rows, const float *logs,
                          spgi_matching *matching, int32_t **partners);

#endif
