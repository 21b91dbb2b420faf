#include "os/windows/handles.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

static int32_t adopt(HANDLE handle, int32_t *descriptor)
{
    *descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (*descriptor >= 0)
        return 0;
    CloseHandle(handle);
    return EMFILE;
}

int32_t spgi_descriptor_open(const wchar_t *path, DWORD access, DWORD creation, int32_t *descriptor)
{
    HANDLE handle = CreateFileW(path, access, SPGI_SHARE_ALL, NULL, creation, 0, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return adopt(handle, descriptor);
    const int32_t error = spgi_last_errno();
    const DWORD found = GetFileAttributesW(path);
    return found != INVALID_FILE_ATTRIBUTES && (found & FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : error;
}

int32_t spgi_descriptor_copy(DWORD stream, int32_t *descriptor)
{
    HANDLE process = GetCurrentProcess();
    HANDLE copy;
    if (!DuplicateHandle(process, GetStdHandle(stream), process, &copy, 0, FALSE,
                         DUPLICATE_SAME_ACCESS))
        return spgi_last_errno();
    return adopt(copy, descriptor);
}

HANDLE spgi_handle_of(int32_t descriptor) { return (HANDLE)_get_osfhandle(descriptor); }
