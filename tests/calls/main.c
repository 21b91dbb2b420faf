/* Every public function, with bad arguments and short of memory: see trial.h. */
#include "calls/areas.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

/* Returns how many functions the header declares. */
static int check_header(const char *path)
{
    int declared = 0;
    for (const char *at = read_file(path); (at = strstr(at, "\nSPG_API ")); declared++) {
        const char *const end = at = strchr(at, '(');
        const char *start = end;
        while (spgi_is_name_character(start[-1]))
            start--;
        const char *const function = format_text("%.*s", (int)(end - start), start);
        if (!is_listed(function))
            FAIL("%s declares %s, which no area in tests/calls tries", path, function);
    }
    return declared;
}

static void every_public_function_is_tried(spg_context *context)
{
    const char *const top = getenv("srcdir");
    if (!top)
        skip("srcdir does not name the top folder of the sources");
    for (const test_case *test = test_cases; test->name; test++)
        if (!(test->flags & NO_DEVICE))
            test->run(context);
    const path_list lists[] = {files_matching(format_text("%s/lib/*.h", top)),
                               files_matching(format_text("%s/lib/sparsegpu/api/*.h", top))};
    int declared = 0;
    for (int k = 0; k < COUNT(lists); k++) {
        CHECK(lists[k].count > 0);
        for (int i = 0; i < lists[k].count; i++)
            declared += check_header(lists[k].paths[i]);
    }
    CHECK(declared > 200);
}

const test_case test_cases[] = {
    CASE(every_public_function_is_tried, NO_DEVICE),
    CASE(names, 0),
    CASE(contexts, 0),
    CASE(buffers, 0),
    CASE(native_handles, 0),
    CASE(dense_arrays, 0),
    CASE(dense_blas, 0),
    CASE(imports_and_exports, 0),
    CASE(market_files, 0),
    CASE(assembly, 0),
    CASE(conversions, 0),
    CASE(parts, 0),
    CASE(products_and_tuning, 0),
    CASE(sparse_algebra, 0),
    CASE(maps, 0),
    CASE(blocks, 0),
    CASE(sparse_vectors, 0),
    CASE(programs, 0),
    CASE(launches, 0),
    CASE(function_tables, 0),
    CASE(derivatives, 0),
    CASE(operators, 0),
    CASE(multigrid, 0),
    CASE(factors, 0),
    CASE(solvers, 0),
    CASE(batches, 0),
    CASE(comms, 0),
    CASE(distributed_matrices, 0),
    CASE(training, 0),
    CASE(models, 0),
    {0},
};
