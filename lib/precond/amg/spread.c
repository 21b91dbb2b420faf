/* The set-up across ranks, with uncoupled aggregation: Tuminaro and Tong (2000).
 *
 * An aggregate lies within one rank. All else takes the whole matrix into account, the smoothing of
 * P above all, so the iterations hardly depend on the ranks. Each step is the one for one device,
 * on the rank's slab and on arrays that are extended to its ghosts. Once a level is so small that
 * its messages would cost more than its work, every rank gets all of it and goes on alone. */
#include "operator/properties.h"
#include "precond/amg/hierarchy.h"

#include <math.h>

/* A level is gathered if it has no more rows than the first, or nodes to a rank than the second. */
enum { LEAST_GATHERED_ROWS = 1024, GATHERED_NODES_PER_RANK = 8 };

/* One rank may have this many times its share of a coarse matrix, if the others have less. */
enum { LEEWAY = 4 };

/* For a field that holds an object, and another object. */
#define REPLACE(field, object) (spgi_drop(field), (field) = spgi_keep(object))

/* The last level so far. */
typedef struct frontier {
    spgi_object object;
    spgi_hierarchy *hierarchy;
    spgi_amg_stage *stage; /* its matrix is the slab, and its arrays are extended */
    spg_matrix *scaled;    /* the slab as the cycle has it */
} frontier;

/* What leads from one level to the next. */
typedef struct transfer {
    spgi_slab P, R;
    spgi_slab A;
    spg_dense *near_null;
} transfer;

static void dispose_frontier(void *self)
{
    spgi_drop(((frontier *)self)->stage);
    spgi_drop(((frontier *)self)->scaled);
}

static spgi_level *last_level(const frontier *f)
{
    return &f->hierarchy->levels[f->hierarchy->count - 1];
}

static spgi_slab slab_of(const frontier *f)
{
    const spg_distributed *const spread = last_level(f)->A.spread;
    return (spgi_slab){spread->rows, spread->halo, f->stage->A};
}

/* diag(left)·A·diag(right) in both forms. The caller holds `result`, and the scope `scaled`. */
static spg_status scale(const frontier *f, spgi_slab A, const spg_buffer *left,
                        const spg_buffer *right, spgi_cycle_matrix *result, spg_matrix **scaled)
{
    spg_buffer *flag;
    int64_t has_long_row;
    spg_distributed *spread;
    SPGI_TRY(spgi_buffer_zeros(f->object.context, SPG_I32, 1, &flag));
    SPGI_TRY(spgi_scale_for_cycle(f->hierarchy, A.matrix, left, right, flag, scaled));
    A.matrix = *scaled;
    spgi_drop(*scaled);
    SPGI_TRY(spgi_buffer_read_index(flag, 0, &has_long_row));
    SPGI_TRY(spgi_distributed_from_slab(&A, &spread));
    *result = (spgi_cycle_matrix){spgi_keep(spread->local), has_long_row, spgi_keep(spread)};
    return SPG_OK;
}

/* The rows are measured on the overlap, where the ghosts' diagonals and mirrors are right. The
 * rest of what it says of the ghosts is not, and `largest` is fetched from their owners. */
static spg_status make_stage(frontier *f, const spgi_slab *A, const spg_matrix *overlap,
                             int32_t block, const spg_dense *near_null,
                             const spg_buffer *magnitudes)
{
    spg_buffer *notes;
    spg_buffer *inherited = NULL;
    spg_buffer *largest;
    spgi_amg_stage *stage;
    SPGI_TRY(spgi_defects_new(f->object.context, spgi_index_type(overlap), &notes));
    if (magnitudes)
        SPGI_TRY(spgi_extend(A->halo, magnitudes, &inherited));
    SPGI_TRY(spgi_amg_stage_new(f->hierarchy, overlap, block, near_null, inherited, notes, &stage));
    if (!magnitudes)
        SPGI_TRY(spgi_defects_check_below(notes, A->rows->own));
    SPGI_TRY(spgi_extend(A->halo, stage->largest, &largest));
    REPLACE(stage->largest, largest);
    REPLACE(stage->A, A->matrix);
    REPLACE(f->stage, stage);
    return SPG_OK;
}

