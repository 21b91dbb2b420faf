/* Putting one valid call through everything that can go wrong with it.
 *
 * TRY(call) evaluates the call many times, on fresh operands from the functions below:
 * - as written, which must succeed and gives the right result;
 * - with each argument spoiled in each way that it allows, which must be refused;
 * - with each host allocation, device allocation and launch failing in turn. The call must then
 *   report a lack of memory and succeed when repeated, or get by and give the right result.
 * No failure may leak, change an operand or hand out a handle. Only a failed launch may leave a
 * WRITTEN operand half done. */
#ifndef TESTS_CALLS_TRIAL_H
#define TESTS_CALLS_TRIAL_H

#include "support/harness.h"

#define TRY_AS(manner, call) \
    for (begin_trials(context, manner, #call); next_trial();) \
    end_trial(call)
#define TRY(call) TRY_AS(WARM, call)

typedef enum trial_manner {
    WARM,
    COLD,    /* each trial has a new context, which has loaded no kernel */
    ON_CUDA, /* on the other backend even the call as written must be refused */
    ON_OPENCL
} trial_manner;

/* With a NULL context the call is only listed. */
void begin_trials(spg_context *context, trial_manner manner, const char *call);
bool next_trial(void);
void end_trial(spg_status status);

/* Lists a call that gives no status, and so is checked in place. */
#define EXPECT(condition) (list_call(#condition), context ? CHECK(condition) : (void)0)
void list_call(const char *call);
bool is_listed(const char *function);

enum { ORDER = 6, ENTRIES = 3 * ORDER - 2 };

/* What an operand is made to. */
typedef struct form {
    spg_context *context;
    spg_type type;
    spg_type index_type;
    int32_t order; /* ORDER, or one more */
} form;

typedef void *maker(form wanted);

/* The form that the call expects. */
form right_form(void);

enum {
    /* The ways to spoil an operand. */
    MISSING = 1 << 0,
    KIND = 1 << 1,
    CONTEXT = 1 << 2,
    TYPE = 1 << 3,
    INDEX = 1 << 4,
    SIZE = 1 << 5,
    ALONE = MISSING | KIND, /* nothing else in the call has to agree with it */
    MATCHED = ALONE | CONTEXT | TYPE | SIZE,
    OPTIONAL = MATCHED & ~MISSING,

    /* What the call does to it. */
    WRITTEN = 1 << 6,
    CLOBBERED = 1 << 7, /* any shortage may leave it half done: see docs/limits.md */
    CONSUMED = 1 << 8,  /* even a failure may use it up, so that the call cannot be repeated */
    RETAINED = 1 << 9,
    DESTROYED = 1 << 10,
    VARYING = 1 << 11, /* a result that differs from run to run */
    NULLED = 1 << 12   /* a new handle that a failure sets to NULL */
};

void *operand(maker *make, int flags);

/* Where a call puts a new handle, and 4,096 bytes for what else it gives. MISSING may spoil them.
 */
void *new_handle(int flags);
void *room(int flags);

/* True if this is the trial's one spoiled argument. `how` is for the report of a failure. */
bool spoils(const char *how);

#endif
