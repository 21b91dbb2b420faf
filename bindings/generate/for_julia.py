"""The declarations for ccall. A handle is a Ptr{Cvoid}, and so is a callback."""

from collections.abc import Iterator
from os.path import commonprefix

from headers import Interface, Type

SCALARS = {"void": "Cvoid", "char": "UInt8", "float": "Float32", "double": "Float64"}
SCALARS |= {"size_t": "Csize_t"}
SCALARS |= {f"int{bits}_t": f"Int{bits}" for bits in (8, 16, 32, 64)}
SCALARS |= {f"uint{bits}_t": f"UInt{bits}" for bits in (8, 16, 32, 64)}
KEYWORDS = {"function", "end", "local", "global", "module", "struct", "begin"}


def spell(interface: Interface, of: Type) -> str:
    name, pointers = SCALARS.get(of.name, "Cvoid"), of.pointers
    if of.name == "char" and of.const and pointers:
        name, pointers = "Cstring", pointers - 1
    elif of.name in interface.enums:
        name = "Int32"
    elif of.name in interface.callbacks:
        name = "Ptr{Cvoid}"
    elif of.name in interface.structs:
        name = of.name
    name = "Ptr{" * pointers + name + "}" * pointers
    return f"NTuple{{{of.length},{name}}}" if of.length else name


def usable(name: str) -> str:
    return f"{name}_" if name in KEYWORDS else name


def quoted(name: str) -> str:
    return f'var"{name}"' if name in KEYWORDS else name


def enumeration(name: str, members: dict[str, int]) -> Iterator[str]:
    """The constants, and a tuple of them by short name: spg_method.cg is SPG_METHOD_CG."""
    yield from (f"const {member} = Int32({value})" for member, value in members.items())
    start = commonprefix(list(members)).rfind("_") + 1
    short = (f"{quoted(member[start:].lower())}={member}" for member in members)
    yield f"const {name} = (; {', '.join(short)})"


def declarations(interface: Interface) -> Iterator[str]:
    for name, members in interface.enums.items():
        yield from enumeration(name, members)
    for name, fields in interface.structs.items():
        yield f"\nstruct {name}"
        yield from (f"    {usable(each)}::{spell(interface, of)}" for each, of in fields.items())
        yield "end"
        enums = (f"{each}={of.name}" for each, of in fields.items() if of.name in interface.enums)
        yield f"enum_fields(::Type{{{name}}}) = (; {', '.join(enums)})"
    yield ""
    for name, signature in interface.functions.items():
        parameters = {usable(each): spell(interface, of) for each, of in signature.parameters.items()}
        typed = ", ".join(f"{each}::{of}" for each, of in parameters.items())
        result = spell(interface, signature.result)
        yield f"{name}({', '.join(parameters)}) = @ccall LIBRARY.{name}({typed})::{result}"
