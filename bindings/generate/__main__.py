"""Writes the raw declarations of both bindings from the public headers. Needs pycparser.

python3 bindings/generate            rewrites them
python3 bindings/generate --check    fails if they are stale
"""

import sys
from pathlib import Path

import for_julia
import for_python
from headers import read_interface

BINDINGS = Path(__file__).resolve().parents[1]
NOTICE = "# Written by bindings/generate from the public headers. Do not edit."


def main() -> None:
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    interface = read_interface(BINDINGS.parent / "lib")
    outputs = {
        BINDINGS / "python/sparsegpu/raw.py": for_python.declarations(interface),
        BINDINGS / "julia/src/raw.jl": for_julia.declarations(interface),
    }
    for path, lines in outputs.items():
        text = "\n".join([NOTICE, *lines, ""])
        if not sys.argv[1:]:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is stale: run python3 bindings/generate")


main()
