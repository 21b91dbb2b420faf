# Dense vectors and matrices, and copying them to and from the device.

"Where an array lies, in elements: within which allocation, from where, and by what steps."
struct Layout
    allocation::UInt
    offset::Int
    strides::Dims{2}
end

"""
    DeviceVector(context, values), DeviceMatrix(context, values), DeviceArray(context, values)
    DeviceVector{T}(context, length), DeviceMatrix{T}(context, rows, cols)

A vector or a matrix on the device: a copy of `values`, or zeros. `T` is any `isbits` type.
`Array(x)` copies it back.
"""
mutable struct DeviceArray{T,N} <: AbstractArray{T,N}
    pointer::Address # an spg_dense for the value types, and otherwise the buffer
    buffer::Address  # from the first element to the last
    const context::Context
    const size::Dims{N}
    const layout::Layout

    # Takes over the buffer.
    function DeviceArray{T,N}(buffer::Address, context::Context, size::Dims{N},
                              layout::Layout=packed_layout(size)) where {T,N}
        x = finalizer(release,
                      new{T,N}(T <: Value ? C_NULL : buffer, buffer, context, size, layout))
        if T <: Value
            order, ld = dense_order(plane(size), layout.strides)
            x.pointer = create(spg_dense_from_buffer, buffer, 0, plane(size)..., order, ld)
        end
        return x
    end
end

const DeviceVector{T} = DeviceArray{T,1}
const DeviceMatrix{T} = DeviceArray{T,2}
const Dense{T} = Union{DeviceArray{T},AdjOrTrans{T,<:DeviceArray}}
const Shape = Union{Dims{1},Dims{2}}

function destroy(x::DeviceArray{T})::Status where {T}
    T <: Value && spg_dense_destroy(x)
    buffer, x.buffer = x.buffer, C_NULL
    return spg_buffer_destroy(buffer)
end

Base.unsafe_convert(::Type{Address}, x::DeviceArray)::Address = x.pointer

"An array as a ccall's spg_buffer."
struct Buffer
    array::DeviceArray
end

Base.unsafe_convert(::Type{Address}, buffer::Buffer)::Address = buffer.array.buffer

# A type that the library does not know is kept as bytes.
unit_type(::Type{T}) where {T} = (T <: Typed ? T : UInt8)::DataType
units(::Type{T}, count::Int) where {T} =
    Base.checked_mul(count, sizeof(T) ÷ sizeof(unit_type(T)))::Int
is_storable(T::Type)::Bool = isbitstype(T) && sizeof(T) > 0

plane(size::Shape)::Dims{2} = (size[1], get(size, 2, 1))
packed_layout(size::Shape, allocation::UInt=new_identity())::Layout =
    Layout(allocation, 0, (1, size[1]))

"The order and leading dimension that give these strides, if any do."
function dense_order((rows, cols)::Dims{2}, (down, across)::Dims{2})::Maybe{Tuple{Int32,Int}}
    rows * cols == 0 && return (SPG_COLUMN_MAJOR, rows)
    (rows == 1 || down == 1) && (cols == 1 || across >= rows) &&
        return (SPG_COLUMN_MAJOR, cols == 1 ? rows : across)
    (cols == 1 || across == 1) && down >= cols && return (SPG_ROW_MAJOR, down)
    return nothing
end

span(size::Shape, strides::Dims{2})::Int =
    prod(size) == 0 ? 0 : sum((plane(size) .- 1) .* strides) + 1
span(x::DeviceArray)::Int = span(size(x), x.layout.strides)
is_packed(x::DeviceArray)::Bool =
    dense_order(plane(size(x)), x.layout.strides) == (SPG_COLUMN_MAJOR, size(x, 1))
packed(x::DeviceArray)::DeviceArray = is_packed(x) ? x : copy(x)

overlaps(x::DeviceArray, y::DeviceArray)::Bool =
    x.layout.allocation == y.layout.allocation &&
    x.layout.offset < y.layout.offset + span(y) && y.layout.offset < x.layout.offset + span(x)
coincides(x::DeviceArray, y::DeviceArray)::Bool = x.layout == y.layout && size(x) == size(y)
apart(x::DeviceArray, output::DeviceArray)::DeviceArray = overlaps(x, output) ? copy(x) : x
Base.dataids(x::DeviceArray)::Tuple{UInt} = (x.layout.allocation,)

"Takes over an spg_dense that is packed by columns, as an array of `N` dimensions."
function adopt(dense::Address, context::Context, N::Int)::DeviceArray
    found = query(spg_dense_info, spg_dense_get_info, dense)
    buffer = create(spg_dense_get_buffer, dense)
    spg_dense_destroy(dense)
    size = N == 1 ? (found.rows * found.cols,) : (found.rows, found.cols)
    return DeviceArray{TYPES[found.type],N}(buffer, context, size)
end

function zeroed(context::Context, ::Type{T}, size::Dims{N})::DeviceArray{T,N} where {T,N}
    is_storable(T) || throw(ArgumentError("a device holds isbits types, and not $T"))
    N in 1:2 || throw(ArgumentError("a device array has one or two dimensions, not $N"))
    count = any(<(0), size) ? minimum(size) : units(T, Base.checked_mul(plane(size)...))
    buffer = create(spg_buffer_create, context, type_code(unit_type(T)), count, C_NULL)
    return DeviceArray{T,N}(buffer, context, size)
end

