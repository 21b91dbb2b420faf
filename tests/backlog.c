/* Work that is held back while its kernels compile on other threads. */
#include "support/algebra.h"
#include "support/solving.h"
#include "support/tables.h"

#include "core/backlog.h"
#include "functions/batches.h"
#include "functions/table.h"
#include "matrix/matrix.h"
#include "primitives/primitives.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static struct {
    const spgi_backend *real;
    pthread_t caller;
    atomic_int compiles_elsewhere;
    int launches;
    int failing_launch;        /* counted from 1 */
    const char *failing_entry; /* a part of its name */
    bool threads_fail;
    const char *slow_entry, *awaited_entry; /* the first compiles once the second has begun to */
    atomic_bool awaited_began, overtaken;
    atomic_int compiling, most_compiling;
} tap;

static void wait_to_be_overtaken(void)
{
    for (int i = 0; i < 6000 && !tap.awaited_began; i++)
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    tap.overtaken = tap.awaited_began;
}

static spg_status compile(spgi_device *device, spgi_translation source, spgi_module **module,
                          spgi_text *log)
{
    const bool elsewhere = !pthread_equal(pthread_self(), tap.caller);
    tap.compiles_elsewhere += elsewhere;
    if ((elsewhere && tap.threads_fail) ||
        (tap.failing_entry && strstr(source.entry, tap.failing_entry))) {
        spgi_text_add(log, "a pretended error");
        return SPG_ERROR_COMPILE;
    }
    const int compiling = ++tap.compiling;
    if (compiling > tap.most_compiling)
        tap.most_compiling = compiling;
    if (tap.awaited_entry && strstr(source.entry, tap.awaited_entry))
        tap.awaited_began = true;
    if (tap.slow_entry && strstr(source.entry, tap.slow_entry))
        wait_to_be_overtaken();
    const spg_status status = tap.real->compile(device, source, module, log);
    tap.compiling--;
    return status;
}

static spg_status launch(spgi_device *device, spgi_module *module, spgi_grid grid,
                         const spgi_parameter *parameters, int32_t count)
{
    return ++tap.launches == tap.failing_launch
               ? SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "a pretended shortage")
               : tap.real->launch(device, module, grid, parameters, count);
}

/* It has no kernel, and finds none on disk. */
static spg_context *cold_context(spg_context *like, int32_t threads)
{
    static spgi_backend tapped;
    need_full_size(); /* a simulator builds one program at a time */
    CHECK(setenv("SPARSEGPU_CACHE_MB", "0", 1) == 0);
    spg_context *const context = another_context(like, NULL);
    memset(&tap, 0, sizeof tap);
    tap.caller = pthread_self();
    tapped = *(tap.real = context->backend);
    tapped.compile = compile;
    tapped.launch = launch;
    context->backend = &tapped;
    context->compile_threads = threads;
    context->capabilities.limits_kernels = false; /* or each launch would wait for its kernel */
    return context;
}

static spg_matrix *uploaded(spg_context *context, const reference *A)
{
    return to_device(context, A, (type_pair){SPG_F32, SPG_I32}, SPG_CSR, 0);
}

static spg_matrix *squared(spg_context *context, const reference *A)
{
    const spg_matrix *const factor = uploaded(context, A);
    spg_matrix *product;
    OK(spg_spgemm(SPG_OP_TRANSPOSE, SPG_OP_NONE, scalar_of(1), factor, factor, &product));
    return own(product);
}

static void threads_change_neither_a_product_nor_its_kernels(spg_context *like)
{
    const reference A = random_matrix(SPG_F32, 200, 200, 12);
    spg_context *const alone = cold_context(like, 1);
    const reference expected = from_device(squared(alone, &A));
    const int64_t needed = info_of(alone).kernels_compiled;
    const int launches = tap.launches;
    CHECK(needed > 5 && tap.compiles_elsewhere == 0);

    spg_context *const pair = cold_context(like, 2);
    CHECK_MATRIX(squared(pair, &A), &expected, 0);
    CHECK(info_of(pair).kernels_compiled == needed && tap.compiles_elsewhere == needed);

    /* With cores to spare it also compiles for tiers that stay empty. */
    spg_context *const crowd = cold_context(like, 16);
    CHECK_MATRIX(squared(crowd, &A), &expected, 0);
    CHECK(info_of(crowd).kernels_compiled == tap.compiles_elsewhere);
    CHECK(tap.compiles_elsewhere >= needed && tap.launches == launches);
}

