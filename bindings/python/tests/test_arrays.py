"""Each expression must mean on the device what it means to NumPy and SciPy."""

import copy
import gc
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import sparsegpu as sg

DENSE = """
x + y; x - 2; 3 * x; np.float64(3) * x; 1 / y; -x; abs(x); y ** 2.5; x * h; h - x; M * x; M.T - x[:, None]
M / M[:, :1]; x @ y; M @ x; x @ M.T; M @ M.T; h @ M.T; x.dot(y); x.sum(); M.max(); x.min(); M.sum(axis=0); np.sum(x)
x[2]; x[-1]; M[1, 2]; M[1]; M[:, 3]; M[1:3, 2:]; x[1::3]; x[::-1]; x[[4, 0]]; M[::2, ::2]; x[4:2]; x[x > 0]
M.T.ravel(); M[:, 1:].reshape(-1, 2); M[:, 1].copy(); M @ M.T[:, 1]; x.astype(np.float32); x + 1j; (x + 1j).conj().imag
abs(x + 1j); x.astype(np.float32) * 2.0; k * 0.5; k[1::2]; k.astype(float); k.copy(); k.reshape(3, 3).T; k.sum(); list(x)
(x + 1j) ** 2; (x + 1j) ** 0.5; 2 ** x; x.mean(); x.argmax(); M.flatten(); +x; x[k[:2]]
2 - x; np.float64(2) / y; x[::2] - y[::2]; M[:, 1] @ M[:, 2]; M.T / M.T.copy(); M[:3, :3] - M[:3, :3].T; x[:0] + y[:0]
np.float64(3) * x.astype(np.float32); np.float32(3) * x; 1j * (x * 1j); x.astype(np.float32) + y; k + x; x[:1] - y[:1]
"""
SPARSE = """
A @ x; A @ h; A @ M.T; A @ k; A @ (x + 1j); A @ M.T[:, 1]; h @ A.T; x @ A.T; M @ A.T; A.T @ A; A @ S.T; A.dot(x)
A + B; A - S; A + 0; sum([A, B]); A + A.toarray(); np.ones(9) - A; 2 * A; np.float64(2) * A; A * B; A * x; h * A; A / 4
A * np.arange(7)[:, None]; A * 1j; (A * 1j).conj(); abs(A); -A; A ** 2; A.multiply(B); A.T; A.tocsc(); A.astype(np.float32)
A.diagonal(); A.diagonal(-2); A.sum(); A.sum(axis=0); A.sum(axis=-1); A.max(); A.min(); A.nnz; A.data; A.indptr
A[1:5, 2:]; A[::2]; A[:, ::-1]; A[[3, 0, 3]]; A[:, [-1, 2]]; A[np.ix_([1, 2], [0, 5, 6])]; A[np.arange(7) > 3]; A[5:2]
A[[0, 1, 2], [3, 1, 1]]; A[2, 3]; A[-1, -1]; A[[2]]; A.T[1:4, :3]; A.toarray()
A - np.ones((7, 9), np.uint8); np.sum(A); A.mean(axis=0); A.trace(); (A * 1j) ** 2
"""


def expressions(text):
    return [each.strip() for line in text.strip().splitlines() for each in line.split(";")]


@pytest.mark.parametrize("expression", expressions(DENSE) + expressions(SPARSE))
def test_expression(expression, rng, wide):
    dense = dict(
        x=rng.standard_normal(9), y=rng.random(9) + 1, M=rng.standard_normal((4, 9)), k=np.arange(9)
    )
    sparse = dict(A=wide, B=scipy.sparse.csr_array(np.roll(wide.toarray(), 1)))
    on_host = dict(np=np, h=rng.random(9), S=wide.tocsc())
    ours = {k: sg.asarray(v) for k, v in dense.items()} | {
        k: sg.csr_array(v) for k, v in sparse.items()
    }
    expected, found = eval(expression, on_host | dense | sparse), eval(expression, on_host | ours)
    assert isinstance(found, sg.sparray) == scipy.sparse.issparse(expected)
    assert isinstance(found, sg.ndarray) == (isinstance(expected, np.ndarray) and expected.ndim > 0)
    expected = expected.toarray() if scipy.sparse.issparse(expected) else np.asarray(expected)
    assert (np.shape(found), np.asarray(found).dtype) == (expected.shape, expected.dtype)
    assert_allclose(np.asarray(found), expected, rtol=1e-13, atol=1e-14)


