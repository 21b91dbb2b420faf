/* Contexts, buffers, the pool, timers, and structs that grow. */
#include "support/reference.h"

#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static void devices_are_found_by_id_backend_and_name(spg_context *context)
{
    const spg_device_info mine = device_of(context);
    spg_device_info found;
    OK(spg_device_find(mine.id, &found, sizeof found));
    CHECK(strcmp(found.id, mine.id) == 0 && found.memory_bytes > 0);
    OK(spg_device_find(mine.backend == SPG_BACKEND_CUDA ? "CUDA" : "OpenCL", &found, sizeof found));
    CHECK(found.backend == mine.backend);
    OK(spg_device_find(mine.name + 1, &found, sizeof found));
    CHECK(strstr(found.name, mine.name + 1));
    spg_context *none = NULL;
    REFUSED(spg_context_create("opencl:999", NULL, &none), SPG_ERROR_NO_DEVICE, mine.name);
    REFUSED(spg_device_get_info(-1, &found, sizeof found), SPG_ERROR_NO_DEVICE, "-1");
    CHECK(!none);
}

static void structs_keep_to_the_callers_size(spg_context *context)
{
    spg_device_info older;
    memset(&older, 0x55, sizeof older);
    OK(spg_context_get_device(context, &older, offsetof(spg_device_info, backend)));
    CHECK(strcmp(older.id, device_of(context).id) == 0 && older.compute_units == 0x55555555);

    struct {
        spg_context_options known;
        int64_t from_the_future;
    } newer = {.from_the_future = 9};
    OK(spg_context_options_init(&newer.known, sizeof newer));
    CHECK(newer.from_the_future == 0 && newer.known.pool_limit == -1);
    another_context(context, &newer.known);
    newer.from_the_future = 1;
    spg_context *none;
    REFUSED(spg_context_create(device_of(context).id, &newer.known, &none), SPG_ERROR_UNSUPPORTED,
            "newer");

    spg_context_options shorter = {.team_width = 7};
    OK(spg_context_options_init(&shorter, offsetof(spg_context_options, team_width)));
    CHECK(shorter.team_width == 7 && has_natural_width(another_context(context, &shorter)));
    REFUSED(spg_context_create(device_of(context).id, &(spg_context_options){0}, &none),
            SPG_ERROR_INVALID_ARGUMENT, "_init");
    shorter.size = sizeof shorter;
    REFUSED(spg_context_create(device_of(context).id, &shorter, &none), SPG_ERROR_INVALID_ARGUMENT,
            "power of two");
}

static void buffers_slice_copy_and_clear(spg_context *context)
{
    spg_buffer *const whole = make_buffer(context, SPG_I16, 6, (int16_t[]){1, 2, 3, 4, 5, 6});
    spg_buffer *front;
    spg_buffer *back;
    spg_buffer *middle;
    OK(spg_buffer_slice(whole, 0, 3, &front));
    OK(spg_buffer_slice(whole, 3, 3, &back));
    OK(spg_buffer_copy(own(back), own(front)));
    OK(spg_buffer_slice(whole, 1, 3, &middle));
    REFUSED(spg_buffer_copy(own(middle), front), SPG_ERROR_INVALID_ARGUMENT, "overlap");
    OK(spg_buffer_zero(middle));
    OK(spg_buffer_upload(back, 2, 1, (int16_t[]){9}));
    REFUSED(spg_buffer_upload(back, 2, 2, (int16_t[]){7, 7}), SPG_ERROR_OUT_OF_RANGE,
            "buffer of 3");
    REFUSED(spg_buffer_slice(whole, -1, 1, &middle), SPG_ERROR_OUT_OF_RANGE, "-1");
    CHECK(memcmp(download_buffer(whole), (int16_t[]){4, 0, 0, 0, 5, 9}, 12) == 0);
    CHECK(memcmp(download_buffer(make_buffer(context, SPG_I16, 6, NULL)), (int16_t[6]){0}, 12) ==
          0);
}

static void absurd_sizes_are_refused(spg_context *context)
{
    spg_buffer *buffer;
    spg_dense *dense;
    REFUSED(spg_buffer_create(context, SPG_F32, (int64_t)1 << 50, NULL, &buffer),
            SPG_ERROR_OUT_OF_MEMORY, "device memory");
    REFUSED(spg_buffer_create(context, SPG_C64, INT64_MAX, NULL, &buffer), SPG_ERROR_OUT_OF_MEMORY,
            "no device");
    REFUSED(spg_dense_create(context, SPG_F32, INT64_MAX, 3, SPG_ROW_MAJOR, NULL, &dense),
            SPG_ERROR_OUT_OF_MEMORY, "no device");
    REFUSED(spg_buffer_create(context, SPG_F32, -2, NULL, &buffer), SPG_ERROR_INVALID_ARGUMENT,
            "negative");
    char message[12];
    OK(spg_context_get_error(context, message, sizeof message));
    CHECK(strcmp(message, "the count -") == 0);
}

