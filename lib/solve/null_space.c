/* The null space of a matrix, one vector at a time. Solving A·W·z = 0 from a random z leaves the
 * part of z that lies in the null space of A·W, and nothing if the columns are independent. */
#include "operator/reduction.h"
#include "operator/scaled.h"
#include "primitives/primitives.h"
#include "solve/judge.h"
#include "solve/least_squares.h"

#include <complex.h>
#include <math.h>

enum { MOST_RUNS = 12, PROJECTIONS = 3 };

/* A random z has a part of about 0.5 along any unit vector, and under this once in 10,000 times. */
#define VANISHED 1e-4

/* In units of ε: a singular value of A·W, and an element of a null vector, that count as 0. */
enum { NULL_LEVEL = 32, NOISE_LEVEL = 64 };

typedef enum finding { SEARCHING, NULL_VECTOR, NOTHING, UNDECIDED } finding;

typedef struct search {
    const spgi_least_squares *problem;
    const spg_buffer *weights;
    const spgi_basis *known;
    spg_vector *z;
    double z_norm;
    int64_t iterations;
    bool polished; /* a run has started from a z that was already null to rounding */
    finding found;
} search;

/* One pass leaves ε of what it removes, which may still dwarf the rest. */
spg_status spgi_project_out(const spgi_basis *basis, spg_vector *x)
{
    for (int32_t i = 0; i < PROJECTIONS * basis->count; i++) {
        const spg_vector *const q = basis->vectors[i % basis->count];
        spgi_complex part;
        SPGI_TRY(spgi_dot_to_host(true, q, x, &part));
        SPGI_TRY(spgi_update(SPGI_ADD_SCALED, spg_scalar_complex(-part.real, -part.imag), q, x));
    }
    return SPG_OK;
}

/* Leaves −A·W·z in the method's residual. */
static spg_status measure(search *s, double *norm)
{
    const spgi_least_squares *const problem = s->problem;
    const spg_operator *const A = problem->A;
    spg_vector *x;
    spg_vector *zero;
    spg_dense *sizes;
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->cols, &x));
    SPGI_TRY(spgi_vector_new(A->object.context, A->value_type, A->rows, &zero));
    SPGI_TRY(spgi_buffer_fill(&zero->data, 0));
    SPGI_TRY(spgi_weigh(1, s->weights, s->z, x));
    SPGI_TRY(spgi_residual(problem->lines, SPGI_RESIDUAL, zero, x, problem->residual, &sizes));
    SPGI_TRY(spgi_reduce_norm(A, s->z, &s->z_norm));
    return spgi_reduce_norm(A, problem->residual, norm);
}

static spg_status advance(search *s)
{
    const spgi_least_squares *const problem = s->problem;
    const double epsilon = spgi_epsilon(problem->A->value_type);
    double norm;
    SPGI_TRY(spgi_project_out(s->known, s->z));
    SPGI_TRY(measure(s, &norm));
    const bool is_null = norm <= NULL_LEVEL * epsilon * s->z_norm;
    if (s->z_norm <= VANISHED)
        s->found = NOTHING;
    else if (is_null && (s->polished || norm == 0))
        s->found = NULL_VECTOR;
    else if (!isfinite(norm) || s->iterations >= problem->options->max_iterations)
        s->found = UNDECIDED;
    if (s->found != SEARCHING)
        return SPG_OK;
    s->polished = is_null;
    spgi_run run = {problem->krylov,
                    problem->options,
                    s->z,
                    s->weights,
                    .scale = norm,
                    .relative = 1,
                    .goal = is_null ? 1e-4 : sqrt(epsilon) / 16,
                    .normal_goal = NULL_LEVEL * epsilon / 4,
                    .iterations = s->iterations};
    SPGI_TRY(spgi_normalise(problem->residual, norm, problem->residual));
    SPGI_TRY(spgi_krylov_run(&run));
    s->iterations = run.iterations;
    return SPG_OK;
}

