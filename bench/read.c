/* Reading Matrix Market files, at two sizes ten times apart. The time is the process's CPU time for
 * the whole of spg_matrix_load, from a file in the page cache: parsing, sorting and uploading. */
#include "support/bench.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 3 };

/* Larger files would only take longer to write. */
#define LARGEST_SCALE 0.125

typedef struct file_form {
    const char *name;
    const char *matrix; /* of the suite */
    int32_t digits;     /* of the values; 0 for a pattern */
    bool by_columns;    /* as in the SuiteSparse collection */
    double factor;      /* on the values */
} file_form;

static const file_form forms[] = {
    {"17-digits", "grid3d", 17, false, 1},      {"by-columns", "mesh", 15, true, 1},
    {"tiny-values", "grid3d", 17, true, 1e-30}, {"6-digits", "grid2d", 6, true, 1},
    {"scattered", "rmat", 15, true, 1},         {"pattern", "grid2d", 0, true, 1},
};

typedef struct reading {
    double bytes;
    double entries;
    double seconds;
    double peak_bytes;
} reading;

static char path[4096];

static void remove_file(void) { unlink(path); }

static void name_file(void)
{
    const char *const folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/sparsegpu-read-XXXXXX", folder && *folder ? folder : "/tmp");
    const int32_t descriptor = mkstemp(path);
    if (descriptor < 0 || close(descriptor) != 0 || atexit(remove_file) != 0)
        fail("cannot make %s", path);
}

/* Returns the file's size. */
static int64_t write_file(const file_form *form, const host_csr *A)
{
    host_csr lines = form->by_columns ? transposed_csr(A) : *A;
    FILE *const file = fopen(path, "w");
    if (!file)
        fail("cannot open %s", path);
    fprintf(file, "%%%%MatrixMarket matrix coordinate %s general\n%d %d %d\n",
            form->digits ? "real" : "pattern", A->rows, A->cols, A->nnz);
    for (int32_t line = 0; line < lines.rows; line++)
        for (int32_t k = lines.starts[line]; k < lines.starts[line + 1]; k++) {
            fprintf(file, "%d %d", 1 + (form->by_columns ? lines.indices[k] : line),
                    1 + (form->by_columns ? line : lines.indices[k]));
            if (form->digits)
                fprintf(file, " %.*g", form->digits, form->factor * lines.values[k]);
            fputc('\n', file);
        }
    const int64_t bytes = ftell(file);
    if (ferror(file) || fclose(file) != 0)
        fail("cannot write %s", path);
    if (form->by_columns)
        free_csr(&lines);
    return bytes;
}

static void check_matrix(const file_form *form, const spg_matrix *loaded, const host_csr *A)
{
    host_csr read = download_csr(loaded);
    if (read.nnz != A->nnz ||
        memcmp(read.starts, A->starts, ((size_t)A->rows + 1) * sizeof *A->starts) != 0 ||
        memcmp(read.indices, A->indices, (size_t)A->nnz * sizeof *A->indices) != 0)
        fail("%s: the pattern differs", form->name);
    const double rounding = form->digits % 17 == 0 ? 0 : pow(10, 1 - form->digits);
    for (int32_t k = 0; k < A->nnz; k++) {
        const double written = form->digits ? form->factor * A->values[k] : 1;
        if (!(fabs(read.values[k] - written) <= rounding * fabs(written)))
            fail("%s: entry %d is %.17g, not %.17g", form->name, k, read.values[k], written);
    }
    free_csr(&read);
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The most memory that has been resident since the last call; NaN where Linux does not tell. */
static double take_peak_bytes(void)
{
    double bytes = NAN;
    char line[256];
    FILE *const status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", strlen("VmHWM:")) == 0)
            bytes = 1024 * strtod(line + strlen("VmHWM:"), NULL);
    if (status)
        fclose(status);
    FILE *const reset = fopen("/proc/self/clear_refs", "w");
    const bool asked = reset && fputs("5", reset) >= 0;
    return reset && fclose(reset) == 0 && asked ? bytes : NAN;
}

static reading measure(const file_form *form, double scale)
{
    spg_context *const context = bench.contexts[0];
    host_csr A = suite_matrix(form->matrix, scale);
    reading best = {(double)write_file(form, &A), A.nnz, INFINITY, NAN};
    for (int32_t round = 0; round < ROUNDS; round++) {
        spg_matrix *loaded;
        CHECK(spg_context_trim(context));
        CHECK(spg_context_finish(context));
        take_peak_bytes();
        const double resident = take_peak_bytes();
        const double start = cpu_seconds();
        CHECK(spg_matrix_load(context, path, SPG_F64, SPG_I32, &loaded));
        best.seconds = fmin(best.seconds, cpu_seconds() - start);
        best.peak_bytes = fmax(best.peak_bytes, take_peak_bytes() - resident);
        if (round == 0)
            check_matrix(form, loaded, &A);
        spg_matrix_destroy(loaded);
    }
    free_csr(&A);
    return best;
}

static void add_row(const file_form *form, reading figures)
{
    table_text(form->name);
    table_number(figures.bytes / 1e6);
    table_number(figures.entries / 1e6);
    table_number(figures.seconds);
    table_number(figures.bytes / 1e6 / figures.seconds);
    table_number(1e9 * figures.seconds / figures.entries);
    table_number(figures.peak_bytes / 1e6);
    table_number(figures.peak_bytes / figures.entries);
}

int main(int argc, char **argv)
{
    static const char *const columns[] = {"file", "MB",           "M entries", "seconds",
                                          "MB/s", "ns per entry", "peak MB",   "bytes per entry"};
#ifdef M_MMAP_THRESHOLD
    /* Or later rounds would reuse the pages of earlier ones, which a first load cannot. */
    mallopt(M_MMAP_THRESHOLD, 1 << 17);
#endif
    bench_start(argc, argv);
    name_file();
    const double scale = fmin(bench.scale, LARGEST_SCALE);
    if (wants_part("read")) {
        table_begin("Reading Matrix Market on one core", columns, COUNT(columns));
        for (int32_t i = 0; i < COUNT(forms); i++)
            for (int32_t large = 0; large < 2 && wants_case(forms[i].name); large++)
                add_row(&forms[i], measure(&forms[i], large ? scale : scale / 10));
        table_end();
    }
    bench_end();
    return 0;
}
