"""Our ops in terms of simpler ones, for any format. See `lowering`."""

import math
from collections.abc import Callable
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._convert.writing.lowering import as_is, unavailable
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, broadcast_shapes, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._fused import norms, recurrent
from oarlock._ops import regions, strides
from oarlock._ops.selection import take
from oarlock.tensor import isinf, isnan, log1p


def _zeros(shape: Shape, dtype: Any = dtypes.INT32) -> Tensor:
    return ops.full(shape=shape, value=0, dtype=dtype)


def broadcast(*xs: Tensor) -> list[Tensor]:
    shape = broadcast_shapes(*[x._shape for x in xs])
    return [x if x._shape == shape else ops.broadcast_to(x, shape=shape) for x in xs]


def _rows(shape: Shape, indices: tuple[Tensor, ...]) -> Tensor:
    """The row numbers of `indices`, once the axes that they index are merged."""
    total = None
    for size, index in zip(shape, indices, strict=False):
        index = ops.cast(index, dtypes.INT64)
        index = index + ops.cast(index < 0, dtypes.INT64) * size
        total = index if total is None else total * size + index
    return _zeros((), dtypes.INT64) if total is None else total


def _merged(x: Tensor, count: int) -> Tensor:
    return x if count == 1 else ops.reshape(x, shape=(prod(x._shape[:count]), *x._shape[count:]))


def _gather(x: Tensor, *indices: Tensor) -> Tensor:
    rows, count = _rows(x._shape, indices), len(indices)
    picked = take(_merged(x, count), _merged(rows, rows.ndim), axis=0)
    return ops.reshape(picked, shape=(*rows._shape, *x._shape[count:]))


def _scattered(shape: Shape, values: Tensor, indices: tuple[Tensor, ...]) -> tuple[Tensor, Tensor]:
    """Writers get a vector of row numbers, and a whole row of values for each."""
    rows = _rows(shape, indices)
    values = ops.broadcast_to(values, shape=(*rows._shape, *shape[len(indices) :]))
    return _merged(values, rows.ndim), _merged(rows, rows.ndim)


def _scatter(x: Tensor, values: Tensor, *indices: Tensor) -> Tensor:
    if x._dtype == dtypes.BOOL:
        return ops.cast(_scatter(ops.cast(x, dtypes.INT32), values, *indices), x._dtype)
    given = _scattered(x._shape, ops.cast(values, x._dtype), indices)
    return ops.reshape(as_is(ops.scatter, _merged(x, len(indices)), *given), shape=x._shape)


def _scatter_add(values: Tensor, *indices: Tensor, shape: Shape) -> Tensor:
    flat = prod(shape[: len(indices)]), *shape[len(indices) :]
    total = as_is(ops.scatter_add, *_scattered(shape, values, indices), shape=flat)
    return ops.reshape(total, shape=shape)


def padded(x: Tensor, before: Shape, after: Shape, value: float = 0) -> Tensor:
    sides = list(zip(x._shape[2:], before, after, strict=True))
    shape = (*x._shape[:2], *(n + a + b for n, a, b in sides))
    index = slice(None), slice(None), *(slice(a, a + n) for n, a, _ in sides)
    if value == 0:
        return ops.pad_slice(x, index=index, shape=shape)
    return ops.set_slice(ops.full(shape=shape, value=value, dtype=x._dtype), x, index=index)


def _unpadded(window: Window) -> Window:
    return window._replace(before=(0,) * len(window.before), after=(0,) * len(window.after))


def _plain(window: Window, size: Shape) -> bool:
    """Whether the padding is fixed, and leaves some of the input in each window."""
    margins = zip(window.before + window.after, size * 2, strict=True)
    return all(known(margin) and margin < n for margin, n in margins)


def _conv(x: Tensor, weight: Tensor, bias: Any = None, *, window: Window, groups: int) -> Any:
    if known(*window.before, *window.after):
        return None
    x = padded(x, window.before, window.after)
    return ops.conv(x, weight, bias, window=_unpadded(window), groups=groups)


def _conv_transposed(y: Tensor, weight: Tensor, *, size: Shape, window: Window, groups: int) -> Any:
    """Writers get the least size that the window gives. What is asked for beyond it is padding."""
    axes = list(zip(y._shape[2:], weight._shape[2:], window.stride, window.dilation, strict=True))
    whole = tuple((n - 1) * step + spread * (k - 1) + 1 for n, k, step, spread in axes)
    full = as_is(
        ops.conv_input_grad, y, weight, size=whole, window=_unpadded(window), groups=groups
    )
    ends = tuple(a + n for a, n in zip(window.before, size, strict=True))
    if not known(*ends, *whole) or any(end > n for end, n in zip(ends, whole, strict=True)):
        full = padded(full, (0,) * len(size), tuple(step - 1 for step in window.stride))
    return ops.get_slice(full, index=(slice(None), slice(None), *map(slice, window.before, ends)))


