/* A sparse matrix times a row-major dense one.
 *
 * A span is SPAN neighbouring columns, which are loaded from B at once. A row of the result takes
 * several lanes, which take PARTS spans each in turn, times a team that shares out its entries.
 *
 * A matrix with long rows is cut into pieces, which are sorted by length so that neighbours finish
 * together. The pieces of a cut row leave their sums in `partials` for add_pieces. */
#include "common.h"

/* A row of up to `longest` entries is one piece. Longer pieces of a very long row keep the chain
 * of their sums as short as they are. */
SPG_FUNCTION spg_index piece_length(spg_index length, spg_index longest)
{
    while (length / longest > 2 * longest)
        longest *= 2;
    return longest;
}

/* `cut` receives the pieces of rows that have several. */
SPG_FUNCTION void count_pieces(spg_csr_in A, spg_index longest, SPG_GLOBAL spg_index *pieces,
                               SPG_GLOBAL spg_index *cut)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A))
        return;
    const spg_index length = spg_row_end(A, row) - spg_row_begin(A, row);
    const spg_index count =
        length <= longest ? 1 : (length - 1) / piece_length(length, longest) + 1;
    pieces[row] = count;
    cut[row] = count > 1 ? count : 0;
}

/* The counts are scanned by now. A piece's target is its row, or ~n for partial sum n. */
SPG_FUNCTION void list_pieces(spg_csr_in A, spg_index longest, SPG_GLOBAL const spg_index *pieces,
                              SPG_GLOBAL const spg_index *cut, SPG_GLOBAL spg_index *begins,
                              SPG_GLOBAL spg_index *targets, SPG_GLOBAL spg_i32 *keys,
                              SPG_GLOBAL spg_index *partial_rows)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(A))
        return;
    const spg_index length = spg_row_end(A, row) - spg_row_begin(A, row);
    const spg_index step = piece_length(length, longest);
    const spg_index count = pieces[row + 1] - pieces[row];
    for (spg_index i = 0; i < count; i++) {
        const spg_index size = min(step, length - i * step);
        begins[pieces[row] + i] = spg_row_begin(A, row) + i * step;
        targets[pieces[row] + i] = count > 1 ? ~(cut[row] + i) : (spg_index)row;
        keys[pieces[row] + i] = 255 - (spg_i32)min((size + 7) / 16, (spg_index)255);
        if (count > 1)
            partial_rows[cut[row] + i] = (spg_index)row;
    }
    if (row == spg_rows(A) - 1)
        begins[pieces[row + 1]] = spg_nnz(A);
}

/* Lays the pieces out in their order, as a begin, an end and a target each. */
SPG_FUNCTION void order_pieces(SPG_GLOBAL const spg_index *order, spg_index count,
                               SPG_GLOBAL const spg_index *begins,
                               SPG_GLOBAL const spg_index *targets, SPG_GLOBAL spg_index *pieces)
{
    const spg_i64 i = spg_global_id();
    if (i >= count)
        return;
    pieces[3 * i] = begins[order[i]];
    pieces[3 * i + 1] = begins[order[i] + 1];
    pieces[3 * i + 2] = targets[order[i]];
}

SPG_FUNCTION void add_pieces(SPG_GLOBAL const spg_index *partial_rows, spg_index count,
                             SPG_GLOBAL const spg_value *partials, spg_value alpha, spg_value beta,
                             spg_dense_inout C)
{
    const spg_i64 first = spg_global_id() / spg_cols(C);
    const spg_i64 col = spg_global_id() % spg_cols(C);
    if (first >= count || (first > 0 && partial_rows[first - 1] == partial_rows[first]))
        return;
    const spg_index row = partial_rows[first];
    spg_index end = (spg_index)first + 1;
    for (spg_index step = 1; end < count && partial_rows[end] == row; step *= 2)
        end += min(step, count - end);
    end = lower_bound(partial_rows, (spg_index)first, end, row + 1);
    spg_value sum = spg_zero();
    _Pragma("unroll 8") for (spg_i64 i = first; i < end; i++) sum =
        spg_add(sum, partials[i * spg_cols(C) + col]);
    store_result(&SPG_AT2(C, row, col), alpha, sum, beta);
}

#ifdef SPAN

