/* The vectors with which a factor proves itself. Rows that were left unfactored stay zero. */
#include "factor/multifrontal/fronts.h"

/* Sizes from a half to 1, with either sign, from a hash of the place. */
SPG_FUNCTION void fill_with_noise(SPG_GLOBAL const spg_i32 *places, spg_i32 interior,
                                  spg_dense_inout X)
{
    const spg_i64 row = spg_global_id();
    for (spg_i32 col = 0; col < spg_cols(X) && row < spg_rows(X); col++) {
        spg_u32 hash = ((spg_u32)row * 2 + (spg_u32)col + 1) * 0x9E3779B1u;
        hash = (hash ^ hash >> 15) * 0x85EBCA6Bu;
        hash = (hash ^ hash >> 13) * 0xC2B2AE35u;
        const spg_real size = (spg_real)(65536 + (hash >> 15 & 65535)) / 131072;
        SPG_AT2(X, row, col) = spg_from_real(places[row] >= interior ? 0
                                             : hash >> 31            ? -size
                                                                     : size);
    }
}

/* Y = 2^exponents·X, or with `minuend`, which is laid out as Y, that less this. */
SPG_FUNCTION void scale_rows(SPG_GLOBAL const spg_i32 *places, spg_i32 interior,
                             SPG_GLOBAL const spg_i32 *exponents, spg_dense_in X,
                             SPG_GLOBAL const spg_value *minuend, spg_dense_inout Y)
{
    const spg_i64 row = spg_global_id();
    for (spg_i32 col = 0; col < spg_cols(X) && row < spg_rows(X); col++) {
        const spg_value x = places[row] < interior
                                ? times_power_of_two(SPG_AT2(X, row, col), exponents[row])
                                : spg_zero();
        SPG_AT2(Y, row, col) = minuend ? spg_sub(minuend[(spg_i64)col * spg_rows(X) + row], x) : x;
    }
}
