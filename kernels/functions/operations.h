/* The operations of expressions, listed once for the host and the device. Each has a name, a count
 * of operands, its traits, its value, and its partial derivatives by the first two operands.
 *
 * The operands are spg_a, spg_b and spg_c, and spg_n is a small number in the instruction. A
 * derivative is postfix text, in which a, b and n stand for those, r for the value and ^2 for a
 * power; "" is zero. No rule subtracts numbers that may be nearly equal.
 * The list runs from cheap to costly, so an interpreter can leave out its tail. */
#ifndef SPGI_FUNCTIONS_OPERATIONS_H
#define SPGI_FUNCTIONS_OPERATIONS_H

#include "functions/special.h"

enum {
    SPG_HIDES_ = 1,               /* an operand that overflowed may leave the value finite */
    SPG_SHRINKS_ = 2,             /* a value below the normal numbers underflowed, unless a is 0 */
    SPG_PRODUCT_ = 4,             /* the same, unless a or b is 0 */
    SPG_NONZERO_ = 8,             /* the same, whatever the operands */
    SPG_JUMPS_ = 16 | SPG_HIDES_, /* it is not continuous */
    SPG_STEPS_ = 32 | SPG_JUMPS_  /* and is constant between its jumps */
};

/* CHAIN is the product of the chain rule. A zero wins over a NaN or an infinity, so that a branch
 * which was not taken leaves no trace. SELECT takes the condition last. ABOVE is the slope of MAX.
 * SHARE, COSINE_SQUARED, ROOT, DIRECTION, LOGISTIC, LOG_SUM_EXP and LOG_COSH could be composed of
 * the others, but their derivatives would then cancel. */
