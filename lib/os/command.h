/* What the command needs of the system. This is linked into the command, and not the library. */
#ifndef SPGI_OS_COMMAND_H
#define SPGI_OS_COMMAND_H

#include <stdint.h>

/* Makes the standard streams binary, and a console ready for UTF-8. Returns the arguments, on
 * Windows in UTF-8, or NULL if memory is short. */
char **spgi_command_start(char **arguments);

/* The errno value with which writing a file at `path` would fail, or 0. Changes nothing there. */
int32_t spgi_check_writable(const char *path);

#endif
