/* sparsegpu eval */
#include "command.h"

/* NULL unless the option is given. */
static spg_matrix *derivative_at(const char *option_name,
                                 spg_status (*make)(const spg_functions *, spg_derivative **),
                                 const spg_functions *functions, const spg_vector *x)
{
    spg_derivative *derivative;
    spg_matrix *matrix;
    if (!option_text(option_name))
        return NULL;
    show_progress("differentiating");
    check(make(functions, &derivative));
    check(spg_derivative_update(derivative, x));
    check(spg_derivative_get_matrix(derivative, &matrix));
    spg_derivative_destroy(derivative);
    return matrix;
}

static void report_nonzeros(const char *key, const spg_matrix *matrix)
{
    spg_matrix_info info;
    if (matrix && spg_matrix_get_info(matrix, &info, sizeof info) == SPG_OK)
        report_integer(key, info.nnz);
}

static void run(void)
{
    spg_market_info header;
    spg_market *const file = open_market(operand(1), &header);
    if (header.cols != 1 || header.field == SPG_FIELD_COMPLEX)
        fail("%s must be one real column", operand(1));
    const spg_type type = value_type(false);
    spg_context *const context = open_context();
    spg_vector *const x = read_dense(file, context, type);

    spg_functions_options options;
    spg_functions *functions;
    spg_functions_info info;
    spg_vector *y;
    check(spg_functions_options_init(&options, sizeof options));
    options.variable_count = header.rows;
    options.base = option_choice("--base");
    options.syntax = (spg_syntax)option_choice("--syntax");
    show_progress("reading");
    check(spg_functions_load(context, operand(0), type, &options, &functions));
    check(spg_functions_get_info(functions, &info, sizeof info));
    check(spg_vector_create(context, type, info.count, NULL, &y));
    check(spg_functions_eval(functions, x, y));
    spg_matrix *const jacobian = derivative_at("--jacobian", spg_functions_jacobian, functions, x);
    spg_matrix *const hessian = derivative_at("--hessian", spg_functions_hessian, functions, x);
    check(spg_dense_save(y, option_text("-o")));
    if (jacobian)
        check(spg_matrix_save(jacobian, option_text("--jacobian")));
    if (hessian)
        check(spg_matrix_save(hessian, option_text("--hessian")));

    report_device(context);
    report_integer("functions", info.count);
    report_integer("variables", info.variable_count);
    report_integer("shapes", info.shapes);
    report_integer("compiled_shapes", info.compiled_shapes);
    report_nonzeros("jacobian_nonzeros", jacobian);
    report_nonzeros("hessian_nonzeros", hessian);
    report_end();
    spg_matrix_destroy(jacobian);
    spg_matrix_destroy(hessian);
    spg_functions_destroy(functions);
    spg_vector_destroy(x);
    spg_vector_destroy(y);
    spg_context_destroy(context);
}

static const option options[] = {
    {"--jacobian", "FILE", "also write the Jacobian"},
    {"--hessian", "FILE", "also write the Hessian of the functions' sum"},
    {"--base", "0|1", "the first variable is x0 (default) or x1"},
    {"--syntax", "sympy|julia", "whose meaning holds where they differ; default sympy"},
    {0},
};

const subcommand eval_command = {
    .name = "eval",
    .operands = "FUNCTIONS x.mtx",
    .summary = "Evaluate expressions, one to a line, and their derivatives at x",
    .least_operands = 2,
    .most_operands = 2,
    .writes_output = true,
    .options = options,
    .run = run};
