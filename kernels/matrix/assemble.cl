/* From triplets to a pattern. A key holds the major index above the minor one. Where both do not
 * fit it holds the major one alone, and the kernels after the sort get the minor ones `unpacked`.
 */

SPG_FUNCTION void make_keys(SPG_GLOBAL const spg_index *majors, SPG_GLOBAL const spg_index *minors,
                            SPG_GLOBAL const spg_index *order, spg_index count, spg_index base,
                            spg_index major_limit, spg_index minor_limit, spg_i32 minor_bits,
                            SPG_GLOBAL spg_u64 *keys, SPG_GLOBAL spg_i32 *faulty)
{
    const spg_i64 at = spg_global_id();
    if (at >= count)
        return;
    const spg_i64 triplet = order ? order[at] : at;
    const spg_u64 major = (spg_u64)majors[triplet] - (spg_u64)base;
    const spg_u64 minor = (spg_u64)minors[triplet] - (spg_u64)base;
    if (major >= (spg_u64)major_limit || minor >= (spg_u64)minor_limit)
        spg_fetch_max_i32(faulty, 1);
    keys[at] = minor_bits > 0 ? major << minor_bits | minor : major;
}

SPG_FUNCTION void mark_runs(SPG_GLOBAL const spg_u64 *keys, SPG_GLOBAL const spg_index *order,
                            SPG_GLOBAL const spg_index *unpacked, spg_index count,
                            SPG_GLOBAL spg_index *starts_run)
{
    const spg_i64 at = spg_global_id();
    if (at < count)
        starts_run[at] = at == 0 || keys[at] != keys[at - 1] ||
                         (unpacked && unpacked[order[at]] != unpacked[order[at - 1]]);
}

/* `ranks` counts the runs that start before each place. */
SPG_FUNCTION void list_runs(SPG_GLOBAL const spg_u64 *keys, SPG_GLOBAL const spg_index *order,
                            SPG_GLOBAL const spg_index *unpacked, spg_index count,
                            SPG_GLOBAL const spg_index *ranks, spg_index base, spg_i32 minor_bits,
                            SPG_GLOBAL spg_index *majors, SPG_GLOBAL spg_index *minors,
                            SPG_GLOBAL spg_index *runs)
{
    const spg_i64 at = spg_global_id();
    if (at == count)
        runs[ranks[at]] = count;
    if (at >= count || ranks[at + 1] == ranks[at])
        return;
    const spg_index k = ranks[at];
    const spg_u64 key = keys[at];
    runs[k] = (spg_index)at;
    majors[k] = (spg_index)(unpacked ? key : key >> minor_bits);
    minors[k] =
        unpacked ? unpacked[order[at]] - base : (spg_index)(key & (((spg_u64)1 << minor_bits) - 1));
}
