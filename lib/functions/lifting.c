/* Each partial derivative of a term repeats up to the whole term, so one of n variables has a
 * gradient of size n² and a Hessian of size n³. Lifting out its wide parts keeps n small. */
#include "functions/lifting.h"

/* A sum of few variables is cheap to differentiate, and is lifted only to share out its terms. */
enum { MOST_VARIABLES = 32, LONGEST_SUM = 256, GROUP = 8 };

/* It stops growing once it holds too many. */
typedef struct variable_set {
    int32_t count;
    int32_t members[MOST_VARIABLES + 1];
} variable_set;

static void insert(variable_set *set, int32_t variable)
{
    if (set->count > MOST_VARIABLES)
        return;
    for (int32_t i = 0; i < set->count; i++)
        if (set->members[i] == variable)
            return;
    set->members[set->count++] = variable;
}

static spgi_node *children_of(const spgi_lifter *lifter, const spgi_node *node)
{
    return SPGI_ITEMS(spgi_node, lifter->tree->nodes) + node->first_child;
}

static spg_status replace(const spgi_lifter *lifter, spgi_node *node)
{
    int32_t variable;
    SPGI_TRY(lifter->lift(lifter->user, node, &variable));
    *node = (spgi_node){.scale = node->scale, .operation = SPG_OP_VARIABLE_, .number = variable};
    return SPG_OK;
}

/* A long product, maximum or minimum becomes a tree of short ones. */
static spg_status regroup(const spgi_lifter *lifter, spgi_node *node)
{
    while (node->child_count > MOST_VARIABLES) {
        int32_t groups = 0;
        for (int32_t first = 0; first < node->child_count; first += GROUP) {
            spgi_node group = {.scale = 1,
                               .operation = node->operation,
                               .first_child = node->first_child + first,
                               .child_count = (int32_t)spgi_min(GROUP, node->child_count - first)};
            if (group.child_count > 1)
                SPGI_TRY(replace(lifter, &group));
            else
                group = *children_of(lifter, &group);
            children_of(lifter, node)[groups++] = group;
        }
        node->child_count = groups;
    }
    return SPG_OK;
}

/* Adds the variables that remain in the node to `outer`, which is NULL for the term itself. */
static spg_status visit(const spgi_lifter *lifter, spgi_node *node, variable_set *outer)
{
    variable_set own;
    own.count = 0;
    for (int32_t i = 0; i < node->child_count; i++)
        SPGI_TRY(visit(lifter, children_of(lifter, node) + i, &own));
    const bool is_sum = node->operation == SPG_OP_ADD_;
    const bool is_wide = own.count > MOST_VARIABLES || (is_sum && node->child_count > LONGEST_SUM);
    if (is_wide && !is_sum)
        SPGI_TRY(regroup(lifter, node));
    if (is_wide && (outer || is_sum))
        SPGI_TRY(replace(lifter, node));
    if (outer && node->operation == SPG_OP_VARIABLE_)
        insert(outer, node->number);
    for (int32_t i = 0; outer && !is_wide && i < own.count; i++)
        insert(outer, own.members[i]);
    return SPG_OK;
}

spg_status spgi_lift_wide_parts(const spgi_lifter *lifter, spgi_node *term)
{
    if (SPGI_ITEM_COUNT(spgi_node, lifter->tree->nodes) <= MOST_VARIABLES)
        return SPG_OK;
    return visit(lifter, term, NULL);
}
