/* From text to terms: each expression is parsed, split at its outermost sum, and each term's
 * constants and indices are lifted out of its code. */
#include "functions/inner_sums.h"
#include "functions/lifting.h"
#include "io/input.h"

#include <string.h>

typedef struct reader {
    spgi_object object;
    spgi_store *store;
    spgi_sums *sums;
    spgi_tree tree;
    spgi_term term;  /* the one being written */
    bool is_lifting; /* it belongs to an inner sum, whose own wide parts are gone */
    spgi_text code;
    spgi_text slot_table; /* open addressing, from a variable to its slot in this term */
    spgi_text expression; /* the lines of a file's expression, joined */
} reader;

typedef struct known_variable {
    int32_t variable;
    int32_t place; /* in the store's indices, plus one; an earlier term's counts as empty */
} known_variable;

static void dispose_reader(void *self)
{
    reader *const r = self;
    spgi_text_free(&r->tree.nodes);
    spgi_text_free(&r->tree.stack);
    spgi_text_free(&r->code);
    spgi_text_free(&r->slot_table);
    spgi_text_free(&r->expression);
}

static int32_t add_index(reader *r, int32_t index)
{
    spgi_push_word(&r->store->indices, index);
    return (int32_t)(SPGI_ITEM_COUNT(int32_t, r->store->indices) - 1 - r->term.indices);
}

/* A variable that a term uses twice has one slot, by which the term is differentiated. */
static int32_t slot_of_variable(reader *r, int32_t variable)
{
    known_variable *const table = SPGI_ITEMS(known_variable, r->slot_table);
    const uint32_t mask = (uint32_t)SPGI_ITEM_COUNT(known_variable, r->slot_table) - 1;
    uint32_t at = (uint32_t)((uint64_t)variable * 0x9E3779B97F4A7C15U >> 32) & mask;
    for (; table[at].place > r->term.indices; at = (at + 1) & mask)
        if (table[at].variable == variable)
            return table[at].place - 1 - r->term.indices;
    r->store->variable_count = spgi_max(r->store->variable_count, variable + 1L);
    const int32_t slot = add_index(r, variable);
    table[at] = (known_variable){variable, r->term.indices + slot + 1};
    return slot;
}

static void write_instruction(reader *r, int32_t operation, int64_t number)
{
    spgi_push_word(&r->code, spgi_instruction(operation, (int32_t)(number % SPGI_MAX_SLOTS)));
}

static void write_slot(reader *r, double value)
{
    write_instruction(r, SPG_OP_CONSTANT_,
                      SPGI_ITEM_COUNT(double, r->store->constants) - r->term.constants);
    spgi_text_append(&r->store->constants, &value, sizeof value);
}

/* A constant outside the range of f32 is written there as m * exp2(e). */
static void write_constant(reader *r, double value)
{
    if (r->store->type == SPG_F64 || isnormal((float)value) || value == 0 || !isfinite(value)) {
        write_slot(r, value);
        return;
    }
    int exponent;
    write_slot(r, frexp(value, &exponent));
    write_slot(r, exponent);
    write_instruction(r, SPG_OP_EXP2_, 0);
    write_instruction(r, SPG_OP_MUL_, 0);
}

/* In a sum the scale is written even if it is 1, so that signs do not make shapes differ. */
static void write_node(reader *r, const spgi_node *node, double scale, bool in_sum)
{
    const int32_t operation = node->operation;
    if (operation == SPG_OP_VARIABLE_)
        write_instruction(r, operation, slot_of_variable(r, node->number));
    else if (operation == SPG_OP_PARAMETER_)
        write_instruction(r, operation, add_index(r, node->number));
    for (int32_t i = 0; i < node->child_count; i++) {
        const spgi_node *const child = spgi_tree_children(&r->tree, node) + i;
        write_node(r, child, child->scale, operation == SPG_OP_ADD_);
        if (i + 1 >= spgi_operations[operation].operands)
            write_instruction(r, operation, node->number);
    }
    if (operation == SPG_OP_CONSTANT_ || in_sum || scale != 1)
        write_constant(r, scale);
    if (operation != SPG_OP_CONSTANT_ && (in_sum || scale != 1))
        write_instruction(r, SPG_OP_MUL_, 0);
}

static spg_status add_terms(reader *r, const spgi_node *node, double scale, bool outermost);

/* Its terms wait behind those of the function. */
static spg_status add_inner_sum(void *user, const spgi_node *node, int32_t *variable)
{
    reader *const r = user;
    const int64_t first = SPGI_ITEM_COUNT(spgi_term, r->sums->terms);
    r->is_lifting = true;
    SPGI_TRY(add_terms(r, node, 1, true));
    r->is_lifting = false;
    SPGI_TRY(spgi_text_check(&r->sums->terms));
    const int64_t count = SPGI_ITEM_COUNT(spgi_term, r->sums->terms) - first;
    r->sums->terms.length = (size_t)first * sizeof(spgi_term);
    return spgi_add_inner_sum(r->store, spgi_terms_of(r->sums) + first, count, variable);
}

static spg_status add_term(reader *r, spgi_node node, double scale)
{
    if (!r->is_lifting)
        SPGI_TRY(spgi_lift_wide_parts(&(spgi_lifter){&r->tree, add_inner_sum, r}, &node));
    r->term = spgi_next_term(r->store);
    r->code.length = 0;
    write_node(r, &node, scale, true);
    SPGI_TRY(spgi_finish_term(r->store, &r->code, &r->term));
    spgi_text_append(&r->sums->terms, &r->term, sizeof r->term);
    return SPG_OK;
}

static bool is_long_sum(const spgi_node *node)
{
    return node->operation == SPG_OP_ADD_ && node->child_count > SPGI_MOST_FUSED_TERMS;
}

