/* Functions that a plain evaluation gets wrong: by overflow, by cancellation, or at a kink. Each is
 * held to its closed form, in both types, compiled and interpreted. */
#include "support/tables.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A function of x0 and x1. `wanted` is its value, its two slopes, and its Hessian's entries 00, 01
 * and 11; ANY is not checked. */
typedef struct row {
    const char *text;
    double x[2];
    long double wanted[6];
} row;

#define ANY NAN

/* Gives the function variables of its own, so that one table serves all the rows. */
static char *with_variables_from(const char *text, int first)
{
    char *const renamed = allocate(4 * (int64_t)strlen(text), 1);
    for (char *end = renamed; *text; text++)
        if (text[0] == 'x' && (text[1] == '0' || text[1] == '1'))
            end += sprintf(end, "x%d", first + *++text - '0');
        else
            *end++ = *text;
    return renamed;
}

static void check_number(spg_type type, const char *what, number actual, long double exact)
{
    const double wanted = type == SPG_F32 ? (float)exact : (double)exact;
    const double least = type == SPG_F32 ? 0x1p-126 : 0x1p-1022;
    const double allowed = wanted == 0 ? least : 32 * epsilon_of(type) * fabs(wanted) + least;
    if (!isnan(wanted) && creal(actual) != wanted && !(fabs(creal(actual) - wanted) <= allowed))
        FAIL("%s is %.17g, not %.17g", what, creal(actual), wanted);
}

/* Compiling is what takes the time, so each set of rows is compiled in one type at most. */
static void check_rows(spg_context *context, spg_type type, const row *rows, int count, int order,
                       spg_type compiled_in)
{
    const int64_t n = 2L * count;
    const char **const texts = allocate(count, sizeof *texts);
    number *const point = allocate(n, sizeof *point);
    for (int i = 0; i < n; i++) {
        texts[i / 2] = with_variables_from(rows[i / 2].text, i / 2 * 2);
        point[i] = rows[i / 2].x[i % 2];
    }
    const spg_vector *const x = make_vector(context, type, n, point);
    for (int compiled = 0; compiled <= (type == usable(context, compiled_in)); compiled++) {
        spg_functions_options options = table_options(compiled);
        options.variable_count = n;
        const spg_functions *const table = make_table(context, type, texts, count, &options);
        const number *const y = values_at(context, table, x);
        const number *const J = order > 0 ? derivative_at(table, false, x) : NULL;
        const number *const H = order > 0 ? derivative_at(table, true, x) : NULL;
        for (int64_t i = 0; i < count; i++) {
            note("%s at (%g, %g), %s, %s", rows[i].text, rows[i].x[0], rows[i].x[1],
                 spg_type_name(type), compiled ? "compiled" : "interpreted");
            check_number(type, "the value", y[i], rows[i].wanted[0]);
            for (int k = 0; J && k < 2; k++)
                check_number(type, "a slope", J[i * n + 2 * i + k], rows[i].wanted[1 + k]);
            for (int k = 0; H && k < 3; k++)
                check_number(type, "a second derivative", H[(2 * i + (k > 0)) * n + 2 * i + k / 2],
                             rows[i].wanted[3 + k]);
        }
    }
}

static void in_both_types(spg_context *context, void (*check)(spg_context *, spg_type))
{
    check(context, SPG_F32);
    need_f64(context);
    check(context, SPG_F64);
}

static void check_notation(spg_context *context, spg_type type)
{
    const bool single = type == SPG_F32;
    const row rows[] = {
        {"Piecewise((10, (x0 > 0) ^ (x1 > 0)), (20, True))", {-1, 1}, {10}},
        {"Piecewise((10, (x0 > 0) ^ (x1 > 0)), (20, True))", {1, 1}, {20}},
        {"Piecewise((10, Xor(x0 > 0, x1 > 0)), (20, True))", {-1, 1}, {10}},
        {"(x0 > 0) ^ (x1 > 0) ^ Eq(x0, x1)", {1, 1}, {1}},
        {"(x0 > 0) ^ (x1 > 0) & (x1 > 5)", {1, 1}, {1}},
        {"(x0 > 0) | (x1 > 0) ^ True", {1, 1}, {1}},
        {"~(x0 > 0) ^ ITE(x0 > 0, x1 > 5, x1 > 0)", {1, 1}, {0}},
        {"(x0 > 0)^2 + 3^(x1 > 0) + x0^x1", {2, 3}, {12}},
        {"Mod(x0, 0.1)", {0.5}, {single ? 0.5 - 4.0 * 0.1F : 0.09999999999999998}},
        {"Mod(x0, 3)", {single ? 0x1p60 : 1e17}, {1}},
        {"Mod(x0, x1)", {-0x1p100, 7}, {5}},
        {"Mod(x0, x1)", {7, -2}, {-1}},
        {"x0 % x1", {-7, 3}, {2}},
        {"1 + 2*x0 % x1*3", {5, 4}, {7}},
        {"((x0 % x1) + x1) % x1", {-7, 3}, {2}},
        {"polygamma(0, x0)", {1}, {-0.57721566490153286L}},
        {"polygamma(1, x0)", {0.5}, {4.9348022005446793L}},
    };
    check_rows(context, type, rows, COUNT(rows), 0, SPG_F64);
}

