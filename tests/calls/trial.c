#include "calls/trial.h"

#include "calls/operands.h"
#include "calls/shortage.h"
#include "calls/snapshot.h"
#include "core/context.h"

#include <string.h>

enum { MOST_SLOTS = 16, ROOM_BYTES = 4096, FILLER = 0x5A };

/* The shortages come last, one stage for each resource. */
enum { AS_WRITTEN, SPOILED, FIRST_SHORTAGE, DONE = FIRST_SHORTAGE + RESOURCE_COUNT };

typedef struct slot {
    enum { OPERAND, NEW_HANDLE, ROOM } role;
    int flags;
    void *handle;
    snapshot before;
    _Alignas(16) uint8_t bytes[ROOM_BYTES];
} slot;

static struct {
    const char *call;
    trial_manner manner;
    spg_context *home;
    spg_context *context; /* the home, unless the manner is COLD */
    spg_context *stranger;
    bool succeeds; /* as written */
    int stage;
    int64_t turn; /* within the stage */
    int64_t chances_to_spoil;
    const char *spoiled;
    bool repeating; /* after a shortage, on the same operands */
    bool is_second_run;
    slot slots[MOST_SLOTS];
    int made, used;
    int64_t host_blocks, device_blocks, bytes_in_use, references; /* as the trial began */
    snapshot right_result;
} trial;

/* What a new handle's place holds until it is written. */
static void *const unwritten = &trial;

static const char *listed[1024];
static int listed_count;

void list_call(const char *call)
{
    for (int i = 0; i < listed_count; i++)
        if (listed[i] == call)
            return;
    CHECK(listed_count < COUNT(listed));
    listed[listed_count++] = call;
}

bool is_listed(const char *function)
{
    const char *const opening = format_text("%s(", function);
    for (int i = 0; i < listed_count; i++)
        if (strstr(listed[i], opening))
            return true;
    return false;
}

form right_form(void)
{
    return (form){trial.context, usable(trial.context, SPG_F64), SPG_I32, ORDER};
}

bool spoils(const char *how)
{
    if (trial.stage != SPOILED || trial.chances_to_spoil++ != trial.turn)
        return false;
    trial.spoiled = how;
    return true;
}

/* NULL if the call is being repeated, and `*old` is then the slot that it had. */
static slot *next_slot(int role, int flags, slot **old)
{
    CHECK(trial.used < MOST_SLOTS);
    slot *const next = *old = &trial.slots[trial.used++];
    if (trial.repeating)
        return NULL;
    trial.made = trial.used;
    next->role = role;
    next->flags = flags;
    next->handle = NULL;
    return next;
}

static void *make_perhaps_spoiled(maker *make, int flags)
{
    form wanted = right_form();
    if ((flags & MISSING) && spoils("a handle is NULL"))
        return NULL;
    if ((flags & KIND) && spoils("a handle is of another kind"))
        make = make == a_timer ? a_vector : a_timer;
    if ((flags & KIND) && make != a_context && spoils("a context stands for another handle"))
        make = a_context;
    if ((flags & CONTEXT) && spoils("a handle is of another context"))
        wanted.context = trial.stranger;
    if ((flags & TYPE) && spoils("an operand has another value type"))
        wanted.type = wanted.type == SPG_F64 ? SPG_F32 : SPG_C32;
    if ((flags & INDEX) && spoils("an operand has another index type"))
        wanted.index_type = SPG_I64;
    if ((flags & SIZE) && spoils("an operand has another size"))
        wanted.order++;
    return make(wanted);
}

void *operand(maker *make, int flags)
{
    slot *held;
    if (next_slot(OPERAND, flags, &held)) {
        const char *const spoiled_before = trial.spoiled;
        watch_requests(false);
        held->handle = make_perhaps_spoiled(make, flags);
        held->before.count = 0;
        if (held->handle && trial.spoiled == spoiled_before)
            add_handle(&held->before, held->handle);
        watch_requests(true);
    }
    return held->handle;
}

