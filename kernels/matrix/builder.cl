/* Adds each triplet to its entry. The pattern comes as stored, so `transposed` for CSC. The name is
 * the one that an error is reported under. */
SPG_FUNCTION void spg_builder_finish_into(spg_report report, spg_csr_in stored, spg_i32 transposed,
                                          SPG_GLOBAL const spg_index *rows,
                                          SPG_GLOBAL const spg_index *cols,
                                          SPG_GLOBAL const spg_value *values, spg_i64 count,
                                          SPG_GLOBAL spg_value *sums)
{
    const spg_i64 at = spg_global_id();
    if (at >= count)
        return;
    const spg_csr_in watched = spg_make_csr_in_watched_(report, stored);
    spg_add_to_entry_(sums, spg_insist_(watched, transposed, rows[at], cols[at]), values[at]);
}
