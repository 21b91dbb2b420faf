/* Making a distributed matrix from each rank's rows, and looking at it. */
#include "distributed/distributed.h"

#include "matrix/host.h"

/* The set-up of multigrid appends rows and columns, for which this leaves room. */
enum { MOST_FOR_I32 = INT32_MAX / 4 * 3 };

/* The entries left and right of the rank's own columns. */
static spg_status list_ghost_entries(const spg_matrix *rows, const spgi_partition *cols,
                                     spgi_entry_list *list)
{
    const int64_t count = spgi_pattern_of(rows)->major;
    const int64_t end = cols->first + cols->own;
    spgi_entry_list left;
    spgi_entry_list right;
    SPGI_TRY(spgi_list_block(rows, 0, 0, count, cols->first, &left));
    SPGI_TRY(spgi_list_block(rows, 0, end, count, cols->total - end, &right));
    list->count = left.count + right.count;
    list->each = spgi_scratch(list->count, sizeof *list->each);
    if (!list->each)
        return SPG_ERROR_OUT_OF_MEMORY;
    memcpy(list->each, left.each, (size_t)left.count * sizeof *list->each);
    memcpy(list->each + left.count, right.each, (size_t)right.count * sizeof *list->each);
    return SPG_OK;
}

static spg_status take_local_block(const spg_matrix *rows, const spgi_partition *cols,
                                   spg_matrix **local)
{
    const spgi_pattern *const pattern = spgi_pattern_of(rows);
    const spg_type index_type =
        spgi_max(pattern->major, cols->own + pattern->nnz) < MOST_FOR_I32 ? SPG_I32 : SPG_I64;
    spg_matrix *block;
    SPGI_TRY(spg_matrix_block(rows, 0, cols->first, pattern->major, cols->own, &block));
    *local = spgi_adopt(block);
    if (index_type == pattern->index_type)
        return SPG_OK;
    SPGI_TRY(spg_matrix_convert(block, SPG_CSR, SPG_AUTO, index_type, local));
    spgi_adopt(*local);
    spgi_discard(block);
    return SPG_OK;
}

static spg_status split(const spg_matrix *rows, const spgi_partition *cols, spg_distributed **made)
{
    spgi_setting type = {"the number of the value type", spgi_value_type(rows)};
    spgi_partition *row_partition;
    spg_matrix *local;
    spg_matrix *ghost;
    spgi_entry_list list;
    spgi_halo *halo;
    SPGI_TRY(spgi_check_settings(cols->comm, &type, 1));
    SPGI_TRY(spgi_partition_new(cols->comm, spgi_pattern_of(rows)->major, &row_partition));
    SPGI_TRY(take_local_block(rows, cols, &local));
    SPGI_TRY(list_ghost_entries(rows, cols, &list));
    SPGI_TRY(spgi_upload_ghost_block(list, cols, local, &halo, &ghost));
    SPGI_TRY(spgi_distributed_new(row_partition, halo, local, ghost, made));
    spgi_keep(*made);
    return SPG_OK;
}

static spg_status from_matrix(spg_comm *comm, const spg_matrix *rows, int64_t own_cols,
                              spg_distributed **A, spg_distributed **made)
{
    SPGI_REQUIRE(A);
    SPGI_TRY(spgi_check_member(comm->object.context, rows, "rows"));
    SPGI_TRY(spgi_check_sizes(SPG_I64, 0, 0, own_cols, 0));
    if (rows->by_columns)
        return SPGI_INVALID("a rank's rows must be stored as CSR");
    spgi_partition *cols;
    SPGI_TRY(spgi_partition_new(comm, own_cols, &cols));
    if (spgi_pattern_of(rows)->minor != cols->total)
        return SPGI_INVALID("the rows have %" PRId64 " columns, but the ranks own %" PRId64,
                            spgi_pattern_of(rows)->minor, cols->total);
    return split(rows, cols, made);
}

spg_status spg_distributed_from_matrix(spg_comm *comm, const spg_matrix *rows, int64_t own_cols,
                                       spg_distributed **A)
{
    SPGI_REQUIRE(comm);
    spg_distributed *made = NULL;
    const spg_status status =
        SPGI_SCOPED_ON_ALL(comm, comm->object.context, from_matrix(comm, rows, own_cols, A, &made));
    return spgi_hand_out(status, made, A);
}

