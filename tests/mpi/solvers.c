/* Solves across ranks, against the same on one device. */
#include "mpi/ranks.h"

#include <math.h>
#include <stdlib.h>

static spg_solve_report solve_with(const spg_operator *A, const spg_operator *M,
                                   const spg_solve_options *options, const spg_dense *b,
                                   spg_dense *x)
{
    spg_solver *solver;
    spg_solve_report report;
    OK(spg_solver_create(A, M, options, &solver));
    OK(spg_solver_solve(own(solver), b, x, &report, sizeof report));
    return report;
}

static outcome solve_on_ranks(ranks r, const reference *host, const spg_distributed *A,
                              const spg_operator *M, const spg_solve_options *options,
                              const number *b)
{
    spg_distributed_info info;
    OK(spg_distributed_get_info(A, &info, sizeof info));
    const part rows = {info.first_row, info.own_rows};
    const part cols = {info.first_col, info.own_cols};
    spg_vector *const x =
        make_vector(r.context, info.value_type, cols.count, repeated(0, cols.count));
    outcome result = {
        .report = solve_with(product_of(A), M, options, own_part(r, info.value_type, b, rows), x)};
    result.x = gathered(x, cols, host->cols);
    result.residual = relative_residual(host, SPG_OP_NONE, b, result.x);
    CHECK(fabs(result.report.residual - result.residual) <= 0.01 * result.residual + 1e-14);
    return result;
}

static outcome solve_alone(ranks r, const reference *host, const spg_matrix *A,
                           const spg_operator *M, const spg_solve_options *options, const number *b)
{
    spg_matrix_info info;
    spg_operator *product;
    OK(spg_matrix_get_info(A, &info, sizeof info));
    OK(spg_operator_from_matrix(A, &product));
    spg_vector *const x =
        make_vector(r.context, info.value_type, host->cols, repeated(0, host->cols));
    return (outcome){.report =
                         solve_with(own(product), M, options,
                                    make_vector(r.context, info.value_type, host->rows, b), x),
                     .x = download(x)};
}

static spg_operator *jacobi_of(const spg_matrix *A)
{
    spg_operator *M;
    OK(spg_operator_jacobi(A, &M));
    return own(M);
}

static spg_matrix *local_block(const spg_distributed *A)
{
    spg_matrix *local;
    OK(spg_distributed_get_blocks(A, &local, NULL));
    return own(local);
}

static void compare_method(ranks r, const reference *host, spg_method method, spg_method expected)
{
    note("%s", spg_method_name(method));
    const bool squares = expected == SPG_METHOD_LSQR;
    const spg_distributed *const A = distribute(r, host, SPG_F64, part_of(r, UNEVEN, host->rows, 1),
                                                part_of(r, squares ? EVEN : UNEVEN, host->cols, 1));
    const spg_matrix *const whole = upload(r.context, *host);
    const number *const b = random_numbers(SPG_F64, host->rows);
    spg_solve_options options = default_options();
    options.method = method;
    options.tolerance = 1e-10;
    options.restart = 12;
    const outcome one = solve_alone(r, host, whole, squares ? NULL : jacobi_of(whole), &options, b);
    const outcome many =
        solve_on_ranks(r, host, A, squares ? NULL : jacobi_of(local_block(A)), &options, b);
    CHECK(many.report.method == expected && relative_error(many.x, one.x, host->cols) < 1e-7);
    CHECK(fabs((double)(many.report.iterations - one.report.iterations)) <=
          2 + 0.15 * (double)one.report.iterations);
    CHECK(squares || (many.residual < 1.01e-10 && many.report.backward_error < 1e-9));
}