@pytest.mark.parametrize(
    "statement",
    expressions("""
x += y; x[1:] += x[:-1]; x[::2] *= 2; x[3] = 7; x[[1, 5]] = 0; M[1] = x; M[:, 2] = 1; M[...] = x; M.T[2:4] -= 1
x[::-1] = y; h += x; np.add(x, 1, out=x); M @= np.eye(9) * 2; A /= 2; x **= 2; [row.__imul__(2) for row in M]
M[0] = M[1:2]; k[2::3] = 5; M[:2, :2] = [[1, 2], [3, 4]]; A.data *= 2; A *= 3; A.data[:3] = x[:3]; A.T.data[0] = 9
x -= x; x[:-1] *= x[1:]; x[::2] += y[::2]; M[:3, :3] += M[:3, :3].T; x *= np.float32(3)
"""),
)
def test_statement(statement, rng, wide):
    host = dict(x=rng.random(9), y=rng.random(9), M=rng.random((4, 9)), k=np.arange(9))
    ours = {name: sg.asarray(array) for name, array in host.items()}
    ours |= dict(A=sg.csr_array(wide), h=np.ones(9))
    host |= dict(h=np.ones(9))
    exec(statement, host | dict(A=wide, np=np))
    exec(statement, ours | dict(np=np))
    for name, expected in (host | dict(A=wide.toarray())).items():
        assert_allclose(np.asarray(ours[name]), expected, rtol=1e-15)


@pytest.mark.parametrize(
    "expression, error",
    [
        ("A @ x[1:]", ValueError),
        ("A + A.T", ValueError),
        ("x + x[1:]", ValueError),
        ("A[7, 0]", IndexError),
        ("A[[0, 99]]", IndexError),
        ("x[9]", IndexError),
        ("A + 1", NotImplementedError),
        ("A / A", TypeError),
        ("sg.asarray(x > 0)", TypeError),
        ("x[::-1].__setitem__(0, 1)", ValueError),
        ("(x * 1j).real[:2].__iadd__(1)", ValueError),
        ("sg.inout(x[::-1])", ValueError),
        ("sg.elementwise('a + u', u=x)", ValueError),
        ("sg.csr_array(A, dtype=int)", TypeError),
        ("sg.Context(team_width=2**32 + 1)", OverflowError),
        ("x.reshape(3, 3, 1)", ValueError),
        ("sg.train(A.astype('f4'), np.arange(7) + 2**25)", ValueError),
        ("sg.asarray(np.zeros((2, 2, 2)))", ValueError),
        ("sg.asarray(['a'])", TypeError),
        ("sg.zeros(-1)", ValueError),
        ("x.__iadd__(sg.asarray(np.full(9, 1j)))", TypeError),
        ("x.__iadd__(1j)", ValueError),
        ("sg.empty(2**50)", MemoryError),
        ("sg.mmread('no such file')", OSError),
        ("A == A", TypeError),
        ("A @ sg.zeros(9, context=sg.Context())", ValueError),
        ("x + sg.zeros(9, context=sg.Context())", ValueError),
        ("x @ x[1:]", ValueError),
        ("A @ sg.zeros((8, 2))", ValueError),
        ("x[::-1].__iadd__(x)", ValueError),
        ("A.indices.__setitem__(0, 1)", ValueError),
        ("sg.Context('no such device')", sg.Error),
        ("A.map('nonsense')", sg.CompileError),
    ],
)
def test_refusal(expression, error, wide):
    with pytest.raises(error) as caught:
        eval(expression, dict(sg=sg, np=np, A=sg.csr_array(wide), x=sg.zeros(9)))
    assert caught.getrepr(showlocals=True)


def test_every_source_of_a_matrix(wide):
    coo, dense = wide.tocoo(), wide.toarray()
    arrays, triplets = (wide.data, wide.indices, wide.indptr), (coo.data, (coo.row, coo.col))
    sources = [
        wide,
        coo,
        wide.tocsc(),
        scipy.sparse.lil_matrix(wide),
        dense,
        sg.asarray(dense),
        sg.csc_array(wide),
        triplets,
        (sg.asarray(coo.data), (sg.asarray(coo.row), coo.col)),
    ]
    for make in sg.csr_array, sg.csc_array:
        for source in sources:
            back = make(source, shape=wide.shape).to_scipy()
            assert back.format == make.format
            assert_array_equal(back.toarray(), dense)
    assert_array_equal(sg.csr_array(tuple(map(sg.asarray, arrays)), shape=wide.shape), dense)
    assert sg.csr_array((3, 4)).nnz == 0 and sg.csr_array(wide > 0).dtype == np.float64
    unsorted = scipy.sparse.csr_array(([1.0, 2.0, 4.0], [1, 0, 1], [0, 3]), shape=(1, 2))
    assert_array_equal(sg.csr_array(unsorted).with_data(unsorted.data), [[2, 5]])


def test_copies_and_files(wide, tmp_path):
    A, x = sg.csr_array(wide), sg.asarray([1.5, 2.5])
    sg.mmwrite(tmp_path / "A.mtx.gz", A)
    sg.mmwrite(tmp_path / "x.mtx", x)
    twins = [
        copy.copy(A),
        pickle.loads(pickle.dumps(A)),
        sg.mmread(tmp_path / "A.mtx.gz"),
        sg.csr_array(A, copy=True),
    ]
    A.data = 0
    for twin in twins:
        assert_array_equal(twin, wide.toarray())
    assert_array_equal(scipy.io.mmread(tmp_path / "x.mtx"), sg.mmread(tmp_path / "x.mtx"))
    assert_array_equal(np.from_dlpack(x, device="cpu"), [1.5, 2.5])


