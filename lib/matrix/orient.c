#include "matrix/orient.h"

#include "primitives/primitives.h"

/* A stable sort by column leaves each column's rows in order. */
spg_status spgi_matrix_reorient(const spg_matrix *A, spg_matrix **other)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    spg_buffer *rows;
    spgi_sorted by_column;
    spg_buffer *starts;
    spgi_pattern *transposed;
    SPGI_TRY(spgi_expand_starts(pattern, &rows));
    SPGI_TRY(spgi_sort_with_cargo(pattern->indices, spgi_bits_below(pattern->minor + pattern->base),
                                  rows, spgi_values_of(A), &by_column));
    spgi_discard(rows);
    SPGI_TRY(spgi_compress_rows(by_column.keys, pattern->base, pattern->minor, &starts));
    spgi_discard(by_column.keys);
    SPGI_TRY(spgi_pattern_new(pattern->major, 0, starts, by_column.payload, &transposed));
    return spgi_matrix_new(transposed, by_column.cargo, !A->by_columns, other);
}

spg_status spgi_as_csr(const spg_matrix *A, spg_op op, spg_matrix *csr)
{
    spg_matrix *other = NULL;
    if (spgi_is_against_storage(A, op))
        SPGI_TRY(spgi_matrix_reorient(A, &other));
    *csr = spgi_stored(other ? other : A);
    return SPG_OK;
}

spg_status spgi_matrix_publish(const spgi_pattern *pattern, const spg_buffer *values,
                               bool by_columns, spg_matrix **matrix)
{
    SPGI_TRY(spgi_matrix_new(pattern, values, by_columns, matrix));
    spgi_keep(*matrix);
    return SPG_OK;
}
