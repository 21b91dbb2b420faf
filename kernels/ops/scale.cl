/* Scaling the rows and columns of a matrix. */
#include "matrix/entries.h"

/* Either list of factors may be null. */
SPG_FUNCTION void scale_entries(spg_csr_in A, SPG_GLOBAL const spg_value *rows,
                                SPG_GLOBAL const spg_value *cols, SPG_GLOBAL spg_value *values)
{
    FOR_MY_ENTRIES (A, at) {
        const spg_value scaled = rows ? spg_mul(rows[at.row], values[at.k]) : values[at.k];
        values[at.k] = cols ? spg_mul(scaled, cols[spg_col(A, at.k)]) : scaled;
    }
}
