/* The product of a tile: sums(i, j) += Σ left(i, k)·factor·signs(k)·right(j, k), with `right`
 * conjugated if asked. The tile has TILE rows and BLOCK columns. */
#ifndef SPGI_KERNELS_TILE_H
#define SPGI_KERNELS_TILE_H

#include "factor/multifrontal/fronts.h"

typedef struct product {
    SPG_GLOBAL const spg_value *left, *right, *signs; /* `signs` may be null */
    spg_i64 ld;
    spg_i32 rows, cols, depth;
    spg_i32 skew; /* only the sums with i + skew ≥ j are wanted */
    spg_real factor;
    bool conjugate;
} product;

SPG_FUNCTION spg_value weight_of(product p, spg_i32 k)
{
    return p.signs ? spg_scale(p.factor, p.signs[k]) : spg_from_real(p.factor);
}

#if SPG_GROUP_SIZE == 1

#define SUMS (TILE * BLOCK)
#define SUM_ROW(at) ((at) % TILE)
#define SUM_COL(at) ((at) / TILE)
#define FOR_MY_SUMS(p, at) \
    for (spg_i32 at = 0; at < (p).cols * TILE; \
         at += SUM_ROW(at + 1) == (p).rows ? TILE + 1 - (p).rows : 1)

/* Four columns of the sums and four of the operands at a time, so that each load serves four times.
 */
SPG_FUNCTION void accumulate(product p, SPG_LOCAL spg_value *room, spg_value *sums)
{
    for (spg_i32 k = 0; k < p.depth; k += 4)
        for (spg_i32 j = 0; j < p.cols; j += 4) {
            SPG_GLOBAL const spg_value *left[4];
            spg_value right[4][4];
            for (spg_i32 u = 0; u < 4; u++) {
                const spg_i32 from = min(k + u, p.depth - 1);
                left[u] = p.left + from * p.ld;
                for (spg_i32 c = 0; c < 4; c++)
                    right[c][u] =
                        k + u == from && j + c < p.cols
                            ? spg_mul(weight_of(p, from),
                                      conjugate_if(p.conjugate, p.right[from * p.ld + j + c]))
                            : spg_zero();
            }
            for (spg_i32 i = 0; i < p.rows; i++) {
                const spg_value a[4] = {left[0][i], left[1][i], left[2][i], left[3][i]};
                SPG_UNROLL
                for (spg_i32 c = 0; c < 4; c++) {
                    spg_value sum = sums[(j + c) * TILE + i];
                    SPG_UNROLL
                    for (spg_i32 u = 0; u < 4; u++)
                        sum = spg_mul_add(a[u], right[c][u], sum);
                    sums[(j + c) * TILE + i] = sum;
                }
            }
        }
}

#else

/* Each 32 work-items hold a square of 32 × 32 sums, as NVIDIA's matrix units lay them out: lane 4g
 * + t has the rows g + 8a and the columns 2t + 8b and 2t + 8b + 1. */
#define SUMS 32
#define SQUARE_ROW (spg_local_id() / 32 % (TILE / 32) * 32)
#define SQUARE_COL (spg_local_id() / TILE * 32)
#define LANE_G (spg_local_id() % 32 / 4)
#define LANE_T (spg_local_id() % 4)
#define SUM_ROW(at) (SQUARE_ROW + LANE_G + (at) % 4 * 8)
#define SUM_COL(at) (SQUARE_COL + 2 * LANE_T + (at) / 8 * 8 + (at) / 4 % 2)
#define FOR_MY_SUMS(p, at) \
    SPG_UNROLL \
    for (spg_i32 at = 0; at < SUMS; at++)

#define DEPTH (SPGI_SLAB_REALS / (1 + SPG_COMPLEX))
#define LEFT_LD (TILE + SPGI_SLAB_PADDING)
#define RIGHT_LD (BLOCK + SPGI_SLAB_PADDING)
#define LOADERS (SPG_GROUP_SIZE / DEPTH) /* of one column of a slab */

#if SPG_HAS_PTX && MMA_ROWS && SPG_VALUE_BITS == 64

/* 16 × 8 sums gain the product of 16 × 4 and 4 × 8 entries. */
SPG_FUNCTION void mma(double a0, double a1, double b, double *c00, double *c01, double *c10,
                      double *c11)
{
#if MMA_ROWS == 16 && !(defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 900)
    SPG_ASM_("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
             "{%0, %1, %2, %3};"
             : "+d"(*c00), "+d"(*c01), "+d"(*c10), "+d"(*c11)
             : "d"(a0), "d"(a1), "d"(b));
#else
    SPG_ASM_("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
             : "+d"(*c00), "+d"(*c01)
             : "d"(a0), "d"(b));
    SPG_ASM_("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
             : "+d"(*c10), "+d"(*c11)
             : "d"(a1), "d"(b));
#endif
}

