/* The pivot order of an LU factor, from one factorisation by KLU on the host.
 *
 * KLU reads columns, so it is handed the rows of A as the columns of Aᵀ. Its row pivots are then
 * column pivots of A, and the columns of its L and U are the rows of our U and L. */
#include "solve/factor.h"

#if HAVE_SUITESPARSE

#include <suitesparse/klu.h>

typedef struct klu_state {
    spgi_object object;
    klu_l_common common;
    klu_l_symbolic *blocks;
    klu_l_symbolic *symbolic;
    klu_l_numeric *numeric;
    bool is_complex;
} klu_state;

static void dispose_state(void *self)
{
    klu_state *const klu = self;
    (klu->is_complex ? klu_zl_free_numeric : klu_l_free_numeric)(&klu->numeric, &klu->common);
    klu_l_free_symbolic(&klu->symbolic, &klu->common);
    klu_l_free_symbolic(&klu->blocks, &klu->common);
}

static spg_status fail_with(const klu_l_common *common)
{
    if (common->status == KLU_SINGULAR)
        return SPGI_FAIL(SPG_ERROR_SINGULAR, "row %" PRId64 ": the matrix is singular",
                         (int64_t)common->singular_col);
    if (common->status == KLU_OUT_OF_MEMORY || common->status == KLU_TOO_LARGE)
        return SPGI_FAIL(SPG_ERROR_OUT_OF_MEMORY, "out of host memory while choosing pivots");
    return SPGI_FAIL(SPG_ERROR_BACKEND, "KLU failed with status %d", (int)common->status);
}

static spg_status run_klu(klu_state *klu, const spg_matrix *A, const spgi_graph *graph,
                          double flop_limit)
{
    const spg_type type = spgi_value_type(A);
    void *stored;
    SPGI_TRY(spgi_buffer_fetch(spgi_values_of(A), &stored));
    SPGI_SCRATCH(double, values, (1 + klu->is_complex) * spgi_graph_nnz(graph));
    for (int64_t k = 0; k < spgi_graph_nnz(graph); k++)
        spgi_set_value(values, klu->is_complex ? SPG_C64 : SPG_F64, k,
                       spgi_get_value(stored, type, graph->sources[k] - 1));

    /* KLU's own threshold, 0.001, let entries grow a millionfold, and would leave later values
     * little room. */
    klu->common.tol = 0.1;
    klu->blocks = klu_l_analyze(graph->rows, graph->starts, graph->cols, &klu->common);
    if (!klu->blocks)
        return fail_with(&klu->common);
    if (flop_limit > 0 && klu->blocks->est_flops > flop_limit)
        return SPGI_FAIL(SPG_ERROR_UNSUPPORTED,
                         "lu would take %.1e operations on the host, so it is used only if named",
                         klu->blocks->est_flops);
    /* Keep the block triangular order, but factor it as one block, to have just two triangles. */
    klu->common.btf = 0;
    klu->symbolic = klu_l_analyze_given(graph->rows, graph->starts, graph->cols, klu->blocks->P,
                                        klu->blocks->Q, &klu->common);
    if (!klu->symbolic)
        return fail_with(&klu->common);
    klu->numeric = (klu->is_complex ? klu_zl_factor : klu_l_factor)(
        graph->starts, graph->cols, values, klu->symbolic, &klu->common);
    return klu->numeric ? SPG_OK : fail_with(&klu->common);
}

static spg_status extract(klu_state *klu, spg_factor *factor, spgi_graph *fill, double *col_scales)
{
    const int64_t rows = factor->info.rows;
    klu_l_numeric *const numeric = klu->numeric;
    spgi_graph L;
    spgi_graph U;
    SPGI_TRY(spgi_graph_new(rows, numeric->lnz, &L));
    SPGI_TRY(spgi_graph_new(rows, numeric->unz, &U));
    /* KLU gives no pattern without its values. */
    SPGI_SCRATCH(double, unused, spgi_max(numeric->lnz, numeric->unz));
    const bool done =
        klu->is_complex
            ? klu_zl_extract(numeric, klu->symbolic, L.starts, L.cols, unused, unused, U.starts,
                             U.cols, unused, unused, NULL, NULL, NULL, NULL, factor->col_order,
                             factor->row_order, col_scales, NULL, &klu->common)
            : klu_l_extract(numeric, klu->symbolic, L.starts, L.cols, unused, U.starts, U.cols,
                            unused, NULL, NULL, NULL, factor->col_order, factor->row_order,
                            col_scales, NULL, &klu->common);
    if (!done)
        return fail_with(&klu->common);
    for (int64_t j = 0; j < rows; j++)
        col_scales[j] = 1 / col_scales[j];
    /* Transposing sorts. */
    SPGI_TRY(spgi_graph_transpose(&L, &L));
    SPGI_TRY(spgi_graph_transpose(&U, &U));
    SPGI_TRY(spgi_graph_merge(&L, &U, fill));
    return spgi_graph_transpose(fill, fill);
}

spg_status spgi_choose_pivots(spg_factor *factor, const spg_matrix *A, spgi_graph *graph,
                              double *col_scales)
{
    SPGI_NEW(klu_state, klu, NULL, dispose_state);
    klu_l_defaults(&klu->common);
    klu->is_complex = spgi_is_complex(factor->info.value_type);
    spgi_graph fill;
    SPGI_TRY(run_klu(klu, A, graph, factor->flop_limit));
    SPGI_TRY(extract(klu, factor, &fill, col_scales));
    spgi_discard(klu);
    SPGI_TRY(spgi_graph_permute(graph, factor->row_order, factor->col_order));
    return spgi_graph_merge(graph, &fill, graph);
}

#else

spg_status spgi_choose_pivots(spg_factor *factor, const spg_matrix *A, spgi_graph *graph,
                              double *col_scales)
{
    (void)factor, (void)A, (void)graph, (void)col_scales;
    return SPGI_FAIL(SPG_ERROR_UNSUPPORTED, "LU needs SuiteSparse, which this build lacks: install "
                                            "libsuitesparse-dev and configure --with-suitesparse");
}

#endif
