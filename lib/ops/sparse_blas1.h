/* Adding to some elements of a dense vector, inside the library. */
#ifndef SPGI_SPARSE_BLAS1_H
#define SPGI_SPARSE_BLAS1_H

#include "core/buffer.h"

/* to[places[k]] += alpha·values[k], for places from 0 that do not repeat. */
spg_status spgi_scatter_add(spg_scalar alpha, const spg_buffer *values, const spg_buffer *places,
                            spg_buffer *to);

#endif
