# Julia functions that the library calls.

mutable struct Callback
    const call::Any
end

Base.unsafe_convert(::Type{Address}, callback::Callback)::Address = pointer_from_objref(callback)

const THROWN = :sparsegpu_callback_exception

"""
Runs `body` on the function behind `user`. An exception must not unwind the library's frames, so it
cancels the call and waits for `check_callbacks`. Those frames also tie the task to its thread.
"""
function shielded(body::Function, user::Address)::Status
    haskey(task_local_storage(), THROWN) && return SPG_ERROR_CANCELLED
    task = current_task()
    sticky, task.sticky = task.sticky, true
    try
        body((unsafe_pointer_to_objref(user)::Callback).call)
        return SPG_OK
    catch error
        task_local_storage(THROWN, error)
        return SPG_ERROR_CANCELLED
    finally
        task.sticky = sticky
    end
end

"`check` for a call that may have run callbacks, whose exception comes first."
function check_callbacks(status::Status)::Nothing
    storage = current_task().storage
    isnothing(storage) || !haskey(storage, THROWN) || throw(pop!(storage, THROWN))
    return check(status)
end

on_iteration(user::Address, iteration::Int64, residual::Float64)::Status =
    shielded(f -> f(iteration, residual), user)
on_phase(user::Address, phase::Cstring, fraction::Float64)::Status =
    shielded(f -> f(unsafe_string(phase), fraction), user)
on_epoch(user::Address, classifier::Int64, epochs::Int64, gap::Float64)::Status =
    shielded(f -> f(classifier + 1, epochs, gap), user)
on_apply(user::Address, op::Int32, x::Address, y::Address)::Status =
    shielded(f -> f(op, x, y), user)

function on_event(user::Address, pointer::Ptr{spg_solve_event})::Status
    event = unsafe_load(pointer)
    return shielded(f -> f((; described(event)..., column=event.column + 1)), user)
end

"The two options by which the library calls `f` through `entry`."
callback(name::Symbol, entry::Address, f::Any)::NamedTuple =
    NamedTuple{(name, Symbol(name, :_user))}(isnothing(f) ? (nothing, nothing) :
                                             (Lent(entry), Lent(Callback(f))))
