#include "functions/joining.h"

enum { SHAPES_PER_PART = 4096 };

/* What one task finds for its shapes. */
typedef struct part {
    spgi_text sources[SPGI_SLOT_KINDS];
    spgi_text latest[SPGI_SLOT_KINDS]; /* by a term's slot: where it was last listed, plus one */
    spgi_needs interpreted;
} part;

struct spgi_joined {
    spgi_object object;
    spgi_plan *plan;
    spgi_run (*listed)[SPGI_SLOT_KINDS]; /* by shape: among its part's sources */
    int64_t part_count;
    part parts[];
};

static void dispose_joined(void *self)
{
    spgi_joined *const joined = self;
    for (int64_t i = 0; i < joined->part_count; i++)
        for (int32_t kind = 0; kind < SPGI_SLOT_KINDS; kind++) {
            spgi_text_free(&joined->parts[i].sources[kind]);
            spgi_text_free(&joined->parts[i].latest[kind]);
        }
}

/* The list grows by zeros to have it; NULL if memory runs out. */
static int32_t *element_of(spgi_text *words, size_t i)
{
    while (words->length <= i * sizeof(int32_t) && !words->failed)
        spgi_push_word(words, 0);
    return words->failed ? NULL : SPGI_ITEMS(int32_t, *words) + i;
}

static int32_t renumber(part *own, spgi_run *listed, int32_t term, int32_t instruction)
{
    const int32_t operation = spgi_operation_of(instruction);
    if (operation > SPG_OP_PARAMETER_)
        return instruction;
    const int32_t kind = operation == SPG_OP_CONSTANT_ ? SPGI_CONSTANT_SLOTS : SPGI_INDEX_SLOTS;
    const spgi_slot_source source = {term, spgi_number_of(instruction)};
    spgi_text *const sources = &own->sources[kind];
    int32_t *const latest = element_of(&own->latest[kind], (size_t)source.slot);
    if (!latest || sources->failed)
        return instruction;
    if (*latest <= listed[kind].begin ||
        SPGI_ITEMS(spgi_slot_source, *sources)[*latest - 1].term != term) {
        spgi_push_item(sources, &source, sizeof source);
        *latest = ++listed[kind].end;
    }
    return spgi_instruction(operation, (*latest - 1 - listed[kind].begin) % SPGI_MAX_SLOTS);
}

/* A first derivative is right with the mean slope at a kink, and a second is not: spg_at_kink_. */
static int32_t mark_slope(const spgi_plan *plan, int32_t instruction)
{
    const bool is_slope = instruction == SPG_OP_SIGN_ || instruction == SPG_OP_ABOVE_;
    return is_slope && plan->sums->order >= 2 ? spgi_instruction(instruction, 1) : instruction;
}

static void join_code(const spgi_joined *joined, part *own, int32_t shape)
{
    const spgi_plan *const plan = joined->plan;
    const spgi_words list = spgi_interned(&plan->lists, plan->shape_lists[shape]);
    spgi_run *const listed = joined->listed[shape];
    int32_t *to = SPGI_ITEMS(int32_t, plan->code) + plan->records[shape].code;
    for (int32_t kind = 0; kind < SPGI_SLOT_KINDS; kind++)
        listed[kind].begin = listed[kind].end =
            (int32_t)SPGI_ITEM_COUNT(spgi_slot_source, own->sources[kind]);
    if (list.count == 0)
        *to = SPG_OP_HALVES_;
    for (int32_t term = 0; term < list.count; term++) {
        const spgi_words code = spgi_interned(&plan->store->shapes, list.at[term]);
        for (int64_t i = 0; i < code.count; i++)
            *to++ = renumber(own, listed, term, mark_slope(plan, code.at[i]));
        if (term > 0)
            *to++ = SPG_OP_ADD_;
    }
}

spgi_needs spgi_measure_shapes(const spgi_plan *plan, int32_t first_shape, int32_t end_shape)
{
    spgi_needs found = {0};
    for (int32_t shape = first_shape; shape < end_shape; shape++) {
        const spgi_shape_record *const record = &plan->records[shape];
        for (int32_t i = record->code, depth = 0; i < record->code_end; i++) {
            const int32_t operation = spgi_operation_of(SPGI_ITEMS(int32_t, plan->code)[i]);
            depth += 1 - spgi_operations[operation].operands;
            found.depth = (int32_t)spgi_max(found.depth, depth);
            found.limit = (int32_t)spgi_max(found.limit, operation + 1);
        }
    }
    return found;
}

static void join_part(void *user, int64_t number)
{
    spgi_joined *const joined = user;
    const spgi_plan *const plan = joined->plan;
    const int32_t begin = (int32_t)number * SHAPES_PER_PART;
    const int32_t end = (int32_t)spgi_min(begin + SHAPES_PER_PART, plan->shape_count);
    part own = {0}; /* apart from its neighbours' cache lines */
    for (int32_t shape = begin; shape < end; shape++)
        join_code(joined, &own, shape);
    own.interpreted =
        spgi_measure_shapes(plan, (int32_t)spgi_max(begin, plan->compiled_count), end);
    joined->parts[number] = own;
}

/* The terms, with an addition between each two; or the constant 0. */
static spg_status make_room_for_code(spgi_plan *plan)
{
    int64_t end = 0;
    for (int32_t shape = 0; shape < plan->shape_count; shape++) {
        const spgi_words list = spgi_interned(&plan->lists, plan->shape_lists[shape]);
        plan->records[shape].code = (int32_t)end;
        end += list.count > 0 ? list.count - 1 : 1;
        for (int64_t term = 0; term < list.count; term++)
            end += spgi_interned(&plan->store->shapes, list.at[term]).count;
        if (end >= INT32_MAX / 2)
            return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a table holds under 2^30 numbers and operations");
        plan->records[shape].code_end = (int32_t)end;
    }
    spgi_text_extend(&plan->code, (size_t)end * sizeof(int32_t));
    return spgi_text_check(&plan->code);
}

spg_status spgi_join_shapes(spgi_plan *plan, spgi_workers *workers, spgi_joined **joined)
{
    const int64_t parts = spgi_ceil_div(plan->shape_count, SHAPES_PER_PART);
    spgi_joined *const made = spgi_object_new(NULL, sizeof *made + (size_t)parts * sizeof(part),
                                              SPGI_NO_KIND, dispose_joined);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    made->plan = plan;
    made->part_count = parts;
    made->listed = spgi_scratch(plan->shape_count, sizeof *made->listed);
    if (!made->listed)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(make_room_for_code(plan));
    spgi_parallel_for(workers, parts, join_part, made);
    for (const part *next = made->parts; next < made->parts + parts; next++) {
        for (int32_t kind = 0; kind < SPGI_SLOT_KINDS; kind++)
            SPGI_TRY(SPGI_CHECK_TEXTS(&next->sources[kind], &next->latest[kind]));
        plan->interpreted = spgi_greater_needs(plan->interpreted, next->interpreted);
    }
    *joined = made;
    return SPG_OK;
}

spgi_shape_slots spgi_slots_of(const spgi_joined *joined, int32_t shape, int32_t kind)
{
    const spgi_run listed = joined->listed[shape][kind];
    const spgi_text *const sources = &joined->parts[shape / SHAPES_PER_PART].sources[kind];
    if (listed.end == listed.begin)
        return (spgi_shape_slots){NULL, 0};
    return (spgi_shape_slots){SPGI_ITEMS(spgi_slot_source, *sources) + listed.begin,
                              listed.end - listed.begin};
}