static void xor_mod_and_polygamma_are_sympys(spg_context *context)
{
    in_both_types(context, check_notation);
}

static void what_could_mean_two_things_is_refused(spg_context *context)
{
    const char *const refusals[][2] = {
        {"Piecewise((1, x0 ^ x1), (2, True))", "write ** or Xor"},
        {"~(x0 ^ (x1 > 0))", "write ** or Xor"},
        {"(x0 > 0) ^ x1", "column 10: ^ between a truth value and a number"},
        {"2*(x0 > 0) ^ (x1 > 0)", "write ** or Xor"},
        {"polygamma(x0, x1)", "the order of polygamma"},
        {"polygamma(0.5, x1)", "the order of polygamma"},
        {"polygamma(x1)", "takes 2 arguments"},
    };
    spg_functions *table;
    for (int i = 0; i < COUNT(refusals); i++)
        REFUSED(spg_functions_from_strings(context, SPG_F32, refusals[i], 1, NULL, &table),
                SPG_ERROR_PARSE, refusals[i][1]);
}

/* e^t overflows, as does h^2; both exponents have few bits, so that they are exact. */
static void check_range(spg_context *context, spg_type type)
{
    const double t = type == SPG_F32 ? 96 : 800;
    const long double h = type == SPG_F32 ? 0x1p100 : 0x1p800;
    const double big = (double)h;
    const long double e = expl(1);
    const row rows[] = {
        {"exp(x0)/exp(x1)", {t + 1, t}, {e}},
        {"exp(x0)*exp(-x1)", {-t, -t - 1}, {e}},
        {"log(x0*exp(x0))", {big}, {h}},
        {"sqrt(x0**2 + x1**2)", {3 * big, 4 * big}, {5 * h}},
        {"sqrt(x0**2 + x1**2)", {3 / big, 4 / big}, {5 / h}},
        {"x0/sqrt(2*x0*x0 - x0*x1)", {big, big}, {1}},
        {"x0**2.5/x1**2.25", {big, big}, {powl(h, 0.25L)}},
        {"x0**2 < x1**3", {big, big}, {1}},
        {"Max(x0**2, x1**3)/x0**2", {big, big}, {h}},
        {"sign(x0*x1) + Heaviside(x0*x1)", {1 / big, 1 / big}, {2}},
        {"atan2(x0**2, x1**2)", {big, big}, {atanl(1)}},
        {"sin(x0**2)/x0", {1 / big}, {1 / h}},
        {"sinh(x0)/cosh(x0)", {-t}, {-1}},
        {"Mod(x0**2, 3)", {big}, {1}},
        {"log(erfc(x0))", {32}, {logl(erfcl(32))}},
        {"log(gamma(x0))", {t}, {lgammal(t)}},
        {"exp(x0) - exp(x1)", {t, t}, {0}},
        {"exp(x0)", {t}, {INFINITY}},
        {"1e60*x0*x1", {0x1p-100, 0x1p-100}, {1e60L * 0x1p-200L}},
        {"1e200*x0*1e200*1e-300*1e-100", {3}, {3}},
        {"exp(800)*exp(-x0)", {800}, {1}},
        {"(1.5e400*x0 + 1)*(x0*0.02e-398)", {1}, {3}},
    };
    check_rows(context, type, rows, COUNT(rows), 0, SPG_F32);
}

static void values_survive_overflow_on_the_way(spg_context *context)
{
    in_both_types(context, check_range);
}

