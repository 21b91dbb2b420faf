/* The record on the device in which kernels leave their first error; see sparsegpu/reports.h. */
#ifndef SPGI_REPORT_H
#define SPGI_REPORT_H

#include "core/backend.h"

typedef struct spgi_report {
    void *record;    /* NULL until a kernel needs it */
    bool armed;      /* such a kernel was launched since the last look */
    spgi_text names; /* of those kernels, each with its terminator */
} spgi_report;

/* What a kernel writes to say who it is. It depends on the name alone, so binaries can be cached.
 */
int32_t spgi_kernel_id(const char *function);
spg_status spgi_report_register(spg_context *context, const char *function);
spg_status spgi_report_address(spg_context *context, spgi_address *address);

/* Waits, and fails if a kernel left an error, which is then cleared. */
spg_status spgi_report_collect(spg_context *context);
void spgi_report_free(spg_context *context);

#endif
