#include "distributed/halo.h"

#include "ops/sparse_blas1.h"
#include "primitives/primitives.h"

static void dispose_halo(void *self)
{
    const spgi_halo *const halo = self;
    spgi_drop(halo->partition);
    spgi_drop(halo->owners);
    spgi_drop(halo->holders);
    spgi_drop(halo->lent_places);
    spgi_drop_scratch(halo->lent);
    spgi_drop_scratch(halo->staging);
}

/* Tells the owners which of their indices are wanted. */
static spg_status ask_owners(spgi_halo *halo)
{
    const spgi_partition *const partition = halo->partition;
    spg_comm *const comm = partition->comm;
    int64_t *const counts = spgi_scratch(comm->info.ranks, sizeof *counts);
    if (!counts)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < halo->count; i++)
        counts[spgi_owner_of(partition, halo->ghosts[i])]++;
    spgi_route *owners;
    spgi_route *holders;
    SPGI_TRY(spgi_plan_routes(comm, counts, &owners, &holders));
    halo->owners = spgi_keep(owners);
    halo->holders = spgi_keep(holders);
    halo->lent = spgi_keep_scratch(spgi_scratch(holders->total, sizeof *halo->lent));
    halo->staging =
        spgi_keep_scratch(spgi_scratch(holders->total + halo->count, sizeof *halo->staging));
    if (!halo->lent || !halo->staging)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_swap(comm, (spgi_cargo){owners, halo->ghosts}, (spgi_cargo){holders, halo->lent},
                       sizeof *halo->lent, false));
    for (int64_t i = 0; i < holders->total; i++)
        halo->lent[i] -= partition->first;
    SPGI_TRY(spgi_buffer_from_indices(halo->object.context,
                                      partition->own < INT32_MAX ? SPG_I32 : SPG_I64,
                                      holders->total, halo->lent, &halo->lent_places));
    spgi_keep(halo->lent_places);
    return SPG_OK;
}

spg_status spgi_halo_new(const spgi_partition *partition, const int64_t *ghosts, int64_t count,
                         spgi_halo **halo)
{
    const size_t bytes = (size_t)count * sizeof *ghosts;
    spgi_halo *const made = spgi_object_new(partition->object.context, sizeof *made + bytes,
                                            SPGI_NO_KIND, dispose_halo);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    made->partition = spgi_keep(partition);
    made->count = count;
    memcpy(made->ghosts, ghosts, bytes);
    SPGI_TRY(ask_owners(made));
    *halo = made;
    return SPG_OK;
}

int64_t spgi_index_at(const spgi_halo *halo, int64_t place)
{
    const spgi_partition *const partition = halo->partition;
    return place < partition->own ? partition->first + place : halo->ghosts[place - partition->own];
}

int64_t spgi_place_of(const spgi_halo *halo, int64_t index)
{
    const spgi_partition *const partition = halo->partition;
    if (index >= partition->first && index < partition->first + partition->own)
        return index - partition->first;
    const int64_t ghost = spgi_lower_bound(halo->ghosts, halo->count, index);
    return ghost < halo->count && halo->ghosts[ghost] == index ? partition->own + ghost : -1;
}

static bool goes_direct(const spgi_halo *halo)
{
    return halo->partition->comm->info.sends_from_device;
}

/* The transport knows nothing of the queue, so `in` is taken from the pool before the wait: no
 * queued work can then be using its memory. */
static spg_status dispatch(spgi_parcel *parcel, int64_t incoming)
{
    spg_context *const context = parcel->halo->object.context;
    SPGI_TRY(spgi_buffer_new(context, parcel->out->type, incoming, &parcel->in));
    return goes_direct(parcel->halo) ? context->backend->finish(context->device)
                                     : spgi_buffer_read(parcel->out, parcel->halo->staging);
}

spg_status spgi_halo_send(const spgi_halo *halo, const spg_buffer *own, spgi_parcel *parcel)
{
    spg_buffer *packed;
    SPGI_TRY(spgi_buffer_new(halo->object.context, own->type, halo->holders->total, &packed));
    SPGI_TRY(spgi_gather(own, halo->lent_places, packed));
    *parcel = (spgi_parcel){halo, .out = packed};
    return dispatch(parcel, halo->count);
}

