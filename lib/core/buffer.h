/* Typed device memory. Every function here runs inside a scope, which owns what it makes. */
#ifndef SPGI_BUFFER_H
#define SPGI_BUFFER_H

#include "core/context.h"

/* One allocation, ours or the caller's, shared by the buffers that lie in it. */
typedef struct spgi_storage {
    spgi_object object;
    spgi_block block;
    bool wrapped;
    spgi_release *release;
    uint64_t writes; /* tells whoever keeps a copy that it is stale */
} spgi_storage;

struct spg_buffer {
    spgi_object object;
    spgi_storage *storage;
    int64_t offset; /* bytes */
    int64_t count;
    spg_type type;
    bool read_only;
};

static inline int64_t spgi_buffer_bytes(const spg_buffer *buffer)
{
    return buffer->count * spg_type_size(buffer->type);
}

static inline spgi_address spgi_buffer_address(const spg_buffer *buffer)
{
    return (spgi_address){buffer->storage->block.handle, buffer->offset};
}

/* A part of a buffer by value, for passing to a launch or a copy. It must not be kept. */
static inline spg_buffer spgi_buffer_part(const spg_buffer *buffer, int64_t offset, int64_t count)
{
    return (spg_buffer){.object.context = buffer->object.context,
                        .storage = buffer->storage,
                        .offset = buffer->offset + offset * spg_type_size(buffer->type),
                        .count = count,
                        .type = buffer->type,
                        .read_only = buffer->read_only};
}

/* Uninitialised; zeroed; and copied from `host`. */
spg_status spgi_buffer_new(spg_context *context, spg_type type, int64_t count, spg_buffer **buffer);
spg_status spgi_buffer_zeros(spg_context *context, spg_type type, int64_t count,
                             spg_buffer **buffer);
spg_status spgi_buffer_from_host(spg_context *context, spg_type type, int64_t count,
                                 const void *host, spg_buffer **buffer);

/* Copied from `host`, into an index type that holds the numbers. */
spg_status spgi_buffer_from_indices(spg_context *context, spg_type type, int64_t count,
                                    const int64_t *host, spg_buffer **buffer);

/* One element of an index type. */
spg_status spgi_buffer_of_index(spg_context *context, spg_type type, int64_t value,
                                spg_buffer **buffer);

/* A handle that can be kept, on the memory that `part` describes. */
spg_status spgi_buffer_share(const spg_buffer *part, spg_buffer **buffer);
spg_status spgi_buffer_wrap(spg_context *context, spg_type type, int64_t count,
                            spgi_address address, spg_release_callback release, void *user,
                            spg_buffer **buffer);

/* These act on the whole buffer and trust their sizes. */
spg_status spgi_buffer_read(const spg_buffer *buffer, void *host);
spg_status spgi_buffer_write(spg_buffer *buffer, const void *host);
spg_status spgi_buffer_copy(const spg_buffer *from, spg_buffer *to);
spg_status spgi_buffer_fill(spg_buffer *buffer, uint8_t byte);

/* A new buffer with the elements of two that have one type. */
spg_status spgi_concatenate(const spg_buffer *head, const spg_buffer *tail, spg_buffer **both);

/* The contents in scratch memory, and one element of an index buffer. */
spg_status spgi_buffer_fetch(const spg_buffer *buffer, void **host);
spg_status spgi_buffer_read_index(const spg_buffer *buffer, int64_t at, int64_t *value);

/* Refuses a read-only buffer, and counts the write otherwise. */
spg_status spgi_buffer_will_write(const spg_buffer *buffer);
spg_status spgi_buffer_check_range(const spg_buffer *buffer, int64_t offset, int64_t count);
bool spgi_buffers_overlap(const spg_buffer *a, const spg_buffer *b);
bool spgi_buffer_is_aligned(const spg_buffer *buffer, int64_t bytes);

#endif
