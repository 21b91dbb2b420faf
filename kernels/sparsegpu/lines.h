/* Lines: a row of a CSR matrix, a column of a CSC one, or a sparse vector. Part of
 * <sparsegpu/device.h>. */
#ifndef SPARSEGPU_LINES_H
#define SPARSEGPU_LINES_H

typedef struct spg_line {
    SPG_GLOBAL const spg_index *spg_positions_;
    SPG_GLOBAL const spg_value *spg_values_;
    spg_index spg_begin_, spg_end_, spg_base_;
} spg_line;

SPG_FUNCTION spg_line spg_make_line_(SPG_GLOBAL const spg_index *positions,
                                     SPG_GLOBAL const spg_value *values, spg_index begin,
                                     spg_index end, spg_index base)
{
    const spg_line line = {positions, values, begin, end, base};
    return line;
}

/* An empty line keeps the matrix's pointers, so that the compiler still knows where they lead. */
SPG_FUNCTION spg_line spg_stored_line_(spg_report report, spg_i32 kind,
                                       SPG_GLOBAL const spg_index *starts,
                                       SPG_GLOBAL const spg_index *positions,
                                       SPG_GLOBAL const spg_value *values, spg_index base,
                                       spg_i64 at, spg_index limit, bool wanted)
{
    spg_line line = spg_make_line_(positions, values, 0, 0, base);
    if (wanted && SPG_PASSES_(report, kind, at, limit)) {
        line.spg_begin_ = starts[at] - base;
        line.spg_end_ = starts[at + 1] - base;
    }
    return line;
}

/* Empty unless `wanted`: for a team that has no row of its own, but must reach the team's calls. */
#define spg_row_line_if(A, i, wanted) \
    spg_stored_line_((A).spg_report_, SPG_BAD_ROW_, (A).spg_row_starts_, (A).spg_col_indices_, \
                     (A).spg_values_, (A).spg_base_, i, spg_rows(A), wanted)
#define spg_col_line_if(A, j, wanted) \
    spg_stored_line_((A).spg_report_, SPG_BAD_COL_, (A).spg_col_starts_, (A).spg_row_indices_, \
                     (A).spg_values_, (A).spg_base_, j, spg_cols(A), wanted)
#define spg_row_line(A, i) spg_row_line_if(A, i, true)
#define spg_col_line(A, j) spg_col_line_if(A, j, true)
#define spg_vector_line(x) \
    spg_make_line_((x).spg_positions_, (x).spg_values_, 0, spg_nnz(x), (x).spg_base_)

SPG_FUNCTION spg_index spg_position_in_(spg_line line, spg_index k)
{
    return line.spg_positions_[k] - line.spg_base_;
}

/* The outer loop runs once, to declare the line; `break` and `continue` work as usual. A team's k
 * steps past the last entry. Guarding that against overflow here makes products slower, so the
 * host checks that the index type has the room. */
