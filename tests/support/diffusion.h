/* Elliptic problems for the tests of multigrid. */
#ifndef TESTS_DIFFUSION_H
#define TESTS_DIFFUSION_H

#include "support/systems.h"

/* The couplings of a square grid of cells, each with a coefficient. */
typedef struct diffusion {
    int64_t side;
    double (*coefficient)(double x, double y);
    double across; /* multiplies the couplings along y */
    double wind;   /* along x, upwind */
    bool floats;   /* no boundary is fixed */
} diffusion;

/* A coefficient that jumps a millionfold. */
double disc(double x, double y);
reference discretised(diffusion d);

/* Bilinear elements on a square with fixed edges, for a diffusion of 1 in the direction `angle` and
 * `across` at right angles to it. */
reference bilinear_elements(int64_t side, double angle, double across);

/* A truss in the plane, braced both ways and fixed at one end, with two unknowns to a node. */
reference truss(int64_t length, int64_t height, number **coordinates);

#endif
