/* A batch is cut into parts, and each is read into a store of its own. Merging those in order
 * numbers everything as one reader would, so the result does not depend on the threads. */
#include "functions/batches.h"

#include "functions/inner_sums.h"
#include "functions/reader.h"
#include "os/thread.h"
#include "os/workers.h"

#include <string.h>

enum { MOST_PARTS = 128, PART_BYTES = SPGI_BATCH_BYTES / MOST_PARTS };

typedef struct part {
    spgi_store *store;
    spgi_sums *sums;
    spgi_reader *reader;
    int64_t begin, end; /* among the batch's texts */
    bool failed;
} part;

struct spgi_batch_reader {
    spgi_object object;
    part whole;
    part parts[MOST_PARTS];
    int32_t threads;
    spgi_workers *workers;
    const char *const *texts;
    spgi_text shapes; /* int32_t: the whole's number for each shape of the part being merged */
};

static void dispose_batch_reader(void *self)
{
    spgi_batch_reader *const batches = self;
    spgi_workers_stop(batches->workers);
    spgi_text_free(&batches->shapes);
}

spg_status spgi_batch_reader_new(spgi_store *store, spgi_sums *sums, spgi_batch_reader **result)
{
    spgi_batch_reader *const created = SPGI_NEW(spgi_batch_reader, NULL, dispose_batch_reader);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->whole = (part){.store = store, .sums = sums};
    created->threads = spgi_thread_limit();
    *result = created;
    return spgi_reader_new(store, sums, &created->whole.reader);
}

static spg_status read_directly(const spgi_batch_reader *batches, int64_t begin, int64_t end,
                                spgi_text_place *fault)
{
    for (int64_t i = begin; i < end; i++) {
        const char *where;
        const spg_status status =
            spgi_read_function(batches->whole.reader, batches->texts[i], &where);
        if (status == SPG_OK)
            continue;
        *fault = (spgi_text_place){i, 1, 1};
        for (const char *c = batches->texts[i]; c < where; c++) {
            fault->line += *c == '\n';
            fault->column = *c == '\n' ? 1 : fault->column + 1;
        }
        return status;
    }
    return SPG_OK;
}

static void read_part(void *user, int64_t number)
{
    spgi_batch_reader *const batches = user;
    part *const own = &batches->parts[number];
    spg_status status = SPG_OK;
    const char *where;
    spgi_reader_restart(own->reader);
    for (int64_t i = own->begin; i < own->end && status == SPG_OK; i++)
        status = spgi_read_function(own->reader, batches->texts[i], &where);
    own->failed = status != SPG_OK;
}

/* `origin` is where the part's slots start in the whole. */
static void append_terms(const spgi_batch_reader *batches, const spgi_term *terms, spgi_run run,
                         spgi_term origin, spgi_text *to)
{
    for (int32_t t = run.begin; t < run.end; t++) {
        const spgi_term moved = {SPGI_ITEMS(int32_t, batches->shapes)[terms[t].shape],
                                 origin.constants + terms[t].constants,
                                 origin.indices + terms[t].indices};
        spgi_push_item(to, &moved, sizeof moved);
    }
}

static spg_status merge_inner_sums(const spgi_batch_reader *batches, const spgi_store *from,
                                   spgi_term origin)
{
    spgi_store *const to = batches->whole.store;
    const int32_t first = (int32_t)SPGI_ITEM_COUNT(spgi_term, to->inner_terms);
    const spgi_run all = {0, (int32_t)SPGI_ITEM_COUNT(spgi_term, from->inner_terms)};
    int32_t *const indices = SPGI_ITEMS(int32_t, to->indices);
    for (int64_t i = origin.indices; i < SPGI_ITEM_COUNT(int32_t, to->indices); i++)
        if (indices[i] < 0)
            indices[i] -= spgi_inner_count(to);
    for (int32_t k = 0; k < spgi_inner_count(from); k++) {
        const spgi_inner_sum sum = spgi_inner_sum_at(from, k);
        const spgi_inner_sum moved = {{first + sum.evaluated.begin, first + sum.evaluated.end},
                                      {first + sum.whole.begin, first + sum.whole.end}};
        spgi_text_append(&to->inner_sums, &moved, sizeof moved);
    }
    append_terms(batches, spgi_inner_terms(from), all, origin, &to->inner_terms);
    return SPGI_CHECK_TEXTS(&to->inner_sums, &to->inner_terms);
}

