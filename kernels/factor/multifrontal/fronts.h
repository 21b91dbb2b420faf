/* Finding things in the fronts. */
#ifndef SPGI_KERNELS_FRONTS_H
#define SPGI_KERNELS_FRONTS_H

#include "analysis/fronts_shared.h"
#include "common.h"
#include "factor/multifrontal/sizes_shared.h"

/* The type of the panels, for kernels in the matrix's type. */
#if defined(NARROWED) && NARROWED && SPG_COMPLEX
typedef spg_c32 stored;
SPG_FUNCTION spg_value widened(stored x) { return spg_make(x.spg_re_, x.spg_im_); }
SPG_FUNCTION stored narrowed(spg_value x)
{
    const stored made = {(float)spg_re(x), (float)spg_im(x)};
    return made;
}
#else
#if defined(NARROWED) && NARROWED
typedef float stored;
#else
typedef spg_value stored;
#endif
SPG_FUNCTION spg_value widened(stored x) { return x; }
SPG_FUNCTION stored narrowed(spg_value x) { return x; }
#endif

/* An LU factor's second side lies `side_stride` behind its first; that is 0 for the other kinds. */
#define FRONT_PARAMETERS \
    SPG_GLOBAL const spg_i64 *fronts, SPG_GLOBAL const spg_i32 *tasks, \
        SPG_GLOBAL spg_value *panels, spg_i64 side_stride

SPG_FUNCTION spgi_front front_at(SPG_GLOBAL const spg_i64 *fronts, spg_i32 number)
{
    return ((SPG_GLOBAL const spgi_front *)fronts)[number];
}

SPG_FUNCTION spgi_front_task task_at(SPG_GLOBAL const spg_i32 *tasks, spg_i64 number)
{
    return ((SPG_GLOBAL const spgi_front_task *)tasks)[number];
}

SPG_FUNCTION spg_i64 in_panel(spgi_front f, spg_i32 row, spg_i32 col)
{
    return f.panel_at + (spg_i64)col * f.size + row;
}

/* `row` and `col` count in the front. */
SPG_FUNCTION spg_i64 in_update(spgi_front f, spg_i32 side, spg_i32 row, spg_i32 col)
{
    const spg_i64 border = f.size - f.width;
    const spg_i64 j = col - f.width;
    return f.update_at + side * (border * (border + 1) >> 1) + (j * (2 * border - j - 1) >> 1) +
           (row - f.width);
}

SPG_FUNCTION spg_value times_power_of_two(spg_value x, spg_i32 exponent)
{
    return spg_make(ldexp(spg_re(x), exponent), SPG_COMPLEX ? ldexp(spg_im(x), exponent) : 0);
}

#endif
