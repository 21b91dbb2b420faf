/* Versions, statuses, element types, handles and scalars. Part of <sparsegpu.h>. */
#ifndef SPARSEGPU_API_BASE_H
#define SPARSEGPU_API_BASE_H

#include <stddef.h>
#include <stdint.h>

#define SPG_VERSION_MAJOR 0
#define SPG_VERSION_MINOR 1
#define SPG_VERSION_PATCH 0

/* On Windows the build lists the DLL's exports, and its import library needs no dllimport, so one
 * declaration serves the DLL and the static library with any compiler. */
#if defined __GNUC__ && !defined _WIN32
#define SPG_VISIBLE __attribute__((visibility("default")))
#else
#define SPG_VISIBLE
#endif

#ifdef __cplusplus
#define SPG_API extern "C" SPG_VISIBLE
#else
#define SPG_API SPG_VISIBLE
#endif

/* Later releases may add values; treat any but SPG_OK as a failure. */
typedef enum spg_status {
    SPG_OK = 0,
    SPG_ERROR_INVALID_ARGUMENT = 1,
    SPG_ERROR_OUT_OF_MEMORY = 2, /* on the host or the device; the message says which */
    SPG_ERROR_UNSUPPORTED = 3,   /* this device or this build cannot do it */
    SPG_ERROR_NO_DEVICE = 4,
    SPG_ERROR_COMPILE = 5,     /* the message holds the compiler's log */
    SPG_ERROR_DEVICE_LOST = 6, /* sticky: only destroying works from then on */
    SPG_ERROR_BACKEND = 7,     /* any other failure of CUDA or OpenCL */
    SPG_ERROR_IO = 8,
    SPG_ERROR_PARSE = 9,
    SPG_ERROR_OVERFLOW = 10,     /* a count or value does not fit its type or capacity */
    SPG_ERROR_OUT_OF_RANGE = 11, /* an index names no element */
    SPG_ERROR_NOT_CONVERGED = 12,
    SPG_ERROR_SINGULAR = 13,
    SPG_ERROR_NOT_POSITIVE_DEFINITE = 14,
    SPG_ERROR_NOT_FINITE = 15,
    SPG_ERROR_CANCELLED = 16
} spg_status;

/* The first four are the value types; SPG_I32 and SPG_I64 are the index types. Buffers take any. */
typedef enum spg_type {
    SPG_AUTO = 0, /* "choose for me", where a function says that it takes it */
    SPG_F32 = 1,
    SPG_F64 = 2,
    SPG_C32 = 3, /* two floats: real, imaginary */
    SPG_C64 = 4, /* two doubles */
    SPG_I32 = 5,
    SPG_I64 = 6,
    SPG_U32 = 7,
    SPG_U64 = 8,
    SPG_I16 = 9,
    SPG_U16 = 10,
    SPG_I8 = 11,
    SPG_U8 = 12
} spg_type;

typedef enum spg_op { SPG_OP_NONE = 0, SPG_OP_TRANSPOSE = 1, SPG_OP_ADJOINT = 2 } spg_op;

typedef struct spg_context spg_context; /* one device and one in-order queue */
typedef struct spg_buffer spg_buffer;   /* device memory holding elements of one type */
typedef struct spg_dense spg_dense;     /* a dense matrix laid over a buffer */
typedef struct spg_dense spg_vector;    /* a dense array of one contiguous column or row */
typedef struct spg_matrix spg_matrix;   /* a sparse matrix, stored as CSR or CSC */

/* A number on the host, or an element of a buffer that is read when the operation runs. One that a
 * function gives as a result is on the host, in `real` and `imag`. */
typedef struct spg_scalar {
    int32_t on_device;
    int32_t reserved0;
    double real; /* host scalars */
    double imag;
    const spg_buffer *buffer; /* device scalars; the scalar holds no reference */
    int64_t index;
    int64_t reserved[3];
} spg_scalar;

/* Frees whatever the caller lent to a handle, once the library has finished with it. It runs inside
 * the call that drops the last reference, on that thread, and may call the library. */
typedef void (*spg_release_callback)(void *user);

/* The version of the library in use, such as "0.1.0". */
SPG_API const char *spg_version(void);

/* The enumerator's name, such as "SPG_ERROR_PARSE". Never NULL. */
SPG_API const char *spg_status_name(spg_status status);

/* The message of this thread's last failed call, valid until the thread next calls the library.
 * Never NULL, and not cleared by a success. */
SPG_API const char *spg_last_error(void);

/* Bytes per element, or 0 for anything that is not a type. */
SPG_API int64_t spg_type_size(spg_type type);

/* "f32", "c64", "i32" and so on. */
SPG_API const char *spg_type_name(spg_type type);

SPG_API spg_scalar spg_scalar_real(double value);
SPG_API spg_scalar spg_scalar_complex(double real, double imag);

/* The buffer must have the value type of the operation that takes the scalar. */
SPG_API spg_scalar spg_scalar_device(const spg_buffer *buffer, int64_t index);

#endif
