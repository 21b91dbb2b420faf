#include "core/pool.h"

#include "core/context.h"

#include <stdlib.h>
#include <string.h>

static spgi_block remove_block(spg_context *context, int32_t at)
{
    spgi_pool *const pool = &context->pool;
    const spgi_block block = pool->blocks[at];
    pool->count--;
    memmove(pool->blocks + at, pool->blocks + at + 1, (size_t)(pool->count - at) * sizeof block);
    context->counters.pooled_bytes -= block.bytes;
    return block;
}

static void release_oldest(spg_context *context)
{
    context->backend->release(context->device, remove_block(context, 0).handle);
}

static bool take_captured(spg_context *context, int64_t bytes, spgi_block *block)
{
    const uint64_t capture = context->pool.captured ? spgi_current_capture(context) : 0;
    for (spgi_captured_block **link = &context->pool.captured; capture && *link;
         link = &(*link)->next) {
        spgi_captured_block *const held = *link;
        if (held->capture != capture || held->block.bytes < bytes)
            continue;
        *block = held->block;
        *link = held->next;
        free(held);
        return true;
    }
    return false;
}

/* Without host memory to list it in, the block is lost, which does the graph no harm. */
static void hold_captured(spgi_pool *pool, spgi_block block, uint64_t capture)
{
    spgi_captured_block *const held = malloc(sizeof *held);
    if (!held)
        return;
    *held = (spgi_captured_block){pool->captured, block, capture};
    pool->captured = held;
}

/* The smallest block that wastes no more than an eighth; -1 if there is none. */
static int32_t best_fit(const spgi_pool *pool, int64_t bytes)
{
    int32_t best = -1;
    int64_t most = bytes + bytes / 8;
    for (int32_t i = 0; i < pool->count; i++)
        if (pool->blocks[i].bytes >= bytes && pool->blocks[i].bytes <= most) {
            best = i;
            most = pool->blocks[i].bytes;
        }
    return best;
}

static spg_status allocate(spg_context *context, int64_t bytes, spgi_block *block)
{
    const spg_device_info *const info = &context->info;
    spg_context_info *const counters = &context->counters;
    if (bytes > info->max_allocation_bytes || bytes > info->memory_bytes - counters->bytes_in_use)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY,
                         "out of device memory: %" PRId64 " bytes were needed; %s has %" PRId64
                         ", with %" PRId64 " in use, and allocates at most %" PRId64 " at once",
                         bytes, info->name, info->memory_bytes, counters->bytes_in_use,
                         info->max_allocation_bytes);
    /* OpenCL allocates lazily, so its failure would come too late to make room. */
    if (bytes + counters->bytes_in_use + counters->pooled_bytes > info->memory_bytes / 4 * 3)
        spgi_pool_trim(context);
    counters->allocations++;
    block->bytes = bytes;
    const spg_status status = context->backend->allocate(context->device, bytes, &block->handle);
    if (status != SPG_ERROR_OUT_OF_MEMORY || context->pool.count == 0)
        return status;
    spgi_pool_trim(context);
    return context->backend->allocate(context->device, bytes, &block->handle);
}

static spg_status find_block(spg_context *context, int64_t bytes, spgi_block *block)
{
    if (take_captured(context, bytes, block))
        return SPG_OK;
    const int32_t fit = best_fit(&context->pool, bytes);
    if (fit < 0)
        return allocate(context, bytes, block);
    *block = remove_block(context, fit);
    return SPG_OK;
}

spg_status spgi_pool_take(spg_context *context, int64_t bytes, spgi_block *block)
{
    SPGI_TRY(find_block(context, bytes, block));
    spg_context_info *const counters = &context->counters;
    counters->bytes_in_use += block->bytes;
    counters->peak_bytes = spgi_max(counters->peak_bytes, counters->bytes_in_use);
    return SPG_OK;
}

void spgi_pool_give(spg_context *context, spgi_block block)
{
    spgi_pool *const pool = &context->pool;
    context->counters.bytes_in_use -= block.bytes;
    const uint64_t capture = spgi_current_capture(context);
    if (capture) {
        hold_captured(pool, block, capture);
        return;
    }
    if (block.bytes > pool->limit) {
        context->backend->release(context->device, block.handle);
        return;
    }
    while (pool->count == SPGI_POOL_BLOCKS ||
           context->counters.pooled_bytes + block.bytes > pool->limit)
        release_oldest(context);
    pool->blocks[pool->count++] = block;
    context->counters.pooled_bytes += block.bytes;
}

/* Releasing waits for the queue, which would end the recording of a graph. */
void spgi_pool_trim(spg_context *context)
{
    while (context->pool.count > 0 && !spgi_current_capture(context))
        release_oldest(context);
}

void spgi_pool_free(spg_context *context)
{
    while (context->pool.count > 0)
        release_oldest(context);
    while (context->pool.captured) {
        spgi_captured_block *const held = context->pool.captured;
        context->pool.captured = held->next;
        context->backend->release(context->device, held->block.handle);
        free(held);
    }
}
