/* From the caller's columns to an orthonormal basis of the null space, checked against A. */
#include "solve/singular.h"

#include "operator/properties.h"
#include "operator/reduction.h"
#include "primitives/primitives.h"

#include <math.h>

enum { MOST_COLUMNS = 1000 };

/* In units of ε: what rounding alone leaves of a vector that should vanish. */
enum { ROUNDING = 16 };

typedef struct reading {
    const spg_operator *A;
    spgi_lines *lines; /* NULL for a callback */
    spg_vector *product;
    double gain; /* ‖A·z‖ / ‖z‖ for a random z, where it is needed */
} reading;

/* Under this a column counts as dependent, and its product with A as zero. It leaves room for
 * vectors and entries that were computed, or have passed through a file. */
static double negligible(spg_type type) { return spgi_is_double(type) ? 1e-8 : 1e-5; }

static spg_status norm_of_product(const reading *r, spg_op op, const spg_vector *x, double *norm)
{
    SPGI_TRY(r->A->apply(r->A, op, x, r->product));
    return spgi_reduce_norm(r->A, r->product, norm);
}

static spg_status find_gain(reading *r)
{
    spg_vector *z;
    double norm;
    SPGI_TRY(spgi_vector_new(r->A->object.context, r->A->value_type, r->A->cols, &z));
    SPGI_TRY(spgi_fill_at_random(spgi_seed_on_rank(r->A, 0), NULL, z));
    SPGI_TRY(spgi_reduce_norm(r->A, z, &norm));
    SPGI_TRY(norm_of_product(r, SPG_OP_NONE, z, &r->gain));
    r->gain /= norm;
    return SPG_OK;
}

/* ‖A·q‖ beside the size of A. The rows of a matrix are equilibrated, so that none hides another. */
static spg_status measure_defect(const reading *r, const spg_vector *q, double *defect)
{
    const spg_operator *const A = r->A;
    if (!r->lines) {
        SPGI_TRY(norm_of_product(r, SPG_OP_NONE, q, defect));
        *defect /= r->gain;
        return SPG_OK;
    }
    spg_vector *zero;
    spg_dense *sizes;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &zero));
    SPGI_TRY(spgi_buffer_fill(&zero->data, 0));
    SPGI_TRY(spgi_residual(r->lines, SPGI_RESIDUAL, zero, q, r->product, &sizes));
    const spg_vector even = spgi_dense_part(sizes, 0, SPGI_EVEN_RESIDUAL, A->rows, 1);
    return spgi_reduce_norm(A, &even, defect);
}

static spg_status add_column(const reading *r, const spg_dense *given, int64_t j,
                             spgi_subspace *right)
{
    const spg_type type = r->A->value_type;
    const spg_dense column = spgi_dense_part(given, 0, j, given->rows, 1);
    spg_vector *q;
    double share;
    double defect;
    SPGI_TRY(spgi_subspace_vector(right, right->count, &q));
    SPGI_TRY(spgi_update(SPGI_COPY, spg_scalar_real(1), &column, q));
    SPGI_TRY(spgi_orthonormalise_next(right, &share));
    if (isnan(share))
        return SPGI_FAIL(SPG_ERROR_NOT_FINITE, "column %" PRId64 " of the null space is not finite",
                         j);
    if (share <= negligible(type))
        return SPG_OK;
    SPGI_TRY(measure_defect(r, q, &defect));
    /* What is left of a nearly dependent column holds the rounding of all of it. */
    if (defect > negligible(type) + ROUNDING * spgi_epsilon(type) / share)
        return SPGI_INVALID("column %" PRId64 " of the null space is no null vector: A leaves %.3g "
                            "of it, relative to its own size",
                            j, defect);
    right->count++;
    return SPG_OK;
}

/* True if Aᴴ annihilates the basis as well as A does, as it may without being Hermitian. A looser
 * test would find a part outside the range in a b that has none. */
static spg_status serves_both_sides(reading *r, const spgi_subspace *right, bool *serves)
{
    spgi_properties properties;
    SPGI_TRY(spgi_properties_of(r->A, &properties));
    *serves = true;
    if (!spgi_has_defect(&properties, SPGI_NOT_HERMITIAN))
        return SPG_OK;
    SPGI_TRY(find_gain(r));
    for (int32_t j = 0; j < right->count && *serves; j++) {
        spg_vector *q;
        double plain;
        double adjoint;
        SPGI_TRY(spgi_subspace_vector(right, j, &q));
        SPGI_TRY(norm_of_product(r, SPG_OP_NONE, q, &plain));
        SPGI_TRY(norm_of_product(r, SPG_OP_ADJOINT, q, &adjoint));
        *serves = adjoint <= 4 * plain + ROUNDING * spgi_epsilon(r->A->value_type) * r->gain;
    }
    return SPG_OK;
}

static spg_status read_basis(const spg_operator *A, const spg_dense *given, spgi_subspace *right,
                             bool *both_sides)
{
    reading r = {.A = A};
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &r.product));
    SPGI_TRY(spgi_has_entries(A) ? spgi_lines_new(A, false, &r.lines) : find_gain(&r));
    for (int64_t j = 0; j < given->cols; j++)
        SPGI_TRY(SPGI_SCOPED(A->object.context, add_column(&r, given, j, right)));
    if (*both_sides || !spgi_has_entries(A) || !spgi_is_square(A))
        return SPG_OK;
    return serves_both_sides(&r, right, both_sides);
}

spg_status spgi_read_null_spaces(const spg_operator *A, const spg_dense *given, bool hermitian,
                                 spgi_null_spaces *spaces)
{
    spg_context *const context = A->object.context;
    *spaces = (spgi_null_spaces){NULL, NULL};
    if (!given)
        return SPG_OK;
    SPGI_TRY(spgi_check_dense(context, given, "the null space", A->value_type, A->cols, -1));
    if (given->cols > MOST_COLUMNS)
        return SPGI_INVALID("the null space has over %d columns", MOST_COLUMNS);
    if (given->cols == 0)
        return SPG_OK;
    spgi_subspace *right;
    bool both_sides = hermitian;
    SPGI_TRY(spgi_subspace_new(A, (int32_t)given->cols, &right));
    SPGI_TRY(SPGI_SCOPED(context, read_basis(A, given, right, &both_sides)));
    if (right->count > 0)
        *spaces = (spgi_null_spaces){right, both_sides ? right : NULL};
    return SPG_OK;
}
