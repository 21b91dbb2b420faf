#include "spmv_cases.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_MIDDLE_ENTRIES = 500000 };

typedef enum value_kind { AS_MADE, RANDOM, SYMMETRIC, ONES, LAPLACIAN } value_kind;

typedef struct generated_case {
    case_group group;
    value_kind values;
    const char *name;
    const char *source; /* in the suite, or a system */
    double scale;
} generated_case;

static const generated_case generated[] = {
    {LARGE, AS_MADE, "grid2d", "grid2d", 1},
    {LARGE, AS_MADE, "grid3d", "grid3d", 1},
    {LARGE, AS_MADE, "fem3", "fem3", 1},
    {LARGE, AS_MADE, "mesh", "mesh", 1},
    {LARGE, AS_MADE, "rmat", "rmat", 1},
    {LARGE, AS_MADE, "uniform", "uniform", 1},
    {LARGE, AS_MADE, "circuit", "circuit", 1},
    {LARGE, AS_MADE, "text", "text", 1},
    {LARGE, AS_MADE, "cloud", "cloud", 1},
    {LARGE, AS_MADE, "shuffled", "shuffled", 1},
    {LARGE, AS_MADE, "blocks", "blocks", 1},
    {LARGE, AS_MADE, "powerlaw", "powerlaw", 1},
    {LARGE, AS_MADE, "mixed", "mixed", 1},
    {OWN_VALUES, AS_MADE, "poisson3d", "poisson3d", 16.777216},
    {OWN_VALUES, AS_MADE, "elasticity", "elasticity", 4},
    {OWN_VALUES, AS_MADE, "kkt2d", "kkt2d", 25},
    {OWN_VALUES, LAPLACIAN, "cloud-graph", "cloud", 1},
    {OWN_VALUES, ONES, "rmat-ones", "rmat", 1},
    {OWN_VALUES, AS_MADE, "jumps", "jumps", 3},
    {OWN_VALUES, SYMMETRIC, "grid3d-sym", "grid3d", 1},
    {OWN_VALUES, SYMMETRIC, "fem3-sym", "fem3", 1},
    {OWN_VALUES, SYMMETRIC, "cloud-sym", "cloud", 1},
    {MIDDLE, AS_MADE, "grid2d-1M", "grid2d", 0.0125},
    {MIDDLE, AS_MADE, "grid3d-5M", "grid3d", 0.05},
    {MIDDLE, RANDOM, "kkt3d-3M", "kkt3d", 4},
    {MIDDLE, AS_MADE, "cloud-2M", "cloud", 0.03},
    {MIDDLE, AS_MADE, "shuffled-7M", "shuffled", 0.16},
    {MIDDLE, AS_MADE, "blocks-4M", "blocks", 0.045},
    {MIDDLE, AS_MADE, "mesh-9M", "mesh", 0.1},
    {MIDDLE, AS_MADE, "rmat-2M", "rmat", 0.03125},
    {MIDDLE, AS_MADE, "powerlaw-6M", "powerlaw", 0.1},
    {MIDDLE, AS_MADE, "circuit-3M", "circuit", 0.05},
    {MIDDLE, AS_MADE, "text-3M", "text", 0.05},
};

static host_csr make_source(const char *name, double scale)
{
    for (int32_t i = 0; i < GENERATED_SYSTEMS; i++)
        if (strcmp(name, system_names[i]) == 0)
            return make_system(i, scale).A;
    return strcmp(name, "jumps") == 0 ? jumping_system(scale) : suite_matrix(name, scale);
}

static void give_graph_values(host_csr *A, bool laplacian)
{
#pragma omp parallel for
    for (int32_t row = 0; row < A->rows; row++) {
        const int32_t degree = A->starts[row + 1] - A->starts[row] - 1;
        for (int32_t k = A->starts[row]; k < A->starts[row + 1]; k++)
            A->values[k] = !laplacian ? 1 : A->indices[k] == row ? degree : -1;
    }
}

static host_csr generate(const generated_case *c)
{
    host_csr A = make_source(c->source, c->scale * bench.scale);
    if (c->values == RANDOM) {
        free(A.values);
        A.values = random_values(A.nnz, 0);
    } else if (c->values == SYMMETRIC) {
        make_symmetric(&A);
    } else if (c->values != AS_MADE) {
        give_graph_values(&A, c->values == LAPLACIAN);
    }
    return A;
}

static bool load(const char *path, host_csr *A)
{
    spg_matrix *samples;
    spg_vector *labels;
    if (strstr(path, ".mtx"))
        return load_csr(path, A);
    CHECK(spg_libsvm_load(bench.contexts[0], path, NULL, &samples, &labels, NULL, 0));
    *A = download_csr(samples);
    spg_matrix_destroy(samples);
    spg_vector_destroy(labels);
    return true;
}

static glob_t files_of(case_group group)
{
    glob_t found = {0};
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/%s", bench.data ? bench.data : "",
             group == MIDDLE ? "*/A.mtx" : "*.mtx*");
    if (bench.data && group >= MIDDLE)
        glob(pattern, 0, NULL, &found);
    if (bench.data && group == REAL) {
        snprintf(pattern, sizeof pattern, "%s/*.libsvm*", bench.data);
        glob(pattern, GLOB_APPEND, NULL, &found);
    }
    if (group >= REAL && found.gl_pathc == 0)
        fputs("Skipping the real matrices: name a folder of them with --data.\n", stderr);
    return found;
}

void for_each_case(case_group group, void (*visit)(const char *name, const host_csr *A, void *user),
                   void *user)
{
    for (int32_t i = 0; i < COUNT(generated); i++) {
        if (generated[i].group != group || !wants_case(generated[i].name))
            continue;
        host_csr A = generate(&generated[i]);
        visit(generated[i].name, &A, user);
        free_csr(&A);
    }
    glob_t files = files_of(group);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *const file = files.gl_pathv[i] + strlen(bench.data) + 1;
        char name[256];
        host_csr A;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "./"), file);
        if (!wants_case(name) || !load(files.gl_pathv[i], &A))
            continue;
        if ((A.nnz < LEAST_MIDDLE_ENTRIES) == (group == SMALL))
            visit(name, &A, user);
        free_csr(&A);
    }
    globfree(&files);
}
