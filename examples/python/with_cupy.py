"""Multiplies, solves and launches a kernel on CuPy's own arrays and stream, and shows that nothing
is copied. Exits with 77 if CuPy is missing or the device is not on CUDA."""
from __future__ import annotations

import contextlib
import ctypes
import itertools
import sys
from typing import Iterator

import numpy as np

import problem
import spg
from spg import lib

try:
    import cupy
    import cupyx.scipy.sparse
except ImportError as error:
    print("CuPy cannot be imported:", *str(error).split())
    sys.exit(77)

# Arrays that the library may still use, kept from CuPy's pool until it releases them.
lent: dict[int, cupy.ndarray] = {}
keys = itertools.count(1)
release = spg.Release(lent.pop)


def wrap(context: spg.Handle, array: cupy.ndarray) -> spg.Handle:
    if not array.flags.c_contiguous:
        raise ValueError("only a contiguous array can be used in place")
    key = next(keys)
    buffer = spg.create(lib.spg_cuda_wrap, lib.spg_buffer_destroy, context,
                        spg.type_of(array.dtype), array.size, array.data.ptr, release, key)
    lent[key] = array
    return buffer


def borrow_vector(context: spg.Handle, array: cupy.ndarray) -> spg.Handle:
    return spg.create(lib.spg_vector_from_buffer, lib.spg_vector_destroy, wrap(context, array), 0,
                      array.size)


def borrow_matrix(context: spg.Handle, csr: cupyx.scipy.sparse.csr_matrix) -> spg.Handle:
    """The library refuses unsorted or repeated indices, which csr.sum_duplicates() mends."""
    buffers = [wrap(context, array) for array in (csr.indptr, csr.indices, csr.data)]
    return spg.create(lib.spg_matrix_borrow, lib.spg_matrix_destroy, spg.CSR, 0, *csr.shape,
                      *buffers, 0)


@contextlib.contextmanager
def sharing(context: spg.Handle, stream: cupy.cuda.Stream) -> Iterator[None]:
    """Both libraries queue their work on `stream`, so neither waits for the other."""
    lib.spg_cuda_set_stream(context, stream.ptr)
    try:
        with stream:
            yield
    finally:
        lib.spg_cuda_set_stream(context, None)


def addresses_of(A: spg.Handle) -> list[int | None]:
    buffers = [ctypes.c_void_p() for _ in range(3)]
    addresses = [ctypes.c_void_p() for _ in range(3)]
    lib.spg_matrix_get_buffers(A, *buffers)
    for buffer, address in zip(buffers, addresses):
        lib.spg_cuda_get_pointer(spg.Handle(buffer, lib.spg_buffer_destroy), address)
    return [address.value for address in addresses]


def bytes_moved(context: spg.Handle) -> int:
    info = spg.ContextInfo()
    lib.spg_context_get_info(context, info, ctypes.sizeof(info))
    return int(info.bytes_uploaded + info.bytes_downloaded)


def run(context: spg.Handle, stream: cupy.cuda.Stream) -> None:
    host = problem.heat_flow(500, "float64")
    known = np.random.default_rng(1).standard_normal(host.shape[0])
    matrix = cupyx.scipy.sparse.csr_matrix(host)
    u = cupy.asarray(known)
    b, x, share = (cupy.zeros_like(u) for _ in range(3))

    A = borrow_matrix(context, matrix)
    our_u, our_b, our_x, our_share = (borrow_vector(context, each) for each in (u, b, x, share))
    theirs = [array.data.ptr for array in (matrix.indptr, matrix.indices, matrix.data)]
    problem.expect("the matrix lies at CuPy's addresses", addresses_of(A) == theirs)

    spg.multiply(A, our_u, our_b)
    problem.expect_near("the product", b.get(), host @ known, 1e-14)
    report = spg.solve(A, our_b, our_x, 1e-10)
    solution = x.get()
    problem.expect_near(f"the solution, after {report.iterations} iterations", solution, known,
                        1e-9)
    program = spg.create_program(context, matrix.dtype, matrix.indices.dtype, problem.SOURCE)
    problem.launch_energy(program, x.size, A, our_x, our_share)
    problem.expect_near("the kernel", share.get(), solution * (host @ solution), 1e-14)

    # A graph records only what is queued on its stream, and runs none of it until it is launched.
    b.fill(0)
    stream.begin_capture()
    spg.multiply(A, our_u, our_b)
    graph = stream.end_capture()
    cupy.cuda.Device().synchronize()
    problem.expect("a product that CuPy's stream records does not run", not b.get().any())
    cupy.multiply(matrix.data, 2.0, out=matrix.data)
    graph.launch(stream)
    problem.expect_near("its replay, on values that CuPy doubled", b.get(), 2 * (host @ known),
                        1e-14)

    moved = bytes_moved(context)
    problem.expect(f"{moved} bytes went to or from the host, and a vector has {x.nbytes}",
                   moved < x.nbytes / 100)


def main() -> int:
    context = spg.open_context()
    device = spg.device_of(context)
    backend, number = device.id.decode().split(":")
    if backend != "cuda":
        print(f"{device.id.decode()} is not on CUDA")
        return 77
    print(f"device {device.name.decode()} ({device.id.decode()}), CuPy {cupy.__version__}")
    with cupy.cuda.Device(int(number)):
        stream = cupy.cuda.Stream(non_blocking=True)
        with sharing(context, stream):
            run(context, stream)
    problem.expect("the library gave every array back", not lent)
    return 0


if __name__ == "__main__":
    sys.exit(main())
