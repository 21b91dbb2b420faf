/* Reading samples, one to a line: LABEL [qid:N] INDEX:VALUE ... [# comment]. And writing labels. */
#include "io/libsvm.h"

#include "io/input.h"
#include "io/numbers.h"
#include "io/output.h"
#include "primitives/primitives.h"

#include <math.h>
#include <string.h>

static const spg_libsvm_options defaults = {.base = -1, .features = -1};

spg_status spg_libsvm_options_init(spg_libsvm_options *options, size_t size)
{
    return spgi_options_init(options, size, &defaults, sizeof defaults);
}

/* The texts are growing arrays. Starts and indices are i64 until their range is known. */
typedef struct reader {
    spgi_input *input;
    const spg_libsvm_options *options;
    spgi_text *labels, *starts, *indices, *values;
    int64_t rows, nnz;
    int64_t largest_index;
    bool uses_zero;
} reader;

static bool ends_word(const char *at) { return *at == '\0' || *at == '#' || spgi_is_blank(*at); }

static void add_number(spgi_text *array, spg_type type, double number)
{
    char *const place = spgi_text_extend(array, (size_t)spg_type_size(type));
    if (place)
        spgi_set_value(place, type, 0, (spgi_complex){number, 0});
}

/* The number at `at`, in the word that starts at `*cursor`; moves on to the next word. */
static spg_status read_number(const reader *r, const char **cursor, const char *at,
                              const char *what, double *number)
{
    const char *const end = spgi_parse_real(at, number);
    if (!end || !ends_word(end))
        return spgi_fail_word(r->input, *cursor, what);
    if (!isfinite(spgi_is_double(r->options->value_type) ? *number : (float)*number))
        return SPGI_FAIL_AT(r->input, SPG_ERROR_PARSE, "\"%.*s\" is not finite in %s",
                            spgi_word_length(*cursor), *cursor,
                            spg_type_name(r->options->value_type));
    *cursor = spgi_skip_blanks(end);
    return SPG_OK;
}

/* Whole numbers between commas, as in files for multi-label classification. */
static bool lists_labels(const char *word)
{
    int64_t label;
    const char *end = spgi_parse_integer(word, &label);
    if (!end || *end != ',')
        return false;
    while (end && *end == ',')
        end = spgi_parse_integer(spgi_skip_blanks(end + 1), &label);
    return end && ends_word(end);
}

static spg_status read_label(reader *r, const char **cursor)
{
    const spg_type type = r->options->value_type;
    double label;
    if (lists_labels(*cursor))
        return SPGI_FAIL_AT(r->input, SPG_ERROR_PARSE,
                            "\"%.*s\": several labels for one sample are not supported; a label is "
                            "one number, such as 3 or 0.5",
                            spgi_word_length(*cursor), *cursor);
    SPGI_TRY(read_number(r, cursor, *cursor, "a label, which is one number", &label));
    if (!spgi_label_fits(label, type))
        return SPGI_FAIL_AT(r->input, SPG_ERROR_OVERFLOW,
                            "the label %.0f is not exact in f32: use f64", label);
    add_number(r->labels, type, label);
    return SPG_OK;
}

static spg_status read_entry(reader *r, const char **cursor)
{
    int64_t index;
    double value;
    const char *const colon = spgi_parse_integer(*cursor, &index);
    if (!colon || *colon != ':' || index < 0 || index >= INT64_MAX / 16)
        return spgi_fail_word(r->input, *cursor, "INDEX:VALUE, with an index from 0 up");
    if (index < r->options->base && r->options->features < 0)
        return SPGI_FAIL_AT(r->input, SPG_ERROR_PARSE, "index 0 is used, where they count from 1");
    SPGI_TRY(read_number(r, cursor, spgi_skip_blanks(colon + 1), "INDEX:VALUE", &value));
    spgi_text_append(r->indices, &index, sizeof index);
    add_number(r->values, r->options->value_type, value);
    r->nnz++;
    r->largest_index = spgi_max(r->largest_index, index);
    r->uses_zero |= index == 0;
    return SPG_OK;
}

/* Blanks may follow the colon, but an entry there is not the query's number. */
static const char *skip_query(const char *word)
{
    const char *const id = spgi_skip_blanks(word + strlen("qid:"));
    const size_t length = strcspn(id, " \t\f\v#");
    return spgi_is_blank(id[-1]) && memchr(id, ':', length) ? id : spgi_skip_blanks(id + length);
}

static spg_status read_sample(reader *r, const char *cursor)
{
    SPGI_TRY(read_label(r, &cursor));
    while (*cursor && *cursor != '#') {
        if (!spgi_starts_with_any_case(cursor, "qid:"))
            SPGI_TRY(read_entry(r, &cursor));
        else
            cursor = skip_query(cursor);
    }
    spgi_text_append(r->starts, &r->nnz, sizeof r->nnz);
    r->rows++;
    SPGI_TRY(spgi_text_check(r->labels));
    SPGI_TRY(spgi_text_check(r->starts));
    SPGI_TRY(spgi_text_check(r->indices));
    return spgi_text_check(r->values);
}

static spg_status read_lines(reader *r)
{
    spgi_text_append(r->starts, &r->nnz, sizeof r->nnz);
    for (;;) {
        char *line;
        SPGI_TRY(spgi_input_line(r->input, &line));
        if (!line)
            return spgi_text_check(r->starts);
        const char *const start = spgi_skip_blanks(line);
        if (*start && *start != '#')
            SPGI_TRY(read_sample(r, start));
    }
}

