/* Making and listing directories. */
#include "os/names.h"
#include "os/native.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int32_t make_with_parents(const char *path)
{
    char *const partial = strdup(path);
    if (!partial)
        return ENOMEM;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(partial, 0700);
        *slash = '/';
    }
    free(partial);
    return mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
}

int32_t spgi_directory_make_private(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        const int32_t error = make_with_parents(path);
        if (error || stat(path, &status) != 0)
            return error ? error : errno;
    }
    if (!S_ISDIR(status.st_mode))
        return ENOTDIR;
    return status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH)) ? 0 : EACCES;
}

void spgi_directory_list(const char *path, spgi_file_visitor *visit, void *user)
{
    DIR *const directory = opendir(path);
    if (!directory)
        return;
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory)) {
        struct stat status;
        if (fstatat(dirfd(directory), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        const struct timespec time = status.SPGI_MODIFIED;
        spgi_listed_file file = {.bytes = status.st_size,
                                 .touched = (double)time.tv_sec + 1e-9 * (double)time.tv_nsec};
        if ((size_t)snprintf(file.name, sizeof file.name, "%s", entry->d_name) < sizeof file.name)
            visit(user, &file);
    }
    closedir(directory);
}
