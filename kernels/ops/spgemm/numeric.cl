/* The values of a product whose pattern is known. A team holds a row of C, or a segment of a long
 * one, in local memory. It finds the places of a batch of products at once, and then adds them one
 * entry of A at a time: those never share a place, and every sum has a fixed order. */
#include "ops/spgemm/walk.h"

typedef struct segment {
    SPG_LOCAL spg_index *cols;
    SPG_LOCAL spg_value *sums;
    spg_i32 size;
    spg_index low, high; /* its first and last columns */
} segment;

SPG_FUNCTION spg_index segments_of(spg_csr_in C, spg_index row, spg_i32 room)
{
    return (spg_row_end(C, row) - spg_row_begin(C, row) - 1) / room + 1;
}

SPG_FUNCTION void count_segments(spg_csr_in C, spg_i32 room, SPG_GLOBAL const spg_index *rows,
                                 spg_index row_count, SPG_GLOBAL spg_index *counts)
{
    if (spg_global_id() < row_count)
        counts[spg_global_id()] = segments_of(C, rows[spg_global_id()], room);
}

SPG_FUNCTION void list_segments(SPG_GLOBAL const spg_index *rows, spg_index row_count,
                                SPG_GLOBAL const spg_index *firsts, SPG_GLOBAL spg_index *task_rows,
                                SPG_GLOBAL spg_index *task_numbers)
{
    const spg_i64 i = spg_global_id();
    if (i >= row_count)
        return;
    for (spg_index task = firsts[i]; task < firsts[i + 1]; task++) {
        task_rows[task] = rows[i];
        task_numbers[task] = task - firsts[i];
    }
}

/* The place of each column in the segment, or -1. */
SPG_FUNCTION void find_places(segment part, const spg_index *cols, spg_i32 *places)
{
    const bool gapless = part.high - part.low == part.size - 1;
    SPG_UNROLL
    for (spg_i32 i = 0; i < BATCH; i++)
        places[i] = gapless && cols[i] >= part.low && cols[i] <= part.high
                        ? (spg_i32)(cols[i] - part.low)
                        : 0;
    for (spg_i32 left = gapless ? 0 : part.size; left > 1; left -= left / 2) {
        SPG_UNROLL
        for (spg_i32 i = 0; i < BATCH; i++)
            places[i] += part.cols[places[i] + left / 2] <= cols[i] ? left / 2 : 0;
    }
    SPG_UNROLL
    for (spg_i32 i = 0; i < BATCH; i++)
        places[i] = cols[i] >= 0 && part.cols[places[i]] == cols[i] ? places[i] : -1;
}

SPG_FUNCTION void add_products(spg_csr_in B, bool conjugate_b, chunk laid,
                               SPG_LOCAL const spg_value *factors, spg_index total, segment part)
{
    spg_i32 turn = 0;
    for (spg_index first = 0; any_team(first < total); first += BATCH * WIDTH) {
        spg_i32 owners[BATCH], places[BATCH];
        spg_index cols[BATCH];
        spg_value terms[BATCH];
        SPG_UNROLL
        for (spg_i32 i = 0; i < BATCH; i++) {
            const spg_index product = first + i * WIDTH + spg_team_lane();
            owners[i] = owner_of(laid, product);
            cols[i] = product < total ? spg_col(B, laid.shifts[owners[i]] + product) : -1;
            terms[i] =
                product < total ? spg_entry(B, laid.shifts[owners[i]] + product) : spg_zero();
        }
        find_places(part, cols, places);
        SPG_UNROLL
        for (spg_i32 i = 0; i < BATCH; i++) {
            const spg_value term = spg_mul(factors[owners[i]], conjugate_if(conjugate_b, terms[i]));
            const spg_i32 my_turn = places[i] < 0 ? -1 : owners[i];
            const spg_index end = min(total, first + (i + 1) * WIDTH);
            for (bool more = first + i * WIDTH < total; any_team(more); turn += more) {
                if (more && turn == my_turn)
                    part.sums[places[i]] = spg_add(part.sums[places[i]], term);
                spg_team_barrier();
                more = more && laid.offsets[turn + 1] < end;
            }
        }
    }
}

typedef struct operands {
    spg_csr_in A, B;
    bool conjugate_a, conjugate_b;
} operands;

/* `is_part` says that the row has columns beyond the segment. */
SPG_FUNCTION void sum_segment(spg_team team, chunk laid, operands of, range entries, segment part,
                              bool is_part, SPG_LOCAL spg_value *factors)
{
    for (spg_index done = 0; any_team(done < entries.end - entries.begin); done += WIDTH) {
        const range all = partners(of.A, of.B, entries, done);
        const range mine = is_part ? clipped(of.B, all, part.low, part.high) : all;
        if (mine.begin < mine.end)
            factors[spg_team_lane()] = conjugate_if(
                of.conjugate_a, spg_entry(of.A, entries.begin + done + spg_team_lane()));
        add_products(of.B, of.conjugate_b, laid, factors, lay_out(team, laid, mine), part);
    }
    spg_team_barrier();
}

/* Each team has `room` columns, and `room` + WIDTH values. Null `rows` stand for all, and null
 * `numbers` for each segment of a row in turn. */
SPG_FUNCTION void sum_rows(spg_team team, SPG_LOCAL spg_index *chunks, SPG_LOCAL spg_index *cols,
                           SPG_LOCAL spg_value *sums, spg_i32 room, spg_value alpha,
                           spg_i32 conjugate_a, spg_csr_in A, spg_i32 conjugate_b, spg_csr_in B,
                           SPG_GLOBAL const spg_index *rows, SPG_GLOBAL const spg_index *numbers,
                           spg_index task_count, spg_csr_in C, SPG_GLOBAL spg_value *values)
{
    const operands of = {A, B, conjugate_a != 0, conjugate_b != 0};
    const bool present = spg_team_id() < task_count;
    const spg_index row = !present ? 0 : rows ? rows[spg_team_id()] : (spg_index)spg_team_id();
    range results = entries_of(C, row, present);
    const bool is_part = results.end - results.begin > room;
    if (present && numbers) {
        results.begin += numbers[spg_team_id()] * room;
        results.end = results.begin + min(results.end - results.begin, (spg_index)room);
    }
    segment part;
    part.cols = cols + spg_team_in_group() * room;
    part.sums = sums + spg_team_in_group() * (room + WIDTH);
    for (; any_team(results.begin < results.end); results.begin += part.size) {
        part.size = (spg_i32)min(results.end - results.begin, (spg_index)room);
        part.low = part.size > 0 ? spg_col(C, results.begin) : 0;
        part.high = part.size > 0 ? spg_col(C, results.begin + part.size - 1) : 0;
        for (spg_i32 i = spg_team_lane(); i < part.size; i += WIDTH) {
            part.cols[i] = spg_col(C, results.begin + i);
            part.sums[i] = spg_zero();
        }
        sum_segment(team, chunk_in(chunks), of, entries_of(A, row, part.size > 0), part, is_part,
                    part.sums + room);
        for (spg_i32 i = spg_team_lane(); i < part.size; i += WIDTH)
            values[results.begin + i] = spg_mul(alpha, part.sums[i]);
    }
}
