/* Algebraic multigrid: its convergence, its algebra, and new values. */
#include "support/diffusion.h"
#include "support/solving.h"

#include <math.h>
#include <stdlib.h>

static spg_amg_options amg_options(void)
{
    spg_amg_options options;
    OK(spg_amg_options_init(&options, sizeof options));
    return options;
}

static spg_operator *amg_of(const spg_matrix *A, const spg_amg_options *options)
{
    spg_operator *amg;
    OK(spg_operator_amg(A, options, &amg));
    return own(amg);
}

static spg_amg_info amg_info(const spg_operator *amg)
{
    spg_amg_info info;
    OK(spg_amg_get_info(amg, &info, sizeof info));
    return info;
}

static number *cycled(spg_context *context, const spg_operator *amg, spg_type type, int64_t rows,
                      const number *x)
{
    spg_vector *const y = make_vector(context, type, rows, repeated(NAN, rows));
    OK(spg_operator_apply(amg, SPG_OP_NONE, make_vector(context, type, rows, x), y));
    return download(y);
}

static spg_solve_options by_multigrid(void)
{
    spg_solve_options options = default_options();
    options.precond = SPG_PRECOND_AMG;
    return options;
}

/* For a b that is A times random numbers. The first method must do. */
static spg_solve_report check_solves(spg_context *context, const reference *A,
                                     const spg_matrix *matrix, spg_solve_options options,
                                     int64_t most_iterations)
{
    const number *const b =
        reference_multiply(A, SPG_OP_NONE, random_numbers(SPG_F64, A->rows), NULL);
    const outcome result = solve(context, matrix, b, &options);
    OK(result.report.status);
    CHECK(result.residual <= 1.01 * options.tolerance && result.report.attempts == 1);
    if (result.report.iterations > most_iterations)
        FAIL("%lld iterations", (long long)result.report.iterations);
    return result.report;
}

static void iterations_hardly_grow_with_the_grid(spg_context *context)
{
    static const diffusion kinds[] = {
        {0}, {.coefficient = disc}, {.across = 1e-3}, {.wind = 0.5}, {.floats = true}};
    need_f64(context);
    need_full_size();
    for (int i = 0; i < COUNT(kinds); i++)
        for (int64_t side = 40; side <= 320; side *= 8) {
            note("kind %d on %lld squared", i, (long long)side);
            diffusion d = kinds[i];
            d.side = side;
            const reference A = discretised(d);
            const spg_solve_report report =
                check_solves(context, &A, upload(context, A), by_multigrid(), 18);
            CHECK(report.levels >= 3 && report.operator_complexity < 2.1);
        }
}

static void stretched_elements_coarsen_along_the_strong_axis(spg_context *context)
{
    need_f64(context);
    const reference A = bilinear_elements(sized(200, 14), 0, 1e-3);
    CHECK(check_solves(context, &A, upload(context, A), by_multigrid(), 20).operator_complexity <
          1.6);
}

static void oblique_anisotropy_widens_the_interpolation(spg_context *context)
{
    need_f64(context);
    const reference A = bilinear_elements(sized(200, 14), 0.4, 1e-4);
    const spg_matrix *const matrix = upload(context, A);
    CHECK(check_solves(context, &A, matrix, by_multigrid(), 19).levels > 1);
    CHECK(amg_info(amg_of(matrix, NULL)).bytes < 2 * (12 * A.nnz + 4 * A.rows) || sized(0, 1));
}

static void it_takes_every_type_and_format(spg_context *context)
{
    for (int i = 0; i < (has_natural_width(context) ? sized(3, 1) : 1); i++) {
        static const type_pair pairs[] = {
            {SPG_F64, SPG_I32}, {SPG_C64, SPG_I64}, {SPG_F32, SPG_I32}};
        const type_pair types = {usable(context, pairs[i].value), pairs[i].index};
        for (int skew = 0; skew < 2; skew++) {
            note("type %d, %s", types.value, skew ? "with wind" : "Hermitian");
            const reference A = discretised((diffusion){sized(50, 13), .wind = skew});
            for (int64_t k = 0; k < A.nnz && skew && is_complex(types.value); k++)
                A.values[k] *= 1 + 2 * I;
            spg_solve_options options = by_multigrid();
            options.tolerance = epsilon_of(types.value) < 1e-10 ? 1e-10 : 1e-5;
            for (int base = 0; base < sized(2, 1); base++)
                check_solves(context, &A,
                             to_device(context, &A, types, base ? SPG_CSC : SPG_CSR, base), options,
                             20);
        }
    }
}

