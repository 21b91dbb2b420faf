# What every call shares: the library, its types, its errors and its handles.

const LIBRARY = "libsparsegpu.so.0"

const Value = Union{Float32,Float64,ComplexF32,ComplexF64}
const Index = Union{Int32,Int64}
const Status = Int32
const OUT_OF_MEMORY = Status(2)

type_code(::Type{Float32})::Int32 = 1
type_code(::Type{Float64})::Int32 = 2
type_code(::Type{ComplexF32})::Int32 = 3
type_code(::Type{ComplexF64})::Int32 = 4
type_code(::Type{Int32})::Int32 = 5
type_code(::Type{Int64})::Int32 = 6

struct Scalar
    on_device::Int32
    reserved0::Int32
    real::Float64
    imag::Float64
    buffer::Ptr{Cvoid}
    index::Int64
    reserved::NTuple{3,Int64}
end

Scalar(value::Number) = Scalar(0, 0, real(value), imag(value), C_NULL, 0, (0, 0, 0))

"A failed call: its `status`, such as `:SPG_ERROR_SINGULAR`, and the library's `message`."
struct SparseGPUError <: Exception
    status::Symbol
    message::String
end

Base.showerror(io::IO, error::SparseGPUError)::Nothing = print(io, error.status, ": ", error.message)

# The message belongs to the thread, and a task keeps its thread until it yields.
function check(status::Status)::Nothing
    status == 0 && return nothing
    message = unsafe_string(@ccall LIBRARY.spg_last_error()::Cstring)
    name = unsafe_string(@ccall LIBRARY.spg_status_name(status::Status)::Cstring)
    throw(SparseGPUError(Symbol(name), message))
end

"A mutable struct that owns the handle in its field `pointer`, and has a method of `destroy`."
abstract type Handle end

# Passing the object to ccall, and not its pointer, keeps it alive for the call.
Base.unsafe_convert(::Type{Ptr{Cvoid}}, handle::Handle)::Ptr{Cvoid} = handle.pointer

# After `finalize`, the library refuses the null pointer with an error.
function release(handle::Handle)::Nothing
    destroy(handle)
    handle.pointer = C_NULL
    return nothing
end

"Returns the pointer that `call` stores in its argument."
function create(call::Function)::Ptr{Cvoid}
    result = Ref(C_NULL)
    status = call(result)
    if status == OUT_OF_MEMORY
        GC.gc() # the collector does not see device memory, so garbage may be holding it
        status = call(result)
    end
    check(status)
    return result[]
end