static spg_status from_csr(spg_comm *comm, spgi_host_entries entries, spg_distributed **A,
                           spg_distributed **made)
{
    SPGI_REQUIRE(A);
    SPGI_TRY(spgi_check_sizes(SPG_I64, entries.base, entries.major, entries.minor, entries.nnz));
    spgi_partition *cols;
    spg_matrix *rows;
    SPGI_TRY(spgi_partition_new(comm, entries.minor, &cols));
    entries.minor = cols->total;
    SPGI_TRY(spgi_matrix_import(comm->object.context, &entries, false, &rows));
    return split(rows, cols, made);
}

spg_status spg_distributed_from_csr(spg_comm *comm, spg_type value_type, int32_t base,
                                    int64_t own_rows, int64_t own_cols, int64_t nnz,
                                    const int64_t *row_starts, const int64_t *col_indices,
                                    const void *values, spg_distributed **A)
{
    SPGI_REQUIRE(comm);
    const spgi_host_entries entries = {value_type, SPG_I64, base,       true,        own_rows,
                                       own_cols,   nnz,     row_starts, col_indices, values};
    spg_distributed *made = NULL;
    const spg_status status =
        SPGI_SCOPED_ON_ALL(comm, comm->object.context, from_csr(comm, entries, A, &made));
    return spgi_hand_out(status, made, A);
}

spg_status spg_distributed_get_info(const spg_distributed *A, spg_distributed_info *info,
                                    size_t size)
{
    SPGI_REQUIRE(A);
    const spgi_partition *const cols = A->halo->partition;
    const spg_distributed_info found = {.value_type = spgi_value_type(A->local),
                                        .neighbours = A->halo->owners->count,
                                        .rows = A->rows->total,
                                        .cols = cols->total,
                                        .nnz = A->nnz,
                                        .first_row = A->rows->first,
                                        .own_rows = A->rows->own,
                                        .first_col = cols->first,
                                        .own_cols = cols->own,
                                        .ghosts = A->halo->count};
    return spgi_write_struct(info, size, &found, sizeof found);
}

spg_status spg_distributed_get_blocks(const spg_distributed *A, spg_matrix **local,
                                      spg_matrix **ghost)
{
    SPGI_REQUIRE(A);
    if (local)
        *local = spgi_keep(A->local);
    if (ghost)
        *ghost = spgi_keep(A->ghost);
    return SPG_OK;
}

spg_status spg_distributed_get_ghost_columns(const spg_distributed *A, int64_t *columns)
{
    SPGI_REQUIRE(A);
    if (A->halo->count == 0)
        return SPG_OK;
    SPGI_REQUIRE(columns);
    memcpy(columns, A->halo->ghosts, (size_t)A->halo->count * sizeof *columns);
    return SPG_OK;
}

static spg_status exchange(const spg_distributed *A, const spg_vector *x, spg_vector *ghosts)
{
    const spg_type type = spgi_value_type(A->local);
    SPGI_TRY(spgi_check_vector(A->object.context, x, "x", type, A->halo->partition->own));
    SPGI_TRY(spgi_check_vector(A->object.context, ghosts, "ghosts", type, A->halo->count));
    SPGI_TRY(spgi_check_apart(x, "x", ghosts, "ghosts"));
    spg_buffer *fetched;
    SPGI_TRY(spgi_fetch_ghosts(A->halo, &x->data, &fetched));
    return spgi_buffer_copy(fetched, &ghosts->data);
}

spg_status spg_distributed_exchange(const spg_distributed *A, const spg_vector *x,
                                    spg_vector *ghosts)
{
    SPGI_REQUIRE(A);
    return SPGI_SCOPED_ON_ALL(spgi_comm_of(A), A->object.context, exchange(A, x, ghosts));
}

spg_status spg_distributed_retain(spg_distributed *A) { return spgi_retain(A); }

spg_status spg_distributed_destroy(spg_distributed *A) { return spgi_destroy(A); }
