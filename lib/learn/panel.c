#include "learn/panel.h"

#include "jit/launch.h"
#include "matrix/orient.h"
#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

#include <math.h>

#define NEWTON "learn/newton.cl"
#define DIRECTIONS "learn/direction.cl"

enum {
    ALIGNMENT = 32, /* elements, of each array */
    SATURATING_SCORE = 1000,
    ROWS_PER_ITEM = 2,
    MOST_SHARES = 256,
    CPU_SHARES = 64,
    CPU_ROWS = 1024 /* the least in a share */
};

#define PANEL_ARGS(p) \
    spg_arg_local((p)->problem->type, spgi_cooperative_size((p)->problem->context)), \
        spg_inout_buffer((p)->by_sample), spg_inout_buffer((p)->by_feature), \
        spg_inout_buffer((p)->parts), spg_inout_buffer((p)->totals_on_device), \
        spg_in_buffer((p)->controls_on_device), spg_arg_i64((p)->problem->samples), \
        spg_arg_i64((p)->problem->features), spg_arg_i64((p)->sample_plane), \
        spg_arg_i64((p)->feature_plane), spg_arg_i32((p)->width), spg_arg_i32((p)->lanes), \
        spg_arg_i32((p)->shares), spg_arg_i32((int32_t)(p)->problem->options.loss), \
        spg_arg_i32((p)->problem->options.free_bias), spg_arg_real((p)->problem->options.epsilon), \
        spg_arg_real(fmax((p)->problem->options.bias, 0)), \
        spg_arg_real((p)->problem->options.l1_ratio)

/* The arguments start with PANEL_ARGS. */
#define LAUNCH(p, file, function, ...) \
    launch(p, file, function, (p)->shares, SPGI_ARGS(__VA_ARGS__))

static spg_status launch(const spgi_panel *p, const char *file, const char *function,
                         int64_t shares, const spg_arg *args, int32_t arg_count)
{
    spg_context *const context = p->problem->context;
    const spgi_kernel kernel = {file, function, p->problem->type,
                                .group_size = spgi_cooperative_size(context)};
    return spgi_launch(context, &kernel, SPGI_GROUPS, shares * spgi_ceil_div(p->width, p->lanes),
                       args, arg_count);
}

static spg_dense plane_of(const spgi_panel *p, const spg_buffer *planes, int64_t at, int64_t rows)
{
    const spg_buffer part = spgi_buffer_part(planes, at, rows * p->width);
    return p->width == 1 ? spgi_vector_over(&part)
                         : spgi_dense_over(&part, rows, p->width, SPG_ROW_MAJOR, p->width);
}

static spg_dense of_samples(const spgi_panel *p, int32_t array)
{
    return plane_of(p, p->by_sample, array * p->sample_plane, p->problem->samples);
}

/* The first `rows` rows. */
static spg_dense of_features(const spgi_panel *p, int32_t array, int64_t rows)
{
    return plane_of(p, p->by_feature, array * p->feature_plane, rows);
}

static spg_dense column_of(spg_dense array, int64_t k)
{
    return spgi_dense_part(&array, 0, k, array.rows, 1);
}

static spg_status multiply(const spg_matrix *A, spg_dense from, spg_dense to)
{
    const spg_scalar one = spg_scalar_real(1), zero = spg_scalar_real(0);
    return from.cols == 1 ? spgi_spmv(SPG_OP_NONE, one, A, &from, zero, &to)
                          : spg_spmm(SPG_OP_NONE, one, A, &from, zero, &to);
}

/* IMAGES = X·array */
static spg_status take_image(const spgi_panel *p, int32_t array)
{
    return multiply(&p->problem->X, of_features(p, array, p->problem->features),
                    of_samples(p, IMAGES));
}

static spg_status pull_back(const spgi_panel *p, const spg_matrix *transpose, int32_t from,
                            int32_t to)
{
    return multiply(transpose, of_samples(p, from), of_features(p, to, p->problem->features));
}

static spg_status measure_samples(const spgi_problem *problem, spgi_sample_sizes *sizes)
{
    spg_vector *norms;
    SPGI_TRY(spgi_vector_new(problem->context, problem->type, problem->samples, &norms));
    return spgi_measure_samples(&problem->X, norms, sizes);
}