#define SPG_FOR_SHARE_(line, first, step, k) \
    for (spg_line spg_line_of_##k = (line); spg_line_of_##k.spg_base_ >= 0; \
         spg_line_of_##k.spg_base_ = -1) \
        for (spg_index k = spg_line_of_##k.spg_begin_ + (first); k < spg_line_of_##k.spg_end_; \
             k += (step))

/* Declare k and run it over the line's entries: all of them, or this lane's share. */
#define SPG_FOR_LINE(line, k) SPG_FOR_SHARE_ (line, 0, 1, k)
#define SPG_TEAM_FOR_LINE(line, k) SPG_FOR_SHARE_ (line, spg_team_lane(), SPG_TEAM_WIDTH, k)

#define SPG_OPERAND_(x) (x).spg_elements_, (x).spg_length_, (x).spg_report_

SPG_FUNCTION spg_value spg_dot_share_(spg_line line, spg_i32 first, spg_i32 step,
                                      SPG_GLOBAL const spg_value *x, spg_index length,
                                      spg_report report)
{
    spg_value sum = spg_zero();
    SPG_FOR_SHARE_ (line, first, step, k)
        sum = spg_mul_add(line.spg_values_[k],
                          SPG_CELL_(report, SPG_BAD_INDEX_, x, spg_position_in_(line, k), length),
                          sum);
    return sum;
}

/* The sum of line[j]·x[j], without conjugation. The team's form gives it to every lane. */
#define spg_line_dot(line, x) spg_dot_share_(line, 0, 1, SPG_OPERAND_(x))
#define spg_team_line_dot(team, line, x) \
    spg_team_sum(team, spg_dot_share_(line, spg_team_lane(), SPG_TEAM_WIDTH, SPG_OPERAND_(x)))

#if SPG_VALUE_BITS == 32 || SPG_HAS_ATOMICS64
SPG_FUNCTION void spg_axpy_share_(spg_value alpha, spg_line line, spg_i32 first, spg_i32 step,
                                  SPG_GLOBAL spg_value *y, spg_index length, spg_report report)
{
    SPG_FOR_SHARE_ (line, first, step, k)
        spg_atomic_add(&SPG_CELL_(report, SPG_BAD_INDEX_, y, spg_position_in_(line, k), length),
                       spg_mul(alpha, line.spg_values_[k]));
}
#endif

/* y[j] += alpha·line[j], atomically. */
#define spg_line_axpy(alpha, line, y) spg_axpy_share_(alpha, line, 0, 1, SPG_OPERAND_(y))
#define spg_team_line_axpy(alpha, line, y) \
    spg_axpy_share_(alpha, line, spg_team_lane(), SPG_TEAM_WIDTH, SPG_OPERAND_(y))

/* What is left of two lines that are walked side by side. */
typedef struct spg_walk_ {
    spg_line spg_a_, spg_b_;
    bool spg_fresh_;
} spg_walk_;

SPG_FUNCTION spg_walk_ spg_start_walk_(spg_line a, spg_line b)
{
    const spg_walk_ walk = {a, b, true};
    return walk;
}

SPG_FUNCTION spg_index spg_front_(spg_line line)
{
    return line.spg_begin_ < line.spg_end_ ? spg_position_in_(line, line.spg_begin_)
                                           : SPG_INDEX_MAX;
}

SPG_FUNCTION bool spg_step_(spg_walk_ *walk, bool both, spg_index *j, spg_index *ka, spg_index *kb)
{
    do {
        const spg_index a = spg_front_(walk->spg_a_);
        const spg_index b = spg_front_(walk->spg_b_);
        if ((both ? SPG_MAX(a, b) : SPG_MIN(a, b)) == SPG_INDEX_MAX)
            return false;
        *j = SPG_MIN(a, b);
        *ka = a <= b ? walk->spg_a_.spg_begin_++ : -1;
        *kb = b <= a ? walk->spg_b_.spg_begin_++ : -1;
    } while (both && (*ka < 0 || *kb < 0));
    return true;
}

#define SPG_FOR_PAIR_(a, b, both, j, ka, kb) \
    for (spg_walk_ spg_walk_of_##j = spg_start_walk_(a, b); spg_walk_of_##j.spg_fresh_; \
         spg_walk_of_##j.spg_fresh_ = false) \
        for (spg_index j = 0, ka = 0, kb = 0; spg_step_(&spg_walk_of_##j, both, &j, &ka, &kb);)

/* Declare j, ka and kb, and run j in order over the positions that either line stores, or that both
 * do. ka and kb are the entries there, or -1 for a line that has none. */
#define SPG_FOR_UNION(a, b, j, ka, kb) SPG_FOR_PAIR_(a, b, false, j, ka, kb)
#define SPG_FOR_INTERSECTION(a, b, j, ka, kb) SPG_FOR_PAIR_(a, b, true, j, ka, kb)

#endif
