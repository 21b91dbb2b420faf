/* Evaluating a table in bulk. It follows the source generated for the table, named `table`. */

/* A target is a function, or -1 - k for term k of the functions that are sums of pieces. A value in
 * doubt leaves this evaluation's stamp in `doubted`, for redo.cl. */
SPG_FUNCTION void evaluate_pieces(spg_functions_in functions, SPG_GLOBAL const spg_i32 *targets,
                                  spg_i32 count, SPG_GLOBAL const spg_real *x,
                                  SPG_GLOBAL spg_real *y, SPG_GLOBAL spg_real *terms,
                                  SPG_GLOBAL spg_i32 *doubted, spg_i32 stamp)
{
    if (spg_global_id() >= count)
        return;
    const spg_i32 place = (spg_i32)spg_global_id();
    const spg_i32 target = targets[place];
    const spg_real value = spg_piece_of_table(spg_piece_at_(functions, place, x));
    if (target >= 0)
        y[target] = value;
    else
        terms[-1 - target] = value;
    if (!spg_in_range_(value))
        spg_fetch_max_i32(doubted, stamp);
}

/* The shapes from `rare` on share a key. */
SPG_FUNCTION void key_by_shape(spg_functions_in functions, SPG_GLOBAL const spg_index *list,
                               spg_i64 count, spg_i32 rare, SPG_GLOBAL spg_i32 *keys)
{
    const spg_i64 k = spg_global_id();
    if (k >= count)
        return;
    const spg_index i = list[k];
    keys[k] = rare;
    if (i >= 0 && i < spg_length(functions))
        keys[k] =
            min(rare,
                functions.spg_shape_at_
                    [functions.spg_places_[functions.spg_starts_ ? functions.spg_starts_[i] : i]]);
}

SPG_FUNCTION void evaluate_list(spg_functions_in functions, SPG_GLOBAL const spg_index *list,
                                SPG_GLOBAL const spg_index *order, spg_vector_in x,
                                spg_vector_inout y)
{
    if (spg_global_id() >= spg_length(y))
        return;
    const spg_i64 k = order ? order[spg_global_id()] : spg_global_id();
    SPG_AT(y, k) = table(functions, list[k], x);
}
