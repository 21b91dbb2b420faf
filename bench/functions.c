/* Tables of functions: from text to the first result with no kernel cached, and evaluation against
 * a kernel written by hand for the shapes and against one CPU thread. --parts: few, different, ten.
 */
#include "support/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { FEW = 20, VARIABLES = 4, LEAVES = 4, LONG_LEAVES = 12, TEXT_BYTES = 400 };

/* Function i is leaf 0, joined to each further leaf by an operation that two bits of its shape
 * choose. Leaf k is c[k]·x[v[k mod 4]]. Tables are slot by slot, with equal shapes together. */
typedef struct workload {
    int32_t count, leaves;
    int32_t *shapes, *targets, *indices;
    double *constants, *x, *y;
} workload;

static const char *const by_hand =
    "#define LEAF(k) (constants[(k) * count + i] * x[indices[(k) * count + i]])\n"
    "#define JOIN(how, a, b) ((how) == 0 ? a + b : (how) == 1 ? a * b : (how) == 2 ? a / (2 + b) : "
    "a - sin(b))\n"
    "#define SHAPE(s) case s: v = JOIN(s & 3, v, LEAF(1)); v = JOIN(s >> 2 & 3, v, LEAF(2)); \\\n"
    "                         v = JOIN(s >> 4, v, LEAF(3)); break;\n"
    "#define FIVE(s) SHAPE((s)) SHAPE((s + 3)) SHAPE((s + 6)) SHAPE((s + 9)) SHAPE((s + 12))\n"
    "SPG_FUNCTION void by_hand(spg_i32 count, SPG_GLOBAL const spg_i32 *shapes,\n"
    "    SPG_GLOBAL const spg_i32 *targets, SPG_GLOBAL const spg_i32 *indices,\n"
    "    SPG_GLOBAL const double *constants, SPG_GLOBAL const double *x, SPG_GLOBAL double *y)\n"
    "{\n"
    "    const spg_i64 i = spg_global_id();\n"
    "    if (i >= count) return;\n"
    "    double v = LEAF(0);\n"
    "    switch (shapes[i]) { FIVE(0) FIVE(15) FIVE(30) FIVE(45) }\n"
    "    y[targets[i]] = v;\n"
    "}\n";

static workload make_workload(int32_t count, bool few)
{
    const int32_t leaves = few ? LEAVES : LONG_LEAVES;
    const workload w = {count,
                        leaves,
                        allocate(count, 4),
                        allocate(count, 4),
                        allocate((int64_t)count * VARIABLES, 4),
                        random_values((int64_t)count * leaves, 2),
                        random_values(count, 1),
                        allocate(count, 8)};
    for (int64_t i = 0; i < (int64_t)count * leaves; i++)
        w.constants[i] = round(w.constants[i] * 999) / 1000;
    for (int32_t i = 0; i < count; i++) {
        const int32_t each = count / FEW;
        w.shapes[i] = few ? 3 * (i / each) : (int32_t)((uint32_t)i * 2654435761U % (1U << 22));
        w.targets[i] = few ? i % each * FEW + i / each : i;
        for (int32_t k = 0; k < VARIABLES; k++)
            w.indices[(int64_t)k * count + i] = (w.targets[i] + k * k) % count;
    }
    return w;
}

static int32_t join_of(const workload *w, int32_t i, int32_t leaf)
{
    return w->shapes[i] >> 2 * (leaf - 1) & 3;
}

static void interpret_on_host(void *user)
{
    const workload *const w = user;
    for (int32_t i = 0; i < w->count; i++) {
        double value = 0;
        for (int32_t k = 0; k < w->leaves; k++) {
            const double leaf = w->constants[(int64_t)k * w->count + i] *
                                w->x[w->indices[(int64_t)k % VARIABLES * w->count + i]];
            const int32_t how = k == 0 ? 0 : join_of(w, i, k);
            value = how == 0   ? value + leaf
                    : how == 1 ? value * leaf
                    : how == 2 ? value / (2 + leaf)
                               : value - sin(leaf);
        }
        w->y[w->targets[i]] = value;
    }
}

static char **print_functions(const workload *w)
{
    static const char *const forms[] = {" + %g*x%d)", "*(%g*x%d))", "/(2 + %g*x%d))",
                                        " - sin(%g*x%d))"};
    char **const texts = allocate(w->count, sizeof *texts);
#pragma omp parallel for
    for (int32_t i = 0; i < w->count; i++) {
        char text[TEXT_BYTES];
        int32_t length = snprintf(text, sizeof text, "%.*s", w->leaves, "((((((((((((((((");
        for (int32_t k = 0; k < w->leaves; k++)
            length += snprintf(text + length, sizeof text - (size_t)length,
                               k ? forms[join_of(w, i, k)] : "%g*x%d)",
                               w->constants[(int64_t)k * w->count + i],
                               w->indices[(int64_t)k % VARIABLES * w->count + i]);
        texts[w->targets[i]] = allocate(length, 1);
        snprintf(texts[w->targets[i]], (size_t)length + 1, "%s", text);
    }
    return texts;
}

