/* Long sums inside terms, and weighted tables, against second-order forward differentiation on the
 * host and against closed forms. */
#include "support/tables.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Past 64, so that a sum of them all is evaluated in two levels. */
enum { N = 67 };

/* An expression's text, and its value and derivatives at `point`. */
typedef struct jet {
    const char *text;
    double value, slopes[N], curvatures[N * N];
} jet;

static number point[N];

static const jet *constant(const char *text, double value)
{
    jet *const made = allocate(1, sizeof *made);
    made->text = text;
    made->value = value;
    return made;
}

static const jet *variable(int32_t i)
{
    jet *const made = (jet *)constant(format_text("x%d", i), creal(point[i]));
    made->slopes[i] = 1;
    return made;
}

/* f(a, b), given f, f_a, f_b, f_aa and f_ab; f_bb is 0. */
static const jet *compose(const char *text, const jet *a, const jet *b, const double f[5])
{
    jet *const made = (jet *)constant(text, f[0]);
    for (int32_t i = 0; i < N; i++) {
        made->slopes[i] = f[1] * a->slopes[i] + f[2] * b->slopes[i];
        for (int32_t j = 0; j < N; j++)
            made->curvatures[i * N + j] =
                f[1] * a->curvatures[i * N + j] + f[2] * b->curvatures[i * N + j] +
                f[3] * a->slopes[i] * a->slopes[j] +
                f[4] * (a->slopes[i] * b->slopes[j] + b->slopes[i] * a->slopes[j]);
    }
    return made;
}

static const jet *plus(const jet *a, const jet *b)
{
    return compose(format_text("%s + %s", a->text, b->text), a, b,
                   (double[5]){a->value + b->value, 1, 1});
}

/* Neither is a bare sum. */
static const jet *times(const jet *a, const jet *b)
{
    return compose(format_text("%s*%s", a->text, b->text), a, b,
                   (double[5]){a->value * b->value, b->value, a->value, 0, 1});
}

static const jet *larger(const jet *a, const jet *b)
{
    const bool first = a->value > b->value;
    return compose(format_text("%s, %s", a->text, b->text), a, b,
                   (double[5]){fmax(a->value, b->value), first, !first});
}

/* Other names leave the value as it is. */
static const jet *call(const char *name, const jet *a)
{
    const double u = a->value;
    const struct {
        const char *name;
        double f[5];
    } rules[] = {{"exp", {exp(u), exp(u), 0, exp(u)}},
                 {"log", {log(u), 1 / u, 0, -1 / (u * u)}},
                 {"sin", {sin(u), cos(u), 0, -sin(u)}},
                 {"sqrt", {sqrt(u), 0.5 / sqrt(u), 0, -0.25 / (u * sqrt(u))}},
                 {name, {u, 1}}};
    int32_t rule = 0;
    while (strcmp(rules[rule].name, name) != 0)
        rule++;
    return compose(format_text("%s(%s)", name, a->text), a, a, rules[rule].f);
}

static const jet *fold(const jet *(*join)(const jet *, const jet *), const jet *(*part)(int32_t),
                       int32_t begin, int32_t end)
{
    const jet *whole = part(begin);
    for (int32_t i = begin + 1; i < end; i++)
        whole = join(whole, part(i));
    return whole;
}

static const jet *square(int32_t i) { return times(variable(i), variable(i)); }

static const jet *exponential(int32_t i) { return call("exp", variable(i)); }

static const jet *scaled(int32_t i)
{
    return times(constant(format_text("%d/64", i - 20), (i - 20) / 64.0), variable(i));
}

static const jet *wave(int32_t i) { return call("sin", fold(plus, scaled, 9 * i, 9 * i + 34)); }

static const jet *short_wave(int32_t i)
{
    return call("sin", fold(plus, scaled, 9 * i, 9 * i + 9));
}

/* Many terms share each variable. */
static const jet *coupling(int32_t i) { return times(variable(i % 3), variable(i % 7)); }

enum { FUNCTIONS = 11 };

