/* Operations over all P ranks, in about log₂ P steps: Thakur, Rabenseifner and Gropp (2005).
 *
 * They are built from messages because a collective of MPI cannot be left when a rank has failed,
 * and need not give every rank the same bits, on which the ranks' decisions rest. */
#include "distributed/comm.h"

#include <math.h>

enum { AT_ONCE = 256, MOST_NORMS = 8, MOST_SETTINGS = 16 };

/* Either may be empty. */
static spg_status send_and_receive(spg_comm *comm, int32_t to, void *out, int64_t out_bytes,
                                   int32_t from, void *in, int64_t in_bytes)
{
    spg_message messages[2];
    int32_t count = 0;
    SPGI_TRY(spgi_add_message(messages, &count, from, true, in, in_bytes));
    SPGI_TRY(spgi_add_message(messages, &count, to, false, out, out_bytes));
    return spgi_comm_step(comm, messages, count);
}

/* Both partners get the same bits, since a sum of two commutes. */
static void combine(spgi_reduction_op op, double *mine, const double *theirs, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        mine[i] = op == SPGI_ALL_SUM || isnan(mine[i]) || isnan(theirs[i])
                      ? mine[i] + theirs[i]
                      : fmax(mine[i], theirs[i]) + 0.0;
}

/* Recursive doubling among a power of two of the ranks, each of which stands in for one more. */
static spg_status reduce_some(spg_comm *comm, spgi_reduction_op op, double *numbers, int64_t count)
{
    const int32_t rank = comm->info.rank;
    const int32_t ranks = comm->info.ranks;
    const int32_t doubling = (int32_t)spgi_power_of_two_within(ranks);
    const int64_t bytes = count * (int64_t)sizeof *numbers;
    const int64_t as_extra = rank >= doubling ? bytes : 0;
    const int64_t as_proxy = rank + doubling < ranks ? bytes : 0;
    const int32_t twin = rank ^ doubling;
    double theirs[AT_ONCE] = {0};
    if (ranks > doubling)
        SPGI_TRY(send_and_receive(comm, twin, numbers, as_extra, twin, theirs, as_proxy));
    combine(op, numbers, theirs, as_proxy ? count : 0);
    for (int32_t bit = 1; bit < doubling; bit *= 2) {
        SPGI_TRY(send_and_receive(comm, rank ^ bit, numbers, bytes - as_extra, rank ^ bit, theirs,
                                  bytes - as_extra));
        combine(op, numbers, theirs, as_extra ? 0 : count);
    }
    return ranks > doubling
               ? send_and_receive(comm, twin, numbers, as_proxy, twin, numbers, as_extra)
               : SPG_OK;
}

spg_status spgi_allreduce(spg_comm *comm, spgi_reduction_op op, double *numbers, int64_t count)
{
    if (spgi_ranks(comm) == 1)
        return SPG_OK;
    comm->info.collectives++;
    for (int64_t first = 0; first < count; first += AT_ONCE)
        SPGI_TRY(reduce_some(comm, op, numbers + first, spgi_min(AT_ONCE, count - first)));
    return SPG_OK;
}

spg_status spgi_allreduce_count(spg_comm *comm, spgi_reduction_op op, int64_t *count)
{
    if (spgi_ranks(comm) == 1)
        return SPG_OK;
    double number = (double)*count;
    SPGI_TRY(spgi_allreduce(comm, op, &number, 1));
    *count = (int64_t)number;
    return SPG_OK;
}

/* The parts are squared in units of the largest, so that none overflows. */
spg_status spgi_combine_norms(spg_comm *comm, double *norms, int32_t count)
{
    if (spgi_ranks(comm) == 1)
        return SPG_OK;
    if (count > MOST_NORMS)
        SPGI_TRY(spgi_combine_norms(comm, norms + MOST_NORMS, count - MOST_NORMS));
    count = (int32_t)spgi_min(count, MOST_NORMS);
    double units[MOST_NORMS] = {0};
    for (int32_t i = 0; i < count; i++)
        units[i] = isfinite(norms[i]) ? norms[i] : 0;
    SPGI_TRY(spgi_allreduce(comm, SPGI_ALL_MAX, units, count));
    for (int32_t i = 0; i < count; i++) {
        units[i] = units[i] > 0 ? units[i] : 1;
        norms[i] = (norms[i] / units[i]) * (norms[i] / units[i]);
    }
    SPGI_TRY(spgi_allreduce(comm, SPGI_ALL_SUM, norms, count));
    for (int32_t i = 0; i < count; i++)
        norms[i] = units[i] * sqrt(norms[i]);
    return SPG_OK;
}