"An array whose elements are about to be overwritten."
function allocate(context::Context, ::Type{T}, size::Dims{N})::DeviceArray{T,N} where {T,N}
    T <: Value && N in 1:2 || return zeroed(context, T, size)
    dense = create(spg_dense_allocate, context, type_code(T), plane(size)..., SPG_COLUMN_MAJOR)
    return adopt(dense, context, N)
end

DeviceArray{T,N}(context::Context, size::Vararg{Integer,N}) where {T,N} =
    zeroed(context, T, map(Int, size))
DeviceArray{T,N}(context::Context, values::AbstractArray{<:Any,N}) where {T,N} =
    copyto!(allocate(context, T, size(values)), values)
DeviceArray{T}(context::Context, values::AbstractArray) where {T} =
    DeviceArray{T,ndims(values)}(context, values)
(DeviceArray{T,N} where {T})(context::Context, values::AbstractArray{<:Any,N}) where {N} =
    DeviceArray(context, values)
DeviceArray(context::Context, values::AbstractArray{T}) where {T} = DeviceArray{T}(context, values)

"`values` on the device with elements of type `T`: itself, if it is so already."
on_device(context::Context, ::Type{T}, values::AbstractArray) where {T} =
    (values isa DeviceArray{T} ? values : DeviceArray{T}(context, values))::DeviceArray{T}
on_device(::Context, ::Type, ::Nothing)::Nothing = nothing

Base.size(x::DeviceArray)::Shape = x.size
Base.similar(x::DeviceArray, ::Type{T}, size::Dims{N}) where {T,N} =
    (N in 1:2 && is_storable(T) ? allocate(x.context, T, size) :
     Array{T}(undef, size))::AbstractArray
Base.copy(x::DeviceArray)::DeviceArray = copyto!(similar(x), x)
Base.deepcopy_internal(x::DeviceArray, seen::IdDict)::DeviceArray = get!(() -> copy(x), seen, x)

function check_lengths(to::AbstractArray, from::AbstractArray)::Nothing
    length(from) == length(to) && return nothing
    throw(DimensionMismatch("$(length(from)) values for an array of $(length(to))"))
end

function Base.copyto!(x::DeviceArray{T}, values::AbstractArray)::DeviceArray{T} where {T}
    check_lengths(x, values)
    is_packed(x) || return copyto!(x, copyto!(similar(x), values))
    check(spg_buffer_upload(Buffer(x), 0, units(T, length(x)), convert(Array{T}, values)))
    return x
end

function Base.copyto!(y::DeviceArray{T}, x::DeviceArray)::DeviceArray{T} where {T}
    check_lengths(y, x)
    x.context === y.context || return copyto!(y, Array(x))
    size(x) == size(y) || return copyto!(y, reshape(packed(x), size(y)))
    if eltype(x) == T && is_packed(x) && is_packed(y)
        check(spg_buffer_copy(Buffer(apart(x, y)), Buffer(y)))
    elseif eltype(x) == T && T <: Value
        check(spg_copy(apart(x, y), y))
    else
        assign!(y, x)
    end
    return y
end

Base.copyto!(y::DeviceMatrix, x::AdjOrTrans{<:Any,<:DeviceArray})::DeviceMatrix =
    size(x) == size(y) ? assign!(y, x) : copyto!(y, copy(x))

for (Y, X) in ((DeviceArray, DeviceArray), (DeviceArray, Array), (Array, DeviceArray))
    @eval function Base.copyto!(y::$Y, to::Integer, x::$X, from::Integer, count::Integer)::$Y
        count >= 0 || throw(ArgumentError("$count elements cannot be copied"))
        y[to:to+count-1] = y isa Array ? Array(x[from:from+count-1]) : view(x, from:from+count-1)
        return y
    end
end

Base.copyto!(values::Array, x::DeviceArray)::Array = copyto!(values, Array(x))

function Base.Array{T,N}(x::DeviceArray{S,N}) where {T,S,N}
    values = Array{S,N}(undef, size(x))
    check(spg_buffer_download(Buffer(packed(x)), 0, units(S, length(x)), values))
    return convert(Array{T,N}, values)
end

Base.Array{T,2}(x::AdjOrTrans{<:Any,<:DeviceArray}) where {T} = Matrix{T}(on_host(x))
Base.collect(x::Dense)::Array = Array(x)

"A copy that Julia's own functions can work on, and anything that is not on a device as it is."
on_host(x::Any)::Any = x
on_host(x::DeviceArray)::Array = Array(x)
on_host(x::Adjoint)::AbstractArray = adjoint(on_host(parent(x)))
on_host(x::Transpose)::AbstractArray = transpose(on_host(parent(x)))

function Base.fill!(x::DeviceArray{T}, value::Any)::DeviceArray{T} where {T}
    element = convert(T, value)
    T <: Value ? check(spg_fill(scalar(element), x)) : assign!(x, Ref(element))
    return x
end

Base.show(io::IO, x::DeviceArray)::Nothing = summary(io, x)

# Only the corners are read from an array that the display cuts short.
function Base.show(io::IO, mime::MIME"text/plain", x::DeviceArray)::Nothing
    x.pointer == C_NULL && return print(io, summary(x), ", finalized")
    get(io, :limit, false) && return invoke(show, Tuple{IO,typeof(mime),AbstractArray}, io, mime, x)
    summary(io, x)
    isempty(x) && return nothing
    println(io, ":")
    Base.print_array(IOContext(io, :typeinfo => eltype(x)), Array(x))
    return nothing
end
