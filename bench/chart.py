#!/usr/bin/env python3
"""Draws docs/spmv.svg from the tables that the benchmark prints, two side by side.

bench/spmv --parts f64,values,middle,real --data FOLDER | bench/chart.py > docs/spmv.svg
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

LABELS, UNIT, BAR, ROW, GAP, TOP = 120, 90, 12, 17, 56, 44


@dataclass
class Table:
    title: str
    rows: list[list[str]]

    def speeds(self) -> list[tuple[str, str]]:
        column = self.rows[0].index("× best")
        return [(row[0], row[column]) for row in self.rows[2:]]


def read_tables(lines: Iterable[str]) -> list[Table]:
    tables: list[Table] = []
    for line in map(str.strip, lines):
        if line.endswith(", µs"):
            tables.append(Table(line.removesuffix(", µs"), []))
        elif line.startswith("|") and tables:
            tables[-1].rows.append([cell.strip() for cell in line.strip("|").split("|")])
    tables = [table for table in tables if len(table.rows) > 2 and "× best" in table.rows[0]]
    if not tables:
        sys.exit("chart.py: the input holds no table with a peer's best time")
    return tables


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{words}</text>'


def draw_panel(table: Table, left: int, top: int) -> list[str]:
    parts = [text(left + 8, top, table.title, ' font-weight="bold"')]
    x, y = left + LABELS, top + 10
    for name, speed in table.speeds():
        length = UNIT * float(speed)
        colour = "#e08a1e" if name == "geometric mean" else "#2a6fbb"
        parts += [
            text(x - 6, y + 10, name, ' text-anchor="end"'),
            f'<rect x="{x}" y="{y}" width="{length:.0f}" height="{BAR}" fill="{colour}"/>',
            text(x + max(length, UNIT) + 5, y + 10, speed),
        ]
        y += ROW
    return [*parts, f'<path d="M{x + UNIT} {top + 7}V{y}" stroke="#222" stroke-dasharray="3"/>']


def draw(tables: list[Table]) -> str:
    longest = max(float(speed) for table in tables for _, speed in table.speeds())
    width, top = round(LABELS + UNIT * max(longest, 2) + 40), TOP
    parts = [text(8, 18, "Speed of tuned SpMV over cuSPARSE's best, which is the dashed line")]
    for first in range(0, len(tables), 2):
        pair = tables[first : first + 2]
        for i, table in enumerate(pair):
            parts += draw_panel(table, i * width, top)
        top += ROW * max(len(table.speeds()) for table in pair) + GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * width}" height="{top - GAP + 20}" '
        'font-family="sans-serif" font-size="12">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(parts)
        + "\n</svg>"
    )


if __name__ == "__main__":
    print(draw(read_tables(sys.stdin)))
