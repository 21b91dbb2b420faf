/* The tapes of a batch, for host and device. Part of <sparsegpu/batch.h>. */
#ifndef SPARSEGPU_BATCH_SHARED_H
#define SPARSEGPU_BATCH_SHARED_H

/* An operation is a word of three places, t, a and b from the lowest bits up. It stands for
 * y[t] −= m[a]·y[b], or if the top bit is set, for y[t] /= m[a]. A chain updates y[t] several
 * times. It has two more words with three more pairs of a and b, and their top bits say whether the
 * last two pairs count. */
#define SPG_PLACE_BITS_ 21
enum { SPG_WORDS_ = 3, SPG_CHAIN_ = 4 };

/* Operations lie in blocks, with all first words first, so that neighbours load together. */
enum { SPG_BLOCK_ = 32 };
#define SPG_FIRST_WORD_(p, words) ((p) + ((words)-1) * ((p) & -SPG_BLOCK_))

enum { SPG_LOWER_TAPE_, SPG_UPPER_TAPE_, SPG_FACTOR_TAPE_, SPG_SOLVE_TAPE_, SPG_TAPES_ };

/* The values of work for each row. Released kernels have allocated by these, so they never grow. */
enum { SPG_REFINE_WORK = 1, SPG_CG_WORK = 4, SPG_BICGSTAB_WORK = 7 };

#endif
