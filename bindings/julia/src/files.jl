# Matrix Market, LIBSVM, model and expression files.

"""
    load(DeviceSparseMatrix{T,I}, context, path)
    load(DeviceMatrix{T}, context, path), load(DeviceVector{T}, context, path)
    load(Model{T}, context, path), load(FunctionTable{T}, context, path; options...)

Reads a Matrix Market file, a model in LIBLINEAR's format, or a function from each line. Any may be
gzip'd. But for a table, the types may be left out. A sparse matrix is stored as `:csr`.
"""
load(M::Type{<:DeviceSparseMatrix}, context::Context, path::AbstractString)::DeviceSparseMatrix =
    adopt_matrix(create(spg_matrix_load, context, path, parameter_code(M, 1), parameter_code(M, 2)),
                 context)

function load(X::Type{<:DeviceArray}, context::Context, path::AbstractString)::DeviceArray
    x = adopt(create(spg_dense_load, context, path, parameter_code(X, 1)), context, 2)
    X <: DeviceVector || return x
    1 in size(x) || throw(DimensionMismatch("$path holds a matrix of the size $(size(x))"))
    return vec(x)
end

function load(M::Type{<:Model}, context::Context, path::AbstractString)::Model
    pointer = create(spg_model_load, context, path, parameter_code(M, 1))
    T = TYPES[query(spg_model_info, spg_model_get_info, pointer).value_type]
    return Model{T}(pointer, context, nothing)
end

load(::Type{FunctionTable{T}}, context::Context, path::AbstractString; options...) where {T} =
    make_table((arguments...) -> spg_functions_load(context, path, type_code(T), arguments...),
               context, T; options...)::FunctionTable{T}

"The code of a type's parameter, or SPG_AUTO where that is left out."
function parameter_code(M::Type, position::Int)::Int32
    T = Base.unwrap_unionall(M).parameters[position]
    return T isa TypeVar ? SPG_AUTO : type_code(T)
end

"""
    X, labels = load_libsvm(context, path; value_type, index_type, base, features)

Reads a LIBSVM file into a `:csr` matrix with a row for each sample.
"""
function load_libsvm(context::Context, path::AbstractString;
                     settings...)::Tuple{DeviceSparseMatrix,DeviceVector}
    options = Options{spg_libsvm_options}(spg_libsvm_options_init; settings...)
    X, labels = Ref(C_NULL), Ref(C_NULL)
    check(with_memory(() -> spg_libsvm_load(context, path, options, X, labels, C_NULL, 0)))
    return adopt_matrix(X[], context), adopt(labels[], context, 1)
end

"""
    save(path, A; field, symmetry = :general), save(path, model)

Writes an array as Matrix Market, or a model in LIBLINEAR's format; gzip'd if `path` ends in ".gz".
"""
function save(path::AbstractString, A::Union{DeviceArray{T},AnySparse{T}};
              symmetry::Symbol=:general,
              field::Symbol=T <: Real ? :real : :complex)::Nothing where {T<:Value}
    declared = choice(field, spg_field), choice(symmetry, spg_symmetry)
    return check(A isa DeviceArray ? spg_dense_save_as(A, path, declared...) :
                 spg_matrix_save_as(plain(A), path, declared...))
end

save(path::AbstractString, model::Model)::Nothing = check(spg_model_save(model, path))
