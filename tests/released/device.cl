/* Every public name of the released device headers, used as a released program may use it. Lines
 * are added here and never changed: if one stops compiling or holding, a user's kernel has too.
 * A failed expectation leaves its line in *failed. */
#define EXPECT(condition) spg_fetch_max_i32(failed, (condition) ? 0 : __LINE__)
#define IS(value, real) (spg_re(value) == (real) && spg_im(value) == 0)
#define V(real) spg_from_real(real)

SPG_FUNCTION void settings(SPG_GLOBAL spg_i32 *SPG_RESTRICT failed)
{
    EXPECT(sizeof(spg_i8) == 1 && sizeof(spg_i16) == 2 && sizeof(spg_i32) == 4);
    EXPECT(sizeof(spg_u8) == 1 && sizeof(spg_u16) == 2 && sizeof(spg_u32) == 4);
    EXPECT(sizeof(spg_i64) == 8 && sizeof(spg_u64) == 8 && sizeof(spg_c32) == 8);
    EXPECT(8 * sizeof(spg_real) == SPG_VALUE_BITS && 8 * sizeof(spg_index) == SPG_INDEX_BITS);
    EXPECT(sizeof(spg_value) == (1 + SPG_COMPLEX) * sizeof(spg_real));
    EXPECT(SPG_TEAMS_PER_GROUP * SPG_TEAM_WIDTH == SPG_GROUP_SIZE && SPG_CHECKED == WANTS_CHECKS);
    EXPECT(SPG_SHUFFLE_WIDTH >= SPG_HAS_PTX && SPG_TEAM_SLOTS > 0 && sizeof(spg_team_slot) > 0);
    EXPECT(SPG_EPSILON > 0 && isinf(SPG_INFINITY) && isnan(SPG_NAN));
    EXPECT(SPG_INDEX_MAX >> (SPG_INDEX_BITS - 2) == 1);
    EXPECT(spg_global_id() == spg_group_id() * SPG_GROUP_SIZE + spg_local_id());
    EXPECT(spg_global_size() == spg_group_count() * SPG_GROUP_SIZE);
    EXPECT(sizeof("%" SPG_PRI_INDEX) > 2 && sizeof("%" SPG_PRI_I64) > 2);
#if SPG_HAS_F64
    EXPECT(sizeof(spg_c64) == 16 && spg_f64_of_bits(spg_bits_of_f64(1.5)) == 1.5);
#endif
    EXPECT(spg_f32_of_bits(spg_bits_of_f32(1.5f)) == 1.5f);
    EXPECT(spg_popcount(7u) == 3 && spg_leading_zeros(1u) == 31);
    EXPECT(SPG_MIN(2, 3) == 2 && SPG_MAX(2, 3) == 3);
    EXPECT(spg_is_zero(spg_zero()) && spg_is_finite(spg_one()) && IS(spg_make(2, 0), 2));
    EXPECT(IS(spg_add(V(2), V(3)), 5) && IS(spg_sub(V(2), V(3)), -1) && IS(spg_neg(V(2)), -2));
    EXPECT(IS(spg_mul(V(2), V(3)), 6) && IS(spg_div(V(4), V(2)), 2) && IS(spg_conj(V(2)), 2));
    EXPECT(IS(spg_mul_add(V(2), V(3), V(4)), 10) && IS(spg_scale(2, V(3)), 6));
    EXPECT(spg_abs(V(-2)) == 2 && spg_abs2(V(-2)) == 4);
}

