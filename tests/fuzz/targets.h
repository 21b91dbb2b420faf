/* Fuzz targets. Each reads one file as a user's program would, aborts if the library breaks a
 * promise, and returns the reader's status. None needs a device. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "sparsegpu.h"

#include <stdbool.h>

typedef struct fuzz_target {
    const char *name; /* also that of its folder in inputs/ */
    spg_status (*read)(const char *path);
} fuzz_target;

/* Ends with a NULL name. */
extern const fuzz_target fuzz_targets[];

spg_status fuzz_market(const char *path);
spg_status fuzz_expression(const char *path);
spg_status fuzz_libsvm(const char *path);
spg_status fuzz_model(const char *path);

#define REQUIRE(condition) ((condition) ? (void)0 : broken(__FILE__, __LINE__, #condition))
_Noreturn void broken(const char *file, int line, const char *condition);

/* Requires that a failure is one that a file can cause, and that its message names the file. */
spg_status judge(spg_status status, const char *path);

/* Of what lies on the host context: equal elements; and sorted, unique indices within range. */
void require_equal(const spg_buffer *a, const spg_buffer *b);
void require_canonical(const spg_matrix *A);

/* A file for a target's own use, removed at exit. `which` is 0 or 1. */
const char *temporary_file(int which);

/* A context whose "device" is a megabyte of host memory, and runs no kernel. */
spg_context *open_host_context(void);

/* Requires that nothing is left on it. */
void close_host_context(spg_context *context);

#endif
