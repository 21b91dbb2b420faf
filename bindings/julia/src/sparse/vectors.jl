"""
    DeviceSparseVector(context, x::SparseVector)

A sparse vector on the device, for kernels, `dot` and `axpy!`. `SparseVector(x)` copies it back.
"""
mutable struct DeviceSparseVector{T<:Value,I<:Index} <: AbstractSparseVector{T,I}
    pointer::Address
    const length::Int
    const indices::DeviceVector{I}
    const values::DeviceVector{T}

    function DeviceSparseVector(context::Context, x::SparseVector{T,I}) where {T<:Value,I<:Index}
        indices, values = (DeviceVector(context, part) for part in findnz(x))
        pointer = create(spg_sparse_vector_borrow, 1, length(x), Buffer(indices), Buffer(values),
                         SPG_BORROW_CHECKED)
        return finalizer(release, new{T,I}(pointer, length(x), indices, values))
    end
end

destroy(x::DeviceSparseVector)::Status = spg_sparse_vector_destroy(x)
Base.unsafe_convert(::Type{Address}, x::DeviceSparseVector)::Address = x.pointer
Base.size(x::DeviceSparseVector)::Dims{1} = (x.length,)
SparseArrays.nnz(x::DeviceSparseVector)::Int = length(x.values)
SparseArrays.nonzeros(x::DeviceSparseVector)::DeviceVector = x.values
SparseArrays.rowvals(x::DeviceSparseVector)::DeviceVector = copy(x.indices)
SparseArrays.nonzeroinds(x::DeviceSparseVector)::DeviceVector = rowvals(x)
SparseArrays.findnz(x::DeviceSparseVector)::NTuple{2,DeviceVector} = (rowvals(x), copy(x.values))
SparseArrays.SparseVector(x::DeviceSparseVector) =
    SparseVector(x.length, Array(x.indices), Array(x.values))
on_host(x::DeviceSparseVector)::SparseVector = SparseVector(x)
Base.Array{T,1}(x::DeviceSparseVector) where {T} = Vector{T}(SparseVector(x))
Base.copy(x::DeviceSparseVector)::DeviceSparseVector =
    DeviceSparseVector(x.values.context, SparseVector(x))
Base.deepcopy_internal(x::DeviceSparseVector, seen::IdDict)::DeviceSparseVector =
    get!(() -> copy(x), seen, x)
Base.show(io::IO, x::DeviceSparseVector)::Nothing =
    print(io, summary(x), " with ", nnz(x), " stored entries")
Base.show(io::IO, ::MIME"text/plain", x::DeviceSparseVector)::Nothing = show(io, x)

function Base.getindex(x::DeviceSparseVector{T}, i::Int)::T where {T}
    checkbounds(x, i)
    k = findfirst(==(i), x.indices)
    return isnothing(k) ? zero(T) : x.values[k]
end

function LinearAlgebra.dot(x::DeviceSparseVector{T}, y::DeviceVector{T})::T where {T<:Value}
    result = Ref{spg_scalar}()
    check(spg_sparse_vector_dot(SPG_OP_ADJOINT, x, packed(y), result))
    return number(T, result[])
end

LinearAlgebra.dot(y::DeviceVector{T}, x::DeviceSparseVector{T}) where {T<:Value} =
    conj(dot(x, y))::T

function LinearAlgebra.axpy!(alpha::Number, x::DeviceSparseVector{T},
                             y::DeviceVector{T})::DeviceVector{T} where {T<:Value}
    return contiguously(target -> check(spg_sparse_vector_axpy(scalar(alpha), x, target)), y)
end
