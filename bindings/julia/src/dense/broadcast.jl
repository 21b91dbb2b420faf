# Broadcasting over dense arrays, as one launch.

struct DenseStyle <: AbstractArrayStyle{Any} end

Broadcast.BroadcastStyle(::Type{<:Union{Dense,Scattered}})::DenseStyle = DenseStyle()

context_of(::Any)::Nothing = nothing
context_of(x::DeviceArray)::Context = x.context
context_of(x::Union{AdjOrTrans,SubArray})::Maybe{Context} = context_of(parent(x))

function context_of(@nospecialize(call::Broadcasted))::Maybe{Context}
    for argument in call.args
        context = context_of(argument)
        isnothing(context) || return context
    end
    return nothing
end

const MOST_OPERANDS = 16
const OPERAND_NAMES = [Symbol(:v, k) for k in 1:MOST_OPERANDS] # a Symbol's text is never freed

"The leaf as an operand of a map of `T` over `shape`, if it can be one."
function map_operand(x::Any, name::Symbol, T::DataType, shape::Dims{2})::Maybe{spg_map_operand}
    x isa DeviceArray ||
        return x isa Native && isequal(T(x), x) ? spg_map_scalar(name, scalar(x)) : nothing
    eltype(x) == T || return nothing
    plane(size(x)) == shape && return spg_map_per_element(name, x)
    span(x) == length(x) || return nothing
    plane(size(x)) == (shape[1], 1) && return spg_map_per_row(name, x)
    return plane(size(x)) == (1, shape[2]) ? spg_map_per_col(name, x) : nothing
end

"The source and the operands by which the library maps over `y`, unless types are mixed."
function library_map(t::Translation, result::Term,
                     y::DeviceArray)::Maybe{Tuple{String,Vector{spg_map_operand}}}
    eltype(y) == t.working && length(t.leaves) <= MOST_OPERANDS || return nothing
    operands = spg_map_operand[]
    for (x, name) in zip(t.leaves, OPERAND_NAMES)
        operand = map_operand(x, name, t.working, plane(size(y)))
        isnothing(operand) && return nothing
        push!(operands, operand)
    end
    return map_source(t, result, map(String, OPERAND_NAMES)), operands
end

function store!(y::DeviceArray, t::Translation, result::Term)::DeviceArray
    if !always_converts(eltype(y), result.type) # the host throws the InexactError, if one is due
        return copyto!(y, Array(store!(similar(y, result.type), t, result)))
    end
    isempty(y) && return y
    stored = cast(t, eltype(y), result)
    map!(x -> x isa DeviceArray && !coincides(x, y) ? apart(x, y) : x, t.leaves, t.leaves)
    mapped = library_map(t, stored, y)
    isnothing(mapped) && (map_by_kernel!(y, t, stored); return y)
    source, operands = mapped
    GC.@preserve t check(spg_dense_map(source, y, operands, length(operands), y))
    return y
end

"`y .= x`, where the shapes are known to fit."
function assign!(y::DeviceArray, @nospecialize(x::Any))::DeviceArray
    t = Translation(y.context)
    result = translate(t, x)
    result isa Term || eltype(y) <: Value && return fill!(y, result)
    return store!(y, t, result isa Term ? result : cast(t, eltype(y), result))
end

function Base.copy(@nospecialize(call::Broadcasted{DenseStyle}))::Any
    t = Translation(context_of(call))
    result = translate(t, call)
    ndims(CartesianIndices(axes(call))) == 0 && return result
    y = allocate(t.context, type_of(result), map(length, axes(call)))
    return result isa Term ? store!(y, t, result) : fill!(y, result)
end

"`values` as the parent of the wrapper `y` would hold them."
function flip(y::AdjOrTrans, values::DeviceMatrix)::Dense
    turned = y isa Adjoint ? values' : transpose(values)
    return parent(y) isa DeviceVector ? vec(copy(turned)) : turned
end

function Base.copyto!(y::AbstractArray, @nospecialize(call::Broadcasted{DenseStyle}))::AbstractArray
    y isa DeviceArray && return assign!(y, call)
    context = @something context_of(y) context_of(call)
    values = assign!(allocate(context, eltype(y), ndims(y) == 0 ? (1,) : size(y)), call)
    y isa AdjOrTrans && !isnothing(context_of(y)) && (parent(y) .= flip(y, values); return y)
    y isa Scattered || return copyto!(y, Array(values))
    parent(y)[parentindices(y)...] = ndims(y) == 0 ? values[1] : values
    return y
end

# Base looks at the right side alone, and would assign a host array element by element.
function Broadcast.materialize!(::DenseStyle, y::AbstractArray,
                                @nospecialize(call::Broadcasted))::AbstractArray
    sized = Broadcast.instantiate(Broadcasted{DenseStyle}(call.f, call.args, axes(y)))
    isnothing(context_of(call)) && call.f != identity || return copyto!(y, sized)
    return y .= materialize!(Array{eltype(y)}(undef, size(y)), call)
end

# Base would wrap the right side in closures, to evaluate it lazily.
Broadcast.broadcasted(::Broadcast.AndAnd, a::Any, b::Broadcasted{DenseStyle})::Broadcasted =
    broadcasted(&, a, b)
Broadcast.broadcasted(::Broadcast.OrOr, a::Any, b::Broadcasted{DenseStyle})::Broadcasted =
    broadcasted(|, a, b)

# A conversion to an integer may have to throw, so it is not fused.
Broadcast.broadcasted(::DenseStyle, ::Type{T}, x::Any) where {T<:Integer} =
    assign!(allocate(context_of(x), T, map(length, axes(x))), x)::DeviceArray{T}
Broadcast.broadcasted(::DenseStyle, f::Union{map(typeof, (round, floor, ceil, trunc))...},
                      T::Ref{<:Type{<:Integer}}, x::Any)::DeviceArray = T[].(f.(x))

function check_sizes(arrays::AbstractArray...)::Nothing
    allequal(map(size, arrays)) && return nothing
    throw(DimensionMismatch("the sizes $(join(map(size, arrays), " and ")) differ"))
end

Base.map(f::Any, x::DeviceArray, others::DeviceArray...)::DeviceArray =
    (check_sizes(x, others...); f.(x, others...))
Base.map!(f::Any, y::DeviceArray, x::DeviceArray)::DeviceArray = (check_sizes(y, x); y .= f.(x))
Base.clamp!(x::DeviceArray, low::Any, high::Any)::DeviceArray = x .= clamp.(x, low, high)
Base.copy(x::AdjOrTrans{<:Any,<:DeviceMatrix})::DeviceMatrix = identity.(x)
