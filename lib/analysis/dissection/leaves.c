/* The leaves of a dissection, by minimum degree. A degree counts the halo, the neighbours in the
 * separators around the leaf: Pellegrini, Roman and Amestoy (2000). A leaf is small enough to be
 * eliminated exactly, with a set of bits for each row. */
#include "analysis/dissection/dissection.h"

/* A halo beyond these words shares bits, which only blurs the degrees. */
enum { WORDS = 8, BITS = 64 * WORDS, SLOTS = 2 * BITS };

typedef struct leaf {
    int32_t names[SLOTS]; /* a hash table from vertex + 1 to bit */
    int16_t bits[SLOTS];
    int32_t bit_count;
    uint64_t rows[SPGI_LEAF_SIZE][WORDS];
} leaf;

static int32_t bit_of(leaf *work, int32_t vertex)
{
    uint32_t slot = (uint32_t)vertex * 2654435761U / (UINT32_MAX / SLOTS + 1);
    while (work->names[slot] != 0 && work->names[slot] != vertex + 1)
        slot = (slot + 1) % SLOTS;
    if (work->names[slot] != 0)
        return work->bits[slot];
    if (work->bit_count == BITS)
        return SPGI_LEAF_SIZE + vertex % (BITS - SPGI_LEAF_SIZE);
    work->names[slot] = vertex + 1;
    work->bits[slot] = (int16_t)work->bit_count;
    return work->bit_count++;
}

/* Compilers make one instruction of this where they may, and no call where they may not. */
static int32_t count_bits(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int32_t)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static int32_t size_of(const uint64_t *row, int32_t words)
{
    int32_t size = 0;
    for (int32_t w = 0; w < words; w++)
        size += count_bits(row[w]);
    return size;
}

/* Twice the fill that eliminating a row of `size` makes, if `clique` of them are joined already:
 * Rothberg and Eisenstat (1998). It is packed above the row's number. */
static int32_t score_of(int32_t row, int32_t size, int32_t clique)
{
    return (size * (size - 1) - clique * (clique - 1)) * SPGI_LEAF_SIZE + row;
}

static void eliminate(leaf *work, int32_t pivot, int32_t count, int32_t *scores)
{
    const int32_t words = (work->bit_count + 63) / 64;
    uint64_t *const reach = work->rows[pivot];
    const uint64_t own = (uint64_t)1 << pivot % 64;
    reach[pivot / 64] &= ~own;
    scores[pivot] = INT32_MAX;
    const int32_t clique = size_of(reach, words);
    for (int32_t w = 0; 64 * w < count; w++)
        for (uint64_t rest = reach[w]; rest; rest &= rest - 1) {
            const int32_t i = 64 * w + __builtin_ctzll(rest);
            if (i >= count)
                return;
            for (int32_t x = 0; x < words; x++)
                work->rows[i][x] |= reach[x];
            work->rows[i][pivot / 64] &= ~own;
            scores[i] = score_of(i, size_of(work->rows[i], words) - 1, clique - 1);
        }
}

void spgi_order_leaf(const spgi_adjacency *graph, int32_t *vertices, int32_t count)
{
    leaf work = {0};
    int32_t given[SPGI_LEAF_SIZE];
    int32_t scores[SPGI_LEAF_SIZE];
    for (int32_t i = 0; i < count; i++)
        given[bit_of(&work, vertices[i])] = vertices[i];
    for (int32_t i = 0; i < SPGI_LEAF_SIZE; i++)
        scores[i] = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        work.rows[i][i / 64] = (uint64_t)1 << i % 64;
        SPGI_FOR_EDGES (graph, vertices[i], k) {
            const int32_t bit = bit_of(&work, graph->neighbours[k]);
            work.rows[i][bit / 64] |= (uint64_t)1 << bit % 64;
        }
        scores[i] = score_of(i, (int32_t)spgi_min(BITS, graph->degrees[vertices[i]]), 0);
    }
    for (int32_t step = 0; step < count; step++) {
        int32_t least = INT32_MAX;
        for (int32_t i = 0; i < SPGI_LEAF_SIZE; i++)
            least = scores[i] < least ? scores[i] : least;
        vertices[step] = given[least % SPGI_LEAF_SIZE];
        eliminate(&work, least % SPGI_LEAF_SIZE, count, scores);
    }
}
