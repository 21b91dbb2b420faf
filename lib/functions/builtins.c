#include "functions/builtins.h"

#include "functions/stable_forms.h"

#include <string.h>

enum { HIGHEST_POLYGAMMA = 8 };

/* How a name turns into its operation. */
typedef enum form {
    DIRECT,
    ANY_COUNT,
    SWAPPED,
    ONE_OVER,    /* cot(x) = 1 / tan(x) */
    OF_ONE_OVER, /* asec(x) = acos(1 / x) */
    WITH_BASE,
    WITH_ORDER,
    WITH_HALF, /* the second operand is 1/2 if left out */
    IF_THEN_ELSE,
    POSITIVE_DIFFERENCE,
    MULTIPLY_ADD,
    TIMES_POWER_OF_TWO,
    OR_OF_TWO, /* atan(y, x) = atan2(y, x) */
    SQUARE,
    INVERSE,
    BASE_FIRST,
    OF_PI_TIMES
} form;

struct spgi_builtin {
    const char *name;
    int32_t operation;
    form how;
};

#define IS(name, operation) \
    { \
        name, SPG_OP_##operation##_, DIRECT \
    }
#define AS(name, operation, how) \
    { \
        name, SPG_OP_##operation##_, how \
    }

/* The common ones come first. */
static const spgi_builtin builtins[] = {
    IS("pow", POW),
    IS("sin", SIN),
    IS("cos", COS),
    IS("exp", EXP),
    AS("log", LOG, WITH_BASE),
    IS("sqrt", SQRT),
    IS("Abs", ABS),
    IS("fabs", ABS),
    IS("sign", SIGN),
    IS("tan", TAN),
    IS("tanh", TANH),
    AS("Max", MAX, ANY_COUNT),
    AS("Min", MIN, ANY_COUNT),
    AS("fmax", MAX, ANY_COUNT),
    AS("fmin", MIN, ANY_COUNT),
    AS("Heaviside", STEP, WITH_HALF),
    IS("asin", ASIN),
    IS("acos", ACOS),
    AS("atan", ATAN, OR_OF_TWO),
    IS("atan2", ATAN2),
    IS("sinh", SINH),
    IS("cosh", COSH),
    IS("asinh", ASINH),
    IS("acosh", ACOSH),
    IS("atanh", ATANH),
    IS("exp2", EXP2),
    IS("expm1", EXPM1),
    IS("log2", LOG2),
    IS("log10", LOG10),
    IS("log1p", LOG1P),
    IS("cbrt", CBRT),
    IS("hypot", HYPOT),
    IS("floor", FLOOR),
    IS("ceil", CEIL),
    IS("ceiling", CEIL),
    IS("trunc", TRUNC),
    IS("truncate", TRUNC),
    IS("round", ROUND),
    IS("rint", RINT),
    IS("nearbyint", RINT),
    IS("fmod", FMOD),
    IS("remainder", REMAINDER),
    IS("Mod", MOD),
    IS("copysign", COPYSIGN),
    IS("erf", ERF),
    IS("erfc", ERFC),
    IS("gamma", GAMMA),
    IS("tgamma", GAMMA),
    IS("loggamma", LGAMMA),
    IS("lgamma", LGAMMA),
    IS("digamma", POLYGAMMA),
    AS("polygamma", POLYGAMMA, WITH_ORDER),
    IS("sinc", SINC),
    AS("cot", TAN, ONE_OVER),
    AS("sec", COS, ONE_OVER),
    AS("csc", SIN, ONE_OVER),
    AS("coth", TANH, ONE_OVER),
    AS("sech", COSH, ONE_OVER),
    AS("csch", SINH, ONE_OVER),
    IS("acot", ACOT),
    AS("asec", ACOS, OF_ONE_OVER),
    AS("acsc", ASIN, OF_ONE_OVER),
    AS("acoth", ATANH, OF_ONE_OVER),
    AS("asech", ACOSH, OF_ONE_OVER),
    AS("acsch", ASINH, OF_ONE_OVER),
    AS("And", AND, ANY_COUNT),
    AS("Or", OR, ANY_COUNT),
    AS("Xor", XOR, ANY_COUNT),
    IS("Not", NOT),
    IS("Eq", EQ),
    IS("Ne", NE),
    IS("Lt", LT),
    IS("Le", LE),
    AS("Gt", LT, SWAPPED),
    AS("Ge", LE, SWAPPED),
    AS("ITE", SELECT, IF_THEN_ELSE),
    AS("fdim", SUB, POSITIVE_DIFFERENCE),
    AS("fma", SELECT, MULTIPLY_ADD),
    AS("ldexp", MUL, TIMES_POWER_OF_TWO),
};

