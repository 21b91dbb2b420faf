/* The columns of a row of a product, found with a hash table or a bitmap in local memory. With
 * null `indices` a kernel counts them into starts[row]; otherwise it lists them in order. */
#include "ops/spgemm/walk.h"

#define EMPTY (-1)

/* The columns of the lane's next products, and EMPTY for those past the last. */
SPG_FUNCTION void load_columns(spg_csr_in B, chunk laid, spg_index first, spg_index total,
                               spg_index *cols)
{
    SPG_UNROLL
    for (spg_i32 i = 0; i < BATCH; i++) {
        const spg_index product = first + i * WIDTH;
        cols[i] = EMPTY;
        if (product < total)
            cols[i] = spg_col(B, laid.shifts[owner_of(laid, product)] + product);
    }
}

/* True if the column is new. The loop carries `seen`: llvmpipe 22 would lose a value that is only
 * set inside it, while other lanes go on. */
SPG_FUNCTION bool insert(SPG_LOCAL spg_i32 *table, spg_i32 bits, spg_i32 col)
{
    spg_i32 seen = EMPTY - 1;
    for (spg_u32 slot = (spg_u32)col * 0x9E3779B1u >> (32 - bits); seen != EMPTY && seen != col;
         slot = (slot + 1) & ((1u << bits) - 1)) {
#if WIDTH == 1
        seen = table[slot];
        if (seen == EMPTY)
            table[slot] = col;
#else
        seen = spg_local_compare_swap_i32(table + slot, EMPTY, col);
#endif
    }
    return seen == EMPTY;
}

/* Moves the columns to the front. Nothing is written to a slot that is yet to be read. */
SPG_FUNCTION void compact(SPG_LOCAL spg_i32 *table, spg_i32 slots, SPG_LOCAL spg_i32 *count)
{
    for (spg_i32 first = 0; any_team(first < slots); first += BATCH * WIDTH) {
        spg_i32 cols[BATCH];
        spg_i32 found = 0;
        SPG_UNROLL
        for (spg_i32 i = 0; i < BATCH; i++) {
            const spg_i32 slot = first + i * WIDTH + spg_team_lane();
            cols[i] = slot < slots ? table[slot] : EMPTY;
            found += cols[i] != EMPTY;
        }
        spg_team_barrier();
        spg_i32 place = found == 0   ? 0
                        : WIDTH == 1 ? (*count)++
                                     : spg_local_fetch_add_i32(count, found);
        SPG_UNROLL
        for (spg_i32 i = 0; i < BATCH; i++)
            if (cols[i] != EMPTY)
                table[place++] = cols[i];
    }
    spg_team_barrier();
}

#if WIDTH == 1

/* Shell's sort. */
SPG_FUNCTION void sort_columns(SPG_LOCAL spg_i32 *cols, spg_i32 count)
{
    for (spg_i32 gap = count; gap > 1;) {
        gap = gap < 12 ? 1 : gap / 3 | 1;
        for (spg_i32 i = gap; i < count; i++) {
            const spg_i32 col = cols[i];
            spg_i32 place = i;
            for (; place >= gap && cols[place - gap] > col; place -= gap)
                cols[place] = cols[place - gap];
            cols[place] = col;
        }
    }
}

#else

/* A bitonic network whose comparators all point one way, so those past the end can be left out. */
SPG_FUNCTION void sort_columns(SPG_LOCAL spg_i32 *cols, spg_i32 count)
{
    for (spg_i32 run = 1, step = 1; any_team(run < count);) {
        const spg_i32 flip = step == run ? 2 * run - 1 : step;
        for (spg_i32 pair = spg_team_lane();; pair += WIDTH) {
            const spg_i32 low = 2 * pair - (pair & (step - 1));
            const spg_i32 high = low ^ flip;
            if (low >= count)
                break;
            if (high < count) {
                const spg_i32 a = cols[low], b = cols[high];
                cols[low] = min(a, b);
                cols[high] = max(a, b);
            }
        }
        spg_team_barrier();
        run *= step == 1 ? 2 : 1;
        step = step == 1 ? run : step / 2;
    }
}

#endif

/* Each team has `room` slots, which is at least twice its row's size, and a counter. While
 * counting, starts[row] arrives as a bound on that size. */
SPG_FUNCTION void hash_rows(spg_team team, SPG_LOCAL spg_index *chunks, SPG_LOCAL spg_i32 *tables,
                            spg_i32 room, spg_csr_in A, spg_csr_in B,
                            SPG_GLOBAL const spg_index *rows, spg_index row_count,
                            SPG_GLOBAL spg_index *starts, SPG_GLOBAL spg_index *indices)
{
    const chunk laid = chunk_in(chunks);
    SPG_LOCAL spg_i32 *const table = tables + spg_team_in_group() * (room + 1);
    const bool present = spg_team_id() < row_count;
    const spg_index row = present ? rows[spg_team_id()] : 0;
    const range entries = entries_of(A, row, present);
    const spg_index start = starts[present ? row : spg_rows(A)];
    const spg_i32 size = !present ? 0 : (spg_i32)(indices ? starts[row + 1] - start : start);
    const spg_i32 bits = 33 - spg_leading_zeros((spg_u32)max(size, 2) - 1);
    for (spg_i32 slot = spg_team_lane(); slot < 1 << bits; slot += WIDTH)
        table[slot] = EMPTY;
    if (spg_team_lane() == 0)
        table[room] = 0;

    spg_i32 found = 0;
    for (spg_index done = 0; any_team(done < entries.end - entries.begin); done += WIDTH) {
        const spg_index total = lay_out(team, laid, partners(A, B, entries, done));
        for (spg_index first = spg_team_lane(); first < total; first += BATCH * WIDTH) {
            spg_index cols[BATCH];
            load_columns(B, laid, first, total, cols);
            SPG_UNROLL
            for (spg_i32 i = 0; i < BATCH; i++)
                if (cols[i] != EMPTY)
                    found += insert(table, bits, (spg_i32)cols[i]);
        }
    }
    found = spg_team_sum_i32(team, found);
    if (!indices && present && spg_team_lane() == 0)
        starts[row] = found;
    spg_team_barrier();
    const spg_i32 listed = indices ? size : 0;
    compact(table, indices ? 1 << bits : 0, table + room);
    sort_columns(table, listed);
    for (spg_i32 i = spg_team_lane(); i < listed; i += WIDTH)
        indices[start + i] = table[i];
}

