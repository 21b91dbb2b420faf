/* From text to terms: each expression is parsed, split at its outermost sum, and each term's
 * constants and indices are lifted out of its code. */
#include "functions/reader.h"

#include "functions/inner_sums.h"
#include "functions/lifting.h"

#include <string.h>

struct spgi_reader {
    spgi_object object;
    spgi_store *store;
    spgi_sums *sums;
    spgi_tree tree;
    spgi_term term;  /* the one being written */
    bool is_lifting; /* it belongs to an inner sum, whose own wide parts are gone */
    spgi_text code;
    spgi_text slot_table; /* open addressing, from a variable to its slot in this term */
};

typedef struct known_variable {
    int32_t variable;
    int32_t place; /* in the store's indices, plus one; an earlier term's counts as empty */
} known_variable;

static void dispose_reader(void *self)
{
    spgi_reader *const r = self;
    spgi_text_free(&r->tree.nodes);
    spgi_text_free(&r->tree.stack);
    spgi_text_free(&r->code);
    spgi_text_free(&r->slot_table);
}

static int32_t add_index(spgi_reader *r, int32_t index)
{
    spgi_push_word(&r->store->indices, index);
    return (int32_t)(SPGI_ITEM_COUNT(int32_t, r->store->indices) - 1 - r->term.indices);
}

/* A variable that a term uses twice has one slot, by which the term is differentiated. */
static int32_t slot_of_variable(spgi_reader *r, int32_t variable)
{
    known_variable *const table = SPGI_ITEMS(known_variable, r->slot_table);
    const uint32_t mask = (uint32_t)SPGI_ITEM_COUNT(known_variable, r->slot_table) - 1;
    uint32_t at = (uint32_t)((uint64_t)variable * 0x9E3779B97F4A7C15U >> 32) & mask;
    for (; table[at].place > r->term.indices; at = (at + 1) & mask)
        if (table[at].variable == variable)
            return table[at].place - 1 - r->term.indices;
    r->store->variable_count = spgi_max(r->store->variable_count, variable + 1LL);
    const int32_t slot = add_index(r, variable);
    table[at] = (known_variable){variable, r->term.indices + slot + 1};
    return slot;
}

static void write_instruction(spgi_reader *r, int32_t operation, int64_t number)
{
    spgi_push_word(&r->code, spgi_instruction(operation, (int32_t)(number % SPGI_MAX_SLOTS)));
}

static void write_slot(spgi_reader *r, double value)
{
    write_instruction(r, SPG_OP_CONSTANT_,
                      SPGI_ITEM_COUNT(double, r->store->constants) - r->term.constants);
    spgi_push_item(&r->store->constants, &value, sizeof value);
}

/* A constant outside the range of f32 is written there as m * exp2(e). */
static void write_constant(spgi_reader *r, double value)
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
static void write_node(spgi_reader *r, const spgi_node *node, double scale, bool in_sum)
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

static spg_status add_terms(spgi_reader *r, const spgi_node *node, double scale, bool outermost);

/* Its terms wait behind those of the function. */
static spg_status add_inner_sum(void *user, const spgi_node *node, int32_t *variable)
{
    spgi_reader *const r = user;
    const int64_t first = SPGI_ITEM_COUNT(spgi_term, r->sums->terms);
    r->is_lifting = true;
    SPGI_TRY(add_terms(r, node, 1, true));
    r->is_lifting = false;
    SPGI_TRY(spgi_text_check(&r->sums->terms));
    const int64_t count = SPGI_ITEM_COUNT(spgi_term, r->sums->terms) - first;
    r->sums->terms.length = (size_t)first * sizeof(spgi_term);
    return spgi_add_inner_sum(r->store, spgi_terms_of(r->sums) + first, count, variable);
}

static spg_status add_term(spgi_reader *r, spgi_node node, double scale)
{
    if (!r->is_lifting)
        SPGI_TRY(spgi_lift_wide_parts(&(spgi_lifter){&r->tree, add_inner_sum, r}, &node));
    r->term = spgi_next_term(r->store);
    r->code.length = 0;
    write_node(r, &node, scale, true);
    SPGI_TRY(spgi_finish_term(r->store, &r->code, &r->term));
    spgi_push_item(&r->sums->terms, &r->term, sizeof r->term);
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
static spg_status add_terms(spgi_reader *r, const spgi_node *node, double scale, bool outermost)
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
static spg_status size_slot_table(spgi_reader *r)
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

spg_status spgi_read_function(spgi_reader *r, const char *text, const char **where)
{
    SPGI_TRY(spgi_parse(text, &r->store->names, &r->tree, where));
    *where = text;
    SPGI_TRY(size_slot_table(r));
    const spgi_node *const root = spgi_tree_top(&r->tree, 1);
    SPGI_TRY(add_terms(r, root, root->scale, true));
    return spgi_sums_close(r->sums);
}

spg_status spgi_reader_new(spgi_store *store, spgi_sums *sums, spgi_reader **result)
{
    spgi_reader *const created = SPGI_NEW(spgi_reader, NULL, dispose_reader);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->store = store;
    created->sums = sums;
    *result = created;
    return SPG_OK;
}

void spgi_reader_restart(spgi_reader *r)
{
    spgi_text *const lists[] = {&r->store->constants,   &r->store->indices, &r->store->inner_sums,
                                &r->store->inner_terms, &r->sums->terms,    &r->sums->ends,
                                &r->slot_table};
    for (int32_t i = 0; i < SPGI_COUNT(lists); i++)
        lists[i]->length = 0;
    spgi_interner_clear(&r->store->shapes);
    r->is_lifting = false;
}
