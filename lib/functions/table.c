/* Making tables, and their parameters. */
#include "functions/table.h"

#include "core/backlog.h"
#include "functions/inner_sums.h"
#include "functions/plan.h"
#include "jit/sha256.h"
#include "primitives/primitives.h"

#include <string.h>

static void dispose_functions(void *self)
{
    spg_functions *const functions = self;
    const void *const held[] = {
        functions->store,       functions->sums,          functions->adder,
        functions->terms,       functions->lowered_terms, functions->doubted,
        functions->programs[0], functions->programs[1],   functions->inner,
        functions->point,       functions->kept,          functions->inlined};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
    for (int32_t i = 0; i < SPGI_TABLE_ARRAYS; i++)
        spgi_drop(functions->arrays[i]);
    spgi_text_free(&functions->body);
    spgi_text_free(&functions->level_ends);
}

static spg_status upload_arrays(const spgi_plan *plan, spg_functions *functions)
{
    const int64_t count = spgi_sum_count(plan->sums);
    const struct {
        const void *host;
        int64_t count;
    } arrays[SPGI_TABLE_ARRAYS] = {
        [SPGI_RECORDS] = {plan->records,
                          plan->shape_count * (int64_t)(sizeof *plan->records / sizeof(int32_t))},
        [SPGI_SHAPE_AT] = {plan->shape_at, plan->piece_count},
        [SPGI_STARTS] = {plan->starts, plan->piece_count > count ? count + 1 : 0},
        [SPGI_PLACES] = {plan->places, plan->piece_count},
        [SPGI_CODE] = {plan->code.data, SPGI_ITEM_COUNT(int32_t, plan->code)},
        [SPGI_INDICES] = {plan->indices, plan->index_count},
        [SPGI_CONSTANTS] = {plan->constants, plan->constant_count},
        [SPGI_TARGETS] = {plan->targets, plan->piece_count},
    };
    for (int32_t i = 0; i < SPGI_TABLE_ARRAYS; i++)
        SPGI_TRY(spg_buffer_create(functions->object.context,
                                   i == SPGI_CONSTANTS ? plan->store->type : SPG_I32,
                                   arrays[i].count, arrays[i].host, &functions->arrays[i]));
    return SPG_OK;
}

/* A matrix of ones: its product balances sums of any length, and repeats bit for bit. */
static spg_status make_adder(const spgi_plan *plan, spg_functions *functions)
{
    spg_context *const context = functions->object.context;
    const int64_t count = spgi_sum_count(plan->sums);
    const int32_t terms = plan->term_starts[count];
    int32_t *const columns = spgi_scratch(terms, sizeof *columns);
    if (!columns)
        return SPG_ERROR_OUT_OF_MEMORY;
    void *const ones = spgi_scratch(terms, (size_t)spg_type_size(plan->store->type));
    if (!ones)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < terms; i++) {
        columns[i] = i;
        spgi_set_value(ones, plan->store->type, i, (spgi_complex){1, 0});
    }
    SPGI_TRY(spg_vector_create(context, plan->store->type, terms, NULL, &functions->terms));
    SPGI_TRY(spg_vector_create(context, plan->store->type, terms, NULL, &functions->lowered_terms));
    return spg_matrix_from_csr(context, plan->store->type, SPG_I32, 0, count, terms, terms,
                               plan->term_starts, columns, ones, &functions->adder);
}

static spg_status build(spg_functions *functions, const int32_t *inner_positions)
{
    spgi_plan *plan;
    SPGI_TRY(spgi_plan_pieces(functions->store, functions->sums, &plan));
    SPGI_TRY(spgi_plan_places(plan, inner_positions));
    SPGI_TRY(spgi_generate_body(plan, &functions->body));
    functions->careful = spgi_careful_needs(plan);
    functions->shape_count = plan->shape_count;
    functions->compiled_count = plan->compiled_count;

    spgi_sha256 hash;
    spgi_sha256_start(&hash);
    spgi_sha256_add_string(&hash, functions->body.data);
    const spgi_digest digest = spgi_sha256_finish(&hash);
    memcpy(&functions->fingerprint, digest.bytes, sizeof functions->fingerprint);

    SPGI_TRY(upload_arrays(plan, functions));
    if (functions->sums->are_inner)
        return SPG_OK;
    SPGI_TRY(spg_buffer_create(functions->object.context, SPG_I32, 1, &(int32_t){0},
                               &functions->doubted));
    return plan->piece_count > spgi_sum_count(plan->sums) ? make_adder(plan, functions) : SPG_OK;
}

static spg_status new_table(const spgi_store *store, const spgi_sums *sums,
                            const int32_t *inner_positions, spg_functions **functions)
{
    spg_functions *const created =
        SPGI_NEW(spg_functions, store->object.context, dispose_functions);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->store = spgi_keep(store);
    created->sums = spgi_keep(sums);
    SPGI_TRY(SPGI_SCOPED(store->object.context, build(created, inner_positions)));
    *functions = created;
    return SPG_OK;
}

static spg_status add_inner_table(spg_functions *functions, const spgi_schedule *schedule)
{
    const spgi_store *const store = functions->store;
    const int64_t count = spgi_sum_count(schedule->sums);
    spg_functions *inner;
    spg_buffer *point;
    spg_buffer *kept;
    SPGI_TRY(new_table(store, schedule->sums, schedule->positions, &inner));
    SPGI_TRY(
        spgi_buffer_new(store->object.context, store->type, store->variable_count + count, &point));
    SPGI_TRY(spgi_buffer_new(store->object.context, store->type,
                             count * SPG_KEPT_(spgi_sides_of(functions)) * SPG_REALS_IN_WIDE_,
                             &kept));
    functions->inner = spgi_keep(inner);
    functions->point = spgi_keep(point);
    functions->kept = spgi_keep(kept);
    spgi_text_append(&functions->level_ends, schedule->level_ends,
                     (size_t)(schedule->level_count + 1) * sizeof(int32_t));
    return spgi_text_check(&functions->level_ends);
}

