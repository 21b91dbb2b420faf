/* Threads as ranks, on a transport of their own, so that the work across ranks is also tested
 * without MPI, and under the sanitizers and simulators. tests/mpi has the full set of cases. */
#include "support/diffusion.h"
#include "support/solving.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#ifdef HAVE_CUDA_LIBRARIES
#include <cuda_runtime_api.h>
#endif

enum { RANKS = 3 };

typedef struct rank {
    struct job *job;
    int32_t number;
    const spg_message *messages;
    int32_t count;
    bool settling, was_stopped;
    int32_t failure;
    void *note;
    int64_t device_copies;

    spg_context *context;
    int64_t first, rows;
    int64_t *starts;
    spg_vector *b, *x;
    spg_amg_options options;
    spg_solve_report report;
    spg_status status;
    char message[200];
} rank;

typedef struct job {
    bool from_device;
    reference A;
    spg_type type;
    const uint8_t *values;
    pthread_barrier_t barrier;
    rank ranks[RANKS];
} job;

static bool any_is_settling(const job *j)
{
    bool any = false;
    for (int32_t i = 0; i < RANKS; i++)
        any |= j->ranks[i].settling;
    return any;
}

/* As an MPI that knows CUDA does, on a stream that waits for none of the library's work. */
static bool copy_on_device(const spg_message *in, const spg_message *out)
{
#ifdef HAVE_CUDA_LIBRARIES
    return out->on_device &&
           cudaMemcpy(in->data, out->data, (size_t)in->bytes, cudaMemcpyDeviceToDevice) ==
               cudaSuccess &&
           cudaStreamSynchronize(NULL) == cudaSuccess;
#else
    return (void)in, (void)out, false;
#endif
}

static void receive(rank *me, const spg_message *in)
{
    const rank *const peer = &me->job->ranks[in->peer];
    for (const spg_message *out = peer->messages; out < peer->messages + peer->count; out++) {
        if (out->incoming || out->peer != me->number || out->bytes != in->bytes)
            continue;
        if (in->on_device)
            me->device_copies += copy_on_device(in, out);
        else
            memcpy(in->data, out->data, (size_t)in->bytes);
    }
}

/* All ranks meet twice in each step, and a rank that settles takes part in one such meeting. */
static int32_t exchange(void *user, const spg_message *messages, int32_t count)
{
    rank *const me = user;
    me->messages = messages;
    me->count = count;
    pthread_barrier_wait(&me->job->barrier);
    me->was_stopped = any_is_settling(me->job);
    for (int32_t i = 0; i < count && !me->was_stopped; i++)
        if (messages[i].incoming)
            receive(me, &messages[i]);
    pthread_barrier_wait(&me->job->barrier);
    return me->was_stopped;
}

static int32_t settle(void *user, int32_t failure, void *note, int32_t bytes)
{
    rank *const me = user;
    me->settling = true;
    me->failure = failure;
    me->note = note;
    if (!me->was_stopped)
        exchange(me, NULL, 0);
    pthread_barrier_wait(&me->job->barrier);
    const rank *first = NULL;
    for (const rank *each = me->job->ranks; each < me->job->ranks + RANKS; each++)
        if (each->failure > 0 && (!first || each->failure < first->failure))
            first = each;
    if (first && first != me)
        memcpy(note, first->note, (size_t)bytes);
    me->settling = me->was_stopped = false;
    pthread_barrier_wait(&me->job->barrier);
    return first != NULL;
}

static void *solve_as(void *user)
{
    rank *const me = user;
    const job *const j = me->job;
    const spg_transport transport = {
        sizeof transport,     me->number,       RANKS,     .takes_cuda_memory = j->from_device,
        .exchange = exchange, .settle = settle, .user = me};
    spg_solve_options options = default_options();
    options.tolerance = epsilon_of(j->type) < 1e-10 ? 1e-8 : 1e-2;
    const int64_t begin = j->A.starts[me->first];
    spg_comm *comm = NULL;
    spg_distributed *A = NULL;
    spg_operator *product = NULL;
    spg_operator *M = NULL;
    spg_solver *solver = NULL;
    spg_status status = spg_comm_create(&transport, me->context, &comm);
    if (status == SPG_OK)
        status = spg_distributed_from_csr(comm, j->type, 0, me->rows, me->rows,
                                          me->starts[me->rows], me->starts, j->A.indices + begin,
                                          j->values + begin * spg_type_size(j->type), &A);
    status = status ? status : spg_distributed_operator(A, &product);
    status = status ? status : spg_distributed_amg(A, &me->options, &M);
    status = status ? status : spg_solver_create(product, M, &options, &solver);
    status =
        status ? status : spg_solver_solve(solver, me->b, me->x, &me->report, sizeof me->report);
    me->status = status;
    snprintf(me->message, sizeof me->message, "%s", spg_last_error());
    spg_solver_destroy(solver), spg_operator_destroy(M), spg_operator_destroy(product);
    spg_distributed_destroy(A), spg_comm_destroy(comm);
    return NULL;
}

