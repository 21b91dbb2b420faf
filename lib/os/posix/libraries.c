/* Shared libraries. */
#define _GNU_SOURCE 1 /* for dladdr */

#include "os/os.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void *spgi_library_open(const char *name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }

void *spgi_library_open_beside(void (*function)(void), const char *name)
{
    void *address;
    memcpy(&address, &function, sizeof address);
    Dl_info holder;
    const char *const slash = dladdr(address, &holder) ? strrchr(holder.dli_fname, '/') : NULL;
    char path[4096];
    if (!slash || (size_t)snprintf(path, sizeof path, "%.*s/%s", (int)(slash - holder.dli_fname),
                                   holder.dli_fname, name) >= sizeof path)
        return NULL;
    return spgi_library_open(path);
}

bool spgi_library_bind(void *library, const char *symbol, void *slot)
{
    void *const address = dlsym(library, symbol);
    memcpy(slot, &address, sizeof address);
    return address != NULL;
}
