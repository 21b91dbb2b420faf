/* The sparsegpu command: what its subcommands share. Failures print one line and exit. */
#ifndef TOOLS_COMMAND_H
#define TOOLS_COMMAND_H

#include "sparsegpu.h"
#include "support/program.h"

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

/* failures.c */
void check(spg_status status);

/* A copy of the library's message, to be freed, that counts rows, columns and samples as files do.
 */
char *counted_from_one(const char *message);

/* outputs.c: fails unless the path, which may be NULL, can be written. */
void check_output(const char *path);

/* device_check.c: sparsegpu devices --check */
void check_device(void);

/* solve_log.c: sets the options' callbacks. */
void watch_solve(int64_t columns, spg_solve_options *options);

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

/* A file with a weight on each line, one for each of the samples. */
spg_vector *read_sample_weights(const char *path, spg_context *context, const samples *data);

/* quality.c: how a column of predictions compares with the samples' own labels. */
typedef struct quality {
    int64_t correct;
    double accuracy, mean_squared_error;
} quality;

quality quality_of(const samples *data, const spg_dense *predictions, int64_t column);
bool is_regression(spg_loss loss);
void report_quality(quality found, bool by_error);

/* folds.c: reports the quality of each cost, and returns the best. */
double cross_validate(spg_context *context, const samples *data, const spg_train_options *options,
                      const double *costs, int64_t count);

/* liblinear_flags.c: fails with our equivalent if a word is one of LIBLINEAR's options. */
void refuse_liblinear_flags(char **words);

/* report.c: aligned lines, or one JSON object. Lines go to standard error if the output file is
 * standard output. A list holds records of fields. */
void report_text(const char *key, const char *value);
void report_integer(const char *key, int64_t value);
void report_integers(const char *key, const int64_t *values, int32_t count); /* a few */
void report_real(const char *key, double value);
void report_flag(const char *key, bool value);
void report_list_begin(const char *key);
void report_record(void);
void report_list_end(void);
void report_matrix(const spg_matrix_info *info);
void report_device(const spg_context *context);
void report_end(void);

/* Ends a JSON report, or makes one, with the message as its "error". */
void report_error(const char *message);

/* Ends the report of work that may have failed, and if so fails with the message. */
void report_outcome(spg_status status, const char *message);

#endif
