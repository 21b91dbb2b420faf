/* A product needs the rows of B at the ghosts of A, and a transpose sends each ghost's column to
 * its owner: Tuminaro and Tong (2000). Those entries pass through the host, and the rest stay on
 * the device. */
#include "distributed/slab.h"

#include "matrix/convert.h"
#include "ops/spgemm/spgemm.h"
#include "primitives/primitives.h"

/* The same arrays, with other indices or more columns. */
static spg_status with_indices(const spg_matrix *A, const spg_buffer *indices, int64_t cols,
                               spg_matrix **result)
{
    spgi_pattern *pattern;
    SPGI_TRY(spgi_check_sizes(spgi_index_type(A), 0, 0, cols, 0));
    SPGI_TRY(spgi_pattern_new(cols, 0, spgi_pattern_of(A)->starts, indices, &pattern));
    return spgi_matrix_new(pattern, spgi_values_of(A), false, result);
}

spg_status spgi_renumber(const spg_buffer *indices, int64_t first, const int64_t *replacements,
                         int64_t count, spg_buffer **renumbered)
{
    int64_t *const table = spgi_scratch(first + count, sizeof *table);
    if (!table)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < first + count; i++)
        table[i] = i < first ? i : replacements[i - first];
    spg_context *const context = indices->object.context;
    spg_buffer *on_device;
    SPGI_TRY(spgi_buffer_from_indices(context, indices->type, first + count, table, &on_device));
    SPGI_TRY(spgi_buffer_new(context, indices->type, indices->count, renumbered));
    return spgi_gather(on_device, indices, *renumbered);
}

static spg_status shift_indices(const spg_buffer *indices, int64_t shift, spg_buffer **shifted)
{
    void *host;
    SPGI_TRY(spgi_buffer_fetch(indices, &host));
    for (int64_t i = 0; i < indices->count; i++)
        spgi_set_index(host, indices->type, i, spgi_get_index(host, indices->type, i) + shift);
    return spgi_buffer_from_host(indices->object.context, indices->type, indices->count, host,
                                 shifted);
}

spg_status spgi_join_blocks(const spg_matrix *left, const spg_matrix *right, spg_matrix **joined)
{
    const spgi_pattern *const a = spgi_pattern_of(left);
    const spgi_pattern *const b = spgi_pattern_of(right);
    spg_matrix *wide_left;
    spg_matrix *wide_right;
    spg_buffer *shifted;
    SPGI_TRY(with_indices(left, a->indices, a->minor + b->minor, &wide_left));
    if (b->nnz == 0) {
        *joined = wide_left;
        return SPG_OK;
    }
    SPGI_TRY(shift_indices(b->indices, a->minor, &shifted));
    SPGI_TRY(with_indices(right, shifted, a->minor + b->minor, &wide_right));
    SPGI_TRY(spg_matrix_add(SPG_OP_NONE, SPG_OP_NONE, spg_scalar_real(1), wide_left,
                            spg_scalar_real(1), wide_right, joined));
    spgi_adopt(*joined);
    return SPG_OK;
}

/* The rows of `top`, with other indices, and then those of `bottom`. */
static spg_status stack(const spg_matrix *top, const spg_buffer *top_indices,
                        const spg_matrix *bottom, spg_matrix **result)
{
    const spgi_pattern *const a = spgi_pattern_of(top);
    const spgi_pattern *const b = spgi_pattern_of(bottom);
    spg_buffer *shifted;
    spg_buffer *starts;
    spg_buffer *indices;
    spg_buffer *values;
    spgi_pattern *pattern;
    SPGI_TRY(spgi_check_sizes(a->index_type, 0, a->major + b->major, b->minor, a->nnz + b->nnz));
    SPGI_TRY(shift_indices(b->starts, a->nnz, &shifted));
    const spg_buffer begins = spgi_buffer_part(a->starts, 0, a->major);
    SPGI_TRY(spgi_concatenate(&begins, shifted, &starts));
    SPGI_TRY(spgi_concatenate(top_indices, b->indices, &indices));
    SPGI_TRY(spgi_concatenate(spgi_values_of(top), spgi_values_of(bottom), &values));
    SPGI_TRY(spgi_pattern_new(b->minor, 0, starts, indices, &pattern));
    return spgi_matrix_new(pattern, values, false, result);
}

