/* Chooses the subcommand, and ends the program when something fails. */
#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const subcommand *const subcommands[] = {&devices_command, &info_command, &multiply_command,
                                                &solve_command,   &eval_command, &train_command,
                                                &predict_command};

static const subcommand *running;

static void print_error(const char *format, va_list arguments)
{
    show_progress(NULL);
    fflush(stdout);
    fputs("sparsegpu: ", stderr);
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
    fprintf(stderr, " (see sparsegpu %s%s--help)\n", running ? running->name : "",
            running ? " " : "");
    exit(EXIT_USAGE);
}

void check(spg_status status)
{
    if (status != SPG_OK)
        fail("%s", spg_last_error());
}

void *allocate(int64_t count, size_t size)
{
    void *const memory = calloc((size_t)count + 1, size);
    if (!memory)
        fail("out of host memory");
    return memory;
}

static void print_overview(void)
{
    puts("Usage: sparsegpu SUBCOMMAND [ARGUMENTS]\n\nSparse linear algebra on CUDA and OpenCL "
         "devices.\n");
    for (int32_t i = 0; i < COUNT(subcommands); i++)
        printf("  %-10s %s\n", subcommands[i]->name, subcommands[i]->summary);
    puts("\nEach subcommand has its own --help. --version prints the version.");
}

static void run(char **words)
{
    for (int32_t i = 0; i < COUNT(subcommands); i++)
        if (strcmp(words[0], subcommands[i]->name) == 0)
            running = subcommands[i];
    if (!running)
        fail_usage("\"%s\" is not a subcommand", words[0]);
    parse_arguments(running, words + 1);
    running->run();
}

int main(int argc, char **argv)
{
    if (argc < 2)
        fail_usage("a subcommand is needed");
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        print_overview();
    else if (strcmp(argv[1], "--version") == 0)
        printf("sparsegpu %s\n", spg_version());
    else
        run(argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output");
    return EXIT_SUCCESS;
}
