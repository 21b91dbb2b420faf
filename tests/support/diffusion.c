#include "support/diffusion.h"

#include <math.h>
#include <stdlib.h>

double disc(double x, double y) { return hypot(x - 0.5, y - 0.5) < 0.25 ? 1e6 : 1; }

static double coefficient_at(const diffusion *d, int64_t cell)
{
    const int64_t y = cell / d->side;
    const double h = 1 / (double)d->side;
    return d->coefficient ? d->coefficient((double)(cell % d->side) * h, (double)y * h) : 1;
}

reference discretised(diffusion d)
{
    const reference A = laplacian(d.side);
    for (int64_t i = 0; i < A.rows; i++) {
        int64_t diagonal = 0;
        double sum = d.floats || i % d.side > 0 ? 0 : 2 + d.wind;
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++) {
            const int64_t j = A.indices[k];
            const double mean = 2 / (1 / coefficient_at(&d, i) + 1 / coefficient_at(&d, j));
            const double weight = (llabs(i - j) > 1 && d.across != 0 ? d.across : 1) * mean;
            diagonal = j == i ? k : diagonal;
            A.values[k] = -weight - (j == i - 1 ? d.wind : 0);
            sum -= j == i ? 0 : creal(A.values[k]);
        }
        A.values[diagonal] = sum;
    }
    return A;
}

reference bilinear_elements(int64_t side, double angle, double across)
{
    static const double stiffness[] = {-1, 2, -1};
    static const double mass[] = {1.0 / 6, 4.0 / 6, 1.0 / 6};
    const double along_x = across + (1 - across) * cos(angle) * cos(angle);
    const double mixed = (1 - across) * cos(angle) * sin(angle);
    triplet *const triplets = allocate(9 * side * side, sizeof *triplets);
    int64_t count = 0;
    for (int64_t node = 0; node < side * side; node++)
        for (int k = 0; k < 9; k++) {
            const int i = k % 3;
            const int j = k / 3;
            const int64_t x = node % side + i - 1;
            const int64_t y = node / side + j - 1;
            const double entry = along_x * stiffness[i] * mass[j] +
                                 (1 + across - along_x) * mass[i] * stiffness[j] -
                                 mixed * (i - 1) * (j - 1) / 2;
            if (x >= 0 && x < side && y >= 0 && y < side)
                triplets[count++] = (triplet){node, y * side + x, entry};
        }
    return from_triplets(side * side, triplets, count);
}

reference truss(int64_t length, int64_t height, number **coordinates)
{
    static const int64_t bars[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    const int64_t nodes = length * height;
    triplet *const triplets = allocate(66 * nodes, sizeof *triplets);
    int64_t count = 0;
    *coordinates = allocate(2 * nodes, sizeof **coordinates);
    for (int64_t node = 0; node < nodes; node++) {
        const int64_t x = node / height;
        const int64_t y = node % height;
        (*coordinates)[node] = 1e5 + (double)x;
        (*coordinates)[nodes + node] = (double)y;
        for (int64_t i = 0; i < 2 && x == 0; i++)
            triplets[count++] = (triplet){2 * node + i, 2 * node + i, 10};
        for (int bar = 0; bar < 4; bar++) {
            const int64_t *const d = bars[bar];
            const int64_t ends[2] = {node, node + d[0] * height + d[1]};
            for (int k = 0; k < 16 && x + d[0] < length && y + d[1] >= 0 && y + d[1] < height; k++)
                triplets[count++] = (triplet){
                    2 * ends[k / 8] + k / 4 % 2, 2 * ends[k / 2 % 2] + k % 2,
                    (k / 8 == k / 2 % 2 ? 1.0 : -1.0) * (double)(d[k / 4 % 2] * d[k % 2])};
        }
    }
    return from_triplets(2 * nodes, triplets, count);
}
