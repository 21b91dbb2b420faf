/* Poisson's equation on a grid of ranks with a cube each: the iterations of CG with Jacobi and with
 * multigrid, and what the busiest rank sends in one. On one rank, also the time beside the plain
 * library's. --scale multiplies the rows of a rank, which are 200³ at 1. */
#include "sparsegpu_mpi.h"
#include "support/bench.h"

#include <math.h>
#include <stdlib.h>

typedef struct grid {
    int ranks[3], place[3];
    int64_t side, rows; /* of a rank's cube */
} grid;

typedef struct problem {
    spg_comm *comm;
    spg_distributed *A;
    spg_matrix *plain; /* if set, it is solved in place of A */
    spg_vector *b, *x;
    bool multigrid;
    spg_solve_report report;
    spg_amg_info hierarchy;
} problem;

/* −1 outside the whole grid. */
static int64_t number_of(const grid *g, const int64_t point[3])
{
    int64_t rank = 0;
    int64_t within = 0;
    for (int32_t axis = 0; axis < 3; axis++) {
        if (point[axis] < 0 || point[axis] >= g->ranks[axis] * g->side)
            return -1;
        rank = rank * g->ranks[axis] + point[axis] / g->side;
        within = within * g->side + point[axis] % g->side;
    }
    return rank * g->rows + within;
}

static spg_distributed *laplacian(spg_comm *comm, const grid *g)
{
    int64_t *const starts = calloc((size_t)g->rows * 8 + 1, sizeof *starts);
    double *const values = calloc((size_t)g->rows * 7, sizeof *values);
    if (!starts || !values)
        exit(EXIT_FAILURE);
    int64_t *const cols = starts + g->rows + 1;
    int64_t nnz = 0;
    for (int64_t i = 0; i < g->rows; starts[++i] = nnz)
        for (int32_t k = 0; k < 7; k++) {
            int64_t point[3] = {g->place[0] * g->side + i / g->side / g->side,
                                g->place[1] * g->side + i / g->side % g->side,
                                g->place[2] * g->side + i % g->side};
            point[k % 3] += k < 3 ? -1 : k < 6;
            cols[nnz] = number_of(g, point);
            values[nnz] = k < 6 ? -1 : 6;
            nnz += cols[nnz] >= 0;
        }
    spg_distributed *A;
    CHECK(spg_distributed_from_csr(comm, SPG_F64, 0, g->rows, g->rows, nnz, starts, cols, values,
                                   &A));
    free(starts);
    free(values);
    return A;
}

static spg_solver *make_solver(problem *p, const spg_solve_options *options)
{
    spg_matrix *local;
    spg_operator *product;
    spg_operator *M;
    spg_solver *solver;
    CHECK(spg_distributed_get_blocks(p->A, &local, NULL));
    CHECK(p->plain ? spg_operator_from_matrix(p->plain, &product)
                   : spg_distributed_operator(p->A, &product));
    CHECK(!p->multigrid ? spg_operator_jacobi(p->plain ? p->plain : local, &M)
          : p->plain    ? spg_operator_amg(p->plain, NULL, &M)
                        : spg_distributed_amg(p->A, NULL, &M));
    if (p->multigrid)
        CHECK(spg_amg_get_info(M, &p->hierarchy, sizeof p->hierarchy));
    CHECK(spg_solver_create(product, M, options, &solver));
    spg_matrix_destroy(local), spg_operator_destroy(product), spg_operator_destroy(M);
    return solver;
}

static void set_up_and_solve(void *user)
{
    problem *const p = user;
    spg_solver *const solver = make_solver(p, NULL);
    CHECK(spg_solver_solve(solver, p->b, p->x, &p->report, sizeof p->report));
    spg_solver_destroy(solver);
}

enum { COUNTS = 4, MORE_ITERATIONS = 8 };

