/* What the attempts of spg_solve are expected to take. */
#ifndef SPGI_COSTS_H
#define SPGI_COSTS_H

#include "matrix/matrix.h"

/* What a sample of the rows says of multigrid's chances. All are shares, from 0 to 1. */
typedef struct spgi_couplings {
    double positive;   /* of the couplings, those with the sign of the diagonal */
    double indefinite; /* of the rows, those whose other couplings outweigh the diagonal */
    double stretched;  /* of the rows, those whose many positive couplings cancel the weak ones */
} spgi_couplings;

spg_status spgi_sample_couplings(const spg_matrix *A, spgi_couplings *couplings);

/* In seconds, by a model: a clock would make the choice, and so x, differ from run to run. */
typedef struct spgi_cost {
    double setup;
    double iteration;  /* for one column */
    double iterations; /* that are expected; 0 if only a trial can tell */
} spgi_cost;

/* `guided` says that multigrid has near-null vectors. */
spgi_cost spgi_cost_of(const spg_matrix *A, spg_method method, spg_precond precond,
                       spgi_couplings couplings, bool guided);

double spgi_factor_seconds(const spg_context *context, double flops);

static inline double spgi_total_seconds(spgi_cost cost, int64_t columns)
{
    return cost.setup + (double)columns * cost.iterations * cost.iteration;
}

#endif
