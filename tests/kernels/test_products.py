import numpy as np
import pytest

from kernels import FLOATS, check, draw, needs_native, size, with_gradients
from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._fused.attention import attention
from oarlock._fused.recurrent import gru, lstm

pytestmark = [needs_native, pytest.mark.parametrize("dtype", FLOATS)]


def test_matmul(dtype):
    rng = np.random.default_rng(0)
    for _ in range(250):
        m, k, n = (size(rng, 700) for _ in range(3))
        batch = [size(rng, 4) for _ in range(rng.integers(3) if m * k * n < 1e6 else 0)]
        left, right = ([rng.choice([1, b]) for b in batch][rng.integers(2) :] for _ in range(2))
        bias = draw(rng, [n], dtype) if rng.integers(2) else None
        check(ops.matmul, draw(rng, [*left, m, k], dtype), draw(rng, [*right, k, n], dtype), bias)


@pytest.mark.parametrize(
    "sizes",
    [
        (5000, 20, 70),
        (9, 30000, 6),
        (1, 300, 5000),
        (3000, 64, 1),
        (31, 700, 1100),
        (500, 900, 530),
    ],
)
def test_lopsided_matmul(dtype, sizes):
    rng, (m, k, n) = np.random.default_rng(1), sizes
    for _ in range(4):
        check(ops.matmul, draw(rng, [m, k], dtype), draw(rng, [k, n], dtype), draw(rng, [n], dtype))