static void rigid_modes_make_a_beam_converge(spg_context *context)
{
    need_f64(context);
    number *places;
    const reference A = truss(sized(300, 14), sized(12, 5), &places);
    const spg_matrix *const matrix = upload(context, A);
    const int64_t nodes = A.rows / 2;
    spg_solve_options options = by_multigrid();
    options.coordinates = make_dense(context, SPG_F64, nodes, 2, SPG_COLUMN_MAJOR, 3, places);
    const spg_solve_report guided = check_solves(context, &A, matrix, options, 25);
    CHECK(guided.levels > 1);
    if (sized(0, 1))
        return;

    /* The same modes at any scale, one of them twice. */
    number *const modes = allocate(4 * A.rows, sizeof *modes);
    for (int64_t i = 0; i < A.rows; i++) {
        modes[i % 2 * A.rows + i] = i % 2 ? 1e200 : 1e-200;
        modes[2 * A.rows + i] = modes[3 * A.rows + i] =
            i % 2 ? places[i / 2] : -places[nodes + i / 2];
    }
    options.coordinates = NULL;
    options.block_size = 2;
    options.near_null_space = make_dense(context, SPG_F64, A.rows, 4, SPG_ROW_MAJOR, 1, modes);
    check_solves(context, &A, matrix, options, 25);
    options.near_null_space = NULL;
    CHECK(check_solves(context, &A, matrix, options, 500).iterations > 2 * guided.iterations);
}

static number dot(const number *x, const number *y, int64_t count)
{
    number sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += conj(x[i]) * y[i];
    return sum;
}

/* D·L·Dᴴ has the near-null vector D⁻ᴴ·1. */
static void a_cycle_is_hermitian_and_contracts_the_energy(spg_context *context)
{
    need_f64(context);
    need_full_size();
    const reference A = laplacian(40);
    const int64_t n = A.rows;
    const number *const d = random_numbers(SPG_C64, n);
    number *const mode = allocate(n, sizeof *mode);
    for (int64_t i = 0; i < n; i++) {
        mode[i] = 1 / conj(d[i]);
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] *= d[i] * conj(d[A.indices[k]]);
    }
    spg_amg_options options = amg_options();
    options.near_null_space = make_vector(context, SPG_C64, n, mode);
    const spg_operator *const amg =
        amg_of(to_device(context, &A, (type_pair){SPG_C64, SPG_I64}, SPG_CSR, 0), &options);
    number *const e = random_numbers(SPG_C64, n);
    const number *const Me = cycled(context, amg, SPG_C64, n, e);
    const number *const Mmode = cycled(context, amg, SPG_C64, n, mode);
    CHECK(cabs(dot(mode, Me, n) - dot(Mmode, e, n)) <= 1e-6 * norm_of(e, n) * norm_of(Mmode, n));
    double energy = INFINITY;
    for (int step = 0; step < 8; step++) {
        const number *const r = reference_multiply(&A, SPG_OP_NONE, e, NULL);
        const number *const z = cycled(context, amg, SPG_C64, n, r);
        CHECK(creal(dot(e, r, n)) < 0.4 * energy);
        energy = creal(dot(e, r, n));
        for (int64_t i = 0; i < n; i++)
            e[i] -= z[i];
    }
}

/* Just too many rows to invert, and so few entries that a group of 64 takes the level. */
static void one_group_takes_a_small_level(spg_context *context)
{
    need_f64(context);
    const reference A = discretised((diffusion){.side = 12});
    CHECK(check_solves(context, &A, upload(context, A), by_multigrid(), 12).levels == 2);
}

