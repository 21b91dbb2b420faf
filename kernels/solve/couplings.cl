/* Sampling the signs of a matrix's couplings; see costs.c. */
#include "operator/defects.h"
#include "precond/amg/strength_shared.h"
#include "solve/couplings_shared.h"

enum { MOST_SAMPLED = 256 };

/* A work-item takes one row of its share, at a place that no grid's period falls in with. */
SPG_FUNCTION void sample_couplings(spg_csr_in A, spg_i32 samples, SPG_GLOBAL spg_i32 *sums)
{
    const spg_i64 i = spg_global_id();
    if (i >= samples)
        return;
    const spg_i64 share = spg_rows(A) / samples;
    const spg_index row = (spg_index)(i * spg_rows(A) / samples + (i * 40503 >> 4) % share);
    const spg_value diagonal = entry_or_zero(A, row, row);
    const spg_index begin = spg_row_begin(A, row);
    const spg_index end = begin + min(spg_row_end(A, row) - begin, (spg_index)MOST_SAMPLED);
    spg_real all = 0, negative = 0, sum = 1, most = 0, strong = 0;
    for (spg_index k = begin; k < end; k++) {
        const spg_value entry = spg_div(spg_entry(A, k), diagonal);
        all += spg_col(A, k) == row ? 0 : spg_abs(entry);
        negative += fmax(-spg_re(entry), (spg_real)0);
        sum += spg_col(A, k) == row ? 0 : spg_re(entry);
        most = fmax(most, -spg_re(entry));
    }
    for (spg_index k = begin; k < end && negative < (spg_real)0.8f * all; k++) {
        const spg_real coupling = -spg_re(spg_div(spg_entry(A, k), diagonal));
        strong += coupling >= STRONG_IF_STRETCHED * most ? coupling : 0;
    }
    if (fabs(strong - 1) < (spg_real)0.1f)
        spg_fetch_add_i32(sums + STRETCHED_SUM, WHOLE_SHARE);
    if (all > 0 && isfinite(all))
        spg_fetch_add_i32(sums + POSITIVE_SUM, (spg_i32)(WHOLE_SHARE * (1 - negative / all)));
    if (sum < (spg_real)-1e-3f && negative > (spg_real)0.9f * all)
        spg_fetch_add_i32(sums + INDEFINITE_SUM, WHOLE_SHARE);
}
