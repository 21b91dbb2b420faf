/* Factors a diagonal block F in local memory, and leaves the inverses of its factors in its place:
 *     F⁻¹ = M′ᵀ·S·M,   S = diag(|d| / d),   M = |D|^−½·L⁻¹·P,
 * where d are the pivots, and M′ is M, its conjugate, or for LU the second side's |D|^−½·U⁻ᵀ. Row k
 * of M belongs to the k-th pivot and its columns to the rows of F, so nothing else sees the
 * pivoting.
 *
 * This is Gauss-Jordan elimination: L⁻¹ grows in the columns that are done, and U⁻¹ in the rows.
 * Rows are not swapped but marked as done, and are divided by their pivots only on the way out. */
#include "factor/multifrontal/fronts.h"

#define T(row, col) block[(row) * (BLOCK + 1) + (col)]
#define PIVOTS (block + BLOCK * (BLOCK + 1))
#define INVERSES (PIVOTS + BLOCK)
#define SHEARS (INVERSES + BLOCK)

#define ROW_LANES SPG_MIN(SPG_GROUP_SIZE, BLOCK)
#define COL_LANES (SPG_GROUP_SIZE / ROW_LANES)
#define AT_ONCE 4
#define LARGE_INVERSE 100
#define IS_LU (PIVOTING == SPGI_ROW_PIVOTING)

SPG_FUNCTION bool holds(spg_u64 set, spg_i32 i) { return set >> i & 1; }

SPG_FUNCTION spg_u64 without(spg_u64 set, spg_i32 i) { return set & ~((spg_u64)1 << i); }

SPG_FUNCTION float size_of(spg_value x) { return (float)(fabs(spg_re(x)) + fabs(spg_im(x))); }

/* The largest entry among some rows of a column: its size, with its row in the last six bits. Every
 * work-item finds it, so that none waits for another. 0 if there are no rows. */
SPG_FUNCTION spg_i32 largest_key(SPG_LOCAL const spg_value *block, spg_u64 rows, spg_i32 col)
{
#if SPG_SHUFFLE_WIDTH >= 32 && SPG_GROUP_SIZE >= 32
#define SEARCHERS 32
#else
#define SEARCHERS 1
#endif
    spg_i32 key = 0;
    for (spg_i32 i = spg_local_id() % SEARCHERS; i < BLOCK; i += SEARCHERS)
        if (holds(rows, i))
            key = max(key,
                      (spg_i32)((spg_bits_of_f32(size_of(T(i, col))) & 0x7FFFFFC0u) | (spg_u32)i));
#if SEARCHERS > 1
    SPG_UNROLL
    for (spg_i32 step = SEARCHERS / 2; step > 0; step /= 2)
        key = max(key, spg_shuffle_i32_(key, spg_local_id() % SEARCHERS ^ step));
#endif
    return key;
}

SPG_FUNCTION float size_in(spg_i32 key) { return spg_f32_of_bits((spg_u32)key & ~63u); }

typedef struct choice {
    spg_i32 row;
    spg_i32 partner; /* of a 2 × 2 pivot, or -1 */
} choice;

/* Rook pivoting: Ashcraft, Grimes and Lewis (1998). It ends at a diagonal entry that is large in
 * its column, or at an entry that is the largest in two columns whose diagonals are small. */
SPG_FUNCTION choice search_like_a_rook(SPG_LOCAL const spg_value *block, spg_u64 left,
                                       spg_i32 start)
{
    choice found = {start, -1};
    for (float before = 0;;) {
        const spg_i32 key = largest_key(block, without(left, found.row), found.row);
        if (!(2 * size_of(T(found.row, found.row)) < size_in(key))) {
            found.partner = -1;
            return found;
        }
        if (!(size_in(key) > before))
            return found;
        before = size_in(key);
        found.partner = found.row;
        found.row = key & 63;
    }
}

