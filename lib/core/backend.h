/* What a backend provides. It knows memory, compilers, queues and dense BLAS; nothing sparse. */
#ifndef SPGI_BACKEND_H
#define SPGI_BACKEND_H

#include "core/text.h"
#include "core/types.h"

/* Each backend has its own structs behind these. */
typedef void spgi_device;
typedef void spgi_module; /* one compiled entry point */
typedef void spgi_event;

/* A place in device memory. `handle` is NULL for an empty allocation. */
typedef struct spgi_address {
    void *handle;
    int64_t offset; /* bytes */
} spgi_address;

/* Whose functions shuffle within a sub-group. */
typedef enum spgi_sub_groups {
    SPGI_NO_SUB_GROUPS,
    SPGI_KHRONOS_SUB_GROUPS,
    SPGI_INTEL_SUB_GROUPS,
    SPGI_AMD_SUB_GROUPS
} spgi_sub_groups;

/* What algorithms may branch on, beyond spg_device_info. */
typedef struct spgi_capabilities {
    bool inline_ptx;     /* the compiler takes NVIDIA's assembly: shuffles, cache hints, atomics */
    bool group_progress; /* a started group keeps running while another waits for it */
    spgi_sub_groups sub_groups;
    bool fixes_width;    /* a kernel may ask for sub-groups of the shuffle width */
    bool limits_kernels; /* one may need smaller groups than the device's, as `limits` tells */
    bool adds_f32;       /* OpenCL has an atomic add of this type */
    bool adds_f64;
    bool adds_only_on_device; /* and silently loses those to the host's memory */
    bool loads_atomically;
    bool confuses_bytes; /* work-items that index an array of bytes all reach one element */
    int32_t mma_rows;    /* of the largest f64 product that the assembly has: 0, 8 or 16 */
} spgi_capabilities;

static inline int32_t spgi_mma_rows(int64_t nvidia_major)
{
    return nvidia_major >= 9 ? 16 : nvidia_major == 8 ? 8 : 0;
}

typedef struct spgi_module_info {
    int32_t registers;     /* -1 where the backend does not tell */
    int64_t private_bytes; /* stack and spills per work-item */
    int64_t local_bytes;   /* declared statically */
} spgi_module_info;

/* What one compiled kernel runs with; 0 where the backend does not tell. */
typedef struct spgi_module_limits {
    int64_t group_size;
    int64_t sub_group_width;
} spgi_module_limits;

/* A parameter of an entry point: memory if `size` is 0, and otherwise `size` bytes of data. */
typedef struct spgi_parameter {
    spgi_address address;
    const void *data;
    size_t size;
} spgi_parameter;

enum { SPGI_MAX_PARAMETERS = 96 };

typedef struct spgi_grid {
    int64_t groups;
    int32_t group_size;
    int32_t large_local_bytes; /* behind SPG_LARGE_LOCAL_ARRAY */
} spgi_grid;

typedef struct spgi_translation {
    const char *text;
    const char *entry;
    bool
        is_portable; /* it keeps to our dialect, so the vendor's own declarations may be left out */
} spgi_translation;

/* A column-major operand. */
typedef struct spgi_blas_operand {
    spgi_address address;
    int64_t ld;
    spg_op op;
} spgi_blas_operand;

/* C (m × n) = alpha·op(A)·op(B) + beta·C, all sizes from 1 to INT32_MAX and the operands aligned to
 * their type. For gemv, n is 1 and B is a contiguous vector. */
typedef struct spgi_blas_product {
    spg_type type;
    int64_t m, n, k;
    spgi_complex alpha, beta;
    spgi_blas_operand a, b, c;
} spgi_blas_product;

typedef struct spgi_backend {
    spg_backend id;
    const char *name;
    bool flat_addresses;    /* handles are addresses, so different handles may overlap */
    bool blas_reads_output; /* even where beta is 0, so that a NaN there survives */

    /* With no device, `why_none` says what is missing. */
    int32_t (*count)(const char **why_none);
    spg_status (*describe)(int32_t ordinal, spg_device_info *info);

    /* Opens the device of `queue` if that is given, and otherwise device `ordinal`. It may take
     * back a capability later, under the context's lock. */
    spg_status (*open)(int32_t ordinal, void *queue, spgi_device **device, spg_device_info *info,
                       spgi_capabilities *capabilities);
    void (*close)(spgi_device *device);

    /* Bracket a thread's use of the functions below. */
    void (*activate)(spgi_device *device);
    void (*deactivate)(spgi_device *device);

    spg_status (*set_queue)(spgi_device *device, void *queue);
    void *(*get_queue)(spgi_device *device);

    /* Which graph the queue is being recorded into, or 0. NULL in a backend without graphs. */
    uint64_t (*capture)(spgi_device *device);
    spg_status (*flush)(spgi_device *device);
    spg_status (*finish)(spgi_device *device);

    spg_status (*allocate)(spgi_device *device, int64_t bytes, void **handle);
    void (*release)(spgi_device *device, void *handle);

    /* Checks the caller's memory and holds it until `unwrap`; may move `address` to a parent. */
    spg_status (*wrap)(spgi_device *device, spgi_address *address, int64_t bytes);
    void (*unwrap)(spgi_device *device, void *handle);

    /* `bytes` is positive. Reading and writing wait; the other two are queued. */
    spg_status (*read)(spgi_device *device, spgi_address from, void *host, int64_t bytes);
    spg_status (*write)(spgi_device *device, spgi_address to, const void *host, int64_t bytes);
    spg_status (*copy)(spgi_device *device, spgi_address from, spgi_address to, int64_t bytes);
    spg_status (*fill)(spgi_device *device, spgi_address to, uint8_t byte, int64_t bytes);

    /* The log places errors and warnings as "NAME:LINE:COLUMN" or "NAME(LINE)", by lines of
     * `source`. Any thread may compile at any time, without activating the device. The module then
     * needs `install`, if the backend has that. */
    spg_status (*compile)(spgi_device *device, spgi_translation source, spgi_module **module,
                          spgi_text *log);
    spg_status (*install)(spgi_device *device, spgi_module *module, const char *entry);
    spg_status (*load)(spgi_device *device, const void *binary, size_t size, const char *entry,
                       spgi_module **module);
    spg_status (*save)(spgi_device *device, spgi_module *module, spgi_text *binary);
    spg_status (*inspect)(spgi_device *device, spgi_module *module, spgi_module_info *info);
    spgi_module_limits (*limits)(spgi_device *device, spgi_module *module); /* may be NULL */
    void (*unload)(spgi_device *device, spgi_module *module);
    spg_status (*launch)(spgi_device *device, spgi_module *module, spgi_grid grid,
                         const spgi_parameter *parameters, int32_t count);

    /* Recording reuses or replaces `*event`, which starts as NULL. `elapsed` waits for `stop`. */
    spg_status (*record)(spgi_device *device, spgi_event **event);
    spg_status (*elapsed)(spgi_device *device, spgi_event *start, spgi_event *stop,
                          double *seconds);
    void (*forget)(spgi_device *device, spgi_event *event);

    /* NULL in a build without the vendor's BLAS; SPG_ERROR_UNSUPPORTED if it cannot be loaded. */
    spg_status (*gemv)(spgi_device *device, const spgi_blas_product *product);
    spg_status (*gemm)(spgi_device *device, const spgi_blas_product *product);
} spgi_backend;

/* The backends of this build, the preferred one first, and then NULL. */
extern const spgi_backend *const spgi_backends[];

#endif
