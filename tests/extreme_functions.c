/* Seeded random expressions at very large and very small arguments. Values, slopes and Hessians
 * must agree with forward differentiation in long double, within a running bound on what rounding
 * to the table's type can do (Higham 2002, section 3.3). */
#include "support/tables.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

/* A number, and a bound on its error in the table's type. */
typedef struct bounded {
    long double value, error;
} bounded;

static long double unit;  /* the table's epsilon */
static bool is_uncertain; /* an error has grown past where first-order bounds hold */

static bounded exactly(long double value) { return (bounded){value, 0}; }

static bounded rounded(long double value, long double error)
{
    return (bounded){value, error + unit * fabsl(value)};
}

static bounded plus(bounded a, bounded b) { return rounded(a.value + b.value, a.error + b.error); }

static bounded times(bounded a, bounded b)
{
    return rounded(a.value * b.value,
                   fabsl(a.value) * b.error + fabsl(b.value) * a.error + a.error * b.error);
}

static bounded scaled(long double factor, bounded a) { return times(exactly(factor), a); }

/* A function's value at a, given its slope there and the distance over which that holds. */
static bounded image(bounded a, long double value, long double slope, long double reach)
{
    is_uncertain |= a.error > reach / 64;
    return rounded(value, fabsl(slope) * a.error);
}

static bounded power(bounded a, long double p)
{
    const long double value = powl(a.value, p);
    return image(a, value, p * value / a.value, fabsl(a.value));
}

static bounded exponential(bounded a) { return image(a, expl(a.value), expl(a.value), 1); }

static bounded sine(bounded a) { return image(a, sinl(a.value), cosl(a.value), 1); }

static bounded cosine(bounded a) { return image(a, cosl(a.value), sinl(a.value), 1); }

static bounded hyperbolic_sine(bounded a) { return image(a, sinhl(a.value), coshl(a.value), 1); }

static bounded hyperbolic_cosine(bounded a) { return image(a, coshl(a.value), sinhl(a.value), 1); }

/* A function of two variables: its value, two slopes, and second derivatives 00, 01 and 11. */
enum { PARTS = 6 };
typedef struct jet {
    bounded part[PARTS];
} jet;

static jet sum(jet a, long double factor, jet b)
{
    for (int k = 0; k < PARTS; k++)
        a.part[k] = plus(a.part[k], scaled(factor, b.part[k]));
    return a;
}

static bounded cross(jet a, jet b, int k)
{
    const int i = 1 + (k > 3);
    const int j = 1 + (k > 4);
    return plus(times(a.part[i], b.part[j]), times(a.part[j], b.part[i]));
}

static jet product(jet a, jet b)
{
    jet c = {{times(a.part[0], b.part[0])}};
    for (int k = 1; k < PARTS; k++)
        c.part[k] = plus(plus(times(a.part[k], b.part[0]), times(a.part[0], b.part[k])),
                         k < 3 ? exactly(0) : cross(a, b, k));
    return c;
}

/* f(a), given f and its two derivatives there. */
static jet chain(jet a, bounded f, bounded first, bounded second)
{
    jet c = {{f}};
    for (int k = 1; k < PARTS; k++)
        c.part[k] = plus(times(first, a.part[k]),
                         k < 3 ? exactly(0) : times(second, scaled(0.5, cross(a, a, k))));
    return c;
}

static jet raised(jet a, long double p)
{
    const bounded u = a.part[0];
    return chain(a, power(u, p), scaled(p, power(u, p - 1)), scaled(p * (p - 1), power(u, p - 2)));
}

static jet exp_of(jet a)
{
    const bounded e = exponential(a.part[0]);
    return chain(a, e, e, e);
}

/* log(shift + a), for a shift of 0 or 1. */
static jet log_of(int shift, jet a)
{
    const bounded u = a.part[0];
    const bounded v = plus(exactly(shift), u);
    return chain(a, image(u, shift ? log1pl(u.value) : logl(u.value), 1 / v.value, fabsl(v.value)),
                 power(v, -1), scaled(-1, power(v, -2)));
}

