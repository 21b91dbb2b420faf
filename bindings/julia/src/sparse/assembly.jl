# Sparse matrices from triplets that are on the device.

"Where each triplet of `assemble` went."
mutable struct Assembly <: Handle
    pointer::Address
end

destroy(assembly::Assembly)::Status = spg_assembly_destroy(assembly)

"""
    A, assembly = assemble(rows, cols, values, m, n; format = :csc)
    assemble!(A, assembly, values)

`sparse` on device vectors, with a record by which new values for the same triplets are summed into
`A` in one pass.
"""
function assemble(rows::DeviceVector{I}, cols::DeviceVector{I}, values::DeviceVector{T}, m::Integer,
                  n::Integer; format::Symbol=:csc)::Tuple where {T<:Value,I<:Index}
    matrix, buffers = Ref(C_NULL), map(Buffer ∘ packed, (rows, cols, values))
    assembly = create(spg_matrix_assemble, format_code(format), 1, m, n, buffers..., matrix)
    return DeviceSparseMatrix{T,I}(matrix[], values.context), finalizer(release, Assembly(assembly))
end

function assemble!(A::DeviceSparseMatrix, assembly::Assembly,
                   values::DeviceVector)::DeviceSparseMatrix
    check(spg_matrix_reassemble(assembly, Buffer(packed(values)), A))
    return A
end

function SparseArrays.sparse(rows::DeviceVector{I}, cols::DeviceVector{I}, values::DeviceVector{T},
                             m::Integer=maximum(rows; init=0), n::Integer=maximum(cols; init=0);
                             format::Symbol=:csc)::DeviceSparseMatrix{T,I} where {T<:Value,I<:Index}
    A, assembly = assemble(rows, cols, values, m, n; format)
    release(assembly)
    return A
end

"""
    Builder{T,I}(context, rows, cols, capacity)

Triplets that a kernel adds with `spg_append`. `sparse(builder; format)` makes a matrix of them, and
`copyto!(A, builder)` sums them into the pattern of `A`. `length(builder)` is the capacity that they
need, and `empty!(builder; capacity)` starts again.
"""
mutable struct Builder{T<:Value,I<:Index} <: Handle
    pointer::Address
    const context::Context

    function Builder{T,I}(context::Context, rows::Integer, cols::Integer,
                          capacity::Integer) where {T<:Value,I<:Index}
        pointer = create(spg_builder_create, context, type_code(T), type_code(I), rows, cols,
                         capacity)
        return finalizer(release, new{T,I}(pointer, context))
    end
end

destroy(builder::Builder)::Status = spg_builder_destroy(builder)
info(builder::Builder)::NamedTuple =
    described(query(spg_builder_info, spg_builder_get_info, builder))
Base.length(builder::Builder)::Int = info(builder).count
Base.empty!(builder::Builder; capacity::Integer=0)::Builder =
    (check(with_memory(() -> spg_builder_reset(builder, capacity))); builder)
SparseArrays.sparse(builder::Builder; format::Symbol=:csc)::DeviceSparseMatrix =
    adopt_matrix(create(spg_builder_finish, builder, format_code(format)), builder.context)
Base.copyto!(A::DeviceSparseMatrix, builder::Builder)::DeviceSparseMatrix =
    (check(spg_builder_finish_into(builder, A)); A)
