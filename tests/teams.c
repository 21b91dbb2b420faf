/* Collective operations and atomics, as users' kernels call them. */
#include "support/programs.h"

#include <math.h>

enum { SUM, SCAN, TOTAL, BROADCAST, SMALLEST, LARGEST, RESULTS };

/* SCOPE is team or group; NUMBER and T are a kind of number and its type. */
static const char collective_source[] =
    "#define JOIN(scope, name, kind) spg_##scope##_##name##kind\n"
    "#define CALL(scope, name, kind) JOIN(scope, name, kind)\n"
    "SPG_FUNCTION void of_values(spg_team team, spg_vector_in x, spg_i32 lane, spg_dense_inout Y)\n"
    "{ const spg_i64 i = spg_global_id(); spg_value total;\n"
    "  SPG_AT2(Y, i, 0) = CALL(SCOPE, sum, )(team, SPG_AT(x, i));\n"
    "  SPG_AT2(Y, i, 1) = CALL(SCOPE, scan, )(team, SPG_AT(x, i), &total);\n"
    "  SPG_AT2(Y, i, 2) = total;\n"
    "  SPG_AT2(Y, i, 3) = CALL(SCOPE, broadcast, )(team, SPG_AT(x, i), lane); }\n"
    "SPG_FUNCTION void of_numbers(spg_team team, spg_vector_in x, spg_i32 lane, spg_dense_inout "
    "Y)\n"
    "{ const spg_i64 i = spg_global_id(); const T mine = (T)spg_re(SPG_AT(x, i)); T total;\n"
    "  SPG_AT2(Y, i, 0) = spg_from_real(CALL(SCOPE, sum_, NUMBER)(team, mine));\n"
    "  SPG_AT2(Y, i, 1) = spg_from_real(CALL(SCOPE, scan_, NUMBER)(team, mine, &total));\n"
    "  SPG_AT2(Y, i, 2) = spg_from_real(total);\n"
    "  SPG_AT2(Y, i, 3) = spg_from_real(CALL(SCOPE, broadcast_, NUMBER)(team, mine, lane));\n"
    "  SPG_AT2(Y, i, 4) = spg_from_real(CALL(SCOPE, min_, NUMBER)(team, mine));\n"
    "  SPG_AT2(Y, i, 5) = spg_from_real(CALL(SCOPE, max_, NUMBER)(team, mine)); }";

static number *expected_results(const number *x, int64_t count, int width, int lane)
{
    number *const results = allocate(count * RESULTS, sizeof(number));
    for (int64_t i = 0; i < count; i++) {
        const int64_t first = i - i % width;
        number *const mine = results + i;
        mine[BROADCAST * count] = x[first + lane];
        mine[SMALLEST * count] = mine[LARGEST * count] = x[i];
        for (int64_t other = first; other < first + width; other++) {
            mine[TOTAL * count] = mine[SUM * count] += x[other];
            mine[SCAN * count] += other < i ? x[other] : 0;
            mine[SMALLEST * count] = fmin(creal(mine[SMALLEST * count]), creal(x[other]));
            mine[LARGEST * count] = fmax(creal(mine[LARGEST * count]), creal(x[other]));
        }
    }
    return results;
}

/* `kind` is NULL for values. The inputs are whole multiples of `unit`, so results are exact. */
static void check_collectives(spg_context *context, spg_type type, bool whole_group,
                              const char *kind, double unit)
{
    const spg_context_info shape = info_of(context);
    const int width = whole_group ? shape.group_size : shape.team_width;
    const int lane = width * 2 / 3;
    const int64_t count = 3L * shape.group_size;
    note("%s over %d", kind ? kind : "values", width);
    number *const x = allocate(count, sizeof(number));
    for (int64_t i = 0; i < count; i++)
        x[i] = unit * (double)(random_below(2001) - 1000) +
               I * (double)(is_complex(type) ? random_below(99) : 0);
    spg_program *const program =
        make_program(context, (type_pair){type, SPG_I32}, collective_source);
    OK(spg_program_define_text(program, "SCOPE", whole_group ? "group" : "team"));
    OK(spg_program_define_text(program, "NUMBER", kind ? kind : "real"));
    OK(spg_program_define_text(program, "T", format_text("spg_%s", kind ? kind : "real")));
    spg_dense *const Y = make_dense(context, type, count, RESULTS, SPG_COLUMN_MAJOR, 0,
                                    repeated(NAN, count * RESULTS));
    OK(LAUNCH(program, kind ? "of_numbers" : "of_values", count / shape.team_width, spg_arg_team(),
              spg_in_vector(make_vector(context, type, count, x)), spg_arg_i32(lane),
              spg_inout_dense(Y)));
    CHECK_EQUAL(download(Y), expected_results(x, count, width, lane),
                count * (kind ? RESULTS : SMALLEST));
}

static void teams_reduce_scan_and_broadcast(spg_context *context)
{
    check_collectives(context, usable(context, SPG_C64), false, NULL, 1);
    check_collectives(context, SPG_F32, false, "real", 0.25);
    if (has_natural_width(context))
        check_collectives(context, SPG_F32, false, "i32", 1);
}

static void groups_do_the_same(spg_context *context)
{
    check_collectives(context, SPG_C32, true, NULL, 1);
    check_collectives(context, usable(context, SPG_F64), true, "i64", 0x1p30);
    check_collectives(context, SPG_F32, true, "index", 1);
}

static void teams_may_be_narrower_than_a_warp(spg_context *context)
{
    spg_context_options options;
    OK(spg_context_options_init(&options, sizeof options));
    options.team_width = 4;
    check_collectives(another_context(context, &options), SPG_F32, false, "index", 1);
}

