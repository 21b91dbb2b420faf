/* Sharing queues and memory with OpenCL code. This header needs none of OpenCL's: the pointers are
 * cl_command_queue and cl_mem. On a context of another backend each call returns
 * SPG_ERROR_INVALID_ARGUMENT. Handles passed in are retained; handles passed out are not. */
#ifndef SPARSEGPU_OPENCL_H
#define SPARSEGPU_OPENCL_H

#include "sparsegpu.h"

struct _cl_command_queue;
struct _cl_mem;

/* A context on the caller's in-order queue, with its device and OpenCL context. Timers need
 * CL_QUEUE_PROFILING_ENABLE on the queue. */
SPG_API spg_status spg_opencl_context_create(struct _cl_command_queue *queue,
                                             const spg_context_options *options,
                                             spg_context **context);

/* Queues later work on another in-order queue of the same device and OpenCL context, after all the
 * work queued so far. */
SPG_API spg_status spg_opencl_set_queue(spg_context *context, struct _cl_command_queue *queue);
SPG_API spg_status spg_opencl_get_queue(spg_context *context, struct _cl_command_queue **queue);

/* Uses `count` elements of `memory` in place, from `byte_offset` on: a multiple of the type's size,
 * or of its real part's if complex. `release`, which may be NULL, runs after the last queued use;
 * not if this call fails. */
SPG_API spg_status spg_opencl_wrap(spg_context *context, spg_type type, int64_t count,
                                   struct _cl_mem *memory, int64_t byte_offset,
                                   spg_release_callback release, void *user, spg_buffer **buffer);

/* Where the first element lies. Declare writes with spg_buffer_mark_written. */
SPG_API spg_status spg_opencl_get_memory(const spg_buffer *buffer, struct _cl_mem **memory,
                                         int64_t *byte_offset);

#endif
