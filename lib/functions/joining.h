/* Joining the terms' code for each shape of a plan, and numbering its slots. */
#ifndef SPGI_JOINING_H
#define SPGI_JOINING_H

#include "functions/plan.h"
#include "os/workers.h"

enum { SPGI_CONSTANT_SLOTS, SPGI_INDEX_SLOTS, SPGI_SLOT_KINDS };

/* A slot of a shape: the term of the piece, and that term's own slot. A derivative uses only some
 * of its term's slots, and only those are laid out. */
typedef struct spgi_slot_source {
    int32_t term;
    int32_t slot;
} spgi_slot_source;

typedef struct spgi_shape_slots {
    const spgi_slot_source *at;
    int32_t count;
} spgi_shape_slots;

typedef struct spgi_joined spgi_joined;

/* Sets the plan's code and needs, and where each record's code lies. The scope owns the result. */
spg_status spgi_join_shapes(spgi_plan *plan, spgi_workers *workers, spgi_joined **joined);
spgi_shape_slots spgi_slots_of(const spgi_joined *joined, int32_t shape, int32_t kind);
spgi_needs spgi_measure_shapes(const spgi_plan *plan, int32_t first_shape, int32_t end_shape);

#endif