/* Counts the indices from 0, drops those outside the columns, and narrows both arrays, in place. */
static void pack(const reader *r, int32_t base, spgi_host_entries *to)
{
    const size_t size = (size_t)spg_type_size(to->value_type);
    const size_t index_size = (size_t)spg_type_size(to->index_type);
    int64_t k = 0;
    for (int64_t row = 0; row < r->rows; row++) {
        int64_t narrowed;
        for (const int64_t end = spgi_get_index(r->starts->data, SPG_I64, row + 1); k < end; k++) {
            const int64_t col = spgi_get_index(r->indices->data, SPG_I64, k) - base;
            if (col < 0 || col >= to->minor)
                continue;
            spgi_set_index(&narrowed, to->index_type, 0, col);
            memcpy(r->indices->data + (size_t)to->nnz * index_size, &narrowed, index_size);
            memmove(r->values->data + (size_t)to->nnz++ * size, r->values->data + (size_t)k * size,
                    size);
        }
        spgi_set_index(&narrowed, to->index_type, 0, to->nnz);
        memcpy(r->starts->data + (size_t)(row + 1) * index_size, &narrowed, index_size);
    }
}

spg_status spgi_libsvm_parse(const char *path, const spg_libsvm_options *options,
                             spgi_samples *samples)
{
    reader r = {.options = options, .largest_index = -1};
    spgi_text **const arrays[] = {&r.labels, &r.starts, &r.indices, &r.values};
    for (int32_t i = 0; i < SPGI_COUNT(arrays); i++)
        if (!(*arrays[i] = spgi_scratch_text()))
            return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spgi_input_open(path, &r.input));
    SPGI_TRY(read_lines(&r));
    const int32_t base = options->base >= 0 ? options->base : !r.uses_zero;
    const int64_t cols =
        options->features >= 0 ? options->features : spgi_max(0, r.largest_index + 1 - base);
    spg_type index_type = options->index_type;
    if (index_type == SPG_AUTO)
        index_type = spgi_max(r.nnz, spgi_max(r.rows, cols)) < INT32_MAX - 1 ? SPG_I32 : SPG_I64;
    const spg_status fits = spgi_check_sizes(index_type, 0, r.rows, cols, r.nnz);
    if (fits != SPG_OK)
        return SPGI_FAIL(fits, "%s: %s", r.input->name, spg_last_error());
    samples->entries = (spgi_host_entries){
        options->value_type, index_type,    0, true, r.rows, cols, 0, r.starts->data,
        r.indices->data,     r.values->data};
    pack(&r, base, &samples->entries);
    samples->labels = r.labels->data;
    samples->info = (spg_libsvm_info){base, .dropped = r.nnz - samples->entries.nnz};
    return SPG_OK;
}

static spg_status load(spg_context *context, const char *path, const spg_libsvm_options *given,
                       spg_matrix **X, spg_vector **labels, spg_libsvm_info *info, size_t size)
{
    spg_libsvm_options options = defaults;
    SPGI_TRY(spgi_options_read(given, &options, sizeof options));
    SPGI_TRY(spgi_check_reserved(options.reserved));
    if (options.value_type == SPG_AUTO)
        options.value_type = SPG_F64;
    SPGI_TRY(spgi_check_real_type(context, options.value_type));
    if (options.base < -1 || options.base > 1 || options.features < -1)
        return SPGI_INVALID("the base is -1, 0 or 1, and features are -1 or more");
    spgi_samples samples;
    spg_matrix *matrix;
    spg_vector *vector;
    SPGI_TRY(spgi_libsvm_parse(path, &options, &samples));
    SPGI_TRY(spgi_matrix_import(context, &samples.entries, false, &matrix));
    SPGI_TRY(spgi_vector_new(context, options.value_type, samples.entries.major, &vector));
    SPGI_TRY(spgi_buffer_write(&vector->data, samples.labels));
    if (info)
        SPGI_TRY(spgi_write_struct(info, size, &samples.info, sizeof samples.info));
    *X = spgi_keep(matrix);
    *labels = spgi_keep(vector);
    return SPG_OK;
}

spg_status spg_libsvm_load(spg_context *context, const char *path,
                           const spg_libsvm_options *options, spg_matrix **X, spg_vector **labels,
                           spg_libsvm_info *info, size_t size)
{
    SPGI_REQUIRE(context);
    SPGI_REQUIRE(X);
    SPGI_REQUIRE(labels);
    return SPGI_SCOPED(context, load(context, path, options, X, labels, info, size));
}

static spg_status save_labels(const spg_vector *labels, const char *path)
{
    const spg_type type = labels->data.type;
    void *host;
    spgi_output *output;
    SPGI_TRY(spgi_check_real_type(labels->object.context, type));
    SPGI_TRY(spgi_check_vector(labels->object.context, labels, "labels", type, -1));
    SPGI_TRY(spgi_dense_fetch(labels, &host));
    SPGI_TRY(spgi_output_open(path, &output));
    for (int64_t i = 0; i < labels->data.count; i++) {
        spgi_add_label(spgi_output_text(output), type, spgi_get_value(host, type, i).real);
        spgi_text_add(spgi_output_text(output), "\n");
        SPGI_TRY(spgi_output_pass(output));
    }
    return spgi_output_commit(output);
}

void spgi_add_label(spgi_text *text, spg_type type, double label)
{
    if (fabs(label) < 0x1p53 && label == trunc(label))
        spgi_text_add_integer(text, (int64_t)label);
    else
        spgi_text_add_real(text, type, label);
}

spg_status spg_labels_save(const spg_vector *labels, const char *path)
{
    SPGI_REQUIRE(labels);
    return SPGI_SCOPED(labels->object.context, save_labels(labels, path));
}
