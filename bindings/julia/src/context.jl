"""
    Context(device = ""; pool_limit, team_width, group_size)

One device and its queue. `device` is an id such as `"cuda:0"`, a backend or part of a name. The
default is `SPARSEGPU_DEVICE`, or else the best GPU, or else a CPU.
"""
mutable struct Context <: Handle
    pointer::Address
    const programs::Dict{Tuple{DataType,String},Handle} # the package's own, by type and source
    const lock::ReentrantLock

    function Context(device::AbstractString=""; settings...)
        start_drivers()
        options = Options{spg_context_options}(spg_context_options_init; settings...)
        pointer = create(spg_context_create, device, options)
        return finalizer(release, new(pointer, Dict(), ReentrantLock()))
    end
end

# While PoCL starts, its handler of SIGSEGV stands in for Julia's, which a collection relies on.
function start_drivers()::Nothing
    load_library()
    collecting = GC.enable(false)
    status = spg_device_count(Ref{Int32}())
    GC.enable(collecting)
    return check(status)
end

function destroy(context::Context)::Status
    foreach(release, values(context.programs))
    return spg_context_destroy(context)
end

Base.deepcopy_internal(context::Context, ::IdDict)::Context = context
Base.show(io::IO, context::Context)::Nothing =
    print(io, "Context(", context.pointer == C_NULL ? "closed" : repr(device(context).id), ")")

device_info(context::Context)::NamedTuple =
    described(query(spg_device_info, spg_context_get_device, context))

"The `id` and `name` of the context's device, and whether it `has_f64`."
device(context::Context)::@NamedTuple{id::String, name::String, has_f64::Bool} =
    device_info(context)[(:id, :name, :has_f64)]

info(context::Context)::NamedTuple =
    merge(device_info(context), described(query(spg_context_info, spg_context_get_info, context)))

"Waits for the queued work, and throws any error that a kernel reported."
synchronize(context::Context)::Nothing = check(spg_context_finish(context))

"The seconds, on the device's clock, of the work that `f()` queues."
function elapsed(f::Function, context::Context)::Float64
    timer, seconds = create(spg_timer_create, context), Ref(0.0)
    try
        check(spg_timer_start(timer))
        f()
        check(spg_timer_stop(timer, seconds))
    finally
        spg_timer_destroy(timer)
    end
    return seconds[]
end
