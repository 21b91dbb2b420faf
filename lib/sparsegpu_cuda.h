/* Sharing streams and memory with CUDA code. The library works in the device's primary context,
 * as the CUDA runtime does. This header needs none of CUDA's: a stream is a cudaStream_t or a
 * CUstream. On a context of another backend each call returns SPG_ERROR_INVALID_ARGUMENT. */
#ifndef SPARSEGPU_CUDA_H
#define SPARSEGPU_CUDA_H

#include "sparsegpu.h"

struct CUstream_st;

/* Queues later work on `stream` (NULL is the default stream), after all the work queued so far.
 * The stream must live until the context is switched to another, or until it and every handle
 * made from it are destroyed.
 *
 * Calls that do not wait, spg_spmv and spg_launch among them, can be captured in a CUDA graph once
 * they have run with the same kinds of arguments. Their temporaries then stay with the context. */
SPG_API spg_status spg_cuda_set_stream(spg_context *context, struct CUstream_st *stream);
SPG_API spg_status spg_cuda_get_stream(spg_context *context, struct CUstream_st **stream);

/* Uses device memory in place. It must be aligned to the type, or to its real part if complex.
 * `release`, which may be NULL, runs after the last queued use; not if this call fails. */
SPG_API spg_status spg_cuda_wrap(spg_context *context, spg_type type, int64_t count, void *pointer,
                                 spg_release_callback release, void *user, spg_buffer **buffer);

/* The address of the first element. Declare writes through it with spg_buffer_mark_written. */
SPG_API spg_status spg_cuda_get_pointer(const spg_buffer *buffer, void **pointer);

/* What a view is made of: the pointers and then the numbers that its spg_make_ function takes. */
typedef struct spg_cuda_view_parts {
    void *pointers[8];
    int64_t numbers[8];
    void *report;
} spg_cuda_view_parts;

/* Serves spg_cuda_view of <sparsegpu/nvcc.h>, which is the way to get a view. Fails unless `arg`
 * gives a view of the type named, such as "csr_in". A writable view counts as one write. */
SPG_API spg_status spg_cuda_get_view_parts(spg_context *context, spg_arg arg, const char *view_type,
                                           spg_type value_type, spg_type index_type,
                                           spg_cuda_view_parts *parts, size_t size);

#endif
