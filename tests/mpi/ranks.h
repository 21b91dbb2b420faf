/* What the tests on MPI share. Every rank runs every case, builds the whole of each small system on
 * the host, and takes its part. */
#ifndef TESTS_MPI_RANKS_H
#define TESTS_MPI_RANKS_H

#include "sparsegpu_mpi.h"
#include "support/diffusion.h"
#include "support/solving.h"

typedef struct ranks {
    spg_context *context;
    spg_comm *comm;
    int rank, count;
} ranks;

/* A case of the harness that runs `body` on all the ranks. A rank where it fails ends the job. */
#define ON_RANKS(name) \
    static void name##_body(ranks r); \
    void name(spg_context *context) { run_on_ranks(context, name##_body); } \
    static void name##_body(ranks r)

void run_on_ranks(spg_context *context, void (*body)(ranks r));
ranks open_ranks(spg_context *context, MPI_Comm mpi);

typedef void rank_case(spg_context *context);

/* products.c */
rank_case products_match_the_reference, blocks_and_ghosts_make_the_product,
    columns_may_need_64_bits, sums_have_the_same_bits_on_all, ranks_take_the_devices_in_turn;

/* solvers.c */
rank_case every_method_matches_one_device, block_jacobi_takes_any_factor,
    chebyshev_matches_one_device, a_callback_may_be_the_system,
    singular_systems_and_several_columns, a_part_outside_the_range_is_measured_on_all,
    multigrid_keeps_its_iterations, multigrid_follows_anisotropy, multigrid_takes_rigid_modes,
    multigrid_takes_odd_systems, no_rank_holds_the_whole;

/* failures.c */
rank_case bad_input_on_one_rank_fails_on_all, bad_values_name_their_rank,
    a_cancel_on_one_rank_ends_all, callbacks_may_fail_and_nest,
    a_lost_device_is_lost_on_its_rank_alone, any_shortage_fails_on_all;

/* The uneven split leaves the first rank empty where there are three or more, and every third
 * after it. */
typedef enum split { EVEN, UNEVEN } split;

typedef struct part {
    int64_t first, count;
} part;

/* `length` is a multiple of `unit`, and so is each part. */
part part_of(ranks r, split how, int64_t length, int64_t unit);

/* These rows of A, with all its columns. */
reference rows_of(const reference *A, part rows);
spg_status try_to_distribute(ranks r, const reference *A, spg_type type, part rows, part cols,
                             spg_distributed **result);
spg_distributed *distribute(ranks r, const reference *A, spg_type type, part rows, part cols);
spg_operator *product_of(const spg_distributed *A);
spg_vector *own_part(ranks r, spg_type type, const number *whole, part mine);

/* The ranks' parts of a vector, one after another. */
number *gathered(const spg_vector *x, part mine, int64_t length);

#endif
