/* A table of functions on the device, and its interpreter. This is compiled into users' programs,
 * after their constants, so every name in it starts with spg_.
 *
 * A function is one piece, or the sum of several. Pieces are placed by shape. The constants and the
 * indices of a shape's pieces lie slot by slot, so that neighbouring pieces read neighbours. */
#ifndef SPGI_FUNCTIONS_TABLE_H
#define SPGI_FUNCTIONS_TABLE_H

#include "functions/operations.h"

/* As spgi_shape_record. */
typedef struct spg_shape_ {
    spg_i32 spg_first_place, spg_count, spg_constants, spg_indices, spg_code, spg_code_end;
} spg_shape_;

typedef struct spg_functions_in {
    SPG_GLOBAL const spg_i32 *spg_records_, *spg_shape_at_, *spg_starts_, *spg_places_, *spg_code_,
        *spg_indices_;
    SPG_GLOBAL const spg_real *spg_constants_, *spg_parameters_;
    spg_i32 spg_length_, spg_variables_;
    spg_i64 spg_fingerprint_;
    spg_report spg_report_;
} spg_functions_in;

/* `starts` is null if every function is one piece. */
SPG_FUNCTION spg_functions_in spg_make_functions_in(
    SPG_GLOBAL const spg_i32 *spg_records, SPG_GLOBAL const spg_i32 *spg_shape_at,
    SPG_GLOBAL const spg_i32 *spg_starts, SPG_GLOBAL const spg_i32 *spg_places,
    SPG_GLOBAL const spg_i32 *spg_code, SPG_GLOBAL const spg_i32 *spg_indices,
    SPG_GLOBAL const spg_real *spg_constants, SPG_GLOBAL const spg_real *spg_parameters,
    spg_i32 spg_count, spg_i32 spg_variables, spg_i64 spg_fingerprint)
{
    const spg_functions_in spg_view = {spg_records, spg_shape_at,  spg_starts,      spg_places,
                                       spg_code,    spg_indices,   spg_constants,   spg_parameters,
                                       spg_count,   spg_variables, spg_fingerprint, {0}};
    return spg_view;
}

SPG_FUNCTION spg_functions_in spg_watch_functions_(spg_functions_in spg_view, spg_report spg_errors)
{
    spg_view.spg_report_ = spg_errors;
    return spg_view;
}

/* Where a function's pieces begin in `places`. */
SPG_FUNCTION spg_i64 spg_first_piece_(spg_functions_in spg_f, spg_i64 spg_i)
{
    return spg_f.spg_starts_ ? spg_f.spg_starts_[spg_i] : spg_i;
}

typedef struct spg_piece_ {
    spg_i32 spg_shape, spg_stride;
    SPG_GLOBAL const spg_i32 *spg_indices, *spg_code, *spg_code_end;
    SPG_GLOBAL const spg_real *spg_constants, *spg_parameters, *spg_x;
#ifdef SPG_WITH_INNER_SUMS_
    SPG_GLOBAL const spg_real *spg_kept; /* for the indices from spg_variables on */
    spg_i32 spg_variables, spg_sides;
#endif
} spg_piece_;

SPG_FUNCTION spg_piece_ spg_piece_at_(spg_functions_in spg_f, spg_i32 spg_place,
                                      SPG_GLOBAL const spg_real *spg_x)
{
    const spg_i32 spg_number = spg_f.spg_shape_at_[spg_place];
    SPG_GLOBAL const spg_shape_ *const spg_s =
        (SPG_GLOBAL const spg_shape_ *)spg_f.spg_records_ + spg_number;
    const spg_i32 spg_own = spg_place - spg_s->spg_first_place;
    const spg_piece_ spg_p = {spg_number,
                              spg_s->spg_count,
                              spg_f.spg_indices_ + spg_s->spg_indices + spg_own,
                              spg_f.spg_code_ + spg_s->spg_code,
                              spg_f.spg_code_ + spg_s->spg_code_end,
                              spg_f.spg_constants_ + spg_s->spg_constants + spg_own,
                              spg_f.spg_parameters_,
                              spg_x};
    return spg_p;
}

#define SPG_CONSTANT_(p, slot) ((p).spg_constants[(slot) * (p).spg_stride])
#define SPG_VARIABLE_(p, slot) ((p).spg_x[(p).spg_indices[(slot) * (p).spg_stride]])
#define SPG_PARAMETER_(p, slot) ((p).spg_parameters[(p).spg_indices[(slot) * (p).spg_stride]])

SPG_FUNCTION spg_real spg_operand_(spg_piece_ spg_p, spg_i32 spg_operation, spg_i32 spg_n)
{
    return spg_operation == SPG_OP_CONSTANT_   ? SPG_CONSTANT_(spg_p, spg_n)
           : spg_operation == SPG_OP_VARIABLE_ ? SPG_VARIABLE_(spg_p, spg_n)
           : spg_operation == SPG_OP_HALVES_   ? (spg_real)spg_n / 2
                                               : SPG_PARAMETER_(spg_p, spg_n);
}

#define SPG_INTERPRET_OPERATION_(name, operands, traits, value, by_a, by_b) \
    case SPG_OP_##name: \
        if (SPG_OP_##name < spg_limit) { \
            spg_depth -= (operands)-1; \
            spg_top = spg_try_##name((operands) == 1 ? spg_top : spg_stack[spg_depth], \
                                     (operands) == 3 ? spg_stack[spg_depth + 1] : spg_top, \
                                     spg_top, spg_n); \
        } \
        break;

/* Runs postfix code with the top of the stack in a register. `spg_limit` is a constant, which drops
 * the operations from it on, and with them their registers. A value in doubt is not finite. */
SPG_FUNCTION spg_real spg_interpret_(spg_piece_ spg_p, spg_real *spg_stack, spg_i32 spg_limit)
{
    spg_real spg_top = 0;
    spg_i32 spg_depth = 0;
    for (SPG_GLOBAL const spg_i32 *spg_next = spg_p.spg_code; spg_next < spg_p.spg_code_end;
         spg_next++) {
        const spg_i32 spg_operation = *spg_next & 255;
        const spg_i32 spg_n = *spg_next >> 8;
        if (spg_operation <= SPG_OP_HALVES_) {
            spg_stack[spg_depth++] = spg_top;
            spg_top = spg_operand_(spg_p, spg_operation, spg_n);
            continue;
        }
        switch (spg_operation) {
            SPG_OPERATIONS_(SPG_INTERPRET_OPERATION_)
        }
    }
    return spg_top;
}

SPG_FUNCTION bool spg_may_call_(spg_functions_in spg_f, spg_i64 spg_fingerprint, spg_i64 spg_i,
                                spg_i64 spg_x_length)
{
    if (spg_f.spg_fingerprint_ != spg_fingerprint) {
        spg_fail_(spg_f.spg_report_, SPG_OTHER_TABLE_, 0, 0);
        return false;
    }
    return spg_require_(spg_f.spg_report_, SPG_BAD_FUNCTION_, spg_i, spg_f.spg_length_) &&
           (spg_f.spg_variables_ == 0 || spg_require_(spg_f.spg_report_, SPG_BAD_VARIABLE_,
                                                      spg_f.spg_variables_ - 1, spg_x_length));
}

#endif
