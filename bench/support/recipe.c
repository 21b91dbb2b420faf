#include "support/recipe.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCKS = 1024 };

double *random_values(int64_t count, uint64_t stream)
{
    double *const values = allocate(count, sizeof *values);
#pragma omp parallel for
    for (int64_t i = 0; i < count; i++) {
        uint64_t state = start_stream(stream + 1, (uint64_t)i);
        values[i] = 2 * uniform(&state) - 1;
    }
    return values;
}

void make_symmetric(host_csr *A)
{
#pragma omp parallel for schedule(dynamic, 1024)
    for (int32_t row = 0; row < A->rows; row++)
        for (int32_t k = A->starts[row]; k < A->starts[row + 1]; k++) {
            const uint64_t col = (uint64_t)A->indices[k];
            uint64_t state = start_stream(1, col * (uint64_t)row) + col + (uint64_t)row;
            A->values[k] = 2 * uniform(&state) - 1;
        }
}

/* A merge sort, several times faster than qsort with its calls. */
static void sort_columns(int32_t *columns, int32_t count, int32_t *spare)
{
    if (count <= 24) {
        for (int32_t i = 1; i < count; i++) {
            const int32_t moving = columns[i];
            int32_t j = i;
            for (; j > 0 && columns[j - 1] > moving; j--)
                columns[j] = columns[j - 1];
            columns[j] = moving;
        }
        return;
    }
    const int32_t half = count / 2;
    sort_columns(columns, half, spare);
    sort_columns(columns + half, count - half, spare);
    memcpy(spare, columns, (size_t)half * sizeof *spare);
    for (int32_t left = 0, right = half; left < half;) {
        const bool from_right = right < count && columns[right] < spare[left];
        columns[left + right - half] = from_right ? columns[right] : spare[left];
        right += from_right;
        left += !from_right;
    }
}

/* Returns the columns of rows [first, end), and leaves each row's length in `lengths`. */
static int32_t *make_block(const recipe *how, int32_t first, int32_t end, int32_t *lengths)
{
    int32_t *const spare = malloc((size_t)how->longest * sizeof *spare);
    int32_t *columns = NULL;
    int64_t count = 0;
    int64_t capacity = 0;
    for (int32_t row = first; row < end; row++) {
        if (!columns || count + how->longest > capacity) {
            capacity = 2 * count + how->longest + 1024;
            columns = realloc(columns, (size_t)capacity * sizeof *columns);
        }
        if (!columns || !spare)
            fail("out of host memory");
        uint64_t random = start_stream(0, (uint64_t)row);
        int32_t *const fresh = columns + count;
        const int32_t written = how->fill_row(how, row, &random, fresh);
        sort_columns(fresh, written, spare);
        for (int32_t k = 0, previous = -1; k < written; k++)
            if (fresh[k] > previous && fresh[k] < how->cols)
                previous = fresh[lengths[row]++] = fresh[k];
        count += lengths[row];
    }
    free(spare);
    return columns;
}

static int32_t block_start(const recipe *how, int32_t block)
{
    return (int32_t)((int64_t)how->rows * block / BLOCKS);
}

host_csr follow_recipe(const recipe *how)
{
    host_csr A = {how->rows, how->cols, .starts = allocate(how->rows + 1L, sizeof(int32_t))};
    int32_t *blocks[BLOCKS];
#pragma omp parallel for schedule(dynamic)
    for (int32_t b = 0; b < BLOCKS; b++)
        blocks[b] = make_block(how, block_start(how, b), block_start(how, b + 1), A.starts + 1);
    for (int32_t row = 0; row < A.rows; row++)
        A.starts[row + 1] += A.starts[row];
    A.nnz = A.starts[A.rows];
    A.indices = allocate(A.nnz, sizeof *A.indices);
#pragma omp parallel for schedule(dynamic)
    for (int32_t b = 0; b < BLOCKS; b++) {
        const int32_t begin = A.starts[block_start(how, b)];
        if (blocks[b])
            memcpy(A.indices + begin, blocks[b],
                   (size_t)(A.starts[block_start(how, b + 1)] - begin) * sizeof *A.indices);
        free(blocks[b]);
    }
    A.values = random_values(A.nnz, 0);
    return A;
}
