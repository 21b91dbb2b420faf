/* Supernodes: runs of columns of L with struct(L(:, j + 1)) = struct(L(:, j)) ∖ {j}. A child is
 * merged into its parent where that stores few zeros: Ashcraft and Grimes (1989). */
#include "analysis/supernodes.h"

#include "analysis/etree.h"

#include <stdlib.h>
#include <string.h>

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

static spg_status link_nodes(const spgi_graph *graph, spgi_supernodes *supernodes)
{
    const int64_t n = graph->rows;
    int64_t *const node_of = spgi_arena_indices(graph->arena, n + 1);
    int64_t *const parents = spgi_arena_indices(graph->arena, supernodes->count);
    if (!node_of || !parents)
        return SPG_ERROR_OUT_OF_MEMORY;
    node_of[n] = supernodes->count;
    for (int64_t s = supernodes->count - 1; s >= 0; s--) {
        spgi_supernode *const node = &supernodes->nodes[s];
        for (int64_t j = 0; j < node->width; j++)
            node_of[node->first + j] = s;
        parents[s] = node->parent = node_of[node->parent];
        node->rows_at = supernodes->row_count;
        supernodes->row_count += node->size;
    }
    return spgi_bucket_sort(graph->arena, parents, supernodes->count, supernodes->count + 1,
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
    int64_t *const rows = spgi_arena_indices(graph->arena, supernodes->row_count);
    int64_t *const marks = spgi_arena_indices(graph->arena, graph->rows);
    if (!rows || !marks)
        return SPG_ERROR_OUT_OF_MEMORY;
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
    int64_t *const parent = spgi_arena_indices(graph->arena, n);
    int64_t *const postorder = spgi_arena_indices(graph->arena, n);
    int64_t *const counts = spgi_arena_indices(graph->arena, n + 1);
    spgi_supernode *const nodes = spgi_arena_take(graph->arena, n, sizeof *nodes);
    if (!parent || !postorder || !counts || !nodes)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_graph_permute(graph, order, order));
    SPGI_TRY(spgi_elimination_tree(graph, parent));
    SPGI_TRY(spgi_postorder(graph->arena, parent, n, postorder));
    SPGI_TRY(spgi_graph_permute(graph, postorder, postorder));
    for (int64_t j = 0; j < n; j++)
        postorder[j] = order[postorder[j]];
    memcpy(order, postorder, (size_t)n * sizeof *order);

    SPGI_TRY(spgi_elimination_tree(graph, parent));
    SPGI_TRY(spgi_column_counts(graph, parent, counts));
    *supernodes = (spgi_supernodes){merge_columns(n, parent, counts, nodes), .nodes = nodes};
    SPGI_TRY(link_nodes(graph, supernodes));
    return find_rows(graph, supernodes);
}
