"""Numbers and arrays as operands, casts, and type promotion."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends.numpy import movement
from oarlock._core import dtypes
from oarlock._core.context import current_builder
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, Symbol, known
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument


def check_shape(shape: Shape) -> Shape:
    if any(known(size) and size < 0 for size in shape):
        raise ValueError(f"sizes must not be negative, got {list(shape)}")
    return shape


def same_size(a: int, b: int, presumed: bool = False) -> bool:
    """Whether two sizes are equal, for code that chooses its ops by that.

    If one is unknown, a trace with free sizes answers for the present call, and remembers that it
    did: see Note [Free numbers]. Any other graph gets the answer `presumed`.
    """
    if known(a, b) or a is b:
        return a == b
    freedom = current_builder().freedom
    return presumed if freedom is None else freedom.answer(operator.eq, a, b)


@op(movement.full, kernel_checks=True)
def full(*, shape: Shape, value: Any, dtype: np.dtype) -> Spec:
    return Spec(check_shape(shape), dtype)


@op(lambda *, value: movement.copy(value), kernel_checks=True)
def from_array(*, value: np.ndarray) -> Spec:
    """A copy of `value`, which nobody may change afterwards."""
    return Spec(value.shape, value.dtype)


@op(
    lambda *, read, dtype: np.array(read(), dtype),
    impure=True,
    kernel_checks=True,
    routed=False,
    unsaved="calls Python",
)
def host_number(*, read: Callable[[], Any], dtype: np.dtype) -> Spec:
    """What `read()` gives each time the op runs, such as a scheduled learning rate."""
    return Spec((), dtype)


@op(movement.copy, x=lambda g: g, kernel_checks=True, linear=True, batch="axes")
def copy(x: Spec, *, order: str = "K") -> Spec:
    """`x` in memory of its own: in the same layout, or row-major for order "C"."""
    return x


@op(movement.cast, x=lambda g: g, kernel_checks=True, linear=True, batch="axes")
def convert(x: Spec, *, dtype: np.dtype) -> Spec:
    return Spec(x.shape, dtype)


def cast(x: Tensor, dtype: np.dtype) -> Tensor:
    """`x` itself if it has that type. No gradient passes through a result that was rounded."""
    if x._data.dtype == dtype:
        return x
    out: Tensor = convert(x, dtype=dtype)
    if out._node is not None and dtypes.category(dtype) < min(dtypes.category(x._data.dtype), 2):
        out._node = None
    return out


def floating(x: Tensor) -> Tensor:
    """`x`, with integers and bools as float32."""
    return x if dtypes.is_inexact(x._data.dtype) else cast(x, dtypes.FLOAT32)


def zeros_like(x: Tensor) -> Tensor:
    return full(shape=x._shape, value=0, dtype=x._dtype)


def ones_like(x: Tensor) -> Tensor:
    return full(shape=x._shape, value=1, dtype=x._dtype)


def constant(value: Any, dtype: Any = None) -> Tensor:
    """An operand that is never written to; a graph takes read-only memory for a constant."""
    array = np.array(value)
    if dtype is not None and array.dtype != dtype:
        with np.errstate(all="ignore"):
            array = array.astype(dtype)
    array.flags.writeable = False
    return wrap(array)


@functools.lru_cache(maxsize=512, typed=True)
def _number(value: Any, beside: np.dtype, _spelling: str) -> Tensor:
    """A Python number as a constant. `_spelling` keeps 0.0 and -0.0 apart in the cache."""
    dtype = dtypes.with_number(beside, value)
    if dtype.kind in "iu" and not np.iinfo(dtype).min <= value <= np.iinfo(dtype).max:
        if not -(2**63) <= value < 2**63:
            raise InvalidArgument(f"an integer operand must fit in int64, got {value}")
        # A small negative number wraps around in an unsigned type. Any other widens the result.
        dtype = dtypes.INT64 if abs(value) >= 2**8 or dtype.kind == "i" else dtype
    return constant(value, dtype)


def _symbol_sample(value: Any) -> complex:
    """A number of the kind that a symbolic expression will give."""
    if not isinstance(value, Symbol):
        return value
    if value.kind in ("size", "item"):
        return 1.0 if value.kind == "item" and dtypes.is_inexact(value.operands[0].dtype) else 1
    return 1.0 if value.kind == "divide" else sum(map(_symbol_sample, value.operands))


def operand(value: Any, beside: np.dtype) -> Tensor:
    """`value` as a tensor. A number takes the type `beside`, if that can hold its kind."""
    if type(value) in (float, int, bool, complex):
        return _number(value, beside, "" if value else repr(value))
    if isinstance(value, Tensor):
        return value
    if isinstance(value, Symbol):
        dtype = dtypes.with_number(beside, _symbol_sample(value))
        return full(shape=(), value=value.plain, dtype=dtype)
    if isinstance(value, int | float | np.number | np.bool_):
        return operand(np.asarray(value).item(), beside)
    if isinstance(value, np.ndarray | list | tuple):
        array = np.asarray(value)
        if array.dtype.kind in "biufc":
            from_python = array is not value and array.dtype.kind == "f"
            return constant(array, dtypes.with_number(beside, 1.0) if from_python else None)
    raise TypeError(
        f"an operand must be a tensor, an array or a number, got {type(value).__name__}"
    )


def promote(*values: Any) -> list[Tensor]:
    """Tensors, arrays and numbers as tensors of one type."""
    first = values[0]
    for value in values:
        if not isinstance(value, Tensor) or value._data.dtype is not first._data.dtype:
            break
    else:
        return list(values)
    leader = None  # the type that numbers follow: of the last inexact tensor, or else the first
    for value in values:
        if isinstance(value, Tensor) and (leader is None or dtypes.is_inexact(value._data.dtype)):
            leader = value._data.dtype
    tensors = [operand(value, dtypes.BOOL if leader is None else leader) for value in values]
    common, scalar = tensors[0]._data.dtype, not tensors[0]._data.shape
    if all(x._data.dtype is common for x in tensors):
        return tensors
    for value, x in zip(values, tensors, strict=True):
        # An integer too large for the tensor's type arrives as int64, and must stay so.
        is_scalar = not x._data.shape and not (type(value) is int and x._data.dtype != leader)
        common = dtypes.promote(common, x._data.dtype, scalar, is_scalar)
        scalar = scalar and is_scalar
    return [cast(x, common) for x in tensors]
