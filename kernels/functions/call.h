/* Calling a function by its index, from any kernel. */
#ifndef SPGI_FUNCTIONS_CALL_H
#define SPGI_FUNCTIONS_CALL_H

#include "functions/limits.h"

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
