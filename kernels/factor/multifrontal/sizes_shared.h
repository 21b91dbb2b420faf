/* What the kernels of a multifrontal factor and their launches must agree on. */
#ifndef SPGI_KERNELS_SIZES_SHARED_H
#define SPGI_KERNELS_SIZES_SHARED_H

typedef enum spgi_pivoting {
    SPGI_NO_PIVOTING,
    SPGI_ROOK_PIVOTING,
    SPGI_ROW_PIVOTING
} spgi_pivoting;

/* What a factorisation counts. A suspect pivot makes a Cholesky factor prove itself. SPGI_FAILED is
 * INT32_MAX less the first column whose pivot was not positive, or else 0. */
enum { SPGI_PERTURBED, SPGI_NEGATIVE, SPGI_SUSPECT, SPGI_FAILED, SPGI_TALLIES };

/* A product holds this many reals of each row of its operands in local memory, in rows that are
 * padded against bank conflicts. */
enum { SPGI_SLAB_REALS = 16, SPGI_SLAB_PADDING = 4 };

/* Every byte of the largest exponent of a row that has no entries. */
enum { SPGI_NO_EXPONENT_BYTE = 0x80 };

#endif
