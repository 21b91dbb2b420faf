/* The product on the stored arrays, balanced by cutting the matrix into tiles of equal work.
 *
 * The merge path is the entries with a mark after each row; cut it every STEP items. A cut that
 * falls within the first SLACK entries of a row moves back to the row's start, so only long rows
 * are split. Tile t leaves its piece of a row that began earlier and ends here in place 2t, and
 * that of a row that goes on in place 2t + 1. */
#include "ops/spmv/pieces.h"
#include "ops/spmv/spmv_shared.h"

typedef struct tile {
    spg_index first_row, end_row, first_entry, end_entry;
} tile;

/* `partition` holds a row and an entry for each cut. */
SPG_FUNCTION tile tile_at(SPG_GLOBAL const spg_index *partition, spg_i64 number)
{
    const tile found = {partition[2 * number], partition[2 * number + 2], partition[2 * number + 1],
                        partition[2 * number + 3]};
    return found;
}

/* `flags` gets whether any row is split, and whether any tile has short rows. */
SPG_FUNCTION void partition_merge_path(spg_csr_in A, spg_i64 step, spg_i64 slack, spg_i64 tiles,
                                       SPG_GLOBAL spg_index *partition, SPG_GLOBAL spg_i32 *flags)
{
    const spg_i64 number = spg_global_id();
    if (number > tiles)
        return;
    const spg_i64 item = min(number * step, (spg_i64)spg_rows(A) + spg_nnz(A));
    spg_index row = 0;
    for (spg_index last = spg_rows(A); row < last;) {
        const spg_index middle = last - (last - row) / 2;
        if ((spg_i64)middle + spg_row_begin(A, middle) <= item)
            row = middle;
        else
            last = middle - 1;
    }
    const bool splits = item - row - spg_row_begin(A, row) > slack;
    partition[2 * number] = row;
    partition[2 * number + 1] = splits ? (spg_index)(item - row) : spg_row_begin(A, row);
    const spg_i64 later = row + step / SPGI_LONG_ROW + 2;
    if (splits)
        raise_flag(flags);
    if (later <= spg_rows(A) && later + spg_row_begin(A, later) <= item + step)
        raise_flag(flags + 1);
}

#ifdef CONJUGATE

/* The cuts, and the room for the rows that they split. */
typedef struct tiling {
    SPG_GLOBAL const spg_index *partition;
    SPG_GLOBAL spg_value *pieces;
    SPG_GLOBAL spg_i32 *counters;
    spg_i32 step, slack;
} tiling;

/* A whole team calls this with the piece of a row in tile `number`. */
SPG_FUNCTION void finish_piece(spg_team team, spg_csr_in A, tiling tiles, spg_i64 number,
                               spg_index row, spg_value sum, spg_value alpha, spg_value beta,
                               spg_vector_inout y)
{
    const spg_i64 first = ((spg_i64)row + spg_row_begin(A, row) + tiles.slack) / tiles.step;
    const spg_i64 last = ((spg_i64)row + spg_row_end(A, row)) / tiles.step;
    const split_row split = {2 * first + 1, 2 * last, 2, (spg_i32)(last - first + 1),
                             tiles.counters + last};
    if (join_pieces(team, tiles.pieces, split, min(2 * number + 1, 2 * last), &sum))
        store_result(&SPG_AT(y, row), alpha, sum, beta);
}

#if SPG_TEAM_WIDTH == 1

/* Two sums keep two additions in flight. */
SPG_FUNCTION spg_value sum_entries(spg_team team, spg_csr_in A, spg_index k, spg_index end,
                                   spg_vector_in x)
{
    spg_value even = spg_zero();
    spg_value odd = spg_zero();
    for (; k < end - 1; k += 2) {
        even =
            spg_mul_add(conjugate_if(CONJUGATE, spg_entry(A, k)), SPG_AT(x, spg_col(A, k)), even);
        odd = spg_mul_add(conjugate_if(CONJUGATE, spg_entry(A, k + 1)),
                          SPG_AT(x, spg_col(A, k + 1)), odd);
    }
    if (k < end)
        even =
            spg_mul_add(conjugate_if(CONJUGATE, spg_entry(A, k)), SPG_AT(x, spg_col(A, k)), even);
    return spg_add(even, odd);
}

#else

#define AT_ONCE 4

