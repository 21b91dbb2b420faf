#include "functions/tree.h"

#include <stdlib.h>

enum { LARGEST_WHOLE_POWER = 16 };

spg_status spgi_tree_push(spgi_tree *tree, spgi_node node)
{
    spgi_push_item(&tree->stack, &node, sizeof node);
    return spgi_text_check(&tree->stack);
}

static void pop(spgi_tree *tree, int64_t count)
{
    tree->stack.length -= (size_t)count * sizeof(spgi_node);
}

spgi_node spgi_tree_pop(spgi_tree *tree)
{
    const spgi_node top = *spgi_tree_top(tree, 1);
    pop(tree, 1);
    return top;
}

spg_status spgi_tree_push_constant(spgi_tree *tree, double value)
{
    return spgi_tree_push(tree, (spgi_node){.scale = value, .operation = SPG_OP_CONSTANT_});
}

spg_status spgi_tree_push_leaf(spgi_tree *tree, int32_t operation, int32_t number)
{
    return spgi_tree_push(tree, (spgi_node){.scale = 1,
                                            .hash = (uint64_t)operation,
                                            .operation = operation,
                                            .number = number});
}

void spgi_tree_swap(spgi_tree *tree)
{
    spgi_node *const pair = spgi_tree_top(tree, 2);
    const spgi_node first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

bool spgi_stays_in_range(int32_t operation, double a, double b)
{
    const double value = spgi_operations[operation].apply(a, b, b, 0);
    return !isfinite(a) || !isfinite(b) ||
           !((isinf(value) && a != 0 && b != 0) ||
             spg_underflowed_(spgi_operations[operation].traits, a, b, value));
}

/* The highest first, which keeps the stack of postfix code shallow. */
static int in_canonical_order(const void *left, const void *right)
{
    const spgi_node *const a = left;
    const spgi_node *const b = right;
    if (a->height != b->height)
        return a->height > b->height ? -1 : 1;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

static void sort_operands(spgi_node *operands, int64_t count)
{
    if (count > 16) {
        qsort(operands, (size_t)count, sizeof *operands, in_canonical_order);
        return;
    }
    for (int64_t i = 1; i < count; i++) {
        const spgi_node moving = operands[i];
        int64_t j = i;
        for (; j > 0 && in_canonical_order(&operands[j - 1], &moving) > 0; j--)
            operands[j] = operands[j - 1];
        operands[j] = moving;
    }
}

static spg_status make_node(spgi_tree *tree, int32_t operation, int32_t number, int64_t count,
                            double scale)
{
    const spgi_node *const children = spgi_tree_top(tree, count);
    const int64_t first = SPGI_ITEM_COUNT(spgi_node, tree->nodes);
    spgi_node node = {.scale = scale,
                      .hash = (uint64_t)spgi_instruction(operation, number),
                      .operation = operation,
                      .number = number,
                      .first_child = (int32_t)first,
                      .child_count = (int32_t)count};
    for (int64_t i = 0; i < count; i++) {
        const bool shows_scale =
            operation != SPG_OP_ADD_ && !spgi_is_constant(&children[i]) && children[i].scale != 1;
        node.hash =
            (node.hash ^ node.hash >> 31 ^ (children[i].hash + shows_scale)) * 0x9E3779B97F4A7C15U +
            1;
        node.height = (int16_t)spgi_max(node.height, children[i].height + 1);
    }
    if (node.height > SPGI_MAX_HEIGHT || first + count > INT32_MAX)
        return SPGI_FAIL(SPG_ERROR_PARSE, "operations are nested more than %d deep",
                         SPGI_MAX_HEIGHT);
    spgi_text_append(&tree->nodes, children, (size_t)count * sizeof *children);
    SPGI_TRY(spgi_text_check(&tree->nodes));
    pop(tree, count);
    return spgi_tree_push(tree, node);
}

static spg_status combine_product(spgi_tree *tree, int64_t count)
{
    spgi_node *const factors = spgi_tree_top(tree, count);
    double scale = 1;
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++) {
        const bool gathered = spgi_stays_in_range(SPG_OP_MUL_, scale, factors[i].scale);
        if (gathered) {
            scale *= factors[i].scale;
            factors[i].scale = 1;
        }
        if (!gathered || !spgi_is_constant(&factors[i]))
            factors[kept++] = factors[i];
    }
    if (kept == 1 && factors[0].scale != 1) {
        factors[kept++] = (spgi_node){.scale = scale, .operation = SPG_OP_CONSTANT_};
        scale = 1;
    }
    pop(tree, count - kept);
    if (kept == 1) {
        factors[0].scale = scale;
        return SPG_OK;
    }
    sort_operands(factors, kept);
    return make_node(tree, SPG_OP_MUL_, 0, kept, scale);
}

static spg_status combine_sum(spgi_tree *tree, int64_t count)
{
    spgi_node *const terms = spgi_tree_top(tree, count);
    double constant = 0;
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++)
        if (spgi_is_constant(&terms[i]) &&
            spgi_stays_in_range(SPG_OP_ADD_, constant, terms[i].scale))
            constant += terms[i].scale;
        else
            terms[kept++] = terms[i];
    if (kept < count)
        terms[kept++] = (spgi_node){.scale = constant, .operation = SPG_OP_CONSTANT_};
    pop(tree, count - kept);
    sort_operands(terms, kept);
    return make_node(tree, SPG_OP_ADD_, 0, kept, 1);
}

