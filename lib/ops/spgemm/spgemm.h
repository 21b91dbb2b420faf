/* C(i, :) = Σ A(i, k)·B(k, :), row by row: Gustavson (1978).
 *
 * It goes in three passes over the products of their entries: count each
 * row of C, list its columns, and add up its values. Each pass sorts the rows into tiers by their
 * size, and gives each tier to the method that suits it. In a *light* product that would cost more
 * than it saves, and each pass is one launch. */
#ifndef SPGI_SPGEMM_H
#define SPGI_SPGEMM_H

#include "jit/launch.h"
#include "ops/sparse_pair.h"
#include "ops/spgemm/spgemm_shared.h"

/* The most rows and columns of a light product, and the most entries of each operand. */
enum { SPGI_LIGHT_SIDE = 1 << 14, SPGI_LIGHT_ENTRIES = 1 << 18 };

typedef struct spgi_spgemm {
    spg_context *context;
    spgi_csr_operand left, right;
    const spgi_pattern *a, *b;
    spg_scalar alpha;
    bool is_light;
    int64_t least_batch;  /* of the products that are sorted at once */
    int64_t most_entries; /* of C: past these, no pattern is made */
    spg_buffer *offsets;  /* i64: the products that come before each entry of A, and all of them */
    spg_buffer *starts;   /* of C; counts, during the first pass */
    spg_buffer *indices;
    spg_matrix result; /* C as CSR, for the last pass */
} spgi_spgemm;

/* The words of the large bitmap, and the most entries of C that a team sums at once. */
static inline int64_t spgi_wide_words(const spg_context *context)
{
    return context->info.local_memory_bytes > 40 * 1024LL ? 8192 : SPGI_NARROW_WORDS;
}

static inline int64_t spgi_segment_size(const spg_context *context)
{
    return spgi_wants_cpu_shape(context) ? 1024 : 512;
}

/* spgemm.c: A·B for checked CSR operands, on `pattern` unless that is NULL. The scope owns the
 * result, which is left alone if it would have more than `most` entries. */
spg_status spgi_sparse_product(const spg_matrix *A, const spg_matrix *B,
                               const spgi_pattern *pattern, int64_t most, spg_matrix **C);

/* tiers.c */
spg_status spgi_spgemm_measure(spgi_spgemm *product);

/* The rows of each tier, as views that are good until the scope ends. */
spg_status spgi_spgemm_sort_rows(const spgi_spgemm *product, spgi_pass pass,
                                 spg_buffer rows[SPGI_TIERS]);

/* A kernel whose teams each take a row, about `width` wide. */
spgi_kernel spgi_spgemm_kernel(const spgi_spgemm *product, const char *file, const char *function,
                               int32_t width);

/* symbolic.c and numeric.c run the passes, with the help of merged.c and sorted.c. */
spg_status spgi_spgemm_pattern(spgi_spgemm *product, spgi_pattern **pattern);
spg_status spgi_spgemm_values(spgi_spgemm *product);
spg_status spgi_spgemm_by_merging(spgi_spgemm *product, spgi_pass pass, const spg_buffer *rows);
spg_status spgi_spgemm_by_sorting(spgi_spgemm *product, spgi_pass pass, const spg_buffer *rows);

spg_status spgi_spgemm_light_columns(const spgi_spgemm *product);

/* The part of a pass that takes the tiers up to SPGI_MEDIUM. */
spg_status spgi_spgemm_small_columns(spgi_spgemm *product, spgi_pass pass,
                                     const spg_buffer rows[SPGI_TIERS]);
spg_status spgi_spgemm_small_values(spgi_spgemm *product, const spg_buffer rows[SPGI_TIERS]);

#endif
