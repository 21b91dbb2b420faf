/* Dual coordinate descent. Each group is one team, which owns every TEAMS-th sample of
 * the working set and updates them in a shuffled order, without waiting for the other groups. The
 * weights have a last element for the bias, which is 0 if there is none. */
#include "learn/losses.h"

/* The teams that share a w, and this one's place among them. */
#ifndef TEAMS
#define TEAMS spg_group_count()
#define TEAM_NUMBER spg_group_id()
#endif

/* Holding a row's first entries in registers shortens the time from reading w to updating it,
 * which is when other teams' updates go unseen. */
#define HELD 4
#define PIECE (HELD * SPG_TEAM_WIDTH)

typedef struct piece {
    spg_index cols[HELD]; /* -1 past the row's end */
    spg_real values[HELD];
} piece;

/* A lone group has nothing to share, and is all that runs where the atomics are missing. */
SPG_FUNCTION spg_real read_weight(spg_vector_inout w, spg_index j)
{
#if SPG_VALUE_BITS == 32 || SPG_HAS_ATOMICS64
    if (TEAMS > 1)
        return spg_atomic_load(&SPG_AT(w, j));
#endif
    return SPG_AT(w, j);
}

SPG_FUNCTION void add_to_weight(spg_vector_inout w, spg_index j, spg_real term)
{
#if SPG_VALUE_BITS == 32 || SPG_HAS_ATOMICS64
    if (TEAMS > 1)
        spg_atomic_add(&SPG_AT(w, j), term);
    else
#endif
        SPG_AT(w, j) += term;
}

SPG_FUNCTION piece load_piece(spg_csr_in X, spg_i64 first, spg_i64 end)
{
    piece p;
    SPG_UNROLL
    for (spg_i32 i = 0; i < HELD; i++) {
        const spg_i64 k = first + i * SPG_TEAM_WIDTH + spg_team_lane();
        p.cols[i] = k < end ? spg_col(X, k) : -1;
        p.values[i] = k < end ? spg_entry(X, k) : 0;
    }
    return p;
}

SPG_FUNCTION spg_real dot_piece(piece p, spg_vector_inout w)
{
    spg_real weights[HELD];
    SPG_UNROLL
    for (spg_i32 i = 0; i < HELD; i++)
        weights[i] = p.cols[i] >= 0 ? read_weight(w, p.cols[i]) : 0;
    spg_real sum = 0;
    SPG_UNROLL
    for (spg_i32 i = 0; i < HELD; i++)
        sum += p.values[i] * weights[i];
    return sum;
}

SPG_FUNCTION void add_piece(spg_real factor, piece p, spg_vector_inout w)
{
    SPG_UNROLL
    for (spg_i32 i = 0; i < HELD; i++)
        if (p.cols[i] >= 0)
            add_to_weight(w, p.cols[i], factor * p.values[i]);
}

typedef struct row {
    spg_i64 begin, end;
    piece head;
    spg_real bias; /* in one lane only */
} row;

SPG_FUNCTION row load_row(spg_csr_in X, spg_index i, bool wanted, spg_real bias)
{
    row r;
    r.begin = wanted ? spg_row_begin(X, i) : 0;
    r.end = wanted ? spg_row_end(X, i) : 0;
    r.head = load_piece(X, r.begin, r.end);
    r.bias = wanted && spg_team_lane() == SPG_TEAM_WIDTH - 1 ? bias : 0;
    return r;
}

SPG_FUNCTION spg_real dot_row(spg_csr_in X, row r, spg_vector_inout w)
{
    spg_real sum = 0;
    for (spg_i64 k = r.begin + PIECE; k < r.end; k += PIECE)
        sum += dot_piece(load_piece(X, k, r.end), w);
    return sum + dot_piece(r.head, w);
}

SPG_FUNCTION void add_row(spg_real factor, spg_csr_in X, row r, spg_vector_inout w)
{
    if (factor == 0)
        return;
    add_piece(factor, r.head, w);
    if (r.bias != 0)
        add_to_weight(w, spg_cols(X), factor * r.bias);
    for (spg_i64 k = r.begin + PIECE; k < r.end; k += PIECE)
        add_piece(factor, load_piece(X, k, r.end), w);
}

SPG_FUNCTION spg_u64 scrambled(spg_u64 bits)
{
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15UL;
    return (bits ^ bits >> 29) * 0xD6E8FEB86659FD93UL;
}

/* A permutation of 0 to count − 1 for each key: one of `bits` bits, applied until it lands there.
 */
SPG_FUNCTION spg_i64 shuffled(spg_i64 place, spg_i64 count, spg_i32 bits, spg_u64 key)
{
    const spg_u64 mask = ((spg_u64)1 << bits) - 1;
    spg_u64 at = (spg_u64)place;
    do {
        SPG_UNROLL
        for (spg_i32 round = 0; round < 3; round++) {
            at = (at * (0x2545F491 + 2 * (spg_u64)round) + (key >> (36 - 12 * round))) & mask;
            at ^= at >> (bits / 2 + 1);
        }
    } while (at >= (spg_u64)count);
    return (spg_i64)at;
}

/* Where a team is in its passes over its own samples: every TEAMS-th from `first`. */
typedef struct tour {
    spg_i64 first, share, place;
    spg_i32 bits;
    spg_u64 key;
} tour;

SPG_FUNCTION spg_i32 bits_below(spg_i64 limit)
{
    spg_i32 bits = 0;
    while ((spg_i64)1 << bits < limit)
        bits++;
    return bits;
}

/* A device may run its groups in waves. Were the same samples always in the last, convergence would
 * take up to ten times the epochs, so each launch deals them out anew. */
