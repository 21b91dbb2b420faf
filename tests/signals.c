/* A program's signal handlers outlast the start of the drivers. */
#include "support/harness.h"

#include <signal.h>

static const int handled[] = {SIGUSR1, SIGUSR2, SIGXCPU};
static volatile sig_atomic_t last_caught;

static void note_signal(int number) { last_caught = number; }

/* The harness looks for devices before the first case. */
__attribute__((constructor)) static void install_handlers(void)
{
    for (int i = 0; i < COUNT(handled); i++)
        sigaction(handled[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
}

static void handlers_stay_the_programs(spg_context *context)
{
    spg_vector *x;
    OK(spg_vector_create(context, SPG_F32, 4, NULL, &x));
    OK(spg_fill(spg_scalar_real(1), own(x)));
    OK(spg_context_finish(context));
    for (int i = 0; i < COUNT(handled); i++) {
        struct sigaction now;
        note("signal %d", handled[i]);
        CHECK(sigaction(handled[i], NULL, &now) == 0 && now.sa_handler == note_signal);
        CHECK(raise(handled[i]) == 0 && last_caught == handled[i]);
    }
}

const test_case test_cases[] = {CASE(handlers_stay_the_programs, 0), {0}};