ON_RANKS(every_method_matches_one_device)
{
    const reference definite = scaled_laplacian(SPG_F64, 9);
    const reference general = dominant_matrix(SPG_F64, 150, 6);
    compare_method(r, &definite, SPG_METHOD_AUTO, SPG_METHOD_CG);
    compare_method(r, &definite, SPG_METHOD_MINRES, SPG_METHOD_MINRES);
    compare_method(r, &general, SPG_METHOD_AUTO, SPG_METHOD_GMRES);
    compare_method(r, &general, SPG_METHOD_BICGSTAB, SPG_METHOD_BICGSTAB);
    compare_method(r, &general, SPG_METHOD_FGMRES, SPG_METHOD_FGMRES);
    const reference thin = random_matrix(SPG_F64, 200, 30, 6);
    compare_method(r, &thin, SPG_METHOD_AUTO, SPG_METHOD_LSQR);

    /* The one entry that spoils the symmetry lies between the last rank and another. */
    const reference lopsided = laplacian(9);
    const part last = part_of((ranks){.rank = r.count - 1, .count = r.count}, UNEVEN, 81, 1);
    lopsided.values[lopsided.starts[last.first > 0 ? last.first : 1]] = -0.5;
    compare_method(r, &lopsided, SPG_METHOD_AUTO, SPG_METHOD_GMRES);
}

/* The entries of A whose row and column lie on one rank. */
static reference diagonal_blocks(ranks r, const reference *A)
{
    reference blocks = with_room(A->rows, A->cols, A->nnz);
    blocks.nnz = 0;
    for (r.rank = 0; r.rank < r.count; r.rank++) {
        const part own = part_of(r, UNEVEN, A->rows, 1);
        for (int64_t i = own.first; i < own.first + own.count; blocks.starts[++i] = blocks.nnz)
            for (int64_t k = A->starts[i]; k < A->starts[i + 1]; k++)
                if (A->indices[k] >= own.first && A->indices[k] < own.first + own.count)
                    blocks.indices[blocks.nnz] = A->indices[k],
                    blocks.values[blocks.nnz++] = A->values[k];
    }
    return blocks;
}

ON_RANKS(block_jacobi_takes_any_factor)
{
    static const spg_factor_kind kinds[] = {SPG_FACTOR_ILU0, SPG_FACTOR_CHOLESKY, SPG_FACTOR_LU};
    const reference host = laplacian(24);
    const part mine = part_of(r, UNEVEN, host.rows, 1);
    const spg_distributed *const A = distribute(r, &host, SPG_F64, mine, mine);
    const number *const b = random_numbers(SPG_F64, host.rows);
    for (int i = 0; i < COUNT(kinds); i++) {
        note("kind %d", i);
        spg_operator *M;
        OK(spg_distributed_block_jacobi(A, kinds[i], NULL, &M));
        const outcome many = solve_on_ranks(r, &host, A, own(M), NULL, b);
        M = operator_of(make_factor(upload(r.context, diagonal_blocks(r, &host)), kinds[i], NULL));
        const outcome one = solve_alone(r, &host, upload(r.context, host), M, NULL, b);
        CHECK(many.residual < 1.01e-8 &&
              llabs(many.report.iterations - one.report.iterations) <= 1);
    }
}

ON_RANKS(chebyshev_matches_one_device)
{
    const reference host = laplacian(24);
    const part mine = part_of(r, UNEVEN, host.rows, 1);
    const number *const x = random_numbers(SPG_F64, host.rows);
    spg_operator *products[2] = {product_of(distribute(r, &host, SPG_F64, mine, mine))};
    OK(spg_operator_from_matrix(upload(r.context, host), &products[1]));
    own(products[1]);
    const part parts[2] = {mine, {0, host.rows}};
    const number *results[2];
    for (int i = 0; i < 2; i++) {
        spg_operator *M;
        spg_vector *const y = own_part(r, SPG_F64, x, parts[i]);
        OK(spg_operator_chebyshev(products[i], NULL, NULL, &M));
        OK(spg_operator_apply(own(M), SPG_OP_NONE, own_part(r, SPG_F64, x, parts[i]), y));
        results[i] = download(y);
    }
    CHECK_CLOSE(results[0], results[1] + mine.first, mine.count, NULL, 1e-10);
}

