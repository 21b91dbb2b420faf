/* Printing a number the same in every locale, on systems where a thread cannot choose its own. */
#include "os/os.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

/* The locale's point, of one byte or more, is all that lies between the first two runs of digits.
 */
int32_t spgi_format_real(char *text, size_t size, int32_t digits, double value)
{
    char local[64];
    snprintf(local, sizeof local, "%.*g", digits, value);
    char *const point = local + strspn(local, "-" DIGITS);
    const char *const fraction = strpbrk(point, DIGITS);
    if (!fraction || *point == 'e')
        return snprintf(text, size, "%s", local);
    *point = '\0';
    return snprintf(text, size, "%s.%s", local, fraction);
}
