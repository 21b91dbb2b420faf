#include "calls/operands.h"

#include "core/types.h"

static int32_t entries_of(form wanted) { return 3 * wanted.order - 2; }

static const host_arrays *arrays_of(form wanted)
{
    static host_arrays arrays;
    for (int32_t i = 0; i < COUNT(arrays.values) / 2; i++)
        spgi_set_value(arrays.values, wanted.type, i, (spgi_complex){1 + i % 3, 0});
    for (int32_t row = 0, k = 0; row < wanted.order; arrays.starts[++row] = k)
        for (int32_t col = row - (row > 0); col <= row + 1 && col < wanted.order; col++, k++) {
            arrays.rows[k] = row;
            arrays.columns[k] = col;
            spgi_set_value(arrays.values, wanted.type, k,
                           (spgi_complex){row == col ? 4 + row : -1, 0});
        }
    return &arrays;
}

const host_arrays *host(void)
{
    static host_arrays right;
    right = *arrays_of(right_form());
    return &right;
}

static spg_buffer *indices(form wanted, const int32_t *numbers, int32_t length)
{
    int64_t packed[ENTRIES + 3];
    spg_buffer *buffer;
    for (int32_t i = 0; i < length; i++)
        spgi_set_index(packed, wanted.index_type, i, numbers[i]);
    OK(spg_buffer_create(wanted.context, wanted.index_type, length, packed, &buffer));
    return buffer;
}

static spg_buffer *values(form wanted, int32_t length)
{
    spg_buffer *buffer;
    OK(spg_buffer_create(wanted.context, wanted.type, length, arrays_of(wanted)->values, &buffer));
    return buffer;
}

void *some_starts(form wanted)
{
    return indices(wanted, arrays_of(wanted)->starts, wanted.order + 1);
}

void *some_rows(form wanted)
{
    return indices(wanted, arrays_of(wanted)->rows, entries_of(wanted));
}

void *some_columns(form wanted)
{
    return indices(wanted, arrays_of(wanted)->columns, entries_of(wanted));
}

void *some_values(form wanted) { return values(wanted, entries_of(wanted)); }

void *a_buffer(form wanted) { return values(wanted, wanted.order); }

void *a_list(form wanted)
{
    int32_t reversed[ORDER + 1];
    for (int32_t i = 0; i < wanted.order; i++)
        reversed[i] = wanted.order - 1 - i;
    return indices(wanted, reversed, wanted.order);
}

static spg_matrix *borrowed(form wanted, spg_format format)
{
    spg_buffer *const arrays[] = {some_starts(wanted), some_columns(wanted), some_values(wanted)};
    spg_matrix *A;
    OK(spg_matrix_borrow(format, 0, wanted.order, wanted.order, arrays[0], arrays[1], arrays[2],
                         SPG_BORROW_UNCHECKED, &A));
    for (int i = 0; i < COUNT(arrays); i++)
        OK(spg_buffer_destroy(arrays[i]));
    return A;
}

void *a_matrix(form wanted) { return borrowed(wanted, SPG_CSR); }

void *a_csc_matrix(form wanted) { return borrowed(wanted, SPG_CSC); }

static spg_dense *dense(form wanted, int32_t cols)
{
    spg_dense *made;
    OK(spg_dense_create(wanted.context, wanted.type, wanted.order, cols, SPG_COLUMN_MAJOR,
                        arrays_of(wanted)->values, &made));
    return made;
}

void *a_vector(form wanted) { return dense(wanted, 1); }

void *a_square(form wanted) { return dense(wanted, wanted.order); }

void *a_sparse_vector(form wanted)
{
    spg_sparse_vector *made;
    OK(spg_sparse_vector_create(wanted.context, wanted.type, SPG_I32, 0, wanted.order, 2,
                                (int32_t[]){4, 1}, arrays_of(wanted)->values, &made));
    return made;
}

void *a_context(form wanted)
{
    OK(spg_context_retain(wanted.context));
    return wanted.context;
}

void *a_timer(form wanted)
{
    spg_timer *timer;
    OK(spg_timer_create(wanted.context, &timer));
    OK(spg_timer_start(timer));
    return timer;
}

const void *given(const void *pointer) { return spoils("a pointer is NULL") ? NULL : pointer; }

int64_t count(int64_t right)
{
    return spoils("a count is -1")                  ? -1
           : spoils("a count is the most negative") ? INT64_MIN
           : spoils("a count is the largest")       ? INT64_MAX
                                                    : right;
}

int32_t count32(int32_t right)
{
    return spoils("a count is -1")                  ? -1
           : spoils("a count is the most negative") ? INT32_MIN
                                                    : right;
}

int choice(int enumerator)
{
    return spoils("an enum is -1") ? -1 : spoils("an enum is 99") ? 99 : enumerator;
}

int32_t base(void) { return spoils("the base is -1") ? -1 : spoils("the base is 2") ? 2 : 0; }

size_t size(size_t of_struct) { return spoils("a struct's size is -1") ? SIZE_MAX : of_struct; }

static void *an_integer(form wanted)
{
    spg_buffer *buffer;
    OK(spg_buffer_create(wanted.context, SPG_I32, 1, NULL, &buffer));
    return buffer;
}

spg_scalar scalar(double value)
{
    if (spoils("a scalar is complex"))
        return spg_scalar_complex(value, 1);
    if (spoils("a scalar's buffer is NULL"))
        return spg_scalar_device(NULL, 0);
    if (spoils("a scalar's buffer is a vector"))
        return spg_scalar_device(operand(a_vector, 0), 0);
    if (spoils("a scalar's buffer holds integers"))
        return spg_scalar_device(operand(an_integer, 0), 0);
    if (spoils("a scalar lies past its buffer"))
        return spg_scalar_device(operand(a_buffer, 0), ORDER);
    return spg_scalar_real(value);
}

spg_type value_type(void)
{
    return spoils("a value type is i32") ? SPG_I32 : (spg_type)choice((int)right_form().type);
}

spg_type index_type(void)
{
    return spoils("an index type is f32") ? SPG_F32 : (spg_type)choice(SPG_I32);
}

void *options(void *initialised)
{
    if (spoils("the options' size is 0"))
        memset(initialised, 0, sizeof(size_t));
    return initialised;
}
