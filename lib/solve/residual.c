#include "solve/residual.h"

#include "jit/launch.h"
#include "operator/reduction.h"
#include "operator/scaled.h"
#include "primitives/primitives.h"

#include <math.h>

enum { CPU_SHARE = 4096, NORM_PROBES = 8 };

struct spgi_lines {
    spgi_object object;
    const spg_operator *A;
    spgi_pattern *transposed; /* for the lines that lie against the storage, if they are needed */
    spg_buffer *sources;
};

static void dispose_lines(void *self)
{
    const spgi_lines *const lines = self;
    spgi_drop(lines->A);
    spgi_drop(lines->transposed);
    spgi_drop(lines->sources);
}

spg_status spgi_lines_new(const spg_operator *A, bool with_columns, spgi_lines **lines)
{
    spgi_pattern *transposed = NULL;
    spg_buffer *sources = NULL;
    if (A->matrix && (with_columns || A->matrix->by_columns))
        SPGI_TRY(spgi_pattern_transpose(spgi_pattern_of(A->matrix), &transposed, &sources));
    spgi_lines *const created = SPGI_NEW(spgi_lines, A->object.context, dispose_lines);
    if (!created)
        return SPG_ERROR_OUT_OF_MEMORY;
    created->A = spgi_keep(A);
    created->transposed = spgi_keep(transposed);
    created->sources = spgi_keep(sources);
    *lines = created;
    return SPG_OK;
}

/* As in the kernel's parameters. */
typedef struct operands {
    const spg_buffer *x, *y, *b, *weights;
    spg_buffer *result, *sizes;
    const spg_buffer *ghost_x;
} operands;

static spg_status sum_lines(const spgi_lines *lines, spg_op op, spgi_line_job job, operands o)
{
    spg_context *const context = lines->object.context;
    const spg_distributed *const spread = lines->A->distributed;
    const spg_matrix *const A = spread ? spread->local : lines->A->matrix;
    const spg_type type = spgi_value_type(A);
    const bool against = spgi_is_against_storage(A, op);
    const spgi_pattern *const pattern = against ? lines->transposed : spgi_pattern_of(A);
    const spgi_kernel kernel = {"solve/residual.cl",
                                "sum_lines",
                                type,
                                pattern->index_type,
                                .group_size = spgi_cooperative_size(context),
                                .constants = {{"HAS_GHOSTS", spread != NULL}}};
    if (pattern->major == 0)
        return SPG_OK;
    /* A group takes its long lines one by one, so where most are long it gets only one. */
    const int32_t tile = pattern->nnz / pattern->major > SPGI_LONG_LINE / 2 ? 1 : kernel.group_size;
    const int64_t groups =
        spgi_wants_cpu_shape(context)
            ? spgi_filling_groups(context, spgi_max(pattern->major, pattern->nnz), CPU_SHARE)
            : spgi_ceil_div(pattern->major, tile);
    const spg_arg args[] = {spg_arg_team(),
                            spgi_in_pattern(pattern),
                            spg_in_buffer(spgi_values_of(A)),
                            spgi_in_optional(against ? lines->sources : NULL, pattern->index_type),
                            spg_arg_i32((int32_t)job),
                            spg_arg_i32(tile),
                            spg_arg_real(0),
                            spgi_in_optional(o.x, type),
                            spgi_in_optional(o.y, type),
                            spgi_in_optional(o.b, type),
                            spgi_in_optional(o.weights, spgi_real_type(type)),
                            spg_inout_buffer(o.result),
                            spgi_inout_optional(o.sizes, type),
                            spg_in_matrix(spread ? spread->ghost : A),
                            spgi_in_optional(o.ghost_x, type)};
    return spgi_launch(context, &kernel, SPGI_GROUPS, groups, args,
                       SPGI_COUNT(args) - (spread ? 0 : 2));
}

spg_status spgi_residual(const spgi_lines *lines, spgi_line_job job, const spg_vector *b,
                         const spg_vector *x, spg_vector *r, spg_dense **sizes)
{
    const spg_operator *const A = lines->A;
    *sizes = NULL;
    if (!spgi_has_entries(A)) {
        SPGI_TRY(A->apply(A, SPG_OP_NONE, x, r));
        SPGI_TRY(spgi_update(SPGI_SCALE, spg_scalar_real(-1), NULL, r));
        return spgi_update(SPGI_ADD_SCALED, spg_scalar_real(1), b, r);
    }
    SPGI_TRY(spgi_dense_new(A->object.context, A->value_type, A->rows, SPGI_SIZE_COLUMNS,
                            SPG_COLUMN_MAJOR, sizes));
    spg_buffer *ghosts = NULL;
    if (A->distributed)
        SPGI_TRY(spgi_fetch_ghosts(A->distributed->halo, &x->data, &ghosts));
    return sum_lines(
        lines, SPG_OP_NONE, job,
        (operands){&x->data, &x->data, &b->data, NULL, &r->data, &(*sizes)->data, ghosts});
}

