# Training linear models, and predicting with them.

"""
What `train` gives. Its `weights` and `duals` are device matrices with a column for each classifier,
its `labels` are the classes, and its `report` tells how training ended.
"""
mutable struct Model{T<:Union{Float32,Float64}} <: Handle
    pointer::Address
    const context::Context
    const report::Maybe{NamedTuple}

    Model{T}(pointer::Address, context::Context, report::Maybe{NamedTuple}) where {T} =
        finalizer(release, new{T}(pointer, context, report))
end

destroy(model::Model)::Status = spg_model_destroy(model)
info(model::Model)::NamedTuple = described(query(spg_model_info, spg_model_get_info, model))
Base.propertynames(::Model)::Tuple = (:weights, :duals, :labels, :report)

function Base.getproperty(model::Model, name::Symbol)::Any
    name == :weights && return adopt(create(spg_model_get_weights, model), model.context, 2)
    name == :duals && return adopt(create(spg_model_get_duals, model), model.context, 2)
    name == :labels || return getfield(model, name)
    labels = zeros(info(model).classes)
    isempty(labels) || check(spg_model_get_labels(model, labels))
    return labels
end

"The op, the matrix, the labels and the options of a call that trains."
function problem(X::Sparse{T}, labels::AbstractVector; class_weights::AbstractDict=Dict(),
                 sample_weights::Maybe{AbstractVector}=nothing, warm_start::Maybe{Model}=nothing,
                 progress::Any=nothing, settings...)::Tuple where {T<:Real}
    vector(x::Maybe{AbstractVector}) = isnothing(x) ? x : packed(on_device(context_of(X), T, x))
    entry = @cfunction(on_epoch, Status, (Address, Int64, Int64, Float64))
    options = Options{spg_train_options}(spg_train_options_init; settings...,
        weight_count=length(class_weights),
        weighted_labels=Lent(collect(Float64, keys(class_weights))),
        class_weights=Lent(collect(Float64, values(class_weights))), warm_start=lent(warm_start),
        sample_weights=lent(vector(sample_weights)), callback(:progress, entry, progress)...)
    return samples(X)..., vector(labels), options
end

samples(X::Sparse)::Tuple{Int32,DeviceSparseMatrix} =
    (X isa Flipped ? SPG_OP_TRANSPOSE : SPG_OP_NONE, stored(X))

"""
    train(X, labels; loss = :squared_hinge, cost = 1, check = true, options...)

Fits a linear `Model` to the rows of `X`. The options are `class_weights`, a dictionary by label,
`sample_weights`, `warm_start`, `progress(classifier, epochs, gap)`, and the other fields of
`spg_train_options`. With `check = false` a model that missed the tolerance is returned, and its
report says so.
"""
function train(X::Sparse{T}, labels::AbstractVector; check::Bool=true,
               options...)::Model{T} where {T<:Real}
    pointer, report = Ref(C_NULL), Ref{spg_train_report}()
    status = spg_train(problem(X, labels; options...)..., pointer, report, sizeof(spg_train_report))
    model = pointer[] == C_NULL ? nothing : Model{T}(pointer[], context_of(X), described(report[]))
    check_callbacks(!check && status == SPG_ERROR_NOT_CONVERGED ? SPG_OK : status)
    return model
end

"""
    cross_validate(X, labels; folds = 5, costs, options...)

Each sample's prediction by a model of the other folds: a vector, or a column for each of `costs`.
"""
function cross_validate(X::Sparse{T}, labels::AbstractVector; folds::Integer=5,
                        costs::Maybe{AbstractVector}=nothing,
                        options...)::DeviceArray{T} where {T<:Real}
    predictions = allocate(context_of(X), T, isnothing(costs) ? (size(X, 1),) :
                           (size(X, 1), length(costs)))
    listed = isnothing(costs) ? C_NULL : Vector{Float64}(costs)
    check_callbacks(spg_cross_validate(problem(X, labels; options...)..., folds, listed,
                                       predictions, C_NULL, 0))
    return predictions
end

"""
    predict(model, X; output = :labels)

The label of each row of `X`; or its `:scores` under each classifier; or, from a logistic model, its
`:probabilities` in the order of `model.labels`.
"""
function predict(model::Model{T}, X::Sparse; output::Symbol=:labels)::DeviceArray{T} where {T}
    facts = info(model)
    cols = choice(output, (labels=(), scores=(facts.classifiers,), probabilities=(facts.classes,)))
    result = allocate(model.context, T, (size(X, 1), cols...))
    check(output == :labels ? spg_predict(model, samples(X)..., result, C_NULL) :
          output == :scores ? spg_predict(model, samples(X)..., C_NULL, result) :
          spg_predict_probabilities(model, samples(X)..., result))
    return result
end
