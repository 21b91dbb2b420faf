import gc
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import sparsegpu as sg

SOURCE = """
#include "pair.h"
#include "apply.h"

SPG_FUNCTION double twice(double x) { return 2 * x; }

SPG_FUNCTION void everything(spg_team team, spg_report report, spg_index i, spg_i64 big, double tenth, pair given,
                             SPG_GLOBAL const pair *pairs, SPG_GLOBAL spg_i32 *flags, SPG_LOCAL float *room,
                             spg_dense_in M, spg_vector_inout y)
{
    if (spg_global_id() > 0)
        return;
    room[0] = 5;
    flags[1] = SPG_GROUP_SIZE;
    const double all[] = {i, big, tenth, given.b, pairs[1].a, room[0], SPG_AT2(M, 0, 1), THIRD, apply(report, 0, WORD)};
    for (int k = 0; k < 9; k++)
        SPG_AT(y, k) = all[k];
}

SPG_FUNCTION void past_the_end(spg_vector_inout y) { SPG_AT(y, spg_length(y)) = 1; }

SPG_FUNCTION void add_picked(spg_vector_in x, SPG_GLOBAL const spg_i32 *picks, double by, spg_vector_inout y)
{
    if (spg_global_id() < spg_length(y))
        SPG_AT(y, spg_global_id()) += by * SPG_AT(x, picks[spg_global_id()]);
}

SPG_FUNCTION void numbers(spg_i32 a, spg_i32 b, spg_i32 c, spg_u32 d, spg_u64 e, float f, double g, spg_vector_inout y)
{
    const double all[] = {a, b, c, d, e, f, g};
    if (spg_global_id() < 7)
        SPG_AT(y, spg_global_id()) = all[spg_global_id()];
}

SPG_FUNCTION void antidiagonal(spg_builder_inout B, spg_index n)
{
    if (spg_global_id() < n)
        spg_append(B, spg_global_id(), n - 1 - spg_global_id(), THIRD);
}
"""


@pytest.fixture(scope="module")
def program():
    return sg.Program(
        SOURCE,
        constants={"THIRD": 1 / 3, "WORD": "(2 + 2)"},
        checked=True,
        includes={"pair.h": "typedef struct { spg_i64 a; double b; } pair;"},
        dispatchers={"double apply(double x)": ["twice"]},
    )


def test_every_kind_of_argument(program):
    pairs = np.array([(1, 2.5), (7, 0)], [("a", np.int64), ("b", float)])
    y, flags = sg.zeros(9), sg.zeros(2, np.int32)
    program.launch(
        "everything",
        1,
        sg.TEAM,
        sg.REPORT,
        3,
        np.int64(2**40),
        0.1,
        sg.struct("pair", pairs[0]),
        sg.pointer(sg.asarray(pairs.view(np.uint8)), struct=("pair", pairs.dtype)),
        sg.inout(flags),
        sg.local(np.float32, 1),
        sg.asarray([[1.0, 6.0], [3.0, 4.0]]),
        sg.inout(y),
        group_size=64,
    )
    assert_array_equal(y, [3, 2**40, 0.1, 2.5, 7, 5, 6, 1 / 3, 8])
    assert_array_equal(flags, [0, 64])


def test_every_kind_of_number(program):
    y = sg.zeros(7)
    given = True, np.True_, np.int32(-3), np.uint32(2**31), np.uint64(2**63), np.float32(0.1)
    program.launch("numbers", 7, *given, np.float64(0.1), sg.inout(y))
    assert_array_equal(y, [*map(float, given), 0.1])


