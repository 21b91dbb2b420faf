#!/usr/bin/env python3
"""The Python package on CUDA against CuPy, and what a call from Python adds to the C library's time."""

import argparse
import ctypes
import gc
import platform
import re
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

import sparsegpu as sg

# Each row's Python, and the C that does its work. C overwrites `z` or `Z`, so a new result's
# allocation counts as added.
MAP = 'spg_dense_map("spg_{}(a, v)", {}, (spg_map_operand[]){{spg_map_{}("v", {})}}, 1, {})'
SCALING = MAP.format("mul", "x", "scalar", "one", "z")
CALLS = {
    "A @ x": "spg_spmv(SPG_OP_NONE, one, A, x, zero, z)",
    "At @ x": "spg_spmv(SPG_OP_NONE, one, At, x, zero, z)",
    "A.T @ x": "spg_spmv(SPG_OP_TRANSPOSE, one, A, x, zero, z)",
    "A @ X": "spg_spmm(SPG_OP_NONE, one, A, X, zero, Z)",
    "x + y": MAP.format("add", "x", "per_element", "y", "z"),
    "0.5 * x": SCALING,
    "numpy_half * x": SCALING,
    "w += y": MAP.format("add", "w", "per_element", "y", "w"),
    "x @ y": "spg_dot(SPG_OP_NONE, x, y, &(spg_scalar){0})",
    "sg.linalg.norm(x)": "spg_nrm2(x, &(double){0})",
    "x.copy()": "spg_copy(x, z)",
    'program.launch("scale", 100, A, x, sg.inout(z), 0.5)': """spg_launch(program, "scale", 100,
        (spg_arg[]){spg_in_matrix(A), spg_in_vector(x), spg_inout_vector(z), spg_arg_f64(0.5)}, 4, NULL)""",
    "factor.solve(x)": "spg_factor_solve(c_factor, SPG_OP_NONE, x, z)",
    "jacobi @ x": "spg_operator_apply(c_jacobi, SPG_OP_NONE, x, z)",
    "table(x)": "spg_functions_eval(table, x, z)",
    "batch.solve(values, B)": """spg_batch_solve(batch, c_values, c_B, c_X,
        (spg_batch_report[4]){0}, sizeof(spg_batch_report))""",
}
KERNEL = """
SPG_FUNCTION void scale(spg_csr_in A, spg_vector_in x, spg_vector_inout y, double by)
{
    if (spg_global_id() < spg_length(y))
        SPG_AT(y, spg_global_id()) = by * SPG_AT(x, spg_global_id());
}"""
LOOPS = """
#include <sparsegpu.h>
static const spg_scalar one = {.real = 1}, zero;
#define LOOP(name, ...) \\
    int name(int n) { spg_status status = SPG_OK; while (n-- && !status) status = __VA_ARGS__; return status; }
"""
TURNS, CALLS_IN_A_TURN = 21, 200


def seconds(call: Callable[[], object], calls: int, batches: int) -> float:
    """The median over batches that end with a wait, after one call to warm up."""
    import cupy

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


def tiny_operands() -> dict[str, Any]:
    """What the rows name. Those that start with `c_` are C's form of a Python operand."""
    host = poisson(10, 2)
    A, values, B = sg.csr_array(host), sg.asarray([host.data] * 4), sg.asarray(np.ones((4, 100)))
    c_factor, c_jacobi = ctypes.c_void_p(), ctypes.c_void_p()
    sg.raw.spg_factor_create(A, sg.raw.SPG_FACTOR_CHOLESKY, None, ctypes.byref(c_factor))
    sg.raw.spg_operator_jacobi(A, ctypes.byref(c_jacobi))
    return {name: sg.asarray(np.ones(100)) for name in "wxyz"} | {
        "A": A,
        "At": A.T,
        "X": sg.asarray(np.ones((100, 4))),
        "Z": sg.empty((100, 4)),
        "program": sg.Program(KERNEL),
        "factor": sg.linalg.cholesky(A),
        "c_factor": c_factor,
        "jacobi": sg.linalg.jacobi(A),
        "c_jacobi": c_jacobi,
        "table": sg.Functions([f"x{i} * x{i}" for i in range(100)]),
        "batch": sg.linalg.Batch(A),
        "values": values,
        "c_values": values.T,
        "B": B,
        "c_B": B.T,
        "c_X": sg.empty((100, 4), order="F"),
    }


