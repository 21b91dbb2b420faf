/* The files of kernels/, which the build turns into C. */
#ifndef SPGI_EMBEDDED_H
#define SPGI_EMBEDDED_H

#include <stdint.h>

typedef struct spgi_embedded_file {
    const char *name; /* relative to kernels/; NULL after the last */
    const uint8_t *text;
} spgi_embedded_file;

extern const spgi_embedded_file spgi_embedded_files[];

#endif
