/* The generated matrices. */
#include "support/recipe.h"

#include <math.h>
#include <string.h>

const char *const suite_names[SUITE_SIZE] = {"grid2d", "grid3d",  "fem3",    "mesh",
                                             "rmat",   "uniform", "circuit", "text"};

enum { HEAVY_ROWS = 16 };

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

/* Row lengths and the uses of columns both have tails of exponent 2.5, and neither has an order. */
static int32_t power_law_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    (void)row;
    const int32_t count =
        (int32_t)fmin(5.2 * pow(uniform(random), -1 / 1.5), (double)self->longest);
    for (int32_t k = 0; k < count; k++) {
        const double u = uniform(random);
        uint64_t rank = (uint64_t)(u * u * u * self->cols);
        columns[k] = below(&rank, self->cols);
    }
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
    return (recipe){rows, rows, n, depth, unknowns, 0, 27L * unknowns, .fill_row = grid_row};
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
    if (strcmp(name, "powerlaw") == 0)
        return (recipe){even, even, .longest = even / 8, .fill_row = power_law_row};
    if (strcmp(name, "mixed") != 0)
        fail("%s is not in the suite", name);
    return (recipe){1 << bits, 1 << bits, side,      side,
                    1,         bits - 2,  1 << bits, .fill_row = mixed_row};
}

host_csr suite_matrix(const char *name, double scale)
{
    const bool shuffled = strcmp(name, "shuffled") == 0;
    if (shuffled || strcmp(name, "cloud") == 0)
        return cloud_matrix(scaled(shuffled ? 3e6 : 5e6, scale), 1, shuffled);
    if (strcmp(name, "blocks") == 0)
        return cloud_matrix(scaled(7e5, scale), 3, false);
    const recipe how = recipe_for(name, scale);
    return follow_recipe(&how);
}
