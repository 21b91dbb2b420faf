/* Turning the panels back into what a user knows. With W = [M⁻¹; P·S] for each side, the scaled
 * matrix is W·S⁻¹·W′ᵀ once each block's rows are in the order of its pivots. */
#include "factor/multifrontal/multifrontal.h"

#include <complex.h>
#include <math.h>

enum { WIDEST_BLOCK = 64 };

typedef double complex number;

typedef struct host_copy {
    const spgi_multifrontal *state;
    void *fronts, *border_rows, *orders, *exponents, *panels, *pivots, *signs, *pivot_rows;
    int32_t *finals; /* where each row ends up after pivoting */
} host_copy;

static number number_at(const void *array, spg_type type, int64_t i)
{
    const spgi_complex value = spgi_get_value(array, type, i);
    return value.real + value.imag * I;
}

static spg_status fetch_all(const spgi_multifrontal *state, host_copy *h)
{
    const spgi_numeric *const numeric = state->numeric;
    const spg_buffer *const from[] = {state->arrays[SPGI_FRONTS],
                                      state->arrays[SPGI_BORDER_ROWS],
                                      state->arrays[SPGI_ORDERS],
                                      numeric->exponents,
                                      numeric->panels,
                                      numeric->pivots,
                                      numeric->signs,
                                      numeric->pivot_rows};
    void **const to[] = {&h->fronts, &h->border_rows, &h->orders, &h->exponents,
                         &h->panels, &h->pivots,      &h->signs,  &h->pivot_rows};
    *h = (host_copy){state, .finals = spgi_scratch(state->n, sizeof *h->finals)};
    if (!h->finals)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i < SPGI_COUNT(from) && from[i]; i++)
        SPGI_TRY(spgi_buffer_fetch(from[i], to[i]));
    for (int32_t k = 0; k < state->n; k++)
        h->finals[h->pivot_rows ? ((const int32_t *)h->pivot_rows)[k] : k] = k;
    return SPG_OK;
}

/* The second side of an LU factor is not pivoted. */
static int32_t final_of(const host_copy *h, bool second, int32_t row)
{
    return second && h->state->cols_at ? row : h->finals[row];
}

static int32_t exponent_of(const host_copy *h, bool second, int32_t row)
{
    const int32_t at = second ? h->state->cols_at : 0;
    return ((const int32_t *)h->exponents)[at + ((const int32_t *)h->orders)[at + row]];
}

/* Gauss-Jordan elimination, which needs no pivoting on a triangle with 2 × 2 bumps, and keeps its
 * zeros. */
static void invert(number block[WIDEST_BLOCK][WIDEST_BLOCK], int32_t size)
{
    for (int32_t k = 0; k < size; k++) {
        const number inverse = 1 / block[k][k];
        block[k][k] = 1;
        for (int32_t j = 0; j < size; j++)
            block[k][j] *= inverse;
        for (int32_t i = 0; i < size; i++) {
            const number multiple = block[i][k];
            if (i == k || multiple == 0)
                continue;
            block[i][k] = 0;
            for (int32_t j = 0; j < size; j++)
                block[i][j] -= multiple * block[k][j];
        }
    }
}

typedef struct triangle_list {
    bool lower, second;
    int64_t count;
    int64_t *rows, *cols;
    void *values;
} triangle_list;

/* Column k of W is multiplied by this. L takes no S, and for LU has a diagonal of ones. */
static number weight_of(const host_copy *h, const triangle_list *list, int32_t k)
{
    const spgi_multifrontal *const state = h->state;
    double root = 1;
    if (state->cols_at) {
        const int32_t row = state->by_columns ? k : ((const int32_t *)h->pivot_rows)[k];
        root = ldexp(sqrt(cabs(number_at(h->pivots, state->panel_type, k))),
                     -exponent_of(h, state->by_columns, row));
    }
    return list->lower ? 1 / root : root / number_at(h->signs, state->panel_type, k);
}

/* The zeros that pad the panels are left out. */
static void list_entry(const host_copy *h, triangle_list *list, int32_t row, int32_t k,
                       number entry)
{
    const int32_t final = final_of(h, list->second, row);
    const int32_t exponent = -exponent_of(h, list->second, row);
    const double sign = list->second && h->state->hermitian ? -1 : 1;
    const bool is_one = list->lower && h->state->cols_at && final == k;
    list->rows[list->count] = list->lower ? final : k;
    list->cols[list->count] = list->lower ? k : final;
    spgi_set_value(list->values, h->state->value_type, list->count,
                   is_one ? (spgi_complex){1, 0}
                          : (spgi_complex){ldexp(creal(entry), exponent),
                                           sign * ldexp(cimag(entry), exponent)});
    list->count += entry != 0;
}

