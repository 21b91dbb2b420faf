/* Tables of functions: the syntax, errors, parameters, shapes, and calls from a kernel. */
#include "support/tables.h"

#include "functions/table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static spg_type real_type(spg_context *context) { return usable(context, SPG_F64); }

static void the_syntax_is_that_of_sympy_and_c(spg_context *context)
{
    const double a = 3, b = -1, c = 0.5;
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1/2", 0.5},
        {"-x0**2", -9},
        {"2**3**2", 512},
        {"x0^-1*x_0/x[2]/4", 0.5},
        {"2**-x0 - -x1", -0.875},
        {"pow(x0, 2.5)", pow(a, 2.5)},
        {"123456789012345678901234567890/1e29", 1.2345678901234568},
        {"pi*E + M_SQRT2", M_PI * M_E + M_SQRT2},
        {"x0 < oo && -INFINITY < x1", 1},
        {"x1 > 0 ? log(x1) : 0", 0},
        {"x0 < 0 ? 1 :\n x1 < 0 ? 2 : 3", 2},
        {"(x0 > 0) - (x0 < 0) + (x1 >= -1) + (x1 != x1)", 2},
        {"Piecewise((1, x0 < 0), (x2, (x0 > 1) & ~(x1 > 0)), (9, True))", c},
        {"(x0 == 1) | (x1 <= -1) || !x0", 1},
        {"And(Eq(x0, 3), Ne(x1, 3), Or(False, Gt(x0, x1))) + Not(x2)", 1},
        {"Max(x1, x0, 2) + Min(x2, 7, x1)", 2},
        {"Heaviside(x0 - 3) + Heaviside(x0 - 3, 4) + Heaviside(x1)", 4.5},
        {"Abs(x1)*sign(x1)*ceiling(x2)", b},
        {"cot(x2) + sec(x2) + acot(x0)", 1 / tan(c) + 1 / cos(c) + atan(1 / a)},
        {"gamma(x0) + loggamma(x0)", 2 + log(2)},
        {"log(x0, 9) + fma(x0, x2, x1) + fdim(x0, x1) + ldexp(x0, 2)", 17},
        {"Mod(x1, x0) + fmod(x1, x0)", 1},
        {"floor(49*x0/49) + round(x2) + rint(x2) + trunc(-x2)", 4},
        {"digamma(x2)", -1.9635100260214235},
    };
    const char *texts[COUNT(cases)];
    for (int i = 0; i < COUNT(cases); i++)
        texts[i] = cases[i].text;
    const spg_type type = real_type(context);
    const spg_vector *const x = make_vector(context, type, 3, (number[]){a, b, c});
    for (int compiled = 0; compiled < 2; compiled++) {
        const spg_functions_options options = table_options(compiled);
        const number *const y =
            values_at(context, make_table(context, type, texts, COUNT(cases), &options), x);
        for (int i = 0; i < COUNT(cases); i++) {
            note("%s", texts[i]);
            CHECK_CLOSE(y + i, (number[]){cases[i].value}, 1, NULL,
                        16 * epsilon_of(type) * fabs(cases[i].value));
        }
    }
}

