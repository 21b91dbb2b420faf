"""Reads the declarations of the public headers."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from pycparser import CParser, c_ast

HEADERS = ["sparsegpu.h", "sparsegpu_cuda.h", "sparsegpu_opencl.h"]
STANDARD_TYPES = ["size_t"] + [f"{u}int{bits}_t" for u in ("", "u") for bits in (8, 16, 32, 64)]


@dataclass(frozen=True)
class Type:
    name: str
    pointers: int = 0
    const: bool = False
    length: int | None = None  # of an array

    @property
    def is_string(self) -> bool:
        return self.name == "char" and self.pointers == 1 and self.const


@dataclass(frozen=True)
class Signature:
    result: Type
    parameters: dict[str, Type]


@dataclass
class Interface:
    """In the order of the headers, so that each struct follows those that it contains."""

    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    callbacks: dict[str, Signature] = field(default_factory=dict)
    structs: dict[str, dict[str, Type]] = field(default_factory=dict)
    functions: dict[str, Signature] = field(default_factory=dict)


def preprocess(folder: Path) -> str:
    """With empty standard headers, since the system's are full of a compiler's extensions."""
    source = "".join(f"typedef int {name};\n" for name in STANDARD_TYPES)
    source += "".join(f"#include <{name}>\n" for name in HEADERS)
    with TemporaryDirectory() as empty:
        for name in "stddef.h", "stdint.h":
            Path(empty, name).touch()
        command = ["cc", "-E", "-undef", "-nostdinc", f"-I{empty}", f"-I{folder}", "-"]
        return subprocess.check_output(command, input=source, text=True)


def type_of(node: c_ast.Node) -> Type:
    pointers, length = 0, None
    while not isinstance(node, c_ast.TypeDecl):
        if isinstance(node, c_ast.ArrayDecl):
            length = int(node.dim.value)
        else:
            pointers += 1
        node = node.type
    name = node.type.name if isinstance(node.type, c_ast.Struct) else " ".join(node.type.names)
    return Type(name, pointers, "const" in node.quals, length)


def signature_of(node: c_ast.FuncDecl) -> Signature:
    parameters = {each.name: type_of(each.type) for each in node.args.params if each.name}
    return Signature(type_of(node.type), parameters)


def add_typedef(interface: Interface, node: c_ast.Typedef) -> None:
    inner = node.type.type
    if isinstance(inner, c_ast.FuncDecl):
        interface.callbacks[node.name] = signature_of(inner)
    elif isinstance(inner, c_ast.Enum):
        members = inner.values.enumerators
        interface.enums[node.name] = {each.name: int(each.value.value) for each in members}
    elif isinstance(inner, c_ast.Struct) and inner.decls:
        interface.structs[node.name] = {each.name: type_of(each.type) for each in inner.decls}


def read_interface(folder: Path) -> Interface:
    interface = Interface()
    for node in CParser().parse(preprocess(folder)).ext:
        if isinstance(node, c_ast.Typedef):
            add_typedef(interface, node)
        elif isinstance(node.type, c_ast.FuncDecl):
            interface.functions[node.name] = signature_of(node.type)
    return interface
