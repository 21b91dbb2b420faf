# Many small systems with one pattern.

"""
    Batch(A; method = :lu, options...)

The analysis of a pattern that many small systems share, for `solve!` or for a kernel. LU takes its
pivots from the values of `A`. The options are the fields of `spg_batch_options`.
"""
mutable struct Batch{T<:Value} <: Handle
    pointer::Address

    function Batch(A::AnySparse{T}; settings...) where {T<:Value}
        options = Options{spg_batch_options}(spg_batch_options_init; settings...)
        return finalizer(release, new{T}(create(spg_batch_create, plain(A), options)))
    end
end

destroy(batch::Batch)::Status = spg_batch_destroy(batch)
info(batch::Batch)::NamedTuple = described(query(spg_batch_info, spg_batch_get_info, batch))

const Outcome = @NamedTuple{status::Symbol, iterations::Int, residual::Float64}

"""
    solve!(X, batch, values, B; check = true)

Solves a system for each column: that of `values` has its entries, in the order of `nonzeros(A)`.
Returns each one's `status`, `iterations` and `residual`. Throws if any failed, unless
`check = false`.
"""
function solve!(X::DeviceMatrix{T}, batch::Batch{T}, values::AbstractMatrix, B::AbstractMatrix;
                check::Bool=true)::Vector{Outcome} where {T<:Value}
    reports = fill(spg_batch_report(SPG_OK, 0, NaN), size(X, 2))
    status = spg_batch_solve(batch, input(values, X), input(B, X), X, reports,
                             sizeof(spg_batch_report))
    excused = !check && any(report -> report.status == status, reports)
    excused || SparseGPU.check(status)
    return [Outcome((status_name(each.status), each.iterations, each.residual)) for each in reports]
end
