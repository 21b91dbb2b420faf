/* Index buffers for the fields of long-lived objects: each comes with a reference to drop.
 */
#ifndef SPGI_KEEP_H
#define SPGI_KEEP_H

#include "core/buffer.h"

/* Of an index type that holds the numbers. */
spg_status spgi_keep_indices(spg_context *context, spg_type type, int64_t count,
                             const int64_t *host, spg_buffer **kept);

#endif
