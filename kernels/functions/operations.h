/* The operations of expressions, listed once for the host and the device. Each has a name, a count
 * of operands, its value, and its partial derivatives by the first two operands.
 *
 * The operands are spg_a, spg_b and spg_c, and spg_n is a small number in the instruction. A
 * derivative is postfix text, in which a, b and n stand for those and r for the value; "" is zero.
 * The list runs from cheap to costly, so an interpreter can leave out its tail. */
#ifndef SPGI_FUNCTIONS_OPERATIONS_H
#define SPGI_FUNCTIONS_OPERATIONS_H

SPG_FUNCTION spg_real spg_whole_power_(spg_real spg_base, spg_i32 spg_n)
{
    spg_real spg_power = 1;
    for (spg_i32 spg_left = spg_n < 0 ? -spg_n : spg_n; spg_left > 0; spg_left /= 2) {
        spg_power = spg_left % 2 ? spg_power * spg_base : spg_power;
        spg_base *= spg_base;
    }
    return spg_n < 0 ? 1 / spg_power : spg_power;
}

/* The n-th derivative of the digamma function: the recurrence up to a large argument, and there the
 * asymptotic series, whose coefficients are Bernoulli's B(2k) over (2k)!. */
SPG_FUNCTION spg_real spg_polygamma_(spg_real spg_z, spg_i32 spg_n)
{
    const spg_real spg_over[] = {12,       -720,     30240,
                                 -1209600, 47900160, -(spg_real)1307674368000 / 691};
    if (!(spg_z > -100000))
        return SPG_NAN;
    spg_real spg_factorial = 1;
    for (spg_i32 spg_k = 2; spg_k <= spg_n; spg_k++)
        spg_factorial *= (spg_real)spg_k;
    spg_real spg_sum = 0;
    while (spg_z < (spg_real)(16 + spg_n)) {
        spg_sum += spg_whole_power_(spg_z, -spg_n - 1);
        spg_z += 1;
    }
    const spg_real spg_power = spg_whole_power_(spg_z, -spg_n);
    spg_sum += (spg_n == 0 ? -log(spg_z) : spg_power / (spg_real)spg_n) + spg_power / (2 * spg_z);
    spg_real spg_term = spg_power * (spg_real)(spg_n + 1) / (spg_z * spg_z);
    for (spg_i32 spg_k = 1; spg_k <= 6; spg_k++) {
        spg_sum += spg_term / spg_over[spg_k - 1];
        spg_term *= (spg_real)((2 * spg_k + spg_n) * (2 * spg_k + spg_n + 1)) / (spg_z * spg_z);
    }
    return (spg_n % 2 ? spg_factorial : -spg_factorial) * spg_sum;
}

/* CHAIN is the product of the chain rule. A zero wins over a NaN or an infinity, so that a branch
 * which was not taken leaves no trace. SELECT takes the condition last. */