static spg_status rehearse_product(const spg_matrix *A, const spg_dense *B, spg_dense *C)
{
    SPGI_PREPARE_ANYWAY(A->object.context,
                        spg_spmm(SPG_OP_NONE, spg_scalar_real(1), A, B, spg_scalar_real(0), C));
    return spg_spmm(SPG_OP_NONE, spg_scalar_real(1), A, B, spg_scalar_real(0), C);
}

/* Training several classes by Newton's method rehearses such a product on the caller's matrix. */
static void a_rehearsed_product_leaves_no_plan(spg_context *like)
{
    spg_context *const context = cold_context(like, 8);
    const reference A = laplacian(5);
    const spg_matrix *const matrix = to_device(context, &A, type_pairs[2], SPG_CSR, 0);
    const number *const sums = reference_multiply(&A, SPG_OP_NONE, repeated(1, A.cols), NULL);
    const spg_dense *const B =
        make_dense(context, SPG_F32, A.cols, 3, SPG_ROW_MAJOR, 0, repeated(1, 3 * A.cols));
    spg_dense *const C =
        make_dense(context, SPG_F32, A.rows, 3, SPG_ROW_MAJOR, 0, repeated(7, 3 * A.rows));
    OK(SPGI_SCOPED(context, SPGI_DEFERRED(context, rehearse_product(matrix, B, C))));
    CHECK_EQUAL(download(C), sums, A.rows);
}

static void a_second_run_compiles_nothing(spg_context *like)
{
    const reference A = laplacian(5);
    spg_context *const contexts[] = {cold_context(like, 16), cold_context(like, 16)};
    CHECK(setenv(CACHE_VARIABLE, scratch_path("cache"), 1) == 0);
    CHECK(unsetenv("SPARSEGPU_CACHE_MB") == 0);
    const reference expected = from_device(squared(contexts[0], &A));
    CHECK_MATRIX(squared(contexts[1], &A), &expected, 0);
    CHECK(info_of(contexts[1]).kernels_compiled == 0 && info_of(contexts[1]).kernels_loaded > 5);
}

/* A rehearsal runs a whole set-up on stand-ins, of which nothing may stay. */
static void rehearsals_leave_a_solve_as_it_is(spg_context *like)
{
    const reference A = laplacian(30);
    spg_solve_options options = lenient_options(SPG_METHOD_CG, SPG_PRECOND_AMG);
    options.tolerance = 1e-4;
    const outcome expected = solve(like, uploaded(like, &A), NULL, &options);
    spg_context *const crowd = cold_context(like, 16);
    const spg_matrix *const matrix = uploaded(crowd, &A);
    const int64_t earlier = info_of(crowd).kernels_compiled - tap.compiles_elsewhere;
    const outcome found = solve(crowd, matrix, NULL, &options);
    OK(found.report.status);
    CHECK(found.report.levels > 1);
    CHECK_EQUAL(found.x, expected.x, A.rows);
    CHECK(info_of(crowd).kernels_compiled == earlier + tap.compiles_elsewhere);
    const int launches = tap.launches;
    solve(crowd, uploaded(crowd, &A), NULL, &options);
    CHECK(tap.launches == 2 * launches);
}

typedef struct arrays {
    spg_context *context;
    spg_buffer *x, *y, *places;
} arrays;

static arrays make_arrays(spg_context *context)
{
    return (arrays){context, make_buffer(context, SPG_I32, 3, (int32_t[]){1, 2, 3}),
                    make_buffer(context, SPG_I32, 3, NULL),
                    make_buffer(context, SPG_I32, 3, (int32_t[]){2, 0, 1})};
}

static bool holds(const spg_buffer *buffer, int32_t a, int32_t b, int32_t c)
{
    return memcmp(download_buffer(buffer), (int32_t[]){a, b, c}, 3 * sizeof a) == 0;
}