/* The elements before a rank's, where the ranks go round twice. */
static int64_t start_in_ring(const int64_t *starts, int32_t ranks, int64_t rank)
{
    return starts ? rank / ranks * starts[ranks] + starts[rank % ranks] : rank;
}

/* Bruck et al. (1997): a rank holds the runs from its own on, and doubles them in each step. */
spg_status spgi_allgather(spg_comm *comm, const int64_t *starts, int64_t element_bytes, void *all)
{
    const int32_t rank = spgi_rank(comm);
    const int32_t ranks = spgi_ranks(comm);
    if (ranks == 1)
        return SPG_OK;
    comm->info.collectives++;
    const int64_t before = element_bytes * start_in_ring(starts, ranks, rank);
    const int64_t total = element_bytes * start_in_ring(starts, ranks, ranks);
    uint8_t *const ring = spgi_scratch(total, 1);
    if (!ring)
        return SPG_ERROR_OUT_OF_MEMORY;
#define BYTES_OF(runs) \
    (element_bytes * start_in_ring(starts, ranks, (int64_t)rank + (runs)) - before)
    memcpy(ring, (uint8_t *)all + before, (size_t)BYTES_OF(1));
    for (int32_t held = 1; held < ranks; held *= 2) {
        const int64_t more = spgi_min(held, ranks - held);
        SPGI_TRY(send_and_receive(comm, (rank + ranks - held) % ranks, ring, BYTES_OF(more),
                                  (rank + held) % ranks, ring + BYTES_OF(held),
                                  BYTES_OF(held + more) - BYTES_OF(held)));
    }
#undef BYTES_OF
    memcpy((uint8_t *)all + before, ring, (size_t)(total - before));
    memcpy(all, ring + total - before, (size_t)before);
    return SPG_OK;
}

/* Bruck et al. (1997): a number for the rank i places on moves once for each bit of i. */
spg_status spgi_alltoall(spg_comm *comm, int64_t *counts)
{
    const int32_t rank = spgi_rank(comm);
    const int32_t ranks = spgi_ranks(comm);
    if (ranks == 1)
        return SPG_OK;
    comm->info.collectives++;
    int64_t *const ring = spgi_scratch(3LL * ranks, sizeof *ring);
    if (!ring)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t *const out = ring + ranks;
    int64_t *const in = out + ranks;
    for (int32_t i = 0; i < ranks; i++)
        ring[i] = counts[(rank + i) % ranks];
    for (int32_t bit = 1; bit < ranks; bit *= 2) {
        int64_t moved = 0;
        for (int32_t i = bit; i < ranks; i = (i + 1) | bit)
            out[moved++] = ring[i];
        const int64_t bytes = moved * (int64_t)sizeof *out;
        SPGI_TRY(send_and_receive(comm, (rank + bit) % ranks, out, bytes,
                                  (rank + ranks - bit) % ranks, in, bytes));
        for (int32_t i = bit, k = 0; i < ranks; i = (i + 1) | bit)
            ring[i] = in[k++];
    }
    for (int32_t i = 0; i < ranks; i++)
        counts[(rank + ranks - i) % ranks] = ring[i];
    return SPG_OK;
}

spg_status spgi_check_settings(spg_comm *comm, spgi_setting *settings, int32_t count)
{
    double extremes[MOST_SETTINGS][2] = {{0}};
    for (int32_t i = 0; i < count; i++) {
        extremes[i][0] = isnan(settings[i].value) ? -INFINITY : -settings[i].value;
        extremes[i][1] = isnan(settings[i].value) ? -INFINITY : settings[i].value;
    }
    SPGI_TRY(spgi_allreduce(comm, SPGI_ALL_MAX, &extremes[0][0], 2LL * count));
    for (int32_t i = 0; i < count; i++) {
        if (-extremes[i][0] < extremes[i][1])
            return SPGI_INVALID("the ranks differ in %s: it is %.15g on one, and %.15g on another",
                                settings[i].name, 0 - extremes[i][0], extremes[i][1]);
        if (extremes[i][1] > -INFINITY)
            settings[i].value = extremes[i][1];
    }
    return SPG_OK;
}