/* The entries of B in the rows that are this rank's ghosts, with the indices of the whole. */
static spg_status fetch_ghost_rows(const spgi_halo *halo, const spgi_slab *B, spgi_entry_list *list)
{
    spg_comm *const comm = halo->partition->comm;
    const int64_t lent = halo->holders->total;
    spg_buffer *rows;
    spg_matrix *taken;
    int64_t *const counts = spgi_scratch(comm->info.ranks, sizeof *counts);
    if (!counts)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_convert_indices(halo->lent_places, spgi_index_type(B->matrix), 0, &rows));
    SPGI_TRY(spg_matrix_submatrix(B->matrix, 0, rows, NULL, &taken));
    SPGI_TRY(
        spgi_list_block(spgi_adopt(taken), 0, 0, lent, spgi_pattern_of(B->matrix)->minor, list));
    const spgi_leg *leg = halo->holders->legs;
    for (spgi_entry *entry = list->each; entry < list->each + list->count; entry++) {
        while (entry->row >= leg->first + leg->count)
            leg++;
        counts[leg->peer]++;
        entry->row = halo->partition->first + halo->lent[entry->row];
        entry->col = spgi_index_at(B->halo, entry->col);
    }
    return spgi_send_entries(comm, counts, list);
}

/* A halo of the ghosts of `old`, which may be NULL, and of the list's columns. */
static spg_status halo_for(const spgi_partition *partition, const spgi_halo *old,
                           spgi_entry_list list, spgi_halo **halo)
{
    int64_t count = old ? old->count : 0;
    int64_t *const ghosts = spgi_scratch(count + list.count, sizeof *ghosts);
    if (!ghosts)
        return SPG_ERROR_OUT_OF_MEMORY;
    if (old)
        memcpy(ghosts, old->ghosts, (size_t)count * sizeof *ghosts);
    for (int64_t k = 0; k < list.count; k++)
        if (list.each[k].col < partition->first ||
            list.each[k].col >= partition->first + partition->own)
            ghosts[count++] = list.each[k].col;
    return spgi_halo_new(partition, ghosts, spgi_sort_unique(ghosts, count), halo);
}

spg_status spgi_upload_ghost_block(spgi_entry_list list, const spgi_partition *cols,
                                   const spg_matrix *local, spgi_halo **halo, spg_matrix **ghost)
{
    SPGI_TRY(halo_for(cols, NULL, list, halo));
    for (int64_t k = 0; k < list.count; k++)
        list.each[k].col = spgi_place_of(*halo, list.each[k].col) - cols->own;
    return spgi_upload_entries(list, local, spgi_pattern_of(local)->major, (*halo)->count, ghost);
}

/* The ghosts keep their order, so the rows stay sorted. */
static spg_status move_ghosts(const spgi_slab *B, const spgi_halo *wider, spg_buffer **indices)
{
    int64_t *const places = spgi_scratch(B->halo->count, sizeof *places);
    if (!places)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < B->halo->count; i++)
        places[i] = spgi_place_of(wider, B->halo->ghosts[i]);
    return spgi_renumber(spgi_pattern_of(B->matrix)->indices, wider->partition->own, places,
                         B->halo->count, indices);
}

