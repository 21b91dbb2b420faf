/* Recursive descent, from the loosest binding to the tightest:
 *
 *     ?:    | ||    ^ after a truth value    & &&    comparisons    + -    * / %    //
 *     signs ~ !    a coefficient, as in 2x    ** ^
 *
 * Sums, products and the like are read in loops, so only nesting takes stack. */
#include "functions/parser.h"

#include "functions/builtins.h"
#include "functions/stable_forms.h"
#include "io/input.h"
#include "io/numbers.h"

#include <string.h>

enum { MAX_NESTING = 500, LONGEST_QUOTE = 60 };

typedef struct parser {
    const char *next; /* never at a blank */
    const spgi_names *names;
    spgi_tree *tree;
    int32_t nesting;
    bool looks_like_julia;
    const char *ambiguous; /* the last thing read that Julia would read differently */
} parser;

static spg_status parse_choice(parser *p);
static spg_status parse_signed(parser *p);

static void advance(parser *p, size_t length)
{
    p->next += length;
    while (*p->next == ' ' || (*p->next >= '\t' && *p->next <= '\r'))
        p->next++;
}

static bool take(parser *p, const char *symbol)
{
    if (p->next[0] != symbol[0] || (symbol[1] && p->next[1] != symbol[1]))
        return false;
    advance(p, symbol[1] ? 2 : 1);
    return true;
}

static int32_t quoted(size_t length) { return (int32_t)spgi_min((int64_t)length, LONGEST_QUOTE); }

static spg_status fail_expected(const parser *p, const char *wanted)
{
    if (!*p->next)
        return SPGI_FAIL(SPG_ERROR_PARSE, "the expression ends where %s should be", wanted);
    const size_t length = spgi_name_length(p->next);
    return SPGI_FAIL(SPG_ERROR_PARSE, "\"%.*s\" stands where %s should be",
                     length ? quoted(length) : 1, p->next, wanted);
}

static spg_status expect(parser *p, const char *symbol, const char *wanted)
{
    return take(p, symbol) ? SPG_OK : fail_expected(p, wanted);
}

static spg_status nested(parser *p, spg_status (*parse)(parser *))
{
    if (p->nesting == MAX_NESTING)
        return SPGI_FAIL(SPG_ERROR_PARSE, "the expression is nested more than %d deep",
                         MAX_NESTING);
    p->nesting++;
    const spg_status status = parse(p);
    p->nesting--;
    return status;
}

/* Each branch leaves its condition and its value; they are combined from the last one back. */
static spg_status parse_piecewise(parser *p)
{
    int64_t branches = 0;
    do {
        SPGI_TRY(expect(p, "(", "the \"(\" of a (value, condition) pair"));
        SPGI_TRY(nested(p, parse_choice));
        SPGI_TRY(expect(p, ",", "a comma and a condition"));
        SPGI_TRY(nested(p, parse_choice));
        SPGI_TRY(expect(p, ")", "\")\""));
        branches++;
    } while (take(p, ","));
    SPGI_TRY(spgi_tree_push_constant(p->tree, NAN));
    for (; branches > 0; branches--) {
        spgi_node *const three = spgi_tree_top(p->tree, 3);
        const spgi_node reordered[] = {three[2], three[0], three[1]};
        memcpy(three, reordered, sizeof reordered);
        SPGI_TRY(spgi_tree_combine(p->tree, SPG_OP_SELECT_, 3));
    }
    return expect(p, ")", "\",\" or \")\"");
}

static spg_status parse_call(parser *p, const char *name, size_t length)
{
    if (length == strlen("Piecewise") && spgi_starts_with_any_case(name, "Piecewise"))
        return parse_piecewise(p);
    const spgi_builtin *const builtin = spgi_find_builtin(name, length, p->names->is_julia);
    if (!builtin) {
        p->next = name;
        return SPGI_FAIL(SPG_ERROR_PARSE, "%.*s is not a function that is known", quoted(length),
                         name);
    }
    int64_t count = 0;
    do {
        SPGI_TRY(nested(p, parse_choice));
        count++;
    } while (take(p, ","));
    SPGI_TRY(expect(p, ")", "\",\" or \")\""));
    p->looks_like_julia |= spgi_is_only_in_julia(builtin);
    if (spgi_differs_in_julia(builtin, count))
        p->ambiguous = name;
    const spg_status status = spgi_apply_builtin(builtin, p->tree, count);
    if (status != SPG_OK)
        p->next = name;
    return status;
}

