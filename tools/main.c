/* Chooses the subcommand, and checks its command line. */
#include "command.h"

#include "os/command.h"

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

static void print_overview(void)
{
    puts("Usage: sparsegpu SUBCOMMAND [ARGUMENTS]\n\nSparse linear algebra on CUDA and OpenCL "
         "devices.\n");
    for (int32_t i = 0; i < COUNT(subcommands); i++)
        printf("  %-10s %s\n", subcommands[i]->name, subcommands[i]->summary);
    puts("\n`sparsegpu help SUBCOMMAND` lists its options. --version prints the version.");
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
    if (command->writes_output && !output && !option_text("--folds"))
        fail_usage("%s needs -o FILE", command->name);
    if (output && strcmp(output, "-") == 0 && option_text("--json"))
        fail_usage("-o - and --json both want standard output");
    int32_t from_input = option_text("--guess") && strcmp(option_text("--guess"), "-") == 0;
    for (int32_t i = 0; operand(i); i++)
        from_input += strcmp(operand(i), "-") == 0;
    if (from_input > 1)
        fail_usage("only one file can be standard input");
    check_output(output);
    check_output(option_text("--jacobian"));
    check_output(option_text("--hessian"));
}

static const subcommand *find_subcommand(const char *name)
{
    for (int32_t i = 0; i < COUNT(subcommands); i++)
        if (strcmp(name, subcommands[i]->name) == 0)
            return subcommands[i];
    fail_usage("\"%s\" is not a subcommand", name);
}

static const subcommand *choose(const char *name)
{
    const subcommand *const command = find_subcommand(name);
    subcommand_name = command->name;
    accept_options(command->writes_output ? output_options : NULL);
    accept_options(command->options);
    accept_options(common_options);
    return command;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void help(char **words)
{
    if (words[0] && words[1])
        fail_usage("\"%s\" is one operand too many", words[1]);
    if (words[0] && !asks_for_help(words[0]))
        print_usage(choose(words[0]));
    else
        print_overview();
}

/* Looked for by itself, since the fault may lie in the words before it. */
static bool asks_for_json(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--json") == 0)
            return true;
    return false;
}

static void run(char **words)
{
    const subcommand *const command = choose(words[0]);
    if (command == &train_command || command == &predict_command)
        refuse_liblinear_flags(words + 1);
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
    argv = spgi_command_start(argv);
    if (!argv)
        fail("out of host memory");
    if (argc < 2 || !argv[1])
        fail_usage("a subcommand is needed");
    if (asks_for_json(argv + 1))
        before_failing = report_error;
    if (strcmp(argv[1], "help") == 0)
        help(argv + 2);
    else if (asks_for_help(argv[1]))
        print_overview();
    else if (strcmp(argv[1], "--version") == 0)
        printf("sparsegpu %s\n", spg_version());
    else
        run(argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output");
    return EXIT_SUCCESS;
}
