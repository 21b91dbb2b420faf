/* Opening, touching, renaming and removing files. */
#include "os/native.h"
#include "os/windows/handles.h"

#include <string.h>

static int32_t open_path(const char *path, DWORD access, int32_t *descriptor)
{
    wchar_t wide[SPGI_WIDE_SIZE];
    const int32_t error = spgi_wide_path(path, wide);
    return error ? error : spgi_descriptor_open(wide, access, OPEN_EXISTING, descriptor);
}

int32_t spgi_file_open(const char *path, int32_t *descriptor, int64_t *bytes)
{
    const int32_t error = strcmp(path, "-") == 0
                              ? spgi_descriptor_copy(STD_INPUT_HANDLE, descriptor)
                              : open_path(path, GENERIC_READ, descriptor);
    if (error)
        return error;
    HANDLE file = spgi_handle_of(*descriptor);
    LARGE_INTEGER size;
    *bytes = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &size) ? size.QuadPart : -1;
    return 0;
}

void spgi_file_touch(const char *path)
{
    int32_t descriptor;
    if (open_path(path, FILE_WRITE_ATTRIBUTES, &descriptor) != 0)
        return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(spgi_handle_of(descriptor), NULL, NULL, &now);
    spgi_file_close(descriptor);
}

int32_t spgi_file_replace(const char *from, const char *to)
{
    wchar_t wide_from[SPGI_WIDE_SIZE];
    wchar_t wide_to[SPGI_WIDE_SIZE];
    int32_t error = spgi_wide_path(from, wide_from);
    if (!error)
        error = spgi_wide_path(to, wide_to);
    if (!error && !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING))
        error = spgi_last_errno();
    return error;
}

void spgi_file_remove(const char *path)
{
    wchar_t wide[SPGI_WIDE_SIZE];
    if (spgi_wide_path(path, wide) == 0)
        DeleteFileW(wide);
}
