/* Coordinate descent on several classifiers at once. Each group is the only team of one member of
 * the crew, and follows one of the `orders`. */
#define TEAMS ((spg_i64)1)
#define TEAM_NUMBER ((spg_i64)0)
#include "learn/descend.cl"

/* A member's weights are followed by its promise. */
#define CREW_PARAMETERS \
    spg_i32 loss, spg_real epsilon, spg_csr_in X, spg_real bias, SPG_GLOBAL const spg_i64 *orders, \
        SPG_GLOBAL spg_real *by_sample, spg_i64 sample_stride, SPG_GLOBAL spg_real *by_feature, \
        spg_i64 feature_stride

#define ORDER(which) orders[ORDER_LENGTH * spg_group_id() + (which)]
#define MY_SAMPLES(access, array) \
    spg_make_vector_##access( \
        by_sample + (CREW_ARRAYS * ORDER(ORDER_MEMBER) + (array)) * sample_stride, spg_rows(X))
#define MY_FEATURES (by_feature + ORDER(ORDER_MEMBER) * feature_stride)

SPG_FUNCTION void sum_apart(CREW_PARAMETERS)
{
    const spg_vector_inout w = spg_make_vector_inout(MY_FEATURES, spg_cols(X) + 1);
    for (spg_index j = 0; j < spg_length(w); j++)
        SPG_AT(w, j) = 0;
    sum_samples(loss, epsilon, MY_SAMPLES(in, CREW_TARGETS), MY_SAMPLES(in, CREW_COSTS), X, bias,
                MY_SAMPLES(in, CREW_ALPHAS), w);
}

SPG_FUNCTION void descend_apart(spg_team team, CREW_PARAMETERS, spg_vector_in norms,
                                spg_vector_in anchor, SPG_GLOBAL const spg_index *chosen)
{
    const spg_i64 count = ORDER(ORDER_COUNT);
    descend(team, loss, epsilon, MY_SAMPLES(in, CREW_TARGETS), MY_SAMPLES(in, CREW_COSTS), X, norms,
            bias, anchor, 1, count < spg_rows(X) ? chosen + ORDER(ORDER_MEMBER) * sample_stride : 0,
            count, ORDER(ORDER_STEPS), (spg_u64)ORDER(ORDER_SEED), MY_SAMPLES(inout, CREW_ALPHAS),
            spg_make_vector_inout(MY_FEATURES, spg_cols(X) + 1),
            spg_make_vector_inout(MY_FEATURES + spg_cols(X) + 1, 1));
}
