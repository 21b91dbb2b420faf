/* The entries of a Matrix Market file, into a sparse or a dense matrix. */
#include "io/market.h"
#include "io/numbers.h"
#include "matrix/host.h"

#include <math.h>

/* Where entries go: triplets if `rows` is set, and otherwise a column-major array. */
typedef struct destination {
    spg_type value_type;
    spg_type index_type;
    int64_t height;
    int64_t count;
    bool accumulates;
    bool has_upper, has_lower; /* of the entries that a symmetry mirrors */
    bool has_repeats;
    void *rows;
    void *cols;
    void *values;
} destination;

static void accumulate(destination *to, int64_t at, spgi_complex value)
{
    const spgi_complex old = spgi_get_value(to->values, to->value_type, at);
    to->has_repeats |= old.real != 0 || old.imag != 0;
    spgi_add_value(to->values, to->value_type, at, value);
}

static inline void put(destination *to, int64_t row, int64_t col, spgi_complex value)
{
    if (to->rows) {
        spgi_set_index(to->rows, to->index_type, to->count, row);
        spgi_set_index(to->cols, to->index_type, to->count, col);
        spgi_set_value(to->values, to->value_type, to->count++, value);
    } else if (to->accumulates) {
        accumulate(to, col * to->height + row, value);
    } else {
        spgi_set_value(to->values, to->value_type, col * to->height + row, value);
    }
}

static spg_status read_any_index(const spgi_input *input, const char **cursor, bool is_row,
                                 int64_t size, int64_t *index)
{
    SPGI_TRY(
        spgi_market_integer(input, cursor, is_row ? "a row number" : "a column number", index));
    if (*index < 1 || *index > size)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "%s %" PRId64 " is outside 1..%" PRId64,
                            is_row ? "row" : "column", *index, size);
    --*index;
    return SPG_OK;
}

/* Nearly every index is plain digits, and in range. */
static inline spg_status read_index(const spgi_input *input, const char **cursor, bool is_row,
                                    int64_t size, int64_t *index)
{
    uint64_t number = 0;
    const char *const end = spgi_scan_digits(*cursor, &number);
    if (number - 1 >= (uint64_t)size || end - *cursor > SPGI_SAFE_DIGITS || (*end != ' ' && *end))
        return read_any_index(input, cursor, is_row, size, index);
    *index = (int64_t)number - 1;
    *cursor = spgi_skip_blanks(end);
    return SPG_OK;
}

static inline spg_status read_part(const spg_market *file, const char **cursor, spg_type type,
                                   double *part)
{
    const char *const end = spgi_parse_real(*cursor, part);
    if (!end || (*end && !spgi_is_blank(*end)))
        return spgi_fail_word(file->input, *cursor, "a number");
    if (file->info.field == SPG_FIELD_INTEGER && fabs(*part) > 0x1p64)
        return spgi_fail_word(file->input, *cursor, "an integer of 64 bits");
    if (!spgi_is_double(type) && isfinite(*part) && isinf((float)*part))
        return SPGI_FAIL_AT(file->input, SPG_ERROR_OVERFLOW, "%.*s is too large for %s",
                            spgi_word_length(*cursor), *cursor, spg_type_name(type));
    *cursor = spgi_skip_blanks(end);
    return SPG_OK;
}

static spg_status read_value(const spg_market *file, const char *cursor, spg_type type,
                             spgi_complex *value)
{
    *value = (spgi_complex){1, 0};
    if (file->info.field != SPG_FIELD_PATTERN)
        SPGI_TRY(read_part(file, &cursor, type, &value->real));
    if (file->info.field == SPG_FIELD_COMPLEX)
        SPGI_TRY(read_part(file, &cursor, type, &value->imag));
    if (*cursor && *cursor != '%')
        return SPGI_FAIL_AT(file->input, SPG_ERROR_PARSE,
                            "\"%.*s\" is one number too many for a %s entry",
                            spgi_word_length(cursor), cursor, spgi_field_words[file->info.field]);
    return SPG_OK;
}

