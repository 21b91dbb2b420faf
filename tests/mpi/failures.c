/* A failure on one rank must come back on all, name the rank, and leave the comm fit for use. */
#include "calls/shortage.h"
#include "mpi/ranks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The last rank has rows in every split. */
static bool is_culprit(ranks r) { return r.rank == r.count - 1; }

static const char *blaming(ranks r, const char *words)
{
    return r.count > 1 ? format_text("rank %d: %s", r.count - 1, words) : words;
}

typedef struct problem {
    reference host;
    part mine;
    spg_distributed *A;
    spg_operator *product;
    spg_vector *b, *x;
} problem;

static problem pose(ranks r, reference host)
{
    problem p = {host, .mine = part_of(r, UNEVEN, host.rows, 1)};
    p.A = distribute(r, &host, SPG_F64, p.mine, p.mine);
    p.product = product_of(p.A);
    p.b = own_part(r, SPG_F64, repeated(1, host.rows), p.mine);
    p.x = own_part(r, SPG_F64, repeated(0, host.rows), p.mine);
    return p;
}

static spg_status try_to_solve(const problem *p, const spg_operator *M,
                               const spg_solve_options *options, spg_solve_report *report)
{
    spg_solver *solver;
    const spg_status status = spg_solver_create(p->product, M, options, &solver);
    return status == SPG_OK ? spg_solver_solve(own(solver), p->b, p->x, report, sizeof *report)
                            : status;
}

static double residual_of(const problem *p)
{
    return relative_residual(&p->host, SPG_OP_NONE, repeated(1, p->host.rows),
                             gathered(p->x, p->mine, p->host.rows));
}

static void check_still_solves(const problem *p)
{
    OK(try_to_solve(p, NULL, NULL, NULL));
    CHECK(residual_of(p) < 1.01e-8);
}

ON_RANKS(bad_input_on_one_rank_fails_on_all)
{
    const problem p = pose(r, laplacian(10));
    const reference bad = laplacian(10);
    spg_distributed *A = NULL;
    bad.indices[bad.nnz - 1] = 100;
    REFUSED(try_to_distribute(r, &bad, SPG_F64, p.mine, p.mine, &A), SPG_ERROR_OUT_OF_RANGE,
            "column 100 is outside 0..99");
    REFUSED(try_to_distribute(r, &p.host, SPG_F64, p.mine, p.mine, is_culprit(r) ? NULL : &A),
            SPG_ERROR_INVALID_ARGUMENT, blaming(r, "A is NULL"));
    REFUSED(spg_distributed_from_matrix(r.comm, NULL, 0, &A), SPG_ERROR_INVALID_ARGUMENT, "NULL");
    CHECK(!A && !strstr(spg_last_error(), "rank"));
    REFUSED(spg_operator_apply(p.product, SPG_OP_NONE, p.b, is_culprit(r) ? p.b : p.x),
            SPG_ERROR_INVALID_ARGUMENT, blaming(r, ""));
    REFUSED(spg_comm_nrm2(r.comm, is_culprit(r) ? NULL : p.b, &(double){0}),
            SPG_ERROR_INVALID_ARGUMENT, blaming(r, "x is NULL"));
    REFUSED(
        spg_comm_agree(r.comm, is_culprit(r) ? spg_fill(spg_scalar_real(0), NULL) : SPG_OK, NULL),
        SPG_ERROR_INVALID_ARGUMENT, blaming(r, "y is NULL"));
    REFUSED(spg_comm_agree(r.comm, is_culprit(r) ? SPG_ERROR_IO : SPG_OK, "no mesh"), SPG_ERROR_IO,
            blaming(r, "no mesh"));
    check_still_solves(&p);
    if (r.count == 1)
        return;
    REFUSED(spg_operator_apply(p.product, is_culprit(r) ? SPG_OP_TRANSPOSE : SPG_OP_NONE, p.b, p.x),
            SPG_ERROR_INVALID_ARGUMENT, "the ranks differ in `op`");
    char message[200];
    REFUSED(try_to_distribute(r, &p.host, is_culprit(r) ? SPG_F32 : SPG_F64, p.mine, p.mine, &A),
            SPG_ERROR_INVALID_ARGUMENT, "the ranks differ");
    OK(spg_context_get_error(r.context, message, sizeof message));
    CHECK(strstr(message, "the ranks differ"));
    spg_solve_options options = default_options();
    options.tolerance = is_culprit(r) ? 1e-6 : 1e-8;
    REFUSED(try_to_solve(&p, NULL, &options, NULL), SPG_ERROR_INVALID_ARGUMENT,
            "the ranks differ in the tolerance: it is 1e-08 on one, and 1e-06");
    REFUSED(spg_distributed_amg(distribute(r, &p.host, SPG_F64, p.mine, part_of(r, EVEN, 100, 1)),
                                NULL, &(spg_operator *){NULL}),
            SPG_ERROR_INVALID_ARGUMENT, "as many columns as rows");
    check_still_solves(&p);
}