spg_status spgi_functions_new(const spgi_store *store, const spgi_sums *sums,
                              spg_functions **functions)
{
    spgi_schedule schedule;
    spg_functions *created;
    SPGI_TRY(spgi_schedule_inner_sums(store, sums, &schedule));
    SPGI_TRY(new_table(store, sums, schedule.positions, &created));
    if (schedule.sums)
        SPGI_TRY(add_inner_table(created, &schedule));
    *functions = created;
    return SPG_OK;
}

spg_status spgi_functions_callable(const spg_functions *functions, const spg_functions **callable)
{
    if (functions->inner && !functions->inlined) {
        spgi_store *store;
        spgi_sums *sums;
        spg_functions *inlined;
        SPGI_TRY(spgi_inline_inner_sums(functions->store, functions->sums, &store, &sums));
        SPGI_TRY(spgi_functions_new(store, sums, &inlined));
        /* It is a cache, and no part of the table's value. */
        ((spg_functions *)functions)->inlined = spgi_keep(inlined);
    }
    *callable = functions->inner ? functions->inlined : functions;
    return SPG_OK;
}

static spg_status rehearse_careful_pass(const spgi_store *store)
{
    spgi_sums *none;
    spg_functions *empty;
    SPGI_TRY(spgi_sums_new(&none));
    SPGI_TRY(new_table(store, none, NULL, &empty));
    empty->careful = spgi_likely_needs(store);
    return spgi_rehearse_evaluation(empty);
}

void spgi_compile_ahead(const spgi_store *store)
{
    SPGI_PREPARE_ANYWAY(store->object.context, rehearse_careful_pass(store));
}

/* If reading started a compile, the call must wait for it, and does the others meanwhile. */
static spg_status read_table(spgi_store *store, const char *path, const char *const *texts,
                             int64_t count, spg_functions **functions)
{
    spgi_sums *sums;
    SPGI_TRY(spgi_sums_new(&sums));
    SPGI_TRY(SPGI_SCOPED(NULL, path ? spgi_read_file(path, store, sums)
                                    : spgi_read_strings(texts, count, store, sums)));
    SPGI_TRY(spgi_functions_new(store, sums, functions));
    SPGI_PREPARE(store->object.context, spgi_rehearse_evaluation(*functions));
    return SPG_OK;
}

/* From the file if there is a path, and otherwise from the strings. */
static spg_status create(spg_context *context, spg_type type, const char *path,
                         const char *const *texts, int64_t count,
                         const spg_functions_options *options, spg_functions **functions)
{
    SPGI_REQUIRE(functions);
    spgi_store *store;
    spg_functions *created = NULL;
    SPGI_TRY(spgi_store_new(context, type, options, &store));
    SPGI_TRY(SPGI_DEFERRED(context, read_table(store, path, texts, count, &created)));
    *functions = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_functions_from_strings(spg_context *context, spg_type type, const char *const *texts,
                                      int64_t count, const spg_functions_options *options,
                                      spg_functions **functions)
{
    SPGI_REQUIRE(context);
    if (count < 0)
        return SPGI_INVALID("the count %" PRId64 " is negative", count);
    return SPGI_SCOPED(context, create(context, type, NULL, texts, count, options, functions));
}

spg_status spg_functions_load(spg_context *context, const char *path, spg_type type,
                              const spg_functions_options *options, spg_functions **functions)
{
    SPGI_REQUIRE(context);
    SPGI_REQUIRE(path);
    return SPGI_SCOPED(context, create(context, type, path, NULL, 0, options, functions));
}

spg_status spg_functions_get_info(const spg_functions *functions, spg_functions_info *info,
                                  size_t size)
{
    SPGI_REQUIRE(functions);
    const spg_functions_info facts = {.type = functions->store->type,
                                      .count = spgi_sum_count(functions->sums),
                                      .variable_count = functions->store->variable_count,
                                      .parameter_count = functions->store->names.parameter_count,
                                      .shapes = functions->shape_count,
                                      .compiled_shapes = functions->compiled_count};
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

spg_status spg_functions_retain(spg_functions *functions) { return spgi_retain(functions); }

spg_status spg_functions_destroy(spg_functions *functions) { return spgi_destroy(functions); }

static spg_status set_parameter(const spgi_store *store, const char *name, double value)
{
    SPGI_REQUIRE(name);
    const int32_t number = spgi_names_find(&store->names, name, strlen(name));
    if (number < 0 || number >= store->names.parameter_count)
        return SPGI_INVALID("%.300s is not a parameter of the table", name);
    spg_vector element = spgi_dense_part(store->parameters, number, 0, 1, 1);
    return spgi_update(SPGI_FILL, spg_scalar_real(value), NULL, &element);
}

spg_status spg_functions_set_parameter(spg_functions *functions, const char *name, double value)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, set_parameter(functions->store, name, value));
}

spg_status spg_functions_get_parameters(const spg_functions *functions, spg_vector **values)
{
    SPGI_REQUIRE(functions);
    SPGI_REQUIRE(values);
    *values = spgi_keep(functions->store->parameters);
    return SPG_OK;
}
