/* What the library's kernels rely on in shuffles and native atomics; see proof.c. */

#if SPG_SHUFFLE_WIDTH > 1
/* Each team takes another number of turns, as teams with rows of their own do. */
SPG_FUNCTION bool shuffles_work(spg_team team, SPG_LOCAL spg_i32 *notes)
{
    const spg_i32 id = spg_local_id();
    bool good = spg_any_lane_(id % SPG_SHUFFLE_WIDTH == 1) & !spg_any_lane_(id < 0);
    for (spg_i32 step = 1; step < SPG_SHUFFLE_WIDTH; step *= 2)
        good &= spg_shuffle_i32_(7 * id, id ^ step) == 7 * (id ^ step);
    for (spg_i32 turn = 0; turn <= spg_team_in_group(); turn++) {
        notes[id] = id + turn;
        spg_team_barrier();
        good &= notes[id ^ 1] == (id ^ 1) + turn;
        good &= spg_team_sum_i32(team, turn + 1) == (turn + 1) * SPG_TEAM_WIDTH;
        spg_team_barrier();
    }
    return good;
}
#else
SPG_FUNCTION bool shuffles_work(spg_team team, SPG_LOCAL spg_i32 *notes) { return true; }
#endif

/* A work-item that finds all well adds 1 to the two sums, and leaves 1 at its own place. */
SPG_FUNCTION void prove_paths(spg_team team, SPG_LOCAL spg_i32 *notes, SPG_GLOBAL float *narrow,
                              SPG_GLOBAL spg_real *wide, SPG_GLOBAL spg_i32 *marks)
{
    if (spg_local_id() >= SPG_GROUP_SIZE || !shuffles_work(team, notes))
        return;
    spg_atomic_add_f32(narrow, 1);
    spg_atomic_add_real(wide, 1);
    marks[spg_global_id()] = spg_atomic_load_f32(narrow) >= 1 && spg_atomic_load_real(wide) >= 1;
}
