/* Calling spg_solve from the tests. */
#ifndef TESTS_SOLVING_H
#define TESTS_SOLVING_H

#include "support/systems.h"

typedef struct outcome {
    spg_solve_report report;
    number *x;
    double residual; /* by the reference */
} outcome;

spg_solve_options default_options(void);

/* The defaults, with the method named and the limit of the precision accepted. */
spg_solve_options lenient_options(spg_method method, spg_precond precond);

/* A NULL `b` stands for A·ones. */
outcome solve(spg_context *context, const spg_matrix *matrix, const number *b,
              const spg_solve_options *options);

/* As CSR, of f64 or of `type`, or else of the single precision that the device has. */
spg_matrix *upload(spg_context *context, reference A);
spg_matrix *upload_as(spg_context *context, reference A, spg_type type);

/* A matrix as the callback of an operator. */
spg_operator *matrix_free(spg_context *context, spg_matrix *A);

/* R·A·C in place; either diagonal may be NULL. */
void scale_matrix(const reference *A, const double *rows, const double *cols);

/* ‖x − expected‖ / ‖expected‖ */
double relative_error(const number *x, const number *expected, int64_t count);

#endif
