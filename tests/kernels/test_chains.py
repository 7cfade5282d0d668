"""Eager chains against the ops that they stand for. The op table runs every one of them."""

from unittest import mock

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from kernels import FLOATS, draw, needs_native, size, with_gradients
from oarlock._backends.native import lib
from oarlock._core.tensor import wrap
from oarlock._fused.chains import Chained, products
from oarlock._ops import chains

pytestmark = needs_native
SPECIAL = [0.0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 0.5, 30, -200]
FUNCTIONS = {
    "clip": lambda x, y: x.clip(-1, 0.5),
    "clip by a tensor": lambda x, y: x.clip(y),
    "lerp": lambda x, y: paddle.lerp(x, y, 0.75),
    "lerp by a tensor": lambda x, y: paddle.lerp(x, 2.0, y),
    "elu": lambda x, y: F.elu(x, 0.3),
    "prelu": lambda x, y: F.leaky_relu(x, y),
    "mish": lambda x, y: F.mish(x),
    "hardsigmoid": lambda x, y: F.hardsigmoid(x),
    "fmax": paddle.fmax,
    "nan_to_num": lambda x, y: x.nan_to_num(2),
    "smooth_l1": lambda x, y: F.smooth_l1_loss(x, y, "none"),
    "kl_div": lambda x, y: F.kl_div(x, y, "none"),
}


def op_by_op():
    return mock.patch.object(chains, "traced", lambda *kinds, **options: None)


def results(function, *arrays):
    return [y.numpy() for y in with_gradients(function)(*map(wrap, arrays))]


def launches(function):
    return sum(type(entry) is tuple for entry in lib.journaled(function)[1])


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_chain_is_one_launch_with_the_same_bits(name, dtype):
    rng, function = np.random.default_rng(0), FUNCTIONS[name]
    cases = [np.meshgrid(*[np.array(SPECIAL, dtype)] * 2), [np.zeros((0, 2), dtype)] * 2]
    for shape in [(), (3, 700), (700, 3), (40, 5, 64), *([size(rng, 50)] * n for n in (1, 2, 3))]:
        cases.append(
            [draw(rng, shape, dtype), draw(rng, [rng.choice([1, n]) for n in shape], dtype)]
        )
    for arrays in cases:
        got = results(function, *arrays)
        with op_by_op():
            expected = results(function, *arrays)
        assert got[0].tobytes() == expected[0].tobytes() or np.isnan(expected[0]).any()
        for ours, theirs in zip(got, expected, strict=True):  # sums may come in another order
            np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=1e-4, strict=True)
        assert launches(lambda: function(*map(wrap, arrays))) == 1  # noqa: B023


def test_the_gradient_is_one_launch():
    x = paddle.randn([50]).requires_grad_()
    y, seed = F.mish(x), paddle.ones([50])
    assert launches(lambda: y.backward(seed)) == 1


@pytest.mark.parametrize("tracked", [False, True])
def test_a_call_that_keeps_coming_stays_a_chain(tracked):
    for seed in range(10):
        array = np.random.default_rng(seed).normal(size=(3, 40))
        x = paddle.to_tensor(array, stop_gradient=not tracked)
        clipped, norm = x.clip(-1, 1), paddle.linalg.norm(x, 1, 1)
        np.testing.assert_array_equal(clipped.numpy(), array.clip(-1, 1))
        np.testing.assert_allclose(norm.numpy(), abs(array).sum(1))
        assert paddle.nonzero(x > 0).shape == [(array > 0).sum(), 2]
    if tracked:
        assert (clipped._node.op.name, norm._node.op.name) == ("clip", "magnitudes")
        np.testing.assert_array_equal(paddle.grad(clipped, x)[0].numpy(), abs(array) <= 1)


def test_new_numbers_need_no_new_trace():
    x = paddle.to_tensor([-9.0, 9.0])
    x.clip(-1, 1)
    misses = chains.traced.cache_info().misses
    assert [x.clip(-n, n / 2).tolist() for n in (2, 4)] == [[-2, 1], [-4, 2]]
    assert chains.traced.cache_info().misses == misses


def test_an_operand_may_be_overwritten_if_the_separate_ops_would_not_keep_it():
    leaf = paddle.to_tensor([[-2.0, 1.0], [0.5, 1.0]], stop_gradient=False)
    x = leaf * 1
    x[:, 0] = F.elu(x[:, 0].clip(-1, 1))
    (first,) = paddle.grad((x * x).sum(), leaf, create_graph=True)
    assert first.tolist() == [[0, 2], [1, 2]]
    assert paddle.grad(first.sum(), leaf)[0].tolist() == [[0, 2], [2, 2]]


def test_a_write_to_an_operand_that_the_gradient_needs_still_raises():
    x = paddle.ones([3]).requires_grad_() * 1
    y = F.softsign(x)
    x.add_(paddle.ones([3]))
    with pytest.raises(RuntimeError, match="written to"):
        y.backward()


@pytest.mark.parametrize("axes", [None, (0,), (2,), (0, 1), ()])
def test_sums(axes):
    rng = np.random.default_rng(1)
    for other in (40, 3, 50), (3, 1), ():
        arrays = draw(rng, (40, 3, 50), "float64"), draw(rng, other, "float64")
        got = results(lambda x, y: products.mean(x, y, axes=axes), *arrays)
        expected = results(lambda x, y: (x * y).mean(axes) if axes != () else x * y, *arrays)
        for ours, theirs in zip(got, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-12, strict=True)


def test_what_no_loop_does_runs_op_by_op():
    @Chained
    def widened(x, y):
        return (x + y).astype("float64").erfinv()

    x = paddle.to_tensor([0.25])
    assert widened(x, x).item() == paddle.to_tensor(0.5, "float64").erfinv().item()
    assert paddle.to_tensor([1, 5]).clip(2.5).tolist() == [2.5, 5]
    with pytest.raises(ValueError, match="broadcast"):
        F.mse_loss(paddle.ones([50]), paddle.ones([60]))


@pytest.mark.parametrize("kind", ["Adadelta", "Rprop", "NAdam", "RAdam"])
def test_a_step_in_place_equals_its_composite(kind):
    def trained():
        paddle.seed(0)
        layer, x = paddle.nn.Conv2D(3, 40, 3), paddle.randn([2, 3, 5, 5])
        optimizer = getattr(paddle.optimizer, kind)(0.01, parameters=layer.parameters())
        for _ in range(3):
            layer(x).square().sum().backward()
            count = launches(optimizer.step)
            optimizer.clear_grad()
        return layer.weight.numpy(), count

    got, count = trained()
    with mock.patch("oarlock._fused.chains.are_options", lambda options: False):
        expected, more = trained()
    assert got.tobytes() == expected.tobytes() and count == 2 < more