#define RUN(context, call) SPGI_SCOPED(context, SPGI_DEFERRED(context, call))

/* Each step overwrites what the one before it read. */
static spg_status shuffle(arrays with, int *launches_before_end)
{
    int32_t host[] = {4, 5, 6};
    spg_buffer last = spgi_buffer_part(with.x, 2, 1);
    SPGI_TRY(spgi_gather(with.x, with.places, with.y));
    SPGI_TRY(spgi_buffer_copy(with.y, with.x));
    SPGI_TRY(spgi_buffer_fill(&last, 0));
    SPGI_TRY(spgi_gather(with.x, with.places, with.y));
    SPGI_TRY(spgi_buffer_write(with.x, host));
    memset(host, 0, sizeof host);
    SPGI_TRY(spgi_scan(with.x, NULL));
    *launches_before_end = tap.launches;
    return SPG_OK;
}

static void work_keeps_its_order_while_threads_compile(spg_context *like)
{
    for (int threads_fail = 0; threads_fail < 2; threads_fail++) {
        const arrays with = make_arrays(cold_context(like, 2));
        int early = -1;
        tap.threads_fail = threads_fail;
        OK(RUN(with.context, shuffle(with, &early)));
        CHECK(early == 0 && tap.launches == 3 && tap.compiles_elsewhere == 2);
        CHECK(holds(with.y, 0, 3, 1) && holds(with.x, 0, 4, 9));
        OK(RUN(with.context, shuffle(with, &early)));
        CHECK(early == 6 && info_of(with.context).kernels_compiled == 2);
    }
}

static spg_status gather_scan_and_update(arrays with, spg_vector *v)
{
    SPGI_TRY(spgi_gather(with.x, with.places, with.y));
    SPGI_TRY(spgi_scan(with.y, NULL));
    return spgi_update(SPGI_SCALE_OR_CLEAR, spg_scalar_real(2), NULL, v);
}

static void a_slow_compile_holds_up_no_other(spg_context *like)
{
    const arrays with = make_arrays(cold_context(like, 2));
    spg_vector *const v =
        make_dense(with.context, SPG_F32, 3, 1, SPG_COLUMN_MAJOR, 0, repeated(1, 3));
    tap.slow_entry = "gather";
    tap.awaited_entry = "update";
    OK(RUN(with.context, gather_scan_and_update(with, v)));
    CHECK(tap.overtaken && tap.compiles_elsewhere == 3 && tap.most_compiling == 2);
    CHECK(holds(with.y, 0, 3, 4));
}

/* The partition ends in a read. */
static void an_iteration_compiles_beside_the_partition(spg_context *like)
{
    const reference A = laplacian(30);
    const char *const later[] = {"_tiles", "combine"};
    spg_solve_options options = lenient_options(SPG_METHOD_BICGSTAB, SPG_PRECOND_JACOBI);
    options.tolerance = 1e-3;
    const outcome expected = solve(like, uploaded(like, &A), NULL, &options);
    for (int i = 0; i < SPGI_COUNT(later); i++) {
        spg_context *const crowd = cold_context(like, 16);
        tap.slow_entry = "partition_merge_path";
        tap.awaited_entry = later[i];
        const outcome found = solve(crowd, uploaded(crowd, &A), NULL, &options);
        OK(found.report.status);
        CHECK_EQUAL(found.x, expected.x, A.rows);
        CHECK(tap.overtaken);
    }
}

/* The context is the callback's own: its call is not held. */
static spg_status call_back(arrays with, int32_t seen[3])
{
    SPGI_TRY(spgi_gather(with.x, with.places, with.y));
    spgi_scope *const scope = spgi_suspend();
    const spg_status status = spg_buffer_download(with.y, 0, 3, seen);
    spgi_resume(scope);
    SPGI_TRY(status);
    return spgi_scan(with.y, NULL);
}

static void a_callback_finds_the_work_queued(spg_context *like)
{
    const arrays with = make_arrays(cold_context(like, 2));
    int32_t seen[3] = {0};
    OK(RUN(with.context, call_back(with, seen)));
    CHECK(seen[0] == 3 && seen[2] == 2 && holds(with.y, 0, 3, 4) && tap.compiles_elsewhere == 2);
}