/* Adds `weight` times the traffic of a solve that stops after that many iterations. */
static void add_traffic(problem *p, int64_t iterations, double weight, double counts[COUNTS])
{
    const spg_solve_options options = {sizeof options, SPG_METHOD_CG, .tolerance = 1e-15,
                                       .max_iterations = iterations, .restart = 1};
    spg_solver *const solver = make_solver(p, &options);
    spg_comm_info before;
    spg_comm_info after;
    CHECK(spg_comm_get_info(p->comm, &before, sizeof before));
    const spg_status status = spg_solver_solve(solver, p->b, p->x, NULL, 0);
    CHECK(status == SPG_ERROR_NOT_CONVERGED ? SPG_OK : status);
    CHECK(spg_comm_get_info(p->comm, &after, sizeof after));
    spg_solver_destroy(solver);
    counts[0] += weight * (double)(after.collectives - before.collectives);
    counts[1] += weight * (double)(after.exchanges - before.exchanges);
    counts[2] += weight * (double)(after.messages - before.messages);
    counts[3] += weight * (double)(after.bytes - before.bytes) / 1000;
}

static void add_row(problem *p, const grid *g, spg_comm_info me)
{
    double counts[COUNTS] = {0};
    add_traffic(p, 4, -1.0 / MORE_ITERATIONS, counts);
    add_traffic(p, 4 + MORE_ITERATIONS, 1.0 / MORE_ITERATIONS, counts);
    MPI_Allreduce(MPI_IN_PLACE, counts, COUNTS, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    const double start = seconds_now();
    set_up_and_solve(p);
    double seconds = seconds_now() - start;
    double plain_seconds = NAN;
    if (me.ranks == 1) {
        seconds = time_on_host(set_up_and_solve, p);
        CHECK(spg_distributed_get_blocks(p->A, &p->plain, NULL));
        plain_seconds = time_on_host(set_up_and_solve, p);
        spg_matrix_destroy(p->plain);
        p->plain = NULL;
    }
    if (me.rank > 0)
        return;
    table_text(p->multigrid ? "multigrid" : "Jacobi");
    const double cells[] = {me.ranks,
                            (double)g->side,
                            (double)p->report.iterations,
                            p->multigrid ? (double)p->hierarchy.levels : NAN,
                            counts[0],
                            counts[1],
                            counts[2],
                            counts[3],
                            1e3 * seconds,
                            1e3 * plain_seconds};
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++)
        table_number(cells[i]);
}

static void run_on(spg_context *context)
{
    static const char *const columns[] = {"CG with", "ranks",       "side",      "iterations",
                                          "levels",  "collectives", "exchanges", "messages",
                                          "kB",      "ms",          "plain, ms"};
    problem p = {.comm = NULL};
    spg_comm_info me;
    CHECK(spg_mpi_open(MPI_COMM_WORLD, context, &p.comm));
    CHECK(spg_comm_get_info(p.comm, &me, sizeof me));
    grid g = {.side = lround(200 * cbrt(bench.scale))};
    g.rows = g.side * g.side * g.side;
    MPI_Dims_create(me.ranks, 3, g.ranks);
    for (int axis = 2, rest = me.rank; axis >= 0; rest /= g.ranks[axis--])
        g.place[axis] = rest % g.ranks[axis];
    p.A = laplacian(p.comm, &g);
    double *const b = random_values(g.rows, (uint64_t)me.rank);
    p.b = upload_vector(context, b, g.rows, SPG_F64);
    p.x = upload_vector(context, NULL, g.rows, SPG_F64);
    free(b);
    if (me.rank == 0)
        table_begin(device_of(context).name, columns, sizeof columns / sizeof *columns);
    for (int32_t multigrid = 0; multigrid < 2; multigrid++) {
        p.multigrid = multigrid;
        if (wants_case(multigrid ? "multigrid" : "Jacobi"))
            add_row(&p, &g, me);
    }
    if (me.rank == 0)
        table_end();
    spg_vector_destroy(p.b), spg_vector_destroy(p.x), spg_distributed_destroy(p.A);
    spg_comm_destroy(p.comm);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    bench_start(argc, argv);
    for (int32_t i = 0; i < bench.context_count; i++)
        run_on(bench.contexts[i]);
    bench_end();
    MPI_Finalize();
    return 0;
}
