"""A product and a solve for PyTorch, with gradients to the matrix's values and the dense operand.

For y = A·x and a gradient g of y, that of x is Aᴴ·g and that of A is g·xᴴ on its pattern. For
x = A⁻¹·b, that of b is λ = A⁻ᴴ·g and that of A is −λ·xᴴ. CUDA tensors are used in place, on PyTorch's
current stream; others are copied.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch.utils.dlpack import from_dlpack

from . import _dense, _exchange, _sources, _sparse, raw
from ._context import Context, default_context
from ._dense import ndarray
from ._handles import scalar
from ._sparse import sparray
from .linalg import Factor, spsolve

__all__ = ["matmul", "solve"]

Factorize = Callable[[sparray], Factor]


class _Bridge:
    """Holds tensors while their work is queued. On one stream, freeing them then needs no wait."""

    def __init__(self, context: Context, device: torch.device) -> None:
        self.context, self.device = context, device
        self.shares = device.type == "cuda" and device.index == context._cuda_ordinal
        self.held: list[object] = []

    def ours(self, tensor: torch.Tensor) -> ndarray:
        if tensor.device != self.device:
            raise ValueError(f"an operand is on {tensor.device}, and another on {self.device}")
        tensor = tensor.detach().resolve_conj().resolve_neg().contiguous()
        if not self.shares:
            return _dense.asarray(tensor.cpu().numpy(), context=self.context)
        memory = _exchange.describe_foreign(tensor, self.context)
        self.held.append(memory)
        return _dense.over(_exchange.wrap(self.context, memory, held=False), self.context, memory)

    def theirs(self, array: ndarray) -> torch.Tensor:
        if self.shares:
            return from_dlpack(array).clone()  # our pool knows nothing of their streams
        return torch.from_numpy(np.asarray(array)).to(self.device)

    def matrix(self, pattern: sparray, values: torch.Tensor | None) -> sparray:
        return pattern if values is None else pattern.with_data(self.ours(values))

    def outer(self, pattern: sparray, sign: int, u: ndarray, v: ndarray) -> torch.Tensor:
        """sign·u·vᴴ at the stored entries."""
        result = pattern.with_data(_dense.empty(pattern.nnz, u.dtype, context=self.context))
        raw.spg_sddmm(raw.SPG_OP_NONE, raw.SPG_OP_ADJOINT, scalar(sign), u, v, scalar(0), result)
        return self.theirs(result.data)


@contextmanager
def _bridge(context: Context, device: torch.device) -> Iterator[_Bridge]:
    bridge = _Bridge(context, device)
    if not bridge.shares:
        yield bridge
        return
    with torch.cuda.device(device), context.on_stream(torch.cuda.current_stream()):
        yield bridge


def _adjoint(A: sparray) -> sparray:
    return A.T.conj() if A.dtype.kind == "c" else A.T


class _Product(torch.autograd.Function):  # type: ignore[misc, unused-ignore]
    @staticmethod
    def forward(state: Any, pattern: sparray, values: Any, x: torch.Tensor) -> torch.Tensor:
        state.pattern = pattern
        state.save_for_backward(values, x)
        with _bridge(pattern.context, x.device) as bridge:
            return bridge.theirs(bridge.matrix(pattern, values) @ bridge.ours(x))

    @staticmethod
    @torch.autograd.function.once_differentiable  # type: ignore[misc, unused-ignore]
    def backward(state: Any, gradient: torch.Tensor) -> tuple[Any, ...]:
        (values, x), (_, of_values, of_x) = state.saved_tensors, state.needs_input_grad
        with _bridge(state.pattern.context, x.device) as bridge:
            A, g = bridge.matrix(state.pattern, values), bridge.ours(gradient)
            return (
                None,
                bridge.outer(A, 1, g, bridge.ours(x)) if of_values else None,
                bridge.theirs(_adjoint(A) @ g) if of_x else None,
            )


class _Solve(torch.autograd.Function):  # type: ignore[misc, unused-ignore]
    @staticmethod
    def forward(
        state: Any, pattern: sparray, values: Any, b: torch.Tensor, factorize: Any
    ) -> torch.Tensor:
        with _bridge(pattern.context, b.device) as bridge:
            A, rhs = bridge.matrix(pattern, values), bridge.ours(b)
            state.pattern, state.factor = pattern, factorize(A) if factorize else None
            x = bridge.theirs(
                state.factor.solve(rhs) if factorize else spsolve(A, rhs).reshape(rhs.shape)
            )
        state.save_for_backward(values, x)
        return x

    @staticmethod
    @torch.autograd.function.once_differentiable  # type: ignore[misc, unused-ignore]
    def backward(state: Any, gradient: torch.Tensor) -> tuple[Any, ...]:
        (values, x), (_, of_values, of_b, _) = state.saved_tensors, state.needs_input_grad
        with _bridge(state.pattern.context, x.device) as bridge:
            A, g = bridge.matrix(state.pattern, values), bridge.ours(gradient)
            dual = (
                state.factor.solve(g, "H")
                if state.factor
                else spsolve(_adjoint(A), g).reshape(g.shape)
            )
            return (
                None,
                bridge.outer(A, -1, dual, bridge.ours(x)) if of_values else None,
                bridge.theirs(dual) if of_b else None,
                None,
            )


def _split(A: Any, values: torch.Tensor | None, dense: torch.Tensor) -> tuple[sparray, Any]:
    """A matrix of ours for the pattern, and the tensor of values, if any."""
    if isinstance(A, torch.Tensor):
        A = A if A.layout == torch.sparse_csr else A.to_sparse_csr()
        values = A.values() if values is None else values
        context = _exchange.context_for(A.crow_indices(), None) if A.is_cuda else default_context()
        arrays = (
            _dense.empty(len(values), np.float32, context=context),
            A.col_indices(),
            A.crow_indices(),
        )
        with _bridge(context, A.device):
            A = _sparse.adopt(*_sources.from_arrays("csr", tuple(A.shape), arrays, context))
    elif not isinstance(A, sparray):
        raise TypeError("the matrix must be a tensor, a csr_array or a csc_array")
    dtype = getattr(torch, A.dtype.name) if values is None else values.dtype
    if dtype != dense.dtype or not (dtype.is_floating_point or dtype.is_complex):
        raise TypeError(
            f"the matrix is of {dtype} and the dense operand of {dense.dtype}: both must be of one floating type"
        )
    return A, values


def matmul(A: Any, x: torch.Tensor, *, values: torch.Tensor | None = None) -> Any:
    """A @ x for a sparse tensor, or for a matrix of ours, whose `data` the `values` may replace.

    The second way is the faster, since the pattern is checked and planned for once.
    """
    return _Product.apply(*_split(A, values, x), x)  # type: ignore[no-untyped-call, unused-ignore]


def solve(
    A: Any,
    b: torch.Tensor,
    *,
    values: torch.Tensor | None = None,
    factorize: Factorize | None = None,
) -> Any:
    """A⁻¹·b likewise, by `spsolve`; or by a function such as `splu`, whose factor serves both passes.

    The gradient to the values is that of a general matrix, whatever the factor.
    """
    return _Solve.apply(*_split(A, values, b), b, factorize)  # type: ignore[no-untyped-call, unused-ignore]