static void julias_syntax_and_listed_names_are_read(spg_context *context)
{
    const double a = 3, b = -7, c = 0.5, k = 5;
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"2y[1]^2 - 3v[1, 2]", 2 * a * a - 3 * b},
        {"1/2y[1] + 2^2y[1] + y[1]^2k[a]", 1 / (2 * a) + 64 + 59049},
        {"-2(y[1] + 1)^2 + (1//3)y[1] + (y[1] + 1)z", -32 + 1 + 2},
        {"y[1]/1//3 + (-1//2)*z^(3//2)", 9 - pow(c, 1.5) / 2},
        {"2π*ℯ + 1.0e-2z + 2.5sin(z)", 2 * M_PI * M_E + c / 100 + 2.5 * sin(c)},
        {"1.25f-1z + 0.1f0 + 2.0f0^2", c / 8 + 0.1F + 4},
        {"ifelse(v[1,2] < 0, abs2(y[1]), NaN) + inv(z)", 11},
        {"ifelse((z > 0) & !(k[a] == 5), true, max(z, -Inf))", c},
        {"atan(y[1], v[ 1,2 ]) + muladd(z, k[a], 1) + rem(v[1,2], y[1])", atan2(a, b) + c * k},
        /* From here on the syntax must be chosen. */
        {"log(2, 16z)", 3},
        {"2sinc(z)", 4 / M_PI},
        {"round(5z)", 2},
        {"v[1,2] % 6z", -1},
        {"2d1 + 2z", 1},
        {"mod(v[1,2], y[1])", 2},
        {"y[1]//k[a]", a / k},
        {"(z > 0)^(z < 1)*1//1 + (z > 0)^y[1]", 2},
    };
    enum { IN_ANY_SYNTAX = 9 };
    const char *texts[COUNT(cases)];
    for (int i = 0; i < COUNT(cases); i++)
        texts[i] = cases[i].text;
    const spg_type type = real_type(context);
    const spg_vector *const x = make_vector(context, type, 3, (number[]){a, b, c});
    spg_functions_options options = table_options(false);
    options.variable_names = (const char *[]){"y[1]", "v[1,2]", "z"};
    options.variable_count = 3;
    options.parameter_names = (const char *[]){"k[a]", "d1"};
    options.parameter_count = 2;
    spg_functions *table;
    for (int i = IN_ANY_SYNTAX; i < COUNT(cases); i++)
        REFUSED(spg_functions_from_strings(context, type, texts + i, 1, &options, &table),
                SPG_ERROR_PARSE, i < IN_ANY_SYNTAX + 5 ? "looks like Julia's" : "column");
    REFUSED(spg_functions_from_strings(context, type, (const char *[]){"1 + y[2]"}, 1, &options,
                                       &table),
            SPG_ERROR_PARSE, "column 5: y[2] is not a variable");
    for (int julia = 0; julia < 2; julia++) {
        const int count = julia ? COUNT(cases) : IN_ANY_SYNTAX;
        options.syntax = julia ? SPG_SYNTAX_JULIA : SPG_SYNTAX_SYMPY;
        table = make_table(context, type, texts, count, &options);
        OK(spg_functions_set_parameter(table, "k[a]", k));
        const number *const y = values_at(context, table, x);
        for (int i = 0; i < count; i++) {
            note("%s", texts[i]);
            CHECK_CLOSE(y + i, (number[]){cases[i].value}, 1, NULL,
                        16 * epsilon_of(type) * fabs(cases[i].value));
        }
    }
    options.parameter_count = 1;
    options.parameter_names = (const char *[]){"v[1, 2]"};
    REFUSED(spg_functions_from_strings(context, type, texts, 1, &options, &table),
            SPG_ERROR_INVALID_ARGUMENT, "given twice");
    options.parameter_names = (const char *[]){"k[1"};
    REFUSED(spg_functions_from_strings(context, type, texts, 1, &options, &table),
            SPG_ERROR_INVALID_ARGUMENT, "is not a name");
}

static void expect_refusal(spg_context *context, const char *text, const char *words)
{
    spg_functions_options options = table_options(false);
    options.variable_count = 3;
    spg_functions *table = NULL;
    REFUSED(spg_functions_from_strings(context, SPG_F32, (const char *[]){"x0", text}, 2, &options,
                                       &table),
            SPG_ERROR_PARSE, words);
    CHECK(!table);
}

static char *repeat_around(const char *before, const char *middle, const char *after, int count)
{
    char *const text =
        allocate((int64_t)((strlen(before) + strlen(after)) * (size_t)count + strlen(middle)), 1);
    char *end = text;
    for (int i = 0; i <= 2 * count; i++)
        end += sprintf(end, "%s", i < count ? before : i == count ? middle : after);
    return text;
}

