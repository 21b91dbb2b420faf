/* Threads, shared libraries, memory, the environment and the locale. */
#include "os/os.h"

#include <dlfcn.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void spgi_mutex_init(spgi_mutex *mutex) { pthread_mutex_init(mutex, NULL); }

void spgi_mutex_destroy(spgi_mutex *mutex) { pthread_mutex_destroy(mutex); }

void spgi_mutex_lock(spgi_mutex *mutex) { pthread_mutex_lock(mutex); }

void spgi_mutex_unlock(spgi_mutex *mutex) { pthread_mutex_unlock(mutex); }

void spgi_run_once(spgi_once *once, void (*function)(void)) { pthread_once(once, function); }

void *spgi_library_open(const char *name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }

bool spgi_library_bind(void *library, const char *symbol, void *slot)
{
    void *const address = dlsym(library, symbol);
    memcpy(slot, &address, sizeof address);
    return address != NULL;
}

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

static locale_t c_locale;

static void make_c_locale(void) { c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0); }

/* Returns the thread's locale, to be put back. */
static locale_t use_c_locale(void)
{
    static spgi_once once = SPGI_ONCE_INIT;
    spgi_run_once(&once, make_c_locale);
    return uselocale(c_locale);
}

double spgi_strtod(const char *text, char **end)
{
    const locale_t previous = use_c_locale();
    const double value = strtod(text, end);
    uselocale(previous);
    return value;
}

int32_t spgi_format_real(char *text, size_t size, int32_t digits, double value)
{
    const locale_t previous = use_c_locale();
    const int32_t length = snprintf(text, size, "%.*g", digits, value);
    uselocale(previous);
    return length;
}