/* Julia's own names, which any syntax takes. */
static const spgi_builtin from_julia[] = {
    AS("ifelse", SELECT, IF_THEN_ELSE), AS("abs2", NEG, SQUARE), AS("inv", NEG, INVERSE),
    AS("muladd", SELECT, MULTIPLY_ADD), IS("rem", FMOD),
};

/* Names that mean something else there. */
static const spgi_builtin in_julia_alone[] = {
    AS("log", LOG, BASE_FIRST),
    AS("sinc", SINC, OF_PI_TIMES),
    IS("round", RINT),
    IS("mod", MOD),
};

/* Two names keep their case: e is a likely parameter, and Fortran's MOD has other signs than Mod.
 */
static bool is_named(const char *known, const char *name, size_t length)
{
    if (spgi_lower(*known) != spgi_lower(*name) || !spgi_starts_with_any_case(name, known) ||
        strlen(known) != length)
        return false;
    return strncmp(known, name, length) == 0 || (length > 1 && strcmp(known, "Mod") != 0);
}

static const spgi_builtin *find_among(const spgi_builtin *list, int32_t count, const char *name,
                                      size_t length)
{
    for (int32_t i = 0; i < count; i++)
        if (is_named(list[i].name, name, length))
            return &list[i];
    return NULL;
}

const spgi_builtin *spgi_find_builtin(const char *name, size_t length, bool in_julia)
{
    const spgi_builtin *found =
        find_among(in_julia_alone, in_julia ? SPGI_COUNT(in_julia_alone) : 0, name, length);
    if (!found)
        found = find_among(builtins, SPGI_COUNT(builtins), name, length);
    return found ? found : find_among(from_julia, SPGI_COUNT(from_julia), name, length);
}

bool spgi_is_only_in_julia(const spgi_builtin *builtin)
{
    for (int32_t i = 0; i < SPGI_COUNT(from_julia); i++)
        if (builtin == &from_julia[i])
            return true;
    return false;
}

bool spgi_differs_in_julia(const spgi_builtin *builtin, int64_t count)
{
    return (builtin->how == WITH_BASE && count == 2) || builtin->operation == SPG_OP_SINC_ ||
           builtin->operation == SPG_OP_ROUND_;
}

bool spgi_find_constant(const char *name, size_t length, double *value)
{
    static const struct {
        const char *name;
        double value;
    } constants[] = {
        {"pi", M_PI},
        {"E", M_E},
        {"π", M_PI},
        {"ℯ", M_E},
        {"True", 1},
        {"False", 0},
        {"oo", INFINITY},
        {"inf", INFINITY},
        {"INFINITY", INFINITY},
        {"HUGE_VAL", INFINITY},
        {"Inf32", INFINITY},
        {"nan", NAN},
        {"NaN32", NAN},
        {"M_PI", M_PI},
        {"M_E", M_E},
        {"M_PI_2", M_PI_2},
        {"M_PI_4", M_PI_4},
        {"M_1_PI", M_1_PI},
        {"M_2_PI", M_2_PI},
        {"M_2_SQRTPI", M_2_SQRTPI},
        {"M_SQRT2", M_SQRT2},
        {"M_SQRT1_2", M_SQRT1_2},
        {"M_LN2", M_LN2},
        {"M_LN10", M_LN10},
        {"M_LOG2E", M_LOG2E},
        {"M_LOG10E", M_LOG10E},
        {"EulerGamma", 0.57721566490153286},
        {"Catalan", 0.91596559417721902},
        {"GoldenRatio", 1.6180339887498948},
    };
    for (int32_t i = 0; i < SPGI_COUNT(constants); i++)
        if (is_named(constants[i].name, name, length)) {
            *value = constants[i].value;
            return true;
        }
    return false;
}

static spg_status invert(spgi_tree *tree)
{
    SPGI_TRY(spgi_tree_push_constant(tree, 1));
    spgi_tree_swap(tree);
    return spgi_tree_combine(tree, SPG_OP_DIV_, 2);
}