static void make_jets(const jet *jets[FUNCTIONS])
{
    for (int32_t i = 0; i < N; i++)
        point[i] = 0.625 + (i * 37 % N) / 80.0;
    const jet *const budget = call("", plus(fold(plus, square, 0, N), constant("-1", -1)));
    const jet *const all[FUNCTIONS] = {
        times(constant("p", 3), budget),
        call("log", fold(plus, exponential, 0, N)),
        plus(call("sqrt", fold(plus, square, 5, 45)), square(60)),
        times(variable(7), budget),
        times(wave(0), wave(3)),
        call("exp", fold(plus, wave, 0, 4)),
        call("sin", fold(plus, short_wave, 0, 7)),
        call("log", fold(plus, coupling, 0, 260)),
        fold(times, variable, 0, 41),
        call("exp", call("Max", fold(larger, square, 0, N))),
        times(variable(1), exponential(2)),
    };
    memcpy((void *)jets, (const void *)all, sizeof all);
}

static spg_functions *table_of(spg_context *context, const jet *const *jets, bool compiled)
{
    const char *texts[FUNCTIONS];
    for (int32_t f = 0; f < FUNCTIONS; f++)
        texts[f] = jets[f]->text;
    spg_functions_options options = table_options(compiled);
    options.compile_threshold = 30;
    options.compile_budget = compiled ? 200 : 0;
    options.parameter_names = (const char *[]){"p"};
    options.parameter_count = 1;
    spg_functions *const table =
        make_table(context, usable(context, SPG_F64), texts, FUNCTIONS, &options);
    OK(spg_functions_set_parameter(table, "p", 3));
    return table;
}

static spg_functions *weighted_by(const spg_functions *table, const spg_vector *weights)
{
    spg_functions *weighted;
    OK(spg_functions_weighted(table, weights, &weighted));
    return own(weighted);
}

/* Within rounding of the largest of them. */
static void check_all(spg_type type, const number *actual, const double *wanted, int32_t count)
{
    number *const expected = allocate(count, sizeof *expected);
    double size = 0;
    for (int32_t i = 0; i < count; i++) {
        expected[i] = wanted[i];
        size = fmax(size, fabs(wanted[i]));
    }
    CHECK_CLOSE(actual, expected, count, NULL, 4 * N * epsilon_of(type) * size);
}

static const jet *weighted_sum(const jet *const *jets, const number *weights)
{
    const jet *sum = constant("", 0);
    for (int32_t f = 0; f < FUNCTIONS; f++)
        sum = plus(sum, times(constant("", creal(weights[f])), jets[f]));
    return sum;
}

static void values_and_jacobians_match_forward_differentiation(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const jet *jets[FUNCTIONS];
    make_jets(jets);
    const spg_vector *const x = make_vector(context, type, N, point);
    for (int32_t compiled = 0; compiled < 2; compiled++) {
        const spg_functions *const table = table_of(context, jets, compiled);
        const number *const y = values_at(context, table, x);
        const number *const J = derivative_at(table, false, x);
        for (int64_t f = 0; f < FUNCTIONS; f++) {
            note("%.60s, %s", jets[f]->text, compiled ? "compiled" : "interpreted");
            check_all(type, y + f, &jets[f]->value, 1);
            check_all(type, J + f * N, jets[f]->slopes, N);
        }
    }
}

/* Each function alone, and then all at once. The weights change after the derivatives are made. */
static void weights_give_the_lagrangians_derivatives(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const jet *jets[FUNCTIONS];
    make_jets(jets);
    const spg_vector *const x = make_vector(context, type, N, point);
    spg_vector *const weights = make_vector(context, type, FUNCTIONS, NULL);
    const spg_functions *const weighted = weighted_by(table_of(context, jets, false), weights);
    const spg_functions *const gradient = gradient_of(weighted);
    spg_derivative *hessian;
    spg_matrix *H;
    OK(spg_functions_hessian(weighted, &hessian));
    OK(spg_derivative_get_matrix(own(hessian), &H));
    own(H);
    for (int32_t f = (int32_t)sized(0, FUNCTIONS); f <= FUNCTIONS; f++) {
        note("%.60s", f < FUNCTIONS ? jets[f]->text : "all");
        number *const w = f < FUNCTIONS ? repeated(0, FUNCTIONS) : random_numbers(type, FUNCTIONS);
        w[f % FUNCTIONS] = -1.5;
        OK(spg_dense_upload(weights, pack_values(type, FUNCTIONS, w)));
        const jet *const sum = weighted_sum(jets, w);
        check_all(type, values_at(context, gradient, x), sum->slopes, N);
        OK(spg_derivative_update(hessian, x));
        check_all(type, from_device(H).values, sum->curvatures, N * N);
    }
}

