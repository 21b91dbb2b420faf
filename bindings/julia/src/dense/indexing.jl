# Elements, views and parts of dense arrays.

"A view of `x` that starts `offset` elements after it."
function alias(x::DeviceArray{T}, offset::Int, size::Dims{N},
               strides::Dims{2})::DeviceArray{T,N} where {T,N}
    start = prod(size) == 0 ? 0 : offset
    buffer = create(spg_buffer_slice, Buffer(x), units(T, start), units(T, span(size, strides)))
    layout = Layout(x.layout.allocation, x.layout.offset + start, strides)
    return DeviceArray{T,N}(buffer, x.context, size, layout)
end

transposed(x::DeviceArray)::DeviceMatrix =
    alias(x, 0, reverse(plane(size(x))), reverse(x.layout.strides))

offset_of(x::DeviceArray, index::Shape)::Int = sum((plane(index) .- 1) .* x.layout.strides)

function Base.getindex(x::DeviceArray{T,N}, index::Vararg{Int,N})::T where {T,N}
    checkbounds(x, index...)
    value = Ref{T}()
    check(spg_buffer_download(Buffer(x), units(T, offset_of(x, index)), units(T, 1), value))
    return value[]
end

function Base.setindex!(x::DeviceArray{T,N}, value::Any,
                        index::Vararg{Int,N})::DeviceArray{T,N} where {T,N}
    checkbounds(x, index...)
    check(spg_buffer_upload(Buffer(x), units(T, offset_of(x, index)), units(T, 1), Ref{T}(value)))
    return x
end

function Base.reshape(x::DeviceArray, size::Shape)::AbstractArray
    is_packed(x) || return invoke(reshape, Tuple{AbstractArray,Dims}, x, size)
    all(>=(0), size) && prod(size) == length(x) ||
        throw(DimensionMismatch("$(length(x)) elements cannot have the size $size"))
    return alias(x, 0, size, (1, size[1]))
end

const Subscript = Union{Integer,Colon,AbstractArray}
const Scattered = SubArray{<:Any,<:Any,<:DeviceArray}

is_element(subscripts::Tuple)::Bool = all(i -> i isa Integer, subscripts)

# A list or a mask on the device is fetched, to be checked.
function checked_indices(x::AbstractArray, subscripts::Tuple)::Tuple
    index = to_indices(x, map(on_host, subscripts))
    checkbounds(x, index...)
    return index
end

"The view as a `DeviceArray`, if strides that the library takes can describe it."
function strided_view(x::DeviceArray, index::Tuple)::Maybe{DeviceArray}
    length(index) == 1 < ndims(x) && is_packed(x) && return strided_view(vec(x), index)
    length(index) == ndims(x) && all(i -> i isa Union{Int,AbstractRange{Int}}, index) ||
        return nothing
    kept = [d for d in eachindex(index) if index[d] isa AbstractRange]
    isempty(kept) && return nothing
    size = Tuple(length(index[d]) for d in kept)
    steps = [step(index[d]) * x.layout.strides[d] for d in kept]
    strides = (steps[1], get(steps, 2, size[1]))
    isnothing(dense_order(plane(size), strides)) && return nothing
    return alias(x, offset_of(x, map(first, index)), size, strides)
end

function Base.view(x::DeviceArray, subscripts::Vararg{Subscript})::AbstractArray
    index = checked_indices(x, subscripts)
    part = strided_view(x, index)
    return isnothing(part) ? invoke(view, Tuple{AbstractArray,Vararg{Any}}, x, index...) : part
end

"How far from the start of `x` each of the chosen elements lies."
function offsets_of(x::DeviceArray, index::Tuple)::Array{Int}
    chosen = view(CartesianIndices(x), index...)
    return Int[offset_of(x, Tuple(place)) for place in chosen]
end

function Base.getindex(x::DeviceArray, subscripts::Vararg{Subscript})::Any
    is_element(subscripts) &&
        return invoke(getindex, Tuple{AbstractArray,Vararg{Any}}, x, subscripts...)
    index = checked_indices(x, subscripts)
    part = strided_view(x, index)
    return isnothing(part) ? gather(x, offsets_of(x, index)) : copy(part)
end

function Base.setindex!(x::DeviceArray, values::Any, subscripts::Vararg{Subscript})::DeviceArray
    if is_element(subscripts)
        invoke(setindex!, Tuple{AbstractArray,Any,Vararg{Any}}, x, values, subscripts...)
        return x
    end
    index = checked_indices(x, subscripts)
    Base.setindex_shape_check(values, map(length, index)...)
    part = strided_view(x, index)
    isnothing(part) ? scatter!(x, vec(offsets_of(x, index)), values) : copyto!(part, values)
    return x
end

Base.copy(x::Scattered)::AbstractArray = parent(x)[parentindices(x)...]
on_host(x::Scattered)::Array = ndims(x) == 0 ? fill(x[]) : Array(copy(x))
Base.Array{T,N}(x::SubArray{<:Any,N,<:DeviceArray}) where {T,N} = Array{T,N}(on_host(x))

function concatenate(dimension::Int, parts::Tuple{Vararg{DeviceArray}})::DeviceArray
    other = 3 - dimension
    allequal(size(part, other) for part in parts) ||
        throw(DimensionMismatch("arrays of the sizes $(map(size, parts)) cannot be joined"))
    ends = cumsum([size(part, dimension) for part in parts])
    arrange = dimension == 1 ? identity : reverse
    T = promote_type(map(eltype, parts)...)
    whole = similar(parts[1], T, arrange((last(ends), size(parts[1], other))))
    for (part, stop) in zip(parts, ends)
        copyto!(view(whole, arrange((stop-size(part, dimension)+1:stop, :))...), part)
    end
    return dimension == 1 && all(part -> part isa DeviceVector, parts) ? vec(whole) : whole
end

# The second method settles an ambiguity with those of SparseArrays.
for (name, dimension) in ((:vcat, 1), (:hcat, 2)), Part in (DeviceArray, DeviceArray{<:Number})
    @eval Base.$name(first::$Part, rest::$Part...)::DeviceArray =
        concatenate($dimension, (first, rest...))
end

Base.reverse(x::DeviceVector)::DeviceVector = x[end:-1:1]
Base.permutedims(x::DeviceMatrix)::DeviceMatrix = copy(transposed(x))
LinearAlgebra.diag(x::DeviceMatrix, k::Integer=0)::DeviceVector = x[diagind(x, k)]