static inline spg_status put_mirrored(const spg_market *file, int64_t row, int64_t col,
                                      spgi_complex value, destination *to)
{
    const spg_market_info *const info = &file->info;
    if (info->symmetry == SPG_SKEW_SYMMETRIC && row == col && (value.real != 0 || value.imag != 0))
        return SPGI_FAIL_AT(file->input, SPG_ERROR_PARSE,
                            "a skew-symmetric matrix has a zero diagonal");
    put(to, row, col, value);
    if (info->symmetry != SPG_GENERAL && row != col) {
        to->has_upper |= row < col;
        to->has_lower |= row > col;
        put(to, col, row, spgi_mirrored(value, info->symmetry));
    }
    return SPG_OK;
}

/* An array's entry goes where `row` and `col` already point. */
static spg_status read_entry(const spg_market *file, const char *cursor, int64_t row, int64_t col,
                             destination *to)
{
    const spg_market_info *const info = &file->info;
    if (!info->is_array)
        SPGI_TRY(read_index(file->input, &cursor, true, info->rows, &row));
    if (!info->is_array && !file->is_vector)
        SPGI_TRY(read_index(file->input, &cursor, false, info->cols, &col));
    spgi_complex value;
    SPGI_TRY(read_value(file, cursor, to->value_type, &value));
    return put_mirrored(file, row, col, value, to);
}

/* Mirroring a whole matrix under a symmetric banner would double it. */
static spg_status check_one_triangle(const spg_market *file, const destination *to)
{
    if (to->has_upper && to->has_lower && to->has_repeats)
        return SPGI_FAIL(SPG_ERROR_PARSE,
                         "%s:1: the banner says %s, but both triangles are listed: keep one, or "
                         "write \"general\"",
                         file->input->name, spgi_symmetry_words[file->info.symmetry]);
    return SPG_OK;
}

static spg_status fail_count(const spg_market *file, int64_t found)
{
    if (found < file->info.entries)
        return SPGI_FAIL_AT(file->input, SPG_ERROR_PARSE,
                            "the file ends after %" PRId64 " of its %" PRId64 " entries", found,
                            file->info.entries);
    return SPGI_FAIL_AT(file->input, SPG_ERROR_PARSE,
                        "there are more entries than the %" PRId64 " that the header declares",
                        file->info.entries);
}

static spg_status read_in_order(const spg_market *file, destination *to)
{
    const spg_market_info *const info = &file->info;
    const char *line;
    int64_t col = 0;
    int64_t row = 0;
    for (int64_t k = 0; k < info->entries; k++) {
        SPGI_TRY(spgi_market_line(file->input, &line));
        if (!line)
            return fail_count(file, k);
        SPGI_TRY(read_entry(file, line, row, col, to));
        if (info->is_array && ++row == info->rows)
            row = spgi_first_listed_row(info->symmetry, ++col);
    }
    SPGI_TRY(spgi_market_line(file->input, &line));
    return line ? fail_count(file, info->entries + 1) : SPG_OK;
}

/* The format leaves the zero diagonal out, but SciPy 1.10 writes it for complex values. Only the
 * count tells the two apart, so the values are placed once all are read. */
static spg_status read_skew_array(const spg_market *file, destination *to)
{
    const int64_t n = file->info.rows;
    const int64_t most = file->info.entries + n;
    spgi_complex *const values = spgi_scratch(most + 1, sizeof *values);
    if (!values)
        return SPG_ERROR_OUT_OF_MEMORY;
    int64_t count = 0;
    for (const char *line; count <= most; count++) {
        SPGI_TRY(spgi_market_line(file->input, &line));
        if (!line)
            break;
        SPGI_TRY(read_value(file, line, to->value_type, &values[count]));
    }
    if (count != file->info.entries && count != most)
        return fail_count(file, count);
    const spgi_complex *next = values;
    for (int64_t col = 0; col < n; col++) {
        if (count == most && (next->real != 0 || next->imag != 0))
            return fail_count(file, count);
        next += count == most;
        for (int64_t row = col + 1; row < n; row++)
            SPGI_TRY(put_mirrored(file, row, col, *next++, to));
    }
    spgi_discard_scratch(values);
    return SPG_OK;
}

