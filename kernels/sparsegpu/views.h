/* Views of vectors, dense arrays, sparse matrices and sparse vectors. Accessors count from 0
 * whatever the base of the arrays, and may evaluate the view more than once. Part of
 * <sparsegpu/device.h>. */
#ifndef SPARSEGPU_VIEWS_H
#define SPARSEGPU_VIEWS_H

/* Gives a view somewhere to report to. */
#define SPG_DEFINE_WATCH_(name) \
    SPG_CONSTRUCTOR_ spg_##name spg_make_##name##_watched_(spg_report report, spg_##name view) \
    { \
        view.spg_report_ = report; \
        return view; \
    }

#define SPG_DEFINE_VECTOR_(name, qualifier) \
    typedef struct spg_##name { \
        SPG_GLOBAL qualifier spg_value *spg_elements_; \
        spg_index spg_length_; \
        spg_report spg_report_; \
    } spg_##name; \
    SPG_CONSTRUCTOR_ spg_##name spg_make_##name(SPG_GLOBAL qualifier spg_value *elements, \
                                                spg_index length) \
    { \
        const spg_##name view = {elements, length, {0}}; \
        return view; \
    } \
    SPG_DEFINE_WATCH_(name)

#define SPG_DEFINE_DENSE_(name, qualifier) \
    typedef struct spg_##name { \
        SPG_GLOBAL qualifier spg_value *spg_cells_; \
        spg_index spg_rows_, spg_cols_; \
        spg_i64 spg_row_stride_, spg_col_stride_; \
        spg_report spg_report_; \
    } spg_##name; \
    SPG_CONSTRUCTOR_ spg_##name spg_make_##name(SPG_GLOBAL qualifier spg_value *cells, \
                                                spg_index rows, spg_index cols, \
                                                spg_i64 row_stride, spg_i64 col_stride) \
    { \
        const spg_##name view = {cells, rows, cols, row_stride, col_stride, {0}}; \
        return view; \
    } \
    SPG_DEFINE_WATCH_(name)

/* The index arrays of CSR and CSC have different names, so a mix-up does not compile. Accessors
 * that serve both formats use a second pair of names. */
#define SPG_DEFINE_SPARSE_(name, qualifier, major, minor, by_columns) \
    typedef struct spg_##name { \
        SPG_GLOBAL const spg_index *spg_##major##_starts_, *spg_starts_; \
        SPG_GLOBAL const spg_index *spg_##minor##_indices_, *spg_indices_; \
        SPG_GLOBAL qualifier spg_value *spg_values_; \
        spg_index spg_rows_, spg_cols_, spg_nnz_, spg_base_, spg_by_columns_; \
        spg_report spg_report_; \
    } spg_##name; \
    SPG_CONSTRUCTOR_ spg_##name spg_make_##name( \
        SPG_GLOBAL const spg_index *starts, SPG_GLOBAL const spg_index *indices, \
        SPG_GLOBAL qualifier spg_value *values, spg_index rows, spg_index cols, spg_index nnz, \
        spg_index base) \
    { \
        const spg_##name view = {starts, starts, indices, indices,    values, rows, \
                                 cols,   nnz,    base,    by_columns, {0}}; \
        return view; \
    } \
    SPG_DEFINE_WATCH_(name)

#define SPG_DEFINE_SPARSE_VECTOR_(name, qualifier) \
    typedef struct spg_##name { \
        SPG_GLOBAL const spg_index *spg_positions_; \
        SPG_GLOBAL qualifier spg_value *spg_values_; \
        spg_index spg_length_, spg_nnz_, spg_base_; \
        spg_report spg_report_; \
    } spg_##name; \
    SPG_CONSTRUCTOR_ spg_##name spg_make_##name(SPG_GLOBAL const spg_index *positions, \
                                                SPG_GLOBAL qualifier spg_value *values, \
                                                spg_index length, spg_index nnz, spg_index base) \
    { \
        const spg_##name view = {positions, values, length, nnz, base, {0}}; \
        return view; \
    } \
    SPG_DEFINE_WATCH_(name)