ON_RANKS(bad_values_name_their_rank)
{
    const part last = part_of((ranks){.rank = r.count - 1, .count = r.count}, UNEVEN, 100, 1);
    const char *const place = blaming(r, format_text("row %lld: ", (long long)last.count - 1));
    spg_operator *M = NULL;
    const reference host = laplacian(10);
    host.values[host.nnz - 1] = 0;
    REFUSED(spg_distributed_amg(pose(r, host).A, NULL, &M), SPG_ERROR_SINGULAR, place);
    host.values[host.nnz - 2] = host.values[host.nnz - 3] = 0;
    REFUSED(spg_distributed_block_jacobi(pose(r, host).A, SPG_FACTOR_ILU0, NULL, &M),
            SPG_ERROR_SINGULAR, place);
    host.values[host.nnz - 1] = NAN;
    problem p = pose(r, host);
    REFUSED(spg_distributed_amg(p.A, NULL, &M), SPG_ERROR_NOT_FINITE, place);
    REFUSED(try_to_solve(&p, NULL, NULL, NULL), SPG_ERROR_NOT_FINITE, place);
    CHECK(!M);

    p = pose(r, laplacian(10));
    spg_solve_options options = default_options();
    spg_solve_report report;
    options.max_iterations = 3;
    REFUSED(try_to_solve(&p, NULL, &options, &report), SPG_ERROR_NOT_CONVERGED, "3 iterations");
    CHECK(!strstr(spg_last_error(), "rank") && report.iterations == 3);
    CHECK(fabs(report.residual / residual_of(&p) - 1) < 1e-9);
    number *const b = repeated(1, 100);
    b[99] = INFINITY;
    p.b = own_part(r, SPG_F64, b, p.mine);
    REFUSED(try_to_solve(&p, NULL, NULL, NULL), SPG_ERROR_NOT_FINITE, place);
}

static int32_t cancel_at_once(void *user, int64_t iteration, double residual)
{
    (void)user, (void)iteration, (void)residual;
    return 1;
}

static int32_t cancel_in_turn(void *user, const spg_solve_event *event)
{
    (void)event;
    return (*(int *)user)-- == 0;
}

ON_RANKS(a_cancel_on_one_rank_ends_all)
{
    const problem p = pose(r, laplacian(10));
    spg_solve_report report;
    for (spg_method method = SPG_METHOD_CG; method <= SPG_METHOD_GMRES; method++) {
        spg_solve_options options = default_options();
        options.method = method;
        options.progress = is_culprit(r) ? cancel_at_once : NULL;
        REFUSED(try_to_solve(&p, NULL, &options, &report), SPG_ERROR_CANCELLED,
                blaming(r, "cancelled after 4 iterations"));
        CHECK(report.iterations == 4 && fabs(report.residual / residual_of(&p) - 1) < 1e-9);
    }
    for (int events = 0; events < 3; events++) {
        spg_solve_options options = default_options();
        options.monitor = is_culprit(r) ? cancel_in_turn : NULL;
        options.monitor_user = &(int){events};
        REFUSED(try_to_solve(&p, NULL, &options, NULL), SPG_ERROR_CANCELLED,
                blaming(r, "cancelled by the monitor"));
    }
    check_still_solves(&p);
}

/* A preconditioner that is a few iterations of another solver, whose failure it passes over. */
typedef struct inner_solve {
    spg_solver *solver;
    int calls_left;
    spg_status failure;
} inner_solve;

static spg_status solve_roughly(void *user, spg_op op, const spg_vector *x, spg_vector *y)
{
    (void)op;
    inner_solve *const inner = user;
    if (inner->calls_left-- == 0)
        return inner->failure;
    const spg_status status = spg_solver_solve(inner->solver, x, y, NULL, 0);
    return status == SPG_ERROR_NOT_CONVERGED ? SPG_OK : status;
}

/* A solver goes on to judge its iterate after some of these statuses, and not after others. */
ON_RANKS(callbacks_may_fail_and_nest)
{
    static const spg_status failures[] = {SPG_ERROR_IO, SPG_ERROR_CANCELLED, SPG_ERROR_NOT_FINITE};
    const problem p = pose(r, laplacian(10));
    spg_solve_options options = default_options();
    inner_solve inner = {.calls_left = -1};
    spg_operator *M;
    options.max_iterations = 3;
    OK(spg_solver_create(p.product, NULL, &options, &inner.solver));
    own(inner.solver);
    OK(spg_operator_from_callback(r.context, SPG_F64, p.mine.count, p.mine.count, solve_roughly,
                                  NULL, &inner, &M));
    options = default_options();
    options.method = SPG_METHOD_FGMRES;
    OK(try_to_solve(&p, own(M), &options, NULL));
    CHECK(residual_of(&p) < 1.01e-8);
    for (int i = 0; i < 2 * COUNT(failures); i++) {
        note("failure %d", i);
        inner.calls_left = is_culprit(r) ? i % 2 * 2 : -1;
        inner.failure = failures[i / 2];
        REFUSED(try_to_solve(&p, M, &options, NULL), inner.failure,
                blaming(r, "the operator's callback failed"));
    }
    check_still_solves(&p);
}