/* atan, whose slope is (1 + u^2)^-1, or asinh, whose slope is (1 + u^2)^-1/2. */
static jet arc(long double (*f)(long double), long double p, jet a)
{
    const bounded u = a.part[0];
    const bounded v = plus(exactly(1), times(u, u));
    return chain(a, image(u, f(u.value), powl(v.value, p), sqrtl(v.value)), power(v, p),
                 scaled(2 * p, times(u, power(v, p - 1))));
}

/* A function whose second derivative is `sign` times itself. */
static jet wave(jet a, bounded (*f)(bounded), bounded (*slope)(bounded), int sign)
{
    return chain(a, f(a.part[0]), slope(a.part[0]), scaled(sign, f(a.part[0])));
}

#define ONE ((jet){{{1, 0}}})
#define SINH(a) wave(a, hyperbolic_sine, hyperbolic_cosine, 1)
#define COSH(a) wave(a, hyperbolic_cosine, hyperbolic_sine, 1)

/* clang-format off */
#define FORMS(X) \
    X(0, "(%s + %s)", sum(a, 1, b)) \
    X(1, "(%s - 3*%s)", sum(a, -3, b)) \
    X(2, "(%s*%s)", product(a, b)) \
    X(3, "(%s/%s)", product(a, raised(b, -1))) \
    X(4, "(%s**3/%s**2)", product(raised(a, 3), raised(b, -2))) \
    X(5, "sqrt(%s**2 + %s**2)", raised(sum(raised(a, 2), 1, raised(b, 2)), 0.5)) \
    X(6, "hypot(%s, 2*%s)", raised(sum(raised(a, 2), 4, raised(b, 2)), 0.5)) \
    X(7, "((%s**2)**1.25/sqrt(1 + %s**2))", product(raised(raised(a, 2), 1.25), raised(sum(ONE, 1, raised(b, 2)), -0.5))) \
    X(8, "(exp(%s)*%s)", product(exp_of(a), b)) \
    X(9, "(exp(%s)/(1 + exp(%s)))", product(exp_of(a), raised(sum(ONE, 1, exp_of(b)), -1))) \
    X(10, "log(exp(%s) + exp(%s))", log_of(0, sum(exp_of(a), 1, exp_of(b)))) \
    X(11, "log(%s**2 + exp(%s))", log_of(0, sum(raised(a, 2), 1, exp_of(b)))) \
    X(12, "(log1p(%s**2)/%s)", product(log_of(1, raised(a, 2)), raised(b, -1))) \
    X(13, "(atan(%s)*asinh(%s))", product(arc(atanl, -1, a), arc(asinhl, -0.5, b))) \
    X(14, "(sinh(%s)/cosh(%s))", product(SINH(a), raised(COSH(b), -1))) \
    X(15, "(tanh(%s)*%s)", product(product(SINH(a), raised(COSH(a), -1)), b)) \
    X(16, "(sin(atan(%s))/%s)", product(wave(arc(atanl, -1, a), sine, cosine, -1), raised(b, -1)))
/* clang-format on */

#define TEXT_OF(form, text, value) text,
static const char *const form_texts[] = {FORMS(TEXT_OF)};

static jet apply_form(int form, jet a, jet b)
{
#define CASE_OF(form, text, value) \
    case form: \
        return value;
    switch (form) {
        FORMS(CASE_OF)
    default:
        FAIL("there is no form %d", form);
    }
}

static jet random_expression(int depth, const number *x, int first, char **text)
{
    if (depth == 0) {
        const int variable = (int)random_below(2);
        jet leaf = {{exactly(creal(x[first + variable]))}};
        leaf.part[1 + variable] = exactly(1);
        *text = format_text("x%d", first + variable);
        return leaf;
    }
    char *texts[2];
    const int form = (int)random_below(COUNT(form_texts));
    const jet a = random_expression((int)random_below(depth), x, first, &texts[0]);
    const jet b = random_expression((int)random_below(depth), x, first, &texts[1]);
    *text = format_text(form_texts[form], texts[0], texts[1]);
    return apply_form(form, a, b);
}

/* Of any size that the type holds, or about where exp leaves its range. */
static double random_argument(spg_type type)
{
    const int range = type == SPG_F32 ? 120 : 1000;
    const double mantissa = (double)(1024 + random_below(1024)) / (random_below(2) ? 1024 : -1024);
    return random_below(2) ? ldexp(mantissa, (int)random_below(2LL * range) - range)
                           : mantissa * (double)(1 + random_below(range));
}

