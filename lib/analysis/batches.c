/* Level by level gives the widest launches, but holds two whole levels of updates at once. So a
 * level whose updates pass a limit is halved, and each half is done with all that lies below it
 * before the next: the limit is lowered until the peak fits.
 *
 * Even and odd levels stack their updates from the two ends of one array. A batch's children are
 * then the top of the other stack, and nothing is moved or left in holes. */
#include "analysis/batches.h"

typedef struct frame {
    spgi_batch run;
    int32_t parity;
    bool opened; /* its children have had their turn */
} frame;

typedef struct walk {
    const spgi_front_tree *tree;
    int64_t *sums; /* of the updates of the fronts before each */
    frame *frames;
    spgi_batches result;
} walk;

static int64_t updates_of(const walk *w, spgi_batch run)
{
    return w->sums[run.end] - w->sums[run.begin];
}

static int32_t middle_of(const walk *w, spgi_batch run)
{
    int32_t middle = run.begin + 1;
    while (middle + 1 < run.end && 2 * (w->sums[middle + 1] - w->sums[run.begin]) <=
                                       updates_of(w, run) + w->sums[middle + 1] - w->sums[middle])
        middle++;
    return middle;
}

/* Offsets from the far end are negative until the peak is known. */
static void stack_updates(const walk *w, frame at, int64_t height)
{
    for (int32_t f = at.run.begin; f < at.run.end; f++)
        w->tree->fronts[f].update_at = at.parity
                                           ? -height - (w->sums[f + 1] - w->sums[at.run.begin])
                                           : height + w->sums[f] - w->sums[at.run.begin];
}

static void walk_with(walk *w, int64_t limit)
{
    const int32_t *const child_starts = w->tree->child_starts;
    int64_t heights[2] = {0};
    w->result.count = 0;
    w->result.update_count = 0;
    w->frames[0] = (frame){.run = {0, child_starts[0]}};
    for (int64_t top = 0; top >= 0;) {
        const frame at = w->frames[top];
        const spgi_batch children = {child_starts[at.run.begin], child_starts[at.run.end]};
        if (at.run.end - at.run.begin > 1 && updates_of(w, at.run) > limit) {
            const int32_t middle = middle_of(w, at.run);
            w->frames[top].run.begin = middle;
            w->frames[++top] = (frame){{at.run.begin, middle}, at.parity, false};
        } else if (!at.opened && children.end > children.begin) {
            w->frames[top].opened = true;
            w->frames[++top] = (frame){children, !at.parity, false};
        } else {
            stack_updates(w, at, heights[at.parity]);
            heights[at.parity] += updates_of(w, at.run);
            w->result.update_count = spgi_max(w->result.update_count, heights[0] + heights[1]);
            heights[!at.parity] -= updates_of(w, children);
            w->result.batches[w->result.count++] = at.run;
            top--;
        }
    }
}

spg_status spgi_make_batches(const spgi_job *job, const spgi_front_tree *tree, int32_t sides,
                             int64_t budget, spgi_batches *result)
{
    walk w = {tree,
              spgi_arena_indices(job->arena, tree->count + 1LL),
              spgi_arena_take(job->arena, tree->count, sizeof(frame)),
              {.batches = spgi_arena_take(job->arena, tree->count, sizeof(spgi_batch))}};
    if (!w.sums || !w.frames || !w.result.batches)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t f = 0; f < tree->count; f++)
        w.sums[f + 1] =
            w.sums[f] + sides * spgi_triangle_count(tree->fronts[f].size - tree->fronts[f].width);
    /* Where no limit fits, the best is the first that comes near the least peak. */
    int64_t best_limit = budget;
    int64_t best_peak = INT64_MAX;
    for (int64_t limit = budget; limit > budget / 32 && best_peak > budget; limit = limit * 4 / 5) {
        walk_with(&w, limit);
        if (w.result.update_count <= spgi_max(budget, best_peak - best_peak / 16)) {
            best_peak = w.result.update_count;
            best_limit = limit;
        }
    }
    walk_with(&w, best_limit);
    for (int32_t f = 0; f < tree->count; f++)
        tree->fronts[f].update_at += tree->fronts[f].update_at < 0 ? w.result.update_count : 0;
    *result = w.result;
    return SPG_OK;
}