static void a_small_matrix_is_inverted(spg_context *context)
{
    need_f64(context);
    for (int64_t rows = 1; rows <= sized(128, 1); rows += 127) {
        const reference A = dominant_matrix(SPG_F64, rows, 6);
        const spg_operator *const amg = amg_of(upload(context, A), NULL);
        const number *const x = random_numbers(SPG_F64, rows);
        const number *const b = reference_multiply(&A, SPG_OP_NONE, x, NULL);
        CHECK_CLOSE(cycled(context, amg, SPG_F64, rows, b), x, rows, NULL, 8 * epsilon_of(SPG_F32));
        CHECK(amg_info(amg).levels == 1 && amg_info(amg).operator_complexity == 1);
    }
    const spg_operator *const empty = amg_of(upload(context, with_room(0, 0, 0)), NULL);
    cycled(context, empty, SPG_F64, 0, NULL);
    CHECK(amg_info(empty).levels == 1);
}

static void it_tells_its_levels_and_its_bytes(spg_context *like)
{
    need_f64(like);
    need_full_size();
    spg_context_options no_pool;
    OK(spg_context_options_init(&no_pool, sizeof no_pool));
    no_pool.pool_limit = 0;
    spg_context *const context = another_context(like, &no_pool);
    const reference A = laplacian(200);
    const spg_matrix *const matrix = upload(context, A);
    const int64_t before = info_of(context).bytes_in_use;
    const spg_operator *const amg = amg_of(matrix, NULL);
    const spg_amg_info info = amg_info(amg);
    CHECK(llabs(info_of(context).bytes_in_use - before - info.bytes) < info.bytes / 100);
    CHECK(info.bytes < 2 * (12 * A.nnz + 4 * A.rows) && info.value_type == SPG_F32);
    spg_amg_level one = {0};
    double all_rows = 0;
    double all_nnz = 0;
    for (int32_t level = 0; level < info.levels; level++) {
        const int64_t finer = one.rows;
        OK(spg_amg_get_level(amg, level, &one, sizeof one));
        CHECK(level == 0 ? one.rows == A.rows && one.nnz == A.nnz : one.rows < finer / 4);
        all_rows += (double)one.rows;
        all_nnz += (double)one.nnz;
    }
    CHECK(fabs(info.grid_complexity - all_rows / (double)A.rows) < 1e-12);
    CHECK(fabs(info.operator_complexity - all_nnz / (double)A.nnz) < 1e-12);
    REFUSED(spg_amg_get_level(amg, info.levels, &one, sizeof one), SPG_ERROR_INVALID_ARGUMENT,
            "levels are");
}

static void new_values_keep_the_hierarchy(spg_context *context)
{
    need_f64(context);
    for (int skew = 0; skew < sized(2, 1); skew++) {
        const reference A = discretised((diffusion){sized(60, 13), .wind = skew});
        const int64_t n = A.rows;
        const spg_matrix *const first = upload(context, A);
        spg_operator *const amg = amg_of(first, NULL);
        const number *const x = random_numbers(SPG_F64, n);
        number *const y = cycled(context, amg, SPG_F64, n, x);
        OK(spg_amg_refresh(amg, first));
        CHECK_EQUAL(cycled(context, amg, SPG_F64, n, x), y, n);

        /* A power of four changes no digit, and a failure changes nothing. */
        const double complexity = amg_info(amg).operator_complexity;
        for (int64_t k = 0; k < A.nnz; k++)
            A.values[k] *= 0x1p600;
        OK(spg_amg_refresh(amg, upload(context, A)));
        A.values[0] = 0;
        REFUSED(spg_amg_refresh(amg, upload(context, A)), SPG_ERROR_SINGULAR, "row 0");
        for (int64_t i = 0; i < n; i++)
            y[i] *= 0x1p-600;
        CHECK_EQUAL(cycled(context, amg, SPG_F64, n, x), y, n);
        CHECK(amg_info(amg).operator_complexity == complexity);
    }
}

static void hermitian_values_make_the_cycle_hermitian(spg_context *context)
{
    need_f64(context);
    need_full_size();
    const reference A = discretised((diffusion){.side = 40});
    const int64_t n = A.rows;
    spg_operator *const amg =
        amg_of(upload(context, discretised((diffusion){40, .wind = 2})), NULL);
    OK(spg_amg_refresh(amg, upload(context, A)));
    const number *const x = random_numbers(SPG_F64, n);
    const number *const y = random_numbers(SPG_F64, n);
    const number *const Mx = cycled(context, amg, SPG_F64, n, x);
    const number *const My = cycled(context, amg, SPG_F64, n, y);
    CHECK(cabs(dot(y, Mx, n) - dot(My, x, n)) <= 1e-6 * norm_of(x, n) * norm_of(My, n));
}

