/* Sending each of some ranks its run of one array. */
#ifndef SPGI_ROUTE_H
#define SPGI_ROUTE_H

#include "distributed/comm.h"

typedef struct spgi_leg {
    int32_t peer;
    int64_t first, count; /* in the array */
} spgi_leg;

/* The legs are in the order of the ranks, and none is empty. */
typedef struct spgi_route {
    spgi_object object;
    int64_t total;
    int32_t count;
    spgi_leg legs[];
} spgi_route;

/* Collective. From the elements that this rank has for each, to the routes of those and of what
 * comes to it. `counts` is overwritten, and the scope owns the routes. */
spg_status spgi_plan_routes(spg_comm *comm, int64_t *counts, spgi_route **out, spgi_route **in);

/* An array on the host, or at a CUDA address, and where its runs go or come from. */
typedef struct spgi_cargo {
    const spgi_route *route;
    void *data;
} spgi_cargo;

/* Collective. */
spg_status spgi_swap(spg_comm *comm, spgi_cargo out, spgi_cargo in, int64_t element_bytes,
                     bool on_device);

#endif
