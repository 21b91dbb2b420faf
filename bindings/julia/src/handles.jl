# What every call shares: its types, its errors and its handles.

const Value = Union{Float32,Float64,ComplexF32,ComplexF64}
const Index = Union{Int32,Int64}
const Status = Int32
const Address = Ptr{Cvoid}
const Maybe{T} = Union{T,Nothing}

# In the order of spg_type.
const TYPES = (Float32, Float64, ComplexF32, ComplexF64, Int32, Int64, UInt32, UInt64, Int16,
               UInt16, Int8, UInt8)
const Typed = Union{TYPES...}

for (code, T) in enumerate(TYPES)
    @eval type_code(::Type{$T})::Int32 = $code
end
type_code(::Nothing)::Int32 = SPG_AUTO

scalar(value::Number)::spg_scalar = spg_scalar_complex(real(value), imag(value))
number(::Type{T}, value::spg_scalar) where {T<:Number} =
    T(T <: Real ? value.real : complex(value.real, value.imag))::T

"A failed call: its `status`, such as `:SPG_ERROR_SINGULAR`, and the library's `message`."
struct SparseGPUError <: Exception
    status::Symbol
    message::String
end

status_name(status::Status)::Symbol = Symbol(unsafe_string(spg_status_name(status)))

# The message belongs to the thread, and a task keeps its thread until it yields.
function SparseGPUError(status::Status)::SparseGPUError
    message = unsafe_string(spg_last_error())
    return SparseGPUError(status_name(status), message)
end

Base.showerror(io::IO, error::SparseGPUError)::Nothing =
    print(io, error.status, ": ", error.message)

check(status::Status)::Nothing = status == SPG_OK ? nothing : throw(SparseGPUError(status))

"A mutable struct that owns the handle in its field `pointer`, and has a method of `destroy`."
abstract type Handle end

# Passing the object to ccall, and not its pointer, keeps it alive for the call.
Base.unsafe_convert(::Type{Address}, handle::Handle)::Address = handle.pointer

Base.show(io::IO, handle::Handle)::Nothing = print(io, typeof(handle))

# A copy of the pointer would outlive the handle.
Base.deepcopy_internal(handle::Handle, ::IdDict)::Handle =
    throw(ArgumentError("a $(typeof(handle)) cannot be copied"))

# After `finalize`, the library refuses the null pointer with an error.
function release(owner::Union{Handle,AbstractArray,Factorization})::Nothing
    destroy(owner)
    owner.pointer = C_NULL
    return nothing
end

"Repeats a call that ran out of memory: the collector does not see what garbage holds on a device."
function with_memory(call::Function)::Status
    status = call()
    status == SPG_ERROR_OUT_OF_MEMORY || return status
    GC.gc()
    return call()
end

"Returns the pointer that `call(before..., result)` stores in `result`."
function create(call::Function, before::Vararg{Any,N})::Address where {N}
    result = Ref(C_NULL)
    check_callbacks(with_memory(() -> call(before..., result)))
    return result[]
end

const IDENTITIES = Threads.Atomic{UInt}(0)

"A number that tells one allocation, or one pattern, from all others."
new_identity()::UInt = Threads.atomic_add!(IDENTITIES, UInt(1))
