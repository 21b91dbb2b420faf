/* Ranks that work together, each with a device. Part of <sparsegpu.h>; programs on MPI start from
 * <sparsegpu_mpi.h>.
 *
 * A *collective* call is made by all the ranks in the same order, on one thread of each. If it
 * fails on one rank it fails on all, with a message that names the rank. Only a first argument that
 * is NULL or unfit for use is refused without telling the others. */
#ifndef SPARSEGPU_API_COMM_H
#define SPARSEGPU_API_COMM_H

#include "base.h"

typedef struct spg_comm spg_comm;

typedef struct spg_comm_info {
    int32_t rank, ranks;
    int32_t sends_from_device; /* values of vectors pass through no buffer on the host */
    int32_t reserved;
    int64_t collectives; /* calls, reductions and gathers that took all the ranks */
    int64_t exchanges;   /* of ghost values, between neighbours */
    int64_t messages;    /* that this rank has sent for its reductions, gathers and exchanges */
    int64_t bytes;       /* in those messages */
} spg_comm_info;

SPG_API spg_status spg_comm_get_info(const spg_comm *comm, spg_comm_info *info, size_t size);

/* A new reference to this rank's context. */
SPG_API spg_status spg_comm_get_context(const spg_comm *comm, spg_context **context);

/* Collective. Makes a failure of the caller's own known to all, as if it were the library's. A NULL
 * `message` stands for spg_last_error(), and a NULL comm for this rank alone. */
SPG_API spg_status spg_comm_agree(spg_comm *comm, spg_status status, const char *message);

/* Collective. As spg_dot and spg_nrm2, for vectors of which each rank holds a part. Every rank gets
 * the same bits. */
SPG_API spg_status spg_comm_dot(spg_comm *comm, spg_op op, const spg_vector *x, const spg_vector *y,
                                spg_scalar *result);
SPG_API spg_status spg_comm_nrm2(spg_comm *comm, const spg_vector *x, double *result);
SPG_API spg_status spg_comm_retain(spg_comm *comm);

/* The transport is released with the last handle that was made from the comm. Do that on every
 * rank, and before MPI_Finalize. */
SPG_API spg_status spg_comm_destroy(spg_comm *comm);

/* The rest serves whoever carries the messages, as libsparsegpu-mpi does. */

/* This struct will not grow. */
typedef struct spg_message {
    void *data;
    int64_t bytes;     /* above 0; this release sends less than 2 GiB in one */
    int32_t peer;      /* another rank */
    int32_t incoming;  /* or else outgoing */
    int32_t on_device; /* `data` is a CUDA address, and its context is current */
    int32_t reserved;
} spg_message;

/* One step: sends and receives the messages, of which at most one goes each way with a peer, and
 * gives 0. All ranks take the same steps, though some may have no message in one. It gives nonzero
 * instead if a rank has settled with a failure before taking this step. The caller then settles,
 * and the messages' memory stays valid until that returns. */
typedef int32_t (*spg_exchange_callback)(void *user, const spg_message *messages, int32_t count);

/* Waits until all ranks settle, and discards the messages that are still under way. `failure` is 0
 * or positive. It gives 0 if it is 0 on all ranks. Otherwise it gives 1, and `note` becomes that of
 * the first of the ranks whose positive `failure` is least. */
typedef int32_t (*spg_settle_callback)(void *user, int32_t failure, void *note, int32_t bytes);

/* The callbacks must not call the library. */
typedef struct spg_transport {
    size_t size; /* its sizeof */
    int32_t rank, ranks;
    int32_t rank_on_node;      /* among those that see the same devices */
    int32_t takes_cuda_memory; /* messages may be `on_device` */
    spg_exchange_callback exchange;
    spg_settle_callback settle;
    spg_release_callback release; /* may be NULL; not called if spg_comm_create fails */
    void *user;
} spg_transport;

/* Collective. With a NULL context, the ranks of a node take in turn the devices of the backend and
 * the name that spg_device_find gives, unless $SPARSEGPU_DEVICE is one device's id. */
SPG_API spg_status spg_comm_create(const spg_transport *transport, spg_context *context,
                                   spg_comm **comm);

#endif
