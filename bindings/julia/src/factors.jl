# Direct factors, and triangular solves.

"""
What `lu`, `cholesky` and `ldlt` give for a `DeviceSparseMatrix`. It has `\\`, `ldiv!`, `logdet` and
the properties `L`, `U`, `p`, `q` and `schur`; `lu!(F, A)` and its kin take new values.

Their keywords are `check`, `shift`, `perm`, `schur_rows`, `regularisation`,
`progress(phase, fraction)`, and the other fields of `spg_factor_options`.
"""
mutable struct Factor{T<:Value} <: Factorization{T}
    pointer::Address # null until a factorisation succeeds
    const context::Context
    const order::Int
    const kind::Symbol
    const options::Options{spg_factor_options} # the library keeps their callback
    failure::Maybe{SparseGPUError}
end

destroy(F::Factor)::Status = spg_factor_destroy(F)
Base.unsafe_convert(::Type{Address}, F::Factor)::Address = F.pointer
Base.size(F::Factor)::Dims{2} = (F.order, F.order)
Base.size(F::Factor, dimension::Integer)::Int = dimension <= 2 ? F.order : 1
Base.show(io::IO, F::Factor)::Nothing =
    print(io, issuccess(F) ? "" : "failed ", F.kind, " factor of order ", F.order, " in ",
          eltype(F))
Base.show(io::IO, ::MIME"text/plain", F::Factor)::Nothing = show(io, F)
Base.deepcopy_internal(::Factor, ::IdDict)::Factor =
    throw(ArgumentError("a factor cannot be copied"))
Base.:(==)(F::Factor, G::Factor)::Bool = F === G
Base.isequal(F::Factor, G::Factor)::Bool = F === G
Base.hash(F::Factor, seed::UInt)::UInt = hash(objectid(F), seed)
LinearAlgebra.issuccess(F::Factor)::Bool = isnothing(F.failure)
usable(F::Factor)::Factor = issuccess(F) ? F : throw(F.failure)
info(F::Factor)::NamedTuple = described(query(spg_factor_info, spg_factor_get_info, usable(F)))
SparseArrays.nnz(F::Factor)::Int = info(F).nnz

from_zero(list::Maybe{AbstractVector})::Maybe{Vector{Int64}} =
    isnothing(list) ? nothing : Vector{Int64}(on_host(list)) .- 1

function Factor(A::DeviceSparseMatrix{T}, kind::Symbol; check::Bool=true, progress::Any=nothing,
                perm::Maybe{AbstractVector}=nothing, schur_rows::Maybe{AbstractVector}=nothing,
                regularisation::Maybe{AbstractVector}=nothing, settings...)::Factor{T} where {T}
    order = LinearAlgebra.checksquare(A)
    isnothing(perm) || length(perm) == order ||
        throw(DimensionMismatch("perm has $(length(perm)) elements for $order rows"))
    regularisation isa DeviceVector && !(regularisation isa DeviceVector{T}) &&
        throw(ArgumentError("regularisation is read in place, so it must hold $T"))
    entry = @cfunction(on_phase, Status, (Address, Cstring, Float64))
    options = Options{spg_factor_options}(spg_factor_options_init; settings...,
        permutation=lent(from_zero(perm)), schur_rows=lent(from_zero(schur_rows)),
        schur_size=length(something(schur_rows, ())), callback(:progress, entry, progress)...,
        regularisation=lent(on_device(A.context, T, regularisation)))
    F = finalizer(release, Factor{T}(C_NULL, A.context, order, kind, options, nothing))
    return factor!(F, A, check)
end

function factor!(F::Factor, A::DeviceSparseMatrix, check::Bool)::Factor
    first = Ref(C_NULL)
    status = with_memory() do
        F.pointer == C_NULL ? spg_factor_create(A, spg_factor_kind[F.kind], F.options, first) :
        spg_factor_refactor(F, A)
    end
    first[] == C_NULL || (F.pointer = first[])
    excused = !check && status in (SPG_ERROR_SINGULAR, SPG_ERROR_NOT_POSITIVE_DEFINITE)
    excused || check_callbacks(status)
    F.failure = excused ? SparseGPUError(status) : nothing
    return F
end

function refactor!(F::Factor, A::AnySparse, kinds::Tuple{Vararg{Symbol}}, check::Bool)::Factor
    F.kind in kinds || throw(ArgumentError("this is a $(F.kind) factor, not $(first(kinds))"))
    return factor!(F, plain(A), check)
end

function shifted_factor(A::AnySparse{T}, kind::Symbol; shift::Real=0,
                        options...)::Factor{T} where {T}
    shift == 0 && return Factor(plain(A), kind; options...)
    haskey(options, :regularisation) &&
        throw(ArgumentError("give shift or regularisation, not both"))
    return Factor(plain(A), kind; regularisation=fill(T(shift), size(A, 1)), options...)
end

for S in SPARSE_KINDS
    @eval LinearAlgebra.lu(A::$S; options...)::Factor = Factor(plain(A), :lu; options...)
    @eval LinearAlgebra.cholesky(A::$S; options...)::Factor =
        shifted_factor(A, :cholesky; options...)
    @eval LinearAlgebra.ldlt(A::$S; options...)::Factor =
        shifted_factor(A, A isa Symmetric || eltype(A) <: Real ? :ldlt : :ldlh; options...)
