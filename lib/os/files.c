/* Reading files, and writing them so that they appear whole or not at all. */
#include "os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int32_t spgi_file_open(const char *path, int32_t *descriptor, int64_t *bytes)
{
    const int32_t file = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    struct stat status;
    const int32_t error = fstat(file, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    if (error) {
        close(file);
        return error;
    }
    *descriptor = file;
    *bytes = S_ISREG(status.st_mode) ? status.st_size : -1;
    return 0;
}

void spgi_file_close(int32_t descriptor) { close(descriptor); }

static int32_t read_exactly(int32_t file, char *data, size_t size)
{
    while (size > 0) {
        const ssize_t got = read(file, data, size);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return got < 0 ? errno : EIO;
        data += got;
        size -= (size_t)got;
    }
    return 0;
}

int32_t spgi_file_read(const char *path, void **data, size_t *size)
{
    int32_t file = -1;
    int64_t bytes = -1;
    int32_t error = spgi_file_open(path, &file, &bytes);
    if (error)
        return error;
    char *const contents = bytes < 0 ? NULL : malloc((size_t)bytes + 1);
    error = contents ? read_exactly(file, contents, (size_t)bytes) : bytes < 0 ? EINVAL : ENOMEM;
    close(file);
    if (error) {
        free(contents);
        return error;
    }
    *data = contents;
    *size = (size_t)bytes;
    return 0;
}

static int32_t open_temporary(spgi_draft *draft)
{
    static atomic_uint serial;
    const size_t size = strlen(draft->path) + 64;
    char *const name = malloc(size);
    if (!name)
        return ENOMEM;
    do {
        snprintf(name, size, "%s.%ld-%u.tmp", draft->path, (long)getpid(),
                 atomic_fetch_add(&serial, 1));
        draft->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (draft->descriptor < 0 && errno == EEXIST);
    if (draft->descriptor < 0) {
        const int32_t error = errno;
        free(name);
        return error;
    }
    draft->temporary = name;
    return 0;
}

int32_t spgi_draft_open(const char *path, spgi_draft *draft)
{
    *draft = (spgi_draft){.descriptor = -1};
    const bool standard = strcmp(path, "-") == 0;
    struct stat old;
    const bool exists = !standard && stat(path, &old) == 0;
    if (standard || (exists && !S_ISREG(old.st_mode))) {
        draft->descriptor =
            standard ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_CLOEXEC);
        return draft->descriptor < 0 ? errno : 0;
    }
    /* Replace what a symbolic link points to, not the link. */
    draft->path = exists ? realpath(path, NULL) : strdup(path);
    const int32_t error = draft->path ? open_temporary(draft) : errno;
    if (error)
        spgi_draft_abandon(draft);
    else if (exists)
        fchmod(draft->descriptor, old.st_mode & 0777);
    return error;
}

int32_t spgi_draft_write(const spgi_draft *draft, const void *data, size_t size)
{
    const char *next = data;
    while (size > 0) {
        const ssize_t written = write(draft->descriptor, next, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return errno;
        next += written;
        size -= (size_t)written;
    }
    return 0;
}

int32_t spgi_draft_commit(spgi_draft *draft)
{
    int32_t error = close(draft->descriptor) != 0 ? errno : 0;
    draft->descriptor = -1;
    if (!error && draft->temporary && rename(draft->temporary, draft->path) != 0)
        error = errno;
    if (!error) {
        free(draft->temporary);
        draft->temporary = NULL;
    }
    spgi_draft_abandon(draft);
    return error;
}

void spgi_draft_abandon(spgi_draft *draft)
{
    if (draft->descriptor >= 0)
        close(draft->descriptor);
    if (draft->temporary)
        unlink(draft->temporary);
    free(draft->temporary);
    free(draft->path);
    *draft = (spgi_draft){.descriptor = -1};
}

void spgi_file_touch(const char *path) { utimensat(AT_FDCWD, path, NULL, 0); }