void *new_handle(int flags)
{
    slot *held;
    if (next_slot(NEW_HANDLE, flags, &held))
        held->handle = unwritten;
    return (flags & MISSING) && spoils("the place for a handle is NULL") ? NULL : &held->handle;
}

void *room(int flags)
{
    slot *held;
    if (next_slot(ROOM, flags, &held))
        memset(held->bytes, FILLER, ROOM_BYTES);
    return (flags & MISSING) && spoils("the place for a result is NULL") ? NULL : held->bytes;
}

static void destroy(void *handle)
{
    if (handle && handle != unwritten)
        OK(*(spgi_kind *)handle == SPGI_KIND_context ? spg_context_destroy(handle)
                                                     : spgi_destroy(handle));
}

static void take_result(snapshot *result)
{
    result->count = 0;
    for (slot *held = trial.slots; held < trial.slots + trial.made; held++) {
        CHECK(held->handle != unwritten);
        if (held->flags & RETAINED)
            destroy(held->handle);
        if (held->flags & DESTROYED)
            held->handle = NULL;
        if (held->handle && !(held->flags & VARYING))
            add_handle(result, held->handle);
        if (held->role == ROOM && !(held->flags & VARYING))
            add_bytes(result, held->bytes, ROOM_BYTES);
    }
}

/* A call that gets by may have taken another way, with other rounding. */
static void check_result(void)
{
    static snapshot result;
    take_result(&result);
    if (!are_close(&result, &trial.right_result, 1e-4))
        FAIL("the result differs from that of the call as written");
}

static void check_untouched(int excused)
{
    static snapshot now;
    for (const slot *held = trial.slots; held < trial.slots + trial.made; held++) {
        now.count = 0;
        if (held->role == NEW_HANDLE && held->handle != unwritten &&
            (held->handle || !(held->flags & NULLED)))
            FAIL("the call failed, but wrote a handle: %s", spg_last_error());
        if (held->flags & excused)
            continue;
        if (held->role == OPERAND && held->before.count > 0)
            add_handle(&now, held->handle);
        if (held->role == OPERAND && !are_close(&now, &held->before, 0))
            FAIL("the call failed, but changed an operand: %s", spg_last_error());
        for (int i = 0; held->role == ROOM && i < ROOM_BYTES; i++)
            if (held->bytes[i] != FILLER)
                FAIL("the call failed, but wrote a result: %s", spg_last_error());
    }
}

static bool lacks(resource scarce) { return trial.stage == FIRST_SHORTAGE + (int)scarce; }

static void open_trial(void)
{
    trial.host_blocks = host_blocks_held();
    trial.device_blocks = device_blocks_held();
    trial.context = trial.home;
    if (trial.manner == COLD)
        OK(spg_context_create(device_of(trial.home).id, NULL, &trial.context));
    trial.bytes_in_use = info_of(trial.context).bytes_in_use;
    trial.references = trial.context->references;
    tap_device(trial.context, lacks(DEVICE_MEMORY));
    trial.made = 0;
    trial.chances_to_spoil = 0;
    trial.spoiled = NULL;
    if (trial.stage >= FIRST_SHORTAGE)
        plan_shortage((resource)(trial.stage - FIRST_SHORTAGE), trial.turn);
}

/* A trial may fill the context's caches, so only what it also keeps a second time is a leak. */
static void close_trial(bool ends_stage)
{
    for (int i = 0; i < trial.made; i++)
        destroy(trial.slots[i].handle);
    OK(spg_context_finish(trial.context));
    CHECK(info_of(trial.context).bytes_in_use == trial.bytes_in_use);
    CHECK(trial.context->references == trial.references && trial.stranger->references == 1);
    if (trial.manner == COLD)
        OK(spg_context_destroy(trial.context));
    else
        untap_device(trial.context);
    if (lacks(DEVICE_MEMORY) && device_blocks_held() != trial.device_blocks)
        FAIL("device memory leaked");
    const int64_t leaked = host_blocks_held() - trial.host_blocks;
    if (leaked != 0 && trial.is_second_run)
        FAIL("%lld blocks of host memory leaked", (long long)leaked);
    trial.repeating = false;
    trial.is_second_run = leaked != 0;
    if (trial.is_second_run)
        return;
    trial.turn = ends_stage ? 0 : trial.turn + 1;
    trial.stage += ends_stage;
}