/* A 2 × 2 pivot [a b; b c] becomes two 1 × 1 pivots: adding t times the partner's row and column
 * makes the first a + 2b + c, which is about as large as b. */
SPG_FUNCTION spg_value shear(SPG_LOCAL spg_value *block, spg_i32 size, spg_u64 left, choice c,
                             bool hermitian)
{
    const bool paired = c.partner >= 0;
    const spg_i32 p = c.row;
    const spg_i32 q = paired ? c.partner : p;
    const spg_value b = T(q, p);
    const spg_value t = !paired                    ? spg_zero()
                        : SPG_COMPLEX && hermitian ? spg_scale(1 / spg_abs(b), spg_conj(b))
                                                   : spg_one();
    const spg_value corner = spg_add(spg_add(T(p, p), T(q, q)), spg_scale(2, spg_mul(t, b)));
    spg_barrier();
    FOR_IN_GROUP (i, 0, paired ? size : 0) {
        T(p, i) = i == p ? corner : spg_mul_add(t, T(q, i), T(p, i));
        if (i != p && holds(left, i))
            T(i, p) = spg_mul_add(conjugate_if(hermitian, t), T(i, q), T(i, p));
    }
    spg_barrier();
    return t;
}

/* A symmetric block takes its pivot's row from the column, so that rounding cannot part the two. */
SPG_FUNCTION void subtract_pivot(SPG_LOCAL spg_value *block, spg_i32 size, spg_u64 left, spg_i32 p,
                                 spg_i32 q, spg_value inverse, bool hermitian)
{
    for (spg_i32 i = spg_local_id() % ROW_LANES; i < size; i += ROW_LANES) {
        if (i == p || !(IS_LU || holds(left, i)))
            continue;
        const spg_value multiple = spg_neg(spg_mul(T(i, q), inverse));
        if (PIVOTING == SPGI_NO_PIVOTING && spg_local_id() < ROW_LANES)
            T(p, i) = spg_conj(T(i, q));
        const spg_i32 from = holds(left, i) ? 0 : q;
        for (spg_i32 base = spg_local_id() / ROW_LANES; base < size; base += AT_ONCE * COL_LANES) {
            spg_value sums[AT_ONCE];
            SPG_UNROLL
            for (spg_i32 u = 0; u < AT_ONCE; u++) {
                const spg_i32 j = base + u * COL_LANES;
                const bool mirrored = !IS_LU && holds(left, j);
                sums[u] = spg_mul_add(
                    multiple,
                    conjugate_if(mirrored && hermitian, T(mirrored ? j : p, mirrored ? q : j)),
                    T(i, j));
            }
            SPG_UNROLL
            for (spg_i32 u = 0; u < AT_ONCE; u++)
                if (base + u * COL_LANES != q && base + u * COL_LANES >= from)
                    T(i, base + u * COL_LANES) = sums[u];
        }
    }
}

/* Entry (k, u) of L⁻¹, with both counted by pivots. */
SPG_FUNCTION spg_value of_inverse(SPG_LOCAL const spg_value *block, SPG_LOCAL const spg_i32 *rows,
                                  spg_i32 k, spg_i32 u)
{
    if (u >= k)
        return spg_from_real(u == k);
    return spg_neg(spg_mul(T(rows[k], IS_LU ? u : rows[u]), INVERSES[u]));
}

