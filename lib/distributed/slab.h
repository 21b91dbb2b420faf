/* Algebra on matrices whose rows are split among ranks. A rank's *slab* is its rows as one CSR
 * matrix from base 0, with its own columns first and then its ghosts, so that the kernels for one
 * device serve as they are. The scope owns what these functions make, and all are collective but
 * the first two. */
#ifndef SPGI_SLAB_H
#define SPGI_SLAB_H

#include "distributed/entries.h"
#include "distributed/halo.h"

typedef struct spgi_slab {
    const spgi_partition *rows;
    const spgi_halo *halo; /* of the columns */
    spg_matrix *matrix;
} spgi_slab;

/* The matrix [left right]. */
spg_status spgi_join_blocks(const spg_matrix *left, const spg_matrix *right, spg_matrix **joined);

/* New indices, in which each from `first` on has become replacements[index − first]. */
spg_status spgi_renumber(const spg_buffer *indices, int64_t first, const int64_t *replacements,
                         int64_t count, spg_buffer **renumbered);

/* The block that goes beside `local`, from entries in its rows and in other ranks' columns, which
 * are those of the whole. The list is overwritten. */
spg_status spgi_upload_ghost_block(spgi_entry_list list, const spgi_partition *cols,
                                   const spg_matrix *local, spgi_halo **halo, spg_matrix **ghost);

/* B with a further row for each ghost of `halo`, which is a halo of its rows. With `widens` the
 * result gains the ghosts that those rows need, and otherwise they lose the entries there. */
spg_status spgi_stack_ghost_rows(const spgi_halo *halo, const spgi_slab *B, bool widens,
                                 spgi_slab *stacked);

/* C = A·B. Its matrix is NULL on all ranks if one would have more than its `most` entries. */
spg_status spgi_slab_product(const spgi_slab *A, const spgi_slab *B, int64_t most, spgi_slab *C);
spg_status spgi_slab_transpose(const spgi_slab *A, spgi_slab *transposed);

/* The whole of a small matrix, on every rank. */
spg_status spgi_slab_gather(const spgi_slab *A, spg_matrix **whole);

#endif
