/* Sparse algebra against cuSPARSE. The parts are spmm, spgemm and structure. */
#include "algebra_parts/algebra.h"

#include <stdlib.h>

static host_csr cases[SUITE_SIZE];

const host_csr *suite_case(int32_t index)
{
    if (!cases[index].starts)
        cases[index] = suite_matrix(suite_names[index], bench.scale);
    return &cases[index];
}

void check_probe(const char *what, spg_context *context, const spg_matrix *result, probe with)
{
    spg_vector *const x = upload_vector(context, with.x, with.cols, SPG_F64);
    spg_vector *const y = upload_vector(context, NULL, with.rows, SPG_F64);
    CHECK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), result, x, spg_scalar_real(0), y));
    double *const actual = download_values(y);
    check_result(what, actual, with.expected, with.rows, SPG_F64);
    free(actual);
    spg_vector_destroy(x);
    spg_vector_destroy(y);
}

int main(int argc, char **argv)
{
    bench_start(argc, argv);
    if (wants_part("spmm"))
        time_spmm();
    if (wants_part("structure"))
        time_transposes_and_sums();
    if (wants_part("spgemm"))
        time_spgemm();
    for (int32_t i = 0; i < SUITE_SIZE; i++)
        free_csr(&cases[i]);
    bench_end();
    return 0;
}
