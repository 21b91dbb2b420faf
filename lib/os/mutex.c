/* Locks, on POSIX threads, which MinGW has too. */
#include "os/os.h"

void spgi_mutex_init(spgi_mutex *mutex) { pthread_mutex_init(mutex, NULL); }

void spgi_mutex_destroy(spgi_mutex *mutex) { pthread_mutex_destroy(mutex); }

void spgi_mutex_lock(spgi_mutex *mutex) { pthread_mutex_lock(mutex); }

void spgi_mutex_unlock(spgi_mutex *mutex) { pthread_mutex_unlock(mutex); }

void spgi_run_once(spgi_once *once, void (*function)(void)) { pthread_once(once, function); }