spg_status spgi_transposes_new(const spgi_problem *problem, spgi_transposes *t)
{
    const spgi_kernel kernel = {NEWTON, "square_entries", .value_type = problem->type};
    spg_vector *squares;
    spg_matrix *squared;
    SPGI_TRY(spgi_as_csr(&problem->X, SPG_OP_TRANSPOSE, &t->plain));
    const spg_vector entries = spgi_vector_over(spgi_values_of(&t->plain));
    SPGI_TRY(spgi_vector_new(problem->context, problem->type, entries.rows, &squares));
    SPGI_TRY(SPGI_LAUNCH(problem->context, &kernel, entries.rows, spg_in_vector(&entries),
                         spg_inout_vector(squares)));
    SPGI_TRY(spgi_matrix_new(spgi_pattern_of(&t->plain), &squares->data, false, &squared));
    t->squared = spgi_stored(squared);
    return SPGI_SCOPED(problem->context, measure_samples(problem, &t->sizes));
}

int32_t spgi_panel_room(const spgi_problem *problem)
{
    const spg_context *const context = problem->context;
    const int64_t bytes =
        spgi_min(context->info.max_allocation_bytes, context->info.memory_bytes / 4);
    const int64_t each = SAMPLE_ARRAYS * (problem->samples + ALIGNMENT) +
                         FEATURE_ARRAYS * (problem->features + ALIGNMENT);
    const int64_t fitting = bytes / spg_type_size(problem->type) / each;
    return (int32_t)spgi_max(1, spgi_min(fitting, spgi_min(WIDEST_PANEL, context->group_size)));
}

/* Every group adds up the parts of all shares, so a CPU, whose group is one work-item, has few. */
static void choose_shape(spgi_panel *p)
{
    const spg_context *const context = p->problem->context;
    const int64_t rows = spgi_max(p->problem->samples, p->problem->features + 1);
    const bool cpu = spgi_wants_cpu_shape(context);
    p->lanes = cpu ? 1 : 1 << spgi_bits_below(p->width);
    const int64_t least = cpu ? CPU_ROWS : ROWS_PER_ITEM * context->group_size / p->lanes;
    p->shares = (int32_t)spgi_min(cpu ? CPU_SHARES : MOST_SHARES,
                                  cpu ? spgi_ceil_div(rows, least)
                                      : spgi_filling_groups(context, rows, least));
    p->sample_plane = spgi_round_up(p->problem->samples * p->width, ALIGNMENT);
    p->feature_plane = spgi_round_up((p->problem->features + 1) * p->width, ALIGNMENT);
}

/* The part of the losses' diagonal that the preconditioner takes (Hsia, Chiang and Lin, 2018). With
 * fewer samples than features most eigenvalues are the L2 penalty's 1, and the diagonal would
 * spread them, the more so the heavier a sample is. Kinks likewise leave many directions to the
 * penalty. */
static double diagonal_share(const spgi_panel *p, const spgi_classifier *classifiers)
{
    const spgi_problem *const problem = p->problem;
    if (problem->options.l1_ratio > 0 || problem->samples >= problem->features)
        return problem->options.l1_ratio > 0 || spgi_has_kink(problem->options.loss) ? 0.01 : 1;
    double heaviness = 1;
    for (int32_t k = 0; k < p->width; k++)
        heaviness = fmax(heaviness, classifiers[k].other_cost * p->transposes->sizes.mean);
    return fmax(1e-5, 1 / (heaviness * heaviness));
}

/* 1 or −1 if every sample that has a cost has that target, and otherwise 0. */
static spg_status find_only_side(const spg_dense *targets, const spg_dense *costs, int32_t *side)
{
    void *signs, *weights;
    bool seen[2] = {false, false};
    SPGI_TRY(spgi_dense_fetch(targets, &signs));
    SPGI_TRY(spgi_dense_fetch(costs, &weights));
    for (int64_t i = 0; i < targets->rows; i++)
        if (spgi_get_value(weights, costs->data.type, i).real > 0)
            seen[spgi_get_value(signs, targets->data.type, i).real > 0] = true;
    *side = seen[1] - seen[0];
    return SPG_OK;
}

/* Starts from a bias at which the logistic loss of that side underflows to 0. */
static spg_status saturate_bias(const spgi_panel *p, int32_t k, int32_t side)
{
    const spgi_problem *const problem = p->problem;
    spg_buffer weight = spgi_buffer_part(
        p->by_feature, DIRECTION * p->feature_plane + problem->features * p->width + k, 1);
    spgi_complex value;
    spgi_set_value(&value, problem->type, 0,
                   (spgi_complex){side * SATURATING_SCORE / problem->options.bias, 0});
    return spgi_buffer_write(&weight, &value);
}

