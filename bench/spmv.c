/* The sparse matrix-vector product against cuSPARSE, or on a CPU against a plain OpenMP loop.
 * --parts: f64, values, middle, real, f32, transposed, small. */
#include "spmv_cases.h"
#include "spmv_peers.h"

#include <math.h>
#include <stdlib.h>

#define MICROSECONDS 1e6

/* What tuning is told will follow: a long solve's worth. */
enum { EXPECTED_PRODUCTS = 10000 };

/* A matrix with an x, and their product on the host. */
typedef struct problem {
    const char *name;
    host_csr A;
    spg_op op;
    double *x;
    double *y;
} problem;

static problem make_problem(const char *name, host_csr A, spg_op op)
{
    const bool plain = op == SPG_OP_NONE;
    const problem made = {name, A, op, random_values(plain ? A.cols : A.rows, 1),
                          allocate(plain ? A.rows : A.cols, sizeof(double))};
    if (plain)
        host_multiply(&A, made.x, made.y);
    for (int32_t row = 0; !plain && row < A.rows; row++)
        for (int32_t k = A.starts[row]; k < A.starts[row + 1]; k++)
            made.y[A.indices[k]] += A.values[k] * made.x[row];
    return made;
}

static void free_problem(problem *p)
{
    free(p->x);
    free(p->y);
}

static int64_t length_of_y(const product *p)
{
    return p->op == SPG_OP_NONE ? p->host->rows : p->host->cols;
}

static product upload(spg_context *context, const problem *from, spg_type type)
{
    product p = {context, &from->A, from->y, type, from->op, upload_csr(context, &from->A, type),
                 NULL,    NULL};
    p.x = upload_vector(context, from->x, from->op == SPG_OP_NONE ? from->A.cols : from->A.rows,
                        type);
    p.y = upload_vector(context, NULL, length_of_y(&p), type);
    return p;
}

static void release(const product *p)
{
    spg_matrix_destroy(p->A);
    spg_vector_destroy(p->x);
    spg_vector_destroy(p->y);
}

double check_and_time(const product *p, const char *name, void (*call)(void *user), void *user)
{
    CHECK(spg_fill(spg_scalar_real(NAN), p->y));
    call(user);
    double *const y = download_values(p->y);
    check_result(name, y, p->expected, length_of_y(p), p->type);
    free(y);
    return time_on_device(p->context, call, user);
}

static void multiply(void *user)
{
    const product *const p = user;
    CHECK(spg_spmv(p->op, spg_scalar_real(1), p->A, p->x, spg_scalar_real(0), p->y));
}

static void retune(void *user)
{
    const product *const p = user;
    spg_tune_options options;
    CHECK(spg_tune_options_init(&options, sizeof options));
    options.op = p->op;
    options.products = EXPECTED_PRODUCTS;
    CHECK(spg_matrix_untune(p->A));
    CHECK(spg_matrix_tune(p->A, &options));
}

static void refresh(void *user)
{
    const product *const p = user;
    spg_buffer *values;
    CHECK(spg_matrix_get_buffers(p->A, NULL, NULL, &values));
    CHECK(spg_buffer_mark_written(values));
    CHECK(spg_matrix_refresh(p->A));
    spg_buffer_destroy(values);
}

typedef struct our_times {
    double untuned, tuned, tuning, refreshing;
    spg_tune_info info;
} our_times;

static our_times time_ours(product *p)
{
    our_times times = {.untuned = check_and_time(p, "the untuned product", multiply, p)};
    times.tuning = time_on_device(p->context, retune, p);
    times.refreshing = time_on_device(p->context, refresh, p);
    times.tuned = check_and_time(p, "the tuned product", multiply, p);
    CHECK(spg_matrix_get_tune_info(p->A, p->op, &times.info, sizeof times.info));
    return times;
}

/* The tuned product on the second backend; NaN if there is none. */
static double time_on_second(const problem *from, spg_type type)
{
    if (bench.context_count < 2)
        return NAN;
    product p = upload(bench.contexts[1], from, type);
    retune(&p);
    const double seconds = check_and_time(&p, "the product on OpenCL", multiply, &p);
    release(&p);
    return seconds;
}

static void copy_buffer(void *user)
{
    spg_buffer **const pair = user;
    CHECK(spg_buffer_copy(pair[0], pair[1]));
}

/* Bytes read and written in a second by a large copy. */
static double copy_bandwidth(void)
{
    static double bandwidth;
    const int64_t bytes = (int64_t)(fmin(bench.scale, 1) * (1 << 30));
    spg_buffer *pair[2];
    if (bandwidth > 0)
        return bandwidth;
    for (int32_t i = 0; i < 2; i++)
        CHECK(spg_buffer_create(bench.contexts[0], SPG_U8, bytes, NULL, &pair[i]));
    bandwidth = 2 * (double)bytes / time_on_device(bench.contexts[0], copy_buffer, pair);
    spg_buffer_destroy(pair[0]);
    spg_buffer_destroy(pair[1]);
    return bandwidth;
}

