# Reductions of dense arrays. Those that the library lacks run on one copy to the host.

function reduction_for(op::Any, T::DataType)::Maybe{Int32}
    op in (+, Base.add_sum) && return SPG_REDUCE_SUM
    T <: Real || return nothing
    return op == max ? SPG_REDUCE_MAX : op == min ? SPG_REDUCE_MIN : nothing
end

function translated(t::Translation, call::Broadcasted)::Any
    try
        return translate(t, call)
    catch error
        error isa Untranslatable ? (return nothing) : rethrow()
    end
end

function reduce_on_device(f::Any, op::Any, x::DeviceArray{T})::Maybe{Value} where {T}
    t = Translation(x.context)
    result = T <: Value && !isempty(x) ? translated(t, broadcasted(f, x)) : nothing
    result isa Term && result.type <: Value || return nothing
    reduction = f == abs && op == max ? SPG_REDUCE_MAX_ABS : reduction_for(op, T)
    mapped = isnothing(reduction) ? nothing : library_map(t, result, x)
    isnothing(mapped) && return nothing
    (source, operands), total = mapped, Ref{spg_scalar}()
    GC.@preserve t check(spg_dense_reduce(reduction, source, x, operands, length(operands), total))
    return number(result.type, total[])
end

function Base.mapreduce(f::Any, op::Any, x::DeviceArray; dims::Any=:, init...)::Any
    dims isa Colon || return DeviceArray(x.context, mapreduce(f, op, Array(x); dims, init...))
    total = reduce_on_device(f, op, x)
    isnothing(total) && return mapreduce(f, op, Array(x); init...)
    return isempty(init) ? total : op(init[:init], total)
end

Base.mapreduce(f::Any, op::Any, x::AdjOrTrans{<:Any,<:DeviceArray}; options...)::Any =
    mapreduce(f, op, identity.(x); options...)

for name in (:any, :all, :count, :findall, :findfirst, :findlast, :findmax, :findmin, :argmax,
             :argmin, :unique, :allunique)
    @eval Base.$name(x::DeviceArray; options...)::Any = $name(Array(x); options...)
    @eval Base.$name(f::Function, x::DeviceArray; options...)::Any = $name(f, Array(x); options...)
end

for name in (:cumsum, :cumprod, :sort, :sortperm)
    @eval Base.$name(x::DeviceVector; options...)::DeviceVector =
        DeviceArray(x.context, $name(Array(x); options...))
end

Base.findall(f::Base.Fix2{typeof(in)}, x::DeviceArray)::Vector = findall(f, Array(x))
Base.sort!(x::DeviceVector; options...)::DeviceVector = copyto!(x, sort!(Array(x); options...))
Base.filter(f::Any, x::DeviceArray)::DeviceVector = DeviceArray(x.context, filter(f, Array(x)))

# As a key an array is itself, whatever a kernel writes to it.
Base.hash(x::DeviceArray, seed::UInt)::UInt = hash(objectid(x), seed)

for (X, Y) in ((Dense, Dense), (Dense, Array), (Array, Dense))
    @eval Base.:(==)(x::$X, y::$Y)::Bool = on_host(x) == on_host(y)
    @eval Base.isequal(x::$X, y::$Y)::Bool = x === y
end
