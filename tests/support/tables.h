/* Making and evaluating tables of functions in tests. */
#ifndef TESTS_TABLES_H
#define TESTS_TABLES_H

#include "support/reference.h"

static inline spg_functions_options table_options(bool compiled)
{
    spg_functions_options options;
    OK(spg_functions_options_init(&options, sizeof options));
    options.compile_threshold = 1;
    options.compile_budget = compiled ? 1 << 20 : 0;
    return options;
}

static inline spg_functions *make_table(spg_context *context, spg_type type,
                                        const char *const *texts, int64_t count,
                                        const spg_functions_options *options)
{
    spg_functions *table;
    OK(spg_functions_from_strings(context, type, texts, count, options, &table));
    return own(table);
}

static inline spg_functions_info table_info(const spg_functions *table)
{
    spg_functions_info info;
    OK(spg_functions_get_info(table, &info, sizeof info));
    return info;
}

static inline number *values_at(spg_context *context, const spg_functions *table,
                                const spg_vector *x)
{
    const spg_functions_info info = table_info(table);
    spg_vector *const y =
        make_vector(context, info.type, info.count, repeated(__builtin_nan(""), info.count));
    OK(spg_functions_eval(table, x, y));
    return download(y);
}

static inline spg_functions *gradient_of(const spg_functions *table)
{
    spg_functions *gradient;
    OK(spg_functions_gradient(table, &gradient));
    return own(gradient);
}

/* The Jacobian or the Hessian at x, as a row-major table. */
static inline number *derivative_at(const spg_functions *table, bool second, const spg_vector *x)
{
    spg_derivative *derivative;
    spg_matrix *matrix;
    OK((second ? spg_functions_hessian : spg_functions_jacobian)(table, &derivative));
    OK(spg_derivative_get_matrix(own(derivative), &matrix));
    OK(spg_derivative_update(derivative, x));
    const reference A = from_device(own(matrix));
    number *const dense = allocate(A.rows * A.cols, sizeof *dense);
    for (int64_t i = 0; i < A.rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            dense[i * A.cols + A.indices[k]] = A.values[k];
    return dense;
}

#endif