static void errors_give_the_line_the_column_and_the_name(spg_context *context)
{
    expect_refusal(context, "Derivative(Abs(x0), x0)",
                   "function 1, line 1, column 1: Derivative is not a function");
    expect_refusal(context, "(1 +\n  2*DiracDelta(x0))", "line 2, column 5: DiracDelta");
    expect_refusal(context, "x0 + y1", "column 6: y1 is not a variable");
    expect_refusal(context, "2*x[3]", "column 3: x[3] is past the end of x, which has 3");
    expect_refusal(context, "x99999999999999999999", "is past the end");
    expect_refusal(context, "1 + sin(x0, x1)", "column 5: sin takes 1 argument, not 2");
    expect_refusal(context, "(x0 + 1", "ends where");
    expect_refusal(context, "", "ends where a number");
    expect_refusal(context, "2 x0", "\"x0\" stands where an operator");
    expect_refusal(context, "0x1", "hexadecimal");
    expect_refusal(context, "x0//2", "column 3: // makes a fraction");
    expect_refusal(context, "(x0)(x1)", "\"(\" stands where an operator");
    expect_refusal(context, "0 < x0 < 1", "chained");
    expect_refusal(context, "x0; }", "\";\" stands");
    expect_refusal(context, repeat_around("(", "x0", ")", 100000), "nested more than 500 deep");
    expect_refusal(context, repeat_around("-", "x0", "", 100000), "nested more than 500 deep");
    expect_refusal(context, repeat_around("", "x0", "/x1", 100000), "nested more than 2000 deep");
    spg_functions *table;
    REFUSED(spg_functions_load(context, scratch_file("f.txt", "x0\r\n\r\n(x1 +\r\n  sine(x0))\r\n"),
                               SPG_F32, NULL, &table),
            SPG_ERROR_PARSE, "f.txt:4:3: sine is not");

    const char *const deep = repeat_around("1/(x0 + ", "x0", ")", 499);
    const spg_vector *const x = make_vector(context, real_type(context), 1, (number[]){1});
    CHECK_CLOSE(values_at(context, make_table(context, real_type(context), &deep, 1, NULL), x),
                (number[]){(sqrt(5) - 1) / 2}, 1, NULL, 1e-6);
}

static void kinks_and_untaken_branches_leak_nothing(spg_context *context)
{
    const char *const texts[] = {"x0 > 0 ? log(x0) : 0",
                                 "sqrt(Max(x0, 0))",
                                 "Abs(x1)",
                                 "Max(x1, 0)",
                                 "Min(3*x1, x1)",
                                 "Piecewise((sqrt(x0), x0 > 0), (5*x0, True))",
                                 "x1**2",
                                 "x1**0"};
    const spg_type type = real_type(context);
    const spg_vector *const x = make_vector(context, type, 2, (number[]){-1, 0});
    const spg_functions *const table = make_table(context, type, texts, COUNT(texts), NULL);
    CHECK_EQUAL(values_at(context, table, x), ((number[]){0, 0, 0, 0, 0, -5, 0, 1}), 8);
    CHECK_EQUAL(derivative_at(table, false, x), ((number[16]){[7] = 0.5, [9] = 2, [10] = 5}), 16);
    CHECK_EQUAL(derivative_at(table, true, x), ((number[]){0, 0, 0, 2}), 4);
}

static void parameters_change_without_compiling(spg_context *context)
{
    spg_functions_options options = table_options(false);
    options.variable_names = (const char *[]){"speed", "E"};
    options.variable_count = 2;
    options.parameter_names = (const char *[]){"mass", "gamma"};
    options.parameter_count = 2;
    const spg_type type = real_type(context);
    spg_functions *const table =
        make_table(context, type, (const char *[]){"mass*speed**2/2 + gamma*E"}, 1, &options);
    const spg_functions *const gradient = gradient_of(table);
    const spg_vector *const x = make_vector(context, type, 2, (number[]){3, 5});
    OK(spg_functions_set_parameter(table, "mass", 4));
    CHECK_EQUAL(values_at(context, table, x), (number[]){18}, 1);
    CHECK_EQUAL(values_at(context, gradient, x), ((number[]){12, 0}), 2);
    const spg_context_info before = info_of(context);
    spg_vector *parameters;
    OK(spg_functions_get_parameters(table, &parameters));
    OK(spg_dense_upload(own(parameters), pack_values(type, 2, (number[]){2, -1})));
    CHECK_EQUAL(values_at(context, gradient, x), ((number[]){6, -1}), 2);
    CHECK(info_of(context).kernels_compiled == before.kernels_compiled &&
          info_of(context).kernels_loaded == before.kernels_loaded);
    REFUSED(spg_functions_set_parameter(table, "speed", 1), SPG_ERROR_INVALID_ARGUMENT,
            "speed is not a parameter");
    REFUSED(spg_functions_eval(table, make_vector(context, type, 1, NULL),
                               make_vector(context, type, 1, NULL)),
            SPG_ERROR_INVALID_ARGUMENT, "2 variables");
}

