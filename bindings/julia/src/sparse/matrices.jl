# Sparse matrices, copying them to and from the device, and converting them there.

"""
    DeviceSparseMatrix(context, A::SparseMatrixCSC; format = :csc)
    DeviceSparseMatrix{T,I}(A::DeviceSparseMatrix; format = A.format)

A copy of `A` on the device, stored by columns or, with `format = :csr`, by rows. That decides
whether a kernel sees an `spg_csc_in` or an `spg_csr_in`. `SparseMatrixCSC(A)` copies it back. The
values may change, and the pattern may not.
"""
mutable struct DeviceSparseMatrix{T<:Value,I<:Index} <: AbstractSparseMatrix{T,I}
    pointer::Address
    const context::Context
    const size::Dims{2}
    const nnz::Int
    const format::Symbol
    const pattern::UInt    # equal for matrices that are known to share it
    const allocation::UInt # of the values

    function DeviceSparseMatrix{T,I}(pointer::Address, context::Context,
                                     pattern::UInt=new_identity(),
                                     allocation::UInt=new_identity()) where {T<:Value,I<:Index}
        found = query(spg_matrix_info, spg_matrix_get_info, pointer)
        format = found.format == SPG_CSR ? :csr : :csc
        return finalizer(release, new{T,I}(pointer, context, (found.rows, found.cols), found.nnz,
                                           format, pattern, allocation))
    end
end

const Flipped{T} = AdjOrTrans{T,<:DeviceSparseMatrix}
const Sparse{T} = Union{DeviceSparseMatrix{T},Flipped{T}}
const Mirrored{T} = HermOrSym{T,<:DeviceSparseMatrix}
const AnySparse{T} = Union{Sparse{T},Mirrored{T}}

destroy(A::DeviceSparseMatrix)::Status = spg_matrix_destroy(A)
Base.unsafe_convert(::Type{Address}, A::DeviceSparseMatrix)::Address = A.pointer
context_of(A::DeviceSparseMatrix)::Context = A.context
context_of(A::Mirrored)::Context = parent(A).context
index_type(::DeviceSparseMatrix{T,I}) where {T,I} = I::DataType

function adopt_matrix(pointer::Address, context::Context)::DeviceSparseMatrix
    found = query(spg_matrix_info, spg_matrix_get_info, pointer)
    return DeviceSparseMatrix{TYPES[found.value_type],TYPES[found.index_type]}(pointer, context)
end

"The matrix, of the types of `A`, that `call(arguments..., result)` makes."
derive(A::M, call::Function, arguments::Any...) where {M<:DeviceSparseMatrix} =
    M(create(call, arguments...), A.context)::M

function format_code(format::Symbol)::Int32
    format in (:csc, :csr) || throw(ArgumentError("format is :csc or :csr, not :$format"))
    return spg_format[format]
end

function DeviceSparseMatrix(context::Context, A::SparseMatrixCSC{T,I};
                            format::Symbol=:csc) where {T<:Value,I<:Index}
    format_code(format)
    pointer = create(spg_matrix_from_csc, context, type_code(T), type_code(I), 1, size(A)...,
                     nnz(A),
                     A.colptr, rowvals(A), nonzeros(A))
    by_columns = DeviceSparseMatrix{T,I}(pointer, context)
    format == :csc && return by_columns
    by_rows = DeviceSparseMatrix{T,I}(by_columns; format)
    release(by_columns)
    return by_rows
end

function DeviceSparseMatrix(context::Context, A::AbstractMatrix; format::Symbol=:csc)
    host = sparse(on_host(A))
    T, I = float(eltype(host)), eltype(rowvals(host))
    T <: Value || throw(ArgumentError("a sparse matrix on a device cannot hold $T"))
    return DeviceSparseMatrix{T,I <: Index ? I : Int64}(context, host; format)
end

DeviceSparseMatrix{T,I}(context::Context, A::AbstractMatrix;
                        format::Symbol=:csc) where {T<:Value,I<:Index} =
    DeviceSparseMatrix(context, SparseMatrixCSC{T,I}(on_host(A)); format)

DeviceSparseMatrix{T,I}(A::DeviceSparseMatrix; format::Symbol=A.format) where {T<:Value,I<:Index} =
    DeviceSparseMatrix{T,I}(create(spg_matrix_convert, A, format_code(format), type_code(T),
                                   type_code(I)), A.context)
DeviceSparseMatrix(A::DeviceSparseMatrix; format::Symbol=A.format) = typeof(A)(A; format)

retyped(A::DeviceSparseMatrix, T::DataType, I::DataType=index_type(A))::DeviceSparseMatrix =
    A isa DeviceSparseMatrix{T,I} ? A : DeviceSparseMatrix{T,I}(A)

"A matrix with the pattern of `A`, which uses `values` in place."
function with_values(A::DeviceSparseMatrix,
                     values::DeviceVector{T})::DeviceSparseMatrix{T} where {T}
    T <: Value || throw(ArgumentError("a sparse matrix on a device cannot hold $T"))
    pointer = create(spg_matrix_with_values, A, Buffer(values))
    return DeviceSparseMatrix{T,index_type(A)}(pointer, A.context, A.pattern,
                                               values.layout.allocation)
end

