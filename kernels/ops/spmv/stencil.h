/* A stencil's values lie slice by slice, with the 32 rows' j-th entries side by side; or, to be
 * mirrored, with those of all the rows side by side, so that a twin is a fixed distance away. */
#ifndef SPGI_SPMV_STENCIL_H
#define SPGI_SPMV_STENCIL_H

#include "ops/spmv/values.h"

/* Pads the offsets of a shape. */
#define NO_OFFSET (-2147483647 - 1)

#endif
