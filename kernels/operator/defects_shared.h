/* What can be wrong with a row of a matrix, or of its factors. */
#ifndef SPGI_KERNELS_DEFECTS_SHARED_H
#define SPGI_KERNELS_DEFECTS_SHARED_H

/* Of two defects in one row, the earlier here is reported. */
typedef enum spgi_defect {
    SPGI_NOT_FINITE,
    SPGI_NOT_HERMITIAN,
    SPGI_NOT_POSITIVE,
    SPGI_ZERO_PIVOT,
    SPGI_WEAK_PIVOT,
    SPGI_NOT_SYMMETRIC,
    SPGI_NOT_REAL, /* on the diagonal */
    SPGI_DEFECT_COUNT
} spgi_defect;

#endif
