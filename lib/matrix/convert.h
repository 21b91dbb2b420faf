/* What the conversions between formats share. */
#ifndef SPGI_CONVERT_H
#define SPGI_CONVERT_H

#include "matrix/orient.h"

/* A new array of `type`, with `shift` added to each index. */
spg_status spgi_convert_indices(const spg_buffer *from, spg_type type, int32_t shift,
                                spg_buffer **to);

/* Block CSR, or sliced ELL. */
typedef struct spgi_padded_format {
    bool sliced;
    int32_t base;
    int32_t size;
    spg_order order;
} spgi_padded_format;

spg_status spgi_check_padded_format(spgi_padded_format format);

#endif
