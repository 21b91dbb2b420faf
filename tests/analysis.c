/* The analysis of direct factors, which needs no device. */
#include "analysis/direct.h"
#include "core/object.h"
#include "support/systems.h"

#include <math.h>
#include <stdlib.h>

static spgi_analysis analyse(const reference *A, spg_factor_kind kind, spg_ordering ordering,
                             int64_t budget)
{
    spgi_scope scope;
    spgi_enter(&scope, NULL);
    spgi_job job = {.arena = spgi_keep(spgi_arena_new())};
    spgi_leave(SPG_OK);
    own(job.arena);
    const spgi_analysis_request request = {
        {(int32_t)A->rows, A->starts, pack_indices(SPG_I32, A->nnz, A->indices, 0)},
        kind == SPG_FACTOR_CHOLESKY ? NULL : A->values,
        SPG_C64,
        kind != SPG_FACTOR_LU,
        .ordering = ordering,
        .shape = {64, {64, 128}, 100, false},
        .least_budget = budget};
    spgi_analysis result;
    OK(spgi_analyse_fronts(&job, &request, &result));
    CHECK(result.unmatched_row < 0);
    return result;
}

static int64_t fill_cube(int64_t row, int64_t cols, int64_t *columns)
{
    const int64_t side = llround(cbrt((double)cols));
    int64_t count = 0;
    columns[count++] = row;
    for (int64_t stride = 1; stride < cols; stride *= side)
        for (int64_t way = -1; way <= 1; way += 2)
            if (row / stride % side != (way < 0 ? 0 : side - 1))
                columns[count++] = row + way * stride;
    return count;
}

static reference cube(int64_t side)
{
    return generate(SPG_F64, side * side * side, side * side * side, 7, fill_cube);
}

static void threads_change_no_order(spg_context *context)
{
    (void)context;
    const reference A = cube(28);
    spgi_analysis found[2];
    for (int i = 0; i < 2; i++) {
        CHECK(setenv("SPARSEGPU_THREADS", i ? "7" : "1", 1) == 0);
        found[i] = analyse(&A, SPG_FACTOR_CHOLESKY, SPG_ORDERING_AUTO, 0);
    }
    unsetenv("SPARSEGPU_THREADS");
    CHECK(found[0].ordering == SPG_ORDERING_DISSECTION);
    CHECK(memcmp(found[0].orders, found[1].orders, (size_t)A.rows * sizeof *found[0].orders) == 0);
}

/* Points in a square, each joined to those nearby: no stencil for a wavefront to follow. */
static reference cloud(int64_t side)
{
    const int64_t n = side * side;
    const number *const jitter = random_numbers(SPG_C64, n);
    triplet *const all = allocate(49 * n, sizeof *all);
    int64_t count = 0;
    for (int64_t k = 0; k < 49 * n; k++) {
        const int64_t i = k / 49;
        const int64_t dx = k % 7 - 3;
        const int64_t dy = k / 7 % 7 - 3;
        const int64_t j = i + dx + side * dy;
        if (j >= 0 && j < n && j % side == i % side + dx &&
            cabs((double)dx + (double)dy * I + (jitter[j] - jitter[i]) / 3) < 1.7)
            all[count++] = (triplet){i, j, 1};
    }
    return from_triplets(n, all, count);
}

static void dissection_fills_no_more_than_metis(spg_context *context)
{
    (void)context;
#if !HAVE_METIS
    skip("this build lacks METIS");
#endif
    const reference graphs[] = {cube(24), laplacian(150), cloud(140)};
    for (int i = 0; i < COUNT(graphs); i++)
        CHECK((double)analyse(&graphs[i], SPG_FACTOR_CHOLESKY, SPG_ORDERING_DISSECTION, 0).nnz <
              1.2 * (double)analyse(&graphs[i], SPG_FACTOR_CHOLESKY, SPG_ORDERING_METIS, 0).nnz);
}

/* Replays the steps, stamping each update's room when it is made and checking it when it is read.
 */
static void check_updates(const spgi_analysis *found)
{
    int32_t *const owners = allocate(found->update_count, sizeof *owners);
    const spgi_front_step *const steps = found->plan.steps.items;
    const spgi_front_task *const tasks = found->plan.tasks.items;
    bool *const stamped = allocate(found->tree.count, sizeof *stamped);
    for (const spgi_front_step *step = steps; step < steps + found->plan.factor_steps; step++)
        for (int pass = 0; pass < 2; pass++)
            for (int64_t t = step->first_task; t < step->first_task + step->task_count; t++) {
                const int32_t f = tasks[t].front;
                if ((t > step->first_task && tasks[t - 1].front == f) ||
                    (pass ? step->job != SPGI_EXTEND_ADD : stamped[f]))
                    continue;
                stamped[f] = true;
                for (int32_t g = pass ? found->tree.child_starts[f] : f;
                     g < (pass ? found->tree.child_starts[f + 1] : f + 1); g++) {
                    const spgi_front front = found->tree.fronts[g];
                    const int64_t count = spgi_triangle_count(front.size - front.width);
                    CHECK(front.update_at >= 0 && front.update_at + count <= found->update_count);
                    for (int64_t k = front.update_at; k < front.update_at + count; k++) {
                        CHECK(!pass || owners[k] == g + 1);
                        owners[k] = g + 1;
                    }
                }
            }
}

static void subtrees_bound_the_updates(spg_context *context)
{
    (void)context;
    const reference A = cube(24);
    const spgi_analysis roomy = analyse(&A, SPG_FACTOR_CHOLESKY, SPG_ORDERING_AUTO, INT32_MAX);
    const spgi_analysis tight = analyse(&A, SPG_FACTOR_CHOLESKY, SPG_ORDERING_AUTO, 0);
    CHECK(tight.update_count < roomy.update_count &&
          tight.update_count < tight.tree.panel_count / 2);
    check_updates(&roomy);
    check_updates(&tight);
}

/* A tridiagonal matrix with two columns that are full below it, or with a border of ones. */
static void dense_lines_cost_only_their_entries(spg_context *context)
{
    (void)context;
    enum { N = 4000 };
    triplet *const all = allocate(6LL * N, sizeof *all);
    for (int bordered = 0; bordered < 2; bordered++) {
        int64_t count = 0;
        for (int64_t i = 0; i < N; i++) {
            all[count++] = (triplet){i, i, bordered && i % (N - 1) == 0 ? 1 : 2};
            for (int64_t j = i - 1; j <= i + 1; j += 2)
                if (j >= 0 && j < N)
                    all[count++] = (triplet){i, j, -1};
            all[count++] = bordered ? (triplet){N, i, 1} : (triplet){N + i, 0, 1};
            all[count++] = bordered ? (triplet){i, N, 1} : (triplet){N + i, 1, 1};
            if (!bordered)
                all[count++] = (triplet){N + i, N + i, 2};
        }
        const reference A = from_triplets(bordered ? N + 1 : 2 * N, all, count);
        CHECK(2 * analyse(&A, SPG_FACTOR_LU, SPG_ORDERING_AUTO, 0).nnz - A.rows < 2 * A.nnz);
    }
}

const test_case test_cases[] = {
    CASE(threads_change_no_order, NO_DEVICE),
    CASE(dissection_fills_no_more_than_metis, NO_DEVICE),
    CASE(subtrees_bound_the_updates, NO_DEVICE),
    CASE(dense_lines_cost_only_their_entries, NO_DEVICE),
    {0},
};