static void handles_may_be_destroyed_in_any_order(spg_context *like)
{
    spg_context *context;
    spg_buffer *buffer;
    spg_vector *vector;
    OK(spg_context_create(device_of(like).id, NULL, &context));
    OK(spg_buffer_create(context, SPG_F32, 2, (float[]){3, 4}, &buffer));
    OK(spg_vector_from_buffer(buffer, 1, 1, &vector));
    OK(spg_context_destroy(context));
    OK(spg_buffer_destroy(buffer));
    OK(spg_dense_retain(vector));
    OK(spg_vector_destroy(vector));
    CHECK_EQUAL(download(own(vector)), (number[]){4}, 1);
    OK(spg_matrix_destroy(NULL));
}

static void the_pool_reuses_memory_within_its_limit(spg_context *like)
{
    spg_context_options options;
    OK(spg_context_options_init(&options, sizeof options));
    options.pool_limit = 5000;
    spg_context *const context = another_context(like, &options);
    const int64_t sizes[] = {4000, 4000, 3900, 9000, 2000};
    for (int i = 0; i < COUNT(sizes); i++) {
        spg_buffer *buffer;
        OK(spg_buffer_create(context, SPG_U8, sizes[i], NULL, &buffer));
        OK(spg_buffer_destroy(buffer));
    }
    const spg_context_info info = info_of(context);
    CHECK(info.allocations == 3 && info.pooled_bytes == 2000 && info.peak_bytes == 9000);
    OK(spg_context_trim(context));
    CHECK(info_of(context).pooled_bytes == 0 && info_of(context).peak_bytes == 0);
}

static void timers_measure_queued_work(spg_context *context)
{
    spg_timer *timer;
    double seconds = -1;
    spg_buffer *const buffer = make_buffer(context, SPG_F32, sized(1 << 20, 1 << 12), NULL);
    OK(spg_timer_create(context, &timer));
    REFUSED(spg_timer_stop(own(timer), &seconds), SPG_ERROR_INVALID_ARGUMENT, "never started");
    OK(spg_timer_start(timer));
    OK(spg_buffer_zero(buffer));
    OK(spg_timer_stop(timer, &seconds));
    if (seconds == 0 && strstr(device_of(context).driver, "driver 22."))
        skip("Mesa 22 has no clock on the device");
    CHECK(seconds > 0);
}

static void use_dense_blas_once(const char *device)
{
    spg_context *context;
    spg_dense *A;
    spg_vector *x;
    spg_vector *y;
    float result[2];
    OK(spg_context_create(device, NULL, &context));
    OK(spg_dense_create(context, SPG_F32, 2, 2, SPG_COLUMN_MAJOR, (float[]){1, 2, 3, 4}, &A));
    OK(spg_vector_create(context, SPG_F32, 2, (float[]){1, 1}, &x));
    OK(spg_vector_create(context, SPG_F32, 2, (float[]){10, 20}, &y));
    OK(spg_gemv(SPG_OP_NONE, spg_scalar_real(1), A, x, spg_scalar_real(1), y));
    OK(spg_axpy(spg_scalar_real(2), x, y));
    OK(spg_dense_download(y, result));
    CHECK(result[0] == 16 && result[1] == 28);
    spg_dense_destroy(A);
    spg_vector_destroy(x);
    spg_vector_destroy(y);
    spg_context_destroy(context);
}

static void contexts_come_and_go_without_growth(spg_context *context)
{
    need_full_size();
#ifdef __GLIBC__
    /* A context alone takes over 10 kB, so 90 kept ones would show; runtimes vary by less. */
    size_t settled = 0;
    for (int round = 0; round < 100; round++) {
        use_dense_blas_once(device_of(context).id);
        if (round == 9)
            settled = mallinfo2().uordblks;
    }
    note("from %zu to %zu bytes", settled, mallinfo2().uordblks);
    CHECK(mallinfo2().uordblks < settled + 90 * (size_t)8000);
#else
    use_dense_blas_once(device_of(context).id);
    skip("measuring the heap needs glibc");
#endif
}

const test_case test_cases[] = {
    CASE(devices_are_found_by_id_backend_and_name, 0),
    CASE(structs_keep_to_the_callers_size, 0),
    CASE(buffers_slice_copy_and_clear, 0),
    CASE(absurd_sizes_are_refused, 0),
    CASE(handles_may_be_destroyed_in_any_order, 0),
    CASE(the_pool_reuses_memory_within_its_limit, 0),
    CASE(timers_measure_queued_work, 0),
    CASE(contexts_come_and_go_without_growth, 0),
    {0},
};
