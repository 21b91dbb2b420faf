import gc
import inspect
import os
import signal
import threading
import time

import numpy as np
import pytest
import scipy.sparse
import scipy.sparse.linalg as reference
from numpy.testing import assert_allclose

import sparsegpu as sg
from sparsegpu import linalg


def residual(A, x, b):
    return np.linalg.norm(A @ np.asarray(x) - b) / np.linalg.norm(b)


@pytest.mark.parametrize(
    "name", "spsolve splu spsolve_triangular cg bicgstab gmres minres lsqr".split()
)
def test_signatures_are_scipys(name):
    ours, theirs = (
        inspect.signature(getattr(module, name)).parameters.values()
        for module in (linalg, reference)
    )
    assert [(p.name, p.kind, p.default) for p in ours] == [
        (p.name, p.kind, p.default) for p in theirs
    ]


def test_spsolve(windy, rng):
    B = rng.random((144, 3))
    X = np.linalg.solve(windy.toarray(), B)
    assert_allclose(linalg.spsolve(windy, B), X, rtol=1e-12)
    assert_allclose(linalg.spsolve(sg.csc_array(windy), B[:, :1]), X[:, 0], rtol=1e-12)
    assert_allclose(
        linalg.spsolve(windy, scipy.sparse.csc_array(B)).to_scipy().toarray(), X, rtol=1e-12
    )
    with pytest.raises(np.linalg.LinAlgError):
        linalg.spsolve(scipy.sparse.csr_array([[1.0, 1], [1, 1]]), [1, 2])
    with pytest.raises(ValueError, match="square"):
        linalg.spsolve(windy[:5], B[:5])


def test_lu(windy, rng):
    lu, b, dense = linalg.splu(windy), rng.random(144), windy.toarray()
    assert residual(windy, lu.solve(b), b) < 1e-13
    assert residual(windy.T, lu.solve(b, "T"), b) < 1e-13
    assert residual(windy, lu.solve(b * (1 + 2j)), b * (1 + 2j)) < 1e-13
    assert_allclose(np.asarray(lu.L @ lu.U)[np.ix_(lu.perm_r, lu.perm_c)], dense, atol=1e-13)
    assert_allclose(lu.slogdet(), np.linalg.slogdet(dense))
    lu.refactor(2 * windy.tocsc())
    assert residual(2 * windy, lu.solve(b), b) < 1e-13
    with pytest.raises(RuntimeError) as caught:
        linalg.splu(scipy.sparse.csr_array([[1.0, 1], [1, 1]]))
    assert caught.value.status == "SPG_ERROR_SINGULAR"


def test_symmetric_factors(poisson, rng):
    b, shifted = rng.random(144), poisson - scipy.sparse.identity(144)
    assert residual(poisson, linalg.cholesky(poisson).solve(b), b) < 1e-13
    factor, negative = linalg.ldlt(shifted), (np.linalg.eigvalsh(shifted.toarray()) < 0).sum()
    assert residual(shifted, factor.solve(b), b) < 1e-12 and factor.inertia == (
        144 - negative,
        negative,
    )
    with pytest.raises(sg.NumericalError, match="row"):
        linalg.cholesky(shifted)


@pytest.mark.parametrize("lower, unit", [(True, False), (False, True)])
def test_triangles(windy, rng, lower, unit):
    T, b = (scipy.sparse.tril if lower else scipy.sparse.triu)(windy / 4).tocsr(), rng.random(144)
    assert_allclose(
        linalg.spsolve_triangular(T, b, lower, unit_diagonal=unit),
        reference.spsolve_triangular(T, b, lower, unit_diagonal=unit),
        rtol=1e-12,
    )


