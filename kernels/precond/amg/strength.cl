/* Measuring the rows of a level, and its couplings; see strength.c. */
#include "operator/defects.h"
#include "precond/amg/rows.h"
#include "precond/amg/strength_shared.h"

#define DOMINANCE ((spg_real)0.2f)
#define TOO_SKEW ((spg_real)0.03f)
#define STRETCHED ((spg_real)0.25f)
#define OBLIQUE ((spg_real)0.15f)

enum { QUADRILATERALS_ROW = 9 };

/* The diagonal entry is phase / inverse_root². Both are 0 where it is. */
SPG_FUNCTION void split_diagonal(spg_csr_in A, SPG_GLOBAL spg_value *phases,
                                 SPG_GLOBAL spg_real *inverse_roots)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A))
        return;
    const spg_value entry = entry_or_zero(A, (spg_index)row, (spg_index)row);
    const spg_real size = spg_abs(entry);
    phases[row] = size > 0 ? spg_make(spg_re(entry) / size, spg_im(entry) / size) : spg_zero();
    inverse_roots[row] = size > 0 ? 1 / sqrt(size) : 0;
}

#define COUPLING_PARAMETERS \
    spg_team team, spg_i32 shift, spg_csr_in A, spg_i32 block, spg_i32 by_size, \
        SPG_GLOBAL const spg_value *phases, SPG_GLOBAL const spg_real *inverse_roots

#define COUPLING(row, col, entry) \
    (node_of(col, block) == node_of((spg_index)row, block) ? 0 \
     : by_size ? spg_abs(entry) * inverse_roots[row] * inverse_roots[col] \
               : -spg_re(spg_mul(spg_conj(phases[row]), entry)))

/* Two rows may differ by a mere factor, so very unlike ones are also compared with equal diagonals.
 */
SPG_FUNCTION spg_real skew_part(spg_csr_in A, SPG_GLOBAL const spg_value *phases,
                                SPG_GLOBAL const spg_real *inverse_roots, spg_index row,
                                spg_index col, spg_value entry)
{
    const spg_value mine = spg_mul(spg_conj(phases[row]), entry);
    const spg_value mirror = spg_mul(phases[col], spg_conj(entry_or_zero(A, col, row)));
    const spg_real ratio = inverse_roots[col] / inverse_roots[row];
    const spg_value scaled =
        ratio > 8 || 8 * ratio < 1 ? spg_scale(ratio, spg_scale(ratio, mirror)) : mirror;
    return fmin(spg_abs(spg_sub(mine, mirror)), spg_abs(spg_sub(mine, scaled))) / 2;
}

/* `inherited` holds the size of the terms that made each row, and is null on the first level. */
SPG_FUNCTION void measure_rows(COUPLING_PARAMETERS, spg_i32 hermitian, spg_real noise,
                               SPG_GLOBAL const spg_real *inherited, SPG_GLOBAL spg_value *scales,
                               SPG_GLOBAL spg_value *weights, SPG_GLOBAL spg_real *magnitudes,
                               SPG_GLOBAL spg_real *largest, SPG_GLOBAL spg_u8 *skewed,
                               SPG_GLOBAL spg_u8 *stretched, SPG_GLOBAL spg_index *notes)
{
    FOR_MY_ROWS (row, spg_rows(A)) {
        const bool present = row < spg_rows(A);
        const spg_real root = present && inverse_roots[row] > 0 ? 1 / inverse_roots[row] : 0;
        spg_real norm = 0, plain = 0, skew = 0, most = 0, contrary = 0;
        FOR_LANE_ENTRIES (k, A, row, 1, present) {
            const spg_index col = spg_col(A, k);
            const spg_value entry = spg_entry(A, k);
            norm += spg_abs(entry) * (hermitian && root > 0 ? inverse_roots[col] * root : 1);
            plain += spg_abs(entry);
            const spg_real coupling = COUPLING(row, col, entry);
            most = fmax(most, coupling);
            contrary = fmax(contrary, -coupling);
            if (!hermitian && col != row)
                skew += skew_part(A, phases, inverse_roots, (spg_index)row, col, entry);
        }
        norm = OVER_LANES(sum_real, norm);
        plain = OVER_LANES(sum_real, plain);
        skew = OVER_LANES(sum_real, skew);
        most = OVER_LANES(max_real, most);
        contrary = OVER_LANES(max_real, contrary);
        if (present && LANE == 0) {
            const spg_real diagonal = root * root;
            const spg_real magnitude = inherited ? inherited[row] : norm;
            const bool counts = diagonal > noise * magnitude || (!inherited && diagonal > 0);
            const spg_real scale =
                counts ? fmax(norm, (spg_real)1.5f * skew * (skew / diagonal)) : 0;
            scales[row] = spg_scale(scale, phases[row]);
            weights[row] = spg_scale(counts ? 1 / scale : 0, spg_conj(phases[row]));
            magnitudes[row] = magnitude;
            /* Scaled, a light row among heavy ones looks dominant, though it follows them. */
            const bool dominant = fmax(norm, plain) <= (1 + DOMINANCE) * diagonal;
            largest[row] = counts && most > 0 && !dominant ? most : LEFT_OUT;
            skewed[row] = skew > TOO_SKEW * diagonal;
            stretched[row] = !skewed[row] && contrary > STRETCHED * most &&
                             spg_row_end(A, row) - spg_row_begin(A, row) >= QUADRILATERALS_ROW;
            if (!inherited && !counts && norm > 0)
                note_defect(notes, SPGI_ZERO_PIVOT, (spg_index)row);
        }
    }
}

