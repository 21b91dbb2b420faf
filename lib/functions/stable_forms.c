/* The quotient rule gives the slope of u/(u + v) as 1/(u + v) - u/(u + v)^2, which is all rounding
 * once u is far above v, though it equals v/(u + v)^2. The same difference is in the second
 * derivatives of the other forms here:
 *
 *     u/(u + v)           SHARE(u, v)
 *     log(e^u + e^v)      LOG_SUM_EXP(u, v), with positive factors and constants as exponents
 *     log(cosh u)         LOG_COSH(u)
 *     sqrt(u^2 + c)       ROOT(u, c), for a constant c > 0
 *     u/sqrt(u^2 + c)     DIRECTION(u, sqrt c)
 *
 * Nodes are passed by value, since building the tree moves them. */
#include "functions/stable_forms.h"

/* Each further term costs a logarithm, and its derivatives grow with the square of the count. */
enum { MOST_EXPONENTIALS = 3 };

static spgi_node child_of(const spgi_tree *tree, spgi_node node, int32_t i)
{
    return spgi_tree_children(tree, &node)[i];
}

static bool is_positive(double scale) { return scale > 0 && isnormal(scale); }

/* But for their own scales. */
static bool are_equal(const spgi_tree *tree, spgi_node a, spgi_node b)
{
    if (a.hash != b.hash || a.operation != b.operation || a.number != b.number ||
        a.child_count != b.child_count)
        return false;
    for (int32_t i = 0; i < a.child_count; i++)
        if (child_of(tree, a, i).scale != child_of(tree, b, i).scale ||
            !are_equal(tree, child_of(tree, a, i), child_of(tree, b, i)))
            return false;
    return true;
}

static spg_status scale_top(spgi_tree *tree, double scale)
{
    SPGI_TRY(spgi_tree_push_constant(tree, scale));
    return spgi_tree_combine(tree, SPG_OP_MUL_, 2);
}

/* Pushes a sum or a product, without its scale and one of its children. */
static spg_status push_without(spgi_tree *tree, spgi_node node, int32_t left_out)
{
    for (int32_t i = 0; i < node.child_count; i++)
        if (i != left_out)
            SPGI_TRY(spgi_tree_push(tree, child_of(tree, node, i)));
    return spgi_tree_combine(tree, node.operation, node.child_count - 1);
}

static bool is_exponential(spgi_node term, double factor)
{
    return (term.operation == SPG_OP_EXP_ || spgi_is_constant(&term)) &&
           is_positive(term.scale * factor);
}

static bool is_sum_of_exponentials(const spgi_tree *tree, spgi_node sum)
{
    if (sum.operation != SPG_OP_ADD_ || sum.child_count > MOST_EXPONENTIALS)
        return false;
    for (int32_t i = 0; i < sum.child_count; i++)
        if (!is_exponential(child_of(tree, sum, i), sum.scale))
            return false;
    return true;
}

static spg_status push_exponent(spgi_tree *tree, spgi_node term, double factor)
{
    const double shift = log(term.scale * factor);
    if (spgi_is_constant(&term))
        return spgi_tree_push_constant(tree, shift);
    SPGI_TRY(spgi_tree_push(tree, child_of(tree, term, 0)));
    if (shift == 0)
        return SPG_OK;
    SPGI_TRY(spgi_tree_push_constant(tree, shift));
    return spgi_tree_combine(tree, SPG_OP_ADD_, 2);
}

static spg_status combine_log(spgi_tree *tree)
{
    const spgi_node top = *spgi_tree_top(tree, 1);
    if (top.operation == SPG_OP_COSH_ && top.scale == 1) {
        *spgi_tree_top(tree, 1) = child_of(tree, top, 0);
        return spgi_tree_combine(tree, SPG_OP_LOG_COSH_, 1);
    }
    if (!is_sum_of_exponentials(tree, top))
        return spgi_tree_combine(tree, SPG_OP_LOG_, 1);
    spgi_tree_pop(tree);
    for (int32_t i = 0; i < top.child_count; i++)
        SPGI_TRY(push_exponent(tree, child_of(tree, top, i), top.scale));
    return spgi_tree_combine(tree, SPG_OP_LOG_SUM_EXP_, top.child_count);
}

static spg_status combine_log1p(spgi_tree *tree)
{
    const spgi_node top = *spgi_tree_top(tree, 1);
    if (top.operation != SPG_OP_EXP_ || !is_positive(top.scale))
        return spgi_tree_combine(tree, SPG_OP_LOG1P_, 1);
    SPGI_TRY(push_exponent(tree, spgi_tree_pop(tree), 1));
    SPGI_TRY(spgi_tree_push_constant(tree, 0));
    return spgi_tree_combine(tree, SPG_OP_LOG_SUM_EXP_, 2);
}

