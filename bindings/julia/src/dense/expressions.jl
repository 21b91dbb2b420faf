# Translating a broadcast into one expression of device source, with Julia's types and promotions.

const Native = Union{Bool,Typed}

"Source that has the Julia type `type`. In it, `@k` stands for the k-th leaf."
struct Term
    code::String
    type::DataType
end

"The arrays and numbers that an expression reads, and the spg_value that holds all of its floats."
mutable struct Translation
    const context::Context
    const leaves::Vector{Any}
    working::DataType
    statements::Int # followed so far in the caller's functions
end

Translation(context::Context) = Translation(context, [], Float32, 0)

struct Untranslatable <: Exception
    call::String
end

Base.showerror(io::IO, error::Untranslatable)::Nothing =
    print(io, error.call, " cannot be broadcast on the device. Keep to arithmetic, comparisons ",
          "and elementary functions, or launch a kernel, or copy the array to the host.")

type_of(x::Any)::DataType = x isa Term ? x.type : typeof(x)
refuse(f::Any, args::Tuple)::Union{} =
    throw(Untranslatable("$f($(join(map(type_of, args), ", ")))"))

function c_type(T::DataType)::String
    T <: Complex && T <: Value && return T == ComplexF32 ? "two_floats" : "two_doubles"
    T <: Value && return T == Float32 ? "float" : "double"
    T <: Native && return "spg_$(T <: Signed ? 'i' : 'u')$(8sizeof(T))"
    return "bytes_$(sizeof(T))"
end

# In these templates `#k` is the k-th argument, and all arguments have one type.
const Rules = Dict{Tuple{Any,Int},String}

const ORDERED_RULES = Rules(
    ((f, 2) => "#1 $f #2" for f in (<, <=, >, >=, ==, !=))...,
    ((f, 1) => "#1" for f in (+, real, conj))...,
    (imag, 1) => "0", (iszero, 1) => "#1 == 0", (isone, 1) => "#1 == 1",
    (sign, 1) => "#1 > 0 ? 1 : #1 < 0 ? -1 : #1", (clamp, 3) => "#1 > #3 ? #3 : #1 < #2 ? #2 : #1")

# Unsigned arithmetic wraps around, as Julia's does.
const INTEGER_RULES = merge(ORDERED_RULES, Rules(
    ((f, 2) => "(spg_u64)#1 $f (spg_u64)#2" for f in (+, -, *))...,
    (-, 1) => "-(spg_u64)#1", (abs, 1) => "#1 < 0 ? -(spg_u64)#1 : (spg_u64)#1",
    (abs2, 1) => "(spg_u64)#1 * (spg_u64)#1", (min, 2) => "SPG_MIN(#1, #2)",
    (max, 2) => "SPG_MAX(#1, #2)", (&, 2) => "#1 & #2", (|, 2) => "#1 | #2", (xor, 2) => "#1 ^ #2",
    (!, 1) => "!#1", (isodd, 1) => "#1 & 1", (iseven, 1) => "!(#1 & 1)"))

const REAL_RULES = merge(ORDERED_RULES, Rules(
    ((f, 2) => "#1 $f #2" for f in (+, -, *, /))...,
    ((f, 1) => "$f(#1)" for f in (sqrt, cbrt, exp, exp2, exp10, expm1, log, log2, log10, log1p, sin,
                                  cos, tan, sinpi, cospi, asin, acos, atan, sinh, cosh, tanh, asinh,
                                  acosh, atanh, floor, ceil, trunc))...,
    ((f, 1) => "$f(#1) != 0" for f in (isnan, isinf, isfinite, signbit))...,
    (-, 1) => "-#1", (inv, 1) => "1 / #1", (\, 2) => "#2 / #1", (abs, 1) => "fabs(#1)",
    (abs2, 1) => "#1 * #1", (round, 1) => "rint(#1)", (^, 2) => "pow(#1, #2)",
    (atan, 2) => "atan2(#1, #2)", (hypot, 2) => "hypot(#1, #2)", (rem, 2) => "fmod(#1, #2)",
    (mod, 2) => "fmod(#1, #2) + (fmod(#1, #2) != 0 && (#1 < 0) != (#2 < 0) ? #2 : 0)",
    (copysign, 2) => "copysign(#1, #2)", (muladd, 3) => "#1 * #2 + #3",
    (fma, 3) => "fma(#1, #2, #3)",
    (min, 2) => "#1 < #2 || isnan(#1) ? #1 : #2", (max, 2) => "#1 > #2 || isnan(#1) ? #1 : #2"))