/* clang-format off */
#define SPG_OPERATIONS_(X) \
    X(ADD_, 2, 0, spg_a + spg_b, "1", "1") \
    X(SUB_, 2, 0, spg_a - spg_b, "1", "-1") \
    X(MUL_, 2, SPG_PRODUCT_, spg_a * spg_b, "b", "a") \
    X(CHAIN_, 2, SPG_PRODUCT_, spg_a == 0 || spg_b == 0 ? 0 : spg_a * spg_b, "b", "a") \
    X(DIV_, 2, SPG_SHRINKS_, spg_a / spg_b, "1 b DIV", "r b DIV NEG") \
    X(SHARE_, 2, SPG_SHRINKS_, spg_a / (spg_a + spg_b), "b a SHARE a b ADD DIV", "r a b ADD DIV NEG") \
    X(NEG_, 1, 0, -spg_a, "-1", "") \
    X(POWI_, 1, SPG_SHRINKS_, spg_whole_power_(spg_a, spg_n), "n a POWI CHAIN", "") \
    X(SELECT_, 3, 0, spg_c != 0 ? spg_b : spg_a, "", "") \
    X(LT_, 2, SPG_STEPS_, spg_a < spg_b, "", "") \
    X(LE_, 2, SPG_STEPS_, spg_a <= spg_b, "", "") \
    X(EQ_, 2, SPG_STEPS_, spg_a == spg_b, "", "") \
    X(NE_, 2, SPG_STEPS_, spg_a != spg_b, "", "") \
    X(AND_, 2, SPG_STEPS_, spg_a != 0 && spg_b != 0, "", "") \
    X(OR_, 2, SPG_STEPS_, spg_a != 0 || spg_b != 0, "", "") \
    X(XOR_, 2, SPG_STEPS_, (spg_a != 0) != (spg_b != 0), "", "") \
    X(NOT_, 1, SPG_STEPS_, spg_a == 0, "", "") \
    X(MAX_, 2, SPG_HIDES_, fmax(spg_a, spg_b), "a b ABOVE", "b a ABOVE") \
    X(MIN_, 2, SPG_HIDES_, fmin(spg_a, spg_b), "b a ABOVE", "a b ABOVE") \
    X(ABOVE_, 2, SPG_HIDES_, spg_a == spg_b ? SPG_LITERAL_(0.5) : (spg_real)(spg_a > spg_b), "", "") \
    X(ABS_, 1, 0, fabs(spg_a), "a SIGN", "") \
    X(SIGN_, 1, SPG_HIDES_, spg_a > 0 ? 1 : spg_a < 0 ? -1 : spg_a, "", "") \
    X(STEP_, 2, SPG_STEPS_, spg_a > 0 ? 1 : spg_a < 0 ? 0 : spg_a == 0 ? spg_b : spg_a, "", "a NOT") \
    X(SQRT_, 1, 0, sqrt(spg_a), "0.5 r DIV", "") \
    X(ROOT_, 2, 0, sqrt(spg_a * spg_a + spg_b), "a b SQRT DIRECTION", "0.5 r DIV") \
    X(EXP_, 1, SPG_NONZERO_, exp(spg_a), "r", "") \
    X(LOG_, 1, 0, log(spg_a), "1 a DIV", "") \
    X(SIN_, 1, 0, sin(spg_a), "a COS", "") \
    X(COS_, 1, 0, cos(spg_a), "a SIN NEG", "") \
    X(LOGISTIC_, 1, SPG_HIDES_ | SPG_NONZERO_, 1 / (1 + exp(-spg_a)), "r a NEG LOGISTIC MUL", "") \
    X(LOG_SUM_EXP_, 2, SPG_HIDES_ | SPG_NONZERO_, spg_log_sum_exp_(spg_a, spg_b), "a b SUB LOGISTIC", "b a SUB LOGISTIC") \
    X(HYPOT_, 2, 0, hypot(spg_a, spg_b), "a b DIRECTION", "b a DIRECTION") \
    X(DIRECTION_, 2, SPG_SHRINKS_, spg_a == 0 ? 0 : spg_a / hypot(spg_a, spg_b), "b a DIRECTION ^2 a b HYPOT ^-1 CHAIN", "r b a DIRECTION MUL a b HYPOT ^-1 CHAIN NEG") \
    X(POW_, 2, SPG_HIDES_ | SPG_SHRINKS_, pow(spg_a, spg_b), "b a b 1 SUB POW CHAIN", "r a LOG CHAIN") \
    X(TAN_, 1, 0, tan(spg_a), "r ^2 1 ADD", "") \
    X(COSINE_SQUARED_, 1, 0, (1 - spg_a) * (1 + spg_a), "a -2 MUL", "") \
    X(ASIN_, 1, 0, asin(spg_a), "1 a COSINE_SQUARED SQRT DIV", "") \
    X(ACOS_, 1, 0, acos(spg_a), "-1 a COSINE_SQUARED SQRT DIV", "") \
    X(ATAN_, 1, SPG_HIDES_, atan(spg_a), "1 a ^2 1 ADD DIV", "") \
    X(ACOT_, 1, SPG_JUMPS_ | SPG_NONZERO_, spg_a == 0 ? SPG_HALF_PI_ : atan(1 / spg_a), "-1 a ^2 1 ADD DIV", "") \
    X(ATAN2_, 2, SPG_JUMPS_ | SPG_SHRINKS_, atan2(spg_a, spg_b), "b a ^2 b ^2 ADD DIV", "a NEG a ^2 b ^2 ADD DIV") \
    X(SINH_, 1, 0, sinh(spg_a), "a COSH", "") \
    X(COSH_, 1, 0, cosh(spg_a), "a SINH", "") \
    X(TANH_, 1, SPG_HIDES_, tanh(spg_a), "a COSH ^-2", "") \
    X(LOG_COSH_, 1, SPG_SHRINKS_, spg_log_cosh_(spg_a), "a TANH", "") \
    X(ASINH_, 1, 0, asinh(spg_a), "1 a 1 HYPOT DIV", "") \
    X(ACOSH_, 1, 0, acosh(spg_a), "1 0 a COSINE_SQUARED SUB SQRT DIV", "") \
    X(ATANH_, 1, 0, atanh(spg_a), "1 a COSINE_SQUARED DIV", "") \
    X(EXP2_, 1, SPG_NONZERO_, exp2(spg_a), "r 2 LOG MUL", "") \
    X(EXPM1_, 1, SPG_HIDES_, expm1(spg_a), "a EXP", "") \
    X(LOG2_, 1, 0, log2(spg_a), "1 a 2 LOG MUL DIV", "") \
    X(LOG10_, 1, 0, log10(spg_a), "1 a 10 LOG MUL DIV", "") \
    X(LOG1P_, 1, 0, log1p(spg_a), "1 a 1 ADD DIV", "") \
    X(CBRT_, 1, 0, cbrt(spg_a), "1 3 r ^2 MUL DIV", "") \
    X(FLOOR_, 1, SPG_STEPS_, floor(spg_a), "", "") \
    X(CEIL_, 1, SPG_STEPS_, ceil(spg_a), "", "") \
    X(TRUNC_, 1, SPG_STEPS_, trunc(spg_a), "", "") \
    X(ROUND_, 1, SPG_STEPS_, round(spg_a), "", "") \
    X(RINT_, 1, SPG_STEPS_, rint(spg_a), "", "") \
    X(FMOD_, 2, SPG_JUMPS_, fmod(spg_a, spg_b), "1", "r a SUB b DIV RINT") \
    X(REMAINDER_, 2, SPG_JUMPS_, remainder(spg_a, spg_b), "1", "r a SUB b DIV RINT") \
    X(MOD_, 2, SPG_JUMPS_, spg_modulo_(spg_a, spg_b), "1", "r a SUB b DIV RINT") \
    X(COPYSIGN_, 2, SPG_JUMPS_, copysign(spg_a, spg_b), "a SIGN 1 b COPYSIGN MUL", "") \
    X(SINC_, 1, SPG_SHRINKS_, spg_sinc_(spg_a, spg_n), "a SINC", "") \
    X(ERF_, 1, SPG_HIDES_, erf(spg_a), "a ^2 NEG EXP 2 MUL -1 ACOS SQRT DIV", "") \
    X(ERFC_, 1, SPG_HIDES_ | SPG_NONZERO_, erfc(spg_a), "a ^2 NEG EXP -2 MUL -1 ACOS SQRT DIV", "") \
    X(GAMMA_, 1, SPG_NONZERO_, tgamma(spg_a), "r a POLYGAMMA MUL", "") \
    X(LGAMMA_, 1, 0, lgamma(spg_a), "a POLYGAMMA", "") \
    X(POLYGAMMA_, 1, SPG_NONZERO_, spg_polygamma_(spg_a, spg_n), "a POLYGAMMA", "")