transposed(A::M) where {M<:DeviceSparseMatrix} =
    M(create(spg_matrix_transpose_view, A), A.context, ~A.pattern, A.allocation)::M

"The matrix that a wrapper stands for. It may share the values."
plain(A::DeviceSparseMatrix)::DeviceSparseMatrix = A
plain(A::Flipped{T}) where {T} =
    (A isa Adjoint && T <: Complex ? copy(A) : transposed(parent(A)))::DeviceSparseMatrix

function plain(A::Mirrored{T})::DeviceSparseMatrix where {T}
    part, side = A.uplo == 'U' ? (triu, 1) : (tril, -1)
    strict = part(parent(A), side)
    A isa Symmetric || T <: Real || return strict + strict' + Diagonal(real(diag(parent(A))))
    return part(parent(A)) + transpose(strict)
end

Base.size(A::DeviceSparseMatrix)::Dims{2} = A.size
SparseArrays.nnz(A::Sparse)::Int = stored(A).nnz
SparseArrays.sparse(A::AnySparse)::DeviceSparseMatrix = A isa Mirrored ? plain(A) : copy(A)
Base.copy(A::DeviceSparseMatrix)::DeviceSparseMatrix = with_values(A, copy(nonzeros(A)))
Base.copy(A::Flipped)::DeviceSparseMatrix =
    derive(parent(A), spg_matrix_transpose, op(A), parent(A))
Base.permutedims(A::DeviceSparseMatrix)::DeviceSparseMatrix = copy(transpose(A))
Base.zero(A::DeviceSparseMatrix)::DeviceSparseMatrix = similar(A)
Base.similar(A::DeviceSparseMatrix, ::Type{T}) where {T} =
    with_values(A, DeviceVector{T}(A.context, nnz(A)))::DeviceSparseMatrix{T}
Base.deepcopy_internal(A::DeviceSparseMatrix, seen::IdDict)::DeviceSparseMatrix =
    get!(() -> copy(A), seen, A)

Base.show(io::IO, A::DeviceSparseMatrix)::Nothing =
    print(io, join(size(A), '×'), " ", typeof(A), " with ", nnz(A), " stored entries")
Base.show(io::IO, A::Union{Flipped,Mirrored})::Nothing =
    print(io, nameof(typeof(A)), " of a ", parent(A))
Base.show(io::IO, ::MIME"text/plain", A::AnySparse)::Nothing = show(io, A)

function SparseArrays.SparseMatrixCSC(A::DeviceSparseMatrix{T,I}) where {T<:Value,I<:Index}
    starts = Vector{I}(undef, size(A, 2) + 1)
    rows = Vector{I}(undef, nnz(A))
    values = Vector{T}(undef, nnz(A))
    check(spg_matrix_to_csc(A, type_code(I), 1, starts, rows, values))
    return SparseMatrixCSC(size(A)..., starts, rows, values)
end

SparseArrays.SparseMatrixCSC(A::Union{Flipped,Mirrored}) = SparseMatrixCSC(plain(A))
SparseArrays.SparseMatrixCSC{T,I}(A::AnySparse) where {T,I} =
    SparseMatrixCSC{T,I}(SparseMatrixCSC(A))
on_host(A::Union{DeviceSparseMatrix,Mirrored})::SparseMatrixCSC = SparseMatrixCSC(A)
Base.Array{T,2}(A::AnySparse) where {T} = Matrix{T}(SparseMatrixCSC(A))
Base.collect(A::AnySparse)::Matrix = Matrix(A)

function Base.copyto!(X::DeviceMatrix{T}, A::DeviceSparseMatrix)::DeviceMatrix{T} where {T<:Value}
    check(spg_matrix_to_dense(retyped(A, T), X))
    return X
end

Base.copyto!(X::DeviceMatrix, A::SparseMatrixCSC)::DeviceMatrix = copyto!(X, Matrix(A))

DeviceMatrix(A::AnySparse) = DeviceMatrix(context_of(A), plain(A))

SparseArrays.sparse(X::DeviceMatrix{T}; format::Symbol=:csc) where {T<:Value} =
    adopt_matrix(create(spg_matrix_from_dense, X, format_code(format), SPG_I64),
                 X.context)::DeviceSparseMatrix{T,Int64}

"Overwrites the values of `A`, whose pattern must hold the nonzeros of `B`."
function Base.copyto!(A::DeviceSparseMatrix{T,I},
                      B::DeviceSparseMatrix)::DeviceSparseMatrix{T,I} where {T,I}
    check_sizes(A, B)
    A.pattern == B.pattern && (copyto!(nonzeros(A), nonzeros(B)); return A)
    entries = dropzeros(retyped(B, T, I))
    nnz(derive(A, spg_matrix_add_symbolic, SPG_OP_NONE, SPG_OP_NONE, A, entries)) == nnz(A) ||
        throw(ArgumentError("the pattern of a matrix on a device cannot grow: make a new matrix"))
    return assemble!(A, (1, 1) => entries)
end

Base.copyto!(A::DeviceSparseMatrix{T,I}, B::SparseMatrixCSC) where {T,I} =
    copyto!(A, DeviceSparseMatrix{T,I}(A.context, B))::DeviceSparseMatrix{T,I}