def c_loops(operands: dict[str, Any]) -> list[Callable[[int], int]]:
    """For each row, a function that repeats its call on these operands and gives the status."""
    names = operands.keys() & re.findall(r"\w+", " ".join(CALLS.values()))
    lines = [LOOPS, *(f"void *{name};" for name in names)]
    lines += [f"LOOP(loop{k}, {call})" for k, call in enumerate(CALLS.values())]
    ctypes.CDLL("libsparsegpu.so.0", ctypes.RTLD_GLOBAL)  # the one that the package has loaded
    with TemporaryDirectory() as folder:
        headers, path = Path(__file__).parents[1] / "lib", f"{folder}/loops.so"
        command = ["cc", "-O2", "-shared", "-fPIC", f"-I{headers}", "-xc", "-", "-o", path]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)
        loops = ctypes.CDLL(path)
    for name in names:
        address = ctypes.cast(operands[name], ctypes.c_void_p).value
        ctypes.c_void_p.in_dll(loops, name).value = address
    return [loops[f"loop{k}"] for k in range(len(CALLS))]


def python_loop(statement: str, operands: dict[str, Any]) -> Callable[[int], object]:
    """timeit would turn the collector off, and `w += y` needs a local `w`."""
    names = operands | {"gc": gc, "sg": sg, "numpy_half": np.float64(0.5)}
    return timeit.Timer(statement, "gc.enable(); w = globals()['w']", globals=names).timeit


def take_turns(*loops: Callable[[int], object]) -> NDArray[np.float64]:
    """Microseconds for a call, by turn and loop. A launch's time drifts with the host's load."""
    times = np.empty((1 + TURNS, len(loops)))
    for turn, which in np.ndindex(times.shape):
        start = time.perf_counter()
        loops[which](CALLS_IN_A_TURN)
        sg.default_context().synchronize()
        times[turn, which] = time.perf_counter() - start
    return 1e6 * times[1:] / CALLS_IN_A_TURN


def print_overhead() -> None:
    operands = tiny_operands()
    print("| Call | C, µs | Python, µs | Added, µs |\n|---|---|---|---|")
    for statement, loop in zip(CALLS, c_loops(operands)):
        if loop(1) != sg.raw.SPG_OK:
            sys.exit(f"the C for {statement} fails: {sg.raw.spg_last_error().decode()}")
        in_c, in_python = take_turns(loop, python_loop(statement, operands)).T
        medians = np.median([in_c, in_python, in_python - in_c], axis=1)
        print(f"| `{statement}` |", *(f"{each:.1f} |" for each in medians), flush=True)


def compare(name: str, host: Any, operation: str) -> None:
    import cupy
    import cupyx.scipy.sparse.linalg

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


def print_comparison() -> None:
    import cupy
    import cupyx.scipy.sparse

    A, x = cupyx.scipy.sparse.csr_matrix(poisson(10, 2)), cupy.ones(100)
    tiny = 1e6 * seconds(lambda: A @ x, 50, TURNS)
    print(f"\nIn CuPy {cupy.__version__}, that A @ x takes {tiny:.1f} µs.\n")
    print("| Call | Poisson on | Ours, ms | CuPy, ms | × CuPy |\n|---|---|---|---|---|")
    for name, host in ("1000²", poisson(1000, 2)), ("150³", poisson(150, 3)):
        for operation in "product", "tuned product", "cg":
            compare(name, host, operation)
    for name, host in ("200²", poisson(200, 2)), ("25³", poisson(25, 3)):
        compare(name, host, "spsolve")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--overhead", action="store_true", help="only what a call adds: on any device, without CuPy"
    )
    parser.add_argument(
        "--stream",
        nargs="?",
        const="new",
        choices=["new", "per-thread"],
        help="the same on a stream of CuPy's",
    )
    parser.add_argument("--pool-limit", type=int, metavar="BYTES", help="that of the context")
    given = parser.parse_args()
    backend = "cuda" if given.stream or not given.overhead else ""
    context = sg.Context(backend, pool_limit=given.pool_limit)
    sg.set_default_context(context)
    print(f"{context.device.name} as {context.device.id}, Python {platform.python_version()}")
    if given.stream:
        from cupy.cuda import Stream

        stream = Stream(non_blocking=True) if given.stream == "new" else Stream.ptds
        with context.on_stream(stream):
            return print_overhead()
    print_overhead()
    if not given.overhead:
        print_comparison()


if __name__ == "__main__":
    main()
