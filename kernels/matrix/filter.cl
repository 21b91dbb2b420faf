/* `places` is the scan of the flags: it steps up after each entry that is kept. */
SPG_FUNCTION void keep_flagged(spg_csr_in A, SPG_GLOBAL const spg_index *places,
                               SPG_GLOBAL spg_index *starts, SPG_GLOBAL spg_index *indices,
                               SPG_GLOBAL spg_value *values)
{
    const spg_i64 i = spg_global_id();
    if (i <= spg_rows(A))
        starts[i] = places[spg_row_begin(A, i)];
    if (i < spg_nnz(A) && places[i + 1] != places[i]) {
        indices[places[i]] = spg_col(A, i);
        values[places[i]] = spg_entry(A, i);
    }
}