static bool can_distribute(const spgi_tree *tree, const spgi_node *sum, double scale)
{
    for (int32_t i = 0; scale != 1 && i < sum->child_count; i++)
        if (!spgi_stays_in_range(SPG_OP_MUL_, scale, spgi_tree_children(tree, sum)[i].scale))
            return false;
    return true;
}

/* A long sum is split even under a constant factor or divisor, or it would be one huge term. */
static spg_status add_terms(reader *r, const spgi_node *node, double scale, bool outermost)
{
    const spgi_node *const children =
        node->child_count > 0 ? spgi_tree_children(&r->tree, node) : NULL;
    if (children && node->operation == SPG_OP_DIV_ && is_long_sum(children) &&
        spgi_is_constant(&children[1]) &&
        spgi_stays_in_range(SPG_OP_MUL_, scale, children[0].scale) &&
        spgi_stays_in_range(SPG_OP_DIV_, scale * children[0].scale, children[1].scale))
        return add_terms(r, children, scale * children[0].scale / children[1].scale, false);
    if (!children ||
        !(is_long_sum(node) || (node->operation == SPG_OP_ADD_ && outermost && scale == 1)) ||
        !can_distribute(&r->tree, node, scale))
        return add_term(r, *node, scale);
    for (int32_t i = 0; i < node->child_count; i++)
        SPGI_TRY(add_terms(r, &children[i], scale * children[i].scale, false));
    return SPG_OK;
}

/* At most half full, whichever term fills it. */
static spg_status size_slot_table(reader *r)
{
    const size_t needed = sizeof(known_variable)
                          << spgi_bits_below(2 * SPGI_ITEM_COUNT(spgi_node, r->tree.nodes) + 64);
    if (r->slot_table.length >= needed)
        return SPG_OK;
    r->slot_table.length = 0;
    char *const table = spgi_text_extend(&r->slot_table, needed);
    if (!table)
        return SPGI_NO_HOST_MEMORY();
    memset(table, 0, needed);
    return SPG_OK;
}

/* On failure, `*line` and `*column` say where, from 1. */
static spg_status add_function(reader *r, const char *text, int64_t *line, int64_t *column)
{
    const char *where = text;
    const spg_status status = spgi_parse(text, &r->store->names, &r->tree, &where);
    *line = *column = 1;
    for (; status != SPG_OK && text < where; text++) {
        *line += *text == '\n';
        *column = *text == '\n' ? 1 : *column + 1;
    }
    SPGI_TRY(status);
    SPGI_TRY(size_slot_table(r));
    const spgi_node *const root = spgi_tree_top(&r->tree, 1);
    SPGI_TRY(add_terms(r, root, root->scale, true));
    return spgi_sums_close(r->sums);
}

static spg_status new_reader(spgi_store *store, spgi_sums *sums, reader **result)
{
    reader *const created = SPGI_NEW(reader, NULL, dispose_reader);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->store = store;
    created->sums = sums;
    *result = created;
    return SPG_OK;
}

spg_status spgi_read_strings(const char *const *texts, int64_t count, spgi_store *store,
                             spgi_sums *sums)
{
    reader *r;
    SPGI_TRY(new_reader(store, sums, &r));
    for (int64_t i = 0; i < count; i++) {
        if (!texts || !texts[i])
            return SPGI_INVALID("the text of function %" PRId64 " is NULL", i);
        int64_t line;
        int64_t column;
        const spg_status status = add_function(r, texts[i], &line, &column);
        if (status != SPG_OK)
            return SPGI_FAIL(status,
                             "function %" PRId64 ", line %" PRId64 ", column %" PRId64 ": %s", i,
                             line, column, spg_last_error());
    }
    return SPG_OK;
}

/* Joins lines while a bracket is open. `*first_line` is 0 after the last expression. */
static spg_status next_expression(spgi_input *input, spgi_text *expression, int64_t *first_line)
{
    int64_t open = 0;
    expression->length = 0;
    for (*first_line = 0; *first_line == 0 || open > 0;) {
        char *line;
        SPGI_TRY(spgi_input_line(input, &line));
        if (!line)
            break;
        line[strcspn(line, "#")] = '\0';
        if (*first_line == 0 && !*spgi_skip_blanks(line))
            continue;
        spgi_text_add(expression, *first_line ? "\n" : "");
        spgi_text_add(expression, line);
        *first_line = *first_line ? *first_line : input->line;
        for (; *line; line++)
            open += (*line == '(') - (*line == ')');
    }
    return spgi_text_check(expression);
}

spg_status spgi_read_file(const char *path, spgi_store *store, spgi_sums *sums)
{
    reader *r;
    spgi_input *input;
    SPGI_TRY(new_reader(store, sums, &r));
    SPGI_TRY(spgi_input_open(path, &input));
    for (;;) {
        int64_t first_line;
        int64_t line;
        int64_t column;
        SPGI_TRY(next_expression(input, &r->expression, &first_line));
        if (first_line == 0 && spgi_sum_count(sums) == 0)
            return SPGI_FAIL(SPG_ERROR_PARSE, "%s:1: the file is empty, or holds only comments",
                             input->name);
        if (first_line == 0)
            return SPG_OK;
        const spg_status status = add_function(r, r->expression.data, &line, &column);
        if (status != SPG_OK && line > 1)
            spgi_set_message("%s (the expression starts on line %" PRId64 ")", spg_last_error(),
                             first_line);
        if (status != SPG_OK)
            return SPGI_FAIL(status, "%s:%" PRId64 ":%" PRId64 ": %s", input->name,
                             first_line + line - 1, column, spg_last_error());
    }
}
