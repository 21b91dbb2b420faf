/* Fetching the matrix of a batch for the analysis, and moving its results to the device. */
#include "batch/batch.h"

#include "analysis/tapes.h"
#include "factor/pattern.h"

#include <math.h>

/* A tape's places have a fixed width, and its operations take about 8 bytes each. */
enum { MOST_ENTRIES = 1 << SPG_PLACE_BITS_, MOST_OPERATIONS = 1 << 26 };

typedef struct analysis {
    spgi_job job;
    spgi_host_rows rows;
    int32_t *lists[SPGI_BATCH_ARRAYS];
    int64_t lengths[SPGI_BATCH_ARRAYS];
    float *logs;
    spgi_tapes tapes;
} analysis;

static spg_status take_lists(analysis *a, int64_t n, int64_t nnz)
{
    for (int32_t i = SPGI_BATCH_STARTS; i < SPGI_BATCH_ARRAYS; i++) {
        const bool per_row = i == SPGI_BATCH_DIAGONAL || i == SPGI_BATCH_PIVOT_COLS;
        a->lengths[i] = i == SPGI_BATCH_STARTS ? n + 1 : per_row ? n : nnz;
        a->lists[i] = spgi_job_ints(&a->job, a->lengths[i]);
        if (!a->lists[i])
            return SPG_ERROR_OUT_OF_MEMORY;
    }
    return SPG_OK;
}

static spg_status fetch_rows(analysis *a, const spg_matrix *A)
{
    spgi_graph graph;
    SPGI_TRY(spgi_graph_fetch(spgi_pattern_of(A), A->by_columns, &graph));
    a->job.arena = graph.arena;
    SPGI_TRY(take_lists(a, graph.rows, spgi_graph_nnz(&graph)));
    a->rows = (spgi_host_rows){(int32_t)graph.rows, graph.starts, a->lists[SPGI_BATCH_COLUMNS]};
    for (int64_t k = 0; k < spgi_graph_nnz(&graph); k++) {
        a->lists[SPGI_BATCH_COLUMNS][k] = (int32_t)graph.cols[k];
        a->lists[SPGI_BATCH_SOURCES][k] = (int32_t)graph.sources[k] - 1;
    }
    for (int32_t i = 0; i < graph.rows; i++) {
        const int64_t diagonal = spgi_find_entry(&a->rows, i, i);
        a->lists[SPGI_BATCH_STARTS][i + 1] = (int32_t)graph.starts[i + 1];
        a->lists[SPGI_BATCH_DIAGONAL][i] =
            diagonal < 0 ? -1 : a->lists[SPGI_BATCH_SOURCES][diagonal];
        a->lists[SPGI_BATCH_PIVOT_COLS][i] = i;
    }
    return SPG_OK;
}

static spg_status fetch_logs(analysis *a, const spg_buffer *stored)
{
    void *values;
    SPGI_TRY(spgi_buffer_fetch(stored, &values));
    a->logs = spgi_arena_take(a->job.arena, stored->count, sizeof *a->logs);
    if (!a->logs)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < a->rows.count; i++)
        for (int64_t k = a->rows.starts[i]; k < a->rows.starts[i + 1]; k++) {
            const spgi_complex entry =
                spgi_get_value(values, stored->type, a->lists[SPGI_BATCH_SOURCES][k]);
            if (!isfinite(entry.real) || !isfinite(entry.imag))
                return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "row %d has an entry that is not finite",
                                 (int)i);
            a->logs[k] = (float)log2(fmax(fabs(entry.real), fabs(entry.imag)));
        }
    return SPG_OK;
}

static void place_entries(const analysis *a, const spgi_static_lu *lu)
{
    for (int32_t p = 0; p < a->rows.count; p++) {
        const int32_t row = lu->row_order[p];
        a->lists[SPGI_BATCH_PIVOT_COLS][row] = lu->col_order[p];
        for (int64_t k = a->rows.starts[row]; k < a->rows.starts[row + 1]; k++)
            a->lists[SPGI_BATCH_PLACES][a->lists[SPGI_BATCH_SOURCES][k]] =
                spgi_factor_place(lu, p, lu->turn_of_col[a->rows.cols[k]]);
    }
}

/* Runs without the lock. */
static spg_status analyse(analysis *a, spg_batch *batch)
{
    spgi_static_lu lu;
    spgi_tape_request request = {a->rows, a->lists[SPGI_BATCH_SOURCES], NULL};
    if (batch->options.method == SPG_METHOD_LU && a->rows.count > 0) {
        const spgi_static_request wanted = {a->rows, a->logs, batch->options.ordering, MOST_ENTRIES,
                                            MOST_OPERATIONS};
        SPGI_TRY(spgi_analyse_static_lu(&a->job, &wanted, &lu));
        place_entries(a, &lu);
        batch->info.factor_entries = lu.factor.count + lu.factor.starts[lu.factor.count];
        request.lu = &lu;
    }
    SPGI_TRY(spgi_write_tapes(&a->job, &request, &a->tapes));
    a->lists[SPGI_BATCH_STEPS] = a->tapes.steps;
    a->lengths[SPGI_BATCH_STEPS] = a->tapes.step_count;
    a->lengths[SPGI_BATCH_OPERATIONS] = a->tapes.word_count;
    batch->words = a->tapes.words;
    batch->mean_step = a->tapes.mean_step;
    return SPG_OK;
}

static spg_status upload(const analysis *a, spg_batch *batch)
{
    for (int32_t i = 0; i < SPGI_BATCH_ARRAYS; i++) {
        const bool wide = i == SPGI_BATCH_OPERATIONS;
        SPGI_TRY(spgi_buffer_from_host(
            batch->object.context, wide ? SPG_U64 : SPG_I32, a->lengths[i],
            wide ? (void *)a->tapes.operations : a->lists[i], &batch->arrays[i]));
        batch->info.bytes += spgi_buffer_bytes(spgi_keep(batch->arrays[i]));
    }
    return SPG_OK;
}

spg_status spgi_batch_analyse(spg_batch *batch, const spg_matrix *A)
{
    if (spgi_max(batch->info.rows, batch->info.nnz) > MOST_ENTRIES)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW, "a system of a batch has at most %d rows and entries",
                         MOST_ENTRIES);
    analysis a = {0};
    SPGI_TRY(fetch_rows(&a, A));
    if (batch->options.method == SPG_METHOD_LU && !batch->options.diagonal_pivots)
        SPGI_TRY(fetch_logs(&a, spgi_values_of(A)));
    spgi_scope *const scope = spgi_suspend();
    spgi_job_start(&a.job, batch->info.nnz);
    const spg_status status = analyse(&a, batch);
    spgi_job_stop(&a.job);
    spgi_resume(scope);
    SPGI_TRY(status);
    return upload(&a, batch);
}
