# Kernels of your own.

"""
    Program{T,I}(context, source; checked = false, constants = (;))

Kernel source in which `spg_value` is `T` and `spg_index` is `I`. Each of `constants` becomes a
macro: an integer, a real, or text. A `checked` program reports bad indices.
"""
mutable struct Program{T<:Value,I<:Index} <: Handle
    pointer::Ptr{Cvoid}

    function Program{T,I}(context::Context, source::AbstractString; checked::Bool=false,
                          constants::NamedTuple=(;)) where {T<:Value,I<:Index}
        pointer = create() do result::Ref{Ptr{Cvoid}}
            @ccall LIBRARY.spg_program_create(context::Ptr{Cvoid}, type_code(T)::Int32,
                                              type_code(I)::Int32, result::Ref{Ptr{Cvoid}})::Status
        end
        program = finalizer(release, new{T,I}(pointer))
        check(@ccall LIBRARY.spg_program_add_source(program::Ptr{Cvoid}, "source"::Cstring,
                                                    source::Cstring)::Status)
        check(@ccall LIBRARY.spg_program_set_checked(program::Ptr{Cvoid}, checked::Int32)::Status)
        for (name, value) in pairs(constants)
            check(define(program, name, value))
        end
        return program
    end
end

destroy(program::Program)::Status = @ccall LIBRARY.spg_program_destroy(program::Ptr{Cvoid})::Status

define(program::Program, name::Symbol, value::Integer)::Status =
    @ccall LIBRARY.spg_program_define_integer(program::Ptr{Cvoid}, name::Cstring,
                                              value::Int64)::Status
define(program::Program, name::Symbol, value::Real)::Status =
    @ccall LIBRARY.spg_program_define_real(program::Ptr{Cvoid}, name::Cstring,
                                           value::Float64)::Status
define(program::Program, name::Symbol, value::AbstractString)::Status =
    @ccall LIBRARY.spg_program_define_text(program::Ptr{Cvoid}, name::Cstring,
                                           value::Cstring)::Status

"Marks a vector or a matrix as one that the kernel may write."
struct InOut{H<:Union{DeviceVector,DeviceSparseMatrix}}
    array::H
end

const Argument = Union{DeviceVector,DeviceSparseMatrix,InOut,Index,Value}

struct Arg
    private::NTuple{10,Int64}
end

Arg(A::DeviceSparseMatrix) = @ccall LIBRARY.spg_in_matrix(A::Ptr{Cvoid})::Arg
Arg(x::DeviceVector) = @ccall LIBRARY.spg_in_vector(x::Ptr{Cvoid})::Arg
Arg(A::InOut{<:DeviceSparseMatrix}) = @ccall LIBRARY.spg_inout_matrix(A.array::Ptr{Cvoid})::Arg
Arg(x::InOut{<:DeviceVector}) = @ccall LIBRARY.spg_inout_vector(x.array::Ptr{Cvoid})::Arg
Arg(value::Int32) = @ccall LIBRARY.spg_arg_i32(value::Int32)::Arg
Arg(value::Int64) = @ccall LIBRARY.spg_arg_i64(value::Int64)::Arg
Arg(value::Value) = @ccall LIBRARY.spg_arg_value(Scalar(value)::Scalar)::Arg

"""
    launch(program, name, count, arguments...)

Queues the function `name` on `count` work-items. A vector or a matrix is an `_in` view, or wrapped
in `InOut` an `_inout` one. An `Int32` is an `spg_i32`, an `Int64` an `spg_i64`, and a floating-point
number an `spg_value`. Indices in a kernel count from 0.
"""
function launch(program::Program, name::AbstractString, count::Integer,
                arguments::Argument...)::Nothing
    GC.@preserve arguments begin # an Arg holds no reference
        args = Arg[Arg(argument) for argument in arguments]
        check(@ccall LIBRARY.spg_launch(program::Ptr{Cvoid}, name::Cstring, count::Int64,
                                        args::Ptr{Arg}, length(args)::Int32,
                                        C_NULL::Ptr{Cvoid})::Status)
    end
end
