"""The integer kernels against sums in float64, which are exact."""

import numpy as np
import pytest

from kernels import needs_native, scattered, size
from oarlock._backends.native import Epilogue, integers, lib, table
from oarlock._backends.native.integers import IntegerWeight, Rounding
from oarlock._backends.native.weights import Held
from oarlock._backends.numpy import convolution
from oarlock._backends.windows import Window

pytestmark = needs_native


def case(rng, x_shape, weight_shape):
    """An input, a weight, and the two as the numbers that get multiplied."""
    channels, after = weight_shape[1], (1,) * (len(weight_shape) - 2)
    factors, zeros = 2.0 ** rng.integers(3, 7, channels), rng.integers(-127, 128, channels)
    x = np.float32(rng.integers(-900, 900, x_shape) / 256)
    lowest, highest = [(-128, 127), (-7, 7)][rng.random() < 0.2]
    zeros = zeros.clip(lowest, highest)
    levels = np.int8(rng.integers(-128, 128, weight_shape) // rng.choice([1, 1.7, 4]))
    steps = np.float32(rng.uniform(0.5, 2, weight_shape[0]))
    weight = IntegerWeight(levels, steps, Rounding(factors, zeros, lowest, highest))
    factors, zeros = (vector.reshape(-1, *after) for vector in (factors, zeros))
    rounded = np.rint(x * factors + zeros).clip(lowest, highest) - zeros
    return scattered(rng, x), weight, rounded, levels * np.float64(steps).reshape(-1, 1, *after)


def with_epilogue(rng, exact, axis):
    """A bias, an epilogue with some of its parts, and what they make of `exact`."""
    columns, parts = exact.shape[axis], {}
    vectors = np.float32(rng.uniform(-2, 2, (4, columns)))
    bias, scale, shift, factor = vectors.reshape(4, -1, *[1] * (exact.ndim - 1 - axis))
    exact = exact + bias
    if axis == 1 and rng.random() < 0.5:
        parts.update(scale=vectors[1], shift=vectors[2])
        exact = exact * scale + shift
    if rng.random() < 0.5:
        parts.update(residual=np.float32(rng.normal(0, 1000, exact.shape)), adds=True)
        exact = exact + parts["residual"]
    if rng.random() < 0.5:
        parts["relu"], exact = True, np.maximum(exact, 0)
    if rng.random() < 0.5:
        parts["steps"], exact = table([[lib.LOOPS["multiply"], 0, 0, 2, 2]]), exact * factor
        parts["constants"] = table([np.resize(factor, columns + lib.TAIL_RUN)], "float32")
    return vectors[0], Epilogue(**parts), exact


def assert_exact(got, expected, depth):
    """One level of one factor would be far more than this."""
    np.testing.assert_allclose(got, expected, rtol=2e-6, atol=0.05 * np.sqrt(depth))


def check_conv(rng, x_shape, weight_shape, window):
    x, weight, *exact = case(rng, x_shape, weight_shape)
    bias, epilogue, expected = with_epilogue(
        rng, convolution.conv(*exact, window=window, groups=1), 1
    )
    got = integers.conv(x, Held(weight, False), bias, window=window, groups=1, epilogue=epilogue)
    assert_exact(got, expected, exact[1][0].size)


@pytest.mark.parametrize("seed", range(60))
def test_convolutions(seed):
    rng = np.random.default_rng(seed)
    rank = rng.choice([1, 2, 2, 2, 3])
    taps, *steps = rng.integers(1, 4, (3, rank)).tolist()
    window = Window(*map(tuple, (*steps, *rng.integers(3, size=(2, rank)).tolist())))
    spatial = [
        (n - 1) * gap + size(rng, 60 // rank**2) for n, gap in zip(taps, steps[1], strict=True)
    ]
    channels = size(rng, 40)
    check_conv(rng, (size(rng, 3), channels, *spatial), (size(rng, 150), channels, *taps), window)


@pytest.mark.parametrize("taps, stride", [(1, 1), (1, 2), (3, 1), (3, 2)])
@pytest.mark.parametrize("batch", [1, 3])
def test_large_images_go_in_bands(batch, taps, stride):
    window = Window((stride, stride), (1, 1), (taps // 2,) * 2, (taps // 2,) * 2)
    check_conv(np.random.default_rng(batch), (batch, 18, 131, 70), (20, 18, taps, taps), window)


@pytest.mark.parametrize("seed", range(30))
def test_products(seed):
    rng = np.random.default_rng(seed)
    rows = [size(rng, 25) for _ in range(rng.integers(3))]
    depth, columns = (size(rng, 1500), size(rng, 700)) if seed else (1100, 650)
    x, weight, rounded, values = case(rng, (*rows, depth), (columns, depth))
    bias, epilogue, expected = with_epilogue(rng, rounded @ values.T, len(rows))
    assert_exact(integers.matmul(x, Held(weight, True), bias, epilogue=epilogue), expected, depth)


@pytest.mark.parametrize("level", [-128, -65, 64, 65, 127])
def test_the_largest_sums_do_not_saturate(level):
    depth = integers.DEEPEST
    rounding = Rounding(np.ones(depth), np.full(depth, -128), -128, 127)
    weight = IntegerWeight(np.full((3, depth), level, "int8"), np.ones(3), rounding)
    got = integers.matmul(
        np.full((2, depth), np.inf, "float32"), Held(weight, True), epilogue=Epilogue()
    )
    assert (got == 255 * level * depth).all()
