/* In the elimination tree the parent of column j is the first row below the diagonal in column j of
 * L. Here the roots have the parent n, so that the forest is one tree. */
#include "solve/supernodes.h"

#include <stdlib.h>
#include <string.h>

/* The top of the set that holds `node`, shortening the way there. */
static int64_t find_top(int64_t *above, int64_t node)
{
    while (above[node] != node)
        node = above[node] = above[above[node]];
    return node;
}

/* Row i adopts the tree so far of each of its earlier columns. */
static spg_status find_tree(const spgi_graph *graph, int64_t *parent)
{
    SPGI_SCRATCH(int64_t, above, graph->rows);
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
static spg_status find_postorder(const int64_t *parent, int64_t n, int64_t *postorder)
{
    SPGI_SCRATCH(int64_t, descendants, n + 1);
    SPGI_SCRATCH(int64_t, last_free, n + 1);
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
static spg_status count_columns(const spgi_graph *graph, const int64_t *parent, int64_t *counts)
{
    const int64_t n = graph->rows;
    SPGI_SCRATCH(int64_t, above, n + 1);
    SPGI_SCRATCH(int64_t, previous, n);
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

/* Narrow panels cost launches rather than arithmetic, so they may hold more zeros. */
static bool is_worth_storing(const spgi_supernode *node)
{
    const double width = (double)node->width;
    const double stored = width * ((double)node->size - (width - 1) / 2);
    const double zeros = 1 - (double)node->nnz / stored;
    return node->width <= 4 || zeros < (node->width <= 32 ? 0.6 : node->width <= 96 ? 0.2 : 0.05);
}

/* Gathers runs of columns with one pattern; each then absorbs the children just before it while
 * that is worth it. `parent` is still a column in the result. Returns the number of supernodes. */
static int64_t merge_columns(int64_t n, const int64_t *parent, const int64_t *counts,
                             spgi_supernode *nodes)
{
    int64_t count = 0;
    for (int64_t j = 0; j < n; j++) {
        spgi_supernode node = {j, 1, counts[j], counts[j], .parent = parent[j]};
        for (; j + 1 < n && parent[j] == j + 1 && counts[j + 1] == counts[j] - 1; node.width++) {
            node.nnz += counts[++j];
            node.parent = parent[j];
        }
        for (; count > 0 && nodes[count - 1].parent <= j; count--) {
            const spgi_supernode *const child = &nodes[count - 1];
            const spgi_supernode merged = {child->first, child->width + node.width,
                                           child->width + node.size, child->nnz + node.nnz,
                                           .parent = node.parent};
            if (!is_worth_storing(&merged))
                break;
            node = merged;
        }
        nodes[count++] = node;
    }
    return count;
}

static spg_status link_nodes(int64_t n, spgi_supernodes *supernodes)
{
    SPGI_SCRATCH(int64_t, node_of, n + 1);
    SPGI_SCRATCH(int64_t, parents, supernodes->count);
    node_of[n] = supernodes->count;
    for (int64_t s = supernodes->count - 1; s >= 0; s--) {
        spgi_supernode *const node = &supernodes->nodes[s];
        for (int64_t j = 0; j < node->width; j++)
            node_of[node->first + j] = s;
        parents[s] = node->parent = node_of[node->parent];
        node->rows_at = supernodes->row_count;
        supernodes->row_count += node->size;
    }
    return spgi_bucket_sort(parents, supernodes->count, supernodes->count + 1,
                            &supernodes->children);
}

static int compare_rows(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Appends the candidates from row `below` on that are not yet marked with it. */
static int64_t *append_rows(int64_t *out, const int64_t *candidates, int64_t count, int64_t below,
                            int64_t *marks)
{
    for (int64_t k = 0; k < count; k++)
        if (candidates[k] >= below && marks[candidates[k]] != below) {
            marks[candidates[k]] = below;
            *out++ = candidates[k];
        }
    return out;
}

/* Below its own rows a supernode has those of its columns in A, and those of its children. */
static spg_status find_rows(const spgi_graph *graph, spgi_supernodes *supernodes)
{
    SPGI_SCRATCH(int64_t, rows, supernodes->row_count);
    SPGI_SCRATCH(int64_t, marks, graph->rows);
    const spgi_buckets children = supernodes->children;
    for (int64_t s = 0; s < supernodes->count; s++) {
        const spgi_supernode node = supernodes->nodes[s];
        const int64_t below = node.first + node.width;
        int64_t *out = rows + node.rows_at;
        for (int64_t j = node.first; j < below; j++)
            *out++ = j;
        out = append_rows(out, graph->cols + graph->starts[node.first],
                          graph->starts[below] - graph->starts[node.first], below, marks);
        for (int64_t c = children.starts[s]; c < children.starts[s + 1]; c++) {
            const spgi_supernode *const child = &supernodes->nodes[children.order[c]];
            out = append_rows(out, rows + child->rows_at, child->size, below, marks);
        }
        qsort(rows + node.rows_at + node.width, (size_t)(node.size - node.width), sizeof *rows,
              compare_rows);
    }
    supernodes->rows = rows;
    return SPG_OK;
}

spg_status spgi_find_supernodes(spgi_graph *graph, int64_t *order, spgi_supernodes *supernodes)
{
    const int64_t n = graph->rows;
    SPGI_SCRATCH(int64_t, parent, n);
    SPGI_SCRATCH(int64_t, postorder, n);
    SPGI_SCRATCH(int64_t, counts, n + 1);
    SPGI_SCRATCH(spgi_supernode, nodes, n);
    SPGI_TRY(spgi_graph_permute(graph, order, order));
    SPGI_TRY(find_tree(graph, parent));
    SPGI_TRY(find_postorder(parent, n, postorder));
    SPGI_TRY(spgi_graph_permute(graph, postorder, postorder));
    for (int64_t j = 0; j < n; j++)
        postorder[j] = order[postorder[j]];
    memcpy(order, postorder, (size_t)n * sizeof *order);

    SPGI_TRY(find_tree(graph, parent));
    SPGI_TRY(count_columns(graph, parent, counts));
    *supernodes = (spgi_supernodes){merge_columns(n, parent, counts, nodes), .nodes = nodes};
    SPGI_TRY(link_nodes(n, supernodes));
    return find_rows(graph, supernodes);
}
