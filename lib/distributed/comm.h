/* Ranks, the messages between them, and how they fail together.
 *
 * Code that talks to other ranks runs in SPGI_COLLECTIVE, and returns on any failure as all code
 * does. At the end of the bracket the ranks settle. One that has failed thereby stops the others at
 * the first exchange that it will not take, and all leave the bracket with its status. So whoever
 * goes on after a failure must first put the failing call in a bracket of its own.
 *
 * Every function here takes a NULL comm for one rank, and is then local. */
#ifndef SPGI_COMM_H
#define SPGI_COMM_H

#include "core/buffer.h"

/* What all ranks learn of a failure. */
typedef struct spgi_failure {
    spg_status status;
    int32_t rank;
    int32_t depth; /* of the bracket that it ends; 0 if there is no failure */
    char message[1012];
} spgi_failure;

struct spg_comm {
    spgi_object object;
    spg_transport transport;
    spg_comm_info info;
    int32_t depth; /* of the brackets */
    spgi_failure failure;
    bool unanimous;         /* every rank failed so */
    spg_message messages[]; /* room for a step */
};

static inline int32_t spgi_rank(const spg_comm *comm) { return comm ? comm->info.rank : 0; }

static inline int32_t spgi_ranks(const spg_comm *comm) { return comm ? comm->info.ranks : 1; }

/* Yields the status of `call` on the first rank where it failed. */
#define SPGI_COLLECTIVE(comm, call) spgi_comm_leave(comm, (spgi_comm_enter(comm), (call)))

/* The same for a public call. The scope is the inner one, since a lost device does not open it. */
#define SPGI_SCOPED_ON_ALL(comm, context, call) SPGI_COLLECTIVE(comm, SPGI_SCOPED(context, call))

void spgi_comm_enter(spg_comm *comm);
spg_status spgi_comm_leave(spg_comm *comm, spg_status status);

/* For a call that has made and kept a handle, which may be NULL: unless all ranks succeeded, that
 * is destroyed, and otherwise it goes to `*result`. */
spg_status spgi_hand_out(spg_status status, void *made, void *result);

/* One step, which all ranks take. */
spg_status spgi_comm_step(spg_comm *comm, const spg_message *messages, int32_t count);

/* Adds a message to a step, unless it is empty. */
spg_status spgi_add_message(spg_message *messages, int32_t *count, int32_t peer, bool incoming,
                            void *data, int64_t bytes);

/* collectives.c */

typedef enum spgi_reduction_op { SPGI_ALL_SUM, SPGI_ALL_MAX } spgi_reduction_op;

/* Replaces each number by its sum, or maximum, over the ranks. A NaN wins. */
spg_status spgi_allreduce(spg_comm *comm, spgi_reduction_op op, double *numbers, int64_t count);

/* The same for one count, which is below 2^53. */
spg_status spgi_allreduce_count(spg_comm *comm, spgi_reduction_op op, int64_t *count);

/* From the norm of each rank's part to that of the whole. */
spg_status spgi_combine_norms(spg_comm *comm, double *norms, int32_t count);

/* `all` has a run of elements for each rank, from starts[rank], or one each if `starts` is NULL.
 * Each rank gives its own, and gets the rest. */
spg_status spgi_allgather(spg_comm *comm, const int64_t *starts, int64_t element_bytes, void *all);

/* counts[r] becomes what rank r had for this one. */
spg_status spgi_alltoall(spg_comm *comm, int64_t *counts);

typedef struct spgi_setting {
    const char *name;
    double value; /* NaN on a rank that leaves it to the others */
} spgi_setting;

/* Fails unless the ranks have the same values, and fills in those that were left. */
spg_status spgi_check_settings(spg_comm *comm, spgi_setting *settings, int32_t count);

#endif
