import ctypes
import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import sparsegpu as sg

cupy = pytest.importorskip("cupy")
import cupyx.scipy.sparse
import cupyx.scipy.sparse.linalg

pytestmark = pytest.mark.usefixtures("on_cuda")
fill_late = cupy.RawKernel(
    """extern "C" __global__ void fill(double *x) {
    for (long long start = clock64(); clock64() - start < 200000000;);
    x[threadIdx.x] = 7; }""",
    "fill",
)


class OnlyTheInterface:
    def __init__(self, array):
        self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__


WAYS = [lambda array: array, OnlyTheInterface]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "view", ["a", "a.T", "a[1:, 2:5]", "a[:, 1]", "a.astype('i4')", "a * 1j", "a[:0]"]
)
def test_arrays_go_both_ways_in_place(way, view):
    theirs = eval(view, dict(a=cupy.arange(24.0).reshape(4, 6)))
    ours = sg.asarray(way(theirs))
    assert_array_equal(ours, theirs.get())
    for back in cupy.from_dlpack(ours), cupy.asarray(OnlyTheInterface(ours)):
        assert back.data.ptr == theirs.data.ptr or not theirs.size
        assert_array_equal(back.get(), theirs.get())


def test_their_numbers_and_indices():
    x, theirs = sg.asarray([1.0, 2.0, 3.0]), cupy.arange(3)
    assert_array_equal(x / theirs.max(), [0.5, 1, 1.5])
    assert_array_equal(x[theirs[::-1].copy()], [3, 2, 1])
    assert_array_equal(x < 2 * theirs, [False, False, True])


def test_each_side_keeps_the_others_memory():
    theirs, context = OnlyTheInterface(cupy.ones(5)), sg.default_context()
    ours, alive = sg.asarray(theirs)[1:], weakref.ref(theirs)
    del theirs
    assert alive()
    del ours
    assert not alive()
    gc.collect()
    before = context.bytes_in_use
    theirs = cupy.from_dlpack(sg.zeros(1000))
    assert context.bytes_in_use >= before + 8000
    del theirs
    assert context.bytes_in_use == before


@pytest.mark.parametrize("way", WAYS)
def test_we_wait_for_their_stream(way):
    with cupy.cuda.Stream(non_blocking=True):
        x = cupy.zeros(32)
        fill_late((1,), (32,), (x,))
        assert_array_equal(sg.asarray(way(x)), np.full(32, 7))


@pytest.mark.parametrize("take", [cupy.from_dlpack, lambda x: cupy.asarray(OnlyTheInterface(x))])
def test_they_wait_for_our_stream(take):
    context, ours = sg.Context(), cupy.cuda.Stream(non_blocking=True)
    with context.on_stream(ours):
        x = sg.zeros(32, context=context)
        with ours:
            fill_late((1,), (32,), (cupy.from_dlpack(x),))
        with cupy.cuda.Stream(non_blocking=True):
            assert_array_equal(take(x).get(), np.full(32, 7))


@pytest.mark.parametrize("per_thread", [False, True])
def test_a_graph_does_not_overwrite_later_results(poisson, rng, per_thread):
    stream = cupy.cuda.Stream.ptds if per_thread else cupy.cuda.Stream(non_blocking=True)
    context, b = sg.Context(), rng.random(144)
    A, x = sg.csr_array(poisson, context=context), sg.asarray(b, context=context)
    warm = [A @ x for _ in range(3)]
    del warm
    with context.on_stream(stream):
        stream.begin_capture()
        y = A @ (A @ x)
        graph = stream.end_capture()
    later = [x * 0 for _ in range(8)]
    context.synchronize()
    graph.launch(stream)
    stream.synchronize()
    assert_allclose(y, poisson @ (poisson @ b), atol=1e-12)
    assert not np.asarray(later).any()


def test_a_stream_may_be_a_ctypes_pointer():
    context, stream = sg.Context(), cupy.cuda.Stream(non_blocking=True)
    with context.on_stream(ctypes.c_void_p(stream.ptr)):
        assert context.stream == context._spares.stream.value == stream.ptr
    assert context.stream == 0 and not context._spares.stream


@pytest.mark.parametrize("per_thread", [False, True])
def test_a_stream_reuses_dead_results_in_order(poisson, rng, per_thread):
    stream = cupy.cuda.Stream.ptds if per_thread else cupy.cuda.Stream(non_blocking=True)
    context, b = sg.Context(), rng.random(144)
    A, x = sg.csr_array(poisson, context=context), sg.asarray(b, context=context)
    with context.on_stream(stream):
        y = A @ (A @ x)
        assert sum(map(len, context._spares.values())) == 1
    z = x * 2
    assert not any(context._spares.values())
    assert_allclose(y, poisson @ (poisson @ b), atol=1e-12)
    assert_array_equal(z, 2 * b)


def test_threads_pass_dead_results_between_their_own_streams():
    context = sg.Context()
    x = sg.asarray(np.ones(1 << 20), context=context)
    context.stream = cupy.cuda.Stream.ptds

    def work(k):
        found = [(k * x + x) * 2 for _ in range(20)]
        assert not cupy.cuda.driver.ctxGetCurrent()
        return found

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(work, range(4)))
    assert any(context._spares.values())
    for k, results in enumerate(found):
        assert {(y.min(), y.max()) for y in results} == {(2 * k + 2, 2 * k + 2)}


def test_a_graph_is_seen_from_another_cuda_context(poisson):
    """As it is when the thread's current device is not the context's."""
    driver, stream, context = cupy.cuda.driver, cupy.cuda.Stream.ptds, sg.Context()
    A, x = sg.csr_array(poisson, context=context), sg.zeros(144, context=context)
    y, ours, other = A @ x, driver.ctxGetCurrent(), driver.ctxCreate(0)
    driver.ctxSetCurrent(ours)
    with context.on_stream(stream):
        stream.begin_capture()
        driver.ctxSetCurrent(other)
        y = A @ (A @ y)
        current = driver.ctxGetCurrent()
        driver.ctxSetCurrent(ours)
        stream.end_capture()
    driver.ctxDestroy(other)
    assert current == other and not any(context._spares.values())


def test_a_result_on_a_stream_may_die_with_its_thread_or_the_program():
    script = f"""if True:
        import threading, sparsegpu as sg
        sg.default_context().stream = {cupy.cuda.Stream.ptds.ptr}
        x, mine = sg.zeros(3), threading.local()
        worker = threading.Thread(target=lambda: setattr(mine, "y", x + 1))
        worker.start(), worker.join()
        sg.last = x + 2
        print(sg.last.sum())"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "6.0\n", "")


def test_matrices_are_used_in_place(poisson, rng):
    theirs, b = cupyx.scipy.sparse.csr_matrix(poisson), rng.random(144)
    A = sg.csr_array(theirs)
    assert cupy.from_dlpack(A.data).data.ptr == theirs.data.data.ptr
    A.tune(layout="sliced")
    theirs.data *= 2
    A.refresh()
    assert_allclose(A @ cupy.asarray(b), 2 * poisson @ b, atol=1e-13)
    assert_allclose(sg.csc_array(theirs.tocoo()) @ b, 2 * poisson @ b, atol=1e-13)
    x, info = sg.linalg.cg(cupyx.scipy.sparse.linalg.aslinearoperator(theirs), b, rtol=1e-10)
    assert info == 0
    assert_allclose(2 * poisson @ x, b, atol=1e-8)
