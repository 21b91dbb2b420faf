/* Factors stored as one CSR matrix, with U on and above the diagonal and a unit L below it:
 * triangles, ILU(0), IC(0) and LU. IC(0) is ILU(0) of a Hermitian matrix, whose U is D·Lᴴ. */
#include "jit/launch.h"
#include "solve/elimination.h"
#include "solve/factor.h"
#include "solve/faults.h"
#include "solve/sweep.h"

#include <math.h>

#define SOURCE "solve/row_factors.cl"

/* As in the kernel. */
typedef enum pivot_rule { ANY_PIVOT, NONZERO_PIVOT, POSITIVE_PIVOT } pivot_rule;

typedef struct row_factors {
    spgi_object object;
    spgi_pattern *pattern;
    spg_buffer *sources;
    spg_buffer *pivots; /* the place of each diagonal entry */
    spg_buffer *values;
    spg_buffer *col_scales;        /* LU only */
    spgi_elimination *elimination; /* NULL for a triangle */
    spgi_sweep *sweeps[2][2];      /* plain and transposed; the lower and the upper triangle */
} row_factors;

static void dispose_factors(void *self)
{
    const row_factors *const factors = self;
    spgi_drop(factors->pattern);
    spgi_drop(factors->sources);
    spgi_drop(factors->pivots);
    spgi_drop(factors->values);
    spgi_drop(factors->col_scales);
    spgi_drop(factors->elimination);
    for (int32_t i = 0; i < 4; i++)
        spgi_drop(factors->sweeps[i / 2][i % 2]);
}

static bool is_triangle(const spg_factor *factor)
{
    return factor->info.kind == SPG_FACTOR_LOWER || factor->info.kind == SPG_FACTOR_UPPER;
}

static spg_status find_lu_pattern(spg_factor *factor, const spg_matrix *A, spgi_graph *graph)
{
    const spg_type type = spgi_real_type(factor->info.value_type);
    SPGI_SCRATCH(double, scales, graph->rows);
    SPGI_SCRATCH(double, packed, graph->rows);
    SPGI_TRY(spgi_choose_pivots(factor, A, graph, scales));
    for (int64_t i = 0; i < graph->rows; i++)
        spgi_set_value(packed, type, i, (spgi_complex){scales[i], 0});
    spg_buffer *buffer;
    SPGI_TRY(spgi_buffer_from_host(factor->object.context, type, graph->rows, packed, &buffer));
    ((row_factors *)factor->state)->col_scales = spgi_keep(buffer);
    return SPG_OK;
}

static spg_status find_pattern(spg_factor *factor, const spg_matrix *A, spgi_graph *graph)
{
    if (factor->info.kind == SPG_FACTOR_LU)
        return find_lu_pattern(factor, A, graph);
    if (factor->info.kind == SPG_FACTOR_IC0)
        return spgi_graph_mirror(graph);
    if (is_triangle(factor))
        spgi_graph_keep_triangle(graph, factor->info.kind == SPG_FACTOR_LOWER);
    return spgi_graph_add_diagonal(graph);
}

static spg_status keep_pattern(spg_context *context, spg_type type, const spgi_graph *graph,
                               spgi_pattern **kept)
{
    spg_buffer *starts = NULL;
    spg_buffer *cols = NULL;
    spgi_pattern *pattern = NULL;
    spg_status status = spgi_keep_indices(context, type, graph->rows + 1, graph->starts, &starts);
    if (status == SPG_OK)
        status = spgi_keep_indices(context, type, spgi_graph_nnz(graph), graph->cols, &cols);
    if (status == SPG_OK)
        status = spgi_pattern_new(graph->rows, 0, starts, cols, &pattern);
    spgi_drop(starts);
    spgi_drop(cols);
    *kept = spgi_keep(pattern);
    return status;
}

