/* Seeded random expressions: the compiled path, the interpreter and the host must agree, and
 * derivatives must agree with central differences of the host's values. */
#include "support/tables.h"

#include <math.h>

enum { VARIABLES = 4 };

/* Each form keeps its argument inside its domain. */
/* clang-format off */
#define FORMS(X) \
    X("(%s + %s)", a + b) \
    X("(%s - 2.5*%s)", a - 2.5 * b) \
    X("(-%s*%s)", -a *b) \
    X("(%s/(3 + %s**2))", a / (3 + b * b)) \
    X("((2 + sin(%s))**cos(%s))", pow(2 + sin(a), cos(b))) \
    X("atan2(%s, 2 + cos(%s))", atan2(a, 2 + cos(b))) \
    X("hypot(%s, exp(tanh(%s)))", hypot(a, exp(tanh(b)))) \
    X("Max(%s, 0.3 - %s)", fmax(a, 0.3 - b)) \
    X("Min(%s, Abs(%s) - 0.7)", fmin(a, fabs(b) - 0.7)) \
    X("(x0 < x1 ? %s : %s)", x[0] < x[1] ? a : b) \
    X("(x0 > x1 ? %s : %s)", x[0] > x[1] ? a : b) \
    X("(log(1 + %s**2)*atan(%s))", log(1 + a * a) * atan(b)) \
    X("(asin(sin(%s)/2) + acos(cos(%s)/3))", asin(sin(a) / 2) + acos(cos(b) / 3)) \
    X("(sinh(sin(%s))*cosh(cos(%s)))", sinh(sin(a)) * cosh(cos(b))) \
    X("(asinh(%s) + acosh(2 + %s**2))", asinh(a) + acosh(2 + b * b)) \
    X("(atanh(sin(%s)/2) - tan(cos(%s)))", atanh(sin(a) / 2) - tan(cos(b))) \
    X("(erf(%s)*erfc(%s))", erf(a) * erfc(b)) \
    X("(exp2(sin(%s)) + expm1(cos(%s)))", exp2(sin(a)) + expm1(cos(b))) \
    X("(log2(2 + sin(%s)) + log10(2 + cos(%s)))", log2(2 + sin(a)) + log10(2 + cos(b))) \
    X("(log1p(%s**2)/cbrt(1 + %s**4))", log1p(a *a) / cbrt(1 + pow(b, 4))) \
    X("(gamma(2 + sin(%s)) + lgamma(cos(%s)/4 - 0.5))", tgamma(2 + sin(a)) + lgamma(cos(b) / 4 - 0.5)) \
    X("(sqrt(1 + %s**2)*(2 + sin(%s))**-3)", sqrt(1 + a * a) * pow(2 + sin(b), -3)) \
    X("fmod(9 + sin(%s)/9, 2 + sin(%s)/99)", fmod(9 + sin(a) / 9, 2 + sin(b) / 99)) \
    X("remainder(8 + sin(%s)/9, 2 + sin(%s)/99)", remainder(8 + sin(a) / 9, 2 + sin(b) / 99)) \
    X("Mod(sin(%s)/9 - 9, 2 + sin(%s)/99)", sin(a) / 9 - 9 + 5 * (2 + sin(b) / 99)) \
    X("copysign(%s, -2 + sin(%s))", -fabs(a))
/* clang-format on */

#define TEXT_OF(text, value) text,
static const char *const form_texts[] = {FORMS(TEXT_OF)};

static double apply_form(int form, double a, double b, const double *x)
{
#define VALUE_OF(text, value) value,
    const double values[] = {FORMS(VALUE_OF)};
    return values[form];
}

/* Walks the expression that the random stream describes, giving its value at x, and its text too if
 * that is asked for. */
