/* Making and listing directories. */
#include "os/native.h"
#include "os/windows/wide.h"

#include <errno.h>
#include <stdio.h>
#include <wchar.h>

/* Making a parent may fail because it is a drive or is there; only the last step matters. */
static void make_with_parents(wchar_t *path)
{
    for (wchar_t *slash = wcschr(path, L'\\'); slash; slash = wcschr(slash + 1, L'\\')) {
        *slash = L'\0';
        CreateDirectoryW(path, NULL);
        *slash = L'\\';
    }
    CreateDirectoryW(path, NULL);
}

int32_t spgi_directory_make_private(const char *path)
{
    wchar_t wide[SPGI_WIDE_SIZE];
    const int32_t error = spgi_wide_path(path, wide);
    if (error)
        return error;
    if (GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES)
        make_with_parents(wide);
    const DWORD found = GetFileAttributesW(wide);
    if (found == INVALID_FILE_ATTRIBUTES)
        return spgi_last_errno();
    return found & FILE_ATTRIBUTE_DIRECTORY ? 0 : ENOTDIR;
}

static int64_t from_halves(DWORD high, DWORD low) { return (int64_t)((uint64_t)high << 32 | low); }

void spgi_directory_list(const char *path, spgi_file_visitor *visit, void *user)
{
    char all[SPGI_WIDE_SIZE];
    wchar_t pattern[SPGI_WIDE_SIZE];
    WIN32_FIND_DATAW found;
    if (snprintf(all, sizeof all, "%s/*", path) >= SPGI_WIDE_SIZE || spgi_wide_path(all, pattern))
        return;
    HANDLE search = FindFirstFileW(pattern, &found);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        const FILETIME time = found.ftLastWriteTime;
        spgi_listed_file file = {
            .bytes = from_halves(found.nFileSizeHigh, found.nFileSizeLow),
            .touched = 1e-7 * (double)from_halves(time.dwHighDateTime, time.dwLowDateTime)};
        if (spgi_to_utf8(found.cFileName, file.name, sizeof file.name))
            visit(user, &file);
    } while (FindNextFileW(search, &found));
    FindClose(search);
}