/* A, C and X hold [2 4; 0 6], x holds (1, 10), and s holds (0, 3). */
SPG_FUNCTION void reading(SPG_GLOBAL spg_i32 *failed, spg_report report, spg_csr_in A, spg_csc_in C,
                          spg_dense_in X, spg_vector_in x, spg_sparse_vector_in s)
{
    SPG_FOR_NONZEROS (A, i, j, k)
        EXPECT(IS(spg_entry(A, k), spg_re(SPG_AT2(X, i, j))));
    SPG_FOR_NONZEROS_AT(s, i, k)
    EXPECT(i == 1 && spg_position(s, k) == 1);
    EXPECT(spg_rows(A) == 2 && spg_cols(C) == 2 && spg_nnz(A) == 3 && spg_length(x) == 2);
    EXPECT(spg_row_begin(A, 1) == 2 && spg_row_end(A, 1) == 3 && spg_col(A, 1) == 1);
    EXPECT(spg_col_begin(C, 1) == 1 && spg_col_end(C, 1) == 3 && spg_row(C, 1) == 0);
    EXPECT(spg_find(A, 1, 0) == -1 && IS(spg_get(C, 0, 1), 4) && IS(spg_entry_or_zero(A, -1), 0));
    EXPECT(spg_find_at(s, 1) == 0 && IS(spg_get_at(s, 1), 3) && IS(SPG_AT(x, 1), 10));
    EXPECT(spg_check_index(report, 1, 2));
    const spg_line row = spg_row_line(A, 0);
    EXPECT(IS(spg_line_dot(row, x), 42) && IS(spg_line_dot(spg_col_line(C, 1), x), 64));
    EXPECT(IS(spg_line_dot(spg_row_line_if(A, 0, false), x), 0));
    EXPECT(IS(spg_line_dot(spg_col_line_if(C, 0, true), x), 2));
    spg_i32 visits = 0;
    SPG_FOR_ROW (A, 0, k)
        visits += 1;
    SPG_FOR_COL (C, 0, k)
        visits += 10;
    SPG_FOR_LINE (row, k)
        visits += 100;
    SPG_FOR_UNION (row, spg_vector_line(s), j, ka, kb)
        visits += kb < 0 ? 1000 : 2000;
    SPG_FOR_INTERSECTION (row, spg_vector_line(s), j, ka, kb)
        visits += 10000;
    SPG_UNROLL
    for (spg_i32 i = 0; i < 2; i++)
        visits += 100000;
    EXPECT(visits == 213212);
}

/* The same operands; the host looks at what they become. */
SPG_FUNCTION void writing(spg_csr_inout A, spg_csc_inout C, spg_dense_inout X, spg_vector_inout x,
                          spg_sparse_vector_inout s, spg_builder_inout B)
{
    if (spg_global_id() > 0)
        return;
    spg_set(A, 0, 0, V(1));
    spg_accumulate(C, 0, 0, V(-1));
    SPG_AT2(X, 0, 0) = V(1);
    spg_set_at(s, 1, V(4));
    spg_accumulate_at(s, 1, V(1));
    spg_line_axpy(V(2), spg_vector_line(s), x);
    SPG_FOR_ROW (A, 0, k)
        spg_append(B, 0, spg_col(A, k), spg_entry(A, k));
    spg_append(B, 1, 1, V(6));
}