SPG_FUNCTION spg_value sum_entries(spg_team team, spg_csr_in A, spg_index begin, spg_index end,
                                   spg_vector_in x)
{
    spg_value sum = spg_zero();
    spg_i64 k = (spg_i64)begin + spg_team_lane();
#pragma unroll 1
    for (spg_i32 left = (spg_i32)(end - k); left > 0; left -= AT_ONCE * SPG_TEAM_WIDTH) {
        spg_index cols[AT_ONCE];
        spg_value entries[AT_ONCE];
        spg_value gathered[AT_ONCE];
        SPG_UNROLL
        for (spg_i32 u = 0; u < AT_ONCE; u++)
            if (u * SPG_TEAM_WIDTH < left) {
                cols[u] = stream_col(A, k + u * SPG_TEAM_WIDTH);
                entries[u] = stream_value(&spg_entry(A, k + u * SPG_TEAM_WIDTH));
            }
        issue_loads();
        SPG_UNROLL
        for (spg_i32 u = 0; u < AT_ONCE; u++)
            if (u * SPG_TEAM_WIDTH < left)
                gathered[u] = SPG_AT(x, cols[u]);
        issue_loads();
        SPG_UNROLL
        for (spg_i32 u = 0; u < AT_ONCE; u++)
            if (u * SPG_TEAM_WIDTH < left)
                sum = spg_mul_add(conjugate_if(CONJUGATE, entries[u]), gathered[u], sum);
        k += AT_ONCE * SPG_TEAM_WIDTH;
    }
    return spg_team_sum(team, sum);
}

#endif

/* A team whose sums hold no barrier walks a tile, row by row: on a CPU, or where rows are long. It
 * needs no local memory, which leaves all the first-level cache to x. */
SPG_FUNCTION void walk_tiles(spg_i64 count, spg_team team, spg_csr_in A,
                             SPG_GLOBAL const spg_index *partition, SPG_GLOBAL spg_value *pieces,
                             SPG_GLOBAL spg_i32 *counters, spg_i32 step, spg_i32 slack,
                             spg_value alpha, spg_vector_in x, spg_value beta, spg_vector_inout y)
{
    if (spg_team_id() >= count)
        return;
    const tiling tiles = {partition, pieces, counters, step, slack};
    const tile mine = tile_at(partition, spg_team_id());
    spg_index k = mine.first_entry;
    spg_index row_begin = spg_row_begin(A, mine.first_row);
    spg_index row_end = spg_row_end(A, min(mine.first_row, spg_rows(A) - 1));
    for (spg_index row = mine.first_row; row < mine.end_row || k < mine.end_entry; row++) {
        const spg_index next_end = spg_row_end(A, min(row + 1, spg_rows(A) - 1));
        const spg_index end = min(row_end, mine.end_entry);
        const spg_value sum = sum_entries(team, A, k, end, x);
        if (k > row_begin || row == mine.end_row)
            finish_piece(team, A, tiles, spg_team_id(), row, sum, alpha, beta, y);
        else if (spg_team_lane() == 0)
            store_result(&SPG_AT(y, row), alpha, sum, beta);
        k = row_begin = end;
        row_end = next_end;
    }
}

#ifdef SLOTS

#define SCATTERED_AT_ONCE 3

/* Guesses the row of entry k as if the tile's rows were of one length, and searches if that is
 * more than one off. */
SPG_FUNCTION spg_index row_in_tile(spg_csr_in A, tile mine, float rows_per_entry, spg_index k)
{
    const spg_index last = min(mine.end_row, spg_rows(A) - 1);
    const spg_index guess =
        mine.first_row + min((spg_index)(((float)(k - mine.first_entry) + 0.5f) * rows_per_entry),
                             last - mine.first_row);
    if (k < spg_row_begin(A, guess))
        return k >= spg_row_begin(A, guess - 1) ? guess - 1
                                                : row_of_entry(A, k, mine.first_row, guess - 2);
    if (k >= spg_row_end(A, guess))
        return k < spg_row_end(A, guess + 1) ? guess + 1 : row_of_entry(A, k, guess + 2, last);
    return guess;
}

/* Sums some columns in local memory, which spares the cache's atomics. A slot serves the first
 * column that asks for it, which is likely to be a frequent one. Only a native add is fast enough:
 * a compare-and-swap loop took twice the time of no slots at all. */
