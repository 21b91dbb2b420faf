/* Making a comm, giving it a device, and the public calls on it. */
#include "distributed/comm.h"

#include <stdlib.h>

static void dispose_comm(void *self)
{
    const spg_transport *const transport = &((spg_comm *)self)->transport;
    if (transport->release)
        transport->release(transport->user);
}

static spg_status find_alike(const spg_device_info *best, int32_t wanted, int32_t *alike,
                             spg_device_info *chosen)
{
    int32_t count;
    SPGI_TRY(spg_device_count(&count));
    *alike = 0;
    for (int32_t i = 0; i < count; i++) {
        spg_device_info info;
        if (spg_device_get_info(i, &info, sizeof info) == SPG_OK && !*info.unusable &&
            info.backend == best->backend && strcmp(info.name, best->name) == 0 &&
            (*alike)++ == wanted)
            *chosen = info;
    }
    return SPG_OK;
}

static spg_status open_device(int32_t rank_on_node, spg_context **context)
{
    spg_device_info best;
    SPGI_TRY(spg_device_find(NULL, &best, sizeof best));
    spg_device_info chosen = best;
    const char *const named = spgi_environment("SPARSEGPU_DEVICE");
    int32_t alike = 0;
    if (!named || !spgi_starts_with_any_case(named, best.id))
        SPGI_TRY(find_alike(&best, -1, &alike, &chosen));
    if (alike > 1)
        SPGI_TRY(find_alike(&best, rank_on_node % alike, &alike, &chosen));
    return spg_context_create(chosen.id, NULL, context);
}

static spg_status make(const spg_comm *opening, spg_context *context, spg_comm **made)
{
    const size_t room = 2 * (size_t)opening->info.ranks * sizeof(spg_message);
    spg_comm *const comm =
        spgi_object_new(context, sizeof *comm + room, SPGI_KIND_comm, dispose_comm);
    if (!comm)
        return SPG_ERROR_OUT_OF_MEMORY;
    comm->transport = opening->transport;
    comm->transport.release = NULL;
    comm->info = (spg_comm_info){opening->info.rank, opening->info.ranks,
                                 .sends_from_device = opening->transport.takes_cuda_memory &&
                                                      context->backend->id == SPG_BACKEND_CUDA &&
                                                      !spgi_environment("SPARSEGPU_HOST_MESSAGES")};
    *made = spgi_keep(comm);
    return SPG_OK;
}

static spg_status create(const spg_comm *opening, spg_context *context, spg_comm **comm,
                         spg_comm **made)
{
    SPGI_REQUIRE(comm);
    if (context) {
        SPGI_REQUIRE(context);
        return SPGI_SCOPED(context, make(opening, context, made));
    }
    SPGI_TRY(open_device(opening->transport.rank_on_node, &context));
    const spg_status status = SPGI_SCOPED(context, make(opening, context, made));
    spg_context_destroy(context);
    return status;
}

static spg_status read_transport(const spg_transport *given, spg_transport *transport)
{
    SPGI_TRY(spgi_options_read(given, transport, sizeof *transport));
    if (transport->rank < 0 || transport->rank >= transport->ranks || transport->rank_on_node < 0)
        return SPGI_INVALID("there is no rank %d of %d, with number %d on its node",
                            transport->rank, transport->ranks, transport->rank_on_node);
    if (transport->ranks > 1 && (!transport->exchange || !transport->settle))
        return SPGI_INVALID("a transport between several ranks needs `exchange` and `settle`");
    return SPG_OK;
}

spg_status spg_comm_create(const spg_transport *transport, spg_context *context, spg_comm **comm)
{
    SPGI_REQUIRE(transport);
    /* The ranks must be able to fail together before any has memory for a comm. */
    spg_comm opening = {.depth = 0};
    SPGI_TRY(read_transport(transport, &opening.transport));
    opening.info = (spg_comm_info){opening.transport.rank, .ranks = opening.transport.ranks};
    spg_comm *made = NULL;
    const spg_status status = SPGI_COLLECTIVE(&opening, create(&opening, context, comm, &made));
    if (status == SPG_OK && made)
        made->transport.release = opening.transport.release;
    return spgi_hand_out(status, made, comm);
}

spg_status spg_comm_get_info(const spg_comm *comm, spg_comm_info *info, size_t size)
{
    SPGI_REQUIRE(comm);
    return spgi_write_struct(info, size, &comm->info, sizeof comm->info);
}

spg_status spg_comm_get_context(const spg_comm *comm, spg_context **context)
{
    SPGI_REQUIRE(comm);
    SPGI_REQUIRE(context);
    *context = comm->object.context;
    return spg_context_retain(*context);
}

spg_status spg_comm_agree(spg_comm *comm, spg_status status, const char *message)
{
    if (comm)
        SPGI_REQUIRE(comm);
    if (status != SPG_OK && message)
        spgi_set_message("%s", message);
    return SPGI_COLLECTIVE(comm, status);
}

static spg_status dot(spg_comm *comm, spg_op op, const spg_vector *x, const spg_vector *y,
                      const spg_scalar *result, spg_scalar *sum)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_check_member(comm->object.context, x, "x"));
    SPGI_TRY(spg_dot(op, x, y, sum));
    double parts[2] = {sum->real, sum->imag};
    SPGI_TRY(spgi_allreduce(comm, SPGI_ALL_SUM, parts, 2));
    *sum = spg_scalar_complex(parts[0], parts[1]);
    return SPG_OK;
}

spg_status spg_comm_dot(spg_comm *comm, spg_op op, const spg_vector *x, const spg_vector *y,
                        spg_scalar *result)
{
    SPGI_REQUIRE(comm);
    spg_scalar sum = {0};
    SPGI_TRY(SPGI_COLLECTIVE(comm, dot(comm, op, x, y, result, &sum)));
    *result = sum;
    return SPG_OK;
}

static spg_status nrm2(spg_comm *comm, const spg_vector *x, const double *result, double *norm)
{
    SPGI_REQUIRE(result);
    SPGI_TRY(spgi_check_member(comm->object.context, x, "x"));
    SPGI_TRY(spg_nrm2(x, norm));
    return spgi_combine_norms(comm, norm, 1);
}

spg_status spg_comm_nrm2(spg_comm *comm, const spg_vector *x, double *result)
{
    SPGI_REQUIRE(comm);
    double norm = 0;
    SPGI_TRY(SPGI_COLLECTIVE(comm, nrm2(comm, x, result, &norm)));
    *result = norm;
    return SPG_OK;
}

spg_status spg_comm_retain(spg_comm *comm) { return spgi_retain(comm); }

spg_status spg_comm_destroy(spg_comm *comm) { return spgi_destroy(comm); }
