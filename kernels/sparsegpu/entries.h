/* Entries by their coordinates, in CSR and CSC alike: looking up, changing, visiting and appending.
 * Part of <sparsegpu/device.h>. */
#ifndef SPARSEGPU_ENTRIES_H
#define SPARSEGPU_ENTRIES_H

/* Any matrix view as the CSR matrix that its arrays are, and whether that is its transpose. */
#define SPG_STORED_(A) \
    spg_make_csr_in_watched_((A).spg_report_, \
                             spg_make_csr_in((A).spg_starts_, (A).spg_indices_, (A).spg_values_, \
                                             (A).spg_by_columns_ ? spg_cols(A) : spg_rows(A), \
                                             (A).spg_by_columns_ ? spg_rows(A) : spg_cols(A), \
                                             spg_nnz(A), (A).spg_base_)), \
        (A).spg_by_columns_ != 0
#define SPG_LISTED_(x) spg_vector_line(x), spg_length(x), (x).spg_report_

SPG_FUNCTION spg_index spg_search_(spg_line line, spg_i64 position)
{
    spg_index begin = line.spg_begin_;
    for (spg_index end = line.spg_end_; begin < end;) {
        const spg_index middle = begin + (end - begin) / 2;
        if (spg_position_in_(line, middle) < position)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin < line.spg_end_ && spg_position_in_(line, begin) == position ? begin : -1;
}

SPG_FUNCTION spg_index spg_find_(spg_csr_in S, bool transposed, spg_i64 i, spg_i64 j)
{
    const spg_i64 major = transposed ? j : i;
    if (!SPG_PASSES_(S.spg_report_, SPG_BAD_ROW_, i, transposed ? spg_cols(S) : spg_rows(S)) ||
        !SPG_PASSES_(S.spg_report_, SPG_BAD_COL_, j, transposed ? spg_rows(S) : spg_cols(S)) ||
        !spg_is_below_(major, spg_rows(S)))
        return -1;
    return spg_search_(spg_row_line(S, major), transposed ? i : j);
}

SPG_FUNCTION spg_index spg_find_at_(spg_line line, spg_index length, spg_report report, spg_i64 i)
{
    return SPG_PASSES_(report, SPG_BAD_INDEX_, i, length) ? spg_search_(line, i) : -1;
}

SPG_FUNCTION spg_value spg_or_zero_(SPG_GLOBAL const spg_value *values, spg_index nnz,
                                    spg_report report, spg_i64 k)
{
    return k == -1 ? spg_zero() : SPG_CELL_(report, SPG_BAD_ENTRY_, values, k, nnz);
}

/* The number of the entry at (i, j), or at i in a sparse vector; -1 if none is stored. */
#define spg_find(A, i, j) spg_find_(SPG_STORED_(A), i, j)
#define spg_find_at(x, i) spg_find_at_(SPG_LISTED_(x), i)

/* The value of entry k, where -1 gives 0; and the value at a place, stored or not. */
#define spg_entry_or_zero(A, k) spg_or_zero_((A).spg_values_, spg_nnz(A), (A).spg_report_, k)
#define spg_get(A, i, j) spg_entry_or_zero(A, spg_find(A, i, j))
#define spg_get_at(x, i) spg_entry_or_zero(x, spg_find_at(x, i))

SPG_FUNCTION spg_index spg_insist_(spg_csr_in S, bool transposed, spg_i64 i, spg_i64 j)
{
    const spg_index k = spg_find_(S, transposed, i, j);
    if (k < 0)
        spg_fail_(S.spg_report_, SPG_ABSENT_ENTRY_, i, j);
    return k;
}

SPG_FUNCTION spg_index spg_insist_at_(spg_line line, spg_index length, spg_report report, spg_i64 i)
{
    const spg_index k = spg_find_at_(line, length, report, i);
    if (k < 0)
        spg_fail_(report, SPG_ABSENT_ELEMENT_, i, 0);
    return k;
}

SPG_FUNCTION void spg_set_entry_(SPG_GLOBAL spg_value *values, spg_index k, spg_value value)
{
    if (k >= 0)
        values[k] = value;
}

#if SPG_VALUE_BITS == 32 || SPG_HAS_ATOMICS64
SPG_FUNCTION void spg_add_to_entry_(SPG_GLOBAL spg_value *values, spg_index k, spg_value term)
{
    if (k >= 0)
        spg_atomic_add(values + k, term);
}
#endif

/* Write, or add atomically, to a stored entry. An absent one is reported to the host. */
#define spg_set(A, i, j, value) \
    spg_set_entry_((A).spg_values_, spg_insist_(SPG_STORED_(A), i, j), value)
#define spg_accumulate(A, i, j, term) \
    spg_add_to_entry_((A).spg_values_, spg_insist_(SPG_STORED_(A), i, j), term)
#define spg_set_at(x, i, value) \
    spg_set_entry_((x).spg_values_, spg_insist_at_(SPG_LISTED_(x), i), value)
#define spg_accumulate_at(x, i, term) \
    spg_add_to_entry_((x).spg_values_, spg_insist_at_(SPG_LISTED_(x), i), term)

/* k + step, but never past `end`, so that it cannot overflow. */
SPG_FUNCTION spg_index spg_advance_(spg_index k, spg_i64 step, spg_index end)
{
    return step < end - k ? k + (spg_index)step : end;
}

/* Sets the coordinates of entry k, which is no earlier than the one they were last set for. */
SPG_FUNCTION bool spg_visit_(spg_csr_in S, bool transposed, spg_index k, spg_index *major,
                             spg_index *i, spg_index *j)
{
    if (k >= spg_nnz(S))
        return false;
    for (spg_index last = spg_rows(S) - 1; *major < last;) {
        const spg_index middle = *major + (last - *major) / 2;
        if (spg_row_end(S, middle) <= k)
            *major = middle + 1;
        else
            last = middle;
    }
    *i = transposed ? spg_col(S, k) : *major;
    *j = transposed ? *major : spg_col(S, k);
    return true;
}

/* Declare i, j and k, and share all the entries among the work-items of the launch, however many
 * there are: each entry k, at (i, j), is visited once. */
#define SPG_FOR_NONZEROS(A, i, j, k) \
    for (spg_index k = spg_advance_(0, spg_global_id(), spg_nnz(A)), i = 0, j = 0, \
                   spg_major_of_##k = 0; \
         spg_visit_(SPG_STORED_(A), k, &spg_major_of_##k, &i, &j); \
         k = spg_advance_(k, spg_global_size(), spg_nnz(A)))

/* The same for a sparse vector, whose entry k lies at i. */
#define SPG_FOR_NONZEROS_AT(x, i, k) \
    for (spg_index k = spg_advance_(0, spg_global_id(), spg_nnz(x)), i = 0; \
         k < spg_nnz(x) && (i = spg_position(x, k), true); \
         k = spg_advance_(k, spg_global_size(), spg_nnz(x)))

typedef struct spg_builder_inout {
    SPG_GLOBAL spg_index *spg_row_list_, *spg_col_list_;
    SPG_GLOBAL spg_value *spg_value_list_;
    SPG_GLOBAL spg_i64 *spg_count_;
    spg_index spg_rows_, spg_cols_, spg_capacity_;
    spg_report spg_report_;
} spg_builder_inout;

SPG_CONSTRUCTOR_ spg_builder_inout spg_make_builder_inout(SPG_GLOBAL spg_index *row_list,
                                                          SPG_GLOBAL spg_index *col_list,
                                                          SPG_GLOBAL spg_value *value_list,
                                                          SPG_GLOBAL spg_i64 *count, spg_index rows,
                                                          spg_index cols, spg_index capacity)
{
    const spg_builder_inout view = {row_list, col_list, value_list, count,
                                    rows,     cols,     capacity,   {0}};
    return view;
}
SPG_DEFINE_WATCH_(builder_inout)

/* Counting goes on past the capacity, so that the host learns how much is needed. */
SPG_FUNCTION spg_i64 spg_next_slot_(SPG_GLOBAL spg_i64 *count)
{
#if SPG_HAS_ATOMICS64
    return spg_fetch_add_i64(count, 1);
#else
    const spg_u32 low = (spg_u32)spg_fetch_add_i32((SPG_GLOBAL spg_i32 *)count, 1);
    if (low == 0xFFFFFFFFu)
        spg_fetch_add_i32((SPG_GLOBAL spg_i32 *)count + 1, 1);
    return low;
#endif
}

/* Adds the triplet to the builder. One outside the matrix is reported, and left out. */
SPG_FUNCTION void spg_append(spg_builder_inout B, spg_i64 i, spg_i64 j, spg_value value)
{
    if (!spg_require_(B.spg_report_, SPG_BAD_ROW_, i, spg_rows(B)) ||
        !spg_require_(B.spg_report_, SPG_BAD_COL_, j, spg_cols(B)))
        return;
    const spg_i64 slot = spg_next_slot_(B.spg_count_);
    if (slot >= B.spg_capacity_)
        return;
    B.spg_row_list_[slot] = (spg_index)i;
    B.spg_col_list_[slot] = (spg_index)j;
    B.spg_value_list_[slot] = value;
}

#endif
