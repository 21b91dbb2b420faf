/* Improving a vertex separator. Moving v from it to one side pulls v's neighbours on the other side
 * into it, which gains weight(v) − Σ weight(those). A pass makes the best moves towards one side,
 * even at a loss, and keeps the best state that it saw: Fiduccia and Mattheyses (1982), in the form
 * of Ashcraft and Liu (1994). */
#include "analysis/dissection/dissection.h"

#include <stdlib.h>

enum { BUCKETS = 128, NO_GAIN = 96, NONE = -1, MOST_PASSES = 20 };

/* A pass goes on past its best state for a whole layer of moves, which a stencil's separator needs
 * to turn, unless after a few it is this much worse. */
enum { FEW_MOVES = 10 };
#define HOPELESS 1.15

/* Beyond this difference between the sides, as a share of both, balance comes before size. */
#define MOST_SKEW 0.4

typedef struct link {
    int32_t gain, bucket, next, previous;
} link;

/* The queue is a list for each gain, the newest first, so that moves follow one another. */
struct spgi_refiner {
    spgi_adjacency graph;
    uint8_t *sides;
    int32_t heads[BUCKETS];
    int32_t top;
    float resolution; /* buckets to a unit of gain */
    int32_t *separator, separator_count;
    int32_t *changes, change_count; /* v for a move, and ~v for a pull */
    link links[];
};

spgi_refiner *spgi_refiner_new(int32_t most_vertices)
{
    const size_t count = (size_t)most_vertices;
    spgi_refiner *const r = malloc(sizeof *r + count * (sizeof(link) + 3 * sizeof(int32_t)));
    if (r) {
        r->separator = (int32_t *)(r->links + count);
        r->changes = r->separator + count;
    }
    return r;
}

/* The separator's weight, raised for uneven sides. */
double spgi_cut_cost(const int64_t weights[3])
{
    const double both = (double)(weights[0] + weights[1]) + 1;
    const double skew = (double)(weights[0] - weights[1]) / both;
    const double excess = skew * skew - MOST_SKEW * MOST_SKEW;
    return ((double)weights[SPGI_SEPARATOR] + 0.5) * (1 + skew * skew) +
           (excess > 0 ? both * excess : 0);
}

static void enqueue(spgi_refiner *r, int32_t v, int32_t gain)
{
    const float place = NO_GAIN + 0.5F + (float)gain * r->resolution;
    const int32_t bucket = place < 0 ? 0 : place >= BUCKETS ? BUCKETS - 1 : (int32_t)place;
    r->links[v] = (link){gain, bucket, r->heads[bucket], NONE};
    if (r->heads[bucket] != NONE)
        r->links[r->heads[bucket]].previous = v;
    r->heads[bucket] = v;
    r->top = bucket > r->top ? bucket : r->top;
}

static void dequeue(spgi_refiner *r, int32_t v)
{
    const link at = r->links[v];
    *(at.previous == NONE ? &r->heads[at.bucket] : &r->links[at.previous].next) = at.next;
    if (at.next != NONE)
        r->links[at.next].previous = at.previous;
}

static void fill_queue(spgi_refiner *r, uint8_t from)
{
    const spgi_adjacency graph = r->graph;
    memset(r->heads, 0xFF, sizeof r->heads);
    r->top = 0;
    for (int32_t i = 0; i < r->separator_count; i++) {
        const int32_t v = r->separator[i];
        int32_t gain = graph.weights[v];
        SPGI_FOR_EDGES (&graph, v, k)
            gain -= graph.weights[graph.neighbours[k]] & -(r->sides[graph.neighbours[k]] == from);
        enqueue(r, v, gain);
    }
}

