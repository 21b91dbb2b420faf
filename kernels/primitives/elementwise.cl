/* Element-wise updates of a dense array. What to do is an argument, so one variant serves all. */
#include "common.h"
#include "primitives/primitives_shared.h"

#define ITEMS SPGI_UPDATED_ITEMS

SPG_FUNCTION spg_value updated(spg_i32 kind, spg_value alpha, spg_value x, spg_value y)
{
    switch (kind) {
    case SPGI_FILL:
        return alpha;
    case SPGI_COPY:
        return x;
    case SPGI_CONJUGATE:
        return spg_conj(x);
    case SPGI_ADD_SCALED:
        return spg_add(scaled_by(alpha, x), y);
    default:
        return kind == SPGI_SCALE_OR_CLEAR && spg_is_zero(alpha) ? spg_zero() : scaled_by(alpha, y);
    }
}

/* y is column-major, and a single column wherever the host could make it one. */
SPG_FUNCTION void update(spg_i32 kind, spg_value alpha, spg_dense_in x, spg_dense_inout y)
{
    const spg_i64 first = spg_group_id() * SPG_GROUP_SIZE * ITEMS + spg_local_id();
    const spg_i64 count = spg_rows(y) * spg_cols(y);
    spg_i64 rows[ITEMS], cols[ITEMS];
    spg_value from_x[ITEMS], from_y[ITEMS];
    SPG_UNROLL
    for (spg_i32 i = 0; i < ITEMS; i++) {
        const spg_i64 at = first + i * SPG_GROUP_SIZE;
        cols[i] = spg_cols(y) == 1 ? 0 : at / spg_rows(y);
        rows[i] = at - cols[i] * spg_rows(y);
        from_x[i] = at < count && spg_rows(x) > 0 ? SPG_AT2(x, rows[i], cols[i]) : spg_zero();
        from_y[i] = at < count && kind >= SPGI_SCALE ? SPG_AT2(y, rows[i], cols[i]) : spg_zero();
    }
    SPG_UNROLL
    for (spg_i32 i = 0; i < ITEMS; i++)
        if (first + i * SPG_GROUP_SIZE < count)
            SPG_AT2(y, rows[i], cols[i]) = updated(kind, alpha, from_x[i], from_y[i]);
}
