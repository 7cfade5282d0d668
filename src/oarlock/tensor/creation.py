"""New tensors from sizes and numbers.

Shared arguments:
    x: The tensor whose shape is taken.
    shape, size: The size of each axis, as ints or tensors, or as one tensor of integers.
    fill_value: A number, a tensor of one element, or a number's text, such as "inf".
    dtype: The element type. None means the default float type, or that of `x` if there is one.
    start: The first number.
    step: The gap from one number to the next. It may be negative, but not 0.
    num: How many numbers.
"""

from __future__ import annotations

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
from oarlock._typing import DTypeLike, IntLike, NumberLike, ShapeLike, TensorData, TensorLike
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
def full(
    shape: ShapeLike,
    fill_value: TensorLike | str,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """A tensor that holds `fill_value` everywhere.

    Args:
        dtype: The element type. None means the default float type, also for an int, but bool for a
            bool and complex128 for a complex number.

    Returns:
        A tensor of `shape`.

    Example:
        >>> x = paddle.full([1, 2], 7)
        >>> x.tolist(), paddle.full([2], 7, "int64").tolist()
        ([[7.0, 7.0]], [7, 7])
    """
    value = float(fill_value) if isinstance(fill_value, str) else number(fill_value)
    wanted = dtypes.to_numpy(dtype, _FILL_TYPES.get(type(value)))
    if wanted.kind in "iu" and type(value) is int and not 0 <= value < 2**7:
        value = np.array(value).astype(wanted).item()  # it wraps around, as in a cast
    return ops.full(shape=integers(shape), value=value, dtype=wanted)


@spellings(loose="shape", creates=True)
def zeros(shape: ShapeLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """A tensor of zeros. `empty` is the same function, so that runs can be repeated.

    Returns:
        A tensor of `shape`, whose sizes may also be given one by one. `[]` gives a 0-D one.

    Example:
        >>> paddle.zeros([2], "int32").tolist()
        [0, 0]
        >>> paddle.zeros(2, 3).shape
        paddle.Size([2, 3])
    """
    return ops.full(shape=integers(shape), value=0, dtype=dtypes.to_numpy(dtype))


@spellings(loose="shape", creates=True)
def ones(shape: ShapeLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """A tensor of ones.

    Returns:
        A tensor of `shape`, whose sizes may also be given one by one. `[]` gives a 0-D one.

    Example:
        >>> paddle.ones([1, 2]).tolist()
        [[1.0, 1.0]]
        >>> paddle.ones([2], "bool").tolist()
        [True, True]
    """
    return ops.full(shape=integers(shape), value=1, dtype=dtypes.to_numpy(dtype))


@spellings(creates=True)
def full_like(
    x: Tensor, fill_value: TensorLike | str, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`fill_value` in the shape of `x`.

    Returns:
        A new tensor with the shape of `x`, and no history.

    Example:
        >>> labels = paddle.to_tensor([3, 1])
        >>> paddle.full_like(labels, -100).tolist()
        [-100, -100]
    """
    return full(x._shape, fill_value, dtypes.to_numpy(dtype, x._dtype))


@spellings(creates=True)
def zeros_like(x: Tensor, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Zeros in the shape of `x`. `empty_like` is the same function.

    Returns:
        A new tensor with the shape of `x`, and no history.

    Example:
        >>> x = paddle.to_tensor([[3, 1]])
        >>> paddle.zeros_like(x).tolist()
        [[0, 0]]
    """
    return full_like(x, 0, dtype)


@spellings(creates=True)
def ones_like(x: Tensor, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Ones in the shape of `x`.

    Returns:
        A new tensor with the shape of `x`, and no history.

    Example:
        >>> ids = paddle.to_tensor([[3, 1]])
        >>> paddle.ones_like(ids, "float32").tolist()
        [[1.0, 1.0]]
    """
    return full_like(x, 1, dtype)


empty, empty_like = zeros, zeros_like  # any values would do; zeros make runs repeatable


@method
@spellings(creates=True)
def new_full(
    x: Tensor, size: ShapeLike, fill_value: TensorLike | str, *, dtype: DTypeLike | None = None
) -> Tensor:
    """`fill_value` in the shape `size`, on the device of `x`.

    Args:
        x: The tensor whose device and dtype are taken.
    """
    return full(size, fill_value, dtypes.to_numpy(dtype, x._dtype))


@method
@spellings(loose="size", creates=True)
def new_zeros(x: Tensor, size: ShapeLike, *, dtype: DTypeLike | None = None) -> Tensor:
    """Zeros in the shape `size`, on the device of `x`.

    Args:
        x: The tensor whose device and dtype are taken.
    """
    return new_full(x, size, 0, dtype=dtype)


@method
@spellings(loose="size", creates=True)
def new_ones(x: Tensor, size: ShapeLike, *, dtype: DTypeLike | None = None) -> Tensor:
    """Ones in the shape `size`, on the device of `x`.

    Args:
        x: The tensor whose device and dtype are taken.
    """
    return new_full(x, size, 1, dtype=dtype)


synonym("new_empty", new_zeros)


@method
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy through which gradients pass. `x.detach().clone()` is one with no history.

    Args:
        x: The tensor to copy.

    Returns:
        A tensor with the shape and dtype of `x`, in memory of its own.

    Example:
        >>> x = paddle.to_tensor([1, 2])
        >>> x.clone().fill_(0).tolist(), x.tolist()
        ([0, 0], [1, 2])
    """
    return ops.copy(x)


@public
def assign(x: TensorData, output: Tensor | None = None) -> Tensor:
    """A copy of `x` through which gradients pass.

    Args:
        x: A tensor, an array, a list or a number. Python floats give float64 here.
        output: A tensor that receives the copy, with its shape and dtype.

    Returns:
        `output`, or else a new tensor, with the shape of `x`. A number gives shape `[1]`.

    Example:
        >>> target = paddle.zeros([2])
        >>> _ = paddle.assign(paddle.to_tensor([1.0, 2.0]), target)
        >>> target.tolist()
        [1.0, 2.0]
    """
    source = x if isinstance(x, Tensor) else _assigned(x)
    return ops.copy(source) if output is None else deliver(source, output)


def _assigned(data: Any) -> Tensor:
    if isinstance(data, list | tuple) and any(isinstance(item, Tensor) for item in data):
        return ops.concat(*ops.promote(*[assign(item)[None] for item in data]), axis=0)
    return to_tensor(np.array([data] if np.isscalar(data) else data))


@spellings(creates=True)
def eye(
    num_rows: IntLike,
    num_columns: IntLike | None = None,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """A matrix with ones on its diagonal and zeros elsewhere.

    Args:
        num_rows: The height.
        num_columns: The width. None makes it square.

    Returns:
        A tensor of shape `[num_rows, num_columns]`.

    Example:
        >>> paddle.eye(2).tolist()
        [[1.0, 0.0], [0.0, 1.0]]
        >>> paddle.eye(1, 3, "int64").tolist()
        [[1, 0, 0]]
    """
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
    start: NumberLike = 0,
    end: NumberLike | None = None,
    step: NumberLike = 1,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`start`, `start + step`, and so on, up to but without `end`.

    Args:
        end: The bound. With None, the numbers run from 0 and `start` is the bound.
        dtype: The element type. None means int64, or the default float type if `start`, `end` or
            `step` is a float.

    Returns:
        A vector of `ceil((end - start) / step)` numbers, or an empty one.

    Example:
        >>> paddle.arange(4).tolist()
        [0, 1, 2, 3]
        >>> paddle.arange(1, 0, -0.25).tolist()
        [1.0, 0.75, 0.5, 0.25]
    """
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
    start: NumberLike = 0,
    end: NumberLike | None = None,
    step: NumberLike = 1,
    dtype: DTypeLike | None = None,
    *,
    name: str | None = None,
) -> Tensor:
    """`start`, `start + step`, and so on, up to and including `end`. Compare `arange`.

    Args:
        end: The bound. With None, the numbers run from 0 and `start` is the bound.
    """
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
def linspace(
    start: NumberLike,
    stop: NumberLike,
    num: IntLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`num` evenly spaced numbers from `start` to `stop`, both included.

    Args:
        stop: The last number.

    Returns:
        A vector of `num` numbers.

    Example:
        >>> x = paddle.linspace(0, 1, 5)
        >>> x.tolist()
        [0.0, 0.25, 0.5, 0.75, 1.0]
    """
    return ops.cast(_evenly(start, stop, num, "linspace"), dtypes.to_numpy(dtype))


@spellings(creates=True)
def logspace(
    start: NumberLike,
    stop: NumberLike,
    num: IntLike,
    base: NumberLike = 10.0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`base` to the powers of `linspace(start, stop, num)`.

    Args:
        start, stop: An exponent: `start` is the first, and `stop` the last.
        base: The number that is raised to each exponent.
    """
    return ops.cast(number(base) ** _evenly(start, stop, num, "logspace"), dtypes.to_numpy(dtype))
