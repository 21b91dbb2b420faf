/* Checking and sorting entries on the host. */
#include "matrix/host.h"

#include <stdlib.h>
#include <string.h>

/* Unsigned, so that taking the base from the most negative index wraps to a large one. */
static inline int64_t index_at(const spgi_host_entries *entries, const void *array, int64_t i)
{
    return (int64_t)((uint64_t)spgi_get_index(array, entries->index_type, i) -
                     (uint64_t)entries->base);
}

static spg_status check_starts(const spgi_host_entries *entries, const char *major_name)
{
    const spg_type type = entries->index_type;
    if (index_at(entries, entries->majors, 0) != 0)
        return SPGI_INVALID("the first %s starts at %" PRId64 ", not at the base, %d", major_name,
                            spgi_get_index(entries->majors, type, 0), entries->base);
    for (int64_t i = 0; i < entries->major; i++) {
        const int64_t start = spgi_get_index(entries->majors, type, i);
        const int64_t end = spgi_get_index(entries->majors, type, i + 1);
        if (end < start)
            return SPGI_INVALID("%s %" PRId64 " starts at %" PRId64 " but ends at %" PRId64,
                                major_name, i + entries->base, start, end);
    }
    const int64_t held = index_at(entries, entries->majors, entries->major);
    if (held != entries->nnz)
        return SPGI_INVALID("the %ss hold %" PRId64 " entries, not %" PRId64, major_name, held,
                            entries->nnz);
    return SPG_OK;
}

/* Messages count as the caller does, from the base. */
static spg_status fail_outside(const spgi_host_entries *entries, const char *place_name,
                               int64_t place, const char *index_name, const void *array, int64_t k,
                               int64_t size)
{
    return SPGI_FAIL(
        SPG_ERROR_OUT_OF_RANGE, "%s %" PRId64 ": %s %" PRId64 " is outside %d..%" PRId64,
        place_name, place + entries->base, index_name,
        spgi_get_index(array, entries->index_type, k), entries->base, size - 1 + entries->base);
}

spg_status spgi_host_check(const spgi_host_entries *entries, bool by_columns, bool *canonical)
{
    const char *const major_name = by_columns ? "column" : "row";
    const char *const minor_name = by_columns ? "row" : "column";
    if (entries->nnz > 0 && (!entries->majors || !entries->minors))
        return SPGI_INVALID("an index array is NULL");
    *canonical = entries->compressed && entries->majors;
    if (*canonical)
        SPGI_TRY(check_starts(entries, major_name));
    int64_t major = 0;
    int64_t previous = -1;
    for (int64_t k = 0; k < entries->nnz; k++) {
        if (!entries->compressed)
            major = index_at(entries, entries->majors, k);
        for (; entries->compressed && k >= index_at(entries, entries->majors, major + 1); major++)
            previous = -1;
        if (major < 0 || major >= entries->major)
            return fail_outside(entries, "entry", k, major_name, entries->majors, k,
                                entries->major);
        const int64_t minor = index_at(entries, entries->minors, k);
        if (minor < 0 || minor >= entries->minor)
            return fail_outside(entries, major_name, major, minor_name, entries->minors, k,
                                entries->minor);
        *canonical &= minor > previous;
        previous = minor;
    }
    return SPG_OK;
}

static spg_status allocate(const spgi_host_entries *entries, spgi_host_csr *csr)
{
    const size_t index_size = (size_t)spg_type_size(entries->index_type);
    *csr = (spgi_host_csr){entries->value_type,
                           entries->index_type,
                           entries->major,
                           entries->minor,
                           entries->nnz,
                           spgi_scratch(entries->major + 1, index_size),
                           spgi_scratch(entries->nnz, index_size),
                           spgi_scratch(entries->nnz, (size_t)spg_type_size(entries->value_type))};
    return csr->starts && csr->indices && csr->values ? SPG_OK : SPG_ERROR_OUT_OF_MEMORY;
}

static int64_t start_of(const spgi_host_csr *csr, int64_t row)
{
    return spgi_get_index(csr->starts, csr->index_type, row);
}

static void put_entry(spgi_host_csr *csr, int64_t k, int64_t minor, spgi_complex value)
{
    spgi_set_index(csr->indices, csr->index_type, k, minor);
    spgi_set_value(csr->values, csr->value_type, k, value);
}

static inline void copy_entry(const spgi_host_entries *entries, int64_t from, spgi_host_csr *csr,
                              int64_t to)
{
    spgi_set_index(csr->indices, csr->index_type, to, index_at(entries, entries->minors, from));
    spgi_copy_value(entries->values, from, csr->values, to, csr->value_type);
}

static void copy_rows(const spgi_host_entries *entries, spgi_host_csr *csr)
{
    for (int64_t i = 0; i <= entries->major; i++)
        spgi_set_index(csr->starts, csr->index_type, i, index_at(entries, entries->majors, i));
    for (int64_t k = 0; k < entries->nnz; k++)
        copy_entry(entries, k, csr, k);
}

