"""Python's control flow on tensors: one trace serves every input."""

import itertools

import numpy as np
import pytest
from helpers import assert_same, leaf
from paddle.jit import to_static

import paddle
from paddle import nn

CASES = []
case = lambda function: CASES.append(function) or function  # noqa: E731
LIMIT = 4


@case
def chain_of_branches(x):
    if x.sum() > 2:
        y: paddle.Tensor = x * x
    elif -1 < x.sum() <= 2:
        y = paddle.sin(x)
    else:
        scratch = x.sum()
        y = x * scratch
    return y


@case
def early_returns(x):
    if x[0] > 0:
        if x[1] > 0:
            return x * x, 1
        x = x * 3
    if not x[1] > 0 or x[0] < -1:
        return paddle.exp(x), 1
    return x**3, 1


@case
def python_numbers_that_differ(x):
    factor = 2 if x[0] > 0 else 3
    total = 0
    while total < 5:
        total = total + (x * x).sum() * factor + 1
    return total


@case
def break_continue_and_else(x):
    for step in range(5):
        if x.abs().sum() > 6:
            break
        if x[0] > 1:
            x = x * 1.1
            continue
        x = x * 1.5 + paddle.sin(x) * step
    else:
        x = -x * x
    return x


@case
def return_from_nested_loops(x):
    while True:
        for _ in range((x > 0).astype("int64").sum() + 1):
            x = x * 1.5 + paddle.tanh(x)
            if x.abs().max() > LIMIT:
                return {"x": x * x, "name": "done"}


@case
def a_long_range_with_a_break(x):
    for step in range(10**9):
        x = x * 1.3 + paddle.tanh(x) * step
        if x.abs().sum() > 9:
            break
    return x


@case
def a_list_that_grows(x):
    rows = []
    while x.abs().sum() < 20:
        x = x * 2 + paddle.sin(x)
        rows.append(x)
        if x[0] > 0:
            rows.append(x * x)
    total = rows[-1] * len(rows)
    for at, (row, same) in enumerate(zip(rows, rows, strict=False), 1):
        total = total + row * at - same
    return paddle.stack(rows, axis=1), paddle.concat(rows), total, rows


@case
def a_tensor_that_grows(x):
    while x.abs().sum() < 9:
        x = paddle.concat([x, x[-1:] * x[:1] + x.shape[0]])
    return x


@case
def writes_in_a_loop(x):
    out, index = paddle.zeros([3], "float64"), paddle.zeros([], "int64")
    while index < 3:
        out[index] = (x * x).sum() + out.sum() * x[0]
        index += 1
    return out


@case
def containers_and_closures(x):
    found, pair = {"best": x}, [x, x]

    def improve():
        nonlocal x
        x = x * x

    if x[0] > 0:
        found["best"], pair[1] = x * 2, paddle.exp(x)
        improve()
    return found["best"] * pair[1] + x


@paddle.no_grad()
def _sign(x):
    if x.sum() > 0:
        return paddle.ones_like(x)
    return -paddle.ones_like(x)


@case
def calls_and_comprehensions(x):
    try:
        with paddle.enable_grad():
            if (top := x.max()) > 1:
                return sum([y * top if y > 0 else y * y for y in x]) * _sign(x)
    except KeyError:
        return None
    return x * x * _sign(x)


class _Base(nn.Layer):
    def forward(self, x):
        return x * x if x[0] > 0 else paddle.sin(x)


class _Derived(_Base):
    __factor = 3

    def forward(self, x):
        if x[1] > 0:
            return super().forward(x) * self.__factor
        return x**3


_NET = nn.Sequential(_Derived(), nn.Tanh(), _Base())


@case
def layers_within_layers(x):
    return _NET(x)


def observed(function, values):
    x = leaf(values)
    results = function(x)
    results = list(results.values()) if isinstance(results, dict) else results
    results = results if isinstance(results, tuple | list) else [results]
    tensors = [y for r in results for y in (r if isinstance(r, list) else [r])]
    tensors = [y for y in tensors if isinstance(y, paddle.Tensor)]
    total = sum(paddle.sin(y).sum() for y in tensors)
    (plain,) = paddle.grad(total, x, retain_graph=True)
    (first,) = paddle.grad(total, x, create_graph=True)
    return [*tensors, plain, first, *paddle.grad((first * first).sum(), x)]


@pytest.mark.parametrize("function", CASES)
def test_one_trace_serves_all_inputs(function):
    traced = to_static(function, full_graph=True)
    for values in ([0.3, 0.4], [1.5, 1.2], [-1.4, 0.2], [0.6, -2.0], [-0.001, -0.002]):
        for got, want in zip(observed(traced, values), observed(function, values), strict=True):
            assert_same(got, want)
    assert traced.get_traced_count() == 1


def different_ranks(x):
    y = x
    if x.sum() > 0:
        y = x.sum()
    return y


def different_strings(x):
    mode = "exp" if x.sum() > 0 else "sin"
    return getattr(paddle, mode)(x)


def sometimes_none(x):
    if x.sum() > 0:
        return x
    return None


def raises_in_a_branch(x):
    try:
        if x.sum() > 0:
            raise KeyError("positive")
    except KeyError:
        return x * 2
    return x


def swallows_everything(x):
    try:
        return x * 2 if sum(x.tolist()) > 0 else x
    except Exception:
        return x * 100


def endless(x):
    for _ in itertools.count():
        if x.abs().sum() > 5:
            return x
        x = x * 2


def stale_view(x):
    y = x * 1
    first = y[0]
    if x.sum() > 0:
        y[0] = 5
        y = y * first
    return y


def fills_a_set(x):
    seen = set()
    if x.sum() > 0:
        seen.add("positive")
    return x * len(seen)


REFUSED = [different_ranks, different_strings, sometimes_none, raises_in_a_branch]
REFUSED += [swallows_everything, endless, stale_view, fills_a_set]


@pytest.mark.parametrize("function", REFUSED)
def test_a_branch_is_never_frozen_in(function):
    traced, inputs = to_static(function), [leaf([1.0, 2.0]), leaf([-1.0, -2.0])]
    assert str(list(map(traced, inputs * 2))) == str(list(map(function, inputs * 2)))
    with pytest.raises(ValueError, match=r"test_rewriting.py:\d+"):
        to_static(function, full_graph=True)(inputs[0])


def test_assert_is_checked_at_each_run():
    @to_static(full_graph=True)
    def root(x):
        assert (x >= 0).all(), "negative"
        return x.sqrt()

    assert root(paddle.to_tensor(4.0)).item() == 2
    with pytest.raises(AssertionError, match="negative"):
        root(paddle.to_tensor(-4.0))


def test_dropout_in_a_loop_draws_anew_each_round_and_the_same_for_backward():
    @to_static(full_graph=True)
    def thinned(x, rounds):
        for _ in range(rounds):
            x = nn.functional.dropout(x, 0.5)
        return x

    paddle.seed(0)
    y = thinned(x := leaf(np.ones(4000)), paddle.to_tensor(3))
    y.backward()
    assert_same(x.grad, y)
    assert 0.1 < (y > 0).astype("float32").mean() < 0.15