/* The length of x3, x_3 or x[3] at `name`, or 0. A number that does not fit is INT64_MAX. */
static size_t numbered_variable(const char *name, size_t length, int64_t *number)
{
    const bool bracketed = length == 1 && name[1] == '[';
    const char *const digits = name + 1 + (bracketed || name[1] == '_');
    const size_t count = spgi_lower(name[0]) == 'x' ? strspn(digits, "0123456789") : 0;
    if (count == 0 || (bracketed ? digits[count] != ']' : digits + count != name + length))
        return 0;
    if (!spgi_parse_integer(digits, number))
        *number = INT64_MAX;
    return (size_t)(digits - name) + count + bracketed;
}

static spg_status parse_variable(parser *p, size_t length, int64_t number)
{
    const spgi_names *const names = p->names;
    const int64_t limit = names->variable_limit < 0 ? INT32_MAX - 1 : names->variable_limit;
    if (number < names->base)
        return SPGI_FAIL(SPG_ERROR_PARSE, "%.*s comes before the first variable, x1",
                         quoted(length), p->next);
    if (number - names->base >= limit)
        return SPGI_FAIL(
            SPG_ERROR_PARSE, "%.*s is past the end of x, which has %s%" PRId64 " elements",
            quoted(length), p->next, names->variable_limit < 0 ? "at most " : "", limit);
    advance(p, length);
    return spgi_tree_push_leaf(p->tree, SPG_OP_VARIABLE_, (int32_t)(number - names->base));
}

static spg_status parse_name(parser *p, size_t length)
{
    const char *const name = p->next;
    const size_t subscripted = length + spgi_subscripts_length(name + length);
    advance(p, subscripted);
    if (subscripted == length && take(p, "("))
        return parse_call(p, name, length);
    const int32_t parameters = (int32_t)p->names->parameter_count;
    const int32_t given = spgi_names_find(p->names, name, subscripted);
    if (given >= 0)
        return spgi_tree_push_leaf(p->tree,
                                   given < parameters ? SPG_OP_PARAMETER_ : SPG_OP_VARIABLE_,
                                   given < parameters ? given : given - parameters);
    p->next = name;
    int64_t number = 0;
    const size_t whole =
        p->names->variables_have_names ? 0 : numbered_variable(name, length, &number);
    if (whole > 0)
        return parse_variable(p, whole, number);
    double value;
    if (!spgi_find_constant(name, subscripted, &value))
        return SPGI_FAIL(SPG_ERROR_PARSE,
                         "%.*s is not a variable, a parameter or a constant that is known",
                         quoted(subscripted), name);
    advance(p, length);
    p->looks_like_julia |= (uint8_t)*name >= 0x80;
    const bool is_truth =
        spgi_starts_with_any_case(name, "True") || spgi_starts_with_any_case(name, "False");
    return spgi_tree_push(
        p->tree, (spgi_node){.scale = value, .operation = SPG_OP_CONSTANT_, .is_truth = is_truth});
}

/* Reads the next `length` characters alone as a number, in which f stands for e. */
static spg_status read_number(parser *p, size_t length, double *value)
{
    char text[LONGEST_QUOTE] = {0};
    for (size_t i = 0; i < length && i + 1 < sizeof text; i++)
        text[i] = (char)(p->next[i] == 'f' ? 'e' : p->next[i]);
    if (length >= sizeof text || spgi_parse_real(text, value) != text + length)
        return fail_expected(p, "a shorter number");
    advance(p, length);
    return SPG_OK;
}

/* Julia writes a Float32 with f for e, as in 1.5f-3. To it 2d1 is 2*d1, not Fortran's 20. */
static spg_status parse_julias_number(parser *p, const char *letter)
{
    const bool is_single = *letter == 'f';
    const char *const digits = letter + 1 + (letter[1] == '-' || letter[1] == '+');
    const char *const end = is_single ? digits + strspn(digits, "0123456789") : letter;
    double value = 0;
    SPGI_TRY(read_number(p, (size_t)(end - p->next), &value));
    p->looks_like_julia = true;
    return spgi_tree_push_constant(p->tree, is_single ? (float)value : value);
}

/* A number outside the range of a double becomes m * 10**e. */
static spg_status parse_number(parser *p)
{
    const char *const text = p->next;
    double value = 0;
    int64_t exponent = 0;
    const char *const end = spgi_parse_real(text, &value);
    if (*end == 'f' && spgi_is_digit(end[1 + (end[1] == '-' || end[1] == '+')]))
        return parse_julias_number(p, end);
    for (const char *letter = text; letter < end; letter++)
        if (spgi_lower(*letter) == 'd') {
            p->ambiguous = text;
            if (p->names->is_julia)
                return parse_julias_number(p, letter);
        }
    if (text[0] == '0' && spgi_lower(text[1]) == 'x' && spgi_is_name_character(text[2]))
        return SPGI_FAIL(SPG_ERROR_PARSE, "hexadecimal numbers are not read");
    advance(p, (size_t)(end - text));
    if (!isnormal(value))
        value = spgi_parse_scientific(text, &exponent);
    SPGI_TRY(spgi_tree_push_constant(p->tree, value));
    if (exponent == 0)
        return SPG_OK;
    SPGI_TRY(spgi_tree_push_constant(p->tree, 10));
    SPGI_TRY(spgi_tree_push_constant(p->tree, (double)exponent));
    SPGI_TRY(spgi_tree_combine(p->tree, SPG_OP_POW_, 2));
    return spgi_tree_combine(p->tree, SPG_OP_MUL_, 2);
}

