#!/usr/bin/env python3
"""The Python package on CUDA against CuPy, and what a call from Python adds to the C library's time."""

import ctypes
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cupy
import cupyx.scipy.sparse
import cupyx.scipy.sparse.linalg
import numpy as np
import scipy.sparse

import sparsegpu as sg

LOOP = """
#include <sparsegpu.h>
void loop(__typeof__(spg_spmv) *spmv, const spg_matrix *A, const spg_vector *x, spg_vector *y, int n)
{
    while (n--)
        spmv(SPG_OP_NONE, (spg_scalar){.real = 1}, A, x, (spg_scalar){0}, y);
}"""


def seconds(call: Callable[[], object], calls: int, batches: int) -> float:
    """The median over batches that end with a wait, after one call to warm up."""
    times = []
    for count in [1] + [calls] * batches:
        start = time.perf_counter()
        for _ in range(count):
            call()
        cupy.cuda.Device().synchronize()
        times.append((time.perf_counter() - start) / count)
    return statistics.median(times[1:])


def poisson(side: int, dimensions: int) -> Any:
    A = line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(side, side))
    for _ in range(dimensions - 1):
        A = scipy.sparse.kronsum(A, line)
    return scipy.sparse.csr_matrix(A)


def c_loop() -> Callable[..., object]:
    with TemporaryDirectory() as folder:
        headers, path = Path(__file__).parents[1] / "lib", f"{folder}/loop.so"
        command = ["cc", "-O2", "-shared", "-fPIC", f"-I{headers}", "-xc", "-", "-o", path]
        subprocess.run(command, input=LOOP, text=True, check=True)
        return ctypes.CDLL(path).loop


def print_overhead() -> None:
    """The two take turns, since a launch's time drifts with the host's load."""
    host, loop = poisson(10, 2), c_loop()
    A, x, y = sg.csr_array(host), sg.asarray(np.ones(100)), sg.empty(100)
    theirs, their_x = cupyx.scipy.sparse.csr_matrix(host), cupy.ones(100)
    rounds = [
        (
            seconds(lambda: loop(sg.raw.spg_spmv, A, x, y, 500), 1, 1) / 500,
            seconds(lambda: A @ x, 500, 1),
            seconds(lambda: theirs @ their_x, 50, 1),
        )
        for _ in range(21)
    ]
    in_c, in_python, in_cupy = 1e6 * np.median(rounds, axis=0)
    print(
        f"A tiny product takes {in_c:.1f} µs in C, {in_python:.1f} as A @ x, and {in_cupy:.1f} in CuPy.\n"
    )


def compare(name: str, host: Any, operation: str) -> None:
    b = np.random.default_rng(1).random(host.shape[0])
    sides = [
        (sg.csr_array(host), sg.asarray(b), sg.linalg),
        (cupyx.scipy.sparse.csr_matrix(host), cupy.asarray(b), cupyx.scipy.sparse.linalg),
    ]
    calls: dict[str, Callable[[Any, Any, Any], Any]] = {
        "product": lambda A, x, linalg: A @ x,
        "cg": lambda A, x, linalg: linalg.cg(A, x, rtol=1e-8)[0],
        "spsolve": lambda A, x, linalg: linalg.spsolve(A, x),
    }
    call, times = calls[operation.removeprefix("tuned ")], []
    if operation.startswith("tuned"):
        sg.csr_array.tune(sides[0][0])
    for side in sides:
        results: list[Any] = [None]
        repeats = (50, 5) if "product" in operation else (1, 1)
        times.append(seconds(lambda: results.__setitem__(0, call(*side)), *repeats))
        found = cupy.from_dlpack(results[0]).get()
        error = found - host @ b if "product" in operation else host @ found - b
        if not np.linalg.norm(error) <= 2e-8 * np.linalg.norm(b):
            sys.exit(f"{operation} on {name} is wrong")
    print(
        f"| {operation} | {name} | {1e3 * times[0]:.3g} | {1e3 * times[1]:.3g} | {times[1] / times[0]:.2f} |",
        flush=True,
    )


def main() -> None:
    sg.set_default_context("cuda")
    print(f"{sg.default_context().device.name}, CuPy {cupy.__version__}")
    print_overhead()
    print("| Call | Poisson on | Ours, ms | CuPy, ms | × CuPy |\n|---|---|---|---|---|")
    for name, host in ("1000²", poisson(1000, 2)), ("150³", poisson(150, 3)):
        for operation in "product", "tuned product", "cg":
            compare(name, host, operation)
    for name, host in ("200²", poisson(200, 2)), ("25³", poisson(25, 3)):
        compare(name, host, "spsolve")


if __name__ == "__main__":
    main()
