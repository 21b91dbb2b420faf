#include "distributed/entries.h"

#include "distributed/partition.h"
#include "matrix/host.h"

static spg_status make_room(int64_t count, spgi_entry_list *list)
{
    *list = (spgi_entry_list){spgi_scratch(count, sizeof *list->each), count};
    return list->each ? SPG_OK : SPG_ERROR_OUT_OF_MEMORY;
}

spg_status spgi_list_block(const spg_matrix *A, int64_t row, int64_t col, int64_t rows,
                           int64_t cols, spgi_entry_list *list)
{
    if (rows == 0 || cols == 0)
        return make_room(0, list);
    spg_matrix *block;
    SPGI_TRY(spg_matrix_block(A, row, col, rows, cols, &block));
    const spgi_pattern *const pattern = spgi_pattern_of(spgi_adopt(block));
    spg_buffer *expanded;
    void *row_indices;
    void *col_indices;
    void *values;
    SPGI_TRY(spgi_expand_starts(pattern, &expanded));
    SPGI_TRY(spgi_buffer_fetch(expanded, &row_indices));
    SPGI_TRY(spgi_buffer_fetch(pattern->indices, &col_indices));
    SPGI_TRY(spgi_buffer_fetch(spgi_values_of(block), &values));
    SPGI_TRY(make_room(pattern->nnz, list));
    for (int64_t k = 0; k < list->count; k++)
        list->each[k] = (spgi_entry){row + spgi_get_index(row_indices, pattern->index_type, k),
                                     col + spgi_get_index(col_indices, pattern->index_type, k),
                                     spgi_get_value(values, spgi_value_type(A), k)};
    spgi_discard(block);
    return SPG_OK;
}

spg_status spgi_upload_entries(spgi_entry_list list, const spg_matrix *like, int64_t rows,
                               int64_t cols, spg_matrix **A)
{
    const spg_type value_type = spgi_value_type(like);
    const spg_type index_type = spgi_index_type(like);
    void *const majors = spgi_scratch(list.count, (size_t)spg_type_size(index_type));
    void *const minors = spgi_scratch(list.count, (size_t)spg_type_size(index_type));
    void *const values = spgi_scratch(list.count, (size_t)spg_type_size(value_type));
    if (!majors || !minors || !values)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t k = 0; k < list.count; k++) {
        spgi_set_index(majors, index_type, k, list.each[k].row);
        spgi_set_index(minors, index_type, k, list.each[k].col);
        spgi_set_value(values, value_type, k, list.each[k].value);
    }
    const spgi_host_entries entries = {value_type, index_type, 0,      false,  rows,
                                       cols,       list.count, majors, minors, values};
    return spgi_matrix_import(like->object.context, &entries, false, A);
}

spg_status spgi_send_entries(spg_comm *comm, int64_t *counts, spgi_entry_list *list)
{
    spgi_route *out;
    spgi_route *in;
    spgi_entry *const sent = list->each;
    SPGI_TRY(spgi_plan_routes(comm, counts, &out, &in));
    SPGI_TRY(make_room(in->total, list));
    return spgi_swap(comm, (spgi_cargo){out, sent}, (spgi_cargo){in, list->each}, sizeof *sent,
                     false);
}

spg_status spgi_gather_entries(spg_comm *comm, spgi_entry_list *list)
{
    const spgi_entry *const own = list->each;
    spgi_partition *runs;
    SPGI_TRY(spgi_partition_new(comm, list->count, &runs));
    SPGI_TRY(make_room(runs->total, list));
    memcpy(list->each + runs->first, own, (size_t)runs->own * sizeof *own);
    return spgi_allgather(comm, runs->starts, sizeof *own, list->each);
}
