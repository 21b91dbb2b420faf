/* Solves with the panels, for RHS right-hand sides at a time. For each block of a front,
 *     forward:  z = S·M·(b − Σ P·z),  over the earlier blocks, and a border is its children's − Σ
 * P·z; backward: x = M′ᵀ·(z − S·Σ P′ᵀ·x),  over the later blocks and the border. A task sums one
 * tile of BLOCK rows, or columns, and reads each entry of the factor once.
 *
 * With WAITS, one launch does many levels: groups draw tasks in order, and wait for the values that
 * they need. Otherwise a launch does one level, and unless a task is a WHOLE front, only the terms
 * that block `step` adds. */
#include "factor/mailbox.h"
#include "factor/multifrontal/fronts.h"

#if WAITS && SPG_HAS_PTX
SPG_FUNCTION spg_value receive(SPG_GLOBAL const spg_value *place)
{
    spg_value x = poll(place);
    while (is_blank(x))
        x = poll(place);
    return x;
}
#define send post
#else
SPG_FUNCTION spg_value receive(SPG_GLOBAL const spg_value *place) { return *place; }
SPG_FUNCTION void send(SPG_GLOBAL spg_value *place, spg_value x) { *place = x; }
#endif

#define IN_STEPS (!WAITS && !WHOLE)

/* A piece of a panel, as a matrix from `ins` values to `outs` sums: transposed on the way down. */
typedef struct piece {
    SPG_GLOBAL const stored *corner;
    spg_i64 ld;
    spg_i32 outs, ins;
} piece;

SPG_FUNCTION SPG_GLOBAL const stored *entry_of(piece p, spg_i32 out, spg_i32 in)
{
    return p.corner + (BACKWARD ? out * p.ld + in : in * p.ld + out);
}

/* Local memory holds the values, the sums so far, and each work-item's part of those. */
#define VALUES room
#define TOTALS (room + BLOCK * RHS)
#define PARTS (TOTALS + BLOCK * RHS)

#if SPG_GROUP_SIZE == 1

#define SHARES 1
#define HELD 1
#define SUMS (BLOCK * RHS)
#define MY_PART 0

SPG_FUNCTION void prefetch_piece(piece p, stored *held) {}

SPG_FUNCTION void multiply_piece(piece p, const stored *held, bool conjugate,
                                 SPG_LOCAL const spg_value *room, spg_value *sums)
{
    for (spg_i32 outer = 0; outer < (BACKWARD ? p.outs : p.ins); outer++)
        for (spg_i32 inner = 0; inner < (BACKWARD ? p.ins : p.outs); inner++) {
            const spg_i32 out = BACKWARD ? outer : inner;
            const spg_i32 in = BACKWARD ? inner : outer;
            for (spg_i32 r = 0; r < RHS; r++)
                sums[out * RHS + r] =
                    spg_mul_add(conjugate_if(conjugate, widened(*entry_of(p, out, in))),
                                VALUES[in * RHS + r], sums[out * RHS + r]);
        }
}

#else

/* SHARES work-items share a sum, and neighbours read neighbouring rows either way. */
#define SHARES (SPG_GROUP_SIZE / BLOCK)
#define HELD (BLOCK / SHARES)
#define SUMS RHS
#define MY_OUT (BACKWARD ? spg_local_id() / SHARES : spg_local_id() % BLOCK)
#define MY_SHARE (BACKWARD ? spg_local_id() % SHARES : spg_local_id() / BLOCK)
#define MY_PART ((MY_SHARE * BLOCK + MY_OUT) * RHS)

/* The entries are on their way before the values that they meet are waited for. */
SPG_FUNCTION void prefetch_piece(piece p, stored *held)
{
    const spg_i32 left = MY_OUT < p.outs ? p.ins - MY_SHARE : 0;
    SPG_GLOBAL const stored *next = entry_of(p, MY_OUT, MY_SHARE);
    SPG_UNROLL
    for (spg_i32 i = 0; i < HELD; i++, next += BACKWARD ? SHARES : SHARES * p.ld)
        held[i] = i * SHARES < left ? *next : narrowed(spg_zero());
}

