/* Rows of a product by expanding and sorting. A batch's products get keys of their row's number in
 * the batch above their column; `firsts` says where each row's products begin, from firsts[0]. */
#include "matrix/entries.h"
#include "ops/spgemm/spgemm_shared.h"

#if KEY_BITS == 64
typedef spg_u64 key_type;
#else
typedef spg_u32 key_type;
#endif

SPG_FUNCTION void count_row_products(spg_csr_in A, SPG_GLOBAL const spg_i64 *offsets,
                                     SPG_GLOBAL const spg_index *rows, spg_index row_count,
                                     SPG_GLOBAL spg_i64 *counts)
{
    const spg_i64 i = spg_global_id();
    if (i < row_count)
        counts[i] = offsets[spg_row_end(A, rows[i])] - offsets[spg_row_begin(A, rows[i])];
}

/* `terms` may be null. */
SPG_FUNCTION void expand(spg_i32 conjugate_a, spg_csr_in A, spg_i32 conjugate_b, spg_csr_in B,
                         SPG_GLOBAL const spg_i64 *offsets, SPG_GLOBAL const spg_index *rows,
                         spg_index row_count, SPG_GLOBAL const spg_i64 *firsts, spg_i32 col_bits,
                         SPG_GLOBAL key_type *keys, SPG_GLOBAL spg_value *terms)
{
    const spg_i64 i = spg_global_id();
    if (firsts[0] + i >= firsts[row_count])
        return;
    const spg_index number = last_at_most_i64(firsts, 0, row_count, firsts[0] + i);
    const spg_index begin = spg_row_begin(A, rows[number]);
    const spg_i64 product = offsets[begin] + firsts[0] + i - firsts[number];
    const spg_index in_a = last_at_most_i64(offsets, begin, spg_row_end(A, rows[number]), product);
    const spg_index in_b =
        spg_row_begin(B, spg_col(A, in_a)) + (spg_index)(product - offsets[in_a]);
    keys[i] = (key_type)number << col_bits | (key_type)spg_col(B, in_b);
    if (terms)
        terms[i] = spg_mul(conjugate_if(conjugate_a, spg_entry(A, in_a)),
                           conjugate_if(conjugate_b, spg_entry(B, in_b)));
}

SPG_FUNCTION bool begins_run(SPG_GLOBAL const key_type *keys, spg_i64 count, spg_i64 i)
{
    return i < count && (i == 0 || keys[i] != keys[i - 1]);
}

SPG_FUNCTION spg_index column_of(key_type key, spg_i32 col_bits)
{
    return (spg_index)(key & (((key_type)1 << col_bits) - 1));
}

SPG_FUNCTION void flag_runs(SPG_GLOBAL const key_type *keys, spg_i64 count,
                            SPG_GLOBAL spg_index *flags)
{
    if (spg_global_id() < count)
        flags[spg_global_id()] = begins_run(keys, count, spg_global_id());
}

/* `ranks` is the scan of the flags. Counts into starts[row] if `indices` is null. */
SPG_FUNCTION void list_runs(SPG_GLOBAL const key_type *keys, spg_i64 count, spg_i32 col_bits,
                            SPG_GLOBAL const spg_index *ranks, SPG_GLOBAL const spg_index *rows,
                            SPG_GLOBAL const spg_i64 *firsts, SPG_GLOBAL spg_index *starts,
                            SPG_GLOBAL spg_index *indices)
{
    const spg_i64 i = spg_global_id();
    if (!begins_run(keys, count, i))
        return;
    const spg_i64 number = (spg_i64)(keys[i] >> col_bits);
    const spg_index rank = ranks[i] - ranks[firsts[number] - firsts[0]];
    if (indices)
        indices[starts[rows[number]] + rank] = column_of(keys[i], col_bits);
    else if (rank == 0)
        starts[rows[number]] = ranks[firsts[number + 1] - firsts[0]] - ranks[i];
}

SPG_FUNCTION spg_value sum_piece(SPG_GLOBAL const key_type *keys, spg_i64 count,
                                 SPG_GLOBAL const spg_index *order,
                                 SPG_GLOBAL const spg_value *terms, spg_i64 first)
{
    spg_value sum = terms[order[first]];
    for (spg_i64 i = first + 1; i % SPGI_SORTED_PIECE != 0 && i < count && keys[i] == keys[first];
         i++)
        sum = spg_add(sum, terms[order[i]]);
    return sum;
}

SPG_FUNCTION void sum_pieces(SPG_GLOBAL const key_type *keys, spg_i64 count,
                             SPG_GLOBAL const spg_index *order, SPG_GLOBAL const spg_value *terms,
                             SPG_GLOBAL spg_value *pieces)
{
    if (spg_global_id() * SPGI_SORTED_PIECE < count)
        pieces[spg_global_id()] =
            sum_piece(keys, count, order, terms, spg_global_id() * SPGI_SORTED_PIECE);
}

SPG_FUNCTION void sum_runs(SPG_GLOBAL const key_type *keys, spg_i64 count, spg_i32 col_bits,
                           SPG_GLOBAL const spg_index *order, SPG_GLOBAL const spg_value *terms,
                           SPG_GLOBAL const spg_value *pieces, SPG_GLOBAL const spg_index *rows,
                           spg_value alpha, spg_csr_in C, SPG_GLOBAL spg_value *values)
{
    const spg_i64 i = spg_global_id();
    if (!begins_run(keys, count, i))
        return;
    spg_value sum = sum_piece(keys, count, order, terms, i);
    for (spg_i64 piece = i / SPGI_SORTED_PIECE + 1;
         piece * SPGI_SORTED_PIECE < count && keys[piece * SPGI_SORTED_PIECE] == keys[i]; piece++)
        sum = spg_add(sum, pieces[piece]);
    spg_index place;
    if (locate_entry(C, rows[keys[i] >> col_bits], column_of(keys[i], col_bits), &place) >= 0)
        values[place] = spg_mul(alpha, sum);
}
