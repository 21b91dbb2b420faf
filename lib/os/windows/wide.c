#include "os/windows/wide.h"

#include <errno.h>
#include <wchar.h>

int32_t spgi_last_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    default:
        return EIO;
    }
}

int32_t spgi_to_utf16(const char *text, wchar_t wide[SPGI_WIDE_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, SPGI_WIDE_SIZE)
               ? 0
               : spgi_last_errno();
}

int32_t spgi_wide_path(const char *path, wchar_t wide[SPGI_WIDE_SIZE])
{
    enum { ROOM = SPGI_WIDE_SIZE - sizeof "\\\\?\\UNC" };
    const int32_t error = *path ? spgi_to_utf16(path, wide) : ENOENT;
    if (error)
        return error;
    wchar_t full[ROOM];
    const DWORD length = GetFullPathNameW(wide, ROOM, full, NULL);
    if (length == 0 || length >= ROOM)
        return length ? ENAMETOOLONG : spgi_last_errno();
    const bool is_ready = spgi_is_device_path(full) || wcsncmp(full, L"\\\\?\\", 4) == 0;
    const bool is_share = !is_ready && full[0] == L'\\';
    wcscpy(wide, is_ready ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide, full + is_share);
    return 0;
}

int32_t spgi_to_utf8(const wchar_t *wide, char *text, int32_t size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
}

int32_t spgi_check_replaceable(const wchar_t *wide)
{
    /* Even asking for its attributes would connect to a pipe. */
    const DWORD found =
        spgi_is_device_path(wide) ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(wide);
    if (found == INVALID_FILE_ATTRIBUTES)
        return 0;
    return found & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : found & FILE_ATTRIBUTE_READONLY ? EACCES : 0;
}