static spg_status pose_column(const spgi_panel *p, const spgi_classifier *c, int32_t k)
{
    spg_dense targets = column_of(of_samples(p, TARGETS), k);
    spg_dense costs = column_of(of_samples(p, COSTS), k);
    spg_dense centres = column_of(of_samples(p, CENTRES), k);
    SPGI_TRY(spgi_pose(&p->problem->options, p->problem->labels, c, &targets, &costs, &centres));
    /* With samples on one side alone, as in a fold that lacks a class, the optimum is at infinity.
     */
    int32_t side = 0;
    if (p->problem->options.free_bias && p->problem->options.loss == SPG_LOSS_LOGISTIC)
        SPGI_TRY(SPGI_SCOPED(p->problem->context, find_only_side(&targets, &costs, &side)));
    if (side != 0)
        return saturate_bias(p, k, side);
    if (c->start_weights.rows == 0)
        return SPG_OK;
    spg_dense direction = column_of(of_features(p, DIRECTION, c->start_weights.rows), k);
    return spgi_update(SPGI_COPY, spg_scalar_real(1), &c->start_weights, &direction);
}

static spg_status allocate_all_but_samples(spgi_panel *p)
{
    spg_context *const context = p->problem->context;
    const spg_type type = p->problem->type;
    const int64_t sums = (int64_t)PANEL_SUMS * p->width;
    SPGI_TRY(spgi_buffer_zeros(context, type, FEATURE_ARRAYS * p->feature_plane, &p->by_feature));
    SPGI_TRY(spgi_buffer_new(context, type, sums * p->shares, &p->parts));
    SPGI_TRY(spgi_buffer_new(context, type, sums, &p->totals_on_device));
    return spgi_buffer_new(context, type, (int64_t)CONTROLS * p->width, &p->controls_on_device);
}

spg_status spgi_panel_new(const spgi_problem *problem, const spgi_transposes *transposes,
                          const spgi_classifier *classifiers, int32_t width, spgi_panel **panel)
{
    spg_context *const context = problem->context;
    const spg_type type = problem->type;
    spgi_panel *const p = spgi_scratch(1, sizeof *p);
    if (!p)
        return SPG_ERROR_OUT_OF_MEMORY;
    *p = (spgi_panel){problem, transposes, .width = width};
    choose_shape(p);
    p->diagonal_share = diagonal_share(p, classifiers);
    SPGI_TRY(spgi_buffer_zeros(context, type, SAMPLE_ARRAYS * p->sample_plane, &p->by_sample));
    SPGI_TRY(allocate_all_but_samples(p));
    for (int32_t k = 0; k < width; k++)
        SPGI_TRY(pose_column(p, &classifiers[k], k));
    if (problem->options.l1_ratio > 0)
        SPGI_TRY(pull_back(p, &transposes->squared, COSTS, SCALES));
    *panel = p;
    return spgi_panel_aim(p);
}

spg_status spgi_panel_narrow(const spgi_panel *whole, const spgi_problem *problem,
                             const spgi_transposes *transposes, spgi_panel **panel)
{
    spgi_panel *const p = *panel = spgi_scratch(1, sizeof *p);
    if (!p)
        return SPG_ERROR_OUT_OF_MEMORY;
    *p = (spgi_panel){problem, transposes, whole->width, .diagonal_share = whole->diagonal_share,
                      .by_sample = whole->by_sample};
    choose_shape(p);
    return allocate_all_but_samples(p);
}

static spg_status send_controls(const spgi_panel *p)
{
    double packed[CONTROLS * WIDEST_PANEL];
    for (int32_t i = 0; i < CONTROLS * p->width; i++)
        spgi_set_value(packed, p->problem->type, i,
                       (spgi_complex){p->controls[i / p->width][i % p->width], 0});
    return spgi_buffer_write(p->controls_on_device, packed);
}

static spg_status fetch_totals(spgi_panel *p, int32_t first, int32_t last)
{
    double packed[PANEL_SUMS * WIDEST_PANEL];
    const spg_buffer part = spgi_buffer_part(p->totals_on_device, (int64_t)first * p->width,
                                             (int64_t)(last + 1 - first) * p->width);
    SPGI_TRY(spgi_buffer_read(&part, packed));
    for (int32_t i = 0; i < part.count; i++)
        p->totals[first + i / p->width][i % p->width] = spgi_get_value(packed, part.type, i).real;
    return SPG_OK;
}

static spg_status fetch_sums(spgi_panel *p, int32_t first, int32_t last)
{
    SPGI_TRY(launch(p, NEWTON, "total_sums", last + 1 - first,
                    SPGI_ARGS(PANEL_ARGS(p), spg_arg_i32(first))));
    return fetch_totals(p, first, last);
}

