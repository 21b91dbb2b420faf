# Tables of functions, and their derivatives.

"""
    FunctionTable{T}(context, expressions; variables, parameters = (;), options...)

Real functions of `x[1]`, `x[2]`, …, from strings, from `Expr`s, or from anything else that prints
as Julia does. `variables` is the length of `x`, or a list of other names for its elements.
`parameters`, as in `(k = 3,)`, can be changed with `table[:k] = 4`. The other options are the
fields of `spg_functions_options`.

`table(x)` evaluates them all, and `table(x, indices)` some.
"""
mutable struct FunctionTable{T<:Union{Float32,Float64}} <: Handle
    pointer::Address
    const context::Context
    const length::Int
    const names::Vector{Symbol} # of the parameters

    function FunctionTable{T}(pointer::Address, context::Context, names::Vector{Symbol}) where {T}
        count = query(spg_functions_info, spg_functions_get_info, pointer).count
        return finalizer(release, new{T}(pointer, context, count, names))
    end
end

destroy(table::FunctionTable)::Status = spg_functions_destroy(table)
Base.length(table::FunctionTable)::Int = table.length
Base.show(io::IO, table::FunctionTable)::Nothing =
    print(io, typeof(table), " of ", length(table), " functions")
info(table::FunctionTable)::NamedTuple =
    described(query(spg_functions_info, spg_functions_get_info, table))

texts(items::Any)::Vector{String} = vec(String[string(item) for item in items])

"The table that `call(options, result)` makes."
function make_table(call::Function, context::Context, T::DataType; parameters::Any=(;),
                    variables::Union{Integer,AbstractArray,Tuple}=-1, settings...)::FunctionTable
    names = texts(keys(parameters))
    listed = variables isa Integer ? nothing : texts(variables)
    options = Options{spg_functions_options}(spg_functions_options_init; syntax=:julia, base=1,
        settings..., variable_count=isnothing(listed) ? variables : length(listed),
        variable_names=lent(listed), parameter_names=Lent(names), parameter_count=length(names))
    table = FunctionTable{T}(create(call, options), context, Symbol[Symbol(name) for name in names])
    foreach(((name, value),) -> table[Symbol(name)] = value, pairs(parameters))
    return table
end

function FunctionTable{T}(context::Context, expressions::Union{AbstractArray,Tuple,Base.Generator};
                          options...) where {T<:Union{Float32,Float64}}
    list = texts(expressions)
    return make_table(context, T; options...) do arguments::Any...
        spg_functions_from_strings(context, type_code(T), list, length(list), arguments...)
    end
end

Base.setindex!(table::FunctionTable, value::Real, name::Symbol)::FunctionTable =
    (check(spg_functions_set_parameter(table, name, value)); table)

function Base.getindex(table::FunctionTable, name::Symbol)::Real
    name in table.names || throw(KeyError(name))
    return parameters(table)[findfirst(==(name), table.names)]
end

"The values of a table's parameters, in place, in the order that they were given."
parameters(table::FunctionTable)::DeviceVector =
    adopt(create(spg_functions_get_parameters, table), table.context, 1)

"""
    evaluate!(y, table, x), evaluate!(y, table, x, indices)

Overwrites `y` by the value of every function at `x`, or of those with these indices, from 1.
"""
evaluate!(y::DeviceVector, table::FunctionTable, x::AbstractVector)::DeviceVector =
    contiguously(target -> check(spg_functions_eval(table, input(x, y), target)), y)

function evaluate!(y::DeviceVector, table::FunctionTable, x::AbstractVector,
                   indices::AbstractVector{<:Integer})::DeviceVector
    indices isa DeviceVector || checkbounds(1:length(table), indices)
    list = Buffer(on_device(table.context, Int64, indices .- 1))
    return contiguously(target -> check(spg_functions_eval_list(table, list, input(x, y), target)),
                        y)
end

(table::FunctionTable{T})(x::AbstractVector) where {T} =
    evaluate!(allocate(table.context, T, (length(table),)), table, x)::DeviceVector{T}
(table::FunctionTable{T})(x::AbstractVector, indices::AbstractVector{<:Integer}) where {T} =
    evaluate!(allocate(table.context, T, (length(indices),)), table, x, indices)::DeviceVector{T}

"The gradient of the functions' sum: a table with a function for each variable."
gradient(table::F) where {F<:FunctionTable} =
    F(create(spg_functions_gradient, table), table.context, table.names)::F

"A table whose function i is `weights[i]` times that of `table`. It reads the weights at each use."
weighted(table::FunctionTable{T}, weights::DeviceVector{T}) where {T} =
    FunctionTable{T}(create(spg_functions_weighted, table, weights), table.context,
                     table.names)::FunctionTable{T}

"Calling it at `x` refills its one `matrix`, and returns that."
mutable struct Derivative{T} <: Handle
    pointer::Address
    const matrix::DeviceSparseMatrix{T,Int32}

    function Derivative(call::Function, table::FunctionTable{T}) where {T}
        pointer = create(call, table)
        matrix = adopt_matrix(create(spg_derivative_get_matrix, pointer), table.context)
        return finalizer(release, new{T}(pointer, matrix))
    end
end

destroy(derivative::Derivative)::Status = spg_derivative_destroy(derivative)

function (derivative::Derivative{T})(x::AbstractVector)::DeviceSparseMatrix{T,Int32} where {T}
    check(spg_derivative_update(derivative, packed(on_device(derivative.matrix.context, T, x))))
    return derivative.matrix
end

"`J = jacobian(table)`; then each `J(x)` refills one `:csr` matrix, with a row for each function."
jacobian(table::FunctionTable)::Derivative = Derivative(spg_functions_jacobian, table)

"As `jacobian`, for the Hessian of the functions' sum."
hessian(table::FunctionTable)::Derivative = Derivative(spg_functions_hessian, table)