static spg_status merge(spgi_batch_reader *batches, const part *from)
{
    spgi_store *const to = batches->whole.store;
    const spgi_term origin = spgi_next_term(to);
    batches->shapes.length = 0;
    for (int32_t shape = 0, number; shape < from->store->shapes.count; shape++) {
        SPGI_TRY(spgi_intern(&to->shapes, spgi_interned(&from->store->shapes, shape), &number));
        spgi_push_word(&batches->shapes, number);
    }
    spgi_text_append(&to->constants, from->store->constants.data, from->store->constants.length);
    spgi_text_append(&to->indices, from->store->indices.data, from->store->indices.length);
    SPGI_TRY(SPGI_CHECK_TEXTS(&batches->shapes, &to->constants, &to->indices));
    to->variable_count = spgi_max(to->variable_count, from->store->variable_count);
    if (spgi_inner_count(from->store) > 0)
        SPGI_TRY(merge_inner_sums(batches, from->store, origin));
    for (int64_t f = 0; f < spgi_sum_count(from->sums); f++) {
        append_terms(batches, spgi_terms_of(from->sums), spgi_terms_of_function(from->sums, f),
                     origin, &batches->whole.sums->terms);
        SPGI_TRY(spgi_sums_close(batches->whole.sums));
    }
    return SPG_OK;
}

/* Every term has a constant, so this bounds those too. */
static bool fits(const spgi_store *store, const spgi_store *more)
{
    const spgi_term held = spgi_next_term(store);
    const spgi_term added = spgi_next_term(more);
    return spgi_max(held.constants + added.constants, held.indices + added.indices) < INT32_MAX / 2;
}

/* The last part takes whatever is left. */
static int32_t cut_into_parts(spgi_batch_reader *batches, int64_t count)
{
    int32_t parts = 0;
    for (int64_t i = 0; i < count; batches->parts[parts++].end = i) {
        batches->parts[parts].begin = i;
        for (size_t bytes = 0; i < count && (bytes < PART_BYTES || parts == MOST_PARTS - 1); i++)
            bytes += strlen(batches->texts[i]) + 1;
    }
    return parts;
}

static spg_status prepare(spgi_batch_reader *batches, int32_t parts)
{
    if (!batches->workers)
        batches->workers = spgi_workers_start((int32_t)spgi_min(batches->threads, parts));
    for (part *next = batches->parts; next < batches->parts + parts; next++) {
        if (next->reader)
            continue;
        SPGI_TRY(spgi_store_like(batches->whole.store, &next->store));
        SPGI_TRY(spgi_sums_new(&next->sums));
        SPGI_TRY(spgi_reader_new(next->store, next->sums, &next->reader));
    }
    return SPG_OK;
}

spg_status spgi_read_batch(spgi_batch_reader *batches, const char *const *texts, int64_t count,
                           spgi_text_place *fault)
{
    batches->texts = texts;
    *fault = (spgi_text_place){0, 1, 1};
    const int32_t parts = batches->threads > 1 ? cut_into_parts(batches, count) : 1;
    if (parts <= 1)
        return read_directly(batches, 0, count, fault);
    SPGI_TRY(prepare(batches, parts));
    spgi_parallel_for(batches->workers, parts, read_part, batches);
    /* A part that went wrong is read again here, which gives this thread the message. */
    for (const part *next = batches->parts; next < batches->parts + parts; next++)
        SPGI_TRY(next->failed || !fits(batches->whole.store, next->store)
                     ? read_directly(batches, next->begin, next->end, fault)
                     : merge(batches, next));
    return SPG_OK;
}
