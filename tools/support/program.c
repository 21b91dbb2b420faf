#include "program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { EXIT_USAGE = 2, LONGEST_MESSAGE = 16384 };

const char *program_name = "sparsegpu";
const char *subcommand_name;
void (*before_failing)(const char *message);

static void print_error(const char *format, va_list arguments)
{
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    show_progress(NULL);
    if (before_failing)
        before_failing(message);
    fflush(stdout);
    fprintf(stderr, "%s: %s", program_name, message);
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