static spg_status rehearse(arrays with)
{
    int64_t total;
    SPGI_TRY(spgi_gather(with.x, with.places, with.y));
    SPGI_PREPARE(with.context, spgi_buffer_fill(with.x, 0));
    SPGI_PREPARE(with.context, spgi_scan(with.x, &total));
    return SPG_OK;
}

static void preparing_compiles_and_queues_nothing(spg_context *like)
{
    for (int32_t threads = 2; threads <= 16; threads *= 8) {
        const arrays with = make_arrays(cold_context(like, threads));
        OK(RUN(with.context, rehearse(with)));
        CHECK(tap.launches == 1 && holds(with.x, 1, 2, 3) && holds(with.y, 3, 1, 2));
        CHECK(info_of(with.context).kernels_compiled == (threads == 2 ? 1 : 2));
    }
}

static spg_status overlook_a_failure(arrays with, spg_status *of_read)
{
    int32_t host[3];
    SPGI_TRY(spgi_gather(with.x, with.places, with.y));
    *of_read = spgi_buffer_read(with.y, host);
    (void)spgi_buffer_fill(with.x, 0);
    return SPG_OK;
}

static void a_failure_cannot_be_overlooked(spg_context *like)
{
    const arrays with = make_arrays(cold_context(like, 2));
    spg_status of_read = SPG_OK;
    tap.failing_launch = 1;
    REFUSED(RUN(with.context, overlook_a_failure(with, &of_read)), SPG_ERROR_OUT_OF_MEMORY,
            "pretended");
    CHECK(of_read == SPG_ERROR_OUT_OF_MEMORY && holds(with.x, 1, 2, 3));
}

/* A small transpose reads nothing, so its work fails only as the call ends. */
static void check_failure(spg_context *context, spg_status expected)
{
    const reference A = random_matrix(SPG_F32, 20, 30, 5);
    const reference turned = transposed(&A);
    const spg_matrix *const matrix = uploaded(context, &A);
    const int64_t bytes = info_of(context).bytes_in_use;
    spg_matrix *result = NULL;
    REFUSED(spg_matrix_transpose(SPG_OP_TRANSPOSE, matrix, &result), expected, "pretended");
    CHECK(!result && info_of(context).bytes_in_use == bytes && tap.compiles_elsewhere > 3);
    tap.failing_entry = NULL;
    OK(spg_matrix_transpose(SPG_OP_TRANSPOSE, matrix, &result));
    CHECK_MATRIX(own(result), &turned, 0);
}

static void held_work_that_fails_leaves_no_result(spg_context *like)
{
    spg_context *context = cold_context(like, 4);
    tap.failing_launch = 2;
    check_failure(context, SPG_ERROR_OUT_OF_MEMORY);
    context = cold_context(like, 4);
    tap.failing_entry = "compress_rows";
    check_failure(context, SPG_ERROR_COMPILE);
}

enum { LONG_TEXTS = 3, PADDING = SPGI_BATCH_BYTES / 2 };

/* The first two fill a batch. */
static const spg_functions *long_table(spg_context *context, const char *last, bool from_file)
{
    const char *texts[LONG_TEXTS] = {"2*x0", "exp(800*x0)/exp(799*x0)", last};
    const char *const path = scratch_path("functions.txt");
    FILE *const file = fopen(path, "w");
    CHECK(file);
    for (int32_t i = 0; i < LONG_TEXTS; i++) {
        const size_t size = PADDING + strlen(texts[i]) + 1;
        char *const padded = allocate((int64_t)size, 1);
        snprintf(padded, size, "%*s%s", PADDING, "", texts[i]);
        CHECK(fprintf(file, "%s\n", texts[i] = padded) > 0);
    }
    CHECK(fclose(file) == 0);
    spg_functions *table;
    OK(from_file ? spg_functions_load(context, path, SPG_F32, NULL, &table)
                 : spg_functions_from_strings(context, SPG_F32, texts, LONG_TEXTS, NULL, &table));
    return own(table);
}

