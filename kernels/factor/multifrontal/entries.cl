/* Scaling a matrix by powers of two, and placing its entries in the panels. Rows and columns are
 * the stored ones, and `row_places` and `col_places` give their turns in the elimination. */
#include "factor/multifrontal/fronts.h"
#include "matrix/entries.h"

#define NO_EXPONENT ((spg_i32)(SPGI_NO_EXPONENT_BYTE * 0x01010101u))

SPG_FUNCTION spg_i32 exponent_of(spg_value x)
{
    return ilogb(fmax(fabs(spg_re(x)), fabs(spg_im(x))));
}

/* Brings each diagonal entry into [1, 4). */
SPG_FUNCTION void scale_by_diagonal(spg_csr_in A, SPG_GLOBAL spg_i32 *exponents)
{
    if (spg_global_id() >= spg_rows(A))
        return;
    const spg_index row = (spg_index)spg_global_id();
    const spg_value diagonal = value_at(A, row, row);
    exponents[row] = spg_is_zero(diagonal) ? 0 : -(exponent_of(diagonal) >> 1);
}

/* A sweep of Ruiz (2001) finds the largest entry of each row and column, and divides by their
 * roots. The columns' numbers follow the rows' at `cols_at`, which is 0 for a symmetric matrix. */
SPG_FUNCTION void find_largest(spg_csr_in A, SPG_GLOBAL const spg_i32 *row_places,
                               SPG_GLOBAL const spg_i32 *col_places, spg_i32 interior,
                               spg_i32 cols_at, SPG_GLOBAL const spg_i32 *exponents,
                               SPG_GLOBAL spg_i32 *largest)
{
    FOR_MY_ENTRIES (A, at) {
        const spg_index col = spg_col(A, at.k);
        const spg_value entry = spg_entry(A, at.k);
        if (spg_is_zero(entry) ||
            (interior < spg_rows(A) && max(row_places[at.row], col_places[col]) >= interior))
            continue;
        const spg_i32 size = exponent_of(entry) + exponents[at.row] + exponents[cols_at + col];
        spg_fetch_max_i32(largest + at.row, size);
        if (cols_at > 0)
            spg_fetch_max_i32(largest + cols_at + col, size);
    }
}

SPG_FUNCTION void divide_by_roots(spg_i64 count, SPG_GLOBAL spg_i32 *exponents,
                                  SPG_GLOBAL spg_i32 *largest)
{
    const spg_i64 i = spg_global_id();
    if (i >= count || largest[i] == NO_EXPONENT)
        return;
    exponents[i] -= (largest[i] + 1) >> 1;
    largest[i] = NO_EXPONENT;
}

/* Column j of X, which is zeros, gets −1 in row rows[j]. */
SPG_FUNCTION void set_unit_columns(SPG_GLOBAL const spg_i32 *rows, spg_dense_inout X)
{
    if (spg_global_id() < spg_cols(X))
        SPG_AT2(X, rows[spg_global_id()], spg_global_id()) = spg_from_real(-1);
}

SPG_FUNCTION void take_rows(SPG_GLOBAL const spg_i32 *rows, spg_dense_in X, spg_dense_inout S)
{
    for (spg_i64 j = 0; j < spg_cols(S) && spg_global_id() < spg_rows(S); j++)
        SPG_AT2(S, spg_global_id(), j) = SPG_AT2(X, rows[spg_global_id()], j);
}

#ifdef NARROWED

SPG_FUNCTION spg_i32 row_in_front(spgi_front f, SPG_GLOBAL const spg_i32 *border_rows, spg_i32 row)
{
    return row < f.first + f.width
               ? row - f.first
               : f.width + last_at_most_i32(border_rows + f.border_at, 0, f.size - f.width, row);
}

/* With one side, only the triangle in which row − col has the sign of `triangle` is read. */
SPG_FUNCTION void place_entries(spg_csr_in A, SPG_GLOBAL const spg_i32 *row_places,
                                SPG_GLOBAL const spg_i32 *col_places, spg_i32 cols_at,
                                SPG_GLOBAL const spg_i32 *exponents, spg_i32 triangle,
                                spg_i32 hermitian, SPG_GLOBAL const spg_i64 *fronts,
                                SPG_GLOBAL const spg_i32 *front_of,
                                SPG_GLOBAL const spg_i32 *border_rows, SPG_GLOBAL stored *panels,
                                spg_i64 side_stride)
{
    FOR_MY_ENTRIES (A, at) {
        const spg_index col = spg_col(A, at.k);
        if (triangle > 0 ? at.row < col : triangle < 0 && at.row > col)
            continue;
        const spg_i32 i = row_places[at.row];
        const spg_i32 j = col_places[col];
        const spgi_front f = front_at(fronts, front_of[min(i, j)]);
        const spg_value entry =
            times_power_of_two(spg_entry(A, at.k), exponents[at.row] + exponents[cols_at + col]);
        panels[(i < j ? side_stride : 0) +
               in_panel(f, row_in_front(f, border_rows, max(i, j)), min(i, j) - f.first)] =
            narrowed(conjugate_if(hermitian && i < j, entry));
    }
}

/* The last front, which was assembled and not factored. */
SPG_FUNCTION void copy_schur(SPG_GLOBAL const stored *panel, spg_i64 side_stride, spg_i32 hermitian,
                             SPG_GLOBAL const spg_i32 *rows, spg_i32 cols_at,
                             SPG_GLOBAL const spg_i32 *exponents, spg_dense_inout S)
{
    const spg_i64 size = spg_rows(S);
    if (spg_global_id() >= size * size)
        return;
    const spg_i64 i = spg_global_id() % size;
    const spg_i64 j = spg_global_id() / size;
    const spg_value entry = widened(panel[i < j ? side_stride + i * size + j : j * size + i]);
    SPG_AT2(S, i, j) = times_power_of_two(conjugate_if(hermitian && i < j, entry),
                                          -exponents[rows[i]] - exponents[cols_at + rows[j]]);
}

#endif
