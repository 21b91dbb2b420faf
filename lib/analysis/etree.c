/* The elimination tree of a symmetric pattern: parent(j) = min {i > j : L(i, j) ≠ 0}. Liu (1990).
 * Its column counts take time nearly linear in A, not L: Gilbert, Ng and Peyton (1994). */
#include "analysis/etree.h"

/* The top of the set that holds `node`, shortening the way there. */
static int64_t find_top(int64_t *above, int64_t node)
{
    while (above[node] != node)
        node = above[node] = above[above[node]];
    return node;
}

/* Row i adopts the tree so far of each of its earlier columns. */
spg_status spgi_elimination_tree(const spgi_graph *graph, int64_t *parent)
{
    int64_t *const above = spgi_arena_indices(graph->arena, graph->rows);
    if (!above)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t row = 0; row < graph->rows; row++) {
        parent[row] = graph->rows;
        above[row] = row;
        for (int64_t k = graph->starts[row]; graph->cols[k] < row; k++) {
            const int64_t top = find_top(above, graph->cols[k]);
            if (top != row)
                parent[top] = above[top] = row;
        }
    }
    return SPG_OK;
}

/* Each subtree gets a run of places that ends with its root. */
spg_status spgi_postorder(spgi_arena *arena, const int64_t *parent, int64_t n, int64_t *postorder)
{
    int64_t *const descendants = spgi_arena_indices(arena, n + 1);
    int64_t *const last_free = spgi_arena_indices(arena, n + 1);
    if (!descendants || !last_free)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t j = 0; j < n; j++)
        descendants[parent[j]] += descendants[j] + 1;
    last_free[n] = n - 1;
    for (int64_t j = n - 1; j >= 0; j--) {
        const int64_t place = last_free[parent[j]];
        postorder[place] = j;
        last_free[j] = place - 1;
        last_free[parent[j]] -= descendants[j] + 1;
    }
    return SPG_OK;
}

/* Row i of L is the union of the paths from its entries in A up to i. Put +1 on each such entry,
 * −1 where its path joins that of the entry before, and −1 above i: the sum over the subtree of j
 * is then 1 if the row has column j, and 0 if not. The tree must be in postorder. */
spg_status spgi_column_counts(const spgi_graph *graph, const int64_t *parent, int64_t *counts)
{
    const int64_t n = graph->rows;
    int64_t *const above = spgi_arena_indices(graph->arena, n + 1);
    int64_t *const previous = spgi_arena_indices(graph->arena, n);
    if (!above || !previous)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t j = 0; j <= n; j++)
        above[j] = j;
    memset(previous, 0xFF, (size_t)n * sizeof *previous);
    for (int64_t j = 0; j < n; j++) {
        for (int64_t k = graph->starts[j]; k < graph->starts[j + 1]; k++) {
            const int64_t row = graph->cols[k];
            if (row < j)
                continue;
            counts[j]++;
            if (previous[row] >= 0)
                counts[find_top(above, previous[row])]--;
            previous[row] = j;
        }
        counts[parent[j]]--;
        above[j] = parent[j];
    }
    for (int64_t j = 0; j < n; j++)
        counts[parent[j]] += counts[j];
    return SPG_OK;
}