static spg_status analyse(spg_factor *factor, const spg_matrix *A, spgi_graph *graph)
{
    spg_context *const context = factor->object.context;
    SPGI_NEW(row_factors, factors, context, dispose_factors);
    factor->state = spgi_keep(factors);
    SPGI_TRY(find_pattern(factor, A, graph));
    const int64_t nnz = spgi_graph_nnz(graph);
    const spg_type type =
        spgi_max(nnz, factor->pattern->nnz) > INT32_MAX / 2 ? SPG_I64 : factor->pattern->index_type;
    factor->info.nnz = factor->info.kind == SPG_FACTOR_IC0 ? (nnz + graph->rows) / 2 : nnz;
    SPGI_SCRATCH(int64_t, pivots, graph->rows);
    for (int64_t row = 0; row < graph->rows; row++)
        for (pivots[row] = graph->starts[row]; graph->cols[pivots[row]] != row;)
            pivots[row]++;
    SPGI_TRY(keep_pattern(context, type, graph, &factors->pattern));
    SPGI_TRY(spgi_keep_indices(context, type, nnz, graph->sources, &factors->sources));
    SPGI_TRY(spgi_keep_indices(context, type, graph->rows, pivots, &factors->pivots));
    return is_triangle(factor)
               ? SPG_OK
               : spgi_elimination_keep_new(context, type, graph, pivots, &factors->elimination);
}

/* The stored L comes first in a plain solve and last in a transposed one. */
static spg_status make_sweeps(const spg_factor *factor, bool transposed)
{
    row_factors *const factors = factor->state;
    spgi_graph graph;
    SPGI_TRY(spgi_graph_fetch(factors->pattern, transposed, &graph));
    for (int32_t upper = 0; upper < 2; upper++) {
        const bool is_l = upper == transposed;
        if (factors->sweeps[transposed][upper] ||
            factor->info.kind == (is_l ? SPG_FACTOR_UPPER : SPG_FACTOR_LOWER))
            continue;
        const int64_t *const order = is_l ? factor->row_order : factor->col_order;
        const spgi_triangle triangle = {&graph, !upper,
                                        is_triangle(factor) ? factor->options.unit_diagonal : is_l,
                                        upper ? NULL : order, upper ? order : NULL};
        SPGI_TRY(spgi_sweep_keep_new(&triangle, factors->pattern->index_type, factors->values,
                                     &factors->sweeps[transposed][upper]));
    }
    return SPG_OK;
}

static spg_status need_sweeps(const spg_factor *factor, bool transposed)
{
    spgi_sweep *const *const sweeps = ((const row_factors *)factor->state)->sweeps[transposed];
    const bool made = is_triangle(factor) ? sweeps[0] || sweeps[1] : sweeps[0] && sweeps[1];
    return made ? SPG_OK : SPGI_SCOPED(factor->object.context, make_sweeps(factor, transposed));
}

static spg_status check_rows(const spg_factor *factor, const spg_buffer *values,
                             const spg_buffer *magnitudes)
{
    const row_factors *const factors = factor->state;
    const spg_type index_type = factors->pattern->index_type;
    const spgi_kernel kernel = {SOURCE, "check_rows", values->type, .index_type = index_type};
    const pivot_rule rule = factor->info.kind == SPG_FACTOR_IC0 ? POSITIVE_PIVOT
                            : factor->options.unit_diagonal     ? ANY_PIVOT
                                                                : NONZERO_PIVOT;
    spg_buffer *notes;
    SPGI_TRY(spgi_faults_new(factor->object.context, index_type, &notes));
    SPGI_TRY(SPGI_LAUNCH(factor->object.context, &kernel, values->count,
                         spgi_in_pattern(factors->pattern), spg_in_buffer(factors->pivots),
                         spg_in_buffer(values), spg_in_buffer(magnitudes),
                         spgi_in_optional(factors->col_scales, magnitudes->type),
                         spg_arg_i32((int32_t)rule), spg_inout_buffer(notes)));
    return spgi_faults_check(notes, factor->row_order);
}

/* If one fails they all go, and the next solve makes them again from the old values. */
static spg_status load_sweeps(row_factors *factors, const spg_buffer *values)
{
    spg_status status = SPG_OK;
    for (int32_t i = 0; i < 4 && status == SPG_OK; i++)
        if (factors->sweeps[i / 2][i % 2])
            status = spgi_sweep_load(factors->sweeps[i / 2][i % 2], values);
    for (int32_t i = 0; i < 4 && status != SPG_OK; i++) {
        spgi_drop(factors->sweeps[i / 2][i % 2]);
        factors->sweeps[i / 2][i % 2] = NULL;
    }
    return status;
}

