/* Triplets to CSR, against cuSPARSE's sort and conversion, which do not sum duplicates. */
#include "kernels.h"

#include <math.h>
#include <stdlib.h>

#ifdef HAVE_CUDA_LIBRARIES
#include "support/cuda.h"

#include <cuda_runtime_api.h>
#endif

typedef struct triplets {
    int32_t size, count;
    int32_t *rows, *cols;
    double *values, *x, *product;
} triplets;

/* "elements" are the 8 × 8 matrices of a cube of hexahedra, in order; "random" has no order. */
static triplets generate(bool elements)
{
    const int32_t side = (int32_t)cbrt(1e8 * bench.scale / 64);
    const int32_t line = side + 1;
    triplets list = {.size = line * line * line, .count = 64 * side * side * side};
    if (!elements)
        list = (triplets){.size = 1 + (int32_t)(4e6 * bench.scale),
                          .count = (int32_t)(1e8 * bench.scale)};
    list.rows = allocate(list.count, sizeof(int32_t));
    list.cols = allocate(list.count, sizeof(int32_t));
    list.values = random_values(list.count, 1);
    list.x = random_values(list.size, 2);
    list.product = allocate(list.size, sizeof(double));
    double *const draws = elements ? NULL : random_values(2L * list.count, 3);
#pragma omp parallel for
    for (int32_t t = 0; t < list.count; t++) {
        const int32_t cell = t / 64;
        const int32_t corner =
            cell % side + line * (cell / side % side + line * (cell / side / side));
        int32_t ends[2];
        for (int32_t e = 0, node = t; e < 2; e++, node /= 8)
            ends[e] = draws ? (int32_t)(fabs(draws[2L * t + e]) * list.size) % list.size
                            : corner + node % 2 + line * (node / 2 % 2 + line * (node / 4 % 2));
        list.rows[t] = ends[1];
        list.cols[t] = ends[0];
#pragma omp atomic
        list.product[ends[1]] += list.values[t] * list.x[ends[0]];
    }
    free(draws);
    return list;
}

typedef struct job {
    spg_context *context;
    const triplets *list;
    spg_type type;
    spg_buffer *rows, *cols, *values;
    spg_matrix *A;
    spg_assembly *assembly;
    spg_builder *builder;
} job;

static void check_matrix(const job *work, const spg_matrix *A, const char *what)
{
    spg_vector *const x = upload_vector(work->context, work->list->x, work->list->size, work->type);
    spg_vector *y;
    CHECK(spg_vector_create(work->context, work->type, work->list->size, NULL, &y));
    CHECK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, x, spg_scalar_real(0), y));
    double *const product = download_values(y);
    check_result(what, product, work->list->product, work->list->size, work->type);
    free(product), spg_vector_destroy(x), spg_vector_destroy(y);
}

static void assemble(void *user)
{
    job *const work = user;
    spg_matrix_destroy(work->A), spg_assembly_destroy(work->assembly);
    CHECK(spg_matrix_assemble(SPG_CSR, 0, work->list->size, work->list->size, work->rows,
                              work->cols, work->values, &work->A, &work->assembly));
}

static void reassemble(void *user)
{
    const job *const work = user;
    CHECK(spg_matrix_reassemble(work->assembly, work->values, work->A));
}

static void finish_into(void *user)
{
    CHECK(spg_builder_finish_into(((job *)user)->builder, ((job *)user)->A));
}

static void fill_builder(job *work)
{
    static const char source[] =
        "SPG_FUNCTION void emit(spg_builder_inout B, SPG_GLOBAL const int *rows,\n"
        "    SPG_GLOBAL const int *cols, SPG_GLOBAL const spg_value *values, int count)\n"
        "{ const spg_i64 t = spg_global_id(); if (t < count) spg_append(B, rows[t], cols[t], "
        "values[t]); }";
    const triplets *const list = work->list;
    spg_program *program;
    CHECK(spg_builder_create(work->context, work->type, SPG_I32, list->size, list->size,
                             list->count, &work->builder));
    const spg_arg args[] = {spg_inout_builder(work->builder), spg_in_buffer(work->rows),
                            spg_in_buffer(work->cols), spg_in_buffer(work->values),
                            spg_arg_i32(list->count)};
    CHECK(spg_program_create(work->context, work->type, SPG_I32, &program));
    CHECK(spg_program_add_source(program, "emit.cl", source));
    CHECK(spg_launch(program, "emit", list->count, args, COUNT(args), NULL));
    spg_program_destroy(program);
}

static double time_checked(job *work, void (*call)(void *), const char *what)
{
    spg_buffer *values = NULL;
    if (work->A) {
        CHECK(spg_matrix_get_buffers(work->A, NULL, NULL, &values));
        CHECK(spg_buffer_zero(values));
    }
    spg_buffer_destroy(values);
    call(work);
    check_matrix(work, work->A, what);
    return time_on_device(work->context, call, work);
}

#ifdef HAVE_CUDA_LIBRARIES
enum { ROWS, COLS, ORDER, IDENTITY, STARTS, VALUES, WORK, ARRAYS };

typedef struct peer {
    const job *work;
    spg_buffer *arrays[ARRAYS];
    cusparseSpVecDescr_t sorted;
    cusparseDnVecDescr_t given;
} peer;

/* cuSPARSE sorts in place. Its time is that of this and the sort, less that of this alone. */
static void restore(void *user)
{
    const peer *const p = user;
    CHECK(spg_buffer_copy(p->work->rows, p->arrays[ROWS]));
    CHECK(spg_buffer_copy(p->work->cols, p->arrays[COLS]));
    CHECK(spg_buffer_copy(p->arrays[IDENTITY], p->arrays[ORDER]));
}