void begin_trials(spg_context *context, trial_manner manner, const char *call)
{
    list_call(call);
    end_shortage();
    trial.call = call;
    trial.manner = manner;
    trial.home = context;
    if (context)
        OK(spg_context_create(device_of(context).id, NULL, &trial.stranger));
    trial.stage = context ? AS_WRITTEN : DONE;
    trial.turn = 0;
    trial.repeating = trial.is_second_run = false;
}

bool next_trial(void)
{
    static const char *const stages[] = {"as written", "spoiled argument", "host allocation",
                                         "device allocation", "launch"};
    /* A simulator is spared the shortages, which repeat the same kernels many times. */
    if (trial.stage >= sized(DONE, FIRST_SHORTAGE)) {
        spg_context_destroy(trial.home ? trial.stranger : NULL);
        return false;
    }
    note("%s %lld%s: %s", stages[trial.stage], (long long)trial.turn,
         trial.repeating ? ", repeated" : "", trial.call);
    if (!trial.repeating)
        open_trial();
    trial.used = 0;
    spgi_set_message("%s", "");
    watch_requests(true);
    return true;
}

static void end_as_written(spg_status status)
{
    const spg_backend needed = trial.manner == ON_CUDA ? SPG_BACKEND_CUDA : SPG_BACKEND_OPENCL;
    if (trial.manner >= ON_CUDA && device_of(trial.home).backend != needed) {
        REFUSED(status, SPG_ERROR_INVALID_ARGUMENT, "");
        check_untouched(0);
    } else {
        OK(status);
        take_result(&trial.right_result);
    }
    trial.succeeds = status == SPG_OK;
    close_trial(true);
}

static void end_spoiled(spg_status status)
{
    note("%s (turn %lld): %s", trial.spoiled, (long long)trial.turn, trial.call);
    if (status != SPG_ERROR_INVALID_ARGUMENT && status != SPG_ERROR_OUT_OF_RANGE &&
        status != SPG_ERROR_OVERFLOW && status != SPG_ERROR_OUT_OF_MEMORY &&
        status != SPG_ERROR_NO_DEVICE && status != SPG_ERROR_UNSUPPORTED)
        FAIL("the call gave %s %s", spg_status_name(status), spg_last_error());
    CHECK(*spg_last_error());
    check_untouched(VARYING);
    close_trial(false);
}

static void end_short(spg_status status)
{
    REFUSED(status, SPG_ERROR_OUT_OF_MEMORY, " memory");
    const int excused = VARYING | CLOBBERED | (lacks(LAUNCHES) ? WRITTEN : 0);
    check_untouched(excused);
    trial.repeating = true;
    /* A call may read what it writes, and then there is no telling what a repeat should give. */
    for (int i = 0; i < trial.made; i++)
        trial.repeating &= !(trial.slots[i].flags & (CONSUMED | (excused & WRITTEN)));
    if (!trial.repeating)
        close_trial(false);
}

void end_trial(spg_status status)
{
    const bool was_short = end_shortage();
    if (trial.stage == AS_WRITTEN) {
        end_as_written(status);
    } else if (trial.spoiled) {
        end_spoiled(status);
    } else if (!trial.succeeds) {
        close_trial(true);
    } else if (was_short && status != SPG_OK) {
        end_short(status);
    } else {
        OK(status);
        check_result();
        close_trial(!was_short && !trial.repeating);
    }
}
