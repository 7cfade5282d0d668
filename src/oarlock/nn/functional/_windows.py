"""Turns Paddle's spellings of strides, padding and data formats into what windowed ops take."""

import functools
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._core.sizes import Shape, larger
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.tensor._arguments import integer

_FORMATS = {
    1: {"NCL": False, "NLC": True},
    2: {"NCHW": False, "NHWC": True},
    3: {"NCDHW": False, "NDHWC": True},
}


def is_channels_last(data_format: str, rank: int, caller: str) -> bool:
    """Reads the `data_format` of a tensor with `rank` spatial axes."""
    last = _FORMATS[rank].get(data_format)
    if last is None:
        choices = " or ".join(_FORMATS[rank])
        raise InvalidArgument(f"{caller}: data_format must be {choices}, got {data_format!r}")
    return last


def channels_first(x: Tensor, rank: int, last: bool, caller: str) -> Tensor:
    """`x`, which must have `rank` spatial axes, as `[N, C, *spatial]`."""
    if not isinstance(x, Tensor):
        raise InvalidArgument(f"{caller}: needs a tensor, got {type(x).__name__}")
    if len(x._shape) != rank + 2:
        raise InvalidArgument(f"{caller}: needs a {rank + 2}-D input, got shape {list(x._shape)}")
    return ops.move_axis(x, -1, 1) if last else x


def channels_back(y: Tensor, last: bool) -> Tensor:
    """Undoes `channels_first`."""
    return ops.move_axis(y, 1, -1) if last else y


def _plain(value: Any, what: str, caller: str) -> Any:
    """Ints, strings and tuples for whatever holds them: a value that can key a cache."""
    if type(value) is int or type(value) is str:
        return value
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        return tuple([n if type(n) is int else _item(n, what, caller) for n in value])
    try:
        return integer(value)
    except TypeError:
        raise InvalidArgument(f"{caller}: {what} must be integers, got {value!r}") from None


def _item(value: Any, what: str, caller: str) -> Any:
    """In a list, a tensor of one element is a number."""
    plain = _plain(value, what, caller)
    return plain[0] if isinstance(value, Tensor) and value._shape == (1,) else plain


def per_axis(value: Any, rank: int, what: str, caller: str) -> Shape:
    """One int for each spatial axis, from one for all or a sequence."""
    if type(value) is int:
        return (value,) * rank
    given = _item(value, what, caller)
    sizes = given if type(given) is tuple else (given,) * rank
    if len(sizes) != rank or any(type(n) in (str, tuple) for n in sizes):
        raise InvalidArgument(f"{caller}: {what} must be an int or {rank} of them, got {value!r}")
    return sizes


def _sides(padding: Any, rank: int, last: bool, caller: str) -> tuple[Shape, Shape]:
    """The padding before and after each spatial axis."""
    items = padding if type(padding) is tuple else (padding,)
    if all(type(item) is tuple and len(item) == 2 for item in items) and len(items) == rank + 2:
        batch, *pairs = items
        if batch != (0, 0) or pairs.pop(-1 if last else 0) != (0, 0):
            raise InvalidArgument(f"{caller}: only spatial axes can be padded, got {padding}")
        items = sum(pairs, ())
    if not any(type(item) in (str, tuple) for item in items):
        if len(items) == 2 * rank:
            return items[::2], items[1::2]
        if len(items) in (1, rank):
            return (items * rank)[:rank], (items * rank)[:rank]
    raise InvalidArgument(
        f"{caller}: padding must be 'SAME', 'VALID', an int, {rank} or {2 * rank} ints, "
        f"or {rank + 2} pairs, got {padding!r}"
    )


@functools.lru_cache(maxsize=512)
def _parse(
    stride: Any, padding: Any, dilation: Any, rank: int, last: bool, caller: str
) -> tuple[Window, bool]:
    named = padding.upper() if type(padding) is str else None
    sides = _sides(0 if named in ("SAME", "VALID") else padding, rank, last, caller)
    steps = per_axis(stride, rank, "stride", caller), per_axis(dilation, rank, "dilation", caller)
    if any(type(n) is int and n < 1 for n in steps[0] + steps[1]):
        raise InvalidArgument(
            f"{caller}: stride and dilation must be positive, got {stride} and {dilation}"
        )
    if any(type(n) is int and n < 0 for n in sides[0] + sides[1]):
        raise InvalidArgument(f"{caller}: padding must not be negative, got {padding}")
    return Window(*steps, *sides), named == "SAME"


def parse_window(
    stride: Any, padding: Any, dilation: Any, rank: int, last: bool, caller: str
) -> tuple[Window, bool]:
    """The window, and whether its padding is "SAME" and still to be found by `pad_same`."""
    return _parse(
        _plain(stride, "stride", caller),
        _plain(padding, "padding", caller),
        _plain(dilation, "dilation", caller),
        rank,
        last,
        caller,
    )


def pad_same(window: Window, spatial: Shape, size: Shape) -> Window:
    """Pads so that there are ceil(n / stride) positions. As in Paddle, this undoes dilation."""
    axes = zip(spatial, size, window.stride, strict=True)
    totals = [k - 1 if step == 1 else larger(k - 1 - (n - 1) % step, 0) for n, k, step in axes]
    before = tuple(total // 2 for total in totals)
    after = tuple(total - total // 2 for total in totals)
    return Window(window.stride, (1,) * len(size), before, after)