static spg_status read_entries(spg_market *file, destination *to)
{
    file->was_read = true;
    const spg_status status = file->info.is_array && file->info.symmetry == SPG_SKEW_SYMMETRIC
                                  ? read_skew_array(file, to)
                                  : read_in_order(file, to);
    if (status == SPG_ERROR_PARSE && file->is_amgx)
        spgi_set_message("%s; this is AmgX's format, whose vectors, blocks and base 0 are not "
                         "supported: save the matrix and each vector as plain Matrix Market",
                         spg_last_error());
    return status;
}

static spg_status choose_value_type(const spg_market *file, const spg_context *context,
                                    spg_type *type)
{
    const bool complex_file = file->info.field == SPG_FIELD_COMPLEX;
    if (file->was_read)
        return SPGI_INVALID("the entries of %s have been read already", file->input->name);
    if (*type == SPG_AUTO)
        *type = complex_file ? SPG_C64 : SPG_F64;
    SPGI_TRY(spgi_check_value_type(context, *type));
    if (complex_file && !spgi_is_complex(*type))
        return SPGI_INVALID("%s is complex, and cannot be read as %s", file->input->name,
                            spg_type_name(*type));
    return SPG_OK;
}

/* Sizes are reals here, since a header can claim anything. */
static spg_status check_room(const spg_market *file, const spg_context *context, double host_bytes,
                             double device_bytes, double largest_array_bytes)
{
    const struct {
        double needed;
        int64_t limit;
        const char *whose;
    } rooms[] = {
        {host_bytes, spgi_host_memory_bytes(), "the host has"},
        {device_bytes, context->info.memory_bytes, "the device has"},
        {largest_array_bytes, context->info.max_allocation_bytes, "the device allocates at once"}};
    for (int32_t i = 0; i < SPGI_COUNT(rooms); i++)
        if (rooms[i].needed > (double)rooms[i].limit)
            return SPGI_FAIL_AT(file->input, SPG_ERROR_OUT_OF_MEMORY,
                                "a matrix of this size needs %.3g bytes, more than %s",
                                rooms[i].needed, rooms[i].whose);
    return SPG_OK;
}

static spg_status allocate_triplets(const spg_market *file, const spg_context *context,
                                    destination *to)
{
    const spg_market_info *const info = &file->info;
    const int64_t listed = spgi_min(info->entries, INT64_MAX / 4);
    const int64_t most =
        info->is_array ? info->rows * info->cols : listed * (info->symmetry == SPG_GENERAL ? 1 : 2);
    if (to->index_type == SPG_AUTO)
        to->index_type =
            spgi_max(most, spgi_max(info->rows, info->cols)) < INT32_MAX ? SPG_I32 : SPG_I64;
    const spg_status fits = spgi_check_sizes(to->index_type, 0, info->rows, info->cols, most);
    if (fits != SPG_OK)
        return SPGI_FAIL_AT(file->input, fits, "%s", spg_last_error());
    const size_t index_size = (size_t)spg_type_size(to->index_type);
    const size_t value_size = (size_t)spg_type_size(to->value_type);
    const double starts = (double)info->rows * (double)index_size;
    SPGI_TRY(check_room(file, context,
                        starts + (double)most * (double)(3 * index_size + 2 * value_size),
                        starts + (double)listed * (double)(index_size + value_size),
                        fmax(starts, (double)listed * (double)value_size)));
    to->rows = spgi_scratch(most, index_size);
    to->cols = spgi_scratch(most, index_size);
    to->values = spgi_scratch(most, value_size);
    return to->rows && to->cols && to->values ? SPG_OK : SPG_ERROR_OUT_OF_MEMORY;
}

