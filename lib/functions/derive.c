/* Differentiating postfix code, in one pass without recursion. The derivatives of the operands on
 * the stack lie one after another at the end of the output, and an empty one is zero. */
#include "functions/code.h"
#include "io/numbers.h"
#include "os/os.h"

#include <string.h>

enum { LONGEST_RULE = 16, LONGEST_DERIVATIVE = 1 << 24 };

/* Beside instructions, a rule holds these. */
enum { COPY_A = SPG_OP_COUNT_, COPY_B, COPY_RESULT, PUSH_N };

typedef struct rule {
    int32_t count;
    int32_t steps[LONGEST_RULE];
} rule;

static rule rules[SPG_OP_COUNT_][2];

static int32_t step_for(const char *word, size_t length)
{
    static const char letters[] = "abrn";
    double number;
    if (length == 1 && strchr(letters, *word))
        return COPY_A + (int32_t)(strchr(letters, *word) - letters);
    if (*word == '^' && spgi_parse_real(word + 1, &number))
        return spgi_instruction(SPG_OP_POWI_, (int32_t)number);
    if (spgi_parse_real(word, &number))
        return spgi_instruction(SPG_OP_HALVES_, (int32_t)(2 * number));
    int32_t operation = SPG_OP_COUNT_ - 1;
    while (operation > SPG_OP_ADD_ &&
           (strncmp(spgi_operations[operation].name, word, length) != 0 ||
            strcmp(spgi_operations[operation].name + length, "_") != 0))
        operation--;
    return operation;
}

static void read_rules(void)
{
    for (int32_t i = 2 * SPG_OP_ADD_; i < 2 * SPG_OP_COUNT_; i++) {
        rule *const read = &rules[i / 2][i % 2];
        for (const char *word = spgi_operations[i / 2].partials[i % 2]; *word;
             word += *word == ' ') {
            const size_t length = strcspn(word, " ");
            read->steps[read->count++] = step_for(word, length);
            word += length;
        }
    }
}

/* Where an operand's code begins in the input, and its derivative's in the output. */
typedef struct operand {
    int64_t code;
    int64_t derivative;
} operand;

/* An operation whose derivative is being written; operand i ends where operand i + 1 begins. */
typedef struct site {
    const int32_t *code;
    operand operands[4];
    int32_t instruction;
    spgi_text *out;
} site;

static int64_t written(const site *at) { return SPGI_ITEM_COUNT(int32_t, *at->out); }

static void copy_code(const site *at, int64_t begin, int64_t end)
{
    spgi_text_append(at->out, at->code + begin, (size_t)(end - begin) * sizeof *at->code);
}

static void write_rule(const site *at, const rule *partial)
{
    const int32_t operation = spgi_operation_of(at->instruction);
    const int32_t n = spgi_number_of(at->instruction);
    for (int32_t i = 0; i < partial->count; i++) {
        const int32_t step = partial->steps[i];
        if (step == COPY_A || step == COPY_B)
            copy_code(at, at->operands[step - COPY_A].code, at->operands[step - COPY_A + 1].code);
        else if (step == COPY_RESULT)
            copy_code(at, at->operands[0].code,
                      at->operands[spgi_operations[operation].operands].code + 1);
        else if (step == PUSH_N)
            spgi_push_word(at->out, spgi_instruction(SPG_OP_HALVES_, 2 * n));
        else if (step == operation &&
                 (step == SPG_OP_POWI_ || step == SPG_OP_POLYGAMMA_ || step == SPG_OP_SINC_))
            spgi_push_word(at->out, spgi_instruction(step, step == SPG_OP_POWI_ ? n - 1 : n + 1));
        else
            spgi_push_word(at->out, step);
    }
}

static bool is_one(const int32_t *code, int64_t count)
{
    return count == 1 && *code == spgi_instruction(SPG_OP_HALVES_, 2);
}

