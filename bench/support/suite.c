/* The generated matrices. Each row has a random stream of its own, so rows are made in parallel and
 * the result depends on the seed alone. */
#include "support/bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const suite_names[SUITE_SIZE] = {"grid2d", "grid3d",  "fem3",    "mesh",
                                             "rmat",   "uniform", "circuit", "text"};

enum { BLOCKS = 1024, HEAVY_ROWS = 16 };

static uint64_t next_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static uint64_t start_stream(uint64_t stream, uint64_t position)
{
    uint64_t state = (bench.seed * 1000003 + stream) << 40 ^ position;
    return next_bits(&state);
}

static double uniform(uint64_t *state)
{
    return ((double)(next_bits(state) >> 12) + 0.5) * 0x1p-52;
}

static int32_t below(uint64_t *state, int64_t limit)
{
    return (int32_t)(uniform(state) * (double)limit);
}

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

typedef struct recipe {
    int32_t rows, cols;
    int32_t side, depth, unknowns; /* of a grid; `depth` is 1 in two dimensions */
    int32_t bits;                  /* of an R-MAT graph */
    int64_t longest;
    /* Writes columns in any order; those that repeat or lie outside the matrix are dropped. */
    int32_t (*fill_row)(const struct recipe *self, int32_t row, uint64_t *random, int32_t *columns);
} recipe;

static int32_t grid_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    (void)random;
    const int32_t node = row / self->unknowns;
    const int32_t side = self->side;
    int32_t count = 0;
    for (int32_t k = 0; k < 27; k++) {
        const int32_t x = node % side + k % 3 - 1;
        const int32_t y = node / side % side + k / 3 % 3 - 1;
        const int32_t z = node / side / side + k / 9 - 1;
        const bool corner = self->depth == 1 && k % 3 != 1 && k / 3 % 3 != 1;
        if (corner || x < 0 || x >= side || y < 0 || y >= side || z < 0 || z >= self->depth)
            continue;
        for (int32_t u = 0; u < self->unknowns; u++)
            columns[count++] = ((z * side + y) * side + x) * self->unknowns + u;
    }
    return count;
}

static int32_t mesh_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    (void)self;
    const int32_t count = 20 + below(random, 21);
    columns[0] = row;
    for (int32_t k = 1; k < count; k++) {
        const double u = 2 * uniform(random) - 1;
        columns[k] = row + (int32_t)(20000 * u * u * u);
    }
    return count;
}

/* Of 16 edges per vertex, each picks quadrants with chances (0.57, 0.19, 0.19, 0.05). A row's share
 * of them is then Poisson, and each bit of a column depends on that bit of the row alone. */
static int32_t rmat_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    const int32_t ones = __builtin_popcount((uint32_t)row);
    const double mean = 16 * pow(2 * 0.76, self->bits - ones) * pow(2 * 0.24, ones);
    int32_t count = 0;
    double elapsed = -log(uniform(random));
    while (elapsed < mean && count < self->longest) {
        elapsed -= log(uniform(random));
        int32_t col = 0;
        uint64_t dice = 0;
        for (int32_t bit = 0; bit < self->bits; bit++, dice >>= 16) {
            dice = bit % 4 ? dice : next_bits(random);
            const double chance = row >> bit & 1 ? 0.05 / 0.24 : 0.19 / 0.76;
            col |= ((double)(dice & 0xFFFF) < 65536 * chance) << bit;
        }
        columns[count++] = col;
    }
    return count;
}

static int32_t uniform_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    (void)row;
    for (int32_t k = 0; k < 16; k++)
        columns[k] = below(random, self->cols);
    return 16;
}

static int32_t circuit_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    const int32_t spacing = self->rows / HEAVY_ROWS;
    const bool heavy = row % spacing == spacing / 2;
    const int32_t count = heavy ? self->cols / 16 : 3 + below(random, 7);
    columns[0] = row;
    for (int32_t k = 1; k < count; k++)
        columns[k] = heavy || uniform(random) < 0.1 ? below(random, self->cols)
                                                    : row + below(random, 201) - 100;
    return count;
}