/* A + I */
static spg_status shifted_product(void *user, spg_op op, const spg_vector *x, spg_vector *y)
{
    const spg_status status = spg_operator_apply(user, op, x, y);
    return status == SPG_OK ? spg_axpy(spg_scalar_real(1), x, y) : status;
}

ON_RANKS(a_callback_may_be_the_system)
{
    const reference host = laplacian(10);
    const part mine = part_of(r, UNEVEN, host.rows, 1);
    const spg_distributed *const A = distribute(r, &host, SPG_F64, mine, mine);
    const number *const b = random_numbers(SPG_F64, host.rows);
    spg_vector *const x = own_part(r, SPG_F64, b, mine);
    spg_operator *system;
    OK(spg_distributed_operator_from_callback(A, shifted_product, NULL, product_of(A), &system));
    solve_with(own(system), NULL, NULL, own_part(r, SPG_F64, b, mine), x);
    for (int64_t k = 0; k < host.nnz; k++)
        host.values[k] += creal(host.values[k]) > 0;
    CHECK(relative_residual(&host, SPG_OP_NONE, b, gathered(x, mine, host.rows)) < 1.01e-8);
}

ON_RANKS(singular_systems_and_several_columns)
{
    const reference host = discretised((diffusion){12, .floats = true});
    const part mine = part_of(r, UNEVEN, host.rows, 1);
    const spg_operator *const A = product_of(distribute(r, &host, SPG_F64, mine, mine));
    spg_solve_options options = default_options();
    options.null_space = make_vector(r.context, SPG_F64, mine.count, repeated(3, mine.count));
    number *const columns = allocate(2 * mine.count, sizeof *columns);
    const number *b[2];
    for (int64_t j = 0; j < 2; j++) {
        b[j] = reference_multiply(&host, SPG_OP_NONE, random_numbers(SPG_F64, host.rows), NULL);
        for (int64_t i = 0; i < mine.count; i++)
            columns[j * mine.count + i] = b[j][mine.first + i];
    }
    spg_dense *const X = make_dense(r.context, SPG_F64, mine.count, 2, SPG_ROW_MAJOR, 0, columns);
    solve_with(A, NULL, &options,
               make_dense(r.context, SPG_F64, mine.count, 2, SPG_COLUMN_MAJOR, 1, columns), X);
    for (int64_t j = 0; j < 2; j++) {
        const number *const x =
            gathered(make_vector(r.context, SPG_F64, mine.count, download(X) + j * mine.count),
                     mine, host.rows);
        number sum = 0;
        for (int64_t i = 0; i < host.rows; i++)
            sum += x[i];
        CHECK(relative_residual(&host, SPG_OP_NONE, b[j], x) < 1.01e-8 && cabs(sum) < 1e-11);
    }
}

/* Under a preconditioner in single precision, on whose scale the ranks must agree. */
ON_RANKS(a_part_outside_the_range_is_measured_on_all)
{
    const reference host = discretised((diffusion){12, .floats = true});
    const part mine = part_of(r, UNEVEN, host.rows, 1);
    number *const solution = random_numbers(SPG_F64, host.rows);
    solution[0] = 1000;
    number *const inside = reference_multiply(&host, SPG_OP_NONE, solution, NULL);
    number *const b = repeated(norm_of(inside, host.rows) / 12 * 0.75, host.rows);
    for (int64_t i = 0; i < host.rows; i++)
        b[i] += inside[i];
    spg_solve_options options = default_options();
    options.null_space = own_part(r, SPG_F64, repeated(1, host.rows), mine);
    spg_operator *M;
    spg_solver *solver;
    spg_vector *const x = own_part(r, SPG_F64, b, mine);
    OK(spg_operator_chebyshev(product_of(distribute(r, &host, SPG_F32, mine, mine)), NULL, NULL,
                              &M));
    OK(spg_solver_create(product_of(distribute(r, &host, SPG_F64, mine, mine)), own(M), &options,
                         &solver));
    REFUSED(spg_solver_solve(own(solver), own_part(r, SPG_F64, b, mine), x, NULL, 0),
            SPG_ERROR_NOT_CONVERGED, "component of 0.6 of");
    CHECK(relative_residual(&host, SPG_OP_NONE, inside, gathered(x, mine, host.rows)) < 1.01e-8);
}