def test_a_tuned_matrix_follows_its_values(poisson, rng):
    A, x = sg.csr_array(poisson), rng.random(144)
    assert A.tune(layout="sliced") == "sliced"
    A.data *= 2
    assert_allclose(A @ x, 2 * poisson @ x, atol=1e-14)


def test_expressions_as_source(wide, rng):
    x = rng.random(9)
    assert_allclose(sg.elementwise("exp(a) * b", a=sg.asarray(x), b=2), 2 * np.exp(x))
    assert_array_equal(sg.csr_array(wide).select("j <= i"), np.tril(wide.toarray()))


def test_memory_is_freed_with_the_last_view():
    context = sg.Context()
    part = sg.zeros(1000, context=context)[10:20]
    assert context.bytes_in_use >= 8000
    gc.disable()
    try:
        del part
        assert context.bytes_in_use < 8000
    finally:
        gc.enable()


def test_a_result_that_is_shared_is_not_overwritten():
    x = sg.asarray(np.arange(100.0))
    part, turned = (x + x)[10:20], (x + x).reshape(10, 10).T
    table = sg.Functions([f"x{i}" for i in range(100)]).weighted(x + x)
    later = [x * 0 for _ in range(10)]
    assert_array_equal(part, 2 * np.arange(10, 20))
    assert_array_equal(turned, 2 * np.arange(100).reshape(10, 10).T)
    assert_array_equal(table(x), 2 * np.arange(100) ** 2)
    assert not np.asarray(later).any()


def test_dead_results_are_reused_within_a_bound():
    context = sg.Context()
    x = sg.zeros(1000, context=context)
    before = context.bytes_in_use
    first = (x + x)._handle
    assert (x + 1)._handle is first
    assert sg.empty(1000, context=context)._handle is first
    held = [x + 1]
    for size in range(1, 40):
        results = [x[:size] + 1 for _ in range(10)]
    del held, results
    assert sum(map(len, context._spares.values())) <= 32
    assert context.bytes_in_use == before


@pytest.mark.parametrize("limit", [-1, 1 << 20])
def test_a_pool_limit_leaves_room_to_reuse_results(limit):
    x = sg.zeros(1000, context=sg.Context(pool_limit=limit))
    first = (x + x)._handle
    assert (x + 1)._handle is first


@pytest.mark.parametrize("limit", [0, 1 << 20])
@pytest.mark.parametrize("size", [500, 1790, 2020])
def test_a_pool_limit_counts_dead_results(limit, size):
    context = sg.Context(pool_limit=limit)

    def fill_the_pool_with_larger_blocks():
        return [sg.zeros(size + size // 9 + 8, context=context) for _ in range(300)]

    fill_the_pool_with_larger_blocks()
    results = [sg.empty(size + k, context=context) for k in range(8) for _ in range(5)]
    del results
    fill_the_pool_with_larger_blocks()
    info = context._info()
    assert 0.8 * limit <= info.bytes_in_use + info.pooled_bytes <= limit


@pytest.mark.parametrize("number", [3, -0.0, 0.1, np.float32(0.1), np.float64(0.1), np.inf, 2**70])
def test_a_number_reaches_the_device_exactly(number):
    x = sg.asarray(np.ones(3))
    for found in x * number, number * x:
        assert np.asarray(found).tobytes() == np.full(3, float(number)).tobytes()


def test_a_kept_transpose_follows_the_values(wide, rng):
    A, x = sg.csr_array(wide), rng.random(7)
    assert_allclose(A.T @ x, wide.T @ x)
    A.T.tune()
    A.data *= 2
    assert_allclose(A.T @ x, 2 * wide.T @ x)
    assert A.T.T is A
    view = A.T
    del A
    assert_array_equal(view.T, 2 * wide.toarray())


def test_what_is_kept_goes_with_its_owner(poisson):
    context = sg.Context()
    gc.disable()
    try:
        A, x = sg.csr_array(poisson, context=context), sg.zeros(100_000, context=context)
        assert A.T.T.T.shape == A.shape and (x + x).shape == x.shape
        assert context.bytes_in_use >= 800_000 + poisson.data.nbytes
        del A, x
        assert context.bytes_in_use < poisson.data.nbytes
    finally:
        gc.enable()


def test_an_operand_is_never_taken_for_a_dead_one():
    """Python and the library both reuse the addresses."""
    total = sg.zeros(3)
    for k in range(20):
        total += sg.asarray(np.full(3, float(k)))
        total = total + float(k) * sg.asarray(np.ones(3))
    assert_array_equal(total, [2 * sum(range(20))] * 3)


def test_a_result_that_does_not_fit_raises():
    with pytest.raises(MemoryError):
        sg.csc_array((2**30, 1)) @ sg.zeros((1, 2**20))


def test_threads_share_operands(wide):
    A, x = sg.csr_array(wide), sg.asarray(np.ones(7))

    def work(k):
        return [A.T @ (k * x + x) for _ in range(100)]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(work, range(4)))
    finally:
        sys.setswitchinterval(interval)
    for k, results in enumerate(found):
        assert_allclose(results, [(k + 1) * wide.sum(axis=0)] * 100)
