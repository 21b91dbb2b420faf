/* Running one case of this same program in a process of its own. A device does not survive a fork,
 * so the child starts afresh. */
#ifndef TESTS_CHILDREN_H
#define TESTS_CHILDREN_H

#include "support/harness.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct child {
    pid_t id;
    const char *log;
} child;

static inline bool is_child(void) { return getenv("SPARSEGPU_TEST_CHILD") != NULL; }

/* Its output goes to a scratch file, and its environment is ours plus `settings`, up to a NULL. */
static inline child start_child(char *const *command, char *const *settings)
{
    static int started;
    child made = {.log = scratch_path(format_text("child-%d.log", started++))};
    size_t count = 0;
    while (environ[count])
        count++;
    char **const environment = allocate((int64_t)count + 16, sizeof(char *));
    char **next = environment;
    for (char *const *setting = settings; *setting; setting++)
        *next++ = *setting;
    memcpy(next, environ, count * sizeof *environ); /* of two settings, getenv finds the first */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, made.log, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    if (posix_spawnp(&made.id, command[0], &actions, NULL, command, environment) != 0)
        made.id = -1;
    posix_spawn_file_actions_destroy(&actions);
    return made;
}

static inline bool succeeds(child running)
{
    int status = 0;
    return running.id > 0 && waitpid(running.id, &status, 0) == running.id && status == 0;
}

static inline child start_case(spg_context *context, const char *name)
{
    if (access("/proc/self/exe", X_OK) != 0)
        skip("the program cannot find itself without /proc");
    return start_child((char *[]){"/proc/self/exe", format_text("%s", name), NULL},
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
