/* Matrices made row by row. Each row has a random stream of its own, so rows are made in parallel
 * and the result depends on the seed alone. */
#ifndef BENCH_RECIPE_H
#define BENCH_RECIPE_H

#include "support/bench.h"

static inline uint64_t next_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint64_t start_stream(uint64_t stream, uint64_t position)
{
    uint64_t state = (bench.seed * 1000003 + stream) << 40 ^ position;
    return next_bits(&state);
}

static inline double uniform(uint64_t *state)
{
    return ((double)(next_bits(state) >> 12) + 0.5) * 0x1p-52;
}

static inline int32_t below(uint64_t *state, int64_t limit)
{
    return (int32_t)(uniform(state) * (double)limit);
}

typedef struct recipe {
    int32_t rows, cols;
    int32_t side, depth, unknowns; /* of a grid; `depth` is 1 in two dimensions */
    int32_t bits;                  /* of an R-MAT graph */
    int64_t longest;
    const struct cloud *cloud;
    /* Writes columns in any order; those that repeat or lie outside the matrix are dropped. */
    int32_t (*fill_row)(const struct recipe *self, int32_t row, uint64_t *random, int32_t *columns);
} recipe;

host_csr follow_recipe(const recipe *how);

/* cloud.c */
host_csr cloud_matrix(int32_t points, int32_t unknowns, bool shuffled);

#endif
