/* Batches of small systems with one pattern, against cuDSS's uniform batch. --parts takes cudss. */
#include "direct.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SYSTEMS = 10000 };

/* `values` and `B` have a column for each system. */
typedef struct family {
    host_csr A;
    int64_t count;
    double *values, *B;
} family;

typedef struct operands {
    spg_matrix *A;
    spg_dense *values, *B, *X;
    spg_batch *batch;
} operands;

typedef bool coupling(int32_t i, int32_t j, double chance);

static bool in_chain(int32_t i, int32_t j, double chance)
{
    (void)chance;
    return abs(i - j) <= 1;
}

/* Like a chemical mechanism: three species react with half of the others, and the rest with about
 * five of like size. */
static bool in_network(int32_t i, int32_t j, double chance)
{
    return i == j || chance < (i < 3 || j < 3 ? 0.5 : abs(i - j) <= 10 ? 0.25 : 0);
}

/* The diagonal dominates. */
static host_csr coupled(int32_t n, coupling *couples)
{
    double *const chances = random_values((int64_t)n * n, 3);
    host_csr A = {n,
                  n,
                  0,
                  allocate(n + 1, sizeof(int32_t)),
                  allocate((int64_t)n * n, sizeof(int32_t)),
                  allocate((int64_t)n * n, sizeof(double))};
    for (int32_t i = 0; i < n; A.starts[++i] = A.nnz) {
        int32_t diagonal = 0;
        for (int32_t j = 0; j < n; j++)
            if (couples(i, j, fabs(chances[i * n + j]))) {
                diagonal = i == j ? A.nnz : diagonal;
                A.indices[A.nnz] = j;
                A.values[A.nnz++] = -1;
            }
        A.values[diagonal] = A.nnz - A.starts[i];
    }
    free(chances);
    return A;
}

/* Each entry varies by up to a tenth, the diagonal upwards and the others downwards. */
static family family_of(host_csr A)
{
    const int64_t count = (int64_t)ceil(SYSTEMS * bench.scale);
    const family f = {A, count, random_values(count * A.nnz, 1), random_values(count * A.rows, 2)};
#pragma omp parallel for
    for (int64_t s = 0; s < count; s++)
        for (int32_t i = 0; i < A.rows; i++)
            for (int32_t k = A.starts[i]; k < A.starts[i + 1]; k++) {
                double *const value = &f.values[s * A.nnz + k];
                *value = A.values[k] * (1 + fabs(*value) * (A.indices[k] == i ? 0.1 : -0.1));
            }
    return f;
}

/* Exits unless every system has ‖b − A·x‖ ≤ tolerance·‖b‖. */
static void check_residuals(const char *who, const family *f, const spg_dense *X, double tolerance)
{
    const host_csr A = f->A;
    double *const x = download_values(X);
    int64_t failed = 0;
#pragma omp parallel for reduction(+ : failed)
    for (int64_t s = 0; s < f->count; s++) {
        double squares[2] = {0};
        for (int32_t i = 0; i < A.rows; i++) {
            double residual = f->B[s * A.rows + i];
            squares[1] += residual * residual;
            for (int32_t k = A.starts[i]; k < A.starts[i + 1]; k++)
                residual -= f->values[s * A.nnz + k] * x[s * A.rows + A.indices[k]];
            squares[0] += residual * residual;
        }
        failed += !(sqrt(squares[0] / squares[1]) <= tolerance);
    }
    free(x);
    if (failed > 0)
        fail("%s leaves %lld residuals above %g", who, (long long)failed, tolerance);
}

static operands upload(spg_context *context, const family *f)
{
    operands o = {.A = upload_csr(context, &f->A, SPG_F64)};
    const spg_order order = SPG_COLUMN_MAJOR;
    CHECK(spg_dense_create(context, SPG_F64, f->A.nnz, f->count, order, f->values, &o.values));
    CHECK(spg_dense_create(context, SPG_F64, f->A.rows, f->count, order, f->B, &o.B));
    CHECK(spg_dense_create(context, SPG_F64, f->A.rows, f->count, order, NULL, &o.X));
    return o;
}

