/* system.h on Linux and macOS. */
#include "os/os.h"
#include "support/children.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

FILE *open_file(const char *path, const char *mode) { return fopen(path, mode); }

void make_directory(const char *path) { CHECK(mkdir(path, 0700) == 0); }

void make_read_only(const char *path) { CHECK(chmod(path, 0400) == 0); }

void set_modified(const char *path, int64_t seconds)
{
    const struct timespec times[] = {{seconds, 0}, {seconds, 0}};
    CHECK(utimensat(AT_FDCWD, path, times, 0) == 0);
}

int mode_of(const char *path)
{
    struct stat status;
    CHECK(stat(path, &status) == 0);
    return (int)(status.st_mode & 0777);
}

void make_scratch_directory(char *path, size_t size)
{
    const char *const root = spgi_environment("TMPDIR");
    snprintf(path, size, "%s/sparsegpu-test-XXXXXX", root ? root : "/tmp");
    CHECK(mkdtemp(path));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_tree(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

path_list files_matching(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return (path_list){0};
    const path_list list = {(int)found.gl_pathc, allocate((int)found.gl_pathc, sizeof(char *))};
    for (int i = 0; i < list.count; i++)
        list.paths[i] = format_text("%s", found.gl_pathv[i]);
    globfree(&found);
    return list;
}

char *pipe_holding(const char *text)
{
    static int ends[2] = {-1, -1};
    if (ends[0] >= 0)
        close(ends[0]);
    CHECK(pipe(ends) == 0 && write(ends[1], text, strlen(text)) > 0 && close(ends[1]) == 0);
    return format_text("/dev/fd/%d", ends[0]);
}

child spawn_logged(char *const *command, char *const *settings, const char *log)
{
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
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t id;
    if (posix_spawnp(&id, command[0], &actions, NULL, command, environment) != 0)
        id = -1;
    posix_spawn_file_actions_destroy(&actions);
    return (child){id, log};
}

bool succeeds(child running)
{
    int status = 0;
    return running.id > 0 && waitpid((pid_t)running.id, &status, 0) == running.id && status == 0;
}

char *own_program(void)
{
    if (access("/proc/self/exe", X_OK) != 0)
        skip("the program cannot find itself without /proc");
    return "/proc/self/exe";
}
