/* Expressions: what is read can be planned, turned into source, and differentiated twice. */
#include "fuzz/targets.h"

/* Derivatives take time and memory by the count of variables, which one name can make huge. */
enum { MOST_VARIABLES = 1000 };

static void require_made(spg_status status)
{
    REQUIRE(status == SPG_OK || status == SPG_ERROR_OUT_OF_MEMORY ||
            status == SPG_ERROR_UNSUPPORTED);
}

static void differentiate(const spg_functions *table)
{
    spg_functions_info info;
    REQUIRE(spg_functions_get_info(table, &info, sizeof info) == SPG_OK);
    if (info.variable_count > MOST_VARIABLES)
        return;
    spg_derivative *jacobian = NULL;
    spg_derivative *hessian = NULL;
    require_made(spg_functions_jacobian(table, &jacobian));
    require_made(spg_functions_hessian(table, &hessian));
    spg_derivative_destroy(jacobian);
    spg_derivative_destroy(hessian);
}

spg_status fuzz_expression(const char *path)
{
    spg_context *const context = open_host_context();
    spg_functions_options options;
    spg_functions_options_init(&options, sizeof options);
    options.parameter_names = (const char *[]){"k", "gamma"};
    options.parameter_count = 2;
    options.compile_threshold = 2;
    spg_functions *table = NULL;
    const spg_status status =
        judge(spg_functions_load(context, path, SPG_F64, &options, &table), path);
    REQUIRE((status == SPG_OK) == (table != NULL));
    if (table)
        differentiate(table);
    spg_functions_destroy(table);
    close_host_context(context);
    return status;
}