const COMPLEX_RULES = Rules(
    (+, 1) => "#1", (-, 1) => "spg_neg(#1)", (+, 2) => "spg_add(#1, #2)",
    (-, 2) => "spg_sub(#1, #2)",
    (*, 2) => "spg_mul(#1, #2)", (/, 2) => "spg_div(#1, #2)", (\, 2) => "spg_div(#2, #1)",
    (inv, 1) => "spg_div(spg_one(), #1)", (muladd, 3) => "spg_mul_add(#1, #2, #3)",
    (conj, 1) => "spg_conj(#1)", (real, 1) => "spg_re(#1)", (imag, 1) => "spg_im(#1)",
    (abs, 1) => "spg_abs(#1)", (abs2, 1) => "spg_abs2(#1)", (iszero, 1) => "spg_is_zero(#1)",
    (angle, 1) => "atan2(spg_im(#1), spg_re(#1))", (isfinite, 1) => "spg_is_finite(#1)",
    (isnan, 1) => "isnan(spg_re(#1)) || isnan(spg_im(#1))", (complex, 1) => "#1",
    (complex, 2) => "spg_make(spg_re(#1), spg_re(#2))",
    (==, 2) => "spg_re(#1) == spg_re(#2) && spg_im(#1) == spg_im(#2)",
    (!=, 2) => "spg_re(#1) != spg_re(#2) || spg_im(#1) != spg_im(#2)",
    (exp, 1) => "spg_scale(exp(spg_re(#1)), spg_make(cos(spg_im(#1)), sin(spg_im(#1))))",
    (cis, 1) => "spg_scale(exp(-spg_im(#1)), spg_make(cos(spg_re(#1)), sin(spg_re(#1))))",
    (log, 1) => "spg_make(log(spg_abs(#1)), atan2(spg_im(#1), spg_re(#1)))")

rules_for(T::DataType)::Rules =
    T <: Complex ? COMPLEX_RULES : T <: Integer ? INTEGER_RULES : REAL_RULES

"Replaces each `mark` and the number k after it by `codes[k]`."
function substitute(template::String, mark::Char, codes::Vector{String})::String
    result = IOBuffer()
    for (position, piece) in enumerate(eachsplit(template, mark))
        position == 1 && (print(result, piece); continue)
        rest = lstrip(isdigit, piece)
        print(result, codes[parse(Int, chop(piece; tail=length(rest)))], rest)
    end
    return String(take!(result))
end

# An expression has no variables, so a value that is used twice is written twice.
const LONGEST_SOURCE = 2^17

function term(t::Translation, code::String, T::DataType)::Term
    sizeof(code) <= LONGEST_SOURCE || throw(Untranslatable("An expression of this length"))
    T <: Value && (t.working = promote_type(t.working, T))
    return Term(T <: Real && T <: Native ? "(($(c_type(T)))($code))" : code, T)
end

function leaf(t::Translation, @nospecialize(x::Any), T::DataType)::Term
    # Equal numbers stay apart, so that the source does not depend on their values.
    position = x isa AbstractArray ? findfirst(other -> other === x, t.leaves) : nothing
    return term(t, "@$(isnothing(position) ? length(push!(t.leaves, x)) : position)", T)
end

"Whether converting cannot be an `InexactError`, which a kernel could not throw."
always_converts(T::DataType, S::DataType)::Bool =
    T == S || T <: Native && S <: Native &&
    (T <: Complex || S <: Real && T <: AbstractFloat ||
     S <: Integer && typemin(T) <= typemin(S) && typemax(S) <= typemax(T))

# A number stays on the host until its type is known.
function cast(t::Translation, T::DataType, @nospecialize(x::Any))::Term
    x isa Term || return leaf(t, convert(T, x), T)
    x.type == T && return x
    T <: Complex && x.type <: Real && return term(t, "spg_from_real((spg_real)$(x.code))", T)
    return term(t, x.code, T)
end

is_number(x::Any)::Bool = x isa Term ? x.type <: Native : x isa Number
sample(x::Any)::Number = x isa Term ? one(x.type) : x isa AbstractIrrational ? x : one(x)

