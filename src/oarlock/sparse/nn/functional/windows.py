"""Convolution and pooling of sparse images and volumes.

Shared arguments:
    x: A COO tensor of [batch, spatial axes, channels], in which only the channels are dense.
    weight: Dense: the window's sizes, then the channels of `x`, then those of the result.
    bias: Added at each stored site of the result, one number a channel.
    kernel_size: The window's size: one for all spatial axes, or one for each.
    stride: The step from one window to the next: one for all spatial axes, or one for each.
    padding: The empty sites around the input: "SAME", "VALID", one size for all sides, one for each
        spatial axis, or a before and an after for each.
    dilation: The distance between a window's taps: one for all spatial axes, or one for each.
    groups: Must be 1.
    ceil_mode: Whether a last window that reaches beyond the input counts too.
    data_format: Must have the channels last: "NHWC" or "NDHWC".
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._core.calls import publish
from oarlock._core.sizes import Shape, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._ops import segments
from oarlock._ops.ordering import searchsorted
from oarlock._typing import IntsLike, PaddingLike
from oarlock.nn.functional._windows import is_channels_last, pad_same, parse_window, per_axis
from oarlock.sparse._tensor import Coo, Sparse, checked, raveled, unraveled

__all__ = [
    "conv2d",
    "conv3d",
    "max_pool3d",
    "subm_conv2d",
    "subm_conv2d_igemm",
    "subm_conv3d",
    "subm_conv3d_igemm",
]


class _Visits(NamedTuple):
    """Each meeting of a stored site with a window."""

    site: Tensor
    tap: Tensor  # the site's place in the window
    window: Tensor  # the row-major number of the window's place in the result
    sizes: Shape  # of the result, without its channels


def check_options(rank: int, data_format: str, groups: int = 1) -> None:
    if not is_channels_last(data_format, rank, "sparse"):
        raise InvalidArgument(f"needs the channels last, got data_format {data_format!r}")
    if groups != 1:
        raise FailedCheck(f"groups must be 1, got {groups}")


def _sites(x: Tensor, rank: int) -> Sparse:
    if (x := checked(x, Coo)).ndim != rank + 2 or x.dense_dim() != 1:
        raise InvalidArgument(
            f"needs {rank + 1} sparse axes and dense channels, got {x._sparse_rank} of {x.ndim}"
        )
    return x


def _window(x: Tensor, size: Shape, stride: Any, padding: Any, dilation: Any) -> Window:
    window, same = parse_window(stride, padding, dilation, len(size), True, "sparse")
    return pad_same(window, x._shape[1:-1], size) if same else window


def _visits(x: Sparse, size: Shape, window: Window) -> _Visits:
    positions = window.positions(x._shape[1:-1], size)
    if min(positions) < 1:
        raise InvalidArgument(f"a window of {list(size)} does not fit shape {list(x._shape)}")
    batch, *spatial = (ops.insert_axes(along, (1,)) for along in x._coordinates())
    taps = unraveled(ops.arange(shape=(prod(size),)), size)
    where, met = [batch], batch >= 0
    for along, tap, count, stride, dilation, before, _ in zip(
        spatial, taps, positions, *window, strict=True
    ):
        start = along + before - tap * dilation
        where.append(start // stride)
        met = met & (start >= 0) & (start < count * stride) & (start % stride == 0)
    sizes, (site, tap) = (x._shape[0], *positions), ops.nonzero(met)
    return _Visits(site, tap, ops.gather(raveled(where, sizes), site, tap), sizes)


def _only_at(visits: _Visits, places: Tensor) -> tuple[_Visits, Tensor]:
    """The visits of the windows at the sorted `places`, and the number of each among those."""
    ids = searchsorted(places, visits.window, right=False)
    (found,) = ops.nonzero(searchsorted(places, visits.window, right=True) > ids)
    site, tap, window, ids = (ops.gather(part, found) for part in (*visits[:3], ids))
    return _Visits(site, tap, window, visits.sizes), ids


def _convolve(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    steps: tuple[Any, Any, Any],
    rank: int,
    submanifold: bool,
) -> Tensor:
    x = _sites(x, rank)
    if weight.ndim != rank + 2 or differ(weight._shape[-2], x._shape[-1]):
        raise InvalidArgument(
            f"the weight must be {rank} sizes, {x._shape[-1]} channels and the filters, "
            f"got {list(weight._shape)}"
        )
    size, (channels, filters) = weight._shape[:-2], weight._shape[-2:]
    window = _window(x, size, *steps)
    if submanifold:
        spans = [(k - 1) * d for k, d in zip(size, window.dilation, strict=True)]
        before, after = tuple(n - n // 2 for n in spans), tuple(n // 2 for n in spans)
        visits = _visits(x, size, Window((1,) * rank, window.dilation, before, after))
        (places,), _ = segments.distinct([raveled(x._coordinates(), visits.sizes)])
        visits, ids = _only_at(visits, places)
    else:
        visits = _visits(x, size, window)
        (places,), ids = segments.distinct([visits.window])
    # One product for all taps is quicker than one for each, and needs no loop in a graph.
    matrix = ops.reshape(ops.move_axis(weight, -2, 0), shape=(channels, prod(size) * filters))
    terms = ops.matmul(x._values, matrix)
    terms = ops.reshape(terms, shape=(terms._shape[0], prod(size), filters))
    values = segments.total(ops.gather(terms, visits.site, visits.tap), ids, places._shape[0])
    values = values if bias is None else values + bias
    return x._like(unraveled(places, visits.sizes), values, (*visits.sizes, filters))


def _convolution(rank: int, layout: str) -> Callable[..., Tensor]:
    def conv(
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: IntsLike = 1,
        padding: PaddingLike = 0,
        dilation: IntsLike = 1,
        groups: int = 1,
        data_format: str = layout,
        name: str | None = None,
    ) -> Tensor:
        """A sparse convolution. The result stores each window that holds a stored site."""
        check_options(rank, data_format, groups)
        return _convolve(x, weight, bias, (stride, padding, dilation), rank, submanifold=False)

    conv.__name__ = conv.__qualname__ = f"conv{rank}d"
    return conv


def _submanifold_convolution(rank: int, layout: str) -> Callable[..., Tensor]:
    def conv(
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: IntsLike = 1,
        padding: PaddingLike = 0,
        dilation: IntsLike = 1,
        groups: int = 1,
        data_format: str = layout,
        key: str | None = None,
        name: str | None = None,
    ) -> Tensor:
        """A convolution with a window centred on each stored site, so that the pattern stays.

        Args:
            stride, padding: As in Paddle, it plays no part.
            key: Only tunes speed in Paddle, and has no effect.
        """
        check_options(rank, data_format, groups)
        return _convolve(x, weight, bias, (stride, padding, dilation), rank, submanifold=True)

    conv.__name__ = conv.__qualname__ = f"subm_conv{rank}d"
    return conv


conv2d = _convolution(2, "NHWC")
conv3d = _convolution(3, "NDHWC")
subm_conv2d = subm_conv2d_igemm = _submanifold_convolution(2, "NHWC")
subm_conv3d = subm_conv3d_igemm = _submanifold_convolution(3, "NDHWC")


def max_pool3d(
    x: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    ceil_mode: bool = False,
    data_format: str = "NDHWC",
    name: str | None = None,
) -> Tensor:
    """The maximum of the stored sites in each window that has any.

    Args:
        stride: The step from one window to the next; by default `kernel_size`.
    """
    check_options(3, data_format)
    x, size = _sites(x, 3), per_axis(kernel_size, 3, "kernel_size", "max_pool3d")
    window = _window(x, size, size if stride is None else stride, padding, 1)
    if ceil_mode:
        pairs = zip(window.after, window.stride, strict=True)
        window = window._replace(after=tuple(after + step - 1 for after, step in pairs))
    visits = _visits(x, size, window)
    (places,), ids = segments.distinct([visits.window])
    values = segments.extreme(ops.gather(x._values, visits.site), ids, places._shape[0], True)
    return x._like(unraveled(places, visits.sizes), values, (*visits.sizes, x._shape[-1]))


publish(globals(), __all__)