def test_each_launch_sees_its_own_arguments(program):
    x, y, picks = sg.asarray([1.0, 10.0]), sg.zeros(2), sg.asarray(np.int32([0, 1]))
    program.launch("add_picked", 2, x, picks, 1.0, sg.inout(y))
    picks[...] = [1, 0]
    program.launch("add_picked", 2, y, picks, 2.0, sg.inout(x))
    program.launch("add_picked", 2, x, picks, -1.0, sg.inout(y))
    assert_array_equal([x, y], [[21, 12], [-11, -11]])
    for k in range(11):  # each takes the addresses of the one before
        program.launch("add_picked", 2, sg.asarray([k, 0.0]), picks, 1.0, sg.inout(y))
    assert_array_equal(y, [-11, 44])


def test_an_argument_holds_its_array_and_no_longer():
    context = sg.Context()
    program = sg.Program(
        "SPG_FUNCTION void f(spg_vector_in x, spg_vector_inout y) {}", context=context
    )
    gc.disable()
    try:
        x, argument = sg.zeros(10_000, context=context), sg.inout(sg.zeros(10_000, context=context))
        program.launch("f", 1, x, argument)
        assert context.bytes_in_use >= 160_000
        del x, argument
        assert context.bytes_in_use < 80_000
    finally:
        gc.enable()


def test_threads_launch_one_kernel(program):
    x, picks = sg.asarray([1.0, 10.0]), sg.asarray(np.int32([1, 0]))

    def work(by):
        y = sg.zeros(2)
        for _ in range(200):
            program.launch("add_picked", 2, x, picks, by, sg.inout(y))
        return y

    with ThreadPoolExecutor(2) as pool:
        assert_array_equal(list(pool.map(work, [1.0, 3.0])), [[2000, 200], [6000, 600]])


def test_mistakes(program):
    with pytest.raises(IndexError, match="outside"):
        program.launch("past_the_end", 1, sg.inout(sg.zeros(3)))
    with pytest.raises(TypeError, match="on the device"):
        program.launch("past_the_end", 1, np.zeros(3))
    with pytest.raises(sg.CompileError, match="missing"):
        sg.Program("SPG_FUNCTION void f(int i) { missing = 1; }").launch("f", 1, 0)
    with pytest.raises(OverflowError):
        program.define(BIG=2**64)
    with pytest.raises(OverflowError):
        program.launch("past_the_end", 2**64 + 1, sg.inout(sg.zeros(3)))


def test_a_builder_tells_the_room_it_needs(program):
    builder = sg.Builder((5, 5), 2)
    program.launch("antidiagonal", 5, builder, 5)
    with pytest.raises(OverflowError):
        builder.finish()
    builder.reset(builder.count)
    program.launch("antidiagonal", 5, builder, 5)
    assert_array_equal(builder.finish("csc"), np.eye(5)[::-1] / 3)


@pytest.mark.parametrize("name", ["sympy", "symengine"])
def test_symbolic_tables(name):
    algebra = pytest.importorskip(name)
    u, v, k, stray = map(algebra.Symbol, ["x1", r"\alpha_{0}", "E", "stray"])
    third = 1 / 3
    f = sg.Functions(
        algebra.Matrix([k * u**2 * v, algebra.sin(v) * algebra.E, -third * u]), [u, v], {k: 3}
    )
    assert_allclose(f([2, 5]), [60, math.sin(5) * math.e, -2 / 3])
    assert f([1, 0], [2])[0] == -third
    f.update({k: 1})
    assert_allclose(f.jacobian()([2, 5]), [[20, 4], [0, math.cos(5) * math.e], [-third, 0]])
    assert_allclose(f.weighted([2, 0, 0]).hessian()([2, 5]), [[20, 8], [8, 0]])
    with pytest.raises(ValueError, match="stray"):
        sg.Functions([u + stray], [u])


def test_tables_from_text():
    assert_allclose(sg.Functions("a*x0*x2", parameters={"a": 2}).gradient()([1, 2, 3]), [6, 0, 2])
    assert_allclose(sg.Functions(["p - q", 7], ["q", "p"])([1, 5]), [4, 7])
    with pytest.raises(ValueError, match="column"):
        sg.Functions(["x0 +* 2"])
