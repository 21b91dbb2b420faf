/* Devices, contexts, timers and buffers. Part of <sparsegpu.h>. */
#ifndef SPARSEGPU_API_CONTEXT_H
#define SPARSEGPU_API_CONTEXT_H

#include "base.h"

typedef enum spg_backend { SPG_BACKEND_CUDA = 1, SPG_BACKEND_OPENCL = 2 } spg_backend;

typedef enum spg_device_kind {
    SPG_DEVICE_GPU = 1,
    SPG_DEVICE_CPU = 2,
    SPG_DEVICE_OTHER = 3
} spg_device_kind;

typedef struct spg_device_info {
    char id[32]; /* "cuda:0", "opencl:1": what spg_context_create takes */
    char name[256];
    char driver[256]; /* runtime and compiler versions */
    spg_backend backend;
    spg_device_kind kind;
    int32_t compute_units;
    int32_t integrated; /* shares its memory with the host */
    int32_t has_f64;
    int32_t has_atomics64;
    int32_t shuffle_width; /* lanes that exchange values without local memory; 1 if none do */
    int32_t max_group_size;
    int64_t memory_bytes;
    int64_t max_allocation_bytes;
    int64_t local_memory_bytes; /* per group */
    int64_t cache_bytes;
    char unusable[256]; /* why this driver and compiler cannot serve it; empty if they can */
} spg_device_info;

/* Devices are numbered from 0, CUDA's first. A GPU that both backends drive appears twice. An id
 * counts within its backend, so it need not hold this index. */
SPG_API spg_status spg_device_count(int32_t *count);
SPG_API spg_status spg_device_get_info(int32_t index, spg_device_info *info, size_t size);

/* Describes the device that `device` selects: an id ("cuda:0"), a backend ("opencl") or part of a
 * name, in any letter case. NULL or "" means $SPARSEGPU_DEVICE if that is set, and otherwise any
 * device. Of several matches a GPU comes before a CPU, and CUDA before OpenCL. One that is
 * unusable is never selected. */
SPG_API spg_status spg_device_find(const char *device, spg_device_info *info, size_t size);

typedef struct spg_context_options {
    size_t size;
    /* Bytes of freed device memory kept for reuse. Default -1: an eighth of the device's. */
    int64_t pool_limit;
    /* Work-items per team, a power of two. Default 0: $SPARSEGPU_TEAM_WIDTH, or else 1 on a CPU
     * and 32 elsewhere. Width 1 selects the kernel shapes made for CPUs. */
    int32_t team_width;
    /* Work-items per group, a power of two from 32 to 256. Default 0: chosen for the device. */
    int32_t group_size;
} spg_context_options;

typedef struct spg_context_info {
    int32_t team_width;
    int32_t group_size;
    int64_t bytes_in_use;     /* device memory behind live handles */
    int64_t peak_bytes;       /* the most in use since creation or spg_context_trim */
    int64_t pooled_bytes;     /* freed, and kept for reuse */
    int64_t allocations;      /* requests that reached the backend */
    int64_t kernels_compiled; /* from source */
    int64_t kernels_loaded;   /* from the disk cache */
    int64_t bytes_uploaded;
    int64_t bytes_downloaded;
} spg_context_info;

SPG_API spg_status spg_context_options_init(spg_context_options *options, size_t size);

/* Opens the device that spg_device_find selects. */
SPG_API spg_status spg_context_create(const char *device, const spg_context_options *options,
                                      spg_context **context);
SPG_API spg_status spg_context_retain(spg_context *context);
SPG_API spg_status spg_context_destroy(spg_context *context);
SPG_API spg_status spg_context_get_device(const spg_context *context, spg_device_info *info,
                                          size_t size);
SPG_API spg_status spg_context_get_info(spg_context *context, spg_context_info *info, size_t size);

/* Copies the message of the context's last failed call, cut to fit. It serves callers whose tasks
 * move between threads, for whom spg_last_error() will not do. A call that is refused before it
 * reaches the context, for a NULL handle or the wrong backend, sets spg_last_error() alone. */
SPG_API spg_status spg_context_get_error(spg_context *context, char *message, size_t size);

/* Starts the queued work without waiting for it. */
SPG_API spg_status spg_context_flush(spg_context *context);

/* Waits for the queued work, and fails if one of its kernels reported an error. */
SPG_API spg_status spg_context_finish(spg_context *context);

/* Returns pooled memory to the backend and restarts peak_bytes. */
SPG_API spg_status spg_context_trim(spg_context *context);

/* Measures, on the device's clock, the work queued between start and stop. Stopping waits. */
typedef struct spg_timer spg_timer;
SPG_API spg_status spg_timer_create(spg_context *context, spg_timer **timer);
SPG_API spg_status spg_timer_start(spg_timer *timer);
SPG_API spg_status spg_timer_stop(spg_timer *timer, double *seconds);
SPG_API spg_status spg_timer_destroy(spg_timer *timer);

typedef struct spg_buffer_info {
    spg_type type;
    int32_t read_only; /* a matrix's index arrays are */
    int64_t count;
} spg_buffer_info;

/* Offsets and counts are in elements. A buffer starts as a copy of `host`, or as zeros if NULL. */
SPG_API spg_status spg_buffer_create(spg_context *context, spg_type type, int64_t count,
                                     const void *host, spg_buffer **buffer);

/* Another handle on a part of the same memory. */
SPG_API spg_status spg_buffer_slice(const spg_buffer *buffer, int64_t offset, int64_t count,
                                    spg_buffer **slice);
SPG_API spg_status spg_buffer_retain(spg_buffer *buffer);
SPG_API spg_status spg_buffer_destroy(spg_buffer *buffer);
SPG_API spg_status spg_buffer_get_info(const spg_buffer *buffer, spg_buffer_info *info,
                                       size_t size);
SPG_API spg_status spg_buffer_upload(spg_buffer *buffer, int64_t offset, int64_t count,
                                     const void *host);
SPG_API spg_status spg_buffer_download(const spg_buffer *buffer, int64_t offset, int64_t count,
                                       void *host);

/* The two have one type and count, and do not overlap. */
SPG_API spg_status spg_buffer_copy(const spg_buffer *from, spg_buffer *to);
SPG_API spg_status spg_buffer_zero(spg_buffer *buffer);

/* Declares a write that the library did not see, such as one by another library's kernel, so that
 * a tuned layout made from the old contents is not used. */
SPG_API spg_status spg_buffer_mark_written(spg_buffer *buffer);

#endif