/* clang-format off */
#define SPG_OPERATIONS_(X) \
    X(ADD_, 2, spg_a + spg_b, "1", "1") \
    X(SUB_, 2, spg_a - spg_b, "1", "-1") \
    X(MUL_, 2, spg_a * spg_b, "b", "a") \
    X(CHAIN_, 2, spg_a == 0 || spg_b == 0 ? 0 : spg_a * spg_b, "b", "a") \
    X(DIV_, 2, spg_a / spg_b, "1 b DIV", "r b DIV NEG") \
    X(NEG_, 1, -spg_a, "-1", "") \
    X(POWI_, 1, spg_whole_power_(spg_a, spg_n), "n a POWI CHAIN", "") \
    X(SELECT_, 3, spg_c != 0 ? spg_b : spg_a, "", "") \
    X(LT_, 2, spg_a < spg_b, "", "") \
    X(LE_, 2, spg_a <= spg_b, "", "") \
    X(EQ_, 2, spg_a == spg_b, "", "") \
    X(NE_, 2, spg_a != spg_b, "", "") \
    X(AND_, 2, spg_a != 0 && spg_b != 0, "", "") \
    X(OR_, 2, spg_a != 0 || spg_b != 0, "", "") \
    X(NOT_, 1, spg_a == 0, "", "") \
    X(MAX_, 2, fmax(spg_a, spg_b), "b a LT b a LE ADD 0.5 MUL", "a b LT a b LE ADD 0.5 MUL") \
    X(MIN_, 2, fmin(spg_a, spg_b), "a b LT a b LE ADD 0.5 MUL", "b a LT b a LE ADD 0.5 MUL") \
    X(ABS_, 1, fabs(spg_a), "a SIGN", "") \
    X(SIGN_, 1, spg_a > 0 ? 1 : spg_a < 0 ? -1 : spg_a, "", "") \
    X(STEP_, 2, spg_a > 0 ? 1 : spg_a < 0 ? 0 : spg_a == 0 ? spg_b : spg_a, "", "a NOT") \
    X(SQRT_, 1, sqrt(spg_a), "0.5 r DIV", "") \
    X(EXP_, 1, exp(spg_a), "r", "") \
    X(LOG_, 1, log(spg_a), "1 a DIV", "") \
    X(SIN_, 1, sin(spg_a), "a COS", "") \
    X(COS_, 1, cos(spg_a), "a SIN NEG", "") \
    X(POW_, 2, pow(spg_a, spg_b), "b a b 1 SUB POW CHAIN", "r a LOG CHAIN") \
    X(TAN_, 1, tan(spg_a), "r r MUL 1 ADD", "") \
    X(ASIN_, 1, asin(spg_a), "1 1 a SUB 1 a ADD MUL SQRT DIV", "") \
    X(ACOS_, 1, acos(spg_a), "-1 1 a SUB 1 a ADD MUL SQRT DIV", "") \
    X(ATAN_, 1, atan(spg_a), "1 a a MUL 1 ADD DIV", "") \
    X(ATAN2_, 2, atan2(spg_a, spg_b), "b a a MUL b b MUL ADD DIV", "a NEG a a MUL b b MUL ADD DIV") \
    X(SINH_, 1, sinh(spg_a), "a COSH", "") \
    X(COSH_, 1, cosh(spg_a), "a SINH", "") \
    X(TANH_, 1, tanh(spg_a), "1 r r MUL SUB", "") \
    X(ASINH_, 1, asinh(spg_a), "1 a 1 HYPOT DIV", "") \
    X(ACOSH_, 1, acosh(spg_a), "1 a 1 SUB a 1 ADD MUL SQRT DIV", "") \
    X(ATANH_, 1, atanh(spg_a), "1 1 a SUB 1 a ADD MUL DIV", "") \
    X(EXP2_, 1, exp2(spg_a), "r 2 LOG MUL", "") \
    X(EXPM1_, 1, expm1(spg_a), "a EXP", "") \
    X(LOG2_, 1, log2(spg_a), "1 a 2 LOG MUL DIV", "") \
    X(LOG10_, 1, log10(spg_a), "1 a 10 LOG MUL DIV", "") \
    X(LOG1P_, 1, log1p(spg_a), "1 a 1 ADD DIV", "") \
    X(CBRT_, 1, cbrt(spg_a), "1 3 r r MUL MUL DIV", "") \
    X(HYPOT_, 2, hypot(spg_a, spg_b), "a 1 r DIV CHAIN", "b 1 r DIV CHAIN") \
    X(FLOOR_, 1, floor(spg_a), "", "") \
    X(CEIL_, 1, ceil(spg_a), "", "") \
    X(TRUNC_, 1, trunc(spg_a), "", "") \
    X(ROUND_, 1, round(spg_a), "", "") \
    X(RINT_, 1, rint(spg_a), "", "") \
    X(FMOD_, 2, fmod(spg_a, spg_b), "1", "a b DIV TRUNC NEG") \
    X(REMAINDER_, 2, remainder(spg_a, spg_b), "1", "a b DIV RINT NEG") \
    X(MOD_, 2, spg_a - spg_b * floor(spg_a / spg_b), "1", "a b DIV FLOOR NEG") \
    X(COPYSIGN_, 2, copysign(spg_a, spg_b), "a SIGN 1 b COPYSIGN MUL", "") \
    X(ERF_, 1, erf(spg_a), "a a MUL NEG EXP 2 MUL -1 ACOS SQRT DIV", "") \
    X(ERFC_, 1, erfc(spg_a), "a a MUL NEG EXP -2 MUL -1 ACOS SQRT DIV", "") \
    X(GAMMA_, 1, tgamma(spg_a), "r a POLYGAMMA MUL", "") \
    X(LGAMMA_, 1, lgamma(spg_a), "a POLYGAMMA", "") \
    X(POLYGAMMA_, 1, spg_polygamma_(spg_a, spg_n), "a POLYGAMMA", "")
/* clang-format on */

/* An instruction is an operation in its low byte, and spg_n above that. The first four take no
 * operands: they load slot n of the constants, the variable or the parameter that slot n of the
 * indices names, or the number n/2. */
#define SPG_NUMBER_OPERATION_(name, operands, value, by_a, by_b) SPG_OP_##name,
enum {
    SPG_OP_CONSTANT_,
    SPG_OP_VARIABLE_,
    SPG_OP_PARAMETER_,
    SPG_OP_HALVES_,
    SPG_OPERATIONS_(SPG_NUMBER_OPERATION_) SPG_OP_COUNT_
};

#define SPG_DEFINE_OPERATION_(name, operands, value, by_a, by_b) \
    SPG_FUNCTION spg_real spg_do_##name(spg_real spg_a, spg_real spg_b, spg_real spg_c, \
                                        spg_i32 spg_n) \
    { \
        (void)spg_b, (void)spg_c, (void)spg_n; \
        return (spg_real)(value); \
    }
SPG_OPERATIONS_(SPG_DEFINE_OPERATION_)

#endif