static spg_status add_level(frontier *f, const spgi_slab *A, const spg_matrix *overlap,
                            int32_t block, const spg_dense *near_null, const spg_buffer *magnitudes)
{
    spgi_level *level;
    spg_matrix *scaled;
    SPGI_TRY(make_stage(f, A, overlap, block, near_null, magnitudes));
    SPGI_TRY(spgi_append_level(f->hierarchy, A->rows->own, &level));
    SPGI_TRY(scale(f, *A, f->stage->weights, NULL, &level->A, &scaled));
    REPLACE(f->scaled, scaled);
    return SPG_OK;
}

/* The coarse rows that the ghosts belong to, by the first of each node; −1 for one in none. */
static spg_status find_ghost_aggregates(const spgi_halo *halo, const spg_buffer *aggregates,
                                        const spgi_partition *coarse, int64_t width,
                                        int64_t *firsts)
{
    spg_buffer *fetched;
    void *theirs;
    SPGI_TRY(spgi_fetch_ghosts(halo, aggregates, &fetched));
    SPGI_TRY(spgi_buffer_fetch(fetched, &theirs));
    for (int64_t i = 0; i < halo->count; i++) {
        const int32_t owner = spgi_owner_of(halo->partition, halo->ghosts[i]);
        const int64_t first = coarse->starts[owner] + width * spgi_get_index(theirs, SPG_I32, i);
        firsts[i] = first < coarse->starts[owner + 1] ? first : -1;
    }
    return SPG_OK;
}

/* Numbers the ghosts' aggregates after the rank's own, and gives the halo of the coarse rows. */
static spg_status extend_aggregates(const spgi_halo *halo, const spgi_partition *coarse,
                                    int64_t width, spgi_coarsening *coarsening, spgi_halo **result)
{
    int64_t *const firsts = spgi_scratch((1 + width) * halo->count, sizeof *firsts);
    int32_t *const numbers = spgi_scratch(halo->count, sizeof *numbers);
    if (!firsts || !numbers)
        return SPG_ERROR_OUT_OF_MEMORY;
    SPGI_TRY(find_ghost_aggregates(halo, coarsening->aggregates, coarse, width, firsts));
    int64_t *const ghosts = firsts + halo->count;
    int64_t count = 0;
    for (int64_t i = 0; i < halo->count; i++)
        for (int64_t j = 0; j < width && firsts[i] >= 0; j++)
            ghosts[count++] = firsts[i] + j;
    SPGI_TRY(spgi_halo_new(coarse, ghosts, spgi_sort_unique(ghosts, count), result));
    const int64_t none = coarsening->count + (*result)->count / width;
    for (int64_t i = 0; i < halo->count; i++)
        numbers[i] = (int32_t)(firsts[i] < 0 ? none : spgi_place_of(*result, firsts[i]) / width);
    spg_buffer *own;
    spg_buffer *others;
    SPGI_TRY(spgi_renumber(coarsening->aggregates, coarsening->count, &none, 1, &own));
    SPGI_TRY(spgi_buffer_from_host(halo->object.context, SPG_I32, halo->count, numbers, &others));
    coarsening->count = none;
    return spgi_concatenate(own, others, &coarsening->aggregates);
}

/* As in interpolation.c. P has the cycle's type, and R the set-up's. */
static spg_status interpolate(const frontier *f, const spgi_coarsening *coarsening,
                              spgi_smoothing smoothing, transfer *t)
{
    const spgi_amg_stage *const stage = f->stage;
    spg_buffer *unsmoothed;
    SPGI_TRY(spgi_buffer_new(f->object.context, SPG_U8, stage->skewed->count, &unsmoothed));
    SPGI_TRY(spgi_buffer_fill(unsmoothed, smoothing == SPGI_UNSMOOTHED));
    SPGI_TRY(spgi_smooth_interpolation(stage, coarsening, unsmoothed, &t->P.matrix));
    for (int32_t step = 0; step < spgi_energy_steps(stage, smoothing); step++) {
        spgi_slab stacked;
        SPGI_TRY(spgi_stack_ghost_rows(slab_of(f).halo, &t->P, false, &stacked));
        SPGI_TRY(
            spgi_lower_energy(stage, step, f->scaled, stacked.matrix, unsmoothed, &t->P.matrix));
    }
    spgi_slab tests = t->P;
    if (smoothing != SPGI_UNSMOOTHED && !f->hierarchy->hermitian)
        SPGI_TRY(spgi_smooth_interpolation(stage, coarsening, stage->skewed, &tests.matrix));
    SPGI_TRY(spgi_widen(f->hierarchy, tests.matrix, true, &tests.matrix));
    return spgi_slab_transpose(&tests, &t->R);
}

