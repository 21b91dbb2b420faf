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
    const int64_t unit = types.index == SPG_I64 ? 1L << 33 : 7;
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

const test_case test_cases[] = {
    CASE(teams_reduce_scan_and_broadcast, EVERY_WIDTH),
    CASE(groups_do_the_same, 0),
    CASE(teams_may_be_narrower_than_a_warp, 0),
    CASE(atomics_serve_every_type, 0),
    {0},
};
