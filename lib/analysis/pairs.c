/* 2 × 2 pivots from a matching. Its cycles i → j → k → … are cut into pairs of neighbours, and the
 * scaling √(r·c) keeps both symmetry and the bound of 1 on the entries. Duff and Pralet (2005). */
#include "analysis/matching.h"

#include <math.h>

/* Pairing adds fill, so two rows whose scaled diagonals are above 2 to this power stay apart. */
#define GOOD_DIAGONAL (-5)

static double scaled_diagonal(const spgi_host_rows *rows, const float *logs, const spgi_matching *m,
                              int32_t row)
{
    const int64_t k = spgi_find_entry(rows, row, row);
    return k < 0 ? -INFINITY : logs[k] + 2 * m->row_logs[row];
}

/* A cycle of odd length leaves its best diagonal alone. */
static void cut_cycle(const spgi_host_rows *rows, const float *logs, const spgi_matching *m,
                      int32_t first, int32_t *partners)
{
    const int32_t *const next = m->col_of_row;
    int32_t length = 0;
    int32_t best = first;
    double largest = -INFINITY;
    for (int32_t row = first; partners[row] < 0; row = next[row], length++) {
        partners[row] = row;
        const double size = next[row] == row ? 0 : scaled_diagonal(rows, logs, m, row);
        best = size > largest ? row : best;
        largest = fmax(largest, size);
    }
    for (int32_t i = 0, row = next[best]; i < length / 2; i++, row = next[next[row]])
        if (scaled_diagonal(rows, logs, m, row) < GOOD_DIAGONAL ||
            scaled_diagonal(rows, logs, m, next[row]) < GOOD_DIAGONAL) {
            partners[row] = next[row];
            partners[next[row]] = row;
        }
}

bool spgi_sizes_are_symmetric(const spgi_host_rows *rows, const float *logs)
{
    for (int32_t row = 0; row < rows->count; row++)
        for (int64_t k = rows->starts[row]; k < rows->starts[row + 1]; k++) {
            const int64_t mirror = spgi_find_entry(rows, rows->cols[k], row);
            if (mirror < 0 || fabsf(logs[k] - logs[mirror]) > 0.01F)
                return false;
        }
    return true;
}

spg_status spgi_pair_rows(spgi_job *job, const spgi_host_rows *rows, const float *logs,
                          spgi_matching *matching, int32_t **partners)
{
    *partners = spgi_job_ints(job, rows->count);
    if (!*partners)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t row = 0; row < rows->count; row++) {
        (*partners)[row] = -1;
        matching->row_logs[row] = matching->col_logs[row] =
            (matching->row_logs[row] + matching->col_logs[row]) / 2;
    }
    for (int32_t row = 0; row < rows->count; row++)
        if ((*partners)[row] < 0)
            cut_cycle(rows, logs, matching, row, *partners);
    return SPG_OK;
}
