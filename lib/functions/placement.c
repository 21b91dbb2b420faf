/* Joining the terms' code for each shape, and laying out the pieces' constants and indices. */
#include "functions/inner_sums.h"
#include "functions/plan.h"

/* For each slot of a shape, the term of the piece and that term's own slot. A derivative uses only
 * some of its term's slots, and only those are laid out. */
typedef struct slot_source {
    int32_t term;
    int32_t slot;
} slot_source;

enum { CONSTANTS, INDICES };

typedef struct slot_maps {
    spgi_text *sources[2];
    int32_t *starts[2]; /* by shape */
    int32_t *latest[2]; /* by a term's slot: where it was last listed, plus one */
} slot_maps;

static int32_t renumber(const slot_maps *maps, int32_t shape, int32_t term, int32_t instruction)
{
    const int32_t operation = spgi_operation_of(instruction);
    if (operation > SPG_OP_PARAMETER_)
        return instruction;
    const int32_t kind = operation == SPG_OP_CONSTANT_ ? CONSTANTS : INDICES;
    const slot_source source = {term, spgi_number_of(instruction)};
    spgi_text *const sources = maps->sources[kind];
    int32_t *const latest = &maps->latest[kind][source.slot];
    const int32_t first = maps->starts[kind][shape];
    if (*latest <= first || SPGI_ITEMS(slot_source, *sources)[*latest - 1].term != term) {
        spgi_push_item(sources, &source, sizeof source);
        *latest = sources->failed ? 0 : (int32_t)SPGI_ITEM_COUNT(slot_source, *sources);
    }
    return spgi_instruction(operation, (*latest - 1 - first) % SPGI_MAX_SLOTS);
}

/* A first derivative is right with the mean slope at a kink, and a second is not: spg_at_kink_. */
static int32_t mark_slope(const spgi_plan *plan, int32_t instruction)
{
    const bool is_slope = instruction == SPG_OP_SIGN_ || instruction == SPG_OP_ABOVE_;
    return is_slope && plan->sums->order >= 2 ? spgi_instruction(instruction, 1) : instruction;
}

static spg_status join_code(spgi_plan *plan, const slot_maps *maps, int32_t shape)
{
    spgi_shape_record *const record = &plan->records[shape];
    const spgi_words list = spgi_interned(&plan->lists, plan->shape_lists[shape]);
    record->code = (int32_t)SPGI_ITEM_COUNT(int32_t, plan->code);
    if (list.count == 0)
        spgi_push_word(&plan->code, SPG_OP_HALVES_);
    for (int32_t term = 0; term < list.count; term++) {
        const spgi_words code = spgi_interned(&plan->store->shapes, list.at[term]);
        for (int64_t i = 0; i < code.count; i++)
            spgi_push_word(&plan->code, renumber(maps, shape, term, mark_slope(plan, code.at[i])));
        if (term > 0)
            spgi_push_word(&plan->code, SPG_OP_ADD_);
    }
    SPGI_TRY(SPGI_CHECK_TEXTS(&plan->code, maps->sources[CONSTANTS], maps->sources[INDICES]));
    record->code_end = (int32_t)SPGI_ITEM_COUNT(int32_t, plan->code);
    record->constants = (int32_t)plan->constant_count;
    record->indices = (int32_t)plan->index_count;
    int64_t *const totals[] = {&plan->constant_count, &plan->index_count};
    for (int32_t kind = CONSTANTS; kind <= INDICES; kind++) {
        maps->starts[kind][shape + 1] = (int32_t)SPGI_ITEM_COUNT(slot_source, *maps->sources[kind]);
        const int64_t slots = maps->starts[kind][shape + 1] - maps->starts[kind][shape];
        *totals[kind] += slots * record->count;
        if (slots >= SPGI_MAX_SLOTS || spgi_max(*totals[kind], record->code_end) >= INT32_MAX / 2)
            return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a table holds under 2^30 numbers and operations");
    }
    return SPG_OK;
}

