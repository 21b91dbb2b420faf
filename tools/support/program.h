/* What the command and the benchmarks share: failing, the command line, JSON and the clock. */
#ifndef TOOLS_PROGRAM_H
#define TOOLS_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(format_at) __attribute__((format(PRINTF_STYLE, format_at, (format_at) + 1)))

/* program.c: a failure prints one line and exits. */
extern const char *program_name;
extern const char *subcommand_name;                 /* NULL if there is none */
extern void (*before_failing)(const char *message); /* may be NULL */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1);
void *allocate(int64_t count, size_t size);
double seconds_now(void);

/* progress.c: one line on a terminal's standard error, rewritten a few times a second; NULL clears
 * it. */
void show_progress(const char *format, ...) PRINTF_LIKE(1);

/* A line on standard error that stays, above the progress. */
void print_note(const char *format, ...) PRINTF_LIKE(1);

/* arguments.c */
typedef struct option {
    const char *name;  /* "--tol"; NULL after the last */
    const char *value; /* its placeholder, or choices joined by '|'; NULL for a switch */
    const char *help;
} option;

void accept_options(const option *options); /* may be NULL */
void read_command_line(char **words, int32_t most_operands);
void print_options(void);
const char *operand(int32_t position);     /* NULL if it was left out */
const char *option_text(const char *name); /* NULL if it was not given */
int32_t option_choice(const char *name);   /* its place among the choices; 0 if not given */
double option_real(const char *name, double fallback, double least);
int64_t option_integer(const char *name, int64_t fallback, int64_t least);

/* The value's place in a list; -1 if it is not there. */
int32_t place_among(const char *list, char separator, const char *value);

/* json.c: to standard output. `key` is NULL in a list and at the top; `bracket` is one of {[]}. */
void json_open(const char *key, char bracket);
void json_close(char bracket);
void json_string(const char *key, const char *text);
void json_literal(const char *key, const char *text);
void json_real(const char *key, int32_t digits, double value); /* null unless finite */

#endif
