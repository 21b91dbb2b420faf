/* How a table's functions are cut into pieces, and how those lie on the device.
 *
 * The shape of a piece is a list of terms' shapes. A function is one piece where many functions
 * have its list, or where splitting would not help; otherwise each term is a piece. */
#ifndef SPGI_PLAN_H
#define SPGI_PLAN_H

#include "functions/terms.h"

/* As spg_shape_ on the device. */
typedef struct spgi_shape_record {
    int32_t first_place, count, constants, indices, code, code_end;
} spgi_shape_record;

typedef struct spgi_plan {
    spgi_object object;
    const spgi_store *store;
    const spgi_sums *sums;
    spgi_interner lists;

    /* plan.c. Shapes are numbered with the compiled ones first. */
    int32_t *starts;       /* of each function's pieces */
    int32_t *piece_shapes; /* in the functions' order */
    int32_t *shape_lists;
    spgi_shape_record *records;
    int32_t piece_count, shape_count, compiled_count;

    /* joining.c */
    spgi_text code;
    spgi_needs interpreted; /* of the shapes that are not compiled */

    /* placement.c */
    int32_t *places;   /* of the pieces, in the functions' order */
    int32_t *shape_at; /* these two by place */
    int32_t *targets;
    int32_t *indices;
    void *constants;
    int64_t index_count, constant_count;
    int32_t *term_starts; /* of each function's pieces among those of split functions */
} spgi_plan;

/* The scope owns the plan and its arrays. */
spg_status spgi_plan_pieces(const spgi_store *store, const spgi_sums *sums, spgi_plan **plan);

/* `inner_positions` are those of an spgi_schedule. */
spg_status spgi_plan_places(spgi_plan *plan, const int32_t *inner_positions);

/* generate.c: the functions that evaluate a piece, ordinarily and with care. */
spg_status spgi_generate_body(const spgi_plan *plan, spgi_text *body);
spgi_needs spgi_careful_needs(const spgi_plan *plan);

/* A guess at those, from the shapes that have been read so far. */
spgi_needs spgi_likely_needs(const spgi_store *store);

#endif
