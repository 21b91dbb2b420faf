/* Row i of L has entries in the fronts on the paths from those of its entries in A up to its own:
 * Liu (1986). Walking those paths row by row gives every front its rows in order, with no sorting.
 */
#include "analysis/fronts.h"

/* Fills `queue` with the supernodes breadth first. */
static spg_status walk_levels(const spgi_job *job, const spgi_supernodes *supernodes,
                              int32_t *queue, spgi_front_tree *tree)
{
    const int32_t count = supernodes->count;
    int32_t *const first = spgi_job_ints(job, 2 * (count + 1LL));
    if (!first)
        return SPG_ERROR_OUT_OF_MEMORY;
    int32_t *const next = first + count + 1;
    memset(first, 0xFF, (size_t)(count + 1) * sizeof *first);
    for (int32_t s = count - 1; s >= 0; s--) {
        next[s] = first[supernodes->nodes[s].parent];
        first[supernodes->nodes[s].parent] = s;
    }
    for (int32_t f = -1, tail = 0; f < count; f++) {
        if (f >= 0 && f == tree->level_starts[tree->levels])
            tree->level_starts[++tree->levels] = tail;
        for (int32_t s = first[f < 0 ? count : queue[f]]; s >= 0; s = next[s]) {
            tree->fronts[tail].parent = f;
            queue[tail++] = s;
        }
        tree->child_starts[f + 1] = tail;
    }
    return SPG_OK;
}

static spg_status lay_out_borders(const spgi_supernodes *supernodes, const int32_t *queue,
                                  spgi_front_tree *tree)
{
    int64_t border_count = 0;
    for (int32_t f = 0; f < tree->count; f++) {
        const spgi_supernode node = supernodes->nodes[queue[f]];
        spgi_front *const front = &tree->fronts[f];
        front->border_at = (int32_t)border_count;
        front->first = node.first;
        front->size = front->width = node.width;
        front->child_count = tree->child_starts[f + 1] - tree->child_starts[f];
        for (int32_t j = node.first; j < node.first + node.width; j++) {
            tree->front_of[j] = f;
            tree->columns[tree->order[j]] = j;
        }
        border_count += node.most_border;
        if (border_count > INT32_MAX - tree->n)
            return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                             "the fronts of the factor have over 2³¹ rows in all");
    }
    tree->border_count = (int32_t)border_count;
    return SPG_OK;
}

/* The slot of `row`, which is the front's own or the last that it got. */
static int32_t slot_of(const spgi_front_tree *tree, const spgi_front *front, int32_t row)
{
    return row < front->first + front->width
               ? row
               : tree->n + front->border_at + front->size - front->width - 1;
}

static void add_row_to_path(const spgi_front_tree *tree, int32_t row, int32_t f, int32_t *marks)
{
    for (int32_t below = -1;; f = tree->fronts[f].parent) {
        spgi_front *const front = &tree->fronts[f];
        const bool has_row = marks[f] == row;
        if (!has_row) {
            marks[f] = row;
            tree->border_rows[front->border_at + front->size++ - front->width] = row;
        }
        const int32_t slot = slot_of(tree, front, row);
        if (below >= 0) {
            tree->border_places[below - tree->n] =
                slot == row ? row - front->first : front->size - 1;
            tree->next_terms[below - tree->n] = tree->first_terms[slot];
            tree->first_terms[slot] = below;
        }
        if (has_row)
            return;
        below = slot;
    }
}

static spg_status find_borders(const spgi_job *job, const spgi_adjacency *graph, int32_t *marks,
                               spgi_front_tree *tree)
{
    const int64_t slots = tree->n + (int64_t)tree->border_count;
    tree->border_rows = spgi_job_ints(job, tree->border_count);
    tree->border_places = spgi_job_ints(job, tree->border_count);
    tree->next_terms = spgi_job_ints(job, tree->border_count);
    tree->first_terms = spgi_job_ints(job, slots);
    if (!tree->border_rows || !tree->border_places || !tree->next_terms || !tree->first_terms)
        return SPG_ERROR_OUT_OF_MEMORY;
    memset(tree->first_terms, 0xFF, (size_t)slots * sizeof *tree->first_terms);
    memset(marks, 0xFF, (size_t)tree->count * sizeof *marks);
    for (int32_t row = 0; row < tree->n; row++) {
        marks[tree->front_of[row]] = row;
        SPGI_FOR_EDGES (graph, tree->order[row], k) {
            const int32_t col = tree->columns[graph->neighbours[k]];
            if (col < row && marks[tree->front_of[col]] != row)
                add_row_to_path(tree, row, tree->front_of[col], marks);
        }
    }
    return SPG_OK;
}

spg_status spgi_build_fronts(const spgi_job *job, const spgi_adjacency *graph,
                             const spgi_supernodes *supernodes, spgi_front_tree *tree)
{
    const int32_t count = supernodes->count;
    int32_t *const queue = spgi_job_ints(job, count);
    *tree = (spgi_front_tree){graph->count,
                              count,
                              .fronts = spgi_arena_take(job->arena, count, sizeof *tree->fronts),
                              .child_starts = spgi_job_ints(job, count + 1LL),
                              .level_starts = spgi_job_ints(job, count + 1LL),
                              .order = supernodes->order,
                              .columns = spgi_job_ints(job, graph->count),
                              .front_of = spgi_job_ints(job, graph->count)};
    if (!queue || !tree->fronts || !tree->child_starts || !tree->level_starts || !tree->columns ||
        !tree->front_of)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(walk_levels(job, supernodes, queue, tree));
    SPGI_TRY(lay_out_borders(supernodes, queue, tree));
    SPGI_TRY(find_borders(job, graph, queue, tree));
    for (spgi_front *front = tree->fronts; front < tree->fronts + count; front++) {
        front->panel_at = tree->panel_count;
        tree->panel_count += (int64_t)front->size * front->width;
    }
    return SPG_OK;
}