/* `whole` are the options for one device, and `mine` this rank's. Gives the levels. */
static int32_t compare_multigrid(ranks r, const reference *host, spg_type type, part rows,
                                 const spg_amg_options *whole, const spg_amg_options *mine,
                                 spg_method method)
{
    const spg_distributed *const A = distribute(r, host, type, rows, rows);
    const number *const b =
        reference_multiply(host, SPG_OP_NONE, random_numbers(type, host->rows), NULL);
    spg_solve_options options = default_options();
    options.method = method;
    spg_operator *M;
    int64_t alone = 0;
    if (r.rank == 0) {
        const spg_matrix *const matrix = upload_as(r.context, *host, type);
        OK(spg_operator_amg(matrix, whole, &M));
        alone = solve_alone(r, host, matrix, own(M), &options, b).report.iterations;
    }
    OK(spg_distributed_amg(A, mine, &M));
    const outcome result = solve_on_ranks(r, host, A, own(M), &options, b);
    CHECK(result.residual < 1.01e-8);
    if (r.rank == 0 && (double)result.report.iterations > 1.3 * (double)alone)
        FAIL("%lld iterations, and %lld on one device", (long long)result.report.iterations,
             (long long)alone);
    spg_amg_info info;
    spg_amg_level first;
    OK(spg_amg_get_info(M, &info, sizeof info));
    OK(spg_amg_get_level(M, 0, &first, sizeof first));
    CHECK(first.rows == host->rows && first.nnz == host->nnz && info.operator_complexity < 2.5);
    return info.levels;
}

ON_RANKS(multigrid_keeps_its_iterations)
{
    static const diffusion kinds[] = {
        {0}, {.coefficient = disc}, {.across = 1e-3}, {.wind = 0.5}, {.floats = true}};
    for (int i = 0; i < COUNT(kinds); i++) {
        note("kind %d", i);
        diffusion d = kinds[i];
        d.side = sized(150, 100);
        const reference host = discretised(d);
        CHECK(compare_multigrid(r, &host, SPG_F64, part_of(r, i % 2 ? UNEVEN : EVEN, host.rows, 1),
                                NULL, NULL, d.wind ? SPG_METHOD_FGMRES : SPG_METHOD_CG) >= 3);
    }
}

ON_RANKS(multigrid_follows_anisotropy)
{
    for (int oblique = 0; oblique < 2; oblique++) {
        note("%s the mesh", oblique ? "across" : "along");
        const reference host = bilinear_elements(sized(150, 100), 0.4 * oblique, 1e-3);
        CHECK(compare_multigrid(r, &host, SPG_F64, part_of(r, UNEVEN, host.rows, 1), NULL, NULL,
                                SPG_METHOD_CG) >= 3);
    }
}

ON_RANKS(multigrid_takes_rigid_modes)
{
    number *places;
    const reference host = truss(400, 16, &places);
    const int64_t nodes = host.rows / 2;
    const part rows = part_of(r, UNEVEN, host.rows, 2);
    spg_amg_options whole = {sizeof whole, .block_size = 0};
    spg_amg_options mine = whole;
    spg_dense *block;
    whole.coordinates = make_dense(r.context, SPG_F64, nodes, 2, SPG_COLUMN_MAJOR, 3, places);
    OK(spg_dense_block(whole.coordinates, rows.first / 2, 0, rows.count / 2, 2, &block));
    mine.coordinates = own(block);
    CHECK(compare_multigrid(r, &host, SPG_F64, rows, &whole, rows.count > 0 ? &mine : NULL,
                            SPG_METHOD_CG) >= 3);
}

