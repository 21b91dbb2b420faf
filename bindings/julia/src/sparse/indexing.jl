# The stored arrays, elements and parts of sparse matrices.

"The row or column starts, the indices or the values, in place. Indices count from 0."
function stored_array(A::DeviceSparseMatrix{T,I}, which::Int)::DeviceVector where {T,I}
    buffer = Ref(C_NULL)
    check(spg_matrix_get_buffers(A, ntuple(k -> k == which ? buffer : C_NULL, 3)...))
    size = (which == 1 ? A.size[A.format == :csr ? 1 : 2] + 1 : nnz(A),)
    which == 3 || return DeviceVector{I}(buffer[], A.context, size)
    return DeviceVector{T}(buffer[], A.context, size, packed_layout(size, A.allocation))
end

"The values in the order that `A` stores them. Writing to them changes `A`."
SparseArrays.nonzeros(A::DeviceSparseMatrix{T}) where {T} = stored_array(A, 3)::DeviceVector{T}

"New vectors with the row and the column of each of `nonzeros(A)`."
function coordinates(A::DeviceSparseMatrix{T,I})::NTuple{2,DeviceVector{I}} where {T,I}
    A.format == :csc && return reverse(coordinates(transposed(A)))
    rows, cols = Ref(C_NULL), Ref(C_NULL)
    check(with_memory(() -> spg_matrix_export_coo(A, 1, rows, cols, C_NULL)))
    return map(buffer -> DeviceVector{I}(buffer[], A.context, (nnz(A),)), (rows, cols))
end

"A copy of the row of each of `nonzeros(A)`, from 1."
SparseArrays.rowvals(A::DeviceSparseMatrix)::DeviceVector = coordinates(A)[1]

function SparseArrays.findnz(A::AnySparse)::NTuple{3,DeviceVector}
    by_columns = DeviceSparseMatrix(plain(A); format=:csc)
    return (coordinates(by_columns)..., nonzeros(by_columns))
end

"Where a stored row or column lies among the values."
function line_range(A::DeviceSparseMatrix, line::Integer)::UnitRange{Int}
    start, stop = Array(view(stored_array(A, 1), line:line+1))
    return start+1:stop
end

function SparseArrays.nzrange(A::DeviceSparseMatrix, col::Integer)::UnitRange{Int}
    A.format == :csc || throw(ArgumentError("a :csr matrix does not store a column together"))
    return line_range(A, col)
end

function entry_number(A::DeviceSparseMatrix, i::Int, j::Int)::Maybe{Int}
    checkbounds(A, i, j)
    line, index = A.format == :csr ? (i, j) : (j, i)
    entries = line_range(A, line)
    position = findfirst(==(index - 1), view(stored_array(A, 2), entries))
    return isnothing(position) ? nothing : entries[position]
end

function Base.getindex(A::DeviceSparseMatrix{T}, i::Int, j::Int)::T where {T}
    k = entry_number(A, i, j)
    return isnothing(k) ? zero(T) : nonzeros(A)[k]
end

function Base.setindex!(A::DeviceSparseMatrix, value::Any, i::Int, j::Int)::DeviceSparseMatrix
    k = entry_number(A, i, j)
    isnothing(k) || (nonzeros(A)[k] = value; return A)
    iszero(value) || throw(ArgumentError("($i, $j) is not stored, and the pattern cannot grow"))
    return A
end

const Lines = Union{Colon,AbstractVector}

function Base.getindex(A::DeviceSparseMatrix{T,I}, rows::Lines,
                       cols::Lines)::DeviceSparseMatrix{T,I} where {T,I}
    i, j = checked_indices(A, (rows, cols))
    if i isa AbstractUnitRange && j isa AbstractUnitRange && !isempty(i) && !isempty(j)
        return derive(A, spg_matrix_block, A, first(i) - 1, first(j) - 1, length(i), length(j))
    end
    lists = (Buffer(DeviceVector{I}(A.context, collect(list))) for list in (i, j))
    return derive(A, spg_matrix_submatrix, A, 1, lists...)
end

Base.getindex(A::DeviceSparseMatrix, rows::Lines, j::Integer)::DeviceVector =
    vec(DeviceMatrix(A[rows, j:j]))
Base.getindex(A::DeviceSparseMatrix, i::Integer, cols::Lines)::DeviceVector =
    vec(DeviceMatrix(A[i:i, cols]))

for (R, C) in ((Lines, Lines), (Lines, Integer), (Integer, Lines))
    @eval Base.getindex(A::Flipped, rows::$R, cols::$C)::AbstractArray = plain(A)[rows, cols]
end

function SparseArrays.permute(A::DeviceSparseMatrix{T,I}, rows::AbstractVector{<:Integer},
                              cols::AbstractVector{<:Integer})::DeviceSparseMatrix{T,I} where {T,I}
    lists = (Buffer(packed(on_device(A.context, I, list))) for list in (rows, cols))
    return derive(A, spg_matrix_permute, A, 1, lists...)
end

function LinearAlgebra.diag(A::DeviceSparseMatrix{T}, k::Integer=0)::DeviceVector{T} where {T}
    diagonal = allocate(A.context, T, (length(diagind(size(A)..., k)),))
    isempty(diagonal) || check(spg_matrix_diagonal(A, k, diagonal))
    return diagonal
end

LinearAlgebra.tril(A::DeviceSparseMatrix, k::Integer=0)::DeviceSparseMatrix =
    derive(A, spg_matrix_tril, A, k)
LinearAlgebra.triu(A::DeviceSparseMatrix, k::Integer=0)::DeviceSparseMatrix =
    derive(A, spg_matrix_triu, A, k)

"A new matrix without the entries whose absolute value is at most `tolerance`."
SparseArrays.dropzeros(A::DeviceSparseMatrix; tolerance::Real=0)::DeviceSparseMatrix =
    derive(A, spg_matrix_drop, A, tolerance)