static spg_status combine_root(spgi_tree *tree)
{
    const spgi_node sum = *spgi_tree_top(tree, 1);
    if (sum.operation != SPG_OP_ADD_ || sum.child_count != 2 || sum.scale != 1)
        return spgi_tree_combine(tree, SPG_OP_SQRT_, 1);
    const spgi_node square = child_of(tree, sum, 0);
    const spgi_node constant = child_of(tree, sum, 1);
    if (square.operation != SPG_OP_POWI_ || square.number != 2 || !is_positive(square.scale) ||
        !spgi_is_constant(&constant) || !is_positive(constant.scale))
        return spgi_tree_combine(tree, SPG_OP_SQRT_, 1);
    *spgi_tree_top(tree, 1) = child_of(tree, square, 0);
    SPGI_TRY(scale_top(tree, sqrt(square.scale)));
    SPGI_TRY(spgi_tree_push(tree, constant));
    return spgi_tree_combine(tree, SPG_OP_ROOT_, 2);
}

/* The child of a sum, or the first of a ROOT, that is a multiple of `u`; -1 if there is none. */
static int32_t find_in_divisor(const spgi_tree *tree, spgi_node divisor, spgi_node u)
{
    const int32_t count =
        divisor.operation == SPG_OP_ADD_ ? divisor.child_count : divisor.operation == SPG_OP_ROOT_;
    for (int32_t i = 0; i < count && !spgi_is_constant(&u); i++)
        if (are_equal(tree, child_of(tree, divisor, i), u))
            return i;
    return -1;
}

/* Pushes that child over the divisor, without the divisor's scale. */
static spg_status push_share(spgi_tree *tree, spgi_node divisor, int32_t child)
{
    SPGI_TRY(spgi_tree_push(tree, child_of(tree, divisor, child)));
    if (divisor.operation == SPG_OP_ROOT_) {
        SPGI_TRY(spgi_tree_push_constant(tree, sqrt(child_of(tree, divisor, 1).scale)));
        return spgi_tree_combine(tree, SPG_OP_DIRECTION_, 2);
    }
    SPGI_TRY(push_without(tree, divisor, child));
    return spgi_tree_combine(tree, SPG_OP_SHARE_, 2);
}

/* u is the dividend, or one of its factors. */
static spg_status combine_quotient(spgi_tree *tree)
{
    const spgi_node dividend = spgi_tree_top(tree, 2)[0];
    const spgi_node divisor = spgi_tree_top(tree, 2)[1];
    const int32_t factors = dividend.operation == SPG_OP_MUL_ ? dividend.child_count : 0;
    for (int32_t i = -1; i < factors; i++) {
        const spgi_node u = i < 0 ? dividend : child_of(tree, dividend, i);
        const int32_t child = i < 0 || u.scale == 1 ? find_in_divisor(tree, divisor, u) : -1;
        const double below = child < 0 ? 0 : divisor.scale * child_of(tree, divisor, child).scale;
        if (!isnormal(below) || !isnormal(dividend.scale / below))
            continue;
        spgi_tree_pop(tree);
        spgi_tree_pop(tree);
        SPGI_TRY(push_share(tree, divisor, child));
        if (i >= 0)
            SPGI_TRY(push_without(tree, dividend, i));
        SPGI_TRY(spgi_tree_push_constant(tree, dividend.scale / below));
        return spgi_tree_combine(tree, SPG_OP_MUL_, i < 0 ? 2 : 3);
    }
    return spgi_tree_combine(tree, SPG_OP_DIV_, 2);
}

spg_status spgi_combine_stably(spgi_tree *tree, int32_t operation, int64_t count)
{
    const spgi_node *const last = spgi_tree_top(tree, 1);
    if (operation == SPG_OP_POW_ && spgi_is_constant(last) && last->scale == 0.5) {
        spgi_tree_pop(tree);
        return combine_root(tree);
    }
    switch (operation) {
    case SPG_OP_LOG_:
        return combine_log(tree);
    case SPG_OP_LOG1P_:
        return combine_log1p(tree);
    case SPG_OP_SQRT_:
        return combine_root(tree);
    case SPG_OP_DIV_:
        return combine_quotient(tree);
    default:
        return spgi_tree_combine(tree, operation, count);
    }
}
