/* Chooses the subcommand, and checks its command line. */
#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const subcommand *const subcommands[] = {&devices_command, &info_command, &multiply_command,
                                                &solve_command,   &eval_command, &train_command,
                                                &predict_command};

static const option output_options[] = {
    {"-o", "FILE", "where the result goes; - is standard output"}, {NULL}};

static const option common_options[] = {
    {"--device", "DEVICE", "cuda:0, opencl:1, opencl, or part of a name (default: the best GPU)"},
    {"--type", "f64|f32", "precision (default f64); complex follows the file"},
    {"--json", NULL, "report as one JSON object"},
    {"--help", NULL, "show this"},
    {NULL},
};

void check(spg_status status)
{
    if (status != SPG_OK)
        fail("%s", spg_last_error());
}

static void print_overview(void)
{
    puts("Usage: sparsegpu SUBCOMMAND [ARGUMENTS]\n\nSparse linear algebra on CUDA and OpenCL "
         "devices.\n");
    for (int32_t i = 0; i < COUNT(subcommands); i++)
        printf("  %-10s %s\n", subcommands[i]->name, subcommands[i]->summary);
    puts("\nEach subcommand has its own --help. --version prints the version.");
}

static void print_usage(const subcommand *command)
{
    printf("Usage: sparsegpu %s %s%s%s[OPTIONS]\n\n%s.\n\n", command->name, command->operands,
           *command->operands ? " " : "", command->writes_output ? "-o FILE " : "",
           command->summary);
    print_options();
}

static void check_line(const subcommand *command)
{
    if (command->least_operands > 0 && !operand(command->least_operands - 1))
        fail_usage("%s needs %s", command->name, command->operands);
    const char *const output = option_text("-o");
    if (command->writes_output && !output)
        fail_usage("%s needs -o FILE", command->name);
    if (output && strcmp(output, "-") == 0 && option_text("--json"))
        fail_usage("-o - and --json both want standard output");
    int32_t from_input = 0;
    for (int32_t i = 0; operand(i); i++)
        from_input += strcmp(operand(i), "-") == 0;
    if (from_input > 1)
        fail_usage("only one file can be standard input");
}

static const subcommand *find_subcommand(const char *name)
{
    for (int32_t i = 0; i < COUNT(subcommands); i++)
        if (strcmp(name, subcommands[i]->name) == 0)
            return subcommands[i];
    fail_usage("\"%s\" is not a subcommand", name);
}

static void run(char **words)
{
    const subcommand *const command = find_subcommand(words[0]);
    subcommand_name = command->name;
    accept_options(command->writes_output ? output_options : NULL);
    accept_options(command->options);
    accept_options(common_options);
    read_command_line(words + 1, command->most_operands);
    if (option_text("--help")) {
        print_usage(command);
        return;
    }
    check_line(command);
    command->run();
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
