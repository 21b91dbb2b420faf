# LinearAlgebra on dense arrays.

const Dense2{T} = Union{DeviceMatrix{T},AdjOrTrans{T,<:DeviceArray}}

stored(A::AbstractArray)::AbstractArray = A isa AdjOrTrans ? parent(A) : A
common_type(A::AbstractArray, B::AbstractArray)::DataType = promote_type(eltype(A), eltype(B))
op(A::Any)::Int32 =
    A isa Adjoint ? SPG_OP_ADJOINT : A isa Transpose ? SPG_OP_TRANSPOSE : SPG_OP_NONE

"The elements of `x` as a contiguous vector of `T`."
flat(::Type{T}, x::DeviceArray) where {T} = vec(packed(on_device(x.context, T, x)))::DeviceVector{T}

"Lets `write` fill `y`, by way of a contiguous copy if it is a vector with gaps."
function contiguously(write::Function, y::DeviceArray)::DeviceArray
    target = y isa DeviceVector ? packed(y) : y
    write(target)
    return target === y ? y : copyto!(y, target)
end

"`x` as an input of type `T` to a call that writes `y`."
function input(x::AbstractArray, y::DeviceArray{T})::DeviceArray{T} where {T}
    converted = on_device(y.context, T, x)
    return apart(converted isa DeviceVector ? packed(converted) : converted, y)
end

function inner_product(op::Int32, x::DeviceArray, y::DeviceArray)::Value
    check_lengths(x, y)
    T, result = common_type(x, y), Ref{spg_scalar}()
    check(spg_dot(op, flat(T, x), flat(T, y), result))
    return number(T, result[])
end

LinearAlgebra.dot(x::DeviceArray{<:Number}, y::DeviceArray{<:Number})::Number =
    common_type(x, y) <: Value ? inner_product(SPG_OP_ADJOINT, x, y) : dot(Array(x), Array(y))
Base.:*(x::Transpose{T,DeviceVector{T}},
        y::DeviceVector{T}) where {T<:Union{ComplexF32,ComplexF64}} =
    inner_product(SPG_OP_NONE, parent(x), y)::T

function LinearAlgebra.norm(x::DeviceArray{T}, p::Real=2)::Real where {T}
    T <: Value && p in (1, 2, Inf) && !isempty(x) || return norm(Array(x), p)
    p == 2 || return p == 1 ? sum(abs, x) : maximum(abs, x)
    result = Ref(0.0)
    check(spg_nrm2(flat(T, x), result))
    return real(T)(result[])
end

LinearAlgebra.norm(x::AdjOrTrans{<:Any,<:DeviceMatrix}, p::Real=2)::Real = norm(parent(x), p)

function LinearAlgebra.axpy!(alpha::Number, x::DeviceArray{T},
                             y::DeviceArray{T})::DeviceArray{T} where {T<:Value}
    check_sizes(x, y)
    check(spg_axpy(scalar(alpha), apart(x, y), y))
    return y
end

function LinearAlgebra.axpby!(alpha::Number, x::DeviceArray{T}, beta::Number,
                              y::DeviceArray{T})::DeviceArray{T} where {T<:Value}
    check_sizes(x, y)
    return y .= T(alpha) .* x .+ T(beta) .* y
end

LinearAlgebra.rmul!(x::DeviceArray, factor::Number)::DeviceArray = x .*= factor
LinearAlgebra.lmul!(factor::Number, x::DeviceArray)::DeviceArray = x .*= factor
LinearAlgebra.rdiv!(x::DeviceArray, divisor::Number)::DeviceArray = x ./= divisor
LinearAlgebra.normalize!(x::DeviceArray, p::Real=2)::DeviceArray = x ./= norm(x, p)
LinearAlgebra.normalize(x::DeviceArray, p::Real=2)::DeviceArray = x ./ norm(x, p)
LinearAlgebra.tr(A::DeviceMatrix)::Number = (LinearAlgebra.checksquare(A); sum(diag(A)))

function LinearAlgebra.mul!(y::DeviceVector{T}, A::Dense2, x::DeviceVector, alpha::Number,
                            beta::Number)::DeviceVector{T} where {T<:Value}
    return contiguously(y) do target::DeviceVector{T}
        check(spg_gemv(op(A), scalar(alpha), input(stored(A), y), input(x, y), scalar(beta),
                       target))
    end
end

function LinearAlgebra.mul!(C::DeviceMatrix{T}, A::Dense2, B::Dense2, alpha::Number,
                            beta::Number)::DeviceMatrix{T} where {T<:Value}
    check(spg_gemm(op(A), op(B), scalar(alpha), input(stored(A), C), input(stored(B), C),
                   scalar(beta), C))
    return C
end

function Base.:+(A::DeviceMatrix, shift::UniformScaling)::DeviceMatrix
    LinearAlgebra.checksquare(A)
    B = DeviceArray{promote_type(eltype(A), eltype(shift))}(A.context, A)
    view(B, diagind(B)) .+= shift.λ
    return B
end

Base.:-(shift::UniformScaling, A::DeviceMatrix)::DeviceMatrix = -A + shift

const DeviceDiagonal = Diagonal{<:Any,<:DeviceVector}

function check_product(A::Any, B::Any)::Nothing
    size(A, 2) == size(B, 1) && return nothing
    throw(DimensionMismatch("the sizes $(size(A)) and $(size(B)) do not fit"))
end

for X in (DeviceVector, DeviceMatrix)
    @eval Base.:*(D::DeviceDiagonal, x::$X)::$X = (check_product(D, x); D.diag .* x)
    @eval Base.:\(D::DeviceDiagonal, x::$X)::$X =
        ldiv!(similar(x, float(promote_type(eltype(D), eltype(x)))), D, x)
    @eval function LinearAlgebra.ldiv!(y::$X, D::DeviceDiagonal, x::$X)::$X
        check_product(D, x)
        minimum(abs, D.diag; init=1) == 0 && throw(SingularException(findfirst(iszero, D.diag)))
        return y .= x ./ D.diag
    end
    @eval LinearAlgebra.ldiv!(D::DeviceDiagonal, x::$X)::$X = ldiv!(x, D, x)
end

Base.:*(A::DeviceMatrix, D::DeviceDiagonal)::DeviceMatrix =
    (check_product(A, D); A .* transpose(D.diag))

# The library has no dense factors.
Base.:\(A::DeviceMatrix, B::DeviceArray)::DeviceArray = DeviceArray(B.context, Array(A) \ Array(B))
