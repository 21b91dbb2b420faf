/* The list of targets, and what they share. */
#include "fuzz/targets.h"

#include "matrix/host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const fuzz_target fuzz_targets[] = {
    {"market", fuzz_market},
    {"expression", fuzz_expression},
    {"libsvm", fuzz_libsvm},
    {"model", fuzz_model},
    {0},
};

void broken(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s is false; the last error is: %s\n", file, line, condition,
            spg_last_error());
    abort();
}

spg_status judge(spg_status status, const char *path)
{
    REQUIRE(status == SPG_OK || status == SPG_ERROR_PARSE || status == SPG_ERROR_OVERFLOW ||
            status == SPG_ERROR_OUT_OF_MEMORY || status == SPG_ERROR_UNSUPPORTED);
    REQUIRE(status == SPG_OK || status == SPG_ERROR_OUT_OF_MEMORY ||
            strstr(spg_last_error(), path));
    return status;
}

/* The host context's buffers are host memory. */
static const void *contents(const spg_buffer *buffer) { return buffer->storage->block.handle; }

static bool same(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

void require_equal(const spg_buffer *a, const spg_buffer *b)
{
    REQUIRE(a->count == b->count && a->type == b->type);
    for (int64_t i = 0; i < a->count; i++)
        if (a->type == SPG_I32 || a->type == SPG_I64) {
            REQUIRE(spgi_get_index(contents(a), a->type, i) ==
                    spgi_get_index(contents(b), b->type, i));
        } else {
            const spgi_complex first = spgi_get_value(contents(a), a->type, i);
            const spgi_complex second = spgi_get_value(contents(b), b->type, i);
            REQUIRE(same(first.real, second.real) && same(first.imag, second.imag));
        }
}

void require_canonical(const spg_matrix *A)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const spgi_host_entries entries = {.index_type = pattern->index_type,
                                       .compressed = true,
                                       .major = pattern->major,
                                       .minor = pattern->minor,
                                       .nnz = pattern->nnz,
                                       .majors = contents(pattern->starts),
                                       .minors = contents(pattern->indices)};
    bool canonical;
    REQUIRE(spgi_host_check(&entries, false, &canonical) == SPG_OK && canonical);
}

static char temporaries[2][4096];

static void remove_temporaries(void)
{
    unlink(temporaries[0]);
    unlink(temporaries[1]);
}

const char *temporary_file(int which)
{
    char *const path = temporaries[which];
    if (!*path) {
        const char *const root = getenv(getenv("TMPDIR") ? "TMPDIR" : "TEMP");
        snprintf(path, sizeof temporaries[which], "%s/sparsegpu-fuzz-XXXXXX",
                 root && *root ? root : "/tmp");
        const int file = mkstemp(path);
        REQUIRE(file >= 0 && close(file) == 0 && atexit(remove_temporaries) == 0);
    }
    return path;
}
