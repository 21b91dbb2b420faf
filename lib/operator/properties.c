#include "operator/properties.h"

#include "jit/launch.h"

/* Every byte of a note starts as this, which makes a number beyond any row that fits in memory. */
enum { BLANK = 0x7F };

spg_status spgi_defects_new(spg_context *context, spg_type index_type, spg_buffer **notes)
{
    SPGI_TRY(spgi_buffer_new(context, index_type, SPGI_DEFECT_COUNT, notes));
    return spgi_buffer_fill(*notes, BLANK);
}

static spg_status read_notes(const spg_buffer *notes, spgi_properties *properties)
{
    const int64_t blank = notes->type == SPG_I32 ? 0x7F7F7F7F : 0x7F7F7F7F7F7F7F7F;
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(notes, &fetched));
    for (int32_t defect = 0; defect < SPGI_DEFECT_COUNT; defect++) {
        const int64_t row = spgi_get_index(fetched, notes->type, defect);
        properties->first_rows[defect] = row == blank ? -1 : row;
        properties->elsewhere[defect] = false;
    }
    return SPG_OK;
}

static spg_status fail_at(spgi_defect defect, int64_t row)
{
    static const struct {
        spg_status status;
        const char *text;
    } meanings[SPGI_DEFECT_COUNT] = {
        {SPG_ERROR_NOT_FINITE, "an entry is a NaN or an infinity"},
        {SPG_ERROR_NOT_POSITIVE_DEFINITE, "the matrix is not symmetric (Hermitian, if complex)"},
        {SPG_ERROR_NOT_POSITIVE_DEFINITE, "the pivot is not positive"},
        {SPG_ERROR_SINGULAR, "the pivot is zero to working precision"},
        {SPG_ERROR_SINGULAR, "the pivot has become too small for the pivot order: create the "
                             "factor anew"},
        {SPG_ERROR_INVALID_ARGUMENT, "the matrix is not symmetric"},
        {SPG_ERROR_NOT_POSITIVE_DEFINITE, "the matrix is not Hermitian: its diagonal is not real"}};
    return row < 0 ? SPG_OK
                   : SPGI_FAIL(meanings[defect].status, "row %" PRId64 ": %s", row,
                               meanings[defect].text);
}

spg_status spgi_rule_out(const spgi_properties *properties, spgi_defect defect)
{
    return fail_at(defect, properties->first_rows[defect]);
}

static spg_status check_notes(const spg_buffer *notes, const int64_t *names, int64_t end)
{
    spgi_properties properties;
    SPGI_TRY(read_notes(notes, &properties));
    spgi_defect first = SPGI_NOT_FINITE;
    for (spgi_defect defect = first; defect < SPGI_DEFECT_COUNT; defect++)
        if ((uint64_t)properties.first_rows[defect] < (uint64_t)properties.first_rows[first])
            first = defect;
    const int64_t row = properties.first_rows[first];
    return row < end ? fail_at(first, row >= 0 && names ? names[row] : row) : SPG_OK;
}

spg_status spgi_defects_check(const spg_buffer *notes, const int64_t *names)
{
    return check_notes(notes, names, INT64_MAX);
}

spg_status spgi_defects_check_below(const spg_buffer *notes, int64_t end)
{
    return check_notes(notes, NULL, end);
}

spg_status spgi_find_properties(const spg_matrix *A, spgi_properties *properties)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const spg_matrix stored = spgi_stored(A);
    const spgi_kernel kernel = {"operator/properties.cl", "find_properties", spgi_value_type(A),
                                .index_type = pattern->index_type};
    spg_buffer *notes;
    SPGI_TRY(spgi_defects_new(A->object.context, pattern->index_type, &notes));
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, spgi_max(pattern->major, pattern->nnz),
                         spg_in_matrix(&stored), spg_arg_i32(A->by_columns),
                         spg_inout_buffer(notes)));
    return read_notes(notes, properties);
}

/* A defect in a ghost's row is also seen by its owner, or by the rank that holds the mirror. */
spg_status spgi_find_shared_properties(spg_comm *comm, const spg_matrix *overlap, int64_t own,
                                       spgi_properties *properties)
{
    double found[SPGI_DEFECT_COUNT];
    SPGI_TRY(spgi_find_properties(overlap, properties));
    for (int32_t defect = 0; defect < SPGI_DEFECT_COUNT; defect++) {
        if (properties->first_rows[defect] >= own)
            properties->first_rows[defect] = -1;
        found[defect] = properties->first_rows[defect] >= 0;
    }
    SPGI_TRY(spgi_allreduce(comm, SPGI_ALL_MAX, found, SPGI_DEFECT_COUNT));
    for (int32_t defect = 0; defect < SPGI_DEFECT_COUNT; defect++)
        properties->elsewhere[defect] = found[defect] > 0;
    return SPG_OK;
}

static spg_status find_on_ranks(const spg_distributed *A, spgi_properties *properties)
{
    spgi_slab slab;
    spgi_slab overlap;
    SPGI_TRY(spgi_slab_of(A, &slab));
    SPGI_TRY(spgi_stack_ghost_rows(A->halo, &slab, false, &overlap));
    return spgi_find_shared_properties(spgi_comm_of(A), overlap.matrix, A->rows->own, properties);
}

spg_status spgi_properties_of(const spg_operator *A, spgi_properties *properties)
{
    return A->matrix ? spgi_find_properties(A->matrix, properties)
                     : SPGI_SCOPED(A->object.context, find_on_ranks(A->distributed, properties));
}
