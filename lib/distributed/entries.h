/* Entries on the host, on their way between ranks. Only those at a rank's border come here, so no
 * list is as long as its matrix. Lists lie in scratch memory. */
#ifndef SPGI_DISTRIBUTED_ENTRIES_H
#define SPGI_DISTRIBUTED_ENTRIES_H

#include "distributed/route.h"
#include "matrix/matrix.h"

typedef struct spgi_entry {
    int64_t row, col;
    spgi_complex value;
} spgi_entry;

typedef struct spgi_entry_list {
    spgi_entry *each;
    int64_t count;
} spgi_entry_list;

/* The entries of the rows × cols block of a CSR matrix at (row, col), in order, and with the
 * matrix's own indices. */
spg_status spgi_list_block(const spg_matrix *A, int64_t row, int64_t col, int64_t rows,
                           int64_t cols, spgi_entry_list *list);

/* A CSR matrix with the types of `like`, which the scope owns. */
spg_status spgi_upload_entries(spgi_entry_list list, const spg_matrix *like, int64_t rows,
                               int64_t cols, spg_matrix **A);

/* Collective. The list holds counts[r] entries for each rank r in turn, and becomes what they have
 * for this one. `counts` is overwritten. */
spg_status spgi_send_entries(spg_comm *comm, int64_t *counts, spgi_entry_list *list);

/* Collective. The list becomes those of all the ranks. */
spg_status spgi_gather_entries(spg_comm *comm, spgi_entry_list *list);

#endif