enum { CHAIN = 5000 };

/* Two shapes whatever the signs and the order; and one function in ten, a sum of any length. */
static spg_functions *chain_table(spg_context *context, spg_type type, const number *x,
                                  number *expected)
{
    const char **const texts = allocate(CHAIN, sizeof *texts);
    for (int i = 0; i < CHAIN; i++) {
        const int j = (i + 1) % CHAIN;
        texts[i] = i % 2   ? format_text("%d*x%d*(x%d - x%d**2)", i % 7 - 9, i, j, i)
                   : i % 4 ? format_text("(2*x%d**2 + x%d)*x%d + 1", i, j, i)
                           : format_text("1 + x%d*(x%d + x%d^2*2)", i, j, i);
        expected[i] =
            i % 2 ? (i % 7 - 9) * x[i] * (x[j] - x[i] * x[i]) : (2 * x[i] * x[i] + x[j]) * x[i] + 1;
        for (int k = 0; i % 10 == 0 && k < 1 + i % 130; k++) {
            texts[i] = format_text("%s - x%d", texts[i], k);
            expected[i] -= x[k];
        }
    }
    return make_table(context, type, texts, CHAIN, NULL);
}

static const char *const caller =
    "SPG_FUNCTION void call(spg_functions_in table, spg_i32 shift, spg_vector_inout x, "
    "spg_vector_inout y)\n"
    "{\n"
    "    if (spg_global_id() < spg_length(y))\n"
    "        SPG_AT(y, spg_global_id()) = a * force(table, spg_global_id() + shift, x);\n"
    "}\n";

static void kernels_call_functions_by_index(spg_context *context)
{
    const spg_type type = SPG_F32;
    const number *const xs = random_numbers(type, CHAIN);
    number *const expected = allocate(CHAIN, sizeof *expected);
    const spg_functions *const table = chain_table(context, type, xs, expected);
    CHECK(table_info(table).shapes <= 5 &&
          table_info(table).compiled_shapes == table_info(table).shapes);
    spg_vector *const x = make_vector(context, type, CHAIN, xs);
    spg_vector *const y = make_vector(context, type, CHAIN, NULL);
    CHECK_CLOSE(values_at(context, table, x), expected, CHAIN, NULL, 1e-4);

    spg_program *program;
    OK(spg_program_create(context, type, SPG_I64, &program));
    OK(spg_program_define_integer(own(program), "a", 1));
    OK(spg_program_define_integer(program, "MAX", 1));
    OK(spg_program_add_functions(program, "force", table));
    OK(spg_program_add_source(program, "caller.cl", caller));
    spg_arg args[] = {spg_in_functions(table), spg_arg_i32(0), spg_inout_vector(x),
                      spg_inout_vector(y)};
    OK(spg_launch(program, "call", CHAIN, args, 4, NULL));
    CHECK_CLOSE(download(y), expected, CHAIN, NULL, 1e-4);

    args[1] = spg_arg_i32(1);
    OK(spg_launch(program, "call", CHAIN, args, 4, NULL));
    REFUSED(spg_context_finish(context), SPG_ERROR_OUT_OF_RANGE,
            "call: function 5000 is outside 0..4999");
    args[1] = spg_arg_i32(0);
    args[2] = spg_inout_vector(make_vector(context, type, 9, NULL));
    OK(spg_launch(program, "call", CHAIN, args, 4, NULL));
    REFUSED(spg_context_finish(context), SPG_ERROR_OUT_OF_RANGE, "variable 4999 is outside 0..8");
    args[0] = spg_in_functions(make_table(context, type, (const char *[]){"x0"}, 1, NULL));
    OK(spg_launch(program, "call", 1, args, 4, NULL));
    REFUSED(spg_context_finish(context), SPG_ERROR_INVALID_ARGUMENT, "not the one that was added");
}

