/* Gradients, Jacobians and Hessians. Each is another table, of the partial derivatives of terms. */
#include "functions/partials.h"
#include "functions/table.h"
#include "primitives/primitives.h"

#include <stdlib.h>

static spg_status make_gradient(const spg_functions *functions, spg_functions **gradient)
{
    SPGI_REQUIRE(gradient);
    spgi_sums *sums;
    SPGI_TRY(spgi_sums_new(&sums));
    SPGI_TRY(SPGI_SCOPED(NULL, spgi_gradient_terms(functions->store, functions->sums, sums)));
    SPGI_TRY(spgi_functions_new(functions->store, sums, gradient));
    spgi_keep(*gradient);
    return SPG_OK;
}

spg_status spg_functions_gradient(const spg_functions *functions, spg_functions **gradient)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, make_gradient(functions, gradient));
}

struct spg_derivative {
    spgi_object object;
    spg_functions *entries; /* a function for each entry; of a Hessian, for its lower triangle */
    spg_matrix *matrix;
    spg_vector *triangle;
    spg_buffer *sources; /* the place in the triangle of each of a Hessian's entries */
};

static void dispose_derivative(void *self)
{
    const spg_derivative *const derivative = self;
    spgi_drop(derivative->entries);
    spgi_drop(derivative->matrix);
    spgi_drop(derivative->triangle);
    spgi_drop(derivative->sources);
}

/* The order is total, so that results do not depend on the sort. */
static int by_variable_then_origin(const void *left, const void *right)
{
    const spgi_derived_term *const a = left;
    const spgi_derived_term *const b = right;
    if (a->variable != b->variable)
        return a->variable - b->variable;
    return a->term.indices != b->term.indices ? a->term.indices - b->term.indices
                                              : a->term.shape - b->term.shape;
}

typedef struct host_pattern {
    int64_t rows;
    int32_t *starts;
    spgi_text *columns;
} host_pattern;

static spg_status jacobian_terms(spgi_store *store, const spgi_sums *sums, bool lower_only,
                                 spgi_sums *entries, host_pattern *pattern)
{
    spgi_text *const derived = spgi_scratch_text();
    *pattern = (host_pattern){spgi_sum_count(sums),
                              spgi_scratch(spgi_sum_count(sums) + 1, sizeof(int32_t)),
                              spgi_scratch_text()};
    if (!derived || !pattern->starts || !pattern->columns)
        return SPG_ERROR_OUT_OF_MEMORY;
    entries->order = sums->order + 1;
    SPGI_TRY(spgi_differentiate_shapes(store, sums));
    for (int64_t row = 0; row < pattern->rows; row++) {
        derived->length = 0;
        SPGI_TRY(spgi_derive_terms(store, sums, spgi_sum_start(sums, row),
                                   spgi_sum_start(sums, row + 1), lower_only ? row : INT32_MAX,
                                   derived));
        spgi_derived_term *const found = SPGI_ITEMS(spgi_derived_term, *derived);
        const int64_t count = SPGI_ITEM_COUNT(spgi_derived_term, *derived);
        if (count > 1)
            qsort(found, (size_t)count, sizeof *found, by_variable_then_origin);
        for (int64_t i = 0; i < count; i++) {
            spgi_text_append(&entries->terms, &found[i].term, sizeof found[i].term);
            if (i + 1 < count && found[i + 1].variable == found[i].variable)
                continue;
            spgi_push_word(pattern->columns, found[i].variable);
            SPGI_TRY(spgi_sums_close(entries));
        }
        pattern->starts[row + 1] = (int32_t)spgi_sum_count(entries);
    }
    return spgi_text_check(pattern->columns);
}

