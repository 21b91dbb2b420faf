"""Finds the peers' optima. scikit-learn's linear SVMs and its solver "liblinear" are LIBLINEAR."""

import json
import warnings
from pathlib import Path

import numpy as np
import scipy.sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, LogisticRegression
from sklearn.svm import LinearSVC, LinearSVR

from cases import Case, Samples, Vector, cases_of, objective_of, read_samples, targets_of
from scipy_optima import scipy_optimum

MOST_ENTRIES = 2e8  # that SAGA may visit; the passes of LIBLINEAR skip most samples


def estimator_for(case: Case, X: scipy.sparse.csr_matrix) -> BaseEstimator | None:
    """scikit-learn 1.8 or later, where l1_ratio alone names the logistic penalty."""
    passes = min(int(MOST_ENTRIES / X.nnz) + 1, 10000)
    if case.loss == "squared" and case.penalty != "l2":
        return ElasticNet(alpha=0.5 / X.shape[0], l1_ratio=case.l1_ratio, tol=1e-7, max_iter=3000)
    if case.loss == "logistic" and case.penalty == "elastic-net":
        if X.shape[0] * X.shape[1] > MOST_ENTRIES / 10:  # its L1 step visits the zeros too
            return None
        return LogisticRegression(l1_ratio=case.l1_ratio, solver="saga", tol=1e-6, max_iter=passes)
    if case.loss == "logistic":
        return LogisticRegression(l1_ratio=case.l1_ratio, solver="liblinear", tol=1e-5)
    if case.loss == "squared-hinge" and case.penalty != "elastic-net":
        tolerance = 1e-5 if case.penalty == "l1" else 1e-7
        return LinearSVC(penalty=case.penalty, dual=False, tol=tolerance, max_iter=10 * passes)
    if case.penalty != "l2":
        return None
    if case.loss == "squared":
        return LinearSVR(loss="squared_epsilon_insensitive", dual=False, tol=1e-7)
    if case.loss == "hinge":
        return LinearSVC(loss="hinge", tol=1e-5, max_iter=100 * passes)
    return LinearSVR(epsilon=case.epsilon, tol=1e-5, max_iter=100 * passes)


def sklearn_optima(case: Case, samples: Samples, targets: list[Vector]) -> tuple[str, list[float]]:
    """Has no optima if scikit-learn lacks the problem, or does not converge on it."""
    estimator = estimator_for(case, samples.X)
    if estimator is None:
        return "", []
    estimator.set_params(fit_intercept=False, random_state=1)
    with warnings.catch_warnings():
        warnings.simplefilter("error", ConvergenceWarning)
        try:
            weights = [np.ravel(estimator.fit(samples.X, y).coef_) for y in targets]
        except ConvergenceWarning:
            return "", []
    optima = [objective_of(case, samples.X, y, w) for y, w in zip(targets, weights)]
    return type(estimator).__name__, optima


def optima_of(case: Case, samples: Samples) -> tuple[str, list[float]]:
    targets = targets_of(case, samples)
    peer, optima = sklearn_optima(case, samples, targets)
    if optima:
        return peer, optima
    used = samples.X[:, np.unique(samples.X.indices)]
    found = [scipy_optimum(case, used, y) for y in targets]
    return found[0][0], [optimum for _, optimum in found]


def write_reference(folder: Path, output: Path) -> None:
    """Keeps the cases that `output` already has, so that a long run can be resumed."""
    known = json.loads(output.read_text()) if output.exists() else {}
    for path in sorted(filter(Path.is_file, folder.iterdir()), key=lambda p: p.stat().st_size):
        try:
            samples = read_samples(path)
        except ValueError:
            print(f"skipped {path.name}: it is not in LIBSVM's format")
            continue
        for case in cases_of(path.name, samples):
            if str(case) not in known:
                peer, optima = optima_of(case, samples)
                known[str(case)] = {"peer": peer, "optima": optima}
                output.write_text(json.dumps(known, indent=1) + "\n")
                print(f"{case}: {sum(optima):.9g} by {peer}", flush=True)
