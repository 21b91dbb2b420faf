#include "solve/faults.h"

#include "jit/launch.h"

/* Every byte of a note starts as this, which makes a number beyond any row that fits in memory. */
enum { BLANK = 0x7F };

spg_status spgi_faults_new(spg_context *context, spg_type index_type, spg_buffer **notes)
{
    SPGI_TRY(spgi_buffer_new(context, index_type, SPGI_FAULT_COUNT, notes));
    return spgi_buffer_fill(*notes, BLANK);
}

spg_status spgi_faults_read(const spg_buffer *notes, spgi_faults *faults)
{
    const int64_t blank = notes->type == SPG_I32 ? 0x7F7F7F7F : 0x7F7F7F7F7F7F7F7F;
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(notes, &fetched));
    for (int32_t fault = 0; fault < SPGI_FAULT_COUNT; fault++) {
        const int64_t row = spgi_get_index(fetched, notes->type, fault);
        faults->rows[fault] = row == blank ? -1 : row;
    }
    return SPG_OK;
}

spg_status spgi_fault_check(spgi_fault fault, int64_t row)
{
    static const struct {
        spg_status status;
        const char *text;
    } meanings[SPGI_FAULT_COUNT] = {
        {SPG_ERROR_NOT_FINITE, "an entry is a NaN or an infinity"},
        {SPG_ERROR_NOT_POSITIVE_DEFINITE, "the matrix is not symmetric (Hermitian, if complex)"},
        {SPG_ERROR_NOT_POSITIVE_DEFINITE, "the pivot is not positive"},
        {SPG_ERROR_SINGULAR, "the pivot is zero to working precision"},
        {SPG_ERROR_SINGULAR, "the pivot has become too small for the pivot order: create the "
                             "factor anew"}};
    return row < 0 ? SPG_OK
                   : SPGI_FAIL(meanings[fault].status, "row %" PRId64 ": %s", row,
                               meanings[fault].text);
}

spg_status spgi_faults_check(const spg_buffer *notes, const int64_t *names)
{
    spgi_faults faults;
    SPGI_TRY(spgi_faults_read(notes, &faults));
    spgi_fault first = SPGI_NOT_FINITE;
    for (spgi_fault fault = first; fault < SPGI_FAULT_COUNT; fault++)
        if ((uint64_t)faults.rows[fault] < (uint64_t)faults.rows[first])
            first = fault;
    const int64_t row = faults.rows[first];
    return spgi_fault_check(first, row >= 0 && names ? names[row] : row);
}

spg_status spgi_survey(const spg_matrix *A, spgi_faults *faults)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const spg_matrix stored = spgi_stored(A);
    const spgi_kernel kernel = {"solve/survey.cl", "survey", spgi_value_type(A),
                                .index_type = pattern->index_type};
    spg_buffer *notes;
    SPGI_TRY(spgi_faults_new(A->object.context, pattern->index_type, &notes));
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, spgi_max(pattern->major, pattern->nnz),
                         spg_in_matrix(&stored), spg_arg_i32(A->by_columns),
                         spg_inout_buffer(notes)));
    return spgi_faults_read(notes, faults);
}