/* A counting sort: starts first hold the rows' ends, and each entry, last first, steps one back. */
static void bucket_by_row(const spgi_host_entries *entries, spgi_host_csr *csr)
{
    const spg_type type = csr->index_type;
    for (int64_t k = 0; k < entries->nnz; k++) {
        const int64_t row = index_at(entries, entries->majors, k);
        spgi_set_index(csr->starts, type, row, start_of(csr, row) + 1);
    }
    for (int64_t i = 1; i <= entries->major; i++)
        spgi_set_index(csr->starts, type, i, start_of(csr, i) + start_of(csr, i - 1));
    for (int64_t k = entries->nnz - 1; k >= 0; k--) {
        const int64_t row = index_at(entries, entries->majors, k);
        spgi_set_index(csr->starts, type, row, start_of(csr, row) - 1);
        copy_entry(entries, k, csr, start_of(csr, row));
    }
}

typedef struct loose_entry {
    int64_t minor;
    int64_t position;
    spgi_complex value;
} loose_entry;

static int by_minor_then_position(const void *left, const void *right)
{
    const loose_entry *const a = left;
    const loose_entry *const b = right;
    if (a->minor != b->minor)
        return a->minor < b->minor ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/* Of the steps from each index to the next: negative unless they are sorted, 0 at a duplicate. */
static int64_t least_step(const spgi_host_csr *csr, int64_t begin, int64_t end)
{
    int64_t least = 1;
    for (int64_t k = begin + 1; k < end; k++)
        least = spgi_min(least, spgi_get_index(csr->indices, csr->index_type, k) -
                                    spgi_get_index(csr->indices, csr->index_type, k - 1));
    return least;
}

static spg_status sort_row(spgi_host_csr *csr, int64_t begin, int64_t end, spgi_text *room)
{
    const size_t count = (size_t)(end - begin);
    room->length = 0;
    loose_entry *const row = (void *)spgi_text_extend(room, count * sizeof *row);
    if (!row)
        return SPGI_NO_HOST_MEMORY();
    for (int64_t k = begin; k < end; k++)
        row[k - begin] = (loose_entry){spgi_get_index(csr->indices, csr->index_type, k), k,
                                       spgi_get_value(csr->values, csr->value_type, k)};
    qsort(row, count, sizeof *row, by_minor_then_position);
    for (int64_t k = begin; k < end; k++)
        put_entry(csr, k, row[k - begin].minor, row[k - begin].value);
    return SPG_OK;
}

/* Moves a sorted row down to `kept`, summing duplicates; returns where it then ends. */
static int64_t merge_row(spgi_host_csr *csr, int64_t begin, int64_t end, int64_t kept)
{
    int64_t previous = -1;
    for (int64_t k = begin; k < end; k++) {
        const int64_t minor = spgi_get_index(csr->indices, csr->index_type, k);
        const spgi_complex value = spgi_get_value(csr->values, csr->value_type, k);
        if (minor == previous)
            spgi_add_value(csr->values, csr->value_type, kept - 1, value);
        else
            put_entry(csr, kept++, minor, value);
        previous = minor;
    }
    return kept;
}

spg_status spgi_host_compress(const spgi_host_entries *entries, spgi_host_csr *csr)
{
    SPGI_TRY(allocate(entries, csr));
    spgi_text *const room = spgi_scratch_text();
    if (!room)
        return SPG_ERROR_OUT_OF_MEMORY;
    if (entries->compressed && entries->majors)
        copy_rows(entries, csr);
    else
        bucket_by_row(entries, csr);
    csr->nnz = 0;
    for (int64_t row = 0, begin = 0; row < csr->major; row++) {
        const int64_t end = start_of(csr, row + 1);
        const int64_t step = least_step(csr, begin, end);
        if (step < 0)
            SPGI_TRY(sort_row(csr, begin, end, room));
        csr->nnz = step > 0 && csr->nnz == begin ? end : merge_row(csr, begin, end, csr->nnz);
        spgi_set_index(csr->starts, csr->index_type, row + 1, csr->nnz);
        begin = end;
    }
    return SPG_OK;
}

spg_status spgi_host_transpose(const spgi_host_csr *csr, spgi_host_csr *transposed)
{
    void *const rows = spgi_scratch(csr->nnz, (size_t)spg_type_size(csr->index_type));
    if (!rows)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t row = 0; row < csr->major; row++)
        for (int64_t k = start_of(csr, row); k < start_of(csr, row + 1); k++)
            spgi_set_index(rows, csr->index_type, k, row);
    const spgi_host_entries swapped = {
        csr->value_type, csr->index_type,        .major = csr->minor, .minor = csr->major,
        .nnz = csr->nnz, .majors = csr->indices, .minors = rows,      .values = csr->values};
    return spgi_host_compress(&swapped, transposed);
}