/* The second function needs the careful pass. Returns how many kernels evaluating compiled. */
static int64_t check_long_table(spg_context *context, const spg_functions *table, double last)
{
    const spg_vector *const x = make_vector(context, SPG_F32, 1, repeated(1, 1));
    const int64_t before = info_of(context).kernels_compiled;
    const number expected[LONG_TEXTS] = {2, exp(1), last};
    CHECK(tap.launches == 0);
    CHECK(relative_error(values_at(context, table, x), expected, LONG_TEXTS) < 1e-5);
    return info_of(context).kernels_compiled - before;
}

static void a_long_text_compiles_while_it_is_read(spg_context *like)
{
    for (int from_file = 0; from_file < 2; from_file++) {
        spg_context *const context = cold_context(like, 16);
        const spg_functions *const table = long_table(context, "x0 + 2", from_file);
        CHECK(tap.compiles_elsewhere == 1 && info_of(context).kernels_compiled == 2);
        CHECK(check_long_table(context, table, 3) == 0);
    }
}

static void a_wrong_guess_at_the_careful_pass_does_no_harm(spg_context *like)
{
    spg_context *const context = cold_context(like, 16);
    const spg_functions *const table = long_table(context, "tan(x0)", false);
    CHECK(tap.compiles_elsewhere == 2);
    CHECK(check_long_table(context, table, tan(1)) == 0);
}

/* Such a function is split into terms, and one of those has an inner sum. */
static void long_sums_are_rehearsed_too(spg_context *like)
{
    enum { TERMS = 300 };
    spg_context *const context = cold_context(like, 16);
    const char *sum = "0";
    double value = 0;
    for (int k = 1; k <= TERMS; k++) {
        sum = format_text("%s + sqrt(x0 + %d)", sum, k);
        value += sqrt(1 + k);
    }
    const spg_functions *const table =
        long_table(context, format_text("%s + sqrt(%s)", sum, sum), false);
    CHECK(table->adder && table->inner && tap.compiles_elsewhere > 2);
    check_long_table(context, table, value + sqrt(value));
}

static void a_table_that_is_never_evaluated_compiles_in_one_run_only(spg_context *like)
{
    spg_context *const contexts[] = {cold_context(like, 16), cold_context(like, 16)};
    CHECK(setenv(CACHE_VARIABLE, scratch_path("cache of tables"), 1) == 0);
    CHECK(unsetenv("SPARSEGPU_CACHE_MB") == 0);
    long_table(contexts[0], "x0 + 2", false);
    long_table(contexts[1], "x0 + 2", false);
    CHECK(info_of(contexts[0]).kernels_compiled == 2 && info_of(contexts[1]).kernels_compiled == 0);
}

static void a_short_text_compiles_nothing(spg_context *like)
{
    spg_context *const context = cold_context(like, 16);
    make_table(context, SPG_F32, (const char *[]){"sin(x0)"}, 1, NULL);
    CHECK(info_of(context).kernels_compiled == 0);
}

const test_case test_cases[] = {
    CASE(work_keeps_its_order_while_threads_compile, 0),
    CASE(a_slow_compile_holds_up_no_other, 0),
    CASE(an_iteration_compiles_beside_the_partition, 0),
    CASE(a_callback_finds_the_work_queued, 0),
    CASE(preparing_compiles_and_queues_nothing, 0),
    CASE(a_failure_cannot_be_overlooked, 0),
    CASE(held_work_that_fails_leaves_no_result, 0),
    CASE(threads_change_neither_a_product_nor_its_kernels, 0),
    CASE(rehearsals_leave_a_solve_as_it_is, 0),
    CASE(a_rehearsed_product_leaves_no_plan, 0),
    CASE(a_second_run_compiles_nothing, 0),
    CASE(a_long_text_compiles_while_it_is_read, 0),
    CASE(a_wrong_guess_at_the_careful_pass_does_no_harm, 0),
    CASE(long_sums_are_rehearsed_too, 0),
    CASE(a_table_that_is_never_evaluated_compiles_in_one_run_only, 0),
    CASE(a_short_text_compiles_nothing, 0),
    {0},
};
