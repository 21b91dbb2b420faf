#!/usr/bin/env python3
"""Draws docs/spmv.svg from the first table that the benchmark prints.

bench/spmv --parts f64 | bench/chart.py > docs/spmv.svg
"""

import sys
from collections.abc import Iterable

SERIES = [("× CSR", "#2a6fbb", "its best CSR"), ("× best", "#e08a1e", "its best of any format")]
LEFT, TOP, UNIT, BAR, ROW = 120, 56, 220, 13, 36


def read_table(lines: Iterable[str]) -> list[dict[str, str]]:
    rows: list[list[str]] = []
    for line in lines:
        if line.startswith("|"):
            rows.append([cell.strip() for cell in line.strip().strip("|").split("|")])
        elif rows and not line.strip():
            break
    if len(rows) < 3:
        sys.exit("chart.py: the input holds no table")
    return [dict(zip(rows[0], row)) for row in rows[2:]]


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{BAR}" fill="{colour}"/>'


def draw(rows: list[dict[str, str]]) -> str:
    longest = max(float(row[key]) for row in rows for key, _, _ in SERIES)
    width, bottom = round(LEFT + UNIT * max(longest, 2) + 50), TOP + ROW * len(rows)
    parts = [text(LEFT, 18, "Speed of tuned SpMV over cuSPARSE")]
    for i, (_, colour, label) in enumerate(SERIES):
        parts += [bar(LEFT + 130 * i, 28, BAR, colour), text(LEFT + 130 * i + 18, 39, label)]
    for r, row in enumerate(rows):
        parts.append(text(LEFT - 8, TOP + ROW * r + BAR + 4, row["matrix"], "end"))
        for i, (key, colour, _) in enumerate(SERIES):
            y, length = TOP + ROW * r + (BAR + 1) * i, UNIT * float(row[key])
            parts += [bar(LEFT, y, length, colour), text(LEFT + length + 5, y + 11, row[key])]
    parts.append(f'<path d="M{LEFT + UNIT} {TOP - 4}V{bottom}" stroke="#222" stroke-dasharray="3"/>')
    parts.append(text(LEFT + UNIT, bottom + 14, "cuSPARSE", "middle"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 24}" '
        'font-family="sans-serif" font-size="12">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(parts)
        + "\n</svg>"
    )


if __name__ == "__main__":
    print(draw(read_table(sys.stdin)))
