/* Writing files so that they appear whole or not at all. A draft has no name until it is complete,
 * so no way of ending the process leaves it behind, and no signal needs a handler. */
#define _GNU_SOURCE 1 /* for O_TMPFILE */

#include "os/native.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

#define OWN_DESCRIPTORS "/proc/self/fd"

static const char *last_part(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void folder_of(const char *path, char folder[PATH_MAX + 1])
{
    snprintf(folder, PATH_MAX + 1, "%.*s.", (int)(last_part(path) - path), path);
}

/* The descriptor of this process that the path names, as /dev/fd/3 does; otherwise -1. */
static int32_t descriptor_named(const char *path)
{
    static const char *const lists[] = {"/dev/fd", OWN_DESCRIPTORS, "/proc/thread-self/fd"};
    const char *const name = last_part(path);
    const size_t digits = strspn(name, "0123456789");
    char folder[PATH_MAX + 1];
    char real[PATH_MAX];
    folder_of(path, folder);
    if (digits == 0 || digits > 9 || name[digits] || !realpath(folder, real))
        return -1;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if (realpath(lists[i], folder) && strcmp(folder, real) == 0)
            return (int32_t)strtol(name, NULL, 10);
    return -1;
}

/* Follows symbolic links up to a descriptor or a file, which need not exist. */
static int32_t follow_links(const char *path, char end[PATH_MAX])
{
    if (snprintf(end, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    for (int32_t links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = descriptor_named(end) < 0 ? readlink(end, target, PATH_MAX) : -1;
        if (length <= 0)
            return 0;
        const ptrdiff_t kept = target[0] == '/' ? 0 : last_part(end) - end;
        if (kept + length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(end + kept, target, (size_t)length);
        end[kept + length] = '\0';
    }
    return ELOOP;
}

static int32_t create_at(spgi_draft *draft, const char *name)
{
    draft->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return draft->descriptor < 0 ? errno : 0;
}

static int32_t link_at(spgi_draft *draft, const char *name)
{
    char own[64];
    snprintf(own, sizeof own, OWN_DESCRIPTORS "/%d", draft->descriptor);
    return linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0 ? errno : 0;
}

/* Puts the draft under a free name beside its path. */
static int32_t name_temporary(spgi_draft *draft, int32_t (*put)(spgi_draft *, const char *))
{
    static atomic_uint serial;
    const size_t size = strlen(draft->path) + 64;
    char *const name = malloc(size);
    int32_t error = name ? EEXIST : ENOMEM;
    while (error == EEXIST) {
        snprintf(name, size, "%s.%ld-%u.tmp", draft->path, (long)getpid(),
                 atomic_fetch_add(&serial, 1));
        error = put(draft, name);
    }
    if (error)
        free(name);
    else
        draft->temporary = name;
    return error;
}

/* Some systems, and file systems such as NFS, have no files without a name. */
static int32_t open_temporary(spgi_draft *draft)
{
#ifdef O_TMPFILE
    char folder[PATH_MAX + 1];
    folder_of(draft->path, folder);
    if (access(OWN_DESCRIPTORS, X_OK) == 0)
        draft->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return draft->descriptor >= 0 ? 0 : name_temporary(draft, create_at);
}

/* Renaming asks only the folder for leave, so the file is asked here. One that nobody may write is
 * kept from root too. */
static int32_t open_replacement(const char *path, const struct stat *old, spgi_draft *draft)
{
    if (old && !(old->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return EACCES;
    if (old && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
        return errno;
    draft->path = strdup(path);
    const int32_t error = draft->path ? open_temporary(draft) : ENOMEM;
    if (error)
        spgi_draft_abandon(draft);
    else if (old)
        fchmod(draft->descriptor, old->st_mode & 0777);
    return error;
}

int32_t spgi_draft_open(const char *path, spgi_draft *draft)
{
    *draft = (spgi_draft){.descriptor = -1};
    char end[PATH_MAX];
    const int32_t error = follow_links(path, end);
    const int32_t held = strcmp(path, "-") == 0 ? STDOUT_FILENO
                         : error                ? -1
                                                : descriptor_named(end);
    /* A copy of the descriptor keeps its position, and appends if the shell opened it so. */
    if (held >= 0) {
        draft->descriptor = fcntl(held, F_DUPFD_CLOEXEC, 0);
        return draft->descriptor < 0 ? errno : 0;
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (error || (!exists && errno != ENOENT))
        return error ? error : errno;
    if (!exists || S_ISREG(old.st_mode))
        return open_replacement(end, exists ? &old : NULL, draft);
    draft->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return draft->descriptor < 0 ? errno : 0;
}

/* A link cannot replace a file, so a temporary name stands for the moment before the rename. */
int32_t spgi_draft_keep(spgi_draft *draft)
{
    return draft->temporary ? 0 : name_temporary(draft, link_at);
}
