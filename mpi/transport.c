/* The library's messages, on MPI.
 *
 * A rank that settles with a failure sends all the others an alarm, with the number of steps that
 * it has taken. They finish those, and stop in the next. Each rank counts what it has sent to and
 * had from every other, so that after a failure it knows how many messages to discard. */
#include "sparsegpu_mpi.h"

#include <stdbool.h>
#include <stdlib.h>

#if defined(HAVE_MPIX_QUERY_CUDA_SUPPORT) && defined(OPEN_MPI)
#include <mpi-ext.h>
#endif

enum { DATA_TAG, ALARM_TAG };

typedef struct channel {
    MPI_Comm mpi;
    int32_t rank, ranks;
    int64_t steps;     /* since the ranks last settled */
    int64_t last_step; /* that every rank takes, as far as the alarms tell */
    int64_t alarm;
    int32_t count;                  /* of the requests under way, after the alarm's */
    const spg_message *messages;    /* of those; NULL if they are this rank's alarms */
    MPI_Request *requests;          /* the first awaits an alarm */
    int64_t *sent, *received, *due; /* messages, for each rank */
} channel;

static void listen_for_alarm(channel *c)
{
    MPI_Irecv(&c->alarm, 1, MPI_INT64_T, MPI_ANY_SOURCE, ALARM_TAG, c->mpi, &c->requests[0]);
}

/* A receive that a message has already matched goes on to its end. */
static void withdraw(channel *c, MPI_Request *request)
{
    MPI_Status status;
    int cancelled;
    MPI_Cancel(request);
    MPI_Wait(request, &status);
    MPI_Test_cancelled(&status, &cancelled);
    if (!cancelled)
        c->received[status.MPI_SOURCE]++;
}

static void post(channel *c, const spg_message *message, MPI_Request *request)
{
    if (message->incoming)
        MPI_Irecv(message->data, (int)message->bytes, MPI_BYTE, message->peer, DATA_TAG, c->mpi,
                  request);
    else
        MPI_Isend(message->data, (int)message->bytes, MPI_BYTE, message->peer, DATA_TAG, c->mpi,
                  request);
    c->sent[message->peer] += !message->incoming;
}

static int32_t exchange(void *user, const spg_message *messages, int32_t count)
{
    channel *const c = user;
    if (++c->steps > c->last_step)
        return 1;
    c->messages = messages;
    c->count = count;
    for (int32_t i = 0; i < count; i++)
        post(c, &messages[i], &c->requests[1 + i]);
    for (int32_t open = count; open > 0;) {
        int index;
        MPI_Status status;
        MPI_Waitany(1 + count, c->requests, &index, &status);
        if (index == 0 || messages[index - 1].incoming)
            c->received[status.MPI_SOURCE]++;
        if (index > 0) {
            open--;
            continue;
        }
        c->last_step = c->alarm < c->last_step ? c->alarm : c->last_step;
        listen_for_alarm(c);
        if (c->steps > c->last_step)
            return 1;
    }
    c->count = 0;
    return 0;
}

static void raise_alarm(channel *c)
{
    c->messages = NULL;
    for (int32_t peer = 0; peer < c->ranks; peer++)
        if (peer != c->rank) {
            MPI_Isend(&c->steps, 1, MPI_INT64_T, peer, ALARM_TAG, c->mpi, &c->requests[++c->count]);
            c->sent[peer]++;
        }
}

/* With no memory for the message, it is cut off. */
static void discard_next(const channel *c, int32_t peer)
{
    MPI_Status status;
    int bytes;
    MPI_Probe(peer, MPI_ANY_TAG, c->mpi, &status);
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    void *const room = malloc((size_t)bytes);
    MPI_Comm_set_errhandler(c->mpi, MPI_ERRORS_RETURN);
    MPI_Recv(room, room ? bytes : 0, MPI_BYTE, peer, status.MPI_TAG, c->mpi, MPI_STATUS_IGNORE);
    MPI_Comm_set_errhandler(c->mpi, MPI_ERRORS_ARE_FATAL);
    free(room);
}

