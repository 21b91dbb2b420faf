/* Operators times a number, or times a real diagonal. The scope owns what these functions make. */
#ifndef SPGI_SCALED_H
#define SPGI_SCALED_H

#include "operator/operator.h"

/* y = factor·W·x, where W is the identity if `weights` is NULL. y may be x. */
spg_status spgi_weigh(double factor, const spg_buffer *weights, const spg_vector *x, spg_vector *y);

/* y = x / norm. y may be x. */
spg_status spgi_normalise(const spg_vector *x, double norm, spg_vector *y);

/* 4^exponent·A. Half is applied before A and half after, so that nothing leaves the range. */
spg_status spgi_operator_scaled(const spg_operator *A, int32_t exponent,
                                const spg_operator **result);

/* A·W */
spg_status spgi_operator_weighted(const spg_operator *A, const spg_buffer *weights,
                                  const spg_operator **result);

#endif