SPG_FUNCTION void multiply_fragments(spg_value a0, spg_value a1, spg_value b, spg_value *c)
{
#if SPG_COMPLEX
    mma(spg_re(a0), spg_re(a1), spg_re(b), &c[0].spg_re_, &c[4].spg_re_, &c[1].spg_re_,
        &c[5].spg_re_);
    mma(spg_re(a0), spg_re(a1), spg_im(b), &c[0].spg_im_, &c[4].spg_im_, &c[1].spg_im_,
        &c[5].spg_im_);
    mma(spg_im(a0), spg_im(a1), -spg_im(b), &c[0].spg_re_, &c[4].spg_re_, &c[1].spg_re_,
        &c[5].spg_re_);
    mma(spg_im(a0), spg_im(a1), spg_re(b), &c[0].spg_im_, &c[4].spg_im_, &c[1].spg_im_,
        &c[5].spg_im_);
#else
    mma(a0, a1, b, &c[0], &c[4], &c[1], &c[5]);
#endif
}

SPG_FUNCTION void multiply_four(SPG_LOCAL const spg_value *left, SPG_LOCAL const spg_value *right,
                                spg_value *sums)
{
    spg_value a[4];
    SPG_UNROLL
    for (spg_i32 i = 0; i < 4; i++)
        a[i] = left[LANE_T * LEFT_LD + LANE_G + 8 * i];
    SPG_UNROLL
    for (spg_i32 j = 0; j < 4; j++) {
        const spg_value b = right[LANE_T * RIGHT_LD + LANE_G + 8 * j];
        multiply_fragments(a[0], a[1], b, sums + 8 * j);
        multiply_fragments(a[2], a[3], b, sums + 8 * j + 2);
    }
}

#else

SPG_FUNCTION void multiply_four(SPG_LOCAL const spg_value *left, SPG_LOCAL const spg_value *right,
                                spg_value *sums)
{
    for (spg_i32 k = 0; k < 4; k++) {
        SPG_UNROLL
        for (spg_i32 at = 0; at < SUMS; at++)
            sums[at] = spg_mul_add(left[k * LEFT_LD + SUM_ROW(at) - SQUARE_ROW],
                                   right[k * RIGHT_LD + SUM_COL(at) - SQUARE_COL], sums[at]);
    }
}

#endif

/* A work-item's share of a slab lies in one column of each operand. */
typedef struct slab_share {
    spg_value left[TILE / LOADERS], right[BLOCK / LOADERS], weight;
} slab_share;

SPG_FUNCTION void fetch_slab(product p, spg_i32 first, slab_share *share)
{
    const spg_i32 k = first + spg_local_id() / LOADERS;
    const spg_i32 row = spg_local_id() % LOADERS;
    const spg_i32 rows = k < p.depth ? p.rows - row : 0;
    const spg_i32 cols = k < p.depth ? p.cols - row : 0;
    SPG_GLOBAL const spg_value *const left = p.left + k * p.ld + row;
    SPG_GLOBAL const spg_value *const right = p.right + k * p.ld + row;
    SPG_UNROLL
    for (spg_i32 i = 0; i < TILE / LOADERS; i++)
        share->left[i] = i * LOADERS < rows ? left[i * LOADERS] : spg_zero();
    SPG_UNROLL
    for (spg_i32 i = 0; i < BLOCK / LOADERS; i++)
        share->right[i] = i * LOADERS < cols ? right[i * LOADERS] : spg_zero();
    share->weight = k < p.depth && p.signs ? p.signs[k] : spg_one();
}

/* The next slab is on its way to the registers while this one is multiplied. */
SPG_FUNCTION void accumulate(product p, SPG_LOCAL spg_value *room, spg_value *sums)
{
    SPG_LOCAL spg_value *const left = room;
    SPG_LOCAL spg_value *const right = room + DEPTH * LEFT_LD;
    const spg_i32 my_k = spg_local_id() / LOADERS;
    const spg_i32 my_row = spg_local_id() % LOADERS;
    const bool wanted =
        SQUARE_ROW < p.rows && SQUARE_COL < p.cols && SQUARE_ROW + 31 + p.skew >= SQUARE_COL;
    slab_share share;
    fetch_slab(p, 0, &share);
    for (spg_i32 first = 0; first < p.depth; first += DEPTH) {
        const spg_value weight = spg_scale(p.factor, share.weight);
        spg_barrier();
        SPG_UNROLL
        for (spg_i32 i = 0; i < TILE / LOADERS; i++)
            left[my_k * LEFT_LD + my_row + i * LOADERS] = share.left[i];
        SPG_UNROLL
        for (spg_i32 i = 0; i < BLOCK / LOADERS; i++)
            right[my_k * RIGHT_LD + my_row + i * LOADERS] =
                spg_mul(weight, conjugate_if(p.conjugate, share.right[i]));
        spg_barrier();
        fetch_slab(p, first + DEPTH, &share);
        if (wanted) {
            SPG_UNROLL
            for (spg_i32 k = 0; k < DEPTH; k += 4)
                multiply_four(left + k * LEFT_LD + SQUARE_ROW, right + k * RIGHT_LD + SQUARE_COL,
                              sums);
        }
    }
}

#endif

#endif