static const char atomics_source[] =
    "SPG_FUNCTION void contend(spg_vector_inout sum, SPG_GLOBAL spg_index *n) {\n"
    "    const spg_index id = (spg_index)spg_global_id();\n"
    "    if (id >= 3000) return;\n"
    "    spg_atomic_add(&SPG_AT(sum, id % 2), spg_make(1, -2));\n"
    "    spg_fetch_add_index(n + 4 + spg_fetch_add_index(n, 1), 1);\n"
    "    spg_fetch_min_index(n + 1, -UNIT * id);\n"
    "    spg_fetch_max_index(n + 2, UNIT * id);\n"
    "    if (spg_compare_swap_index(n + 3, 0, UNIT) == 0) spg_atomic_add(&SPG_AT(sum, 2), "
    "spg_one());\n"
    "}";

static void check_atomics(spg_context *context, type_pair types)
{
    const int64_t unit = types.index == SPG_I64 ? 1LL << 33 : 7;
    spg_program *const program = make_program(context, types, atomics_source);
    OK(spg_program_define_integer(program, "UNIT", unit));
    spg_vector *const sum = make_vector(context, types.value, 3, NULL);
    spg_buffer *const counters = make_buffer(context, types.index, 3004, NULL);
    OK(LAUNCH(program, "contend", 3000, spg_inout_vector(sum), spg_inout_buffer(counters)));
    const number half = is_complex(types.value) ? 1500 - 3000 * I : 1500;
    CHECK_EQUAL(download(sum), ((number[]){half, half, 1}), 3);
    const int64_t *const n = unpack_indices(types.index, 3004, download_buffer(counters), 0);
    CHECK(n[0] == 3000 && n[1] == -2999 * unit && n[2] == 2999 * unit && n[3] == unit);
    for (int ticket = 0; ticket < 3000; ticket++)
        CHECK(n[4 + ticket] == 1);
}

static void atomics_serve_every_type(spg_context *context)
{
    check_atomics(context, type_pairs[1]);
    if (!device_of(context).has_atomics64)
        skip("the device has no 64-bit atomics");
    check_atomics(context, usable_pair(context, 0));
    check_atomics(context, usable_pair(context, 2));
    check_atomics(context, usable_pair(context, 3));
}

/* Work-item i offers terms[i] to the bounds of set i % 5. */
static const char bounds_source[] =
    "SPG_FUNCTION void bound(spg_vector_in terms, spg_vector_inout low, spg_vector_inout high) {\n"
    "    const spg_i64 i = spg_global_id();\n"
    "    if (i >= spg_length(terms)) return;\n"
    "    spg_atomic_min_real(&SPG_AT(low, i % 5), SPG_AT(terms, i));\n"
    "    spg_atomic_max_real(&SPG_AT(high, i % 5), SPG_AT(terms, i));\n"
    "}";

/* The sets hold mixed signs, positives, negatives, both zeros, and a NaN among others. */
static void check_bounds(spg_context *context, spg_type type)
{
    enum { TERMS = 1500 };
    number *const terms = random_numbers(type, TERMS);
    number low[5] = {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};
    number high[5] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
    spg_vector *const least = make_vector(context, type, 5, low);
    spg_vector *const most = make_vector(context, type, 5, high);
    for (int i = 0; i < TERMS; i++) {
        const double any = creal(terms[i]);
        const double sets[] = {any, fabs(any), -fabs(any), copysign(0, any), i == 704 ? NAN : any};
        terms[i] = sets[i % 5];
        low[i % 5] = fmin(creal(low[i % 5]), sets[i % 5]);
        high[i % 5] = fmax(creal(high[i % 5]), sets[i % 5]);
    }
    OK(LAUNCH(make_program(context, (type_pair){type, SPG_I32}, bounds_source), "bound", TERMS,
              spg_in_vector(make_vector(context, type, TERMS, terms)), spg_inout_vector(least),
              spg_inout_vector(most)));
    CHECK_EQUAL(download(least), low, 4);
    CHECK_EQUAL(download(most), high, 4);
    CHECK(signbit(creal(download(least)[3])) && !signbit(creal(download(most)[3])));
    CHECK(isnan(creal(download(least)[4])) && isnan(creal(download(most)[4])));
}

static void atomics_bound_real_numbers(spg_context *context)
{
    check_bounds(context, SPG_F32);
    need_f64(context);
    if (!device_of(context).has_atomics64)
        skip("the device has no 64-bit atomics");
    check_bounds(context, SPG_F64);
}

static void launches_count_in_groups(spg_context *context)
{
    spg_program *const program = make_program(
        context, (type_pair){SPG_F32, SPG_I32},
        "SPG_FUNCTION void count(spg_team team, SPG_GLOBAL spg_i32 *n)\n"
        "{ if (spg_local_id() == 0) spg_fetch_add_i32(n, 1 + 100 * (spg_i32)spg_group_count()); }");
    spg_buffer *const n = make_buffer(context, SPG_I32, 1, NULL);
    const spg_arg args[] = {spg_arg_team(), spg_inout_buffer(n)};
    OK(spg_launch_groups(program, "count", 0, args, COUNT(args), NULL));
    OK(spg_launch_groups(program, "count", 7, args, COUNT(args), NULL));
    CHECK(*(int32_t *)download_buffer(n) == 7 * 701);
}

const test_case test_cases[] = {
    CASE(teams_reduce_scan_and_broadcast, EVERY_WIDTH),
    CASE(groups_do_the_same, 0),
    CASE(teams_may_be_narrower_than_a_warp, 0),
    CASE(atomics_serve_every_type, 0),
    CASE(atomics_bound_real_numbers, 0),
    CASE(launches_count_in_groups, BOTH_SHAPES),
    {0},
};
