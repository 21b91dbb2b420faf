# Julia values as the arguments of a kernel.

"Marks an array as one that the kernel may write."
struct InOut{H<:Union{DeviceArray,DeviceSparseMatrix,DeviceSparseVector,Builder,Elements}}
    array::H
end

"The argument for an `spg_team`. The count of the launch is then one of teams."
struct Team end

"The argument for an `spg_report`."
struct Report end

"`Local{T}(count)` is the argument for an `SPG_LOCAL T *`, which the work-items of a group share."
struct Local{T<:Typed}
    count::Int
end

"A kernel's parameter: its declared type or \"\", and the objects that the launch must keep alive."
struct Parameter
    type::String
    kept::Vector{Any}
end

is_pointer(parameter::Parameter)::Bool = endswith(parameter.type, '*')

"The name of a struct in the source. A Symbol's text is never freed."
struct_name(parameter::Parameter, T::DataType)::Symbol =
    isempty(parameter.type) ? nameof(T) : Symbol(rstrip(parameter.type, ('*', ' ')))

argument(::Team, ::Parameter)::spg_arg = spg_arg_team()
argument(::Report, ::Parameter)::spg_arg = spg_arg_report()
argument(memory::Local{T}, ::Parameter) where {T} =
    spg_arg_local(type_code(T), memory.count)::spg_arg
argument(table::FunctionTable, ::Parameter)::spg_arg = spg_in_functions(table)
argument(builder::Builder, ::Parameter, ::Bool=true)::spg_arg = spg_inout_builder(builder)
argument(batch::Batch, ::Parameter)::spg_arg = spg_in_batch(batch)
argument(raw::spg_arg, ::Parameter)::spg_arg = raw
argument(x::InOut, parameter::Parameter)::spg_arg = argument(x.array, parameter, true)
argument(A::DeviceSparseMatrix, ::Parameter, writable::Bool=false)::spg_arg =
    writable ? spg_inout_matrix(A) : spg_in_matrix(A)
argument(A::Flipped, parameter::Parameter)::spg_arg =
    argument(last(push!(parameter.kept, plain(A))), parameter)
argument(x::DeviceSparseVector, ::Parameter, writable::Bool=false)::spg_arg =
    writable ? spg_inout_sparse_vector(x) : spg_in_sparse_vector(x)
argument(x::Elements, ::Parameter, writable::Bool=false)::spg_arg =
    structs_argument(x.array, Symbol(c_type(eltype(x.array))), writable)
argument(x::Bits, ::Parameter)::spg_arg =
    spg_arg_struct(Symbol(c_type(eltype(x.value))), sizeof(x.value[]), x.value)

structs_argument(x::DeviceArray, name::Symbol, writable::Bool)::spg_arg =
    (writable ? spg_inout_structs : spg_in_structs)(name, sizeof(eltype(x)), Buffer(x))

function argument(x::DeviceArray{T}, parameter::Parameter, writable::Bool=false)::spg_arg where {T}
    if !(T <: Value) || is_pointer(parameter)
        is_packed(x) || throw(ArgumentError("a view with gaps cannot be a kernel's pointer"))
        T <: Native || return structs_argument(x, struct_name(parameter, T), writable)
        return writable ? spg_inout_buffer(Buffer(x)) : spg_in_buffer(Buffer(x))
    end
    parameter.type == "spg_value" && length(x) == 1 &&
        return spg_arg_value(spg_scalar_device(Buffer(x), 0))
    if startswith(parameter.type, "spg_dense") ||
       x isa DeviceMatrix && !startswith(parameter.type, "spg_vector")
        return writable ? spg_inout_dense(x) : spg_in_dense(x)
    end
    return writable ? spg_inout_vector(x) : spg_in_vector(x)
end

argument(value::Any, parameter::Parameter)::spg_arg = by_value(value, parameter)

function by_value(value::Any, parameter::Parameter)::spg_arg
    T = typeof(value)
    is_storable(T) || throw(ArgumentError("a kernel cannot take a $T: copy it to the device"))
    return spg_arg_struct(struct_name(parameter, T), sizeof(T),
                          last(push!(parameter.kept, Ref(value))))
end

const NUMBER_PARAMETERS = Dict{String,Function}(
    "spg_value" => spg_arg_value ∘ scalar, "spg_real" => spg_arg_real, "float" => spg_arg_f32,
    "double" => spg_arg_f64, "spg_index" => spg_arg_index, "spg_i32" => spg_arg_i32,
    "int" => spg_arg_i32, "spg_i64" => spg_arg_i64, "spg_u32" => spg_arg_u32,
    "spg_u64" => spg_arg_u64)
const SHORT_INTEGERS =
    Dict("spg_i8" => Int8, "spg_u8" => UInt8, "spg_i16" => Int16, "spg_u16" => UInt16)

# As in a ccall, a number is converted to the parameter's type, and an integer must fit it.
function argument(value::Number, parameter::Parameter)::spg_arg
    haskey(NUMBER_PARAMETERS, parameter.type) && return NUMBER_PARAMETERS[parameter.type](value)
    value isa Integer || return spg_arg_value(scalar(value))
    haskey(SHORT_INTEGERS, parameter.type) &&
        return by_value(SHORT_INTEGERS[parameter.type](value), parameter)
    # The narrowest type suits the most parameters.
    value isa Unsigned && return value <= typemax(UInt32) ? spg_arg_u32(value) : spg_arg_u64(value)
    return typemin(Int32) <= value <= typemax(Int32) ? spg_arg_i32(value) : spg_arg_i64(value)
end
