"""`vmap` and forward mode, on every differentiable record of `tests/table/`."""

import numpy as np
import pytest
from helpers import assert_same, scalar_of
from table import all_cases

import paddle
from paddle import func

CASES = [case for case in all_cases() if case.order]
pytestmark = pytest.mark.filterwarnings("ignore:.*runs once for each sample")
STEP = 1e-5
# The sizes of their results depend on the data, as do those of the sparse records' patterns.
UNMAPPED = "masked_select", "unique", "linalg.lstsq", "sparse."


def cases(wanted=lambda case: True):
    chosen = [case for case in CASES if wanted(case)]
    return pytest.mark.parametrize("case", chosen, ids=[case.id for case in chosen])


def is_mapped(case):
    return not case.name.startswith(UNMAPPED)


def vmap(function, axes=0):
    return func.vmap(function, axes, randomness="same")


def prepared(case):
    """The record as a function of its differentiable inputs, two samples, and a tangent."""
    arrays, places = case.arrays(), case.differentiable()
    fixed = [paddle.to_tensor(a) for a in arrays]

    def function(*xs):
        given = dict(zip(places, xs, strict=True))
        results = case.run(*[given.get(at, x) for at, x in enumerate(fixed)])
        return [y for y in results if y.is_floating_point() or y.is_complex()]

    rng = np.random.default_rng(1)
    samples = [[paddle.to_tensor(case.arrays(seed=n)[at]) for at in places] for n in range(2)]
    return function, samples, [paddle.to_tensor(rng.uniform(-1, 1, x.shape)) for x in samples[0]]


def stacked(samples):
    return [paddle.stack(column) for column in zip(*samples, strict=True)]


def all_same(got, expected, **tolerances):
    for a, b in zip(got, expected, strict=True):
        assert_same(a, b, **tolerances)


def with_gradients(function):
    def both(*xs):
        places = tuple(range(len(xs)))
        grads, results = func.grad(lambda *xs: (scalar_of(ys := function(*xs)), ys), places, True)(
            *xs
        )
        return [*results, *grads]

    return both


def central(function, xs, vs):
    ends = [function(*[x + h * v for x, v in zip(xs, vs, strict=True)]) for h in (STEP, -STEP)]
    return [(a - b) / (2 * STEP) for a, b in zip(*ends, strict=True)]


@cases(is_mapped)
def test_vmap_equals_a_loop(case):
    function, samples, _ = prepared(case)
    both, batches = with_gradients(function), stacked(samples)
    expected = stacked([both(*xs) for xs in samples])
    all_same(vmap(both)(*batches), expected)
    # The gradient from outside, through the batched ops.
    pulled = func.vjp(vmap(lambda *xs: scalar_of(function(*xs))), *batches)[1]
    all_same(pulled(paddle.ones([2], "float64")), expected[-len(batches) :])
    # Nested, with each input mapped by the inner level alone.
    for at in range(len(batches)):
        axes = tuple(0 if other == at else None for other in range(len(batches)))
        inner = vmap(both, axes)
        given = [paddle.stack([x, x]) if other == at else x for other, x in enumerate(batches)]
        mixed = [
            stacked([both(*xs[:at], other[at], *xs[at + 1 :]) for other in samples])
            for xs in samples
        ]
        all_same(vmap(inner)(*given), stacked(mixed))


@cases()
def test_forward_mode_equals_central_differences(case):
    function, (xs, _), vs = prepared(case)

    def first(*xs):
        return func.jvp(function, xs, vs)[1]

    all_same(first(*xs), central(function, xs, vs), rtol=1e-4, atol=1e-6)
    if case.order > 1:
        second = central(first, xs, vs)
        all_same(func.jvp(first, xs, vs)[1], second, rtol=1e-4, atol=1e-6)

        def jet(*xs, order):
            return func.jet(function, xs, [[v] for v in vs], order=order)[1][-1]

        all_same(jet(*xs, order=2), second, rtol=1e-4, atol=1e-6)
    if case.order > 2:
        third = central(lambda *xs: jet(*xs, order=2), xs, vs)
        all_same(jet(*xs, order=3), third, rtol=1e-4, atol=1e-6)


@cases(lambda case: case.order > 2)
def test_laplacian_and_its_gradient(case):
    function, (xs, _), vs = prepared(case)

    def plane(t):
        return scalar_of(
            function(*[x + t[0] * v + t[1] * v * v for x, v in zip(xs, vs, strict=True)])
        )

    t = paddle.zeros([2], "float64")
    got = func.grad_and_value(func.laplacian(plane))(t)
    expected = func.grad_and_value(lambda t: func.hessian(plane)(t).trace())(t)
    all_same(got, expected, rtol=1e-6, atol=1e-8)


@cases(lambda case: case.static and is_mapped(case))
def test_under_to_static(case):
    function, samples, vs = prepared(case)
    run = vmap(lambda *xs: func.jvp(function, xs, vs))
    traced = paddle.jit.to_static(lambda *xs: run(*xs), full_graph=True)
    for got, expected in zip(traced(*stacked(samples)), run(*stacked(samples)), strict=True):
        all_same(got, expected)