static void release(const operands *o)
{
    spg_matrix_destroy(o->A);
    spg_dense_destroy(o->values);
    spg_dense_destroy(o->B);
    spg_dense_destroy(o->X);
}

static void solve(void *user)
{
    const operands *const o = user;
    CHECK(spg_batch_solve(o->batch, o->values, o->B, o->X, NULL, 0));
}

static double time_ours(spg_context *context, const family *f, operands o, spg_method method,
                        spg_batch_info *info)
{
    const spg_batch_options options = {sizeof options, .method = method};
    CHECK(spg_batch_create(o.A, &options, &o.batch));
    CHECK(spg_batch_get_info(o.batch, info, sizeof *info));
    CHECK(spg_fill(spg_scalar_real(NAN), o.X));
    const double seconds = time_on_device(context, solve, &o);
    check_residuals(spg_method_name(method), f, o.X, method == SPG_METHOD_LU ? 1e-12 : 1.001e-8);
    spg_batch_destroy(o.batch);
    return seconds;
}

static double time_cudss(const family *f, const operands *o)
{
    if (!wants_part("cudss"))
        return NAN;
    CHECK(spg_fill(spg_scalar_real(NAN), o->X));
    const double seconds = time_batch_peer(o->A, o->values, o->B, o->X);
    if (!isnan(seconds))
        check_residuals("cuDSS", f, o->X, 1e-12);
    return seconds;
}

static double time_second_backend(const family *f)
{
    if (bench.context_count < 2)
        return NAN;
    spg_batch_info info;
    const operands o = upload(bench.contexts[1], f);
    const double seconds = time_ours(bench.contexts[1], f, o, SPG_METHOD_LU, &info);
    release(&o);
    return seconds;
}

static void add_row(const char *name, host_csr A)
{
    const family f = family_of(A);
    const operands o = upload(bench.contexts[0], &f);
    spg_batch_info info;
    const double iterative = time_ours(bench.contexts[0], &f, o, SPG_METHOD_BICGSTAB, &info);
    const double direct = time_ours(bench.contexts[0], &f, o, SPG_METHOD_LU, &info);
    const double peer = time_cudss(&f, &o);
    const double other = time_second_backend(&f);
    const double cells[] = {A.rows,       A.nnz,        (double)info.factor_entries,
                            1e3 * direct, 1e3 * peer,   peer / direct,
                            1e3 * other,  peer / other, 1e3 * iterative};
    table_text(name);
    for (int32_t i = 0; i < COUNT(cells); i++)
        table_number(cells[i]);
    release(&o);
    free_csr(&A);
    free(f.values);
    free(f.B);
}

int main(int argc, char **argv)
{
    static const char *const columns[] = {"Pattern", "Rows",    "Entries", "Factor",   "LU",
                                          "cuDSS",   "× cuDSS", "OpenCL",  "OpenCL ×", "BiCGStab"};
    static const int32_t rows[] = {50, 200, 500};
    bench_start(argc, argv);
    table_begin("Batches, refactored and solved, ms", columns, COUNT(columns));
    for (int32_t i = 0; i < COUNT(rows) && wants_case("chain"); i++)
        add_row("chain", coupled(rows[i], in_chain));
    for (int32_t i = 0; i < COUNT(rows) && wants_case("network"); i++)
        add_row("network", coupled(rows[i], in_network));
    for (int32_t i = 0; i < COUNT(rows) && wants_case("grid2d"); i++)
        add_row("grid2d", make_system(CONVECTION2D, rows[i] / pow(700, 2)).A);
    for (int32_t i = 0; i < COUNT(rows) && wants_case("grid3d"); i++)
        add_row("grid3d", make_system(CONVECTION3D, rows[i] / pow(48, 3)).A);
    table_end();
    bench_end();
    return 0;
}