spg_status spgi_panel_survey(spgi_panel *p)
{
    const spgi_transposes *const t = p->transposes;
    SPGI_TRY(send_controls(p));
    SPGI_TRY(LAUNCH(p, NEWTON, "step_samples", PANEL_ARGS(p)));
    SPGI_TRY(pull_back(p, &t->plain, PULLS, PULLED));
    SPGI_TRY(pull_back(p, &t->squared, CURVATURES, PRECONDITIONER));
    if (p->problem->options.free_bias) {
        SPGI_TRY(LAUNCH(p, NEWTON, "balance_pulls", PANEL_ARGS(p)));
        SPGI_TRY(pull_back(p, &t->plain, BALANCED, BALANCED_PULLED));
    }
    SPGI_TRY(LAUNCH(p, NEWTON, "step_features", PANEL_ARGS(p), spg_arg_real(p->diagonal_share)));
    SPGI_TRY(take_image(p, CANDIDATE));
    SPGI_TRY(LAUNCH(p, NEWTON, "measure_gap", PANEL_ARGS(p)));
    return fetch_sums(p, PRIMAL, FIRST_RESIDUAL);
}

static spg_status iterate_once(const spgi_panel *p, int32_t odd, double goal)
{
    SPGI_TRY(take_image(p, SEARCH));
    SPGI_TRY(LAUNCH(p, DIRECTIONS, "weigh_images", PANEL_ARGS(p)));
    SPGI_TRY(pull_back(p, &p->transposes->plain, IMAGES, PRODUCT));
    SPGI_TRY(LAUNCH(p, DIRECTIONS, "advance_direction", PANEL_ARGS(p), spg_arg_i32(odd),
                    spg_arg_real(goal)));
    return LAUNCH(p, DIRECTIONS, "turn_search", PANEL_ARGS(p), spg_arg_i32(odd));
}

spg_status spgi_panel_iterate(spgi_panel *p, int64_t first, int64_t count, double goal)
{
    for (int64_t i = first; i < first + count; i++)
        SPGI_TRY(SPGI_SCOPED(p->problem->context, iterate_once(p, (int32_t)(i % 2), goal)));
    return fetch_totals(p, EVEN_RESIDUAL, EVEN_RESIDUAL);
}

spg_status spgi_panel_aim(spgi_panel *p) { return take_image(p, DIRECTION); }

spg_status spgi_panel_probe(spgi_panel *p)
{
    SPGI_TRY(send_controls(p));
    SPGI_TRY(LAUNCH(p, NEWTON, "probe_line", PANEL_ARGS(p)));
    return fetch_sums(p, FIRST_SLOPE, SMOOTHING_ERROR);
}

static spg_status copy_column(spg_dense array, int32_t k, spg_vector *to)
{
    const spg_dense from = column_of(array, k);
    return spgi_update(SPGI_COPY, spg_scalar_real(1), &from, to);
}

spg_status spgi_panel_deliver(const spgi_panel *p, spgi_classifier *classifiers)
{
    for (int32_t k = 0; k < p->width; k++) {
        spgi_classifier *const c = &classifiers[k];
        if (c->alphas.rows > 0)
            SPGI_TRY(copy_column(of_samples(p, DUALS), k, &c->alphas));
        if (c->weights.rows > 0)
            SPGI_TRY(copy_column(of_features(p, CANDIDATE, c->weights.rows), k, &c->weights));
    }
    return SPG_OK;
}

spg_status spgi_panel_fetch_scores(const spgi_panel *p, double **scores)
{
    const spgi_problem *const problem = p->problem;
    const spg_buffer images = of_samples(p, IMAGES).data;
    const spg_buffer last_row = spgi_buffer_part(
        p->by_feature, CANDIDATE * p->feature_plane + problem->features * p->width, p->width);
    void *products, *bias_weights;
    SPGI_TRY(spgi_buffer_fetch(&images, &products));
    SPGI_TRY(spgi_buffer_fetch(&last_row, &bias_weights));
    *scores = spgi_scratch(images.count, sizeof **scores);
    if (!*scores)
        return SPG_ERROR_OUT_OF_MEMORY;
    for (int64_t i = 0; i < images.count; i++)
        (*scores)[i] = spgi_get_value(products, problem->type, i).real +
                       fmax(problem->options.bias, 0) *
                           spgi_get_value(bias_weights, problem->type, i % p->width).real;
    return SPG_OK;
}
