#include "program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

const char *program_name = "sparsegpu";
const char *subcommand_name;

static void print_error(const char *format, va_list arguments)
{
    show_progress(NULL);
    fflush(stdout);
    fprintf(stderr, "%s: ", program_name);
    vfprintf(stderr, format, arguments);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    fputs("\n", stderr);
    exit(EXIT_FAILURE);
}

void fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    fprintf(stderr, " (see %s %s%s--help)\n", program_name, subcommand_name ? subcommand_name : "",
            subcommand_name ? " " : "");
    exit(EXIT_USAGE);
}

void *allocate(int64_t count, size_t size)
{
    void *const memory = calloc((size_t)count + 1, size);
    if (!memory)
        fail("out of host memory");
    return memory;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void show_progress(const char *format, ...)
{
    static bool showing;
    static double shown_at;
    if ((!format && !showing) || (format && showing && seconds_now() < shown_at + 0.2) ||
        !isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    showing = format != NULL;
    shown_at = seconds_now();
    if (!format)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}
