/* A matrix whose rows are split among ranks, in the form for products: a local block, which is
 * multiplied while the ghosts' values travel, and a ghost block. The scope owns what these
 * functions make. */
#ifndef SPGI_DISTRIBUTED_H
#define SPGI_DISTRIBUTED_H

#include "distributed/slab.h"

struct spg_distributed {
    spgi_object object;
    const spgi_partition *rows;
    const spgi_halo *halo; /* of the columns */
    int64_t nnz;           /* on all ranks */
    spg_matrix *local, *ghost;
    spg_matrix *border;      /* the rows of `ghost` that are not empty, on the same arrays */
    spg_buffer *border_rows; /* which those are */
};

/* These take NULL, for a matrix on one device. */
static inline spg_comm *spgi_comm_of(const spg_distributed *A) { return A ? A->rows->comm : NULL; }

/* True if each rank owns the same rows as columns. */
static inline bool spgi_has_square_blocks(const spg_distributed *A)
{
    return spgi_partitions_match(A->rows, A->halo->partition);
}

/* Fails, saying that `user` needs them, unless it has. */
spg_status spgi_check_square_blocks(const spg_distributed *A, const char *user);

/* Collective. */
spg_status spgi_distributed_new(const spgi_partition *rows, const spgi_halo *halo,
                                const spg_matrix *local, const spg_matrix *ghost,
                                spg_distributed **A);
spg_status spgi_distributed_from_slab(const spgi_slab *slab, spg_distributed **A);

/* A copy, unless there are no ghosts. */
spg_status spgi_slab_of(const spg_distributed *A, spgi_slab *slab);

/* Collective. y = op(A)·x */
spg_status spgi_distributed_multiply(const spg_distributed *A, spg_op op, const spg_vector *x,
                                     spg_vector *y);

/* Collective. Receives the parcel, which was sent along A's halo: y += alpha·ghost·those values. */
spg_status spgi_add_ghost_product(const spg_distributed *A, const spgi_parcel *parcel, double alpha,
                                  spg_vector *y);

#endif
