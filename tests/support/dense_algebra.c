#include "support/dense_algebra.h"

#include <math.h>

number eliminate_densely(number *given, int64_t n, int64_t count)
{
    long double complex *const table = allocate(n * n, sizeof *table);
    for (int64_t k = 0; k < n * n; k++)
        table[k] = given[k];
    number log_product = 0;
    for (int64_t k = 0; k < count; k++) {
        int64_t best = k;
        for (int64_t i = k; i < count; i++)
            best = cabsl(table[i + k * n]) > cabsl(table[best + k * n]) ? i : best;
        for (int64_t j = k; j < n; j++) {
            const long double complex held = table[k + j * n];
            table[k + j * n] = table[best + j * n];
            table[best + j * n] = held;
        }
        log_product += (number)clogl(best == k ? table[k + k * n] : -table[k + k * n]);
        for (int64_t j = k + 1; j < n; j++) {
            const long double complex multiple = table[k + j * n] / table[k + k * n];
            for (int64_t i = k + 1; i < n; i++)
                table[i + j * n] -= table[i + k * n] * multiple;
        }
    }
    for (int64_t k = 0; k < n * n; k++)
        given[k] = (number)table[k];
    return log_product;
}

int64_t negative_eigenvalues(number *table, int64_t n)
{
    for (int sweep = 0; sweep < 12; sweep++)
        for (int64_t p = 0; p < n; p++)
            for (int64_t q = p + 1; q < n; q++) {
                const double angle = atan(2 * creal(table[p + q * n]) /
                                          (creal(table[q + q * n] - table[p + p * n]) + 1e-300)) /
                                     2;
                const double c = cos(angle);
                const double s = sin(angle);
                for (int64_t k = 0; k < 2 * n; k++) {
                    number *const a = k < n ? &table[k + p * n] : &table[p + (k - n) * n];
                    number *const b = k < n ? &table[k + q * n] : &table[q + (k - n) * n];
                    const number old = *a;
                    *a = c * old - s * *b;
                    *b = s * old + c * *b;
                }
            }
    int64_t count = 0;
    for (int64_t i = 0; i < n; i++)
        count += creal(table[i + i * n]) < 0;
    return count;
}