static void lists_pick_functions(spg_context *context)
{
    const number *const xs = random_numbers(SPG_F32, CHAIN);
    number *const all = allocate(CHAIN, sizeof *all);
    const spg_functions *const table = chain_table(context, SPG_F32, xs, all);
    const spg_vector *const x = make_vector(context, SPG_F32, CHAIN, xs);
    for (int64_t count = 7; count < 10000; count *= 1000) {
        int32_t *const list = allocate(count, sizeof *list);
        number *const expected = allocate(count, sizeof *expected);
        for (int64_t k = 0; k < count; k++)
            expected[k] = all[list[k] = (int32_t)random_below(CHAIN)];
        spg_vector *const y = make_vector(context, SPG_F32, count, NULL);
        OK(spg_functions_eval_list(table, make_buffer(context, SPG_I32, count, list), x, y));
        CHECK_CLOSE(download(y), expected, count, NULL, 1e-4);
        list[3] = -1;
        OK(spg_functions_eval_list(table, make_buffer(context, SPG_I32, count, list), x, y));
        REFUSED(spg_context_finish(context), SPG_ERROR_OUT_OF_RANGE, "function -1");
    }
}

static void a_sum_of_a_million_terms_is_ordinary(spg_context *context)
{
    enum { TERMS = 1000000 };
    need_full_size();
    need_f64(context);
    char *const text = allocate(16LL * TERMS, 1);
    char *end = text + sprintf(text, "     (0");
    for (int i = 0; i < TERMS; i++)
        end += sprintf(end, " + x%d**2", i);
    sprintf(end, ")/4");
    const spg_vector *const x = make_vector(context, SPG_F64, TERMS, repeated(2, TERMS));
    const spg_functions *table = make_table(context, SPG_F64, (const char *[]){text}, 1, NULL);
    CHECK_EQUAL(values_at(context, table, x), (number[]){TERMS}, 1);
    CHECK_EQUAL(values_at(context, gradient_of(table), x), repeated(1, TERMS), TERMS);

    table = make_table(context, SPG_F64, (const char *[]){format_text("sqrt%s", text)}, 1, NULL);
    CHECK_EQUAL(values_at(context, table, x), (number[]){500}, 1);
    CHECK_CLOSE(values_at(context, gradient_of(table), x), repeated(0.00025, TERMS), TERMS, NULL,
                1e-18);
}

/* New shapes keep coming, and one function in fifty has an inner sum. */
static char *varied_function(int i, number *value, const number *x, int variables)
{
    const int terms = i % 50 == 49 ? 40 : 1 + i % 5;
    char *const text = allocate(32 * terms + 400, 1);
    char *end = text + sprintf(text, "%*scos(0", 300, "");
    double sum = 0;
    for (int k = 0; k < terms; k++) {
        const int variable = (i + 7 * k) % variables;
        const int power = 1 + (i / 997 + k) % 9;
        end += sprintf(end, " + x%d**%d/%d", variable, power, 2 + i % 13);
        sum += pow(creal(x[variable]), power) / (2 + i % 13);
    }
    const int last_power = i / 5000 + 1;
    sprintf(end, ") + x%d**%d", i % variables, last_power);
    *value = cos(sum) + pow(creal(x[i % variables]), last_power);
    return text;
}

