"""The matrix, the kernel and the check that both examples use."""
from __future__ import annotations

import sys
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import DTypeLike, NDArray

import spg

# Each row's share of the energy xᵀ·A·x.
SOURCE = """
SPG_FUNCTION void energy(spg_csr_in A, spg_vector_in x, spg_vector_inout share)
{
    const spg_i64 i = spg_global_id();
    if (i < spg_rows(A))
        SPG_AT(share, i) = SPG_AT(x, i) * spg_line_dot(spg_row_line(A, i), x);
}
"""


def launch_energy(program: spg.Handle, rows: int, A: spg.Handle, x: spg.Handle,
                  share: spg.Handle) -> None:
    spg.launch(program, "energy", rows, spg.lib.spg_in_matrix(A), spg.lib.spg_in_vector(x),
               spg.lib.spg_inout_vector(share))


def heat_flow(side: int, dtype: DTypeLike) -> scipy.sparse.csr_matrix:
    """An implicit time step on a square plate. Its condition number is under 9."""
    line = scipy.sparse.diags([-1.0, 2.5, -1.0], [-1, 0, 1], shape=(side, side))
    return scipy.sparse.csr_matrix(scipy.sparse.kronsum(line, line), dtype=dtype)


def expect(what: str, holds: bool) -> None:
    print(f"{'right' if holds else 'WRONG'}  {what}")
    if not holds:
        sys.exit(1)


def expect_near(what: str, got: NDArray[Any], wanted: NDArray[Any], tolerance: float) -> None:
    error = float(np.linalg.norm(got - wanted) / np.linalg.norm(wanted))
    expect(f"{what}: relative error {error:.1e}", error <= tolerance)