/* R·A·P, whose matrix is NULL if P is smoothed and it would be too large. */
static spg_status multiply(const frontier *f, bool smoothed, transfer *t)
{
    const spgi_slab A = slab_of(f);
    const int64_t nnz = spgi_level_size(last_level(f)).nnz;
    const int64_t most =
        spgi_most_coarse_entries(spgi_level_size(&f->hierarchy->levels[0]).nnz, nnz);
    const double share =
        fmax((double)spgi_pattern_of(A.matrix)->nnz / (double)nnz, 1.0 / spgi_ranks(A.rows->comm));
    const int64_t mine = (int64_t)(LEEWAY * share * (double)most);
    spgi_slab P = t->P;
    spgi_slab AP;
    SPGI_TRY(spgi_widen(f->hierarchy, t->P.matrix, false, &P.matrix));
    SPGI_TRY(spgi_slab_product(&A, &P, smoothed ? SPGI_WIDER_AP * mine : INT64_MAX, &AP));
    if (AP.matrix)
        SPGI_TRY(spgi_slab_product(&t->R, &AP, smoothed ? mine : INT64_MAX, &t->A));
    if (!smoothed || !t->A.matrix)
        return SPG_OK;
    int64_t made = spgi_pattern_of(t->A.matrix)->nnz;
    SPGI_TRY(spgi_allreduce_count(A.rows->comm, SPGI_ALL_SUM, &made));
    t->A.matrix = made > most ? NULL : t->A.matrix;
    return SPG_OK;
}

static spg_status add_gathered_levels(const frontier *f, const transfer *t,
                                      const spg_buffer *magnitudes, spg_buffer **weights)
{
    spg_context *const context = f->object.context;
    const spgi_partition *const rows = t->A.rows;
    spgi_galerkin whole = {.A = NULL};
    spg_dense *near_null = NULL;
    spg_buffer *all_weights;
    SPGI_TRY(spgi_slab_gather(&t->A, &whole.A));
    SPGI_TRY(spgi_buffer_new(context, magnitudes->type, rows->total, &whole.magnitudes));
    SPGI_TRY(spgi_gather_whole(rows, 1, magnitudes, whole.magnitudes));
    if (t->near_null) {
        const int64_t width = t->near_null->cols;
        SPGI_TRY(spgi_dense_new(context, t->near_null->data.type, rows->total, width, SPG_ROW_MAJOR,
                                &near_null));
        SPGI_TRY(spgi_gather_whole(rows, width, &t->near_null->data, &near_null->data));
    }
    SPGI_TRY(spgi_hierarchy_continue(f->hierarchy, &whole, near_null, &all_weights));
    const spg_buffer own = spgi_buffer_part(all_weights, rows->first, rows->own);
    return spgi_buffer_share(&own, weights);
}

static spg_status add_spread_level(frontier *f, const transfer *t, const spg_buffer *magnitudes,
                                   spg_buffer **weights)
{
    spgi_slab overlap;
    SPGI_TRY(spgi_stack_ghost_rows(t->A.halo, &t->A, false, &overlap));
    SPGI_TRY(add_level(f, &t->A, overlap.matrix, t->near_null ? (int32_t)t->near_null->cols : 1,
                       t->near_null, magnitudes));
    *weights = f->stage->weights;
    return SPG_OK;
}

static spg_status descend(frontier *f, const transfer *t, bool gathers)
{
    spgi_level *const fine = last_level(f);
    spg_distributed *P;
    spg_buffer *scales;
    spg_buffer *magnitudes;
    spg_buffer *weights;
    spgi_galerkin coarse = {.R = t->R.matrix};
    SPGI_TRY(spgi_distributed_from_slab(&t->P, &P));
    fine->spread_P = spgi_keep(P);
    fine->P = spgi_keep(P->local);
    SPGI_TRY(spgi_extend(t->R.halo, f->stage->scales, &scales));
    SPGI_TRY(spgi_extend(t->R.halo, f->stage->magnitudes, &magnitudes));
    SPGI_TRY(spgi_restrict_magnitudes(f->hierarchy, magnitudes, &coarse));
    SPGI_TRY(gathers ? add_gathered_levels(f, t, coarse.magnitudes, &weights)
                     : add_spread_level(f, t, coarse.magnitudes, &weights));
    return scale(f, t->R, weights, scales, &fine->restriction, &(spg_matrix *){NULL});
}

