/* What the reductions of sparse and dense matrices share. */
#ifndef SPGI_OPS_REDUCE_H
#define SPGI_OPS_REDUCE_H

#include "primitives/segments.h"

/* Sets all but the places. `length` is the number of those, stored or not, in each result. */
spg_status spgi_describe_reduction(spg_reduction reduction, spg_type type, int64_t length,
                                   spgi_segments *segments);

/* Waits for a buffer's one element. */
spg_status spgi_fetch_scalar(const spg_buffer *buffer, spg_scalar *result);

#endif
