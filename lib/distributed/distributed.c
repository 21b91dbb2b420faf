#include "distributed/distributed.h"

#include "ops/sparse_blas1.h"
#include "ops/spmv/spmv.h"

static void dispose_distributed(void *self)
{
    const spg_distributed *const A = self;
    const void *const held[] = {A->rows, A->halo, A->local, A->ghost, A->border, A->border_rows};
    for (int32_t i = 0; i < SPGI_COUNT(held); i++)
        spgi_drop(held[i]);
}

spg_status spgi_check_square_blocks(const spg_distributed *A, const char *user)
{
    return spgi_has_square_blocks(A)
               ? SPG_OK
               : SPGI_INVALID("%s needs a square matrix, of which each rank owns as many columns "
                              "as rows",
                              user);
}

/* Few rows touch a ghost, and a product should not pass over all the others again. */
static spg_status find_border(spg_distributed *A)
{
    spg_context *const context = A->object.context;
    const spgi_pattern *const ghost = spgi_pattern_of(A->ghost);
    spg_buffer *expanded;
    void *row_of;
    SPGI_TRY(spgi_expand_starts(ghost, &expanded));
    SPGI_TRY(spgi_buffer_fetch(expanded, &row_of));
    int64_t *const rows = spgi_scratch(2 * ghost->nnz + 1, sizeof *rows);
    if (!rows)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t *const starts = rows + ghost->nnz;
    int64_t count = 0;
    for (int64_t k = 0; k < ghost->nnz; k++) {
        const int64_t row = spgi_get_index(row_of, ghost->index_type, k);
        if (count == 0 || row != rows[count - 1])
            rows[count++] = row;
        starts[count] = k + 1;
    }
    spg_buffer *border_starts;
    spgi_pattern *pattern;
    SPGI_TRY(spgi_buffer_from_indices(context, ghost->index_type, count, rows, &A->border_rows));
    spgi_keep(A->border_rows);
    SPGI_TRY(
        spgi_buffer_from_indices(context, ghost->index_type, count + 1, starts, &border_starts));
    SPGI_TRY(spgi_pattern_new(ghost->minor, 0, border_starts, ghost->indices, &pattern));
    SPGI_TRY(spgi_matrix_new(pattern, spgi_values_of(A->ghost), false, &A->border));
    spgi_keep(A->border);
    return SPG_OK;
}

spg_status spgi_distributed_new(const spgi_partition *rows, const spgi_halo *halo,
                                const spg_matrix *local, const spg_matrix *ghost,
                                spg_distributed **A)
{
    spg_distributed *const made =
        SPGI_NEW(spg_distributed, rows->object.context, dispose_distributed);
    if (!made)
        return SPG_ERROR_OUT_OF_MEMORY;
    made->rows = spgi_keep(rows);
    made->halo = spgi_keep(halo);
    made->local = spgi_keep(local);
    made->ghost = spgi_keep(ghost);
    made->nnz = spgi_pattern_of(local)->nnz + spgi_pattern_of(ghost)->nnz;
    SPGI_TRY(SPGI_SCOPED(rows->object.context, find_border(made)));
    SPGI_TRY(spgi_allreduce_count(rows->comm, SPGI_ALL_SUM, &made->nnz));
    *A = made;
    return SPG_OK;
}

spg_status spgi_distributed_from_slab(const spgi_slab *slab, spg_distributed **A)
{
    const int64_t rows = slab->rows->own;
    const int64_t own = slab->halo->partition->own;
    spg_matrix *local;
    spg_matrix *ghost;
    SPGI_TRY(spg_matrix_block(slab->matrix, 0, 0, rows, own, &local));
    spgi_adopt(local);
    SPGI_TRY(spg_matrix_block(slab->matrix, 0, own, rows, slab->halo->count, &ghost));
    return spgi_distributed_new(slab->rows, slab->halo, local, spgi_adopt(ghost), A);
}

spg_status spgi_slab_of(const spg_distributed *A, spgi_slab *slab)
{
    *slab = (spgi_slab){A->rows, .halo = A->halo};
    return spgi_join_blocks(A->local, A->ghost, &slab->matrix);
}

spg_status spgi_add_ghost_product(const spg_distributed *A, const spgi_parcel *parcel, double alpha,
                                  spg_vector *y)
{
    const spg_vector ghosts = spgi_vector_over(parcel->in);
    spg_vector *sums;
    SPGI_TRY(spgi_halo_receive(parcel));
    SPGI_TRY(spgi_vector_new(A->object.context, y->data.type, A->border_rows->count, &sums));
    SPGI_TRY(
        spgi_spmv(SPG_OP_NONE, spg_scalar_real(1), A->border, &ghosts, spg_scalar_real(0), sums));
    return spgi_scatter_add(spg_scalar_real(alpha), &sums->data, A->border_rows, &y->data);
}

static spg_status multiply(const spg_distributed *A, spg_op op, const spg_vector *x, spg_vector *y)
{
    const spg_scalar one = spg_scalar_real(1);
    const spg_scalar zero = spg_scalar_real(0);
    spgi_parcel parcel;
    if (op == SPG_OP_NONE) {
        SPGI_TRY(spgi_halo_send(A->halo, &x->data, &parcel));
        SPGI_TRY(spgi_spmv(op, one, A->local, x, zero, y));
        return spgi_add_ghost_product(A, &parcel, 1, y);
    }
    spg_vector *ghosts;
    SPGI_TRY(spgi_vector_new(A->object.context, y->data.type, A->halo->count, &ghosts));
    SPGI_TRY(spgi_spmv(op, one, A->ghost, x, zero, ghosts));
    SPGI_TRY(spgi_halo_send_home(A->halo, &ghosts->data, &parcel));
    SPGI_TRY(spgi_spmv(op, one, A->local, x, zero, y));
    return spgi_halo_add_at_home(&parcel, &y->data);
}

spg_status spgi_distributed_multiply(const spg_distributed *A, spg_op op, const spg_vector *x,
                                     spg_vector *y)
{
    return SPGI_SCOPED(A->object.context, multiply(A, op, x, y));
}