/* Returns whether this work-item stored an entry large enough to cost digits. */
SPG_FUNCTION bool store_inverses(SPG_LOCAL const spg_value *block, SPG_LOCAL const spg_i32 *rows,
                                 spg_i32 size, SPG_GLOBAL spg_value *corner, spg_i64 ld,
                                 spg_i64 side_stride)
{
    bool large = false;
    for (spg_i32 k = spg_local_id() % ROW_LANES; k < size; k += ROW_LANES) {
        const spg_real scale = 1 / sqrt(spg_abs(PIVOTS[k]));
        for (spg_i32 u = spg_local_id() / ROW_LANES; u < size; u += COL_LANES) {
            spg_value entry = of_inverse(block, rows, k, u);
            if (PIVOTING == SPGI_ROOK_PIVOTING && u > 0)
                entry = spg_mul_add(SHEARS[u - 1], of_inverse(block, rows, k, u - 1), entry);
            corner[rows[u] * ld + k] = spg_scale(scale, entry);
            large |= size_of(spg_scale(scale, entry)) > LARGE_INVERSE;
            if (IS_LU)
                corner[side_stride + u * ld + k] =
                    spg_scale(scale, u >= k ? spg_from_real(u == k)
                                            : spg_neg(spg_mul(T(rows[u], k), INVERSES[u])));
        }
    }
    return large;
}

/* The columns beyond `size` are zeros, since an elimination takes a few at once. */
SPG_FUNCTION void load_block(SPG_LOCAL spg_value *block, spg_i32 size,
                             SPG_GLOBAL const spg_value *corner, spg_i64 ld, spg_i64 side_stride,
                             bool hermitian)
{
    FOR_IN_GROUP (at, 0, size * BLOCK) {
        const spg_i32 i = at % BLOCK;
        const spg_i32 j = at / BLOCK;
        if (i >= j && i < size)
            T(i, j) = corner[j * ld + i];
        if (i > j)
            T(j, i) =
                i < size ? conjugate_if(hermitian, corner[side_stride + j * ld + i]) : spg_zero();
    }
}

/* For a Cholesky block too ill-conditioned to invert: stores L itself, from the rows of U that
 * elimination left above the diagonal, and does the trsm by substitution, which is slow. */
SPG_FUNCTION void substitute(SPG_LOCAL const spg_value *block, spg_i32 size, spg_i32 end,
                             SPG_GLOBAL spg_value *corner, spg_i64 ld)
{
    FOR_IN_GROUP (i, 0, size)
        for (spg_i32 k = 0; k < size; k++)
            corner[k * ld + i] = k > i ? spg_zero()
                                       : spg_scale(1 / sqrt(spg_abs(PIVOTS[k])),
                                                   k == i ? PIVOTS[k] : spg_conj(T(k, i)));
    FOR_IN_GROUP (i, size, end) {
        for (spg_i32 k = 0; k < size; k++) {
            spg_value sum = corner[k * ld + i];
            for (spg_i32 u = 0; u < k; u++)
                sum = spg_sub(sum, spg_mul(corner[u * ld + i], T(u, k)));
            corner[k * ld + i] = spg_mul(sum, INVERSES[k]);
        }
        for (spg_i32 k = 0; k < size; k++)
            corner[k * ld + i] = spg_scale(sqrt(spg_abs(PIVOTS[k])), corner[k * ld + i]);
    }
}

SPG_FUNCTION void record_pivots(SPG_LOCAL const spg_value *block, SPG_LOCAL const spg_i32 *rows,
                                spg_i32 size, spg_i32 first, bool hermitian, spg_real tiny,
                                spg_real least, SPG_GLOBAL spg_value *pivots,
                                SPG_GLOBAL spg_value *signs, SPG_GLOBAL spg_i32 *pivot_rows,
                                SPG_GLOBAL spg_i32 *tallies)
{
    FOR_IN_GROUP (k, 0, size) {
        const spg_i32 j = first + k;
        pivots[j] = PIVOTS[k];
        if (PIVOTING != SPGI_NO_PIVOTING) {
            signs[j] = SPG_COMPLEX && !hermitian ? spg_scale(spg_abs(PIVOTS[k]), INVERSES[k])
                                                 : spg_from_real(spg_re(PIVOTS[k]) < 0 ? -1 : 1);
            pivot_rows[j] = first + rows[k];
        } else if (!(spg_re(PIVOTS[k]) > tiny)) {
            spg_fetch_max_i32(tallies + SPGI_FAILED, 0x7FFFFFFF - j);
        } else if (spg_re(PIVOTS[k]) <= least) {
            raise_flag(tallies + SPGI_SUSPECT);
        }
    }
}