/* The row's first column and, as `end`, its last. */
SPG_FUNCTION range span_of(spg_team team, spg_csr_in A, spg_csr_in B, range entries)
{
    range span = {SPG_INDEX_MAX, -1};
    for (spg_index done = 0; done < entries.end - entries.begin; done += WIDTH) {
        const range mine = partners(A, B, entries, done);
        if (mine.begin < mine.end) {
            span.begin = min(span.begin, spg_col(B, mine.begin));
            span.end = max(span.end, spg_col(B, mine.end - 1));
        }
    }
    span.begin = spg_team_min_index(team, span.begin);
    span.end = spg_team_max_index(team, span.end);
    return span;
}

SPG_FUNCTION void mark_products(spg_csr_in B, chunk laid, spg_index total, spg_index low,
                                SPG_LOCAL spg_u32 *bitmap)
{
    for (spg_index first = spg_team_lane(); first < total; first += BATCH * WIDTH) {
        spg_index cols[BATCH];
        load_columns(B, laid, first, total, cols);
        SPG_UNROLL
        for (spg_i32 i = 0; i < BATCH; i++) {
            const spg_u32 bit = (spg_u32)(cols[i] - low);
            if (cols[i] != EMPTY && WIDTH == 1)
                bitmap[bit / 32] |= 1u << bit % 32;
            else if (cols[i] != EMPTY)
                spg_local_fetch_or_u32(bitmap + bit / 32, 1u << bit % 32);
        }
    }
}

/* Counts the marks, and lists them if there is a `list`. Each lane takes a run of words; an odd
 * number of them keeps the lanes off each other's banks. */
SPG_FUNCTION spg_i32 read_marks(spg_team team, SPG_LOCAL const spg_u32 *bitmap, spg_i32 words,
                                spg_index low, SPG_GLOBAL spg_index *list)
{
    const spg_i32 run = (words + WIDTH - 1) / WIDTH | 1;
    const spg_i32 begin = spg_team_lane() * run;
    const spg_i32 end = min(begin + run, words);
    spg_i32 mine = 0;
    for (spg_i32 word = begin; word < end; word++)
        mine += spg_popcount(bitmap[word]);
    spg_i32 total;
    spg_i32 place = spg_team_scan_i32(team, mine, &total);
    spg_u32 marks = 0;
    for (spg_i32 word = begin - 1; list && mine > 0; mine--) {
        while (marks == 0)
            marks = bitmap[++word];
        list[place++] = low + 32 * word + 31 - spg_leading_zeros(marks & (0 - marks));
        marks &= marks - 1;
    }
    return total;
}

/* A team is a whole group here, and has `room` words. Null `rows` stand for all. */
SPG_FUNCTION void mark_rows(spg_team team, SPG_LOCAL spg_index *chunks, SPG_LOCAL spg_u32 *bitmap,
                            spg_i32 room, spg_csr_in A, spg_csr_in B,
                            SPG_GLOBAL const spg_index *rows, spg_index row_count,
                            SPG_GLOBAL spg_index *starts, SPG_GLOBAL spg_index *indices)
{
    const chunk laid = chunk_in(chunks);
    const spg_index row = rows ? rows[spg_group_id()] : (spg_index)spg_group_id();
    const range entries = entries_of(A, row, true);
    const range span = span_of(team, A, B, entries);
    const bool windowed = span.end - span.begin >= 32 * room;
    spg_index found = 0;
    for (spg_index low = span.begin; low <= span.end;) {
        const spg_index high = low + min(span.end - low, (spg_index)(32 * room - 1));
        const spg_i32 words = (spg_i32)(high - low) / 32 + 1;
        for (spg_i32 word = spg_team_lane(); word < words; word += WIDTH)
            bitmap[word] = 0;
        for (spg_index done = 0; done < entries.end - entries.begin; done += WIDTH) {
            const range mine = partners(A, B, entries, done);
            const spg_index total =
                lay_out(team, laid, windowed ? clipped(B, mine, low, high) : mine);
            mark_products(B, laid, total, low, bitmap);
        }
        spg_team_barrier();
        found +=
            read_marks(team, bitmap, words, low, indices ? indices + starts[row] + found : indices);
        spg_team_barrier();
        low = high + 1;
    }
    if (!indices && spg_team_lane() == 0)
        starts[row] = found;
}