static int32_t text_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    (void)row;
    const int32_t count = (int32_t)(50 * pow(30, uniform(random)));
    const double range = log(self->cols);
    for (int32_t k = 0; k < count; k++)
        columns[k] = (int32_t)exp(range * uniform(random)) - 1;
    return count;
}

/* A half of stencil with one row in a hundred disturbed, a quarter of mesh, a quarter of graph. */
static int32_t mixed_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    const int32_t quarter = self->rows / 4;
    if (row >= 3 * quarter)
        return rmat_row(self, row - 3 * quarter, random, columns);
    if (row >= 2 * quarter)
        return mesh_row(self, row, random, columns);
    return (below(random, 100) ? grid_row : uniform_row)(self, row, random, columns);
}

static recipe grid(double side, int32_t dimensions, int32_t unknowns, double scale)
{
    const int32_t n = (int32_t)fmax(3, round(side * pow(scale, 1.0 / dimensions)));
    const int32_t depth = dimensions == 3 ? n : 1;
    const int32_t rows = n * n * depth * unknowns;
    return (recipe){rows, rows, n, depth, unknowns, 0, 27L * unknowns, grid_row};
}

static int32_t scaled(double count, double scale) { return (int32_t)fmax(256, count * scale); }

static recipe recipe_for(const char *name, double scale)
{
    const int32_t bits = (int32_t)fmax(10, round(22 + log2(scale)));
    const int32_t mesh = scaled(3e6, scale);
    const int32_t even = scaled(0x1p22, scale);
    const int32_t circuit = scaled(8e6, scale);
    const int32_t side = (int32_t)ceil(cbrt(1 << (bits - 1)));
    const recipe recipes[] = {
        grid(4000, 2, 1, scale),
        grid(160, 3, 1, scale),
        grid(80, 3, 3, scale),
        {mesh, mesh, .longest = 40, .fill_row = mesh_row},
        {1 << bits, 1 << bits, .bits = bits, .longest = 1 << bits, .fill_row = rmat_row},
        {even, even, .longest = 16, .fill_row = uniform_row},
        {circuit, circuit, .longest = circuit / 16, .fill_row = circuit_row},
        {scaled(2e5, scale), 1000000, .longest = 1500, .fill_row = text_row},
    };
    for (int32_t i = 0; i < SUITE_SIZE; i++)
        if (strcmp(name, suite_names[i]) == 0)
            return recipes[i];
    if (strcmp(name, "mixed") != 0)
        fail("%s is not in the suite", name);
    return (recipe){1 << bits, 1 << bits, side, side, 1, bits - 2, 1 << bits, mixed_row};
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

host_csr suite_matrix(const char *name, double scale)
{
    const recipe how = recipe_for(name, scale);
    host_csr A = {how.rows, how.cols, .starts = allocate(how.rows + 1L, sizeof(int32_t))};
    int32_t *blocks[BLOCKS];
#pragma omp parallel for schedule(dynamic)
    for (int32_t b = 0; b < BLOCKS; b++)
        blocks[b] = make_block(&how, block_start(&how, b), block_start(&how, b + 1), A.starts + 1);
    for (int32_t row = 0; row < A.rows; row++)
        A.starts[row + 1] += A.starts[row];
    A.nnz = A.starts[A.rows];
    A.indices = allocate(A.nnz, sizeof *A.indices);
#pragma omp parallel for schedule(dynamic)
    for (int32_t b = 0; b < BLOCKS; b++) {
        const int32_t begin = A.starts[block_start(&how, b)];
        if (blocks[b])
            memcpy(A.indices + begin, blocks[b],
                   (size_t)(A.starts[block_start(&how, b + 1)] - begin) * sizeof *A.indices);
        free(blocks[b]);
    }
    A.values = random_values(A.nnz, 0);
    return A;
}