SPG_FUNCTION tour start_tour(spg_i64 count, spg_u64 seed)
{
    const spg_i64 teams = TEAMS;
    tour t;
    t.first = shuffled(TEAM_NUMBER, teams, bits_below(teams), scrambled(seed));
    t.share = (count + teams - 1) / teams;
    t.place = 0;
    t.bits = bits_below(t.share);
    t.key = scrambled(scrambled(seed) + (spg_u64)t.first);
    return t;
}

/* A place in the working set, or just past its end. */
SPG_FUNCTION spg_i64 next_place(tour *t)
{
    if (t->place == t->share) {
        t->place = 0;
        t->key = scrambled(t->key + 1);
    }
    return shuffled(t->place++, t->share, t->bits, t->key) * TEAMS + t->first;
}

/* Every sample has the bias, so its weight would let few be updated at once. The samples therefore
 * see only the part `exposure` of its way from `anchor`. */
SPG_FUNCTION spg_real seen_bias(spg_real weight, spg_real anchor, spg_real exposure)
{
    return exposure == 1 ? weight : anchor + exposure * (weight - anchor);
}

SPG_FUNCTION void move_anchor(spg_vector_in w, spg_real exposure, spg_vector_inout anchor)
{
    if (spg_global_id() == 0)
        SPG_AT(anchor, 0) = seen_bias(SPG_AT(w, spg_length(w) - 1), SPG_AT(anchor, 0), exposure);
}

/* `chosen` is null if the working set is the first `count` samples. Each team leaves in `promises`
 * what its updates would have gained had there been no others. */
SPG_FUNCTION void descend(spg_team team, SAMPLE_PARAMETERS, spg_csr_in X, spg_vector_in norms,
                          spg_real bias, spg_vector_in anchor, spg_real exposure,
                          SPG_GLOBAL const spg_index *chosen, spg_i64 count, spg_i64 steps,
                          spg_u64 seed, spg_vector_inout alphas, spg_vector_inout w,
                          spg_vector_inout promises)
{
    tour t = start_tour(count, seed);
    spg_real promise = 0;
    for (spg_i64 step = 0; step < steps; step++) {
        const spg_i64 place = next_place(&t);
        const bool busy = place < count;
        const spg_index i = !busy ? 0 : chosen ? chosen[place] : (spg_index)place;
        const sample s = SAMPLE_AT(i);
        const spg_real norm = SPG_AT(norms, i) + exposure * bias * bias;
        const spg_real old = busy ? SPG_AT(alphas, i) : 0;
        const row r = load_row(X, i, busy, bias);

        const spg_real bias_weight = r.bias != 0 ? read_weight(w, spg_cols(X)) : 0;
        spg_real part = dot_row(X, r, w);
        if (r.bias != 0)
            part += r.bias * seen_bias(bias_weight, SPG_AT(anchor, 0), exposure);
        const spg_real margin = s.sign * spg_team_sum(team, part);
        const spg_real alpha = busy ? best_alpha(s, margin, old, norm) : old;
        add_row(s.sign * (alpha - old), X, r, w);

        spg_team_barrier();
        if (alpha != old && spg_team_lane() == 0) {
            SPG_AT(alphas, i) = alpha;
            promise -=
                change_in_dual(s, margin, old, alpha) + norm * (alpha - old) * (alpha - old) / 2;
        }
        spg_team_barrier();
    }
    if (spg_team_lane() == 0)
        SPG_AT(promises, TEAM_NUMBER) = promise;
}

/* w += Σ α·sign·x. A shuffled order keeps the partial sums, and so their rounding, small. */
SPG_FUNCTION void sum_samples(SAMPLE_PARAMETERS, spg_csr_in X, spg_real bias, spg_vector_in alphas,
                              spg_vector_inout w)
{
    tour t = start_tour(spg_rows(X), 0);
    for (spg_i64 step = 0; step < t.share; step++) {
        const spg_i64 i = next_place(&t);
        if (i < spg_rows(X))
            add_row(SAMPLE_AT(i).sign * SPG_AT(alphas, i), X, load_row(X, (spg_index)i, true, bias),
                    w);
        spg_team_barrier();
    }
}

/* Adding and subtracting `splitter` rounds a term to a grid on which every partial sum is exact, so
 * the order of the atomics cannot matter. What is left is so small that its own rounding is lost in
 * the last place of the result. After Rump, Ogita and Oishi (2008). */
SPG_FUNCTION void add_split(spg_real term, spg_real splitter, spg_index j, spg_vector_inout w,
                            spg_vector_inout remainders)
{
    const spg_real coarse = (term + splitter) - splitter;
    add_to_weight(w, j, coarse);
    if (term != coarse)
        add_to_weight(remainders, j, term - coarse);
}

/* w + remainders = Σ α·sign·x, from zeros. */
SPG_FUNCTION void sum_exactly(SAMPLE_PARAMETERS, spg_csr_in X, spg_real bias, spg_vector_in alphas,
                              spg_real splitter, spg_vector_inout w, spg_vector_inout remainders)
{
    for (spg_i64 i = TEAM_NUMBER; i < spg_rows(X); i += TEAMS) {
        const spg_real factor = SAMPLE_AT(i).sign * SPG_AT(alphas, i);
        SPG_TEAM_FOR_LINE (spg_row_line_if(X, i, factor != 0), k)
            add_split(factor * spg_entry(X, k), splitter, spg_col(X, k), w, remainders);
        if (factor * bias != 0 && spg_team_lane() == 0)
            add_split(factor * bias, splitter, spg_cols(X), w, remainders);
        spg_team_barrier();
    }
}
