"""Drivers that call CuPy, where its functions differ from NumPy's or from SciPy's."""

import functools
from collections.abc import Callable
from math import prod
from typing import Any

import cupy
import cupyx
import numpy as np

from oarlock._backends.arrays import Array, Kernel, is_narrow_float, stretched_axes
from oarlock._backends.cuda import memory
from oarlock._backends.cuda.launch import FLOAT32, FLOAT64, dense, holdable
from oarlock._backends.numpy import movement, ordering
from oarlock._backends.windows import Ints


def full(*, shape: Ints, value: Any, dtype: np.dtype) -> Array:
    if dtype.kind in "biufc":  # NumPy converts the number, so that both devices agree
        return cupy.full(shape, np.full((), value, dtype)[()], dtype)
    return cupy.full(shape, value, FLOAT32).astype(holdable(dtype))


def convert(x: Array, *, dtype: np.dtype) -> Array:
    return movement.cast(x, dtype=holdable(dtype))


def arange(*, shape: Ints) -> Array:
    return cupy.arange(prod(shape), dtype="int64").reshape(shape)


def size(x: Array, *, axis: int) -> Array:
    return cupy.full((), x.shape[axis], "int64")


def total(x: Array, *, axes: Ints, keepdim: bool = False) -> Array:
    if not axes:
        return x.copy()
    held = FLOAT32 if is_narrow_float(x.dtype) else x.dtype
    return x.sum(axes, held, keepdims=keepdim).astype(x.dtype, copy=False)


def sum_to(x: Array, *, shape: Ints) -> Array:
    return total(x, axes=stretched_axes(shape, x.shape)).reshape(shape)


def _running(combine: Callable[[Array, Array], Array], x: Array, axis: int) -> Array:
    """A scan in logarithmically many steps. CuPy accumulates only sums and products."""
    out = x.copy()
    rows, step = out.swapaxes(0, axis), 1
    while step < len(rows):
        rows[step:] = combine(rows[:-step], rows[step:])
        step *= 2
    return out


def logcumsumexp(x: Array, *, axis: int) -> Array:
    return _running(cupy.logaddexp, x, axis)


def running_argmax(x: Array, *, axis: int, largest: bool) -> Array:
    extreme = _running(cupy.maximum if largest else cupy.minimum, x, axis)
    places = arange(shape=(x.shape[axis], *[1] * (x.ndim - axis - 1)))
    return _running(cupy.maximum, cupy.where((x == extreme) | (x != x), places, 0), axis)


def argtopk(x: Array, *, k: int, axis: int, largest: bool) -> Array:
    order = ordering.argsort(x, axis=axis, descending=largest)
    return order[(*[slice(None)] * axis, slice(k))].copy()


def special(name: str, *arrays: Array) -> Array:
    """The function of that name in `cupyx.scipy.special`, computed in float64."""
    from cupyx.scipy import special

    return getattr(special, name)(*[dense(x, FLOAT64) for x in arrays]).astype(arrays[0].dtype)


def polygamma(x: Array, *, n: int) -> Array:
    from cupyx.scipy import special as functions

    return functions.polygamma(n, dense(x, FLOAT64)).astype(x.dtype) if n else special("digamma", x)


def bessel(x: Array, *, order: int, scaled: bool) -> Array:
    return special(f"i{order}{'e' * scaled}", x) if order < 2 else None


def gamma_log_moment(a: Array, x: Array, *, n: int) -> Array:
    return None if n else special("gammainc", a, x)


def raising(function: Kernel) -> Kernel:
    """CuPy gives garbage for a singular matrix, unless it is told to look."""

    @functools.wraps(function)
    def driver(*arrays: Array, **attrs: bool) -> Array:
        with cupyx.errstate(linalg="raise"):
            return function(*arrays, **attrs)

    return driver


@raising
def solve(a: Array, b: Array, *, upper: bool = False) -> Array:
    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    a, b = (dense(cupy.broadcast_to(x, (*batch, *x.shape[-2:]))) for x in (a, b))
    return cupy.linalg.solve(a, b) if b.size else b.copy()


def from_array(*, value: Array) -> Array:
    return memory.constant(value).copy()
