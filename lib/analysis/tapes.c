/* With fixed pivots an elimination is a straight-line program (Gustavson, Liniger and Willoughby,
 * 1970). Each operation goes into the first step after those that wrote its operands. An element is
 * written in the order of the serial loops below, so results do not depend on the group's size. */
#include "analysis/tapes.h"

/* The loops run three times: to number the steps, to size them, and to fill them. */
typedef enum pass { NUMBER, SIZE, FILL } pass;

typedef struct writer {
    const spgi_tape_request *request;
    pass pass;
    int32_t *ready; /* the first step that may use each element of y */
    int32_t *place_of_col;
    int32_t first_step, end_step;
    int32_t *cursors; /* two to a step: its divisions come last, to split few teams */
    uint64_t *operations;
} writer;

static void record(writer *w, int32_t earliest, bool divides, int64_t t, int64_t a, int64_t b)
{
    const int32_t step = (int32_t)spgi_max(spgi_max(w->first_step, earliest), w->ready[t]);
    w->ready[t] = step + 1;
    w->end_step = (int32_t)spgi_max(w->end_step, step + 1);
    if (w->pass == SIZE)
        w->cursors[2 * step + divides + 1]++;
    if (w->pass == FILL)
        w->operations[w->cursors[2 * step + divides]++] =
            (uint64_t)t | (uint64_t)a << SPG_PLACE_BITS_ | (uint64_t)b << 2 * SPG_PLACE_BITS_ |
            (uint64_t)divides << 63;
}

/* y[t] −= m[a]·y[b] and y[t] /= m[a], where m does not change. */
static void subtract(writer *w, int64_t t, int64_t a, int64_t b)
{
    record(w, w->ready[b], false, t, a, b);
}

static void divide(writer *w, int64_t t, int64_t a) { record(w, 0, true, t, a, 0); }

/* What follows may overwrite what has been read so far. */
static void fence(writer *w) { w->first_step = w->end_step; }

/* Substitution in a triangle of A, by rows from its tip, and along a row towards the diagonal. */
static void write_triangle(writer *w, bool lower)
{
    const spgi_host_rows *const A = &w->request->rows;
    for (int32_t turn = 0; turn < A->count; turn++) {
        const int32_t i = lower ? turn : A->count - 1 - turn;
        for (int64_t along = A->starts[i]; along < A->starts[i + 1]; along++) {
            const int64_t k = lower ? along : A->starts[i] + A->starts[i + 1] - 1 - along;
            if (A->cols[k] == i)
                divide(w, i, w->request->sources[k]);
            else if ((A->cols[k] < i) == lower)
                subtract(w, i, w->request->sources[k], A->cols[k]);
        }
    }
}

/* For each p < i in row i: l(i, p) = a(i, p) / d(p), and a(i, :) −= l(i, p)·a(p, :). */
static void eliminate_row(writer *w, const spgi_static_lu *lu, int32_t i)
{
    const spgi_host_rows *const F = &lu->factor;
    const int32_t n = F->count;
    w->place_of_col[i] = i;
    for (int64_t k = F->starts[i]; k < F->starts[i + 1]; k++)
        w->place_of_col[F->cols[k]] = (int32_t)(n + k);
    for (int64_t k = F->starts[i]; k < lu->upper[i]; k++) {
        const int32_t p = F->cols[k];
        record(w, w->ready[p], true, n + k, p, 0);
        for (int64_t u = lu->upper[p]; u < F->starts[p + 1]; u++)
            record(w, (int32_t)spgi_max(w->ready[n + k], w->ready[n + u]), false,
                   w->place_of_col[F->cols[u]], n + k, n + u);
    }
}

