/* Writing inner sums out in the terms that use them. A work-item that calls one function has
 * nowhere to keep their values, so this is the form that a user's kernel gets. */
#include "functions/inner_sums.h"

enum { MOST_OPERATIONS = 1 << 29 };

/* A sum that is being written: its terms from `run.begin` on are still to come. */
typedef struct frame {
    const spgi_term *terms;
    spgi_run run;
    int32_t next; /* instruction of the first of them */
    bool adds;    /* a term came before it */
} frame;

typedef struct inliner {
    const spgi_store *from;
    spgi_store *to;
    spgi_text *code, *frames;
    spgi_term term; /* the one being written */
} inliner;

static double length_of(const spgi_store *store, const spgi_term *terms, spgi_run run,
                        const double *lengths)
{
    double length = 0;
    for (int32_t t = run.begin; t < run.end; t++) {
        const spgi_words code = spgi_interned(&store->shapes, terms[t].shape);
        for (int64_t i = 0; i < code.count; i++) {
            const int32_t variable = spgi_variable_loaded(store, terms[t], code.at[i]);
            length += variable < 0 ? lengths[spgi_inner(variable)] : 1;
        }
    }
    return length;
}

static spg_status check_length(const spgi_store *store, const spgi_sums *sums)
{
    double *const lengths = spgi_scratch(spgi_inner_count(store), sizeof *lengths);
    if (!lengths)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t k = 0; k < spgi_inner_count(store); k++)
        lengths[k] =
            length_of(store, spgi_inner_terms(store), spgi_inner_sum_at(store, k).whole, lengths);
    if (length_of(store, spgi_terms_of(sums), spgi_all_terms(sums), lengths) > MOST_OPERATIONS)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "called one by one, these functions would repeat their long sums, in over "
                         "2^29 operations: use spg_functions_eval");
    return SPG_OK;
}

/* Each load gets a slot of its own. */
static void write_instruction(const inliner *in, spgi_term term, int32_t instruction)
{
    const int32_t operation = spgi_operation_of(instruction);
    int64_t n = spgi_number_of(instruction);
    if (operation == SPG_OP_CONSTANT_) {
        const double value = SPGI_ITEMS(double, in->from->constants)[term.constants + n];
        n = SPGI_ITEM_COUNT(double, in->to->constants) - in->term.constants;
        spgi_text_append(&in->to->constants, &value, sizeof value);
    } else if (operation <= SPG_OP_PARAMETER_) {
        const int32_t index = SPGI_ITEMS(int32_t, in->from->indices)[term.indices + n];
        n = SPGI_ITEM_COUNT(int32_t, in->to->indices) - in->term.indices;
        spgi_push_word(&in->to->indices, index);
    }
    spgi_push_word(in->code, spgi_instruction(operation, (int32_t)(n % SPGI_MAX_SLOTS)));
}

static void open_frame(const inliner *in, const spgi_term *terms, spgi_run run)
{
    spgi_text_append(in->frames, &(frame){terms, run, 0, false}, sizeof(frame));
}

static void step(const inliner *in, frame *top)
{
    const spgi_term term = top->terms[top->run.begin];
    const spgi_words code = spgi_interned(&in->from->shapes, term.shape);
    if (top->next == code.count) {
        if (top->adds)
            spgi_push_word(in->code, SPG_OP_ADD_);
        *top = (frame){top->terms, {top->run.begin + 1, top->run.end}, 0, true};
        return;
    }
    const int32_t instruction = code.at[top->next++];
    const int32_t variable = spgi_variable_loaded(in->from, term, instruction);
    if (variable >= 0)
        write_instruction(in, term, instruction);
    else
        open_frame(in, spgi_inner_terms(in->from),
                   spgi_inner_sum_at(in->from, spgi_inner(variable)).whole);
}

static spg_status write_term(inliner *in, const spgi_term *term)
{
    in->term = spgi_next_term(in->to);
    in->code->length = 0;
    open_frame(in, term, (spgi_run){0, 1});
    while (in->frames->length > 0 && !in->frames->failed) {
        frame *const top = SPGI_ITEMS(frame, *in->frames) + SPGI_ITEM_COUNT(frame, *in->frames) - 1;
        if (top->run.begin < top->run.end)
            step(in, top);
        else
            in->frames->length -= sizeof *top;
    }
    SPGI_TRY(spgi_text_check(in->frames));
    return spgi_finish_term(in->to, in->code, &in->term);
}

spg_status spgi_inline_inner_sums(const spgi_store *store, const spgi_sums *sums,
                                  spgi_store **inlined_store, spgi_sums **inlined)
{
    SPGI_TRY(check_length(store, sums));
    SPGI_TRY(spgi_store_like(store, inlined_store));
    SPGI_TRY(spgi_sums_new(inlined));
    (*inlined)->order = sums->order;
    inliner in = {store, *inlined_store, spgi_scratch_text(), spgi_scratch_text(), {0}};
    if (!in.code || !in.frames)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t f = 0; f < spgi_sum_count(sums); f++) {
        for (int32_t t = spgi_sum_start(sums, f); t < spgi_sum_start(sums, f + 1); t++) {
            SPGI_TRY(write_term(&in, spgi_terms_of(sums) + t));
            spgi_text_append(&(*inlined)->terms, &in.term, sizeof in.term);
        }
        SPGI_TRY(spgi_sums_close(*inlined));
    }
    return SPG_OK;
}
