/* Solves Poisson's equation in a cube on any number of ranks, by CG with multigrid across them, and
 * checks the answer with a kernel of its own, which sees its rank's rows and the ghosts' values.
 *
 *     cc distributed.c $(pkg-config --cflags --libs sparsegpu-mpi) -lm && mpiexec -n 4 ./a.out
 * [SIDE]
 */
#include "example.h"

#include <sparsegpu_mpi.h>

static const char *const source =
    "SPG_FUNCTION void residual(spg_csr_in own, spg_vector_in x, spg_csr_in ghost,\n"
    "                           spg_vector_in ghosts, spg_vector_inout b) {\n"
    "    const spg_i64 i = spg_global_id();\n"
    "    if (i >= spg_rows(own)) return;\n"
    "    SPG_FOR_ROW(own, i, k)\n"
    "        SPG_AT(b, i) -= spg_entry(own, k) * SPG_AT(x, spg_col(own, k));\n"
    "    SPG_FOR_ROW(ghost, i, k)\n"
    "        SPG_AT(b, i) -= spg_entry(ghost, k) * SPG_AT(ghosts, spg_col(ghost, k));\n"
    "}\n";

/* This rank's run of the rows of the 7-point Laplacian, with the columns of the whole. */
static spg_distributed *laplacian(spg_comm *comm, spg_comm_info me, int64_t side)
{
    const int64_t first = side * side * side * me.rank / me.ranks;
    const int64_t rows = side * side * side * (me.rank + 1) / me.ranks - first;
    int64_t *const starts = (int64_t *)calloc((size_t)rows * 8 + 1, sizeof(int64_t));
    double *const values = (double *)calloc((size_t)rows * 7 + 1, sizeof(double));
    if (!starts || !values)
        exit(EXIT_FAILURE);
    int64_t *const cols = starts + rows + 1;
    int64_t nnz = 0;
    for (int64_t i = first; i < first + rows; starts[++i - first] = nnz) {
        cols[nnz] = i, values[nnz++] = 6;
        for (int64_t stride = 1, axis = 0; axis < 3; stride *= side, axis++) {
            if (i / stride % side > 0)
                cols[nnz] = i - stride, values[nnz++] = -1;
            if (i / stride % side < side - 1)
                cols[nnz] = i + stride, values[nnz++] = -1;
        }
    }
    spg_distributed *A;
    CHECK(spg_distributed_from_csr(comm, SPG_F64, 0, rows, rows, nnz, starts, cols, values, &A));
    free(starts), free(values);
    return A;
}

static spg_solve_report solve(const spg_distributed *A, const spg_vector *b, spg_vector *x)
{
    spg_operator *product, *multigrid;
    spg_solver *solver;
    spg_solve_report report;
    CHECK(spg_distributed_operator(A, &product));
    CHECK(spg_distributed_amg(A, NULL, &multigrid));
    CHECK(spg_solver_create(product, multigrid, NULL, &solver));
    CHECK(spg_solver_solve(solver, b, x, &report, sizeof report));
    spg_solver_destroy(solver), spg_operator_destroy(multigrid), spg_operator_destroy(product);
    return report;
}

/* b −= A·x */
static void subtract_product(spg_context *context, const spg_distributed *A,
                             spg_distributed_info info, const spg_vector *x, spg_vector *b)
{
    spg_matrix *local, *ghost;
    spg_matrix_info block;
    spg_vector *ghosts;
    spg_program *program;
    CHECK(spg_distributed_get_blocks(A, &local, &ghost));
    CHECK(spg_matrix_get_info(local, &block, sizeof block));
    CHECK(spg_vector_create(context, SPG_F64, info.ghosts, NULL, &ghosts));
    CHECK(spg_distributed_exchange(A, x, ghosts));
    CHECK(spg_program_create(context, SPG_F64, block.index_type, &program));
    CHECK(spg_program_add_source(program, "residual.cl", source));
    const spg_arg args[] = {spg_in_matrix(local), spg_in_vector(x), spg_in_matrix(ghost),
                            spg_in_vector(ghosts), spg_inout_vector(b)};
    CHECK(spg_launch(program, "residual", info.own_rows, args, 5, NULL));
    spg_program_destroy(program), spg_vector_destroy(ghosts);
    spg_matrix_destroy(local), spg_matrix_destroy(ghost);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    spg_comm *comm;
    spg_comm_info me;
    spg_context *context;
    CHECK(spg_mpi_open(MPI_COMM_WORLD, NULL, &comm));
    CHECK(spg_comm_get_info(comm, &me, sizeof me));
    CHECK(spg_comm_get_context(comm, &context));

    spg_distributed *const A = laplacian(comm, me, argc > 1 ? strtol(argv[1], NULL, 10) : 40);
    spg_distributed_info info;
    spg_vector *b, *x;
    CHECK(spg_distributed_get_info(A, &info, sizeof info));
    CHECK(spg_vector_create(context, SPG_F64, info.own_rows, NULL, &b));
    CHECK(spg_vector_create(context, SPG_F64, info.own_rows, NULL, &x));
    CHECK(spg_fill(spg_scalar_real(1), b));
    const spg_solve_report report = solve(A, b, x);

    double norm;
    subtract_product(context, A, info, x, b);
    CHECK(spg_comm_nrm2(comm, b, &norm));
    const double residual = norm / sqrt((double)info.rows);
    if (me.rank == 0) {
        print_device(context);
        printf("system    %lld rows on %d ranks\n", (long long)info.rows, (int)me.ranks);
        printf("residual  %.2g after %lld iterations\n", residual, (long long)report.iterations);
    }
    spg_vector_destroy(b), spg_vector_destroy(x), spg_distributed_destroy(A);
    spg_context_destroy(context), spg_comm_destroy(comm);
    MPI_Finalize();
    return residual < 1.01e-8 ? 0 : 1;
}
