"""Linear models for scikit-learn 1.6 or later, trained on the device.

The parameters mean what scikit-learn's do, but `tol` bounds the relative duality gap, and so proves
the objective that near its optimum. X may also be a matrix on the device. `coef_` is on the host, so
a fitted model can be pickled, and can predict, without one.
"""

import warnings
from numbers import Real
from typing import Any

import numpy as np
import scipy.sparse
import scipy.special
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_array, check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _dense, _sparse
from ._context import default_context
from ._handles import choose, refuse
from ._training import Model, train

__all__ = ["LinearSVC", "LinearSVR", "LogisticRegression", "Ridge"]

Array = NDArray[Any]


def _is_on_device(X: Any) -> bool:
    return not scipy.sparse.issparse(X) if _sparse.is_sparse(X) else _dense.is_on_device(X)


def _check_weights(sample_weight: Any, y: Array) -> Array:
    if sample_weight is None or isinstance(sample_weight, Real):
        return np.full(len(y), 1.0 if sample_weight is None else float(sample_weight))
    weights: Array = check_array(
        sample_weight, ensure_2d=False, dtype=float, input_name="sample_weight"
    )
    if weights.shape != y.shape[:1]:
        raise ValueError(f"sample_weight has the shape {weights.shape}, for {len(y)} samples")
    if not weights.any():
        raise ValueError("sample_weight must contain at least one non-zero number")
    return weights


class _Linear(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _check(self, X: Any, y: Any, **rules: Any) -> tuple[_sparse.sparray, Array]:
        if not _is_on_device(X):
            dtype = np.float64 if default_context().device.has_float64 else np.float32
            X, y = validate_data(self, X, y, accept_sparse="csr", dtype=dtype, **rules)
            return _sparse.as_sparse(X), y
        samples = _sparse.as_sparse(X)
        validate_data(self, samples, skip_check_array=True)
        y = np.asarray(_dense.asarray(y)) if _dense.is_on_device(y) else np.asarray(y)
        check_consistent_length(range(samples.shape[0]), y)
        return samples, y if rules.get("multi_output") else column_or_1d(y, warn=True)

    def _train(
        self, X: _sparse.sparray, y: Array, scaling: float | None, **options: Any
    ) -> tuple[Model, Array, Array]:
        """Gives the weights and intercepts too. With no `scaling`, the intercept is not penalised."""
        bias = (1.0 if scaling is None else scaling) if self.fit_intercept else None
        if bias is not None and not bias > 0:
            raise ValueError(f"intercept_scaling is {bias}, and must be above 0")
        seed = (
            int(check_random_state(self.random_state).randint(2**31))
            if self.random_state is not None
            else None
        )
        model = train(
            X,
            y,
            bias=bias,
            free_bias=bias is not None and scaling is None,
            tolerance=self.tol,
            max_epochs=self.max_iter,
            seed=seed,
            must_converge=False,
            **options,
        )
        assert model.report
        if not model.report.converged:
            warnings.warn(
                f"the duality gap is {model.report.gap:.2g} after {model.report.epochs} epochs, "
                f"and tol is {self.tol}",
                ConvergenceWarning,
                stacklevel=3,
            )
        self.n_iter_ = max(model.report.epochs, 1)
        weights = np.asarray(model.weights).T
        intercepts = weights[:, -1] * bias if bias else np.zeros(len(weights), weights.dtype)
        return model, np.ascontiguousarray(weights[:, : X.shape[1]]), intercepts

    def _scores(self, X: Any) -> Array:
        check_is_fitted(self)
        if not _is_on_device(X):
            X = validate_data(self, X, accept_sparse=("csr", "csc", "coo"), reset=False)
            return np.asarray(X @ self.coef_.T + self.intercept_)
        X = _sparse.as_sparse(X) if _sparse.is_sparse(X) else _dense.asarray(X)
        validate_data(self, X, skip_check_array=True, reset=False)
        return np.asarray(np.asarray(X @ self.coef_.T) + self.intercept_)


class _Classifier(ClassifierMixin, _Linear):  # type: ignore[misc]
    def _check_classes(
        self, X: Any, y: Any, sample_weight: Any
    ) -> tuple[_sparse.sparray, Array, Array, Array]:
        """The samples, their classes from 0, their weights, and those of the classes."""
        X, y = self._check(X, y)
        check_classification_targets(y)
        self.classes_, numbers = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError(
                f"training needs two classes, and the data has one class: {self.classes_[0]}"
            )
        weights = _check_weights(sample_weight, y)
        if self.class_weight != "balanced":
            return (
                X,
                numbers,
                weights,
                compute_class_weight(self.class_weight, classes=self.classes_, y=y),
            )
        totals = np.bincount(numbers, weights)
        return X, numbers, weights, totals.mean() / np.where(totals > 0, totals, totals.mean())

    def _keep(self, model: Model, weights: Array, intercepts: Array) -> None:
        if len(self.classes_) == 2:
            sign = 1 if model.labels[0] == 1 else -1
            self.coef_, self.intercept_ = sign * weights, sign * intercepts
        else:
            order = np.argsort(model.labels)
            self.coef_, self.intercept_ = weights[order], intercepts[order]

    def decision_function(self, X: Any) -> Array:
        scores = self._scores(X)
        return scores.ravel() if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Any:
        scores = self.decision_function(X)
        return self.classes_[
            scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0).astype(int)
        ]


