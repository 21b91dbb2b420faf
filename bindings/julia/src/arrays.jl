# Vectors and sparse matrices, and copying them to and from the device.

"""
    DeviceVector(context, values)
    DeviceVector{T}(context, length)

A vector on the device: a copy of `values`, or zeros. `Vector(x)` copies it back.
"""
mutable struct DeviceVector{T<:Value} <: Handle
    pointer::Ptr{Cvoid}
    const context::Context
    const length::Int

    function DeviceVector{T}(context::Context, length::Integer) where {T<:Value}
        pointer = create() do result::Ref{Ptr{Cvoid}}
            @ccall LIBRARY.spg_vector_create(context::Ptr{Cvoid}, type_code(T)::Int32,
                                             length::Int64, C_NULL::Ptr{Cvoid},
                                             result::Ref{Ptr{Cvoid}})::Status
        end
        return finalizer(release, new{T}(pointer, context, length))
    end
end

DeviceVector(context::Context, values::AbstractVector{T}) where {T<:Value} =
    copyto!(DeviceVector{T}(context, length(values)), values)

destroy(x::DeviceVector)::Status = @ccall LIBRARY.spg_vector_destroy(x::Ptr{Cvoid})::Status
Base.length(x::DeviceVector)::Int = x.length
Base.size(x::DeviceVector)::Tuple{Int} = (x.length,)
Base.eltype(::Type{DeviceVector{T}}) where {T<:Value} = T
Base.show(io::IO, x::DeviceVector)::Nothing = print(io, length(x), "-element ", typeof(x))

function Base.copyto!(x::DeviceVector{T}, values::AbstractVector)::DeviceVector{T} where {T<:Value}
    length(values) == length(x) ||
        throw(DimensionMismatch("$(length(values)) values for a vector of $(length(x))"))
    packed = convert(Vector{T}, values)
    check(@ccall LIBRARY.spg_dense_upload(x::Ptr{Cvoid}, packed::Ptr{T})::Status)
    return x
end

function Base.Vector(x::DeviceVector{T}) where {T<:Value}
    values = Vector{T}(undef, length(x))
    check(@ccall LIBRARY.spg_dense_download(x::Ptr{Cvoid}, values::Ptr{T})::Status)
    return values
end

"""
    DeviceSparseMatrix(context, A::SparseMatrixCSC; format = :csc)

A copy of `A` on the device, stored by columns or, with `format = :csr`, by rows. That decides
whether a kernel sees an `spg_csc_in` or an `spg_csr_in`. `SparseMatrixCSC(A)` copies it back.
"""
mutable struct DeviceSparseMatrix{T<:Value,I<:Index} <: Handle
    pointer::Ptr{Cvoid}
    const context::Context
    const size::Tuple{Int,Int}
    const nnz::Int

    function DeviceSparseMatrix{T,I}(pointer::Ptr{Cvoid},
                                     context::Context) where {T<:Value,I<:Index}
        info = matrix_info(pointer)
        return finalizer(release, new{T,I}(pointer, context, (info.rows, info.cols), info.nnz))
    end
end

struct MatrixInfo
    format::Int32
    value_type::Int32
    index_type::Int32
    base::Int32
    rows::Int64
    cols::Int64
    nnz::Int64
end

function matrix_info(pointer::Ptr{Cvoid})::MatrixInfo
    info = Ref{MatrixInfo}()
    check(@ccall LIBRARY.spg_matrix_get_info(pointer::Ptr{Cvoid}, info::Ref{MatrixInfo},
                                             sizeof(MatrixInfo)::Csize_t)::Status)
    return info[]
end

function DeviceSparseMatrix(context::Context, A::SparseMatrixCSC{T,I};
                            format::Symbol=:csc) where {T<:Value,I<:Index}
    format in (:csc, :csr) || throw(ArgumentError("format is :csc or :csr, not :$format"))
    pointer = create() do result::Ref{Ptr{Cvoid}}
        @ccall LIBRARY.spg_matrix_from_csc(context::Ptr{Cvoid}, type_code(T)::Int32,
                                           type_code(I)::Int32, 1::Int32, size(A, 1)::Int64,
                                           size(A, 2)::Int64, nnz(A)::Int64, A.colptr::Ptr{I},
                                           rowvals(A)::Ptr{I}, nonzeros(A)::Ptr{T},
                                           result::Ref{Ptr{Cvoid}})::Status
    end
    by_columns = DeviceSparseMatrix{T,I}(pointer, context)
    format == :csc && return by_columns
    converted = by_rows(by_columns)
    finalize(by_columns)
    return converted
end

function by_rows(A::DeviceSparseMatrix{T,I})::DeviceSparseMatrix{T,I} where {T<:Value,I<:Index}
    csr = 1
    pointer = create() do result::Ref{Ptr{Cvoid}}
        @ccall LIBRARY.spg_matrix_convert(A::Ptr{Cvoid}, csr::Int32, type_code(T)::Int32,
                                          type_code(I)::Int32, result::Ref{Ptr{Cvoid}})::Status
    end
    return DeviceSparseMatrix{T,I}(pointer, A.context)
end

destroy(A::DeviceSparseMatrix)::Status = @ccall LIBRARY.spg_matrix_destroy(A::Ptr{Cvoid})::Status
Base.size(A::DeviceSparseMatrix)::Tuple{Int,Int} = A.size
Base.size(A::DeviceSparseMatrix, dimension::Integer)::Int = dimension <= 2 ? A.size[dimension] : 1
Base.eltype(::Type{<:DeviceSparseMatrix{T}}) where {T<:Value} = T
SparseArrays.nnz(A::DeviceSparseMatrix)::Int = A.nnz
Base.show(io::IO, A::DeviceSparseMatrix)::Nothing =
    print(io, join(size(A), '×'), " ", typeof(A), " with ", nnz(A), " stored entries")

function SparseArrays.SparseMatrixCSC(A::DeviceSparseMatrix{T,I}) where {T<:Value,I<:Index}
    starts = Vector{I}(undef, size(A, 2) + 1)
    rows = Vector{I}(undef, nnz(A))
    values = Vector{T}(undef, nnz(A))
    check(@ccall LIBRARY.spg_matrix_to_csc(A::Ptr{Cvoid}, type_code(I)::Int32, 1::Int32,
                                           starts::Ptr{I}, rows::Ptr{I}, values::Ptr{T})::Status)
    return SparseMatrixCSC(size(A)..., starts, rows, values)
end
