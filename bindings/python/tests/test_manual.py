"""The Python code of the manual and of the README, which asserts its own results."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    "page, needs", [("README.md", []), ("docs/python.md", ["sympy", "sklearn", "torch"])]
)
def test_page(page, needs):
    for module in needs:
        pytest.importorskip(module)
    code = "".join(
        re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)
    )
    assert "assert" in code
    exec(compile(code, page, "exec"), {})
