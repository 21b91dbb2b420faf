/* Gradients, Jacobians and Hessians. Each is another table, of the partial derivatives of terms. */
#include "functions/chain_rule.h"
#include "functions/inner_sums.h"
#include "functions/table.h"
#include "primitives/primitives.h"

/* That inner sums may bring to a matrix. Each takes about 100 bytes while the table is made. */
#define MOST_TERMS ((int64_t)1 << 28)

/* What the chain rule adds to a store goes with the derivative that needs it. */
static spg_status store_for_derivative(const spg_functions *functions, spgi_store **store)
{
    *store = functions->store;
    return spgi_inner_count(*store) > 0 ? spgi_store_copy(functions->store, store) : SPG_OK;
}

/* Fills `gradient` with a function for each variable. */
static spg_status gradient_terms(spgi_store *store, const spgi_sums *sums, spgi_sums *gradient)
{
    spgi_text *const derived = spgi_scratch_text();
    int64_t *const ends = spgi_scratch(store->variable_count + 1, sizeof *ends);
    if (!ends)
        return SPG_ERROR_OUT_OF_MEMORY;
    if (!derived)
        return SPG_ERROR_OUT_OF_MEMORY;
    gradient->order = sums->order + 1;
    spgi_chain_rule *rule;
    SPGI_TRY(spgi_chain_rule_new(store, sums, &rule));
    SPGI_TRY(spgi_apply_chain_rule(rule, spgi_all_terms(sums), INT32_MAX, derived));
    const spgi_derived_term *const all = SPGI_ITEMS(spgi_derived_term, *derived);
    const int64_t count = SPGI_ITEM_COUNT(spgi_derived_term, *derived);
    spgi_term *const by_variable = spgi_scratch(count, sizeof *by_variable);
    if (!by_variable)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < count; i++)
        ends[all[i].variable + 1]++;
    for (int64_t v = 0; v < store->variable_count; v++)
        ends[v + 1] += ends[v];
    for (int64_t i = 0; i < count; i++)
        by_variable[ends[all[i].variable]++] = all[i].term;
    for (int64_t v = 0, begin = 0; v < store->variable_count; begin = ends[v++]) {
        spgi_text_append(&gradient->terms, by_variable + begin,
                         (size_t)(ends[v] - begin) * sizeof *by_variable);
        SPGI_TRY(spgi_sums_close(gradient));
    }
    return SPG_OK;
}

static spg_status make_gradient(const spg_functions *functions, spg_functions **gradient)
{
    SPGI_REQUIRE(gradient);
    spgi_store *store;
    spgi_sums *sums;
    SPGI_TRY(store_for_derivative(functions, &store));
    SPGI_TRY(spgi_sums_new(&sums));
    SPGI_TRY(SPGI_SCOPED(NULL, gradient_terms(store, functions->sums, sums)));
    SPGI_TRY(spgi_functions_new(store, sums, gradient));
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
    spgi_chain_rule *rule;
    SPGI_TRY(spgi_chain_rule_new(store, sums, &rule));
    SPGI_TRY(spgi_check_jacobian_size(rule, lower_only ? 2 * MOST_TERMS : MOST_TERMS));
    for (int64_t row = 0; row < pattern->rows; row++) {
        SPGI_TRY(spgi_apply_chain_rule(rule, spgi_terms_of_function(sums, row),
                                       lower_only ? row : INT32_MAX, derived));
        spgi_sort_by_variable(derived);
        const spgi_derived_term *const found = SPGI_ITEMS(spgi_derived_term, *derived);
        const int64_t count = SPGI_ITEM_COUNT(spgi_derived_term, *derived);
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
    spgi_store *store;
    SPGI_TRY(store_for_derivative(functions, &store));
    spgi_sums *rows = functions->sums;
    if (second) {
        SPGI_TRY(spgi_sums_new(&rows));
        SPGI_TRY(SPGI_SCOPED(NULL, gradient_terms(store, functions->sums, rows)));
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