SPG_FUNCTION void multiply_piece(piece p, const stored *held, bool conjugate,
                                 SPG_LOCAL const spg_value *room, spg_value *sums)
{
    SPG_UNROLL
    for (spg_i32 i = 0; i < HELD; i++) {
        SPG_UNROLL
        for (spg_i32 r = 0; r < RHS; r++)
            sums[r] = spg_mul_add(conjugate_if(conjugate, widened(held[i])),
                                  VALUES[(MY_SHARE + i * SHARES) * RHS + r], sums[r]);
    }
}

#endif

/* Where a Cholesky factor's diagonal block holds L, not its inverse: solves for VALUES in place. */
SPG_FUNCTION void substitute(piece p, SPG_LOCAL spg_value *room)
{
    FOR_IN_GROUP (r, 0, RHS)
        for (spg_i32 i = 0; i < p.outs; i++) {
            const spg_i32 out = BACKWARD ? p.outs - 1 - i : i;
            spg_value rest = VALUES[out * RHS + r];
            for (spg_i32 in = BACKWARD ? out + 1 : 0; in < (BACKWARD ? p.ins : out); in++)
                rest = spg_sub(rest, spg_mul(conjugate_if(BACKWARD, widened(*entry_of(p, out, in))),
                                             VALUES[in * RHS + r]));
            VALUES[out * RHS + r] = spg_scale(1 / spg_re(widened(*entry_of(p, out, out))), rest);
        }
}

/* Hands in this work-item's sums, and clears them. */
SPG_FUNCTION void hand_in(SPG_LOCAL spg_value *room, spg_value *sums)
{
    for (spg_i32 i = 0; i < SUMS; i++) {
        PARTS[MY_PART + i] = sums[i];
        sums[i] = spg_zero();
    }
    spg_barrier();
}

SPG_FUNCTION spg_value sum_of_parts(SPG_LOCAL const spg_value *room, spg_i32 at)
{
    spg_value sum = PARTS[at];
    for (spg_i32 share = 1; share < SHARES; share++)
        sum = spg_add(sum, PARTS[share * BLOCK * RHS + at]);
    return sum;
}

/* `slots` has z, then the borders, and `solution` has x; an element of either is RHS values. */
typedef struct job {
    spgi_front f;
    spg_i32 blocks, tiles; /* of its own rows, and of all */
    spg_i32 n, interior, first_col;
    bool conjugate, hermitian;
    SPG_GLOBAL const stored *panels, *signs;
    SPG_GLOBAL const spg_i32 *order, *exponents, *border_rows, *first_terms, *next_terms;
    SPG_GLOBAL spg_value *slots, *solution;
} job;

SPG_FUNCTION spg_i32 top_of(const job *j, spg_i32 tile)
{
    return tile < j->blocks ? tile * BLOCK : j->f.width + (tile - j->blocks) * BLOCK;
}

SPG_FUNCTION spg_i32 height_of(const job *j, spg_i32 tile)
{
    return min(BLOCK, (tile < j->blocks ? j->f.width : j->f.size) - top_of(j, tile));
}

SPG_FUNCTION spg_i64 slot_of(const job *j, spg_i32 row)
{
    return row < j->f.width ? j->f.first + row : j->n + j->f.border_at + (row - j->f.width);
}

SPG_FUNCTION piece piece_at(const job *j, spg_i32 out, spg_i32 in)
{
    const piece p = {
        j->panels + in_panel(j->f, top_of(j, BACKWARD ? in : out), top_of(j, BACKWARD ? out : in)),
        j->f.size, height_of(j, out), height_of(j, in)};
    return p;
}

SPG_FUNCTION spg_value signed_by(const job *j, spg_i32 row, spg_value x)
{
    return j->signs ? spg_mul(widened(j->signs[j->f.first + row]), x) : x;
}

