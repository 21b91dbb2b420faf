/* The test harness. A program defines `test_cases`; the harness runs each on every device (or on
 * $SPARSEGPU_DEVICE alone) and prints TAP. Arguments select cases by a part of their names,
 * or leave them out if they start with a minus; one that matches no case fails.
 * $SPARSEGPU_TEAM_WIDTH runs every case at that width alone. $SPARSEGPU_TEST_SMALL, for simulators
 * and memory checkers, makes the inputs small and turns the pool off, so that buffers are exact. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "sparsegpu.h"
#include "support/system.h"

#include <stdbool.h>

enum {
    EVERY_WIDTH = 1, /* run with teams of 1, 32 and 64, not only the device's own width */
    BOTH_SHAPES = 2, /* run with teams of 1 and 32 */
    NO_DEVICE = 4    /* run once, with a NULL context */
};

typedef struct test_case {
    const char *name;
    void (*run)(spg_context *context);
    int flags;
} test_case;

/* Ends with a NULL name. */
extern const test_case test_cases[];

#define CASE(function, flags) \
    { \
#function, function, flags \
    }
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* These end the case. */
_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(PRINTF_STYLE, 3, 4)));
_Noreturn void skip(const char *reason);

#define FAIL(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)
#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s", #condition))
#define OK(call) ((call) == SPG_OK ? (void)0 : FAIL("%s\n%s", #call, spg_last_error()))

/* The call must fail with `status`, and its message must hold `words`. */
#define REFUSED(call, status, words) check_refusal(__FILE__, __LINE__, #call, call, status, words)
void check_refusal(const char *file, int line, const char *call, spg_status actual,
                   spg_status expected, const char *words);

/* Says what the case is working on, for the report of a failure. */
void note(const char *format, ...) __attribute__((format(PRINTF_STYLE, 1, 2)));

/* What these return is freed when the case ends. `own` takes any handle but a context. */
void *own(void *handle);
void *allocate(int64_t count, size_t size);
char *format_text(const char *format, ...) __attribute__((format(PRINTF_STYLE, 1, 2)));
spg_context *another_context(spg_context *like, const spg_context_options *options);

spg_device_info device_of(spg_context *context);
spg_context_info info_of(spg_context *context);

/* `type`, or its single-precision kin on a device without doubles. */
spg_type usable(spg_context *context, spg_type type);
void need_f64(spg_context *context);

/* True for the device's own width. Other widths take fewer types, to save compiles. */
bool has_natural_width(spg_context *context);

/* `full`, or `small` under $SPARSEGPU_TEST_SMALL. */
int64_t sized(int64_t full, int64_t small);

/* Skips, under $SPARSEGPU_TEST_SMALL, a case that is about its size. */
void need_full_size(void);

/* The context, or if that has no pool, one like it that has. */
spg_context *with_pool(spg_context *context);

/* A path in a directory that is removed at exit, and the same with the file written. */
char *scratch_path(const char *name);
char *scratch_file(const char *name, const char *text);
char *read_file(const char *path);

/* A path under $SPARSEGPU_TEST_DATA; skips the case if that is not set. */
char *data_path(const char *name);

/* The tab-separated fields of the line at `*cursor`, which moves on; 0 after the last line. */
int next_row(char **cursor, char **fields, int most);

#endif
