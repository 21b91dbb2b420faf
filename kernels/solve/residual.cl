/* Sums along the lines of a matrix, as if in twice the precision. */
#include "common.h"
#include "solve/residual_shared.h"
#include "sparsegpu/compensated.h"

typedef struct tally {
    spg_sum_ re, im;
    spg_real size;    /* the sum of the terms' sizes, or the line's norm */
    spg_real largest; /* of the entries */
} tally;

typedef struct walk {
    spg_csr_in pattern;
    SPG_GLOBAL const spg_value *values, *x, *y;
    SPG_GLOBAL const spg_index *sources; /* of the entries in `values`; null if they are in order */
    SPG_GLOBAL const spg_real *weights;
    spg_i32 job;
    spg_real zero;
} walk;

SPG_FUNCTION tally plus_entry(tally t, walk w, spg_value a, spg_index col)
{
    spg_add_product_(&t.re, &t.im, a, w.x[col], w.zero);
    t.size += spg_size_(a) * spg_size_(w.y[col]);
    t.largest = fmax(t.largest, spg_size_(a));
    return t;
}

SPG_FUNCTION tally tally_entries(walk w, spg_i64 line, spg_i64 begin, spg_i64 end, spg_i32 stride)
{
    tally t = {{0, 0}, {0, 0}, 0, 0};
    for (spg_i64 k = begin; k < end; k += stride) {
        const spg_value a = w.values[w.sources ? (spg_i64)w.sources[k] : k];
        if (w.job == SPGI_LINE_NORMS)
            t.size = hypot(t.size, spg_abs(a));
        else
            t = plus_entry(t, w, w.weights ? spg_scale(w.weights[line], spg_conj(a)) : a,
                           spg_col(w.pattern, k));
    }
    return t;
}

/* The high parts are cut to one grid, on which they add up exactly: Rump, Ogita and Oishi (2008).
 */
SPG_FUNCTION spg_sum_ sum_over_group(spg_team team, spg_sum_ mine)
{
    const spg_real bound = 4 * SPG_GROUP_SIZE * spg_group_max_real(team, fabs(mine.spg_high_));
    const spg_real grid = isfinite(2 * bound) ? bound : 0;
    const spg_real cut = (grid + mine.spg_high_) - grid;
    spg_sum_ sum;
    sum.spg_high_ = spg_group_sum_real(team, cut);
    sum.spg_low_ = spg_group_sum_real(team, mine.spg_low_ + (mine.spg_high_ - cut));
    return sum;
}

SPG_FUNCTION tally tally_over_group(spg_team team, tally t, bool norms)
{
    t.re = sum_over_group(team, t.re);
#if SPG_COMPLEX
    t.im = sum_over_group(team, t.im);
#endif
    t.largest = spg_group_max_real(team, norms ? t.size : t.largest);
    const spg_real share = t.largest > 0 ? t.size / t.largest : 0;
    const spg_real sum = spg_group_sum_real(team, norms ? share * share : t.size);
    t.size = norms ? t.largest * sqrt(sum) : sum;
    return t;
}

/* The tally of line `first` + the work-item's number, if that is one of the `count`. */
SPG_FUNCTION tally tally_tile(spg_team team, walk w, spg_i64 first, spg_i32 count)
{
    const spg_i32 id = spg_local_id();
    const spg_i64 begin = id < count ? spg_row_begin(w.pattern, first + id) : 0;
    const spg_i64 end = id < count ? spg_row_end(w.pattern, first + id) : 0;
    const bool is_long = SPG_GROUP_SIZE > 1 && end - begin > SPGI_LONG_LINE;
    tally mine = tally_entries(w, first + id, begin, is_long ? begin : end, 1);
#if SPG_GROUP_SIZE > 1
    spg_i32 next = spg_group_min_i32(team, is_long ? id : count);
    while (next < count) {
        const spg_i64 line = first + next;
        const tally share = tally_entries(w, line, (spg_i64)spg_row_begin(w.pattern, line) + id,
                                          spg_row_end(w.pattern, line), SPG_GROUP_SIZE);
        const tally whole = tally_over_group(team, share, w.job == SPGI_LINE_NORMS);
        if (id == next)
            mine = whole;
        next = spg_group_min_i32(team, is_long && id > next ? id : count);
    }
#endif
    return mine;
}