/* Each operation where its operand, x0*x1, or its value is out of range. */
static void check_operations(spg_context *context, spg_type type)
{
    const double big = type == SPG_F32 ? 0x1p90 : 0x1p900;
    const double small = 1 / big;
    const double t = type == SPG_F32 ? 144 : 1200;
    const long double h = big;
    const long double log_square = 2 * logl(h);
    const row rows[] = {
        {"(tan(x0*x1) + asin(x0*x1) + atanh(x0*x1) + expm1(x0*x1))/x0/x1", {small, small}, {4}},
        {"erf(x0*x1)/x0/x1", {small, small}, {2 / sqrtl(4 * atanl(1))}},
        {"log(cosh(x0))/x0**2 + sinc(x0*x1) + acos(x0*x1)", {small, small}, {1.5 + 2 * atanl(1)}},
        {"gamma(x0*x1)*x0*x1 + 2*digamma(x0*x1)*x0*x1", {small, small}, {-1}},
        {"loggamma(x0*x1)", {small, small}, {log_square}},
        {"floor(-x0*x1) + 3*ceil(x0*x1) + round(x0*x1)", {small, small}, {2}},
        {"atan2(x0, x1)*x1/x0", {small, big}, {1}},
        {"atan2(-x0, -x1)", {small, big}, {-4 * atanl(1)}},
        {"log2(x0*x1)/log10(x0*x1)", {big, big}, {log2l(10)}},
        {"acosh(x0*x1) - asinh(-x0*x1)", {big, big}, {2 * (log_square + logl(2))}},
        {"cbrt(-2*x0*x1)", {big, big}, {-cbrtl(2 * h * h)}},
        {"(-x0)**17/x1**17", {big, big}, {-1}},
        {"acot(x0*x1)*x0*x1 + polygamma(1, x0*x1)*x0*x1", {big, big}, {2}},
        {"loggamma(x0*x1)/x0/x1", {big, big}, {log_square - 1}},
        {"digamma(x0*x1)", {big, big}, {log_square}},
        {"(trunc(x0*x1) + copysign(x0*x1, -1)/4 + Min(x0*x1, oo))/x0/x1", {big, big}, {1.75}},
        {"remainder(5*x0*x1, 3*x0*x1)/x0/x1 + 4*fmod(-x0*x1, 3)", {big, big}, {-5}},
        {"exp2(x0)/2**x1 + expm1(x0)*exp(-x0)", {t + 0.5, t}, {sqrtl(2) + 1}},
        {"log(-gamma(x0))", {-t - 0.5}, {lgammal(-t - 0.5)}},
        {"log(exp(x0)*exp(x1))", {big, 3 * big}, {4 * h}},
    };
    check_rows(context, type, rows, COUNT(rows), 0, SPG_AUTO);
}

static void every_operation_goes_beyond_the_range(spg_context *context)
{
    in_both_types(context, check_operations);
}

static void check_derivatives(spg_context *context, spg_type type)
{
    const double t = type == SPG_F32 ? 60 : 400;
    const long double h = type == SPG_F32 ? 0x1p30 : 0x1p300;
    const double far = type == SPG_F32 ? 0x1p120 : 0x1p1000;
    const long double tail = expl(-t);
    const long double ln2 = logl(2);
    const row rows[] = {
        {"log(1 + exp(x0))", {t}, {t, 1, 0, tail}},
        {"log(1 + exp(x0))", {-t}, {tail, tail, 0, tail}},
        {"log(1 + exp(x0))", {far}, {far, 1}},
        {"log1p(exp(x0))", {t}, {t, 1, 0, tail}},
        {"log(exp(x0) + exp(x1))", {t, t}, {t + ln2, 0.5, 0.5, 0.25, -0.25, 0.25}},
        {"log(exp(x0) + exp(x1))", {-t, -t}, {ln2 - t, 0.5, 0.5, 0.25, -0.25, 0.25}},
        {"log(3*exp(x0) - exp(x1))", {2 * t, 2 * t}, {2 * t + ln2, 1.5, -0.5, -0.75, 0.75, -0.75}},
        {"exp(x0)/(1 + exp(x0))", {t}, {1, tail, 0, -tail}},
        {"1/(1 + exp(-x0))", {-t}, {tail, tail, 0, tail}},
        {"1/(1 + exp(-x0))", {-far}, {0}},
        {"exp(-x0**2)", {far}, {0}},
        {"3*x0/(1 + x0)",
         {(double)h},
         {3 * h / (1 + h), 3 / powl(1 + h, 2), 0, -6 / powl(1 + h, 3)}},
        {"sqrt(1 + x0**2)", {(double)h}, {h, 1, 0, 1 / (h * h * h)}},
        {"x0/sqrt(1 + x0**2)", {(double)h}, {1, 1 / (h * h * h), 0, -3 / (h * h * h * h)}},
        {"log(cosh(x0))", {t / 2}, {t / 2 - ln2, 1, 0, 4 * tail}},
        {"asin(x0)", {(double)(1 / h)}, {1 / h, 1, 0, 1 / h}},
        {"Mod(x0, x1)", {1, 0.2}, {ANY, 1, -4}},
        {"sinc(x0)", {0}, {1, 0, 0, -1.0L / 3}},
        {"acot(x0)", {0}, {2 * atanl(1), -1}},
        {"acot(-x0)", {0}, {2 * atanl(1), 1}},
    };
    check_rows(context, type, rows, COUNT(rows), 2, SPG_F32);
}