static spg_status apply_with_base(spgi_tree *tree, int64_t count)
{
    SPGI_TRY(spgi_combine_stably(tree, SPG_OP_LOG_, 1));
    if (count == 1)
        return SPG_OK;
    spgi_tree_swap(tree);
    SPGI_TRY(spgi_combine_stably(tree, SPG_OP_LOG_, 1));
    spgi_tree_swap(tree);
    return spgi_tree_combine(tree, SPG_OP_DIV_, 2);
}

static spg_status apply_polygamma(spgi_tree *tree)
{
    spgi_tree_swap(tree);
    const spgi_node order = spgi_tree_pop(tree);
    if (!spgi_is_constant(&order) || order.scale != trunc(order.scale) || order.scale < 0 ||
        order.scale > HIGHEST_POLYGAMMA)
        return SPGI_FAIL(SPG_ERROR_PARSE, "the order of polygamma is a whole number from 0 to %d",
                         HIGHEST_POLYGAMMA);
    return spgi_tree_apply_numbered(tree, SPG_OP_POLYGAMMA_, (int32_t)order.scale);
}

static void swap_outer(spgi_tree *tree)
{
    spgi_node *const three = spgi_tree_top(tree, 3);
    const spgi_node first = three[0];
    three[0] = three[2];
    three[2] = first;
}

static spg_status apply(const spgi_builtin *builtin, spgi_tree *tree, int64_t count)
{
    switch (builtin->how) {
    case SWAPPED:
        spgi_tree_swap(tree);
        break;
    case ONE_OVER:
        SPGI_TRY(spgi_tree_combine(tree, builtin->operation, 1));
        return invert(tree);
    case OF_ONE_OVER:
        SPGI_TRY(invert(tree));
        break;
    case WITH_BASE:
        return apply_with_base(tree, count);
    case BASE_FIRST:
        if (count == 2)
            spgi_tree_swap(tree);
        return apply_with_base(tree, count);
    case OR_OF_TWO:
        return spgi_tree_combine(tree, count == 2 ? SPG_OP_ATAN2_ : SPG_OP_ATAN_, count);
    case SQUARE:
        SPGI_TRY(spgi_tree_push_constant(tree, 2));
        return spgi_tree_combine(tree, SPG_OP_POW_, 2);
    case INVERSE:
        return invert(tree);
    case OF_PI_TIMES:
        SPGI_TRY(spgi_tree_push_constant(tree, M_PI));
        SPGI_TRY(spgi_tree_combine(tree, SPG_OP_MUL_, 2));
        break;
    case WITH_ORDER:
        return apply_polygamma(tree);
    case WITH_HALF:
        if (count == 1)
            SPGI_TRY(spgi_tree_push_constant(tree, 0.5));
        return spgi_tree_combine(tree, builtin->operation, 2);
    case IF_THEN_ELSE:
        swap_outer(tree);
        break;
    case POSITIVE_DIFFERENCE:
        SPGI_TRY(spgi_tree_combine(tree, SPG_OP_SUB_, 2));
        SPGI_TRY(spgi_tree_push_constant(tree, 0));
        return spgi_tree_combine(tree, SPG_OP_MAX_, 2);
    case MULTIPLY_ADD:
        swap_outer(tree);
        SPGI_TRY(spgi_tree_combine(tree, SPG_OP_MUL_, 2));
        return spgi_tree_combine(tree, SPG_OP_ADD_, 2);
    case TIMES_POWER_OF_TWO:
        SPGI_TRY(spgi_tree_combine(tree, SPG_OP_EXP2_, 1));
        break;
    default:
        break;
    }
    return spgi_combine_stably(tree, builtin->operation, count);
}

spg_status spgi_apply_builtin(const spgi_builtin *builtin, spgi_tree *tree, int64_t count)
{
    const int32_t usual =
        spgi_operations[builtin->operation].operands + (builtin->how == WITH_ORDER);
    const bool optional = builtin->how == WITH_BASE || builtin->how == WITH_HALF ||
                          builtin->how == BASE_FIRST || builtin->how == OR_OF_TWO;
    if (builtin->how != ANY_COUNT && (optional ? count > 2 : count != usual))
        return SPGI_FAIL(SPG_ERROR_PARSE, "%s takes %s%d argument%s, not %" PRId64, builtin->name,
                         optional ? "1 or " : "", optional ? 2 : usual,
                         optional || usual > 1 ? "s" : "", count);
    return apply(builtin, tree, count);
}
