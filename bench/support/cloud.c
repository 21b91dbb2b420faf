/* The graph that joins random points in a cube to their nearest neighbours, both ways: a stand-in
 * for an unstructured mesh. Points are numbered cell by cell along a Morton curve, or at random. */
#include "support/recipe.h"

#include <math.h>
#include <stdlib.h>

enum { NEIGHBOURS = 12, POINTS_PER_CELL = 4, MOST_NEARBY = 512 };

typedef struct point {
    float at[3]; /* in cells */
    float reach; /* the squared distance to its last neighbour */
} point;

typedef struct cloud {
    int32_t side;
    int32_t *cell_starts;
    point *points;
    int32_t *number_of, *point_of; /* the numbering, and its inverse */
} cloud;

/* Puts two zeros between the ten low bits. */
static int32_t spread(int32_t bits)
{
    int32_t result = 0;
    for (int32_t i = 0; i < 10; i++)
        result |= (bits >> i & 1) << 3 * i;
    return result;
}

static int32_t cell_at(int32_t x, int32_t y, int32_t z)
{
    return spread(x) | spread(y) << 1 | spread(z) << 2;
}

static int32_t draw_point(int32_t side, int32_t i, point *p)
{
    uint64_t random = start_stream(7, (uint64_t)i);
    for (int32_t axis = 0; axis < 3; axis++)
        p->at[axis] = (float)(uniform(&random) * (side - 0.01));
    return cell_at((int32_t)p->at[0], (int32_t)p->at[1], (int32_t)p->at[2]);
}

static void place_points(cloud *c, int32_t count)
{
    const int32_t cells = cell_at(c->side - 1, c->side - 1, c->side - 1) + 1;
    point p = {0};
    c->cell_starts = allocate(cells + 1, sizeof *c->cell_starts);
    c->points = allocate(count, sizeof *c->points);
    for (int32_t i = 0; i < count; i++)
        c->cell_starts[draw_point(c->side, i, &p)]++;
    for (int32_t cell = 0; cell < cells; cell++)
        c->cell_starts[cell + 1] += c->cell_starts[cell];
    for (int32_t i = 0; i < count; i++) {
        const int32_t place = --c->cell_starts[draw_point(c->side, i, &p)];
        c->points[place] = p;
    }
}

/* The points of the 27 cells around point i, with their squared distances. */
static int32_t list_nearby(const cloud *c, int32_t i, int32_t *found, float *distances)
{
    const float *const at = c->points[i].at;
    int32_t count = 0;
    for (int32_t k = 0; k < 27; k++) {
        const int32_t x = (int32_t)at[0] + k % 3 - 1;
        const int32_t y = (int32_t)at[1] + k / 3 % 3 - 1;
        const int32_t z = (int32_t)at[2] + k / 9 - 1;
        if (x < 0 || y < 0 || z < 0 || x >= c->side || y >= c->side || z >= c->side)
            continue;
        const int32_t *const range = c->cell_starts + cell_at(x, y, z);
        for (int32_t j = range[0]; j < range[1] && count < MOST_NEARBY; j++) {
            const float *const other = c->points[j].at;
            const float d[3] = {at[0] - other[0], at[1] - other[1], at[2] - other[2]};
            found[count] = j;
            distances[count++] = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
        }
    }
    return count;
}

static float reach_of(const cloud *c, int32_t i)
{
    int32_t found[MOST_NEARBY];
    float distances[MOST_NEARBY];
    float nearest[NEIGHBOURS + 1]; /* the point itself too */
    for (int32_t k = 0; k <= NEIGHBOURS; k++)
        nearest[k] = INFINITY;
    for (int32_t k = list_nearby(c, i, found, distances) - 1; k >= 0; k--)
        for (int32_t j = NEIGHBOURS; j >= 0 && nearest[j] > distances[k]; j--)
            nearest[j] = j > 0 && nearest[j - 1] > distances[k] ? nearest[j - 1] : distances[k];
    return nearest[NEIGHBOURS];
}

static int32_t cloud_row(const recipe *self, int32_t row, uint64_t *random, int32_t *columns)
{
    (void)random;
    const cloud *const c = self->cloud;
    const int32_t i = c->point_of[row / self->unknowns];
    int32_t found[MOST_NEARBY];
    float distances[MOST_NEARBY];
    int32_t count = 0;
    for (int32_t k = list_nearby(c, i, found, distances) - 1; k >= 0; k--)
        if (distances[k] <= c->points[i].reach || distances[k] <= c->points[found[k]].reach)
            for (int32_t u = 0; u < self->unknowns; u++)
                columns[count++] = c->number_of[found[k]] * self->unknowns + u;
    return count;
}

static void number_points(cloud *c, int32_t count, bool shuffled)
{
    uint64_t random = start_stream(8, 0);
    c->point_of = allocate(count, sizeof *c->point_of);
    c->number_of = allocate(count, sizeof *c->number_of);
    for (int32_t i = 0; i < count; i++) {
        const int32_t other = shuffled ? below(&random, i + 1) : i;
        c->point_of[i] = c->point_of[other];
        c->point_of[other] = i;
    }
    for (int32_t i = 0; i < count; i++)
        c->number_of[c->point_of[i]] = i;
}

host_csr cloud_matrix(int32_t points, int32_t unknowns, bool shuffled)
{
    cloud c = {.side = (int32_t)ceil(cbrt((double)points / POINTS_PER_CELL))};
    place_points(&c, points);
    number_points(&c, points, shuffled);
#pragma omp parallel for
    for (int32_t i = 0; i < points; i++)
        c.points[i].reach = reach_of(&c, i);
    const host_csr A = follow_recipe(
        &(recipe){points * unknowns, points * unknowns, .unknowns = unknowns,
                  .longest = (int64_t)MOST_NEARBY * unknowns, .cloud = &c, .fill_row = cloud_row});
    free(c.cell_starts);
    free(c.points);
    free(c.point_of);
    free(c.number_of);
    return A;
}