static void derivatives_neither_overflow_nor_cancel(spg_context *context)
{
    in_both_types(context, check_derivatives);
}

static void check_kinks(spg_context *context, spg_type type)
{
    const row rows[] = {
        {"Abs(x0)**2", {0}, {0, 0, 0, 2}},
        {"Abs(x0 - x1)**2", {3, 3}, {0, 0, 0, 2, -2, 2}},
        {"Abs(exp(x0) - 1)**2", {0}, {0, 0, 0, 2}},
        {"sqrt(x0**2 + x1**2)**2/2", {0, 0}, {0, 0, 0, 1, 0, 1}},
        {"hypot(x0 - 1, x1)**2", {1, 0}, {0, 0, 0, 2, 0, 2}},
        {"cos(Abs(x0))", {0}, {1, 0, 0, -1}},
        {"tan(Abs(x0))**2", {0}, {0, 0, 0, 2}},
        {"sqrt(x0**4)", {0}, {0, 0, 0, 2}},
        {"sqrt(x0)**2", {0}, {0, 1, 0, ANY}},
        {"log1p(exp(-Abs(x0))) + Max(x0, 0)", {0}, {logl(2), 0.5, 0, 0.25}},
        {"Max(x0, x1)*Min(x0, x1)", {2, 2}, {4, 2, 2, 0, 1, 0}},
        /* These have no limit, and keep the conventions. */
        {"Abs(x0)*Abs(x1)", {0, 0}, {0}},
        {"sqrt((x0 - 1)**2 + (x1 - 3)**2)", {1, 3}, {0, 0, 0, ANY, ANY, ANY}},
        {"x0 > 0 ? Abs(x0)**2 : 3*Abs(x0)**2", {0}, {0, 0, 0, 6}},
    };
    check_rows(context, type, rows, COUNT(rows), 2, SPG_F64);
}

static void smooth_functions_of_kinks_have_their_derivatives(spg_context *context)
{
    in_both_types(context, check_kinks);
}

static const char *const caller =
    "SPG_FUNCTION void call(spg_functions_in f, spg_functions_in g, spg_vector_in x,\n"
    "                       spg_vector_inout y)\n"
    "{\n"
    "    if (spg_global_id() == 0)\n"
    "        SPG_AT(y, 0) = total(f, 0, x) * ratio(g, 0, x);\n"
    "}\n";

/* So many terms are evaluated one by one. The first two overflow, and the sum does not. */
static void long_sums_survive_terms_that_overflow(spg_context *context)
{
    const char *text = "x0*x1 - x0*x2";
    for (int i = 0; i < 40; i++)
        text = format_text("%s + x0", text);
    const spg_functions *const f = make_table(context, SPG_F32, &text, 1, NULL);
    const spg_vector *const x = make_vector(context, SPG_F32, 3, (number[]){0x1p120, 1024, 1000});
    const number sum[] = {0x1p126};
    CHECK_EQUAL(values_at(context, f, x), sum, 1);

    spg_vector *const y = make_vector(context, SPG_F32, 1, NULL);
    const spg_functions *const g =
        make_table(context, SPG_F32, (const char *[]){"x0**2/(x0*x0)"}, 1, NULL);
    spg_program *program;
    OK(spg_program_create(context, SPG_F32, SPG_I32, &program));
    OK(spg_program_add_functions(own(program), "total", f));
    OK(spg_program_add_functions(program, "ratio", g));
    OK(spg_program_add_source(program, "caller.cl", caller));
    const spg_arg args[] = {spg_in_functions(f), spg_in_functions(g), spg_in_vector(x),
                            spg_inout_vector(y)};
    OK(spg_launch(program, "call", 1, args, COUNT(args), NULL));
    CHECK_EQUAL(download(y), sum, 1);
}

const test_case test_cases[] = {
    CASE(xor_mod_and_polygamma_are_sympys, 0),
    CASE(what_could_mean_two_things_is_refused, 0),
    CASE(values_survive_overflow_on_the_way, 0),
    CASE(every_operation_goes_beyond_the_range, 0),
    CASE(derivatives_neither_overflow_nor_cancel, 0),
    CASE(smooth_functions_of_kinks_have_their_derivatives, 0),
    CASE(long_sums_survive_terms_that_overflow, 0),
    {0},
};