/* Adds the upper triangle to a lower one. Going through the rows in order fills each in order. */
static spg_status mirror(host_pattern *pattern, spg_derivative *hessian)
{
    const int32_t *const lower = SPGI_ITEMS(int32_t, *pattern->columns);
    int32_t *const starts = spgi_scratch(pattern->rows + 2, sizeof *starts);
    if (!starts)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t row = 0, k = 0; row < pattern->rows; row++)
        for (; k < pattern->starts[row + 1]; k++) {
            starts[row + 2]++;
            starts[lower[k] + 2] += lower[k] != row;
        }
    for (int64_t row = 0; row < pattern->rows; row++)
        starts[row + 2] += starts[row + 1];
    const int32_t count = starts[pattern->rows + 1];
    int32_t *const sources = spgi_scratch(count, sizeof *sources);
    int32_t *const columns = spgi_scratch(count, sizeof *columns);
    if (!sources || !columns)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t row = 0, k = 0; row < pattern->rows; row++)
        for (; k < pattern->starts[row + 1]; k++)
            for (int32_t side = 0; side < 1 + (lower[k] != row); side++) {
                const int32_t at = starts[1 + (side ? lower[k] : row)]++;
                columns[at] = side ? row : lower[k];
                sources[at] = k;
            }
    const spg_type type = hessian->entries->store->type;
    SPGI_TRY(spg_vector_create(hessian->object.context, type, pattern->starts[pattern->rows], NULL,
                               &hessian->triangle));
    pattern->starts = starts;
    pattern->columns->length = 0;
    spgi_text_append(pattern->columns, columns, (size_t)count * sizeof *columns);
    SPGI_TRY(spgi_text_check(pattern->columns));
    return spg_buffer_create(hessian->object.context, SPG_I32, count, sources, &hessian->sources);
}

static spg_status make_derivative(const spg_functions *functions, bool second,
                                  spg_derivative **derivative)
{
    SPGI_REQUIRE(derivative);
    spgi_store *const store = functions->store;
    spgi_sums *rows = functions->sums;
    if (second) {
        SPGI_TRY(spgi_sums_new(&rows));
        SPGI_TRY(SPGI_SCOPED(NULL, spgi_gradient_terms(store, functions->sums, rows)));
    }
    spg_derivative *const created =
        SPGI_NEW(spg_derivative, store->object.context, dispose_derivative);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_sums *sums;
    spg_functions *entries;
    host_pattern pattern;
    SPGI_TRY(spgi_sums_new(&sums));
    SPGI_TRY(jacobian_terms(store, rows, second, sums, &pattern));
    SPGI_TRY(spgi_functions_new(store, sums, &entries));
    created->entries = spgi_keep(entries);
    if (second)
        SPGI_TRY(mirror(&pattern, created));
    const int64_t nnz = pattern.starts[pattern.rows];
    double *const zeros = spgi_scratch(nnz, sizeof *zeros);
    if (!zeros)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(spg_matrix_from_csr(store->object.context, store->type, SPG_I32, 0, pattern.rows,
                                 store->variable_count, nnz, pattern.starts, pattern.columns->data,
                                 zeros, &created->matrix));
    *derivative = spgi_keep(created);
    return SPG_OK;
}

spg_status spg_functions_jacobian(const spg_functions *functions, spg_derivative **jacobian)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, make_derivative(functions, false, jacobian));
}

spg_status spg_functions_hessian(const spg_functions *functions, spg_derivative **hessian)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, make_derivative(functions, true, hessian));
}

spg_status spg_derivative_get_matrix(const spg_derivative *derivative, spg_matrix **matrix)
{
    SPGI_REQUIRE(derivative);
    SPGI_REQUIRE(matrix);
    *matrix = spgi_keep(derivative->matrix);
    return SPG_OK;
}

static spg_status update(spg_derivative *derivative, const spg_vector *x)
{
    spg_buffer *const values = spgi_values_of(derivative->matrix);
    spg_vector all = spgi_vector_over(values);
    SPGI_TRY(spgi_functions_eval(derivative->entries, x,
                                 derivative->triangle ? derivative->triangle : &all));
    if (derivative->triangle)
        SPGI_TRY(spgi_gather(&derivative->triangle->data, derivative->sources, values));
    return spg_matrix_refresh(derivative->matrix);
}

spg_status spg_derivative_update(spg_derivative *derivative, const spg_vector *x)
{
    SPGI_REQUIRE(derivative);
    return SPGI_SCOPED(derivative->object.context, update(derivative, x));
}

spg_status spg_derivative_destroy(spg_derivative *derivative) { return spgi_destroy(derivative); }
