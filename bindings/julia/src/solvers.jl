# Solving in one call, and solvers that are kept.

function solve_options(context::Context, T::DataType; tolerance::Maybe{Real}=nothing,
                       progress::Any=nothing, monitor::Any=nothing,
                       null_space::Maybe{AbstractVecOrMat}=nothing,
                       near_null_space::Maybe{AbstractVecOrMat}=nothing,
                       coordinates::Maybe{AbstractVecOrMat}=nothing,
                       settings...)::Options{spg_solve_options}
    return Options{spg_solve_options}(spg_solve_options_init;
        accept_precision_limit=isnothing(tolerance), settings...,
        tolerance=something(tolerance, real(T) == Float64 ? 1e-8 : 1e-5),
        callback(:progress, @cfunction(on_iteration, Status, (Address, Int64, Float64)),
                 progress)...,
        callback(:monitor, @cfunction(on_event, Status, (Address, Ptr{spg_solve_event})),
                 monitor)...,
        null_space=lent(on_device(context, T, null_space)),
        near_null_space=lent(on_device(context, T, near_null_space)),
        coordinates=lent(on_device(context, real(T), coordinates)))
end

"Runs `call(b, x, report, size)`."
function run_solve(call::Function, x::DeviceArray, b::AbstractVecOrMat, details::Bool)::NamedTuple
    report = Ref{spg_solve_report}()
    contiguously(x) do target::DeviceArray
        check_callbacks(call(input(b, x), target, report, sizeof(spg_solve_report)))
    end
    details && return described(report[])
    return (method=keys(spg_method)[report[].method+1], report[].iterations, report[].residual)
end

"""
    Solver(A; precond = nothing, options...)

An iterative solver that keeps its work vectors, for `solve!(x, solver, b)` and `solver \\ b`. `A`
is a sparse matrix or an `Operator`, and `precond` a `Preconditioner`, its kind, a factor or an
`Operator`. The options are those of `solve!`.
"""
mutable struct Solver{T<:Value} <: Handle
    pointer::Address
    const operator::Operator{T}
    const kept::Tuple # the preconditioner and the callbacks

    function Solver(A::Union{AnySparse{T},Operator{T}}; precond::Any=nothing,
                    settings...) where {T<:Value}
        operator = Operator(A)
        inverse = precond in (nothing, :none, :auto) ? C_NULL :
                  Operator(precond isa Symbol ? Preconditioner(A, precond) : precond)
        options = solve_options(operator.context, T; settings...)
        pointer = create(spg_solver_create, operator, inverse, options)
        return finalizer(release, new{T}(pointer, operator, (inverse, options)))
    end
end

destroy(solver::Solver)::Status = spg_solver_destroy(solver)

"""
    solve!(x, A, b; method = :auto, precond = :auto, tolerance, max_iterations, restart = 50,
           use_guess = false, details = false, options...)

Solves `A * x = b`, by least squares if `A` is not square, and returns the `method` used, its
`iterations` and the true relative `residual`, or with `details` the whole report. Throws if that
misses `tolerance`. With none given it aims at 1e-8 in double precision and 1e-5 in single, and also
accepts an `x` that is as good as its type allows. `A \\ b` does the same into a new array.

`A` may be an `Operator`, and `precond` an object as for a `Solver`. The other options are
`progress(iteration, residual)`, `monitor(event)`, and the fields of `spg_solve_options`.
"""
function solve!(x::DeviceArray{T}, A::Union{AnySparse,Operator}, b::AbstractVecOrMat;
                precond::Any=:auto,
                details::Bool=false, settings...)::NamedTuple where {T<:Value}
    if A isa Operator || !(precond isa Symbol)
        solver = Solver(A; precond, settings...)
        try
            return solve!(x, solver, b; details)
        finally
            release(solver)
        end
    end
    matrix, options = plain(A), solve_options(x.context, T; precond, settings...)
    return run_solve((b, x, report...) -> spg_solve(matrix, b, x, options, report...), x, b,
                     details)
end

solve!(x::DeviceArray, solver::Solver, b::AbstractVecOrMat; details::Bool=false)::NamedTuple =
    run_solve((arguments...) -> spg_solver_solve(solver, arguments...), x, b, details)

function solution(A::Union{AnySparse,Operator,Solver}, b::AbstractVecOrMat)::AbstractVecOrMat
    like = A isa Solver ? A.operator : A
    T = A isa AnySparse ? common_type(A, b) : eltype(like)
    x = zeroed(context_of(like), T, (size(like, 2), size(b)[2:end]...))
    solve!(x, A isa AnySparse ? retyped(plain(A), T) : A, b)
    return b isa Array ? Array(x) : x
end

for S in (SPARSE_KINDS..., Operator, Solver)
    @eval Base.:\(A::$S, b::Union{DeviceVector,DeviceMatrix,VecOrMat})::AbstractVecOrMat =
        solution(A, b)
end
