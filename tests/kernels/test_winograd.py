"""A result depends on its own window alone, although Winograd's method works on larger tiles."""

import os
import subprocess
import sys

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from kernels import needs_native

pytestmark = needs_native


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape).astype("float32")


def convolved(x, weight, g, dtype="float32", padding=1):
    """The result, and the gradients of `x` and of the weight."""
    x, weight = (paddle.to_tensor(a, dtype, stop_gradient=False) for a in (x, weight))
    y = F.conv2d(x, weight, padding=padding)
    return [a.numpy() for a in (y, *paddle.grad(y, [x, weight], paddle.to_tensor(g, dtype)))]


def assert_each_is_accurate(*operands):
    """To a share of the magnitudes in its own window, so a window of zeros must give zero."""
    x, weight, g = map(abs, operands)
    largest = np.broadcast_to(weight.max((2, 3), keepdims=True), weight.shape)
    bounds = convolved(x, largest, g, "float64")
    for ours, exact, bound in zip(
        convolved(*operands), convolved(*operands, "float64"), bounds, strict=True
    ):
        assert (abs(ours - exact) <= 1e-5 * bound).all()


@pytest.fixture
def direct():
    def run(function):
        paddle.set_flags({"FLAGS_use_winograd": False})
        try:
            return function()
        finally:
            paddle.set_flags({"FLAGS_use_winograd": True})

    return run


SIZES = [(2, 64, 64, 22, 21), (1, 200, 136, 11, 12), (3, 37, 50, 16, 19)]


@pytest.fixture(params=SIZES, ids=str)
def operands(request):
    batch, inputs, outputs, *plane = request.param
    weight = normal(3, 3, inputs, outputs, seed=1).transpose(3, 2, 0, 1)
    return normal(batch, inputs, *plane), weight, normal(batch, outputs, *plane, seed=2)


@pytest.mark.parametrize("fill", [-9999, 1e9, -3e30])
@pytest.mark.parametrize("channels", [slice(None), 5])
def test_a_fill_value_stays_in_its_windows(operands, fill, channels):
    x, weight, g = operands
    for row, column in (0, 0), (3, 4), (5, 8), (7, 7):
        marked, masked = x.copy(), g.copy()
        marked[-1, channels, row, column] = fill
        masked[-1, :, max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = 0
        assert_each_is_accurate(marked, weight, masked)


@pytest.mark.parametrize("hole", [np.s_[3:6, 5:8], np.s_[2:9, 3:10], np.s_[6:, :], np.s_[1:, 1:]])
@pytest.mark.parametrize("scale", [0, 1e-6])
def test_a_hole_stays_empty(operands, hole, scale):
    x, weight, g = operands
    x[(..., *hole)] *= scale
    g[(..., *hole)] *= scale
    assert_each_is_accurate(x, weight, g)


def test_pixels_that_are_done_again_get_the_bias_and_the_epilogue(operands):
    x, weight, g = operands
    x[..., 2:7, 3:8] = 0
    bias = normal(len(weight))

    def block(x, weight, bias, residual):
        return F.relu(F.conv2d(x, weight, bias, padding=1) + residual)

    given = [paddle.to_tensor(a) for a in (x, weight, bias, g)]
    compiled, expected = paddle.jit.to_static(block, full_graph=True), block(*given).numpy()
    for _ in range(3):
        got = compiled(*given).numpy()
        np.testing.assert_allclose(got, expected, atol=1e-4)
        np.testing.assert_array_equal(got[..., 4, 5], np.maximum(bias + g[..., 4, 5], 0))


MASKS = {
    "causal": np.s_[:, :, 2],
    "blind spot": np.s_[:, :, 1, 1],
    "one output": np.s_[7, :, 2, 2],
    "one input": np.s_[:, 11, 0, 1],
}


@pytest.mark.parametrize("mask", MASKS)
def test_masked_weights_take_the_direct_method(operands, mask, direct):
    operands[1][MASKS[mask]] = 0
    for ours, exact in zip(convolved(*operands)[:2], direct(lambda: convolved(*operands))):  # noqa: B905
        np.testing.assert_array_equal(ours, exact)


def test_blocks_of_channels_keep_their_own_holes():
    x, weight = normal(1, 64, 16, 16), normal(64, 64, 3, 3)
    weight[:32, 32:] = weight[32:, :32] = x[:, 32:, 3:10, 3:10] = 0
    assert not convolved(x, weight, x)[0][:, 32:, 4:9, 4:9].any()


def test_counts_are_whole_numbers():
    x = (normal(1, 64, 16, 16) > 0).astype("float32")
    ones = np.ones((64, 64, 3, 3))
    np.testing.assert_array_equal(convolved(x, ones, x)[0], convolved(x, ones, x, "float64")[0])


def test_padding_on_one_side_keeps_out_the_future(operands):
    x, weight, g = operands
    other = x.copy()
    other[:, :, 6:] *= -1
    first, second = (convolved(a, weight, g, padding=[2, 0, 1, 1])[0] for a in (x, other))
    np.testing.assert_array_equal(first[:, :, :6], second[:, :, :6])


def test_ordinary_data_keeps_the_fast_method_unless_the_flag_is_off(operands, direct):
    x, weight, _ = operands
    np.maximum(x, 0, out=x)
    x[0] *= 1e4  # samples have tiles of their own
    x[-1, :, 3:6, 3:6] = weight[3] = weight[:, 4] = weight[::5, ::7, 1, 2] = 0
    fast, plain = convolved(*operands), direct(lambda: convolved(*operands))
    assert all((a != b).mean() > 0.5 for a, b in zip(fast, plain, strict=True))
    x[:, :, 6:] *= -1
    np.testing.assert_array_equal(
        direct(lambda: convolved(*operands))[0][:, :, :5], plain[0][:, :, :5]
    )


def test_the_flag_is_read_from_the_environment():
    code = "import paddle; print(paddle.get_flags('FLAGS_use_winograd'))"
    env = os.environ | {"FLAGS_use_winograd": "0"}
    assert b"False" in subprocess.check_output([sys.executable, "-c", code], env=env)
