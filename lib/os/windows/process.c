/* Shared libraries, memory and cores, and what Windows has no need of. */
#include "os/native.h"
#include "os/signals.h"
#include "os/windows/wide.h"
#include "os/workers.h"

#include <string.h>

/* A path with no drive is one of the machine that cross-compiled. Any user could make it here. */
void *spgi_library_open(const char *name)
{
    wchar_t wide[SPGI_WIDE_SIZE];
    return *name != '/' && spgi_to_utf16(name, wide) == 0 ? LoadLibraryW(wide) : NULL;
}

void *spgi_library_open_beside(void (*function)(void), const char *name)
{
    const wchar_t *address;
    memcpy(&address, &function, sizeof address);
    HMODULE holder;
    wchar_t path[2 * SPGI_WIDE_SIZE] = {0};
    if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, address, &holder))
        GetModuleFileNameW(holder, path, SPGI_WIDE_SIZE);
    wchar_t *const slash = wcsrchr(path, L'\\');
    return slash && spgi_to_utf16(name, slash + 1) == 0 ? LoadLibraryW(path) : NULL;
}

bool spgi_library_bind(void *library, const char *symbol, void *slot)
{
    const FARPROC address = GetProcAddress(library, symbol);
    memcpy(slot, &address, sizeof address);
    return address != NULL;
}

int64_t spgi_host_memory_bytes(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    /* Wine gives zeros to a thread that asks during another's first call. */
    const bool known = GlobalMemoryStatusEx(&memory) && memory.ullTotalPhys > 0;
    return known ? (int64_t)memory.ullTotalPhys : INT64_MAX;
}

/* A process with threads in several groups of 64 cores has an empty mask. */
int32_t spgi_core_count(void)
{
    DWORD_PTR allowed;
    DWORD_PTR all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed)
        return __builtin_popcountll(allowed);
    return (int32_t)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

const char *spgi_errno_text(int32_t error) { return strerror(error); }

/* Large pages take a privilege, and cannot be asked for after the allocation. */
void spgi_prefer_large_pages(void *memory, size_t size) { (void)memory, (void)size; }

/* There are no forks, and no signals that a thread or a driver could take from the program. */
void spgi_watch_for_fork(void) {}

bool spgi_was_forked(void) { return false; }

void spgi_run_keeping_handlers(void (*function)(void)) { function(); }

bool spgi_thread_create(pthread_t *thread, const pthread_attr_t *attributes,
                        void *(*function)(void *), void *argument)
{
    return pthread_create(thread, attributes, function, argument) == 0;
}
