/* Opening, touching, renaming and removing files. */
#include "os/native.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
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

void spgi_file_touch(const char *path) { utimensat(AT_FDCWD, path, NULL, 0); }

int32_t spgi_file_replace(const char *from, const char *to) { return rename(from, to) ? errno : 0; }

void spgi_file_remove(const char *path) { unlink(path); }
