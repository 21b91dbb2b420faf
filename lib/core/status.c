#include "core/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* No struct will come near this; a larger size means that it was never initialised. */
enum { MAX_STRUCT_SIZE = 4096 };

static _Thread_local char message[SPGI_MESSAGE_SIZE];

void spgi_set_message(const char *format, ...)
{
    char formatted[SPGI_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted, sizeof formatted, format, arguments);
    va_end(arguments);
    memcpy(message, formatted, strlen(formatted) + 1);
}

const char *spg_last_error(void) { return message; }

const char *spg_version(void) { return PACKAGE_VERSION; }

const char *spg_status_name(spg_status status)
{
#define NAME(enumerator) [enumerator] = #enumerator
    static const char *const names[] = {
        NAME(SPG_OK),
        NAME(SPG_ERROR_INVALID_ARGUMENT),
        NAME(SPG_ERROR_OUT_OF_MEMORY),
        NAME(SPG_ERROR_UNSUPPORTED),
        NAME(SPG_ERROR_NO_DEVICE),
        NAME(SPG_ERROR_COMPILE),
        NAME(SPG_ERROR_DEVICE_LOST),
        NAME(SPG_ERROR_BACKEND),
        NAME(SPG_ERROR_IO),
        NAME(SPG_ERROR_PARSE),
        NAME(SPG_ERROR_OVERFLOW),
        NAME(SPG_ERROR_OUT_OF_RANGE),
        NAME(SPG_ERROR_NOT_CONVERGED),
        NAME(SPG_ERROR_SINGULAR),
        NAME(SPG_ERROR_NOT_POSITIVE_DEFINITE),
        NAME(SPG_ERROR_NOT_FINITE),
        NAME(SPG_ERROR_CANCELLED),
    };
#undef NAME
    return (uint32_t)status < (uint32_t)SPGI_COUNT(names) ? names[status] : "unknown status";
}

spg_status spgi_check_struct_size(size_t size)
{
    return size <= MAX_STRUCT_SIZE ? SPG_OK : SPGI_INVALID("%zu is not the size of a struct", size);
}

spg_status spgi_write_struct(void *to, size_t to_size, const void *from, size_t from_size)
{
    if (!to)
        return SPGI_INVALID("the struct to fill is NULL");
    SPGI_TRY(spgi_check_struct_size(to_size));
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
    return SPG_OK;
}

spg_status spgi_options_init(void *options, size_t size, const void *defaults, size_t our_size)
{
    if (size < sizeof size || size > MAX_STRUCT_SIZE)
        return SPGI_INVALID("%zu is not the size of an options struct", size);
    SPGI_TRY(spgi_write_struct(options, size, defaults, our_size));
    memcpy(options, &size, sizeof size);
    return SPG_OK;
}

spg_status spgi_options_read(const void *given, void *defaults, size_t our_size)
{
    if (!given)
        return SPG_OK;
    size_t size;
    memcpy(&size, given, sizeof size);
    if (size < sizeof size || size > MAX_STRUCT_SIZE || size % sizeof(int32_t) != 0)
        return SPGI_INVALID("the options were not set up with their _init function");
    for (size_t i = our_size; i < size; i++)
        if (((const uint8_t *)given)[i] != 0)
            return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "an option is newer than this library (%s)",
                             PACKAGE_VERSION);
    memcpy(defaults, given, size < our_size ? size : our_size);
    return SPG_OK;
}

spg_status spgi_check_reserved(int64_t field)
{
    return field == 0 ? SPG_OK : SPGI_INVALID("a reserved field is not 0");
}
