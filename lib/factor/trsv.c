/* Substitution: x(i) = (b(i) − Σ t(i, j)·x(j)) / t(i, i), over the j that come before i.
 *
 * It goes level by level, after Anderson and Saad (1989), or where groups are sure to make progress
 * without synchronisation, each row waiting for its own inputs: Liu et al. (2016). */
#include "factor/trsv.h"

#include "primitives/primitives.h"

#define SOURCE "factor/trsv.cl"

enum { SYNC_FREE_GROUP_SIZE = 128, LEVELS_AHEAD = 8, LEAST_SYNC_FREE_GROUPS = 32 };

/* The schedule and the index arrays are those of an spgi_level_order. */
struct spgi_trsv {
    spgi_object object;
    spgi_schedule *schedule;
    spg_buffer *starts;
    spg_buffer *cols;
    spg_buffer *places;
    spg_buffer *values;
    spg_buffer *pivot_places; /* NULL for a unit diagonal */
    spg_buffer *inverse_pivots;
    spg_buffer *reads;
    spg_buffer *writes;
};

static void dispose_trsv(void *self)
{
    const spgi_trsv *const trsv = self;
    const void *const held[] = {trsv->schedule,       trsv->starts, trsv->cols,
                                trsv->places,         trsv->values, trsv->pivot_places,
                                trsv->inverse_pivots, trsv->reads,  trsv->writes};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
}

/* Sets `*kept` to the name of each slot's row. */
static spg_status keep_names(const spg_buffer *rows, const int64_t *names, spg_buffer **kept)
{
    if (!names) {
        *kept = spgi_keep(rows);
        return SPG_OK;
    }
    spg_context *const context = rows->object.context;
    spg_buffer *of_row;
    SPGI_TRY(spgi_buffer_from_indices(context, rows->type, rows->count, names, &of_row));
    SPGI_TRY(spgi_buffer_new(context, rows->type, rows->count, kept));
    return spgi_gather(of_row, rows, spgi_keep(*kept));
}

static spg_status analyse(spgi_trsv *trsv, const spgi_triangle *triangle, spgi_trsv_form form)
{
    spgi_level_order order;
    SPGI_TRY(spgi_order_by_level(triangle, &order));
    trsv->schedule = spgi_keep(order.schedule);
    trsv->starts = spgi_keep(order.starts);
    trsv->cols = spgi_keep(order.cols);
    trsv->places = spgi_keep(order.places);
    trsv->pivot_places = form.unit ? NULL : spgi_keep(order.pivot_places);
    SPGI_TRY(keep_names(order.rows, form.reads, &trsv->reads));
    return keep_names(order.rows, form.writes, &trsv->writes);
}

spg_status spgi_trsv_new(const spgi_triangle *triangle, spgi_trsv_form form, spgi_trsv **result)
{
    spg_context *const context = triangle->pattern->object.context;
    spgi_trsv *const trsv = SPGI_NEW(spgi_trsv, context, dispose_trsv);
    if (!trsv)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(SPGI_SCOPED(context, analyse(trsv, triangle, form)));
    *result = trsv;
    return SPG_OK;
}

/* Values take no memory until there are some. */
static spg_status need_room(const spg_buffer *places, spg_type type, spg_buffer **kept)
{
    if (!places || *kept)
        return SPG_OK;
    SPGI_TRY(spgi_buffer_new(places->object.context, type, places->count, kept));
    spgi_keep(*kept);
    return SPG_OK;
}

spg_status spgi_trsv_load(spgi_trsv *trsv, const spg_buffer *values)
{
    const spg_type index_type = trsv->starts->type;
    const spgi_kernel kernel = {SOURCE, "load_triangle", values->type, .index_type = index_type};
    const int64_t pivots = trsv->pivot_places ? trsv->pivot_places->count : 0;
    SPGI_TRY(need_room(trsv->places, values->type, &trsv->values));
    SPGI_TRY(need_room(trsv->pivot_places, values->type, &trsv->inverse_pivots));
    return SPGI_LAUNCH(trsv->object.context, &kernel, spgi_max(pivots, trsv->values->count),
                       spg_in_buffer(values), spg_in_buffer(trsv->places),
                       spg_arg_i64(trsv->values->count), spg_inout_buffer(trsv->values),
                       spgi_in_optional(trsv->pivot_places, index_type), spg_arg_i64(pivots),
                       spgi_inout_optional(trsv->inverse_pivots, values->type));
}

