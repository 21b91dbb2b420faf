/* A model of the time of each method, in passes over the matrix and in launches. It need only rank
 * methods that are far apart, since where two are close either will do. Its constants are fitted to
 * bench/multigrid and bench/direct, but for the launches of multigrid's set-up. Those are several
 * times too many for a small system, so that Jacobi is not left just before it would be done. */
#include "solve/costs.h"

#include "jit/launch.h"
#include "solve/couplings_shared.h"
#include "solve/solver.h"

#include <math.h>

enum { SAMPLES = 2048 };

spg_status spgi_sample_couplings(const spg_matrix *A, spgi_couplings *couplings)
{
    const spg_matrix stored = spgi_stored(A);
    const spgi_kernel kernel = {"solve/couplings.cl", "sample_couplings", spgi_value_type(A),
                                .index_type = spgi_index_type(A)};
    const int32_t samples = (int32_t)spgi_min(SAMPLES, spgi_pattern_of(A)->major);
    spg_buffer *buffer;
    int32_t sums[COUPLING_SUMS];
    SPGI_TRY(spgi_buffer_zeros(A->object.context, SPG_I32, COUPLING_SUMS, &buffer));
    SPGI_TRY(SPGI_LAUNCH(A->object.context, &kernel, samples, spg_in_matrix(&stored),
                         spg_arg_i32(samples), spg_inout_buffer(buffer)));
    SPGI_TRY(spgi_buffer_read(buffer, sums));
    const double whole = (double)WHOLE_SHARE * samples;
    *couplings = (spgi_couplings){sums[POSITIVE_SUM] / whole, sums[INDEFINITE_SUM] / whole,
                                  sums[STRETCHED_SUM] / whole};
    return SPG_OK;
}

static bool is_gpu(const spg_context *context) { return context->info.kind == SPG_DEVICE_GPU; }

/* The seconds of the things that a method is made of. */
typedef struct units {
    double launch;
    double vector; /* reading or writing one */
    double pass;   /* a product with the matrix */
} units;

static units units_of(const spg_matrix *A)
{
    const spg_context *const context = A->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const double cores = context->info.compute_units;
    const double bandwidth = is_gpu(context) ? 27e9 * cores : fmin(6e9 * cores, 60e9);
    const double value = (double)spg_type_size(spgi_value_type(A));
    const double entry = value + (double)spg_type_size(pattern->index_type);
    const double vector = value * (double)pattern->major / bandwidth;
    return (units){is_gpu(context) ? 4e-6 : 20e-6, vector,
                   entry * (double)pattern->nnz / bandwidth + 2 * vector};
}

/* Aggregation is made for negative couplings, unless near-null vectors show it more. On structures,
 * with a third or more of the other sign, a cycle saves no more Jacobi iterations than it costs.
 * Stretched elements have as many. A thin structure looks like those, and has to lose the race. */
static double expected_cycles(spgi_couplings couplings, bool guided)
{
    if (couplings.indefinite > 0.5)
        return INFINITY;
    if (guided || couplings.stretched > 0.5)
        return guided ? 40 : 20;
    return couplings.positive > 0.25 ? INFINITY : 16 * (1 + pow(couplings.positive / 0.1, 3));
}

/* Before the analysis, a direct factor is taken to cost little more than that, which the host does.
 */
static spgi_cost cost_of_factor(const spg_matrix *A, units u)
{
    const spgi_pattern *const pattern = spgi_pattern_of(A);
    const double analysis = 1e-6 * (double)pattern->major + 5e-8 * (double)pattern->nnz;
    return (spgi_cost){(is_gpu(A->object.context) ? 1 : 4) * analysis + 2500 * u.launch,
                       30 * u.pass + 30 * u.launch, 2};
}

spgi_cost spgi_cost_of(const spg_matrix *A, spg_method method, spg_precond precond,
                       spgi_couplings couplings, bool guided)
{
    const units u = units_of(A);
    if (spgi_is_direct(method))
        return cost_of_factor(A, u);
    const double products = method == SPG_METHOD_BICGSTAB ? 2 : 1;
    const bool fused = precond == SPG_PRECOND_JACOBI && is_gpu(A->object.context) &&
                       spgi_pattern_of(A)->nnz <= SPGI_MOST_FUSED_NNZ;
    const double launches = method != SPG_METHOD_CG ? 8 : fused ? 2.5 : 4;
    const double side = sqrt((double)spgi_pattern_of(A)->major);
    const double step = 0.75 * u.pass + 11 * u.vector + launches * u.launch;
    spgi_cost cost = {0, step, 0};
    if (precond == SPG_PRECOND_AMG)
        cost = (spgi_cost){(guided ? 600 : 100) * u.pass + 1100 * u.launch,
                           step + 5 * u.pass + 20 * u.launch,
                           expected_cycles(couplings, guided) / sqrt(products)};
    /* A triangular solve waits for each level, of which a mesh has about twice its side. */
    if (precond == SPG_PRECOND_ILU0)
        cost = (spgi_cost){300 * u.pass + 4 * side * u.launch,
                           step + 2 * u.pass + (is_gpu(A->object.context) ? side * u.launch : 0),
                           50 + side / 2};
    cost.iteration *= products;
    return cost;
}

double spgi_factor_seconds(const spg_context *context, double flops)
{
    return flops / ((is_gpu(context) ? 150e9 : 4e9) * context->info.compute_units);
}