static double walk(int depth, int form, const double *x, char **text)
{
    if (depth == 0) {
        const int variable = (int)random_below(VARIABLES);
        const int factor = 1 + (int)random_below(9);
        if (text)
            *text = format_text("(%d*x%d/8)", factor, variable);
        return factor * x[variable] / 8;
    }
    char *parts[2] = {NULL, NULL};
    double values[2];
    for (int i = 0; i < 2; i++) {
        const int inner_depth = (int)random_below(depth);
        values[i] =
            walk(inner_depth, (int)random_below(COUNT(form_texts)), x, text ? &parts[i] : NULL);
    }
    if (text)
        *text = format_text(form_texts[form], parts[0], parts[1]);
    return apply_form(form, values[0], values[1], x);
}

static const double point[VARIABLES] = {0.40625, 0.921875, -1.140625, 1.703125};

static double value_near(int function, int depth, const double *steps, char **text)
{
    double x[VARIABLES];
    for (int v = 0; v < VARIABLES; v++)
        x[v] = point[v] + (steps ? steps[v] : 0);
    seed_random(1000 + (uint64_t)function);
    return walk(depth, function % COUNT(form_texts), x, text);
}

/* By variable i, and then by j unless that is negative. */
static double difference(int function, int depth, int i, int j)
{
    const double step = j < 0 ? 1e-6 : 1e-4;
    double sum = 0;
    for (int corner = 0; corner < (j < 0 ? 2 : 4); corner++) {
        double steps[VARIABLES] = {0};
        steps[i] += corner & 1 ? -step : step;
        steps[j < 0 ? 0 : j] += j < 0 ? 0 : corner & 2 ? -step : step;
        sum += (corner == 0 || corner == 3 ? 1 : -1) * value_near(function, depth, steps, NULL);
    }
    return j < 0 ? sum / (2 * step) : sum / (4 * step * step);
}

static void check_tables(spg_context *context, spg_type type, int count, int depth, bool compiled,
                         int order)
{
    char **const texts = allocate(count, sizeof *texts);
    number *const expected = allocate(count, sizeof *expected);
    number *const jacobian = allocate((int64_t)count * VARIABLES, sizeof *jacobian);
    number gradient[VARIABLES] = {0};
    number hessian[VARIABLES * VARIABLES] = {0};
    for (int f = 0; f < count; f++) {
        expected[f] = value_near(f, depth, NULL, &texts[f]);
        for (int i = 0; i < VARIABLES; i++)
            gradient[i] += jacobian[f * VARIABLES + i] = difference(f, depth, i, -1);
        for (int i = 0; i < VARIABLES * VARIABLES; i++)
            hessian[i] += difference(f, depth, i / VARIABLES, i % VARIABLES);
    }
    const spg_functions_options options = table_options(compiled);
    const spg_functions *const table =
        make_table(context, type, (const char *const *)texts, count, &options);
    const spg_vector *const x =
        make_vector(context, type, VARIABLES, (number[]){point[0], point[1], point[2], point[3]});
    CHECK(table_info(table).compiled_shapes == (compiled ? table_info(table).shapes : 0));
    CHECK_CLOSE(values_at(context, table, x), expected, count, NULL, 500 * epsilon_of(type));
    if (order >= 1)
        CHECK_CLOSE(derivative_at(table, false, x), jacobian, (int64_t)count * VARIABLES, NULL,
                    1e-7 + 500 * epsilon_of(type));
    if (order >= 2) {
        CHECK_CLOSE(values_at(context, gradient_of(table), x), gradient, VARIABLES, NULL, 1e-6);
        CHECK_CLOSE(derivative_at(table, true, x), hessian, (int64_t)VARIABLES * VARIABLES, NULL,
                    2e-4);
    }
}

static void the_interpreter_agrees_with_the_host(spg_context *context)
{
    check_tables(context, SPG_F32, 4 * COUNT(form_texts), 2, false, 1);
    need_f64(context);
    check_tables(context, SPG_F64, 10 * COUNT(form_texts), 3, false, 2);
}

static void compiled_shapes_agree_with_the_host(spg_context *context)
{
    check_tables(context, usable(context, SPG_F64), COUNT(form_texts), 1, true, 1);
}

const test_case test_cases[] = {
    CASE(the_interpreter_agrees_with_the_host, 0),
    CASE(compiled_shapes_agree_with_the_host, 0),
    {0},
};
