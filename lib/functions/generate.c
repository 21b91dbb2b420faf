/* Writing the source that evaluates a table's pieces. It is made from the code's numbers alone:
 * none of the user's text reaches it. */
#include "functions/joining.h"
#include "jit/entry.h"

#include <string.h>

enum { LEAST_STACK = 16, DEEPEST_STACK = 1024, MOST_INLINED_USES = 4 };

/* One slot's elements, for all the pieces of a shape. */
typedef struct column {
    const char *bytes;
    size_t element_size;
    size_t size;
} column;

static column column_of(const spgi_plan *plan, const spgi_shape_record *record, bool is_constant,
                        int32_t slot)
{
    const size_t element_size =
        is_constant ? (size_t)spg_type_size(plan->store->type) : sizeof(int32_t);
    const char *const array = is_constant ? plan->constants : (const void *)plan->indices;
    const size_t first = (size_t)(is_constant ? record->constants : record->indices) +
                         (size_t)slot * (size_t)record->count;
    return (column){array + first * element_size, element_size,
                    (size_t)record->count * element_size};
}

/* False unless the instruction loads a constant that every piece of the shape shares. */
static bool find_shared_constant(const spgi_plan *plan, const spgi_shape_record *record,
                                 int32_t instruction, double *value)
{
    if (spgi_operation_of(instruction) != SPG_OP_CONSTANT_)
        return false;
    const column own = column_of(plan, record, true, spgi_number_of(instruction));
    *value = spgi_get_value(own.bytes, plan->store->type, 0).real;
    return memcmp(own.bytes, own.bytes + own.element_size, own.size - own.element_size) == 0;
}

/* Marks the products that need no check for underflow: those by 1 or -1, and those whose error,
 * which is below the least normal number, nothing enlarges on its way to the result. Going
 * backwards, the stack says of each operand still to come whether such an error is harmless. */
static void find_safe_products(const spgi_plan *plan, const spgi_shape_record *record, bool *stack,
                               bool *is_safe)
{
    const int32_t *const code = SPGI_ITEMS(int32_t, plan->code) + record->code;
    int32_t depth = 0;
    stack[depth++] = !plan->sums->are_inner;
    for (int32_t i = record->code_end - record->code - 1; i > 0; i--) {
        const int32_t operation = spgi_operation_of(code[i]);
        const bool harmless = stack[--depth];
        double last = 0;
        const bool known = (operation == SPG_OP_MUL_ || operation == SPG_OP_ADD_) &&
                           find_shared_constant(plan, record, code[i - 1], &last);
        const bool is_sum = operation == SPG_OP_ADD_ || operation == SPG_OP_SUB_;
        const bool keeps = is_sum || operation == SPG_OP_NEG_ || operation == SPG_OP_SIN_ ||
                           (known && fabs(last) <= 1);
        const bool absorbs = operation == SPG_OP_COS_ || operation == SPG_OP_EXP_ ||
                             (is_sum && known && fabs(last) >= 0x1p-60);
        is_safe[i] = operation == SPG_OP_MUL_ && (harmless || (known && fabs(last) == 1));
        for (int32_t k = 0; k < spgi_operations[operation].operands; k++)
            stack[depth++] = absorbs || (harmless && keeps);
    }
}

/* A constant that every piece shares is baked in, and a slot that always equals an earlier one is
 * read from that, which lets the compiler merge what a printed derivative repeats. */
static void write_load(const spgi_plan *plan, const spgi_shape_record *record, int32_t operation,
                       int32_t slot, spgi_text *body)
{
    static const char *const macros[] = {"CONSTANT", "VARIABLE", "PARAMETER"};
    const bool is_constant = operation == SPG_OP_CONSTANT_;
    const column own = column_of(plan, record, is_constant, slot);
    double value;
    if (find_shared_constant(plan, record, spgi_instruction(operation, slot), &value)) {
        spgi_write_real(body, plan->store->type, value);
        return;
    }
    int32_t first = 0;
    while (first < slot &&
           memcmp(column_of(plan, record, is_constant, first).bytes, own.bytes, own.size) != 0)
        first++;
    spgi_text_format(body, "SPG_%s_(spg_p, %d)", macros[operation], first);
}

static void count_uses(const spgi_plan *plan, int64_t uses[SPG_OP_COUNT_])
{
    for (int32_t shape = 0; shape < plan->compiled_count; shape++)
        for (int32_t i = plan->records[shape].code; i < plan->records[shape].code_end; i++)
            uses[spgi_operation_of(SPGI_ITEMS(int32_t, plan->code)[i])]++;
}

/* Copies of the long operations would be most of the time to compile, and spare only a call. */
static const char *form_of(int32_t operation, int64_t uses, bool is_safe)
{
    const bool is_long =
        operation >= SPG_OP_SIN_ && (spgi_operations[operation].traits & SPG_STEPS_) != SPG_STEPS_;
    return is_safe ? "do" : is_long && uses > MOST_INLINED_USES ? "outlined" : "try";
}