/* Adds no level if that would gain too little. */
static spg_status coarsen(frontier *f)
{
    spgi_amg_stage *const stage = f->stage;
    const spgi_slab A = slab_of(f);
    const int64_t width = stage->near_null ? stage->near_null->cols : 1;
    spgi_coarsening coarsening;
    spgi_partition *coarse;
    SPGI_TRY(spgi_aggregate(stage, &coarsening));
    SPGI_TRY(spgi_partition_new(A.rows->comm, coarsening.count * width, &coarse));
    const bool gathers =
        coarse->total <=
        spgi_max(LEAST_GATHERED_ROWS, GATHERED_NODES_PER_RANK * width * spgi_ranks(coarse->comm));
    if (coarse->total == 0 || f->hierarchy->count == SPGI_MOST_LEVELS ||
        (!gathers && (double)coarse->total > SPGI_STALLED * (double)A.rows->total))
        return SPG_OK;
    transfer t = {.P.rows = A.rows};
    if (stage->near_null) {
        spg_dense *extended;
        SPGI_TRY(spgi_split_near_null(stage, &coarsening, &t.near_null));
        SPGI_TRY(spgi_extend_rows(A.halo, stage->near_null, &extended));
        REPLACE(stage->near_null, extended);
    }
    spgi_halo *halo;
    SPGI_TRY(extend_aggregates(A.halo, coarse, width, &coarsening, &halo));
    t.P.halo = halo;
    for (spgi_smoothing smoothing = f->hierarchy->smoothing; !t.A.matrix; smoothing--) {
        SPGI_TRY(interpolate(f, &coarsening, smoothing, &t));
        SPGI_TRY(multiply(f, smoothing != SPGI_UNSMOOTHED, &t));
    }
    return descend(f, &t, gathers);
}

static spg_status add_first_level(frontier *f, const spg_distributed *A, int32_t block,
                                  const spg_dense *near_null)
{
    spgi_slab slab;
    spgi_slab overlap;
    spgi_properties properties;
    SPGI_TRY(spgi_slab_of(A, &slab));
    SPGI_TRY(spgi_stack_ghost_rows(A->halo, &slab, false, &overlap));
    SPGI_TRY(
        spgi_find_shared_properties(spgi_comm_of(A), overlap.matrix, A->rows->own, &properties));
    SPGI_TRY(SPGI_COLLECTIVE(spgi_comm_of(A), spgi_rule_out(&properties, SPGI_NOT_FINITE)));
    f->hierarchy->hermitian = !spgi_has_defect(&properties, SPGI_NOT_HERMITIAN);
    SPGI_TRY(add_level(f, &slab, overlap.matrix, block, near_null, NULL));
    const spg_buffer own = spgi_buffer_part(f->stage->weights, 0, A->rows->own);
    const spg_vector weights = spgi_vector_over(&own);
    SPGI_TRY(spgi_dense_share(&weights, &f->hierarchy->weights));
    spgi_keep(f->hierarchy->weights);
    return SPG_OK;
}

static spg_status build(spgi_hierarchy *hierarchy, const spg_distributed *A, int32_t block,
                        const spg_dense *near_null)
{
    spg_context *const context = A->object.context;
    frontier *const f = SPGI_NEW(frontier, context, dispose_frontier);
    if (!f)
        return SPG_ERROR_OUT_OF_MEMORY;
    f->hierarchy = hierarchy;
    SPGI_TRY(SPGI_SCOPED(context, add_first_level(f, A, block, near_null)));
    for (int32_t count = 0; count < hierarchy->count && last_level(f)->A.spread; count++)
        SPGI_TRY(SPGI_SCOPED(context, coarsen(f)));
    return SPG_OK;
}

spg_status spgi_spread_hierarchy_new(const spg_distributed *A, const spg_amg_options *options,
                                     const spg_dense *near_null, spgi_hierarchy **result)
{
    spgi_hierarchy *created;
    SPGI_TRY(spgi_hierarchy_begin(A->local, true, options->value_type, &created));
    SPGI_TRY(SPGI_SCOPED(A->object.context, build(created, A, options->block_size, near_null)));
    *result = created;
    return SPG_OK;
}