spg_status spgi_stack_ghost_rows(const spgi_halo *halo, const spgi_slab *B, bool widens,
                                 spgi_slab *stacked)
{
    spgi_entry_list list;
    spgi_halo *wider = NULL;
    spg_buffer *indices = spgi_pattern_of(B->matrix)->indices;
    SPGI_TRY(fetch_ghost_rows(halo, B, &list));
    if (widens)
        SPGI_TRY(halo_for(B->halo->partition, B->halo, list, &wider));
    if (wider && wider->count > B->halo->count)
        SPGI_TRY(move_ghosts(B, wider, &indices));
    const spgi_halo *const cols = wider ? wider : B->halo;
    spgi_entry_list kept = {list.each, 0};
    for (int64_t k = 0; k < list.count; k++) {
        const spgi_entry entry = {spgi_place_of(halo, list.each[k].row) - halo->partition->own,
                                  spgi_place_of(cols, list.each[k].col), list.each[k].value};
        if (entry.col >= 0)
            kept.each[kept.count++] = entry;
    }
    spg_matrix *bottom;
    SPGI_TRY(spgi_upload_entries(kept, B->matrix, halo->count, cols->partition->own + cols->count,
                                 &bottom));
    *stacked = (spgi_slab){B->rows, .halo = cols};
    return stack(B->matrix, indices, bottom, &stacked->matrix);
}

spg_status spgi_slab_product(const spgi_slab *A, const spgi_slab *B, int64_t most, spgi_slab *C)
{
    spgi_slab stacked;
    spg_matrix *product = NULL;
    SPGI_TRY(spgi_stack_ghost_rows(A->halo, B, true, &stacked));
    SPGI_TRY(spgi_sparse_product(A->matrix, stacked.matrix, NULL, most, &product));
    int64_t too_large = !product;
    SPGI_TRY(spgi_allreduce_count(A->rows->comm, SPGI_ALL_MAX, &too_large));
    *C = (spgi_slab){A->rows, stacked.halo, too_large ? NULL : product};
    return SPG_OK;
}

spg_status spgi_slab_transpose(const spgi_slab *A, spgi_slab *transposed)
{
    const spgi_partition *const cols = A->halo->partition;
    int64_t *const counts = spgi_scratch(cols->comm->info.ranks, sizeof *counts);
    if (!counts)
        return SPG_ERROR_OUT_OF_MEMORY;
    spg_matrix *by_columns;
    spg_matrix *local;
    spgi_entry_list list;
    SPGI_TRY(spgi_matrix_reorient(A->matrix, &by_columns));
    by_columns->by_columns = false;
    SPGI_TRY(spg_matrix_block(by_columns, 0, 0, cols->own, A->rows->own, &local));
    spgi_adopt(local);
    SPGI_TRY(spgi_list_block(by_columns, cols->own, 0, A->halo->count, A->rows->own, &list));
    for (spgi_entry *entry = list.each; entry < list.each + list.count; entry++) {
        entry->row = spgi_index_at(A->halo, entry->row);
        entry->col += A->rows->first;
        counts[spgi_owner_of(cols, entry->row)]++;
    }
    SPGI_TRY(spgi_send_entries(cols->comm, counts, &list));
    for (int64_t k = 0; k < list.count; k++)
        list.each[k].row -= cols->first;
    spgi_halo *halo;
    spg_matrix *ghost;
    SPGI_TRY(spgi_upload_ghost_block(list, A->rows, local, &halo, &ghost));
    *transposed = (spgi_slab){cols, .halo = halo};
    return spgi_join_blocks(local, ghost, &transposed->matrix);
}

spg_status spgi_slab_gather(const spgi_slab *A, spg_matrix **whole)
{
    spgi_entry_list list;
    SPGI_TRY(
        spgi_list_block(A->matrix, 0, 0, A->rows->own, spgi_pattern_of(A->matrix)->minor, &list));
    for (spgi_entry *entry = list.each; entry < list.each + list.count; entry++) {
        entry->row += A->rows->first;
        entry->col = spgi_index_at(A->halo, entry->col);
    }
    SPGI_TRY(spgi_gather_entries(A->rows->comm, &list));
    return spgi_upload_entries(list, A->matrix, A->rows->total, A->halo->partition->total, whole);
}
