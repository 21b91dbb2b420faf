/* Launching the functions of a user's program, and describing what they compile to. */
#include "jit/build.h"
#include "jit/launch.h"
#include "jit/program.h"

#include <stdio.h>

spg_status spgi_call_bind(spgi_call *call, spg_program *program, const char *function,
                          const spg_arg *args, int32_t arg_count)
{
    SPGI_REQUIRE(function);
    if (arg_count < 0 || (arg_count > 0 && !args))
        return SPGI_INVALID("arg_count is negative, or args is NULL");
    call->program = program;
    call->function = function;
    const spgi_target target = {program->object.context, program->value_type, program->index_type,
                                program->checked ? SPGI_CHECKED : SPGI_REPORTING};
    return spgi_bind_all(&call->binding, target, function, args, arg_count);
}

spg_status spgi_call_compile(spgi_call *call, spgi_count_unit unit, spgi_shape shape)
{
    call->shape = shape;
    SPGI_TRY(spgi_shape_complete(&call->binding, &call->shape));
    const int32_t overshoot = call->shape.team_width - 1;
    if (call->binding.most_entries > spgi_index_limit(call->binding.index_type) - overshoot)
        return SPGI_FAIL(SPG_ERROR_OVERFLOW,
                         "teams of %d would step past the largest index over %" PRId64
                         " entries: use i64 indices",
                         call->shape.team_width, call->binding.most_entries);
    const spgi_source source = spgi_program_source(call->program);
    return spgi_variant_fit(&source, call->function, &call->binding,
                            unit == SPGI_TEAMS && shape.group_size == 0, &call->shape,
                            &call->variant);
}

static spg_status run(const spgi_call *call, spgi_count_unit unit, int64_t count)
{
    if (count < 0)
        return SPGI_INVALID("the count %" PRId64 " is negative", count);
    const int64_t groups =
        unit == SPGI_GROUPS ? count
                            : spgi_ceil_div(count, call->shape.group_size / call->shape.team_width);
    return groups > 0 ? spgi_variant_run(call->variant, &call->binding, call->shape, groups)
                      : SPG_OK;
}

spg_status spgi_call_run(const spgi_call *call, int64_t count)
{
    return run(call, SPGI_TEAMS, count);
}

spg_status spg_launch_options_init(spg_launch_options *options, size_t size)
{
    return spgi_options_init(options, size, &(spg_launch_options){0}, sizeof *options);
}

static spg_status prepare(spgi_call *call, spg_program *program, const char *function,
                          spgi_count_unit unit, const spg_arg *args, int32_t arg_count,
                          const spg_launch_options *given)
{
    spg_launch_options options = {0};
    SPGI_TRY(spgi_options_read(given, &options, sizeof options));
    SPGI_TRY(spgi_call_bind(call, program, function, args, arg_count));
    return spgi_call_compile(call, unit, (spgi_shape){options.group_size, options.team_width});
}

static spg_status launch(spg_program *program, const char *function, spgi_count_unit unit,
                         int64_t count, const spg_arg *args, int32_t arg_count,
                         const spg_launch_options *options)
{
    spgi_call call;
    SPGI_TRY(prepare(&call, program, function, unit, args, arg_count, options));
    SPGI_TRY(run(&call, unit, count));
    return program->checked ? spgi_report_collect(program->object.context) : SPG_OK;
}

spg_status spg_launch(spg_program *program, const char *function, int64_t count,
                      const spg_arg *args, int32_t arg_count, const spg_launch_options *options)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context,
                       launch(program, function, SPGI_TEAMS, count, args, arg_count, options));
}

spg_status spg_launch_groups(spg_program *program, const char *function, int64_t groups,
                             const spg_arg *args, int32_t arg_count,
                             const spg_launch_options *options)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context,
                       launch(program, function, SPGI_GROUPS, groups, args, arg_count, options));
}

static spg_status describe(spg_program *program, const char *function, const spg_arg *args,
                           int32_t arg_count, const spg_launch_options *options,
                           spg_kernel_info *info, size_t size)
{
    const spg_context *const context = program->object.context;
    spgi_call call;
    spgi_module_info module;
    SPGI_TRY(prepare(&call, program, function, SPGI_TEAMS, args, arg_count, options));
    SPGI_TRY(context->backend->inspect(context->device, call.variant->module, &module));
    /* CUDA does not count local memory that is sized at the launch. */
    const spg_kernel_info facts = {
        .registers = module.registers,
        .group_size = call.shape.group_size,
        .team_width = call.shape.team_width,
        .private_bytes = module.private_bytes,
        .local_bytes = spgi_max(module.local_bytes, spgi_large_local_bytes(&call.binding))};
    return spgi_write_struct(info, size, &facts, sizeof facts);
}

spg_status spg_program_get_kernel_info(spg_program *program, const char *function,
                                       const spg_arg *args, int32_t arg_count,
                                       const spg_launch_options *options, spg_kernel_info *info,
                                       size_t size)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context,
                       describe(program, function, args, arg_count, options, info, size));
}

static spg_status get_log(spg_program *program, const char *function, const spg_arg *args,
                          int32_t arg_count, const spg_launch_options *options, char *log,
                          size_t size)
{
    SPGI_REQUIRE(log);
    spgi_call call;
    spgi_text *whole;
    SPGI_TRY(prepare(&call, program, function, SPGI_TEAMS, args, arg_count, options));
    const spgi_source source = spgi_program_source(program);
    SPGI_TRY(spgi_build_log(&source, function, &call.binding, call.shape, &whole));
    snprintf(log, size, "%s", spgi_text_string(whole));
    return SPG_OK;
}

spg_status spg_program_get_log(spg_program *program, const char *function, const spg_arg *args,
                               int32_t arg_count, const spg_launch_options *options, char *log,
                               size_t size)
{
    SPGI_REQUIRE(program);
    return SPGI_SCOPED(program->object.context,
                       get_log(program, function, args, arg_count, options, log, size));
}