class LinearSVC(_Classifier):
    """A support vector classifier, one class against the rest. `dual` has no effect."""

    def __init__(
        self,
        penalty: str = "l2",
        loss: str = "squared_hinge",
        *,
        dual: bool | str = "auto",
        tol: float = 1e-4,
        C: float = 1.0,
        fit_intercept: bool = True,
        intercept_scaling: float = 1,
        class_weight: Any = None,
        random_state: Any = None,
        max_iter: int | None = None,
    ) -> None:
        self.penalty, self.loss, self.dual, self.tol, self.C = penalty, loss, dual, tol, C
        self.fit_intercept, self.intercept_scaling = fit_intercept, intercept_scaling
        self.class_weight, self.random_state, self.max_iter = class_weight, random_state, max_iter

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "LinearSVC":
        l1_ratio = choose("the penalty", self.penalty, {"l2": 0, "l1": 1})
        if self.loss not in ("hinge", "squared_hinge"):
            refuse("the loss", self.loss, ("hinge", "squared_hinge"))
        X, numbers, weights, of_classes = self._check_classes(X, y, sample_weight)
        self._keep(
            *self._train(
                X,
                numbers,
                self.intercept_scaling,
                loss=self.loss,
                cost=self.C,
                l1_ratio=l1_ratio,
                sample_weights=weights,
                class_weights=dict(enumerate(of_classes)),
            )
        )
        return self


class LogisticRegression(_Classifier):
    """Three or more classes are trained one against the rest, where scikit-learn's are multinomial."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        l1_ratio: float = 0.0,
        tol: float = 1e-6,
        fit_intercept: bool = True,
        class_weight: Any = None,
        random_state: Any = None,
        max_iter: int | None = None,
    ) -> None:
        self.C, self.l1_ratio, self.tol, self.fit_intercept = C, l1_ratio, tol, fit_intercept
        self.class_weight, self.random_state, self.max_iter = class_weight, random_state, max_iter

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "LogisticRegression":
        X, numbers, weights, of_classes = self._check_classes(X, y, sample_weight)
        self._keep(
            *self._train(
                X,
                numbers,
                None,
                loss="logistic",
                cost=self.C,
                l1_ratio=self.l1_ratio,
                sample_weights=weights * of_classes[numbers],
            )
        )
        return self

    def predict_log_proba(self, X: Any) -> Array:
        scores = self._scores(X)
        scores = np.hstack([-scores, scores]) if len(self.classes_) == 2 else scores
        return np.asarray(scipy.special.log_softmax(scipy.special.log_expit(scores), axis=1))

    def predict_proba(self, X: Any) -> Array:
        return np.asarray(np.exp(self.predict_log_proba(X)))


class _Regressor(RegressorMixin, _Linear):  # type: ignore[misc]
    def predict(self, X: Any) -> Array:
        return self._scores(X)


class LinearSVR(_Regressor):
    """Support vector regression. `dual` has no effect."""

    LOSSES = {"epsilon_insensitive": "absolute", "squared_epsilon_insensitive": "squared"}

    def __init__(
        self,
        *,
        epsilon: float = 0.0,
        tol: float = 1e-4,
        C: float = 1.0,
        loss: str = "epsilon_insensitive",
        fit_intercept: bool = True,
        intercept_scaling: float = 1.0,
        dual: bool | str = "auto",
        random_state: Any = None,
        max_iter: int | None = None,
    ) -> None:
        self.epsilon, self.tol, self.C, self.loss, self.dual = epsilon, tol, C, loss, dual
        self.fit_intercept, self.intercept_scaling = fit_intercept, intercept_scaling
        self.random_state, self.max_iter = random_state, max_iter

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "LinearSVR":
        if self.loss not in self.LOSSES:
            refuse("the loss", self.loss, self.LOSSES)
        X, y = self._check(X, y, y_numeric=True)
        _, weights, self.intercept_ = self._train(
            X,
            y,
            self.intercept_scaling,
            loss=self.LOSSES[self.loss],
            cost=self.C,
            epsilon=self.epsilon,
            sample_weights=_check_weights(sample_weight, y),
        )
        self.coef_ = weights[0]
        return self


class Ridge(_Regressor):
    """Least squares with the penalty alpha·‖w‖², for an alpha above 0."""

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        fit_intercept: bool = True,
        max_iter: int | None = None,
        tol: float = 1e-10,
        random_state: Any = None,
    ) -> None:
        self.alpha, self.fit_intercept, self.max_iter = alpha, fit_intercept, max_iter
        self.tol, self.random_state = tol, random_state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "Ridge":
        X, y = self._check(X, y, y_numeric=True, multi_output=True)
        targets, weights = y.reshape(len(y), -1).T, _check_weights(sample_weight, y)
        alphas = np.broadcast_to(self.alpha, len(targets))
        if not np.all(alphas > 0):
            raise ValueError(f"alpha is {self.alpha}, and must be above 0")
        fits = [
            self._train(X, target, None, loss="squared", cost=0.5 / alpha, sample_weights=weights)
            for target, alpha in zip(targets, alphas)
        ]
        coef, intercept = (np.concatenate([fit[part] for fit in fits]) for part in (1, 2))
        self.coef_ = coef[0] if len(targets) == 1 else coef
        self.intercept_ = intercept[0] if y.ndim == 1 else intercept
        return self
