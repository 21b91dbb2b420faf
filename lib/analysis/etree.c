/* The elimination tree of a symmetric pattern: parent(j) = min {i > j : L(i, j) ≠ 0}. Liu (1990).
 * Its column counts take time nearly linear in A, not L: Gilbert, Ng and Peyton (1994). */
#include "analysis/etree.h"

/* The top of the set that holds `node`, shortening the way there. */
static int32_t find_top(int32_t *above, int32_t node)
{
    while (above[node] != node)
        node = above[node] = above[above[node]];
    return node;
}

/* Row i adopts the tree so far of each of its earlier columns. */
static void find_parents(const spgi_adjacency *graph, const int32_t *columns, int32_t *above,
                         const spgi_etree *tree)
{
    for (int32_t row = 0; row < graph->count; row++) {
        tree->parents[row] = graph->count;
        above[row] = row;
        SPGI_FOR_EDGES (graph, tree->order[row], k) {
            const int32_t col = columns[graph->neighbours[k]];
            const int32_t top = col < row ? find_top(above, col) : row;
            if (top != row)
                tree->parents[top] = above[top] = row;
        }
    }
}

/* Each subtree gets a run of places that ends with its root. */
spg_status spgi_postorder(const spgi_job *job, const int32_t *parents, int32_t n,
                          int32_t *postorder)
{
    int32_t *const descendants = spgi_job_ints(job, 2 * (n + 1LL));
    if (!descendants)
        return SPG_ERROR_OUT_OF_MEMORY;
    int32_t *const last_free = descendants + n + 1;
    for (int32_t j = 0; j < n; j++)
        descendants[parents[j]] += descendants[j] + 1;
    last_free[n] = n - 1;
    for (int32_t j = n - 1; j >= 0; j--) {
        const int32_t place = last_free[parents[j]];
        postorder[place] = j;
        last_free[j] = place - 1;
        last_free[parents[j]] -= descendants[j] + 1;
    }
    spgi_arena_give(job->arena, descendants);
    return SPG_OK;
}

/* Row i of L is the union of the paths from its entries in A up to i. Put +1 on each such entry,
 * −1 where its path joins that of the entry before, and −1 above i: the sum over the subtree of j
 * is then 1 if the row has column j, and 0 if not. */
static void mark_paths(const spgi_adjacency *graph, const int32_t *columns,
                       const int32_t *postorder, int32_t *above, int32_t *previous,
                       const spgi_etree *tree)
{
    const int32_t n = graph->count;
    int32_t *const counts = tree->counts;
    for (int32_t j = 0; j <= n; j++)
        above[j] = j;
    memset(previous, 0xFF, (size_t)n * sizeof *previous);
    for (int32_t i = 0; i < n; i++) {
        const int32_t j = postorder[i];
        counts[j] += previous[j] < 0;
        SPGI_FOR_EDGES (graph, tree->order[j], k) {
            const int32_t row = columns[graph->neighbours[k]];
            if (row < j)
                continue;
            counts[j]++;
            if (previous[row] >= 0)
                counts[find_top(above, previous[row])]--;
            previous[row] = j;
        }
        counts[tree->parents[j]]--;
        above[j] = tree->parents[j];
    }
}

spg_status spgi_elimination_tree(const spgi_job *job, const spgi_adjacency *graph,
                                 const int32_t *order, spgi_etree *tree)
{
    const int64_t n = graph->count;
    int32_t *const columns = spgi_job_ints(job, 4 * n + 1);
    *tree = (spgi_etree){order, spgi_job_ints(job, n), .counts = spgi_job_ints(job, n + 1)};
    if (!columns || !tree->parents || !tree->counts)
        return SPG_ERROR_OUT_OF_MEMORY;
    int32_t *const postorder = columns + n;
    int32_t *const above = columns + 3 * n;
    for (int32_t j = 0; j < n; j++)
        columns[order[j]] = j;
    find_parents(graph, columns, above, tree);
    SPGI_TRY(spgi_postorder(job, tree->parents, graph->count, postorder));
    mark_paths(graph, columns, postorder, above, columns + 2 * n, tree);
    int32_t *const heights = memset(above, 0, (size_t)(n + 1) * sizeof *above);
    for (int32_t j = 0; j < n; j++) {
        const int32_t parent = tree->parents[j];
        tree->counts[parent] += parent < n ? tree->counts[j] : 0;
        tree->nnz += tree->counts[j];
        tree->flops += (double)tree->counts[j] * tree->counts[j];
        heights[parent] = (int32_t)spgi_max(heights[parent], heights[j] + 1);
    }
    tree->height = heights[n];
    spgi_arena_give(job->arena, columns);
    return SPG_OK;
}
