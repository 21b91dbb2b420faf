/* The environment, in UTF-8. It is the process's: each C library in a program has a copy of its
 * own, which misses what the others set. */
#include "os/os.h"
#include "os/windows/wide.h"

#include <stdio.h>
#include <string.h>

typedef struct kept_value {
    struct kept_value *next;
    char text[];
} kept_value;

/* Callers do not free a value, so each that is seen stays, once, for the life of the process. */
static const char *keep(const char *text)
{
    static spgi_mutex lock = SPGI_MUTEX_INIT;
    static kept_value *values;
    const size_t size = strlen(text) + 1;
    spgi_mutex_lock(&lock);
    kept_value *value = values;
    while (value && strcmp(value->text, text) != 0)
        value = value->next;
    if (!value) {
        value = HeapAlloc(GetProcessHeap(), 0, sizeof *value + size);
        if (value) {
            memcpy(value->text, text, size);
            value->next = values;
            values = value;
        }
    }
    spgi_mutex_unlock(&lock);
    return value ? value->text : NULL;
}

const char *spgi_environment(const char *name)
{
    wchar_t wide_name[SPGI_WIDE_SIZE];
    wchar_t wide[SPGI_WIDE_SIZE];
    char text[3 * SPGI_WIDE_SIZE];
    if (spgi_to_utf16(name, wide_name) != 0)
        return NULL;
    const DWORD length = GetEnvironmentVariableW(wide_name, wide, SPGI_WIDE_SIZE);
    return length > 0 && length < SPGI_WIDE_SIZE && spgi_to_utf8(wide, text, sizeof text)
               ? keep(text)
               : NULL;
}

bool spgi_cache_directory(char *path, size_t size)
{
    const char *const root = spgi_environment("LOCALAPPDATA");
    return root && (size_t)snprintf(path, size, "%s/sparsegpu", root) < size;
}
