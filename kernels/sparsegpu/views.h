/* Views of vectors, dense arrays and sparse matrices. Accessors count from 0 whatever the base of
 * the arrays, and may evaluate the view more than once. Part of <sparsegpu/device.h>. */
#ifndef SPARSEGPU_VIEWS_H
#define SPARSEGPU_VIEWS_H

#define SPG_DEFINE_VECTOR_(name, qualifier) \
    typedef struct spg_##name { \
        SPG_GLOBAL qualifier spg_value *spg_elements_; \
        spg_index spg_length_; \
    } spg_##name; \
    SPG_FUNCTION spg_##name spg_make_##name(SPG_GLOBAL qualifier spg_value *elements, \
                                            spg_index length) \
    { \
        const spg_##name view = {elements, length}; \
        return view; \
    }

#define SPG_DEFINE_DENSE_(name, qualifier) \
    typedef struct spg_##name { \
        SPG_GLOBAL qualifier spg_value *spg_cells_; \
        spg_index spg_rows_, spg_cols_; \
        spg_i64 spg_row_stride_, spg_col_stride_; \
    } spg_##name; \
    SPG_FUNCTION spg_##name spg_make_##name(SPG_GLOBAL qualifier spg_value *cells, spg_index rows, \
                                            spg_index cols, spg_i64 row_stride, \
                                            spg_i64 col_stride) \
    { \
        const spg_##name view = {cells, rows, cols, row_stride, col_stride}; \
        return view; \
    }

/* The index arrays of CSR and CSC have different names, so a mix-up does not compile. */
#define SPG_DEFINE_SPARSE_(name, qualifier, major, minor) \
    typedef struct spg_##name { \
        SPG_GLOBAL const spg_index *spg_##major##_starts_; \
        SPG_GLOBAL const spg_index *spg_##minor##_indices_; \
        SPG_GLOBAL qualifier spg_value *spg_values_; \
        spg_index spg_rows_, spg_cols_, spg_nnz_, spg_base_; \
    } spg_##name; \
    SPG_FUNCTION spg_##name spg_make_##name( \
        SPG_GLOBAL const spg_index *starts, SPG_GLOBAL const spg_index *indices, \
        SPG_GLOBAL qualifier spg_value *values, spg_index rows, spg_index cols, spg_index nnz, \
        spg_index base) \
    { \
        const spg_##name view = {starts, indices, values, rows, cols, nnz, base}; \
        return view; \
    }

/* clang-format off */
SPG_DEFINE_VECTOR_(vector_in, const)
SPG_DEFINE_VECTOR_(vector_inout, )
SPG_DEFINE_DENSE_(dense_in, const)
SPG_DEFINE_DENSE_(dense_inout, )
SPG_DEFINE_SPARSE_(csr_in, const, row, col)
SPG_DEFINE_SPARSE_(csr_inout, , row, col)
SPG_DEFINE_SPARSE_(csc_in, const, col, row)
SPG_DEFINE_SPARSE_(csc_inout, , col, row)
/* clang-format on */

#define spg_length(x) (+(x).spg_length_)
#define spg_rows(A) (+(A).spg_rows_)
#define spg_cols(A) (+(A).spg_cols_)
#define spg_nnz(A) (+(A).spg_nnz_)

/* Elements of a vector and of a dense array; assignable in a writable view. */
#define SPG_AT(x, i) ((x).spg_elements_[i])
#define SPG_AT2(X, i, j) ((X).spg_cells_[(i) * (X).spg_row_stride_ + (j) * (X).spg_col_stride_])

/* Stored entries are numbered k = 0, 1, ... in storage order. Assignable in a writable view. */
#define spg_entry(A, k) ((A).spg_values_[k])

/* CSR: row i holds the entries from spg_row_begin up to, but not including, spg_row_end. */
#define spg_row_begin(A, i) ((A).spg_row_starts_[i] - (A).spg_base_)
#define spg_row_end(A, i) (((A).spg_row_starts_ + 1)[i] - (A).spg_base_)
#define spg_col(A, k) ((A).spg_col_indices_[k] - (A).spg_base_)

/* CSC, likewise. */
#define spg_col_begin(A, j) ((A).spg_col_starts_[j] - (A).spg_base_)
#define spg_col_end(A, j) (((A).spg_col_starts_ + 1)[j] - (A).spg_base_)
#define spg_row(A, k) ((A).spg_row_indices_[k] - (A).spg_base_)

#define SPG_FOR_RANGE_(k, begin, end) \
    for (spg_index k = (begin), spg_end_of_##k = (end); k < spg_end_of_##k; k++)

/* Declare k and run it over the entries of one row or column. */
#define SPG_FOR_ROW(A, i, k) SPG_FOR_RANGE_(k, spg_row_begin(A, i), spg_row_end(A, i))
#define SPG_FOR_COL(A, j, k) SPG_FOR_RANGE_(k, spg_col_begin(A, j), spg_col_end(A, j))

#endif