static int64_t diagonal_alone(int64_t row, int64_t cols, int64_t *columns)
{
    (void)cols;
    columns[0] = row;
    return 1;
}

/* Fewer rows than ranks; nothing to coarsen; and a graph whose neighbours lie on any rank. */
ON_RANKS(multigrid_takes_odd_systems)
{
    const reference systems[] = {laplacian(2), generate(SPG_F64, 300, 300, 1, diagonal_alone),
                                 dominant_matrix(SPG_F64, 3000, 8)};
    for (int i = 0; i < COUNT(systems); i++) {
        note("system %d", i);
        const part mine = part_of(r, EVEN, systems[i].rows, 1);
        const spg_distributed *const A = distribute(r, &systems[i], SPG_F64, mine, mine);
        spg_solve_options options = default_options();
        options.method = SPG_METHOD_FGMRES;
        spg_operator *M;
        OK(spg_distributed_amg(A, NULL, &M));
        const outcome result = solve_on_ranks(r, &systems[i], A, own(M), &options,
                                              random_numbers(SPG_F64, systems[i].rows));
        CHECK(result.residual < 1.01e-8 && result.report.iterations < 20);
    }
}

/* The peak on the device, and the traffic with the host, for a strip that grows with the ranks. */
static void measure_strip(ranks r, double costs[2])
{
    enum { WIDTH = 40, ROWS = 500 * WIDTH };
    const int64_t first = (int64_t)r.rank * ROWS;
    const int64_t all = (int64_t)r.count * ROWS;
    reference mine = with_room(ROWS, all, 5L * ROWS);
    mine.nnz = 0;
    for (int64_t i = first; i < first + ROWS; mine.starts[++i - first] = mine.nnz) {
        const int64_t near[] = {i - WIDTH, i % WIDTH ? i - 1 : -1, i, (i + 1) % WIDTH ? i + 1 : -1,
                                i + WIDTH};
        for (int k = 0; k < COUNT(near); k++)
            if (near[k] >= 0 && near[k] < all)
                mine.indices[mine.nnz] = near[k], mine.values[mine.nnz++] = k == 2 ? 4 : -1;
    }
    OK(spg_context_trim(r.context));
    const spg_context_info before = info_of(r.context);
    const spg_distributed *const A =
        distribute(r, &mine, SPG_F64, (part){0, ROWS}, (part){0, ROWS});
    spg_operator *M;
    OK(spg_distributed_amg(A, NULL, &M));
    solve_with(product_of(A), own(M), NULL,
               make_vector(r.context, SPG_F64, ROWS, repeated(1, ROWS)),
               make_vector(r.context, SPG_F64, ROWS, repeated(0, ROWS)));
    const spg_context_info after = info_of(r.context);
    costs[0] = (double)(after.peak_bytes - before.bytes_in_use);
    costs[1] = (double)(after.bytes_downloaded + after.bytes_uploaded - before.bytes_downloaded -
                        before.bytes_uploaded);
}

ON_RANKS(no_rank_holds_the_whole)
{
    MPI_Comm pair;
    double in_pairs[2];
    double among_all[2];
    MPI_Comm_split(MPI_COMM_WORLD,
                   r.rank / 2 - (r.rank == r.count - 1 && r.count % 2 && r.count > 1), 0, &pair);
    measure_strip(open_ranks(r.context, pair), in_pairs);
    MPI_Comm_free(&pair);
    measure_strip(r, among_all);
    for (int i = 0; i < 2; i++)
        if (among_all[i] > 1.1 * in_pairs[i])
            FAIL("cost %d is %g bytes among all, and %g in a pair", i, among_all[i], in_pairs[i]);
}