int64_t spgi_trsv_levels(const spgi_trsv *trsv) { return trsv->schedule->levels; }

/* The parameters that TRSV_PARAMETERS declares in the kernels. */
#define TRSV_ARGUMENTS \
    spg_in_buffer(trsv->schedule->task_starts), spg_in_buffer(trsv->starts), \
        spg_in_buffer(trsv->cols), spg_in_buffer(trsv->values), \
        spgi_in_optional(trsv->inverse_pivots, type), spg_in_buffer(trsv->reads), \
        spg_in_buffer(trsv->writes), spg_arg_i32(conjugate), spg_in_dense(B), spg_inout_dense(X), \
        spg_inout_buffer(known)

static spg_status solve_by_levels(const spgi_trsv *trsv, bool conjugate, const spg_dense *B,
                                  spg_dense *X)
{
    spg_context *const context = trsv->object.context;
    const spgi_schedule *const schedule = trsv->schedule;
    const spg_type type = trsv->values->type;
    const spgi_kernel kernel =
        spgi_task_kernel(context, SOURCE, "solve_levels", type, trsv->starts->type);
    spg_buffer *known;
    SPGI_TRY(spgi_buffer_new(context, type, B->rows * B->cols, &known));
    for (int64_t i = 0; i < schedule->stage_count; i++) {
        const spgi_stage stage = schedule->stages[i];
        SPGI_TRY(SPGI_LAUNCH_GROUPS(
            context, &kernel, stage.groups * B->cols, spg_arg_local(type, kernel.group_size),
            spg_in_buffer(schedule->level_starts), spg_arg_index(stage.first_level),
            spg_arg_index(stage.end_level), spg_arg_i32((int32_t)stage.groups), TRSV_ARGUMENTS));
    }
    return SPG_OK;
}

/* One launch, in which a row waits for the values that it needs. Enough groups run to fetch the
 * rows of some levels ahead; more would only crowd the memory system with their waiting. */
static spg_status solve_sync_free(const spgi_trsv *trsv, bool conjugate, const spg_dense *B,
                                  spg_dense *X)
{
    spg_context *const context = trsv->object.context;
    const spgi_schedule *const schedule = trsv->schedule;
    const spg_type type = trsv->values->type;
    spgi_kernel kernel =
        spgi_task_kernel(context, SOURCE, "solve_sync_free", type, trsv->starts->type);
    kernel.group_size = SYNC_FREE_GROUP_SIZE;
    const int64_t turns = spgi_ceil_div(schedule->tasks, SYNC_FREE_GROUP_SIZE / SPGI_TASK_WIDTH);
    const int64_t wanted =
        spgi_min(turns, LEAST_SYNC_FREE_GROUPS + LEVELS_AHEAD * turns / schedule->levels) * B->cols;
    spg_buffer *memory;
    SPGI_TRY(spgi_buffer_new(context, type, 2 + B->rows * B->cols, &memory));
    SPGI_TRY(spgi_buffer_fill(memory, 0xFF));
    spg_buffer ticket = spgi_buffer_part(memory, 0, 1);
    spg_buffer values = spgi_buffer_part(memory, 2, B->rows * B->cols);
    spg_buffer *const known = &values;
    ticket.type = SPG_I64;
    return SPGI_LAUNCH_GROUPS(context, &kernel,
                              spgi_min(wanted, 16LL * context->info.compute_units),
                              spg_arg_local(SPG_I64, 2), spg_inout_buffer(&ticket),
                              spg_arg_index(schedule->tasks), TRSV_ARGUMENTS);
}

spg_status spgi_trsv_solve(const spgi_trsv *trsv, bool conjugate, const spg_dense *B, spg_dense *X)
{
    spg_context *const context = trsv->object.context;
    return SPGI_SCOPED(context, spgi_groups_may_wait(context)
                                    ? solve_sync_free(trsv, conjugate, B, X)
                                    : solve_by_levels(trsv, conjugate, B, X));
}
