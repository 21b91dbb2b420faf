/* Writing Matrix Market files. */
#include "io/market.h"
#include "io/numbers.h"
#include "io/output.h"
#include "matrix/host.h"
#include "primitives/primitives.h"

#include <math.h>

typedef struct writer {
    spg_type type;
    spg_field field;
    spg_symmetry symmetry;
    spgi_output *output;
} writer;

static spg_field natural_field(spg_type type)
{
    return spgi_is_complex(type) ? SPG_FIELD_COMPLEX : SPG_FIELD_REAL;
}

static spg_status start(writer *to, const char *path, const char *format, int64_t rows,
                        int64_t cols)
{
    if ((uint32_t)to->field > SPG_FIELD_PATTERN || (uint32_t)to->symmetry > SPG_HERMITIAN)
        return SPGI_INVALID("the field or the symmetry is not one of its enum");
    if (to->symmetry != SPG_GENERAL && rows != cols)
        return SPGI_INVALID("a %s matrix must be square", spgi_symmetry_words[to->symmetry]);
    if (to->field == SPG_FIELD_PATTERN && to->symmetry > SPG_SYMMETRIC)
        return SPGI_INVALID("a pattern is general or symmetric");
    SPGI_TRY(spgi_output_open(path, &to->output));
    spgi_text_format(spgi_output_text(to->output),
                     "%%%%MatrixMarket matrix %s %s %s\n%" PRId64 " %" PRId64, format,
                     spgi_field_words[to->field], spgi_symmetry_words[to->symmetry], rows, cols);
    return SPG_OK;
}

