# Sums and products with sparse matrices, and tuning.

"What the library takes for `A`: an op, and a matrix of the given types."
function operand(A::AnySparse, T::DataType, I::DataType...)::Tuple{Int32,DeviceSparseMatrix}
    return op(A), retyped(A isa Mirrored ? plain(A) : stored(A), T, I...)
end

index_type(A::Union{Flipped,Mirrored})::DataType = index_type(parent(A))

function LinearAlgebra.mul!(y::DeviceVector{T}, A::AnySparse, x::DeviceVector, alpha::Number,
                            beta::Number)::DeviceVector{T} where {T<:Value}
    how, matrix = operand(A, T)
    return contiguously(y) do target::DeviceVector{T}
        check(spg_spmv(how, scalar(alpha), matrix, input(x, y), scalar(beta), target))
    end
end

function LinearAlgebra.mul!(C::DeviceMatrix{T}, A::AnySparse, B::Dense2, alpha::Number,
                            beta::Number)::DeviceMatrix{T} where {T<:Value}
    how, matrix = operand(A, T)
    check(spg_spmm(how, scalar(alpha), matrix, input(B, C), scalar(beta), C))
    return C
end

function LinearAlgebra.mul!(C::DeviceMatrix{T}, B::Dense2, A::AnySparse, alpha::Number,
                            beta::Number)::DeviceMatrix{T} where {T<:Value}
    mul!(transposed(C), transpose(plain(A)), transposed(input(B, C)), alpha, beta)
    return C
end

"Overwrites the values of `C`, whose pattern must hold the nonzeros of the product."
LinearAlgebra.mul!(C::DeviceSparseMatrix, A::Union{AnySparse,Diagonal},
                   B::Union{AnySparse,Diagonal})::DeviceSparseMatrix = copyto!(C, A * B)

product(A::AbstractMatrix, B::AbstractArray)::DeviceArray =
    mul!(allocate(context_of(A), common_type(A, B), (size(A, 1), size(B)[2:end]...)), A, B)

function product(A::AnySparse, B::AnySparse)::DeviceSparseMatrix
    types = common_type(A, B), promote_type(index_type(A), index_type(B))
    (op_a, left), (op_b, right) = operand(A, types...), operand(B, types...)
    return derive(left, spg_spgemm, op_a, op_b, scalar(1), left, right)
end

function combination(A::AnySparse, sign::Int, B::AnySparse)::DeviceSparseMatrix
    check_sizes(A, B)
    types = common_type(A, B), promote_type(index_type(A), index_type(B))
    (op_a, left), (op_b, right) = operand(A, types...), operand(B, types...)
    return derive(left, spg_matrix_add, op_a, op_b, scalar(1), left, scalar(sign), right)
end

# Each kind has its own methods, to be more specific than LinearAlgebra's for the wrappers.
const SPARSE_KINDS = (DeviceSparseMatrix, (W{<:Any,<:DeviceSparseMatrix}
                                           for W in (Adjoint, Transpose, Symmetric, Hermitian))...)

for S in SPARSE_KINDS
    for R in SPARSE_KINDS
        @eval Base.:*(A::$S, B::$R)::DeviceSparseMatrix = product(A, B)
        S != R && S <: HermOrSym && R <: HermOrSym && continue # SparseArrays unwraps these
        @eval Base.:+(A::$S, B::$R)::DeviceSparseMatrix = combination(A, 1, B)
        @eval Base.:-(A::$S, B::$R)::DeviceSparseMatrix = combination(A, -1, B)
    end
    for X in (DeviceVector, DeviceMatrix, AdjOrTrans{<:Any,<:DeviceMatrix})
        @eval Base.:*(A::$S, X::$X)::DeviceArray = product(A, X)
    end
    for X in (DeviceMatrix, AdjOrTrans{<:Any,<:DeviceMatrix})
        @eval Base.:*(X::$X, A::$S)::DeviceMatrix = product(X, A)
    end
    for X in (Vector, Matrix)
        @eval Base.:*(A::$S, X::$X)::$X = Array(A * DeviceArray(context_of(A), X))
    end
    @eval Base.:*(D::Diagonal, A::$S)::DeviceSparseMatrix = (check_product(D, A); D.diag .* A)
    @eval Base.:*(A::$S, D::Diagonal)::DeviceSparseMatrix =
        (check_product(A, D); A .* transpose(D.diag))
end

for f in (:+, :-, :*)
    @eval Base.$f(A::DeviceSparseMatrix, B::SparseMatrixCSC)::DeviceSparseMatrix =
        $f(A, DeviceSparseMatrix(A.context, B))
    @eval Base.$f(A::SparseMatrixCSC, B::DeviceSparseMatrix)::DeviceSparseMatrix =
        $f(DeviceSparseMatrix(B.context, A), B)
end

for f in (:+, :-)
    @eval Base.$f(A::DeviceSparseMatrix, X::DeviceMatrix)::DeviceMatrix = $f(DeviceMatrix(A), X)
    @eval Base.$f(X::DeviceMatrix, A::DeviceSparseMatrix)::DeviceMatrix = $f(X, DeviceMatrix(A))
end

# The library has no Kronecker product.
Base.kron(A::DeviceSparseMatrix, B::DeviceSparseMatrix)::DeviceSparseMatrix =
    DeviceSparseMatrix(A.context, kron(on_host(A), on_host(B)); A.format)

function Base.:^(A::DeviceSparseMatrix, power::Integer)::DeviceSparseMatrix
    power >= 0 || throw(DomainError(power, "a sparse matrix is not inverted: use a factor"))
    return power == 0 ? dropzeros(zero(A)) + I : Base.power_by_squaring(A, power)
end

LinearAlgebra.dot(x::DeviceVector, A::DeviceSparseMatrix, y::DeviceVector)::Value = dot(x, A * y)
LinearAlgebra.rmul!(A::DeviceSparseMatrix, factor::Number)::DeviceSparseMatrix =
    (rmul!(nonzeros(A), factor); A)
LinearAlgebra.lmul!(factor::Number, A::DeviceSparseMatrix)::DeviceSparseMatrix = rmul!(A, factor)

function LinearAlgebra.lmul!(D::Diagonal, A::DeviceSparseMatrix{T})::DeviceSparseMatrix{T} where {T}
    check(spg_matrix_scale(input(D.diag, nonzeros(A)), C_NULL, A))
    return A
end

LinearAlgebra.rmul!(A::DeviceSparseMatrix, D::Diagonal)::DeviceSparseMatrix =
    (lmul!(D, transposed(A)); A)

"""
    tune!(A; layout, products, timed), tune!(A')

Lays the matrix out so that this product is fastest, and repeats bit for bit. After its values have
changed, call it again, or `SparseGPU.refresh!(A)`.
"""
function tune!(A::M; layout::Union{Symbol,AbstractString,Nothing}=nothing,
               settings...)::M where {M<:Sparse}
    options = Options{spg_tune_options}(spg_tune_options_init; settings..., layout=lent(layout),
                                        op=keys(spg_op)[op(A)+1])
    check(with_memory(() -> spg_matrix_tune(stored(A), options)))
    return A
end

"""
    refresh!(A), refresh!(preconditioner, A)

Copies the changed values of `A` into its tuned layouts, or into multigrid or an incomplete factor.
"""
refresh!(A::DeviceSparseMatrix)::DeviceSparseMatrix = (check(spg_matrix_refresh(A)); A)

info(A::Sparse)::NamedTuple =
    merge(described(query(spg_matrix_info, spg_matrix_get_info, stored(A))),
          described(query(spg_tune_info, spg_matrix_get_tune_info, stored(A), op(A))))