SPG_FUNCTION spg_value total_of(tally t)
{
    return spg_make(t.re.spg_high_ + t.re.spg_low_, t.im.spg_high_ + t.im.spg_low_);
}

/* Leaves the sizes of a row, `stride` apart, and returns its residual. */
SPG_FUNCTION spg_value finish_row(tally t, spg_value b, bool drops_noise,
                                  SPG_GLOBAL spg_value *sizes, spg_i64 stride)
{
    t.re = spg_plus_(t.re, -spg_re(b));
    t.im = spg_plus_(t.im, -spg_im(b));
    const spg_value r = spg_neg(total_of(t));
    const spg_real terms = t.size + spg_size_(b);
    const spg_real unit = t.largest > 0 ? t.largest : 1;
    sizes[SPGI_TERMS * stride] = spg_from_real(terms);
    sizes[SPGI_EVEN_TERMS * stride] = spg_from_real(terms / unit);
    sizes[SPGI_EVEN_RESIDUAL * stride] = spg_make(spg_re(r) / unit, spg_im(r) / unit);
    sizes[SPGI_EVEN_RHS * stride] = spg_make(spg_re(b) / unit, spg_im(b) / unit);
    sizes[SPGI_COMPONENTWISE * stride] = spg_from_real(terms > 0 ? spg_size_(r) / terms : 0);
    return drops_noise && spg_size_(r) <= SPG_EPSILON * terms ? spg_zero() : r;
}

SPG_FUNCTION spg_sum_ merged(spg_sum_ a, spg_sum_ b)
{
    a.spg_low_ += b.spg_low_;
    return spg_plus_(a, b.spg_high_);
}

/* The entries of the same rows in other ranks' columns, and x there. */
#if HAS_GHOSTS
#define GHOST_PARAMETERS , spg_csr_in G, SPG_GLOBAL const spg_value *ghost_x
#else
#define GHOST_PARAMETERS
#endif

/* A group takes `tile` lines at a time. What a job has no use for is null. */
SPG_FUNCTION void sum_lines(spg_team team, spg_csr_in pattern, SPG_GLOBAL const spg_value *values,
                            SPG_GLOBAL const spg_index *sources, spg_i32 job, spg_i32 tile,
                            spg_real zero, SPG_GLOBAL const spg_value *x,
                            SPG_GLOBAL const spg_value *y, SPG_GLOBAL const spg_value *b,
                            SPG_GLOBAL const spg_real *weights, SPG_GLOBAL spg_value *result,
                            SPG_GLOBAL spg_value *sizes GHOST_PARAMETERS)
{
    const walk w = {pattern, values, x, y, sources, weights, job, zero};
    const spg_i64 lines = spg_rows(pattern);
    const spg_i64 end = share_start(lines, tile, spg_group_id() + 1);
    for (spg_i64 first = share_start(lines, tile, spg_group_id()); first < end; first += tile) {
        const spg_i32 count = (spg_i32)min((spg_i64)tile, end - first);
        tally t = tally_tile(team, w, first, count);
#if HAS_GHOSTS
        const walk beyond = {G, G.spg_values_, ghost_x, ghost_x, sources, weights, job, zero};
        const tally more = tally_tile(team, beyond, first, count);
        t.re = merged(t.re, more.re);
        t.im = merged(t.im, more.im);
        t.size += more.size;
        t.largest = fmax(t.largest, more.largest);
#endif
        const spg_i64 line = first + spg_local_id();
        const bool mine = spg_local_id() < count;
        if (mine && job == SPGI_LINE_NORMS) {
            result[line] = spg_from_real(t.size);
        } else if (mine && job == SPGI_NORMAL_RESIDUAL) {
            result[line] = total_of(t);
            sizes[line] = spg_from_real(t.size);
        } else if (mine) {
            result[line] =
                finish_row(t, b[line], job == SPGI_RESIDUAL_ABOVE_NOISE, sizes + line, lines);
        }
    }
}