"The term, or the number, that is `f(args...)`."
function apply(t::Translation, @nospecialize(f::Any), @nospecialize(args...))::Any
    key = (f, length(args))
    f in (+, *, min, max) && length(args) > 2 && return foldl((a, b) -> apply(t, f, a, b), args)
    known = any(rules -> haskey(rules, key), (REAL_RULES, INTEGER_RULES, COMPLEX_RULES))
    known || return inline(t, f, args)
    all(is_number, args) || refuse(f, args)
    any(x -> x isa Term, args) || return f(args...)
    result = typeof(f(map(sample, args)...))
    common = promote_type(map(type_of, args)...)
    T = result == Bool || common <: Complex ? common : result
    T <: Native && haskey(rules_for(T), key) || refuse(f, args)
    result == Bool && T <: Unsigned && any(x -> x isa Term && x.type <: Signed, args) &&
        refuse(f, args)
    codes = String[cast(t, T, x).code for x in args]
    return term(t, substitute(template(key, T, args), '#', codes), result)
end

# `false` times anything is zero, even NaN.
function template(key::Tuple{Any,Int}, T::DataType, @nospecialize(args::Tuple))::String
    mask = key == (*, 2) && T <: Value ? findfirst(x -> type_of(x) == Bool, args) : nothing
    isnothing(mask) && return rules_for(T)[key]
    T <: Complex && return "(spg_is_zero(#$mask) ? spg_zero() : #$(3 - mask))"
    return "#$mask == 0 ? 0 : #$(3 - mask)"
end

apply(::Translation, ::typeof(identity), x::Any)::Any = x
apply(t::Translation, f::Base.Fix1, x::Any)::Any = apply(t, f.f, f.x, x)
apply(t::Translation, f::Base.Fix2, x::Any)::Any = apply(t, f.f, x, f.x)
apply(t::Translation, f::ComposedFunction, x::Any)::Any = apply(t, f.outer, apply(t, f.inner, x))
apply(t::Translation, ::Broadcast.AndAnd, a::Any, b::Any)::Any = apply(t, &, a, b)
apply(t::Translation, ::Broadcast.OrOr, a::Any, b::Any)::Any = apply(t, |, a, b)
apply(t::Translation, ::typeof(float), x::Term)::Term = apply(t, float(x.type), x)
apply(::Translation, ::typeof(typeof), x::Term)::DataType = x.type
apply(t::Translation, ::typeof(zero), x::Term)::Term = cast(t, x.type, zero(x.type))
apply(t::Translation, ::typeof(one), x::Term)::Term = cast(t, x.type, one(x.type))
apply(t::Translation, T::DataType, x::Term)::Term =
    always_converts(T, x.type) ? cast(t, T, x) : refuse(T, (x,))

function apply(t::Translation, ::typeof(Base.literal_pow), ::typeof(^), x::Any,
               ::Val{p})::Any where {p}
    x isa Term || return Base.literal_pow(^, x, Val(p))
    p == -1 && return apply(t, inv, x)
    p in 2:(x.type <: AbstractFloat ? 3 : 8) && return apply(t, *, fill(x, p)...)
    return apply(t, ^, x, p)
end

function apply(t::Translation, ::typeof(ifelse), condition::Any, yes::Any, no::Any)::Any
    condition isa Bool && return ifelse(condition, yes, no)
    T = promote_type(type_of(yes), type_of(no))
    type_of(condition) == Bool && T <: Native || refuse(ifelse, (condition, yes, no))
    return term(t, "($(condition.code) ? $(cast(t, T, yes).code) : $(cast(t, T, no).code))", T)
end

translate(::Translation, x::Any)::Any = x
translate(::Translation, x::Union{Ref,Tuple{Any}})::Any = only(x)
translate(t::Translation, x::Tuple)::Term = translate(t, collect(x))
translate(t::Translation, x::Scattered)::Any = ndims(x) == 0 ? x[] : translate(t, copy(x))
translate(t::Translation, x::AbstractArray)::Any =
    ndims(x) == 0 ? x[] : translate(t, DeviceArray(t.context, x))
translate(t::Translation, x::DeviceArray)::Term = leaf(t, x, eltype(x))

function translate(t::Translation, x::AdjOrTrans{T,<:DeviceArray})::Term where {T}
    flipped = translate(t, transposed(parent(x)))
    return x isa Adjoint && T <: Complex ? apply(t, conj, flipped) : flipped
end

translate(t::Translation, @nospecialize(call::Broadcasted))::Any =
    apply(t, call.f, Any[translate(t, argument) for argument in call.args]...)

"The source for a map of the library's, in which leaf k is the spg_value `names[k]`."
function map_source(t::Translation, result::Term, names::Vector{String})::String
    codes = String[eltype(x) <: Real ? "spg_re($name)" : name for (x, name) in zip(t.leaves, names)]
    return substitute(cast(t, t.working, result).code, '@', codes)
end
