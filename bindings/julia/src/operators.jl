# Preconditioners, and operators that are Julia functions.

"""
    Operator{T}(apply!, context, rows, cols = rows; adjoint!)

A matrix that is known by `apply!(y, x)`, which overwrites `y` by its product with `x`, and for
least squares by `adjoint!(y, x)`. Both vectors are valid only during the call. As a `precond` it
stands for the approximate inverse.
"""
mutable struct Operator{T<:Value} <: Handle
    pointer::Address
    const context::Context
    const size::Dims{2}
    const source::Any # what the library's operator calls back, or reads

    Operator{T}(pointer::Address, context::Context, size::Dims{2}, source::Any) where {T<:Value} =
        finalizer(release, new{T}(pointer, context, size, source))
end

destroy(A::Operator)::Status = spg_operator_destroy(A)
Base.size(A::Operator)::Dims{2} = A.size
Base.size(A::Operator, dimension::Integer)::Int = get(A.size, dimension, 1)
Base.eltype(::Type{Operator{T}}) where {T} = T::DataType
context_of(A::Operator)::Context = A.context

function with_vectors(f::Any, context::Context, T::DataType, handles::Address...)::Nothing
    vectors = map(handles) do handle::Address
        found = query(spg_dense_info, spg_dense_get_info, handle)
        DeviceVector{T}(create(spg_dense_get_buffer, handle), context, (found.rows * found.cols,))
    end
    try
        f(vectors...)
    finally
        foreach(release, vectors)
    end
    return nothing
end

function Operator{T}(apply!::Any, context::Context, rows::Integer, cols::Integer=rows;
                     adjoint!::Any=nothing) where {T<:Value}
    source = Callback() do op::Int32, x::Address, y::Address
        f = op == SPG_OP_NONE ? apply! : op == SPG_OP_ADJOINT || T <: Real ? adjoint! : nothing
        isnothing(f) && throw(ArgumentError("this method needs the operator's adjoint!"))
        with_vectors(f, context, T, y, x)
    end
    entry = @cfunction(on_apply, Status, (Address, Int32, Address, Address))
    pointer = create(spg_operator_from_callback, context, type_code(T), rows, cols, entry, C_NULL,
                     source)
    return Operator{T}(pointer, context, (Int(rows), Int(cols)), source)
end

Operator(A::Operator) = A
Operator(A::AnySparse{T}) where {T} =
    Operator{T}(create(spg_operator_from_matrix, plain(A)), context_of(A), size(A), nothing)
Operator(F::Factor{T}) where {T} =
    Operator{T}(create(spg_operator_from_factor, usable(F)), F.context, size(F), F)

function LinearAlgebra.mul!(y::DeviceVector, A::Operator, x::DeviceVector)::DeviceVector
    return contiguously(y) do target::DeviceVector
        check_callbacks(spg_operator_apply(A, SPG_OP_NONE, input(x, y), target))
    end
end

Base.:*(A::Operator{T}, x::DeviceVector) where {T} =
    mul!(similar(x, T, size(A, 1)), A, x)::DeviceVector{T}

"""
    Preconditioner(A, kind = :amg; options...)

An approximate inverse of `A`, for `ldiv!`, `\\` and the `precond` of a solve.

| `kind` | Options |
|---|---|
| `:amg` | `block_size`, `value_type`, `near_null_space`, `coordinates` |
| `:ilu0`, `:ic0` | `shift`, `relative_shift` |
| `:jacobi` | |
| `:block_jacobi` | `block_size` |
| `:chebyshev` | `degree`, `lower`, `upper`, and `inner`, a preconditioner or `nothing` |
"""
struct Preconditioner{T<:Value}
    kind::Symbol
    inverse::Operator{T}
end

Operator(P::Preconditioner) = P.inverse
Base.unsafe_convert(::Type{Address}, P::Preconditioner)::Address = P.inverse.pointer
Base.size(P::Preconditioner, dimension::Integer...)::Union{Int,Dims{2}} =
    size(P.inverse, dimension...)
Base.eltype(::Type{Preconditioner{T}}) where {T} = T::DataType
Base.show(io::IO, P::Preconditioner)::Nothing =
    print(io, P.kind, " preconditioner of order ", size(P, 1), " in ", eltype(P))

inverse_of(A::DeviceSparseMatrix{T}, source::Any, call::Function, arguments::Any...) where {T} =
    Operator{T}(create(call, arguments...), A.context, size(A), source)::Operator{T}

function amg(A::DeviceSparseMatrix{T}; near_null_space::Maybe{AbstractVecOrMat}=nothing,
             coordinates::Maybe{AbstractVecOrMat}=nothing, settings...)::Operator{T} where {T}
    options = Options{spg_amg_options}(spg_amg_options_init; settings...,
        near_null_space=lent(on_device(A.context, T, near_null_space)),
        coordinates=lent(on_device(A.context, real(T), coordinates)))
    return inverse_of(A, nothing, spg_operator_amg, A, options)
end

jacobi(A::DeviceSparseMatrix)::Operator = inverse_of(A, nothing, spg_operator_jacobi, A)
block_jacobi(A::DeviceSparseMatrix; block_size::Integer)::Operator =
    inverse_of(A, nothing, spg_operator_block_jacobi, A, block_size)
ilu0(A::DeviceSparseMatrix; options...)::Operator = Operator(Factor(A, :ilu0; options...))
ic0(A::DeviceSparseMatrix; options...)::Operator = Operator(Factor(A, :ic0; options...))

function chebyshev(A::DeviceSparseMatrix; inner::Any=jacobi(A), settings...)::Operator
    options = Options{spg_chebyshev_options}(spg_chebyshev_options_init; settings...)
    source = isnothing(inner) ? C_NULL : Operator(inner)
    return inverse_of(A, source, spg_operator_chebyshev, Operator(A), source, options)
end

const PRECONDITIONERS = (; amg, ilu0, ic0, jacobi, block_jacobi, chebyshev)

Preconditioner(A::AnySparse, kind::Symbol=:amg; options...) =
    Preconditioner(kind, choice(kind, PRECONDITIONERS)(plain(A); options...))

LinearAlgebra.ldiv!(y::DeviceVector, P::Preconditioner, x::DeviceVector)::DeviceVector =
    mul!(y, P.inverse, x)
LinearAlgebra.ldiv!(P::Preconditioner, x::DeviceVector)::DeviceVector = ldiv!(x, P, x)
Base.:\(P::Preconditioner, x::DeviceVector)::DeviceVector = P.inverse * x

function refresh!(P::Preconditioner, A::AnySparse)::Preconditioner
    P.kind in (:amg, :ilu0, :ic0) ||
        throw(ArgumentError("make a new $(P.kind) preconditioner instead"))
    P.kind == :amg ? check(with_memory(() -> spg_amg_refresh(P, plain(A)))) :
    factor!(P.inverse.source, plain(A), true)
    return P
end

function info(P::Preconditioner)::NamedTuple
    P.kind in (:ilu0, :ic0) && return info(P.inverse.source)
    return P.kind == :amg ? described(query(spg_amg_info, spg_amg_get_info, P)) : (; P.kind)
end