/* The place, from `first` on, of the largest element of W·Z, once the noise in Z is cleared. */
static int64_t find_pivot(double complex *Z, int64_t first, int64_t end, int64_t length,
                          const double *weights, double noise)
{
    int64_t pivot = first;
    double largest = 0;
    for (int64_t at = first; at < end; at++) {
        Z[at] = cabs(Z[at]) > noise ? Z[at] : 0;
        if (cabs(Z[at]) * weights[at % length] > largest) {
            largest = cabs(Z[at]) * weights[at % length];
            pivot = at;
        }
    }
    return pivot;
}

/* Makes Z the echelon form of W·Z, by complete pivoting. The columns of W·Z itself may all be one
 * vector to rounding, and W would magnify their noise. */
static void eliminate(double complex *Z, int64_t count, int64_t length, const double *weights,
                      double noise)
{
    for (int64_t k = 0; k < count; k++) {
        const int64_t at = find_pivot(Z, k * length, count * length, length, weights, noise);
        const int64_t row = at % length;
        double complex *const z = Z + k * length;
        for (int64_t j = 0; j < length; j++) {
            const double complex moved = Z[at - row + j];
            Z[at - row + j] = z[j];
            z[j] = moved;
        }
        const double complex pivot = z[row];
        for (double complex *other = z + length; other < Z + count * length; other += length) {
            const double complex multiplier = other[row] / pivot;
            for (int64_t j = 0; j < length; j++)
                other[j] -= multiplier * z[j];
        }
        for (int64_t j = 0; j < length; j++)
            z[j] = z[j] == 0 ? 0 : z[j] / pivot * (weights[j] / weights[row]);
    }
}

/* From a basis of the null space of A·W to one of A's. */
static spg_status unscale_basis(const spg_operator *A, const double *weights, spgi_basis *basis)
{
    const int32_t count = basis->count;
    double complex *const Z = spgi_scratch(count * A->cols, sizeof *Z);
    void *const packed = spgi_scratch(A->cols, (size_t)spg_type_size(A->value_type));
    if (!Z || !packed)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int32_t k = 0; k < count; k++) {
        SPGI_TRY(spgi_buffer_read(&basis->vectors[k]->data, packed));
        for (int64_t j = 0; j < A->cols; j++)
            spgi_set_value(Z, SPG_C64, k * A->cols + j, spgi_get_value(packed, A->value_type, j));
    }
    eliminate(Z, count, A->cols, weights, NOISE_LEVEL * spgi_epsilon(A->value_type));
    for (basis->count = 0; basis->count < count; basis->count++) {
        spg_vector *const q = basis->vectors[basis->count];
        double norm;
        for (int64_t j = 0; j < A->cols; j++)
            spgi_set_value(packed, A->value_type, j,
                           spgi_get_value(Z, SPG_C64, basis->count * A->cols + j));
        SPGI_TRY(spgi_buffer_write(&q->data, packed));
        SPGI_TRY(spgi_project_out(basis, q));
        SPGI_TRY(spgi_reduce_norm(A, q, &norm));
        SPGI_TRY(spgi_normalise(q, norm, q));
    }
    return SPG_OK;
}

spg_status spgi_find_null_space(const spgi_least_squares *problem, const spg_buffer *weights,
                                const double *host_weights, int32_t most, spgi_basis *basis,
                                bool *complete)
{
    const spg_operator *const A = problem->A;
    spg_context *const context = A->object.context;
    for (basis->count = 0;;) {
        search s = {problem, weights, .known = basis};
        SPGI_TRY(spgi_vector_new(context, A->value_type, A->cols, &s.z));
        SPGI_TRY(
            SPGI_SCOPED(context, spgi_fill_at_random((uint64_t)basis->count, host_weights, s.z)));
        for (int32_t run = 0; run < MOST_RUNS && s.found == SEARCHING; run++)
            SPGI_TRY(SPGI_SCOPED(context, advance(&s)));
        *complete = s.found == NOTHING;
        /* 3·‖z‖² is about the number of vectors still to find. */
        if (s.found != NULL_VECTOR || basis->count == most || s.z_norm * s.z_norm > most)
            break;
        SPGI_TRY(spgi_normalise(s.z, s.z_norm, s.z));
        basis->vectors[basis->count++] = s.z;
    }
    return *complete && basis->count > 0
               ? SPGI_SCOPED(context, unscale_basis(A, host_weights, basis))
               : SPG_OK;
}
