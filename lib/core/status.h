/* Failing with a message, and the structs that grow between releases. */
#ifndef SPGI_STATUS_H
#define SPGI_STATUS_H

#include "core/kinds.h"

#include <inttypes.h>
#include <stdbool.h>

#define SPGI_PRINTF(format_at) __attribute__((format(PRINTF_STYLE, format_at, (format_at) + 1)))
#define SPGI_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

enum { SPGI_MESSAGE_SIZE = 8192 };

/* Sets this thread's message; the arguments may include spg_last_error(). */
void spgi_set_message(const char *format, ...) SPGI_PRINTF(1);

/* Sets the message and yields the status. A macro, so that analysers see which status. */
#define SPGI_FAIL(status, ...) (spgi_set_message(__VA_ARGS__), (spg_status)(status))
#define SPGI_INVALID(...) SPGI_FAIL(SPG_ERROR_INVALID_ARGUMENT, __VA_ARGS__)
#define SPGI_NO_HOST_MEMORY() SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "out of host memory")

/* Returns from the enclosing function if the call fails. */
#define SPGI_TRY(call) \
    do { \
        const spg_status tried = (call); \
        if (tried != SPG_OK) \
            return tried; \
    } while (0)

/* Returns from the enclosing function if the parameter is NULL, or a handle of another kind. */
#define SPGI_REQUIRE(parameter) \
    do { \
        if (!(parameter)) \
            return SPGI_INVALID("%s is NULL", #parameter); \
        SPGI_TRY(spgi_check_kind((const void *)(parameter), SPGI_KIND_OF(parameter), #parameter)); \
    } while (0)

/* Gives the caller as much of a struct as it has room for, and zeros for fields we lack. */
spg_status spgi_write_struct(void *to, size_t to_size, const void *from, size_t from_size);
spg_status spgi_check_struct_size(size_t size);

/* Options structs start with their size. Reading lays the caller's, if any, over the defaults. */
spg_status spgi_options_init(void *options, size_t size, const void *defaults, size_t our_size);
spg_status spgi_options_read(const void *given, void *defaults, size_t our_size);

/* Refuses a reserved field that is not 0, so that a later release can give it a meaning. */
spg_status spgi_check_reserved(int64_t field);

#endif
