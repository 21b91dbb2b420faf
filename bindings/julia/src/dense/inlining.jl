# Translating a function of the caller's, by following its lowered code with terms for values.
# Nothing is run, so a loop over data or a side effect is refused and never silently dropped.

const MOST_STATEMENTS = 2000

"The variables of one call, along one path through its branches."
struct Frame
    slots::Vector{Any}
    results::Vector{Any}
end

"Calls that lowering makes for closures, fields and literal powers. They have no effects."
is_bookkeeping(f::Any, args::Tuple)::Bool =
    !any(x -> x isa Term, args) &&
    (f in (getfield, isdefined, typeof, Core.apply_type) || f isa Type{<:Union{Val,Native}} ||
     f == getproperty && parentmodule(which(f, Base.typesof(args...))) == Base)

function inline(t::Translation, @nospecialize(f::Any), @nospecialize(args::Tuple))::Any
    is_bookkeeping(f, args) && return f(args...)
    types = Tuple{(x isa Term ? x.type : Core.Typeof(x) for x in args)...}
    (f isa Union{Term,Core.Builtin} || !hasmethod(f, types)) && refuse(f, args)
    method = which(f, types)
    is_julias = Base.moduleroot(method.module) in (Base, Core)
    (is_julias || method.isva || isdefined(method, :generator)) && refuse(f, args)
    code = only(code_lowered(f, types))
    slots = Any[f, args..., fill(nothing, length(code.slotnames) - 1 - length(args))...]
    return follow(t, code.code, 1, Frame(slots, Vector{Any}(nothing, length(code.code))))
end

function follow(t::Translation, code::Vector{Any}, line::Int, frame::Frame)::Any
    while (t.statements += 1) <= MOST_STATEMENTS
        statement = code[line]
        statement isa Core.ReturnNode && return value_of(t, statement.val, frame)
        if statement isa Core.GotoIfNot
            condition = value_of(t, statement.cond, frame)
            condition isa Bool ||
                return both_ways(t, code, condition, (line + 1, statement.dest), frame)
            line = condition ? line + 1 : statement.dest
        elseif statement isa Core.GotoNode
            line = statement.label
        else
            frame.results[line] = value_of(t, statement, frame)
            line += 1
        end
    end
    throw(Untranslatable("$(frame.slots[1]), which loops or has over $MOST_STATEMENTS statements,"))
end

function both_ways(t::Translation, code::Vector{Any}, condition::Any, lines::Dims{2},
                   frame::Frame)::Any
    yes, no = (follow(t, code, line, Frame(copy(frame.slots), copy(frame.results)))
               for line in lines)
    return apply(t, ifelse, condition, yes, no)
end

function value_of(t::Translation, @nospecialize(x::Any), frame::Frame)::Any
    x isa Core.SSAValue && return frame.results[x.id]
    x isa Core.SlotNumber && return frame.slots[x.id]
    x isa GlobalRef && return getglobal(x.mod, x.name)
    x isa QuoteNode && return x.value
    x isa Expr || return x
    x.head == :call && return apply(t, Any[value_of(t, part, frame) for part in x.args]...)
    x.head == :(=) && x.args[1] isa Core.SlotNumber &&
        return frame.slots[x.args[1].id] = value_of(t, x.args[2], frame)
    x.head in (:meta, :inbounds) && return nothing
    throw(Untranslatable("$(frame.slots[1]), which has `$(x.head)` in its lowered code,"))
end
