/* Reading files. */
#include "os/os.h"

#include <errno.h>
#include <fcntl.h>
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

void spgi_file_touch(const char *path) { utimensat(AT_FDCWD, path, NULL, 0); }
