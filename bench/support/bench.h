/* What the benchmarks share: options, generated inputs, timing, checking and the table.
 * Every failure prints a line and exits. */
#ifndef BENCH_H
#define BENCH_H

#include "sparsegpu.h"

#include "../../tools/support/program.h"

#define CHECK(call) check_status(call, __FILE__, __LINE__)

void check_status(spg_status status, const char *file, int32_t line);

/* options.c */
typedef struct bench_options {
    double scale;     /* --scale: of the suite's sizes; 1 on a GPU, 1/16 otherwise */
    uint64_t seed;    /* --seed */
    const char *data; /* --data: a folder of Matrix Market files; $SPARSEGPU_TEST_DATA/matrices */
    bool json;        /* --json */
    /* --device, or else the best of each backend, if they are the same kind of device */
    spg_context *contexts[2];
    int32_t context_count;
} bench_options;

extern bench_options bench;

/* Reads the command line and opens the devices; `bench_end` closes them. */
void bench_start(int argc, char **argv);
void bench_end(void);
spg_device_info device_of(const spg_context *context);

/* True unless --only names others: --only grid2d,rmat for matrices, and --parts for tables. */
bool wants_case(const char *name);
bool wants_part(const char *name);

/* suite.c: CSR from 0, sorted and unique, with random values. */
typedef struct host_csr {
    int32_t rows, cols, nnz;
    int32_t *starts;
    int32_t *indices;
    double *values;
} host_csr;

enum { SUITE_SIZE = 8 };
extern const char *const suite_names[SUITE_SIZE];

/* `scale` multiplies the rows, and so about the entries. Besides the suite's own names it takes
 * "cloud", "shuffled", "blocks", "powerlaw", and "mixed", which stacks a stencil, a mesh and a
 * graph. */
host_csr suite_matrix(const char *name, double scale);

/* recipe.c: new random values, equal across the diagonal. */
void make_symmetric(host_csr *A);

/* Uniform in (−1, 1); `stream` tells vectors apart. */
double *random_values(int64_t count, uint64_t stream);

/* systems.c: `scale` multiplies the rows. */
typedef struct host_system {
    host_csr A;
    spg_factor_kind kind;
} host_system;

enum { POISSON3D, POISSON2D, ELASTICITY, CONVECTION2D, CONVECTION3D, GENERATED_SYSTEMS = 7 };
extern const char *const system_names[GENERATED_SYSTEMS];
host_system make_system(int32_t which, double scale);
host_csr jumping_system(double scale);

/* matrices.c */
void free_csr(host_csr *A);
host_csr transposed_csr(const host_csr *A);
host_csr download_csr(const spg_matrix *A);

/* The paths of the files in --data, then NULL; and a real one of them, or false if it is complex.
 */
char **data_files(void);
bool load_csr(const char *path, host_csr *A);

/* A new array of `type`, f32 or f64. */
void *values_as(spg_type type, const double *values, int64_t count);
spg_matrix *upload_csr(spg_context *context, const host_csr *A, spg_type type);
spg_vector *upload_vector(spg_context *context, const double *values, int64_t count, spg_type type);
double *download_values(const spg_dense *dense);

/* y = A·x, on all the host's cores. */
void host_multiply(const host_csr *A, const double *x, double *y);

/* Exits unless ‖actual − expected‖ / ‖expected‖ is within the rounding of `type`. */
void check_result(const char *what, const double *actual, const double *expected, int64_t count,
                  spg_type type);

/* timing.c: seconds per call, the median of several batches after a warm-up. The first times the
 * context's queue with device events; the second reads the host's clock. */
double time_on_device(spg_context *context, void (*call)(void *user), void *user);
double time_on_host(void (*call)(void *user), void *user);
double median(double *times, size_t count); /* sorts them */

/* table.c: Markdown, or one JSON object to a table. Cells go left to right, and a NaN is blank. */
void table_begin(const char *title, const char *const *columns, int32_t count);
void table_text(const char *text);
void table_number(double value);

/* Adds a row with the geometric mean of each column whose name holds "×", and prints the table. */
void table_end(void);

#endif
