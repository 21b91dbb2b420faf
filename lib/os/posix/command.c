#include "os/command.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* An errno, or 0 if a file can be made where `path` leads, through any links. */
static int32_t check_folder(const char *path)
{
    char place[2 * PATH_MAX + 2];
    char folder[PATH_MAX];
    char target[PATH_MAX];
    snprintf(place, sizeof place, "%s", path);
    for (int32_t links = 0; links < MOST_LINKS; links++) {
        const ssize_t length = readlink(place, target, sizeof target - 1);
        snprintf(folder, sizeof folder, "%.*s", PATH_MAX - 1, place);
        const char *const parent = dirname(folder);
        if (length < 0)
            return access(parent, W_OK | X_OK) == 0 ? 0 : errno;
        target[length] = '\0';
        snprintf(place, sizeof place, "%s/%s", *target == '/' ? "" : parent, target);
    }
    return ELOOP;
}

int32_t spgi_check_writable(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return errno != ENOENT || !*path || path[strlen(path) - 1] == '/' ? errno
                                                                          : check_folder(path);
    if (S_ISDIR(found.st_mode))
        return EISDIR;
    if (access(path, W_OK) != 0)
        return errno;
    /* A plain file is replaced by one made beside it. A link may lead to an open stream. */
    return lstat(path, &found) == 0 && S_ISREG(found.st_mode) ? check_folder(path) : 0;
}

char **spgi_command_start(char **arguments) { return arguments; }
