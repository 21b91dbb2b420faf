/* Aggregates, each round a root. The roots are an independent set at distance 2 in the graph of
 * mutual couplings, found in rounds by fixed priorities: Bell, Dalton and Olson (2012). The count
 * of rounds is fixed, so that the host need not ask; the last is content with distance 1.
 *
 * The others join over mutual couplings, and after that over any. The rows of a node are adjacent,
 * so its entries are one run of A, and the graph of the nodes is never formed. */
#include "precond/amg/hierarchy.h"
#include "precond/amg/strength_shared.h"
#include "primitives/primitives.h"

enum { ROUNDS = 6, MUTUAL_PASSES = 2, PASSES = 4 };

typedef struct graph {
    const spgi_amg_stage *stage;
    int64_t nodes, ghosts;
    const spg_buffer *strengths;
    spgi_kernel kernel;
    spgi_row_shape shape;
} graph;

/* A kernel that starts with GRAPH_PARAMETERS. */
#define LAUNCH_ON_GRAPH(g, name, ...) \
    ((g)->kernel.function = (name), \
     SPGI_LAUNCH_ROWS((g)->stage->object.context, &(g)->kernel, (g)->shape, \
                      spgi_in_pattern(spgi_pattern_of((g)->stage->A)), \
                      spg_arg_i32((g)->stage->block), spg_arg_i32((int32_t)(g)->nodes), \
                      spg_in_buffer((g)->strengths), __VA_ARGS__))

/* A ghost is no root and never gets one, so a node that is coupled only to ghosts stays alone. */
static spg_status fill_ghosts(const graph *g, const spg_buffer *numbers, uint8_t byte)
{
    spg_buffer ghosts = spgi_buffer_part(numbers, g->nodes, g->ghosts);
    return spgi_buffer_fill(&ghosts, byte);
}

/* Each root becomes its own in `roots`, and the other nodes get −1. */
static spg_status choose_roots(graph *g, spg_buffer *states, spg_buffer *nearby, spg_buffer *roots)
{
    SPGI_TRY(spgi_buffer_fill(roots, 0xFF));
    SPGI_TRY(fill_ghosts(g, states, NO_ROOT));
    SPGI_TRY(fill_ghosts(g, nearby, NO_ROOT));
    for (int32_t round = 0; round < ROUNDS; round++) {
        SPGI_TRY(LAUNCH_ON_GRAPH(g, "spread_states", spg_arg_i32(round == 0), spg_in_buffer(states),
                                 spg_inout_buffer(nearby)));
        SPGI_TRY(LAUNCH_ON_GRAPH(g, "elect_roots", spg_arg_i32(round == ROUNDS - 1),
                                 spg_in_buffer(nearby), spg_inout_buffer(states),
                                 spg_inout_buffer(roots)));
    }
    return SPG_OK;
}

/* The passes go to and fro between `roots` and `other`, and end in the first. */
static spg_status join_roots(graph *g, spg_buffer *roots, spg_buffer *other, spg_buffer *is_root)
{
    SPGI_TRY(fill_ghosts(g, other, 0xFF));
    for (int32_t pass = 0; pass < PASSES; pass++)
        SPGI_TRY(LAUNCH_ON_GRAPH(
            g, "join_roots", spg_arg_i32(pass < MUTUAL_PASSES ? MUTUAL : FULL_STRENGTH),
            spg_in_buffer(pass % 2 ? other : roots), spg_inout_buffer(pass % 2 ? roots : other),
            spgi_inout_optional(pass == PASSES - 1 ? is_root : NULL, SPG_I32)));
    return SPG_OK;
}

static spg_status aggregate(const spgi_amg_stage *stage, spgi_coarsening *coarsening)
{
    spg_context *const context = stage->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(stage->A);
    const spgi_kernel plain = {"precond/amg/aggregation.cl", "number_aggregates",
                               .index_type = pattern->index_type};
    const int64_t nodes = pattern->major / stage->block;
    const int64_t all = spgi_ceil_div(pattern->minor, stage->block);
    graph g = {stage, nodes, all - nodes, coarsening->strengths, .kernel = plain};
    g.shape = spgi_shape_rows(context, g.nodes, pattern->nnz, &g.kernel);
    spg_buffer *states;
    spg_buffer *other;
    spg_buffer *roots;
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, all + 1, &states));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, all, &other));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, all, &roots));
    SPGI_TRY(spgi_mark_couplings(stage, coarsening->strengths, states));
    SPGI_TRY(choose_roots(&g, states, other, roots));
    spg_buffer numbers = spgi_buffer_part(states, 0, nodes + 1);
    SPGI_TRY(join_roots(&g, roots, other, &numbers));
    SPGI_TRY(spgi_scan(&numbers, &coarsening->count));
    return SPGI_LAUNCH(context, &plain, pattern->major, spg_arg_i64(pattern->major),
                       spg_arg_i32(stage->block), spg_arg_i32((int32_t)g.nodes),
                       spg_in_buffer(roots), spg_in_buffer(&numbers),
                       spg_inout_buffer(coarsening->aggregates));
}

spg_status spgi_aggregate(const spgi_amg_stage *stage, spgi_coarsening *coarsening)
{
    spg_context *const context = stage->object.context;
    const spgi_pattern *const pattern = spgi_pattern_of(stage->A);
    SPGI_TRY(spgi_buffer_new(context, SPG_U8, pattern->nnz, &coarsening->strengths));
    SPGI_TRY(spgi_buffer_new(context, SPG_I32, pattern->major, &coarsening->aggregates));
    return SPGI_SCOPED(context, aggregate(stage, coarsening));
}
