"""Copies a SciPy matrix to the device, and multiplies, solves and launches a kernel on it."""
from __future__ import annotations

from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

import problem
import spg
from spg import lib


def upload_matrix(context: spg.Handle, matrix: scipy.sparse.spmatrix) -> spg.Handle:
    """Takes any of SciPy's formats. The library sorts the entries and sums duplicates."""
    csr = matrix.tocsr()
    starts = np.ascontiguousarray(csr.indptr, dtype=csr.indices.dtype)
    indices, values = np.ascontiguousarray(csr.indices), np.ascontiguousarray(csr.data)
    return spg.create(lib.spg_matrix_from_csr, lib.spg_matrix_destroy, context,
                      spg.type_of(values.dtype), spg.type_of(indices.dtype), 0, *csr.shape, csr.nnz,
                      starts.ctypes.data, indices.ctypes.data, values.ctypes.data)


def upload(context: spg.Handle, array: NDArray[Any]) -> spg.Handle:
    packed = np.ascontiguousarray(array)
    return spg.create(lib.spg_vector_create, lib.spg_vector_destroy, context,
                      spg.type_of(packed.dtype), packed.size, packed.ctypes.data)


def download(vector: spg.Handle, like: NDArray[Any]) -> NDArray[Any]:
    """`like` has the vector's length and type."""
    array = np.empty(like.size, like.dtype)
    lib.spg_dense_download(vector, array.ctypes.data)
    return array


def main() -> None:
    context = spg.open_context()
    device = spg.device_of(context)
    print(f"device {device.name.decode()} ({device.id.decode()})")
    dtype, tolerance = ("float64", 1e-10) if device.has_f64 else ("float32", 1e-5)
    matrix = problem.heat_flow(200, dtype)
    known = np.random.default_rng(1).standard_normal(matrix.shape[0]).astype(dtype)

    A = upload_matrix(context, matrix)
    b, x, share = (upload(context, np.zeros_like(known)) for _ in range(3))
    spg.multiply(A, upload(context, known), b)
    problem.expect_near("the product", download(b, known), matrix @ known, tolerance)

    report = spg.solve(A, b, x, tolerance)
    solution = download(x, known)
    problem.expect_near(f"the solution, after {report.iterations} iterations", solution, known,
                        10 * tolerance)

    program = spg.create_program(context, dtype, matrix.indices.dtype, problem.SOURCE)
    problem.launch_energy(program, known.size, A, x, share)
    problem.expect_near("the kernel", download(share, known), solution * (matrix @ solution),
                        tolerance)

    message = "no error"
    try:
        spg.multiply(A, upload(context, known[1:]), b)
    except spg.Error as error:
        message = str(error)
    problem.expect(f"a short vector raises {message}", "SPG_ERROR_INVALID_ARGUMENT" in message)


if __name__ == "__main__":
    main()
