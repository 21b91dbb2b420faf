/* Applying a user's expression, spg_evaluate, to entries. It comes first, so that none of our names
 * can get in its way. Matrices come as stored, and `transposed` if that is CSC. */
#include "generated.h"

#include "matrix/entries.h"

#define EVALUATE(a, b, major, minor) \
    spg_evaluate(a, b, transposed ? minor : major, transposed ? major : minor SPG_OPERANDS)

#if SPG_SELECTING

SPG_FUNCTION void select_entries(spg_csr_in A, spg_i32 transposed,
                                 SPG_GLOBAL spg_index *flags SPG_PARAMETERS)
{
    FOR_MY_ENTRIES (A, at)
        flags[at.k] = EVALUATE(spg_entry(A, at.k), spg_zero(), at.row, spg_col(A, at.k));
}

#else

/* With no `sources` the operand has the result's pattern. */
SPG_FUNCTION spg_value operand_at(SPG_GLOBAL const spg_value *values,
                                  SPG_GLOBAL const spg_index *sources, spg_index k)
{
    const spg_index source = sources ? sources[k] : k;
    return source < 0 ? spg_zero() : values[source];
}

SPG_FUNCTION void map_entries(spg_csr_in pattern, spg_i32 transposed, SPG_GLOBAL const spg_value *a,
                              SPG_GLOBAL const spg_index *from_a, SPG_GLOBAL const spg_value *b,
                              SPG_GLOBAL const spg_index *from_b,
                              SPG_GLOBAL spg_value *results SPG_PARAMETERS)
{
    FOR_MY_ENTRIES (pattern, at)
        results[at.k] = EVALUATE(operand_at(a, from_a, at.k), operand_at(b, from_b, at.k), at.row,
                                 spg_col(pattern, at.k));
}

SPG_FUNCTION void map_every_place(spg_csr_in A, spg_csr_in B, spg_i32 transposed,
                                  SPG_GLOBAL spg_index *starts, SPG_GLOBAL spg_index *indices,
                                  SPG_GLOBAL spg_value *results SPG_PARAMETERS)
{
    const spg_i64 k = spg_global_id();
    if (k <= spg_rows(A))
        starts[k] = (spg_index)k * spg_cols(A);
    if (k >= spg_rows(A) * spg_cols(A))
        return;
    const spg_index major = (spg_index)k / spg_cols(A);
    const spg_index minor = (spg_index)k % spg_cols(A);
    indices[k] = minor;
    results[k] = EVALUATE(value_at(A, major, minor), value_at(B, major, minor), major, minor);
}

/* Looks for a place where zeros do not give zero: among all, or along wrapped diagonals. */
SPG_FUNCTION void probe_zeros(spg_i64 count, spg_i64 rows, spg_i64 cols, spg_i32 everywhere,
                              SPG_GLOBAL spg_i64 *found SPG_PARAMETERS)
{
    const spg_i64 t = spg_global_id();
    if (t >= count)
        return;
    const spg_i64 i = t % rows;
    const spg_i64 j = everywhere ? t / rows : (t + t / max(rows, cols)) % cols;
    if (spg_is_zero(spg_evaluate(spg_zero(), spg_zero(), i, j SPG_OPERANDS)) ||
        spg_compare_swap_i32((SPG_GLOBAL spg_i32 *)found, 0, 1) != 0)
        return;
    found[1] = i;
    found[2] = j;
}

#endif
