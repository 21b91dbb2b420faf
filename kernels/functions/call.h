/* Calling a function by its index, from any kernel. */
#ifndef SPGI_FUNCTIONS_CALL_H
#define SPGI_FUNCTIONS_CALL_H

#include "functions/limits.h"

/* spg_outlined_ is spg_try_ as a call, for tables with many uses of a long operation. Equal calls
 * still merge. The test for NaN hides where the value came from: NVIDIA's assembler takes a product
 * of two f32 results of one function for a square, and drops a fabs around it. */
#define SPG_DEFINE_OUTLINED_(name, operands, traits, value, by_a, by_b) \
    SPG_OUTLINED_ __attribute__((__const__)) \
    spg_real spg_one_##name(spg_real spg_a, spg_real spg_b, spg_real spg_c, spg_i32 spg_n) \
    { \
        return spg_try_##name(spg_a, spg_b, spg_c, spg_n); \
    } \
    SPG_FUNCTION spg_real spg_outlined_##name(spg_real spg_a, spg_real spg_b, spg_real spg_c, \
                                              spg_i32 spg_n) \
    { \
        const spg_real spg_r = spg_one_##name(spg_a, spg_b, spg_c, spg_n); \
        return spg_a == spg_a ? spg_r : SPG_NAN; \
    }
SPG_OPERATIONS_(SPG_DEFINE_OUTLINED_)

/* Given a table's generated `piece` and its `careful`, defines `call`, which sums the pieces of a
 * function, and again with care if that is in doubt. */
#define SPG_DEFINE_CALL_(call, piece, careful, fingerprint) \
    SPG_FUNCTION spg_real call(spg_functions_in spg_f, spg_i64 spg_i, \
                               SPG_GLOBAL const spg_real *spg_x, spg_i64 spg_x_length) \
    { \
        if (!spg_may_call_(spg_f, fingerprint, spg_i, spg_x_length)) \
            return SPG_NAN; \
        const spg_i64 spg_begin = spg_first_piece_(spg_f, spg_i); \
        const spg_i64 spg_end = spg_first_piece_(spg_f, spg_i + 1); \
        spg_real spg_sum = 0; \
        for (spg_i64 spg_k = spg_begin; spg_k < spg_end; spg_k++) \
            spg_sum += piece(spg_piece_at_(spg_f, spg_f.spg_places_[spg_k], spg_x)); \
        if (spg_in_range_(spg_sum)) \
            return spg_sum; \
        spg_wide_ spg_total = {0, 0, 0}; \
        for (spg_i64 spg_k = spg_begin; spg_k < spg_end; spg_k++) \
            spg_total = spg_wide_add_( \
                spg_total, careful(spg_piece_at_(spg_f, spg_f.spg_places_[spg_k], spg_x))); \
        return spg_narrow_(spg_total); \
    }

#endif