def _max_pool(x: Tensor, *, size: Shape, window: Window) -> Any:
    if _plain(window, size):
        return None
    x = padded(x, window.before, window.after, -math.inf)
    y = ops.max_pool(x, size=size, window=_unpadded(window))[0]
    return y, unavailable(y, dtypes.INT32)


def _avg_pool(x: Tensor, *, size: Shape, window: Window, count: str) -> Any:
    even = count == "inside" or (count == "padded" and window.before == window.after)
    if even and _plain(window, size):
        return None

    def mean(z: Tensor) -> Tensor:
        return regions.avg_pool(z, size=size, window=_unpadded(window), count="inside")

    x_mean = mean(padded(x, window.before, window.after))
    if count == "none":
        return x_mean * prod(size)
    counted = ops.full(shape=(1, 1, *x._shape[2:]), value=1, dtype=x._dtype)
    if count == "inside":
        return x_mean / mean(padded(counted, window.before, window.after))
    counted = padded(
        padded(counted, window.before, window.before, 1), (0,) * len(size), window.after
    )
    sides = zip(x._shape[2:], window.before, window.after, strict=True)
    index = slice(None), slice(None), *(slice(n + a + b) for n, a, b in sides)
    return x_mean / mean(ops.get_slice(counted, index=index))


def _patches(x: Tensor, *, size: Shape, window: Window) -> Tensor:
    positions = window.positions(x._shape[2:], size)
    wide, rows = padded(x, window.before, window.after), (*x._shape[:2], 1, prod(positions))
    taps = [(slice(None), slice(None), *index) for _, index in window.taps(size, positions)]
    parts = [ops.reshape(ops.get_slice(wide, index=index), shape=rows) for index in taps]
    shape = x._shape[0], x._shape[1] * prod(size), prod(positions)
    return ops.reshape(ops.concat(*parts, axis=2), shape=shape)


def _pool_scatter(x: Tensor, where: Tensor, *, size: Shape) -> Tensor:
    planes = ops.arange(shape=(*x._shape[:2], *[1] * (x.ndim - 2)))
    total = ops.scatter_add(x, planes, where, shape=(prod(x._shape[:2]), prod(size)))
    return ops.reshape(total, shape=(*x._shape[:2], *size))


def _forwards(function: Any) -> Callable[..., Any]:
    """Writers get a recurrent layer that runs forwards and has both biases."""

    def rewrite(x: Tensor, *others: Any, reverse: bool, **attrs: Any) -> Any:
        *given, b_ih, b_hh, lengths = others
        biases = [_zeros(given[-1]._shape[:1], x._dtype) if b is None else b for b in (b_ih, b_hh)]

        def turned(z: Tensor) -> Tensor:
            if lengths is None:
                return ops.slice_axis(z, 0, None, None, -1)
            time, ends = ops.arange(shape=(z._shape[0], 1)), ops.cast(lengths, dtypes.INT64)
            places = ops.where(time < ends, ends - 1 - time, time)
            return ops.gather(z, places, ops.arange(shape=z._shape[1:2]))

        x = turned(x) if reverse else x
        y, *last = as_is(function, x, *given, *biases, lengths, reverse=False, **attrs)
        return turned(y) if reverse else y, *last

    return rewrite


def _batch_norm(*inputs: Tensor, training: bool, **attrs: Any) -> Any:
    plain = not training and len({x._dtype for x in inputs}) == 1
    return None if plain else norms.batch_norm.op.composite(*inputs, training=training, **attrs)  # type: ignore[misc]


def _dropout(x: Tensor, key: Tensor, *, p: float, upscale: bool, training: bool) -> Tensor:
    if not training:
        return x if upscale else x * (1 - p)
    kept = ops.cast(ops.uniform(key, shape=x._shape, dtype=x._dtype) >= p, x._dtype)
    return x * kept * (1 / (1 - p) if upscale and p != 1 else 1)


def _resize(x: Tensor, *, size: Shape, scales: Any, how: Any) -> None:
    if how.antialias or not known(*scales):
        raise Unsupported("cannot antialias, or take its scale from a tensor")


