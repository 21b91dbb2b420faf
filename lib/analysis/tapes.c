/* With fixed pivots an elimination is a straight-line program (Gustavson, Liniger and Willoughby,
 * 1970). Each operation goes into the first step after those that wrote its operands. An element is
 * written in the order of the serial loops below, so results do not depend on the group's size. */
#include "analysis/tapes.h"

/* The loops run in passes: to number the steps, to size them, and to fill them. */
typedef enum pass { NUMBER, SIZE, FILL } pass;

/* Updates y[t] −= m[a]·y[b] of one element, gathered to make one operation. That runs no later than
 * the last of them would alone, and loads and stores y[t] once. */
typedef struct chain {
    int32_t length;
    int32_t earliest; /* the first step in which all their operands are ready */
    int32_t places[1 + 2 * SPG_CHAIN_];
} chain;

/* A step is sorted by these, to split few teams. */
typedef enum kind { CHAIN, UPDATE, DIVISION, KINDS } kind;

typedef struct writer {
    const spgi_tape_request *request;
    pass pass;
    int32_t *ready; /* the first step that may use each element of y */
    chain *chains;  /* for each column of the row that is being eliminated */
    int32_t first_step, end_step;
    int32_t *cursors;           /* for each step and kind */
    int64_t operations, spared; /* so far in this pass; the second by chains */
    spgi_tapes *tapes;
} writer;

/* A chain that is not full repeats its last update, so that a device may load all of them. */
static void encode(const spgi_tapes *tapes, int32_t p, const chain *c, kind which)
{
    const bool flags[SPG_WORDS_] = {which == DIVISION, c->length > 2, c->length > 3};
    uint64_t *const words = tapes->operations + SPG_FIRST_WORD_(p, tapes->words);
    for (int64_t word = 0; word < (which == CHAIN ? SPG_WORDS_ : 1); word++) {
        uint64_t bits = (uint64_t)flags[word] << 63;
        for (int64_t i = 3 * word; i < 3 * word + 3; i++)
            bits |= (uint64_t)c->places[spgi_min(i, 2LL * c->length - i % 2)]
                    << i % 3 * SPG_PLACE_BITS_;
        words[word * SPG_BLOCK_] = bits;
    }
}

static void record(writer *w, const chain *c, kind which)
{
    const int32_t t = c->places[0];
    const int32_t step = (int32_t)spgi_max(spgi_max(w->first_step, c->earliest), w->ready[t]);
    const int64_t cursor = (int64_t)KINDS * step + which;
    w->ready[t] = step + 1;
    w->end_step = (int32_t)spgi_max(w->end_step, step + 1);
    w->operations++;
    w->spared += c->length - 1;
    if (w->pass == SIZE)
        w->cursors[cursor + 1]++;
    if (w->pass == FILL)
        encode(w->tapes, w->cursors[cursor]++, c, which);
}

/* Comes before any other use of the chain's element. */
static void end_chain(writer *w, chain *c)
{
    if (c->length > 0)
        record(w, c, c->length > 1 ? CHAIN : UPDATE);
    c->length = c->earliest = 0;
}

/* m[a] is ready in step `earliest`. */
static void subtract(writer *w, chain *c, int32_t earliest, int64_t a, int64_t b)
{
    c->earliest = (int32_t)spgi_max(spgi_max(c->earliest, earliest), w->ready[b]);
    c->places[1 + 2 * c->length] = (int32_t)a;
    c->places[2 + 2 * c->length] = (int32_t)b;
    if (++c->length == SPG_CHAIN_ || w->tapes->words == 1)
        end_chain(w, c);
}

/* y[t] /= m[a], likewise. */
static void divide(writer *w, int64_t t, int32_t earliest, int64_t a)
{
    record(w, &(chain){1, earliest, {(int32_t)t, (int32_t)a}}, DIVISION);
}

/* What follows may overwrite what has been read so far. */
static void fence(writer *w) { w->first_step = w->end_step; }

/* Substitution in a triangle of A, by rows from its tip, and along a row towards the diagonal. */
static void write_triangle(writer *w, bool lower)
{
    const spgi_host_rows *const A = &w->request->rows;
    for (int32_t turn = 0; turn < A->count; turn++) {
        const int32_t i = lower ? turn : A->count - 1 - turn;
        chain c = {.places = {i}};
        for (int64_t along = A->starts[i]; along < A->starts[i + 1]; along++) {
            const int64_t k = lower ? along : A->starts[i] + A->starts[i + 1] - 1 - along;
            if (A->cols[k] == i) {
                end_chain(w, &c);
                divide(w, i, 0, w->request->sources[k]);
            } else if ((A->cols[k] < i) == lower) {
                subtract(w, &c, 0, w->request->sources[k], A->cols[k]);
            }
        }
        end_chain(w, &c);
    }
}

