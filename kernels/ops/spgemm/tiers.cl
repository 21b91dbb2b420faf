/* Which method each row of a product gets. */
#include "common.h"
#include "ops/spgemm/spgemm_shared.h"

SPG_FUNCTION void count_products(spg_csr_in A, spg_csr_in B, SPG_GLOBAL spg_i64 *counts)
{
    const spg_i64 k = spg_global_id();
    if (k < spg_nnz(A))
        counts[k] = spg_row_end(B, spg_col(A, k)) - spg_row_begin(B, spg_col(A, k));
}

typedef struct row_work {
    spg_index begin, end; /* in A */
    spg_i64 products;
    spg_i64 size;  /* the entries of C, or a bound on them */
    spg_i64 share; /* of all the products, for each compute unit */
} row_work;

/* A bound on the words of a bitmap from the row's first column to its last. */
SPG_FUNCTION spg_i64 words_spanned(spg_csr_in A, spg_csr_in B, row_work row)
{
    if (spg_cols(B) <= 32 * 1024 || row.end - row.begin > 256)
        return spg_cols(B) / 32 + 1;
    spg_index low = SPG_INDEX_MAX, high = 0;
    for (spg_index k = row.begin; k < row.end; k++) {
        const spg_index begin = spg_row_begin(B, spg_col(A, k));
        const spg_index end = spg_row_end(B, spg_col(A, k));
        if (begin < end) {
            low = min(low, spg_col(B, begin));
            high = max(high, spg_col(B, end - 1));
        }
    }
    return (high - low) / 32 + 1;
}

/* Sorting costs about ten times as much for each product as the other methods. It gets the rows
 * that those would mostly waste their time on, and the rows that would keep one team busy long
 * after the rest of the device is done. */
SPG_FUNCTION spg_i32 tier_for_pattern(spg_csr_in A, spg_csr_in B, row_work row, bool counting,
                                      spg_i64 window_words)
{
    const spg_i64 length = row.end - row.begin;
    const spg_i64 too_long = min(max(2 * row.share, (spg_i64)1 << 17), (spg_i64)1 << 30);
    if (row.products + 4 * length > too_long)
        return SPGI_SORTED;
    /* Tables hold 32-bit columns. */
    const bool hashable = spg_cols(B) <= 0x7FFFFFFF;
    if (hashable && row.size <= 64 && row.products <= 256 && length <= 64)
        return SPGI_TINY;
    if (hashable && row.size <= 256 && row.products <= 8192)
        return SPGI_SMALL;
    if (hashable && row.size <= 1024 && counting)
        return SPGI_MEDIUM;
    /* A bitmap that is not much larger than a table saves sorting the columns. */
    const spg_i64 words = words_spanned(A, B, row);
    if (hashable && 2 * row.size <= window_words && words > (counting ? 2 : 8) * row.size)
        return row.size <= 1024 && row.products <= 32768 ? SPGI_MEDIUM : SPGI_LARGE;
    if (words <= SPGI_NARROW_WORDS && row.products <= 32768)
        return SPGI_NARROW;
    const spg_i64 windows = (words + window_words - 1) / window_words;
    if (windows > 4096)
        return SPGI_SORTED;
    const spg_i64 overhead = words + 8 * (windows - 1) * length;
    return overhead > 128 * row.products || row.products + overhead / 8 > too_long ? SPGI_SORTED
                                                                                   : SPGI_WIDE;
}

SPG_FUNCTION spg_i32 tier_for_values(row_work row, spg_i64 segment_size)
{
    const spg_i64 length = row.end - row.begin;
    const spg_i64 segments = (row.size + segment_size - 1) / segment_size;
    const spg_i64 too_long = min(max(row.share / 4, (spg_i64)1 << 15), (spg_i64)1 << 30);
    if (row.products > 1 << 30 || row.products / segments + 8 * length > too_long ||
        (segments - 1) * length > 8 * row.products + 1024)
        return SPGI_SORTED;
    if (row.size <= 64 && row.products <= 256 && length <= 64)
        return SPGI_TINY;
    return row.size <= 256 ? SPGI_SMALL : segments == 1 ? SPGI_MEDIUM : SPGI_WIDE;
}

/* `starts` are those of C, and null while counting; `counts` is null after that. `room` is the size
 * of a window or a segment. */
SPG_FUNCTION void choose_tiers(spg_csr_in A, spg_csr_in B, SPG_GLOBAL const spg_i64 *offsets,
                               spg_i32 pass, spg_i64 room, spg_i32 compute_units,
                               SPG_GLOBAL const spg_index *starts, SPG_GLOBAL spg_index *counts,
                               SPG_GLOBAL spg_index *tiers)
{
    const spg_i64 i = spg_global_id();
    if (i >= spg_rows(A))
        return;
    row_work row;
    row.begin = spg_row_begin(A, i);
    row.end = spg_row_end(A, i);
    row.products = offsets[row.end] - offsets[row.begin];
    row.size = starts ? starts[i + 1] - starts[i] : min(row.products, (spg_i64)spg_cols(B));
    row.share = offsets[spg_nnz(A)] / compute_units;
    if (counts)
        counts[i] = (spg_index)row.size;
    /* A copy of one row of B needs no counting. */
    if (row.size == 0 || (pass == SPGI_COUNTING && row.end - row.begin == 1))
        tiers[i] = SPGI_TIERS;
    else if (row.end - row.begin <= SPGI_MERGED_ROWS && row.products <= 64 && row.size <= 64)
        tiers[i] = SPGI_MERGED;
    else if (pass == SPGI_SUMMING)
        tiers[i] = tier_for_values(row, room);
    else
        tiers[i] = tier_for_pattern(A, B, row, pass == SPGI_COUNTING, room);
}