SPG_FUNCTION spg_value scaled(const job *j, spg_i32 row, spg_value x)
{
    return conjugate_if(j->conjugate, j->exponents ? times_power_of_two(x, j->exponents[row]) : x);
}

/* What a sum starts from: z on the way down, and on the way up b and the children's terms. */
SPG_FUNCTION spg_value start_of(const job *j, spg_i32 row, spg_i32 r, spg_dense_in B)
{
    const spg_i64 slot = slot_of(j, row);
    if (BACKWARD)
        return j->slots[slot * RHS + r];
    spg_value sum = spg_zero();
    if (row < j->f.width && j->first_col + r < spg_cols(B))
        sum = scaled(j, j->order[slot], SPG_AT2(B, j->order[slot], j->first_col + r));
    for (spg_i32 term = j->first_terms[slot]; term >= 0;) {
        const spg_i32 next = j->next_terms[term - j->n];
        sum = spg_add(sum, receive(j->slots + (spg_i64)term * RHS + r));
        term = next;
    }
    return sum;
}

/* The rows that were left unfactored count as zeros. */
SPG_FUNCTION spg_value value_of(const job *j, spg_i32 row, spg_i32 r)
{
    const spg_i64 at =
        row < j->f.width ? j->f.first + row : j->border_rows[j->f.border_at + (row - j->f.width)];
    return at < j->interior ? receive((BACKWARD ? j->solution : j->slots) + at * RHS + r)
                            : spg_zero();
}

/* The terms of tile `out` come from the tiles begin, begin ± 1, ..., `count` in all. */
typedef struct turn {
    spg_i32 begin, count;
    bool active, starts, finishes;
} turn;

SPG_FUNCTION turn turn_of(const job *j, spg_i32 out, spg_i32 step)
{
    const spg_i32 last_step = BACKWARD ? j->blocks - 1 - out : min(out, j->blocks);
    turn t = {BACKWARD ? j->tiles - 1 : 0, BACKWARD ? j->tiles - 1 - out : last_step, true, true,
              true};
    if (IN_STEPS) {
        t.active = step <= last_step;
        t.starts = step == 0;
        t.finishes = step == last_step;
        t.begin = t.starts ? t.begin : BACKWARD ? j->blocks - step : step - 1;
        t.count = !t.starts ? t.active : BACKWARD ? j->tiles - j->blocks : 0;
    }
    return t;
}

SPG_FUNCTION void solve_tile(const job *j, spg_i32 out, spg_i32 step, SPG_LOCAL spg_value *room,
                             spg_dense_in B, spg_dense_inout X)
{
    const turn t = turn_of(j, out, step);
    const bool inverts = t.finishes && out < j->blocks;
    const bool conjugate = BACKWARD && j->hermitian;
    const spg_i32 top = top_of(j, out);
    const spg_i32 count = t.active ? height_of(j, out) * RHS : 0;
    SPG_GLOBAL spg_value *const results =
        (BACKWARD ? j->solution : j->slots) + slot_of(j, top) * RHS;
    piece diagonal = piece_at(j, out, out);
    stored inverse[HELD];
    spg_value sums[SUMS];
    diagonal.outs = diagonal.ins = inverts ? diagonal.ins : 0;
    prefetch_piece(diagonal, inverse);
    for (spg_i32 i = 0; i < SUMS; i++)
        sums[i] = spg_zero();
    FOR_IN_GROUP (at, 0, count)
        TOTALS[at] = t.starts ? start_of(j, top + at / RHS, at % RHS, B) : results[at];
    for (spg_i32 i = 0; i < t.count; i++) {
        const spg_i32 in = BACKWARD ? t.begin - i : t.begin + i;
        const piece p = piece_at(j, out, in);
        stored held[HELD];
        prefetch_piece(p, held);
        spg_barrier();
        FOR_IN_GROUP (at, 0, BLOCK * RHS)
            VALUES[at] =
                at < p.ins * RHS ? value_of(j, top_of(j, in) + at / RHS, at % RHS) : spg_zero();
        spg_barrier();
        multiply_piece(p, held, conjugate, room, sums);
    }
    hand_in(room, sums);
    FOR_IN_GROUP (at, 0, BLOCK * RHS) {
        const spg_value sum = sum_of_parts(room, at);
        VALUES[at] = at < count
                         ? spg_sub(TOTALS[at], BACKWARD ? signed_by(j, top + at / RHS, sum) : sum)
                         : spg_zero();
        if (at < count && !inverts)
            send(results + at, VALUES[at]);
    }
    spg_barrier();
    if (SUBSTITUTES)
        substitute(diagonal, room);
    else
        multiply_piece(diagonal, inverse, conjugate, room, sums);
    hand_in(room, sums);
    FOR_IN_GROUP (at, 0, inverts ? count : 0) {
        const spg_value sum = SUBSTITUTES ? VALUES[at] : sum_of_parts(room, at);
        send(results + at, BACKWARD ? sum : signed_by(j, top + at / RHS, sum));
        if (BACKWARD && j->first_col + at % RHS < spg_cols(X)) {
            const spg_i32 row = j->order[j->f.first + top + at / RHS];
            SPG_AT2(X, row, j->first_col + at % RHS) = scaled(j, row, sum);
        }
    }
    spg_barrier();
}

