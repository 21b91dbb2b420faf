/* What the examples share, so that each can keep to its own subject. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <math.h>
#include <sparsegpu.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check_status(call, __FILE__, __LINE__)

static inline void check_status(spg_status status, const char *file, int32_t line)
{
    if (status == SPG_OK)
        return;
    fprintf(stderr, "%s:%d: %s\n", file, (int)line, spg_last_error());
    exit(EXIT_FAILURE);
}

static inline spg_device_info device_of(const spg_context *context)
{
    spg_device_info device;
    CHECK(spg_context_get_device(context, &device, sizeof device));
    return device;
}

static inline void print_device(const spg_context *context)
{
    const spg_device_info device = device_of(context);
    printf("device    %s (%s)\n", device.name, device.id);
}

static inline spg_type widest_real(const spg_context *context)
{
    return device_of(context).has_f64 ? SPG_F64 : SPG_F32;
}

/* An implicit time step of heat flow on a square plate, sized to keep the device busy. */
static inline spg_status heat_flow(spg_context *context, spg_type type, spg_matrix **A)
{
    const int32_t side = device_of(context).kind == SPG_DEVICE_GPU ? 1500 : 300;
    const int32_t n = side * side;
    int32_t *const starts = (int32_t *)calloc((size_t)n * 6 + 1, sizeof(int32_t));
    void *const values = calloc((size_t)n * 5, sizeof(double));
    if (!starts || !values)
        exit(EXIT_FAILURE);
    int32_t *const cols = starts + n + 1;
    int32_t nnz = 0;
    for (int32_t i = 0; i < n; starts[++i] = nnz) {
        const int32_t near[] = {i - side, i % side > 0 ? i - 1 : -1, i,
                                i % side < side - 1 ? i + 1 : -1, i + side};
        for (int32_t k = 0; k < 5; k++) {
            if (near[k] < 0 || near[k] >= n)
                continue;
            if (type == SPG_F64)
                ((double *)values)[nnz] = near[k] == i ? 4.01 : -1;
            else
                ((float *)values)[nnz] = near[k] == i ? 4.01F : -1;
            cols[nnz++] = near[k];
        }
    }
    const spg_status status =
        spg_matrix_from_csr(context, type, SPG_I32, 0, n, n, nnz, starts, cols, values, A);
    free(starts);
    free(values);
    return status;
}

/* Sets y = A·x, and returns the bytes of CSR arrays and vectors that it covers in a second. */
static inline double timed_product(spg_context *context, const spg_matrix *A, const spg_vector *x,
                                   spg_vector *y)
{
    const int32_t repeats = 20;
    spg_matrix_info info;
    spg_timer *timer;
    double seconds;
    CHECK(spg_matrix_get_info(A, &info, sizeof info));
    CHECK(spg_timer_create(context, &timer));
    for (int32_t i = -1; i < repeats; i++) {
        if (i == 0) /* the first product compiles its kernel */
            CHECK(spg_timer_start(timer));
        CHECK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, x, spg_scalar_real(0), y));
    }
    CHECK(spg_timer_stop(timer, &seconds));
    spg_timer_destroy(timer);
    const int64_t bytes = (info.nnz + info.rows + info.cols) * spg_type_size(info.value_type) +
                          (info.nnz + info.rows) * spg_type_size(info.index_type);
    return (double)bytes * repeats / seconds;
}

#endif
