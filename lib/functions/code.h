/* Postfix code on the host; kernels/functions/operations.h defines the instructions. */
#ifndef SPGI_CODE_H
#define SPGI_CODE_H

#include "core/text.h"
#include "core/types.h"

#include <math.h>
#include <string.h>

typedef double spg_real;
#define SPG_FUNCTION static inline
#define SPG_NAN NAN
#define SPG_VALUE_BITS 64
#include "functions/operations.h"

typedef struct spgi_operation {
    const char *name; /* with its underscore */
    int32_t operands;
    int32_t traits;
    double (*apply)(double a, double b, double c, int32_t n);
    const char *partials[2];
} spgi_operation;

/* The four that load have no name and no operands. */
extern const spgi_operation spgi_operations[SPG_OP_COUNT_];

enum { SPGI_MAX_SLOTS = 1 << 23 };

static inline int32_t spgi_instruction(int32_t operation, int32_t n) { return n * 256 + operation; }

static inline int32_t spgi_operation_of(int32_t instruction) { return instruction & 255; }

static inline int32_t spgi_number_of(int32_t instruction)
{
    return (instruction - (instruction & 255)) / 256;
}

/* What an interpreter must offer: a stack, the operations below a limit, and limits at kinks. */
typedef struct spgi_needs {
    int32_t depth, limit;
    bool may_kink;
} spgi_needs;

static inline spgi_needs spgi_greater_needs(spgi_needs a, spgi_needs b)
{
    return (spgi_needs){(int32_t)spgi_max(a.depth, b.depth), (int32_t)spgi_max(a.limit, b.limit),
                        a.may_kink || b.may_kink};
}

/* Texts serve as growing arrays. */
#define SPGI_ITEMS(type, text) ((type *)(void *)(text).data)
#define SPGI_ITEM_COUNT(type, text) ((int64_t)((text).length / sizeof(type)))

/* spgi_text_append without the call, for the small items that most of the time goes to. It leaves
 * no NUL after them. */
static inline void spgi_push_item(spgi_text *items, const void *item, size_t size)
{
    if (items->failed || items->length + size >= items->capacity) {
        spgi_text_append(items, item, size);
        return;
    }
    memcpy(items->data + items->length, item, size);
    items->length += size;
}

static inline void spgi_push_word(spgi_text *words, int32_t word)
{
    spgi_push_item(words, &word, sizeof word);
}

/* Fails if any of them ran out of memory. */
#define SPGI_CHECK_TEXTS(...) \
    spgi_check_texts((const spgi_text *[]){__VA_ARGS__}, \
                     SPGI_COUNT(((const spgi_text *[]){__VA_ARGS__})))
spg_status spgi_check_texts(const spgi_text *const *texts, int32_t count);

typedef struct spgi_words {
    const int32_t *at;
    int64_t count;
} spgi_words;

static inline spgi_words spgi_words_of(const spgi_text *text)
{
    return (spgi_words){SPGI_ITEMS(const int32_t, *text), SPGI_ITEM_COUNT(int32_t, *text)};
}

/* Numbers distinct sequences of words from 0, in the order that they first come. */
typedef struct spgi_interner {
    spgi_text words;
    spgi_text ends;   /* int64_t, for each sequence */
    spgi_text hashes; /* uint32_t, likewise */
    int32_t *slots;   /* a sequence's number plus one, or 0 */
    int64_t slot_count;
    int32_t count;
} spgi_interner;

spg_status spgi_intern(spgi_interner *interner, spgi_words sequence, int32_t *number);

/* -1 if it was never interned. */
int32_t spgi_interner_find(const spgi_interner *interner, spgi_words sequence);

/* Valid until the next spgi_intern. */
spgi_words spgi_interned(const spgi_interner *interner, int32_t number);
void spgi_interner_clear(spgi_interner *interner);
void spgi_interner_free(spgi_interner *interner);

/* derive.c: the code of the derivative by the variable in `slot`; empty if that is zero. */
spg_status spgi_derive(spgi_words code, int32_t slot, spgi_text *stack, spgi_text *derivative);

#endif