/* For each p < i in row i: l(i, p) = a(i, p) / d(p), and a(i, :) −= l(i, p)·a(p, :). */
static void eliminate_row(writer *w, const spgi_static_lu *lu, int32_t i)
{
    const spgi_host_rows *const F = &lu->factor;
    const int32_t n = F->count;
    w->chains[i].places[0] = i;
    for (int64_t k = F->starts[i]; k < F->starts[i + 1]; k++)
        w->chains[F->cols[k]].places[0] = (int32_t)(n + k);
    for (int64_t k = F->starts[i]; k < lu->upper[i]; k++) {
        const int32_t p = F->cols[k];
        end_chain(w, &w->chains[p]);
        divide(w, n + k, w->ready[p], p);
        for (int64_t u = lu->upper[p]; u < F->starts[p + 1]; u++)
            subtract(w, &w->chains[F->cols[u]], w->ready[n + k], n + k, n + u);
    }
    end_chain(w, &w->chains[i]);
    for (int64_t u = lu->upper[i]; u < F->starts[i + 1]; u++)
        end_chain(w, &w->chains[F->cols[u]]);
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
            divide(w, n + u, 0, i);
}

/* Row i of L or U, towards the diagonal. */
static void substitute_row(writer *w, const spgi_static_lu *lu, int32_t i, bool lower)
{
    const spgi_host_rows *const F = &lu->factor;
    const int64_t count = lower ? lu->upper[i] - F->starts[i] : F->starts[i + 1] - lu->upper[i];
    chain c = {.places = {lu->col_order[i]}};
    for (int64_t along = 0; along < count; along++) {
        const int64_t k = lower ? F->starts[i] + along : F->starts[i + 1] - 1 - along;
        subtract(w, &c, 0, F->count + k, lu->col_order[F->cols[k]]);
    }
    end_chain(w, &c);
}

/* y = U⁻¹·D⁻¹·L⁻¹·y, where the element of pivot p lies at its column. */
static void write_solve(writer *w, const spgi_static_lu *lu)
{
    const int32_t n = lu->factor.count;
    for (int32_t i = 0; i < n; i++)
        substitute_row(w, lu, i, true);
    fence(w);
    for (int32_t i = 0; i < n; i++)
        divide(w, lu->col_order[i], 0, i);
    for (int32_t i = n - 1; i >= 0; i--)
        substitute_row(w, lu, i, false);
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
    w->operations = w->spared = 0;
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

/* A device that must expect chains takes longer over each step, so they must spare a third. */
static void number_steps(writer *w, int32_t first_steps[SPG_TAPES_ + 1])
{
    w->tapes->words = SPG_WORDS_;
    write_all(w, NUMBER, first_steps);
    if (2 * w->spared > w->operations)
        return;
    w->tapes->words = 1;
    write_all(w, NUMBER, first_steps);
}

/* Turns the cursors from sizes into starts. */
static void place_steps(const writer *w, const int32_t first_steps[SPG_TAPES_ + 1])
{
    spgi_tapes *const tapes = w->tapes;
    for (int64_t i = 0; i < (int64_t)KINDS * w->end_step; i++)
        w->cursors[i + 1] += w->cursors[i];
    for (int64_t s = 0; s <= w->end_step; s++) {
        tapes->steps[2 * s] = w->cursors[KINDS * s + CHAIN];
        tapes->steps[2 * s + 1] = w->cursors[KINDS * s + UPDATE];
    }
    memcpy(tapes->steps, first_steps, (SPG_TAPES_ + 1) * sizeof *first_steps);
    const int64_t first = first_steps[SPG_FACTOR_TAPE_];
    tapes->mean_step = (w->operations - tapes->steps[2 * first]) / spgi_max(1, w->end_step - first);
}

spg_status spgi_write_tapes(const spgi_job *job, const spgi_tape_request *request,
                            spgi_tapes *tapes)
{
    int32_t first_steps[SPG_TAPES_ + 1];
    writer w = {request, .ready = spgi_job_ints(job, element_count(request)),
                .chains = spgi_arena_take(job->arena, request->rows.count, sizeof(chain)),
                .tapes = tapes};
    if (!w.ready || !w.chains)
        return SPG_ERROR_OUT_OF_MEMORY;
    number_steps(&w, first_steps);
    tapes->step_count = 2 * (w.end_step + 3LL);
    tapes->word_count = tapes->words * spgi_round_up(w.operations, SPG_BLOCK_);
    tapes->steps = spgi_job_ints(job, tapes->step_count);
    tapes->operations = spgi_arena_take(job->arena, tapes->word_count, sizeof *tapes->operations);
    w.cursors = spgi_job_ints(job, KINDS * (w.end_step + 1LL));
    if (!tapes->steps || !tapes->operations || !w.cursors)
        return SPG_ERROR_OUT_OF_MEMORY;
    write_all(&w, SIZE, first_steps);
    place_steps(&w, first_steps);
    write_all(&w, FILL, first_steps);
    return SPG_OK;
}

int32_t spgi_factor_place(const spgi_static_lu *lu, int32_t i, int32_t j)
{
    return i == j ? i : (int32_t)(lu->factor.count + spgi_find_entry(&lu->factor, i, j));
}
