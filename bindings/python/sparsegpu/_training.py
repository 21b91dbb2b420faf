"""Linear models, as the library trains them. `sparsegpu.learn` wraps these for scikit-learn."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _callbacks, _dense, _sparse, raw
from ._context import Context, default_context
from ._dense import as_values, ndarray
from ._errors import NumericalError
from ._handles import DTYPES, FilePath, Handle, choose, create, describe, enumerators, options
from ._handles import path_of, type_code


@dataclass(frozen=True)
class TrainingReport:
    converged: bool
    primal: float  # the objective
    dual: float  # a lower bound on it
    gap: float
    epochs: int


class Model(Handle):
    """From `train` or `load`. Classifier k tells `labels[k]` from the rest; regression has none."""

    _destroy = raw.spg_model_destroy
    report: TrainingReport | None = None

    def __init__(self, handle: ctypes.c_void_p, context: Context) -> None:
        self._own(handle)
        self.context = context
        self._info = describe(raw.spg_model_get_info, raw.spg_model_info, self)
        self.dtype = DTYPES[self._info.value_type]
        self.labels = np.empty(self._info.classes)
        raw.spg_model_get_labels(self, self.labels.ctypes.data)

    @staticmethod
    def load(path: FilePath, dtype: DTypeLike = float, *, context: Context | None = None) -> Model:
        """From a file in LIBLINEAR's format."""
        context = context or default_context()
        return Model(create(raw.spg_model_load, context, path_of(path), type_code(dtype)), context)

    def save(self, path: FilePath) -> None:
        raw.spg_model_save(self, path_of(path))

    @property
    def weights(self) -> ndarray:
        """A column for each classifier; a row for each feature, and then one for any bias."""
        return _dense.adopt(create(raw.spg_model_get_weights, self), self.context, 2)

    @property
    def duals(self) -> ndarray:
        return _dense.adopt(create(raw.spg_model_get_duals, self), self.context, 2)

    def _prepare(self, X: Any, *columns: int) -> tuple[_sparse.sparray, ndarray]:
        samples = _sparse.as_sparse(X, self.context).astype(self.dtype, copy=False)
        return samples, _dense.empty((samples.shape[0], *columns), self.dtype, context=self.context)

    def predict(self, X: Any) -> ndarray:
        samples, labels = self._prepare(X)
        raw.spg_predict(self, raw.SPG_OP_NONE, samples, labels, None)
        return labels

    def scores(self, X: Any) -> ndarray:
        samples, scores = self._prepare(X, self._info.classifiers)
        raw.spg_predict(self, raw.SPG_OP_NONE, samples, None, scores)
        return scores

    def probabilities(self, X: Any) -> ndarray:
        """Of a logistic model, in the order of `labels`."""
        samples, probabilities = self._prepare(X, self._info.classes)
        raw.spg_predict_probabilities(self, raw.SPG_OP_NONE, samples, probabilities)
        return probabilities


def train(
    X: Any,
    y: Any,
    *,
    loss: str = "squared_hinge",
    cost: float = 1.0,
    l1_ratio: float = 0.0,
    epsilon: float = 0.0,
    bias: float | None = None,
    free_bias: bool = False,
    class_weights: Mapping[float, float] | None = None,
    sample_weights: Any = None,
    tolerance: float | None = None,
    max_epochs: int | None = None,
    solver: str = "auto",
    seed: int | None = None,
    warm_start: Model | None = None,
    must_converge: bool = True,
) -> Model:
    """Trains on the rows of X, with the options of spg_train.

    Unless `must_converge`, a model that misses the tolerance is returned, and its report says so.
    """
    samples = _sparse.as_sparse(X)
    context, dtype = samples.context, samples.dtype
    labels = as_values(y, dtype, context)
    if loss not in ("squared", "absolute") and not np.array_equal(
        labels, _dense.fetch(y), equal_nan=True
    ):
        raise ValueError(f"the labels do not fit {dtype}, the type of X: number the classes from 0")
    weights = None if sample_weights is None else as_values(sample_weights, dtype, context)
    weighted = np.array([*zip(*(class_weights or {}).items())], float).reshape(2, -1)
    given = options(
        raw.spg_train_options,
        loss=choose("the loss", loss, enumerators("SPG_LOSS_")),
        solver=choose("the solver", solver, enumerators("SPG_TRAIN_")),
        cost=cost,
        l1_ratio=l1_ratio,
        epsilon=epsilon,
        bias=bias,
        free_bias=free_bias,
        tolerance=tolerance,
        max_epochs=max_epochs,
        seed=seed,
        warm_start=warm_start,
        sample_weights=weights,
        weight_count=weighted.shape[1],
        weighted_labels=weighted[0].ctypes.data,
        class_weights=weighted[1].ctypes.data,
        progress=_callbacks.train_progress,
    )
    handle, report = ctypes.c_void_p(), raw.spg_train_report()
    with _callbacks.interruptible():
        try:
            raw.spg_train(
                raw.SPG_OP_NONE,
                samples,
                labels,
                *map(ctypes.byref, (given, handle, report)),
                ctypes.sizeof(report),
            )
        except NumericalError:
            if must_converge or not handle:
                raise
        finally:
            if handle:
                model = Model(handle, context)
    converged = report.status == raw.SPG_OK
    model.report = TrainingReport(converged, report.primal, report.dual, report.gap, report.epochs)
    return model