static void a_weighted_gradient_gives_products_with_the_hessian(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const jet *jets[FUNCTIONS];
    make_jets(jets);
    const number *const w = random_numbers(type, FUNCTIONS);
    const number *const v = random_numbers(type, N);
    const spg_functions *const first = gradient_of(
        weighted_by(table_of(context, jets, false), make_vector(context, type, FUNCTIONS, w)));
    const spg_functions *const second =
        gradient_of(weighted_by(first, make_vector(context, type, N, v)));
    const jet *const sum = weighted_sum(jets, w);
    double product[N] = {0};
    for (int32_t i = 0; i < N * N; i++)
        product[i / N] += sum->curvatures[i] * creal(v[i % N]);
    check_all(type, values_at(context, second, make_vector(context, type, N, point)), product, N);
}

static void a_weight_of_zero_hides_its_function(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const char *const texts[] = {"log(x0) + 1/x1", "x0**2*x1 + x0**3"};
    const spg_functions *const table = make_table(context, type, texts, 2, NULL);
    const spg_functions *const weighted =
        weighted_by(table, make_vector(context, type, 2, (number[]){0, 3}));
    const spg_vector *const x = make_vector(context, type, 2, (number[]){-2, 0});
    CHECK_EQUAL(values_at(context, weighted, x), ((number[]){0, -24}), 2);
    CHECK_EQUAL(derivative_at(weighted, true, x), ((number[]){-36, -12, -12, 0}), 4);
    spg_functions *refused;
    REFUSED(spg_functions_weighted(table, make_vector(context, type, 3, NULL), &refused),
            SPG_ERROR_INVALID_ARGUMENT, "weights");
}

static spg_program *caller_of(spg_context *context, const spg_functions *table)
{
    spg_program *program;
    OK(spg_program_create(context, table_info(table).type, SPG_I32, &program));
    OK(spg_program_add_functions(own(program), "slope", table));
    OK(spg_program_add_source(
        program, "caller.cl",
        "SPG_FUNCTION void call(spg_functions_in g, spg_vector_in x, spg_vector_inout y)\n"
        "{ if (spg_global_id() < spg_length(y))\n"
        "      SPG_AT(y, spg_global_id()) = slope(g, spg_global_id(), x); }\n"));
    return program;
}

static void kernels_and_lists_call_them_by_index(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const jet *jets[FUNCTIONS];
    make_jets(jets);
    const number *const w = random_numbers(type, FUNCTIONS);
    spg_vector *const weights = make_vector(context, type, FUNCTIONS, NULL);
    const spg_functions *const gradient =
        gradient_of(weighted_by(table_of(context, jets, false), weights));
    spg_program *const program = caller_of(context, gradient);
    OK(spg_dense_upload(weights, pack_values(type, FUNCTIONS, w)));
    const double *const slopes = weighted_sum(jets, w)->slopes;
    const spg_vector *const x = make_vector(context, type, N, point);
    const int32_t called = (int32_t)sized(N, 2);
    spg_vector *const y = make_vector(context, type, called, NULL);
    const spg_arg args[] = {spg_in_functions(gradient), spg_in_vector(x), spg_inout_vector(y)};
    OK(spg_launch(program, "call", called, args, COUNT(args), NULL));
    check_all(type, download(y), slopes, called);

    spg_vector *const pair = make_vector(context, type, 2, NULL);
    OK(spg_functions_eval_list(gradient, make_buffer(context, SPG_I32, 2, (int32_t[]){40, 3}), x,
                               pair));
    check_all(type, download(pair), (double[]){slopes[40], slopes[3]}, 2);
    OK(spg_functions_eval_list(gradient, make_buffer(context, SPG_I32, 2, (int32_t[]){0, N}), x,
                               pair));
    REFUSED(spg_context_finish(context), SPG_ERROR_OUT_OF_RANGE, "function 67");
}

/* `form` holds one %s, for the sum over i of `before`, i and `after`. */
static spg_functions *table_around_sum(spg_context *context, const char *form, const char *before,
                                       const char *after, int32_t count)
{
    char *const text = allocate((int64_t)count * 24 + 64, 1);
    const char *const hole = strstr(form, "%s");
    char *end = text + sprintf(text, "%.*s", (int)(hole - form), form);
    for (int32_t i = 0; i < count; i++)
        end += sprintf(end, "%s%s%d%s", i ? " + " : "", before, i, after);
    sprintf(end, "%s", hole + 2);
    const spg_functions_options options = table_options(false);
    return make_table(context, usable(context, SPG_F64), (const char *[]){text}, 1, &options);
}

