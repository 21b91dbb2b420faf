/* A backend of plain host memory, so that the sanitizers see every byte that is uploaded. */
#include "core/context.h"
#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY_BYTES = 1 << 20 };

static spg_status open_device(int32_t ordinal, void *queue, spgi_device **device,
                              spg_device_info *info, spgi_capabilities *capabilities)
{
    (void)ordinal, (void)queue, (void)capabilities;
    *info = (spg_device_info){"host:0",
                              "the host",
                              .kind = SPG_DEVICE_CPU,
                              .compute_units = 1,
                              .has_f64 = 1,
                              .max_group_size = 256,
                              .memory_bytes = 16LL * MEMORY_BYTES,
                              .max_allocation_bytes = MEMORY_BYTES};
    *device = info;
    return SPG_OK;
}

static void ignore(spgi_device *device) { (void)device; }

static spg_status finish(spgi_device *device)
{
    (void)device;
    return SPG_OK;
}

static spg_status allocate(spgi_device *device, int64_t bytes, void **handle)
{
    (void)device;
    *handle = malloc((size_t)bytes);
    return *handle ? SPG_OK : SPGI_NO_HOST_MEMORY();
}

static void release(spgi_device *device, void *handle)
{
    (void)device;
    free(handle);
}

static char *at(spgi_address address) { return (char *)address.handle + address.offset; }

static spg_status read_memory(spgi_device *device, spgi_address from, void *host, int64_t bytes)
{
    memcpy(host, at(from), (size_t)bytes);
    return finish(device);
}

static spg_status write_memory(spgi_device *device, spgi_address to, const void *host,
                               int64_t bytes)
{
    memcpy(at(to), host, (size_t)bytes);
    return finish(device);
}

static spg_status fill(spgi_device *device, spgi_address to, uint8_t byte, int64_t bytes)
{
    memset(at(to), byte, (size_t)bytes);
    return finish(device);
}

spg_context *open_host_context(void)
{
    static const spgi_backend host = {.name = "host",
                                      .open = open_device,
                                      .close = ignore,
                                      .activate = ignore,
                                      .deactivate = ignore,
                                      .finish = finish,
                                      .allocate = allocate,
                                      .release = release,
                                      .read = read_memory,
                                      .write = write_memory,
                                      .fill = fill};
    const spg_context_options no_pool = {sizeof no_pool, .team_width = 1};
    spg_context *context;
    REQUIRE(spgi_context_open(&host, 0, NULL, &no_pool, &context) == SPG_OK);
    return context;
}

void close_host_context(spg_context *context)
{
    REQUIRE(context->counters.bytes_in_use == 0 && context->references == 1);
    spg_context_destroy(context);
}
