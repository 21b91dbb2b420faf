/* The cases, and the way between whole systems and the ranks' parts. tests/mpi.sh starts it. */
#include "mpi/ranks.h"

#include <stdlib.h>

static bool in_a_case;

/* The others would wait for ever for a rank that has left a case early. */
static void end_if_failed(void)
{
    if (in_a_case)
        MPI_Abort(MPI_COMM_WORLD, 1);
}

static void end_mpi(void)
{
    end_if_failed();
    MPI_Finalize();
}

ranks open_ranks(spg_context *context, MPI_Comm mpi)
{
    ranks r = {.context = context};
    OK(spg_mpi_open(mpi, context, &r.comm));
    own(r.comm);
    MPI_Comm_rank(mpi, &r.rank);
    MPI_Comm_size(mpi, &r.count);
    return r;
}

void run_on_ranks(spg_context *context, void (*body)(ranks r))
{
    end_if_failed();
    need_f64(context);
    int started;
    MPI_Initialized(&started);
    if (!started) {
        REFUSED(spg_mpi_open(MPI_COMM_WORLD, context, &(spg_comm *){NULL}),
                SPG_ERROR_INVALID_ARGUMENT, "MPI_Init");
        MPI_Init(NULL, NULL);
        atexit(end_mpi);
    }
    in_a_case = true;
    body(open_ranks(context, MPI_COMM_WORLD));
    in_a_case = false;
}

static int64_t weight_of(int rank, int count, split how)
{
    return how == EVEN ? 1 : count >= 3 && rank % 3 == 0 ? 0 : 1 + 2 * (rank % 4);
}

part part_of(ranks r, split how, int64_t length, int64_t unit)
{
    int64_t before = 0;
    int64_t all = 0;
    for (int rank = 0; rank < r.count; rank++) {
        before += rank < r.rank ? weight_of(rank, r.count, how) : 0;
        all += weight_of(rank, r.count, how);
    }
    CHECK(all > 0);
    const int64_t first = length / unit * before / all * unit;
    return (part){first,
                  length / unit * (before + weight_of(r.rank, r.count, how)) / all * unit - first};
}

reference rows_of(const reference *A, part rows)
{
    const int64_t begin = A->starts[rows.first];
    reference mine = {rows.count,
                      A->cols,
                      A->starts[rows.first + rows.count] - begin,
                      allocate(rows.count + 1, sizeof(int64_t)),
                      A->indices + begin,
                      A->values + begin};
    for (int64_t i = 0; i <= rows.count; i++)
        mine.starts[i] = A->starts[rows.first + i] - begin;
    return mine;
}

spg_status try_to_distribute(ranks r, const reference *A, spg_type type, part rows, part cols,
                             spg_distributed **result)
{
    const reference mine = rows_of(A, rows);
    return spg_distributed_from_csr(r.comm, type, 0, rows.count, cols.count, mine.nnz, mine.starts,
                                    mine.indices, pack_values(type, mine.nnz, mine.values), result);
}

spg_distributed *distribute(ranks r, const reference *A, spg_type type, part rows, part cols)
{
    spg_distributed *result;
    OK(try_to_distribute(r, A, type, rows, cols, &result));
    return own(result);
}

spg_operator *product_of(const spg_distributed *A)
{
    spg_operator *result;
    OK(spg_distributed_operator(A, &result));
    return own(result);
}

spg_vector *own_part(ranks r, spg_type type, const number *whole, part mine)
{
    return make_vector(r.context, type, mine.count, whole + mine.first);
}

number *gathered(const spg_vector *x, part mine, int64_t length)
{
    number *const whole = allocate(length, sizeof *whole);
    const number *const values = download(x);
    for (int64_t i = 0; i < mine.count; i++)
        whole[mine.first + i] = values[i];
    MPI_Allreduce(MPI_IN_PLACE, whole, 2 * (int)length, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return whole;
}

const test_case test_cases[] = {
    CASE(products_match_the_reference, 0),
    CASE(blocks_and_ghosts_make_the_product, 0),
    CASE(columns_may_need_64_bits, 0),
    CASE(sums_have_the_same_bits_on_all, 0),
    CASE(ranks_take_the_devices_in_turn, 0),
    CASE(every_method_matches_one_device, 0),
    CASE(block_jacobi_takes_any_factor, 0),
    CASE(chebyshev_matches_one_device, 0),
    CASE(a_callback_may_be_the_system, 0),
    CASE(singular_systems_and_several_columns, 0),
    CASE(a_part_outside_the_range_is_measured_on_all, 0),
    CASE(multigrid_keeps_its_iterations, 0),
    CASE(multigrid_follows_anisotropy, 0),
    CASE(multigrid_takes_rigid_modes, 0),
    CASE(multigrid_takes_odd_systems, 0),
    CASE(no_rank_holds_the_whole, 0),
    CASE(bad_input_on_one_rank_fails_on_all, 0),
    CASE(bad_values_name_their_rank, 0),
    CASE(a_cancel_on_one_rank_ends_all, 0),
    CASE(callbacks_may_fail_and_nest, 0),
    CASE(a_lost_device_is_lost_on_its_rank_alone, 0),
    CASE(any_shortage_fails_on_all, 0),
    {0},
};