static void check_hessian(const spg_functions *table, const spg_vector *x, int32_t n,
                          double diagonal, double elsewhere)
{
    double *const wanted = allocate((int64_t)n * n, sizeof *wanted);
    for (int32_t i = 0; i < n * n; i++)
        wanted[i] = i % (n + 1) == 0 ? diagonal : elsewhere;
    check_all(table_info(table).type, derivative_at(table, true, x), wanted, n * n);
}

static void log_sum_exp_has_its_hessian_at_any_height(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const int32_t n = (int32_t)sized(400, 33);
    const spg_functions *const table = table_around_sum(context, "log(%s)", "exp(x", ")", n);
    for (int32_t height = -1000; height <= sized(1000, -1000); height += 1000) {
        note("at %d", height);
        const spg_vector *const x = make_vector(context, type, n, repeated(height, n));
        check_all(type, values_at(context, table, x), (double[]){height + log(n)}, 1);
        check_hessian(table, x, n, 1.0 / n - 1.0 / n / n, -1.0 / n / n);
    }
}

static void norms_survive_underflow_and_their_kink(spg_context *context)
{
    const spg_type type = usable(context, SPG_F64);
    const double tiny = type == SPG_F32 ? 0x1p-100 : 0x1p-800;
    const int32_t n = 36;
    const spg_vector *const zero = make_vector(context, type, n, NULL);
    const spg_functions *const norm = table_around_sum(context, "sqrt(%s)", "x0*x", "", n);
    CHECK_EQUAL(values_at(context, norm, make_vector(context, type, n, repeated(tiny, n))),
                (number[]){6 * tiny}, 1);
    const spg_functions *const kinked = table_around_sum(context, "sqrt(%s)", "x", "**2", n);
    CHECK_EQUAL(values_at(context, gradient_of(kinked), zero), repeated(0, n), n);
    if (sized(true, false))
        check_hessian(table_around_sum(context, "sqrt(%s)**2", "x", "**2", n), zero, n, 2, 0);
}

static void a_budget_times_a_multiplier_stays_sparse(spg_context *context)
{
    need_full_size();
    const spg_type type = usable(context, SPG_F64);
    const int32_t n = 100000;
    const spg_functions *const table = table_around_sum(context, "x100000*(%s - 1)", "x", "**2", n);
    const spg_vector *const x = make_vector(context, type, n + 1, repeated(2, n + 1));
    number *const slopes = repeated(8, n + 1);
    slopes[n] = 4 * n - 1;
    CHECK_EQUAL(derivative_at(table, false, x), slopes, n + 1);
    spg_derivative *hessian;
    spg_matrix *H;
    OK(spg_functions_hessian(table, &hessian));
    OK(spg_derivative_get_matrix(own(hessian), &H));
    OK(spg_derivative_update(hessian, x));
    const reference arrow = from_device(own(H));
    CHECK(arrow.nnz == 3LL * n);
    CHECK_EQUAL(arrow.values, repeated(4, 3LL * n), 3LL * n);
}

static void what_would_be_quadratic_is_refused(spg_context *context)
{
    need_full_size();
    const spg_functions *const table = table_around_sum(context, "sqrt(%s)", "x", "**2", 50000);
    spg_derivative *hessian;
    REFUSED(spg_functions_hessian(table, &hessian), SPG_ERROR_OVERFLOW, "makes this matrix dense");
    spg_program *program;
    OK(spg_program_create(context, table_info(table).type, SPG_I32, &program));
    REFUSED(spg_program_add_functions(own(program), "slope", gradient_of(table)),
            SPG_ERROR_UNSUPPORTED, "use spg_functions_eval");
}

const test_case test_cases[] = {
    CASE(values_and_jacobians_match_forward_differentiation, 0),
    CASE(weights_give_the_lagrangians_derivatives, 0),
    CASE(a_weighted_gradient_gives_products_with_the_hessian, 0),
    CASE(a_weight_of_zero_hides_its_function, 0),
    CASE(kernels_and_lists_call_them_by_index, 0),
    CASE(log_sum_exp_has_its_hessian_at_any_height, 0),
    CASE(norms_survive_underflow_and_their_kink, 0),
    CASE(a_budget_times_a_multiplier_stays_sparse, 0),
    CASE(what_would_be_quadratic_is_refused, 0),
    {0},
};