/* Draws until the reference is sound. */
static jet random_function(spg_type type, int depth, number *x, int first, char **text)
{
    for (;;) {
        x[first] = random_argument(type);
        x[first + 1] = random_argument(type);
        is_uncertain = false;
        feclearexcept(FE_ALL_EXCEPT);
        const volatile jet f = random_expression(depth, x, first, text);
        if (!is_uncertain && !fetestexcept(FE_OVERFLOW | FE_UNDERFLOW | FE_INVALID | FE_DIVBYZERO))
            return f;
    }
}

/* True if the bound is tight enough for the check to mean much. */
static bool check_part(spg_type type, int part, double actual, bounded wanted)
{
    const long double greatest = type == SPG_F32 ? FLT_MAX : DBL_MAX;
    const long double least = type == SPG_F32 ? FLT_MIN : DBL_MIN;
    const long double allowed = 8 * wanted.error + least;
    const bool may_overflow = fabsl(wanted.value) + allowed > greatest;
    if (isfinite(actual) ? fabsl(actual - wanted.value) > allowed : !may_overflow)
        FAIL("part %d is %.17g, not %.17Lg within %Lg", part, actual, wanted.value, allowed);
    return isfinite(actual) && allowed < fabsl(wanted.value) / 100;
}

static int check_batch(spg_context *context, spg_type type, int count, int depth, bool compiled)
{
    const int64_t n = 2LL * count;
    char **const texts = allocate(count, sizeof *texts);
    number *const point = allocate(n, sizeof *point);
    jet *const wanted = allocate(count, sizeof *wanted);
    unit = epsilon_of(type);
    for (int i = 0; i < count; i++)
        wanted[i] = random_function(type, depth, point, 2 * i, &texts[i]);
    spg_functions_options options = table_options(compiled);
    options.variable_count = n;
    const spg_functions *const table =
        make_table(context, type, (const char *const *)texts, count, &options);
    const spg_vector *const x = make_vector(context, type, n, point);
    const number *const y = values_at(context, table, x);
    const number *const J = derivative_at(table, false, x);
    const number *const H = derivative_at(table, true, x);
    int tight = 0;
    for (int64_t i = 0; i < count; i++) {
        const number *const corner = H + 2 * i * (n + 1);
        const number parts[PARTS] = {y[i],      J[i * n + 2 * i], J[i * n + 2 * i + 1],
                                     corner[0], corner[1],        corner[n + 1]};
        note("%s at (%.17g, %.17g), %s", texts[i], creal(point[2 * i]), creal(point[2 * i + 1]),
             spg_type_name(type));
        for (int k = 0; k < PARTS; k++)
            tight += check_part(type, k, creal(parts[k]), wanted[i].part[k]);
    }
    return tight;
}

static void check_type(spg_context *context, spg_type type, int count, int depth, bool compiled)
{
    if (LDBL_MAX_EXP <= DBL_MAX_EXP)
        skip("long double has no more range than double");
    const int batches = compiled ? 1 : (int)sized(10, 1);
    int tight = 0;
    for (int batch = 0; batch < batches; batch++) {
        seed_random(1000 * (uint64_t)type + (uint64_t)batch);
        tight += check_batch(context, type, count, depth, compiled);
    }
    printf("# %s: %d of %d numbers were held to 1%% or better\n", spg_type_name(type), tight,
           batches * count * PARTS);
    CHECK(tight > batches * count);
}

static void interpreted_functions_agree_with_long_double(spg_context *context)
{
    check_type(context, SPG_F32, (int)sized(300, 12), 3, false);
    need_f64(context);
    check_type(context, SPG_F64, (int)sized(300, 12), 3, false);
}

static void compiled_functions_agree_with_long_double(spg_context *context)
{
    check_type(context, usable(context, SPG_F64), 12, 1, true);
}

const test_case test_cases[] = {
    CASE(interpreted_functions_agree_with_long_double, 0),
    CASE(compiled_functions_agree_with_long_double, 0),
    {0},
};
