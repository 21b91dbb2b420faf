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
    int32_t height;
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

spg_status spgi_tree_push_constant(spgi_tree *tree, double value);
spg_status spgi_tree_push_leaf(spgi_tree *tree, int32_t operation, int32_t number);

/* Exchanges the top two. */
void spgi_tree_swap(spgi_tree *tree);

/* Replaces the top `count` by the operation on them. Too high a tree is SPG_ERROR_PARSE. */
spg_status spgi_tree_combine(spgi_tree *tree, int32_t operation, int64_t count);

#endif
