#include "solve/keep.h"

static spg_status keep_indices(spg_context *context, spg_type type, int64_t count,
                               const int64_t *host, spg_buffer **kept)
{
    SPGI_SCRATCH(int32_t, narrow, type == SPG_I32 ? count : 0);
    for (int64_t i = 0; type == SPG_I32 && i < count; i++)
        narrow[i] = (int32_t)host[i];
    spg_buffer *buffer;
    SPGI_TRY(spgi_buffer_from_host(context, type, count,
                                   type == SPG_I32 ? (const void *)narrow : host, &buffer));
    *kept = spgi_keep(buffer);
    return SPG_OK;
}

spg_status spgi_keep_indices(spg_context *context, spg_type type, int64_t count,
                             const int64_t *host, spg_buffer **kept)
{
    return SPGI_SCOPED(context, keep_indices(context, type, count, host, kept));
}