static void pull(spgi_refiner *r, int32_t u, uint8_t from)
{
    const spgi_adjacency graph = r->graph;
    const uint8_t *const sides = r->sides;
    int32_t gain = graph.weights[u];
    SPGI_FOR_EDGES (&graph, u, k) {
        const int32_t v = graph.neighbours[k];
        gain -= graph.weights[v] & -(sides[v] == from);
        if (sides[v] == SPGI_SEPARATOR) {
            dequeue(r, v);
            enqueue(r, v, r->links[v].gain + graph.weights[u]);
        }
    }
    r->sides[u] = SPGI_SEPARATOR;
    r->changes[r->change_count++] = ~u;
    enqueue(r, u, gain);
}

static void move(spgi_refiner *r, int32_t v, uint8_t to, int64_t weights[3])
{
    const uint8_t from = !to;
    const int32_t pulled = r->graph.weights[v] - r->links[v].gain;
    weights[to] += r->graph.weights[v];
    weights[from] -= pulled;
    weights[SPGI_SEPARATOR] -= r->links[v].gain;
    dequeue(r, v);
    r->sides[v] = to;
    r->changes[r->change_count++] = v;
    if (pulled > 0)
        SPGI_FOR_EDGES (&r->graph, v, k)
            if (r->sides[r->graph.neighbours[k]] == from)
                pull(r, r->graph.neighbours[k], from);
}

/* Undoes all but the first `kept` changes, and lists the separator anew. */
static void settle(spgi_refiner *r, int32_t kept, uint8_t from)
{
    while (r->change_count > kept) {
        const int32_t change = r->changes[--r->change_count];
        r->sides[change < 0 ? ~change : change] = change < 0 ? from : SPGI_SEPARATOR;
    }
    int32_t count = 0;
    for (int32_t i = 0; i < r->separator_count; i++)
        if (r->sides[r->separator[i]] == SPGI_SEPARATOR)
            r->separator[count++] = r->separator[i];
    for (int32_t i = 0; i < kept; i++)
        if (r->changes[i] < 0 && r->sides[~r->changes[i]] == SPGI_SEPARATOR)
            r->separator[count++] = ~r->changes[i];
    r->separator_count = count;
}

static void pass(spgi_refiner *r, uint8_t to, spgi_cut *cut)
{
    int64_t weights[3] = {cut->weights[0], cut->weights[1], cut->weights[2]};
    const int64_t patience = FEW_MOVES + r->separator_count;
    double least = spgi_cut_cost(weights);
    int32_t kept = 0;
    fill_queue(r, !to);
    r->change_count = 0;
    for (int64_t in_vain = 0; in_vain < patience; in_vain++) {
        while (r->top >= 0 && r->heads[r->top] == NONE)
            r->top--;
        if (r->top < 0)
            break;
        move(r, r->heads[r->top], to, weights);
        const double cost = spgi_cut_cost(weights);
        if (cost < least) {
            least = cost;
            kept = r->change_count;
            memcpy(cut->weights, weights, sizeof weights);
            in_vain = 0;
        } else if (cost > HOPELESS * least && in_vain > FEW_MOVES) {
            break;
        }
    }
    settle(r, kept, !to);
}

void spgi_refine_separator(spgi_refiner *r, const spgi_adjacency *graph, spgi_cut *cut)
{
    r->graph = *graph;
    r->sides = cut->sides;
    r->separator_count = 0;
    const uint8_t *const end = cut->sides + graph->count;
    for (const uint8_t *at = cut->sides; (at = memchr(at, SPGI_SEPARATOR, (size_t)(end - at)));
         at++)
        r->separator[r->separator_count++] = (int32_t)(at - cut->sides);
    if (r->separator_count == 0)
        return;
    r->resolution = 4 * (float)r->separator_count / (float)cut->weights[SPGI_SEPARATOR];
    uint8_t to = cut->weights[1] < cut->weights[0];
    for (int32_t i = 0; i < MOST_PASSES; i++, to = !to) {
        const double before = spgi_cut_cost(cut->weights);
        pass(r, to, cut);
        if (i > 0 && spgi_cut_cost(cut->weights) > 0.99 * before)
            break;
    }
}
