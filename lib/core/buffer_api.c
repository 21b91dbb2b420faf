/* The public functions on buffers: they check their arguments and call buffer.c. */
#include "core/buffer.h"

static spg_status create(spg_context *context, spg_type type, int64_t count, const void *host,
                         spg_buffer **buffer)
{
    SPGI_REQUIRE(buffer);
    spg_buffer *created;
    SPGI_TRY(host ? spgi_buffer_from_host(context, type, count, host, &created)
                  : spgi_buffer_zeros(context, type, count, &created));
    *buffer = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_buffer_create(spg_context *context, spg_type type, int64_t count, const void *host,
                             spg_buffer **buffer)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, create(context, type, count, host, buffer));
}

static spg_status make_slice(const spg_buffer *buffer, int64_t offset, int64_t count,
                             spg_buffer **slice)
{
    SPGI_REQUIRE(slice);
    SPGI_TRY(spgi_buffer_check_range(buffer, offset, count));
    const spg_buffer part = spgi_buffer_part(buffer, offset, count);
    SPGI_TRY(spgi_buffer_share(&part, slice));
    spgi_keep(*slice);
    return SPG_OK;
}

spg_status spg_buffer_slice(const spg_buffer *buffer, int64_t offset, int64_t count,
                            spg_buffer **slice)
{
    SPGI_REQUIRE(buffer);
    return SPGI_SCOPED(buffer->object.context, make_slice(buffer, offset, count, slice));
}

spg_status spg_buffer_retain(spg_buffer *buffer) { return spgi_retain(buffer); }

spg_status spg_buffer_destroy(spg_buffer *buffer) { return spgi_destroy(buffer); }

spg_status spg_buffer_get_info(const spg_buffer *buffer, spg_buffer_info *info, size_t size)
{
    SPGI_REQUIRE(buffer);
    const spg_buffer_info facts = {buffer->type, buffer->read_only, buffer->count};
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

static spg_status upload(spg_buffer *buffer, int64_t offset, int64_t count, const void *host)
{
    SPGI_TRY(spgi_buffer_check_range(buffer, offset, count));
    spg_buffer part = spgi_buffer_part(buffer, offset, count);
    return spgi_buffer_write(&part, host);
}

spg_status spg_buffer_upload(spg_buffer *buffer, int64_t offset, int64_t count, const void *host)
{
    SPGI_REQUIRE(buffer);
    return SPGI_SCOPED(buffer->object.context, upload(buffer, offset, count, host));
}

static spg_status download(const spg_buffer *buffer, int64_t offset, int64_t count, void *host)
{
    SPGI_TRY(spgi_buffer_check_range(buffer, offset, count));
    const spg_buffer part = spgi_buffer_part(buffer, offset, count);
    return spgi_buffer_read(&part, host);
}

spg_status spg_buffer_download(const spg_buffer *buffer, int64_t offset, int64_t count, void *host)
{
    SPGI_REQUIRE(buffer);
    return SPGI_SCOPED(buffer->object.context, download(buffer, offset, count, host));
}

static spg_status copy(const spg_buffer *from, spg_buffer *to)
{
    SPGI_TRY(spgi_check_member(from->object.context, to, "the destination"));
    if (from->type != to->type || from->count != to->count)
        return SPGI_INVALID("cannot copy %" PRId64 " %s elements onto %" PRId64 " of %s",
                            from->count, spg_type_name(from->type), to->count,
                            spg_type_name(to->type));
    if (spgi_buffers_overlap(from, to))
        return SPGI_INVALID("the source and the destination overlap");
    return spgi_buffer_copy(from, to);
}

spg_status spg_buffer_copy(const spg_buffer *from, spg_buffer *to)
{
    SPGI_REQUIRE(from);
    return SPGI_SCOPED(from->object.context, copy(from, to));
}

spg_status spg_buffer_zero(spg_buffer *buffer)
{
    SPGI_REQUIRE(buffer);
    return SPGI_SCOPED(buffer->object.context, spgi_buffer_fill(buffer, 0));
}

spg_status spg_buffer_mark_written(spg_buffer *buffer)
{
    SPGI_REQUIRE(buffer);
    return SPGI_SCOPED(buffer->object.context, spgi_buffer_will_write(buffer));
}
