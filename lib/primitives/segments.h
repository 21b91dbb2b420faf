/* Reducing runs of values, in an order that is the same from call to call. */
#ifndef SPGI_SEGMENTS_H
#define SPGI_SEGMENTS_H

#include "core/buffer.h"
#include "primitives/primitives_shared.h"

typedef struct spgi_segments {
    const spg_buffer *starts; /* one more than there are segments; they cover all the places */
    int32_t base;
    const spg_buffer *order; /* which value lies at each place; NULL if they are in order */
    spgi_segment_term term;
    bool largest;      /* instead of the sum; a NaN wins, and negated terms are negated back */
    int64_t padded_to; /* for the largest: a shorter segment also holds a 0 */
} spgi_segments;

spg_status spgi_reduce_segments(const spgi_segments *segments, const spg_buffer *values,
                                spg_buffer *results);

#endif
