/* Giving each piece its place, and laying out its constants and indices there. */
#include "functions/inner_sums.h"
#include "functions/joining.h"
#include "os/thread.h"

enum { FUNCTIONS_PER_TASK = 8192 };

typedef struct layout {
    spgi_plan *plan;
    spgi_joined *joined;
} layout;

static spg_status place_shapes(const layout *l)
{
    spgi_plan *const plan = l->plan;
    int64_t *const totals[] = {&plan->constant_count, &plan->index_count};
    for (int32_t shape = 0, place = 0; shape < plan->shape_count; shape++) {
        spgi_shape_record *const record = &plan->records[shape];
        record->constants = (int32_t)plan->constant_count;
        record->indices = (int32_t)plan->index_count;
        for (int32_t kind = 0; kind < SPGI_SLOT_KINDS; kind++) {
            const int64_t slots = spgi_slots_of(l->joined, shape, kind).count;
            *totals[kind] += slots * record->count;
            if (slots >= SPGI_MAX_SLOTS || *totals[kind] >= INT32_MAX / 2)
                return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                                 "a table holds under 2^30 numbers and operations");
        }
        /* Interpreted pieces take longest, so they are placed first. */
        spgi_shape_record *const placed =
            &plan->records[(shape + plan->compiled_count) % plan->shape_count];
        placed->first_place = place;
        place += placed->count;
    }
    return SPG_OK;
}

static spg_status place_pieces(spgi_plan *plan)
{
    const int64_t count = spgi_sum_count(plan->sums);
    int32_t *const filled = spgi_scratch(plan->shape_count, sizeof *filled);
    int32_t *const words =
        spgi_scratch(3LL * plan->piece_count + plan->index_count + count + 1, sizeof *words);
    plan->constants = spgi_scratch(plan->constant_count, (size_t)spg_type_size(plan->store->type));
    if (!filled || !words || !plan->constants)
        return SPG_ERROR_OUT_OF_MEMORY;
    plan->places = words;
    plan->shape_at = plan->places + plan->piece_count;
    plan->targets = plan->shape_at + plan->piece_count;
    plan->indices = plan->targets + plan->piece_count;
    plan->term_starts = plan->indices + plan->index_count;
    for (int64_t f = 0; f < count; f++) {
        const int32_t pieces = plan->starts[f + 1] - plan->starts[f];
        for (int32_t i = 0; i < pieces; i++) {
            const int32_t shape = plan->piece_shapes[plan->starts[f] + i];
            const int32_t place = plan->records[shape].first_place + filled[shape]++;
            plan->places[plan->starts[f] + i] = place;
            plan->shape_at[place] = shape;
            plan->targets[place] = pieces == 1 ? (int32_t)f : -1 - (plan->term_starts[f] + i);
        }
        plan->term_starts[f + 1] = plan->term_starts[f] + (pieces == 1 ? 0 : pieces);
    }
    return SPG_OK;
}

static void copy_slots(const layout *l, int32_t piece, const spgi_term *terms)
{
    const spgi_plan *const plan = l->plan;
    const spgi_store *const store = plan->store;
    const int32_t shape = plan->piece_shapes[piece];
    const spgi_shape_record *const record = &plan->records[shape];
    const int64_t own = plan->places[piece] - record->first_place;
    const spgi_shape_slots constants = spgi_slots_of(l->joined, shape, SPGI_CONSTANT_SLOTS);
    const spgi_shape_slots indices = spgi_slots_of(l->joined, shape, SPGI_INDEX_SLOTS);
    for (int64_t s = 0; s < constants.count; s++) {
        const spgi_slot_source from = constants.at[s];
        const double value =
            SPGI_ITEMS(double, store->constants)[terms[from.term].constants + from.slot];
        spgi_set_value(plan->constants, store->type, record->constants + own + s * record->count,
                       (spgi_complex){value, 0});
    }
    for (int64_t s = 0; s < indices.count; s++) {
        const spgi_slot_source from = indices.at[s];
        plan->indices[record->indices + own + s * record->count] =
            SPGI_ITEMS(int32_t, store->indices)[terms[from.term].indices + from.slot];
    }
}

static void copy_functions(void *user, int64_t task)
{
    const layout *const l = user;
    const spgi_plan *const plan = l->plan;
    const int64_t end = spgi_min((task + 1) * FUNCTIONS_PER_TASK, spgi_sum_count(plan->sums));
    for (int64_t f = task * FUNCTIONS_PER_TASK; f < end; f++)
        for (int32_t i = 0; i < plan->starts[f + 1] - plan->starts[f]; i++)
            copy_slots(l, plan->starts[f] + i,
                       spgi_terms_of(plan->sums) + spgi_sum_start(plan->sums, f) + i);
}

static spg_status lay_out(spgi_plan *plan, spgi_workers *workers, int64_t tasks)
{
    layout l = {plan, NULL};
    SPGI_TRY(spgi_join_shapes(plan, workers, &l.joined));
    SPGI_TRY(place_shapes(&l));
    SPGI_TRY(place_pieces(plan));
    spgi_parallel_for(workers, tasks, copy_functions, &l);
    return SPG_OK;
}

spg_status spgi_plan_places(spgi_plan *plan, const int32_t *inner_positions)
{
    const int64_t tasks = spgi_ceil_div(spgi_sum_count(plan->sums), FUNCTIONS_PER_TASK);
    spgi_workers *const workers = spgi_workers_start((int32_t)spgi_min(spgi_thread_limit(), tasks));
    const spg_status status = lay_out(plan, workers, tasks);
    spgi_workers_stop(workers);
    SPGI_TRY(status);
    for (int64_t i = 0; inner_positions && i < plan->index_count; i++)
        if (plan->indices[i] < 0)
            plan->indices[i] = (int32_t)plan->store->variable_count +
                               inner_positions[spgi_inner(plan->indices[i])];
    return SPG_OK;
}
