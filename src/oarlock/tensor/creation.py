"""New tensors from sizes and numbers."""

import math
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.calls import public
from oarlock._core.sizes import known, larger
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.chains import Chained
from oarlock.tensor._arguments import integer, integers, number
from oarlock.tensor._methods import method, synonym
from oarlock.tensor._spellings import deliver, spellings
from oarlock.tensor.construction import to_tensor

__all__ = [
    "arange", "assign", "clone", "empty", "empty_like", "eye", "full", "full_like", "linspace",
    "logspace", "ones", "ones_like", "range", "zeros", "zeros_like",
]  # fmt: skip

_FILL_TYPES = {bool: dtypes.BOOL, complex: dtypes.COMPLEX128}


@spellings(creates=True)
def full(shape: Any, fill_value: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """A tensor that holds `fill_value` everywhere. An int gives the default float type too."""
    value = float(fill_value) if isinstance(fill_value, str) else number(fill_value)
    wanted = dtypes.to_numpy(dtype, _FILL_TYPES.get(type(value)))
    if wanted.kind in "iu" and type(value) is int and not 0 <= value < 2**7:
        value = np.array(value).astype(wanted).item()  # it wraps around, as in a cast
    return ops.full(shape=integers(shape), value=value, dtype=wanted)


@spellings(loose="shape", creates=True)
def zeros(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """A tensor of zeros."""
    return ops.full(shape=integers(shape), value=0, dtype=dtypes.to_numpy(dtype))


@spellings(loose="shape", creates=True)
def ones(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """A tensor of ones."""
    return ops.full(shape=integers(shape), value=1, dtype=dtypes.to_numpy(dtype))


@spellings(creates=True)
def full_like(x: Tensor, fill_value: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """`fill_value` in the shape of `x`, and by default its dtype."""
    return full(x._shape, fill_value, dtypes.to_numpy(dtype, x._dtype))


@spellings(creates=True)
def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None) -> Tensor:
    """Zeros in the shape of `x`."""
    return full_like(x, 0, dtype)


@spellings(creates=True)
def ones_like(x: Tensor, dtype: Any = None, name: str | None = None) -> Tensor:
    """Ones in the shape of `x`."""
    return full_like(x, 1, dtype)


empty, empty_like = zeros, zeros_like  # any values would do; zeros make runs repeatable


@method
@spellings(creates=True)
def new_full(x: Tensor, size: Any, fill_value: Any, *, dtype: Any = None) -> Tensor:
    """`fill_value` in the shape `size`, by default with the dtype of `x`."""
    return full(size, fill_value, dtypes.to_numpy(dtype, x._dtype))


@method
@spellings(loose="size", creates=True)
def new_zeros(x: Tensor, size: Any, *, dtype: Any = None) -> Tensor:
    """Zeros in the shape `size`, by default with the dtype of `x`."""
    return new_full(x, size, 0, dtype=dtype)


@method
@spellings(loose="size", creates=True)
def new_ones(x: Tensor, size: Any, *, dtype: Any = None) -> Tensor:
    """Ones in the shape `size`, by default with the dtype of `x`."""
    return new_full(x, size, 1, dtype=dtype)


synonym("new_empty", new_zeros)


@method
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy through which gradients pass."""
    return ops.copy(x)


@public
def assign(x: Any, output: Tensor | None = None) -> Tensor:
    """A copy of a tensor, an array or numbers, through which gradients pass; put into `output`."""
    source = x if isinstance(x, Tensor) else _assigned(x)
    return ops.copy(source) if output is None else deliver(source, output)


def _assigned(data: Any) -> Tensor:
    if isinstance(data, list | tuple) and any(isinstance(item, Tensor) for item in data):
        return ops.concat(*ops.promote(*[assign(item)[None] for item in data]), axis=0)
    return to_tensor(np.array([data] if np.isscalar(data) else data))


@spellings(creates=True)
def eye(
    num_rows: Any, num_columns: Any = None, dtype: Any = None, name: str | None = None
) -> Tensor:
    """A matrix with ones on its diagonal and zeros elsewhere."""
    rows = integer(num_rows)
    columns = rows if num_columns is None else integer(num_columns)
    if any(known(size) and size < 0 for size in (rows, columns)):
        raise InvalidArgument(f"eye: sizes must not be negative, got {rows} and {columns}")
    diagonal = ops.arange(shape=(rows, 1)) == ops.arange(shape=(columns,))
    return ops.cast(diagonal, dtypes.to_numpy(dtype))


def _is_fractional(value: Any) -> bool:
    if isinstance(value, Tensor):
        return dtypes.is_inexact(value._dtype)
    return isinstance(number(value), float)


def _progression(start: Any, step: Any, count: int, wide: np.dtype, dtype: np.dtype) -> Tensor:
    places = ops.arange(shape=(count,))
    if type(start) is type(step) is int and (start, step) == (0, 1):
        return ops.cast(places, dtype)
    return ops.cast(ops.cast(places, wide) * step + start, dtype)


def _bounds(start: Any, end: Any, step: Any, caller: str) -> list[Any]:
    bounds = [number(value) for value in ((0, start, step) if end is None else (start, end, step))]
    if bounds[2] == 0 or not all(math.isfinite(value) for value in bounds if known(value)):
        raise InvalidArgument(
            f"{caller}: needs finite bounds and a step other than 0, got {bounds}"
        )
    return bounds


def _count(estimate: Any) -> int:
    """A whole number that may be negative or a float, as a size."""
    if not known(estimate):
        estimate = ops.cast(ops.operand(estimate, dtypes.FLOAT64), dtypes.INT64)._number()
    return larger(int(estimate) if known(estimate) else estimate, 0)


@spellings(creates=True)
def arange(
    start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, name: str | None = None
) -> Tensor:
    """`start`, `start + step`, ... before `end`; int64 unless one of the three is a float."""
    fractional = any(map(_is_fractional, (start, end, step)))
    wanted = dtypes.to_numpy(dtype, None if fractional else dtypes.INT64)
    start, end, step = _bounds(start, end, step, "arange")
    steps_back = (start - end) / step // 1.0 if fractional else (start - end) // step
    if fractional and wanted == dtypes.FLOAT32 and known(steps_back):
        # Counted in the result's precision, where the last number may already be `end`.
        steps_back = (np.float32(start) - np.float32(end)) / np.float32(step) // 1
    wide = dtypes.FLOAT64 if fractional else dtypes.INT64
    return _progression(start, step, _count(-steps_back), wide, wanted)


@spellings(creates=True)
def range(
    start: Any = 0, end: Any = None, step: Any = 1, dtype: Any = None, *, name: str | None = None
) -> Tensor:
    """`start`, `start + step`, ... up to and including `end`, by default as floats."""
    start, end, step = _bounds(start, end, step, "range")
    count = _count((end - start) / step // 1.0 + 1)
    return _progression(start, step, count, dtypes.FLOAT64, dtypes.to_numpy(dtype))


@Chained
def _from_both_ends(places: Tensor, last: Any, start: Any, stop: Any, step: Any) -> Tensor:
    """Each half counts from its own end, so that both ends are exact."""
    return ops.where(places * 2 < last, places * step + start, stop - (last - places) * step)


def _evenly(start: Any, stop: Any, num: Any, caller: str) -> Tensor:
    start, stop, num = number(start), number(stop), integer(num)
    if known(num) and num < 0:
        raise InvalidArgument(f"{caller}: num must not be negative, got {num}")
    last = larger(num - 1, 1)
    places = ops.cast(ops.arange(shape=(num,)), dtypes.FLOAT64)
    return _from_both_ends(places, last, start, stop, (stop - start) / last)


@spellings(creates=True)
def linspace(start: Any, stop: Any, num: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """`num` evenly spaced numbers from `start` to `stop`, both included."""
    return ops.cast(_evenly(start, stop, num, "linspace"), dtypes.to_numpy(dtype))


@spellings(creates=True)
def logspace(
    start: Any, stop: Any, num: Any, base: Any = 10.0, dtype: Any = None, name: str | None = None
) -> Tensor:
    """`base` to the powers of `linspace(start, stop, num)`."""
    return ops.cast(number(base) ** _evenly(start, stop, num, "logspace"), dtypes.to_numpy(dtype))