/* The triplets go before the device's copy comes, which on a CPU shares their memory. */
static spg_status sort_and_upload(const spg_market *file, spg_context *context, destination *from,
                                  spg_matrix **matrix)
{
    const spgi_host_entries entries = {from->value_type,         from->index_type,
                                       .major = file->info.rows, .minor = file->info.cols,
                                       .nnz = from->count,       .majors = from->rows,
                                       .minors = from->cols,     .values = from->values};
    spgi_host_csr csr;
    SPGI_TRY(spgi_host_compress(&entries, &csr));
    spgi_discard_scratch(from->rows);
    spgi_discard_scratch(from->cols);
    spgi_discard_scratch(from->values);
    from->has_repeats = csr.nnz < from->count;
    SPGI_TRY(check_one_triangle(file, from));
    return spgi_matrix_upload(context, &csr, false, matrix);
}

static spg_status read_matrix(spg_market *file, spg_context *context, spg_type value_type,
                              spg_type index_type, spg_matrix **matrix)
{
    SPGI_REQUIRE(file);
    SPGI_REQUIRE(matrix);
    const spg_market_info *const info = &file->info;
    destination to = {.value_type = value_type, .index_type = index_type};
    SPGI_TRY(choose_value_type(file, context, &to.value_type));
    SPGI_TRY(allocate_triplets(file, context, &to));
    SPGI_TRY(read_entries(file, &to));
    /* An array has every entry, even the diagonal that a skew-symmetric file leaves out. */
    for (int64_t i = 0; info->is_array && info->symmetry == SPG_SKEW_SYMMETRIC && i < info->rows;
         i++)
        put(&to, i, i, (spgi_complex){0, 0});
    SPGI_TRY(sort_and_upload(file, context, &to, matrix));
    spgi_keep(*matrix);
    return SPG_OK;
}

static spg_status read_dense(spg_market *file, spg_context *context, spg_type value_type,
                             spg_dense **dense)
{
    SPGI_REQUIRE(file);
    SPGI_REQUIRE(dense);
    const spg_market_info *const info = &file->info;
    destination to = {
        .value_type = value_type, .height = info->rows, .accumulates = !info->is_array};
    SPGI_TRY(choose_value_type(file, context, &to.value_type));
    const size_t size = (size_t)spg_type_size(to.value_type);
    const double bytes = (double)info->rows * (double)info->cols * (double)size;
    SPGI_TRY(check_room(file, context, bytes, bytes, bytes));
    to.values = spgi_scratch(info->rows * info->cols, size);
    if (!to.values)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(read_entries(file, &to));
    SPGI_TRY(check_one_triangle(file, &to));
    return spg_dense_create(context, to.value_type, info->rows, info->cols, SPG_COLUMN_MAJOR,
                            to.values, dense);
}

spg_status spg_market_read_matrix(spg_market *file, spg_context *context, spg_type value_type,
                                  spg_type index_type, spg_matrix **matrix)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, read_matrix(file, context, value_type, index_type, matrix));
}

spg_status spg_market_read_dense(spg_market *file, spg_context *context, spg_type value_type,
                                 spg_dense **dense)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, read_dense(file, context, value_type, dense));
}

static spg_status load_matrix(spg_context *context, const char *path, spg_type value_type,
                              spg_type index_type, spg_matrix **matrix)
{
    spg_market *file;
    SPGI_TRY(spgi_market_open(path, &file));
    return read_matrix(file, context, value_type, index_type, matrix);
}

spg_status spg_matrix_load(spg_context *context, const char *path, spg_type value_type,
                           spg_type index_type, spg_matrix **matrix)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, load_matrix(context, path, value_type, index_type, matrix));
}

static spg_status load_dense(spg_context *context, const char *path, spg_type value_type,
                             spg_dense **dense)
{
    spg_market *file;
    SPGI_TRY(spgi_market_open(path, &file));
    return read_dense(file, context, value_type, dense);
}

spg_status spg_dense_load(spg_context *context, const char *path, spg_type value_type,
                          spg_dense **dense)
{
    SPGI_REQUIRE(context);
    return SPGI_SCOPED(context, load_dense(context, path, value_type, dense));
}