end

LinearAlgebra.lu!(F::Factor, A::AnySparse; check::Bool=true)::Factor =
    refactor!(F, A, (:lu,), check)
LinearAlgebra.cholesky!(F::Factor, A::AnySparse; check::Bool=true)::Factor =
    refactor!(F, A, (:cholesky,), check)
LinearAlgebra.ldlt!(F::Factor, A::AnySparse; check::Bool=true)::Factor =
    refactor!(F, A, (:ldlt, :ldlh), check)
LinearAlgebra.isposdef(A::DeviceSparseMatrix)::Bool =
    ishermitian(A) && issuccess(cholesky(A; check=false))

const FlippedFactor =
    Union{AdjointFactorization{<:Any,<:Factor},TransposeFactorization{<:Any,<:Factor}}
const AnyFactor = Union{Factor,FlippedFactor}

Base.transpose(F::Factor)::FlippedFactor = TransposeFactorization(F)
op(F::FlippedFactor)::Int32 = F isa AdjointFactorization ? SPG_OP_ADJOINT : SPG_OP_TRANSPOSE
stored(F::AnyFactor)::Factor = F isa Factor ? F : parent(F)

function solve_with!(X::DeviceArray, F::AnyFactor, B::AbstractVecOrMat)::DeviceArray
    check_product(F, B)
    check(spg_factor_solve(usable(stored(F)), op(F), input(B, X), X))
    return X
end

function solve_with(F::AnyFactor, B::AbstractVecOrMat)::AbstractVecOrMat
    X = solve_with!(allocate(stored(F).context, eltype(F), size(B)), F, B)
    return B isa Array ? Array(X) : X
end

for S in (Factor, AdjointFactorization{<:Any,<:Factor}, TransposeFactorization{<:Any,<:Factor})
    for X in (DeviceVector, DeviceMatrix)
        @eval LinearAlgebra.ldiv!(X::$X, F::$S, B::$X)::$X = solve_with!(X, F, B)
        @eval LinearAlgebra.ldiv!(F::$S, B::$X)::$X = solve_with!(B, F, B)
    end
    @eval LinearAlgebra.ldiv!(F::$S, B::VecOrMat)::VecOrMat = copyto!(B, solve_with(F, B))
    @eval Base.:\(F::$S, B::Union{DeviceVector,DeviceMatrix,VecOrMat{<:Real}})::AbstractVecOrMat =
        solve_with(F, B)
end

function LinearAlgebra.logabsdet(F::Factor{T})::Tuple{real(T),T} where {T}
    magnitude, sign = Ref(0.0), zeros(2)
    check(spg_factor_get_log_determinant(usable(F), magnitude, sign))
    return magnitude[], T <: Real ? sign[1] : complex(sign...)
end

LinearAlgebra.logabsdet(A::DeviceSparseMatrix)::Tuple{Real,Value} = logabsdet(lu(A))

function LinearAlgebra.det(A::DeviceSparseMatrix{T})::T where {T}
    F = lu(A; check=false)
    return issuccess(F) ? det(F) : zero(T)
end

"`L * U` is `A[p, q]`."
function exported(F::Factor, name::Symbol)::Union{DeviceSparseMatrix,Vector{Int64}}
    result = name in (:L, :U) ? Ref(C_NULL) : Vector{Int64}(undef, F.order)
    check(spg_factor_export(usable(F),
                            (each == name ? result : C_NULL for each in (:L, :U, :p, :q))...))
    return result isa Ref ? adopt_matrix(result[], F.context) : result .+ 1
end

function schur_complement(F::Factor{T})::DeviceMatrix{T} where {T}
    order = F.options.fields[].schur_size
    S = allocate(F.context, T, (order, order))
    check(spg_factor_get_schur(usable(F), S))
    return S
end

Base.propertynames(::Factor)::Tuple = (:L, :U, :p, :q, :schur)

function Base.getproperty(F::Factor, name::Symbol)::Any
    name in (:L, :U, :p, :q) && return exported(F, name)
    return name == :schur ? schur_complement(F) : getfield(F, name)
end

for (W, kind, unit) in ((LowerTriangular, :lower, false), (UnitLowerTriangular, :lower, true),
                        (UpperTriangular, :upper, false), (UnitUpperTriangular, :upper, true))
    Triangle = W{<:Any,<:Sparse}
    @eval LinearAlgebra.factorize(A::$Triangle)::Factor =
        Factor(plain(parent(A)), $(QuoteNode(kind)); unit_diagonal=$unit)
    part, side = kind == :lower ? (tril, -1) : (triu, 1)
    @eval SparseArrays.sparse(A::$Triangle)::DeviceSparseMatrix =
        $unit ? $part(plain(parent(A)), $side) + I : $part(plain(parent(A)))
    for X in (DeviceVector, DeviceMatrix)
        @eval Base.:*(A::$Triangle, B::$X)::$X = sparse(A) * B
        @eval Base.:\(A::$Triangle, B::$X)::$X = factorize(A) \ B
        @eval LinearAlgebra.ldiv!(A::$Triangle, B::$X)::$X = ldiv!(factorize(A), B)
    end
end