/* There is text enough for two batches. */
static void any_number_of_threads_reads_the_same(spg_context *context)
{
    enum { FUNCTIONS = 30000, VARIABLES = 1009 };
    need_full_size();
    const spg_type type = real_type(context);
    number *const point = allocate(VARIABLES, sizeof *point);
    for (int i = 0; i < VARIABLES; i++)
        point[i] = (i * 37 % 128) / 128.0;
    const char **const texts = allocate(FUNCTIONS, sizeof *texts);
    number *const wanted = allocate(FUNCTIONS, sizeof *wanted);
    const char *const path = scratch_path("many.txt");
    FILE *const file = open_file(path, "wb");
    CHECK(file);
    for (int i = 0; i < FUNCTIONS; i++)
        fprintf(file, "%s\n", texts[i] = varied_function(i, wanted + i, point, VARIABLES));
    CHECK(fclose(file) == 0);
    const spg_vector *const x = make_vector(context, type, VARIABLES, point);
    const spg_functions_options options = table_options(false);
    setenv("SPARSEGPU_THREADS", "1", 1);
    const spg_functions *const serial = make_table(context, type, texts, FUNCTIONS, &options);
    CHECK_CLOSE(values_at(context, serial, x), wanted, FUNCTIONS, NULL, 256 * epsilon_of(type));
    setenv("SPARSEGPU_THREADS", "5", 1);
    spg_functions *tables[] = {make_table(context, type, texts, FUNCTIONS, &options), NULL};
    OK(spg_functions_load(context, path, type, &options, &tables[1]));
    own(tables[1]);
    const number *const slopes = values_at(context, gradient_of(serial), x);
    for (int i = 0; i < COUNT(tables); i++) {
        CHECK(table_info(tables[i]).shapes == table_info(serial).shapes);
        CHECK_EQUAL(values_at(context, tables[i], x), values_at(context, serial, x), FUNCTIONS);
        CHECK_EQUAL(values_at(context, gradient_of(tables[i]), x), slopes, VARIABLES);
    }
    texts[27001] = "x0 +\n sine(x1)";
    texts[29000] = "(";
    REFUSED(spg_functions_from_strings(context, type, texts, FUNCTIONS, &options, &tables[0]),
            SPG_ERROR_PARSE, "function 27001, line 2, column 2: sine");
    unsetenv("SPARSEGPU_THREADS");
}

/* Threads take the shapes some thousands at a time. Only the last needs the widest interpreter. */
static void threads_lay_out_many_shapes(spg_context *context)
{
    enum { DEPTH = 14, FUNCTIONS = 1 << DEPTH };
    need_full_size();
    const spg_type type = real_type(context);
    const double point[] = {0.25, 0.5, 0.75};
    const char **const texts = allocate(FUNCTIONS, sizeof *texts);
    number *const wanted = allocate(FUNCTIONS, sizeof *wanted);
    for (int32_t i = 0; i < FUNCTIONS; i++) {
        char *const text = allocate(100, 1);
        char *end = text;
        double value = point[i % 3] + i % 7;
        for (int32_t k = DEPTH - 1; k >= 0; k--)
            end += sprintf(end, i >> k & 1 ? "sin(" : "cos(");
        for (int32_t k = 0; k < DEPTH; k++)
            value = i >> k & 1 ? sin(value) : cos(value);
        sprintf(end, "x%d + %d%.*s", (int)(i % 3), (int)(i % 7), DEPTH, "))))))))))))))))");
        texts[i] = text;
        wanted[i] = value;
    }
    texts[FUNCTIONS - 1] = "erf(x1)";
    wanted[FUNCTIONS - 1] = erf(point[1]);
    const spg_functions_options options = table_options(false);
    setenv("SPARSEGPU_THREADS", "5", 1);
    const spg_functions *const table = make_table(context, type, texts, FUNCTIONS, &options);
    unsetenv("SPARSEGPU_THREADS");
    CHECK(table_info(table).shapes == FUNCTIONS);
    const spg_vector *const x = make_vector(context, type, 3, (number[]){0.25, 0.5, 0.75});
    CHECK_CLOSE(values_at(context, table, x), wanted, FUNCTIONS, NULL, 64 * epsilon_of(type));
}