@pytest.mark.parametrize("name", ["cg", "minres", "bicgstab", "gmres"])
def test_krylov(name, poisson, windy, rng):
    solve, A, b = (
        getattr(linalg, name),
        poisson if name in ("cg", "minres") else windy,
        rng.random(144),
    )
    x, info = solve(A, b, rtol=1e-9)
    assert info == 0 and residual(A, x, b) <= 1e-9
    x, info = solve(A, b, x0=b, rtol=1e-14, maxiter=1)
    assert info > 0 and 1e-14 < residual(A, x, b) < residual(A, b, b) * 2
    with pytest.raises(ValueError):
        solve(A, b[1:])


def test_callbacks_see_scipys_iterates(poisson, windy, rng):
    b, ours, theirs, norms, restarts = rng.random(144), [], [], [], []
    linalg.cg(poisson, b, atol=1e-2, rtol=0, callback=ours.append)
    reference.cg(poisson, b, atol=1e-2, rtol=0, callback=lambda x: theirs.append(x.copy()))
    assert_allclose(ours, theirs, rtol=1e-9)
    linalg.gmres(windy, b, restart=5, callback=norms.append, callback_type="pr_norm")
    linalg.gmres(windy, b, restart=5, callback=restarts.append, callback_type="x")
    assert_allclose([residual(windy, x, b) for x in restarts[:3]], norms[4:15:5], rtol=1e-8)
    assert len(restarts) == -(-len(norms) // 5)


def test_preconditioners(poisson, rng):
    b, counts = rng.random(144), []
    on_host = reference.LinearOperator(poisson.shape, reference.factorized(poisson.tocsc()))
    for M in None, linalg.ic0(poisson), linalg.amg(poisson), on_host:
        seen = []
        x, info = linalg.cg(poisson, b, M=M, rtol=1e-8, callback=seen.append)
        assert info == 0 and residual(poisson, x, b) <= 1e-8
        counts.append(len(seen))
    assert counts == sorted(set(counts), reverse=True)
    assert reference.cg(poisson, b, M=linalg.amg(poisson), maxiter=counts[2])[1] == 0
    x, report = linalg.solve(poisson, b, method="cg", preconditioner="jacobi")
    assert (report.method, report.preconditioner) == ("cg", "jacobi")
    assert report.residual == pytest.approx(residual(poisson, x, b), rel=1e-3)


def test_operators(poisson, wide, rng):
    A, b = sg.csr_array(poisson), rng.random(144)
    shifted = linalg.LinearOperator(A.shape, lambda v: A @ v - v)
    assert shifted.dtype == np.float64
    for x, info in (
        linalg.minres(shifted, b, rtol=1e-9),
        linalg.minres(A, b, shift=1, rtol=1e-9, check=True),
    ):
        assert info == 0 and residual(poisson - scipy.sparse.identity(144), x, b) <= 1e-9
    W, dense, X = linalg.aslinearoperator(wide), wide.toarray(), rng.random((7, 2))
    assert_allclose((2 * W @ W.T - W * W.H) @ X, dense @ dense.T @ X)
    assert_allclose(X.T @ W, X.T @ dense)

    class Doubling(linalg.LinearOperator):
        def __init__(self):
            super().__init__(float, (144, 144))

        def _matmat(self, X):
            return 2 * X

    assert_allclose(linalg.cg(Doubling(), b, x0="Mb", M=Doubling() / 4)[0], b / 2)
    with pytest.raises(TypeError, match="SciPy's LinearOperator"):
        linalg.LinearOperator(A.shape, reference.splu(poisson.tocsc()).solve)


@pytest.mark.parametrize("exponent", [0, 1, 3])
def test_powers_of_an_operator(wide, rng, exponent):
    square, x = wide[:, :7] * (1 + 2j), rng.random(7)
    ours, theirs = (each.aslinearoperator(square) ** exponent for each in (linalg, reference))
    assert_allclose(ours @ x, theirs @ x, atol=1e-13)
    assert_allclose(ours.H @ x, theirs.H @ x, atol=1e-13)
    for matrix, refused in (wide, exponent), (square, -1 - exponent), (square, exponent + 0.5):
        with pytest.raises(ValueError):
            linalg.aslinearoperator(matrix) ** refused


def test_a_subclass_may_give_its_adjoint(wide, rng):
    class Product(linalg.LinearOperator):
        def __init__(self, A):
            super().__init__(A.dtype, A.shape)
            self.A = A

        def _matvec(self, x):
            return self.A @ x

        def _adjoint(self):
            return Product(self.A.T)

    b = rng.random(9)
    x = linalg.lsqr(Product(sg.csr_array(wide.T)), b, atol=1e-12, btol=1e-12)[0]
    assert_allclose(x, np.linalg.lstsq(wide.T.toarray(), b)[0], atol=1e-9)


@pytest.mark.parametrize("ord", [None, 1, np.inf])
@pytest.mark.parametrize("axis", [None, 0, -1])
@pytest.mark.parametrize("scale", [1, 1 - 2j])
def test_norms(wide, ord, axis, scale):
    S = scale * wide
    dense, row = S.toarray(), S.toarray()[1]
    given = S, sg.csc_array(S), sg.asarray(dense), sg.asarray(row), sg.asarray(dense)[:, 2]
    for ours, host in zip(given, (dense, dense, dense, row, dense[:, 2])):
        found = np.asarray(linalg.norm(ours, ord, axis))
        assert_allclose(found, np.linalg.norm(host, ord, axis), rtol=1e-14, strict=True)


@pytest.mark.parametrize("shape, ord, axis", [(3, None, 1), ((3, 3), None, 2), ((3, 3), "fro", 0)])
def test_a_norm_that_does_not_exist_is_refused(shape, ord, axis):
    with pytest.raises(ValueError):
        linalg.norm(sg.zeros(shape), ord, axis)


@pytest.mark.parametrize("damp", [0, 0.5])
def test_lsqr(wide, rng, damp):
    b = rng.random(9)
    ours, theirs = (
        f(wide.T, b, damp, atol=1e-11, btol=1e-11, iter_lim=100)
        for f in (linalg.lsqr, reference.lsqr)
    )
    assert_allclose(ours[0], theirs[0], rtol=1e-7)
    assert_allclose([ours[k] for k in (1, 3, 4, 8)], [theirs[k] for k in (1, 3, 4, 8)], rtol=1e-7)


def test_an_exception_crosses_the_library(poisson):
    with pytest.raises(ZeroDivisionError):
        linalg.cg(linalg.LinearOperator(poisson.shape, lambda v: 1 / 0, dtype=float), np.ones(144))
    assert linalg.cg(poisson, np.ones(144))[1] == 0


@pytest.fixture
def handler():
    """A background job starts with SIGINT ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield signal.default_int_handler
    signal.signal(signal.SIGINT, previous)


def test_ctrl_c_cancels_while_other_threads_run(handler):
    n = 2_000_000  # the solve would take as many iterations
    A = sg.csr_array(scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(n, n)))
    b = sg.asarray(np.ones(n))
    linalg.cg(A, b, maxiter=1)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        linalg.cg(A, b, rtol=1e-14, maxiter=50_000)
    assert time.monotonic() - start < 20 and signal.getsignal(signal.SIGINT) is handler


def test_one_singular_system_spoils_no_other(windy, rng):
    A, scales = windy[:20, :20], np.array([[1], [0], [3]])
    b = rng.random((3, 20))
    x, info = linalg.Batch(A).solve(scales * A.data, b)
    assert info.tolist() == [0, sg.raw.SPG_ERROR_SINGULAR, 0]
    assert max(residual(scales[s, 0] * A, x[s], b[s]) for s in (0, 2)) < 1e-8
    with pytest.raises(ValueError, match="sorted"):
        linalg.Batch(A.tocoo())


def test_a_batch_gives_each_call_its_own_statuses(windy, rng):
    A, b = windy[:20, :20], sg.asarray(rng.random((3, 20)))
    batch = linalg.Batch(A)
    infos = [batch.solve(np.outer(scales, A.data), b)[1] for scales in 1 - np.eye(4, 3)]
    assert np.array_equal(infos, sg.raw.SPG_ERROR_SINGULAR * np.eye(4, 3))


def test_a_batch_raises_a_failure_that_names_no_system(windy, rng, monkeypatch):
    A, b = windy[:20, :20], sg.asarray(rng.random((2, 20)))
    batch, data = linalg.Batch(A), np.outer([0, 1], A.data)
    assert batch.solve(data, b)[1].any()
    monkeypatch.setattr("sparsegpu.linalg._batch._solve", lambda *_: sg.raw.SPG_ERROR_NOT_FINITE)
    with pytest.raises(np.linalg.LinAlgError):
        batch.solve(data, b)


def test_a_batch_reuses_a_result_that_died_in_a_cycle(windy, rng):
    context, A, b = sg.Context(), windy[:20, :20], rng.random((2, 20))
    batch, data = linalg.Batch(sg.csr_array(A, context=context)), np.outer([1, 2], A.data)
    before = context.bytes_in_use
    for count in 1, 9:  # more than are kept
        cycle = [batch.solve(data, b)[0] for _ in range(count)]
        cycle.append(cycle)
        del cycle
        gc.collect()
        for _ in range(4):
            x = np.asarray(batch.solve(data, b)[0])
            assert max(residual((s + 1) * A, x[s], b[s]) for s in range(2)) < 1e-8
    assert context.bytes_in_use == before


def test_a_batch_follows_its_operands(windy, rng):
    A, b = windy[:20, :20], rng.random((3, 20))
    batch, data, B = linalg.Batch(A), sg.asarray([A.data] * 3), sg.asarray(np.asfortranarray(b))
    first, _ = batch.solve(data, B)
    data *= 2
    B *= 6
    second, info = batch.solve(data, B)
    assert info.dtype == np.int32 and info.tolist() == [0, 0, 0]
    assert max(residual(A, first[s], b[s]) for s in range(3)) < 1e-8
    assert_allclose(second, 3 * first)
    assert_allclose(batch.solve(data[::2], B[::2])[0], second[::2])
    assert_allclose(batch.solve(data[1], B[1])[0], second[1])
    assert [each.shape for each in batch.solve(data[:0], B[:0])] == [(0, 20), (0,)]
    with pytest.raises(ValueError, match="is needed"):
        batch.solve(data, B[1:])


def test_operators_on_device_vectors(poisson, wide, rng):
    A, x = sg.csr_array(wide), sg.asarray(rng.random(9))
    W = linalg.aslinearoperator(A)
    assert_allclose(W @ x, wide @ np.asarray(x))
    A.data *= 2
    assert_allclose(W @ x, 2 * wide @ np.asarray(x))
    with pytest.raises(ValueError, match="cannot take"):
        W @ x[1:]

    class Damped(linalg.Multigrid):
        def _matvec(self, x):
            return super()._matvec(x) / 2

    b = sg.asarray(rng.random(144))
    assert_allclose(2 * (Damped(poisson) @ b), linalg.amg(poisson) @ b)


def test_a_factor_solves_device_arrays_of_any_layout(windy, rng):
    lu, B = linalg.splu(windy), rng.random((144, 3))
    X, ours = np.linalg.solve(windy.toarray(), B), sg.asarray(B)
    assert_allclose(lu.solve(ours[:, 1:]), X[:, 1:])
    assert_allclose(lu.solve(ours[:, 1]), X[:, 1])
    lu.refactor(2 * windy)
    assert_allclose(lu.solve(ours[:, 1].copy()), X[:, 1] / 2)
    with pytest.raises(ValueError, match="is needed"):
        lu.solve(ours[1:])
