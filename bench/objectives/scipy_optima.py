"""Optima by SciPy's general methods, for problems that scikit-learn lacks or does not finish."""

import numpy as np
import scipy.optimize
import scipy.sparse
import scipy.special

from cases import REGRESSION, Case, Vector, objective_of, shortfalls_of

LIMITS = {"maxiter": 20000, "maxfun": 40000, "gtol": 0, "maxls": 60}
KINKED = ("hinge", "absolute")
WIDTHS = [10.0**-k for k in range(1, 7)]


def loss_and_slopes(case: Case, scores: Vector, y: Vector, width: float) -> tuple[float, Vector]:
    """A kink is rounded over `width`, as in Huber's loss."""
    if case.loss == "logistic":
        return np.logaddexp(0, -y * scores).sum(), -y * scipy.special.expit(-y * scores)
    shortfalls = shortfalls_of(case, scores, y)
    signs = np.sign(scores - y) if case.loss in REGRESSION else -y
    if case.loss.startswith("squared"):
        return float(shortfalls @ shortfalls), 2 * shortfalls * signs
    slopes = np.minimum(shortfalls / width, 1)
    return float(slopes @ (shortfalls - width * slopes / 2)), slopes * signs


def primal_solution(case: Case, X: scipy.sparse.csr_matrix, y: Vector) -> Vector:
    """L-BFGS-B on w's positive and negative parts, scaled by the columns' norms."""
    scales = 1 / np.sqrt(1 + np.ravel(X.multiply(X).sum(axis=0)))
    l1, l2 = case.l1_ratio, 1 - case.l1_ratio

    def evaluate(parts: Vector, width: float) -> tuple[float, Vector]:
        plus, minus = parts.reshape(2, -1) * scales
        w = plus - minus
        loss, slopes = loss_and_slopes(case, X @ w, y, width)
        gradient = X.T @ slopes + l2 * w
        value = loss + l1 * (plus + minus).sum() + l2 * (w @ w) / 2
        return value, np.concatenate([scales * (l1 + gradient), scales * (l1 - gradient)])

    parts = np.zeros(2 * X.shape[1])
    for width in WIDTHS if case.loss in KINKED else [0.0]:
        parts = scipy.optimize.minimize(
            evaluate, parts, (width,), "L-BFGS-B", jac=True,
            bounds=scipy.optimize.Bounds(0, np.inf),
            options={**LIMITS, "ftol": 1e-10, "maxcor": 30},
        ).x
    plus, minus = parts.reshape(2, -1) * scales
    return np.asarray(plus - minus)


def sparse_solution(case: Case, X: scipy.sparse.csr_matrix, y: Vector) -> Vector:
    """For a smooth loss and an L1 part: adds the steepest features until none would move."""
    w = np.zeros(X.shape[1])
    chosen = np.zeros(X.shape[1], dtype=bool)
    while True:
        slopes = np.abs(X.T @ loss_and_slopes(case, X @ w, y, 0)[1]) * ~chosen
        if slopes.max() <= case.l1_ratio:
            return w
        steepest = np.argsort(-slopes)[: max(200, chosen.sum())]
        chosen[steepest[slopes[steepest] > case.l1_ratio]] = True
        w[chosen] = primal_solution(case, X[:, chosen], y)


def dual_rows(
    case: Case, X: scipy.sparse.csr_matrix, y: Vector
) -> tuple[scipy.sparse.csr_matrix, Vector]:
    """A and b of the losses' arguments b − A·w. Regression has a row for each side of its tube."""
    if case.loss in REGRESSION:
        return scipy.sparse.vstack([X, -X]).tocsr(), np.concatenate([y, -y]) - case.epsilon
    return scipy.sparse.diags(y) @ X, np.ones(len(y))


def dual_optimum(case: Case, X: scipy.sparse.csr_matrix, y: Vector) -> float:
    """L-BFGS-B on the dual, which is smooth if the penalty has an L2 part."""
    A, b = dual_rows(case, X, y)
    is_squared = case.loss.startswith("squared")

    def evaluate(alphas: Vector) -> tuple[float, Vector]:
        pull = A.T @ alphas
        w = (pull - np.clip(pull, -case.l1_ratio, case.l1_ratio)) / (1 - case.l1_ratio)
        if case.loss == "logistic":
            value = -(scipy.special.entr(alphas) + scipy.special.entr(1 - alphas)).sum()
            slopes = scipy.special.logit(alphas)
        else:
            value, slopes = alphas @ (is_squared * alphas / 4 - b), is_squared * alphas / 2 - b
        return value + (1 - case.l1_ratio) * (w @ w) / 2, slopes + A @ w

    inset = 1e-12 if case.loss == "logistic" else 0
    found = scipy.optimize.minimize(
        evaluate, np.full(len(b), 1e-3), method="L-BFGS-B", jac=True,
        bounds=scipy.optimize.Bounds(inset, np.inf if is_squared else 1 - inset),
        options={**LIMITS, "ftol": 1e-10},
    )
    return float(-found.fun)


def linear_optimum(case: Case, X: scipy.sparse.csr_matrix, y: Vector) -> float:
    """The hinge or the absolute loss under the L1 penalty, as a linear program."""
    A, b = dual_rows(case, X, y)
    rows, features = A.shape
    constraints = scipy.sparse.hstack([-A, A, -scipy.sparse.identity(rows)])
    parts = scipy.optimize.linprog(np.ones(2 * features + rows), constraints, -b).x
    return objective_of(case, X, y, parts[:features] - parts[features : 2 * features])


def scipy_optimum(case: Case, X: scipy.sparse.csr_matrix, y: Vector) -> tuple[str, float]:
    """Works on whichever of the primal and the dual is the smaller."""
    is_wide = X.shape[0] < X.shape[1]
    if is_wide and (case.penalty == "l2" or (case.penalty != "l1" and case.loss != "logistic")):
        return "SciPy's dual bound", dual_optimum(case, X, y)
    if is_wide and case.loss in KINKED:
        return "SciPy's linprog", linear_optimum(case, X, y)
    w = sparse_solution(case, X, y) if is_wide else primal_solution(case, X, y)
    return "SciPy's L-BFGS-B", objective_of(case, X, y, w)