/* Multiplies the derivative from `begin` to the end of the output by a partial. */
static void chain(const site *at, int64_t begin, const rule *partial)
{
    const int64_t count = written(at) - begin;
    if (count == 0 || at->out->failed || is_one(partial->steps, partial->count))
        return;
    const bool replaces =
        partial->count == 0 || is_one(SPGI_ITEMS(int32_t, *at->out) + begin, count);
    if (replaces)
        at->out->length = (size_t)begin * sizeof(int32_t);
    write_rule(at, partial);
    if (!replaces)
        spgi_push_word(at->out, SPG_OP_CHAIN_);
}

static void reverse(int32_t *words, int64_t begin, int64_t end)
{
    for (end--; begin < end; begin++, end--) {
        const int32_t first = words[begin];
        words[begin] = words[end];
        words[end] = first;
    }
}

/* Exchanges the output from `begin` to `middle` with what follows it. */
static void exchange(const site *at, int64_t begin, int64_t middle)
{
    if (at->out->failed || begin == middle || middle == written(at))
        return;
    int32_t *const words = SPGI_ITEMS(int32_t, *at->out);
    reverse(words, begin, middle);
    reverse(words, middle, written(at));
    reverse(words, begin, written(at));
}

static void derive_binary(const site *at, const rule partials[2])
{
    const int64_t first = at->operands[0].derivative;
    const int64_t second = at->operands[1].derivative;
    chain(at, second, &partials[1]);
    const int64_t second_count = written(at) - second;
    if (second > first && !is_one(partials[0].steps, partials[0].count)) {
        exchange(at, first, second);
        chain(at, first + second_count, &partials[0]);
    }
    if (second_count > 0 && written(at) > first + second_count)
        spgi_push_word(at->out, SPG_OP_ADD_);
}

/* The same choice, between the two derivatives. */
static void derive_select(const site *at)
{
    const int64_t first = at->operands[0].derivative;
    const int64_t second = at->operands[1].derivative;
    const int64_t end = at->operands[2].derivative;
    at->out->length = (size_t)end * sizeof(int32_t);
    if (first == end)
        return;
    if (first == second || second == end)
        spgi_push_word(at->out, SPG_OP_HALVES_);
    if (first == second)
        exchange(at, first, end);
    copy_code(at, at->operands[2].code, at->operands[3].code + 1);
}

static void derive_operation(const site *at)
{
    static const rule zero = {0};
    const int32_t operation = spgi_operation_of(at->instruction);
    if (operation == SPG_OP_SELECT_)
        derive_select(at);
    else if (spgi_operations[operation].operands == 2)
        derive_binary(at, rules[operation]);
    else
        chain(at, at->operands[0].derivative,
              at->instruction == SPG_OP_POWI_ ? &zero : &rules[operation][0]);
}

spg_status spgi_derive(spgi_words code, int32_t slot, spgi_text *stack, spgi_text *derivative)
{
    static spgi_once once = SPGI_ONCE_INIT;
    spgi_run_once(&once, read_rules);
    stack->length = derivative->length = 0;
    operand *const operands =
        (void *)spgi_text_extend(stack, (size_t)code.count * sizeof *operands);
    if (!operands)
        return SPGI_NO_HOST_MEMORY();
    site at = {.code = code.at, .out = derivative};
    for (int64_t i = 0, depth = 0; i < code.count; i++, depth++) {
        const int32_t count = spgi_operations[spgi_operation_of(code.at[i])].operands;
        operands[depth] = (operand){i, written(&at)};
        depth -= count;
        at.instruction = code.at[i];
        if (at.instruction == spgi_instruction(SPG_OP_VARIABLE_, slot))
            spgi_push_word(derivative, spgi_instruction(SPG_OP_HALVES_, 2));
        if (count == 0 || operands[depth].derivative == written(&at))
            continue;
        memcpy(at.operands, operands + depth, (size_t)(count + 1) * sizeof *operands);
        derive_operation(&at);
        SPGI_TRY(spgi_text_check(derivative));
        if (written(&at) > LONGEST_DERIVATIVE)
            return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "a derivative would take over %d operations",
                             LONGEST_DERIVATIVE);
    }
    return spgi_text_check(derivative);
}
