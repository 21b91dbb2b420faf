/* Memory and the environment. */
#include "os/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int64_t spgi_host_memory_bytes(void)
{
    const int64_t pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? pages * sysconf(_SC_PAGESIZE) : INT64_MAX;
}

const char *spgi_environment(const char *name)
{
    const char *const value = getenv(name);
    return value && *value ? value : NULL;
}

const char *spgi_errno_text(int32_t error)
{
    static _Thread_local char text[128];
    return strerror_r(error, text, sizeof text) == 0 ? text : "unknown error";
}

bool spgi_cache_directory(char *path, size_t size)
{
    const char *const cache = spgi_environment("XDG_CACHE_HOME");
    const bool has_cache = cache && cache[0] == '/';
    const char *const root = has_cache ? cache : spgi_environment("HOME");
    return root &&
           (size_t)snprintf(path, size, "%s%s/sparsegpu", root, has_cache ? "" : "/.cache") < size;
}
