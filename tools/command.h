/* The sparsegpu command: what its subcommands share. Failures print one line and exit. */
#ifndef TOOLS_COMMAND_H
#define TOOLS_COMMAND_H

#include "sparsegpu.h"

#include <stdbool.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct option {
    const char *name;  /* "--tol"; NULL after the last */
    const char *value; /* its placeholder, or choices joined by '|'; NULL for a switch */
    const char *help;
} option;

typedef struct subcommand {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary;
    int32_t least_operands;
    int32_t most_operands;
    bool writes_output; /* takes, and needs, -o */
    const option *options;
    void (*run)(void);
} subcommand;

extern const subcommand devices_command, info_command, multiply_command, solve_command,
    eval_command, train_command, predict_command;

/* arguments.c: the command line of the subcommand that is running */
void parse_arguments(const subcommand *command, char **words);
const char *operand(int32_t position);     /* NULL if it was left out */
const char *option_text(const char *name); /* NULL if it was not given */
int32_t option_choice(const char *name);   /* its place among the choices; 0 if not given */
double option_real(const char *name, double fallback, double least);
int64_t option_integer(const char *name, int64_t fallback, int64_t least);

/* main.c */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1);
void check(spg_status status);
void *allocate(int64_t count, size_t size);

/* inputs.c */
spg_context *open_context(void);
spg_market *open_market(const char *path, spg_market_info *info);

/* What --type asks for, complex if any file is. */
spg_type value_type(bool is_complex);

/* These read the file and close it. */
spg_matrix *read_matrix(spg_market *file, spg_context *context, spg_type type,
                        spg_matrix_info *info);
spg_dense *read_dense(spg_market *file, spg_context *context, spg_type type);

typedef struct samples {
    spg_matrix *X;
    spg_vector *labels;
    spg_matrix_info info;
    spg_libsvm_info file;
} samples;

/* A LIBSVM file, with the features of `model` if that is given. */
samples read_samples(const char *path, spg_context *context, const spg_model_info *model);

/* report.c: aligned lines, or one JSON object. Lines go to standard error if the output file is
 * standard output. A list holds records of fields. */
void report_text(const char *key, const char *value);
void report_integer(const char *key, int64_t value);
void report_real(const char *key, double value);
void report_flag(const char *key, bool value);
void report_list_begin(const char *key);
void report_record(void);
void report_list_end(void);
void report_matrix(const spg_matrix_info *info);
void report_device(const spg_context *context);
void report_end(void);

/* One line on a terminal's standard error, rewritten a few times a second; NULL clears it. */
void show_progress(const char *format, ...) PRINTF_LIKE(1);
double seconds_now(void);

#endif