static spg_status lose_the_device(void *user, spg_op op, const spg_vector *x, spg_vector *y)
{
    (void)op;
    return (*(int *)user)-- == 0 ? spg_comm_agree(NULL, SPG_ERROR_DEVICE_LOST, "gone")
                                 : spg_copy(x, y);
}

ON_RANKS(a_lost_device_is_lost_on_its_rank_alone)
{
    r = open_ranks(another_context(r.context, NULL), MPI_COMM_WORLD);
    const problem p = pose(r, laplacian(10));
    spg_operator *M;
    int calls_left = is_culprit(r) ? 3 : -1;
    OK(spg_operator_from_callback(r.context, SPG_F64, p.mine.count, p.mine.count, lose_the_device,
                                  NULL, &calls_left, &M));
    const spg_status expected = is_culprit(r) ? SPG_ERROR_DEVICE_LOST : SPG_ERROR_BACKEND;
    const char *const message = blaming(r, "the operator's callback failed: gone");
    REFUSED(try_to_solve(&p, own(M), NULL, NULL), expected, message);
    CHECK(strcmp(spg_last_error(), message) == 0);
    REFUSED(spg_operator_apply(p.product, SPG_OP_NONE, p.b, p.x), expected, message);
    CHECK(spg_context_finish(r.context) == (is_culprit(r) ? expected : SPG_OK));
}

/* From the rows to the solution, with arrays that were made beforehand. */
static spg_status go_all_the_way(ranks r, const problem *p, const reference *mine,
                                 const void *values)
{
    spg_distributed *A = NULL;
    spg_operator *product = NULL;
    spg_operator *M = NULL;
    spg_solver *solver = NULL;
    const spg_solve_options options = {sizeof options, .tolerance = 0.5, .max_iterations = 4,
                                       .restart = 4};
    spg_status status =
        spg_distributed_from_csr(r.comm, SPG_F64, 0, mine->rows, mine->rows, mine->nnz,
                                 mine->starts, mine->indices, values, &A);
    status = status ? status : spg_distributed_operator(A, &product);
    status = status ? status : spg_distributed_amg(A, NULL, &M);
    status = status ? status : spg_solver_create(product, M, &options, &solver);
    status = status ? status : spg_solver_solve(solver, p->b, p->x, NULL, 0);
    spg_solver_destroy(solver), spg_operator_destroy(M), spg_operator_destroy(product);
    spg_distributed_destroy(A);
    return status;
}

/* True if the shortage came. */
static bool try_shortage(ranks r, const problem *p, resource scarce, int64_t granted, int culprit)
{
    note("resource %d, after %lld requests on rank %d", scarce, (long long)granted, culprit);
    const reference mine = rows_of(&p->host, p->mine);
    const void *const values = pack_values(SPG_F64, mine.nnz, mine.values);
    const int64_t held = host_blocks_held();
    if (r.rank == culprit)
        plan_shortage(scarce, granted);
    watch_requests(true);
    const spg_status status = go_all_the_way(r, p, &mine, values);
    int found[3] = {end_shortage(), (int)status, -(int)status};
    MPI_Allreduce(MPI_IN_PLACE, found, 3, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    CHECK(found[1] == -found[2] && host_blocks_held() == held);
    if (status != SPG_OK)
        REFUSED(status, SPG_ERROR_OUT_OF_MEMORY,
                r.count > 1 ? format_text("rank %d: ", culprit) : "");
    CHECK(found[0] || status == SPG_OK);
    return found[0];
}

/* $SHORTAGE_STRIDE=1 tries every request, and takes minutes. */
ON_RANKS(any_shortage_fails_on_all)
{
    const char *const setting = getenv("SHORTAGE_STRIDE");
    const int64_t stride =
        setting ? strtol(setting, NULL, 10) : (r.count > 3 ? 47L : 23L) * r.count;
    const problem p = pose(r, laplacian(14));
    tap_device(r.context, true);
    const reference mine = rows_of(&p.host, p.mine);
    OK(go_all_the_way(r, &p, &mine, pack_values(SPG_F64, mine.nnz, mine.values)));
    int tried = 0;
    for (resource scarce = HOST_MEMORY; scarce < RESOURCE_COUNT; scarce++)
        for (int64_t granted = 0;
             try_shortage(r, &p, scarce, granted, r.count - 1 - (r.count > 1 && tried % 2));
             granted += scarce == HOST_MEMORY && stride > 1 ? 4 * stride : stride)
            tried++;
    untap_device(r.context);
    CHECK(tried > RESOURCE_COUNT);
    check_still_solves(&p);
}