static spg_status parse_atom(parser *p)
{
    if (take(p, "(")) {
        SPGI_TRY(nested(p, parse_choice));
        return expect(p, ")", "an operator or \")\"");
    }
    if (spgi_is_digit(p->next[*p->next == '.']))
        return parse_number(p);
    const size_t length = spgi_name_length(p->next);
    return length > 0 ? parse_name(p, length) : fail_expected(p, "a number, a name or \"(\"");
}

/* SymPy prints an exclusive or as ^, which SymEngine and Julia use for a power. After a truth
 * value it is the first, unless a number follows. */
static bool at_exclusive_or(const parser *p)
{
    if (*p->next != '^' || p->names->is_julia || !spgi_tree_top(p->tree, 1)->is_truth)
        return false;
    const char *const after = p->next + 1 + strspn(p->next + 1, " \t\n\r+-");
    return !spgi_is_digit(after[*after == '.']);
}

static void negate(parser *p)
{
    spgi_tree_top(p->tree, 1)->scale *= -1;
    spgi_tree_top(p->tree, 1)->is_truth = false;
}

/* After the atom that began with `first`: Julia's 2x, 2(x + 1) and (1//3)x, with no blank. */
static bool is_coefficient(const parser *p, char first)
{
    const bool is_number = spgi_is_digit(first) || first == '.';
    if ((!is_number && first != '(') || p->next[-1] <= ' ' || spgi_is_digit(*p->next))
        return false;
    return spgi_name_length(p->next) > 0 || (is_number && *p->next == '(');
}

static spg_status parse_signed(parser *p)
{
    const char sign = *p->next;
    if (sign == '-' || sign == '+' || sign == '~' || sign == '!') {
        advance(p, 1);
        SPGI_TRY(nested(p, parse_signed));
        if (sign == '-')
            negate(p);
        return sign == '~' || sign == '!' ? spgi_tree_combine(p->tree, SPG_OP_NOT_, 1) : SPG_OK;
    }
    SPGI_TRY(parse_atom(p));
    if (is_coefficient(p, sign)) {
        p->looks_like_julia = true;
        SPGI_TRY(nested(p, parse_signed));
        return spgi_tree_combine(p->tree, SPG_OP_MUL_, 2);
    }
    const bool by_caret = *p->next == '^' && !p->names->is_julia;
    if (at_exclusive_or(p) || (!take(p, "**") && !take(p, "^")))
        return SPG_OK;
    SPGI_TRY(nested(p, parse_signed));
    const bool plain_exponent = spgi_is_constant(spgi_tree_top(p->tree, 1));
    SPGI_TRY(spgi_combine_stably(p->tree, SPG_OP_POW_, 2));
    spgi_tree_top(p->tree, 1)->by_caret = by_caret && !plain_exponent;
    return SPG_OK;
}

static bool is_whole(const spgi_node *node)
{
    return spgi_is_constant(node) && node->scale == trunc(node->scale);
}

/* Anything but whole numbers would more likely be Python's floor division. */
static spg_status parse_rational(parser *p)
{
    SPGI_TRY(parse_signed(p));
    const char *const slashes = p->next;
    if (!take(p, "//"))
        return SPG_OK;
    SPGI_TRY(parse_signed(p));
    p->looks_like_julia = true;
    if (p->names->is_julia ||
        (is_whole(spgi_tree_top(p->tree, 2)) && is_whole(spgi_tree_top(p->tree, 1))))
        return spgi_combine_stably(p->tree, SPG_OP_DIV_, 2);
    p->next = slashes;
    return SPGI_FAIL(SPG_ERROR_PARSE, "// makes a fraction of two whole numbers: write / or floor");
}

static spg_status parse_product(parser *p)
{
    int64_t factors = 1;
    SPGI_TRY(parse_rational(p));
    const int32_t remainder = p->names->is_julia ? SPG_OP_FMOD_ : SPG_OP_MOD_;
    for (char symbol; (symbol = *p->next) == '*' || symbol == '/' || symbol == '%';) {
        if (symbol == '%')
            p->ambiguous = p->next;
        advance(p, 1);
        if (symbol != '*')
            SPGI_TRY(spgi_tree_combine(p->tree, SPG_OP_MUL_, factors));
        SPGI_TRY(parse_rational(p));
        factors = symbol == '*' ? factors + 1 : 1;
        if (symbol != '*')
            SPGI_TRY(spgi_combine_stably(p->tree, symbol == '/' ? SPG_OP_DIV_ : remainder, 2));
    }
    return spgi_tree_combine(p->tree, SPG_OP_MUL_, factors);
}

