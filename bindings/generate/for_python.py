"""The declarations for ctypes. A pointer is c_void_p, which takes any reference or array."""

from collections.abc import Iterator

from headers import Interface, Signature, Type

PREAMBLE = '''"""The C interface, for ctypes. A status other than SPG_OK is raised as an exception."""

import ctypes as c

from ._library import checked, unchecked
'''


def spell(interface: Interface, of: Type) -> str:
    if of.is_string:
        name = "c.c_char_p"
    elif of.pointers:
        name = "c.c_void_p"
    elif of.name in interface.enums:
        name = "c.c_int32"
    elif of.name in interface.structs or of.name in interface.callbacks:
        name = of.name
    else:
        name = {"void": "None", "size_t": "c.c_size_t"}.get(
            of.name, "c.c_" + of.name.removesuffix("_t")
        )
    return f"{name} * {of.length}" if of.length else name


def spell_signature(interface: Interface, signature: Signature) -> list[str]:
    return [spell(interface, each) for each in (signature.result, *signature.parameters.values())]


def declarations(interface: Interface) -> Iterator[str]:
    yield PREAMBLE
    for members in interface.enums.values():
        yield from (f"{name} = {value}" for name, value in members.items())
    for name, signature in interface.callbacks.items():
        yield f"{name} = c.CFUNCTYPE({', '.join(spell_signature(interface, signature))})"
    for name, fields in interface.structs.items():
        yield f"\n\nclass {name}(c.Structure):\n    _fields_ = ["
        yield from (f'        ("{each}", {spell(interface, of)}),' for each, of in fields.items())
        yield "    ]"
    yield "\n"
    for name, signature in interface.functions.items():
        result, *parameters = spell_signature(interface, signature)
        if signature.result.name == "spg_status":
            yield f"{name} = checked({', '.join([repr(name), *parameters])})"
        else:
            yield f"{name} = unchecked({', '.join([repr(name), result, *parameters])})"