SPG_FUNCTION bool add_in_slot(SPG_LOCAL spg_i32 *owners, SPG_LOCAL spg_real *sums, spg_i32 col,
                              spg_value term)
{
#if SLOTS > 0
    /* The skew keeps a grid's lines apart, and whole sectors together. */
    const spg_u32 slot = ((spg_u32)col + (spg_u32)col / SLOTS * 292) % SLOTS;
    const spg_i32 owner = spg_local_compare_swap_i32(owners + slot, -1, col);
    if (owner >= 0 && owner != col)
        return false;
#ifdef __CUDACC__
    atomicAdd(sums + slot, term);
#elif SPG_VALUE_BITS == 64
    SPG_ASM_("red.shared.add.f64 [%0], %1;" : : "l"((spg_u64)(sums + slot)), "d"(term) : "memory");
#else
    SPG_ASM_("red.shared.add.f32 [%0], %1;" : : "l"((spg_u64)(sums + slot)), "f"(term) : "memory");
#endif
#endif
    return SLOTS > 0;
}

SPG_FUNCTION void scatter_tile(SPG_LOCAL spg_i32 *owners, SPG_LOCAL spg_real *sums, spg_csr_in A,
                               tile mine, spg_value alpha, spg_vector_in x, spg_vector_inout y)
{
    const spg_i32 count = (spg_i32)(mine.end_entry - mine.first_entry);
    const float rows_per_entry = (float)(mine.end_row - mine.first_row) / (float)count;
    for (spg_i32 first = spg_local_id(); first < count;
         first += SCATTERED_AT_ONCE * SPG_GROUP_SIZE) {
        spg_index cols[SCATTERED_AT_ONCE];
        spg_value terms[SCATTERED_AT_ONCE];
        SPG_UNROLL
        for (spg_i32 i = 0; i < SCATTERED_AT_ONCE; i++) {
            const spg_i32 at = first + i * SPG_GROUP_SIZE;
            cols[i] = at < count ? stream_col(A, mine.first_entry + at) : -1;
            terms[i] = at < count ? stream_value(&spg_entry(A, mine.first_entry + at)) : spg_zero();
        }
        SPG_UNROLL
        for (spg_i32 i = 0; i < SCATTERED_AT_ONCE; i++) {
            const spg_i32 at = min(first + i * SPG_GROUP_SIZE, count - 1);
            const spg_value factor =
                SPG_AT(x, row_in_tile(A, mine, rows_per_entry, mine.first_entry + at));
            terms[i] = spg_mul(conjugate_if(CONJUGATE, terms[i]), scaled_by(alpha, factor));
        }
        SPG_UNROLL
        for (spg_i32 i = 0; i < SCATTERED_AT_ONCE; i++)
            if (cols[i] >= 0 && !add_in_slot(owners, sums, (spg_i32)cols[i], terms[i]))
                spg_atomic_add(&SPG_AT(y, cols[i]), terms[i]);
    }
}

/* y += alpha·Aᵀ·x */
SPG_FUNCTION void scatter_tiles(SPG_LOCAL spg_i32 *owners, SPG_LOCAL spg_real *sums, spg_csr_in A,
                                SPG_GLOBAL const spg_index *partition, spg_i64 tiles,
                                spg_i32 tiles_each, spg_value alpha, spg_vector_in x,
                                spg_vector_inout y)
{
    for (spg_i32 slot = spg_local_id(); slot < SLOTS; slot += SPG_GROUP_SIZE) {
        owners[slot] = -1;
        sums[slot] = 0;
    }
    spg_barrier();
    const spg_i64 first = spg_group_id() * tiles_each;
    for (spg_i64 number = first; number < min(first + tiles_each, tiles); number++)
        scatter_tile(owners, sums, A, tile_at(partition, number), alpha, x, y);
    spg_barrier();
    for (spg_i32 slot = spg_local_id(); slot < SLOTS; slot += SPG_GROUP_SIZE)
        if (owners[slot] >= 0)
            spg_atomic_add(&SPG_AT(y, owners[slot]), spg_from_real(sums[slot]));
}
#endif

#endif

#ifdef ITEMS

/* A gap after every 16 products keeps rows of even length off each other's banks. */
#define PADDED(at) ((at) + ((at) >> 4))

SPG_FUNCTION void stage_products(spg_csr_in A, tile mine, spg_vector_in x,
                                 SPG_LOCAL spg_value *products)
{
    const spg_i32 count = (spg_i32)(mine.end_entry - mine.first_entry);
    spg_index cols[ITEMS];
    spg_value entries[ITEMS];
    spg_value gathered[ITEMS];
    SPG_UNROLL
    for (spg_i32 i = 0; i < ITEMS; i++) {
        const spg_i32 at = i * SPG_GROUP_SIZE + spg_local_id();
        cols[i] = at < count ? stream_col(A, mine.first_entry + at) : -1;
        entries[i] = at < count ? stream_value(&spg_entry(A, mine.first_entry + at)) : spg_zero();
    }
    SPG_UNROLL
    for (spg_i32 i = 0; i < ITEMS; i++)
        gathered[i] = cols[i] >= 0 ? SPG_AT(x, cols[i]) : spg_zero();
    SPG_UNROLL
    for (spg_i32 i = 0; i < ITEMS; i++)
        products[PADDED(i * SPG_GROUP_SIZE + spg_local_id())] =
            spg_mul(conjugate_if(CONJUGATE, entries[i]), gathered[i]);
}

