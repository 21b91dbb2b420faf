"""Linear operators and preconditioners."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _callbacks, _dense, _sparse, raw
from .._arithmetic import elementwise
from .._context import Context, default_context
from .._dense import as_values, is_ready, ndarray, promoted
from .._handles import DType, Handle, create, describe, is_number, options, type_code, value_dtype
from .._library import bare, failure

Product = Callable[[ndarray], Any]

_apply = bare("spg_operator_apply")


class Native(Handle):
    """An spg_operator, and the callback that it may need."""

    _destroy = raw.spg_operator_destroy

    def __init__(self, handle: ctypes.c_void_p, callback: object = None) -> None:
        self._own(handle)
        self._callback = callback


class LinearOperator:
    """As SciPy's. `matvec` gets an array on the device, and may return one of any kind.

    A subclass may define `_matvec`, and `_rmatvec` or `_adjoint`, instead. With no `dtype`, one
    product finds it.
    """

    __array_ufunc__ = None
    ndim = 2

    def __init__(
        self,
        shape: tuple[int, int],
        matvec: Product | None = None,
        rmatvec: Product | None = None,
        matmat: Product | None = None,
        dtype: DTypeLike | None = None,
        rmatmat: Product | None = None,
        *,
        context: Context | None = None,
    ) -> None:
        if isinstance(matvec, tuple):  # SciPy's subclasses call __init__(dtype, shape)
            dtype, shape, matvec = shape, matvec, None
        self.shape, self.context = (int(shape[0]), int(shape[1])), context or default_context()
        products = {"_matvec": matvec, "_rmatvec": rmatvec, "_matmat": matmat, "_rmatmat": rmatmat}
        vars(self).update({name: each for name, each in products.items() if each is not None})
        if dtype is None:
            zeros = _dense.zeros(self.shape[1], np.float32, context=self.context)
            dtype = self._call(self._matvec, zeros).dtype
        self.dtype: DType = value_dtype(dtype)

    def __repr__(self) -> str:
        return f"<{self.shape[0]} x {self.shape[1]} {type(self).__name__} of {self.dtype}>"

    def _matvec(self, x: ndarray) -> Any:
        if type(self)._matmat is LinearOperator._matmat and "_matmat" not in vars(self):
            raise NotImplementedError("this operator has no matvec")
        return self._matmat(x.reshape(-1, 1))

    def _rmatvec(self, x: ndarray) -> Any:
        if not hasattr(self, "_adjoint"):
            raise NotImplementedError("this operator has no rmatvec")
        return self._adjoint().matvec(x)

    def _matmat(self, X: ndarray) -> Any:
        return _by_columns(self.matvec, X, self.shape[0])

    def _rmatmat(self, X: ndarray) -> Any:
        return _by_columns(self.rmatvec, X, self.shape[1])

    def _call(self, product: Product, x: ndarray) -> Any:
        try:
            return _dense.operand(product(x), self.context)
        except TypeError as error:
            if "numpy.ndarray" not in str(error):
                raise
            raise TypeError(
                "a product gets an array on the device: for one on the host, use SciPy's LinearOperator"
            ) from error

    def _apply(self, x: Any, shape: tuple[int, ...], products: tuple[Product, Product]) -> ndarray:
        given = _dense.operand(x, self.context)
        if given.shape[:1] != shape[1:]:
            raise ValueError(f"an operator of the shape {shape} cannot take one of {given.shape}")
        array = promoted(given, self.dtype, self.context)
        result = promoted(self._call(products[array.ndim - 1], array), array.dtype, self.context)
        wanted = shape[:1] + array.shape[1:]
        return result if result.shape == wanted else result.reshape(wanted)

    def matvec(self, x: Any) -> ndarray:
        return self._apply(x, self.shape, (self._matvec, self._matmat))

    def rmatvec(self, x: Any) -> ndarray:
        """With the conjugate transpose."""
        return self._apply(x, self.shape[::-1], (self._rmatvec, self._rmatmat))

    matmat, rmatmat = matvec, rmatvec

    def _like(
        self, shape: tuple[int, ...], matvec: Product, rmatvec: Product, other: Any
    ) -> LinearOperator:
        dtype = value_dtype(self.dtype, other)
        return LinearOperator(
            (shape[0], shape[1]), matvec, rmatvec, matvec, dtype, rmatvec, context=self.context
        )

    @property
    def H(self) -> LinearOperator:
        return self._like(self.shape[::-1], self.rmatvec, self.matvec, self.dtype)

    @property
    def T(self) -> LinearOperator:
        return self._like(
            self.shape[::-1],
            lambda x: self.rmatvec(x.conj()).conj(),
            lambda x: self.matvec(x.conj()).conj(),
            self.dtype,
        )

    def dot(self, x: Any) -> Any:
        """With an array, a number, a sparse matrix or another operator."""
        if type(x) is ndarray:
            return self.matvec(x)
        if is_number(x):
            return self._like(
                self.shape,
                lambda v: x * self.matvec(v),
                lambda v: x.conjugate() * self.rmatvec(v),
                x,
            )
        if not _sparse.is_sparse(x) and not hasattr(x, "matvec"):
            return self.matvec(x)
        B = aslinearoperator(x, context=self.context)
        if B.shape[0] != self.shape[1]:
            raise ValueError(f"operators of the shapes {self.shape} and {B.shape} have no product")
        return self._like(
            (self.shape[0], B.shape[1]),
            lambda v: self.matvec(B.matvec(v)),
            lambda v: B.rmatvec(self.rmatvec(v)),
            B.dtype,
        )

    __matmul__ = __mul__ = __call__ = dot

    def __rmatmul__(self, x: Any) -> Any:
        if is_number(x):
            return self.dot(x)
        if _sparse.is_sparse(x):
            return aslinearoperator(x, context=self.context) @ self
        return (self.T @ _dense.operand(x, self.context).T).T

    __rmul__ = __rmatmul__

    def __add__(self, other: Any) -> LinearOperator:
        B = aslinearoperator(other, context=self.context)
        if B.shape != self.shape:
            raise ValueError(f"operators of the shapes {self.shape} and {B.shape} have no sum")
        return self._like(
            self.shape,
            lambda v: self.matvec(v) + B.matvec(v),
            lambda v: self.rmatvec(v) + B.rmatvec(v),
            B.dtype,
        )

    def __pow__(self, exponent: int) -> LinearOperator:
        if self.shape[0] != self.shape[1]:
            raise ValueError(f"an operator of the shape {self.shape} has no powers")
        if not isinstance(exponent, (int, np.integer)) or exponent < 0:
            raise ValueError(f"the exponent is {exponent!r}, and must be an integer of 0 or more")

        def repeated(product: Product) -> Product:
            return lambda v: functools.reduce(lambda w, _: product(w), range(exponent), v.copy())

        return self._like(self.shape, repeated(self.matvec), repeated(self.rmatvec), self.dtype)

    def __truediv__(self, number: complex) -> Any:
        return self.dot(1 / number)

    def adjoint(self) -> LinearOperator:
        return self.H

    def transpose(self) -> LinearOperator:
        return self.T

    def __neg__(self) -> Any:
        return self.dot(-1)

    def __sub__(self, other: Any) -> LinearOperator:
        return self.__add__(-aslinearoperator(other, context=self.context))

    def _native(self, dtype: DType) -> Native:
        """For a solver of that type."""

        def multiply(op: int, x: int, y: int) -> None:
            source, target = (_borrow(each, self.context) for each in (x, y))
            product = self.T.matvec if op == raw.SPG_OP_TRANSPOSE else self.rmatvec
            target[...] = (self.matvec if op == raw.SPG_OP_NONE else product)(source)

        callback = raw.spg_apply_callback(lambda _, *rest: _callbacks.attempt(multiply, *rest))
        arguments = type_code(dtype), *self.shape, callback, raw.spg_release_callback(), None
        return Native(create(raw.spg_operator_from_callback, self.context, *arguments), callback)


def _by_columns(product: Product, X: ndarray, rows: int) -> ndarray:
    result = _dense.empty((rows, X.shape[1]), X.dtype, "F", context=X.context)
    for j in range(X.shape[1]):
        result[:, j] = product(X[:, j])
    return result


def _borrow(lent: int, context: Context) -> ndarray:
    """A handle of our own on a vector that is lent to a callback."""
    return _dense.vector_over(create(raw.spg_dense_get_buffer, lent), context)


def by_parts(
    product: Callable[[int, ndarray], ndarray], op: int, x: ndarray, dtype: DType
) -> ndarray:
    """Applies `op` of a linear map of that type to a dense operand of any."""
    if x.dtype is dtype:
        return product(op, x)
    if x.dtype.kind == "c" and dtype.kind != "c":
        real, imag = (by_parts(product, op, part, dtype) for part in (x.real, x.imag))
        return elementwise("spg_mul_add(unit, v, u)", u=real, v=imag, unit=1j)
    return product(op, as_values(x, dtype, x.context))


class NativeOperator(LinearOperator):
    """One that the library applies, with no call back into Python."""

    def __init__(self, handle: ctypes.c_void_p, like: _sparse.sparray) -> None:
        super().__init__(like.shape, dtype=like.dtype, context=like.context)
        self._operator = Native(handle)
        self._results = like._column, _dense.form_of(self.dtype, self.shape[1:])
        # The shape that goes straight to the library, unless a subclass has a product of its own.
        self._direct = self.shape[1:] if type(self)._matvec is NativeOperator._matvec else None

    def _run(self, op: int, x: ndarray) -> ndarray:
        y = _dense.allocate(self.context, self._results[op != raw.SPG_OP_NONE])
        if status := _apply(self._operator._pointer, op, x._pointer, y._pointer):
            raise failure(status)
        return y

    def matvec(self, x: Any) -> ndarray:
        if is_ready(x, self.dtype, self.context) and x.shape == self._direct:
            return self._run(raw.SPG_OP_NONE, x)
        return super().matvec(x)

    def _matvec(self, x: ndarray) -> Any:
        return by_parts(self._run, raw.SPG_OP_NONE, x, self.dtype)

    def _rmatvec(self, x: ndarray) -> Any:
        return by_parts(self._run, raw.SPG_OP_ADJOINT, x, self.dtype)

    def _native(self, dtype: DType) -> Native:
        return self._operator if dtype == self.dtype else super()._native(dtype)


class MatrixOperator(NativeOperator):
    def __init__(self, A: _sparse.sparray) -> None:
        super().__init__(create(raw.spg_operator_from_matrix, A), A)
        self.A, self._direct = A, A.shape[1:]

    def _matvec(self, x: ndarray) -> Any:
        return self.A @ x

    def _matmat(self, X: ndarray) -> Any:
        return self.A @ X

    def _native(self, dtype: DType) -> Native:
        return Native(create(raw.spg_operator_from_matrix, self.A.astype(dtype, copy=False)))


def aslinearoperator(A: Any, *, context: Context | None = None) -> LinearOperator:
    """From a matrix, or from an operator of CuPy's or SciPy's; the last works on the host."""
    if isinstance(A, LinearOperator):
        return A
    if not hasattr(A, "matvec"):
        return MatrixOperator(_sparse.as_sparse(A, context))
    convert: Product = np.asarray
    if type(A).__module__.startswith("cupyx"):
        from cupy import from_dlpack as convert  # type: ignore[no-redef]
    return LinearOperator(
        A.shape,
        lambda x: A.matvec(convert(x)),
        lambda x: A.rmatvec(convert(x)),
        dtype=getattr(A, "dtype", None),
        context=context,
    )


def jacobi(A: Any, block_size: int = 1) -> LinearOperator:
    """Solves with the diagonal of A, or with its diagonal blocks."""
    matrix = _sparse.as_sparse(A)
    if block_size == 1:
        return NativeOperator(create(raw.spg_operator_jacobi, matrix), matrix)
    return NativeOperator(create(raw.spg_operator_block_jacobi, matrix, block_size), matrix)


def guides(A: _sparse.sparray, near_null_space: Any, coordinates: Any) -> dict[str, ndarray]:
    """What multigrid may be told of the problem, as the fields of its options."""
    given = {
        "near_null_space": (near_null_space, A.dtype),
        "coordinates": (coordinates, np.finfo(A.dtype).dtype),
    }
    return {
        name: as_values(array, dtype, A.context)
        for name, (array, dtype) in given.items()
        if array is not None
    }


class Multigrid(NativeOperator):
    """One V-cycle of algebraic multigrid: a preconditioner for elliptic problems."""

    def __init__(
        self, A: Any, block_size: int = 0, near_null_space: Any = None, coordinates: Any = None
    ) -> None:
        matrix = _sparse.as_sparse(A)
        held = guides(matrix, near_null_space, coordinates)
        given = options(raw.spg_amg_options, block_size=block_size, **held)
        super().__init__(create(raw.spg_operator_amg, matrix, ctypes.byref(given)), matrix)
        self._types = matrix.dtype, matrix.index_dtype
        info = describe(raw.spg_amg_get_info, raw.spg_amg_info, self._operator)
        self.levels: int = info.levels
        self.operator_complexity: float = info.operator_complexity

    def refresh(self, A: Any) -> None:
        """Takes new values, and keeps the interpolation."""
        matrix = _sparse.as_sparse(A, self.context)
        raw.spg_amg_refresh(self._operator, matrix._as(matrix.format, *self._types))


def amg(
    A: Any, *, block_size: int = 0, near_null_space: Any = None, coordinates: Any = None
) -> Multigrid:
    """For elasticity give the nodes' `coordinates`, or the unknowns to a node and near-null vectors."""
    return Multigrid(A, block_size, near_null_space, coordinates)
