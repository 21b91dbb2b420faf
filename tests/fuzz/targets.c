/* The list of targets, and what they share. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const fuzz_target fuzz_targets[] = {
    {"market", fuzz_market},
    {"expression", fuzz_expression},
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
        const char *const root = getenv("TMPDIR");
        snprintf(path, sizeof temporaries[which], "%s/sparsegpu-fuzz-XXXXXX",
                 root && *root ? root : "/tmp");
        const int file = mkstemp(path);
        REQUIRE(file >= 0 && close(file) == 0 && atexit(remove_temporaries) == 0);
    }
    return path;
}