#if ALIGNED
typedef struct __attribute__((aligned(16))) span {
#else
typedef struct span {
#endif
    spg_value at[SPAN];
} span;

/* `count` is the number of columns that are left. */
SPG_FUNCTION span load_span(SPG_GLOBAL const spg_value *place, spg_index count)
{
    if (ALIGNED || count >= SPAN)
        return *(SPG_GLOBAL const span *)place;
    span loaded;
    SPG_UNROLL
    for (spg_i32 i = 0; i < SPAN; i++)
        loaded.at[i] = i < count ? place[i] : spg_zero();
    return loaded;
}

/* A work-item's columns of B. */
typedef struct strip {
    SPG_GLOBAL const spg_value *first;
    spg_index ld;
    spg_i32 step;  /* from one part to the next */
    spg_i32 count; /* the columns from the first on */
} strip;

/* Adds `depth` entries, with all their loads in flight at once. */
SPG_FUNCTION void add_entries(spg_csr_in A, bool conjugate, spg_index k, spg_i32 depth, strip B,
                              span *sums)
{
    spg_value entries[DEPTH];
    span loaded[DEPTH][PARTS];
    SPG_UNROLL
    for (spg_i32 d = 0; d < depth; d++) {
        SPG_GLOBAL const spg_value *const row =
            B.first + (spg_i64)spg_col(A, (spg_i64)k + d * SPG_TEAM_WIDTH) * B.ld;
        entries[d] = conjugate_if(conjugate, spg_entry(A, (spg_i64)k + d * SPG_TEAM_WIDTH));
        SPG_UNROLL
        for (spg_i32 part = 0; part < PARTS; part++)
            loaded[d][part] = load_span(row + part * B.step, B.count - part * B.step);
    }
    SPG_UNROLL
    for (spg_i32 d = 0; d < depth; d++) {
        SPG_UNROLL
        for (spg_i32 i = 0; i < PARTS * SPAN; i++)
            sums[i / SPAN].at[i % SPAN] = spg_mul_add(entries[d], loaded[d][i / SPAN].at[i % SPAN],
                                                      sums[i / SPAN].at[i % SPAN]);
    }
}

SPG_FUNCTION void sum_entries(spg_csr_in A, bool conjugate, spg_index begin, spg_index end, strip B,
                              span *sums)
{
    /* Counting down from the end cannot overflow. */
    spg_index left = end - begin - spg_team_lane();
    _Pragma("unroll 1") for (; left > (DEPTH - 1) * SPG_TEAM_WIDTH; left -= DEPTH * SPG_TEAM_WIDTH)
        add_entries(A, conjugate, end - left, DEPTH, B, sums);
    if (DEPTH > 2 && left > SPG_TEAM_WIDTH) {
        add_entries(A, conjugate, end - left, SPG_MIN(2, DEPTH), B, sums);
        left -= 2 * SPG_TEAM_WIDTH;
    }
    if (DEPTH > 1 && left > 0)
        add_entries(A, conjugate, end - left, 1, B, sums);
}

SPG_FUNCTION void store_span(spg_dense_inout C, spg_index row, spg_index col, bool at_once,
                             spg_value alpha, span sum, spg_value beta)
{
    if (ALIGNED && at_once) {
        SPG_GLOBAL span *const place = (SPG_GLOBAL span *)&SPG_AT2(C, row, col);
        SPG_UNROLL
        for (spg_i32 i = 0; i < SPAN; i++)
            sum.at[i] = spg_mul(alpha, sum.at[i]);
        if (!spg_is_zero(beta)) {
            const span old = *place;
            SPG_UNROLL
            for (spg_i32 i = 0; i < SPAN; i++)
                sum.at[i] = spg_mul_add(beta, old.at[i], sum.at[i]);
        }
        *place = sum;
        return;
    }
    SPG_UNROLL
    for (spg_i32 i = 0; i < SPAN; i++)
        if (col + i < spg_cols(C))
            store_result(&SPG_AT2(C, row, col + i), alpha, sum.at[i], beta);
}

/* Null `pieces` stand for the rows. A row has 2^lane_bits lanes, which cover the columns:
 * exactly, if they take several parts. */
SPG_FUNCTION void multiply(spg_team team, spg_csr_in A, spg_i32 conjugate,
                           SPG_GLOBAL const spg_index *pieces, spg_index count, spg_i32 lane_bits,
                           spg_value alpha, SPG_GLOBAL const spg_value *B, spg_index ld,
                           spg_value beta, spg_dense_inout C, spg_i32 c_is_aligned,
                           SPG_GLOBAL spg_value *partials)
{
    const spg_i64 piece = spg_team_id() >> lane_bits;
    const spg_index col = (spg_index)(spg_team_id() & ((1 << lane_bits) - 1)) * SPAN;
    const bool busy = piece < count && col < spg_cols(C);
    spg_index begin = 0, end = 0, target = (spg_index)piece;
    if (busy && pieces) {
        begin = pieces[3 * piece];
        end = pieces[3 * piece + 1];
        target = pieces[3 * piece + 2];
    } else if (busy) {
        begin = spg_row_begin(A, piece);
        end = spg_row_end(A, piece);
    }
    const strip mine = {B + col, ld, SPAN << lane_bits, (spg_i32)(spg_cols(C) - col)};
    span sums[PARTS];
    SPG_UNROLL
    for (spg_i32 i = 0; i < PARTS * SPAN; i++)
        sums[i / SPAN].at[i % SPAN] = spg_zero();
    sum_entries(A, conjugate, begin, end, mine, sums);
    SPG_UNROLL
    for (spg_i32 i = 0; i < PARTS * SPAN; i++)
        sums[i / SPAN].at[i % SPAN] = spg_team_sum(team, sums[i / SPAN].at[i % SPAN]);
    if (!busy || spg_team_lane() != 0)
        return;
    SPG_UNROLL
    for (spg_i32 part = 0; part < PARTS; part++) {
        const spg_index first = col + part * mine.step;
        if (target >= 0) {
            store_span(C, target, first, c_is_aligned, alpha, sums[part], beta);
            continue;
        }
        SPG_UNROLL
        for (spg_i32 i = 0; i < SPAN; i++)
            if (first + i < spg_cols(C))
                partials[(spg_i64)~target * spg_cols(C) + first + i] = sums[part].at[i];
    }
}

#endif