typedef struct on_device {
    spg_functions *table;
    spg_vector *x, *y;
    spg_program *program;
    spg_arg args[7];
    int32_t count;
} on_device;

static void evaluate(void *user)
{
    CHECK(spg_functions_eval(((on_device *)user)->table, ((on_device *)user)->x,
                             ((on_device *)user)->y));
}

static void evaluate_by_hand(void *user)
{
    const on_device *const d = user;
    CHECK(spg_launch(d->program, "by_hand", d->count, d->args, COUNT(d->args), NULL));
}

static double check_and_time(spg_context *context, const workload *w, on_device *d,
                             void (*call)(void *))
{
    CHECK(spg_fill(spg_scalar_real(NAN), d->y));
    call(d);
    double *const y = download_values(d->y);
    check_result("a table's values", y, w->y, w->count, SPG_F64);
    free(y);
    return time_on_device(context, call, d);
}

static double time_by_hand(spg_context *context, const workload *w, on_device *d)
{
    spg_buffer *b[6];
    CHECK(spg_buffer_create(context, SPG_I32, w->count, w->shapes, &b[0]));
    CHECK(spg_buffer_create(context, SPG_I32, w->count, w->targets, &b[1]));
    CHECK(spg_buffer_create(context, SPG_I32, (int64_t)w->count * VARIABLES, w->indices, &b[2]));
    CHECK(spg_buffer_create(context, SPG_F64, (int64_t)w->count * LEAVES, w->constants, &b[3]));
    CHECK(spg_dense_get_buffer(d->x, &b[4]));
    CHECK(spg_dense_get_buffer(d->y, &b[5]));
    CHECK(spg_program_create(context, SPG_F64, SPG_I32, &d->program));
    CHECK(spg_program_add_source(d->program, "by_hand.cl", by_hand));
    d->args[0] = spg_arg_i32(w->count);
    for (int32_t i = 0; i < COUNT(b); i++)
        d->args[i + 1] = i < 5 ? spg_in_buffer(b[i]) : spg_inout_buffer(b[i]);
    const double seconds = check_and_time(context, w, d, evaluate_by_hand);
    for (int32_t i = 0; i < COUNT(b); i++)
        spg_buffer_destroy(b[i]);
    spg_program_destroy(d->program);
    return seconds;
}

static void add_row(spg_context *context, const workload *w, char **texts, double host_seconds)
{
    on_device d = {.x = upload_vector(context, w->x, w->count, SPG_F64),
                   .y = upload_vector(context, NULL, w->count, SPG_F64),
                   .count = w->count};
    const double start = seconds_now();
    CHECK(spg_functions_from_strings(context, SPG_F64, (const char *const *)texts, w->count, NULL,
                                     &d.table));
    evaluate(&d);
    CHECK(spg_context_finish(context));
    const double first = seconds_now() - start;
    struct rusage usage;
    spg_functions_info info;
    getrusage(RUSAGE_SELF, &usage);
    CHECK(spg_functions_get_info(d.table, &info, sizeof info));
    const double ours = check_and_time(context, w, &d, evaluate);
    const double hand = w->leaves == LEAVES ? time_by_hand(context, w, &d) : NAN;
    const double cells[] = {
        w->count,   (double)info.shapes, first,       (double)usage.ru_maxrss / 1024,
        ours * 1e6, hand * 1e6,          ours / hand, host_seconds / ours};
    table_text(device_of(context).id);
    for (int32_t i = 0; i < COUNT(cells); i++)
        table_number(cells[i]);
    spg_functions_destroy(d.table);
    spg_vector_destroy(d.x);
    spg_vector_destroy(d.y);
}

static void run(const char *part, double count, bool few, int32_t devices)
{
    if (!wants_part(part))
        return;
    workload w = make_workload(FEW * (int32_t)ceil(count * bench.scale / FEW), few);
    char **const texts = print_functions(&w);
    const double host_seconds = time_on_host(interpret_on_host, &w);
    for (int32_t i = 0; i < devices; i++)
        add_row(bench.contexts[i], &w, texts, host_seconds);
    for (int32_t i = 0; i < w.count; i++)
        free(texts[i]);
    void *const arrays[] = {texts, w.shapes, w.targets, w.indices, w.constants, w.x, w.y};
    for (int32_t i = 0; i < COUNT(arrays); i++)
        free(arrays[i]);
}

int main(int argc, char **argv)
{
    static const char *const columns[] = {"device",
                                          "functions",
                                          "shapes",
                                          "first result, s",
                                          "peak MB of the process",
                                          "evaluation, µs",
                                          "by hand, µs",
                                          "over by hand",
                                          "faster than a thread"};
    setenv("SPARSEGPU_CACHE_MB", "0", 1);
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    bench_start(argc, argv);
    table_begin("Tables of functions, f64", columns, COUNT(columns));
    run("few", 1e6, true, bench.context_count);
    run("different", 1e6, false, bench.context_count);
    run("ten", 1e7, true, 1);
    table_end();
    bench_end();
    return EXIT_SUCCESS;
}
