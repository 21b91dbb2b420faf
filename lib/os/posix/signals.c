#include "os/signals.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

enum { STANDARD_SIGNALS = 32 };

void spgi_run_keeping_handlers(void (*function)(void))
{
    struct sigaction actions[STANDARD_SIGNALS];
    bool kept[STANDARD_SIGNALS];
    /* A CPU driver needs SIGFPE, so that a kernel may divide by zero. */
    for (int number = 1; number < STANDARD_SIGNALS; number++)
        kept[number] = number != SIGFPE && sigaction(number, NULL, &actions[number]) == 0 &&
                       actions[number].sa_handler != SIG_DFL;
    function();
    for (int number = 1; number < STANDARD_SIGNALS; number++)
        if (kept[number])
            sigaction(number, &actions[number], NULL);
}
