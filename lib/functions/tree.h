/* One expression as a tree, normalised as it is built so that like expressions get one shape:
 * constants are folded, factors are gathered in a node's scale, and operands that commute are
 * sorted. The parser pushes operands on a stack and combines the topmost. */
#ifndef SPGI_TREE_H
#define SPGI_TREE_H

#include "functions/code.h"

typedef struct spgi_node {
    double scale;  /* multiplies the node's value; a constant is its scale alone */
    uint64_t hash; /* of its structure, without its own scale, its constants or its variables */
    int32_t operation;
    int32_t number; /* the variable, the parameter, or the instruction's own number */
    int32_t first_child;
    int32_t child_count; /* any number from 2 up, for an operation that commutes */
    int16_t height;
    bool is_truth; /* a comparison, a logical operation, True or False */
    bool by_caret; /* a power that was written with ^ */
} spgi_node;

typedef struct spgi_tree {
    spgi_text nodes; /* children lie side by side */
    spgi_text stack;
} spgi_tree;

enum { SPGI_MAX_HEIGHT = 2000 };

static inline spgi_node *spgi_tree_top(const spgi_tree *tree, int64_t count)
{
    return SPGI_ITEMS(spgi_node, tree->stack) + SPGI_ITEM_COUNT(spgi_node, tree->stack) - count;
}

static inline const spgi_node *spgi_tree_children(const spgi_tree *tree, const spgi_node *node)
{
    return SPGI_ITEMS(const spgi_node, tree->nodes) + node->first_child;
}

static inline bool spgi_is_constant(const spgi_node *node)
{
    return node->operation == SPG_OP_CONSTANT_;
}

/* False if the operation on these constants overflows or underflows. It is then left to the device,
 * which can go beyond the range. */
bool spgi_stays_in_range(int32_t operation, double a, double b);

spg_status spgi_tree_push(spgi_tree *tree, spgi_node node);
spg_status spgi_tree_push_constant(spgi_tree *tree, double value);
spg_status spgi_tree_push_leaf(spgi_tree *tree, int32_t operation, int32_t number);

spgi_node spgi_tree_pop(spgi_tree *tree);

/* Exchanges the top two. */
void spgi_tree_swap(spgi_tree *tree);

/* Replaces the top by an operation of one operand whose instruction holds a number. */
spg_status spgi_tree_apply_numbered(spgi_tree *tree, int32_t operation, int32_t number);

/* Replaces the top `count` by the operation on them. Too high a tree is SPG_ERROR_PARSE. */
spg_status spgi_tree_combine(spgi_tree *tree, int32_t operation, int64_t count);

#endif