/* The middle rank has no rows. `places`, if given, are those of a truss. A rank that sends from the
 * device holds its context's lock meanwhile, and so needs a context of its own. */
static job *run(spg_context *context, reference A, spg_type type, const number *b,
                const number *places, bool from_device)
{
    job *const j = allocate(1, sizeof *j);
    *j = (job){from_device, A, type, .values = pack_values(type, A.nnz, A.values)};
    const int64_t cuts[RANKS + 1] = {0, A.rows / 6 * 2, A.rows / 6 * 2, A.rows};
    const spg_dense *const all =
        places ? make_dense(context, type, A.rows / 2, 2, SPG_COLUMN_MAJOR, 0, places) : NULL;
    for (int32_t i = 0; i < RANKS; i++) {
        rank *const me = &j->ranks[i];
        *me = (rank){j, i, .first = cuts[i], .rows = cuts[i + 1] - cuts[i],
                     .options.size = sizeof me->options};
        me->context = from_device ? another_context(context, NULL) : context;
        me->starts = allocate(me->rows + 1, sizeof *me->starts);
        for (int64_t row = 0; row <= me->rows; row++)
            me->starts[row] = A.starts[me->first + row] - A.starts[me->first];
        me->b = make_vector(me->context, type, me->rows, b + me->first);
        me->x = make_vector(me->context, type, me->rows, b + me->first);
        spg_dense *mine = NULL;
        OK(all ? spg_dense_block(all, me->first / 2, 0, me->rows / 2, 2, &mine) : SPG_OK);
        me->options.coordinates = mine ? own(mine) : NULL;
    }
    pthread_t threads[RANKS];
    CHECK(pthread_barrier_init(&j->barrier, NULL, RANKS) == 0);
    for (int32_t i = 0; i < RANKS; i++)
        CHECK(pthread_create(&threads[i], NULL, solve_as, &j->ranks[i]) == 0);
    for (int32_t i = 0; i < RANKS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    pthread_barrier_destroy(&j->barrier);
    return j;
}

static void check_solves(spg_context *context, reference A, spg_type type, const number *places,
                         bool from_device)
{
    const number *const b = reference_multiply(&A, SPG_OP_NONE, random_numbers(type, A.rows), NULL);
    const job *const j = run(context, A, type, b, places, from_device);
    number *const x = allocate(A.rows, sizeof *x);
    for (const rank *each = j->ranks; each < j->ranks + RANKS; each++) {
        if (each->status != SPG_OK)
            FAIL("%s", each->message);
        CHECK(each->report.residual == j->ranks[0].report.residual &&
              each->report.iterations <= 25);
        CHECK((each->device_copies > 0) == (from_device && each->rows > 0));
        memcpy(x + each->first, download(each->x), (size_t)each->rows * sizeof *x);
    }
    CHECK(fabs(relative_residual(&A, SPG_OP_NONE, b, x) / j->ranks[0].report.residual - 1) < 0.01);
}

/* At full size a coarse level stays split too. */
static void threads_solve_by_multigrid(spg_context *context)
{
    const bool natural = has_natural_width(context);
    const reference A = discretised((diffusion){sized(100, 6), .wind = natural});
    for (int64_t k = 0; k < A.nnz && natural && sized(1, 0); k++)
        A.values[k] *= 1 + 2 * I;
    check_solves(context, A, usable(context, natural && sized(1, 0) ? SPG_C64 : SPG_F64), NULL,
                 false);
}

static void threads_share_rigid_modes(spg_context *context)
{
    need_f64(context);
    number *places;
    const reference A = truss(sized(300, 6), sized(16, 3), &places);
    check_solves(context, A, SPG_F64, places, false);
}

static void messages_go_straight_from_the_device(spg_context *context)
{
    if (device_of(context).backend != SPG_BACKEND_CUDA)
        skip("the device is not on CUDA");
#ifndef HAVE_CUDA_LIBRARIES
    skip("the build has no CUDA runtime");
#endif
    check_solves(context, discretised((diffusion){sized(400, 6), .wind = 1}), SPG_F64, NULL, true);
}

static void threads_fail_together(spg_context *context)
{
    const reference A = laplacian(6);
    A.values[A.nnz - 1] = 0;
    const job *const j =
        run(context, A, usable(context, SPG_F64), repeated(1, A.rows), NULL, false);
    for (const rank *each = j->ranks; each < j->ranks + RANKS; each++)
        CHECK(each->status == SPG_ERROR_SINGULAR && strstr(each->message, "rank 2: row 23: "));
}

const test_case test_cases[] = {CASE(threads_solve_by_multigrid, BOTH_SHAPES),
                                CASE(threads_share_rigid_modes, 0),
                                CASE(messages_go_straight_from_the_device, 0),
                                CASE(threads_fail_together, 0),
                                {0}};
