# Broadcasting over sparse matrices, with numbers and dense arrays.

struct SparseStyle <: AbstractArrayStyle{Any} end

Broadcast.BroadcastStyle(::Type{<:AnySparse})::SparseStyle = SparseStyle()
Broadcast.BroadcastStyle(::SparseStyle, ::DenseStyle)::SparseStyle = SparseStyle()
Broadcast.BroadcastStyle(::SparseStyle,
                         ::typeof(Broadcast.BroadcastStyle(SparseMatrixCSC)))::SparseStyle =
    SparseStyle()

const SparseLeaf = Union{AnySparse,SparseMatrixCSC}

translate(t::Translation, A::AnySparse)::Term = leaf(t, plain(A), eltype(A))
translate(t::Translation, A::SparseMatrixCSC)::Term = translate(t, DeviceSparseMatrix(t.context, A))

is_sparse(x::Any)::Bool = x isa DeviceSparseMatrix

# Whether the form of a call makes it zero wherever its matrices are, given finite operands.
vanishes(x::Any)::Bool = x isa SparseLeaf

function vanishes(call::Broadcasted)::Bool
    call.f == (*) && return any(vanishes, call.args)
    call.f == (/) && return vanishes(call.args[1])
    return call.f in (+, -, abs, abs2, conj, sqrt) && all(vanishes, call.args)
end

at_zero(x::Any)::Any = x isa SparseLeaf ? zero(eltype(x)) : x
at_zero(call::Broadcasted)::Any = broadcast(call.f, map(at_zero, call.args)...)

# The library tries every place of a matrix up to this size, and beyond it every row and column.
const PLACES_CHECKED = 2^22

"What to ask for where nothing is stored. As in SparseArrays, a result that is not 0 is stored."
function zeros_for(call::Broadcasted, dense::Vector{Any}, shape::Dims{2})::Int32
    isempty(dense) && return iszero(only(at_zero(call))) ? SPG_ZEROS_SKIP : SPG_ZEROS_FILL
    varies_both_ways = all(d -> any(x -> size(x, d) > 1, dense), 1:2)
    is_exact = !varies_both_ways || widemul(shape...) <= PLACES_CHECKED
    return is_exact || vanishes(call) ? SPG_ZEROS_CHECK : SPG_ZEROS_FILL
end

function sparse_operand(x::Any, T::DataType)::Any
    x isa DeviceArray || return T(x)
    return length(x) == 1 ? T(only(x)) : packed(on_device(x.context, T, x))
end

"The matrices are `a` and `b`, and the other leaves the operands in their order."
function leaf_names(leaves::Vector{Any}, first_matrix::DeviceSparseMatrix)::Vector{String}
    counts = cumsum(map(!is_sparse, leaves))
    return [!is_sparse(x) ? "v$k" : x === first_matrix ? "a" : "b"
            for (x, k) in zip(leaves, counts)]
end

"The result of `call(zeros, result)`, and the choice that gave it. A failed check means filling."
function map_or_fill(call::Function, zeros::Int32)::Tuple{Address,Int32}
    result = Ref(C_NULL)
    status = with_memory(() -> call(zeros, result))
    status == SPG_ERROR_INVALID_ARGUMENT && zeros == SPG_ZEROS_CHECK &&
        return map_or_fill(call, SPG_ZEROS_FILL)
    check(status)
    return result[], zeros
end

"Maps the one or two `matrices` of a translation, in its working type."
function map_matrices(t::Translation, result::Term, matrices::Vector{Any},
                      zeros::Int32)::DeviceSparseMatrix
    A, T, I = first(matrices), t.working, promote_type(map(index_type, matrices)...)
    others = Any[sparse_operand(x, T) for x in t.leaves if !is_sparse(x)]
    length(others) <= MOST_OPERANDS || throw(Untranslatable("Over $MOST_OPERANDS operands"))
    operands = spg_map_operand[map_operand(x, name, T, size(A))
                               for (x, name) in zip(others, OPERAND_NAMES)]
    source, inputs = map_source(t, result, leaf_names(t.leaves, A)), retyped.(matrices, T, I)
    call = length(matrices) == 1 ? spg_matrix_map : spg_matrix_map_union
    pointer, used = GC.@preserve others map_or_fill(zeros) do rest::Any...
        call(source, inputs..., operands, length(operands), rest...)
    end
    shared = used != SPG_ZEROS_FILL && last(matrices).pattern == A.pattern
    return DeviceSparseMatrix{T,I}(pointer, t.context, shared ? A.pattern : new_identity())
end

"The library maps two matrices at once, so a call on more is taken in steps."
function in_steps(call::Broadcasted)::DeviceSparseMatrix
    any(x -> x isa Broadcasted, call.args) &&
        return broadcast(call.f, map(materialize, call.args)...)
    call.f in (+, *, min, max) || refuse(call.f, call.args)
    return foldl((A, B) -> call.f.(A, B), call.args)
end

function Base.copy(@nospecialize(call::Broadcasted{SparseStyle}))::DeviceSparseMatrix
    t, shape = Translation(context_of(call)), map(length, axes(call))
    result = translate(t, call)
    matrices = filter(is_sparse, t.leaves)
    length(matrices) > 2 && return in_steps(call)
    all(A -> size(A) == shape, matrices) ||
        throw(DimensionMismatch("a broadcast cannot repeat a sparse matrix on a device"))
    type_of(result) <: Value ||
        throw(ArgumentError("a sparse matrix on a device cannot hold $(type_of(result))"))
    dense = filter(x -> x isa DeviceArray, t.leaves)
    T = type_of(result)
    C = map_matrices(t, cast(t, T, result), matrices, zeros_for(call, dense, shape))
    return eltype(C) == T ? C : with_values(C, narrowed(T, nonzeros(C)))
end

narrowed(T::DataType, x::DeviceVector)::DeviceVector = T <: Real ? T.(real.(x)) : T.(x)

function Base.copyto!(Y::AbstractArray,
                      @nospecialize(call::Broadcasted{SparseStyle}))::AbstractArray
    holds_sparse(call) || return copyto!(Y, sparse_like(Y, call))
    result = call.f == identity && call.args[1] isa DeviceSparseMatrix ? call.args[1] : copy(call)
    return copyto!(Y, isnothing(context_of(Y)) ? SparseMatrixCSC(result) : result)
end

Broadcast.materialize!(::SparseStyle, Y::AbstractArray, call::Broadcasted)::AbstractArray =
    copyto!(Y, Broadcast.instantiate(Broadcasted{SparseStyle}(call.f, call.args, axes(Y))))

holds_sparse(x::Any)::Bool = x isa Broadcasted ? any(holds_sparse, x.args) : x isa AnySparse

"The value of a call that has no sparse operand, for assigning to `A`."
function sparse_like(A::DeviceSparseMatrix{T}, call::Broadcasted)::DeviceSparseMatrix where {T}
    value = broadcast(call.f, call.args...)
    value isa Number && iszero(value) && return zero(A)
    value isa SparseMatrixCSC && return DeviceSparseMatrix(A.context, value)
    return sparse(allocate(A.context, T, size(A)) .= value)
end

Base.map(f::Any, A::DeviceSparseMatrix, others::DeviceSparseMatrix...)::DeviceSparseMatrix =
    f.(A, others...)
Base.fill!(A::DeviceSparseMatrix, value::Any)::DeviceSparseMatrix = A .= value
