# Reductions and norms of sparse matrices. Those that the library lacks run on a copy to the host.

function reduction_for(f::Any, op::Any, T::DataType)::Maybe{Int32}
    f == identity && return reduction_for(op, T)
    f == abs && op == max && return SPG_REDUCE_MAX_ABS
    reduction_for(op, T) == SPG_REDUCE_SUM || return nothing
    return f == abs ? SPG_REDUCE_SUM_ABS : f == abs2 ? SPG_REDUCE_SUM_ABS2 : nothing
end

function reduce_lines(reduction::Int32, A::DeviceSparseMatrix{T},
                      dims::Integer)::DeviceMatrix{T} where {T}
    results = allocate(A.context, T, dims == 1 ? (1, size(A, 2)) : (size(A, 1), 1))
    check((dims == 1 ? spg_matrix_reduce_cols : spg_matrix_reduce_rows)(reduction, A, vec(results)))
    return results
end

function Base.mapreduce(f::Any, op::Any, A::AnySparse{T}; dims::Any=:, init...)::Any where {T}
    reduction = reduction_for(f, op, T)
    if isnothing(reduction) || isempty(A) || !isempty(init) || !(dims in (:, 1, 2))
        result = mapreduce(f, op, SparseMatrixCSC(A); dims, init...)
        return dims isa Colon ? result : DeviceArray(context_of(A), result)
    end
    R = f == identity ? T : real(T)
    if !(dims isa Colon)
        results = reduce_lines(reduction, plain(A), dims)
        return R == T ? results : real(results)
    end
    total = Ref{spg_scalar}()
    check(spg_matrix_reduce(reduction, plain(A), total))
    return number(R, total[])
end

LinearAlgebra.norm(A::AnySparse, p::Real=2)::Real =
    p > 0 ? norm(nonzeros(plain(A)), p) : norm(SparseMatrixCSC(A), p)

function LinearAlgebra.opnorm(A::DeviceSparseMatrix{T}, p::Real=2)::Real where {T}
    p in (1, Inf) ||
        throw(ArgumentError("a sparse matrix has the operator norms 1 and Inf, not $p"))
    result = Ref(0.0)
    check(spg_matrix_norm(p == 1 ? SPG_NORM_ONE : SPG_NORM_INFINITY, A, result))
    return real(T)(result[])
end

LinearAlgebra.tr(A::DeviceSparseMatrix)::Value = (LinearAlgebra.checksquare(A); sum(diag(A)))
LinearAlgebra.dot(A::DeviceSparseMatrix, B::DeviceSparseMatrix)::Value =
    (check_sizes(A, B); sum(conj.(A) .* B))
Base.iszero(A::DeviceSparseMatrix)::Bool = norm(A, Inf) == 0

for name in (:issymmetric, :ishermitian, :isdiag, :istril, :istriu)
    @eval LinearAlgebra.$name(A::DeviceSparseMatrix)::Bool = $name(SparseMatrixCSC(A))
end

for name in (:any, :all, :count)
    @eval Base.$name(f::Function, A::DeviceSparseMatrix)::Any = $name(f, SparseMatrixCSC(A))
end

for name in (:findmax, :findmin, :argmax, :argmin)
    @eval Base.$name(A::DeviceSparseMatrix)::Any = $name(SparseMatrixCSC(A))
end

for F in (Function, Base.Fix2{typeof(in)})
    @eval Base.findall(f::$F, A::DeviceSparseMatrix)::Vector = findall(f, SparseMatrixCSC(A))
end

const HostMatrix = Union{SparseMatrixCSC,Matrix}

Base.hash(A::DeviceSparseMatrix, seed::UInt)::UInt = hash(objectid(A), seed)

for (X, Y) in ((Sparse, Sparse), (Sparse, HostMatrix), (HostMatrix, Sparse))
    @eval Base.:(==)(A::$X, B::$Y)::Bool = on_host(A) == on_host(B)
    @eval Base.isequal(A::$X, B::$Y)::Bool = A === B
end