/* The last function underflows in such a call, which must still bring the careful pass. */
static void long_operations_with_many_uses_become_calls(spg_context *context)
{
    enum { FUNCTIONS = 7 };
    const spg_type type = usable(context, SPG_F64);
    const spg_functions_options options = table_options(true);
    const char *texts[FUNCTIONS] = {[FUNCTIONS - 1] = "log(x0**(x1*4000))/2000"};
    number wanted[FUNCTIONS] = {[FUNCTIONS - 1] = log(0.25)};
    for (int k = 0; k < FUNCTIONS - 1; k++) {
        texts[k] = format_text("sin(x0)*atan2(x0, x1)*x1**x0*exp(x0)*x1**%d", k + 2);
        wanted[k] = sin(0.25) * atan2(0.25, 0.5) * pow(0.5, 0.25) * exp(0.25) * pow(0.5, k + 2);
    }
    const spg_functions *const table = make_table(context, type, texts, FUNCTIONS, &options);
    const spg_functions *const few = make_table(context, type, texts, 2, &options);
    CHECK(strstr(table->body.data, "outlined_SIN_") && strstr(table->body.data, "outlined_POW_"));
    CHECK(strstr(table->body.data, "try_EXP_") && !strstr(few->body.data, "outlined"));
    const spg_vector *const x = make_vector(context, type, 2, (number[]){0.25, 0.5});
    CHECK_CLOSE(values_at(context, table, x), wanted, FUNCTIONS, NULL, 64 * epsilon_of(type));
}

/* NVIDIA's assembler has taken it for one, so that a negative product seemed to underflow. */
static void a_product_of_two_calls_is_no_square(spg_context *context)
{
    const spg_functions_options options = table_options(true);
    const char *const texts[] = {"abs(cos(x0)*cos(x1))", "cos(x0)*cos(x1)*cos(x0*x1)"};
    const number wanted[] = {-cos(1) * cos(3), cos(1) * cos(3) * cos(3)};
    const spg_functions *const table = make_table(context, SPG_F32, texts, 2, &options);
    const spg_vector *const x = make_vector(context, SPG_F32, 2, (number[]){1, 3});
    CHECK(strstr(table->body.data, "outlined_COS_"));
    CHECK_CLOSE(values_at(context, table, x), wanted, 2, NULL, 64 * epsilon_of(SPG_F32));
    CHECK(*(const int32_t *)download_buffer(table->doubted) == 0);
}

static void printed_derivatives_give_their_values(spg_context *context)
{
    const char *const names[] = {"rosenbrock", "powerflow", "logistic", "nonsmooth"};
    need_f64(context);
    for (int i = 0; i < 2 * COUNT(names); i++) {
        const char *const stem = data_path(format_text("expressions/%s", names[i / 2]));
        const spg_functions_options options = table_options(i % 2);
        spg_functions *table;
        spg_vector *x;
        spg_vector *y;
        note("%s, %s", stem, i % 2 ? "compiled" : "interpreted");
        OK(spg_functions_load(context, format_text("%s.expr", stem), SPG_F64, &options, &table));
        OK(spg_dense_load(context, format_text("%s.x.mtx", stem), SPG_F64, &x));
        OK(spg_dense_load(context, format_text("%s.expected.mtx", stem), SPG_F64, &y));
        spg_vector *const actual =
            make_vector(context, SPG_F64, table_info(own(table)).count, NULL);
        OK(spg_functions_eval(table, own(x), actual));
        OK(spg_axpy(spg_scalar_real(-1), own(y), actual));
        double error;
        double size;
        OK(spg_nrm2(actual, &error));
        OK(spg_nrm2(y, &size));
        CHECK(error <= 1e-14 * size);
    }
}

const test_case test_cases[] = {
    CASE(the_syntax_is_that_of_sympy_and_c, 0),
    CASE(julias_syntax_and_listed_names_are_read, 0),
    CASE(errors_give_the_line_the_column_and_the_name, 0),
    CASE(kinks_and_untaken_branches_leak_nothing, 0),
    CASE(parameters_change_without_compiling, 0),
    CASE(kernels_call_functions_by_index, 0),
    CASE(lists_pick_functions, 0),
    CASE(a_sum_of_a_million_terms_is_ordinary, 0),
    CASE(any_number_of_threads_reads_the_same, 0),
    CASE(threads_lay_out_many_shapes, 0),
    CASE(long_operations_with_many_uses_become_calls, 0),
    CASE(a_product_of_two_calls_is_no_square, 0),
    CASE(printed_derivatives_give_their_values, 0),
    {0},
};
