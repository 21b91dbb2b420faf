/* The parts of the solvers' benchmark, and what they share. */
#ifndef BENCH_SOLVE_H
#define BENCH_SOLVE_H

#include "support/bench.h"

void bench_cg(void);
void bench_triangular(void);

/* Calls `run` with the suite's grids, made positive definite, and with the real matrices that are
 * symmetric and have a positive diagonal. */
typedef void (*system_callback)(const char *name, const host_csr *A);
void each_grid(double scale, system_callback run);
void each_real_system(system_callback run);

/* ‖b − A·x‖ / ‖b‖, on the host. */
double residual_of(const host_csr *A, const double *b, const spg_vector *x);

/* The columns of our own times: one for each backend, blank where there is none. */
enum { BACKENDS = 2 };
int32_t column_of(const spg_context *context);

#endif
