/* The parts of the benchmark of users' kernels. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#include "support/bench.h"

void bench_assembly(void);

/* Launching an empty kernel with the backend's own call and the parameters of a product. */
typedef struct raw_kernel raw_kernel;
raw_kernel *raw_open(spg_context *context, const spg_buffer *any);
void raw_launch(void *kernel);
void raw_close(raw_kernel *kernel);

#endif