static bool same(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

static spg_status fail_at(int64_t row, int64_t col, const char *what)
{
    return SPGI_INVALID("row %" PRId64 ", column %" PRId64 ": the matrix is not %s", row, col,
                        what);
}

/* `opposite` is the value at (col, row). */
static spg_status check_value(const writer *to, int64_t row, int64_t col, spgi_complex value,
                              spgi_complex opposite)
{
    if (to->field == SPG_FIELD_PATTERN)
        return SPG_OK;
    const bool whole = value.real == trunc(value.real) && fabs(value.real) < 0x1p63;
    if ((to->field != SPG_FIELD_COMPLEX && value.imag != 0) ||
        (to->field == SPG_FIELD_INTEGER && !whole))
        return fail_at(row, col, spgi_field_words[to->field]);
    const spgi_complex expected = spgi_mirrored(opposite, to->symmetry);
    if (to->symmetry != SPG_GENERAL &&
        !(same(value.real, expected.real) && same(value.imag, expected.imag)))
        return fail_at(row, col, spgi_symmetry_words[to->symmetry]);
    return SPG_OK;
}

static spg_status finish_line(const writer *to, spgi_complex value)
{
    spgi_text *const text = spgi_output_text(to->output);
    if (to->field == SPG_FIELD_INTEGER)
        spgi_text_add_integer(text, (int64_t)value.real);
    else if (to->field != SPG_FIELD_PATTERN)
        spgi_text_add_real(text, spgi_real_type(to->type), value.real);
    if (to->field == SPG_FIELD_COMPLEX) {
        spgi_text_add(text, " ");
        spgi_text_add_real(text, spgi_real_type(to->type), value.imag);
    }
    spgi_text_add(text, "\n");
    return spgi_output_pass(to->output);
}

static int64_t index_of(const spgi_host_csr *csr, const void *array, int64_t i)
{
    return spgi_get_index(array, csr->index_type, i);
}

static bool is_listed(const writer *to, int64_t row, int64_t col)
{
    return row >= spgi_first_listed_row(to->symmetry, col);
}

/* Checks each entry against the transpose, and counts those that the file will hold. */
static spg_status survey(const writer *to, const spgi_host_csr *csr, int64_t *listed)
{
    spgi_host_csr mirror = *csr;
    if (to->symmetry != SPG_GENERAL)
        SPGI_TRY(spgi_host_transpose(csr, &mirror));
    *listed = 0;
    for (int64_t row = 0, k = 0; row < csr->major; row++)
        for (; k < index_of(csr, csr->starts, row + 1); k++) {
            const int64_t col = index_of(csr, csr->indices, k);
            if (k >= index_of(csr, mirror.starts, row + 1) ||
                k < index_of(csr, mirror.starts, row) || col != index_of(csr, mirror.indices, k))
                return fail_at(row, col, "symmetric in its pattern");
            SPGI_TRY(check_value(to, row, col, spgi_get_value(csr->values, to->type, k),
                                 spgi_get_value(mirror.values, to->type, k)));
            *listed += is_listed(to, row, col);
        }
    return SPG_OK;
}

static spg_status save_matrix(const spg_matrix *A, const char *path, writer *to)
{
    SPGI_TRY(start(to, path, "coordinate", spgi_rows(A, SPG_OP_NONE), spgi_cols(A, SPG_OP_NONE)));
    spgi_host_csr csr;
    int64_t listed;
    SPGI_TRY(spgi_matrix_fetch(A, SPG_OP_NONE, &csr));
    SPGI_TRY(survey(to, &csr, &listed));
    spgi_text *const text = spgi_output_text(to->output);
    spgi_text_format(text, " %" PRId64 "\n", listed);
    for (int64_t row = 0, k = 0; row < csr.major; row++)
        for (; k < index_of(&csr, csr.starts, row + 1); k++) {
            const int64_t col = index_of(&csr, csr.indices, k);
            if (!is_listed(to, row, col))
                continue;
            spgi_text_add_integer(text, row + 1);
            spgi_text_add(text, " ");
            spgi_text_add_integer(text, col + 1);
            spgi_text_add(text, to->field == SPG_FIELD_PATTERN ? "" : " ");
            SPGI_TRY(finish_line(to, spgi_get_value(csr.values, to->type, k)));
        }
    return spgi_output_commit(to->output);
}

spg_status spg_matrix_save_as(const spg_matrix *matrix, const char *path, spg_field field,
                              spg_symmetry symmetry)
{
    SPGI_REQUIRE(matrix);
    writer to = {spgi_value_type(matrix), field, symmetry, NULL};
    return SPGI_SCOPED(matrix->object.context, save_matrix(matrix, path, &to));
}

spg_status spg_matrix_save(const spg_matrix *matrix, const char *path)
{
    SPGI_REQUIRE(matrix);
    return spg_matrix_save_as(matrix, path, natural_field(spgi_value_type(matrix)), SPG_GENERAL);
}

static spgi_complex packed_value(const spg_dense *dense, const void *packed, int64_t row,
                                 int64_t col)
{
    return spgi_get_value(packed, dense->data.type,
                          dense->order == SPG_ROW_MAJOR ? row * dense->cols + col
                                                        : col * dense->rows + row);
}

static spg_status save_dense(const spg_dense *dense, const char *path, writer *to)
{
    if (to->field == SPG_FIELD_PATTERN)
        return SPGI_INVALID("an array cannot be a pattern");
    SPGI_TRY(start(to, path, "array", dense->rows, dense->cols));
    spgi_text_add(spgi_output_text(to->output), "\n");
    void *packed;
    SPGI_TRY(spgi_dense_fetch(dense, &packed));
    for (int64_t col = 0; col < dense->cols && dense->rows > 0; col++)
        for (int64_t row = 0; row < dense->rows; row++) {
            const spgi_complex value = packed_value(dense, packed, row, col);
            SPGI_TRY(check_value(
                to, row, col, value,
                to->symmetry == SPG_GENERAL ? value : packed_value(dense, packed, col, row)));
            if (is_listed(to, row, col))
                SPGI_TRY(finish_line(to, value));
        }
    return spgi_output_commit(to->output);
}

spg_status spg_dense_save_as(const spg_dense *dense, const char *path, spg_field field,
                             spg_symmetry symmetry)
{
    SPGI_REQUIRE(dense);
    writer to = {dense->data.type, field, symmetry, NULL};
    return SPGI_SCOPED(dense->object.context, save_dense(dense, path, &to));
}

spg_status spg_dense_save(const spg_dense *dense, const char *path)
{
    SPGI_REQUIRE(dense);
    return spg_dense_save_as(dense, path, natural_field(dense->data.type), SPG_GENERAL);
}