static void list_block(const host_copy *h, triangle_list *list, const spgi_front *f, int32_t column)
{
    const spgi_multifrontal *const state = h->state;
    const int32_t size = (int32_t)spgi_min(state->shape.block, f->width - column);
    const int32_t first = f->first + column;
    const int64_t corner =
        list->second * state->side_stride + f->panel_at + (int64_t)column * f->size + column;
    number block[WIDEST_BLOCK][WIDEST_BLOCK];
    for (int64_t j = 0; j < size; j++)
        for (int32_t k = 0; k < size; k++)
            block[k][final_of(h, list->second, first + (int32_t)j) - first] =
                number_at(h->panels, state->panel_type, corner + j * f->size + k);
    if (!state->numeric->substitutes)
        invert(block, size);
    for (int32_t k = 0; k < size; k++) {
        const number weight = weight_of(h, list, first + k);
        const number sign = h->signs ? number_at(h->signs, state->panel_type, first + k) : 1;
        for (int32_t i = 0; column + i < f->size; i++) {
            const int32_t row =
                column + i < f->width
                    ? first + i
                    : ((const int32_t *)h->border_rows)[f->border_at + column + i - f->width];
            const number entry = i < size ? block[final_of(h, list->second, row) - first][k]
                                          : sign * number_at(h->panels, state->panel_type,
                                                             corner + (int64_t)k * f->size + i);
            list_entry(h, list, row, first + k, weight * entry);
        }
    }
}

spg_status spgi_multifrontal_fetch(const spg_factor *factor, bool lower, spgi_host_csr *triangle)
{
    const spgi_multifrontal *const state = factor->state;
    const int64_t most = state->panel_count - state->side_stride;
    host_copy h;
    SPGI_TRY(fetch_all(state, &h));
    triangle_list list = {lower,
                          lower == state->by_columns,
                          0,
                          spgi_scratch(most, sizeof(int64_t)),
                          spgi_scratch(most, sizeof(int64_t)),
                          spgi_scratch(most, (size_t)spg_type_size(state->value_type))};
    if (!list.rows || !list.cols || !list.values)
        return SPG_ERROR_OUT_OF_MEMORY;
    const spgi_front *const end =
        (const spgi_front *)((const int64_t *)h.fronts + state->arrays[SPGI_FRONTS]->count);
    for (const spgi_front *f = h.fronts; f < end; f++)
        for (int32_t column = 0; column < f->width; column += state->shape.block)
            list_block(&h, &list, f, column);
    const spgi_host_entries entries = {state->value_type, SPG_I64,    0,          false,
                                       state->n,          state->n,   list.count, list.rows,
                                       list.cols,         list.values};
    return spgi_host_compress(&entries, triangle);
}

spg_status spgi_multifrontal_reorder(const spg_factor *factor, int64_t *row_order,
                                     int64_t *col_order)
{
    const spgi_multifrontal *const state = factor->state;
    if (!state->numeric->pivot_rows)
        return SPG_OK;
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(state->numeric->pivot_rows, &fetched));
    const int32_t *const rows = fetched;
    for (int32_t k = 0; k < state->interior; k++) {
        if (!state->cols_at || !state->by_columns)
            row_order[k] = factor->row_order[rows[k]];
        if (!state->cols_at || state->by_columns)
            col_order[k] = factor->col_order[rows[k]];
    }
    return SPG_OK;
}

spg_status spgi_multifrontal_fetch_pivots(const spg_factor *factor, spgi_complex *pivots,
                                          int64_t *exponent)
{
    const spgi_multifrontal *const state = factor->state;
    if (state->numeric->rough)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "the pivots were perturbed or let the entries grow, so the factor serves "
                         "refined solves but not the determinant");
    host_copy h = {.state = state};
    SPGI_TRY(spgi_buffer_fetch(state->numeric->pivots, &h.pivots));
    SPGI_TRY(spgi_buffer_fetch(state->numeric->exponents, &h.exponents));
    SPGI_TRY(spgi_buffer_fetch(state->arrays[SPGI_ORDERS], &h.orders));
    for (int32_t k = 0; k < state->interior; k++) {
        pivots[k] = spgi_get_value(h.pivots, state->panel_type, k);
        *exponent -= exponent_of(&h, false, k) + exponent_of(&h, true, k);
    }
    return SPG_OK;
}
