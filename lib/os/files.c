/* Reading and writing through descriptors. */
#include "os/os.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Windows takes a count of 32 bits. */
static uint32_t portion(size_t size) { return size < INT32_MAX ? (uint32_t)size : INT32_MAX; }

void spgi_file_close(int32_t descriptor) { close(descriptor); }

static int32_t read_exactly(int32_t file, char *data, size_t size)
{
    while (size > 0) {
        const ssize_t got = read(file, data, portion(size));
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

int32_t spgi_draft_write(const spgi_draft *draft, const void *data, size_t size)
{
    const char *next = data;
    while (size > 0) {
        const ssize_t written = write(draft->descriptor, next, portion(size));
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return errno;
        next += written;
        size -= (size_t)written;
    }
    return 0;
}
