#include "learn/crew.h"

#include "jit/launch.h"
#include "learn/descent.h"
#include "learn/learn_shared.h"

enum {
    ALIGNMENT = 32,       /* elements, so that no two cores write to one cache line */
    BYTES_PER_LINE = 256, /* of the device's memory, for each member's samples and features */
};

typedef struct member {
    spgi_trainer trainer;
    spgi_run run;
    spg_vector targets, costs, alphas, w, promise; /* parts of the crew's arrays */
    spg_buffer chosen;
    int64_t task; /* the classifier's place; -1 if it has none */
} member;

typedef struct crew {
    const spgi_trainer *pattern;
    spgi_classifier *classifiers;
    int64_t next, end; /* the classifiers that are yet to start */
    spgi_patience patience;
    member *members;
    int64_t size, sample_stride, feature_stride;
    spg_buffer *by_sample, *by_feature, *chosen, *orders;
    uint64_t (*pending)[ORDER_LENGTH];
} crew;

#define CREW_ARGS(c) \
    spg_arg_i32((int32_t)(c)->pattern->options->loss), \
        spg_arg_real((c)->pattern->options->epsilon), spg_in_matrix((c)->pattern->X), \
        spg_arg_real((c)->pattern->bias), spg_in_buffer((c)->orders), \
        spg_inout_buffer((c)->by_sample), spg_arg_i64((c)->sample_stride), \
        spg_inout_buffer((c)->by_feature), spg_arg_i64((c)->feature_stride)

static spg_vector part_of(const spg_buffer *buffer, int64_t first, int64_t count)
{
    const spg_buffer part = spgi_buffer_part(buffer, first, count);
    return spgi_vector_over(&part);
}

static spg_status equip(const crew *c, int64_t k)
{
    member *const m = &c->members[k];
    const int64_t n = c->pattern->samples, weights = c->pattern->w->rows;
    *m = (member){*c->pattern, .task = -1};
    m->targets = part_of(c->by_sample, (CREW_ARRAYS * k + CREW_TARGETS) * c->sample_stride, n);
    m->costs = part_of(c->by_sample, (CREW_ARRAYS * k + CREW_COSTS) * c->sample_stride, n);
    m->alphas = part_of(c->by_sample, (CREW_ARRAYS * k + CREW_ALPHAS) * c->sample_stride, n);
    m->w = part_of(c->by_feature, k * c->feature_stride, weights);
    m->promise = part_of(c->by_feature, k * c->feature_stride + weights, 1);
    m->chosen = spgi_buffer_part(c->chosen, k * c->sample_stride, n);
    m->trainer.targets = &m->targets;
    m->trainer.costs = &m->costs;
    m->trainer.w = &m->w;
    m->trainer.promises = &m->promise;
    m->trainer.chosen = &m->chosen;
    return spgi_trainer_allocate_state(&m->trainer);
}

static spg_status assemble(crew *c)
{
    spg_context *const context = c->pattern->context;
    const spg_type type = spgi_value_type(c->pattern->X);
    c->sample_stride = spgi_round_up(c->pattern->samples, ALIGNMENT);
    c->feature_stride = spgi_round_up(c->pattern->w->rows + 1, ALIGNMENT);
    const int64_t room =
        context->info.memory_bytes / BYTES_PER_LINE / (c->sample_stride + c->feature_stride);
    c->size = spgi_max(1, spgi_min(room, spgi_min(c->end, context->info.compute_units)));
    c->members = spgi_scratch(c->size, sizeof *c->members);
    c->pending = spgi_scratch(c->size, sizeof *c->pending);
    if (!c->members || !c->pending)
        return SPG_ERROR_OUT_OF_MEMORY;
    const int64_t samples = c->size * c->sample_stride;
    SPGI_TRY(spgi_buffer_new(context, type, CREW_ARRAYS * samples, &c->by_sample));
    SPGI_TRY(spgi_buffer_new(context, type, c->size * c->feature_stride, &c->by_feature));
    SPGI_TRY(spgi_buffer_new(context, spgi_index_type(c->pattern->X), samples, &c->chosen));
    SPGI_TRY(spgi_buffer_new(context, SPG_I64, c->size * ORDER_LENGTH, &c->orders));
    for (int64_t k = 0; k < c->size; k++)
        SPGI_TRY(equip(c, k));
    return SPG_OK;
}

