/* Running one case of this same program in a process of its own. A device does not survive a fork,
 * so the child starts afresh. */
#ifndef TESTS_CHILDREN_H
#define TESTS_CHILDREN_H

#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

typedef struct child {
    intptr_t id; /* not above 0 if it did not start */
    const char *log;
} child;

/* From posix.c or windows.c. Its output goes to `log`, and its environment is ours plus `settings`,
 * up to a NULL. */
child spawn_logged(char *const *command, char *const *settings, const char *log);
bool succeeds(child running);
char *own_program(void);

static inline bool is_child(void) { return getenv("SPARSEGPU_TEST_CHILD") != NULL; }

/* Its output goes to a scratch file, and its environment is ours plus `settings`, up to a NULL. */
static inline child start_child(char *const *command, char *const *settings)
{
    static int started;
    return spawn_logged(command, settings, scratch_path(format_text("child-%d.log", started++)));
}

static inline child start_case(spg_context *context, const char *name)
{
    return start_child((char *[]){own_program(), format_text("%s", name), NULL},
                       (char *[]){"SPARSEGPU_TEST_CHILD=1",
                                  format_text("SPARSEGPU_DEVICE=%s", device_of(context).id), NULL});
}

static inline void finish_case(child running)
{
    const bool succeeded = succeeds(running);
    const char *const output = read_file(running.log);
    if (!succeeded || !strstr(output, "\nok 1 ") || strstr(output, "SKIP"))
        FAIL("the child process said:\n%s", output);
}

#endif
