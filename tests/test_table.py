"""Every check, on every record of `tests/table/`."""

import numpy as np
import pytest
from helpers import assert_same, check_derivatives, scalar_of, shortcuts_after, static_graph
from table import all_cases

import paddle

CASES = all_cases()


def cases(wanted=lambda case: True):
    chosen = [case for case in CASES if wanted(case)]
    return pytest.mark.parametrize("case", chosen, ids=[case.id for case in chosen])


def tensors(case, arrays):
    wrt = case.differentiable() if case.order else ()
    return [paddle.to_tensor(a, stop_gradient=i not in wrt) for i, a in enumerate(arrays)]


def results_and_gradients(case, xs, differentiate):
    outputs = case.run(*xs)
    wrt = [x for x in xs if not x.stop_gradient]
    grads = differentiate(scalar_of(outputs), wrt) if wrt else []
    return outputs + [g for g in grads if g is not None]


def eagerly(case, xs):
    return results_and_gradients(case, xs, lambda y, wrt: paddle.grad(y, wrt, allow_unused=True))


def check_values(case, arrays):
    xs = tensors(case, arrays)
    outputs = case.run(*xs)
    if case.reference:
        expected = case.reference(*arrays)
        expected = expected if isinstance(expected, list | tuple) else [expected]
        for got, wanted in zip(outputs, expected, strict=True):
            assert_same(got, wanted)
            assert got.numpy().dtype == np.asarray(wanted).dtype
    if case.order:
        scalar_of(outputs).backward()
        assert any(x.grad is not None for x in xs)
        assert all(x.grad is None or (x.grad.shape, x.grad.dtype) == (x.shape, x.dtype) for x in xs)
    for x, array in zip(xs, arrays, strict=True):
        assert_same(x, array)


@cases(lambda case: case.reference)
def test_values(case):
    check_values(case, case.arrays())


@cases(lambda case: case.zero_dim)
def test_zero_dim(case):
    check_values(case, case.arrays(zero_dim=True))


@cases(lambda case: case.empty and any(None in shape for shape in case.static_shapes()))
def test_empty(case):
    check_values(case, case.arrays(n=0))


@cases(lambda case: case.order)
def test_derivatives(case):
    check_derivatives(case.run, case.arrays(), case.order, case.differentiable())


@cases(lambda case: case.inputs)
def test_layout_does_not_matter(case):
    arrays = case.arrays()
    reversed_axes = [list(range(a.ndim))[::-1] for a in arrays]
    views = [
        x.transpose(axes)
        for x, axes in zip(tensors(case, [a.T for a in arrays]), reversed_axes, strict=True)
    ]
    for got, expected in zip(
        eagerly(case, views), eagerly(case, tensors(case, arrays)), strict=True
    ):
        assert_same(got, expected)


@cases()
def test_a_shortcut_serves_other_values(case):
    def observed(seed):
        paddle.seed(seed)
        xs = tensors(case, case.arrays(seed=seed))
        with paddle.no_grad():
            found = case.run(*xs)
        found = [y for y in found + eagerly(case, xs) if isinstance(y, paddle.Tensor)]
        return [
            (y.dtype, y.shape, y.stop_gradient, not y._link, y.numpy().tobytes()) for y in found
        ]

    with shortcuts_after(0):
        expected = observed(1)
    with shortcuts_after(1):
        observed(0)
        assert observed(1) == expected


@cases(lambda case: case.static)
def test_static_with_an_unknown_batch_size(case):
    arrays = case.arrays()
    xs = tensors(case, arrays)
    expected = eagerly(case, xs)
    with static_graph() as executor:
        values = [
            paddle.static.data(f"x{i}", shape, xs[i].dtype)
            for i, shape in enumerate(case.static_shapes())
        ]
        for value, x in zip(values, xs, strict=True):
            value.stop_gradient = x.stop_gradient
        fetches = results_and_gradients(case, values, paddle.static.gradients)
        results = executor.run(feed={f"x{i}": a for i, a in enumerate(arrays)}, fetch_list=fetches)
    for value, got, wanted in zip(fetches, results, expected, strict=True):
        assert_same(got, wanted)
        assert value.dtype == wanted.dtype
        assert all(
            size in (-1, actual) for size, actual in zip(value.shape, got.shape, strict=True)
        )


def has_twin(case):
    return (
        not case.call
        and case.inputs
        and "." not in case.name
        and hasattr(paddle.Tensor, f"{case.name}_")
    )


@cases(has_twin)
def test_in_place_twin(case):
    def through_twin(x, *others):
        target = x.clone()
        assert getattr(target, f"{case.name}_")(*others, **case.kwargs) is target
        return target

    twin = type(case)(**{**vars(case), "call": through_twin})
    got, expected = (eagerly(each, tensors(case, case.arrays())) for each in (twin, case))
    for a, b in zip(got, expected, strict=True):
        assert_same(a, b)
