/* Making one request for memory fail, and counting the blocks that are held. The program is linked
 * with --wrap for the C library's allocators, which reaches the library but no runtime under it. */
#ifndef TESTS_CALLS_SHORTAGE_H
#define TESTS_CALLS_SHORTAGE_H

#include "sparsegpu.h"

#include <stdbool.h>

/* A launch counts since OpenCL may allocate a buffer only when a kernel first uses it. */
typedef enum resource { HOST_MEMORY, DEVICE_MEMORY, LAUNCHES, RESOURCE_COUNT } resource;

/* Fails the request that follows `granted` others. Requests count only while they are watched. */
void plan_shortage(resource scarce, int64_t granted);
void watch_requests(bool watching);

/* Cancels the plan; true if its request came. */
bool end_shortage(void);

/* Between these two the context's requests are seen; with `unpooled`, every buffer makes one. */
void tap_device(spg_context *context, bool unpooled);
void untap_device(spg_context *context);

int64_t host_blocks_held(void);

/* Allocations less releases, on tapped devices. */
int64_t device_blocks_held(void);

#endif