spg_status spgi_halo_send_home(const spgi_halo *halo, const spg_buffer *ghosts, spgi_parcel *parcel)
{
    *parcel = (spgi_parcel){halo, .homeward = true, .out = ghosts};
    return dispatch(parcel, halo->holders->total);
}

static void *cuda_address(const spg_buffer *buffer)
{
    return (void *)((uintptr_t)buffer->storage->block.handle + (uintptr_t)buffer->offset);
}

spg_status spgi_halo_receive(const spgi_parcel *parcel)
{
    const spgi_halo *const halo = parcel->halo;
    const spg_context *const context = halo->object.context;
    const bool direct = goes_direct(halo);
    const spgi_cargo out = {parcel->homeward ? halo->owners : halo->holders,
                            direct ? cuda_address(parcel->out) : halo->staging};
    const spgi_cargo in = {parcel->homeward ? halo->holders : halo->owners,
                           direct ? cuda_address(parcel->in) : halo->staging + parcel->out->count};
    SPGI_TRY(context->backend->flush(context->device));
    SPGI_TRY(spgi_swap(halo->partition->comm, out, in, spg_type_size(parcel->in->type), direct));
    return direct ? SPG_OK : spgi_buffer_write(parcel->in, in.data);
}

spg_status spgi_fetch_ghosts(const spgi_halo *halo, const spg_buffer *own, spg_buffer **ghosts)
{
    spgi_parcel parcel;
    SPGI_TRY(spgi_halo_send(halo, own, &parcel));
    *ghosts = parcel.in;
    return spgi_halo_receive(&parcel);
}

/* Several ranks may hold one index, but each holds it once. */
spg_status spgi_halo_add_at_home(const spgi_parcel *parcel, spg_buffer *own)
{
    const spgi_halo *const halo = parcel->halo;
    SPGI_TRY(spgi_halo_receive(parcel));
    for (int32_t i = 0; i < halo->holders->count; i++) {
        const spgi_leg leg = halo->holders->legs[i];
        const spg_buffer places = spgi_buffer_part(halo->lent_places, leg.first, leg.count);
        const spg_buffer values = spgi_buffer_part(parcel->in, leg.first, leg.count);
        SPGI_TRY(spgi_scatter_add(spg_scalar_real(1), &values, &places, own));
    }
    return SPG_OK;
}

spg_status spgi_extend(const spgi_halo *halo, const spg_buffer *own, spg_buffer **extended)
{
    const spg_buffer head = spgi_buffer_part(own, 0, halo->partition->own);
    spg_buffer *ghosts;
    SPGI_TRY(spgi_fetch_ghosts(halo, &head, &ghosts));
    return spgi_concatenate(&head, ghosts, extended);
}

static spg_status extend_column(const spgi_halo *halo, const spg_dense *own, int64_t col,
                                const spg_dense *extended)
{
    const spg_dense from = spgi_dense_part(own, 0, col, own->rows, 1);
    spg_dense to = spgi_dense_part(extended, 0, col, extended->rows, 1);
    spg_vector *packed;
    spg_buffer *longer;
    SPGI_TRY(spgi_vector_new(halo->object.context, own->data.type, own->rows, &packed));
    SPGI_TRY(spgi_update(SPGI_COPY, spg_scalar_real(1), &from, packed));
    SPGI_TRY(spgi_extend(halo, &packed->data, &longer));
    const spg_vector column = spgi_vector_over(longer);
    return spgi_update(SPGI_COPY, spg_scalar_real(1), &column, &to);
}

spg_status spgi_extend_rows(const spgi_halo *halo, const spg_dense *own, spg_dense **extended)
{
    spg_context *const context = halo->object.context;
    SPGI_TRY(spgi_dense_new(context, own->data.type, own->rows + halo->count, own->cols,
                            SPG_ROW_MAJOR, extended));
    for (int64_t col = 0; col < own->cols; col++)
        SPGI_TRY(SPGI_SCOPED(context, extend_column(halo, own, col, *extended)));
    return SPG_OK;
}
