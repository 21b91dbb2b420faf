# Moving elements, and maps of mixed types: what the library's own maps do not cover.

"Defines the type that `c_type` names, where the dialect has none."
function c_definition(T::DataType)::String
    T <: Real && T <: Native && return ""
    T <: Value && return "typedef struct { $(c_type(real(T))) re, im; } $(c_type(T));\n"
    word = min(sizeof(T) & -sizeof(T), 8)
    return "typedef struct { spg_u$(8word) words[$(sizeof(T) ÷ word)]; } $(c_type(T));\n"
end

c_definitions(types::Vector{DataType})::String = join(unique(map(c_definition, types)))

"Runs `function run` of a program that the context keeps."
function run_kernel(context::Context, T::DataType, source::String, count::Int,
                    arguments::Vector{Any})::Nothing
    program = lock(context.lock) do
        get!(() -> Program{T,Int64}(context, source), context.programs, (T, source))
    end
    return launch(program, "run", count, arguments...)
end

function move!(to::DeviceArray{T}, from::DeviceArray{T}, offsets::Vector{Int},
               statement::String)::DeviceArray{T} where {T}
    source = """
        $(c_definition(T))
        SPG_FUNCTION void run(spg_i64 count, SPG_GLOBAL $(c_type(T)) *to,
                              SPG_GLOBAL const $(c_type(T)) *from,
                              SPG_GLOBAL const spg_i64 *offsets)
        {
            const spg_i64 k = spg_global_id();
            if (k < count)
                $statement;
        }"""
    arguments = Any[length(offsets), InOut(Elements(to)), Elements(from),
                    DeviceVector(to.context, offsets)]
    run_kernel(to.context, Float32, source, length(offsets), arguments)
    return to
end

"An array from its first element on, whatever its strides, as a pointer to its `c_type`."
struct Elements
    array::DeviceArray
end

function gather(x::DeviceArray, offsets::Array{Int})::AbstractArray
    list = move!(similar(x, length(offsets)), x, vec(offsets), "to[k] = from[offsets[k]]")
    return reshape(list, size(offsets))
end

function scatter!(x::DeviceArray{T}, offsets::Vector{Int},
                  values::AbstractArray)::DeviceArray{T} where {T}
    list = copyto!(similar(x, length(offsets)), values)
    if !allunique(offsets) # the last write wins, as on the host
        winners = unique(k -> offsets[k], length(offsets):-1:1)
        list, offsets = list[winners], offsets[winners]
    end
    return move!(x, list, offsets, "to[offsets[k]] = from[k]")
end

"The strides of an array, with 0 along a dimension that a broadcast repeats."
steps(x::DeviceArray)::Dims{2} = x.layout.strides .* (plane(size(x)) .> 1)

leaf_type(x::Any)::DataType = x isa DeviceArray ? eltype(x) : typeof(x)

parameter_source(x::Any, name::String, qualifier::String)::String =
    x isa DeviceArray ?
    "SPG_GLOBAL $qualifier $(c_type(eltype(x))) *$name, spg_i64 $(name)_i, spg_i64 $(name)_j" :
    "$(c_type(typeof(x))) $name"

place_source(x::Any, name::String)::String =
    x isa DeviceArray ? "$name[i * $(name)_i + j * $(name)_j]" : name

is_pair(T::DataType)::Bool = T <: Value && T <: Complex

function load_source(x::Any, name::String)::String
    place = place_source(x, name)
    return is_pair(leaf_type(x)) ? "spg_make($place.re, $place.im)" : place
end

function map_kernel(t::Translation, result::Term, y::DeviceArray)::String
    names = ["v$k" for k in eachindex(t.leaves)]
    value = substitute(result.code, '@',
                       String[load_source(x, name) for (x, name) in zip(t.leaves, names)])
    place = place_source(y, "y")
    store = is_pair(result.type) ?
            "const spg_value z = $value; $place.re = spg_re(z); $place.im = spg_im(z)" :
            "$place = $value"
    inputs = join(", " * parameter_source(x, name, "const") for (x, name) in zip(t.leaves, names))
    return """
        $(c_definitions(DataType[eltype(y); map(leaf_type, t.leaves)]))
        SPG_FUNCTION void run(spg_i64 rows, spg_i64 cols, $(parameter_source(y, "y", ""))$inputs)
        {
            const spg_i64 k = spg_global_id(), j = k < rows ? 0 : k / rows, i = k - j * rows;
            if (j < cols) {
                $store;
            }
        }"""
end

"A number or a struct, by value, as its `c_type`."
struct Bits
    value::Base.RefValue
end

function map_by_kernel!(y::DeviceArray, t::Translation, result::Term)::Nothing
    arguments = Any[plane(size(y))..., InOut(Elements(y)), steps(y)...]
    for x in t.leaves
        x isa DeviceArray ? push!(arguments, Elements(x), steps(x)...) :
            push!(arguments, Bits(Ref(x)))
    end
    return run_kernel(y.context, t.working, map_kernel(t, result, y), length(y), arguments)
end
