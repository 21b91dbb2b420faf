/* Conjugate gradients and triangular solves, against their peers.
 * --parts takes cg, cg-real, triangular and triangular-real. */
#include "solve.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Random negative couplings that depend on the pair alone, and a diagonal that barely outweighs
 * them, so that the iterations are many. */
static void make_definite(host_csr *A)
{
    double *const weights = random_values(A->rows, 7);
#pragma omp parallel for
    for (int32_t i = 0; i < A->rows; i++) {
        double sum = 0;
        for (int32_t k = A->starts[i]; k < A->starts[i + 1]; k++) {
            A->values[k] = -1 - weights[i] * weights[A->indices[k]] / 2;
            sum -= A->indices[k] == i ? 0 : A->values[k];
        }
        for (int32_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            if (A->indices[k] == i)
                A->values[k] = 1.00001 * sum;
    }
    free(weights);
}

void each_grid(double scale, system_callback run)
{
    static const char *const names[] = {"grid2d", "grid3d", "fem3"};
    for (int32_t i = 0; i < COUNT(names); i++) {
        if (!wants_case(names[i]))
            continue;
        host_csr A = suite_matrix(names[i], scale);
        make_definite(&A);
        run(names[i], &A);
        free_csr(&A);
    }
}

/* Pattern files are all ones, which a diagonal that outweighs its neighbours rules out. */
static bool looks_definite(const host_csr *A)
{
    if (A->rows != A->cols)
        return false;
    host_csr mirror = transposed_csr(A);
    double *const diagonal = allocate(A->rows, sizeof *diagonal);
    bool definite = memcmp(A->indices, mirror.indices, (size_t)A->nnz * sizeof *A->indices) == 0;
    for (int32_t i = 0; i < A->rows; i++) {
        diagonal[i] = 0;
        for (int32_t k = A->starts[i]; k < A->starts[i + 1]; k++)
            diagonal[i] += A->indices[k] == i ? A->values[k] : 0;
        definite &= diagonal[i] > 0;
        for (int32_t k = A->starts[i]; k < A->starts[i + 1] && A->indices[k] < i; k++)
            definite &= A->values[k] == mirror.values[k] &&
                        A->values[k] * A->values[k] < diagonal[i] * diagonal[A->indices[k]];
    }
    free(diagonal);
    free_csr(&mirror);
    return definite;
}

void each_real_system(system_callback run)
{
    for (char **path = data_files(); *path; path++) {
        const char *const file = strrchr(*path, '/') + 1;
        char *const name = strndup(file, strcspn(file, "."));
        host_csr A;
        if (name && wants_case(name) && load_csr(*path, &A)) {
            if (looks_definite(&A))
                run(name, &A);
            free_csr(&A);
        }
        free(name);
    }
}

double residual_of(const host_csr *A, const double *b, const spg_vector *x)
{
    double *const solution = download_values(x);
    double *const product = allocate(A->rows, sizeof *product);
    double error = 0;
    double size = 0;
    host_multiply(A, solution, product);
    for (int32_t i = 0; i < A->rows; i++) {
        error += (b[i] - product[i]) * (b[i] - product[i]);
        size += b[i] * b[i];
    }
    free(solution);
    free(product);
    return sqrt(error / size);
}

int32_t column_of(const spg_context *context)
{
    return device_of(context).backend == SPG_BACKEND_OPENCL;
}

int main(int argc, char **argv)
{
    bench_start(argc, argv);
    bench_cg();
    bench_triangular();
    bench_end();
    return 0;
}
