/* Threads that share out loops on the host, for the length of one call. */
#ifndef SPGI_WORKERS_H
#define SPGI_WORKERS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct spgi_workers spgi_workers;

/* The cores that this process may use. */
int32_t spgi_core_count(void);

/* The calling thread is one of the `count`. NULL, which every function here takes as that thread
 * alone, if no other can be had. */
spgi_workers *spgi_workers_start(int32_t count);
void spgi_workers_stop(spgi_workers *workers);

/* Both run task(user, i) for each i below `count`, and may be called from a task. While a fork
 * waits for its last tasks it takes on any others, so it suits long ones; a loop returns at once.
 */
typedef void spgi_task(void *user, int64_t i);
void spgi_parallel_for(spgi_workers *workers, int64_t count, spgi_task *task, void *user);
void spgi_fork_join(spgi_workers *workers, int64_t count, spgi_task *task, void *user);

/* True on the thread that started the workers. */
bool spgi_is_first_worker(const spgi_workers *workers);

#endif
