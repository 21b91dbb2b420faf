/* Choosing the parts of a term that become inner sums. */
#ifndef SPGI_LIFTING_H
#define SPGI_LIFTING_H

#include "functions/tree.h"

typedef struct spgi_lifter {
    const spgi_tree *tree;
    /* Makes an inner sum of the node, without its scale. */
    spg_status (*lift)(void *user, const spgi_node *node, int32_t *variable);
    void *user;
} spgi_lifter;

/* Replaces the wide parts of the term by the variables that `lift` gives for them. */
spg_status spgi_lift_wide_parts(const spgi_lifter *lifter, spgi_node *term);

#endif