#define EXPECT_OF(unit, size, lane, T) \
    { \
        spg_##T total; \
        EXPECT(spg_##unit##_sum_##T(team, 1) == size); \
        EXPECT(spg_##unit##_scan_##T(team, 1, &total) == lane); \
        EXPECT(spg_##unit##_broadcast_##T(team, lane + total, 0) == size); \
        EXPECT(spg_##unit##_min_##T(team, lane) == 0); \
        EXPECT(spg_##unit##_max_##T(team, lane) == size - 1); \
    }

/* One team adds row 0 of A to y. */
SPG_FUNCTION void teams(SPG_GLOBAL spg_i32 *failed, spg_team team, spg_csr_in A, spg_vector_in x,
                        spg_vector_inout y)
{
    const spg_i32 lane = (spg_i32)spg_team_lane();
    const spg_i32 item = (spg_i32)spg_local_id();
    spg_value sum;
    EXPECT(spg_team_id() == spg_group_id() * SPG_TEAMS_PER_GROUP + spg_team_in_group());
    EXPECT(spg_team_count() == spg_group_count() * SPG_TEAMS_PER_GROUP);
    EXPECT(spg_re(spg_team_sum(team, V(1))) == SPG_TEAM_WIDTH);
    EXPECT(spg_re(spg_team_scan(team, V(1), &sum)) == lane);
    EXPECT(spg_re(spg_team_broadcast(team, sum, 0)) == SPG_TEAM_WIDTH);
    EXPECT(spg_re(spg_group_sum(team, V(1))) == SPG_GROUP_SIZE);
    EXPECT(spg_re(spg_group_scan(team, V(1), &sum)) == item);
    EXPECT(spg_re(spg_group_broadcast(team, sum, 0)) == SPG_GROUP_SIZE);
    const spg_line row = spg_row_line_if(A, 0, spg_team_id() == 0);
    EXPECT(spg_re(spg_team_line_dot(team, row, x)) == (spg_team_id() == 0 ? 42 : 0));
    spg_team_line_axpy(V(1), row, y);
    SPG_TEAM_FOR_LINE (row, k)
        EXPECT(k < 2);
    spg_team_barrier();
}

SPG_FUNCTION void typed_teams(SPG_GLOBAL spg_i32 *failed, spg_team team)
{
    EXPECT_OF(team, SPG_TEAM_WIDTH, spg_team_lane(), real);
    EXPECT_OF(team, SPG_TEAM_WIDTH, spg_team_lane(), index);
    EXPECT_OF(team, SPG_TEAM_WIDTH, spg_team_lane(), i32);
    EXPECT_OF(team, SPG_TEAM_WIDTH, spg_team_lane(), i64);
}

SPG_FUNCTION void typed_groups(SPG_GLOBAL spg_i32 *failed, spg_team team)
{
    EXPECT_OF(group, SPG_GROUP_SIZE, spg_local_id(), real);
    EXPECT_OF(group, SPG_GROUP_SIZE, spg_local_id(), index);
    EXPECT_OF(group, SPG_GROUP_SIZE, spg_local_id(), i32);
    EXPECT_OF(group, SPG_GROUP_SIZE, spg_local_id(), i64);
}

/* `room` is zeros, and each type has 16 bytes of it. */
SPG_FUNCTION void atomics(SPG_GLOBAL spg_i32 *failed, SPG_GLOBAL spg_i64 *room,
                          SPG_LOCAL spg_i32 *near)
{
    spg_barrier();
    if (spg_global_id() > 0)
        return;
    SPG_GLOBAL spg_i32 *const word = (SPG_GLOBAL spg_i32 *)room;
    EXPECT(spg_fetch_add_i32(word, 5) == 0 && spg_fetch_min_i32(word, 3) == 5);
    EXPECT(spg_fetch_max_i32(word, 4) == 3 && spg_compare_swap_i32(word, 4, 8) == 4);
    EXPECT(spg_fetch_or_u32((SPG_GLOBAL spg_u32 *)word, 1) == 8);
    near[0] = 0;
    EXPECT(spg_local_fetch_add_i32(near, 5) == 0 && spg_local_fetch_min_i32(near, 3) == 5);
    EXPECT(spg_local_fetch_max_i32(near, 4) == 3 && spg_local_compare_swap_i32(near, 4, 8) == 4);
    EXPECT(spg_local_fetch_or_u32((SPG_LOCAL spg_u32 *)near, 1) == 8);
    spg_atomic_add_f32((SPG_GLOBAL float *)(room + 2), 2);
    EXPECT(spg_atomic_load_f32((SPG_GLOBAL float *)(room + 2)) == 2);
    spg_atomic_add((SPG_GLOBAL spg_value *)(room + 4), V(2));
    EXPECT(IS(spg_atomic_load((SPG_GLOBAL spg_value *)(room + 4)), 2));
    spg_atomic_add_real((SPG_GLOBAL spg_real *)(room + 6), 2);
    EXPECT(spg_atomic_load_real((SPG_GLOBAL spg_real *)(room + 6)) == 2);
    spg_atomic_max_f32((SPG_GLOBAL float *)(room + 2), 5);
    spg_atomic_min_f32((SPG_GLOBAL float *)(room + 2), 4);
    EXPECT(spg_atomic_load_f32((SPG_GLOBAL float *)(room + 2)) == 4);
    spg_atomic_min_real((SPG_GLOBAL spg_real *)(room + 6), -5);
    spg_atomic_max_real((SPG_GLOBAL spg_real *)(room + 6), -4);
    EXPECT(spg_atomic_load_real((SPG_GLOBAL spg_real *)(room + 6)) == -4);
#if SPG_HAS_ATOMICS64 || SPG_INDEX_BITS == 32
    SPG_GLOBAL spg_index *const index = (SPG_GLOBAL spg_index *)(room + 8);
    EXPECT(spg_fetch_add_index(index, 5) == 0 && spg_fetch_min_index(index, 3) == 5);
    EXPECT(spg_fetch_max_index(index, 4) == 3 && spg_compare_swap_index(index, 4, 8) == 4);
#endif
#if SPG_HAS_ATOMICS64
    EXPECT(spg_fetch_add_i64(room + 10, 5) == 0 && spg_fetch_min_i64(room + 10, 3) == 5);
    EXPECT(spg_fetch_max_i64(room + 10, 4) == 3 && spg_compare_swap_i64(room + 10, 4, 8) == 4);
#endif
#if SPG_HAS_ATOMICS64 && SPG_HAS_F64
    spg_atomic_add_f64((SPG_GLOBAL double *)(room + 12), 2);
    EXPECT(spg_atomic_load_f64((SPG_GLOBAL double *)(room + 12)) == 2);
    spg_atomic_max_f64((SPG_GLOBAL double *)(room + 12), 5);
    spg_atomic_min_f64((SPG_GLOBAL double *)(room + 12), 4);
    EXPECT(spg_atomic_load_f64((SPG_GLOBAL double *)(room + 12)) == 4);
#endif
}

/* Views over a kernel's own pointers: the arrays of the 1 × 1 matrix [7]. */
SPG_FUNCTION void makers(SPG_GLOBAL spg_i32 *failed, SPG_GLOBAL const spg_index *zero_one,
                         SPG_GLOBAL spg_value *seven)
{
    const spg_vector_in x = spg_make_vector_in(seven, 1);
    const spg_vector_inout y = spg_make_vector_inout(seven, 1);
    const spg_dense_in X = spg_make_dense_in(seven, 1, 1, 1, 1);
    const spg_dense_inout Y = spg_make_dense_inout(seven, 1, 1, 1, 1);
    const spg_csr_in A = spg_make_csr_in(zero_one, zero_one, seven, 1, 1, 1, 0);
    const spg_csr_inout B = spg_make_csr_inout(zero_one, zero_one, seven, 1, 1, 1, 0);
    const spg_csc_in C = spg_make_csc_in(zero_one, zero_one, seven, 1, 1, 1, 0);
    const spg_csc_inout D = spg_make_csc_inout(zero_one, zero_one, seven, 1, 1, 1, 0);
    const spg_sparse_vector_in s = spg_make_sparse_vector_in(zero_one, seven, 1, 1, 0);
    const spg_sparse_vector_inout t = spg_make_sparse_vector_inout(zero_one, seven, 1, 1, 0);
    EXPECT(IS(SPG_AT(x, 0), 7) && IS(SPG_AT(y, 0), 7));
    EXPECT(IS(SPG_AT2(X, 0, 0), 7) && IS(SPG_AT2(Y, 0, 0), 7));
    EXPECT(IS(spg_get(A, 0, 0), 7) && IS(spg_get(B, 0, 0), 7));
    EXPECT(IS(spg_get(C, 0, 0), 7) && IS(spg_get(D, 0, 0), 7));
    EXPECT(IS(spg_get_at(s, 0), 7) && IS(spg_get_at(t, 0), 7));
}