static spg_status combine_power(spgi_tree *tree)
{
    const spgi_node exponent = *spgi_tree_top(tree, 1);
    const bool whole =
        exponent.scale == trunc(exponent.scale) && fabs(exponent.scale) <= LARGEST_WHOLE_POWER;
    if (!spgi_is_constant(&exponent) || (!whole && exponent.scale != 0.5))
        return make_node(tree, SPG_OP_POW_, 0, 2, 1);
    pop(tree, 1);
    return make_node(tree, whole ? SPG_OP_POWI_ : SPG_OP_SQRT_, whole ? (int32_t)exponent.scale : 0,
                     1, 1);
}

/* False, with nothing done, unless every operand is a constant and the value is in range. */
static bool fold(spgi_tree *tree, int32_t operation, int64_t count)
{
    spgi_node *const operands = spgi_tree_top(tree, count);
    for (int64_t i = 0; i < count; i++)
        if (!spgi_is_constant(&operands[i]))
            return false;
    const spgi_operation *const folded = &spgi_operations[operation];
    double value = operands[0].scale;
    for (int64_t i = folded->operands - 1; i < count; i++) {
        if (!spgi_stays_in_range(operation, value, operands[i].scale))
            return false;
        value = folded->apply(value, operands[folded->operands == 3 ? 1 : i].scale,
                              operands[i].scale, 0);
    }
    pop(tree, count - 1);
    operands[0] = (spgi_node){.scale = value, .operation = SPG_OP_CONSTANT_};
    return true;
}

spg_status spgi_tree_apply_numbered(spgi_tree *tree, int32_t operation, int32_t number)
{
    return make_node(tree, operation, number, 1, 1);
}

static spg_status combine(spgi_tree *tree, int32_t operation, int64_t count)
{
    spgi_node *const operands = spgi_tree_top(tree, count);
    if (fold(tree, operation, count))
        return SPG_OK;
    if (operation == SPG_OP_SELECT_ && spgi_is_constant(&operands[2])) {
        operands[0] = operands[operands[2].scale != 0];
        pop(tree, 2);
        return SPG_OK;
    }
    if (operation == SPG_OP_MUL_)
        return combine_product(tree, count);
    if (operation == SPG_OP_ADD_)
        return combine_sum(tree, count);
    if (operation == SPG_OP_POW_)
        return combine_power(tree);
    if (operation == SPG_OP_MAX_ || operation == SPG_OP_MIN_ || operation == SPG_OP_AND_ ||
        operation == SPG_OP_OR_ || operation == SPG_OP_XOR_)
        sort_operands(operands, count);
    return make_node(tree, operation, 0, count, 1);
}

spg_status spgi_tree_combine(spgi_tree *tree, int32_t operation, int64_t count)
{
    if (count < spgi_operations[operation].operands)
        return SPG_OK;
    const spgi_node *const operands = spgi_tree_top(tree, count);
    const bool is_truth = operation == SPG_OP_SELECT_
                              ? operands[0].is_truth && operands[1].is_truth
                              : operation >= SPG_OP_LT_ && operation <= SPG_OP_NOT_;
    const bool takes_truths = operation >= SPG_OP_AND_ && operation <= SPG_OP_NOT_;
    for (int64_t i = 0; i < count; i++)
        if (operands[i].by_caret && (takes_truths || (operation == SPG_OP_SELECT_ && i == 2)))
            return SPGI_FAIL(SPG_ERROR_PARSE, "in a condition, ^ between numbers could be a power "
                                              "or an exclusive or: write ** or Xor");
    SPGI_TRY(combine(tree, operation, count));
    spgi_tree_top(tree, 1)->is_truth = is_truth;
    return SPG_OK;
}
