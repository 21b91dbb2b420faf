/* Writing files so that they appear whole or not at all. A draft is marked for deletion until it is
 * complete, so Windows removes it however the process ends. */
#include "os/native.h"
#include "os/windows/handles.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool mark_for_deletion(const spgi_draft *draft, bool marked)
{
    FILE_DISPOSITION_INFO fate = {marked};
    return SetFileInformationByHandle(spgi_handle_of(draft->descriptor), FileDispositionInfo, &fate,
                                      sizeof fate);
}

/* Puts the draft under a free name beside its path. */
static int32_t open_temporary(spgi_draft *draft)
{
    static atomic_uint serial;
    const size_t size = strlen(draft->path) + 64;
    char *const name = malloc(size);
    int32_t error = name ? EEXIST : ENOMEM;
    while (error == EEXIST) {
        wchar_t wide[SPGI_WIDE_SIZE];
        snprintf(name, size, "%s.%lu-%u.tmp", draft->path, GetCurrentProcessId(),
                 atomic_fetch_add(&serial, 1));
        error = spgi_wide_path(name, wide);
        if (!error)
            error =
                spgi_descriptor_open(wide, GENERIC_WRITE | DELETE, CREATE_NEW, &draft->descriptor);
    }
    if (error) {
        free(name);
        return error;
    }
    draft->temporary = name;
    mark_for_deletion(draft, true);
    return 0;
}

/* The path is kept absolute, since the program may change its folder before the commit. */
static int32_t open_replacement(const wchar_t *path, spgi_draft *draft)
{
    const int32_t size = spgi_to_utf8(path, NULL, 0);
    draft->path = malloc((size_t)size);
    if (!draft->path)
        return ENOMEM;
    spgi_to_utf8(path, draft->path, size);
    const int32_t error = open_temporary(draft);
    if (error)
        spgi_draft_abandon(draft);
    return error;
}

/* Some file systems cannot say where a file is; they have no links either. */
static void follow_links(HANDLE file, wchar_t path[SPGI_WIDE_SIZE])
{
    wchar_t end[SPGI_WIDE_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(file, end, SPGI_WIDE_SIZE, 0);
    if (length > 0 && length < SPGI_WIDE_SIZE)
        wcscpy(path, end);
}

/* Opening the old file shows whether it may be written, and whether it is a pipe or a device. */
int32_t spgi_draft_open(const char *path, spgi_draft *draft)
{
    *draft = (spgi_draft){.descriptor = -1};
    if (strcmp(path, "-") == 0)
        return spgi_descriptor_copy(STD_OUTPUT_HANDLE, &draft->descriptor);
    wchar_t wide[SPGI_WIDE_SIZE];
    int32_t error = spgi_wide_path(path, wide);
    if (!error)
        error = spgi_check_replaceable(wide);
    if (error)
        return error;
    error = spgi_descriptor_open(wide, GENERIC_WRITE, OPEN_EXISTING, &draft->descriptor);
    if (error)
        return error == ENOENT && !spgi_is_device_path(wide) ? open_replacement(wide, draft)
                                                             : error;
    HANDLE old = spgi_handle_of(draft->descriptor);
    if (GetFileType(old) != FILE_TYPE_DISK)
        return 0;
    follow_links(old, wide);
    spgi_draft_abandon(draft);
    return open_replacement(wide, draft);
}

int32_t spgi_draft_keep(spgi_draft *draft)
{
    return mark_for_deletion(draft, false) ? 0 : spgi_last_errno();
}