static void restore_and_convert(void *user)
{
    const peer *const p = user;
    const triplets *const list = p->work->list;
    int32_t *const rows = buffer_pointer(p->arrays[ROWS]);
    restore(user);
    CHECK_CUDA(cusparseXcoosortByRow(cusparse_handle(), list->size, list->size, list->count, rows,
                                     buffer_pointer(p->arrays[COLS]),
                                     buffer_pointer(p->arrays[ORDER]),
                                     buffer_pointer(p->arrays[WORK])));
    CHECK_CUDA(cusparseGather(cusparse_handle(), p->given, p->sorted));
    CHECK_CUDA(cusparseXcoo2csr(cusparse_handle(), rows, list->count, list->size,
                                buffer_pointer(p->arrays[STARTS]), CUSPARSE_INDEX_BASE_ZERO));
}

static double time_peer(const job *work)
{
    if (!cusparse_handle())
        return NAN;
    const triplets *const list = work->list;
    peer p = {.work = work};
    size_t bytes;
    int32_t *const identity = allocate(list->count, sizeof(int32_t));
    for (int32_t t = 0; t < list->count; t++)
        identity[t] = t;
    CHECK_CUDA(cusparseXcoosort_bufferSizeExt(cusparse_handle(), list->size, list->size,
                                              list->count, buffer_pointer(work->rows),
                                              buffer_pointer(work->cols), &bytes));
    for (int32_t i = 0; i < ARRAYS; i++)
        CHECK(spg_buffer_create(work->context,
                                i == VALUES ? work->type
                                : i == WORK ? SPG_U8
                                            : SPG_I32,
                                i == STARTS ? list->size + 1
                                : i == WORK ? (int64_t)bytes
                                            : list->count,
                                i == IDENTITY ? identity : NULL, &p.arrays[i]));
    free(identity);
    CHECK_CUDA(cusparseCreateDnVec(&p.given, list->count, buffer_pointer(work->values),
                                   cuda_type(work->type)));
    CHECK_CUDA(cusparseCreateSpVec(&p.sorted, list->count, list->count,
                                   buffer_pointer(p.arrays[ORDER]),
                                   buffer_pointer(p.arrays[VALUES]), CUSPARSE_INDEX_32I,
                                   CUSPARSE_INDEX_BASE_ZERO, cuda_type(work->type)));
    restore_and_convert(&p);
    spg_matrix *A; /* with duplicates, which do the untuned product no harm */
    CHECK(spg_matrix_borrow(SPG_CSR, 0, list->size, list->size, p.arrays[STARTS], p.arrays[COLS],
                            p.arrays[VALUES], SPG_BORROW_UNCHECKED, &A));
    check_matrix(work, A, "cuSPARSE's conversion");
    spg_matrix_destroy(A);
    const double seconds = time_on_device(work->context, restore_and_convert, &p) -
                           time_on_device(work->context, restore, &p);
    cusparseDestroyDnVec(p.given), cusparseDestroySpVec(p.sorted);
    for (int32_t i = 0; i < ARRAYS; i++)
        spg_buffer_destroy(p.arrays[i]);
    return seconds;
}
#else
static double time_peer(const job *work)
{
    (void)work;
    return NAN;
}
#endif

static void compare(const char *name, const triplets *list)
{
    double peer_seconds = NAN;
    for (int32_t c = 0; c < bench.context_count; c++) {
        const spg_device_info device = device_of(bench.contexts[c]);
        job work = {bench.contexts[c], list, .type = device.has_f64 ? SPG_F64 : SPG_F32};
        void *const narrow = device.has_f64 ? NULL : values_as(SPG_F32, list->values, list->count);
        CHECK(spg_buffer_create(work.context, SPG_I32, list->count, list->rows, &work.rows));
        CHECK(spg_buffer_create(work.context, SPG_I32, list->count, list->cols, &work.cols));
        CHECK(spg_buffer_create(work.context, work.type, list->count,
                                narrow ? narrow : list->values, &work.values));
        free(narrow);
        if (c == 0)
            peer_seconds = time_peer(&work);
        const double seconds = time_checked(&work, assemble, "the assembly");
        table_text(name), table_text(device.id), table_number(list->count / 1e6);
        table_number(1e3 * peer_seconds), table_number(1e3 * seconds);
        table_number(seconds / peer_seconds);
        table_number(1e3 * time_checked(&work, reassemble, "the reassembly"));
        fill_builder(&work);
        table_number(1e3 * time_checked(&work, finish_into, "the builder"));
        spg_buffer_destroy(work.rows), spg_buffer_destroy(work.cols),
            spg_buffer_destroy(work.values);
        spg_matrix_destroy(work.A), spg_assembly_destroy(work.assembly);
        spg_builder_destroy(work.builder);
        CHECK(spg_context_trim(work.context));
    }
}

void bench_assembly(void)
{
    static const char *const names[] = {"random", "elements"};
    static const char *const columns[] = {"triplets",      "device",        "millions",
                                          "cuSPARSE ms",   "assemble ms",   "× cuSPARSE's time",
                                          "reassemble ms", "finish_into ms"};
    table_begin("Assembly", columns, COUNT(columns));
    for (int32_t i = 0; i < COUNT(names); i++) {
        if (!wants_case(names[i]))
            continue;
        const triplets list = generate(i == 1);
        compare(names[i], &list);
        free(list.rows), free(list.cols), free(list.values), free(list.x), free(list.product);
    }
    table_end();
}
