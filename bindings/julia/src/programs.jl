# Kernels of your own: their source.

"""
    Program{T,I}(context, source...; checked = false, constants = (;), tables = (;), includes = (),
                 dispatchers = ())

Kernel source in which `spg_value` is `T` and `spg_index` is `I`. A source is text, or
`name => text`. A `checked` program reports bad indices.

- Each of `constants` becomes a macro: an integer, a real, or text.
- Each of `tables`, as in `(force = table,)`, becomes a function `force(table, index, x)`.
- `includes` has pairs `"name.h" => text`.
- `dispatchers` has pairs `"float apply(float x)" => ["first_stage", "second_stage"]`.
"""
mutable struct Program{T<:Value,I<:Index} <: Handle
    pointer::Address
    const text::String # of all sources and includes
    const signatures::Dict{String,Vector{String}}
    const doubles::Dict{Tuple{String,Int},Bool} # the answers of takes_double
    const lock::ReentrantLock

    function Program{T,I}(context::Context, sources::Union{AbstractString,Pair}...;
                          checked::Bool=false,
                          constants::NamedTuple=(;), tables::NamedTuple=(;), includes::Any=(),
                          dispatchers::Any=()) where {T<:Value,I<:Index}
        named = Pair[source isa Pair ? source : "source" => source for source in sources]
        text = join(map(last, Pair[listed(includes); named]), '\n')
        pointer = create(spg_program_create, context, type_code(T), type_code(I))
        program = finalizer(release, new{T,I}(pointer, text, Dict(), Dict(), ReentrantLock()))
        check(spg_program_set_checked(program, checked))
        for (name, table::FunctionTable) in pairs(tables)
            check(spg_program_add_functions(program, name, table))
        end
        for (signature, stages) in listed(dispatchers)
            check(spg_program_add_dispatcher(program, signature, texts(stages), length(stages)))
        end
        foreach(each -> check(spg_program_add_include(program, each...)), listed(includes))
        foreach(each -> check(spg_program_add_source(program, each...)), named)
        return define!(program; constants...)
    end
end

listed(pairs::Any)::Vector{Pair} = pairs isa Pair ? Pair[pairs] : Pair[pairs...]

destroy(program::Program)::Status = spg_program_destroy(program)

define(program::Program, name::Symbol, value::Integer)::Status =
    spg_program_define_integer(program, name, value)
define(program::Program, name::Symbol, value::Real)::Status =
    spg_program_define_real(program, name, value)
define(program::Program, name::Symbol, value::AbstractString)::Status =
    spg_program_define_text(program, name, value)

"`define!(program; NAME = value)` sets constants for the launches that follow."
function define!(program::Program; constants...)::Program
    for (name, value) in constants
        check(define(program, name, value))
    end
    forget_doubles(program)
    return program
end

# A constant may be the type of a parameter.
forget_doubles(program::Program)::Nothing = (@lock program.lock empty!(program.doubles); nothing)

const COMMENT = r"/\*.*?\*/|//[^\n]*"s
const QUALIFIER = r"\b(const|volatile|SPG_RESTRICT|SPG_GLOBAL|SPG_LOCAL)\b"

"The type in a parameter's declaration, as in \"double\" or \"particle *\"."
parameter_type(declaration::AbstractString)::String =
    join(split(replace(declaration, QUALIFIER => " ", "*" => " * "))[1:end-1], ' ')

"The types of a kernel's parameters, or none if macros hide them or the source has several forms."
function read_signature(text::String, name::String)::Vector{String}
    pattern = r"\bvoid\s+" * name * r"\s*\(([^()#]*)\)\s*\{"
    forms = unique(map(parameter_type, split(found[1], ','))
                   for found in eachmatch(pattern, replace(text, COMMENT => " ")))
    return length(forms) == 1 ? only(forms) : String[]
end

"What is known of the `count` parameters of a kernel, with \"\" for each that is not."
function signature(program::Program, name::String, count::Int)::Vector{String}
    types = lock(() -> get!(() -> read_signature(program.text, name), program.signatures, name),
                 program.lock)
    return length(types) == count ? types : fill("", count)
end
