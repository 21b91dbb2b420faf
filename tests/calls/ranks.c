/* Comms and distributed matrices, on one rank. tests/mpi has the failures among several. */
#include "calls/areas.h"

static spg_transport *transport(bool may_spoil)
{
    static spg_transport alone;
    alone = (spg_transport){sizeof alone, .ranks = 1};
    if (!may_spoil)
        return &alone;
    alone.rank = count32(0);
    alone.ranks += spoils("several ranks have no callbacks");
    return options(&alone);
}

static void *a_comm(form wanted)
{
    spg_comm *comm;
    OK(spg_comm_create(transport(false), wanted.context, &comm));
    return comm;
}

static void *a_distributed(form wanted)
{
    spg_comm *const comm = a_comm(wanted);
    spg_matrix *const rows = a_matrix(wanted);
    spg_distributed *A;
    OK(spg_distributed_from_matrix(comm, rows, wanted.order, &A));
    OK(spg_matrix_destroy(rows));
    OK(spg_comm_destroy(comm));
    return A;
}

static void *no_ghosts(form wanted)
{
    spg_vector *ghosts;
    OK(spg_vector_create(wanted.context, wanted.type, wanted.order - ORDER, NULL, &ghosts));
    return ghosts;
}

static spg_status identity(void *user, spg_op op, const spg_vector *x, spg_vector *y)
{
    (void)user, (void)op;
    return spg_copy(x, y);
}

#define THE_COMM operand(a_comm, ALONE)
#define THE_MATRIX operand(a_distributed, ALONE)

void comms(spg_context *context)
{
    TRY(spg_comm_create(given(transport(true)), operand(a_context, KIND), NEW));
    TRY(spg_comm_get_info(THE_COMM, INTO(spg_comm_info)));
    TRY(spg_comm_get_context(THE_COMM, NEW));
    TRY(spg_comm_agree(operand(a_comm, KIND), SPG_OK, NULL));
    TRY(spg_comm_dot(THE_COMM, OP, operand(a_vector, MATCHED), operand(a_vector, MATCHED),
                     room(MISSING)));
    TRY(spg_comm_nrm2(THE_COMM, operand(a_vector, ALONE | CONTEXT), room(MISSING)));
    TRY(spg_comm_retain(operand(a_comm, ALONE | RETAINED)));
    TRY(spg_comm_destroy(operand(a_comm, KIND | DESTROYED)));
}

static const int64_t *widened(const int32_t *indices, int32_t length, int64_t *wide)
{
    for (int32_t i = 0; i < length; i++)
        wide[i] = indices[i];
    return wide;
}

void distributed_matrices(spg_context *context)
{
    int64_t starts[ORDER + 1];
    int64_t cols[ENTRIES];
    TRY(spg_distributed_from_csr(
        THE_COMM, value_type(), base(), count32(ORDER), count32(ORDER), count32(ENTRIES),
        given(widened(host()->starts, ORDER + 1, starts)),
        given(widened(host()->columns, ENTRIES, cols)), given(host()->values), NEW));
    TRY(spg_distributed_from_matrix(THE_COMM, operand(a_matrix, ALONE | CONTEXT | SIZE),
                                    count(ORDER), NEW));
    TRY(spg_distributed_get_info(THE_MATRIX, INTO(spg_distributed_info)));
    TRY(spg_distributed_get_blocks(THE_MATRIX, new_handle(0), new_handle(0)));
    TRY(spg_distributed_get_ghost_columns(THE_MATRIX, room(0)));
    TRY(spg_distributed_exchange(THE_MATRIX, operand(a_vector, MATCHED),
                                 operand(no_ghosts, MATCHED | WRITTEN)));
    TRY(spg_distributed_operator(THE_MATRIX, NEW));
    TRY(spg_distributed_operator_from_callback(
        THE_MATRIX, spoils("the callback is NULL") ? NULL : identity, NULL, NULL, NEW));
    TRY(spg_distributed_block_jacobi(THE_MATRIX, choice(SPG_FACTOR_ILU0), NULL, NEW));
    TRY(spg_distributed_amg(THE_MATRIX, NULL, NEW));
    TRY(spg_distributed_retain(operand(a_distributed, ALONE | RETAINED)));
    TRY(spg_distributed_destroy(operand(a_distributed, KIND | DESTROYED)));
}
