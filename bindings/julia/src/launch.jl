# Launching, inspecting and tuning kernels.

"""
Asks the compiler, once, whether a parameter whose type a macro or a typedef hides takes a double.
An spg_value in single precision would round it.
"""
function takes_double(program::Program, name::String, args::Vector{spg_arg}, position::Int)::Bool
    compiles(trial::Vector{spg_arg}) =
        spg_program_get_kernel_info(program, name, trial, length(trial), C_NULL,
                                    Ref{spg_kernel_info}(), sizeof(spg_kernel_info)) == SPG_OK
    return lock(program.lock) do
        haskey(program.doubles, (name, position)) || compiles(args) || return false
        get!(() -> compiles(setindex!(copy(args), spg_arg_f64(0), position)), program.doubles,
             (name, position))
    end
end

"Calls `call(args, count)` with the arguments as the library takes them."
function with_arguments(call::Function, program::Program{T}, name::String,
                        @nospecialize(values::Tuple))::Any where {T}
    types, kept = signature(program, name, length(values)), Any[values]
    GC.@preserve kept begin # an spg_arg holds no reference
        args = spg_arg[argument(values[k], Parameter(types[k], kept)) for k in eachindex(types)]
        for k in eachindex(types)
            real(T) == Float32 && values[k] isa Float64 || continue
            haskey(NUMBER_PARAMETERS, types[k]) && continue
            takes_double(program, name, args, k) && (args[k] = spg_arg_f64(values[k]))
        end
        return call(args, length(args))
    end
end

launch_options(group_size::Integer, team_width::Integer)::Ref{spg_launch_options} =
    Ref(spg_launch_options(sizeof(spg_launch_options), group_size, team_width))

"""
    launch(program, name, count, arguments...; group_size, team_width, groups = false)

Queues the function `name` on `count` work-items, or teams, or with `groups` whole groups. Indices
in a kernel count from 0.

| Argument | Parameter |
|---|---|
| a dense or sparse array; the same in `InOut` | its `_in` view, or a pointer to `const`; the writable kind |
| a number | any type of number that holds it |
| an `isbits` struct, or an array of them | a struct of the same layout, or a pointer to one |
| a device vector of one element | an `spg_value`, read when the kernel runs |
| a `FunctionTable`, a `Builder`, a `Batch` | `spg_functions_in`, `spg_builder_inout`, `spg_batch_in` |
| `Team()`, `Report()`, `Local{T}(count)` | `spg_team`, `spg_report`, `SPG_LOCAL T *` |
"""
function launch(program::Program, name::AbstractString, count::Integer, @nospecialize(arguments...);
                group_size::Integer=0, team_width::Integer=0, groups::Bool=false)::Nothing
    call, options = groups ? spg_launch_groups : spg_launch, launch_options(group_size, team_width)
    return with_arguments(program, String(name), arguments) do args::Vector{spg_arg}, arg_count::Int
        check(call(program, name, count, args, arg_count, options))
    end
end

"`info(program, name, arguments...)` has the registers and the memory of what would be launched."
function info(program::Program, name::AbstractString, arguments::Any...; group_size::Integer=0,
              team_width::Integer=0)::NamedTuple
    options = launch_options(group_size, team_width)
    return with_arguments(program, String(name), arguments) do args::Any...
        described(query(spg_kernel_info, spg_program_get_kernel_info, program, name, args...,
                        options))
    end
end

"`compiler_log(program, name, arguments...)` has the warnings for what would be launched."
function compiler_log(program::Program, name::AbstractString, arguments::Any...;
                      group_size::Integer=0,
                      team_width::Integer=0)::String
    log, options = zeros(UInt8, 2^16), launch_options(group_size, team_width)
    with_arguments(program, String(name), arguments) do args::Any...
        check(spg_program_get_log(program, name, args..., options, log, length(log)))
    end
    return GC.@preserve log unsafe_string(pointer(log))
end

function variant(; count::Integer, constants::NamedTuple=(;), group_size::Integer=0,
                 team_width::Integer=0)::spg_variant
    text = Symbol(join(("$name=$value" for (name, value) in pairs(constants)), "; ")) # never freed
    return spg_variant(Base.unsafe_convert(Cstring, text), count, group_size, team_width, 0,
                       (0, 0, 0, 0))
end

"""
    tune!(program, name, variants, arguments...)

Times each of `variants`, such as `(count = n, group_size = 128, constants = (UNROLL = 4,))`, and
leaves the constants of the fastest defined. Returns its place in the list as `best`, and the
`seconds` of each. The arguments stay as they were.
"""
function tune!(program::Program, name::AbstractString, variants::AbstractVector,
               arguments::Any...)::@NamedTuple{best::Int, seconds::Vector{Float64}}
    list, best = spg_variant[variant(; each...) for each in variants], Ref{Int32}()
    with_arguments(program, String(name), arguments) do args::Any...
        check(spg_program_tune(program, name, args..., list, length(list), best))
    end
    forget_doubles(program)
    return (best=best[] + 1, seconds=[each.seconds for each in list])
end
