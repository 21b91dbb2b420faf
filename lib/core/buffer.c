#include "core/buffer.h"

#include <stdlib.h>

static void dispose_storage(void *self)
{
    spgi_storage *const storage = self;
    spg_context *const context = storage->object.context;
    spgi_release_schedule(context, storage->release);
    if (!storage->block.handle)
        return;
    if (storage->wrapped)
        context->backend->unwrap(context->device, storage->block.handle);
    else
        spgi_pool_give(context, storage->block);
}

static void dispose_buffer(void *self) { spgi_drop(((spg_buffer *)self)->storage); }

spg_status spgi_buffer_share(const spg_buffer *part, spg_buffer **buffer)
{
    spg_buffer *const shared = SPGI_NEW(spg_buffer, part->object.context, dispose_buffer);
    if (!shared)
        return SPG_ERROR_OUT_OF_MEMORY;
    shared->storage = spgi_keep(part->storage);
    shared->offset = part->offset;
    shared->count = part->count;
    shared->type = part->type;
    shared->read_only = part->read_only;
    *buffer = shared;
    return SPG_OK;
}

/* A buffer whose storage has no memory yet. */
static spg_status new_empty(spg_context *context, spg_type type, int64_t count, spg_buffer **buffer)
{
    SPGI_TRY(spgi_check_type(type));
    if (count < 0)
        return SPGI_INVALID("the count %" PRId64 " is negative", count);
    if (count > INT64_MAX / 2 / spg_type_size(type))
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "no device holds %" PRId64 " elements", count);
    spgi_storage *const storage = SPGI_NEW(spgi_storage, context, dispose_storage);
    if (!storage)
        return SPG_ERROR_OUT_OF_MEMORY;
    const spg_buffer whole = {
        .object.context = context, .storage = storage, .count = count, .type = type};
    SPGI_TRY(spgi_buffer_share(&whole, buffer));
    spgi_discard(storage);
    return SPG_OK;
}

spg_status spgi_buffer_new(spg_context *context, spg_type type, int64_t count, spg_buffer **buffer)
{
    spg_buffer *created;
    spgi_block block = {0};
    SPGI_TRY(new_empty(context, type, count, &created));
    if (count > 0)
        SPGI_TRY(spgi_pool_take(context, spgi_buffer_bytes(created), &block));
    created->storage->block = block;
    *buffer = created;
    return SPG_OK;
}

spg_status spgi_buffer_zeros(spg_context *context, spg_type type, int64_t count,
                             spg_buffer **buffer)
{
    spg_buffer *created;
    SPGI_TRY(spgi_buffer_new(context, type, count, &created));
    SPGI_TRY(spgi_buffer_fill(created, 0));
    *buffer = created;
    return SPG_OK;
}

spg_status spgi_buffer_from_host(spg_context *context, spg_type type, int64_t count,
                                 const void *host, spg_buffer **buffer)
{
    spg_buffer *created;
    SPGI_TRY(spgi_buffer_new(context, type, count, &created));
    SPGI_TRY(spgi_buffer_write(created, host));
    *buffer = created;
    return SPG_OK;
}

spg_status spgi_buffer_from_indices(spg_context *context, spg_type type, int64_t count,
                                    const int64_t *host, spg_buffer **buffer)
{
    if (type == SPG_I64)
        return spgi_buffer_from_host(context, type, count, host, buffer);
    int32_t *const narrow = spgi_scratch(count, sizeof *narrow);
    if (!narrow)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < count; i++)
        narrow[i] = (int32_t)host[i];
    const spg_status status = spgi_buffer_from_host(context, type, count, narrow, buffer);
    spgi_discard_scratch(narrow);
    return status;
}

spg_status spgi_buffer_of_index(spg_context *context, spg_type type, int64_t value,
                                spg_buffer **buffer)
{
    const int32_t narrow = (int32_t)value;
    return spgi_buffer_from_host(context, type, 1, type == SPG_I32 ? (const void *)&narrow : &value,
                                 buffer);
}

spg_status spgi_buffer_wrap(spg_context *context, spg_type type, int64_t count,
                            spgi_address address, spg_release_callback release, void *user,
                            spg_buffer **buffer)
{
    SPGI_TRY(new_empty(context, type, count, buffer));
    spgi_storage *const storage = (*buffer)->storage;
    storage->wrapped = true;
    if (count > 0) {
        if (!address.handle || address.offset < 0)
            return SPGI_INVALID("the memory to wrap is NULL, or its offset is negative");
        SPGI_TRY(context->backend->wrap(context->device, &address, spgi_buffer_bytes(*buffer)));
        storage->block.handle = address.handle;
        (*buffer)->offset = address.offset;
    }
    const int64_t alignment = spg_type_size(type) / (spgi_is_complex(type) ? 2 : 1);
    if (!spgi_buffer_is_aligned(*buffer, alignment))
        return SPGI_INVALID("%s elements must be aligned to %" PRId64 " bytes", spg_type_name(type),
                            alignment);
    return spgi_release_new(release, user, &storage->release);
}