/* U is scaled to a unit diagonal at the end, which takes the divisions out of a solve's chain. */
static void write_factorisation(writer *w, const spgi_static_lu *lu)
{
    const int32_t n = lu->factor.count;
    for (int32_t i = 0; i < n; i++)
        eliminate_row(w, lu, i);
    fence(w);
    for (int32_t i = 0; i < n; i++)
        for (int64_t u = lu->upper[i]; u < lu->factor.starts[i + 1]; u++)
            divide(w, n + u, i);
}

/* y = U⁻¹·D⁻¹·L⁻¹·y, where the element of pivot p lies at its column. */
static void write_solve(writer *w, const spgi_static_lu *lu)
{
    const spgi_host_rows *const F = &lu->factor;
    const int32_t n = F->count;
    for (int32_t i = 0; i < n; i++)
        for (int64_t k = F->starts[i]; k < lu->upper[i]; k++)
            subtract(w, lu->col_order[i], n + k, lu->col_order[F->cols[k]]);
    fence(w);
    for (int32_t i = 0; i < n; i++)
        divide(w, lu->col_order[i], i);
    for (int32_t i = n - 1; i >= 0; i--)
        for (int64_t k = F->starts[i + 1] - 1; k >= lu->upper[i]; k--)
            subtract(w, lu->col_order[i], n + k, lu->col_order[F->cols[k]]);
}

static int64_t element_count(const spgi_tape_request *request)
{
    const int32_t n = request->rows.count;
    return n + (request->lu ? request->lu->factor.starts[n] : 0);
}

static void write_all(writer *w, pass which, int32_t first_steps[SPG_TAPES_ + 1])
{
    const spgi_static_lu *const lu = w->request->lu;
    memset(w->ready, 0, (size_t)element_count(w->request) * sizeof *w->ready);
    w->pass = which;
    w->end_step = SPG_TAPES_ + 1;
    for (int32_t tape = 0; tape < SPG_TAPES_; tape++) {
        fence(w);
        first_steps[tape] = w->first_step;
        if (tape == SPG_LOWER_TAPE_ || tape == SPG_UPPER_TAPE_)
            write_triangle(w, tape == SPG_LOWER_TAPE_);
        else if (lu)
            (tape == SPG_FACTOR_TAPE_ ? write_factorisation : write_solve)(w, lu);
    }
    first_steps[SPG_TAPES_] = w->end_step;
}

spg_status spgi_write_tapes(const spgi_job *job, const spgi_tape_request *request,
                            spgi_tapes *tapes)
{
    int32_t first_steps[SPG_TAPES_ + 1];
    writer w = {request, .ready = spgi_job_ints(job, element_count(request)),
                .place_of_col = spgi_job_ints(job, request->rows.count)};
    if (!w.ready || !w.place_of_col)
        return SPG_ERROR_OUT_OF_MEMORY;
    write_all(&w, NUMBER, first_steps);
    const int64_t steps = w.end_step;
    tapes->step_count = steps + 3;
    tapes->steps = spgi_job_ints(job, tapes->step_count);
    w.cursors = spgi_job_ints(job, 2 * steps + 1);
    if (!tapes->steps || !w.cursors)
        return SPG_ERROR_OUT_OF_MEMORY;
    write_all(&w, SIZE, first_steps);
    for (int64_t i = 0; i < 2 * steps; i++)
        w.cursors[i + 1] += w.cursors[i];
    for (int64_t s = 0; s <= steps; s++)
        tapes->steps[s] = s <= SPG_TAPES_ ? first_steps[s] : w.cursors[2 * s];
    tapes->operation_count = w.cursors[2 * steps];
    w.operations = spgi_arena_take(job->arena, tapes->operation_count, sizeof *w.operations);
    if (!w.operations)
        return SPG_ERROR_OUT_OF_MEMORY;
    write_all(&w, FILL, first_steps);
    tapes->operations = w.operations;
    return SPG_OK;
}

int32_t spgi_factor_place(const spgi_static_lu *lu, int32_t i, int32_t j)
{
    return i == j ? i : (int32_t)(lu->factor.count + spgi_find_entry(&lu->factor, i, j));
}