/* W·Aᴴr by way of r / ‖r‖, since Aᴴr itself may be out of range. */
static spg_status apply_weighted_adjoint(const spg_operator *A, const spg_buffer *weights,
                                         const spg_vector *r, const spg_vector *result)
{
    double norm;
    spg_vector *unit;
    spg_vector *product;
    SPGI_TRY(spgi_reduce_norm(A, r, &norm));
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &unit));
    SPGI_TRY(spgi_dense_share(result, &product));
    SPGI_TRY(spgi_normalise(r, norm > 0 ? norm : 1, unit));
    SPGI_TRY(A->apply(A, SPG_OP_ADJOINT, unit, product));
    SPGI_TRY(spgi_weigh(1, weights, product, product));
    return spgi_weigh(norm, NULL, product, product);
}

spg_status spgi_normal_residual(const spgi_lines *lines, const spg_buffer *weights,
                                const spg_vector *r, const spg_dense *sizes, spg_dense **result)
{
    const spg_operator *const A = lines->A;
    SPGI_TRY(spgi_dense_new(A->object.context, A->value_type, A->cols, A->matrix ? 2 : 1,
                            SPG_COLUMN_MAJOR, result));
    spg_vector sums = spgi_dense_part(*result, 0, 0, A->cols, 1);
    if (!A->matrix)
        return apply_weighted_adjoint(A, weights, r, &sums);
    spg_vector terms = spgi_dense_part(*result, 0, 1, A->cols, 1);
    return sum_lines(
        lines, SPG_OP_ADJOINT, SPGI_NORMAL_RESIDUAL,
        (operands){&r->data, &sizes->data, NULL, weights, &sums.data, &terms.data, NULL});
}

spg_status spgi_fill_at_random(uint64_t seed, const double *mask, spg_vector *x)
{
    void *const host = spgi_scratch(x->data.count, (size_t)spg_type_size(x->data.type));
    if (!host)
        return SPG_ERROR_OUT_OF_MEMORY;
    uint64_t state = (seed + 1) * 0x9E3779B97F4A7C15U;
    for (int64_t i = 0; i < x->data.count; i++) {
        /* Marsaglia (2003) */
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        const double number = ldexp((double)(state >> 11), -52) - 1;
        spgi_set_value(host, x->data.type, i, (spgi_complex){mask && mask[i] == 0 ? 0 : number, 0});
    }
    return spgi_buffer_write(&x->data, host);
}

/* norms = √(norms² + |share·x|²) */
static spg_status add_squares(const spg_vector *x, double share, double *norms)
{
    void *fetched;
    SPGI_TRY(spgi_buffer_fetch(&x->data, &fetched));
    for (int64_t j = 0; j < x->data.count; j++) {
        const spgi_complex element = spgi_get_value(fetched, x->data.type, j);
        norms[j] = hypot(norms[j], share * hypot(element.real, element.imag));
    }
    return SPG_OK;
}

/* For a random z the mean of |aᴴz|² is ‖a‖² / 3, so the estimate errs on the low side. */
static spg_status probe_columns(const spg_operator *A, uint64_t seed, spg_vector *sums,
                                double *norms)
{
    spg_vector *z;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &z));
    SPGI_TRY(spgi_fill_at_random(spgi_seed_on_rank(A, seed), NULL, z));
    SPGI_TRY(A->apply(A, SPG_OP_ADJOINT, z, sums));
    return add_squares(sums, 1 / sqrt(NORM_PROBES), norms);
}

spg_status spgi_column_norms(const spgi_lines *lines, double **norms)
{
    const spg_operator *const A = lines->A;
    spg_vector *sums;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->cols, &sums));
    *norms = spgi_scratch(A->cols, sizeof **norms);
    if (!*norms)
        return SPG_ERROR_OUT_OF_MEMORY;
    if (A->matrix) {
        SPGI_TRY(
            sum_lines(lines, SPG_OP_ADJOINT, SPGI_LINE_NORMS, (operands){.result = &sums->data}));
        return add_squares(sums, 1, *norms);
    }
    for (uint64_t seed = 0; seed < NORM_PROBES; seed++)
        SPGI_TRY(SPGI_SCOPED(A->object.context, probe_columns(A, seed, sums, *norms)));
    return SPG_OK;
}