/* The barrier keeps the next call's messages out of a slower rank's discarding. */
static void clear_the_way(channel *c)
{
    withdraw(c, &c->requests[0]);
    for (int32_t i = 0; c->messages && i < c->count; i++)
        if (c->messages[i].incoming && c->requests[1 + i] != MPI_REQUEST_NULL)
            withdraw(c, &c->requests[1 + i]);
    MPI_Alltoall(c->sent, 1, MPI_INT64_T, c->due, 1, MPI_INT64_T, c->mpi);
    for (int32_t peer = 0; peer < c->ranks; peer++)
        for (; c->received[peer] < c->due[peer]; c->received[peer]++)
            discard_next(c, peer);
    MPI_Waitall(c->count, c->requests + 1, MPI_STATUSES_IGNORE);
    c->count = 0;
    MPI_Barrier(c->mpi);
    listen_for_alarm(c);
}

static int32_t settle(void *user, int32_t failure, void *note, int32_t bytes)
{
    channel *const c = user;
    int first[2] = {failure > 0 ? failure : INT32_MAX, c->rank};
    if (failure > 0)
        raise_alarm(c);
    MPI_Allreduce(MPI_IN_PLACE, first, 1, MPI_2INT, MPI_MINLOC, c->mpi);
    const bool failed = first[0] < INT32_MAX;
    if (failed) {
        clear_the_way(c);
        MPI_Bcast(note, bytes, MPI_BYTE, first[1], c->mpi);
    }
    c->steps = 0;
    c->last_step = INT64_MAX;
    return failed;
}

static bool mpi_is_running(void)
{
    int started;
    int ended;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    return started && !ended;
}

static void close_channel(void *user)
{
    channel *const c = user;
    if (mpi_is_running()) {
        withdraw(c, &c->requests[0]);
        MPI_Comm_free(&c->mpi);
    }
    free(c);
}

/* NULL on all ranks if one has no memory. */
static channel *open_channel(MPI_Comm ranks)
{
    int size;
    int rank;
    MPI_Comm_size(ranks, &size);
    MPI_Comm_rank(ranks, &rank);
    channel *const c = calloc(1, sizeof *c + 3 * (size_t)size * sizeof(int64_t) +
                                     (2 * (size_t)size + 1) * sizeof(MPI_Request));
    int everywhere = c != NULL;
    MPI_Allreduce(MPI_IN_PLACE, &everywhere, 1, MPI_INT, MPI_LAND, ranks);
    if (!c || !everywhere) {
        free(c);
        return NULL;
    }
    *c = (channel){.rank = rank, .ranks = size, .last_step = INT64_MAX, .sent = (int64_t *)(c + 1)};
    c->received = c->sent + size;
    c->due = c->received + size;
    c->requests = (MPI_Request *)(c->due + size);
    MPI_Comm_dup(ranks, &c->mpi);
    MPI_Comm_set_errhandler(c->mpi, MPI_ERRORS_ARE_FATAL);
    listen_for_alarm(c);
    return c;
}

static int32_t rank_on_node(const channel *c)
{
    MPI_Comm node;
    int rank;
    MPI_Comm_split_type(c->mpi, MPI_COMM_TYPE_SHARED, c->rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &rank);
    MPI_Comm_free(&node);
    return rank;
}

static bool takes_cuda_memory(void)
{
#ifdef HAVE_MPIX_QUERY_CUDA_SUPPORT
    return MPIX_Query_cuda_support() == 1;
#else
    return false;
#endif
}

static const char *refusal_of(MPI_Comm ranks)
{
    int joins_two_groups;
    if (!mpi_is_running())
        return "MPI is not running: call MPI_Init first";
    if (ranks == MPI_COMM_NULL)
        return "the communicator is MPI_COMM_NULL";
    MPI_Comm_test_inter(ranks, &joins_two_groups);
    return joins_two_groups ? "the communicator is an inter-communicator" : NULL;
}

spg_status spg_mpi_open(MPI_Comm ranks, spg_context *context, spg_comm **comm)
{
    const char *const refusal = refusal_of(ranks);
    if (refusal)
        return spg_comm_agree(NULL, SPG_ERROR_INVALID_ARGUMENT, refusal);
    channel *const c = open_channel(ranks);
    if (!c)
        return spg_comm_agree(NULL, SPG_ERROR_OUT_OF_MEMORY, "a rank is out of host memory");
    const spg_transport transport = {
        sizeof transport, c->rank, c->ranks,      rank_on_node(c), takes_cuda_memory(),
        exchange,         settle,  close_channel, .user = c};
    const spg_status status = spg_comm_create(&transport, context, comm);
    if (status != SPG_OK)
        close_channel(c);
    return status;
}
