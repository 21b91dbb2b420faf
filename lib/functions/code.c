/* The table of operations, and interning. */
#include "functions/code.h"

#include <stdlib.h>
#include <string.h>

#define DESCRIBE(name, operands, traits, value, by_a, by_b) \
    [SPG_OP_##name] = {#name, operands, traits, spg_do_##name, {by_a, by_b}},
const spgi_operation spgi_operations[SPG_OP_COUNT_] = {SPG_OPERATIONS_(DESCRIBE)};

spg_status spgi_check_texts(const spgi_text *const *texts, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        SPGI_TRY(spgi_text_check(texts[i]));
    return SPG_OK;
}

spgi_words spgi_interned(const spgi_interner *interner, int32_t number)
{
    const int64_t *const ends = SPGI_ITEMS(const int64_t, interner->ends);
    const int64_t begin = number > 0 ? ends[number - 1] : 0;
    return (spgi_words){SPGI_ITEMS(const int32_t, interner->words) + begin, ends[number] - begin};
}

static uint32_t hash_of(spgi_words sequence)
{
    uint64_t hash = 1;
    for (int64_t i = 0; i < sequence.count; i++)
        hash = (hash ^ hash >> 29 ^ (uint32_t)sequence.at[i]) * 0x9E3779B97F4A7C15U;
    return (uint32_t)(hash >> 32);
}

/* The slot that holds the sequence, or else the empty one where it belongs. */
static int64_t probe(const spgi_interner *interner, spgi_words sequence, uint32_t hash)
{
    const int64_t mask = interner->slot_count - 1;
    int64_t slot = hash & mask;
    for (; interner->slots[slot]; slot = (slot + 1) & mask) {
        const int32_t number = interner->slots[slot] - 1;
        if (SPGI_ITEMS(const uint32_t, interner->hashes)[number] != hash)
            continue;
        const spgi_words held = spgi_interned(interner, number);
        if (held.count == sequence.count &&
            (held.count == 0 ||
             memcmp(held.at, sequence.at, (size_t)held.count * sizeof *held.at) == 0))
            break;
    }
    return slot;
}

int32_t spgi_interner_find(const spgi_interner *interner, spgi_words sequence)
{
    return interner->slots ? interner->slots[probe(interner, sequence, hash_of(sequence))] - 1 : -1;
}

static spg_status grow(spgi_interner *interner)
{
    const int64_t count = spgi_max(64, 4 * interner->slot_count);
    int32_t *const slots = calloc((size_t)count, sizeof *slots);
    if (!slots)
        return SPGI_NO_HOST_MEMORY();
    for (int32_t number = 0; number < interner->count; number++) {
        int64_t slot = SPGI_ITEMS(const uint32_t, interner->hashes)[number] & (count - 1);
        while (slots[slot])
            slot = (slot + 1) & (count - 1);
        slots[slot] = number + 1;
    }
    free(interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
    return SPG_OK;
}

/* Adds to all three lists or to none, since a table's interner outlives a call that fails. */
static spg_status append(spgi_interner *interner, spgi_words sequence, uint32_t hash)
{
    spgi_text *const lists[] = {&interner->words, &interner->ends, &interner->hashes};
    const size_t lengths[] = {lists[0]->length, lists[1]->length, lists[2]->length};
    const int64_t end = SPGI_ITEM_COUNT(int32_t, interner->words) + sequence.count;
    spgi_text_append(&interner->words, sequence.at, (size_t)sequence.count * sizeof *sequence.at);
    spgi_text_append(&interner->ends, &end, sizeof end);
    spgi_text_append(&interner->hashes, &hash, sizeof hash);
    const spg_status status = SPGI_CHECK_TEXTS(lists[0], lists[1], lists[2]);
    for (int32_t i = 0; status != SPG_OK && i < SPGI_COUNT(lists); i++) {
        lists[i]->length = lengths[i];
        lists[i]->failed = false;
    }
    return status;
}

spg_status spgi_intern(spgi_interner *interner, spgi_words sequence, int32_t *number)
{
    if (!interner->slots || 2LL * interner->count >= interner->slot_count)
        SPGI_TRY(grow(interner));
    const uint32_t hash = hash_of(sequence);
    int32_t *const slot = &interner->slots[probe(interner, sequence, hash)];
    if (!*slot) {
        SPGI_TRY(append(interner, sequence, hash));
        *slot = ++interner->count;
    }
    *number = *slot - 1;
    return SPG_OK;
}

void spgi_interner_clear(spgi_interner *interner)
{
    interner->words.length = interner->ends.length = interner->hashes.length = 0;
    interner->count = 0;
    if (interner->slots)
        memset(interner->slots, 0, (size_t)interner->slot_count * sizeof *interner->slots);
}

void spgi_interner_free(spgi_interner *interner)
{
    spgi_text_free(&interner->words);
    spgi_text_free(&interner->ends);
    spgi_text_free(&interner->hashes);
    free(interner->slots);
}
