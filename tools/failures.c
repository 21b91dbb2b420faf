/* The library's failures, in the command's terms. */
#include "command.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check(spg_status status)
{
    if (status != SPG_OK)
        fail("%s", spg_last_error());
}

/* The length of the word that starts the text, if a place's number follows it; otherwise 0. */
static size_t length_of_counted(const char *text)
{
    static const char *const counted[] = {"row ", "column ", "sample "};
    for (int32_t i = 0; i < COUNT(counted); i++) {
        const size_t length = strlen(counted[i]);
        if (strncmp(text, counted[i], length) == 0 && isdigit((unsigned char)text[length]))
            return length;
    }
    return 0;
}

char *counted_from_one(const char *message)
{
    const size_t size = 2 * strlen(message) + 1;
    char *const result = allocate((int64_t)size, 1);
    for (size_t at = 0; *message;) {
        const size_t length = length_of_counted(message);
        if (length == 0) {
            result[at++] = *message++;
            continue;
        }
        char *end;
        const uint64_t place = strtoull(message + length, &end, 10);
        at += (size_t)snprintf(result + at, size - at, "%.*s%" PRIu64, (int)length, message,
                               place + 1);
        message = end;
    }
    return result;
}
