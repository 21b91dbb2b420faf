/* Timing the variants of a user's kernel, and keeping the fastest. */
#include "jit/program.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 5 };

typedef struct tuning {
    spgi_call call;
    spg_timer *timer;
    spg_buffer *copies[SPGI_MAX_PARAMETERS]; /* of the bound buffers that are writable */
} tuning;

static spg_buffer bound_buffer(const spgi_binding *binding, int32_t i)
{
    const spg_buffer *const bound = &binding->buffers[i].buffer;
    return (spg_buffer){.object.context = binding->context,
                        .storage = bound->storage,
                        .offset = bound->offset,
                        .count = bound->count,
                        .type = bound->type};
}

static spg_status save_outputs(tuning *tuner)
{
    const spgi_binding *const binding = &tuner->call.binding;
    for (int32_t i = 0; i < binding->buffer_count; i++) {
        if (!binding->fields[binding->buffers[i].field].writable)
            continue;
        const spg_buffer output = bound_buffer(binding, i);
        SPGI_TRY(spgi_buffer_new(binding->context, output.type, output.count, &tuner->copies[i]));
        SPGI_TRY(spgi_buffer_copy(&output, tuner->copies[i]));
    }
    return SPG_OK;
}

static spg_status restore_outputs(const tuning *tuner)
{
    for (int32_t i = 0; i < tuner->call.binding.buffer_count; i++) {
        spg_buffer output = bound_buffer(&tuner->call.binding, i);
        if (tuner->copies[i])
            SPGI_TRY(spgi_buffer_copy(tuner->copies[i], &output));
    }
    return SPG_OK;
}

/* Defines each NAME=TEXT of a list separated by semicolons. */
static spg_status define_all(spg_program *program, const char *list)
{
    if (!list)
        return SPG_OK;
    char *const item = spgi_scratch((int64_t)strlen(list) + 1, sizeof *item);
    if (!item)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (size_t length; *(list += strspn(list, "; \t\n")); list += length) {
        length = strcspn(list, ";");
        memcpy(item, list, length);
        item[length] = '\0';
        const char *const equals = strchr(item, '=');
        const size_t name_length = strcspn(item, "= \t");
        if (!equals || item + name_length + strspn(item + name_length, " \t") != equals)
            return SPGI_INVALID("\"%s\" is not NAME=TEXT", item);
        item[name_length] = '\0';
        SPGI_TRY(spgi_program_define(program, item, equals + 1));
    }
    return SPG_OK;
}

static spg_status time_once(const tuning *tuner, int64_t count, double *seconds)
{
    SPGI_TRY(spg_timer_start(tuner->timer));
    SPGI_TRY(spgi_call_run(&tuner->call, count));
    SPGI_TRY(spg_timer_stop(tuner->timer, seconds));
    return spgi_report_collect(tuner->call.binding.context);
}

/* Every run starts from the caller's data, on which the kernel's time may depend. */
static spg_status time_variant(tuning *tuner, const spg_variant *variant, double *least)
{
    SPGI_TRY(define_all(tuner->call.program, variant->constants));
    SPGI_TRY(spgi_call_compile(&tuner->call, SPGI_GROUPS,
                               (spgi_shape){variant->group_size, variant->team_width}));
    for (int32_t round = 0; round <= ROUNDS; round++) {
        double seconds = 0;
        const spg_status status = time_once(tuner, variant->count, &seconds);
        SPGI_TRY(restore_outputs(tuner));
        SPGI_TRY(status);
        if (round > 0)
            *least = fmin(*least, seconds);
    }
    return SPG_OK;
}

static spg_status try_variant(tuning *tuner, const spg_variant *variant, double *seconds)
{
    spgi_named_text *own_constants;
    *seconds = INFINITY;
    spg_status status = spgi_program_set_aside(tuner->call.program, &own_constants);
    if (status == SPG_OK)
        status = time_variant(tuner, variant, seconds);
    spgi_program_settle(tuner->call.program, own_constants, false);
    return status;
}

static spg_status adopt(spg_program *program, const spg_variant *variant)
{
    spgi_named_text *own_constants;
    spg_status status = spgi_program_set_aside(program, &own_constants);
    if (status == SPG_OK)
        status = define_all(program, variant->constants);
    spgi_program_settle(program, own_constants, status == SPG_OK);
    return status;
}

static spg_status race(tuning *tuner, spg_variant *variants, int32_t count, int32_t *best)
{
    double *const seconds = spgi_scratch(count, sizeof *seconds);
    if (!seconds)
        return SPG_ERROR_OUT_OF_MEMORY;
    spg_status failure = SPG_OK;
    int32_t fastest = 0;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t r = 0; r < SPGI_COUNT(variants[i].reserved); r++)
            SPGI_TRY(spgi_check_reserved(variants[i].reserved[r]));
        if (variants[i].count <= 0)
            return SPGI_INVALID("variant %d has a count of %" PRId64, i, variants[i].count);
        failure = try_variant(tuner, &variants[i], &seconds[i]);
        if (failure != SPG_OK && failure != SPG_ERROR_COMPILE && failure != SPG_ERROR_UNSUPPORTED)
            return SPGI_FAIL(failure, "variant %d: %s", i, spg_last_error());
        if (seconds[i] < seconds[fastest])
            fastest = i;
    }
    if (isinf(seconds[fastest]))
        return SPGI_FAIL(failure, "no variant runs; the last: %s", spg_last_error());
    SPGI_TRY(adopt(tuner->call.program, &variants[fastest]));
    for (int32_t i = 0; i < count; i++)
        variants[i].seconds = seconds[i];
    *best = fastest;
    return SPG_OK;
}

static spg_status tune(spg_program *program, const char *function, const spg_arg *args,
                       int32_t arg_count, spg_variant *variants, int32_t count, int32_t *best)
{
    SPGI_REQUIRE(variants);
    SPGI_REQUIRE(best);
    if (count < 1)
        return SPGI_INVALID("there are no variants to time");
    tuning *const tuner = spgi_scratch(1, sizeof *tuner);
    if (!tuner)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_call_bind(&tuner->call, program, function, args, arg_count));
    SPGI_TRY(save_outputs(tuner));
    SPGI_TRY(spg_timer_create(program->object.context, &tuner->timer));
    const spg_status status = race(tuner, variants, count, best);
    spg_timer_destroy(tuner->timer);
    return status;
}

spg_status spg_program_tune(spg_program *program, const char *function, const spg_arg *args,
                            int32_t arg_count, spg_variant *variants, int32_t variant_count,
                            int32_t *best)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context,
                       tune(program, function, args, arg_count, variants, variant_count, best));
}
