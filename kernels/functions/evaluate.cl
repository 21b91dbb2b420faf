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

/* One level of a table of inner sums, whose values follow the variables. A value in doubt is not
 * finite, and so puts in doubt the pieces that use it. */
SPG_FUNCTION void evaluate_inner_sums(spg_functions_in sums, spg_i32 begin, spg_i32 end,
                                      SPG_GLOBAL spg_real *point)
{
    const spg_i64 i = begin + spg_global_id();
    if (i >= end)
        return;
    spg_real sum = 0;
    for (spg_i64 k = spg_first_piece_(sums, i); k < spg_first_piece_(sums, i + 1); k++)
        sum += spg_piece_of_table(spg_piece_at_(sums, sums.spg_places_[k], point));
    point[sums.spg_variables_ + i] = sum;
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
        keys[k] = min(
            rare, functions.spg_shape_at_[functions.spg_places_[spg_first_piece_(functions, i)]]);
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
