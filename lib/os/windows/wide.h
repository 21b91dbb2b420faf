/* Between the library's UTF-8 and errno values, and Windows' UTF-16 and error codes. */
#ifndef SPGI_WIDE_H
#define SPGI_WIDE_H

#include <stdbool.h>
#include <stdint.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The longest path, as on Linux. */
enum { SPGI_WIDE_SIZE = 4096 };

/* Leaves others as free with an open file as they are on POSIX, as far as Windows can. */
enum { SPGI_SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* GetLastError as an errno value, and never 0. */
int32_t spgi_last_errno(void);

/* These give 0 or an errno value. A path comes out absolute, in the form that MAX_PATH does not
 * bound. */
int32_t spgi_to_utf16(const char *text, wchar_t wide[SPGI_WIDE_SIZE]);
int32_t spgi_wide_path(const char *path, wchar_t wide[SPGI_WIDE_SIZE]);

/* Returns the bytes that the text takes with its terminator, or 0 if it exceeds a `size` above 0.
 */
int32_t spgi_to_utf8(const wchar_t *wide, char *text, int32_t size);

/* Fails for a path from spgi_wide_path that names a directory or a read-only file. */
int32_t spgi_check_replaceable(const wchar_t *wide);

/* Such as NUL and \\.\pipe\name, after spgi_wide_path. */
static inline bool spgi_is_device_path(const wchar_t *wide)
{
    return wcsncmp(wide, L"\\\\.\\", 4) == 0;
}

#endif
