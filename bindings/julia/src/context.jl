"""
    Context(device = "")

One device and its queue. `device` is an id such as `"cuda:0"`, a backend or part of a name. The
default is `SPARSEGPU_DEVICE`, or else the best GPU, or else a CPU.
"""
mutable struct Context <: Handle
    pointer::Ptr{Cvoid}

    function Context(device::AbstractString="")
        start_drivers()
        pointer = create() do result::Ref{Ptr{Cvoid}}
            @ccall LIBRARY.spg_context_create(device::Cstring, C_NULL::Ptr{Cvoid},
                                              result::Ref{Ptr{Cvoid}})::Status
        end
        return finalizer(release, new(pointer))
    end
end

# While PoCL starts, its handler of SIGSEGV stands in for Julia's, which a collection relies on.
function start_drivers()::Nothing
    collecting = GC.enable(false)
    status = @ccall LIBRARY.spg_device_count(Ref{Int32}()::Ref{Int32})::Status
    GC.enable(collecting)
    return check(status)
end

destroy(context::Context)::Status = @ccall LIBRARY.spg_context_destroy(context::Ptr{Cvoid})::Status

# The library fills a struct up to the size that it is given, so this one may stop early.
struct DeviceInfo
    id::NTuple{32,UInt8}
    name::NTuple{256,UInt8}
    driver::NTuple{256,UInt8}
    backend::Int32
    kind::Int32
    compute_units::Int32
    integrated::Int32
    has_f64::Int32
end

function text(info::Ref{DeviceInfo}, position::Int)::String
    start = Ptr{UInt8}(pointer_from_objref(info)) + fieldoffset(DeviceInfo, position)
    return GC.@preserve info unsafe_string(start)
end

"The `id` and `name` of the context's device, and whether it `has_f64`."
function device(context::Context)::@NamedTuple{id::String, name::String, has_f64::Bool}
    info = Ref{DeviceInfo}()
    check(@ccall LIBRARY.spg_context_get_device(context::Ptr{Cvoid}, info::Ref{DeviceInfo},
                                                sizeof(DeviceInfo)::Csize_t)::Status)
    return (id=text(info, 1), name=text(info, 2), has_f64=info[].has_f64 != 0)
end

"Waits for the queued work, and throws any error that a kernel reported."
synchronize(context::Context)::Nothing =
    check(@ccall LIBRARY.spg_context_finish(context::Ptr{Cvoid})::Status)
