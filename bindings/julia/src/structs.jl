# Keyword arguments as the library's options, and its reports as named tuples.

function choice(name::Symbol, choices::NamedTuple)::Any
    haskey(choices, name) || throw(ArgumentError(":$name is not one of $(keys(choices))"))
    return choices[name]
end

"What a pointer among the options refers to. No keyword of a caller can be taken for one."
struct Lent
    object::Any
end

lent(object::Any)::Maybe{Lent} = isnothing(object) ? nothing : Lent(object)

"A struct of options, with the objects that its pointers need."
struct Options{S}
    fields::Base.RefValue{S}
    kept::Vector{Any}
end

Base.unsafe_convert(::Type{Ptr{S}}, options::Options{S}) where {S} =
    Base.unsafe_convert(Ptr{S}, options.fields)::Ptr{S}

"The defaults of `init`, and then each setting but for those that are `nothing`."
function Options{S}(init::Function; settings...)::Options{S} where {S}
    options = Options{S}(Ref{S}(), [])
    check(init(options, sizeof(S)))
    for (name, value) in settings
        isnothing(value) || set!(options, name, value)
    end
    return options
end

is_public(name::Symbol)::Bool = name != :size && !startswith(String(name), "reserved")

function set!(options::Options{S}, name::Symbol, @nospecialize(value::Any))::Nothing where {S}
    is_public(name) && hasfield(S, name) || throw(ArgumentError("there is no option `$name`"))
    F = fieldtype(S, name)
    offset = fieldoffset(S, Base.fieldindex(S, name))
    stored = encode(F, get(enum_fields(S), name, nothing), value, options.kept)
    isnothing(stored) && throw(ArgumentError("the option `$name` cannot be $(repr(value))"))
    GC.@preserve options unsafe_store!(Ptr{F}(pointer_from_objref(options.fields) + offset), stored)
    return nothing
end

encode(::Type, ::Any, ::Any, ::Vector{Any})::Nothing = nothing
encode(F::Type{<:Real}, ::Nothing, value::Real, ::Vector{Any})::Real = convert(F, value)
encode(::Type{Int32}, names::NamedTuple, value::Symbol, ::Vector{Any})::Int32 = choice(value, names)
encode(::Type{Int32}, ::typeof(spg_type), T::Type{<:Typed}, ::Vector{Any})::Int32 = type_code(T)

function encode(F::Type, ::Nothing, value::Lent, kept::Vector{Any})::Union{Ptr,Cstring}
    push!(kept, Base.cconvert(F, value.object))
    return Base.unsafe_convert(F, last(kept))
end

const FLAGS = (:integrated, :has_f64, :has_atomics64, :at_precision_limit, :tuned, :stale,
               :one_triangle)

function decode(name::Symbol, names::Maybe{NamedTuple}, @nospecialize(value::Any))::Any
    value isa Cstring && return unsafe_string(value)
    value isa Tuple && return String(collect(UInt8, Iterators.takewhile(!iszero, value)))
    isnothing(names) && return name in FLAGS ? value != 0 : value
    names === spg_type && return TYPES[value]
    names === spg_status && return status_name(value)
    return something(findfirst(==(value), names), value) # a later library may know more
end

function described(@nospecialize(record::Any))::NamedTuple
    enums = enum_fields(typeof(record))
    names = filter(is_public, collect(fieldnames(typeof(record))))
    values = Any[decode(name, get(enums, name, nothing), getfield(record, name)) for name in names]
    return NamedTuple{Tuple(names)}(Tuple(values))
end

"The struct that `call(before..., result, size)` fills."
function query(::Type{S}, call::Function, before::Vararg{Any,N})::S where {S,N}
    result = Ref{S}()
    check(call(before..., result, sizeof(S)))
    return result[]
end

"""
    info(object)

What the library knows of a context, a sparse matrix, a factor, multigrid, a function table, a
builder, a batch or a model, as a named tuple with the fields of its C struct.
"""
function info end
