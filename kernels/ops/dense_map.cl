/* Applying a user's expression, spg_evaluate, to the elements of a dense array. It comes first, so
 * that none of our names can get in its way. */
#include "generated.h"

#include "common.h"

typedef struct element {
    spg_i64 row, col;
} element;

/* The k-th in the order of the storage. A vector is spared the division. */
SPG_FUNCTION element element_at(spg_dense_in A, spg_i32 by_rows, spg_i64 k)
{
    const spg_i64 length = by_rows ? spg_cols(A) : spg_rows(A);
    const spg_i64 line = k < length ? 0 : k / length;
    const element found = {by_rows ? line : k - line * length, by_rows ? k - line * length : line};
    return found;
}

#define EVALUATE(A, at) \
    spg_evaluate(SPG_AT2(A, at.row, at.col), spg_zero(), at.row, at.col SPG_OPERANDS)

#ifndef SPG_LARGEST_

SPG_FUNCTION void map_elements(spg_dense_in A, spg_i32 by_rows, spg_dense_inout C SPG_PARAMETERS)
{
    if (spg_global_id() >= spg_rows(A) * spg_cols(A))
        return;
    const element at = element_at(A, by_rows, spg_global_id());
    SPG_AT2(C, at.row, at.col) = EVALUATE(A, at);
}

#else

#include "primitives/combine.h"

SPG_FUNCTION void reduce_elements(spg_team team, spg_dense_in A, spg_i32 by_rows, spg_i32 term,
                                  SPG_GLOBAL spg_value *shares SPG_PARAMETERS)
{
    spg_value mine = identity();
    FOR_MY_ELEMENTS (k, spg_rows(A) * spg_cols(A)) {
        const element at = element_at(A, by_rows, k);
        mine = combine(mine, term_of(term, EVALUATE(A, at)));
    }
    const spg_value share = combine_team(team, mine);
    if (spg_team_lane() == 0)
        shares[spg_team_id()] = share;
}

#endif
