/* The scalars of a Krylov method, which live on the device. */
#ifndef SPGI_KERNELS_STATE_SHARED_H
#define SPGI_KERNELS_STATE_SHARED_H

/* The host watches those before the coefficients, which come three to a combination. */
enum { VERDICT, HALTED, ITERATIONS, RESIDUAL_SQUARED, NORM_OF_A, COEFFICIENTS };
enum { FIRST_OWN_SCALAR = COEFFICIENTS + 12, STATE_SIZE = 32 };

/* The verdicts. */
enum { RUNNING, CONVERGED, NOT_POSITIVE, NOT_FINITE, STALLED };

/* The two sums that a kernel over vectors leaves: yᴴy and wᴴy. */
enum { SQUARE, CROSS, BOTH_SUMS };

/* The count of iterations wraps, so that it stays exact in single precision. */
enum { COUNTER_PERIOD = 65536 };

#endif