/* clang-format on */

/* An instruction is an operation in its low byte, and spg_n above that. The first four take no
 * operands: they load slot n of the constants, the variable or the parameter that slot n of the
 * indices names, or the number n/2. */
#define SPG_NUMBER_OPERATION_(name, operands, traits, value, by_a, by_b) SPG_OP_##name,
enum {
    SPG_OP_CONSTANT_,
    SPG_OP_VARIABLE_,
    SPG_OP_PARAMETER_,
    SPG_OP_HALVES_,
    SPG_OPERATIONS_(SPG_NUMBER_OPERATION_) SPG_OP_COUNT_
};

SPG_FUNCTION bool spg_underflowed_(spg_i32 spg_traits, spg_real spg_a, spg_real spg_b,
                                   spg_real spg_r)
{
    return __builtin_expect(fabs(spg_r) < SPG_LEAST_, 0) &&
           (spg_traits & SPG_PRODUCT_   ? spg_a != 0 && spg_b != 0
            : spg_traits & SPG_SHRINKS_ ? spg_a != 0
                                        : (spg_traits & SPG_NONZERO_) != 0);
}

/* Where the chain rule may miss a derivative that exists: at 0 times infinity, and in a second
 * derivative, which sets n, at the jump of a slope. */
SPG_FUNCTION bool spg_at_kink_(spg_i32 spg_operation, spg_real spg_a, spg_real spg_b, spg_i32 spg_n)
{
    return spg_operation == SPG_OP_CHAIN_
               ? (spg_a == 0 && !spg_in_range_(spg_b)) || (spg_b == 0 && !spg_in_range_(spg_a))
           : spg_operation == SPG_OP_SIGN_
               ? spg_n && spg_a == 0
               : spg_operation == SPG_OP_ABOVE_ && spg_n && spg_a == spg_b;
}

SPG_FUNCTION spg_real spg_trusted_(spg_i32 spg_operation, spg_i32 spg_traits, spg_real spg_first,
                                   spg_real spg_last, spg_i32 spg_n, spg_real spg_r)
{
    const bool spg_hidden =
        spg_operation == SPG_OP_SELECT_
            ? !spg_in_range_(spg_last)
            : (spg_traits & SPG_HIDES_) && !(spg_in_range_(spg_first) && spg_in_range_(spg_last));
    return spg_hidden || spg_underflowed_(spg_traits, spg_first, spg_last, spg_r) ||
                   spg_at_kink_(spg_operation, spg_first, spg_last, spg_n)
               ? SPG_NAN
               : spg_r;
}

/* spg_do_ is the operation. spg_try_ is the same unless the range of spg_real or a kink puts the
 * value in doubt: then it is not finite, and nor is any value that depends on it. */
#define SPG_DEFINE_OPERATION_(name, operands, traits, value, by_a, by_b) \
    SPG_FUNCTION spg_real spg_do_##name(spg_real spg_a, spg_real spg_b, spg_real spg_c, \
                                        spg_i32 spg_n) \
    { \
        (void)spg_b, (void)spg_c, (void)spg_n; \
        return (spg_real)(value); \
    } \
    SPG_FUNCTION spg_real spg_try_##name(spg_real spg_a, spg_real spg_b, spg_real spg_c, \
                                         spg_i32 spg_n) \
    { \
        return spg_trusted_(SPG_OP_##name, traits, spg_a, spg_c, spg_n, \
                            spg_do_##name(spg_a, spg_b, spg_c, spg_n)); \
    }
SPG_OPERATIONS_(SPG_DEFINE_OPERATION_)

#endif
