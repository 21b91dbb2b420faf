#include "distributed/route.h"

static spg_status make_route(const int64_t *counts, int32_t ranks, spgi_route **route)
{
    size_t legs = 0;
    for (int32_t rank = 0; rank < ranks; rank++)
        legs += counts[rank] > 0;
    spgi_route *const made =
        spgi_object_new(NULL, sizeof *made + legs * sizeof(spgi_leg), SPGI_NO_KIND, NULL);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t rank = 0; rank < ranks; made->total += counts[rank++])
        if (counts[rank] > 0)
            made->legs[made->count++] = (spgi_leg){rank, made->total, counts[rank]};
    *route = made;
    return SPG_OK;
}

spg_status spgi_plan_routes(spg_comm *comm, int64_t *counts, spgi_route **out, spgi_route **in)
{
    SPGI_TRY(make_route(counts, comm->info.ranks, out));
    SPGI_TRY(spgi_alltoall(comm, counts));
    return make_route(counts, comm->info.ranks, in);
}

static spg_status add_legs(spg_comm *comm, spgi_cargo cargo, bool incoming, int64_t element_bytes,
                           int32_t *count)
{
    for (int32_t i = 0; i < cargo.route->count; i++) {
        const spgi_leg leg = cargo.route->legs[i];
        SPGI_TRY(spgi_add_message(comm->messages, count, leg.peer, incoming,
                                  (uint8_t *)cargo.data + leg.first * element_bytes,
                                  leg.count * element_bytes));
    }
    return SPG_OK;
}

spg_status spgi_swap(spg_comm *comm, spgi_cargo out, spgi_cargo in, int64_t element_bytes,
                     bool on_device)
{
    if (comm->info.ranks == 1)
        return SPG_OK;
    int32_t count = 0;
    SPGI_TRY(add_legs(comm, in, true, element_bytes, &count));
    SPGI_TRY(add_legs(comm, out, false, element_bytes, &count));
    for (int32_t i = 0; i < count; i++)
        comm->messages[i].on_device = on_device;
    comm->info.exchanges++;
    return spgi_comm_step(comm, comm->messages, count);
}