static void add_costs(const product *p, const our_times *ours)
{
    const double bytes =
        (double)p->host->nnz * (double)(spg_type_size(p->type) + 4) + 4.0 * p->host->rows;
    table_number(ours->tuning / ours->untuned);
    table_number(ours->refreshing / ours->untuned);
    table_number((double)ours->info.extra_bytes / bytes);
}

static const char *const gpu_columns[] = {
    "matrix", "M entries", "layout", "tuned",     "untuned",  "OpenCL", "floor",   "CSR",   "best",
    "format", "× CSR",     "× best", "untuned ×", "OpenCL ×", "tuning", "refresh", "memory"};

static void add_gpu_row(const problem *from, spg_type type)
{
    product p = upload(bench.contexts[0], from, type);
    const our_times ours = time_ours(&p);
    const peer_times peer = time_cusparse(&p, from->op == SPG_OP_NONE);
    const double second = time_on_second(from, type);
    const double floor_bytes =
        ((double)from->A.nnz + from->A.rows + from->A.cols) * (double)spg_type_size(type);
    table_text(from->name);
    table_number(from->A.nnz / 1e6);
    table_text(ours.info.layout);
    const double times[] = {ours.tuned, ours.untuned, second, floor_bytes / copy_bandwidth(),
                            peer.csr,   peer.best};
    for (int32_t i = 0; i < COUNT(times); i++)
        table_number(times[i] * MICROSECONDS);
    table_text(peer.best_format);
    table_number(peer.csr / ours.tuned);
    table_number(peer.best / ours.tuned);
    table_number(peer.csr / ours.untuned);
    table_number(ours.tuned / second);
    add_costs(&p, &ours);
    release(&p);
}

static void multiply_on_host(void *user)
{
    const problem *const p = user;
    host_multiply(&p->A, p->x, p->y);
}

static const char *const cpu_columns[] = {"matrix", "layout", "tuned", "OpenMP", "× OpenMP"};

static void add_cpu_row(problem *from)
{
    product p = upload(bench.contexts[0], from, SPG_F64);
    const our_times ours = time_ours(&p);
    const double loop = time_on_host(multiply_on_host, from);
    table_text(from->name);
    table_text(ours.info.layout);
    table_number(ours.tuned * MICROSECONDS);
    table_number(loop * MICROSECONDS);
    table_number(loop / ours.tuned);
    release(&p);
}

static const char *const small_columns[] = {"matrix", "nonzeros", "tuned",
                                            "OpenCL", "CSR",      "× CSR"};

static void add_small_row(const problem *from)
{
    product p = upload(bench.contexts[0], from, SPG_F64);
    retune(&p);
    const double ours = check_and_time(&p, from->name, multiply, &p);
    const double peer = time_cusparse(&p, false).csr;
    table_text(from->name);
    table_number(from->A.nnz);
    table_number(ours * MICROSECONDS);
    table_number(time_on_second(from, SPG_F64) * MICROSECONDS);
    table_number(peer * MICROSECONDS);
    table_number(peer / ours);
    release(&p);
}

static bool is_on_cpu(void) { return device_of(bench.contexts[0]).kind == SPG_DEVICE_CPU; }

typedef struct report {
    const char *part, *title;
    case_group group;
    spg_type type;
    spg_op op;
} report;

static void add_row(const char *name, const host_csr *A, void *user)
{
    const report *const r = user;
    problem p = make_problem(name, *A, r->op);
    if (is_on_cpu())
        add_cpu_row(&p);
    else if (r->group == SMALL)
        add_small_row(&p);
    else
        add_gpu_row(&p, r->type);
    free_problem(&p);
}

static void print_report(report r)
{
    if (is_on_cpu())
        table_begin(r.title, cpu_columns, COUNT(cpu_columns));
    else if (r.group == SMALL)
        table_begin(r.title, small_columns, COUNT(small_columns));
    else
        table_begin(r.title, gpu_columns, COUNT(gpu_columns));
    for_each_case(r.group, add_row, &r);
    table_end();
}

int main(int argc, char **argv)
{
    static const report reports[] = {
        {"f64", "Large matrices with random values, µs", LARGE, SPG_F64, SPG_OP_NONE},
        {"values", "Large matrices with few or symmetric values, µs", OWN_VALUES, SPG_F64,
         SPG_OP_NONE},
        {"middle", "Generated matrices of middle size, µs", MIDDLE, SPG_F64, SPG_OP_NONE},
        {"real", "Real matrices of middle size, µs", REAL, SPG_F64, SPG_OP_NONE},
        {"f32", "Large matrices in f32, µs", LARGE, SPG_F32, SPG_OP_NONE},
        {"transposed", "Large matrices transposed, µs", LARGE, SPG_F64, SPG_OP_TRANSPOSE},
        {"small", "Small real matrices, µs", SMALL, SPG_F64, SPG_OP_NONE}};
    bench_start(argc, argv);
    for (int32_t i = 0; i < (is_on_cpu() ? 1 : COUNT(reports)); i++)
        if (wants_part(reports[i].part))
            print_report(reports[i]);
    bench_end();
    return EXIT_SUCCESS;
}
