/* What `sparsegpu solve` shows while it works: progress on a terminal, and with --verbose a log. */
#include "command.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A line of history when the residual has fallen by this, or the iterations have doubled. */
#define HISTORY_STEP 0.1

static struct {
    bool verbose;
    int64_t columns;
    char method[32]; /* with its preconditioner */
    char column[32];
    int64_t logged_iteration;
    double logged_residual;
} shown;

static int32_t show_iteration(void *user, int64_t iteration, double residual)
{
    (void)user;
    show_progress("%s: %siteration %" PRId64 ", residual %.2e", shown.method, shown.column,
                  iteration, residual);
    if (shown.verbose && iteration > shown.logged_iteration &&
        (residual <= HISTORY_STEP * shown.logged_residual ||
         iteration >= 2 * shown.logged_iteration)) {
        print_note("  %siteration %" PRId64 ": residual about %.3e", shown.column, iteration,
                   residual);
        shown.logged_iteration = iteration;
        shown.logged_residual = residual;
    }
    return 0;
}

static void log_event(const spg_solve_event *event)
{
    if (event->phase == SPG_PHASE_BEGIN) {
        print_note("attempt %d: %s, since %s", event->attempt, shown.method, event->text);
    } else if (event->phase == SPG_PHASE_JUDGE) {
        print_note("  %siteration %" PRId64 ": residual %.3e", shown.column, event->iteration,
                   event->residual);
        shown.logged_iteration = event->iteration;
        shown.logged_residual = event->residual;
    } else if (event->phase == SPG_PHASE_END) {
        char *const why = counted_from_one(event->text);
        print_note("  %s%s", event->status == SPG_OK ? "solved" : "left: ", why);
        free(why);
    }
}

static int32_t show_event(void *user, const spg_solve_event *event)
{
    (void)user;
    const bool preconditioned = event->precond != SPG_PRECOND_NONE;
    snprintf(shown.method, sizeof shown.method, "%s%s%s", spg_method_name(event->method),
             preconditioned ? " with " : "",
             preconditioned ? spg_precond_name(event->precond) : "");
    if (shown.columns > 1)
        snprintf(shown.column, sizeof shown.column, "column %" PRId64 ", ", event->column + 1);
    if (event->phase == SPG_PHASE_PRECONDITION)
        show_progress("%s: %s", shown.method,
                      preconditioned ? "making the preconditioner" : "scaling the columns");
    else if (event->phase == SPG_PHASE_FACTOR)
        show_progress("%s: %s, %.0f%%", shown.method, event->text, 100 * event->fraction);
    else if (event->phase == SPG_PHASE_ITERATE)
        show_progress("%s: %ssolving", shown.method, shown.column);
    if (shown.verbose)
        log_event(event);
    return 0;
}

void watch_solve(int64_t columns, spg_solve_options *options)
{
    shown.verbose = option_text("--verbose") != NULL;
    shown.columns = columns;
    options->progress = show_iteration;
    options->monitor = show_event;
    show_progress("examining the matrix");
}