static void a_solver_sees_new_values(spg_context *context)
{
    need_f64(context);
    need_full_size();
    const reference A = discretised((diffusion){.side = 80});
    spg_matrix *const matrix = upload(context, A);
    spg_operator *const amg = amg_of(matrix, NULL);
    spg_operator *system;
    spg_solver *solver;
    spg_buffer *values;
    spg_solve_report report;
    OK(spg_operator_from_matrix(matrix, &system));
    OK(spg_solver_create(own(system), amg, NULL, &solver));
    own(solver);
    for (int64_t i = 0; i < A.rows; i++)
        for (int64_t k = A.starts[i]; k < A.starts[i + 1]; k++)
            A.values[k] += A.indices[k] == i ? 0.3 * (double)(i % 7) : 0;
    OK(spg_matrix_get_buffers(matrix, NULL, NULL, &values));
    OK(spg_buffer_upload(own(values), 0, A.nnz, pack_values(SPG_F64, A.nnz, A.values)));
    OK(spg_amg_refresh(amg, matrix));
    const number *const b = random_numbers(SPG_F64, A.rows);
    spg_vector *const x = make_vector(context, SPG_F64, A.rows, b);
    OK(spg_solver_solve(solver, make_vector(context, SPG_F64, A.rows, b), x, &report,
                        sizeof report));
    CHECK(relative_residual(&A, SPG_OP_NONE, b, download(x)) <= 1e-8 && report.iterations <= 12);
}

static void cycles_repeat_bit_for_bit(spg_context *context)
{
    need_f64(context);
    need_full_size();
    const reference A = discretised((diffusion){150, disc, .across = 0.3});
    const number *const x = random_numbers(SPG_F64, A.rows);
    const number *const y = cycled(context, amg_of(upload(context, A), NULL), SPG_F64, A.rows, x);
    for (int run = 0; run < 3; run++)
        CHECK_EQUAL(cycled(context, amg_of(upload(context, A), NULL), SPG_F64, A.rows, x), y,
                    A.rows);
}

/* The Laplacian of a graph, plus `shift` on the diagonal. Node i has an edge to each `end(i, e)`.
 */
static reference graph_laplacian(int64_t nodes, int64_t (*end)(int64_t node, int edge),
                                 double shift)
{
    triplet *const triplets = allocate(13 * nodes, sizeof *triplets);
    int64_t count = 0;
    for (int64_t i = 0; i < nodes; i++) {
        triplets[count++] = (triplet){i, i, shift};
        for (int edge = 0; edge < 3; edge++) {
            const int64_t ends[2] = {i, end(i, edge) % nodes};
            for (int k = 0; k < 4 && ends[0] != ends[1]; k++)
                triplets[count++] =
                    (triplet){ends[k / 2], ends[k % 2], k / 2 == k % 2 ? 0.1 : -0.1};
        }
    }
    return from_triplets(nodes, triplets, count);
}

static int64_t to_a_hub(int64_t node, int edge) { return edge == 0 ? 0 : node + edge; }
static int64_t at_random(int64_t node, int edge) { return node + edge + random_below(1 << 30); }
static int64_t no_edges(int64_t node, int edge) { return (void)edge, node; }

/* Paths of up to 40 nodes, and nodes with no edge. */
static int64_t in_pieces(int64_t node, int edge)
{
    return edge == 0 && node % 50 < 40 && node % 350 != 7 ? node + 1 : node;
}

static void graphs_that_are_no_meshes_stay_sparse(spg_context *context)
{
    static const struct {
        int64_t (*end)(int64_t node, int edge);
        double shift;
    } graphs[] = {{to_a_hub, 1e-4}, {at_random, 1e-4}, {no_edges, 3}, {in_pieces, 0}};
    need_f64(context);
    need_full_size();
    for (int i = 0; i < COUNT(graphs); i++) {
        note("graph %d", i);
        const reference A = graph_laplacian(30000, graphs[i].end, graphs[i].shift);
        CHECK(
            check_solves(context, &A, upload(context, A), by_multigrid(), 20).operator_complexity <
            2);
    }
}