/* clang-format off */
SPG_DEFINE_VECTOR_(vector_in, const)
SPG_DEFINE_VECTOR_(vector_inout, )
SPG_DEFINE_DENSE_(dense_in, const)
SPG_DEFINE_DENSE_(dense_inout, )
SPG_DEFINE_SPARSE_(csr_in, const, row, col, 0)
SPG_DEFINE_SPARSE_(csr_inout, , row, col, 0)
SPG_DEFINE_SPARSE_(csc_in, const, col, row, 1)
SPG_DEFINE_SPARSE_(csc_inout, , col, row, 1)
SPG_DEFINE_SPARSE_VECTOR_(sparse_vector_in, const)
SPG_DEFINE_SPARSE_VECTOR_(sparse_vector_inout, )
/* clang-format on */

#define spg_length(x) (+(x).spg_length_)
#define spg_rows(A) (+(A).spg_rows_)
#define spg_cols(A) (+(A).spg_cols_)
#define spg_nnz(A) (+(A).spg_nnz_)

/* Elements of a vector and of a dense array; assignable in a writable view. */
#define SPG_AT(x, i) \
    SPG_CELL_((x).spg_report_, SPG_BAD_INDEX_, (x).spg_elements_, i, (x).spg_length_)

#if SPG_CHECKED
SPG_FUNCTION SPG_GLOBAL spg_value *spg_checked_cell2_(spg_report report, spg_dense_in X, spg_i64 i,
                                                      spg_i64 j)
{
    const bool valid = spg_require_(report, SPG_BAD_ROW_, i, spg_rows(X)) &&
                       spg_require_(report, SPG_BAD_COL_, j, spg_cols(X));
    return spg_redirect_(report, valid, X.spg_cells_,
                         i * X.spg_row_stride_ + j * X.spg_col_stride_);
}
#define SPG_AT2(X, i, j) \
    SPG_LIKE_((X).spg_cells_, \
              spg_checked_cell2_((X).spg_report_, \
                                 spg_make_dense_in((X).spg_cells_, spg_rows(X), spg_cols(X), \
                                                   (X).spg_row_stride_, (X).spg_col_stride_), \
                                 i, j))
#else
#define SPG_AT2(X, i, j) ((X).spg_cells_[(i) * (X).spg_row_stride_ + (j) * (X).spg_col_stride_])
#endif

/* Stored entries are numbered k = 0, 1, ... in storage order. Assignable in a writable view. */
#define spg_entry(A, k) SPG_CELL_((A).spg_report_, SPG_BAD_ENTRY_, (A).spg_values_, k, (A).spg_nnz_)

/* CSR: row i holds the entries from spg_row_begin up to, but not including, spg_row_end. */
#define spg_row_begin(A, i) SPG_INDEX_(A, SPG_BAD_ROW_, (A).spg_row_starts_, i, spg_rows(A), 1)
#define spg_row_end(A, i) SPG_INDEX_(A, SPG_BAD_ROW_, (A).spg_row_starts_ + 1, i, spg_rows(A), 0)
#define spg_col(A, k) SPG_INDEX_(A, SPG_BAD_ENTRY_, (A).spg_col_indices_, k, spg_nnz(A), 0)

/* CSC, likewise. */
#define spg_col_begin(A, j) SPG_INDEX_(A, SPG_BAD_COL_, (A).spg_col_starts_, j, spg_cols(A), 1)
#define spg_col_end(A, j) SPG_INDEX_(A, SPG_BAD_COL_, (A).spg_col_starts_ + 1, j, spg_cols(A), 0)
#define spg_row(A, k) SPG_INDEX_(A, SPG_BAD_ENTRY_, (A).spg_row_indices_, k, spg_nnz(A), 0)

/* Where entry k of a sparse vector lies. */
#define spg_position(x, k) SPG_INDEX_(x, SPG_BAD_ENTRY_, (x).spg_positions_, k, spg_nnz(x), 0)

#define SPG_FOR_RANGE_(k, begin, end) \
    for (spg_index k = (begin), spg_end_of_##k = (end); k < spg_end_of_##k; k++)

/* Declare k and run it over the entries of one row or column. */
#define SPG_FOR_ROW(A, i, k) SPG_FOR_RANGE_(k, spg_row_begin(A, i), spg_row_end(A, i))
#define SPG_FOR_COL(A, j, k) SPG_FOR_RANGE_(k, spg_col_begin(A, j), spg_col_end(A, j))

#endif