/* Where the row's products begin in the tile: −1 if in an earlier one, and the tile's end for the
 * row after the unfinished one. */
SPG_FUNCTION spg_i32 begin_in_tile(spg_csr_in A, tile mine, spg_i32 row)
{
    const spg_index begin = mine.first_row + row > mine.end_row
                                ? mine.end_entry
                                : spg_row_begin(A, mine.first_row + row);
    return (spg_i32)max(begin - mine.first_entry, (spg_index)-1);
}

SPG_FUNCTION spg_value sum_products(SPG_LOCAL const spg_value *products, spg_i32 begin, spg_i32 end,
                                    spg_i32 stride)
{
    spg_value sum = spg_zero();
#pragma unroll 1
    for (spg_i32 at = begin; at < end; at += 4 * stride) {
        spg_value terms[4];
        SPG_UNROLL
        for (spg_i32 u = 0; u < 4; u++)
            terms[u] = at + u * stride < end ? products[PADDED(at + u * stride)] : spg_zero();
        sum = spg_add(sum, spg_add(spg_add(terms[0], terms[1]), spg_add(terms[2], terms[3])));
    }
    return sum;
}

/* `long_rows` is a count, then each long or split row with its begin and end. */
SPG_FUNCTION void multiply_tiles(SPG_LOCAL spg_value *products, SPG_LOCAL spg_i32 *long_rows,
                                 spg_team team, spg_csr_in A, SPG_GLOBAL const spg_index *partition,
                                 SPG_GLOBAL spg_value *pieces, SPG_GLOBAL spg_i32 *counters,
                                 spg_i32 step, spg_i32 slack, spg_value alpha, spg_vector_in x,
                                 spg_value beta, spg_vector_inout y)
{
    const tiling tiles = {partition, pieces, counters, step, slack};
    const tile mine = tile_at(partition, spg_group_id());
    const spg_i32 rows = (spg_i32)(mine.end_row - mine.first_row) + 1;
    spg_i32 begin = begin_in_tile(A, mine, min(spg_local_id(), rows));
    spg_i32 end = begin_in_tile(A, mine, min(spg_local_id() + 1, rows));
    if (spg_local_id() == 0)
        long_rows[0] = 0;
    stage_products(A, mine, x, products);
    spg_barrier();

    for (spg_i32 row = spg_local_id(); row < rows; row += SPG_GROUP_SIZE) {
        if (row >= SPG_GROUP_SIZE) {
            begin = begin_in_tile(A, mine, row);
            end = begin_in_tile(A, mine, row + 1);
        }
        if (begin < 0 || end - begin > (row < rows - 1 ? SPGI_SHORT_ROW : 0)) {
            SPG_LOCAL spg_i32 *const listed =
                long_rows + 1 + 3 * spg_local_fetch_add_i32(long_rows, 1);
            listed[0] = row;
            listed[1] = begin;
            listed[2] = end;
        } else if (row < rows - 1) {
            store_result(&SPG_AT(y, mine.first_row + row), alpha,
                         sum_products(products, begin, end, 1), beta);
        }
    }
    spg_barrier();

    const spg_i32 count = long_rows[0];
    for (spg_i32 first = 0; first < count; first += SPG_TEAMS_PER_GROUP) {
        const bool busy = first + spg_team_in_group() < count;
        SPG_LOCAL const spg_i32 *const listed =
            long_rows + 1 + 3 * (busy ? first + spg_team_in_group() : 0);
        const spg_index row = mine.first_row + listed[0];
        const spg_value sum =
            spg_team_sum(team, sum_products(products, max(listed[1], 0) + spg_team_lane(),
                                            busy ? listed[2] : 0, SPG_TEAM_WIDTH));
        if (busy && (listed[1] < 0 || row == mine.end_row))
            finish_piece(team, A, tiles, spg_group_id(), row, sum, alpha, beta, y);
        else if (busy && spg_team_lane() == 0)
            store_result(&SPG_AT(y, row), alpha, sum, beta);
    }
}

#endif
