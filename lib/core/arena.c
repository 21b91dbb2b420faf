#include "core/arena.h"

#include "core/object.h"
#include "os/os.h"

#include <stdalign.h>
#include <stdlib.h>

typedef struct piece {
    struct piece *next;
    struct piece **link; /* what points at this piece */
    alignas(max_align_t) uint8_t bytes[];
} piece;

struct spgi_arena {
    spgi_object object;
    spgi_mutex lock;
    piece *pieces;
};

static void dispose_arena(void *self)
{
    spgi_arena *const arena = self;
    for (piece *taken = arena->pieces; taken;) {
        piece *const next = taken->next;
        free(taken);
        taken = next;
    }
    spgi_mutex_destroy(&arena->lock);
}

spgi_arena *spgi_arena_new(void)
{
    spgi_arena *const arena = SPGI_NEW(spgi_arena, NULL, dispose_arena);
    if (arena)
        spgi_mutex_init(&arena->lock);
    return arena;
}

void *spgi_arena_take(spgi_arena *arena, int64_t count, size_t size)
{
    const bool possible = count >= 0 && count <= (int64_t)(PTRDIFF_MAX / 2 / size);
    piece *const taken = possible ? calloc(1, sizeof *taken + (size_t)count * size) : NULL;
    if (!taken) {
        spgi_set_message("out of host memory: %.0f bytes were needed",
                         (double)count * (double)size);
        return NULL;
    }
    spgi_prefer_large_pages(taken->bytes, (size_t)count * size);
    spgi_mutex_lock(&arena->lock);
    taken->next = arena->pieces;
    taken->link = &arena->pieces;
    if (taken->next)
        taken->next->link = &taken->next;
    arena->pieces = taken;
    spgi_mutex_unlock(&arena->lock);
    return taken->bytes;
}

void spgi_arena_give(spgi_arena *arena, void *memory)
{
    if (!memory)
        return;
    piece *const taken = (piece *)((uint8_t *)memory - offsetof(piece, bytes));
    spgi_mutex_lock(&arena->lock);
    *taken->link = taken->next;
    if (taken->next)
        taken->next->link = taken->link;
    spgi_mutex_unlock(&arena->lock);
    free(taken);
}
