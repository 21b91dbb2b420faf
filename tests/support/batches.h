/* Batches of systems for tests, and their solutions by dense elimination on the host. */
#ifndef TESTS_BATCHES_H
#define TESTS_BATCHES_H

#include "support/programs.h"
#include "support/systems.h"

static inline spg_batch *make_batch(const spg_matrix *A, spg_batch_options options)
{
    spg_batch *batch;
    options.size = sizeof options;
    OK(spg_batch_create(A, &options, &batch));
    return own(batch);
}

static inline spg_batch_info batch_info(const spg_batch *batch)
{
    spg_batch_info info;
    OK(spg_batch_get_info(batch, &info, sizeof info));
    return info;
}

/* Its diagonal dominates, and its rows make chains of updates of every length. */
static inline reference full_matrix(int64_t rows)
{
    double *const table = allocate(rows * rows, sizeof *table);
    for (int64_t k = 0; k < rows * rows; k++)
        table[k] = k % (rows + 1) == 0 ? 16 * (double)rows : (double)(1 + random_below(8));
    return from_table(rows, rows, table);
}

static inline void swap_numbers(number *a, number *b)
{
    const number held = *a;
    *a = *b;
    *b = held;
}

/* Gaussian elimination with partial pivoting, on [A b] by columns. */
static inline number *dense_solution(const reference *A, const number *b)
{
    const int64_t n = A->rows;
    reference wide = *A;
    wide.cols++;
    number *const M = table_of(&wide);
    number *const x = M + n * n;
    for (int64_t i = 0; i < n; i++)
        x[i] = b[i];
    for (int64_t p = 0; p < n; p++) {
        int64_t largest = p;
        for (int64_t i = p + 1; i < n; i++)
            largest = cabs(M[i + p * n]) > cabs(M[largest + p * n]) ? i : largest;
        for (int64_t j = p; j <= n; j++)
            swap_numbers(&M[p + j * n], &M[largest + j * n]);
        for (int64_t j = p + 1; j <= n; j++) {
            M[p + j * n] /= M[p + p * n];
            for (int64_t i = p + 1; i < n && M[p + j * n] != 0; i++)
                M[i + j * n] -= M[i + p * n] * M[p + j * n];
        }
    }
    for (int64_t j = n - 1; j > 0; j--)
        for (int64_t i = 0; i < j; i++)
            x[i] -= M[i + j * n] * x[j];
    return x;
}

#endif
