/* Windows' handles as the C library's descriptors, which zlib needs. These are binary, and no child
 * inherits them. Each function gives 0 or an errno value. */
#ifndef SPGI_HANDLES_H
#define SPGI_HANDLES_H

#include "os/windows/wide.h"

int32_t spgi_descriptor_open(const wchar_t *path, DWORD access, DWORD creation,
                             int32_t *descriptor);

/* A copy of STD_INPUT_HANDLE or STD_OUTPUT_HANDLE; the program's own stream keeps its mode. */
int32_t spgi_descriptor_copy(DWORD stream, int32_t *descriptor);

HANDLE spgi_handle_of(int32_t descriptor);

#endif
