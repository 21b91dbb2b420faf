/* Adding places to the pattern of P; see energy.c. */
#include "common.h"
#include "operator/narrow.h"

/* A row keeps its own places, which A·P has too since A has a diagonal, and gains those where
 * −W·A·P is at least `least`. With null `cols` the rows are only counted, into `starts`. */
SPG_FUNCTION void widen_rows(spg_csr_in AP, spg_csr_in P, SPG_GLOBAL const spg_value *weights,
                             SPG_GLOBAL const spg_u8 *unsmoothed, spg_real least,
                             SPG_GLOBAL spg_index *starts, SPG_GLOBAL spg_index *cols,
                             SPG_GLOBAL narrow_value *values)
{
    const spg_i64 row = spg_global_id();
    if (row >= spg_rows(AP))
        return;
    const spg_index end = spg_row_end(P, row);
    spg_index own = spg_row_begin(P, row), place = cols ? starts[row] : 0;
    SPG_FOR_ROW (AP, row, k) {
        const bool is_own = own < end && spg_col(P, own) == spg_col(AP, k);
        const bool joins =
            !unsmoothed[row] && -spg_re(spg_mul(weights[row], spg_entry(AP, k))) >= least;
        if (cols && (is_own || joins)) {
            cols[place] = spg_col(AP, k);
            values[place] = narrowed(is_own ? spg_entry(P, own) : spg_zero());
        }
        place += is_own || joins;
        own += is_own;
    }
    if (!cols)
        starts[row] = place;
}
