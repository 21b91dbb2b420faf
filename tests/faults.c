/* After a device fault every call says so at once, and clean-up works. */
#include "support/children.h"
#include "support/programs.h"

#include "core/context.h"

#include <stdio.h>

typedef struct victim {
    spg_context *context;
    spg_program *program;
    spg_buffer *buffer;
} victim;

static victim prepare(spg_context *like)
{
    victim made;
    OK(spg_context_create(device_of(like).id, NULL, &made.context));
    OK(spg_program_create(made.context, SPG_F32, SPG_I32, &made.program));
    OK(spg_program_add_source(made.program, "poke.cl",
                              "SPG_FUNCTION void poke(SPG_GLOBAL spg_i32 *y, spg_i64 at)\n"
                              "{ if (spg_global_id() == 0) y[at] = 1; }"));
    OK(spg_buffer_create(made.context, SPG_I32, 1, NULL, &made.buffer));
    return made;
}

static spg_status poke(victim target, int64_t at)
{
    return LAUNCH(target.program, "poke", 1, spg_inout_buffer(target.buffer), spg_arg_i64(at));
}

static void check_lost(victim target)
{
    const spg_status lost = SPG_ERROR_DEVICE_LOST;
    REFUSED(spg_context_finish(target.context), lost, "");
    const char *const cause = format_text("%s", spg_last_error());
    int32_t host;
    spg_buffer *another;
    CHECK(*cause);
    REFUSED(poke(target, 0), lost, cause);
    REFUSED(spg_buffer_download(target.buffer, 0, 1, &host), lost, cause);
    REFUSED(spg_buffer_create(target.context, SPG_I32, 1, NULL, &another), lost, cause);
    OK(spg_program_destroy(target.program));
    OK(spg_buffer_destroy(target.buffer));
    CHECK(info_of(target.context).bytes_in_use == 0);
    OK(spg_context_destroy(target.context));
}

static int waits;

static spg_status fail_to_finish(spgi_device *device)
{
    (void)device;
    waits++;
    return SPGI_FAIL(SPG_ERROR_DEVICE_LOST, "a pretended fault");
}

static void a_lost_device_is_not_waited_for_again(spg_context *context)
{
    static spgi_backend faulty;
    const victim target = prepare(context);
    OK(poke(target, 0));
    OK(spg_context_finish(target.context));
    faulty = *target.context->backend;
    faulty.finish = fail_to_finish;
    target.context->backend = &faulty;
    waits = 0;
    check_lost(target);
    CHECK(waits == 1);
}

/* A fault spoils every context of the process, the harness's too, so the child ends by itself. */
static void a_real_fault_is_survived(spg_context *context)
{
    if (sized(false, true))
        skip("small sizes are for memory checkers, which would report the fault");
    if (!context->capabilities.inline_ptx)
        skip("only NVIDIA's GPUs are known to confine a fault to the process and let it go on");
    if (!is_child()) {
        finish_case(start_case(context, __func__));
        return;
    }
    const victim target = prepare(context);
    const spg_status launched = poke(target, 1LL << 42);
    CHECK(launched == SPG_OK || launched == SPG_ERROR_DEVICE_LOST);
    check_lost(target);
    OK(spg_context_destroy(context));
    printf("ok 1 - survived\n");
    exit(EXIT_SUCCESS);
}

const test_case test_cases[] = {
    CASE(a_lost_device_is_not_waited_for_again, 0),
    CASE(a_real_fault_is_survived, 0),
    {0},
};
