"""The native kernels against NumPy's, on seeded random shapes and strides."""

from unittest import mock

import numpy as np
import pytest
from helpers import shortcuts_after

from oarlock._backends.native import INSTRUCTION_SET, lib
from oarlock._core.tensor import wrap

needs_native = pytest.mark.skipif(INSTRUCTION_SET == "numpy", reason="needs the native kernels")
FLOATS = ["float32", "float64"]


def size(rng, most):
    """Small sizes as often as large ones."""
    return int(np.exp(rng.uniform(0, np.log(most + 1))))


def scattered(rng, array):
    """The same values in a random layout: permuted, with gaps, or backwards."""
    kind = rng.integers(4)
    if kind == 0 or not array.ndim:
        return array
    order = (
        rng.permutation(array.ndim) if kind != 3 else [0, *range(2, array.ndim), 1][: array.ndim]
    )
    steps = rng.choice([1, 1, 2, -1], array.ndim) if kind == 2 else [1] * array.ndim
    room = np.full([array.shape[axis] * abs(steps[axis]) for axis in order], 77, array.dtype)
    view = room.transpose(np.argsort(order))[tuple(slice(None, None, step) for step in steps)]
    view[...] = array
    return view


def draw(rng, shape, dtype):
    return scattered(rng, np.asarray(rng.standard_normal(shape), dtype))


def _results(function, arrays, attrs):
    out = function(*[None if x is None else wrap(x) for x in arrays], **attrs)
    return [y._data for y in (out if isinstance(out, tuple | list) else [out])]


def check(function, *arrays, slack=1, **attrs):
    """`function` launches kernels, and agrees with NumPy in float64 to a share of the peak."""
    got, journal = lib.journaled(lambda: _results(function, arrays, attrs))
    assert any(type(entry) is tuple for entry in journal)
    wide = [x.astype("float64") if x is not None and x.dtype.kind == "f" else x for x in arrays]
    declines = dict.fromkeys(["serves", "serves_halves_too", "moves"], lambda *arrays: False)
    with mock.patch.multiple(lib, **declines), shortcuts_after(0):
        expected = _results(function, wide, attrs)
    for ours, theirs in zip(got, expected, strict=True):
        assert ours.shape == theirs.shape
        if ours.dtype.kind != "f":
            np.testing.assert_array_equal(ours, theirs)
            continue
        peak = np.abs(theirs[np.isfinite(theirs)]).max(initial=1)
        limit = slack * peak * (3e-6 if ours.dtype == np.float32 else 1e-13)
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=limit)


def with_gradients(function, outputs=1):
    """`function`'s first results, and the gradients of a weighted sum of them."""
    import paddle

    def run(*tensors, **attrs):
        floats = [x for x in tensors if x is not None and x._dtype.kind == "f"]
        for x in floats:
            x.stop_gradient = False
        out = function(*tensors, **attrs)
        out = list(out[:outputs]) if isinstance(out, tuple) else [out]
        rng = np.random.default_rng(0)
        seeds = [wrap(draw(rng, y._shape, "float32").astype(y._dtype, copy=False)) for y in out]
        found = paddle.grad(out, floats, seeds, allow_unused=True)
        return [*out, *(g for g in found if g is not None)]

    return run
