"""Paddle's elementwise ops, reductions and statistics, as ours. See Note [Reading an op]."""

import functools
import operator
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import IDLE, Entry, entries, namesakes, only
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor


def whole(number: Any) -> Any:
    """Paddle's attributes are floats even beside integers."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def scaled(x: Tensor, scale: Any, bias: Any = 0, bias_after_scale: bool = True) -> Tensor:
    y, scale, bias = x, whole(scale), whole(bias)
    shifts = isinstance(bias, Tensor) or bias != 0
    y = y + bias if shifts and not bias_after_scale else y
    y = y if scale == 1 else y * scale
    return ops.cast(y + bias if shifts and bias_after_scale else y, x._dtype)


def with_axis(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """In Paddle 2, `axis` says where the shorter shape begins within the longer."""

    def aligned(x: Tensor, rank: int, axis: int) -> Tensor:
        if x.ndim in (0, rank):
            return x
        return ops.reshape(x, shape=(*x._shape, *[1] * rank)[: rank - axis])

    def apply(x: Tensor, y: Tensor, axis: int = -1) -> Tensor:
        if axis >= 0:
            rank = max(x.ndim, y.ndim)
            x, y = aligned(x, rank, axis), aligned(y, rank, axis)
        return function(x, y)

    return apply


def _divide(x: Tensor, y: Tensor) -> Tensor:
    if dtypes.is_inexact(x._dtype) or dtypes.is_inexact(y._dtype):
        return x / y
    return (x - T.sign(x) * (abs(x) % abs(y))) // y  # integers are rounded towards zero


def _reduction(function: Callable[..., Tensor]) -> Entry:
    def reduce(
        x: Tensor,
        axis: Any = (),
        keepdim: bool = False,
        reduce_all: bool = False,
        dtype: Any = None,
    ) -> Tensor:
        x = x if dtype is None else ops.cast(x, dtype)
        y = function(x, axis=None if reduce_all or axis == () else axis, keepdim=keepdim)
        return y if dtype is None else ops.cast(y, dtype)

    return Entry(reduce, keep_dim="keepdim")


def _spread(function: Callable[..., Tensor]) -> Entry:
    """An op that is `function` of the variance. `correction` already says what `unbiased` does."""
    return Entry(
        lambda x, axis, keepdim, correction=0: function(
            T.var(x, axis or None, keepdim=keepdim, correction=correction)
        ),
        unbiased=IDLE,
    )


def _extreme_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return lambda x, axis, keepdims=False, flatten=False, dtype=None: function(
        x, None if flatten else axis, keepdims, "int64" if dtype is None else dtype
    )


def _extreme_with_place(value: Callable[..., Tensor], place: Callable[..., Tensor]) -> Entry:
    return Entry(
        lambda x, axis, keepdim: (value(x, axis, keepdim), place(x, axis, keepdim)),
        dim="axis",
        flatten=only(False),
    )


def _scan(function: Callable[..., Tensor], neutral: float) -> Entry:
    def scan(
        x: Tensor,
        axis: int = -1,
        flatten: bool = False,
        exclusive: bool = False,
        reverse: bool = False,
    ) -> Tensor:
        x, axis = (T.flatten(x), 0) if flatten else (x, axis)
        y = ops.cast(function(T.flip(x, axis) if reverse else x, axis), x._dtype)
        if exclusive:
            first = T.full_like(ops.slice_axis(y, axis, 0, 1), neutral)
            y = T.concat([first, ops.slice_axis(y, axis, 0, -1)], axis)
        return T.flip(y, axis) if reverse else y

    return Entry(scan, dim="axis")


def _median(function: Callable[..., Any]) -> Entry:
    def median(x: Tensor, axes: Any = (), keepdim: bool = True, mode: str = "avg") -> Any:
        return function(x, axes[0] if len(axes) == 1 else axes or None, keepdim, mode)

    return Entry(median, axis="axes")


def _closeness(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Paddle 2 holds the tolerances as text."""
    return lambda x, y, rtol, atol, equal_nan=False: function(
        x, y, *(float(n) if isinstance(n, str) else n for n in (rtol, atol)), equal_nan
    )


