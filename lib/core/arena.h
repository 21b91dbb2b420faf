/* Host memory for work that runs without a scope: on several threads, or with the lock released.
 * The scope owns the arena, and the arena all that was taken from it. */
#ifndef SPGI_ARENA_H
#define SPGI_ARENA_H

#include "core/types.h"

typedef struct spgi_arena spgi_arena;

/* Both give NULL, with the message set, if memory ran out. Only the first needs a scope. */
spgi_arena *spgi_arena_new(void);
void *spgi_arena_take(spgi_arena *arena, int64_t count, size_t size); /* zeroed */

/* Frees ahead of time. `memory` may be NULL. */
void spgi_arena_give(spgi_arena *arena, void *memory);

static inline int64_t *spgi_arena_indices(spgi_arena *arena, int64_t count)
{
    return spgi_arena_take(arena, count, sizeof(int64_t));
}

#endif
