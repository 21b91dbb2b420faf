/* Refusing an output that cannot be written, before the work that would go into it. */
#include "command.h"

#include "os/command.h"

#include <string.h>

void check_output(const char *path)
{
    const int32_t error = path && strcmp(path, "-") != 0 ? spgi_check_writable(path) : 0;
    if (error)
        fail("%s: %s", path, strerror(error));
}