static void rows_and_signs_of_any_kind_serve(spg_context *context)
{
    static const double penalties[] = {1e30, 1};
    need_f64(context);
    need_full_size();
    for (int i = 0; i < 2 * COUNT(penalties); i++) {
        note("penalty %g, sign %d", penalties[i / 2], i % 2);
        const int64_t side = 90;
        const reference A = discretised((diffusion){side, .floats = true});
        for (int64_t row = 0; row < A.rows; row++)
            for (int64_t k = A.starts[row]; k < A.starts[row + 1]; k++) {
                A.values[k] *= i % 2 ? -1e11 : 1e11;
                if (row < side && (i / 2 || A.indices[k] == row))
                    A.values[k] = A.indices[k] == row ? penalties[i / 2] : 0;
            }
        check_solves(context, &A, upload(context, A), by_multigrid(), 20);
    }
}

static void bad_operands_are_refused(spg_context *context)
{
    need_f64(context);
    const spg_status invalid = SPG_ERROR_INVALID_ARGUMENT;
    const reference A = discretised((diffusion){4, .wind = 1});
    const spg_matrix *const matrix = upload(context, A);
    spg_operator *amg = NULL;
    spg_amg_options options = amg_options();
    REFUSED(spg_operator_amg(upload(context, random_matrix(SPG_F64, 3, 4, 2)), NULL, &amg), invalid,
            "square");
    options.block_size = 3;
    REFUSED(spg_operator_amg(matrix, &options, &amg), invalid, "whole nodes of 3");
    options.block_size = 0;
    options.coordinates = make_dense(context, SPG_F64, 5, 2, SPG_ROW_MAJOR, 0, repeated(1, 10));
    REFUSED(spg_operator_amg(matrix, &options, &amg), invalid, "5 nodes do not match 16");
    options.coordinates = make_dense(context, SPG_F64, 8, 2, SPG_ROW_MAJOR, 0, repeated(NAN, 16));
    REFUSED(spg_operator_amg(matrix, &options, &amg), SPG_ERROR_NOT_FINITE, "coordinates");
    options.near_null_space = make_vector(context, SPG_F64, 16, repeated(1, 16));
    REFUSED(spg_operator_amg(matrix, &options, &amg), invalid, "not both");
    A.values[A.starts[5]] = INFINITY;
    REFUSED(spg_operator_amg(upload(context, A), NULL, &amg), SPG_ERROR_NOT_FINITE, "row 5");
    CHECK(!amg);

    spg_vector *const y = make_vector(context, SPG_F64, 16, repeated(0, 16));
    REFUSED(spg_operator_apply(amg_of(matrix, NULL), SPG_OP_TRANSPOSE, options.near_null_space, y),
            SPG_ERROR_UNSUPPORTED, "transposed");
    OK(spg_operator_jacobi(matrix, &amg));
    REFUSED(spg_amg_refresh(own(amg), matrix), invalid, "not made by spg_operator_amg");
}

const test_case test_cases[] = {
    CASE(iterations_hardly_grow_with_the_grid, 0),
    CASE(stretched_elements_coarsen_along_the_strong_axis, 0),
    CASE(oblique_anisotropy_widens_the_interpolation, 0),
    CASE(it_takes_every_type_and_format, 0),
    CASE(rigid_modes_make_a_beam_converge, 0),
    CASE(a_cycle_is_hermitian_and_contracts_the_energy, 0),
    CASE(one_group_takes_a_small_level, 0),
    CASE(a_small_matrix_is_inverted, 0),
    CASE(it_tells_its_levels_and_its_bytes, 0),
    CASE(new_values_keep_the_hierarchy, 0),
    CASE(hermitian_values_make_the_cycle_hermitian, 0),
    CASE(a_solver_sees_new_values, 0),
    CASE(cycles_repeat_bit_for_bit, 0),
    CASE(graphs_that_are_no_meshes_stay_sparse, 0),
    CASE(rows_and_signs_of_any_kind_serve, 0),
    CASE(bad_operands_are_refused, 0),
    {0},
};
