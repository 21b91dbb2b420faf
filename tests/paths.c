/* What a device only claims: the proof of its fast paths, and the groups that a kernel can have. */
#include "core/context.h"
#include "support/programs.h"

#include <math.h>
#include <stdlib.h>

static const spgi_backend *real;
static spgi_backend tapped;

static void tap(spg_context *context)
{
    real = context->backend;
    tapped = *real;
    context->backend = &tapped;
}

static spg_context *claiming_context(spg_context *like)
{
    if (like->capabilities.inline_ptx)
        skip("NVIDIA's assembly needs no proof");
    spg_context *const context = another_context(like, NULL);
    context->capabilities.loads_atomically = true;
    return context;
}

static void check_team_sums(spg_context *context)
{
    enum { N = 256 };
    spg_program *const program = make_program(
        context, (type_pair){SPG_F32, SPG_I32},
        "SPG_FUNCTION void sum(spg_team team, spg_vector_inout y)\n"
        "{ SPG_AT(y, spg_global_id()) = spg_team_sum(team, SPG_AT(y, spg_global_id())); }");
    spg_vector *const y = make_vector(context, SPG_F32, N, repeated(1, N));
    const spg_launch_options options = {sizeof options, .team_width = 32};
    OK(spg_launch(program, "sum", N / 32, (spg_arg[]){spg_arg_team(), spg_inout_vector(y)}, 2,
                  &options));
    CHECK_EQUAL(download(y), repeated(32, N), N);
}

static void a_path_that_works_is_kept(spg_context *context)
{
    const char *const expected = getenv("SPARSEGPU_SHUFFLE_WIDTH");
    if (expected)
        CHECK(device_of(context).shuffle_width == strtol(expected, NULL, 10));
    spg_context *const claiming = claiming_context(context);
    OK(spgi_prove_paths(claiming));
    CHECK(claiming->capabilities.loads_atomically && info_of(claiming).kernels_compiled == 0);
    CHECK(device_of(claiming).shuffle_width == device_of(context).shuffle_width);
}

static void shuffles_that_do_not_compile_are_given_up(spg_context *context)
{
    if (context->capabilities.sub_groups == SPGI_AMD_SUB_GROUPS)
        skip("AMD's shuffles do compile here");
    spg_context *const claiming = claiming_context(context);
    claiming->capabilities.sub_groups = SPGI_AMD_SUB_GROUPS;
    claiming->capabilities.fixes_width = true;
    claiming->info.shuffle_width = 64;
    OK(spgi_prove_paths(claiming));
    CHECK(device_of(claiming).shuffle_width == 1 && claiming->capabilities.loads_atomically);
    check_team_sums(claiming);
}

static spg_status do_nothing(spgi_device *device, spgi_module *module, spgi_grid grid,
                             const spgi_parameter *parameters, int32_t count)
{
    (void)device, (void)module, (void)grid, (void)parameters, (void)count;
    return SPG_OK;
}

static void paths_with_wrong_results_are_given_up(spg_context *context)
{
    spg_context *const claiming = claiming_context(context);
    tap(claiming);
    tapped.launch = do_nothing;
    const spg_status status = spgi_prove_paths(claiming);
    claiming->backend = real;
    OK(status);
    const spgi_capabilities *const has = &claiming->capabilities;
    CHECK(!has->loads_atomically && !has->adds_f32 && !has->adds_f64 && !has->sub_groups);
    check_team_sums(claiming);
}

static spgi_module_limits small_groups(spgi_device *device, spgi_module *module)
{
    (void)device, (void)module;
    return (spgi_module_limits){.group_size = 24};
}

static spg_status refuse_large_groups(spgi_device *device, spgi_module *module, spgi_grid grid,
                                      const spgi_parameter *parameters, int32_t count)
{
    return grid.group_size > 24 ? SPGI_FAIL(SPG_ERROR_BACKEND, "too large")
                                : real->launch(device, module, grid, parameters, count);
}

static void a_kernel_is_rebuilt_for_smaller_groups(spg_context *context)
{
    enum { N = 100 };
    spg_context *const limited = another_context(context, NULL);
    tap(limited);
    tapped.limits = small_groups;
    tapped.launch = refuse_large_groups;
    limited->capabilities.limits_kernels = true;
    spg_program *const program = make_program(
        limited, (type_pair){SPG_F32, SPG_I32},
        "SPG_FUNCTION void add(spg_vector_inout y)\n"
        "{ if (spg_global_id() < spg_length(y)) SPG_AT(y, spg_global_id()) += SPG_GROUP_SIZE; }");
    spg_vector *const y = make_vector(limited, SPG_F32, N, repeated(0, N));
    const spg_arg args[] = {spg_inout_vector(y)};
    spg_kernel_info info;
    OK(spg_launch(program, "add", N, args, 1, NULL));
    CHECK_EQUAL(download(y), repeated(16, N), N);
    spg_buffer *converted;
    OK(spg_buffer_convert(
        make_buffer(limited, SPG_I32, N, pack_indices(SPG_I32, N, allocate(N, sizeof(int64_t)), 1)),
        SPG_F32, &converted));
    CHECK_EQUAL(unpack_values(SPG_F32, N, download_buffer(own(converted))), repeated(1, N), N);
    OK(spg_program_get_kernel_info(program, "add", args, 1, NULL, &info, sizeof info));
    CHECK(info.group_size == 16);

    /* Whoever counts in groups, or has chosen their size, relies on it. */
    const spg_launch_options options = {sizeof options, .group_size = 32};
    REFUSED(spg_launch(program, "add", N, args, 1, &options), SPG_ERROR_BACKEND, "too large");
    REFUSED(spg_launch_groups(program, "add", 1, args, 1, NULL), SPG_ERROR_BACKEND, "too large");
}

/* Where the device keeps subnormal numbers at all. */
static void atomic_sums_keep_subnormal_terms(spg_context *context)
{
    spg_program *const program =
        make_program(context, (type_pair){SPG_F32, SPG_I32},
                     "SPG_FUNCTION void add(spg_vector_in x, spg_vector_inout y)\n"
                     "{ if (spg_global_id() < 8) spg_atomic_add(&SPG_AT(y, 0), SPG_AT(x, 0));\n"
                     "  if (spg_global_id() == 0) SPG_AT(y, 1) = 8 * SPG_AT(x, 0); }");
    spg_vector *const y = make_vector(context, SPG_F32, 2, repeated(0, 2));
    const spg_vector *const x = make_vector(context, SPG_F32, 1, repeated(ldexp(1, -140), 1));
    OK(spg_launch(program, "add", 8, (spg_arg[]){spg_in_vector(x), spg_inout_vector(y)}, 2, NULL));
    const number *const sums = download(y);
    if (sums[1] == 0)
        skip("the device flushes subnormal numbers");
    CHECK(sums[0] == ldexp(1, -137));
}

const test_case test_cases[] = {CASE(a_path_that_works_is_kept, 0),
                                CASE(shuffles_that_do_not_compile_are_given_up, 0),
                                CASE(paths_with_wrong_results_are_given_up, 0),
                                CASE(a_kernel_is_rebuilt_for_smaller_groups, 0),
                                CASE(atomic_sums_keep_subnormal_terms, 0),
                                {0}};