static spg_status join_all(spgi_plan *plan, slot_maps *maps)
{
    for (int32_t kind = CONSTANTS; kind <= INDICES; kind++) {
        maps->sources[kind] = spgi_scratch_text();
        maps->starts[kind] = spgi_scratch(plan->shape_count + 1L, sizeof(int32_t));
        const int64_t in_store = kind == CONSTANTS ? SPGI_ITEM_COUNT(double, plan->store->constants)
                                                   : SPGI_ITEM_COUNT(int32_t, plan->store->indices);
        maps->latest[kind] = spgi_scratch(spgi_min(in_store, SPGI_MAX_SLOTS), sizeof(int32_t));
        if (!maps->sources[kind] || !maps->starts[kind] || !maps->latest[kind])
            return SPG_ERROR_OUT_OF_MEMORY;
    }
    int32_t place = 0;
    for (int32_t i = 0; i < plan->shape_count; i++) {
        SPGI_TRY(join_code(plan, maps, i));
        /* Interpreted pieces take longest, so they are placed first. */
        spgi_shape_record *const placed =
            &plan->records[(i + plan->compiled_count) % plan->shape_count];
        placed->first_place = place;
        place += placed->count;
    }
    return SPG_OK;
}

static void copy_slots(const spgi_plan *plan, const slot_maps *maps, int32_t shape, int32_t own,
                       const spgi_term *terms)
{
    const spgi_store *const store = plan->store;
    const spgi_shape_record *const record = &plan->records[shape];
    int64_t to = record->constants + own;
    for (int32_t s = maps->starts[CONSTANTS][shape]; s < maps->starts[CONSTANTS][shape + 1];
         s++, to += record->count) {
        const slot_source from = SPGI_ITEMS(slot_source, *maps->sources[CONSTANTS])[s];
        const double value =
            SPGI_ITEMS(double, store->constants)[terms[from.term].constants + from.slot];
        spgi_set_value(plan->constants, store->type, to, (spgi_complex){value, 0});
    }
    to = record->indices + own;
    for (int32_t s = maps->starts[INDICES][shape]; s < maps->starts[INDICES][shape + 1];
         s++, to += record->count) {
        const slot_source from = SPGI_ITEMS(slot_source, *maps->sources[INDICES])[s];
        plan->indices[to] =
            SPGI_ITEMS(int32_t, store->indices)[terms[from.term].indices + from.slot];
    }
}

spg_status spgi_plan_places(spgi_plan *plan, const int32_t *inner_positions)
{
    const int64_t count = spgi_sum_count(plan->sums);
    slot_maps maps;
    SPGI_TRY(join_all(plan, &maps));
    int32_t *const filled = spgi_scratch(plan->shape_count, sizeof *filled);
    int32_t *const words =
        spgi_scratch(3L * plan->piece_count + plan->index_count + count + 1, sizeof *words);
    if (!filled || !words)
        return SPG_ERROR_OUT_OF_MEMORY;
    plan->places = words;
    plan->shape_at = plan->places + plan->piece_count;
    plan->targets = plan->shape_at + plan->piece_count;
    plan->indices = plan->targets + plan->piece_count;
    plan->term_starts = plan->indices + plan->index_count;
    plan->constants = spgi_scratch(plan->constant_count, (size_t)spg_type_size(plan->store->type));
    if (!plan->constants)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t f = 0; f < count; f++) {
        const int32_t pieces = plan->starts[f + 1] - plan->starts[f];
        for (int32_t i = 0; i < pieces; i++) {
            const int32_t shape = plan->piece_shapes[plan->starts[f] + i];
            const int32_t place = plan->records[shape].first_place + filled[shape];
            copy_slots(plan, &maps, shape, filled[shape]++,
                       spgi_terms_of(plan->sums) + spgi_sum_start(plan->sums, f) + i);
            plan->places[plan->starts[f] + i] = place;
            plan->shape_at[place] = shape;
            plan->targets[place] = pieces == 1 ? (int32_t)f : -1 - (plan->term_starts[f] + i);
        }
        plan->term_starts[f + 1] = plan->term_starts[f] + (pieces == 1 ? 0 : pieces);
    }
    for (int64_t i = 0; inner_positions && i < plan->index_count; i++)
        if (plan->indices[i] < 0)
            plan->indices[i] = (int32_t)plan->store->variable_count +
                               inner_positions[spgi_inner(plan->indices[i])];
    return SPG_OK;
}
