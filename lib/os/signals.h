/* Keeping the program's signal handlers from a driver. */
#ifndef SPGI_SIGNALS_H
#define SPGI_SIGNALS_H

/* Calls `function`, and then puts back the handlers that the program had set. PoCL installs LLVM's
 * as it starts, which swallow SIGUSR1 and can kill a runtime, such as Julia's, that catches SIGSEGV
 * on several threads. */
void spgi_run_keeping_handlers(void (*function)(void));

#endif