/* Each place on the stack is a variable. */
static void write_step(const spgi_plan *plan, const spgi_shape_record *record, int32_t instruction,
                       int32_t place, const char *form, spgi_text *body)
{
    const int32_t operation = spgi_operation_of(instruction);
    const int32_t operands = spgi_operations[operation].operands;
    spgi_text_format(body, "spg_stack[%d] = ", place);
    if (operation == SPG_OP_HALVES_)
        spgi_write_real(body, plan->store->type, spgi_number_of(instruction) / 2.0);
    else if (operands == 0)
        write_load(plan, record, operation, spgi_number_of(instruction), body);
    else
        spgi_text_format(body, "spg_%s_%s(spg_stack[%d], spg_stack[%d], spg_stack[%d], %d)", form,
                         spgi_operations[operation].name, place, place + (operands > 1),
                         place + operands - 1, spgi_number_of(instruction));
    spgi_text_add(body, ";\n");
}

/* So that tables share a few interpreters. */
static spgi_needs rounded_up(spgi_needs needs)
{
    needs.depth = 1 << spgi_bits_below(spgi_max(LEAST_STACK, needs.depth));
    needs.limit = needs.limit <= SPG_OP_SQRT_       ? SPG_OP_SQRT_
                  : needs.limit <= SPG_OP_LOGISTIC_ ? SPG_OP_LOGISTIC_
                  : needs.limit <= SPG_OP_TAN_      ? SPG_OP_TAN_
                                                    : SPG_OP_COUNT_;
    return needs;
}

/* A shallow stack gets room for kinks in any case, so that a table shares with its derivatives. */
spgi_needs spgi_careful_needs(const spgi_plan *plan)
{
    spgi_needs needs = rounded_up(
        spgi_greater_needs(spgi_measure_shapes(plan, 0, plan->compiled_count), plan->interpreted));
    needs.may_kink = plan->sums->order > 0 || needs.depth == LEAST_STACK;
    return needs;
}

/* Few functions need more than the least stack. */
spgi_needs spgi_likely_needs(const spgi_store *store)
{
    const spgi_words code = spgi_words_of(&store->shapes.words);
    spgi_needs needs = {.may_kink = true};
    for (int64_t i = 0; i < code.count; i++)
        needs.limit = (int32_t)spgi_max(needs.limit, spgi_operation_of(code.at[i]) + 1);
    return rounded_up(needs);
}

static spg_status write_shape(const spgi_plan *plan, int32_t shape, const int64_t *uses,
                              spgi_text *body)
{
    const spgi_shape_record *const record = &plan->records[shape];
    const int32_t length = record->code_end - record->code;
    bool *const is_safe = spgi_scratch(2LL * length, sizeof *is_safe);
    if (!is_safe)
        return SPG_ERROR_OUT_OF_MEMORY;
    find_safe_products(plan, record, is_safe + length, is_safe);
    spgi_text_format(body, "case %d: {\nspg_real spg_stack[%d];\n", shape,
                     spgi_measure_shapes(plan, shape, shape + 1).depth);
    for (int32_t i = record->code, depth = 0; i < record->code_end; i++, depth++) {
        const int32_t instruction = SPGI_ITEMS(int32_t, plan->code)[i];
        const int32_t operation = spgi_operation_of(instruction);
        depth -= spgi_operations[operation].operands;
        write_step(plan, record, instruction, depth,
                   form_of(operation, uses[operation], is_safe[i - record->code]), body);
    }
    spgi_text_add(body, "return spg_stack[0];\n}\n");
    return SPG_OK;
}

static spg_status write_interpreter(const spgi_plan *plan, spgi_text *body)
{
    const spgi_needs needs = plan->interpreted;
    if (needs.depth > DEEPEST_STACK)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "a function is nested so deeply that it needs %d values at once, "
                         "and the limit is %d",
                         needs.depth, DEEPEST_STACK);
    spgi_text_format(body,
                     "spg_real spg_stack[%d];\nreturn spg_interpret_(spg_p, spg_stack, %d);\n",
                     rounded_up(needs).depth, rounded_up(needs).limit);
    return SPG_OK;
}

spg_status spgi_generate_body(const spgi_plan *plan, spgi_text *body)
{
    spgi_text_add(body, "SPG_FUNCTION spg_real SPG_OWN_(spg_piece_of_)(spg_piece_ spg_p)\n{\n");
    if (plan->compiled_count > 0) {
        int64_t uses[SPG_OP_COUNT_] = {0};
        count_uses(plan, uses);
        spgi_text_add(body, "switch (spg_p.spg_shape) {\n");
        for (int32_t shape = 0; shape < plan->compiled_count; shape++)
            SPGI_TRY(write_shape(plan, shape, uses, body));
        spgi_text_add(body, "}\n");
    }
    if (plan->shape_count > plan->compiled_count)
        SPGI_TRY(write_interpreter(plan, body));
    else
        spgi_text_add(body, "return 0;\n");
    const spgi_needs needs = spgi_careful_needs(plan);
    spgi_text_format(body,
                     "}\n#define SPG_USED_ %d\n#define SPG_DEPTH_ %d\n#define SPG_MAY_KINK_ %d\n"
                     "#include \"functions/careful.h\"\n",
                     needs.limit, needs.depth, needs.may_kink);
    return spgi_text_check(body);
}