/* A pivot of at most `tiny` is perturbed to `least`. With no pivoting it is a failure, and one of
 * at most `least` is suspect. LU takes the `old_rows` as its pivots if they are given. The arrays
 * by column start at the factor's first. */
SPG_FUNCTION void factor_block(FRONT_PARAMETERS, spg_i32 column, spg_i32 hermitian, spg_real tiny,
                               spg_real least, spg_i32 substitutes,
                               SPG_GLOBAL const spg_i32 *old_rows, SPG_LOCAL spg_value *block,
                               SPG_LOCAL spg_i32 *rows, SPG_GLOBAL spg_value *pivots,
                               SPG_GLOBAL spg_value *signs, SPG_GLOBAL spg_i32 *pivot_rows,
                               SPG_GLOBAL spg_i32 *tallies)
{
    const spgi_front f = front_at(fronts, task_at(tasks, spg_group_id()).front);
    const spg_i32 size = min(BLOCK, f.width - column);
    SPG_GLOBAL spg_value *const corner = panels + in_panel(f, column, column);
    load_block(block, size, corner, f.size, side_stride, hermitian);
    FOR_IN_GROUP (k, 0, IS_LU && old_rows ? size : 0)
        rows[k] = old_rows[f.first + column + k] - f.first - column;
    spg_u64 left = ~(spg_u64)0 >> (64 - size);
    choice c = {0, -1};
    spg_i32 perturbed = 0;
    spg_i32 negative = 0;
    for (spg_i32 k = 0, lowest = 0; k < size; k++) {
        spg_barrier();
        spg_value t = spg_zero();
        if (PIVOTING == SPGI_ROOK_PIVOTING) {
            const choice second = {c.partner, -1};
            while (!holds(left, lowest))
                lowest++;
            c = c.partner >= 0 ? second : search_like_a_rook(block, left, lowest);
            t = shear(block, size, left, c, hermitian);
        } else {
            c.row = !IS_LU ? k : old_rows ? rows[k] : largest_key(block, left, k) & 63;
        }
        const spg_i32 col = IS_LU ? k : c.row;
        spg_value d = hermitian ? spg_from_real(spg_re(T(c.row, col))) : T(c.row, col);
        if (PIVOTING != SPGI_NO_PIVOTING && fabs(spg_re(d)) + fabs(spg_im(d)) <= tiny) {
            d = spg_from_real(spg_re(d) < 0 ? -least : least);
            perturbed++;
        }
        negative += spg_re(d) < 0;
        const spg_value inverse = spg_div(spg_one(), d);
        if (spg_local_id() == 0 && !old_rows)
            rows[k] = c.row;
        if (spg_local_id() == 0) {
            PIVOTS[k] = d;
            INVERSES[k] = inverse;
            SHEARS[k] = t;
        }
        left = without(left, c.row);
        subtract_pivot(block, size, left, c.row, col, inverse, hermitian);
    }
    spg_barrier();
    if (PIVOTING == SPGI_NO_PIVOTING && substitutes)
        substitute(block, size, f.size - column, corner, f.size);
    else if (store_inverses(block, rows, size, corner, f.size, side_stride) &&
             PIVOTING == SPGI_NO_PIVOTING)
        raise_flag(tallies + SPGI_SUSPECT);
    record_pivots(block, rows, size, f.first + column, hermitian, tiny, least, pivots, signs,
                  pivot_rows, tallies);
    if (spg_local_id() == 0 && perturbed)
        spg_fetch_add_i32(tallies + SPGI_PERTURBED, perturbed);
    if (spg_local_id() == 0 && negative && hermitian)
        spg_fetch_add_i32(tallies + SPGI_NEGATIVE, negative);
}