spg_status spgi_buffer_will_write(const spg_buffer *buffer)
{
    if (buffer->read_only)
        return SPGI_INVALID("the buffer is read-only: a matrix's pattern cannot change");
    buffer->storage->writes++;
    return SPG_OK;
}

spg_status spgi_buffer_read(const spg_buffer *buffer, void *host)
{
    spg_context *const context = buffer->object.context;
    const int64_t bytes = spgi_buffer_bytes(buffer);
    if (bytes == 0)
        return SPG_OK;
    SPGI_REQUIRE(host);
    if (context->report.armed)
        SPGI_TRY(spgi_report_collect(context));
    context->counters.bytes_downloaded += bytes;
    return context->backend->read(context->device, spgi_buffer_address(buffer), host, bytes);
}

spg_status spgi_buffer_write(spg_buffer *buffer, const void *host)
{
    spg_context *const context = buffer->object.context;
    const int64_t bytes = spgi_buffer_bytes(buffer);
    if (bytes == 0)
        return SPG_OK;
    SPGI_REQUIRE(host);
    SPGI_TRY(spgi_buffer_will_write(buffer));
    context->counters.bytes_uploaded += bytes;
    return context->backend->write(context->device, spgi_buffer_address(buffer), host, bytes);
}

spg_status spgi_buffer_copy(const spg_buffer *from, spg_buffer *to)
{
    const spg_context *const context = to->object.context;
    SPGI_TRY(spgi_buffer_will_write(to));
    if (to->count == 0)
        return SPG_OK;
    return context->backend->copy(context->device, spgi_buffer_address(from),
                                  spgi_buffer_address(to), spgi_buffer_bytes(to));
}

spg_status spgi_concatenate(const spg_buffer *head, const spg_buffer *tail, spg_buffer **both)
{
    SPGI_TRY(spgi_buffer_new(head->object.context, head->type, head->count + tail->count, both));
    spg_buffer first = spgi_buffer_part(*both, 0, head->count);
    spg_buffer second = spgi_buffer_part(*both, head->count, tail->count);
    SPGI_TRY(spgi_buffer_copy(head, &first));
    return spgi_buffer_copy(tail, &second);
}

spg_status spgi_buffer_fill(spg_buffer *buffer, uint8_t byte)
{
    const spg_context *const context = buffer->object.context;
    SPGI_TRY(spgi_buffer_will_write(buffer));
    if (buffer->count == 0)
        return SPG_OK;
    return context->backend->fill(context->device, spgi_buffer_address(buffer), byte,
                                  spgi_buffer_bytes(buffer));
}

spg_status spgi_buffer_fetch(const spg_buffer *buffer, void **host)
{
    uint8_t *const bytes = spgi_scratch(spgi_buffer_bytes(buffer), sizeof *bytes);
    if (!bytes)
        return SPG_ERROR_OUT_OF_MEMORY;
    *host = bytes;
    return spgi_buffer_read(buffer, bytes);
}

spg_status spgi_buffer_read_index(const spg_buffer *buffer, int64_t at, int64_t *value)
{
    const spg_buffer element = spgi_buffer_part(buffer, at, 1);
    if (buffer->type == SPG_I64)
        return spgi_buffer_read(&element, value);
    int32_t narrow = 0;
    SPGI_TRY(spgi_buffer_read(&element, &narrow));
    *value = narrow;
    return SPG_OK;
}

spg_status spgi_buffer_check_range(const spg_buffer *buffer, int64_t offset, int64_t count)
{
    if (offset < 0 || count < 0 || offset > buffer->count || count > buffer->count - offset)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_RANGE,
                         "%" PRId64 " elements from %" PRId64 " do not lie in a buffer of %" PRId64,
                         count, offset, buffer->count);
    return SPG_OK;
}

/* The start as a number, comparable within one allocation, or everywhere if addresses are flat. */
static uint64_t position_of(const spg_buffer *buffer)
{
    const bool flat = buffer->object.context->backend->flat_addresses;
    return (flat ? (uintptr_t)buffer->storage->block.handle : 0) + (uint64_t)buffer->offset;
}

bool spgi_buffers_overlap(const spg_buffer *a, const spg_buffer *b)
{
    const bool comparable = a->storage->block.handle == b->storage->block.handle ||
                            (a->object.context->backend->flat_addresses &&
                             (a->storage->wrapped || b->storage->wrapped));
    return comparable && a->count > 0 && b->count > 0 &&
           position_of(a) < position_of(b) + (uint64_t)spgi_buffer_bytes(b) &&
           position_of(b) < position_of(a) + (uint64_t)spgi_buffer_bytes(a);
}

bool spgi_buffer_is_aligned(const spg_buffer *buffer, int64_t bytes)
{
    return position_of(buffer) % (uint64_t)bytes == 0;
}
