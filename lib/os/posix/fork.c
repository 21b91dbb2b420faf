/* Noticing that this process is the child of a fork. */
#include "os/os.h"

/* Written only while the child has one thread. */
static bool forked;

static void note_fork(void) { forked = true; }

static void register_handler(void) { pthread_atfork(NULL, NULL, note_fork); }

void spgi_watch_for_fork(void)
{
    static spgi_once once = SPGI_ONCE_INIT;
    spgi_run_once(&once, register_handler);
}

bool spgi_was_forked(void) { return forked; }
