"""The problems that are compared, and their objectives. The cost is 1, and there is no bias."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

Vector = NDArray[np.float64]

CLASSIFICATION = ("hinge", "squared-hinge", "logistic")
REGRESSION = ("squared", "absolute")
L1_RATIOS = {"l2": 0.0, "l1": 1.0, "elastic-net": 0.5}
EPSILON = 0.1  # of the absolute loss; the squared loss has none, as in scikit-learn's lasso


@dataclass(frozen=True)
class Samples:
    X: scipy.sparse.csr_matrix
    labels: Vector


@dataclass(frozen=True)
class Case:
    file: str
    loss: str
    penalty: str

    def __str__(self) -> str:
        return f"{self.file} {self.loss} {self.penalty}"

    @property
    def l1_ratio(self) -> float:
        return L1_RATIOS[self.penalty]

    @property
    def epsilon(self) -> float:
        return EPSILON if self.loss == "absolute" else 0.0


def read_samples(path: Path) -> Samples:
    """Raises ValueError if the file is not in LIBSVM's format."""
    text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = [line for line in re.sub(rb"#.*", b"", text).splitlines() if line.strip()]
    rows = [np.array(line.replace(b":", b" ").split(), dtype=np.float64) for line in lines]
    starts = np.cumsum([0] + [len(row) // 2 for row in rows], dtype=np.int32)
    indices, values = np.concatenate([row[1:] for row in rows]).reshape(-1, 2).T
    columns = (indices - min(indices.min(), 1)).astype(np.int32)
    X = scipy.sparse.csr_matrix((values.copy(), columns, starts))
    X.sum_duplicates()
    return Samples(X, np.array([row[0] for row in rows]))


def cases_of(file: str, samples: Samples) -> list[Case]:
    has_classes = bool(np.all(samples.labels == np.trunc(samples.labels)))
    losses = CLASSIFICATION + REGRESSION if has_classes else REGRESSION
    return [Case(file, loss, penalty) for loss in losses for penalty in L1_RATIOS]


def targets_of(case: Case, samples: Samples) -> list[Vector]:
    """Each classifier's ±1, in the order of the classes' labels, or the labels for regression."""
    if case.loss in REGRESSION:
        return [samples.labels]
    classes = np.unique(samples.labels)
    positives = classes if len(classes) > 2 else classes[:1]
    return [np.where(samples.labels == label, 1.0, -1.0) for label in positives]


def shortfalls_of(case: Case, scores: Vector, y: Vector) -> Vector:
    excess = np.abs(y - scores) - case.epsilon if case.loss in REGRESSION else 1 - y * scores
    return np.asarray(np.maximum(excess, 0))


def objective_of(case: Case, X: scipy.sparse.csr_matrix, y: Vector, w: Vector) -> float:
    scores = X @ w
    if case.loss == "logistic":
        losses = np.logaddexp(0, -y * scores)
    else:
        losses = shortfalls_of(case, scores, y) ** (2 if case.loss.startswith("squared") else 1)
    return float(losses.sum() + case.l1_ratio * np.abs(w).sum() + (1 - case.l1_ratio) * (w @ w) / 2)
