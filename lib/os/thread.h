/* A thread of the library's own, which its caller joins before the call ends. */
#ifndef SPGI_THREAD_H
#define SPGI_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef pthread_t spgi_thread;

/* False if none can be had. */
bool spgi_thread_start(spgi_thread *thread, void *(*function)(void *), void *argument);
void spgi_thread_join(spgi_thread thread);

/* For a count of busy threads. Taking a place waits until it is below `most`, and any thread may
 * give one back. */
void spgi_take_place(int32_t *taken, int32_t most);
void spgi_give_place(int32_t *taken);

/* How many a call may keep busy, from 1 to 64: $SPARSEGPU_THREADS, or one for each core. */
int32_t spgi_thread_limit(void);

#endif