def test_convolution_and_its_gradients(dtype):
    rng = np.random.default_rng(2)
    for _ in range(150):
        rank = int(rng.integers(1, 4))
        kernel, stride, dilation = ([size(rng, most) for _ in range(rank)] for most in (4, 3, 2))
        before, after = (rng.integers(0, 3, rank).tolist() for _ in range(2))
        if rng.integers(5) == 0:
            kernel, stride, before, after = [1] * rank, [1] * rank, [0] * rank, [0] * rank
        spatial = [
            (k - 1) * d + size(rng, 24 // rank) for k, d in zip(kernel, dilation, strict=True)
        ]
        groups, inputs, outputs = [
            (1, size(rng, 80), size(rng, 80)),
            (size(rng, 4), size(rng, 9), size(rng, 9)),
            (size(rng, 90), 1, 1),
        ][rng.integers(3)]
        check(
            with_gradients(ops.conv),
            draw(rng, [size(rng, 5), groups * inputs, *spatial], dtype),
            draw(rng, [groups * outputs, inputs, *kernel], dtype),
            draw(rng, [groups * outputs], dtype),
            window=Window(*map(tuple, (stride, dilation, before, after))),
            groups=groups,
        )


def test_dilations_and_strides_wider_than_the_image(dtype):
    rng = np.random.default_rng(9)
    for _ in range(60):
        rank = int(rng.integers(1, 4))
        kernel, stride, dilation = ([size(rng, most) for _ in range(rank)] for most in (3, 9, 40))
        reach = [(k - 1) * d + size(rng, 9) for k, d in zip(kernel, dilation, strict=True)]
        before = [int(rng.choice([n // 2, n, rng.integers(n)])) for n in reach]
        after = [n - first for n, first in zip(reach, before, strict=True)]
        groups, spatial = size(rng, 2), [size(rng, 24 // rank) for _ in range(rank)]
        check(
            with_gradients(ops.conv),
            draw(rng, [size(rng, 3), groups * (inputs := size(rng, 20)), *spatial], dtype),
            draw(rng, [groups * size(rng, 20), inputs, *kernel], dtype),
            window=Window(*map(tuple, (stride, dilation, before, after))),
            groups=groups,
        )


def test_wide_three_by_three_convolutions(dtype):
    rng = np.random.default_rng(3)
    for _ in range(16):
        inputs, outputs, padding = 40 + size(rng, 150), 40 + size(rng, 150), int(rng.integers(3))
        check(
            with_gradients(ops.conv),
            draw(rng, [size(rng, 8), inputs, 5 + size(rng, 30), 5 + size(rng, 30)], dtype),
            draw(rng, [outputs, inputs, 3, 3], dtype),
            draw(rng, [outputs], dtype),
            window=Window((1, 1), (1, 1), (padding, 1), (1, padding)),
            groups=1,
        )


def test_wide_convolutions_of_small_images(dtype):
    rng = np.random.default_rng(7)
    for _ in range(24):
        inputs, outputs = 130 + size(rng, 200), 130 + size(rng, 400)
        x = draw(rng, [size(rng, 4), inputs, 6 + size(rng, 10), 6 + size(rng, 10)], dtype)
        weight = rng.normal(size=[3, 3, inputs, outputs]).astype(dtype).transpose(3, 2, 0, 1)
        if rng.integers(4) == 0:
            x = x.copy()
            x[0, 5, 3, 3] = np.nan
        window = Window(*[(1, 1)] * 4)
        check(ops.conv, x, weight, draw(rng, [outputs], dtype), window=window, groups=1)


@pytest.mark.parametrize("inputs", [1024, 2048])
def test_a_convolution_of_many_inputs_stays_accurate(dtype, inputs):
    rng = np.random.default_rng(8)
    weight = rng.normal(size=[3, 3, inputs, 256]).astype(dtype).transpose(3, 2, 0, 1)
    x = draw(rng, [2, inputs, 8, 8], dtype)
    check(ops.conv, x, weight, window=Window(*[(1, 1)] * 4), groups=1)


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_value_that_is_not_finite_reaches_only_its_own_windows(dtype, value):
    rng = np.random.default_rng(4)
    weight = np.abs(draw(rng, [64, 64, 3, 3], dtype))
    for row in range(2, 8):
        x = draw(rng, [2, 64, 16, 16], dtype)
        x[1, 5, row, 9 - row] = value
        check(ops.conv, x, weight, window=Window(*[(1, 1)] * 4), groups=1)


def test_attention_and_its_gradients(dtype):
    rng = np.random.default_rng(5)
    for _ in range(40):
        batch, heads, depth, width = size(rng, 3), size(rng, 3), size(rng, 70), size(rng, 70)
        queries, keys = size(rng, 450), size(rng, 450)
        shapes = [(queries, depth), (keys, depth), (keys, width)]
        q, k, v = (draw(rng, [batch, heads, *shape], dtype) for shape in shapes)
        mask = [None, draw(rng, [batch, 1, 1, keys], dtype), draw(rng, [queries, keys], dtype)]
        for added in mask[1:] if rng.integers(2) else ():  # some queries then see nothing
            added[rng.random(added.shape) < rng.random((*added.shape[:-1], 1)) * 1.3] = -np.inf
        p = float(rng.choice([0, 0.3]))

        def run(q, k, v, mask, key, **attrs):
            return with_gradients(lambda q, k, v: attention(q, k, v, mask, key, **attrs))(q, k, v)

        key = np.array([7, 3]) if p else None
        attrs = {"scale": depth**-0.5, "causal": bool(rng.integers(2)), "p": p, "training": True}
        check(run, q, k, v, mask[rng.integers(3)], key, slack=4, **attrs)


@pytest.mark.parametrize(("layer", "gates", "states"), [(lstm, 4, 2), (gru, 3, 1)])
def test_recurrence_and_its_gradients(dtype, layer, gates, states):
    rng = np.random.default_rng(6)
    for _ in range(25):
        time, batch, width, hidden = size(rng, 9), size(rng, 30), size(rng, 40), size(rng, 90)
        rows, biased = gates * hidden, rng.integers(2)
        check(
            with_gradients(layer, outputs=int(rng.integers(1, states + 2))),
            draw(rng, [time, batch, width], dtype),
            *[draw(rng, [batch, hidden], dtype) for _ in range(states)],
            *[draw(rng, [rows, n], dtype) / n**0.5 for n in (width, hidden)],
            *[draw(rng, [rows], dtype) if biased else None for _ in range(2)],
            rng.integers(0, time + 1, batch) if rng.integers(2) else None,
            reverse=bool(rng.integers(2)),
            slack=3,
        )