/* Scatters the numbers below 2^31, one to one but for the two that are states. */
SPG_FUNCTION spg_i32 priority_of(spg_u32 node)
{
    for (spg_i32 round = 0; round < 2; round++) {
        node = (node * 0x2C1B3C6Du + 0x297A2D39u) & ROOT;
        node ^= node >> 15;
    }
    return max(NO_ROOT + 1, min((spg_i32)node, ROOT - 1));
}

/* Also gives each node its first state. `stretched` and `tallies` may be null. */
SPG_FUNCTION void mark_couplings(COUPLING_PARAMETERS, SPG_GLOBAL const spg_real *largest,
                                 SPG_GLOBAL const spg_u8 *stretched, spg_real to_join,
                                 spg_real to_smooth, SPG_GLOBAL spg_u8 *strengths,
                                 SPG_GLOBAL spg_i32 *states, SPG_GLOBAL spg_i32 *tallies)
{
    FOR_MY_ROWS (row, spg_rows(A)) {
        const bool present = row < spg_rows(A);
        const spg_real mine = present ? largest[row] : 0;
        spg_real lumped = 0;
        FOR_LANE_ENTRIES (k, A, row, 1, present) {
            const spg_index col = spg_col(A, k);
            const spg_real theirs = largest[col];
            const spg_real coupling = COUPLING(row, col, spg_entry(A, k));
            const spg_real least =
                stretched && (stretched[row] | stretched[col]) ? STRONG_IF_STRETCHED : 0;
            spg_i32 strength = 0;
            if (mine > 0 && theirs > 0 && coupling > 0)
                strength = (1 + (spg_i32)((FULL_STRENGTH - 0.5f) * (coupling / mine))) |
                           (coupling >= fmax(least, to_smooth) * mine ? SMOOTHS : 0) |
                           (coupling >= fmax(least, to_join) * fmax(mine, theirs) ? MUTUAL : 0);
            strengths[k] = (spg_u8)strength;
            lumped -= theirs > 0 && !(strength & SMOOTHS) ? coupling : 0;
        }
        lumped = OVER_LANES(sum_real, lumped);
        if (!present || LANE != 0)
            continue;
        if (tallies && stretched[row])
            spg_fetch_add_i32(tallies + STRETCHED_ROWS, 1);
        if (tallies && mine > 0 && lumped * inverse_roots[row] * inverse_roots[row] > OBLIQUE)
            spg_fetch_add_i32(tallies + OBLIQUE_ROWS, 1);
        const spg_index node = node_of((spg_index)row, block);
        if (node * block == row)
            states[node] = priority_of((spg_u32)node);
    }
}