static spg_status compute(spg_factor *factor, const spg_matrix *A)
{
    spg_context *const context = factor->object.context;
    row_factors *const factors = factor->state;
    const spgi_pattern *const pattern = factors->pattern;
    const spg_type type = factor->info.value_type;
    const spgi_kernel kernel = {SOURCE, "place_entries", type, .index_type = pattern->index_type};
    spg_buffer *values;
    spg_buffer *magnitudes;
    SPGI_TRY(spgi_buffer_new(context, type, pattern->nnz, &values));
    SPGI_TRY(spgi_buffer_new(context, spgi_real_type(type), pattern->major, &magnitudes));
    SPGI_TRY(SPGI_LAUNCH(context, &kernel, pattern->nnz, spgi_in_pattern(pattern),
                         spg_in_buffer(factors->pivots), spg_in_buffer(factors->sources),
                         spg_in_buffer(spgi_values_of(A)), spg_arg_real(factor->options.shift),
                         spg_arg_real(factor->options.relative_shift), spg_inout_buffer(values),
                         spg_inout_buffer(magnitudes)));
    if (factors->elimination)
        SPGI_TRY(
            spgi_eliminate(factors->elimination, pattern, factors->pivots, values, magnitudes));
    SPGI_TRY(check_rows(factor, values, magnitudes));

    SPGI_TRY(load_sweeps(factors, values));
    spgi_drop(factors->values);
    factors->values = spgi_keep(values);
    SPGI_TRY(need_sweeps(factor, false));
    factor->info.levels =
        spgi_sweep_levels(factors->sweeps[0][factor->info.kind == SPG_FACTOR_UPPER]);
    return SPG_OK;
}

static spg_status solve(spg_factor *factor, spg_op op, const spg_dense *B, spg_dense *X)
{
    const bool transposed = op != SPG_OP_NONE;
    const bool conjugate = op == SPG_OP_ADJOINT;
    spgi_sweep *const *const sweeps = ((const row_factors *)factor->state)->sweeps[transposed];
    SPGI_TRY(need_sweeps(factor, transposed));
    if (is_triangle(factor))
        return spgi_sweep_solve(sweeps[0] ? sweeps[0] : sweeps[1], conjugate, B, X);
    spg_dense *between;
    SPGI_TRY(spgi_dense_new(factor->object.context, B->data.type, B->rows, B->cols,
                            SPG_COLUMN_MAJOR, &between));
    SPGI_TRY(spgi_sweep_solve(sweeps[0], conjugate, B, between));
    return spgi_sweep_solve(sweeps[1], conjugate, between, X);
}

static bool has_unit_diagonal(const spg_factor *factor, bool lower)
{
    if (!is_triangle(factor))
        return lower;
    return factor->options.unit_diagonal || lower != (factor->info.kind == SPG_FACTOR_LOWER);
}

static spg_status fetch(const spg_factor *factor, bool lower, spgi_host_csr *triangle)
{
    const row_factors *const factors = factor->state;
    const spg_type type = factor->info.value_type;
    spgi_graph graph;
    void *stored;
    SPGI_TRY(spgi_graph_fetch(factors->pattern, false, &graph));
    SPGI_TRY(spgi_buffer_fetch(factors->values, &stored));
    spgi_graph_keep_triangle(&graph, lower);
    SPGI_SCRATCH(spgi_complex, values, spgi_graph_nnz(&graph));
    for (int64_t row = 0; row < graph.rows; row++)
        for (int64_t k = graph.starts[row]; k < graph.starts[row + 1]; k++) {
            const int64_t col = graph.cols[k];
            spgi_complex entry = spgi_get_value(stored, type, graph.sources[k] - 1);
            if (col == row && has_unit_diagonal(factor, lower))
                entry = (spgi_complex){1, 0};
            if (factor->info.kind == SPG_FACTOR_IC0) {
                const int64_t pivot = graph.sources[graph.starts[col + 1] - 1] - 1;
                const double root = sqrt(spgi_get_value(stored, type, pivot).real);
                entry = (spgi_complex){entry.real * root, entry.imag * root};
            }
            spgi_set_value(values, type, k, entry);
        }
    *triangle =
        (spgi_host_csr){type,         SPG_I64,    graph.rows, graph.rows, spgi_graph_nnz(&graph),
                        graph.starts, graph.cols, values};
    return SPG_OK;
}

const spgi_factor_class spgi_row_factors = {analyse, compute, solve, fetch};
