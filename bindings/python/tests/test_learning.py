import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import sparsegpu as sg

pytest.importorskip("sklearn", minversion="1.6")
from sklearn import datasets, linear_model, multiclass, svm
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import parametrize_with_checks

from sparsegpu import learn


def expected_failures(estimator):
    if not isinstance(estimator, learn.LinearSVC):
        return {}
    why = "a duality gap at rounding leaves descent's weights uncertain by its square root"
    return {f"check_sample_weight_equivalence_on_{kind}_data": why for kind in ("dense", "sparse")}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@parametrize_with_checks(
    [learn.LinearSVC(), learn.LogisticRegression(), learn.LinearSVR(), learn.Ridge()],
    expected_failed_checks=expected_failures,
)
def test_scikit_learns_checks(estimator, check):
    if "sample_weight_equivalence" in check.func.__name__:
        estimator = clone(estimator).set_params(tol=1e-15, max_iter=5000)  # they ask for 7 digits
    check(estimator)


@pytest.fixture
def samples():
    return datasets.make_classification(200, 8, n_informative=5, n_classes=3, random_state=0)


@pytest.mark.parametrize(
    "ours, theirs, options",
    [
        (learn.LinearSVC, svm.LinearSVC, dict(C=0.5, intercept_scaling=3, class_weight={0: 2})),
        (learn.LinearSVC, svm.LinearSVC, dict(penalty="l1", C=0.05, class_weight="balanced")),
        (learn.LogisticRegression, linear_model.LogisticRegression, dict(C=2, class_weight={1: 3})),
        (learn.LinearSVR, svm.LinearSVR, dict(epsilon=0.1, C=0.1)),
        (learn.Ridge, linear_model.Ridge, dict(alpha=3)),
    ],
)
def test_weights_are_scikit_learns(ours, theirs, options, samples):
    X, y = samples
    y = y % 2 if ours is learn.LogisticRegression else y
    found, expected = (
        ours(tol=1e-10, **options).fit(X, y),
        theirs(tol=1e-9, max_iter=10**6, **options).fit(X, y),
    )
    assert_allclose(found.coef_, expected.coef_, atol=1e-4)
    assert_allclose(found.intercept_, expected.intercept_, atol=1e-4)


def test_a_weight_is_a_repetition(samples):
    X, y = samples
    counts = np.arange(200) % 3
    weighted = learn.LinearSVC(tol=1e-13).fit(X, y, counts)
    repeated = learn.LinearSVC(tol=1e-13).fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weighted.coef_, repeated.coef_, atol=1e-5)


def test_data_on_the_device(samples):
    X, y = samples
    names = np.array(["c", "a", "b"])[y]
    ours = learn.LogisticRegression(tol=1e-12).fit(sg.csr_array(X), names)
    theirs = multiclass.OneVsRestClassifier(linear_model.LogisticRegression(tol=1e-10)).fit(
        X, names
    )
    assert_allclose(ours.predict_proba(sg.asarray(X)), theirs.predict_proba(X), atol=1e-5)
    assert_array_equal(ours.predict(sg.csr_array(X)), theirs.predict(X))


def test_a_missed_tolerance_is_told(samples):
    with pytest.warns(ConvergenceWarning):
        learn.LinearSVC(max_iter=1).fit(*samples)
    with pytest.raises(sg.NumericalError):
        sg.train(*samples, max_epochs=1)


def test_models_and_files(samples, tmp_path):
    datasets.dump_svmlight_file(*samples, str(tmp_path / "data"))
    X, y = sg.load_libsvm(tmp_path / "data")
    sg.train(X, y, loss="logistic", bias=1).save(tmp_path / "model")
    model = sg.Model.load(tmp_path / "model")
    scores = np.c_[samples[0], np.ones(200)] @ np.asarray(model.weights)
    assert_allclose(model.scores(X), scores, atol=1e-12)
    assert_array_equal(
        model.predict(X), model.labels[np.asarray(model.probabilities(X)).argmax(axis=1)]
    )
    assert np.mean(model.predict(X) == y) > 0.6