/* A group for each of the first `count` pending orders. */
static spg_status launch(const crew *c, const char *function, int64_t count, const spg_arg *args,
                         int32_t arg_count)
{
    const spg_matrix *const X = c->pattern->X;
    const spgi_kernel kernel = {"learn/crew.cl",    function,
                                spgi_value_type(X), .index_type = spgi_index_type(X),
                                .group_size = 1,    .team_width = 1};
    spg_buffer used = spgi_buffer_part(c->orders, 0, count * ORDER_LENGTH);
    if (count == 0)
        return SPG_OK;
    SPGI_TRY(spgi_buffer_write(&used, c->pending));
    return spgi_launch(c->pattern->context, &kernel, SPGI_GROUPS, count, args, arg_count);
}

static bool is_busy(const crew *c, const member *m) { return m->task >= 0 && m->task < c->end; }

static spg_status add_momentum(const crew *c)
{
    int64_t count = 0;
    for (int64_t k = 0; k < c->size; k++) {
        bool moved = false;
        if (is_busy(c, &c->members[k]))
            SPGI_TRY(spgi_run_add_momentum(&c->members[k].run, &moved));
        if (moved)
            c->pending[count++][ORDER_MEMBER] = (uint64_t)k;
    }
    return launch(c, "sum_apart", count, SPGI_ARGS(CREW_ARGS(c)));
}

static spg_status update(const crew *c)
{
    int64_t count = 0;
    for (int64_t k = 0; k < c->size; k++) {
        member *const m = &c->members[k];
        if (!is_busy(c, m))
            continue;
        SPGI_TRY(spgi_run_choose(&m->run));
        const spgi_updates updates = spgi_run_lone_updates(&m->run);
        uint64_t *const order = c->pending[count++];
        order[ORDER_MEMBER] = (uint64_t)k;
        order[ORDER_COUNT] = (uint64_t)m->trainer.count;
        order[ORDER_STEPS] = (uint64_t)updates.steps;
        order[ORDER_SEED] = updates.seed;
    }
    return launch(c, "descend_apart", count,
                  SPGI_ARGS(spg_arg_team(), CREW_ARGS(c), spg_in_vector(c->pattern->norms),
                            spg_in_vector(c->pattern->anchor), spg_in_buffer(c->chosen)));
}

static spg_status run_round(const crew *c)
{
    SPGI_TRY(add_momentum(c));
    SPGI_TRY(update(c));
    for (int64_t k = 0; k < c->size; k++)
        if (is_busy(c, &c->members[k]))
            SPGI_TRY(spgi_run_judge(&c->members[k].run, 1));
    return SPG_OK;
}

static spg_status start_task(crew *c, member *m)
{
    m->task = c->next++;
    spgi_classifier working = c->classifiers[m->task];
    working.alphas = m->alphas;
    return spgi_run_start(&m->run, &m->trainer, &working);
}

static spg_status finish_task(crew *c, member *m)
{
    spgi_classifier *const classifier = &c->classifiers[m->task];
    if (m->run.gave_up)
        c->end = m->task;
    if (m->run.stop == SPG_ERROR_CANCELLED)
        c->patience = SPGI_NOT_AT_ALL;
    m->task = -1;
    SPGI_TRY(spgi_run_finish(&m->run, classifier));
    return spgi_buffer_copy(&m->alphas.data, &classifier->alphas.data);
}

/* Leaves the member with a classifier that needs a round, if there is any. */
static spg_status keep_busy(crew *c, member *m)
{
    for (;;) {
        if (is_busy(c, m) && spgi_run_goes_on(&m->run, c->patience))
            return SPG_OK;
        if (is_busy(c, m))
            SPGI_TRY(finish_task(c, m));
        if (c->next >= c->end || c->patience == SPGI_NOT_AT_ALL)
            return SPG_OK;
        SPGI_TRY(start_task(c, m));
    }
}

static spg_status work(crew *c)
{
    for (bool any = true; any;) {
        any = false;
        for (int64_t k = 0; k < c->size; k++) {
            SPGI_TRY(keep_busy(c, &c->members[k]));
            any |= is_busy(c, &c->members[k]);
        }
        if (c->patience != SPGI_NOT_AT_ALL)
            SPGI_TRY(SPGI_SCOPED(c->pattern->context, run_round(c)));
    }
    return SPG_OK;
}

spg_status spgi_descend_in_crew(const spgi_trainer *trainer, spgi_classifier *classifiers,
                                int64_t count, spgi_patience *patience, int64_t *done)
{
    crew c = {trainer, classifiers, .end = count, *patience};
    SPGI_TRY(assemble(&c));
    SPGI_TRY(work(&c));
    *patience = c.patience;
    *done = spgi_min(c.next, c.end);
    /* How far the later ones got depends on the number of cores. After a cancellation, no other
     * method takes over. */
    for (int64_t k = *done + (c.patience != SPGI_NOT_AT_ALL); k < count; k++) {
        classifiers[k].report = (spg_train_report){0};
        classifiers[k].gave_up = false;
    }
    return SPG_OK;
}