/* Each task has a group for each RHS columns. `ticket` starts at −1; `exponents` may be null. */
SPG_FUNCTION void solve_fronts(SPG_GLOBAL const spg_i64 *fronts, SPG_GLOBAL const spg_i32 *tasks,
                               spg_i32 step, spg_i32 interior, spg_i32 conjugate, spg_i32 hermitian,
                               SPG_GLOBAL const stored *panels, SPG_GLOBAL const stored *signs,
                               SPG_GLOBAL const spg_i32 *order, SPG_GLOBAL const spg_i32 *exponents,
                               SPG_GLOBAL const spg_i32 *border_rows,
                               SPG_GLOBAL const spg_i32 *first_terms,
                               SPG_GLOBAL const spg_i32 *next_terms, spg_dense_in B,
                               spg_dense_inout X, SPG_GLOBAL spg_value *work, spg_i64 slot_count,
                               SPG_GLOBAL spg_i32 *ticket, SPG_LOCAL spg_i32 *drawn,
                               SPG_LOCAL spg_value *room)
{
    if (spg_local_id() == 0)
        *drawn = WAITS ? spg_fetch_add_i32(ticket, 1) + 1 : (spg_i32)spg_group_id();
    spg_barrier();
    const spg_i32 chunks = ((spg_i32)spg_cols(B) + RHS - 1) / RHS;
    const spg_i32 chunk = *drawn % chunks;
    const spgi_front_task task = task_at(tasks, *drawn / chunks);
    job j;
    j.f = front_at(fronts, task.front);
    j.blocks = (j.f.width + BLOCK - 1) / BLOCK;
    j.tiles = j.blocks + (j.f.size - j.f.width + BLOCK - 1) / BLOCK;
    j.n = (spg_i32)spg_rows(B);
    j.interior = interior;
    j.first_col = chunk * RHS;
    j.conjugate = conjugate;
    j.hermitian = hermitian;
    j.panels = panels;
    j.signs = signs;
    j.order = order;
    j.exponents = exponents;
    j.border_rows = border_rows;
    j.first_terms = first_terms;
    j.next_terms = next_terms;
    j.slots = work + chunk * (slot_count + j.n) * RHS;
    j.solution = j.slots + slot_count * RHS;
    const spg_i32 count = !WHOLE ? 1 : BACKWARD ? j.blocks : j.tiles;
    for (spg_i32 i = 0; i < count; i++)
        solve_tile(&j, BACKWARD ? task.part - i : task.part + i, step, room, B, X);
}