def _searchsorted(edges: Tensor, values: Tensor, *, right: bool) -> Tensor:
    edges = edges if edges.ndim == 1 else ops.insert_axes(edges, (edges.ndim - 1,))
    each = ops.insert_axes(values, (values.ndim,))
    passed = edges <= each if right else edges < each
    return ops.sum_(ops.cast(passed, dtypes.INT64), axes=(values.ndim,))


def _repeat_indices(counts: Tensor, *, size: int) -> Tensor:
    counts = ops.cast(counts, dtypes.INT64)
    places = ops.arange(shape=(ops.sum_(counts, axes=(0,))._number(),))
    return _searchsorted(ops.cumsum(counts, axis=0), places, right=True)


def _reduction(x: Tensor, *, axes: Shape, keepdim: bool = False) -> Tensor | None:
    """Both formats take no axes for all axes."""
    return None if axes else x


def _unchanged(x: Tensor, **_: Any) -> Tensor:
    return x


REWRITES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("sum", "max", "min", "prod"), _reduction),
    **dict.fromkeys(("check_range", "stop_gradient", "transfer"), _unchanged),
    "any": lambda x, **attrs: ops.sum_(ops.cast(x != 0, dtypes.INT64), **attrs) > 0,
    "arange": lambda *, shape: ops.reshape(as_is(ops.arange, shape=(prod(shape),)), shape=shape),
    "avg_pool": _avg_pool,
    "batch_norm": _batch_norm,
    "bernoulli": lambda key, p: ops.cast(
        ops.uniform(key, shape=p._shape, dtype=p._dtype) < p, p._dtype
    ),
    "check_classes": lambda x, *, count, ignored: (
        x if ignored is None else ops.where(x == ignored, 0, x)
    ),
    "conv": _conv,
    "conv_input_grad": _conv_transposed,
    "custom_gradient": lambda *operands, count, targets, backward: operands[:count],
    "draw_key": lambda: _zeros((2,), dtypes.INT64),
    "dropout": _dropout,
    "gather": _gather,
    "graft": lambda old, new: new,
    "gru": _forwards(recurrent.gru),
    "hypot": lambda x, y: ops.sqrt(x * x + y * y),
    "isfinite": lambda x: ~(isnan(x) | isinf(x)),
    "isin": lambda x, among: ops.any_(
        ops.insert_axes(x, (x.ndim,)) == _merged(among, among.ndim), axes=(x.ndim,)
    ),
    "key_of_round": lambda key, rounds: key,
    "logaddexp": lambda x, y: ops.maximum(x, y) + log1p(ops.exp(ops.where(x == y, 0, -abs(x - y)))),
    "lstm": _forwards(recurrent.lstm),
    "matmul": lambda x, y, bias=None: None if bias is None else ops.matmul(x, y) + bias,
    "max_pool": _max_pool,
    "patches": _patches,
    "pool_scatter": _pool_scatter,
    "random_integers": lambda key, *, shape, low, high: (
        ops.cast(ops.uniform(key, shape=shape, dtype=dtypes.FLOAT64) * (high - low), dtypes.INT64)
        + low
    ),
    "repeat_indices": _repeat_indices,
    "require": lambda *_, **__: (),
    "reshape": lambda x, *, shape: x if x._shape == shape else None,
    "resize": _resize,
    "restride": lambda x, **attrs: ops.gather(x, *strides.places(**attrs)),
    "scatter": _scatter,
    "scatter_add": _scatter_add,
    "searchsorted": _searchsorted,
    "simple_rnn": _forwards(recurrent.simple_rnn),
    "transpose": lambda x, *, perm: x if list(perm) == sorted(perm) else None,
    "square": lambda x: x * x,
}


def then(first: Callable[..., Any] | None, second: Callable[..., Any]) -> Callable[..., Any]:
    """`first`, or where it leaves the op alone, `second`."""

    def rewrite(*inputs: Any, **attrs: Any) -> Any:
        found = first(*inputs, **attrs) if first else None
        return second(*inputs, **attrs) if found is None else found

    return rewrite


def on_bools(function: Callable[..., Tensor]) -> Callable[..., Any]:
    """A rewrite for an op that the formats have for numbers only."""

    def rewrite(*xs: Tensor, **attrs: Any) -> Tensor | None:
        if xs[-1]._dtype != dtypes.BOOL:
            return None
        wide = [ops.cast(x, dtypes.INT32) for x in xs]
        return ops.cast(function(*wide, **attrs), dtypes.BOOL)

    return rewrite


for _function in ops.add, ops.multiply, ops.maximum, ops.minimum, ops.less, ops.less_equal:
    REWRITES[_function.op.name] = on_bools(_function)
for _function in ops.max_, ops.min_:
    REWRITES[_function.op.name] = then(_reduction, on_bools(_function))
