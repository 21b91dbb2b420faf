# Sparse matrices made of blocks and diagonals.

const Placed = Pair{<:Tuple{Integer,Integer}}

"`factor` times the identity of an order."
struct Identity
    factor::Number
    order::Int
end

"The block as the library takes it. What that refers to goes into `kept`."
function block(((i, j), part)::Placed, context::Context, T::DataType, I::DataType,
               kept::Vector{Any})::spg_block
    part isa Identity && return spg_block_identity(i - 1, j - 1, scalar(part.factor), part.order)
    if part isa Diagonal
        push!(kept, packed(on_device(context, T, part.diag)))
        return spg_block_diagonal(i - 1, j - 1, scalar(1), last(kept))
    end
    part isa AnySparse ||
        throw(ArgumentError("a block is a DeviceSparseMatrix or a Diagonal, not a $(typeof(part))"))
    how, matrix = operand(part, T, I)
    push!(kept, matrix)
    return spg_block_matrix(i - 1, j - 1, how, scalar(1), matrix)
end

function from_blocks(size::Dims{2}, placed::Vector{<:Placed})::DeviceSparseMatrix
    parts = map(last, placed)
    matrices = filter(part -> part isa AnySparse, parts)
    like = first(matrices)
    T = promote_type((part isa Identity ? typeof(part.factor) : eltype(part) for part in parts)...)
    I, context, kept = promote_type(map(index_type, matrices)...), context_of(like), []
    blocks = spg_block[block(each, context, T, I, kept) for each in placed]
    format = format_code(like isa DeviceSparseMatrix ? like.format : parent(like).format)
    pointer = GC.@preserve kept create(spg_matrix_from_blocks, context, type_code(T), type_code(I),
                                       format, size..., blocks, length(blocks))
    return DeviceSparseMatrix{T,I}(pointer, context)
end

"""
    assemble!(K, (row, col) => block, ...)

Overwrites the values of `K` by the sum of the blocks, each placed by its first element. A block is
a sparse matrix, its transpose, or a `Diagonal`. What falls outside the pattern of `K` is left out.
"""
function assemble!(K::DeviceSparseMatrix{T,I},
                   placed::Placed...)::DeviceSparseMatrix{T,I} where {T,I}
    kept = []
    blocks = spg_block[block(each, K.context, T, I, kept) for each in placed]
    GC.@preserve kept check(spg_matrix_from_blocks_numeric(blocks, length(blocks), K))
    return K
end

function shifted(A::AnySparse, shift::Union{Diagonal,UniformScaling})::DeviceSparseMatrix
    order = LinearAlgebra.checksquare(A)
    shift isa Diagonal && check_sizes(A, shift)
    part = shift isa Diagonal ? shift : Identity(shift.λ, order)
    return from_blocks(size(A), Placed[(1, 1) => A, (1, 1) => part])
end

for S in (DeviceSparseMatrix, Flipped), Shift in (Diagonal, UniformScaling)
    @eval Base.:+(A::$S, shift::$Shift)::DeviceSparseMatrix = shifted(A, shift)
    @eval Base.:+(shift::$Shift, A::$S)::DeviceSparseMatrix = shifted(A, shift)
    @eval Base.:-(A::$S, shift::$Shift)::DeviceSparseMatrix = shifted(A, -shift)
    @eval Base.:-(shift::$Shift, A::$S)::DeviceSparseMatrix = shifted(-plain(A), shift)
end

function SparseArrays.spdiagm(d::DeviceVector{T})::DeviceSparseMatrix{T,Int64} where {T<:Value}
    empty = DeviceSparseMatrix(d.context, spzeros(T, length(d), length(d)))
    return shifted(empty, Diagonal(d))
end

function row_height(row::Vector{Any})::Int
    heights = unique(size(part, 1) for part in row if !(part isa UniformScaling))
    length(heights) == 1 && return only(heights)
    throw(DimensionMismatch("a row of blocks needs matrices of one height, and has $heights"))
end

function from_rows(counts::Tuple{Vararg{Int}}, parts::Vector{Any})::DeviceSparseMatrix
    placed, widths, top = Placed[], Int[], 0
    for (count, stop) in zip(counts, cumsum(counts))
        row = parts[stop-count+1:stop]
        height, left = row_height(row), 0
        for part in row
            push!(placed,
                  (top + 1, left + 1) => part isa UniformScaling ? Identity(part.λ, height) : part)
            left += part isa UniformScaling ? height : size(part, 2)
        end
        push!(widths, left)
        top += height
    end
    allequal(widths) || throw(DimensionMismatch("the rows of blocks have the widths $widths"))
    return from_blocks((top, first(widths)), placed)
end

# With and without I, as SparseArrays has them.
const NumberBlock = Union{AnySparse{<:Value},Diagonal{<:Number}}
for Part in (NumberBlock, Union{NumberBlock,UniformScaling})
    @eval Base.hvcat(counts::Tuple{Vararg{Int}}, A::AnySparse{<:Value},
                     rest::$Part...)::DeviceSparseMatrix =
        from_rows(counts, Any[A, rest...])
    @eval Base.hcat(A::AnySparse{<:Value}, rest::$Part...)::DeviceSparseMatrix =
        from_rows((1 + length(rest),), Any[A, rest...])
    @eval Base.vcat(A::AnySparse{<:Value}, rest::$Part...)::DeviceSparseMatrix =
        from_rows(ntuple(_ -> 1, 1 + length(rest)),
                  Any[A, (part isa UniformScaling ? part(size(A, 2)) : part for part in rest)...])
end

function SparseArrays.blockdiag(A::DeviceSparseMatrix,
                                rest::DeviceSparseMatrix...)::DeviceSparseMatrix
    placed, corner = Placed[], (0, 0)
    for part in (A, rest...)
        push!(placed, corner .+ 1 => part)
        corner = corner .+ size(part)
    end
    return from_blocks(corner, placed)
end