def _unique(x: Tensor, axis: Any = (), dtype: Any = "int64", is_sorted: bool = False) -> Any:
    found, first, places, counts = T.unique(x, True, True, True, axis[0] if axis else None, dtype)
    if is_sorted:
        return found, first, places, counts
    order = T.argsort(first)  # as they first appear
    places = ops.cast(ops.gather(T.argsort(order), places), places._dtype)
    return ops.gather(found, order), None, places, ops.gather(counts, order)


def _accuracy(_scores: Any, guesses: Tensor, label: Tensor) -> tuple[Tensor, ...]:
    hits = T.any(guesses == T.reshape(label, [-1, 1]), 1)
    return T.mean(hits.astype("float32")), T.sum(hits, dtype="int32"), T.numel(hits).astype("int32")


ARITHMETIC: dict[str, Callable[..., Tensor]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": _divide,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "elementwise_pow": operator.pow,
    **namesakes(T, "maximum minimum fmax fmin heaviside logical_and logical_or logical_xor"),
    **namesakes(T, "equal not_equal less_than less_equal greater_than greater_equal"),
}
_SAME = """abs acos acosh angle as_complex as_real asin asinh atan atan2 atanh bincount bitwise_and
    bitwise_left_shift bitwise_not bitwise_or bitwise_right_shift bitwise_xor ceil complex conj
    copysign cos cosh cummax cummin digamma equal_all erf erfinv exp expm1 floor gammaincc gammaln
    i0 i0e i1 i1e imag isfinite isinf isnan kthvalue lerp lgamma log log10 log1p log2
    logical_not logit mode nextafter polygamma real reciprocal reduce_as round rsqrt searchsorted
    shard_index sign sin sinh sqrt square stanh tan tanh topk trunc"""
_REDUCTIONS = namesakes(T, "all amax amin any logsumexp max mean min nansum prod sum")
_ALL_RESULTS = dict.fromkeys(("return_index", "return_inverse", "return_counts"), IDLE)

OPS = entries(
    {
        **namesakes(T, _SAME),
        **{name: with_axis(function) for name, function in ARITHMETIC.items()},
        **{name: _reduction(function) for name, function in _REDUCTIONS.items()},
        "accuracy": _accuracy,
        "add_n": lambda x: functools.reduce(operator.add, x),
        "allclose": _closeness(T.allclose),
        "argmax": _extreme_place(T.argmax),
        "argmin": _extreme_place(T.argmin),
        "argsort": Entry(
            lambda x, axis=-1, descending=False: (
                T.sort(x, axis, descending),
                T.argsort(x, axis, descending),
            ),
            stable=IDLE,  # ours always is
        ),
        "cast": lambda x, dtype: ops.cast(x, dtype),
        "clip": lambda x, min, max: ops.cast(T.clip(x, whole(min), whole(max)), x._dtype),
        "cumprod": _scan(T.cumprod, 1),
        "cumsum": _scan(T.cumsum, 0),
        "histogram": lambda x, weight, bins, min, max, density=False: T.histogram(
            x, bins, min, max, weight, density
        ),
        "increment": Entry(lambda x, step=1: scaled(x, 1, step), value="step"),
        "isclose": _closeness(T.isclose),
        "logcumsumexp": _scan(T.logcumsumexp, float("-inf")),
        "max_with_index": _extreme_with_place(T.max, T.argmax),
        "mean_all": lambda x: T.mean(x),
        "median": _median(T.median),
        "min_with_index": _extreme_with_place(T.min, T.argmin),
        "nanmedian": _median(T.nanmedian),
        "pow": lambda x, y: ops.cast(x ** whole(y), x._dtype),
        "rint": lambda x: T.round(x),
        "scale": scaled,
        "std": _spread(T.sqrt),
        "trunc_divide": lambda x, y: T.divide(x, y, rounding_mode="trunc"),
        "unique": Entry(_unique, **_ALL_RESULTS),
        "unique_consecutive": Entry(
            lambda x, axis, dtype: T.unique_consecutive(
                x, True, True, axis[0] if axis else None, dtype
            ),
            **_ALL_RESULTS,
        ),
        "var variance": _spread(lambda x: x),
    }
)
