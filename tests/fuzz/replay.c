/* The fuzz targets on their kept inputs, of which good-* must be read and bad-* refused. */
#include "fuzz/targets.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

static void replay(const fuzz_target *target, const char *verdict)
{
    note("%s", target->name);
    const char *const top = getenv("srcdir");
    if (!top)
        skip("srcdir does not name the top folder of the sources");
    const path_list found =
        files_matching(format_text("%s/tests/fuzz/inputs/%s/%s-*", top, target->name, verdict));
    CHECK(found.count > 0);
    for (int i = 0; i < found.count; i++) {
        note("%s", found.paths[i]);
        const bool was_read = target->read(found.paths[i]) == SPG_OK;
        if (was_read != (strcmp(verdict, "good") == 0))
            FAIL("%s", was_read ? "it was read" : spg_last_error());
    }
}

static void kept_inputs_are_read_or_refused(spg_context *context)
{
    (void)context;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        replay(target, "good");
        replay(target, "bad");
    }
}

const test_case test_cases[] = {CASE(kept_inputs_are_read_or_refused, NO_DEVICE), {0}};
