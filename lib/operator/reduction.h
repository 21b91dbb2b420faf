/* Every inner product and norm of a solve passes through here, so that where an operator's vectors
 * are split among ranks, the same methods work on the whole of them. On one rank nothing is queued
 * or waited for. */
#ifndef SPGI_REDUCTION_H
#define SPGI_REDUCTION_H

#include "operator/operator.h"

/* `partials` starts with `sums` runs of `groups` terms. Afterwards each run adds up to its total
 * over all the ranks. */
spg_status spgi_reduce_partials(const spg_operator *A, spg_buffer *partials, int64_t sums,
                                int64_t groups);

/* Afterwards the largest of these real numbers is the largest on any rank. */
spg_status spgi_reduce_maxima(const spg_operator *A, spg_buffer *maxima);

/* ‖x‖ for a vector that A takes or gives. It waits. */
spg_status spgi_reduce_norm(const spg_operator *A, const spg_vector *x, double *norm);

/* The same for several, with one wait. */
spg_status spgi_reduce_norms(const spg_operator *A, const spg_vector *vectors, int32_t count,
                             double *norms);

#endif
