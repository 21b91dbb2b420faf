/* The operating system: threads, shared libraries, memory, the locale and files.
 * Functions that return int32_t give 0, or an errno value. On Windows, paths and the environment
 * are in UTF-8. */
#ifndef SPGI_OS_H
#define SPGI_OS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef pthread_mutex_t spgi_mutex;
typedef pthread_once_t spgi_once;
#define SPGI_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define SPGI_ONCE_INIT PTHREAD_ONCE_INIT

void spgi_mutex_init(spgi_mutex *mutex);
void spgi_mutex_destroy(spgi_mutex *mutex);
void spgi_mutex_lock(spgi_mutex *mutex);
void spgi_mutex_unlock(spgi_mutex *mutex);
void spgi_run_once(spgi_once *once, void (*function)(void));

/* Whether this process was forked after spgi_watch_for_fork was called. */
void spgi_watch_for_fork(void);
bool spgi_was_forked(void);

/* A library stays loaded for the life of the process. NULL if it is not there. */
void *spgi_library_open(const char *name);

/* Opens `name` in the folder of the library that holds `function`. */
void *spgi_library_open_beside(void (*function)(void), const char *name);

/* Stores the symbol's address in the function pointer at `slot`. */
bool spgi_library_bind(void *library, const char *symbol, void *slot);

int64_t spgi_host_memory_bytes(void);

/* Asks for large pages behind a large allocation, where filling it is otherwise mostly faults. */
void spgi_prefer_large_pages(void *memory, size_t size);

/* NULL if the variable is unset or empty. */
const char *spgi_environment(const char *name);

/* Valid until the thread's next call. */
const char *spgi_errno_text(int32_t error);

/* "%.*g" with a decimal point, whatever the locale. */
int32_t spgi_format_real(char *text, size_t size, int32_t digits, double value);

/* Opens `path`, or standard input for "-". `bytes` is -1 unless it is a regular file. */
int32_t spgi_file_open(const char *path, int32_t *descriptor, int64_t *bytes);
void spgi_file_close(int32_t descriptor);

/* The whole file, in memory that the caller frees. */
int32_t spgi_file_read(const char *path, void **data, size_t *size);

/* Output that replaces `path` on commit and leaves no trace otherwise. "-", pipes and devices,
 * which cannot be replaced, are written directly, as are open descriptors such as /dev/stdout.
 * Links are followed, and a read-only file is refused. */
typedef struct spgi_draft {
    int32_t descriptor;
    char *temporary; /* NULL while it has no name */
    char *path;      /* NULL when written directly */
} spgi_draft;

int32_t spgi_draft_open(const char *path, spgi_draft *draft);
int32_t spgi_draft_write(const spgi_draft *draft, const void *data, size_t size);
int32_t spgi_draft_commit(spgi_draft *draft);

/* Does nothing after a commit. */
void spgi_draft_abandon(spgi_draft *draft);

/* Where the library's cache belongs; false if the user has no such place, or it does not fit. */
bool spgi_cache_directory(char *path, size_t size);

/* Makes the directory and its parents; fails unless only this user can write to it. On Windows it
 * has the rights of its parent. */
int32_t spgi_directory_make_private(const char *path);

/* Removes the least recently touched files whose names hold `marker` until they fit `limit`.
 * Returns how many it looked at. */
int64_t spgi_directory_trim(const char *path, const char *marker, int64_t limit);
void spgi_file_touch(const char *path);

#endif