static spg_status parse_sum(parser *p)
{
    int64_t terms = 1;
    SPGI_TRY(parse_product(p));
    for (char sign; (sign = *p->next) == '+' || sign == '-'; terms++) {
        advance(p, 1);
        SPGI_TRY(parse_product(p));
        if (sign == '-')
            negate(p);
    }
    return spgi_tree_combine(p->tree, SPG_OP_ADD_, terms);
}

static bool at_comparison(const parser *p)
{
    return *p->next == '<' || *p->next == '>' ||
           ((*p->next == '=' || *p->next == '!') && p->next[1] == '=');
}

static spg_status parse_comparison(parser *p)
{
    SPGI_TRY(parse_sum(p));
    if (!at_comparison(p))
        return SPG_OK;
    const char first = p->next[0];
    const bool or_equal = p->next[1] == '=';
    advance(p, 1 + or_equal);
    SPGI_TRY(parse_sum(p));
    if (at_comparison(p))
        return SPGI_FAIL(SPG_ERROR_PARSE,
                         "C and Python read chained comparisons differently: use brackets and &");
    if (first == '>')
        spgi_tree_swap(p->tree);
    return spgi_tree_combine(p->tree,
                             first == '='   ? SPG_OP_EQ_
                             : first == '!' ? SPG_OP_NE_
                             : or_equal     ? SPG_OP_LE_
                                            : SPG_OP_LT_,
                             2);
}

static spg_status parse_conjunction(parser *p)
{
    int64_t conditions = 0;
    do {
        SPGI_TRY(parse_comparison(p));
        conditions++;
    } while (take(p, "&&") || take(p, "&"));
    return spgi_tree_combine(p->tree, SPG_OP_AND_, conditions);
}

static spg_status parse_exclusive_or(parser *p)
{
    SPGI_TRY(parse_conjunction(p));
    for (const char *caret = p->next; take(p, "^"); caret = p->next) {
        SPGI_TRY(parse_conjunction(p));
        const spgi_node *const pair = spgi_tree_top(p->tree, 2);
        if (!pair[0].is_truth || !pair[1].is_truth) {
            p->next = caret;
            return SPGI_FAIL(SPG_ERROR_PARSE, "^ between a truth value and a number could be a "
                                              "power or an exclusive or: write ** or Xor");
        }
        SPGI_TRY(spgi_tree_combine(p->tree, SPG_OP_XOR_, 2));
    }
    return SPG_OK;
}

static spg_status parse_logic(parser *p)
{
    int64_t alternatives = 0;
    do {
        SPGI_TRY(parse_exclusive_or(p));
        alternatives++;
    } while (take(p, "||") || take(p, "|"));
    return spgi_tree_combine(p->tree, SPG_OP_OR_, alternatives);
}

static spg_status parse_choice(parser *p)
{
    SPGI_TRY(parse_logic(p));
    if (!take(p, "?"))
        return SPG_OK;
    SPGI_TRY(nested(p, parse_choice));
    SPGI_TRY(expect(p, ":", "the \":\" of a choice"));
    SPGI_TRY(nested(p, parse_choice));
    return spgi_apply_builtin(spgi_find_builtin("ITE", strlen("ITE"), false), p->tree, 3);
}

/* Puts the cause in place of a message that would quote what looks right, or leave it out. */
static void explain(const char *text, const char *where)
{
    const char *const lookalike =
        spgi_find_lookalike(where, (size_t)spgi_max(1, (int64_t)spgi_name_length(where)));
    if (lookalike)
        spgi_set_message("%s", lookalike);
    else if (*where == ',' && where > text && spgi_is_digit(where[-1]) && spgi_is_digit(where[1]))
        spgi_set_message("%s; write a decimal point, not a decimal comma", spg_last_error());
}

spg_status spgi_parse(const char *text, const spgi_names *names, spgi_tree *tree,
                      const char **where)
{
    parser p = {.next = text, .names = names, .tree = tree};
    tree->nodes.length = tree->stack.length = 0;
    advance(&p, 0);
    spg_status status = parse_choice(&p);
    if (status == SPG_OK && *p.next)
        status = fail_expected(&p, "an operator");
    if (status == SPG_OK && !names->is_julia && p.looks_like_julia && p.ambiguous) {
        p.next = p.ambiguous;
        status = SPGI_FAIL(SPG_ERROR_PARSE, "the expression looks like Julia's, where this means "
                                            "something else: choose that syntax");
    }
    if (status == SPG_ERROR_PARSE)
        explain(text, p.next);
    *where = p.next;
    return status;
}
